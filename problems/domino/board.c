#include "domino.h"

bool board_init(Board *board, uint32_t rows, uint32_t columns, GError **error)
{
    *board = (Board){.rows = rows, .columns = columns};
    names_init(&board->chips, 0);
    board->vertex_at = array_new(uint8_t, (size_t)rows * columns, error);
    return board->vertex_at != NULL;
}

void board_clear(Board *board)
{
    g_clear_pointer(&board->vertex_at, array_free);
    names_clear(&board->chips);
}

static size_t index_of(const Board *board, Cell cell)
{
    return (size_t)cell.row * board->columns + (size_t)cell.column;
}

Vertex board_at(const Board *board, Cell cell)
{
    const bool is_inside =
        (uint32_t)cell.row < board->rows && (uint32_t)cell.column < board->columns;
    return is_inside ? board->vertex_at[index_of(board, cell)] : NO_VERTEX;
}

bool board_add_cell(Board *board, Cell cell, Text chip, GError **error)
{
    uint32_t index = 0;
    if (!names_add_word(&board->chips, chip, &index, error))
        return false;
    if (index >= MAX_CHIPS)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found '%s' as chip %u, expected at most %d chips", excerpt(chip).string,
                    index + 1, MAX_CHIPS);

    const uint8_t first = board->first_half[index];
    if (first && board->partner[first])
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found chip '%s' a third time, expected it on two cells", excerpt(chip).string);
    if (first && first != board_at(board, cell_step(cell, UP)) &&
        first != board_at(board, cell_step(cell, LEFT)))
        return fail(
            error, GRIDREC_ERROR_INVALID,
            "found chip '%s' again, expected it next to its other half in row %d, column %d",
            excerpt(chip).string, board->cells[first].row + 1, board->cells[first].column + 1);

    const uint8_t vertex = (uint8_t)++board->cell_count;
    board->cells[vertex] = cell;
    board->vertex_at[index_of(board, cell)] = vertex;
    board->partner[vertex] = first;
    if (first)
        board->partner[first] = vertex;
    else
        board->first_half[index] = vertex;
    return true;
}

bool board_finish(Board *board, Vertex *culprit, GError **error)
{
    const uint32_t chips = board->chips.hashed;
    for (uint32_t chip = 0; chip < chips; chip++) {
        if (board->partner[board->first_half[chip]])
            continue;
        Spelling spelling;
        *culprit = board->first_half[chip];
        return fail(error, GRIDREC_ERROR_INVALID, "found chip '%s' on one cell, expected it on two",
                    excerpt(names_text(&board->chips, chip, &spelling)).string);
    }
    board->numbers = MAX_NUMBERS;
    return chips == MAX_CHIPS || fail(error, GRIDREC_ERROR_INVALID, "found %u chip%s, expected %d",
                                      chips, plural(chips), MAX_CHIPS);
}
