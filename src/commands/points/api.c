/* The library's entry point to points. */
#include "points/points.h"

#include "layout/public.h"

GridrecLayout *gridrec_points(const double *coordinates, size_t count, size_t dimensions,
                              const GridrecPointsOptions *options, const GridrecProgress *progress,
                              GError **error)
{
    g_auto(Team) team = {0};
    const Monitor monitor = {.progress = progress, .team = &team};
    const GridrecPointsOptions wanted = options ? *options : (GridrecPointsOptions){0};
    const PointSet points = {coordinates, (uint32_t)count, (uint32_t)dimensions};
    const char *names[PATTERN_COUNT + 1];
    list_point_lattices(names);
    PointsOptions chosen = {.seconds = -1};
    g_auto(PointGrids) grids = {0};
    if ((wanted.time_limit != 0 && !choose_time_limit(wanted.time_limit, &chosen.seconds, error)) ||
        !choose_lattice_name(wanted.lattice, names, &chosen.lattice, error) ||
        !check_points(coordinates, count, dimensions, error) ||
        !find_grids(&points, &chosen, &grids, &monitor, error))
        return NULL;

    auto_array PublicFit *fits = array_new(PublicFit, grids.layout.count, error);
    GridrecLayout *layout = fits ? layout_publish(&grids.layout, count, error) : NULL;
    if (!layout)
        return NULL;
    /* What is left of the grids still counts its fits by its layout. */
    grids.layout.count = layout->inner.count;
    for (size_t i = 0; i < layout->inner.count; i++)
        fits[i] = (PublicFit){grids.fits[i].rms, grids.fits[i].worst};
    layout->fits = g_steal_pointer(&fits);
    return layout;
}
