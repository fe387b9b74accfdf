/* The tables of a layout. */
#include "layout/listing.h"

#include "io/expect.h"

enum { WRAP_COLUMNS = 3 };

static bool list_names(const Listing *listing, uint32_t order, Table *table, GError **error)
{
    Spelling spelling;
    if (!table_of_strings(table, order, error))
        return false;
    for (uint32_t row = 0; row < order; row++)
        table_set_string(table, row, listing_name(listing, row + 1, &spelling));
    return true;
}

static bool list_numbers(const Listing *listing, uint32_t order, Table *table, GError **error)
{
    int64_t *numbers = table_of_integers(table, order, 1, error);
    for (uint32_t row = 0; numbers && row < order; row++) {
        Spelling spelling;
        const Text name = listing_name(listing, row + 1, &spelling);
        if (!text_is_digits(name) || !parse_integer(name, &numbers[row]) ||
            numbers[row] > UINT32_MAX)
            numbers[row] = -1;
    }
    return numbers != NULL;
}

static bool list_positions(const Listing *listing, uint32_t order, Table *table, GError **error)
{
    const Layout *layout = listing->layout;
    auto_array uint32_t *component_of = layout_number_components(layout, order, error);
    int64_t *item = component_of ? table_of_integers(table, order, 1 + MAX_AXES, error) : NULL;
    for (Vertex vertex = 1; item && vertex <= order; vertex++) {
        *item++ = (int64_t)component_of[vertex] - 1;
        item = put_cell(item,
                        component_of[vertex] ? layout->cell_of[vertex] : (Cell){.at = {-1, -1, -1}},
                        MAX_AXES);
    }
    return item != NULL;
}

static bool list_shapes(const Layout *layout, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, layout->count, MAX_AXES, error);
    for (size_t i = 0; item && i < layout->count; i++)
        item =
            put_cell(item, layout->components[i].shape, layout->components[i].lattice->dimensions);
    return item != NULL;
}

static bool list_lattices(const Layout *layout, Table *table, GError **error)
{
    if (!table_of_strings(table, layout->count, error))
        return false;
    for (size_t i = 0; i < layout->count; i++)
        table_set_string(table, i, text_of(layout->components[i].lattice->pattern->name));
    return true;
}

static bool list_wraps(const Layout *layout, Table *table, GError **error)
{
    int64_t *item = table_of_integers(table, layout->count, (size_t)WRAP_COLUMNS * MAX_AXES, error);
    for (size_t i = 0; item && i < layout->count; i++) {
        const Component *component = &layout->components[i];
        for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
            const bool is_twisted = axis == component->wraps.twisted;
            *item++ = component->wraps.size.at[axis] != 0;
            *item++ = is_twisted ? component_shift(component) : 0;
            *item++ = is_twisted && component->wraps.mirror;
        }
    }
    return item != NULL;
}

static bool list_uniqueness(const Layout *layout, Table *table, GError **error)
{
    int64_t *items = table_of_integers(table, layout->count, 1, error);
    for (size_t i = 0; items && i < layout->count; i++)
        items[i] = layout->components[i].uniqueness;
    return items != NULL;
}

bool tabulate_layout(const Listing *listing, uint32_t order, GridrecField field, Table *table,
                     GError **error)
{
    switch (field) {
    case GRIDREC_FIELD_NAMES:
        return list_names(listing, order, table, error);
    case GRIDREC_FIELD_NUMBERS:
        return list_numbers(listing, order, table, error);
    case GRIDREC_FIELD_POSITIONS:
        return !listing->layout || list_positions(listing, order, table, error);
    case GRIDREC_FIELD_SHAPES:
        return !listing->layout || list_shapes(listing->layout, table, error);
    case GRIDREC_FIELD_LATTICES:
        return !listing->layout || list_lattices(listing->layout, table, error);
    case GRIDREC_FIELD_WRAPS:
        return !listing->layout || list_wraps(listing->layout, table, error);
    case GRIDREC_FIELD_UNIQUENESS:
        return !listing->layout || list_uniqueness(listing->layout, table, error);
    default:
        return true;
    }
}
