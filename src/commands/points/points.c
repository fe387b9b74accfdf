/* From points to the best explanation in any chart, and from that to a verified layout. */
#include "points/explanation.h"

#include <stdlib.h>

enum { POINTS_PER_TASK = 1 << 14, GRIDS_PER_TASK = 64, LOOKAHEAD = 24 };

const char *const MODEL_NAMES[] = {"affine", "curved", "separable", "grown"};

void point_grids_clear(PointGrids *grids)
{
    for (size_t i = 0; i < grids->fit_count; i++) {
        array_free(grids->fits[i].missing);
        array_free(grids->fits[i].lanes);
    }
    array_free(grids->fits);
    layout_clear(&grids->layout);
    chart_clear(&grids->chart);
    *grids = (PointGrids){0};
}

/* Points cannot show bonds, so only the lattices that fill the plane and whose bonds never cross.
 */
const char *const POINT_LATTICES[] = {"square", "triangular", NULL};

static bool can_show(const Pattern *pattern)
{
    return pattern->dimensions == 2 && g_strv_contains(POINT_LATTICES, pattern->name);
}

static bool make_lattices(Layout *layout, const char *name, GError **error)
{
    for (const Pattern *pattern = PATTERNS; pattern < PATTERNS + PATTERN_COUNT; pattern++)
        if (can_show(pattern) && (!name || g_str_equal(name, pattern->name)) &&
            !layout_add_lattice(layout, pattern, error))
            return false;
    return true;
}

static bool lie_on_a_line(const KdTree *tree)
{
    const Vector start = kdtree_point(tree, 1);
    const Vector along = vector_subtract(kdtree_point(tree, tree->count), start);
    bool is_straight = true;
    for (Vertex point = 2; point < tree->count && is_straight; point++)
        is_straight =
            vector_length(vector_cross(along, vector_subtract(kdtree_point(tree, point), start))) <=
            EXACT_SIGMA * vector_dot(along, along);
    return is_straight;
}

static bool refuse(const KdTree *tree, GError **error)
{
    if (tree->count < FEWEST_POINTS)
        return fail_unsolvable(
            error, "not a grid: it takes %d different points to show one, and there %s %u",
            FEWEST_POINTS, tree->count == 1 ? "is" : "are", tree->count);
    if (lie_on_a_line(tree))
        return fail_unsolvable(
            error, "not a grid: the points lie on one line, and show no second direction");
    return fail_unsolvable(
        error, "not a grid: no patch of the %u points was found to be more regular than chance",
        tree->count);
}

static bool choose_chart(const PointSet *points, const PointsOptions *options, PointGrids *grids,
                         Budget *budget, Explanation *best, GError **error)
{
    const ChartKind kinds[2] = {options->is_geographic ? CHART_GLOBE : CHART_GIVEN,
                                options->is_geographic ? CHART_LONLAT : CHART_FLAT};
    Team *team = budget->monitor->team;
    if (!chart_init(&grids->chart, kinds[0], points, team, error))
        return false;
    if (grids->chart.dimensions == MAX_AXES && is_solid(&grids->chart.tree))
        return fail_unsolvable(error,
                               "not a sheet: the points fill a solid block; give one layer of it");
    const bool has_rival = options->is_geographic || grids->chart.dimensions == MAX_AXES;
    if (!explain_chart(&grids->chart, options, grids->layout.lattices, budget, has_rival, best,
                       error))
        return false;
    if (!has_rival || (best->is_plain && points->count > SMALL_SHEET))
        return true;

    board_clear(&best->board);
    g_auto(Chart) chart = {0};
    g_auto(Explanation) rival = {0};
    if (!chart_init(&chart, kinds[1], points, team, error))
        return false;
    /* A chart that folds the points onto each other explains nothing. */
    if (chart.tree.count < MOSTLY * grids->chart.tree.count)
        return true;
    if (!explain_chart(&chart, options, grids->layout.lattices, budget, true, &rival, error))
        return false;
    /* Costs are compared for each point, since a chart may have a few fewer. */
    if (rival.grid_count &&
        (!best->grid_count || (rival.cost + chart.cost) / chart.tree.count <
                                  (best->cost + grids->chart.cost) / grids->chart.tree.count)) {
        const Chart old_chart = grids->chart;
        const Explanation old = *best;
        grids->chart = chart;
        *best = rival;
        chart = old_chart;
        rival = old;
    }
    return true;
}

