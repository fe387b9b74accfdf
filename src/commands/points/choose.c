/* Proposes explanations of a chart's points, the quickest first, and chooses the cheapest. */
#include "points/explanation.h"

enum { MOST_RIVALS = 4 + SEPARABLE_VARIANTS + 2, ANCHORS = 8 };

typedef struct {
    Inquiry inquiry;
    bool is_cluster;                 /* of a larger set, which has proposals of its own */
    Explanation rivals[MOST_RIVALS]; /* the best, and those that cost about as little */
    size_t count;
} Contest;

static void contest_clear(Contest *contest)
{
    while (contest->count)
        explanation_clear(&contest->rivals[--contest->count]);
    sheet_clear(&contest->inquiry.sheet);
    array_free(contest->inquiry.block_of);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Contest, contest_clear)

/* Costs take time, so the first explanation gets one only when a rival comes. */
static void price_once(Contest *contest, Explanation *explanation)
{
    if (isnan(explanation->cost))
        explanation_price(explanation, &contest->inquiry);
}

/* Takes the explanation over. */
static bool enter(Contest *contest, Explanation *explanation, bool is_settled, GError **error)
{
    Inquiry *inquiry = &contest->inquiry;
    if (explanation->grid_count &&
        ((!is_settled && !explanation_settle(explanation, inquiry, error)) ||
         (inquiry->options->size.row && !contest->is_cluster &&
          !explanation_cut_window(explanation, inquiry, error))))
        return false;
    if (!explanation->grid_count) {
        explanation_clear(explanation);
        return true;
    }
    assert(contest->count < MOST_RIVALS);
    Explanation *rivals = contest->rivals;
    size_t slot = contest->count++;
    explanation->cost = NAN;
    if (slot)
        price_once(contest, rivals);
    /* A few points may look plain by chance. */
    if (slot || !explanation->is_plain ||
        (!contest->is_cluster && explanation->placed < FIRST_TRIAL))
        price_once(contest, explanation);
    for (; slot > 0 && explanation->cost < rivals[slot - 1].cost; slot--)
        rivals[slot] = rivals[slot - 1];
    rivals[slot] = *explanation;
    *explanation = (Explanation){0};
    while (contest->count && (rivals[contest->count - 1].cost == INFINITY ||
                              rivals[contest->count - 1].cost > rivals->cost + TIE))
        explanation_clear(&rivals[--contest->count]);
    return true;
}

/* A small set hears every proposal. A large one, or a cluster, stops at a plain explanation. */
static bool is_decided(const Contest *contest)
{
    return contest->count && contest->rivals->is_plain &&
           (contest->is_cluster || contest->inquiry.sheet.tree.count > SMALL_SHEET);
}

/* Then a large set is spared the slowest proposals too. */
static bool is_mostly_explained(const Contest *contest)
{
    const uint32_t total = contest->inquiry.sheet.tree.count;
    return is_decided(contest) ||
           (contest->count && total > LARGE_SHEET && contest->rivals->placed >= MOSTLY * total);
}

static bool hold_contest(Contest *contest, GError **error);

static bool contest_init(Contest *contest, const Chart *chart, const Inquiry *like, GError **error)
{
    contest->inquiry =
        (Inquiry){.options = like->options, .lattices = like->lattices, .chances = like->chances};
    return sheet_init(&contest->inquiry.sheet, chart, like->sheet.budget, error);
}

/* Adds the best explanation of one cluster to that of the whole. */
static bool explain_cluster(const Inquiry *outer, const Vertex *points, uint32_t count,
                            double chances, Explanation *whole, GError **error)
{
    g_auto(Chart) chart = *outer->sheet.chart;
    g_auto(Contest) contest = {.is_cluster = true};
    chart.tree = (KdTree){0};
    KdPoint *places = array_new(KdPoint, (size_t)count + 1, error);
    for (uint32_t i = 0; places && i < count; i++) {
        places[i + 1] = outer->sheet.tree.points[points[i]];
        places[i + 1].original = points[i];
    }
    if (!places || !kdtree_build(&chart.tree, places, count, NULL, error) ||
        !contest_init(&contest, &chart, outer, error))
        return false;
    contest.inquiry.chances = chances;
    if (!hold_contest(&contest, error))
        return false;
    const Explanation *own = contest.rivals;
    whole->is_plain &= contest.count && own->is_plain;
    if (!contest.count)
        return true;
    if (!array_reserve(&whole->grids, whole->grid_count + own->grid_count, error))
        return false;
    for (uint32_t i = 0; i < own->placed; i++) {
        const Vertex point = own->members[i];
        const Vertex original = chart.tree.points[point].original;
        whole->cells[original] =
            cell_add(own->cells[point], (Cell){.layer = (int32_t)whole->grid_count});
        whole->errors[original] = own->errors[point];
        whole->costs[original] = own->costs[point];
    }
    memcpy(whole->grids + whole->grid_count, own->grids, own->grid_count * sizeof *own->grids);
    whole->grid_count += own->grid_count;
    whole->doubt = 2 * own->placed > outer->sheet.tree.count ? own->doubt : whole->doubt;
    return true;
}

