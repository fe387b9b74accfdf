/* Coordinates for a graph that came off a lattice. */
#pragma once

#include <gridrec/common.h>

G_BEGIN_DECLS

/* A cell for each vertex. Each connected component has a layout of its own. */
typedef struct GridrecLayout GridrecLayout;

typedef enum {
    GRIDREC_RECOVER_DEFAULT = 0,
    GRIDREC_RECOVER_NO_WRAP = 1 << 0,
    GRIDREC_RECOVER_2D = 1 << 1,
    GRIDREC_RECOVER_3D = 1 << 2,
} GridrecRecoverFlags;

/* Whether the vertices can be given cells in another way, apart from turning, mirroring or shifting
 * the whole. */
typedef enum { GRIDREC_UNSETTLED, GRIDREC_UNIQUE, GRIDREC_NOT_UNIQUE } GridrecUniqueness;

/* Lays out vertices 0 to `vertex_count` - 1. `edges` holds `edge_count` pairs and is borrowed for
 * the call. `lattice` is a name such as "heavy-hex", or NULL to recognise it; `flags` combines
 * GridrecRecoverFlags. The caller owns the result. Linear time for a rigid graph; a loose one is
 * searched for at most `seconds`, 0 meaning without limit. */
GRIDREC_API GridrecLayout *gridrec_recover(const uint32_t *edges, size_t edge_count,
                                           size_t vertex_count, const char *lattice, unsigned flags,
                                           double seconds, const GridrecProgress *progress,
                                           GError **error);

/* The rest take O(1). A vertex, component or axis that does not exist gives 0, FALSE or NULL. */

/* The number of components. They count from 0, the largest first. */
GRIDREC_API size_t gridrec_layout_components(const GridrecLayout *layout);

/* A vertex's component, and its coordinate there along an axis. */
GRIDREC_API size_t gridrec_layout_component_of(const GridrecLayout *layout, size_t vertex);
GRIDREC_API size_t gridrec_layout_position(const GridrecLayout *layout, size_t vertex, size_t axis);

/* A component's size along an axis; 0 for axis 2 of a flat one. */
GRIDREC_API size_t gridrec_layout_size(const GridrecLayout *layout, size_t component, size_t axis);

/* Whether an axis wraps. If so, stepping off its far end turns the other coordinate c into
 * (mirror ? size - 1 - c : c) + shift. Either pointer may be NULL. */
GRIDREC_API gboolean gridrec_layout_wraps(const GridrecLayout *layout, size_t component,
                                          size_t axis, int32_t *shift, gboolean *mirror);

/* The name of a component's lattice. The string is static. */
GRIDREC_API const char *gridrec_layout_lattice(const GridrecLayout *layout, size_t component);

/* Whether a component has other layouts. */
GRIDREC_API GridrecUniqueness gridrec_layout_uniqueness(const GridrecLayout *layout,
                                                        size_t component);

/* Frees a layout, or nothing if it is NULL. */
GRIDREC_API void gridrec_layout_free(GridrecLayout *layout);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GridrecLayout, gridrec_layout_free)

G_END_DECLS
