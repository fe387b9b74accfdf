/* Arrays of arrays, which may be edges, two rows of ends, a matrix, or lists of neighbours. The
 * last two are taken only with the shape or the symmetry that edges would not have by chance. */
#include "recover/read/json.h"

/* No lattice comes near it, and it bounds the search for an edge's other listing. */
enum { MOST_NEIGHBOURS = 256 };

static const json_t *entry_at(const json_t *rows, size_t row, size_t column)
{
    return json_array_get(json_array_get(rows, row), column);
}

static size_t row_size(const json_t *rows, size_t row)
{
    return json_array_size(json_array_get(rows, row));
}

bool take_columns(JsonReader *reader, const json_t *sources, const json_t *targets)
{
    for (size_t i = 0; i < json_array_size(sources); i++)
        if (!take_name(reader, 0, json_array_get(sources, i)) ||
            !take_name(reader, 1, json_array_get(targets, i)) || !collect_names(reader, true))
            return false;
    return true;
}

bool take_edges(JsonReader *reader, const json_t *array)
{
    const size_t width = row_size(array, 0);
    if (json_array_size(array) != 2 || width < 3 || width != row_size(array, 1))
        return take_each(reader, array, take_edge);
    monitor_note(reader->input->monitor, "%s: took the two rows for %s", reader->input->source.name,
                 width == 3
                     ? "two edges with weights; if they are the ends of three, put them under "
                       "the key edge_index"
                     : "the edges' first and second ends");
    return width == 3 ? take_each(reader, array, take_edge)
                      : take_columns(reader, json_array_get(array, 0), json_array_get(array, 1));
}

/* Square, and either all 0 and 1, or symmetric with an empty diagonal. */
static bool is_matrix(const json_t *rows, bool *is_binary)
{
    const size_t order = json_array_size(rows);
    bool is_symmetric = true;
    *is_binary = true;
    for (size_t row = 0; row < order; row++) {
        if (row_size(rows, row) != order)
            return false;
        for (size_t column = 0; column < order; column++) {
            const json_t *entry = entry_at(rows, row, column);
            const double value = json_number_value(entry);
            if (!json_is_number(entry))
                return false;
            *is_binary &= value == 0 || value == 1;
            is_symmetric &=
                value == (row == column ? 0 : json_number_value(entry_at(rows, column, row)));
        }
    }
    return order > 2 && (*is_binary || is_symmetric);
}

/* A neighbour may come with its weight. Gives -1 for the null that pads a row, and less for what is
 * no number. */
static json_int_t neighbour_at(const json_t *rows, size_t row, size_t column)
{
    const json_t *entry = entry_at(rows, row, column);
    entry = json_array_size(entry) == 2 ? json_array_get(entry, 0) : entry;
    return json_is_null(entry)                                        ? -1
           : json_is_integer(entry) && json_integer_value(entry) >= 0 ? json_integer_value(entry)
                                                                      : -2;
}

static size_t count_in(const json_t *rows, size_t row, uint64_t vertex)
{
    size_t count = 0;
    for (size_t i = 0; i < row_size(rows, row); i++)
        count += (uint64_t)neighbour_at(rows, row, i) == vertex;
    return count;
}

/* Whether each row lists other rows, numbered from `first`. They must list it in turn, unless
 * several rows are too short or too long to be edges. */
static bool are_neighbours(const json_t *rows, uint32_t first)
{
    size_t odd_rows = 0;
    bool is_mutual = true;
    for (size_t row = 0; row < json_array_size(rows); row++) {
        const size_t size = row_size(rows, row);
        if (!json_is_array(json_array_get(rows, row)) || size > MOST_NEIGHBOURS)
            return false;
        odd_rows += size == 0 ? 2 : size == 1 || (size > 3 && size != row_size(rows, 0));
        for (size_t i = 0; i < size; i++) {
            const json_int_t entry = neighbour_at(rows, row, i);
            const uint64_t other = (uint64_t)entry - first;
            if (entry == -1)
                continue;
            if (other == row || other >= json_array_size(rows) ||
                row_size(rows, other) > MOST_NEIGHBOURS ||
                count_in(rows, row, (uint64_t)entry) != 1)
                return false;
            is_mutual &= count_in(rows, other, row + first) == 1;
        }
    }
    return json_array_size(rows) > 0 && (is_mutual || odd_rows > 1);
}

static bool are_pairs(const json_t *rows)
{
    for (size_t row = 0; row < json_array_size(rows); row++)
        if (row_size(rows, row) != 2)
            return false;
    return true;
}

/* Each row is a vertex, numbered from `first`. */
static bool take_rows(JsonReader *reader, const json_t *rows, bool is_dense, uint32_t first)
{
    monitor_note(reader->input->monitor, "%s: took the rows for %s, numbered from %u",
                 reader->input->source.name,
                 is_dense ? "an adjacency matrix" : "the neighbours of each vertex", first);
    for (size_t row = 0; row < json_array_size(rows); row++)
        for (size_t i = 0; i < row_size(rows, row); i++) {
            const json_int_t other = is_dense ? (json_int_t)i : neighbour_at(rows, row, i);
            const uint32_t ends[] = {(uint32_t)row + first, (uint32_t)other};
            if ((is_dense ? json_number_value(entry_at(rows, row, i)) != 0 : other >= 0) &&
                !collect_rows(reader->collector, ends, 1, 2, reader->error))
                return false;
        }
    return declare_vertices(reader->input, (Place){1, 1}, reader->collector, first,
                            json_array_size(rows), reader->error);
}

static bool refuse_both(const JsonReader *reader, const char *other_reading)
{
    return fail_in_json(reader,
                        "found rows that may be edges or %s, expected {\"edges\": [...]} or an "
                        "object that gives each vertex's neighbours",
                        other_reading);
}

bool take_bare_array(JsonReader *reader, const json_t *array)
{
    const size_t order = json_array_size(array);
    bool is_binary = false;
    if (is_matrix(array, &is_binary))
        return is_binary || order > 3 ? take_rows(reader, array, true, 0)
                                      : refuse_both(reader, "a matrix");
    for (uint32_t first = 0; first < 2; first++) {
        if (!are_neighbours(array, first))
            continue;
        if (first == 0 && order > 1 && are_neighbours(array, 1))
            return refuse_both(reader, "neighbours that count from 0 or from 1");
        if (!are_pairs(array))
            return take_rows(reader, array, false, first);
        /* A triangle is the same either way. */
        if (order > 3)
            return refuse_both(reader, "the neighbours of each vertex");
    }
    return take_edges(reader, array);
}
