#include "points/sheet.h"

bool sheet_init(Sheet *sheet, const Chart *chart, Budget *budget, GError **error)
{
    *sheet = (Sheet){chart, chart->tree, .budget = budget};
    if (!board_init(&sheet->board, chart->tree.count, MAX_AXES, error))
        return false;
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
