#include "legend.h"

enum { SWATCH = 22, ROW_HEIGHT = 28, TEXT_GAP = 6, ENTRY_GAP = 16, BASELINE = 16 };

/* Mates stand side by side, so each takes the room of two if any label has one. */
static int entries_a_family(const Legend *legend)
{
    return legend->families < legend->tiles->colours ? 2 : 1;
}

void legend_init(Legend *legend, const TileSet *tiles, int width)
{
    *legend = (Legend){.tiles = tiles};
    int widest = 0;
    for (uint32_t colour = 1; colour <= tiles->colours; colour++) {
        const uint16_t mate = tiles->mate[colour];
        legend->family[colour] = mate < colour ? legend->family[mate] : legend->families++;
        if (tiles->labels[colour])
            widest = MAX(widest, svg_heading_width(tiles->labels[colour]));
    }
    /* That is the width of ordinary prose, and capitals are wider. */
    legend->entry_width = SWATCH + TEXT_GAP + widest * 4 / 3 + ENTRY_GAP;
    const int family_width = entries_a_family(legend) * legend->entry_width;
    legend->columns = MAX(MIN(width / family_width, legend->families), 1);
    const int rows = (legend->families + legend->columns - 1) / legend->columns;
    legend->size = (Point){legend->columns * family_width - ENTRY_GAP, rows * ROW_HEIGHT};
}

const char *legend_tint(const Legend *legend, uint16_t colour)
{
    return colour ? svg_tint(legend->family[colour]) : "paper";
}

static bool is_hollow(const Legend *legend, uint16_t colour)
{
    return legend->tiles->is_second[colour];
}

void legend_draw_emblem(const Legend *legend, Writer *output, uint16_t colour, Point centre)
{
    const uint16_t family = legend->family[colour];
    if (legend->families <= SVG_EMBLEMS) {
        svg_symbol(output, is_hollow(legend, colour) ? "paper outlined" : "ink", centre, family);
    } else {
        g_autofree char *name =
            g_strdup_printf("%s%d", is_hollow(legend, colour) ? "-" : "", family + 1);
        svg_label(output, "label", centre, 8, text_of(name));
    }
}

void legend_draw(const Legend *legend, Writer *output, Point origin)
{
    for (uint16_t colour = 1; colour <= (uint16_t)legend->tiles->colours; colour++) {
        if (!legend->tiles->labels[colour])
            continue;
        const int family = legend->family[colour];
        const int entry =
            family % legend->columns * entries_a_family(legend) + is_hollow(legend, colour);
        const Point corner = {origin.x + entry * legend->entry_width,
                              origin.y + family / legend->columns * ROW_HEIGHT};
        g_autofree char *style = g_strconcat("facet ", legend_tint(legend, colour), NULL);
        svg_rectangle(output, style, corner, (Point){SWATCH, SWATCH}, 0);
        legend_draw_emblem(legend, output, colour,
                           (Point){corner.x + SWATCH / 2, corner.y + SWATCH / 2});
        svg_heading(output, (Point){corner.x + SWATCH + TEXT_GAP, corner.y + BASELINE},
                    legend->tiles->labels[colour]);
    }
}
