/* One smooth surface for the whole sheet: which seed it spreads from, and which of the points that
 * it reaches are kept. A large sheet is fitted on a sample. */
#include "base/random.h"
#include "points/spread.h"

#include <stdlib.h>

/* The evidence for the worse of the two axes alone. Sharp rows would else pay for columns that are
 * not there, as in a scan whose points lie anywhere along its lines. */
static double weigh_worse_axis(const Spread *spread)
{
    const Board *board = &spread->sheet->board;
    const double freedom = board->count - terms_up_to(spread->surface.degree);
    double squares[2] = {0};
    Tracer tracer;
    tracer_init(&tracer, &spread->surface);
    for (const Vertex *point = board->trail; point < board->trail + board->count; point++) {
        const Frame frame = tracer_frame(&tracer, board_cell(board, *point));
        const Hit hit = frame_locate(spread->sheet, &frame, *point);
        squares[0] += hit.row * hit.row;
        squares[1] += hit.column * hit.column;
    }
    const double variance = MAX(MAX(squares[0], squares[1]) / freedom, EXACT_SIGMA * EXACT_SIGMA);
    const Cell box = cell_add(cell_subtract(spread->most, spread->least), (Cell){.at = {1, 1, 1}});
    const double cells = MAX((double)cell_volume(box), board->count);
    /* Strewn points would fall into some cells twice, which speaks for a full grid. */
    return board->count * (1 + log(cells / board->count)) - cost_of_choice(board->count, cells) -
           freedom * (1 + log(2 * G_PI * variance)) / 2 -
           cost_of_choice(board->count, spread->reached);
}

/* Pairs the nearest neighbours of a centre that span a cell. Where one pitch is much shorter, the
 * second direction shows only among many. */
static size_t list_seeds(const Sheet *sheet, Vertex centre, Seed *seeds, size_t wanted)
{
    size_t count = 0;
    for (size_t most = SEED_NEAREST; most <= MOST_NEAREST && !count; most *= 4) {
        Neighbour nearest[MOST_NEAREST];
        const size_t found = kdtree_nearest(&sheet->tree, centre, nearest, most);
        for (size_t second = 1; second < found; second++) {
            for (size_t first = 0; first < MIN(second, SEED_DIRECTIONS) && count < wanted;
                 first++) {
                const Vector a = vector_subtract(sheet_point(sheet, nearest[first].point),
                                                 sheet_point(sheet, centre));
                const Vector b = vector_subtract(sheet_point(sheet, nearest[second].point),
                                                 sheet_point(sheet, centre));
                if (fabs(vector_dot(a, b)) < MOST_COSINE * vector_length(a) * vector_length(b))
                    seeds[count++] =
                        (Seed){{centre, nearest[first].point, nearest[second].point}, 0};
            }
        }
    }
    return count;
}

/* All the points, or of many a sample that thins out with the distance from the centre. */
static uint32_t take_sample(Spread *spread, Vertex centre)
{
    const uint32_t total = spread->sheet->tree.count;
    uint32_t count = 0;
    if (total <= SMALL_SHEET) {
        for (Vertex point = 1; point <= total; point++)
            spread->sample[count++] = point;
        return count;
    }
    Neighbour nearest[MOST_NEAREST / 2];
    const size_t found =
        kdtree_nearest(&spread->sheet->tree, centre, nearest, G_N_ELEMENTS(nearest));
    const double reach = nearest[found - 1].square;
    const Vector origin = sheet_point(spread->sheet, centre);
    Random random = {0};
    for (Vertex point = 1; point <= total && count < 2 * SMALL_SHEET; point++) {
        const Vector offset = vector_subtract(sheet_point(spread->sheet, point), origin);
        const double chance = (double)(random_next(&random) >> 11) * 0x1p-53;
        if (chance * total < (double)SMALL_SHEET || chance * vector_dot(offset, offset) <= reach)
            spread->sample[count++] = point;
    }
    return count;
}

static int compare_seeds(const void *first, const void *second)
{
    const Seed *a = first;
    const Seed *b = second;
    if (a->evidence != b->evidence)
        return a->evidence > b->evidence ? -1 : 1;
    return memcmp(a->points, b->points, sizeof a->points);
}

/* Tries many seeds on their surroundings, and the best of those on the whole. */
static bool choose_seed(Spread *spread, Seed *best, GError **error)
{
    Sheet *sheet = spread->sheet;
    const uint32_t centres = MIN(sheet->tree.count, SMOOTH_CENTRES);
    Seed seeds[SMOOTH_CENTRES * SEED_PAIRS];
    size_t count = 0;
    for (uint32_t i = 0; i < centres; i++) {
        Neighbour nearest[2 * FIRST_TRIAL];
        Vertex points[2 * FIRST_TRIAL + 1] = {
            1 + (Vertex)((2 * i + 1ULL) * sheet->tree.count / (2 * centres))};
        const size_t found =
            kdtree_nearest(&sheet->tree, points[0], nearest, G_N_ELEMENTS(nearest));
        for (size_t k = 0; k < found; k++)
            points[k + 1] = nearest[k].point;
        for (size_t left = list_seeds(sheet, points[0], seeds + count, SEED_PAIRS); left > 0;
             left--, count++)
            seeds[count].evidence = spread_over(spread, &seeds[count], points, (uint32_t)found + 1);
    }
    qsort(seeds, count, sizeof *seeds, compare_seeds);
    *best = (Seed){.evidence = -INFINITY};
    for (Seed *seed = seeds; seed < seeds + MIN(count, RIVAL_SEEDS); seed++) {
        seed->evidence =
            spread_over(spread, seed, spread->sample, take_sample(spread, seed->points[0]));
        *best = seed->evidence > best->evidence ? *seed : *best;
        if (!budget_spend(sheet->budget, 0, error))
            return false;
    }
    return true;
}

