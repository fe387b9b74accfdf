/* Best-first growth. A cell that three neighbours predict closely takes its point at once, through
 * the frontier. When that runs dry, the other empty cells beside the patch get a fit, and take
 * their points in the order of how sure the match is, so that doubtful ones have the most
 * neighbours. */
#include "points/sheet.h"

/* The best point for a cell, among the free ones and the cell's own. */
typedef struct {
    Vertex point;
    double error, runner_up;
    uint32_t within; /* how many such lie in the cell */
} Match;

static bool is_open_to(const Sheet *sheet, Vertex point, Cell cell)
{
    return !board_has(&sheet->board, point) || cell_equal(board_cell(&sheet->board, point), cell);
}

static Match find_match(Sheet *sheet, Cell cell, const Frame *frame, double reach)
{
    Hit hits[MOST_FOUND];
    Match match = {.error = INFINITY, .runner_up = INFINITY};
    const size_t count = frame_gather(sheet, frame, reach, hits);
    for (const Hit *hit = hits; hit < hits + count; hit++) {
        /* A point that is nearer to another empty cell is left for that. */
        const bool is_within = fabs(hit->row) <= 0.5 && fabs(hit->column) <= 0.5;
        if (!is_open_to(sheet, hit->point, cell) ||
            (!is_within && !board_at(&sheet->board, cell_moved(cell, (int32_t)lrint(hit->row),
                                                               (int32_t)lrint(hit->column)))))
            continue;
        const double error = hit_error(*hit);
        match.within += is_within;
        match.runner_up = MIN(match.runner_up, MAX(error, match.error));
        match.point = error < match.error ? hit->point : match.point;
        match.error = MIN(match.error, error);
    }
    return match;
}

bool is_credible(const Sheet *sheet, Cell cell, double error, double sigma, double prior)
{

    const Patch *patch = &sheet->patches[cell.layer];
    const double clutter =
        MAX(sheet->clutter, (patch->extras + UNSEEN_STRAYS) / (patch->looks + FIRST_TRIAL));
    return error < FURTHEST && sigma < MOST_SIGMA &&
           is_likelier_placed(error, sigma, prior, clutter);
}

static bool is_close(const Sheet *sheet, Cell cell, double error)
{
    return error < CLOSE && is_credible(sheet, cell, error, 0, EDGE_PRIOR);
}

static void place(Sheet *sheet, Cell cell, Match match)
{
    assert(match.point != NO_VERTEX && match.error < INFINITY);
    Patch *patch = &sheet->patches[cell.layer];
    patch->looks++;
    patch->extras += match.within - (match.within > 0);
    sheet_put(sheet, match.point, cell);
    for (uint32_t i = 0; i < RING; i += 2) {
        const Cell next = cell_on_ring(cell, i, 1);
        if (!board_at(&sheet->board, next))
            frontier_push_at(&sheet->frontier, (Port)cell.layer, next.row, next.column);
    }
}

typedef struct {
    Sheet *sheet;
    uint32_t most;
} Flood;

static inline bool place_if_plain(void *data, Site site)
{
    const Flood *flood = data;
    Sheet *sheet = flood->sheet;
    const Cell cell = {.at = {site.cell.row, site.cell.column, (int32_t)site.port}};
    Frame frame;
    if (sheet->board.count < flood->most && !board_at(&sheet->board, cell) &&
        predict_quickly(sheet, cell, &frame)) {
        const Match match = find_match(sheet, cell, &frame, 0.5);
        if (is_close(sheet, cell, match.error) && match.runner_up > match.error + CLOSE)
            place(sheet, cell, match);
    }
    return true;
}

static bool push_offer(Sheet *sheet, Offer offer, GError **error)
{
    /* The heap needs costs that compare. */
    assert(!isnan(offer.cost));
    if (!array_reserve(&sheet->offers, sheet->offer_count + 1, error))
        return false;
    size_t slot = sheet->offer_count++;
    for (; slot > 0 && sheet->offers[(slot - 1) / 2].cost > offer.cost; slot = (slot - 1) / 2)
        sheet->offers[slot] = sheet->offers[(slot - 1) / 2];
    sheet->offers[slot] = offer;
    return true;
}

