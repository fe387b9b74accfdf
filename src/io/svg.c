#include "io/svg.h"

#include "io/escape.h"

#include <inttypes.h>

enum { CAPTION_GAP = 10, CAPTION_FONT = 13, LINE_HEIGHT = 20, LINE_CHARACTERS = 72 };

static const char SHEET[] =
    "text{font-family:DejaVu Sans,Verdana,sans-serif;fill:#22303c}\n"
    ".label{text-anchor:middle}.caption{fill:#5b6875}.paper{fill:#fff}\n"
    "line,path,rect,circle{stroke-linecap:round;stroke-linejoin:round}\n"
    ".outlined{stroke:#3d4b58;stroke-width:1.5}.ink{fill:#22303c}.mark{fill:#d1495b}\n"
    ".road{stroke:#8795a1;stroke-width:9}.divider{stroke:#8795a1;stroke-width:1}\n"
    ".ivory{fill:#fffdf7;fill-opacity:.45}.hole{fill:none;stroke:#b8c1c9}\n"
    ".facet{stroke:#3d4b58;stroke-width:.4}\n"
    ".edge{stroke:#3d4b58;stroke-width:2.5}.seam{stroke:#2b7fd4;stroke-width:2.5}\n"
    ".missing{stroke:#e8a33d;stroke-width:2;stroke-dasharray:1 4}\n"
    ".lane{stroke:#fdeec9;stroke-width:14}"
    ".wrong{fill:none;stroke:#d1495b;stroke-width:3}"
    ".witness{fill:#fbd5da;stroke:#d1495b;stroke-width:2}\n";

static const struct {
    const char *style, *colour;
} TINTS[] = {
    {"t0", "#a8d5e5"},  {"t1", "#f9d29d"},  {"t2", "#b9e0a5"},  {"t3", "#f4b6c2"},
    {"t4", "#cdb9e6"},  {"t5", "#f7ec9b"},  {"t6", "#9fded0"},  {"t7", "#e0bfa8"},
    {"t8", "#b4c2f2"},  {"t9", "#d6dd8f"},  {"t10", "#f2a995"}, {"t11", "#c9ced4"},
    {"t12", "#e9b3e6"}, {"t13", "#8fc9a0"}, {"t14", "#e3c565"},
};

const char *svg_tint(size_t index)
{
    return TINTS[index % G_N_ELEMENTS(TINTS)].style;
}

/* Paths from the centre, about 12 pixels across. */
static const char *const SYMBOLS[] = {
    "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0",      /* disc */
    "m0-6l6 11h-12",                            /* triangle */
    "m-5-5h10v10h-10",                          /* square */
    "m-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4",         /* cross */
    "m0-6l6 6l-6 6l-6-6",                       /* diamond */
    "m-5-6h10l-10 12h10",                       /* hourglass */
    "m0-7l2 5h5l-4 3l2 5l-5-3l-5 3l2-5l-4-3h5", /* star */
    "m-6-2h12v4h-12",                           /* bar */
};

/* The two cycles have no common factor. */
G_STATIC_ASSERT(G_N_ELEMENTS(SYMBOLS) * G_N_ELEMENTS(TINTS) == SVG_EMBLEMS);

void svg_symbol(Writer *writer, const char *style, Point centre, size_t index)
{
    g_autofree char *path =
        g_strdup_printf("M%d %d%sz", centre.x, centre.y, SYMBOLS[index % G_N_ELEMENTS(SYMBOLS)]);
    svg_path(writer, style, path);
}

bool svg_check_size(uint64_t rows, uint64_t columns, GError **error)
{
    if (MAX(rows, columns) <= MAX_PICTURE_SIDE && rows * columns <= MAX_PICTURE_CELLS)
        return true;
    return fail(error, GRIDREC_ERROR_INVALID,
                "a picture of %" PRIu64 " x %" PRIu64 " cells is too large to view; the limit is "
                "%d cells, and %d along a side",
                rows, columns, MAX_PICTURE_CELLS, MAX_PICTURE_SIDE);
}

/* Characters are about 0.64 of the font size wide. */
static int pixels_for(size_t characters, int font)
{
    return (int)characters * font * 64 / 100;
}

