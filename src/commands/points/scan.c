/* The rival of a grid with sharp lines is a scan: lines whose points keep their distance, but know
 * nothing of the other lines. Both put the points on the same lines, so only the places along those
 * are priced. The scan tells each by the gap before it. It needs no cells, and has no strays on its
 * lines, whereas a grid may have picked the points that happen to line up. */
#include "points/cut.h"
#include "points/spread.h"

/* Lines of the grid on the board. */
typedef struct {
    const Explanation *explanation;
    const Sheet *sheet;
    Cell way;
    double width; /* within which a point is on a line, in steps along it */

    /* Over a sample of the points, with their means and variances. */
    Line gaps;    /* as logarithms, since none can be negative */
    Line misses;  /* of the surface, along the lines */
    Line changes; /* from a step to that of the next line */
    uint32_t strays;
    double cells; /* on the lines, with or without a point */
} Scan;

/* Returns how many cells on the line's next point lies, and the mean step; 0 if none is near. */
static int32_t find_step(const Sheet *sheet, Cell cell, Cell way, Vector *step)
{
    const Vertex point = board_at(&sheet->board, cell);
    for (int32_t cells = 1; point && cells <= 2 * WINDOW; cells++) {
        const Vertex next = board_at(&sheet->board, cell_add(cell, cell_times(way, cells)));
        if (next) {
            *step = vector_times(
                vector_subtract(sheet_point(sheet, next), sheet_point(sheet, point)), 1.0 / cells);
            return cells;
        }
    }
    return 0;
}

/* Whether most points slip from where their two neighbours put them, and so much more along the
 * lines than across that it is no jitter. Sets the width. */
static bool has_sharp_lines(Scan *scan, double needed)
{
    const Board *board = &scan->sheet->board;
    double along = 0;
    double across = 0;
    uint32_t samples = 0;
    uint32_t irregular = 0;
    for (uint32_t i = 0; i < board->count; i += 1 + board->count / COST_SAMPLES) {
        const Cell cell = board_cell(board, board->trail[i]);
        Vector before = {0};
        Vector after = {0};
        const int32_t back = find_step(scan->sheet, cell, cell_times(scan->way, -1), &before);
        const int32_t ahead = find_step(scan->sheet, cell, scan->way, &after);
        if (!back || !ahead)
            continue;
        const Vector offset = vector_times(before, -back);
        const Vector step = vector_times(vector_move(offset, after, ahead), 1.0 / (back + ahead));
        const double square = vector_dot(step, step);
        const double slip = fabs(vector_dot(offset, step) / square - back);
        along += slip;
        across += vector_length(vector_cross(offset, step)) / square;
        irregular += slip > LEAST_SIGMA;
        samples++;
    }
    if (2 * irregular <= samples)
        return false;
    across = MAX(across / samples, EXACT_SIGMA);
    scan->width = GATE * G_SQRT2 * across;
    const double ratio = along / samples / across;
    return ratio > 1 && samples * log((ratio + 1 / ratio) / 2) > needed;
}

/* Follows a line from a point over the strays that lie within `reach`. Returns the rest of it. */
static double pass_strays(Scan *scan, Vertex point, Vector step, double reach)
{
    const Sheet *sheet = scan->sheet;
    const double length = vector_length(step);
    for (uint32_t passed = 0; passed < FIRST_TRIAL; passed++) {
        Neighbour nearest[2 * SEED_NEAREST];
        const size_t count = kdtree_nearest(&sheet->tree, point, nearest, G_N_ELEMENTS(nearest));
        const Neighbour *next = nearest;
        for (; next < nearest + count; next++) {
            const Vector offset =
                vector_subtract(sheet_point(sheet, next->point), sheet_point(sheet, point));
            if (vector_dot(offset, step) > 0 &&
                vector_length(vector_cross(offset, step)) < scan->width * length * length)
                break;
        }
        if (next == nearest + count || scan->explanation->cells[next->point].layer ||
            sqrt(next->square) >= reach)
            break;
        line_add(&scan->gaps, log(next->square) / 2);
        scan->strays++;
        reach -= sqrt(next->square);
        point = next->point;
    }
    return reach;
}

