#include "domino.h"

#include <inttypes.h>

/* How one form spells a table. */
typedef struct {
    const char *row_start, *between_cells, *empty_cell, *row_end, *between_rows;
    bool uses_letters;
} Punctuation;

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzAB";

static void write_cells(const Figure *figure, const uint8_t *values, Punctuation marks,
                        Writer *output)
{
    for (Cell cell = {0}; cell.row < (int32_t)figure->rows; cell.row++) {
        write_string(output, cell.row ? marks.between_rows : "");
        write_string(output, marks.row_start);
        for (cell.column = 0; cell.column < (int32_t)figure->columns; cell.column++) {
            const Vertex vertex = figure_at(figure, cell);
            write_string(output, cell.column ? marks.between_cells : "");
            if (!vertex)
                write_string(output, marks.empty_cell);
            else if (marks.uses_letters)
                write_char(output, LETTERS[values[vertex]]);
            else
                write_number(output, values[vertex]);
        }
        write_string(output, marks.row_end);
    }
}

static void number_chips(const Figure *figure, const Fillings *fillings, uint8_t *chip_of_cell)
{
    uint8_t next = 0;
    for (Vertex cell = 1; cell <= figure->cell_count; cell++)
        chip_of_cell[cell] =
            fillings->partner[cell] < cell ? chip_of_cell[fillings->partner[cell]] : next++;
}

static void write_json(const Figure *figure, const Fillings *fillings, const uint8_t *chips,
                       const char *count, const Job *job)
{
    const Punctuation marks = {"[", ", ", "null", "]", ", ", false};
    Writer *output = job->output;
    write_format(output, "{\"status\": \"solved\", \"shape\": [%u, %u]", figure->rows,
                 figure->columns);
    if (count)
        write_format(output, ", \"count\": \"%s\", \"classes\": \"%" PRIu64 "\"", count,
                     fillings->classes);
    for (int table = 0; job->request.goal != GOAL_COUNT && table <= figure->is_outline; table++) {
        write_string(output, table ? ", \"chips\": [" : ", \"pips\": [");
        write_cells(figure, table ? chips : fillings->number_of_cell, marks, output);
        write_char(output, ']');
    }
    write_string(output, "}\n");
}

void domino_write(const Figure *figure, const Fillings *fillings, const char *count, const Job *job)
{
    uint8_t chips[MAX_CELLS + 1] = {0};
    number_chips(figure, fillings, chips);
    if (job->format == FORMAT_JSON) {
        write_json(figure, fillings, chips, count, job);
        return;
    }
    if (count)
        write_format(job->output, "%s\n", count);
    const bool is_spaced = figure->is_spaced || figure->cell_count / 2 > strlen(LETTERS);
    for (int table = 0; job->request.goal != GOAL_COUNT && table <= figure->is_outline; table++)
        write_cells(figure, table ? chips : fillings->number_of_cell,
                    (Punctuation){"", is_spaced ? " " : "", ".", "\n", "", table && !is_spaced},
                    job->output);
}

bool domino_keep(const Figure *figure, const Fillings *fillings, Solutions *kept, GError **error)
{
    uint8_t chips[MAX_CELLS + 1] = {0};
    number_chips(figure, fillings, chips);
    SolvedCell *cells = solutions_add(kept, figure->rows, figure->columns, error);
    for (size_t i = 0; cells && i < (size_t)figure->rows * figure->columns; i++) {
        const Vertex vertex = figure->vertex_at[i];
        cells[i] = (SolvedCell){.content = vertex ? fillings->number_of_cell[vertex] : -1,
                                .chip = chips[vertex]};
    }
    return cells != NULL;
}
