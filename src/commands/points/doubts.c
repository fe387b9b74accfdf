/* The rivals that differ from an explanation in only a few points. No model proposes those, so they
 * are weighed here by the difference in cost, and the points in dispute become strays. */
#include "points/explanation.h"

/* The cells that a grid keeps. */
typedef struct {
    Cell least, most;
} Box;

/* A grid whose outer lines are in question. */
typedef struct {
    Sheet *sheet;
    Explanation *explanation;
    const SheetGrid *grid;
    uint32_t *counts[2]; /* of the points, by axis and line */
    Vertex *kept;        /* room for them all */
} Fringe;

static Box box_of(const SheetGrid *grid)
{
    return (Box){.most = {.at = {grid->shape.row - 1, grid->shape.column - 1}}};
}

static bool is_in_box(Box box, Cell cell)
{
    return cell.row >= box.least.row && cell.row <= box.most.row &&
           cell.column >= box.least.column && cell.column <= box.most.column;
}

/* Of the outline within a box, and of calling the points outside it strays instead. */
static double cost_of_box(const Fringe *fringe, Box box)
{
    const Explanation *explanation = fringe->explanation;
    const Vertex *members = explanation->members + fringe->grid->first;
    Sheet *sheet = fringe->sheet;
    double cost = 0;
    uint32_t count = 0;
    for (const Vertex *point = members; point < members + fringe->grid->count; point++) {
        if (is_in_box(box, explanation->cells[*point]))
            fringe->kept[count++] = *point;
        else
            cost += cost_of_stray(sheet, *point) - explanation->costs[*point];
    }
    explanation_load_part(explanation, fringe->kept, count, box.least, sheet);
    SheetGrid rest = {.count = count,
                      .shape =
                          cell_add(cell_subtract(box.most, box.least), (Cell){.at = {1, 1, 1}})};
    for (uint32_t axis = 0; axis < 2; axis++)
        for (int32_t line = box.least.at[axis]; line <= box.most.at[axis]; line++)
            rest.lanes.at[axis] += !fringe->counts[axis][line];
    return cost + cost_of_cells(sheet, fringe->kept, &rest) +
           cost_of_naming_strays(sheet, explanation->placed - fringe->grid->count + count);
}

/* Moves one of the four sides in past the lines so short that strays may have made them. False
 * unless that bares a straight side: the tips of a round or pointed outline are short too. */
static bool peel(const Fringe *fringe, Box *box, uint32_t side)
{
    const uint32_t axis = side / 2;
    const uint32_t *counts = fringe->counts[axis];
    int32_t *end = side % 2 ? &box->most.at[axis] : &box->least.at[axis];
    uint32_t longest = 0;
    for (int32_t line = box->least.at[axis]; line <= box->most.at[axis]; line++)
        longest = MAX(longest, counts[line]);
    int32_t line = *end;
    while (LONE_LINE_SHARE * counts[line] <= longest)
        line += side % 2 ? -1 : 1;
    if (line == *end || counts[line] < STRAIGHT_SHARE * longest)
        return false;
    *end = line;
    return true;
}

/* Strays on several sides hide a plain outline from each other, so all sides are tried at once
 * before each is alone. */
static Box choose_box(const Fringe *fringe, Box whole)
{
    Box best = whole;
    bool has_fringe = false;
    for (uint32_t side = 0; side < 4; side++)
        has_fringe |= peel(fringe, &best, side);
    if (!has_fringe)
        return whole;
    double least = cost_of_box(fringe, whole);
    if (cost_of_box(fringe, best) < least + TIE)
        return best;
    best = whole;
    for (uint32_t side = 0; side < 4; side++) {
        Box box = best;
        const double cost = peel(fringe, &box, side) ? cost_of_box(fringe, box) : INFINITY;
        if (cost < least + TIE) {
            best = box;
            least = cost;
        }
    }
    return best;
}

static bool trim_grid(Explanation *explanation, const SheetGrid *grid, Sheet *sheet,
                      bool *has_changed, GError **error)
{
    const Vertex *members = explanation->members + grid->first;
    const size_t lines = (size_t)grid->shape.row + (size_t)grid->shape.column;
    auto_array uint32_t *counts = array_new(uint32_t, lines, error);
    auto_array Vertex *kept = counts ? array_new(Vertex, grid->count, error) : NULL;
    if (!kept)
        return false;
    const Fringe fringe = {sheet, explanation, grid, {counts, counts + grid->shape.row}, kept};
    for (uint32_t i = 0; i < grid->count; i++)
        for (uint32_t axis = 0; axis < 2; axis++)
            fringe.counts[axis][explanation->cells[members[i]].at[axis]]++;
    const Box box = choose_box(&fringe, box_of(grid));
    for (uint32_t i = 0; i < grid->count; i++) {
        if (!is_in_box(box, explanation->cells[members[i]])) {
            explanation->cells[members[i]].layer = 0;
            *has_changed = true;
        }
    }
    return true;
}

