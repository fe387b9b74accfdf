/* A graph with named vertices, and how to collect one. */
#pragma once

#include "base/monitor.h"
#include "core/names.h"
#include "layout/layout.h"

enum { MAX_EDGES = 1000000000 };

/* Vertices are ordered by name: plain numbers ascending, then the others as they first appear. */
typedef struct {
    Graph graph;
    Names names;
    uint32_t *name_of; /* by vertex */

    Edges overflow; /* sorted; those that found no slot among the MAX_BONDS of one of their ends */
} Network;

void network_clear(Network *network);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Network, network_clear)

static inline Text network_name(const Network *network, Vertex vertex, Spelling *spelling)
{
    return names_text(&network->names, network->name_of[vertex], spelling);
}

Excerpt network_excerpt(const Network *network, Vertex vertex);

/* From pairs of numbers. The vertices are those below `vertex_count`, or for 0 those that occur. */
bool network_of_edges(Network *network, const uint32_t *edges, size_t edge_count,
                      size_t vertex_count, const Monitor *monitor, GError **error);

/* Gives each vertex, in order, a name to be shown by. Names may repeat. */
bool network_rename(Network *network, const char *const *names, GError **error);

typedef struct {
    Names names;
    NameBatch *batch;
    uint32_t *ends; /* pairs of name indices; a lone vertex is paired with itself */
    size_t end_count;
    uint64_t lone_vertices;
} Collector;

bool collector_init(Collector *collector, GError **error);
void collector_clear(Collector *collector);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Collector, collector_clear)

/* Repeated edges count once, and loops only declare their vertex. */
bool collect_edge(Collector *collector, Text a, Text b, GError **error);
bool collect_vertex(Collector *collector, Text name, GError **error);

/* An edge for each row of a table, between its first two numbers. */
bool collect_rows(Collector *collector, const uint32_t *table, size_t rows, size_t columns,
                  GError **error);

/* An edge for each two names. */
bool collect_edges(Collector *collector, NameSource source, Team *team, GError **error);

/* Declares `count` vertices, numbered from `first`. Call it after the edges. */
bool collect_range(Collector *collector, uint32_t first, uint64_t count, GError **error);

/* Brings `ends` up to date. */
bool collector_flush(Collector *collector, GError **error);

/* Empties the collector. */
bool collector_finish(Collector *collector, Network *network, const Monitor *monitor,
                      GError **error);
