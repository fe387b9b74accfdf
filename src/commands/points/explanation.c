#include "points/explanation.h"

enum { SETTLE_ROUNDS = 4 };

bool explanation_init(Explanation *explanation, const Sheet *sheet, GError **error)
{
    const size_t size = (size_t)sheet->tree.count + 1;
    return (explanation->cells = array_new(Cell, size, error)) &&
           (explanation->errors = array_new(float, size, error)) &&
           (explanation->costs = array_new(float, size, error)) &&
           (explanation->members = array_new(Vertex, size, error));
}

void explanation_clear(Explanation *explanation)
{
    array_free(explanation->cells);
    array_free(explanation->errors);
    array_free(explanation->costs);
    array_free(explanation->members);
    array_free(explanation->grids);
    board_clear(&explanation->board);
    *explanation = (Explanation){0};
}

bool explanation_add_grid(Explanation *explanation, Model model, double cost, GError **error)
{
    if (!array_reserve(&explanation->grids, explanation->grid_count + 1, error))
        return false;
    explanation->grids[explanation->grid_count++] = (SheetGrid){model, .cost = cost};
    return true;
}

bool explanation_group(Explanation *explanation, const Sheet *sheet, GError **error)
{
    /* By layer: first its points, and then its new number. */
    auto_array uint32_t *numbers = array_new(uint32_t, (size_t)explanation->grid_count + 1, error);
    if (!numbers)
        return false;
    for (Vertex point = 1; point <= sheet->tree.count; point++)
        numbers[explanation->cells[point].layer]++;
    uint32_t kept = 0;
    explanation->placed = numbers[0] = 0;
    for (uint32_t layer = 1; layer <= explanation->grid_count; layer++) {
        const uint32_t count = numbers[layer];
        numbers[layer] = count < FEWEST_POINTS ? 0 : ++kept;
        if (!numbers[layer])
            continue;
        SheetGrid *grid = &explanation->grids[kept - 1];
        *grid = explanation->grids[layer - 1];
        grid->first = explanation->placed;
        grid->count = 0;
        explanation->placed += count;
    }
    explanation->grid_count = kept;
    for (Vertex point = 1; point <= sheet->tree.count; point++) {
        const uint32_t layer = numbers[explanation->cells[point].layer];
        explanation->cells[point].layer = (int32_t)layer;
        SheetGrid *grid = layer ? &explanation->grids[layer - 1] : NULL;
        if (grid)
            explanation->members[grid->first + grid->count++] = point;
    }
    return true;
}

void explanation_load_part(const Explanation *explanation, const Vertex *points, uint32_t count,
                           Cell origin, Sheet *sheet)
{
    sheet_empty(sheet);
    for (const Vertex *point = points; point < points + count; point++)
        board_put(&sheet->board, *point,
                  (Position){.cell = cell_subtract(explanation->cells[*point], origin)});
}

void explanation_load(const Explanation *explanation, Sheet *sheet)
{
    explanation_load_part(explanation, explanation->members, explanation->placed, (Cell){0}, sheet);
}

/* `numbers` marks the lines along an axis that have a point, and gets their new numbers. Empty
 * lanes count only if the commonest gap is one step, so that the others are multiples of it.
 * Returns how many count. */
static int32_t number_lines(int32_t *numbers, int32_t count, bool keeps_lanes)
{
    int32_t gaps[LONGEST_BRIDGE + 1] = {0};
    for (int32_t line = 1, last = 0; line < count; line++) {
        gaps[MIN(line - last, LONGEST_BRIDGE)] += numbers[line];
        last = numbers[line] ? line : last;
    }
    bool is_uneven = false;
    for (int32_t gap = 2; gap < LONGEST_BRIDGE && !keeps_lanes; gap++)
        is_uneven |= gaps[gap] > MAX(gaps[1], 1);
    int32_t used = 0;
    for (int32_t line = 0; line < count; line++) {
        used += numbers[line];
        numbers[line] = is_uneven ? used - 1 : line;
    }
    return is_uneven ? 0 : count - used;
}

