/* The work on one connected part, shared by the files of this folder. A *reading* is a space in
 * which the part might lie. */
#pragma once

#include "recover/recover.h"

/* What forced growth and guesses make of a part when edges to far-off vertices are ignored. Where
 * the part wraps, those edges are the seams; where it is faulty, they are near the fault. */
typedef struct {
    const Lattice *lattice; /* NULL until it is drawn */
    Board board;
    uint32_t forced;        /* how many vertices were placed before the first guess */
    bool is_troubled_early; /* so early that a wrap may be too short to show as a seam */
    size_t seam_edges;
    Wraps wraps; /* those that explain the most of them, if that is half or more */
} Sketch;

enum { FEW_SEAM_EDGES = 8 };

typedef struct {
    const Lattice *lattice;
    Symmetries symmetries;
} KnownSymmetries;

enum { MAX_LATTICES = 6 };

/* Lasts for a whole recovery. */
typedef struct {
    const Network *network;
    const RecoverOptions *options;
    Effort effort;
    KnownSymmetries known[MAX_LATTICES];
} Workshop;

typedef struct {
    Workshop *workshop;
    Part part;
    Vertex *original;     /* by the part's vertices, which are in breadth-first order */
    Cell *cells;          /* likewise: the result, between a wall's two `landmarks` */
    Component *component; /* takes the result's lattice, wraps and uniqueness */
    Sketch sketch;
    Witness witness;
    bool has_culprit; /* the witness starts with an edge without which `cells` is a layout */
} Attempt;

const Symmetries *symmetries_of(Workshop *workshop, const Lattice *lattice);

typedef struct {
    Wraps wraps;
    bool adopts_sketch; /* its laps are long enough for the sketch's forced part to be right */
    bool is_settled;
} Reading;

typedef struct {
    const Part *part;
    Reading *items;
    size_t count;
} Readings;

bool readings_add(Readings *readings, Reading reading, GError **error);

/* attempt.c: finds the part's layout, oriented and verified, or fails with the reason. */
bool attempt_layout(Attempt *attempt, GError **error);

/* readings.c: tries each reading on a lattice. If none fits, `cause` says why, unless NULL. */
bool try_lattice(Attempt *attempt, const Lattice *lattice, GString *cause, bool *is_found,
                 GError **error);
bool try_reading(Attempt *attempt, const Lattice *lattice, const Reading *reading, uint64_t budget,
                 Outcome *outcome, GError **error);

/* Orients the layout in `cells`, and verifies it. */
bool attempt_finish(Attempt *attempt, GError **error);

/* Searches one space for the attempt's part or, off the clock and for any layout at all, for a
 * variant of it. A layout goes to `attempt->cells`. */
bool search_space(Attempt *attempt, const Part *part, Space space, bool adopts_sketch,
                  uint64_t budget, Outcome *outcome, GError **error);

/* The work that a search gets before others have their turn. */
static inline uint64_t first_budget(const Part *part)
{
    return 24 * (uint64_t)part->graph.order + 50000;
}

/* sketch.c */
bool sketch_draw(Sketch *sketch, const Part *part, const Lattice *lattice, Workshop *workshop,
                 GError **error);

/* seams.c: the wraps that would close a sketch's seams. */
enum { SHORTEST_SAFE_LAP = 9 };
bool add_seam_readings(Readings *readings, Sketch *sketch, const Part *part, const Lattice *lattice,
                       GError **error);
/* Whether several edges of the sketch cross a seam in much the same way. */
bool seems_to_wrap(const Sketch *sketch, const Part *part);

/* A wrong guess leaves the ends of an edge up to three steps apart. */
static inline bool crosses_seam(const Board *board, const Lattice *lattice, Vertex a, Vertex b)
{
    return board_has(board, a) && board_has(board, b) &&
           !lattice_is_within(lattice, board->seats[a].cell, board->seats[b].cell, 3);
}

/* narrow.c: every space of the part's size that has a lap shorter than SHORTEST_SAFE_LAP. */
bool add_narrow_readings(Readings *readings, const Part *part, const Lattice *lattice,
                         GError **error);

/* evidence.c: what the part's own cycles say. */

bool is_rich_in_squares(const Part *part);

/* The vertices with too many neighbours; one wrong edge makes up to two, so counting stops above
 * it. */
enum { STRAY_ENDS = 2 };
size_t count_crowded(const Part *part, const Lattice *lattice);
/* One wrong edge in a flat grid can make this many corners of cubes, so counting stops above it. */
enum { STRAY_CORNERS = 4 };
size_t count_cube_corners(const Part *part, uint32_t last);
bool has_odd_cycle(const Part *part, bool *answer, GError **error);
bool wraps_are_borne_out(const Part *part, const Space *space, const Cell *cells, bool *answer,
                         GError **error);

/* classify.c: the lattice that the part's prevailing short cycles belong to. */
bool classify(const Part *part, const Watch *watch, const Lattice **lattice, GError **error);

/* wall.c: turns a honeycomb's layout into the brick wall with the smallest box. If it is not
 * unique, it is laid out again so that its tails run straight on that wall. */
bool build_wall(Attempt *attempt, uint64_t budget, GError **error);

/* diagnose.c: explains why the part has no layout on a lattice without wraps, and sets the witness.
 * `outcome` is the search's, if one was needed. */
bool diagnose(Attempt *attempt, const Lattice *lattice, const Outcome *outcome, GString *cause,
              GError **error);

/* orient.c: moves the cells into their bounding box, and turns them. */
void orient(Attempt *attempt);

/* verify.c: each vertex has its own cell within the shape, and each edge is one step. */
bool verify(const Attempt *attempt, bool *is_right, GError **error);
