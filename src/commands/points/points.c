/* From points to patches, and from patches to a verified layout. */
#include "points/sheet.h"

#include <stdlib.h>

enum { FEWEST_POINTS = 4 };

static void sheet_clear(Sheet *sheet)
{
    kdtree_clear(&sheet->tree);
    board_clear(&sheet->board);
    frontier_clear(&sheet->frontier);
    array_free(sheet->patches);
    array_free(sheet->offers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

void point_grids_clear(PointGrids *grids)
{
    for (size_t i = 0; grids->fits && i < grids->layout.count; i++)
        array_free(grids->fits[i].missing);
    g_clear_pointer(&grids->fits, array_free);
    layout_clear(&grids->layout);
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

/* Leaves each placed point's error. */
static bool place_points(Sheet *sheet, float *errors, GError **error)
{
    bool has_changed = true;
    if (!find_patches(sheet, error))
        return false;
    const uint32_t free_points = sheet->tree.count - sheet->board.count;
    for (uint32_t i = 0; i < sheet->patch_count; i++)
        sheet->patches[i].extras = MIN(sheet->patches[i].extras, free_points);
    sheet->clutter = MIN(free_points / (SURROUNDINGS * (sheet->board.count + 1.0)), MOST_CLUTTER);
    if (!bridge_gaps(sheet, error))
        return false;
    for (uint32_t round = 1; has_changed && round <= POLISHES; round++)
        if (!sheet_polish(sheet, errors, round < POLISHES, &has_changed, error))
            return false;
    return true;
}

typedef struct {
    uint32_t patch, count;
    uint32_t first; /* in the list of members */
    Vertex lowest;  /* of the input's numbers */
} Group;

static int compare_groups(const void *first, const void *second)
{
    const Group *a = first;
    const Group *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->lowest < b->lowest ? -1 : 1;
}

typedef struct {
    Sheet *sheet;
    const float *errors;
    const Orientation *orientation;
    PointGrids *grids;
    Vertex *members;        /* patch by patch */
    uint32_t *component_of; /* by the input's vertices, from 1 */
} Harvest;

static bool add_component(Harvest *harvest, Group group, GError **error)
{
    Sheet *sheet = harvest->sheet;
    Layout *layout = &harvest->grids->layout;
    const Vertex *members = harvest->members + group.first;
    GridFit *fit = &harvest->grids->fits[layout->count];
    Component *component = &layout->components[layout->count++];
    auto_array Cell *cells = array_new(Cell, (size_t)group.count + 1, error);
    Axes axes;
    if (!cells || !choose_axes(sheet, members, group.count, layout->lattices, &axes, error))
        return false;
    const Cell *steps = axes.steps;
    const int32_t sign = steps[0].row * steps[1].column - steps[0].column * steps[1].row;
    /* Otherwise the steps would skip cells, and have no inverse in whole numbers. */
    assert(sign == 1 || sign == -1);
    const Cell inverse[MAX_AXES] = {{.at = {sign * steps[1].column, -sign * steps[0].column}},
                                    {.at = {-sign * steps[1].row, sign * steps[0].row}}};
    for (uint32_t i = 0; i < group.count; i++)
        cells[i + 1] = combine(inverse, board_cell(&sheet->board, members[i]));

    *component = (Component){.lattice = axes.lattice, .count = group.count};
    const Embedding embedding = {component, &(Graph){harvest->members, .order = group.count}, NULL,
                                 cells};
    bool is_right = false;
    embedding_orient(embedding, harvest->orientation);
    if (!embedding_verify(embedding, false, sheet->budget.monitor->team, &is_right, error))
        return false;
    if (!is_right)
        return fail(error, GRIDREC_ERROR_SYSTEM, "internal error: a layout failed its check");
    for (uint32_t i = 0; i < group.count; i++) {
        const Vertex original = sheet->tree.points[members[i]].original;
        const double own = harvest->errors[members[i]];
        assert(harvest->component_of[original] == 0);
        layout->cell_of[original] = cells[i + 1];
        harvest->component_of[original] = (uint32_t)layout->count;
        fit->rms += own * own / group.count;
        fit->worst = MAX(fit->worst, own);
    }
    fit->rms = sqrt(fit->rms);
    return list_missing_cells(sheet, component, cells, axes, (int32_t)group.patch, fit, error);
}

static void group_points(const Sheet *sheet, Group *groups, Vertex *members)
{
    for (uint32_t patch = 0, first = 0; patch < sheet->patch_count;
         first += sheet->patches[patch++].count)
        groups[patch] = (Group){patch, 0, first, UINT32_MAX};
    for (Vertex point = 1; point <= sheet->tree.count; point++) {
        if (!board_has(&sheet->board, point))
            continue;
        Group *group = &groups[board_cell(&sheet->board, point).layer];
        assert(group->count < sheet->patches[group->patch].count);
        members[group->first + group->count++] = point;
        group->lowest = MIN(group->lowest, sheet->tree.points[point].original);
    }
    qsort(groups, sheet->patch_count, sizeof *groups, compare_groups);
}

static bool make_layout(Harvest harvest, uint32_t order, GError **error)
{
    const Sheet *sheet = harvest.sheet;
    Layout *layout = &harvest.grids->layout;
    auto_array Group *groups = NULL;
    auto_array Vertex *members = NULL;
    auto_array uint32_t *component_of = NULL;
    if (!(groups = array_new(Group, sheet->patch_count, error)) ||
        !(harvest.members = members = array_new(Vertex, sheet->board.count, error)) ||
        !(harvest.component_of = component_of = array_new(uint32_t, (size_t)order + 1, error)) ||
        !(layout->components = array_new(Component, sheet->patch_count, error)) ||
        !(harvest.grids->fits = array_new(GridFit, sheet->patch_count, error)) ||
        !(layout->vertices = array_new(Vertex, order, error)) ||
        !(layout->cell_of = array_new(Cell, (size_t)order + 1, error)))
        return false;
    group_points(sheet, groups, members);
    for (uint32_t i = 0; i < sheet->patch_count && groups[i].count >= FEWEST_POINTS; i++)
        if (!add_component(&harvest, groups[i], error))
            return false;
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

bool find_grids(const PointSet *points, const PointsOptions *options, PointGrids *grids,
                const Monitor *monitor, GError **error)
{
    const double seconds =
        options->seconds < 0 ? DEFAULT_TIME_LIMIT * ceil(points->count / 1e6) : options->seconds;
    g_auto(Sheet) sheet = {.budget = budget_new(monitor, seconds, "")};
    if (!make_lattices(&grids->layout, options->lattice, error) ||
        !kdtree_build(&sheet.tree, points, error) ||
        !board_init(&sheet.board, sheet.tree.count, MAX_AXES, error))
        return false;

    /* Its sites are cells, and there are no slots to fetch. */
    frontier_init(&sheet.frontier, &(Graph){.slots = sheet.board.trail}, monitor);
    auto_array float *errors = array_new(float, (size_t)sheet.tree.count + 1, error);
    if (!errors || (sheet.tree.count >= FEWEST_POINTS && !place_points(&sheet, errors, error)) ||
        !make_layout((Harvest){&sheet, errors, &options->orientation, grids, NULL, NULL},
                     points->count, error))
        return false;
    const uint32_t repeats = points->count - sheet.tree.count;
    if (repeats && grids->layout.count)
        monitor_note(monitor, "%u point%s an earlier one, and count%s as a stray", repeats,
                     repeats == 1 ? " repeats" : "s repeat", repeats == 1 ? "s" : "");
    return grids->layout.count || refuse(&sheet.tree, error);
}