/* Settles its empty lanes. It is plain if it had none to dispute, and is dense and close. */
static bool survey_grid(Explanation *explanation, SheetGrid *grid, bool *has_changed,
                        GError **error)
{
    const Vertex *members = explanation->members + grid->first;
    const Cell box = grid->shape;
    auto_array int32_t *rows = array_new(int32_t, (size_t)box.row + (size_t)box.column, error);
    if (!rows)
        return false;
    int32_t *const numbers[2] = {rows, rows + box.row};
    double squares = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        numbers[0][explanation->cells[members[i]].row] =
            numbers[1][explanation->cells[members[i]].column] = 1;
        squares += explanation->errors[members[i]] * explanation->errors[members[i]];
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        grid->lanes.at[axis] = number_lines(numbers[axis], box.at[axis], grid->lattice->triangles);
        grid->shape.at[axis] = numbers[axis][box.at[axis] - 1] + 1;
    }
    const bool is_renumbered = !cell_equal(box, grid->shape);
    for (uint32_t i = 0; is_renumbered && i < grid->count; i++)
        for (uint32_t axis = 0; axis < 2; axis++)
            explanation->cells[members[i]].at[axis] =
                numbers[axis][explanation->cells[members[i]].at[axis]];
    *has_changed |= is_renumbered;
    grid->model = is_renumbered ? MODEL_SEPARABLE : grid->model;
    explanation->is_plain &= !is_renumbered && cell_is_zero(grid->lanes) &&
                             grid->model != MODEL_GROWN &&
                             squares < PLAIN_ERROR * PLAIN_ERROR * grid->count &&
                             grid->count >= PLAIN_FILL * (double)cell_volume(box);
    return true;
}

static bool settle_grid(Explanation *explanation, SheetGrid *grid, Inquiry *inquiry, GError **error)
{
    const Vertex *members = explanation->members + grid->first;
    Axes axes;
    if (!choose_axes(&inquiry->sheet, members, grid->count, inquiry->lattices, &axes, error))
        return false;
    const Cell *steps = axes.steps;
    const int32_t sign = steps[0].row * steps[1].column - steps[0].column * steps[1].row;
    /* Otherwise the steps would skip cells, and have no inverse in whole numbers. */
    assert(sign == 1 || sign == -1);
    const Cell inverse[MAX_AXES] = {{.at = {sign * steps[1].column, -sign * steps[0].column}},
                                    {.at = {-sign * steps[1].row, sign * steps[0].row}},
                                    {.at = {0, 0, 1}}};
    Cell least = combine(inverse, explanation->cells[members[0]]);
    Cell most = least;
    for (uint32_t i = 0; i < grid->count; i++) {
        explanation->cells[members[i]] = combine(inverse, explanation->cells[members[i]]);
        cell_bound(&least, &most, explanation->cells[members[i]]);
    }
    grid->shape = cell_add(cell_subtract(most, least), (Cell){.at = {1, 1, 1}});
    grid->lattice = axes.lattice;
    least.layer = 0;
    for (uint32_t i = 0; i < grid->count; i++)
        explanation->cells[members[i]] = cell_subtract(explanation->cells[members[i]], least);
    if (axes.is_tied)
        explanation->doubt =
            "the square and the triangular lattice fit equally well; --lattice says which";
    return true;
}

static bool settle_grids(Explanation *explanation, Inquiry *inquiry, bool *has_changed,
                         GError **error)
{
    explanation_load(explanation, &inquiry->sheet);
    explanation->doubt = NULL;
    for (uint32_t i = 0; i < explanation->grid_count; i++) {
        const char *doubt = explanation->doubt;
        if (!settle_grid(explanation, &explanation->grids[i], inquiry, error) ||
            !survey_grid(explanation, &explanation->grids[i], has_changed, error))
            return false;
        /* A tie in a small patch beside the main grid decides nothing. */
        if (2 * explanation->grids[i].count <= explanation->placed)
            explanation->doubt = doubt;
    }
    return true;
}

bool explanation_settle(Explanation *explanation, Inquiry *inquiry, GError **error)
{
    Sheet *sheet = &inquiry->sheet;
    /* Closing up lanes changes the steps and trimming the outline, and the axes go by both. */
    bool has_changed = true;
    for (uint32_t round = 1; has_changed; round++) {
        has_changed = false;
        if (!explanation_group(explanation, sheet, error))
            return false;
        explanation->is_plain = round == 1 && explanation->placed == sheet->tree.count;
        if (!settle_grids(explanation, inquiry, &has_changed, error))
            return false;
        if (round == SETTLE_ROUNDS)
            break;
        /* A known size tells better where the grid ends. */
        if (!has_changed && !(explanation->is_plain && is_hasty(inquiry)) &&
            !inquiry->options->size.row &&
            !explanation_trim(explanation, sheet, &has_changed, error))
            return false;
    }
    return true;
}
