/* Straight rows and columns at any gaps, as in a printed table, a stretched grid or two panels.
 *
 * The points are turned until their projections cluster best, and each axis is cut into lines. */
#include "points/cut.h"
#include "points/explanation.h"

#include <stdlib.h>

static int compare_values(const void *first, const void *second)
{
    const Shadow *a = first;
    const Shadow *b = second;
    return a->value != b->value ? (a->value > b->value) - (a->value < b->value)
                                : (a->point > b->point) - (a->point < b->point);
}

static Vector axis_at(double angle, uint32_t axis)
{
    return (Vector){cos(angle + axis * G_PI / 2), sin(angle + axis * G_PI / 2), 0};
}

/* Returns how many of every `stride`th point there are. */
static uint32_t project_points(const Sheet *sheet, Vector along, uint32_t stride, Shadow *sorted)
{
    uint32_t count = 0;
    for (Vertex point = 1; point <= sheet->tree.count; point += stride)
        sorted[count++] = (Shadow){vector_dot(sheet_point(sheet, point), along), point};
    qsort(sorted, count, sizeof *sorted, compare_values);
    return count;
}

/* The entropy of both projections, as their gaps estimate it. */
static double disorder(const Sheet *sheet, double angle, const Cut *room)
{
    double sum = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint32_t count = project_points(sheet, axis_at(angle, axis),
                                              1 + room->count / SMALL_SHEET, room->sorted);
        for (uint32_t i = 1; i < count; i++)
            sum += log(room->sorted[i].value - room->sorted[i - 1].value + room->floor);
    }
    return sum;
}

/* Starts from the direction of the nearest neighbours, and from that of x. Sets the floor and the
 * least gap. */
static double find_angle(const Sheet *sheet, Cut *room)
{
    double sums[2] = {0};
    uint32_t samples = 0;
    for (Vertex point = 1; point <= room->count; point += 1 + room->count / SMALL_SHEET) {
        Neighbour nearest;
        kdtree_nearest(&sheet->tree, point, &nearest, 1);
        const Vector step =
            vector_subtract(sheet_point(sheet, nearest.point), sheet_point(sheet, point));
        sums[0] += cos(4 * atan2(step.y, step.x));
        sums[1] += sin(4 * atan2(step.y, step.x));
        room->sorted[samples++] = (Shadow){vector_length(step), point};
    }
    qsort(room->sorted, samples, sizeof *room->sorted, compare_values);
    room->floor = EXACT_SIGMA * room->sorted[samples / 2].value;
    room->least_gap = LEAST_GAP * room->sorted[samples / 10].value;

    double angle = atan2(sums[1], sums[0]) / 4;
    double least = disorder(sheet, angle, room);
    for (int trial = 0; trial < 30; trial++) {
        const double rival =
            trial ? angle + ldexp(trial % 2 ? FIRST_TURN : -FIRST_TURN, -(trial - 1) / 2) : 0;
        const double own = disorder(sheet, rival, room);
        angle = own < least ? rival : angle;
        least = MIN(least, own);
    }
    return angle;
}

static bool is_one_pitch(const Cut *cut, uint32_t line)
{
    return line > 0 && line < cut->line_count &&
           cut_multiple_of(cut, cut_gap_before(cut, line), cut->pitch) == 1;
}

/* Even patches of 3 x 3 or more that lie over two steps apart, off each other's lattice, are
 * separate grids. */
static bool parts_blocks(const Cut *cut, const Cut *other)
{
    bool is_other_even = false;
    for (uint32_t line = 1; line < other->line_count; line++)
        is_other_even |= is_one_pitch(other, line) && is_one_pitch(other, line + 1);
    for (uint32_t line = 3; is_other_even && line < cut->line_count; line++)
        if (cut_gap_before(cut, line) > CLUSTER_GAP * cut->pitch &&
            !cut_multiple_of(cut, cut_gap_before(cut, line), cut->pitch) &&
            is_one_pitch(cut, line - 2) && is_one_pitch(cut, line - 1) &&
            is_one_pitch(cut, line + 1) && is_one_pitch(cut, line + 2))
            return true;
    return false;
}

/* How far a point lies from its line. */
static double offset_from_line(const Sheet *sheet, const Cut *cut, Vertex point)
{
    return vector_dot(sheet_point(sheet, point), cut->along) - cut->lines[cut->line_of[point]].mean;
}

static double cost_of_offset(const Cut *cut, Vertex point, double offset)
{
    const double variance = cut_line_variance(cut, &cut->lines[cut->line_of[point]]);
    return (log(2 * G_PI * variance) + offset * offset / variance) / 2;
}

static void place_point(Sheet *sheet, const Cut cuts[2], Vertex point, Explanation *explanation)
{
    Cell cell = {.layer = 1};
    double squares = 0;
    double cost = 0;
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Cut *cut = &cuts[axis];
        if (cut->line_of[point] >= cut->line_count)
            return;
        const double offset = offset_from_line(sheet, cut, point);
        cell.at[axis] = cut->lines[cut->line_of[point]].number;
        squares += pow(offset / cut_gap_before(cut, MAX(cut->line_of[point], 1)), 2);
        cost += cost_of_offset(cut, point, offset);
    }
    const Vertex rival = board_at(&sheet->board, cell);
    if (rival && explanation->costs[rival] <= cost)
        return;
    if (rival) {
        board_remove(&sheet->board, rival);
        explanation->cells[rival].layer = 0;
    }
    board_put(&sheet->board, point, (Position){.cell = cell});
    explanation->cells[point] = cell;
    explanation->errors[point] = (float)sqrt(squares);
    explanation->costs[point] = (float)cost;
}

/* The evidence that the placed points keep to the lines of one axis, and are not strewn along
 * those of the other. Each axis needs its own, or the sharp rows of a scan would pay for columns
 * that are not there. */
