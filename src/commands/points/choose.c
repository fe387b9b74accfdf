/* Proposes explanations of a chart's points, the quickest first, and chooses the cheapest. */
#include "points/explanation.h"

enum { MOST_RIVALS = 4 + SEPARABLE_VARIANTS + 2, ANCHORS = 8 };

/* Clusters are shared out in batches, between which the caller hears of the progress. */
enum { BATCH_CLUSTERS = 512, BATCH_POINTS_A_THREAD = 2048 };

typedef struct {
    Inquiry inquiry;
    Explanation rivals[MOST_RIVALS]; /* the best, and those that cost about as little */
    size_t count;
    uint32_t scanned; /* the most points that a proposal has lost to scans */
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
         (inquiry->options->size.row && !inquiry->is_cluster &&
          !explanation_cut_window(explanation, inquiry, error))))
        return false;
    const uint32_t placed = explanation->placed;
    if (explanation->grid_count && !inquiry->is_cluster &&
        !(explanation->is_plain && is_hasty(inquiry)) &&
        !explanation_drop_scans(explanation, inquiry, error))
        return false;
    contest->scanned = MAX(contest->scanned, placed - explanation->placed);
    /* Some points of any scan line up, so a grid must account for most of them. */
    if (!explanation->grid_count || placed < MOSTLY * contest->scanned) {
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
        (!inquiry->is_cluster && explanation->placed < FIRST_TRIAL))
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

static bool is_decided(const Contest *contest)
{
    return contest->count && contest->rivals->is_plain && is_hasty(&contest->inquiry);
}

/* Then a large set is spared the slowest proposals too. */
static bool is_mostly_explained(const Contest *contest)
{
    const uint32_t total = contest->inquiry.sheet.tree.count;
    return is_decided(contest) ||
           (contest->count && total > LARGE_SHEET && contest->rivals->placed >= MOSTLY * total);
}

static bool open_contest(Contest *contest, GError **error);
static bool hold_contest(Contest *contest, GError **error);

/* What a task has found out about a cluster. */
typedef struct {
    bool is_decided; /* then the whole has its cells, but for the layer */
    SheetGrid grid;
    const char *doubt;
} Outcome;

typedef struct {
    const Inquiry *outer;
    const Vertex *points; /* cluster by cluster */
    const uint32_t *ends; /* among those, from the end of the cluster before the batch */
    double chances;
    Explanation *whole;
    Outcome *outcomes;
} Batch;

static bool cluster_init(const Batch *batch, size_t index, Budget *budget, Chart *chart,
                         Contest *contest, GError **error)
{
    const Inquiry *outer = batch->outer;
    const Vertex *points = batch->points + batch->ends[index];
    const uint32_t count = batch->ends[index + 1] - batch->ends[index];
    *chart = *outer->sheet.chart;
    chart->tree = (KdTree){0};
    KdPoint *places = array_new(KdPoint, (size_t)count + 1, error);
    for (uint32_t i = 0; places && i < count; i++) {
        places[i + 1] = outer->sheet.tree.points[points[i]];
        places[i + 1].original = points[i];
    }
    contest->inquiry = (Inquiry){.options = outer->options,
                                 .lattices = outer->lattices,
                                 .chances = batch->chances,
                                 .is_cluster = true};
    return places && kdtree_build(&chart->tree, places, count, budget->monitor->team, error) &&
           sheet_init(&contest->inquiry.sheet, chart, budget, error);
}

static void copy_places(Explanation *whole, const Explanation *own, const Chart *chart,
                        uint32_t layers)
{
    for (uint32_t i = 0; i < own->placed; i++) {
        const Vertex point = own->members[i];
        const Vertex original = chart->tree.points[point].original;
        whole->cells[original] = cell_add(own->cells[point], (Cell){.layer = (int32_t)layers});
        whole->errors[original] = own->errors[point];
        whole->costs[original] = own->costs[point];
    }
}

/* The opening of a contest decides most clusters, and needs no memory that it cannot do without.
 * Whatever fails here is done again by the caller, which can say why. */
static void open_cluster(void *data, size_t index)
{
    const Batch *batch = data;
    const uint32_t count = batch->ends[index + 1] - batch->ends[index];
    batch->outcomes[index].is_decided = false;
    if (count < FEWEST_POINTS || count > SMALL_SHEET)
        return;
    Budget budget = {.monitor = &(Monitor){0}, .deadline = G_MAXINT64};
    g_auto(Chart) chart = {0};
    g_auto(Contest) contest = {0};
    if (!cluster_init(batch, index, &budget, &chart, &contest, NULL) ||
        !open_contest(&contest, NULL) || !is_decided(&contest))
        return;
    assert(contest.rivals->grid_count == 1 && contest.rivals->placed == count);
    copy_places(batch->whole, contest.rivals, &chart, 0);
    batch->outcomes[index] = (Outcome){true, contest.rivals->grids[0], contest.rivals->doubt};
}

