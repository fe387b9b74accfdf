/* Legacy VTK, text or binary: after two lines of heading, a stream of words and numbers. */
#pragma once

#include "mesh/read/numbers.h"

/* In the order in which VTK numbers a file's cells, whatever the order of the sections. */
typedef enum { VTK_VERTICES, VTK_LINES, VTK_POLYGONS, VTK_STRIPS, VTK_CELLS, VTK_LISTS } VtkList;

/* Cells' nodes, before their types and numbers are known. */
typedef struct {
    uint32_t *ends, *nodes, *lines;
    size_t count;
} CellList;

typedef struct {
    MeshFile *file;
    Numbers numbers;
    Token word;       /* the last one read */
    bool has_offsets; /* from version 5 on */

    CellList lists[VTK_LISTS];
    uint8_t *types;
    uint32_t type_count;
    Place types_place;

    bool is_in_data, is_on_cells;
    uint32_t tuples; /* after POINT_DATA or CELL_DATA */

    /* What a METADATA section would describe: the last array read. */
    uint32_t components;
    enum { VTK_OF_MESH, VTK_OF_KEPT_DATA, VTK_OF_DROPPED_DATA } owner;
} VtkReader;

static inline bool vtk_sees(const VtkReader *reader, const char *keyword)
{
    return text_is_among(reader->word.text, (const char *[]){keyword, NULL});
}

/* vtk.c. Each reads the next word; vtk_keyword() does so past any METADATA. */
bool vtk_word(VtkReader *reader, GError **error);
bool vtk_keyword(VtkReader *reader, GError **error);
bool vtk_number(VtkReader *reader, Range range, uint32_t *value, GError **error);

/* The word at hand as a type of number. */
bool vtk_type(const VtkReader *reader, const NumberType **type, GError **error);

/* vtk_cells.c. The cells join the mesh once all their sections are read. */
bool vtk_read_cells(VtkReader *reader, CellList *list, GError **error);
bool vtk_read_cell_types(VtkReader *reader, GError **error);
bool vtk_add_cells(VtkReader *reader, GError **error);
void vtk_clear_cells(VtkReader *reader);

/* vtk_data.c. Each reads the section whose keyword is at hand. */
bool vtk_read_data(VtkReader *reader, GError **error);
bool vtk_read_metadata(VtkReader *reader, GError **error);
