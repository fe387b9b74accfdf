/* The one way to draw: SVG, in whole pixels, styled by classes that one sheet defines. */
#pragma once

#include "io/writer.h"

typedef struct {
    int x, y;
} Point;

enum { MAX_PICTURE_CELLS = 40000, MAX_PICTURE_SIDE = 2000, SVG_MARGIN = 24 };

/* Refuses a picture that no viewer would show, naming the limits. */
bool svg_check_size(uint64_t rows, uint64_t columns, GError **error);

/* The drawing spans (0, 0) to `size`; a margin and the caption are added around it. */
void svg_begin(Writer *writer, Point size, const char *caption);
void svg_end(Writer *writer);

/* `style` is a list of classes from the sheet in svg.c. */
void svg_line(Writer *writer, const char *style, Point from, Point to);
void svg_rectangle(Writer *writer, const char *style, Point corner, Point size, int rounding);
void svg_circle(Writer *writer, const char *style, Point centre, int radius);
void svg_path(Writer *writer, const char *style, const char *path);
void svg_label(Writer *writer, const char *style, Point centre, int size, Text text);
void svg_number(Writer *writer, const char *style, Point centre, int size, uint32_t number);

/* Small text that starts at a point. */
void svg_heading(Writer *writer, Point start, const char *heading);
int svg_heading_width(const char *heading);

/* The class that fills a shape with one of a cycle of pale colours. */
const char *svg_tint(size_t index);

/* A small shape, one of a cycle. With the tint of the same index, SVG_EMBLEMS look different. */
enum { SVG_EMBLEMS = 120 };
void svg_symbol(Writer *writer, const char *style, Point centre, size_t index);

/* The largest font size, up to `most`, at which that many characters fit in `width`. */
int svg_font_to_fit(size_t characters, int width, int most);

/* A whole picture that holds only the reason why there is no answer. */
void svg_verdict(Writer *writer, const char *reason);
