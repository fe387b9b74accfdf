/* The parts of a written or tabulated layout that `recover` and `points` share. */
#pragma once

#include "core/names.h"
#include "driver/table.h"
#include "io/writer.h"
#include "layout/layout.h"

typedef struct {
    const Layout *layout;
    const Names *names;
    const uint32_t *name_of; /* by vertex; NULL if the names are in the order of the vertices */
    Writer *output;
} Listing;

static inline uint32_t listing_name_index(const Listing *listing, Vertex vertex)
{
    return listing->name_of ? listing->name_of[vertex] : vertex - 1;
}

static inline Text listing_name(const Listing *listing, Vertex vertex, Spelling *spelling)
{
    return names_text(listing->names, listing_name_index(listing, vertex), spelling);
}

/* In listing_text.c. */

/* Such as "10 x 12 square lattice". The caller frees it. */
GString *describe_shape(const Component *component);

void write_cell(Writer *output, Cell cell, uint32_t dimensions, const char *separator);

/* In quotes if it could be misread. */
void write_name(const Listing *listing, Vertex vertex);

/* A component's heading. The caller frees it. */
typedef char *(*Describe)(const Component *component, const void *data);

/* The first `count` components, each as a table of names. Writes nothing if it fails. */
bool write_name_tables(const Listing *listing, size_t count, Describe describe, const void *data,
                       GError **error);

/* In listing_json.c. */

void write_json_name(const Listing *listing, Vertex vertex);
void write_json_names(const Listing *listing, const Vertex *vertices, size_t count);

/* Writes the members that only one command has, each after a comma. */
typedef void (*WriteMembers)(Writer *output, const Component *component, const void *data);

/* All of the answer but its closing brace. */
void begin_json_layout(const Listing *listing, WriteMembers write_members, const void *data);

/* In tabulate.c: the fields of `order` vertices. The listing's layout is NULL if there is none. */
bool tabulate_layout(const Listing *listing, uint32_t order, GridrecField field, Table *table,
                     GError **error);