int svg_font_to_fit(size_t characters, int width, int most)
{
    return CLAMP(width * 100 / 64 / (int)CLAMP(characters, 1, 1000), 1, most);
}

static void write_text_element(Writer *writer, const char *style, Point at, int size, Text text)
{
    write_format(writer, "<text class=\"%s\" x=\"%d\" y=\"%d\" font-size=\"%d\">", style, at.x,
                 at.y, size);
    write_xml_text(writer, text);
    write_string(writer, "</text>\n");
}

void svg_heading(Writer *writer, Point start, const char *heading)
{
    write_text_element(writer, "caption", start, CAPTION_FONT, text_of(heading));
}

int svg_heading_width(const char *heading)
{
    return pixels_for(text_width(text_of(heading)), CAPTION_FONT) * 7 / 8;
}

static char *take_wrapped_line(Text *rest)
{
    size_t length = MIN(rest->length, LINE_CHARACTERS);
    while (length < rest->length && rest->bytes[length] != ' ')
        length++;
    char *line = g_strndup(rest->bytes, length);
    *rest = text_after(*rest, MIN(length + 1, rest->length));
    return line;
}

void svg_begin(Writer *writer, Point size, const char *caption)
{
    int width = size.x + 2 * SVG_MARGIN;
    int height = size.y + 2 * SVG_MARGIN + CAPTION_GAP;
    for (Text rest = text_of(caption); rest.length; height += LINE_HEIGHT) {
        g_autofree char *line = take_wrapped_line(&rest);
        const int line_width = svg_heading_width(line) + 2 * SVG_MARGIN;
        width = MAX(width, line_width);
    }
    write_format(writer,
                 "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                 "viewBox=\"%d %d %d %d\">\n<title>",
                 width, height, -SVG_MARGIN, -SVG_MARGIN, width, height);
    write_xml_text(writer, text_of(caption));
    write_format(writer, "</title>\n<style>\n%s", SHEET);
    for (size_t i = 0; i < G_N_ELEMENTS(TINTS); i++)
        write_format(writer, ".%s{fill:%s}", TINTS[i].style, TINTS[i].colour);
    write_string(writer, "\n</style>\n");
    svg_rectangle(writer, "paper", (Point){-SVG_MARGIN, -SVG_MARGIN}, (Point){width, height}, 0);
    Point start = {0, size.y + CAPTION_GAP + LINE_HEIGHT};
    for (Text rest = text_of(caption); rest.length; start.y += LINE_HEIGHT) {
        g_autofree char *line = take_wrapped_line(&rest);
        svg_heading(writer, start, line);
    }
}

void svg_end(Writer *writer)
{
    write_string(writer, "</svg>\n");
}

void svg_line(Writer *writer, const char *style, Point from, Point to)
{
    write_format(writer, "<line class=\"%s\" x1=\"%d\" y1=\"%d\" x2=\"%d\" y2=\"%d\"/>\n", style,
                 from.x, from.y, to.x, to.y);
}

void svg_rectangle(Writer *writer, const char *style, Point corner, Point size, int rounding)
{
    write_format(writer,
                 "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\"/>\n",
                 style, corner.x, corner.y, size.x, size.y, rounding);
}

void svg_circle(Writer *writer, const char *style, Point centre, int radius)
{
    write_format(writer, "<circle class=\"%s\" cx=\"%d\" cy=\"%d\" r=\"%d\"/>\n", style, centre.x,
                 centre.y, radius);
}

void svg_path(Writer *writer, const char *style, const char *path)
{
    write_format(writer, "<path class=\"%s\" d=\"%s\"/>\n", style, path);
}

void svg_label(Writer *writer, const char *style, Point centre, int size, Text text)
{
    /* Not every viewer knows dominant-baseline, so the baseline is moved by hand. */
    write_text_element(writer, style, (Point){centre.x, centre.y + size * 36 / 100}, size, text);
}

void svg_number(Writer *writer, const char *style, Point centre, int size, uint32_t number)
{
    char digits[16];
    g_snprintf(digits, sizeof digits, "%" PRIu32, number);
    svg_label(writer, style, centre, size, text_of(digits));
}

void svg_verdict(Writer *writer, const char *reason)
{
    svg_begin(writer, (Point){0, 0}, reason);
    svg_end(writer);
}
