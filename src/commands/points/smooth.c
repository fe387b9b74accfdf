/* One smooth surface for the whole sheet.
 *
 * Three neighbouring points seed it. Then, in turn, it is fitted to the points that have cells, and
 * gives cells to all the points that it reaches with confidence. That needs no search, crosses any
 * gap, and averages the jitter of the whole sheet. A large sheet is fitted on a sample. */
#include "base/random.h"
#include "points/explanation.h"
#include "points/surface.h"

#include <float.h>
#include <stdlib.h>

enum { NEWTON_STEPS = 6, MOST_ROUNDS = 200, POINTS_PER_TASK = 1 << 14 };

typedef struct {
    Vertex points[3]; /* the centre, and those a row and a column on */
    double evidence;
} Seed;

/* The cells are on the sheet's board. */
typedef struct {
    Sheet *sheet;
    Surface surface;
    Cell least, most; /* of the cells */
    double sigma;
    uint32_t reached;      /* the points that lay within the last round's box */
    float *errors, *areas; /* by point */
    Cell *found;           /* likewise, without a layer; only where there is an area */
    Vertex *sample;
} Spread;

/* One round of giving cells to some points, or to all if they are NULL. */
typedef struct {
    const Spread *spread;
    const Vertex *points;
    uint32_t count;
    Cell box[2];
    bool is_trusted;
} Round;

/* A cell, and how the surface sees points from there. */
typedef struct {
    Cell cell;
    Vector origin;
    Dual dual;
    double area;
} Viewpoint;

G_ALWAYS_INLINE static inline void look_from(Viewpoint *view, Tracer *tracer, Cell cell,
                                             bool is_flat)
{
    const Frame frame = tracer_frame(tracer, cell);
    view->cell = cell;
    view->origin = frame.origin;
    if (!is_flat) {
        view->dual = frame_dual(&frame);
        view->area = frame_area(&frame);
        return;
    }
    /* Without a height there are no roots to take. */
    const Vector *steps = frame.steps;
    const double turn = steps[0].x * steps[1].y - steps[0].y * steps[1].x;
    const double inverse = 1 / turn;
    view->dual = (Dual){.row = {steps[1].y * inverse, -steps[1].x * inverse, 0},
                        .column = {-steps[0].y * inverse, steps[0].x * inverse, 0}};
    view->area = fabs(turn);
}

/* The line of the box that is nearest to a place, which need not be a number. */
static inline int32_t nearest_line(double place, int32_t least, int32_t most)
{
    const double above = place > least ? place - least : 0;
    return least + (int32_t)(MIN(above, (double)(most - least)) + 0.5);
}

/* Whether a place stays outside of the box even if the jump that led there was twice too long. */
static inline bool is_far_outside(int32_t from, double jump, int32_t least, int32_t most)
{
    return (from + jump / 2 < least - 1) | (from + jump / 2 > most + 1);
}

/* Follows the surface to the cell that is nearest to a point. False if that is outside the box. */
G_ALWAYS_INLINE static inline bool find_cell(const Round *round, Vertex point, Tracer *tracer,
                                             Viewpoint *view, Hit *hit, bool is_flat)
{
    const Sheet *sheet = round->spread->sheet;
    const Cell *box = round->box;
    Cell next = board_has(&sheet->board, point) ? board_cell(&sheet->board, point) : view->cell;
    for (int step = 0; step < NEWTON_STEPS; step++) {
        if (next.row != view->cell.row || next.column != view->cell.column)
            look_from(view, tracer, next, is_flat);
        else if (step)
            return false;
        *hit = dual_locate(&view->dual, vector_subtract(sheet_point(sheet, point), view->origin),
                           point);
        if ((fabs(hit->row) <= 0.5) & (fabs(hit->column) <= 0.5))
            return true;
        /* While the surface spreads, a later round sees to those. */
        if (round->points &&
            (is_far_outside(next.row, hit->row, box[0].row, box[1].row) ||
             is_far_outside(next.column, hit->column, box[0].column, box[1].column)))
            return false;
        next.row = nearest_line(next.row + hit->row, box[0].row, box[1].row);
        next.column = nearest_line(next.column + hit->column, box[0].column, box[1].column);
    }
    return false;
}

