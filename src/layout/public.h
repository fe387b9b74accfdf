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

/* For the options of calls that make a layout. */

/* Sets `*name` to the static spelling among `names`, unless `wanted` is NULL. */
bool choose_lattice_name(const char *wanted, const char *const *names, const char **name,
                         GError **error);

bool choose_time_limit(double wanted, double *seconds, GError **error);
