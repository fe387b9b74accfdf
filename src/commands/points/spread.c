#include "points/spread.h"

#include <float.h>

enum { NEWTON_STEPS = 6, MOST_ROUNDS = 200 };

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

void spread_assign(Spread *spread, const Vertex *points, uint32_t count, Cell margin,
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

void spread_measure(Spread *spread)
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

double cost_of_bending(uint32_t terms, uint32_t points)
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

/* Jitter can pass a diagonal off as a seed's step. Cells that lean so are thin, and lose their
 * points to each other, so each round brings an even surface nearer to its shortest steps. */
static void reduce_steps(Spread *spread)
{
    const Surface *surface = &spread->surface;
    const Vector steps[2] = {vector_times(surface->terms[1], surface->scale[0]),
                             vector_times(surface->terms[2], surface->scale[1])};
    const uint32_t shorter = vector_dot(steps[1], steps[1]) < vector_dot(steps[0], steps[0]);
    const double lean = vector_dot(steps[0], steps[1]) / vector_dot(steps[shorter], steps[shorter]);
    if (surface->degree > 1 || !(fabs(lean) > MOST_LEAN))
        return;
    Board *board = &spread->sheet->board;
    const uint32_t count = board->count;
    sheet_empty(spread->sheet);
    for (uint32_t i = 0; i < count; i++) {
        Cell cell = board_cell(board, board->trail[i]);
        cell.at[shorter] += lean > 0 ? cell.at[!shorter] : -cell.at[!shorter];
        board_put(board, board->trail[i], (Position){.cell = cell});
    }
}

double spread_over(Spread *spread, const Seed *seed, const Vertex *points, uint32_t count)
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
        if (round)
            reduce_steps(spread);
        spread_measure(spread);
        if (!surface_fit(&spread->surface, spread->sheet, spread->least, spread->most) ||
            (board->count >= FIRST_TRIAL && spread->sigma > CLOSE))
            return -INFINITY;
        /* Only when the neighbourhood is used up does it look across gaps. */
        const Cell margin = choose_margin(spread, stalls);
        const bool was_whole = board->count == count;
        spread_assign(spread, points, count, margin, board->count == 3 && !stalls);
        if (board->count < 3)
            return -INFINITY;
        if (was_whole && board->count == count)
            break;
        stalls = board->count > most ? 0 : stalls + 1;
        most = MAX(most, board->count);
    }
    return weigh(spread);
}
