/* Takes the window that holds most of the island, and fills it. Then it shifts the whole, and
 * clears small regions round bad joints, for as long as filling again gains something. */
#include "picture/assemble.h"

#include "base/random.h"
#include "picture/fill.h"

#include <math.h>

/* Sums drift as tiles are laid and lifted. */
static const double LEAST_GAIN = 1e-4;

typedef struct {
    Cell corner, shape; /* the corner may lie outside the island's grid */
    double merit;
} Window;

typedef struct {
    const Grid *island;
    uint32_t *sums; /* of the tiles above and to the left of each corner */
    uint32_t tiles;
    Window best;
} Survey;

static uint32_t sum_at(const Survey *survey, int32_t row, int32_t column)
{
    const Grid *island = survey->island;
    return survey->sums[MIN((size_t)row, island->rows) * (island->columns + 1) +
                        MIN((size_t)column, island->columns)];
}

static void slide_window(Survey *survey, Cell shape)
{
    const double holes = (double)shape.row * shape.column - survey->tiles;
    for (int32_t row = 0; !row || row + shape.row <= (int32_t)survey->island->rows; row++) {
        for (int32_t column = 0;
             !column || column + shape.column <= (int32_t)survey->island->columns; column++) {
            const uint32_t held = sum_at(survey, row + shape.row, column + shape.column) +
                                  sum_at(survey, row, column) -
                                  sum_at(survey, row + shape.row, column) -
                                  sum_at(survey, row, column + shape.column);
            if (held - HOLE_COST * holes > survey->best.merit)
                survey->best = (Window){{.at = {row, column}}, shape, held - HOLE_COST * holes};
        }
    }
}

static bool choose_window(const Matches *matches, const Grid *island, Cell shape, Window *window,
                          GError **error)
{
    const size_t stride = (size_t)island->columns + 1;
    auto_array uint32_t *sums = array_new(uint32_t, stride * (island->rows + 1), error);
    if (!sums)
        return false;
    for (size_t i = 0; i < grid_area(island); i++) {
        uint32_t *above = sums + i / island->columns * stride + i % island->columns;
        above[stride + 1] = above[stride] + above[1] - above[0] + (island->cells[i] != NO_VERTEX);
    }
    Survey survey = {island, sums, matches->tiles, {.merit = -INFINITY}};
    if (shape.row)
        slide_window(&survey, shape);
    if (shape.row && matches->turns)
        slide_window(&survey, (Cell){.at = {shape.column, shape.row}});
    for (uint32_t rows = 1; !shape.row && rows <= matches->tiles; rows++) {
        uint32_t columns = (matches->tiles - 1) / rows + 1;
        do
            slide_window(&survey, (Cell){.at = {(int32_t)rows, (int32_t)columns}});
        while (++columns <= island->columns && rows * columns <= 2 * matches->tiles);
    }
    *window = survey.best;
    return true;
}

/* Lays what a window shows of a grid, `margin` cells into an empty one, and fills the rest. */
static bool fill_window(Filler *filler, const Grid *from, Window window, Cell margin,
                        GError **error)
{
    const Cell box = {.at = {window.shape.row + 2, window.shape.column + 2, 1}};
    auto_array Cell *empty = array_new(Cell, cell_volume(box), error);
    size_t count = 0;
    Cell at = {0};
    for (size_t i = 0; empty && i < cell_volume(box); i++, cell_advance(&at, box)) {
        const Cell cell = {.at = {at.row - 1, at.column - 1}};
        const bool is_shown = (uint32_t)cell.row < (uint32_t)window.shape.row &&
                              (uint32_t)cell.column < (uint32_t)window.shape.column;
        const Port top = is_shown ? grid_at(from, cell_add(cell, window.corner)) : NO_VERTEX;
        if (top)
            filler_lay(filler, cell_add(cell, margin), top);
        else
            empty[count++] = cell_add(cell, margin);
    }
    return empty && filler_fill(filler, empty, count, error);
}

/* Keeps the new filling if there was none, or if it is better. */
static bool try_window(Filler *best, const Matches *matches, const Grid *from, Window window,
                       bool *is_better, GError **error)
{
    g_auto(Filler) rival = {0};
    if (!filler_init(&rival, matches, window.shape, window.shape, error) ||
        !fill_window(&rival, from, window, (Cell){0}, error))
        return false;
    if (best->matches && rival.gain <= best->gain + LEAST_GAIN)
        return true;
    const Filler worse = *best;
    *best = rival;
    rival = worse;
    *is_better = true;
    return true;
}