static void survey_point(Scan *scan, Tracer *tracer, Vertex point)
{
    const Sheet *sheet = scan->sheet;
    const Cell way = scan->way;
    const Cell cell = board_cell(&sheet->board, point);
    const Frame frame = tracer_frame(tracer, cell);
    const Vector along =
        vector_move(vector_times(frame.steps[0], way.row), frame.steps[1], way.column);
    line_add(&scan->misses,
             vector_dot(vector_subtract(sheet_point(sheet, point), frame.origin), along) /
                 vector_length(along));
    Vector step = {0};
    Vector beside = {0};
    if (!find_step(sheet, cell, cell_times(way, -1), &step))
        pass_strays(scan, point, vector_times(along, -1), INFINITY);
    const int32_t ahead = find_step(sheet, cell, way, &step);
    scan->cells += MAX(ahead, 1);
    if (!ahead) {
        pass_strays(scan, point, along, INFINITY);
        return;
    }
    line_add(&scan->gaps, log(pass_strays(scan, point, step, ahead * vector_length(step))));
    if (find_step(sheet, cell_moved(cell, !way.row, way.row), way, &beside))
        line_add(&scan->changes, vector_length(step) - vector_length(beside));
}

/* Of each value, if they are normal and a model has taken up this share of their freedom. */
static double entropy(const Line *values, double fitted)
{
    return log(2 * G_PI * G_E * values->squares / (values->count * (1 - fitted))) / 2;
}

/* What the scan costs more than the grid. That tells the places by one surface, or where its
 * columns are uneven by the steps of the next line. */
static double weigh_columns(Scan *scan, Cell shape)
{
    const Board *board = &scan->sheet->board;
    Surface surface = {.degree = 3};
    if (!surface_fit(&surface, scan->sheet, (Cell){0}, shape))
        return -INFINITY;
    Tracer tracer;
    tracer_init(&tracer, &surface);
    const uint32_t stride = 1 + board->count / COST_SAMPLES;
    for (uint32_t i = 0; i < board->count; i += stride)
        survey_point(scan, &tracer, board->trail[i]);
    const double count = scan->misses.count;
    const uint32_t terms = terms_up_to(surface.degree);
    const double gap = scan->gaps.mean + entropy(&scan->gaps, 1.0 / scan->gaps.count);
    const double by_surface = count * (gap - entropy(&scan->misses, (double)terms / board->count)) -
                              cost_of_bending(terms, board->count) / stride;
    const double by_steps =
        scan->changes.count > 1
            ? scan->changes.count * (gap - entropy(&scan->changes, 1.0 / scan->changes.count))
            : -INFINITY;
    const double strays =
        cost_as_strewn(scan->strays, (count + scan->strays) * exp(scan->gaps.mean));
    const double holes = cost_of_choice(count, scan->cells) - log1p(scan->cells) / 2;
    return stride * (MAX(by_surface, by_steps) + scan->strays * gap - strays - holes);
}

bool explanation_drop_scans(Explanation *explanation, Inquiry *inquiry, GError **error)
{
    /* Chance can make any short step of the lattice the one along the lines. */
    static const Cell ways[] = {{.row = 1}, {.column = 1}, {.at = {1, 1}}, {.at = {1, -1}}};
    Sheet *sheet = &inquiry->sheet;
    /* Only one axis is in question. */
    const double needed = evidence_needed(inquiry) / 2;
    bool has_dropped = false;
    for (const SheetGrid *grid = explanation->grids;
         grid < explanation->grids + explanation->grid_count; grid++) {
        const Vertex *members = explanation->members + grid->first;
        explanation_load_part(explanation, members, grid->count, (Cell){0}, sheet);
        bool is_dropped = false;
        for (size_t i = 0; i < G_N_ELEMENTS(ways) && !is_dropped; i++) {
            Scan scan = {explanation, sheet, .way = ways[i]};
            is_dropped =
                has_sharp_lines(&scan, needed) && weigh_columns(&scan, grid->shape) < needed;
        }
        for (uint32_t i = 0; is_dropped && i < grid->count; i++)
            explanation->cells[members[i]].layer = 0;
        has_dropped |= is_dropped;
    }
    return !has_dropped || explanation_group(explanation, sheet, error);
}