static bool is_within_trust(const Spread *spread, Cell cell)
{
    double leverage[2];
    surface_leverage(&spread->surface, cell, leverage);
    return (leverage[0] < NEAR_LEVERAGE && spread->sigma * sqrt(leverage[0]) < NEAR_SIGMA) ||
           spread->sigma * sqrt(leverage[1]) < BRIDGE_SIGMA;
}

/* Of two points for one cell, the nearer gets it. */
static void claim(Spread *spread, Vertex point, Cell cell)
{
    Board *board = &spread->sheet->board;
    const Vertex rival = board_at(board, cell);
    if (rival && spread->errors[rival] <= spread->errors[point])
        return;
    if (rival)
        board_remove(board, rival);
    board_put(board, point, (Position){.cell = cell});
}

static Vertex round_point(const Round *round, size_t index)
{
    return round->points ? round->points[index] : (Vertex)index + 1;
}

/* A point that is out of reach gets no area. */
G_ALWAYS_INLINE static inline void locate_range(const Round *round, size_t begin, size_t end,
                                                bool is_flat)
{
    const Spread *spread = round->spread;
    const Board *board = &spread->sheet->board;
    size_t placed = begin;
    while (placed < end && !board_has(board, round_point(round, placed)))
        placed++;
    Tracer tracer;
    Viewpoint view;
    tracer_init(&tracer, &spread->surface);
    look_from(&view, &tracer,
              board_cell(board, placed < end ? round_point(round, placed) : board->trail[0]),
              is_flat);
    for (size_t i = begin; i < end; i++) {
        const Vertex point = round_point(round, i);
        Hit hit;
        spread->areas[point] = 0;
        if (!find_cell(round, point, &tracer, &view, &hit, is_flat))
            continue;
        spread->errors[point] = (float)hit_error(hit);
        /* A point that keeps its cell needs no new trust. */
        if (round->is_trusted ||
            (board_has(board, point) && cell_equal(board_cell(board, point), view.cell)) ||
            is_within_trust(spread, view.cell)) {
            spread->found[point] = (Cell){.at = {view.cell.row, view.cell.column}};
            spread->areas[point] = MAX((float)view.area, FLT_TRUE_MIN);
        }
    }
}

/* Each point starts from the one before, so the ranges must not depend on the threads. */
static void locate_points(void *data, size_t index)
{
    const Round *round = data;
    const size_t begin = index * POINTS_PER_TASK;
    const size_t end = MIN(begin + POINTS_PER_TASK, round->count);
    if (round->spread->sheet->chart->dimensions == 2)
        locate_range(round, begin, end, true);
    else
        locate_range(round, begin, end, false);
}

/* Gives cells anew to some points, or to all if they are NULL, within a margin round the old. */
static void assign(Spread *spread, const Vertex *points, uint32_t count, Cell margin,
                   bool is_trusted)
{
    Sheet *sheet = spread->sheet;
    Round round = {spread,
                   points,
                   count,
                   {cell_subtract(spread->least, margin), cell_add(spread->most, margin)},
                   is_trusted};
    const double gate = MAX(BRIDGE_TOLERANCE, GATE * spread->sigma);
    team_run(sheet_team(sheet), (count + POINTS_PER_TASK - 1) / POINTS_PER_TASK, locate_points,
             &round);
    sheet_empty(sheet);
    spread->reached = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Vertex point = round_point(&round, i);
        if (spread->areas[point] == 0)
            continue;
        spread->reached++;
        if (spread->errors[point] < gate)
            claim(spread, point, cell_add(spread->found[point], (Cell){.layer = 1}));
    }
    sheet->budget->work += count;
}

/* The box and the jitter of the placed points. */
static void measure(Spread *spread)
{
    const Board *board = &spread->sheet->board;
    double squares = 2 * LEAST_SIGMA * LEAST_SIGMA;
    spread->least = spread->most = board_cell(board, board->trail[0]);
    for (const Vertex *point = board->trail; point < board->trail + board->count; point++) {
        cell_bound(&spread->least, &spread->most, board_cell(board, *point));
        squares += spread->errors[*point] * spread->errors[*point];
    }
    const double freedom = MAX((double)board->count - terms_up_to(spread->surface.degree), 0) + 1;
    spread->sigma = sqrt(squares / (2 * freedom));
}

