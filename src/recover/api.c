/* The library's door to recover. */
#include "recover/recover.h"

#include "layout/public.h"

static bool choose_options(RecoverOptions *options, const GridrecRecoverOptions *wanted,
                           GError **error)
{
    const unsigned both_dimensions = GRIDREC_RECOVER_2D | GRIDREC_RECOVER_3D;
    const unsigned flags = wanted->flags;
    if (flags & ~(both_dimensions | GRIDREC_RECOVER_NO_WRAP) ||
        (flags & both_dimensions) == both_dimensions)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found flags that are unknown or contradict each other");

    *options = (RecoverOptions){
        .dimensions = flags & GRIDREC_RECOVER_3D   ? 3
                      : flags & GRIDREC_RECOVER_2D ? 2
                                                   : 0,
        .forbids_wraps = flags & GRIDREC_RECOVER_NO_WRAP,
    };
    const char *names[PATTERN_COUNT + 1];
    list_pattern_names(names);
    return choose_time_limit(wanted->time_limit, &options->seconds, error) &&
           choose_lattice_name(wanted->lattice, names, &options->lattice, error);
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
    g_auto(Team) team = {0};
    const Watch watch = {.progress = progress, .team = &team};
    RecoverOptions chosen;
    g_auto(Network) network = {0};
    g_auto(Layout) layout = {0};
    g_autoptr(GError) failure = NULL;
    if (!choose_options(&chosen, options ? options : &(GridrecRecoverOptions){0}, error) ||
        !build_network(&network, edges, edge_count, vertex_count, &watch, error))
        return NULL;
    if (!recover(&network, &chosen, &layout, &watch, &failure)) {
        if (witness && is_unsolvable(failure))
            *witness = export_witness(&layout.witness);
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return layout_publish(&layout, vertex_count, error);
}
