/* Local growth as an explanation, for sheets that bend as no one surface does. */
#include "points/explanation.h"

static bool plant(Sheet *sheet, const Explanation *start, GError **error)
{
    sheet_empty(sheet);
    sheet->patch_count = start ? start->grid_count : 0;
    sheet->examined = sheet->regrown = 0;
    sheet->clutter = 0;
    sheet->given = start ? start->cells : NULL;
    if (!array_reserve(&sheet->patches, sheet->patch_count + 1, error))
        return false;
    for (uint32_t i = 0; start && i < start->grid_count; i++)
        sheet->patches[i] = (Patch){.looks = start->grids[i].count};
    for (uint32_t i = 0; start && i < start->placed; i++) {
        const Vertex point = start->members[i];
        sheet_put(sheet, point, cell_subtract(start->cells[point], (Cell){.layer = 1}));
    }
    for (uint32_t i = 0; start && i < start->grid_count; i++)
        sheet->patches[i].extras =
            MIN(sheet->tree.count - start->placed, start->grids[i].count / FIRST_TRIAL);
    return sheet_grow(sheet, UINT32_MAX, error);
}

/* Leaves each placed point's error. */
static bool grow_patches(Sheet *sheet, float *errors, GError **error)
{
    bool has_changed = true;
    if (!find_patches(sheet, error))
        return false;
    const uint32_t free_points = sheet->tree.count - sheet->board.count;
    for (uint32_t i = 0; i < sheet->patch_count; i++)
        sheet->patches[i].extras = MIN(sheet->patches[i].extras, free_points);
    sheet->clutter =
        MIN(free_points / ((double)SURROUNDINGS * (sheet->board.count + 1.0)), MOST_CLUTTER);
    if (!bridge_gaps(sheet, error))
        return false;
    for (uint32_t round = 1; has_changed && round <= POLISHES; round++)
        if (!sheet_polish(sheet, errors, round, &has_changed, error))
            return false;
    return true;
}

/* The grown points each cost what a sample of them does. `room` holds a number for each. */
static void price_grown(Sheet *sheet, Explanation *explanation, SheetGrid *grid, uint32_t stride,
                        Vertex *room)
{
    uint32_t count = 0;
    for (uint32_t i = grid->first; i < grid->first + grid->count; i++)
        if (!sheet_is_given(sheet, explanation->members[i]))
            room[count++] = explanation->members[i];
    double sigma = LEAST_SIGMA;
    const float cost = count ? (float)cost_by_neighbours(sheet, room, count, stride, &sigma) : 0;
    for (uint32_t i = 0; i < count; i++)
        explanation->costs[room[i]] = cost;
    grid->is_joined = count >= SMALLEST_BLOCK * SMALLEST_BLOCK;
    if (2 * count > grid->count)
        grid->model = MODEL_GROWN;
    if (count == grid->count)
        grid->cost = cost_of_frame(sheet, count, sigma);
}

bool propose_patches(Inquiry *inquiry, const Explanation *start, Explanation *explanation,
                     GError **error)
{
    Sheet *sheet = &inquiry->sheet;
    const size_t size = (size_t)sheet->tree.count + 1;
    if (!explanation_init(explanation, sheet, error))
        return false;
    if (start) {
        memcpy(explanation->errors, start->errors, size * sizeof *start->errors);
        memcpy(explanation->costs, start->costs, size * sizeof *start->costs);
    }
    if (!plant(sheet, start, error) || !grow_patches(sheet, explanation->errors, error))
        return false;
    for (uint32_t i = 0; i < sheet->patch_count; i++) {
        const SheetGrid grid =
            start && i < start->grid_count ? start->grids[i] : (SheetGrid){MODEL_GROWN, .cost = 0};
        if (!explanation_add_grid(explanation, grid.model, grid.cost, error))
            return false;
    }
    for (const Vertex *point = sheet->board.trail; point < sheet->board.trail + sheet->board.count;
         point++)
        explanation->cells[*point] =
            cell_add(board_cell(&sheet->board, *point), (Cell){.layer = 1});
    auto_array Vertex *room = array_new(Vertex, sheet->board.count, error);
    if (!room || !explanation_group(explanation, sheet, error))
        return false;
    const uint32_t grown =
        explanation->placed - MIN(explanation->placed, start ? start->placed : 0);
    for (uint32_t i = 0; i < explanation->grid_count; i++)
        price_grown(sheet, explanation, &explanation->grids[i], 1 + grown / COST_SAMPLES, room);
    return true;
}
