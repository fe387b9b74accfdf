/* The library's door to recover. */
#include "recover/recover.h"

struct GridrecLayout {
    Layout inner;
    uint32_t *component_of; /* by vertex, from 1 */
    size_t vertex_count;
};

static bool choose_options(RecoverOptions *options, const GridrecRecoverOptions *wanted,
                           GError **error)
{
    const unsigned both_dimensions = GRIDREC_RECOVER_2D | GRIDREC_RECOVER_3D;
    const unsigned flags = wanted->flags;
    if (flags & ~(both_dimensions | GRIDREC_RECOVER_NO_WRAP) ||
        (flags & both_dimensions) == both_dimensions)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found flags that are unknown or contradict each other");
    if (!(wanted->time_limit >= 0))
        return fail(error, GRIDREC_ERROR_INVALID, "expected a time limit from 0 up");

    *options = (RecoverOptions){
        .dimensions = flags & GRIDREC_RECOVER_3D   ? 3
                      : flags & GRIDREC_RECOVER_2D ? 2
                                                   : 0,
        .forbids_wraps = flags & GRIDREC_RECOVER_NO_WRAP,
        .seconds = wanted->time_limit > 0 ? wanted->time_limit : DEFAULT_TIME_LIMIT,
    };
    for (size_t i = 0; wanted->lattice && i < PATTERN_COUNT; i++)
        if (g_ascii_strcasecmp(wanted->lattice, PATTERNS[i].name) == 0)
            options->lattice = PATTERNS[i].name;
    return !wanted->lattice || options->lattice ||
           fail(error, GRIDREC_ERROR_INVALID, "found '%s', expected the name of a lattice",
                excerpt(text_of(wanted->lattice)).string);
}

static bool build_network(Network *network, const uint32_t *edges, size_t edge_count,
                          size_t vertex_count, const Watch *watch, GError **error)
{
    if (!check_count(vertex_count, "vertices", 1, MAX_VERTICES, error) ||
        !check_count(edge_count, "edges", 0, MAX_EDGES, error) ||
        (edge_count && !check_given(edges, "edges", error)))
        return false;
    for (size_t i = 0; i < 2 * edge_count; i++)
        if (edges[i] >= vertex_count)
            return fail(error, GRIDREC_ERROR_INVALID,
                        "found vertex %u in edge %zu, expected one below %zu", edges[i], i / 2,
                        vertex_count);
    g_auto(Collector) collector = {0};
    return collector_init(&collector, error) &&
           collect_rows(&collector, edges, edge_count, 2, error) &&
           collect_range(&collector, 0, vertex_count, error) &&
           collector_finish(&collector, network, watch, error);
}

/* The caller's vertices count from 0, and the network's from 1. */
static GArray *export_witness(const Witness *witness)
{
    GArray *vertices = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), (guint)witness->count);
    for (size_t i = 0; i < witness->count; i++)
        g_array_append_vals(vertices, &(uint32_t){witness->vertices[i] - 1}, 1);
    return vertices;
}

GridrecLayout *gridrec_recover(const uint32_t *edges, size_t edge_count, size_t vertex_count,
                               const GridrecRecoverOptions *options, GArray **witness,
                               const GridrecProgress *progress, GError **error)
{
    const Watch watch = {.progress = progress};
    RecoverOptions chosen;
    g_auto(Network) network = {0};
    g_autoptr(GridrecLayout) layout = g_new0(GridrecLayout, 1);
    g_autoptr(GError) failure = NULL;
    if (!choose_options(&chosen, options ? options : &(GridrecRecoverOptions){0}, error) ||
        !build_network(&network, edges, edge_count, vertex_count, &watch, error))
        return NULL;
    if (!recover(&network, &chosen, &layout->inner, &watch, &failure)) {
        if (witness && is_unsolvable(failure))
            *witness = export_witness(&layout->inner.witness);
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }

    if (!(layout->component_of = array_new(uint32_t, vertex_count + 1, error)))
        return NULL;
    layout->vertex_count = vertex_count;
    for (uint32_t i = 0; i < layout->inner.count; i++)
        for (uint32_t k = 0; k < layout->inner.components[i].count; k++)
            layout->component_of[layout->inner.components[i].vertices[k]] = i;
    return g_steal_pointer(&layout);
}

/* NULL unless the component exists and has the axis. */
static const Component *component_with(const GridrecLayout *layout, size_t index, size_t axis)
{
    const Component *component =
        index < layout->inner.count ? &layout->inner.components[index] : NULL;
    return component && axis < component->lattice->dimensions ? component : NULL;
}

size_t gridrec_layout_components(const GridrecLayout *layout)
{
    return layout->inner.count;
}

size_t gridrec_layout_component_of(const GridrecLayout *layout, size_t vertex)
{
    return vertex < layout->vertex_count ? layout->component_of[vertex + 1] : 0;
}

size_t gridrec_layout_position(const GridrecLayout *layout, size_t vertex, size_t axis)
{
    return vertex < layout->vertex_count && axis < MAX_AXES
               ? (size_t)layout->inner.cell_of[vertex + 1].at[axis]
               : 0;
}

size_t gridrec_layout_size(const GridrecLayout *layout, size_t component, size_t axis)
{
    const Component *found = component_with(layout, component, axis);
    return found ? (size_t)found->shape.at[axis] : 0;
}

gboolean gridrec_layout_wraps(const GridrecLayout *layout, size_t component, size_t axis,
                              int32_t *shift, gboolean *mirror)
{
    const Component *found = component_with(layout, component, axis);
    const bool is_twisted = found && axis == found->wraps.twisted;
    if (shift)
        *shift = is_twisted ? component_shift(found) : 0;
    if (mirror)
        *mirror = is_twisted && found->wraps.mirror;
    return found && found->wraps.size.at[axis];
}

const char *gridrec_layout_lattice(const GridrecLayout *layout, size_t component)
{
    const Component *found = component_with(layout, component, 0);
    return found ? found->lattice->pattern->name : NULL;
}

GridrecUniqueness gridrec_layout_uniqueness(const GridrecLayout *layout, size_t component)
{
    const Component *found = component_with(layout, component, 0);
    return found ? found->uniqueness : GRIDREC_UNSETTLED;
}

void gridrec_layout_free(GridrecLayout *layout)
{
    if (layout) {
        layout_clear(&layout->inner);
        array_free(layout->component_of);
    }
    g_free(layout);
}