static Offer pop_offer(Sheet *sheet)
{
    assert(sheet->offer_count > 0);
    Offer *offers = sheet->offers;
    const Offer best = offers[0];
    const Offer last = offers[--sheet->offer_count];
    size_t slot = 0;
    for (size_t child = 1; child < sheet->offer_count; slot = child, child = 2 * slot + 1) {
        child += child + 1 < sheet->offer_count && offers[child + 1].cost < offers[child].cost;
        if (offers[child].cost >= last.cost)
            break;
        offers[slot] = offers[child];
    }
    offers[slot] = last;
    assert(offers[0].cost >= best.cost);
    return best;
}

/* How many of the next two cells either way along an axis have a point that is offset as this one
 * is, and that is free or in that cell. */
static uint32_t count_in_line(Sheet *sheet, Cell cell, Frame frame, Vertex point, int32_t axis)
{
    uint32_t count = 0;
    for (int32_t way = -1; way <= 1; way += 2) {
        Cell next = cell;
        for (Vertex last = point; last && ABS(next.at[axis] - cell.at[axis]) < 2;
             count += last != NO_VERTEX) {
            next.at[axis] += way;
            frame.origin = vector_move(sheet_point(sheet, last), frame.steps[axis], way);
            const Match match = find_match(sheet, next, &frame, CLOSE);
            last = match.error < CLOSE ? match.point : NO_VERTEX;
        }
    }
    return count;
}

/* A point that is too far off to be accepted alone may be one of a row that is out of step, as
 * printers and scanners leave them. */
static Match find_shifted_match(Sheet *sheet, Cell cell, const Frame *frame)
{
    Hit hits[MOST_FOUND];
    Match best = {.error = INFINITY, .runner_up = INFINITY};
    const size_t count = frame_gather(sheet, frame, FURTHEST, hits);
    for (size_t i = 0; i < 2 * count && frame->sigma < MOST_SIGMA; i++) {
        const Hit hit = hits[i / 2];
        const int32_t axis = (int32_t)(i % 2);
        const double shift = axis ? hit.row : hit.column;
        const double aside = hypot(axis ? hit.column : hit.row, hit.height);
        Cell behind = cell;
        behind.at[!axis] += shift > 0 ? 1 : -1;
        if (is_open_to(sheet, hit.point, cell) && hit_error(hit) < best.error &&
            aside < MIN(fabs(shift), TOLERANCE) &&
            (fabs(shift) < TOLERANCE || board_at(&sheet->board, behind)) &&
            count_in_line(sheet, cell, *frame, hit.point, axis) >= 2)
            best = (Match){hit.point, hit_error(hit), INFINITY, 0};
    }
    return best;
}

static double ring_prior(const Sheet *sheet, Cell cell)
{
    return (sheet_count_ring(sheet, cell) + 0.5) / ((double)RING + 0.6);
}

/* Its point is NO_VERTEX if there is none to accept. */
static Match find_credible_match(Sheet *sheet, Cell cell, const Frame *frame, double prior)
{
    const Match match = find_match(sheet, cell, frame, FURTHEST);

    return is_credible(sheet, cell, match.error, frame->sigma, prior)
               ? match
               : find_shifted_match(sheet, cell, frame);
}

/* Fills an empty cell if its match costs at most `limit`, and else lets it wait. */
static bool review(Sheet *sheet, Cell cell, double limit, GError **error)
{
    Frame frame;
    if (board_at(&sheet->board, cell) || !predict(sheet, cell, cell, 1, &frame))
        return true;
    const Match match = find_credible_match(sheet, cell, &frame, ring_prior(sheet, cell));
    const double cost =
        match.error + frame.sigma + MAX(0, match.error + CLOSE / 2 - match.runner_up);
    if (!match.point)
        return true;
    if (cost > limit)
        return push_offer(sheet, (Offer){cost, cell}, error);
    place(sheet, cell, match);
    return true;
}

