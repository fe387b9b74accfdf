/* Coordinates for a graph that came off a lattice. */
#pragma once

#include <gridrec/common.h>

G_BEGIN_DECLS

/* A cell for each vertex. Each connected component has a layout of its own. Asked about a vertex,
 * component or axis that does not exist, it gives 0, FALSE or NULL. */
typedef struct GridrecLayout GridrecLayout;

typedef enum {
    GRIDREC_RECOVER_NO_WRAP = 1 << 0,
    GRIDREC_RECOVER_2D = 1 << 1,
    GRIDREC_RECOVER_3D = 1 << 2,
} GridrecRecoverFlags;

/* All zero is the default. */
typedef struct {
    const char *lattice; /* a name such as "heavy-hex"; NULL to recognise it */
    unsigned flags;      /* GridrecRecoverFlags, combined */
    double time_limit;   /* for the search, in seconds; 0 for 10, INFINITY for none */
} GridrecRecoverOptions;

/* Whether the vertices can be given cells in another way, apart from turning, mirroring or shifting
 * the whole. */
typedef enum { GRIDREC_UNSETTLED, GRIDREC_UNIQUE, GRIDREC_NOT_UNIQUE } GridrecUniqueness;

/* Lays out vertices 0 to `vertex_count` - 1. `edges` holds `edge_count` pairs. It and `options` are
 * borrowed for the call; `options` may be NULL. The caller owns the result.
 *
 * If there is no layout and `witness` is not NULL, `*witness` gets up to 40 vertices at the fault,
 * as uint32_t, and the caller owns that array. Linear time for a rigid graph; a loose one is
 * searched. */
GRIDREC_API GridrecLayout *gridrec_recover(const uint32_t *edges, size_t edge_count,
                                           size_t vertex_count,
                                           const GridrecRecoverOptions *options, GArray **witness,
                                           const GridrecProgress *progress, GError **error);

/* The number of components. They count from 0, the largest first. O(1). */
GRIDREC_API size_t gridrec_layout_components(const GridrecLayout *layout);

/* A vertex's component. O(1). */
GRIDREC_API size_t gridrec_layout_component_of(const GridrecLayout *layout, size_t vertex);

/* A vertex's coordinate in its component, from 0. O(1). */
GRIDREC_API size_t gridrec_layout_position(const GridrecLayout *layout, size_t vertex, size_t axis);

/* A component's size along an axis; 0 for axis 2 of a flat one. O(1). */
GRIDREC_API size_t gridrec_layout_size(const GridrecLayout *layout, size_t component, size_t axis);

/* Whether an axis wraps. If so, stepping off its far end turns the other coordinate c into
 * (mirror ? size - 1 - c : c) + shift. Either pointer may be NULL. O(1). */
GRIDREC_API gboolean gridrec_layout_wraps(const GridrecLayout *layout, size_t component,
                                          size_t axis, int32_t *shift, gboolean *mirror);

/* The name of a component's lattice. The string is static. O(1). */
GRIDREC_API const char *gridrec_layout_lattice(const GridrecLayout *layout, size_t component);

/* Whether a component has other layouts. O(1). */
GRIDREC_API GridrecUniqueness gridrec_layout_uniqueness(const GridrecLayout *layout,
                                                        size_t component);

/* Frees a layout, or nothing if it is NULL. O(1). */
GRIDREC_API void gridrec_layout_free(GridrecLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridrecLayout, gridrec_layout_free)

G_END_DECLS