/* Evenly spaced blocks mostly repeat the steps of the first, which halves their cost. */
static bool mark_blocks(Inquiry *inquiry, Explanation *explanation, GError **error)
{
    if (!(inquiry->block_of = array_new(uint32_t, (size_t)inquiry->sheet.tree.count + 1, error)))
        return false;
    uint32_t blocks = 0;
    for (SheetGrid *grid = explanation->grids; grid < explanation->grids + explanation->grid_count;
         grid++) {
        if (grid->model != MODEL_AFFINE ||
            MIN(grid->shape.row, grid->shape.column) < SMALLEST_BLOCK)
            continue;
        grid->cost /= blocks++ ? 2 : 1;
        for (uint32_t i = 0; i < grid->count; i++)
            inquiry->block_of[explanation->members[grid->first + i]] = blocks;
    }
    return true;
}

/* Each cluster is a grid of its own, or several, or none. */
static bool propose_clusters(Inquiry *inquiry, Explanation *explanation, GError **error)
{
    Sheet *sheet = &inquiry->sheet;
    uint32_t count = 0;
    auto_array uint32_t *cluster_of = find_clusters(sheet, &count, error);
    auto_array uint32_t *ends = cluster_of ? array_new(uint32_t, (size_t)count + 2, error) : NULL;
    if (!ends)
        return false;
    uint32_t candidates = 0;
    for (Vertex point = 1; point <= sheet->tree.count; point++)
        candidates += ++ends[cluster_of[point] + 1] == FEWEST_POINTS;
    if (candidates < 2)
        return true;
    auto_array Vertex *points = array_new(Vertex, sheet->tree.count, error);
    if (!points || !explanation_init(explanation, sheet, error))
        return false;
    for (uint32_t cluster = 1; cluster <= count; cluster++)
        ends[cluster + 1] += ends[cluster];
    for (Vertex point = 1; point <= sheet->tree.count; point++)
        points[ends[cluster_of[point]]++] = point;
    explanation->is_plain = explanation->is_of_clusters = true;
    for (uint32_t cluster = 1; cluster <= count; cluster++)
        if (!explain_cluster(inquiry, points + ends[cluster - 1], ends[cluster] - ends[cluster - 1],
                             2 * log(count), explanation, error))
            return false;
    return explanation_group(explanation, sheet, error) &&
           (!explanation->grid_count || mark_blocks(inquiry, explanation, error));
}

static bool enter_separable(Contest *contest, GError **error)
{
    Explanation variants[SEPARABLE_VARIANTS] = {0};
    bool is_sound = propose_separable(&contest->inquiry, variants, error);
    for (size_t i = 0; i < SEPARABLE_VARIANTS; i++) {
        is_sound = is_sound && enter(contest, &variants[i], false, error);
        explanation_clear(&variants[i]);
    }
    return is_sound;
}

/* What a surface leaves over may still belong to its grid, or to others, by local growth. */
static bool enter_smooth(Contest *contest, GError **error)
{
    Inquiry *inquiry = &contest->inquiry;
    g_auto(Explanation) smooth = {0};
    g_auto(Explanation) completed = {0};
    if (!propose_smooth(inquiry, true, &smooth, error) ||
        !explanation_group(&smooth, &inquiry->sheet, error))
        return false;
    if (!smooth.grid_count || smooth.placed == inquiry->sheet.tree.count)
        return enter(contest, &smooth, false, error);
    return propose_patches(inquiry, &smooth, &completed, error) &&
           enter(contest, &completed, false, error);
}