bool explanation_trim(Explanation *explanation, Sheet *sheet, bool *has_changed, GError **error)
{
    for (uint32_t i = 0; i < explanation->grid_count; i++)
        if (!trim_grid(explanation, &explanation->grids[i], sheet, has_changed, error))
            return false;
    return true;
}

/* Of a point in the cell that lies `step` from a frame's. */
static double cost_at(const Sheet *sheet, const Frame *frame, Vertex point, Cell step, double sigma)
{
    Hit hit = frame_locate(sheet, frame, point);
    hit.row -= step.row;
    hit.column -= step.column;
    return -log(error_density(hit_error(hit), sigma));
}

/* The logarithm of the odds that a cell has a point, if so many round it have. */
static double odds_of_point(uint32_t neighbours)
{
    return log((neighbours + 0.5) / (RING - neighbours + 0.5));
}

/* What the likeliest stray would save if it got a frame's cell. */
static double gain_of_stray(Sheet *sheet, const Frame *frame, double sigma, double clutter)
{
    Hit hits[MOST_FOUND];
    double gain = -INFINITY;
    for (size_t i = frame_gather(sheet, frame, 1, hits); i-- > 0;)
        if (!board_has(&sheet->board, hits[i].point))
            gain = MAX(gain, log(error_density(hit_error(hits[i]), sigma) / clutter));
    return gain;
}

/* Whether a point might as well have a cell beside its own: an empty one, which may leave its own
 * to a stray, or that of a point with which it changes places. */
static bool has_second_cell(Sheet *sheet, Box box, Vertex point, double sigma, double clutter)
{
    const Cell cell = board_cell(&sheet->board, point);
    Frame frame;
    if (!predict_anywhere(sheet, cell, &frame))
        return false;
    const double own = cost_at(sheet, &frame, point, (Cell){0}, sigma);
    const double left = MAX(gain_of_stray(sheet, &frame, sigma, clutter),
                            -odds_of_point(sheet_count_ring(sheet, cell)));
    for (uint32_t side = 0; side < RING; side++) {
        const Cell step = cell_on_ring((Cell){0}, side, 1);
        const Cell next = cell_add(cell, step);
        const Vertex other = board_at(&sheet->board, next);
        const double odds = is_in_box(box, next) ? odds_of_point(sheet_count_ring(sheet, next) - 1)
                                                 : log(JUT_PRIOR);
        const double rest = other ? cost_at(sheet, &frame, other, (Cell){0}, sigma) -
                                        cost_at(sheet, &frame, other, step, sigma)
                                  : -odds - left;
        if (cost_at(sheet, &frame, point, step, sigma) + rest < own + TIE)
            return true;
    }
    return false;
}

/* Spares most points the fit: to change places, two must lie most of a step off between them. */
static bool is_loose(const Sheet *sheet, const float *errors, Vertex point)
{
    for (uint32_t side = 0; side < RING && errors[point] > CLOSE; side++) {
        const Vertex other =
            board_at(&sheet->board, cell_on_ring(board_cell(&sheet->board, point), side, 1));
        if (!other || errors[point] + errors[other] > 1 - CLOSE)
            return true;
    }
    return false;
}

/* Whether a point might as well be a stray, even if the cells round its own are all taken. */
static bool may_be_stray(double error, double sigma, double clutter)
{
    return error_density(error, sigma) <
           MIN(clutter, MOST_CLUTTER) * exp(TIE - odds_of_point(RING));
}

uint32_t withdraw_doubtful(Explanation *explanation, const SheetGrid *grid, Sheet *sheet)
{
    const Vertex *members = explanation->members + grid->first;
    const double sigma = fmax(fit_sigma(explanation->errors, members, grid->count, 0), LEAST_SIGMA);
    const double clutter = (sheet->tree.count - explanation->placed + 1.0) / explanation->placed;
    /* Each line of a table has a variance of its own. */
    const bool has_one_sigma = grid->model != MODEL_SEPARABLE;
    uint32_t count = 0;
    for (const Vertex *point = members; point < members + grid->count; point++) {
        if (explanation->cells[*point].layer &&
            ((has_one_sigma && may_be_stray(explanation->errors[*point], sigma, clutter)) ||
             (is_loose(sheet, explanation->errors, *point) &&
              has_second_cell(sheet, box_of(grid), *point, sigma, clutter)))) {
            explanation->cells[*point].layer = 0;
            count++;
        }
    }
    return count;
}
