/* The public functions of `points`. */
#include "points/command.h"

#include "driver/answer.h"
#include "layout/public.h"

GridrecAnswer *gridrec_solve_points(const double *coordinates, size_t count, size_t dimensions,
                                    const char *const *options, const GridrecProgress *progress,
                                    GError **error)
{
    return answer_of_arrays(&POINTS_COMMAND, &(PointArrays){coordinates, count, dimensions},
                            options, progress, error);
}

GridrecLayout *gridrec_points(const double *coordinates, size_t count, size_t dimensions,
                              const GridrecPointsOptions *options, const GridrecProgress *progress,
                              GError **error)
{
    const GridrecPointsOptions wanted = options ? *options : (GridrecPointsOptions){0};
    g_autoptr(GStrvBuilder) builder = layout_options(wanted.lattice, wanted.time_limit);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    g_autoptr(GridrecAnswer) answer = gridrec_solve_points(
        coordinates, count, dimensions, (const char *const *)words, progress, error);
    PointsState *state = answer_solution(answer, error);
    if (!state)
        return NULL;

    PointGrids *grids = &state->grids;
    auto_array PublicFit *fits = array_new(PublicFit, grids->layout.count, error);
    GridrecLayout *layout = fits ? layout_publish(&grids->layout, count, error) : NULL;
    if (!layout)
        return NULL;

    for (size_t i = 0; i < layout->inner.count; i++)
        fits[i] = (PublicFit){grids->fits[i].rms, grids->fits[i].worst};
    layout->fits = g_steal_pointer(&fits);
    return layout;
}
