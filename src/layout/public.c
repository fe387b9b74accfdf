#include "layout/public.h"

GridrecLayout *layout_publish(Layout *inner, size_t vertex_count, GError **error)
{
    uint32_t *component_of = layout_number_components(inner, vertex_count, error);
    if (!component_of)
        return NULL;
    GridrecLayout *layout = g_new(GridrecLayout, 1);
    *layout = (GridrecLayout){*inner, component_of, vertex_count, NULL};
    *inner = (Layout){0};
    return layout;
}

GStrvBuilder *layout_options(const char *lattice, double time_limit)
{
    GStrvBuilder *options = g_strv_builder_new();
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *named = g_strconcat("lattice=", lattice, NULL);
    g_autofree char *limit =
        g_strconcat("time-limit=", g_ascii_dtostr(digits, sizeof digits, time_limit), NULL);
    if (lattice)
        g_strv_builder_add(options, named);
    if (time_limit != 0)
        g_strv_builder_add(options, limit);
    return options;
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
    if (vertex >= layout->vertex_count)
        return 0;
    return layout->component_of[vertex + 1] ? layout->component_of[vertex + 1] - 1 : GRIDREC_STRAY;
}

size_t gridrec_layout_position(const GridrecLayout *layout, size_t vertex, size_t axis)
{
    return vertex < layout->vertex_count && layout->component_of[vertex + 1] && axis < MAX_AXES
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

double gridrec_layout_fit(const GridrecLayout *layout, size_t component, double *worst)
{
    const PublicFit fit =
        layout->fits && component < layout->inner.count ? layout->fits[component] : (PublicFit){0};
    if (worst)
        *worst = fit.worst;
    return fit.rms;
}

void gridrec_layout_free(GridrecLayout *layout)
{
    if (layout) {
        layout_clear(&layout->inner);
        array_free(layout->component_of);
        array_free(layout->fits);
    }
    g_free(layout);
}
