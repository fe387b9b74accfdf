/* Coordinates for a graph that came off a lattice. */
#pragma once

#include <gridrec/common.h>

G_BEGIN_DECLS

/* Whether the vertices can be given cells in another way, apart from turning, mirroring or shifting
 * the whole. */
typedef enum { GRIDREC_UNSETTLED, GRIDREC_UNIQUE, GRIDREC_NOT_UNIQUE } GridrecUniqueness;

G_END_DECLS
