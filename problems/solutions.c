#include "solutions.h"

/* Enough for the largest puzzle's islands. A stream of solutions would else fill any memory. */
enum { MAX_SOLVED_CELLS = 2 * MAX_VERTICES };

void solutions_clear(Solutions *solutions)
{
    array_free(solutions->shapes);
    array_free(solutions->cells);
    array_free(solutions->foreign.pieces);
    array_free(solutions->misfits.pieces);
    g_free(solutions->count);
    g_free(solutions->classes);
    if (solutions->scene)
        solutions->free_scene(solutions->scene);
    *solutions = (Solutions){0};
}

SolvedCell *solutions_add(Solutions *solutions, uint32_t rows, uint32_t columns, GError **error)
{
    const size_t start = solutions->cell_count;
    const size_t end = start + (size_t)rows * columns;
    if (end > MAX_SOLVED_CELLS) {
        set_error(error, GRIDREC_ERROR_INVALID,
                  "found solutions with more cells in all than the limit of %d", MAX_SOLVED_CELLS);
        return NULL;
    }
    if (!array_reserve(&solutions->shapes, solutions->shape_count + 1, error) ||
        !array_reserve(&solutions->cells, end, error))
        return NULL;
    solutions->shapes[solutions->shape_count++] =
        (Cell){.row = (int32_t)rows, .column = (int32_t)columns};
    solutions->cell_count = end;
    return solutions->cells + start;
}

bool piece_list_add(PieceList *list, Vertex piece, GError **error)
{
    if (!array_reserve(&list->pieces, list->count + 1, error))
        return false;
    list->pieces[list->count++] = piece;
    return true;
}
