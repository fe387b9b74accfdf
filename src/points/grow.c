/* Best-first growth. A cell that three neighbours predict closely takes its point at once, through
 * the frontier. When that runs dry, the other empty cells beside the patch get a fit, and take
 * their points in the order of how sure the match is, so that doubtful ones have the most
 * neighbours. */
#include "points/sheet.h"

/* The best point for a cell, among the free ones and the cell's own. */
typedef struct {
    Vertex point;
    double error, runner_up;
    uint32_t extras;
} Match;

static Match find_match(Sheet *sheet, Cell cell, const Frame *frame)
{
    Hit hits[MOST_FOUND];
    Match match = {.error = INFINITY, .runner_up = INFINITY};
    const size_t count = frame_gather(sheet, frame, 0.5, hits);
    for (const Hit *hit = hits; hit < hits + count; hit++) {
        if (board_has(&sheet->board, hit->point) &&
            !cell_equal(board_cell(&sheet->board, hit->point), cell))
            continue;
        const double error = hit_error(*hit);
        match.extras += match.point != NO_VERTEX;
        match.runner_up = MIN(match.runner_up, MAX(error, match.error));
        match.point = error < match.error ? hit->point : match.point;
        match.error = MIN(match.error, error);
    }
    return match;
}

static bool is_plain(Match match)
{
    return match.error < CLOSE && match.runner_up > match.error + 2 * CLOSE;
}

bool is_credible(const Patch *patch, double error, double sigma, double prior)
{
    /* Student's t with four degrees of freedom, since real errors have long tails. */
    const double variance = MAX(sigma * sigma, LEAST_SIGMA * LEAST_SIGMA);
    const double tail = 1 + error * error / (4 * variance);
    const double density = 1 / (2 * G_PI * variance * tail * tail * tail);
    const double clutter = RARE_CLUTTER + (double)patch->extras / (patch->looks + 1);
    return error < TOLERANCE && sigma < MOST_SIGMA && prior * density > (1 - prior) * clutter;
}

static bool is_credible_at(const Sheet *sheet, Cell cell, Match match, double sigma)
{
    return is_credible(&sheet->patches[cell.layer], match.error, sigma,
                       (sheet_count_ring(sheet, cell) + 0.5) / (RING + 0.6));
}

static void place(Sheet *sheet, Cell cell, Match match)
{
    Patch *patch = &sheet->patches[cell.layer];
    patch->looks++;
    patch->extras += match.extras;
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
        const Match match = find_match(sheet, cell, &frame);
        if (is_plain(match))
            place(sheet, cell, match);
    }
    return true;
}

static bool push_offer(Sheet *sheet, Offer offer, GError **error)
{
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
    return best;
}

/* Fills an empty cell if its match costs at most `limit`, and else lets it wait. */
static bool review(Sheet *sheet, Cell cell, double limit, GError **error)
{
    Frame frame;
    Hit hits[MOST_FOUND];
    if (board_at(&sheet->board, cell))
        return true;
    /* Most empty cells are holes, which need no fit to show it. */
    if (predict_quickly(sheet, cell, &frame)) {
        size_t count = frame_gather(sheet, &frame, 0.5 + 2 * CLOSE, hits);
        while (count && board_has(&sheet->board, hits[count - 1].point))
            count--;
        if (!count)
            return true;
    }
    if (!predict(sheet, cell, cell, 1, &frame))
        return true;
    const Match match = find_match(sheet, cell, &frame);
    const double cost = match.error + frame.sigma + MAX(0, match.error + CLOSE - match.runner_up);
    if (!is_credible_at(sheet, cell, match, frame.sigma))
        return true;
    if (cost > limit)
        return push_offer(sheet, (Offer){cost, cell}, error);
    place(sheet, cell, match);
    return true;
}

bool sheet_grow(Sheet *sheet, uint32_t most, GError **error)
{
    Flood flood = {sheet, most};
    for (uint32_t side = 0; sheet->board.count < most;) {
        bool is_sound = true;
        if (sheet->examined < sheet->board.count) {
            const Cell cell = board_cell(&sheet->board, sheet->board.trail[sheet->examined]);
            is_sound = review(sheet, cell_on_ring(cell, side, 1), CONFIDENT, error);
            side = (side + 1) % RING;
            sheet->examined += side == 0;
        } else if (sheet->offer_count) {
            const Offer offer = pop_offer(sheet);
            is_sound = review(sheet, offer.cell, offer.cost + LEAST_SIGMA, error);
        } else {
            break;
        }
        if (!is_sound ||
            (sheet->frontier.waves.head &&
             !frontier_spread(&sheet->frontier, place_if_plain, &flood, error)) ||
            !budget_spend(&sheet->budget, 0, error))
            return false;
    }
    return !sheet->frontier.trouble || frontier_end_spread(&sheet->frontier, error);
}

/* False if the point should leave its cell. One without enough neighbours stays. */
static bool check_point(Sheet *sheet, Vertex point, double *error)
{
    const Cell cell = board_cell(&sheet->board, point);
    Frame frame;
    if (predict_quickly(sheet, cell, &frame) &&
        (*error = hit_error(frame_locate(sheet, &frame, point))) < CLOSE)
        return true;
    *error = 0;
    if (!predict(sheet, cell, cell, 1, &frame) || frame.sigma >= MOST_SIGMA)
        return true;
    const Match match = find_match(sheet, cell, &frame);
    *error = match.error;
    return match.point == point && is_credible_at(sheet, cell, match, frame.sigma);
}

bool sheet_polish(Sheet *sheet, float *errors, bool regrows, bool *has_changed, GError **error)
{
    *has_changed = false;
    for (Vertex point = 1; point <= sheet->tree.count; point++) {
        double own = 0;
        if (!budget_spend(&sheet->budget, 1, error))
            return false;
        if (board_has(&sheet->board, point) && !check_point(sheet, point, &own)) {
            const Cell cell = board_cell(&sheet->board, point);
            sheet_remove(sheet, point);
            *has_changed = true;
            if (regrows && !push_offer(sheet, (Offer){0, cell}, error))
                return false;
        }
        errors[point] = (float)own;
    }
    sheet->examined = sheet->board.count;
    return sheet_grow(sheet, UINT32_MAX, error);
}
