/* The library's entry point to recover. */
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
    const Monitor monitor = {.progress = progress, .team = &team};
    RecoverOptions chosen;
    g_auto(Network) network = {0};
    g_auto(Layout) layout = {0};
    g_autoptr(GError) failure = NULL;
    if (!choose_options(&chosen, options ? options : &(GridrecRecoverOptions){0}, error) ||
        !check_count(vertex_count, "vertices", 1, MAX_VERTICES, error) ||
        !network_of_edges(&network, edges, edge_count, vertex_count, &monitor, error))
        return NULL;
    if (!recover(&network, &chosen, &layout, &monitor, &failure)) {
        if (witness && is_unsolvable(failure))
            *witness = export_witness(&layout.witness);
        g_propagate_error(error, g_steal_pointer(&failure));
        return NULL;
    }
    return layout_publish(&layout, vertex_count, error);
}