static double weigh_lines(const Sheet *sheet, const Cut *cut, const Cut *other)
{
    const Board *board = &sheet->board;
    const double range = cut->sorted[cut->count - 1].value - cut->sorted->value + cut->pitch;
    const double length = range * other->line_count;
    double evidence = cost_as_strewn(cut->count, length) -
                      cost_as_strewn(cut->count - board->count, length) - cost_of_lines(cut) -
                      cost_of_choice(cut->line_count, cut->lines[cut->line_count - 1].number + 1) -
                      cost_of_choice(board->count, (double)cut->line_count * other->line_count);
    for (const Vertex *point = board->trail; point < board->trail + board->count; point++)
        evidence -= cost_of_offset(cut, *point, offset_from_line(sheet, cut, *point));
    return evidence;
}

static bool has_distinct_lines(const Cut *cut)
{
    for (uint32_t line = 1; line < cut->line_count; line++)
        if (cut_gap_before(cut, line) < cut->least_gap)
            return false;
    return cut->line_count >= 2;
}

static bool explain_by(Inquiry *inquiry, Cut cuts[2], bool has_lanes, Explanation *explanation,
                       GError **error)
{
    Sheet *sheet = &inquiry->sheet;
    if (!has_distinct_lines(&cuts[0]) || !has_distinct_lines(&cuts[1]))
        return true;
    auto_array double *room = array_new(double, sheet->tree.count, error);
    if (!room || !explanation_init(explanation, sheet, error))
        return false;
    cut_number_lines(&cuts[0], has_lanes, room);
    cut_number_lines(&cuts[1], has_lanes, room);
    if (!inquiry->options->size.row &&
        (parts_blocks(&cuts[0], &cuts[1]) || parts_blocks(&cuts[1], &cuts[0])))
        return true;
    sheet_empty(sheet);
    for (Vertex point = 1; point <= sheet->tree.count; point++)
        place_point(sheet, cuts, point, explanation);
    for (uint32_t axis = 0; axis < 2; axis++)
        if (!(weigh_lines(sheet, &cuts[axis], &cuts[1 - axis]) > evidence_needed(inquiry)))
            return true;
    return explanation_add_grid(explanation,
                                cuts[0].is_even && cuts[1].is_even ? MODEL_AFFINE : MODEL_SEPARABLE,
                                cost_of_parameters(1, sheet->tree.count, LEAST_SIGMA) +
                                    cost_of_lines(&cuts[0]) + cost_of_lines(&cuts[1]),
                                error);
}

/* One axis is cut first, and the other so that no cell gets two points: into the lines that the
 * size asks for, or else into the fewest that can be. */
static bool cut_in_turn(Cut *first, Cut *second, Cell size, GError **error)
{
    second->line_count = 0;
    if (size.row ? !cut_into(first, (uint32_t)size.row, (uint32_t)size.column, NULL, error)
                 : !cut_where_cheapest(first))
        return !size.row;
    uint32_t lines = (uint32_t)size.column;
    for (uint32_t line = 0; line < first->line_count; line++)
        lines = MAX(lines, first->lines[line].count);
    return !first->line_count || cut_into(second, lines, first->line_count, first, error);
}

static bool propose_variants(Inquiry *inquiry, Cut cuts[2], Explanation *variants, GError **error)
{
    const Cell size = inquiry->options->size;
    const double angle = find_angle(&inquiry->sheet, &cuts[0]);
    cuts[1].floor = cuts[0].floor;
    cuts[1].least_gap = cuts[0].least_gap;
    if (!(cuts[0].floor * cuts[0].least_gap > 0))
        return true;
    for (uint32_t axis = 0; axis < 2; axis++) {
        cuts[axis].along = axis_at(angle, axis);
        project_points(&inquiry->sheet, cuts[axis].along, 1, cuts[axis].sorted);
    }
    if (cut_where_cheapest(&cuts[0]) && cut_where_cheapest(&cuts[1])) {
        const uint32_t lines = cuts[0].line_count + cuts[1].line_count;
        if (!explain_by(inquiry, cuts, true, &variants[0], error))
            return false;
        cut_drop_lone_lines(&cuts[0]);
        cut_drop_lone_lines(&cuts[1]);
        if (cuts[0].line_count + cuts[1].line_count < lines &&
            !explain_by(inquiry, cuts, true, &variants[1], error))
            return false;
    }
    for (uint32_t way = 0; way < (size.row ? 4U : 2U); way++)
        if (!cut_in_turn(&cuts[way % 2], &cuts[1 - way % 2],
                         (Cell){.at = {size.at[way / 2], size.at[1 - way / 2]}}, error) ||
            !explain_by(inquiry, cuts, !size.row, &variants[2 + way], error))
            return false;
    return budget_spend(inquiry->sheet.budget, inquiry->sheet.tree.count, error);
}

bool propose_separable(Inquiry *inquiry, Explanation variants[SEPARABLE_VARIANTS], GError **error)
{
    const size_t count = inquiry->sheet.tree.count;
    if (inquiry->sheet.chart->dimensions != 2)
        return true;
    auto_array Shadow *sorted = array_new(Shadow, 2 * count, error);
    auto_array Line *lines = sorted ? array_new(Line, 2 * count, error) : NULL;
    auto_array uint32_t *line_of = lines ? array_new(uint32_t, 2 * (count + 1), error) : NULL;
    if (!line_of)
        return false;
    Cut cuts[2];
    for (size_t axis = 0; axis < 2; axis++)
        cuts[axis] = (Cut){sorted + axis * count, (uint32_t)count,
                           .line_of = line_of + axis * (count + 1), .lines = lines + axis * count};
    return propose_variants(inquiry, cuts, variants, error);
}
