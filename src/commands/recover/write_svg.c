/* A layout as a picture: edges, missing and dropped ones, holes, seams, and a refusal's witness. */
#include "recover/write.h"

#include "io/svg.h"
#include "lattice/board.h"
#include "layout/projection.h"

#include <math.h>

enum { PITCH = 44, RADIUS = 14, HEADING = 30, SHELF_WIDTH = 900, LEGEND_PITCH = 18 };

/* A refusal shows a component whole up to this many cells, and else windows of this radius. */
enum { WHOLE_CELLS = 1600, WINDOW = 12, LATER_WINDOW = 3 };

typedef struct {
    Report report;
    const Component *component;
    Projection projection;
    Space space;
    Board board;
    Point origin;
    const Cell *cell_of;
    Point *centres; /* by vertex; x is 0 for one that is not drawn */
    bool is_refusal;
} Canvas;

static Point point_of(const Canvas *canvas, Cell cell)
{
    const Spot spot = project(&canvas->projection, cell);
    return (Point){canvas->origin.x + (int)(spot.x * (double)PITCH),
                   canvas->origin.y + (int)(spot.y * (double)PITCH)};
}

/* A bond within the sheet is drawn whole; over a seam or to another layer it is a stub. */
static void draw_bond(const Canvas *canvas, Cell cell, Cell offset, const char *style,
                      bool is_first_end)
{
    const Point from = point_of(canvas, cell);
    Point to = point_of(canvas, cell_add(cell, offset));
    const bool is_seam = !space_is_clear(&canvas->space, cell_add(cell, offset), 0);
    if (canvas->space.lattice->dimensions == 3 && offset.at[0])
        to = (Point){from.x + offset.at[0] * PITCH * 2 / 5 + offset.at[2] * PITCH / 8,
                     from.y - offset.at[0] * PITCH * 2 / 5 + offset.at[1] * PITCH / 8};
    else if (is_seam)
        to = (Point){from.x + (to.x - from.x) * 3 / 5, from.y + (to.y - from.y) * 3 / 5};
    else if (!is_first_end)
        return;
    svg_line(canvas->report.output, is_seam && g_str_equal(style, "edge") ? "seam" : style, from,
             to);
}

static void draw_edges(const Canvas *canvas, Vertex vertex)
{
    const Graph *graph = &canvas->report.network->graph;
    const Cell cell = canvas->cell_of[vertex];
    Cell offsets[MAX_BONDS];
    const uint32_t degree = projection_bonds(&canvas->projection, cell, offsets);
    for (uint32_t bond = 0; bond < degree; bond++) {
        const Vertex index =
            board_at(&canvas->board, space_fold(&canvas->space, cell_add(cell, offsets[bond])));
        const Vertex other = index ? canvas->component->vertices[index - 1] : NO_VERTEX;
        if (other && !edges_have(&canvas->report.layout->dropped, vertex, other))
            draw_bond(canvas, cell, offsets[bond],
                      graph_has_edge(graph, vertex, other) ? "edge" : "missing", vertex < other);
    }
}

/* Where a line from a vertex's centre towards a point leaves its circle. */
static Point rim_towards(Point centre, Point target)
{
    const double share =
        (double)RADIUS / fmax(hypot(target.x - centre.x, target.y - centre.y), RADIUS);
    return (Point){centre.x + (int)((target.x - centre.x) * share),
                   centre.y + (int)((target.y - centre.y) * share)};
}

/* They lie over everything, and may run from one component to another. */
static void draw_dropped(const Canvas *canvas)
{
    const Edges *dropped = &canvas->report.layout->dropped;
    for (size_t i = 0; i < dropped->count; i++) {
        const Point a = canvas->centres[dropped->items[i].ends[0]];
        const Point b = canvas->centres[dropped->items[i].ends[1]];
        if (!a.x || !b.x)
            continue;
        /* Bowed where it would run along a row of vertices. */
        const Point bow = {(a.x + b.x) / 2 + (a.x == b.x ? PITCH : 0),
                           (a.y + b.y) / 2 + (a.y == b.y ? PITCH : 0)};
        const Point from = rim_towards(a, bow);
        const Point to = rim_towards(b, bow);
        g_autofree char *path =
            g_strdup_printf("M%d %dQ%d %d %d %d", from.x, from.y, bow.x, bow.y, to.x, to.y);
        svg_path(canvas->report.output, "wrong", path);
    }
}

