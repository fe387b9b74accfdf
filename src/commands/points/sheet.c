#include "points/sheet.h"

bool sheet_init(Sheet *sheet, const Chart *chart, Budget *budget, GError **error)
{
    return sheet_init_on(sheet, chart, &(Board){0}, budget, error);
}

bool sheet_init_on(Sheet *sheet, const Chart *chart, Board *board, Budget *budget, GError **error)
{
    *sheet = (Sheet){chart, chart->tree, *board, .budget = budget};
    *board = (Board){0};
    sheet_empty(sheet);
    if (!sheet->board.trail) {
        if (!board_init(&sheet->board, chart->tree.count, MAX_AXES, error))
            return false;
        /* One thread fills the board, but all can clear its pages. */
        void *const arrays[] = {sheet->board.assignments, sheet->board.trail, sheet->board.buckets,
                                sheet->board.next_in_bucket};
        for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
            team_populate(sheet_team(sheet), arrays[i], array_bytes(arrays[i]));
    }
    /* Its sites are cells, and there are no slots to fetch. */
    frontier_init(&sheet->frontier, &(Graph){.slots = sheet->board.trail}, budget->monitor);
    return true;
}

void sheet_clear(Sheet *sheet)
{
    board_clear(&sheet->board);
    frontier_clear(&sheet->frontier);
    array_free(sheet->patches);
    array_free(sheet->offers);
}

void sheet_empty(Sheet *sheet)
{
    Board *board = &sheet->board;
    for (; board->count; board->count--) {
        Assignment *last = &board->assignments[board->trail[board->count - 1]];
        *board_bucket(board, last->cell) = NO_VERTEX;
        last->time = 0;
    }
}