/* The largest first, and else as they lie. */
static int compare_grids(const void *first, const void *second)
{
    const SheetGrid *a = first;
    const SheetGrid *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->first < b->first ? -1 : 1;
}

/* Takes the board's cells to the input's order, which is a cache miss for each. */
typedef struct {
    const Sheet *sheet;
    Cell *cell_of;
    uint32_t *component_of;
} Handover;

static void hand_over(const void *data, size_t begin, size_t end)
{
    const Handover *to = data;
    const KdPoint *points = to->sheet->tree.points;
    for (Vertex point = (Vertex)begin + 1; point <= end; point++) {
        const Vertex later = points[MIN(point + LOOKAHEAD, end)].original;
        prefetch(&to->cell_of[later]);
        prefetch(&to->component_of[later]);
        if (!board_has(&to->sheet->board, point))
            continue;
        const Cell cell = board_cell(&to->sheet->board, point);
        to->cell_of[points[point].original] = (Cell){.at = {cell.row, cell.column}};
        to->component_of[points[point].original] = (uint32_t)cell.layer;
    }
}

typedef struct {
    const Sheet *sheet;
    const Explanation *explanation;
    GridFit *fits;
} Spacings;

static void measure_spacings(const void *data, size_t begin, size_t end)
{
    const Spacings *all = data;
    for (size_t i = begin; i < end; i++) {
        const SheetGrid *grid = &all->explanation->grids[i];
        measure_spacing(all->sheet, all->explanation->members + grid->first, grid->count,
                        &all->fits[i]);
    }
}

/* Turns and verifies a grid, and puts it on the sheet's board with the cells that users get. */
static bool add_component(const Explanation *explanation, const SheetGrid *grid,
                          const Orientation *orientation, Sheet *sheet, PointGrids *grids,
                          GError **error)
{
    Layout *layout = &grids->layout;
    Vertex *members = explanation->members + grid->first;
    GridFit *fit = &grids->fits[layout->count];
    Component *component = &layout->components[layout->count++];
    auto_array Cell *cells = array_new(Cell, (size_t)grid->count + 1, error);
    if (!cells)
        return false;
    for (uint32_t i = 0; i < grid->count; i++)
        cells[i + 1] = (Cell){.row = explanation->cells[members[i]].row,
                              .column = explanation->cells[members[i]].column};

    *component = (Component){.lattice = grid->lattice, .count = grid->count};
    const Embedding embedding = {component, &(Graph){members, .order = grid->count}, NULL, cells};
    bool is_right = false;
    embedding_orient(embedding, orientation);
    if (!embedding_verify(embedding, false, sheet->budget->monitor->team, &is_right, error))
        return false;
    if (!is_right)
        return fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a layout failed its check");
    fit->model = grid->model;
    for (uint32_t i = 0; i < grid->count; i++) {
        const double own = explanation->errors[members[i]];
        const Cell cell = {.at = {cells[i + 1].row, cells[i + 1].column, (int32_t)layout->count}};
        board_put(&sheet->board, members[i], (Position){.cell = cell});
        fit->rms += own * own;
        fit->worst = MAX(fit->worst, own);
    }
    fit->rms = sqrt(fit->rms / grid->count);
    return list_missing_cells(sheet, component, members, fit, error);
}

