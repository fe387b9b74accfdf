/* A layout as JSON. */
#include "layout/listing.h"

#include "io/escape.h"

void write_json_name(const Listing *listing, Vertex vertex)
{
    Spelling spelling;
    write_json_string(listing->output, listing_name(listing, vertex, &spelling));
}

void write_json_names(const Listing *listing, const Vertex *vertices, size_t count)
{
    write_char(listing->output, '[');
    for (size_t i = 0; i < count; i++) {
        write_string(listing->output, i ? ", " : "");
        write_json_name(listing, vertices[i]);
    }
    write_char(listing->output, ']');
}

static void write_space(Writer *output, const Component *component)
{
    const Wraps *wraps = &component->wraps;
    const uint32_t dimensions = component->lattice->dimensions;
    write_string(output, "\"lattice\": ");
    write_json_string(output, text_of(component->lattice->pattern->name));
    write_string(output, ", \"shape\": [");
    write_cell(output, component->shape, dimensions, ", ");
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        const bool is_twisted = axis == wraps->twisted;
        write_string(output, axis ? ", " : "], \"wraps\": [");
        if (wraps->size.at[axis])
            write_format(output, "{\"shift\": %d, \"mirror\": %s}",
                         is_twisted ? component_shift(component) : 0,
                         is_twisted && wraps->mirror ? "true" : "false");
        else
            write_string(output, "null");
    }
    write_char(output, ']');
}

static void write_positions(const Listing *listing, const Component *component)
{
    Writer *output = listing->output;
    write_string(output, ", \"positions\": {");
    for (uint32_t i = 0; i < component->count; i++) {
        write_string(output, i ? ", " : "");
        write_json_name(listing, component->vertices[i]);
        write_string(output, ": [");
        write_cell(output, listing->layout->cell_of[component->vertices[i]],
                   component->lattice->dimensions, ", ");
        write_char(output, ']');
    }
    write_char(output, '}');
}

void begin_json_layout(const Listing *listing, WriteMembers write_members, const void *data)
{
    Writer *output = listing->output;
    write_string(output, "{\"status\": \"placed\", \"components\": [");
    for (size_t i = 0; i < listing->layout->count; i++) {
        const Component *component = &listing->layout->components[i];
        write_string(output, i ? ", {" : "{");
        write_space(output, component);
        write_members(output, component, data);
        write_positions(listing, component);
        write_char(output, '}');
    }
    write_char(output, ']');
}
