/* The facets of a picture, and the order in which to paint them. */
#pragma once

#include "base/array.h"

typedef struct {
    double x[4], y[4], z[4]; /* round it: right, down, and towards the viewer */
    double depth;            /* of its middle */
    uint32_t block, order;
} Facet;

/* By their middles, the farthest first. */
void facets_sort(Facet *facets, size_t count);

/* Each after those that it hides, which their middles do not tell where sizes differ. */
bool facets_stack(Facet *facets, size_t count, GError **error);
