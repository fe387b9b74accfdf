/* Crossing gaps. A patch is extrapolated from its border, ever further, and takes what it finds in
 * place there: a free point, or a smaller patch whose steps agree with its own. That comes after
 * all patches are grown, so that none takes points of a separate grid by chance. */
#include "points/sheet.h"

typedef struct {
    Sheet *sheet;
    Vertex *next_member; /* by point; links those of a patch */
    Vertex *first_member;
} Bridges;

static bool predict_across(Sheet *sheet, Cell cell, Cell anchor, Frame *frame)
{
    const int32_t distance = MAX(ABS(cell.row - anchor.row), ABS(cell.column - anchor.column));
    return predict(sheet, cell, anchor, MAX(1, distance / WINDOW), frame) &&
           frame->sigma < BRIDGE_SIGMA;
}

/* Lists the points that were put since `start`. */
static void enlist(Bridges *bridges, uint32_t start)
{
    const Board *board = &bridges->sheet->board;
    for (uint32_t i = start; i < board->count; i++) {
        Vertex *first = &bridges->first_member[board_cell(board, board->trail[i]).layer];
        bridges->next_member[board->trail[i]] = *first;
        *first = board->trail[i];
    }
}

/* The steps of a placed point's patch, in whole rows and columns of a frame. */
static bool match_steps(Sheet *sheet, const Frame *frame, Vertex point, Cell steps[MAX_AXES],
                        double *sigma)
{
    const Cell cell = board_cell(&sheet->board, point);
    Frame own;
    if (!predict(sheet, cell, cell, 1, &own))
        return false;
    bool is_whole = true;
    for (size_t i = 0; i < 2; i++) {
        Frame shifted = *frame;
        shifted.origin = vector_subtract(sheet_point(sheet, point), own.steps[i]);
        const Hit step = frame_locate(sheet, &shifted, point);
        const Hit off = {0, step.row - rint(step.row), step.column - rint(step.column),
                         step.height};
        if (!(is_whole &= hit_error(off) < BRIDGE_SKEW && hit_error(step) < (double)WINDOW))
            return false;
        steps[i] = (Cell){.at = {(int32_t)lrint(step.row), (int32_t)lrint(step.column), 0}};
    }
    *sigma = hypot(frame->sigma, own.sigma);
    return ABS(steps[0].row * steps[1].column - steps[0].column * steps[1].row) == 1;
}

/* Moves a point's whole patch, so that the point gets `cell`. A few may find theirs taken. */
static void absorb(Bridges *bridges, Vertex point, Cell cell, const Cell steps[MAX_AXES])
{
    Sheet *sheet = bridges->sheet;
    const Board *board = &sheet->board;
    const Cell old = board_cell(board, point);
    const Vertex first = bridges->first_member[old.layer];
    const Cell shift = cell_subtract(cell, combine(steps, old));
    size_t clashes = 0;
    for (Vertex member = first; member; member = bridges->next_member[member])
        clashes += board_at(board, cell_add(shift, combine(steps, board_cell(board, member)))) !=
                   NO_VERTEX;
    if (CLASH_SHARE * clashes > sheet->patches[old.layer].count)
        return;
    for (Vertex member = first; member; member = bridges->next_member[member])
        sheet_remove(sheet, member);
    sheet->examined = board->count;
    for (Vertex member = first; member; member = bridges->next_member[member]) {
        const Cell moved = cell_add(shift, combine(steps, board_cell(board, member)));
        if (!board_at(board, moved))
            sheet_put(sheet, member, moved);
    }
    bridges->first_member[old.layer] = NO_VERTEX;
}

static bool try_hit(Bridges *bridges, Cell anchor, Cell cell, Vertex point, GError **error)
{
    Sheet *sheet = bridges->sheet;
    const Patch *patch = &sheet->patches[cell.layer];
    const bool is_free = !board_has(&sheet->board, point);
    const int32_t other = board_cell(&sheet->board, point).layer;
    Frame frame;
    if ((!is_free && (other == cell.layer || sheet->patches[other].count > patch->count)) ||
        (is_free && sheet_count_ring(sheet, cell)) || board_at(&sheet->board, cell) ||
        !predict_across(sheet, cell, anchor, &frame))
        return true;
    const double off = hit_error(frame_locate(sheet, &frame, point));
    Cell steps[MAX_AXES] = {0};
    double sigma = 0;
    if (is_free && off < BRIDGE_TOLERANCE && is_credible(sheet, cell, off, frame.sigma, LONE_PRIOR))
        sheet_put(sheet, point, cell);
    else if (!is_free && match_steps(sheet, &frame, point, steps, &sigma) &&
             off < (sheet_count_ring(sheet, cell)
                        ? TOLERANCE
                        : MIN(3 * MAX(sigma, LEAST_SIGMA), BRIDGE_TOLERANCE)))
        absorb(bridges, point, cell, steps);
    const uint32_t start = sheet->examined;
    if (!sheet_grow(sheet, UINT32_MAX, error))
        return false;
    enlist(bridges, start);
    return true;
}