static bool is_witness(const Witness *witness, Vertex vertex)
{
    for (size_t i = 0; i < witness->count; i++)
        if (witness->vertices[i] == vertex)
            return true;
    return false;
}

static void draw_vertex(const Canvas *canvas, Vertex vertex)
{
    const char *style =
        is_witness(&canvas->report.layout->witness, vertex) ? "witness" : "paper outlined";
    Spelling spelling;
    const Text name = network_name(canvas->report.network, vertex, &spelling);
    const Point centre = point_of(canvas, canvas->cell_of[vertex]);
    canvas->centres[vertex] = centre;
    svg_circle(canvas->report.output, style, centre, RADIUS);
    svg_label(canvas->report.output, "label", centre,
              svg_font_to_fit(text_width(name), 2 * RADIUS - 3, 13), name);
}

static void draw_holes(const Canvas *canvas)
{
    const Cell shape = canvas->component->shape;
    for (int32_t i = 0; i < shape.row * shape.column * shape.layer; i++) {
        const Cell cell = {.at = {i / shape.layer / shape.column, i / shape.layer % shape.column,
                                  i % shape.layer}};
        if (!board_at(&canvas->board, cell) && projection_has_cell(&canvas->projection, cell))
            svg_circle(canvas->report.output, "hole", point_of(canvas, cell), 3);
    }
}

/* The board holds positions in the component's list, from 1, and is left empty again. */
static void draw_component(Canvas *canvas, const Component *component, Point origin,
                           bool shows_holes)
{
    canvas->component = component;
    canvas->projection = projection_of(component, canvas->cell_of);
    canvas->space = space_new(component->lattice, component->wraps);
    canvas->origin = origin;
    for (uint32_t i = 0; i < component->count; i++)
        board_put(&canvas->board, i + 1,
                  (Position){.cell = canvas->cell_of[component->vertices[i]]});
    if (shows_holes)
        draw_holes(canvas);
    for (uint32_t i = 0; i < component->count; i++)
        draw_edges(canvas, component->vertices[i]);
    for (uint32_t i = 0; i < component->count; i++)
        draw_vertex(canvas, component->vertices[i]);
    while (canvas->board.count)
        board_take_back(&canvas->board);
}

/* A stencil's steps from one cell, layer beside layer. Draws them if asked to, and returns their
 * size. */
static Point draw_stencil(Writer *output, const Component *component, Point corner, bool draws)
{
    const Lattice *lattice = component->lattice;
    const int reach = lattice->reach;
    const int side = (2 * reach + 1) * LEGEND_PITCH;
    const int layers = lattice->dimensions == 3 ? 2 * reach + 1 : 1;
    const Cell shape = {.at = {layers, 2 * reach + 1, 2 * reach + 1}};
    Cell at = {0};
    for (size_t i = 0; draws && i < cell_volume(shape); i++, cell_advance(&at, shape)) {
        const Cell step = layers > 1 ? cell_subtract(at, (Cell){.at = {reach, reach, reach}})
                                     : (Cell){.at = {at.column - reach, at.layer - reach}};
        const bool is_step = lattice_nearby(lattice, 0, combine(component->axes, step)).to;
        const Point centre = {corner.x + at.row * (side + LEGEND_PITCH) +
                                  (2 * at.layer + 1) * LEGEND_PITCH / 2,
                              corner.y + HEADING + (2 * at.column + 1) * LEGEND_PITCH / 2};
        svg_circle(output,
                   is_step              ? "witness"
                   : cell_is_zero(step) ? "paper outlined"
                                        : "hole",
                   centre, is_step || cell_is_zero(step) ? LEGEND_PITCH / 3 : 1);
    }
    const char *heading = layers > 1 ? "The stencil, layer by layer" : "The stencil";
    if (draws)
        svg_heading(output, (Point){corner.x, corner.y + HEADING / 2}, heading);
    return (Point){MAX(layers * (side + LEGEND_PITCH), svg_heading_width(heading)), HEADING + side};
}