static bool hold_contest(Contest *contest, GError **error)
{
    Inquiry *inquiry = &contest->inquiry;
    g_auto(Explanation) explanation = {0};
    if (inquiry->sheet.tree.count < FEWEST_POINTS)
        return true;
    if (contest->is_cluster || inquiry->sheet.tree.count > SMALL_SHEET) {
        if (!propose_smooth(inquiry, false, &explanation, error) ||
            !explanation_group(&explanation, &inquiry->sheet, error))
            return false;
        if (explanation.placed == inquiry->sheet.tree.count &&
            !enter(contest, &explanation, false, error))
            return false;
        explanation_clear(&explanation);
    }
    if (!is_decided(contest) && !contest->is_cluster &&
        !(propose_clusters(inquiry, &explanation, error) &&
          enter(contest, &explanation, true, error)))
        return false;
    return (is_mostly_explained(contest) || enter_smooth(contest, error)) &&
           (is_mostly_explained(contest) || enter_separable(contest, error)) &&
           (is_mostly_explained(contest) || (propose_patches(inquiry, NULL, &explanation, error) &&
                                             enter(contest, &explanation, false, error)));
}

/* How a rival numbers the cells of the best explanation, as far as one point's neighbours tell. */
typedef struct {
    Cell origin, steps[MAX_AXES];
    int32_t layer;
} Renumbering;

static Renumbering renumbering_at(const Board *board, const Explanation *rival, Vertex anchor)
{
    const Cell own = board_cell(board, anchor);
    Renumbering map = {.steps = {{.row = 1}, {.column = 1}}, .layer = own.layer};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Vertex next = board_at(board, cell_moved(own, axis == 0, axis == 1));
        if (next && rival->cells[next].layer == rival->cells[anchor].layer)
            map.steps[axis] = cell_subtract(rival->cells[next], rival->cells[anchor]);
    }
    map.origin = cell_subtract(rival->cells[anchor], combine(map.steps, own));
    return map;
}

static bool is_disputed(const Explanation *best, const Explanation *rival, const Renumbering *map,
                        Vertex point)
{
    return best->cells[point].layer == map->layer && rival->cells[point].layer &&
           !cell_equal(cell_add(map->origin, combine(map->steps, best->cells[point])),
                       rival->cells[point]);
}

/* Makes strays of the points to which a rival gives other cells. Returns their number. */
static uint32_t withdraw_disputed(Explanation *best, const SheetGrid *grid,
                                  const Explanation *rival, const Board *board)
{
    const Vertex *members = best->members + grid->first;
    Renumbering closest = {0};
    uint32_t least = UINT32_MAX;
    for (uint64_t anchor = 0; anchor < ANCHORS && least; anchor++) {
        const Renumbering map =
            renumbering_at(board, rival, members[anchor * grid->count / ANCHORS]);
        uint32_t disputed = 0;
        for (uint32_t i = 0; i < grid->count; i++)
            disputed += is_disputed(best, rival, &map, members[i]);
        closest = disputed < least ? map : closest;
        least = MIN(least, disputed);
    }
    for (uint32_t i = 0; least && i < grid->count; i++)
        if (is_disputed(best, rival, &closest, members[i]))
            best->cells[members[i]].layer = 0;
    return least;
}

static bool resolve_ties(Contest *contest, GError **error)
{
    Explanation *best = contest->rivals;
    Sheet *sheet = &contest->inquiry.sheet;
    uint32_t disputed = 0;
    if (contest->count > 1)
        explanation_load(best, sheet);
    for (const Explanation *rival = best + 1; rival < best + contest->count; rival++)
        for (uint32_t i = 0; i < best->grid_count; i++)
            disputed += withdraw_disputed(best, &best->grids[i], rival, &sheet->board);
    if (2 * disputed > best->placed)
        best->doubt = "two grids explain the points about equally well; --size HxW may say which";
    return !disputed || best->doubt || explanation_group(best, sheet, error);
}

bool explain_chart(const Chart *chart, const PointsOptions *options, const GPtrArray *lattices,
                   Budget *budget, bool needs_cost, Explanation *best, GError **error)
{
    g_auto(Contest) contest = {0};
    if (!contest_init(&contest, chart,
                      &(Inquiry){.sheet.budget = budget, .options = options, .lattices = lattices},
                      error) ||
        !hold_contest(&contest, error))
        return false;
    if (!contest.count)
        return true;
    if (needs_cost)
        price_once(&contest, contest.rivals);
    if (!resolve_ties(&contest, error))
        return false;
    *best = contest.rivals[0];
    contest.rivals[0] = (Explanation){0};
    return true;
}
