/* The commands that turn one input into one answer, as the program and the library both run them:
 * configure, read, solve, and then write or tabulate. */
#pragma once

#include "command/options.h"
#include "command/table.h"
#include "mesh/write/write.h"
#include "points/read/read.h"
#include "problem.h"
#include "recover/read/lattice_file.h"
#include "recover/read/read.h"
#include "recover/recover.h"

typedef struct Solver Solver;

typedef struct {
    RecoverOptions options;
    GraphFormat format;
    TableOptions reading;
    LatticeFile lattice;
    Network network;
    Layout layout;
} GraphWork;

typedef struct {
    PointsOptions options;
    PointTableOptions reading;
    PointTable table;
    PointGrids grids;
} PointWork;

typedef struct {
    MeshReading reading;
    Orientation orientation;
    MeshFile file;
    MeshBlocks blocks;
} MeshWork;

typedef struct {
    Job job;
    Solutions solutions;
} PuzzleWork;

/* One run of a solver. It starts as all zero but for the first four members, which it borrows, and
 * must not move. */
typedef struct {
    const Solver *solver;
    const Problem *problem; /* for PUZZLE_SOLVER */
    Arguments *arguments;
    const Monitor *monitor;
    Format format; /* if it is known before reading, as CSV needs for points */

    GError *verdict;    /* why there is no solution */
    const char *advice; /* what else to try then; or NULL */
    bool has_input;     /* else the verdict came while reading, and has nothing to show */
    union {
        GraphWork graph;
        PointWork points;
        MeshWork mesh;
        PuzzleWork puzzle;
    };
} Run;

struct Solver {
    bool (*configure)(Run *run, GError **error);

    /* The input must outlive the run. */
    bool (*read)(Run *run, Tokenizer *input, GError **error);
    bool (*solve)(Run *run, GError **error);

    /* These write nothing if they fail. The second is NULL if verdicts have no form. */
    bool (*write)(const Run *run, Format format, Writer *output, GError **error);
    bool (*write_verdict)(const Run *run, Format format, Writer *output, GError **error);

    /* Gives the notes on a solution, which follow it in the program's output. May be NULL. */
    void (*annotate)(const Run *run, Format format);

    /* Leaves the table empty for a field that the run lacks. */
    bool (*tabulate)(const Run *run, GridrecField field, Table *table, GError **error);
    void (*clear)(Run *run);
};

extern const Solver GRAPH_SOLVER, POINT_SOLVER, MESH_SOLVER;

/* The library's way to the problems. The program streams their solutions instead. */
extern const Solver PUZZLE_SOLVER;

/* The options that bear on the answer. Those for files mean nothing to an input of arrays. */
#define OPTIONS_OF_FILES                                                     \
    (OPTIONS_OF_TABLES | OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_NAME) | \
     OPTION_BIT(OPTION_ZONE))
#define OPTIONS_OF_GRIDS \
    (OPTION_BIT(OPTION_TRANSPOSE) | OPTION_BIT(OPTION_FLIP) | OPTION_BIT(OPTION_THREADS))
#define OPTIONS_OF_RECOVER                                                                         \
    (OPTIONS_OF_GRIDS | OPTIONS_OF_TABLES | OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_LATTICE) | \
     OPTION_BIT(OPTION_LATTICE_FILE) | OPTION_BIT(OPTION_DIMS) | OPTION_BIT(OPTION_NO_WRAP) |      \
     OPTION_BIT(OPTION_COMPACT) | OPTION_BIT(OPTION_INDUCED) | OPTION_BIT(OPTION_REPAIR) |         \
     OPTION_BIT(OPTION_TIME_LIMIT))
#define OPTIONS_OF_POINTS                                                                          \
    (OPTIONS_OF_GRIDS | OPTIONS_OF_TABLES | OPTION_BIT(OPTION_NAME) | OPTION_BIT(OPTION_LATTICE) | \
     OPTION_BIT(OPTION_TIME_LIMIT))
#define OPTIONS_OF_MESH                                                     \
    (OPTIONS_OF_GRIDS | OPTION_BIT(OPTION_FROM) | OPTION_BIT(OPTION_WELD) | \
     OPTION_BIT(OPTION_PARTIAL) | OPTION_BIT(OPTION_ZONE))

#define FORMATS_OF_POINTS                                                         \
    (FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_CSV) | \
     FORMAT_BIT(FORMAT_SVG))
#define FORMATS_OF_RECOVER (FORMATS_OF_POINTS | FORMAT_BIT(FORMAT_DOT))
#define FORMATS_OF_MESH                                                    \
    (FORMATS_OF_POINTS | FORMAT_BIT(FORMAT_VTK) | FORMAT_BIT(FORMAT_VTM) | \
     FORMAT_BIT(FORMAT_VTS) | FORMAT_BIT(FORMAT_PLOT3D) | FORMAT_BIT(FORMAT_NPZ))

/* Solves if the input could be had, and else takes over `trouble`, which says why not. A verdict
 * is no failure, but goes to the run. */
bool run_solve(Run *run, GError *trouble, GError **error);

/* Whether the run has a solution, or a verdict that the format can show. */
bool run_shows(const Run *run, Format format);

/* Only if run_shows(). */
bool run_write(const Run *run, Format format, Writer *output, GError **error);

void run_annotate(const Run *run, Format format);

void run_clear(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* In place of `read`, for the library's arrays. */
bool take_mesh(Run *run, Tokenizer *input, MeshArrays arrays, GError **error);
bool take_points(Run *run, const double *coordinates, size_t count, size_t dimensions,
                 GError **error);

/* layout.c: the fields that recover and points share. `name_of` is as in a Listing. */
typedef struct {
    const Layout *layout; /* NULL if there is none */
    const Names *names;
    const uint32_t *name_of;
    uint32_t order;
} NamedLayout;

bool tabulate_layout(NamedLayout named, GridrecField field, Table *table, GError **error);
