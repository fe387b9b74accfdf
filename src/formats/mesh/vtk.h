/* Legacy VTK, text or binary; shared by vtk.c, which reads the mesh, and vtk_data.c. */
#pragma once

#include "formats/mesh/numbers.h"

typedef struct {
    MeshFile *file;
    Numbers numbers;
    Row row; /* the keyword line at hand */
    bool is_in_data, is_on_cells;
    uint32_t tuples;     /* after POINT_DATA or CELL_DATA */
    uint32_t components; /* of the last array */
} VtkReader;

static inline bool vtk_sees(const VtkReader *reader, const char *keyword)
{
    return reader->row.count &&
           text_is_among(reader->row.fields[0], (const char *[]){keyword, NULL});
}

/* Reads the next keyword line, past any METADATA. */
bool vtk_next_row(VtkReader *reader, GError **error);

bool vtk_count(const VtkReader *reader, size_t field, uint32_t *count, GError **error);
bool vtk_type(const VtkReader *reader, size_t field, const NumberType **type, GError **error);

/* Reads the section at hand as point, cell or field data. */
bool vtk_read_data(VtkReader *reader, GError **error);
