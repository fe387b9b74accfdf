/* Reading a graph from a file of any of the supported formats. */
#pragma once

#include "io/table.h"
#include "recover/network.h"

typedef enum {
    GRAPH_EDGES,
    GRAPH_CSV,
    GRAPH_TSV,
    GRAPH_ADJACENCY,
    GRAPH_DENSE_MATRIX,
    GRAPH_DIMACS,
    GRAPH_METIS,
    GRAPH_MATRIX_MARKET,
    GRAPH_GRAPHML,
    GRAPH_JSON,
    GRAPH_JSON_MAP, /* an object of each vertex's neighbours, whatever the evidence */
    GRAPH_UNKNOWN,  /* to be recognised */
} GraphFormat;

/* Ends with NULL, at GRAPH_UNKNOWN. */
extern const char *const GRAPH_FORMAT_NAMES[];

bool read_graph(Tokenizer *input, GraphFormat format, const TableOptions *options, Network *network,
                GError **error);

/* For the readers: adds the vertices that a header at `place` declares, numbered from `first`. Call
 * it after the edges. */
bool declare_vertices(const Tokenizer *input, Place place, Collector *collector, uint32_t first,
                      uint64_t count, GError **error);

/* Whether the ends so far are numbers, none above n; and whether 0 and n are among them. */
bool ends_are_within(const Collector *collector, uint32_t n, bool *has_zero, bool *has_n);

/* The start of a list that is pasted from a puzzle, as in "Input: n = 4, edges = [". */
#define PASTED_LIST \
    "\\A\\s*(?:input:\\s*)?(?:n\\s*=\\s*(\\d{1,9})[\\s,;]+)?(\\w+)\\s*=\\s*(?=\\[\\s*\\[)"

/* The readers. */
bool read_dimacs(Tokenizer *input, Collector *collector, GError **error);
bool read_metis(Tokenizer *input, Collector *collector, GError **error);
bool read_matrix_market(Tokenizer *input, Collector *collector, GError **error);
bool read_graphml(Tokenizer *input, Collector *collector, GError **error);
bool read_graph_json(Tokenizer *input, bool is_map, Collector *collector, GError **error);

/* Whether the input, which stays unread, is a small METIS graph. If that `is_expected`, a sound
 * start is enough, or a METIS header over rows of numbers that differ in length. */
bool resembles_metis(Tokenizer *input, bool is_expected, bool *resembles, GError **error);
