/* What is reported of a grid besides its cells. Here the board has the cells that users get. */
#include "points/explanation.h"

enum { GAPS_PER_TASK = 512, BATCH_GAPS = 1 << 14 };

/* One more than the first and last place along a row or a column that has a point. */
typedef struct {
    int32_t first, last;
} Extent;

static void extend(Extent *extent, int32_t place)
{
    extent->first = extent->first ? MIN(extent->first, place + 1) : place + 1;
    extent->last = MAX(extent->last, place + 1);
}

static bool spans(Extent extent, int32_t place)
{
    return extent.first <= place && place < extent.last;
}

/* A prediction only reads the sheet, but counts its work. */
static Sheet sheet_for_task(const Sheet *sheet, Budget *budget)
{
    Sheet own = *sheet;
    own.budget = budget;
    return own;
}

typedef struct {
    const Sheet *sheet;
    MissingCell *missing;
} Gaps;

static void predict_gaps(const void *data, size_t begin, size_t end)
{
    const Gaps *gaps = data;
    Budget unlimited = {0};
    Sheet sheet = sheet_for_task(gaps->sheet, &unlimited);
    for (MissingCell *missing = gaps->missing + begin; missing < gaps->missing + end; missing++) {
        Frame frame;
        if (predict_quickly(&sheet, missing->cell, &frame) ||
            predict_anywhere(&sheet, missing->cell, &frame))
            chart_coordinates(sheet.chart, frame.origin, missing->at);
        else
            missing->at[0] = NAN;
        missing->cell.layer = 0;
    }
}

/* Gives places to the cells that wait behind the fit's own, and keeps those that get one. */
static bool place_missing(Sheet *sheet, size_t waiting, GridFit *fit, GError **error)
{
    if (!waiting)
        return true;
    MissingCell *batch = fit->missing + fit->missing_count;
    team_run_ranges(sheet_team(sheet), waiting, GAPS_PER_TASK, predict_gaps, &(Gaps){sheet, batch});
    for (size_t i = 0; i < waiting; i++)
        if (isfinite(batch[i].at[0] + batch[i].at[1]))
            fit->missing[fit->missing_count++] = batch[i];
    return budget_spend(sheet->budget, waiting * RING, error);
}

static bool add_missing(Sheet *sheet, Cell cell, size_t *waiting, GridFit *fit, GError **error)
{
    if (!array_reserve(&fit->missing, fit->missing_count + *waiting + 1, error))
        return false;
    fit->missing[fit->missing_count + *waiting].cell = cell;
    *waiting = (*waiting + 1) % BATCH_GAPS;
    return *waiting || place_missing(sheet, BATCH_GAPS, fit, error);
}

static bool list_lanes(const Extent *extents, Cell shape, GridFit *fit, GError **error)
{
    for (int32_t line = 0; line < shape.row + shape.column; line++) {
        if (extents[line].first)
            continue;
        if (!array_reserve(&fit->lanes, fit->lane_count + 1, error))
            return false;
        fit->lanes[fit->lane_count++] =
            line < shape.row ? (Cell){.at = {line, -1}} : (Cell){.at = {-1, line - shape.row}};
    }
    return true;
}

/* Whether a cell lies between points of one of its lines, or where two empty lanes cross. Triangles
 * have a third line, which a flip exchanges with the column. */
static bool is_enclosed(const Extent *rows, const Extent *sums, const Component *component,
                        Cell cell)
{
    const Extent *columns = rows + component->shape.row;
    const Extent *diagonals = columns + component->shape.column;
    const Extent lines[] = {rows[cell.row], columns[cell.column],
                            diagonals[cell.row + cell.column]};
    /* Unlike rows and columns, the diagonals at two corners of the box may lie outside. */
    const bool is_between = !component->lattice->triangles || spans(*sums, cell.row + cell.column);
    uint32_t lanes = 0;
    for (size_t i = 0; i < (component->lattice->triangles ? 3U : 2U); i++) {
        if (spans(lines[i], i ? cell.row : cell.column))
            return true;
        lanes += !lines[i].first;
    }
    return lanes >= 2 && is_between;
}

/* The enclosed cells, or all of a box that is a rectangle with few points lost. */
bool list_missing_cells(Sheet *sheet, const Component *component, const Vertex *members,
                        GridFit *fit, GError **error)
{
    const Cell shape = component->shape;
    const size_t volume = cell_volume(shape);
    if (volume == component->count || volume > (size_t)SPARSEST_BOX * component->count)
        return true;
    auto_array Extent *rows =
        array_new(Extent, 2 * ((size_t)shape.row + (size_t)shape.column), error);
    if (!rows)
        return false;
    Extent *columns = rows + shape.row;
    Extent *diagonals = columns + shape.column;
    Extent sums = {0};
    for (uint32_t i = 0; i < component->count; i++) {
        const Cell cell = board_cell(&sheet->board, members[i]);
        extend(&rows[cell.row], cell.column);
        extend(&columns[cell.column], cell.row);
        extend(&diagonals[cell.row + cell.column], cell.row);
        extend(&sums, cell.row + cell.column);
    }
    const bool is_rectangle =
        !component->lattice->triangles && component->count >= RECTANGLE_FILL * (double)volume;
    if (is_rectangle && !array_reserve(&fit->missing, volume - component->count, error))
        return false;
    size_t waiting = 0;
    for (Cell cell = {.layer = board_cell(&sheet->board, members[0]).layer}; cell.row < shape.row;
         cell.row++)
        for (cell.column = 0; cell.column < shape.column; cell.column++)
            if ((is_rectangle || is_enclosed(rows, &sums, component, cell)) &&
                !board_at(&sheet->board, cell) && !add_missing(sheet, cell, &waiting, fit, error))
                return false;
    return place_missing(sheet, waiting, fit, error) && list_lanes(rows, shape, fit, error);
}

