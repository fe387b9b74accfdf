#include "recover/read/lattice_file.h"

#include "io/expect.h"
#include "lattice/lattice.h"

typedef struct {
    Tokenizer *input;
    LatticeFile *file;
    Token token;   /* the next one */
    GString *cut;  /* behind a token that ran into a comment */
    Place keyword; /* of the line that is being read */
    Basis periods; /* so far */
    Place first_period;
    Place *bond_places;
} Reader;

/* The tokenizer sees a comment only after a gap; here any # starts one. */
static bool advance(Reader *reader, GError **error)
{
    do {
        if (!tokenizer_next(reader->input, &reader->token, error))
            return false;
        const Text text = reader->token.text;
        const char *hash = text.bytes ? memchr(text.bytes, '#', text.length) : NULL;
        if (!hash)
            return true;
        g_string_append_len(g_string_truncate(reader->cut, 0), text.bytes, hash - text.bytes);
        reader->token.text = text_in(reader->cut);
        if (!tokenizer_skip_line(reader->input, error))
            return false;
    } while (!reader->token.text.length);
    return true;
}

static bool line_goes_on(const Reader *reader)
{
    return reader->token.text.bytes && reader->token.place.line == reader->keyword.line;
}

static bool read_name(Reader *reader, GError **error)
{
    LatticeFile *file = reader->file;
    const Text name = reader->token.text;
    if (file->name)
        return fail_at(reader->input, reader->keyword, error, "found a second name, expected one");
    if (!line_goes_on(reader) || !name.length)
        return fail_at(reader->input, reader->keyword, error,
                       "found nothing after 'name', expected a word");
    if (g_utf8_strlen(name.bytes, (gssize)name.length) > MAX_LATTICE_NAME)
        return fail_expecting(reader->input, &reader->token, error,
                              "a name of at most %d characters", MAX_LATTICE_NAME);
    file->pattern.name = file->name = g_strndup(name.bytes, name.length);
    return advance(reader, error) &&
           (!line_goes_on(reader) ||
            fail_expecting(reader->input, &reader->token, error,
                           "the end of the line, since a name is one word"));
}

/* Reads the rest of the line as `count` cells. The first such line sets the number of axes. */
static bool read_cells(Reader *reader, Cell *cells, uint32_t count, GError **error)
{
    int32_t numbers[2 * MAX_AXES] = {0};
    size_t found = 0;
    for (; line_goes_on(reader); found++) {
        int64_t value = 0;
        if (!parse_integer(reader->token.text, &value) || value < -MAX_COORDINATE ||
            value > MAX_COORDINATE)
            return fail_expecting(reader->input, &reader->token, error,
                                  "a whole number from %d to %d", -MAX_COORDINATE, MAX_COORDINATE);
        if (found < G_N_ELEMENTS(numbers))
            numbers[found] = (int32_t)value;
        if (!advance(reader, error))
            return false;
    }

    uint32_t *axes = &reader->file->pattern.dimensions;
    if (!*axes && found != 2 * (size_t)count && found != 3 * (size_t)count)
        return fail_at(reader->input, reader->keyword, error,
                       "found %zu number%s, expected %u in the plane or %u in space", found,
                       plural(found), 2 * count, 3 * count);
    if (*axes && found != (size_t)*axes * count)
        return fail_at(reader->input, reader->keyword, error,
                       "found %zu number%s, expected %u, since the lines above have %u axes", found,
                       plural(found), *axes * count, *axes);
    *axes = (uint32_t)found / count;
    for (uint32_t cell = 0; cell < count; cell++)
        for (uint32_t axis = 0; axis < *axes; axis++)
            cells[cell].at[axis] = numbers[cell * *axes + axis];
    return true;
}

static bool read_period(Reader *reader, GError **error)
{
    Pattern *pattern = &reader->file->pattern;
    const uint32_t known = basis_rank(&reader->periods);
    Cell period = {0};
    if (!read_cells(reader, &period, 1, error))
        return false;
    if (known == pattern->dimensions)
        return fail_at(reader->input, reader->keyword, error,
                       "found a period too many, expected one for each of the %u axes", known);
    if (!basis_add(&reader->periods, period))
        return fail_at(reader->input, reader->keyword, error,
                       "found periods too long to work with, expected shorter ones");
    if (basis_rank(&reader->periods) == known)
        return fail_at(
            reader->input, reader->keyword, error, "%s",
            cell_is_zero(period)
                ? "found a period of zero, expected one that moves the cells"
                : "found a period that depends on those above, expected a new direction");
    pattern->periods[known] = period;
    reader->first_period = known ? reader->first_period : reader->keyword;
    return true;
}

static bool read_bond(Reader *reader, GError **error)
{
    LatticeFile *file = reader->file;
    const size_t index = file->pattern.bond_count;
    if (index == MAX_BOND_LINES)
        return fail_at(reader->input, reader->keyword, error,
                       "found more bonds than the limit of %d", MAX_BOND_LINES);
    if (!array_reserve(&file->bonds, index + 1, error) ||
        !array_reserve(&reader->bond_places, index + 1, error))
        return false;
    reader->bond_places[index] = reader->keyword;
    file->pattern.bonds = (void *)file->bonds; /* C11 cannot add const to an array's items */
    file->pattern.bond_count++;
    return read_cells(reader, file->bonds[index], 2, error);
}

static bool read_line(Reader *reader, GError **error)
{
    static const struct {
        const char *spellings[2];
        bool (*read)(Reader *reader, GError **error);
    } lines[] = {{{"name"}, read_name}, {{"period"}, read_period}, {{"bond"}, read_bond}};
    reader->keyword = reader->token.place;
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        if (text_is_among(reader->token.text, lines[i].spellings))
            return advance(reader, error) && lines[i].read(reader, error);
    return fail_expecting(reader->input, &reader->token, error, "'name', 'period' or 'bond'");
}

/* At the end of the input. A fault of the whole lattice is told at its periods. */
static bool check_pattern(const Reader *reader, GError **error)
{
    const Pattern *pattern = &reader->file->pattern;
    if (!pattern->name)
        return fail_expecting(reader->input, &reader->token, error, "a 'name' line");
    if (basis_rank(&reader->periods) < MAX(pattern->dimensions, 1))
        return fail_expecting(reader->input, &reader->token, error,
                              "a 'period' line for each axis");
    if (!pattern->bond_count)
        return fail_expecting(reader->input, &reader->token, error, "a 'bond' line");
    size_t bond = 0;
    g_autoptr(Lattice) lattice = lattice_new(pattern, &bond, error);
    return located(lattice != NULL, reader->input,
                   bond < pattern->bond_count ? reader->bond_places[bond] : reader->first_period,
                   error);
}

bool read_lattice_file(Tokenizer *input, LatticeFile *file, GError **error)
{
    g_autoptr(GString) cut = g_string_new(NULL);
    Reader reader = {.input = input, .file = file, .cut = cut};
    bool is_sound = advance(&reader, error);
    while (is_sound && reader.token.text.bytes)
        is_sound = read_line(&reader, error);
    is_sound = is_sound && check_pattern(&reader, error);
    array_free(reader.bond_places);
    return is_sound;
}

void lattice_file_clear(LatticeFile *file)
{
    g_free(file->name);
    array_free(file->bonds);
}
