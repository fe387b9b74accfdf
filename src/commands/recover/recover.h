/* Gives each connected component of a network the simplest layout that it has. */
#pragma once

#include "layout/layout.h"
#include "recover/network.h"

typedef struct {
    const char *lattice;    /* the name of a built-in one, or NULL to let the cycles decide */
    const Pattern *pattern; /* instead, a user's own; it must outlive the layout */
    uint32_t dimensions;    /* 0 to let the cycles decide */
    bool forbids_wraps;
    bool is_compact; /* the smallest box comes before the other preferences */
    bool is_induced; /* cells that touch must be joined */
    bool repairs;    /* drops the edges that do not fit */
    double seconds;
    Orientation orientation;
} RecoverOptions;

/* If there is no layout, it fails with GRIDREC_ERROR_NO_SOLUTION and leaves a witness. It may then
 * also leave one component, the best picture that there is of the faulty one, and the edges that
 * do not fit that picture as `dropped`. */
bool recover(const Network *network, const RecoverOptions *options, Layout *layout,
             const Monitor *monitor, GError **error);
