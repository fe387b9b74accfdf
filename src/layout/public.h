/* A layout as the library's callers hold it. */
#pragma once

#include "layout/layout.h"

#include <gridrec/points.h>

typedef struct {
    double rms, worst;
} PublicFit;

struct GridrecLayout {
    Layout inner;
    uint32_t *component_of; /* see layout_number_components() */
    size_t vertex_count;
    PublicFit *fits; /* by component; NULL for a graph's layout */
};

/* Takes over `inner` if it succeeds. */
GridrecLayout *layout_publish(Layout *inner, size_t vertex_count, GError **error);

/* The options that the direct calls share, as the driver takes them. The caller frees them. */
GStrvBuilder *layout_options(const char *lattice, double time_limit);
