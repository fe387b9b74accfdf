/* A graph's vertices in breadth-first order, one connected component after another. */
#pragma once

#include "core/frontier.h"

typedef struct {
    Frontier frontier;
    uint64_t *seen;
    Vertex *order;
    size_t count; /* how much of `order` is filled */
} Walk;

bool walk_init(Walk *walk, const Graph *graph, const Monitor *monitor, GError **error);
void walk_clear(Walk *walk);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

/* Appends the component of `start`, unless it is there already. */
bool walk_from(Walk *walk, Vertex start, GError **error);