static bool make_layout(Explanation *explanation, const Orientation *orientation, uint32_t order,
                        Budget *budget, PointGrids *grids, GError **error)
{
    Layout *layout = &grids->layout;
    g_auto(Sheet) sheet = {0};
    auto_array uint32_t *component_of = array_new(uint32_t, (size_t)order + 1, error);
    if (!component_of ||
        !sheet_init_on(&sheet, &grids->chart, &explanation->board, budget, error) ||
        !(layout->components = array_new(Component, explanation->grid_count, error)) ||
        !(layout->vertices = array_new(Vertex, order, error)) ||
        !(layout->cell_of = array_new(Cell, (size_t)order + 1, error)) ||
        !(grids->fits = array_new(GridFit, explanation->grid_count, error)))
        return false;
    grids->fit_count = explanation->grid_count;
    qsort(explanation->grids, explanation->grid_count, sizeof *explanation->grids, compare_grids);
    for (uint32_t i = 0; i < explanation->grid_count; i++)
        if (!add_component(explanation, &explanation->grids[i], orientation, &sheet, grids, error))
            return false;
    team_run_ranges(sheet_team(&sheet), explanation->grid_count, GRIDS_PER_TASK, measure_spacings,
                    &(Spacings){&sheet, explanation, grids->fits});
    team_populate(sheet_team(&sheet), layout->cell_of, array_bytes(layout->cell_of));
    team_populate(sheet_team(&sheet), component_of, array_bytes(component_of));
    team_run_ranges(sheet_team(&sheet), sheet.tree.count, POINTS_PER_TASK, hand_over,
                    &(Handover){&sheet, layout->cell_of, component_of});
    layout_group_vertices(layout, component_of, order);
    return true;
}

bool check_points(const double *coordinates, size_t count, size_t dimensions, GError **error)
{
    if (!check_count(count, "points", 1, MAX_POINTS, error) ||
        !check_count(dimensions, "dimensions", 2, MAX_AXES, error) ||
        !check_given(coordinates, "coordinates", error))
        return false;
    for (size_t i = 0; i < count * dimensions; i++)
        if (!isfinite(coordinates[i]))
            return fail(error, GRIDREC_ERROR_INVALID,
                        "found a coordinate of point %zu that is not finite", i / dimensions);
    return true;
}

static bool check_latitudes(const PointSet *points, GError **error)
{
    for (size_t i = 0; i < points->count; i++)
        if (fabs(points->coordinates[i * points->dimensions + 1]) > 90)
            return fail(
                error, GRIDREC_ERROR_INVALID,
                "found a latitude beyond 90 degrees at point %zu, counting from 0; the longitude "
                "comes first, and --columns with numbers takes other coordinates as they are",
                i);
    return true;
}

bool find_grids(const PointSet *points, const PointsOptions *options, PointGrids *grids,
                const Monitor *monitor, GError **error)
{
    const double seconds =
        options->seconds < 0 ? DEFAULT_TIME_LIMIT * ceil(points->count / 1e6) : options->seconds;
    Budget budget = budget_new(monitor, seconds, "");
    g_auto(Explanation) best = {0};
    if ((options->is_geographic && !check_latitudes(points, error)) ||
        !make_lattices(&grids->layout, options->lattice, error) ||
        !choose_chart(points, options, grids, &budget, &best, error))
        return false;
    if (!best.grid_count)
        return refuse(&grids->chart.tree, error);
    if (best.doubt)
        return fail(error, GRIDREC_ERROR_UNDECIDED, "%s", best.doubt);
    const uint32_t repeats = points->count - grids->chart.tree.count;
    if (repeats)
        monitor_note(monitor,
                     "%u point%s an earlier one, or lie%s too far off, and count%s as a stray",
                     repeats, repeats == 1 ? " repeats" : "s repeat", repeats == 1 ? "s" : "",
                     repeats == 1 ? "s" : "");
    return make_layout(&best, &options->orientation, points->count, &budget, grids, error);
}