static bool review_and_flood(Sheet *sheet, Cell cell, double limit, uint32_t most, GError **error)
{
    return review(sheet, cell, limit, error) &&
           frontier_spread(&sheet->frontier, place_if_plain, &(Flood){sheet, most}, error);
}

bool sheet_grow(Sheet *sheet, uint32_t most, GError **error)
{
    const Board *board = &sheet->board;
    while (board->count < most && (sheet->examined < board->count || sheet->offer_count)) {
        if (!budget_spend(sheet->budget, 1, error))
            return false;
        if (sheet->examined == board->count) {
            const Offer offer = pop_offer(sheet);
            if (!review_and_flood(sheet, offer.cell, offer.cost + LEAST_SIGMA, most, error))
                return false;
            continue;
        }
        const Vertex point = board->trail[sheet->examined++];
        for (uint32_t side = 0; side < RING; side++) {
            const Cell cell = cell_on_ring(board_cell(board, point), side, 1);
            if (!board_at(board, cell) && !is_barren(sheet, point, cell, FURTHEST + CLOSE) &&
                !review_and_flood(sheet, cell, CONFIDENT, most, error))
                return false;
        }
    }
    return true;
}

/* Whether a cell is alone on a line of the grid beyond the patch, as a stray that happens to
 * continue the grid would be. At a corner, the next line has no more than two points. */
static bool juts_out(const Sheet *sheet, Cell cell)
{
    uint32_t beside[RING] = {0};
    uint32_t behind[RING] = {0};
    for (int32_t rows = -WINDOW; rows <= WINDOW; rows++) {
        for (int32_t columns = -WINDOW; columns <= WINDOW; columns++) {
            const bool is_there =
                (rows || columns) && board_at(&sheet->board, cell_moved(cell, rows, columns));
            for (uint32_t side = 0; is_there && side < RING; side++) {
                const Cell out = cell_on_ring((Cell){0}, side, 1);
                beside[side] += out.row * rows + out.column * columns >= 0;
                behind[side] += out.row * rows + out.column * columns == -1;
            }
        }
    }
    bool juts = sheet_count_ring(sheet, cell) <= 1;
    for (uint32_t side = 0; side < RING; side++)
        juts |= !beside[side] && behind[side] > 2;
    return juts;
}

/* False if the point should leave its cell.  */
static bool check_point(Sheet *sheet, Vertex point, double *error)
{
    assert(board_has(&sheet->board, point));
    const Cell cell = board_cell(&sheet->board, point);
    Frame frame;
    if (predict_quickly(sheet, cell, &frame) &&
        is_close(sheet, cell, *error = hit_error(frame_locate(sheet, &frame, point))))
        return true;
    if (!predict_anywhere(sheet, cell, &frame))
        return false;
    const Match match = find_credible_match(
        sheet, cell, &frame, juts_out(sheet, cell) ? JUT_PRIOR : ring_prior(sheet, cell));
    *error = match.error;
    return match.point == point;
}

bool sheet_polish(Sheet *sheet, float *errors, uint32_t round, bool *has_changed, GError **error)
{
    const bool regrows = round < POLISHES;
    *has_changed = false;
    for (Vertex point = 1; point <= sheet->tree.count; point++) {
        if (sheet_is_given(sheet, point))
            continue;
        double own = 0;
        if (!budget_spend(sheet->budget, 1, error))
            return false;
        if (board_has(&sheet->board, point) && !check_point(sheet, point, &own)) {
            const Cell cell = board_cell(&sheet->board, point);
            sheet_remove(sheet, point);
            *has_changed = true;
            /* It may have failed only for a stray beside it, which is about to go too. */
            if (regrows && (round == 1 || !juts_out(sheet, cell)) &&
                !push_offer(sheet, (Offer){0, cell}, error))
                return false;
        }
        errors[point] = (float)own;
    }
    sheet->examined = sheet->board.count;
    return sheet_grow(sheet, UINT32_MAX, error);
}
