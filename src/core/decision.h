/* The rules of thumb of the search: which stalled vertex to decide, and which cell to try first. */
#pragma once

#include "core/growth.h"

/* Picks a stalled vertex with few options. NO_VERTEX if none is left. */
Vertex pick_vertex(Growth *growth, Options *options);

/* Drops the options that are too far from a placed vertex for the path to it, and blames that one.
 * It looks past at most `most_forks` vertices that branch. */
bool keep_within_reach(Growth *growth, Vertex vertex, uint32_t most_forks, Options *options,
                       GError **error);

/* What a placed vertex adds to the untidiness of those placed before it. Touching one without an
 * edge outweighs any number of bends. */
int64_t untidiness(const Growth *growth, Vertex vertex);

/* The cell where the vertex lay before an unrelated step back, or else the tidiest. */
uint32_t pick_step(Growth *growth, Vertex vertex, Options options);
