/* The public functions of `recover`. */
#include "recover/command.h"

#include "driver/answer.h"
#include "layout/public.h"

GridrecAnswer *gridrec_solve_graph(const uint32_t *edges, size_t edge_count, size_t vertex_count,
                                   const char *const *names, const char *const *options,
                                   const GridrecProgress *progress, GError **error)
{
    return answer_of_arrays(&RECOVER_COMMAND,
                            &(GraphArrays){edges, edge_count, vertex_count, names}, options,
                            progress, error);
}

static GStrv spell_options(GridrecRecoverOptions wanted, GError **error)
{
    const unsigned both_dimensions = GRIDREC_RECOVER_2D | GRIDREC_RECOVER_3D;
    if (wanted.flags & ~(both_dimensions | GRIDREC_RECOVER_NO_WRAP) ||
        (wanted.flags & both_dimensions) == both_dimensions) {
        fail_usage(error, "found flags that are unknown or contradict each other");
        return NULL;
    }
    g_autoptr(GStrvBuilder) options = layout_options(wanted.lattice, wanted.time_limit);
    if (wanted.flags & both_dimensions)
        g_strv_builder_add(options, wanted.flags & GRIDREC_RECOVER_3D ? "dims=3" : "dims=2");
    if (wanted.flags & GRIDREC_RECOVER_NO_WRAP)
        g_strv_builder_add(options, "no-wrap");
    return g_strv_builder_end(options);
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
    g_auto(GStrv) words = spell_options(options ? *options : (GridrecRecoverOptions){0}, error);
    if (!words || !check_count(vertex_count, "vertices", 1, MAX_VERTICES, error))
        return NULL;
    g_autoptr(GridrecAnswer) answer = gridrec_solve_graph(
        edges, edge_count, vertex_count, NULL, (const char *const *)words, progress, error);
    if (witness && answer && is_unsolvable(answer->run.verdict))
        *witness = export_witness(&((RecoverState *)answer->run.state)->layout.witness);
    RecoverState *state = answer_solution(answer, error);
    return state ? layout_publish(&state->layout, vertex_count, error) : NULL;
}