static bool shift(Filler *filler, Budget *budget, GError **error)
{
    for (bool is_better = true; is_better;) {
        is_better = false;
        for (uint32_t i = 0; i < DIRECTIONS * FARTHEST_SHIFT; i++) {
            const Cell by =
                cell_times(cell_step((Cell){0}, i % DIRECTIONS), (int32_t)(1 + i / DIRECTIONS));
            if (!budget_spend(budget, filler->matches->tiles * DIRECTIONS, error) ||
                !try_window(filler, filler->matches, &filler->grid, (Window){by, filler->frame, 0},
                            &is_better, error))
                return false;
        }
    }
    return true;
}

static bool has_bad_joint(const Filler *filler, Cell cell)
{
    const Port top = grid_at(&filler->grid, cell);
    bool has = false;
    for (Direction way = UP; top && way < DIRECTIONS; way++) {
        const Port other = grid_at(&filler->grid, cell_step(cell, way));
        has |= other && matches_between(filler->matches, top, way, other).lead < 0;
    }
    return has;
}

/* Clears two regions, so that tiles can change places between them, and fills them again. */
static bool refill(Filler *filler, const Cell centres[2], Random *random, GError **error)
{
    enum { WIDEST = 2 * WIDEST_CLEARING + 1 };
    Port lifted[2 * WIDEST * WIDEST];
    Cell cells[2 * WIDEST * WIDEST];
    size_t count = 0;
    const double before = filler->gain;
    for (size_t i = 0; i < 2; i++) {
        int32_t reach[DIRECTIONS];
        for (Direction way = UP; way < DIRECTIONS; way++)
            reach[way] =
                (int32_t)random_up_to(random, 1 + random_up_to(random, WIDEST_CLEARING + 1));
        for (int32_t row = -reach[UP]; row <= reach[DOWN]; row++) {
            for (int32_t column = -reach[LEFT]; column <= reach[RIGHT]; column++) {
                cells[count] = cell_add(centres[i], (Cell){.at = {row, column}});
                lifted[count] = filler_lift(filler, cells[count]);
                count++;
            }
        }
    }
    if (!filler_fill(filler, cells, count, error))
        return false;
    if (filler->gain > before + LEAST_GAIN)
        return true;
    filler_undo(filler);
    for (size_t i = 0; i < count; i++)
        if (lifted[i])
            filler_lay(filler, cells[i], lifted[i]);
    return true;
}

/* The cell of a tile that would rather lie beside this one; or else the cell itself. */
static Cell find_rival(const Filler *filler, Cell cell, Random *random)
{
    const Direction way = random_up_to(random, DIRECTIONS);
    const Port other = grid_at(&filler->grid, cell_step(cell, way));
    const Port wanted = filler->matches->partners[port_facing(other, opposite(way))]
                            .sides[random_up_to(random, MERGE_RANKS)];
    return wanted ? filler->cell_of[wanted >> TILE_SIDE_BITS] : cell;
}

static bool mend(Filler *filler, Budget *budget, GError **error)
{
    Random random = {0};
    for (uint32_t pass = 0; pass < MENDING_PASSES; pass++) {
        for (Vertex tile = 1; tile <= filler->matches->tiles; tile++) {
            const Cell cell = filler->cell_of[tile];
            if (has_bad_joint(filler, cell) &&
                !refill(filler, (Cell[]){cell, find_rival(filler, cell, &random)}, &random, error))
                return false;
            if (!budget_spend(budget, filler->work, error))
                return false;
            filler->work = 0;
        }
    }
    return true;
}

bool frame_island(const Matches *matches, const Grid *island, Cell shape, Budget *budget,
                  Grid *grid, GError **error)
{
    Window window;
    g_auto(Filler) floating = {0};
    g_auto(Filler) filler = {0};
    /* Where the island is smaller than the frame, growth decides on which side the rest lies. */
    if (!choose_window(matches, island, shape, &window, error) ||
        !filler_init(&floating, matches, cell_times(window.shape, 3), window.shape, error) ||
        !fill_window(&floating, island, window, window.shape, error) ||
        !try_window(&filler, matches, &floating.grid, (Window){floating.least, window.shape, 0},
                    &(bool){0}, error) ||
        !shift(&filler, budget, error) || !mend(&filler, budget, error))
        return false;
    *grid = filler.grid;
    filler.grid.cells = NULL;
    return true;
}
