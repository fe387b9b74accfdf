/* What the parts of the JSON reader share. Jansson keeps no places, so a value of the wrong kind is
 * named by its path. */
#pragma once

#include "recover/read/read.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    Tokenizer *input;
    Collector *collector;
    GString *path;
    GString *names[2];
    GError **error;
    const json_t *nodes; /* the list of them, if the file has one */
    const char *id_key;  /* holds a node's name; NULL if its index is its name */
    bool links_by_index; /* an edge's end is a place in `nodes` */
    size_t edge_size;    /* of the first array in a list of edges */
} JsonReader;

/* Takes the item at an index of an array. */
typedef bool (*TakeItem)(JsonReader *reader, const json_t *item, size_t index);

/* What stands before a pasted list. */
typedef struct {
    uint32_t vertices; /* 0 if it does not say */
    bool names_edges;
} Preamble;

/* json_load.c: the whole input as a tree, or NULL. */
json_t *load_json(Tokenizer *input, Preamble *preamble, GError **error);

/* json_value.c */

#define fail_in_json(reader, format, ...)                                         \
    fail_at((reader)->input, ((Place){1, 1}), (reader)->error, "at $%s: " format, \
            (reader)->path->str, __VA_ARGS__)

bool refuse_value(const JsonReader *reader, const json_t *value, const char *expected);

/* False if the value cannot be a name. */
bool spell_name(GString *name, const json_t *value);

/* Sets one of the reader's two names. */
bool take_name(JsonReader *reader, size_t end, const json_t *value);

/* Collects the edge between the two names, or else the first as a vertex. */
bool collect_names(JsonReader *reader, bool is_edge);

bool take_each(JsonReader *reader, const json_t *array, TakeItem take);

/* json_links.c */

/* An edge's end 0 or 1, or NULL. */
const json_t *end_of_edge(const json_t *edge, size_t end);

/* Finds out how the edges refer to the reader's nodes. */
bool match_ends_to_nodes(JsonReader *reader, const json_t *edges);

bool take_node(JsonReader *reader, const json_t *node, size_t index);
bool take_edge(JsonReader *reader, const json_t *edge, size_t index);

/* json_arrays.c */

/* An edge for each index of two arrays of equal length. */
bool take_columns(JsonReader *reader, const json_t *sources, const json_t *targets);

/* Edges, or two rows that hold their ends. */
bool take_edges(JsonReader *reader, const json_t *array);

/* An array that no key explains: as above, or a matrix, or each vertex's neighbours. */
bool take_bare_array(JsonReader *reader, const json_t *array);
