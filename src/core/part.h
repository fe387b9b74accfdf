/* One connected plain graph, with what every attempt to lay it out wants to know. */
#pragma once

#include "core/frontier.h"

typedef struct {
    Graph graph;
    size_t edges;
    uint32_t least_degree, most_degree;
    uint8_t *cycle_degree; /* the degree once the dangling trees are gone; 0 within them */
    Vertex seed;           /* lies in a dense region, where growth is likely to be forced */
} Part;

/* Fills in the rest from `part->graph`. */
bool part_survey(Part *part, const Watch *watch, GError **error);

/* A copy of the part's graph with one edge less. It need not be connected. */
bool part_without_edge(const Part *part, Vertex a, Vertex b, Part *copy, const Watch *watch,
                       GError **error);

void part_clear(Part *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Part, part_clear)