/* Sets the components out on shelves, and draws them if asked to. Returns the size of it all. */
static Point arrange(Canvas *canvas, const Component *components, size_t count, bool draws)
{
    Point size = {0, 0};
    Point next = {0, 0};
    for (const Component *component = components; component < components + count; component++) {
        const Spot extent = projection_of(component, canvas->cell_of).size;
        g_autofree char *heading =
            component->count > 1 && !canvas->is_refusal ? describe_component(component) : NULL;
        Point box = {(int)(extent.x * (double)PITCH) + PITCH,
                     (int)(extent.y * (double)PITCH) + PITCH};
        const int top = heading ? HEADING : 0;
        box.x = heading ? MAX(box.x, svg_heading_width(heading)) + PITCH / 2 : box.x;
        if (next.x && next.x + box.x > MAX(size.x, SHELF_WIDTH))
            next = (Point){0, size.y + PITCH / 4};
        if (draws && heading)
            svg_heading(canvas->report.output, (Point){next.x, next.y + HEADING / 2}, heading);
        /* A later window may lack vertices only because an earlier one has them. */
        if (draws)
            draw_component(canvas, component, (Point){next.x + PITCH / 2, next.y + top + PITCH / 2},
                           !canvas->is_refusal || component == components);
        next.x += box.x;
        size = (Point){MAX(size.x, next.x), MAX(size.y, next.y + top + box.y)};
    }
    if (count == 0 || !lattice_is_stencil(components->lattice))
        return size;
    const Point legend = draw_stencil(canvas->report.output, components, (Point){0, size.y}, draws);
    return (Point){MAX(size.x, legend.x), size.y + legend.y};
}

static bool draw(Canvas canvas, const Component *components, size_t count, const char *caption,
                 GError **error)
{
    const Report report = canvas.report;
    uint32_t most = 0;
    for (size_t i = 0; i < count; i++)
        most = MAX(most, components[i].count);
    auto_array Point *centres = array_new(Point, (size_t)report.network->graph.order + 1, error);
    canvas.centres = centres;
    const bool has_room = centres && board_init(&canvas.board, most, MAX_AXES, error);
    if (has_room) {
        svg_begin(report.output, arrange(&canvas, components, count, false), caption);
        arrange(&canvas, components, count, true);
        draw_dropped(&canvas);
        svg_end(report.output);
    }
    board_clear(&canvas.board);
    return has_room;
}

bool write_layout_svg(Report report, GError **error)
{
    const Layout *layout = report.layout;
    uint64_t cells = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const Cell shape = layout->components[i].shape;
        const bool is_flat = layout->components[i].lattice->dimensions == 2;
        const uint64_t rows = (uint64_t)(is_flat ? shape.row : shape.column);
        const uint64_t columns =
            is_flat ? (uint64_t)shape.column : (uint64_t)shape.row * (uint64_t)shape.layer;
        if (!svg_check_size(rows, columns, error))
            return false;
        cells += rows * columns;
    }
    if (cells > MAX_PICTURE_CELLS)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "a picture of these %zu components is too large to view; the limit is %d cells",
                    layout->count, MAX_PICTURE_CELLS);
    g_autofree char *caption =
        g_strconcat("Dotted: a missing edge. Small ring: an empty cell. Blue: a seam.",
                    layout->dropped.count ? " Red: a dropped edge." : "", NULL);
    return draw((Canvas){.report = report, .cell_of = layout->cell_of}, layout->components,
                layout->count, caption, error);
}

/* The pieces of a refusal's picture. No vertex is in two of them. */
typedef struct {
    const Layout *layout;
    Component windows[MAX_WITNESS + 1];
    size_t count;
    Vertex *unused; /* room for the next window's vertices */
    Cell *cell_of;  /* by vertex, within its window */
    uint64_t *shown;
} Windows;