/* Of the terms of one coordinate beyond the even grid's three. */
static double cost_of_bending(uint32_t terms, uint32_t points)
{
    return (terms - 3) * (1 + log(points) / 2);
}

/* The logarithm of the odds that the points in reach keep to the surface, and are not strewn. */
static double weigh(const Spread *spread)
{
    const Board *board = &spread->sheet->board;
    const uint32_t terms = terms_up_to(spread->surface.degree);
    if (board->count <= terms)
        return -INFINITY;
    const double sigma = fit_sigma(spread->errors, board->trail, board->count, terms);
    const double strays = spread->reached - board->count;
    const double share = strays / spread->reached;
    double evidence = strays > 0 ? strays * log(share) : 0;
    for (const Vertex *point = board->trail; point < board->trail + board->count; point++)
        evidence += log(share + (1 - share) * error_density(spread->errors[*point], sigma));
    /* Three points fix an even grid wherever they lie, so they are no evidence. */
    return evidence * (board->count - 3) / board->count - 2 * cost_of_bending(terms, board->count);
}

/* The same odds for the worse of the two axes alone. Sharp rows would else pay for columns that are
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

/* Beyond its box, the error of a polynomial grows as Chebyshev's of that degree does. This margin
 * keeps the growth of the first term that is left out below twenty times. */
static Cell choose_margin(const Spread *spread, uint32_t stalls)
{
    const double share = MIN(3 * (1 + stalls) / pow(spread->surface.degree + 1, 2), 0.5);
    Cell margin = {0};
    for (uint32_t axis = 0; axis < 2; axis++)
        margin.at[axis] =
            MAX((int32_t)(share * (spread->most.at[axis] - spread->least.at[axis] + 1)),
                1 + (int32_t)stalls * 2);
    return margin;
}

/* Spreads from a seed over some points. Returns the evidence. */
static double spread_over(Spread *spread, const Seed *seed, const Vertex *points, uint32_t count)
{
    Board *board = &spread->sheet->board;
    sheet_empty(spread->sheet);
    for (int32_t i = 0; i < 3; i++) {
        board_put(board, seed->points[i], (Position){.cell = {.at = {i == 1, i == 2, 1}}});
        spread->errors[seed->points[i]] = 0;
    }
    spread->surface.degree = 1;
    for (uint32_t round = 0, stalls = 0, most = 0; round < MOST_ROUNDS && stalls < MOST_STALLS;
         round++) {
        measure(spread);
        if (!surface_fit(&spread->surface, spread->sheet, spread->least, spread->most) ||
            (board->count >= FIRST_TRIAL && spread->sigma > CLOSE))
            return -INFINITY;
        /* Only when the neighbourhood is used up does it look across gaps. */
        const Cell margin = choose_margin(spread, stalls);
        const bool was_whole = board->count == count;
        assign(spread, points, count, margin, board->count == 3 && !stalls);
        if (board->count < 3)
            return -INFINITY;
        if (was_whole && board->count == count)
            break;
        stalls = board->count > most ? 0 : stalls + 1;
        most = MAX(most, board->count);
    }
    return weigh(spread);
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
        if (chance * total < (double)SMALL_SHEET / 4.0 ||
            chance * vector_dot(offset, offset) <= reach)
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
    measure(&spread);
    if (!(weigh_worse_axis(&spread) > evidence_needed(inquiry)))
        return true;
    if (count < total) {
        /* What fits a small part of a large set is left to the proposals that find many grids. */
        if (2 * sheet->board.count < count)
            return true;
        const int32_t margin = (int32_t)(8 * sqrt((double)total / (double)SMALL_SHEET)) + 1;
        assign(&spread, NULL, total, (Cell){.at = {margin, margin}}, sheet->board.count == count);
    }
    return harvest(&spread, explanation, error) && budget_spend(sheet->budget, 0, error);
}