static uint32_t count_around(const Board *board, Cell cell)
{
    uint32_t count = 0;
    for (int32_t i = 0; i < 25; i++)
        count += board_at(board, cell_moved(cell, i / 5 - 2, i % 5 - 2)) != NO_VERTEX;
    return count - 1;
}

/* The median of a few points' floors. */
static double find_least_sigma(const Spread *spread)
{
    const Board *board = &spread->sheet->board;
    double floors[SMOOTH_CENTRES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < board->count; i += 1 + board->count / SMOOTH_CENTRES)
        floors[count++] =
            least_sigma(spread->sheet, board->trail[i], spread->areas[board->trail[i]]);
    sort_reals(floors, count);
    return count ? floors[count / 2] : 0;
}

typedef struct {
    const Spread *spread;
    Explanation *explanation;
    double sigma, clutter;
} Harvest;

static void harvest_range(const void *data, size_t begin, size_t end)
{
    const Harvest *crop = data;
    const Spread *spread = crop->spread;
    const Board *board = &spread->sheet->board;
    for (const Vertex *point = board->trail + begin; point < board->trail + end; point++) {
        const Cell cell = board_cell(board, *point);
        const double own = spread->errors[*point];
        if (!is_likelier_placed(own, crop->sigma, LONE_PRIOR, crop->clutter) &&
            !is_likelier_placed(own, crop->sigma, LONE_PRIOR + count_around(board, cell) / 25.0,
                                crop->clutter))
            continue;
        crop->explanation->cells[*point] = cell;
        crop->explanation->costs[*point] = (float)cost_of_place(
            own, crop->sigma, spread->areas[*point], spread->sheet->chart->dimensions);
    }
}

/* Keeps the points that are likelier their cells' own than strays. */
static bool harvest(Spread *spread, Explanation *explanation, GError **error)
{
    const Sheet *sheet = spread->sheet;
    const Board *board = &sheet->board;
    const uint32_t terms = terms_up_to(spread->surface.degree);
    const double sigma = fmax(fit_sigma(spread->errors, board->trail, board->count, terms),
                              find_least_sigma(spread));
    const double clutter =
        (spread->reached - board->count + UNSEEN_STRAYS) / (SURROUNDINGS * board->count);
    team_run_ranges(sheet_team(sheet), board->count, POINTS_PER_TASK, harvest_range,
                    &(Harvest){spread, explanation, sigma, clutter});
    return explanation_add_grid(explanation,
                                spread->surface.degree == 1 ? MODEL_AFFINE : MODEL_CURVED,
                                cost_of_frame(sheet, board->count, sigma) +
                                    sheet->chart->dimensions * cost_of_bending(terms, board->count),
                                error);
}

/* From the middle, a surface needs half as many rounds as from an edge. In a large set any point
 * will do, since the margins grow with the box. */
static Vertex find_middle(const Sheet *sheet)
{
    const uint32_t total = sheet->tree.count;
    Vertex middle = (total + 1) / 2;
    if (total > SMALL_SHEET)
        return middle;
    Vector sum = {0};
    for (Vertex point = 1; point <= total; point++)
        sum = vector_add(sum, sheet_point(sheet, point));
    const Vector mean = vector_times(sum, 1.0 / total);
    double least = INFINITY;
    for (Vertex point = 1; point <= total; point++) {
        const Vector offset = vector_subtract(sheet_point(sheet, point), mean);
        middle = vector_dot(offset, offset) < least ? point : middle;
        least = MIN(least, vector_dot(offset, offset));
    }
    return middle;
}

bool propose_smooth(Inquiry *inquiry, bool is_thorough, Explanation *explanation, GError **error)
{
    Sheet *sheet = &inquiry->sheet;
    const uint32_t total = sheet->tree.count;
    auto_array Vertex *sample = array_new(Vertex, MIN(total, 2 * SMALL_SHEET), error);
    if (!sample || !explanation_init(explanation, sheet, error))
        return false;
    Spread spread;
    spread.sheet = sheet;
    spread.errors = explanation->errors;
    spread.areas = explanation->costs;
    spread.found = explanation->cells;
    spread.sample = sample;
    Seed seed = {0};
    if (is_thorough && !choose_seed(&spread, &seed, error))
        return false;
    if (is_thorough ? !seed.points[0] : !list_seeds(sheet, find_middle(sheet), &seed, 1))
        return true;

    const uint32_t count = take_sample(&spread, seed.points[0]);
    if (!(spread_over(&spread, &seed, sample, count) > evidence_needed(inquiry)))
        return true;
    spread_measure(&spread);
    if (!(weigh_worse_axis(&spread) > evidence_needed(inquiry)))
        return true;
    if (count < total) {
        /* What fits a small part of a large set is left to the proposals that find many grids. An
         * opening is of use only if it places every point. */
        if (is_thorough ? 2 * sheet->board.count < count : sheet->board.count < count)
            return true;
        const int32_t margin = (int32_t)(8 * sqrt((double)total / (double)SMALL_SHEET)) + 1;
        spread_assign(&spread, NULL, total, (Cell){.at = {margin, margin}},
                      sheet->board.count == count);
    }
    return harvest(&spread, explanation, error) && budget_spend(sheet->budget, 0, error);
}