static bool component_has(const Component *component, Vertex vertex)
{
    for (uint32_t i = 0; i < component->count; i++)
        if (component->vertices[i] == vertex)
            return true;
    return false;
}

static Component *open_window(Windows *windows)
{
    Component *window = &windows->windows[windows->count++];
    *window = windows->layout->components[0];
    window->vertices = windows->unused;
    window->count = 0;
    return window;
}

static void show_vertex(Windows *windows, Component *window, Vertex vertex, Cell cell)
{
    *windows->unused++ = vertex;
    window->count++;
    windows->cell_of[vertex] = cell;
    bits_add(windows->shown, vertex);
}

static void add_whole(Windows *windows)
{
    const Component *whole = windows->layout->components;
    Component *window = open_window(windows);
    for (uint32_t i = 0; i < whole->count; i++)
        show_vertex(windows, window, whole->vertices[i],
                    windows->layout->cell_of[whole->vertices[i]]);
}

/* The vertices near one, moved to the origin. One that the layout left out stands alone. */
static void add_window(Windows *windows, Vertex middle)
{
    const Component *whole = windows->layout->components;
    const Cell *cell_of = windows->layout->cell_of;
    const int32_t reach = windows->count || whole->lattice->dimensions == 3 ? LATER_WINDOW : WINDOW;
    Component *window = open_window(windows);
    window->wraps = (Wraps){0};
    window->shape = (Cell){.at = {1, 1, 1}};
    if (!component_has(whole, middle)) {
        window->origin = whole->lattice->sublattices[0].cell;
        show_vertex(windows, window, middle, (Cell){0});
        return;
    }

    Cell least = cell_of[middle];
    Cell most = least;
    for (const Vertex *vertex = whole->vertices; vertex < whole->vertices + whole->count;
         vertex++) {
        const Cell offset = cell_subtract(cell_of[*vertex], cell_of[middle]);
        if (MAX(MAX(ABS(offset.row), ABS(offset.column)), ABS(offset.layer)) > reach ||
            bits_has(windows->shown, *vertex))
            continue;
        show_vertex(windows, window, *vertex, cell_of[*vertex]);
        cell_bound(&least, &most, cell_of[*vertex]);
    }
    for (uint32_t i = 0; i < window->count; i++)
        windows->cell_of[window->vertices[i]] = cell_subtract(cell_of[window->vertices[i]], least);
    window->origin = component_pattern_cell(whole, least);
    window->shape = cell_add(window->shape, cell_subtract(most, least));
}

/* Shows all of the witness, and the ends of as many dropped edges as there is room for. */
static void choose_windows(Windows *windows)
{
    const Layout *layout = windows->layout;
    const Cell shape = layout->components->shape;
    Witness wanted = layout->witness;
    for (size_t i = 0; i < 2 * MIN(layout->dropped.count, MAX_WITNESS); i++)
        witness_add(&wanted, layout->dropped.items[i / 2].ends[i % 2]);
    if ((double)shape.row * shape.column * shape.layer <= (double)WHOLE_CELLS)
        add_whole(windows);
    for (size_t i = 0; i < wanted.count; i++)
        if (!bits_has(windows->shown, wanted.vertices[i]))
            add_window(windows, wanted.vertices[i]);
    if (!windows->count)
        add_window(windows, layout->components->vertices[0]);
}

bool write_verdict_svg(Report report, const GError *verdict, GError **error)
{
    if (!is_unsolvable(verdict) || !report.layout->count || !report.layout->components->count) {
        svg_verdict(report.output, verdict->message);
        return true;
    }
    const size_t order = report.network->graph.order;
    auto_array Vertex *vertices = array_new(Vertex, order, error);
    auto_array Cell *cell_of = vertices ? array_new(Cell, order + 1, error) : NULL;
    auto_array uint64_t *shown = cell_of ? bits_new(order, error) : NULL;
    if (!shown)
        return false;
    Windows windows = {
        .layout = report.layout, .unused = vertices, .cell_of = cell_of, .shown = shown};
    choose_windows(&windows);
    return draw((Canvas){.report = report, .cell_of = cell_of, .is_refusal = true}, windows.windows,
                windows.count, verdict->message, error);
}
