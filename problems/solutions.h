/* What the three problems share: the options that say how many solutions are wanted, and the
 * solutions, each a grid. In place of a file, a problem takes a NumberTable. */
#pragma once

#include "core/grid.h"
#include "driver/answer.h"
#include "driver/kit.h"

typedef enum { GOAL_CONTEST, GOAL_COUNT, GOAL_FIRST, GOAL_ALL } Goal;

enum { MAX_FAULTY = 8 };

/* The pieces or crossings that a reason for "no solution" names; the rest are NO_VERTEX. */
typedef struct {
    Vertex vertices[MAX_FAULTY];
} Faulty;

/* The first member of each problem's state. */
typedef struct {
    Goal goal;
    double seconds;

    Grid *grids; /* those that are not streamed */
    Port *cells; /* behind them */
    size_t count, cell_count;
    char *total, *classes; /* the numbers of solutions, in decimal; or NULL */
    Faulty witness;
} Solutions;

extern const Option GOAL_OPTIONS[];

bool solutions_configure(Run *run, GError **error);
void solutions_clear(Solutions *solutions);

Budget solutions_budget(const Run *run);

/* Keeps a copy of a solution, or streams it. */
bool solutions_add(Run *run, const Grid *grid, GError **error);

/* Meets the goal for a problem whose solutions are one grid's turns, and perhaps mirrors. It may
 * take the grid's cells. */
bool solutions_add_views(Run *run, Grid *grid, bool has_mirrors, GError **error);

/* For a direct call: takes the one solution out of an answer, which may be NULL, and frees that. */
Grid *solutions_take_grid(GridrecAnswer *answer, GError **error);

/* In report.c. */

typedef void (*WriteGrid)(const Run *run, const Grid *grid, Writer *output);

/* The total if that is the goal, and else each solution. */
bool write_solutions(const Run *run, bool is_json, WriteGrid write, Writer *output);

/* Fails unless there is a solution to draw. */
bool check_drawable(const Solutions *solutions, GError **error);

bool write_text_verdict(const Run *run, Output *output, GError **error);
bool write_json_verdict(const Run *run, Output *output, GError **error);
bool write_svg_verdict(const Run *run, Output *output, GError **error);

/* What a field says of a cell that is not empty. */
typedef int64_t (*CellField)(const Run *run, const Grid *grid, Port port, GridrecField field);

bool tabulate_grids(const Run *run, const Grid *grids, size_t count, CellField cell_field,
                    GridrecField field, Table *table, GError **error);