static bool add_grids(const Batch *batch, const Explanation *own, GError **error)
{
    Explanation *whole = batch->whole;
    if (!array_reserve(&whole->grids, whole->grid_count + own->grid_count, error))
        return false;
    memcpy(whole->grids + whole->grid_count, own->grids, own->grid_count * sizeof *own->grids);
    whole->grid_count += own->grid_count;
    whole->doubt = 2 * own->placed > batch->outer->sheet.tree.count ? own->doubt : whole->doubt;
    return true;
}

/* Adds the best explanation of one cluster to that of the whole. */
static bool explain_cluster(const Batch *batch, size_t index, GError **error)
{
    Explanation *whole = batch->whole;
    Outcome *outcome = &batch->outcomes[index];
    Budget *budget = batch->outer->sheet.budget;
    if (outcome->is_decided) {
        const Explanation own = {.grids = &outcome->grid,
                                 .grid_count = 1,
                                 .placed = outcome->grid.count,
                                 .doubt = outcome->doubt};
        for (uint32_t i = batch->ends[index]; i < batch->ends[index + 1]; i++)
            whole->cells[batch->points[i]].layer += (int32_t)whole->grid_count;
        return add_grids(batch, &own, error) && budget_spend(budget, own.placed, error);
    }
    if (batch->ends[index + 1] - batch->ends[index] < FEWEST_POINTS) {
        whole->is_plain = false;
        return true;
    }
    g_auto(Chart) chart = {0};
    g_auto(Contest) contest = {0};
    if (!cluster_init(batch, index, budget, &chart, &contest, error) ||
        !hold_contest(&contest, error))
        return false;
    whole->is_plain &= contest.count && contest.rivals->is_plain;
    if (!contest.count)
        return true;
    copy_places(whole, contest.rivals, &chart, whole->grid_count);
    return add_grids(batch, contest.rivals, error);
}

static bool explain_clusters(Batch batch, uint32_t count, GError **error)
{
    auto_array Outcome *outcomes = batch.outcomes = array_new(Outcome, BATCH_CLUSTERS, error);
    if (!outcomes)
        return false;
    for (uint32_t size = 0; count > 0; count -= size, batch.ends += size) {
        size = MIN(count, BATCH_CLUSTERS);
        Team *team = sheet_team(&batch.outer->sheet);
        const size_t shares =
            team_shares(team, batch.ends[size] - batch.ends[0], BATCH_POINTS_A_THREAD);
        team_run(shares > 1 ? team : NULL, size, open_cluster, &batch);
        for (size_t i = 0; i < size; i++)
            if (!explain_cluster(&batch, i, error))
                return false;
    }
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
    return explain_clusters((Batch){inquiry, points, ends, 2 * log(count), explanation, NULL},
                            count, error) &&
           explanation_group(explanation, sheet, error) &&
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

/* One surface from one seed, which is entered only if it places every point. */
static bool open_contest(Contest *contest, GError **error)
{
    Inquiry *inquiry = &contest->inquiry;
    g_auto(Explanation) explanation = {0};
    return propose_smooth(inquiry, false, &explanation, error) &&
           (!explanation.grid_count || (explanation_group(&explanation, &inquiry->sheet, error) &&
                                        (explanation.placed < inquiry->sheet.tree.count ||
                                         enter(contest, &explanation, false, error))));
}

static bool hold_contest(Contest *contest, GError **error)
{
    Inquiry *inquiry = &contest->inquiry;
    g_auto(Explanation) explanation = {0};
    if (inquiry->sheet.tree.count < FEWEST_POINTS)
        return true;
    if (is_hasty(inquiry) && !open_contest(contest, error))
        return false;
    if (!is_decided(contest) && !inquiry->is_cluster &&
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
    if (contest->count == 1 && is_decided(contest))
        return true;
    explanation_load(best, sheet);
    for (const Explanation *rival = best + 1; rival < best + contest->count; rival++)
        for (uint32_t i = 0; i < best->grid_count; i++)
            disputed += withdraw_disputed(best, &best->grids[i], rival, &sheet->board);
    for (uint32_t i = 0; i < best->grid_count; i++)
        disputed += withdraw_doubtful(best, &best->grids[i], sheet);
    if (2 * disputed > best->placed)
        best->doubt = "two grids explain the points about equally well; --size HxW may say which";
    return !disputed || best->doubt || explanation_group(best, sheet, error);
}

bool explain_chart(const Chart *chart, const PointsOptions *options, const GPtrArray *lattices,
                   Budget *budget, bool needs_cost, Explanation *best, GError **error)
{
    g_auto(Contest) contest = {.inquiry = {.options = options, .lattices = lattices}};
    if (!sheet_init(&contest.inquiry.sheet, chart, budget, error) || !hold_contest(&contest, error))
        return false;
    if (!contest.count)
        return true;
    if (needs_cost)
        price_once(&contest, contest.rivals);
    if (!resolve_ties(&contest, error))
        return false;
    *best = contest.rivals[0];
    contest.rivals[0] = (Explanation){0};
    best->board = contest.inquiry.sheet.board;
    contest.inquiry.sheet.board = (Board){0};
    return true;
}