/* In the input's units a square may overflow or vanish, which only the slow hypot() avoids. */
static double true_length(Vector step)
{
    const double square = vector_dot(step, step);
    return square > 1e-200 && square < 1e200 ? sqrt(square) : hypot(hypot(step.x, step.y), step.z);
}

/* Moves the reals that are below a bound, or else not above it, to the front. Without branches. */
static size_t move_ahead(double *reals, size_t count, double bound, bool takes_equal)
{
    size_t moved = 0;
    for (size_t i = 0; i < count; i++) {
        const double own = reals[i];
        reals[i] = reals[moved];
        reals[moved] = own;
        moved += takes_equal ? own <= bound : own < bound;
    }
    return moved;
}

/* By Hoare's selection, which reorders them. */
static double find_median(double *reals, size_t count)
{
    const size_t middle = count / 2;
    for (size_t low = 0, high = count; low <= middle;) {
        const double pivot = reals[(low + high) / 2];
        const size_t below = low + move_ahead(reals + low, high - low, pivot, false);
        if (below > middle)
            high = below;
        else
            low = below + move_ahead(reals + below, high - below, pivot, true);
    }
    double lower = reals[(count - 1) / 2];
    for (size_t i = 0; i < (count - 1) / 2; i++)
        lower = MAX(lower, reals[i]);
    return lower / 2 + reals[middle] / 2;
}

/* The median length of a sample of the steps along an axis, and the sum of their directions. Where
 * no two points are neighbours, a fit stands in. */
static double measure_steps(Sheet *sheet, const Vertex *members, uint32_t count, uint32_t axis,
                            Vector *direction)
{
    double lengths[AXES_SAMPLES + 1] = {0};
    size_t found = 0;
    *direction = (Vector){0};
    for (int is_fitted = 0; is_fitted < 2 && !found; is_fitted++) {
        for (uint32_t i = 0; i < count; i += 1 + count / AXES_SAMPLES) {
            const Cell cell = board_cell(&sheet->board, members[i]);
            const Vertex next = board_at(&sheet->board, cell_moved(cell, axis == 0, axis == 1));
            const Vector at = sheet_point(sheet, members[i]);
            Frame frame;
            if (is_fitted ? !predict_anywhere(sheet, cell, &frame) : !next)
                continue;
            const Vector own =
                is_fitted ? frame.steps[axis] : vector_subtract(sheet_point(sheet, next), at);
            const Vector step = chart_true_step(sheet->chart, vector_move(at, own, 0.5), own);
            lengths[found] = true_length(step);
            if (lengths[found] > 0 && lengths[found] < INFINITY)
                *direction = vector_move(*direction, step, 1 / lengths[found++]);
        }
    }
    return found ? find_median(lengths, found) : NAN;
}

void measure_spacing(const Sheet *sheet, const Vertex *members, uint32_t count, GridFit *fit)
{
    Budget unlimited = {0};
    Sheet own = sheet_for_task(sheet, &unlimited);
    Vector direction;
    for (uint32_t axis = 0; axis < 2; axis++)
        fit->pitch[axis] = measure_steps(&own, members, count, axis, &direction);
    fit->angle = atan2(direction.y, direction.x) * 180 / G_PI;
}

static FittedPoint fit_point(Sheet *sheet, Vertex point, Model model)
{
    const Cell cell = board_cell(&sheet->board, point);
    FittedPoint fitted = {{NAN, NAN, NAN}, NAN};
    Frame frame;
    /* Parallelograms are exact between uneven lines, where a smooth fit is not. */
    if ((model != MODEL_SEPARABLE || !predict_quickly(sheet, cell, &frame)) &&
        !predict(sheet, cell, cell, 1, &frame) && !predict_anywhere(sheet, cell, &frame))
        return fitted;
    const Vector miss = chart_true_step(sheet->chart, frame.origin,
                                        vector_subtract(sheet_point(sheet, point), frame.origin));
    chart_coordinates(sheet->chart, frame.origin, fitted.at);
    fitted.residual = true_length(miss);
    return fitted;
}

FittedPoint *fit_points(const PointGrids *grids, uint32_t count, GError **error)
{
    const KdTree *tree = &grids->chart.tree;
    Budget budget = {.monitor = &(Monitor){0}};
    g_auto(Sheet) sheet = {0};
    auto_array uint32_t *component_of = layout_number_components(&grids->layout, count, error);
    FittedPoint *fitted = component_of && sheet_init(&sheet, &grids->chart, &budget, error)
                              ? array_new(FittedPoint, (size_t)count + 1, error)
                              : NULL;
    if (!fitted)
        return NULL;
    for (Vertex vertex = 1; vertex <= count; vertex++)
        fitted[vertex] = (FittedPoint){{NAN, NAN, NAN}, NAN};
    for (Vertex point = 1; point <= tree->count; point++) {
        const Vertex vertex = tree->points[point].original;
        if (component_of[vertex])
            board_put(&sheet.board, point,
                      (Position){.cell = cell_add(grids->layout.cell_of[vertex],
                                                  (Cell){.layer = (int32_t)component_of[vertex]})});
    }
    for (const Vertex *point = sheet.board.trail; point < sheet.board.trail + sheet.board.count;
         point++) {
        const Vertex vertex = tree->points[*point].original;
        fitted[vertex] = fit_point(&sheet, *point, grids->fits[component_of[vertex] - 1].model);
    }
    return fitted;
}
