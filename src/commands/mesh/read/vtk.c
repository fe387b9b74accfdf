/* Legacy VTK's heading and sections, for unstructured grids and polydata. */
#include "mesh/read/vtk.h"

#include "io/words.h"

/* The sections that make up the mesh, each of which may stand once. The cell lists come first. */
enum { SECTION_CELL_TYPES = VTK_LISTS, SECTION_POINTS, SECTIONS };

static const char *const SECTION_NAMES[SECTIONS] = {
    "VERTICES", "LINES", "POLYGONS", "TRIANGLE_STRIPS", "CELLS", "CELL_TYPES", "POINTS"};

bool vtk_word(VtkReader *reader, GError **error)
{
    return tokenizer_next(reader->numbers.input, &reader->word, error);
}

bool vtk_keyword(VtkReader *reader, GError **error)
{
    bool is_read = vtk_word(reader, error);
    while (is_read && vtk_sees(reader, "METADATA"))
        is_read = vtk_read_metadata(reader, error) && vtk_word(reader, error);
    return is_read;
}

bool vtk_number(VtkReader *reader, Range range, uint32_t *value, GError **error)
{
    return vtk_word(reader, error) &&
           token_in_range(reader->numbers.input, &reader->word, range, value, error);
}

bool vtk_type(const VtkReader *reader, const NumberType **type, GError **error)
{
    *type = number_type_named(reader->word.text);
    return *type || fail_expecting(reader->numbers.input, &reader->word, error,
                                   "a type of number, such as float or int");
}

static bool read_points(VtkReader *reader, GError **error)
{
    uint32_t count = 0;
    const NumberType *type = NULL;
    if (!vtk_number(reader, (Range){"the number of points", 0, MAX_NODES}, &count, error) ||
        !vtk_word(reader, error) || !vtk_type(reader, &type, error) ||
        !numbers_begin(&reader->numbers, error))
        return false;
    reader->components = 3;
    reader->file->point_type = type->is_real ? type : DOUBLE_TYPE;
    for (; count > 0; count--)
        if (!numbers_node(&reader->numbers, type, reader->file, error))
            return false;
    return true;
}

static bool read_mesh_section(VtkReader *reader, bool has_seen[SECTIONS], GError **error)
{
    size_t section = 0;
    while (section < SECTIONS && !vtk_sees(reader, SECTION_NAMES[section]))
        section++;
    if (section == SECTIONS)
        return vtk_read_data(reader, error);
    if (has_seen[section])
        return fail_at(reader->numbers.input, reader->word.place, error, "found %s a second time",
                       SECTION_NAMES[section]);
    has_seen[section] = true;
    reader->owner = VTK_OF_MESH;
    reader->components = 1;
    if (section == SECTION_POINTS)
        return read_points(reader, error);
    return section == SECTION_CELL_TYPES ? vtk_read_cell_types(reader, error)
                                         : vtk_read_cells(reader, &reader->lists[section], error);
}

static bool sees_encoding(const VtkReader *reader)
{
    return vtk_sees(reader, "ASCII") || vtk_sees(reader, "BINARY");
}

/* A version line, a title that may be empty, the encoding, and the kind of data set. */
static bool read_head(VtkReader *reader, GError **error)
{
    Tokenizer *input = reader->numbers.input;
    Token line;
    if (!tokenizer_next_line(input, &line, error))
        return false;
    if (!line.text.bytes || !text_matches(line.text, "^\\s*# *vtk DataFile"))
        return fail_expecting(input, &line, error, "'# vtk DataFile Version'");
    reader->has_offsets = text_matches(line.text, "Version\\s+[5-9]");
    if (!tokenizer_following_line(input, &line, error) || !vtk_word(reader, error))
        return false;
    const bool is_at_title = !line.text.length && !sees_encoding(reader);
    if (is_at_title && !(tokenizer_skip_line(input, error) && vtk_word(reader, error)))
        return false;
    if (!sees_encoding(reader))
        return fail_expecting(input, &reader->word, error, "ASCII or BINARY");
    reader->numbers.is_binary = vtk_sees(reader, "BINARY");
    if (reader->numbers.is_binary &&
        !mesh_file_expect_binary(reader->file, reader->word.place, error))
        return false;
    if (!vtk_word(reader, error))
        return false;
    if (!vtk_sees(reader, "DATASET"))
        return fail_expecting(input, &reader->word, error, "DATASET");
    return vtk_word(reader, error) &&
           (vtk_sees(reader, "UNSTRUCTURED_GRID") || vtk_sees(reader, "POLYDATA") ||
            fail_expecting(input, &reader->word, error,
                           "UNSTRUCTURED_GRID or POLYDATA; any other grid is structured already"));
}

static bool read_sections(VtkReader *reader, GError **error)
{
    bool has_seen[SECTIONS] = {false};
    if (!vtk_keyword(reader, error))
        return false;
    while (reader->word.text.bytes && !vtk_sees(reader, "POINT_DATA") &&
           !vtk_sees(reader, "CELL_DATA"))
        if (!read_mesh_section(reader, has_seen, error) || !vtk_keyword(reader, error))
            return false;
    if (!vtk_add_cells(reader, error))
        return false;
    vtk_clear_cells(reader);
    while (reader->word.text.bytes)
        if (!vtk_read_data(reader, error) || !vtk_keyword(reader, error))
            return false;
    return true;
}

bool read_vtk(MeshFile *file, GError **error)
{
    VtkReader reader = {.file = file, .numbers = {.input = file->input, .is_big_endian = true}};
    const bool is_read = read_head(&reader, error) && read_sections(&reader, error);
    vtk_clear_cells(&reader);
    return is_read;
}