/* Looks about `distance` cells out from a point, in the directions in which the patch ends. */
static bool probe(Bridges *bridges, Vertex point, int32_t distance, GError **error)
{
    Sheet *sheet = bridges->sheet;
    const Cell anchor = board_cell(&sheet->board, point);
    for (uint32_t side = 0; side < RING; side++) {
        const Cell target = cell_on_ring(anchor, side, distance);
        Frame frame;
        if (board_at(&sheet->board, cell_on_ring(anchor, side, 1)) ||
            board_at(&sheet->board, target) || (distance > 1 && sheet_count_ring(sheet, target)) ||
            (distance <= 2 * WINDOW && is_barren(sheet, point, target, 0.5 + distance / 2.0)) ||
            !predict_across(sheet, target, anchor, &frame))
            continue;
        Hit hits[MOST_FOUND];
        const size_t count =
            frame_gather(sheet, &frame, MIN(0.5 + distance / 3.0, WINDOW + 2), hits);
        for (const Hit *hit = hits; hit < hits + count; hit++)
            if (!try_hit(bridges, anchor,
                         cell_moved(target, (int32_t)lrint(hit->row), (int32_t)lrint(hit->column)),
                         hit->point, error))
                return false;
    }
    return budget_spend(sheet->budget, 1, error);
}

/* Whether any other point lies near the patch's bounding box, within twice `distance` of its
 * longest steps. */
static bool has_company(Bridges *bridges, uint32_t index, int32_t distance)
{
    Sheet *sheet = bridges->sheet;
    Vector low = {INFINITY, INFINITY, INFINITY};
    Vector high = vector_times(low, -1);
    double longest = 0;
    for (Vertex point = bridges->first_member[index]; point; point = bridges->next_member[point]) {
        const Vector at = sheet_point(sheet, point);
        low = (Vector){MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)};
        high = (Vector){MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)};
        for (uint32_t side = 0; side <= 2; side += 2) {
            const Vertex next =
                board_at(&sheet->board, cell_on_ring(board_cell(&sheet->board, point), side, 1));
            const Vector step = vector_subtract(sheet_point(sheet, next ? next : point), at);
            longest = MAX(longest, vector_dot(step, step));
        }
    }
    const Vector half = vector_times(vector_subtract(high, low), 0.5);
    const Vector reach = vector_move(half, (Vector){1, 1, 1}, 2 * distance * sqrt(longest));
    const uint32_t count = sheet->patches[index].count;
    return kdtree_box(&sheet->tree, vector_add(low, half), reach, NULL, count) > count;
}

/* A gap that is nearly as wide as the patch is the space between two grids. */
static int32_t longest_bridge(const Patch *patch)
{
    return (int32_t)CLAMP(sqrt(patch->count) / 2, (double)WINDOW + 1, (double)LONGEST_BRIDGE);
}

static bool bridge_patch(Bridges *bridges, uint32_t index, GError **error)
{
    const Sheet *sheet = bridges->sheet;
    const Patch *patch = &sheet->patches[index];
    /* Growth has seen to the free points beside the patch. */
    const int32_t nearest = sheet->board.count > patch->count ? 1 : 2;
    /* By distance: the member at which the last look began. Later ones are listed before it. */
    Vertex done[LONGEST_BRIDGE + 1] = {0};
    for (int32_t distance = nearest;
         distance <= longest_bridge(patch) && patch->count < sheet->tree.count;) {
        const Vertex first = bridges->first_member[index];
        for (Vertex point = first; point != done[distance]; point = bridges->next_member[point]) {
            const Cell cell = board_cell(&sheet->board, point);
            if ((cell.row + cell.column) % MAX(1, distance / 4) == 0 &&
                !probe(bridges, point, distance, error))
                return false;
        }
        done[distance] = first;
        distance = bridges->first_member[index] != first ? nearest : distance + (distance + 1) / 2;
    }
    return true;
}

bool bridge_gaps(Sheet *sheet, GError **error)
{
    auto_array Vertex *next_member = array_new(Vertex, (size_t)sheet->tree.count + 1, error);
    auto_array Vertex *first_member =
        next_member ? array_new(Vertex, sheet->patch_count, error) : NULL;
    Bridges bridges = {sheet, next_member, first_member};
    if (!first_member)
        return false;
    enlist(&bridges, 0);
    for (uint32_t index = 0; index < sheet->patch_count; index++)
        if (sheet->patches[index].count && sheet->patches[index].count < sheet->tree.count &&
            has_company(&bridges, index, longest_bridge(&sheet->patches[index])) &&
            !bridge_patch(&bridges, index, error))
            return false;
    return true;
}
