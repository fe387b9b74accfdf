/* Gives each connected part of a network the simplest layout that it has. */
#pragma once

#include "core/orientation.h"
#include "core/search.h"
#include "recover/network.h"

typedef struct {
    const Lattice *lattice; /* NULL to let the graph's cycles decide */
    uint32_t dimensions;    /* likewise 0 */
    bool forbids_wraps;
    double seconds;
    Orientation orientation;
} RecoverOptions;

typedef struct {
    const Lattice *lattice;
    Wraps wraps;
    Cell shape;
    GridrecUniqueness uniqueness;
    Cell landmarks[2];      /* on a wall, an upright edge's ends; three could meet at the first */
    const Vertex *vertices; /* ascending */
    uint32_t count;
} Component;

typedef struct {
    Component *components; /* the largest first */
    size_t count;
    Vertex *vertices; /* behind the components */
    Cell *cell_of;    /* by vertex */
    Witness witness;
} Recovery;

void recovery_clear(Recovery *recovery);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recovery, recovery_clear)

/* If there is no layout, it fails with GRIDREC_ERROR_NO_SOLUTION and leaves a witness. It may then
 * also leave one component: a sketch of the faulty part, in which not every edge is one step. */
bool recover(const Network *network, const RecoverOptions *options, Recovery *recovery,
             const Watch *watch, GError **error);

/* The twisted seam's shift as users are told it: a mirror turns c into size - 1 - c + shift. */
int32_t component_shift(const Component *component);
