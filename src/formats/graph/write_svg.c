/* A recovery as a picture: edges, missing edges, holes and seams, and the witness of a failure. */
#include "formats/graph/write.h"

#include "core/board.h"
#include "draw/svg.h"
#include "formats/graph/projection.h"

enum { PITCH = 44, RADIUS = 14, HEADING = 30, SHELF_WIDTH = 900, WINDOW = 12 };

typedef struct {
    Report report;
    const Component *component;
    Projection projection;
    Space space;
    Board board;
    Point origin;
    const Cell *cell_of;
} Canvas;

static Point point_of(const Canvas *canvas, Cell cell)
{
    const Spot spot = project(&canvas->projection, cell);
    return (Point){canvas->origin.x + (int)(spot.x * PITCH),
                   canvas->origin.y + (int)(spot.y * PITCH)};
}

/* A step within the sheet is drawn whole; over a seam or to another layer it is a stub. */
static void draw_step(const Canvas *canvas, Cell cell, uint32_t step, const char *style,
                      bool is_first_end)
{
    const Cell offset = canvas->space.lattice->steps[step];
    const Point from = point_of(canvas, cell);
    Point to = point_of(canvas, cell_add(cell, offset));
    const bool is_seam = !space_is_clear(&canvas->space, cell_add(cell, offset), 0);
    if (canvas->space.lattice->dimensions == 3 && offset.at[0])
        to = (Point){from.x + offset.at[0] * PITCH * 2 / 5, from.y - offset.at[0] * PITCH * 2 / 5};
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
    for (Steps rest = lattice_steps(canvas->space.lattice, cell); rest;) {
        const uint32_t step = take_step(&rest);
        const Vertex index = board_at(&canvas->board, space_step(&canvas->space, cell, step));
        const Vertex other = index ? canvas->component->vertices[index - 1] : NO_VERTEX;
        if (other && projection_has_step(&canvas->projection, cell, canvas->cell_of[other]))
            draw_step(canvas, cell, step, graph_has_edge(graph, vertex, other) ? "edge" : "missing",
                      vertex < other);
    }
}

/* Only a failure's sketch has edges that are no step. */
static void draw_wrong_edges(const Canvas *canvas, Vertex vertex)
{
    FOR_EACH_NEIGHBOUR (neighbour, &canvas->report.network->graph, vertex) {
        const Vertex index = board_at(&canvas->board, canvas->cell_of[neighbour]);
        if (!index || canvas->component->vertices[index - 1] != neighbour || neighbour < vertex ||
            (space_step_between(&canvas->space, canvas->cell_of[vertex],
                                canvas->cell_of[neighbour]) &&
             projection_has_step(&canvas->projection, canvas->cell_of[vertex],
                                 canvas->cell_of[neighbour])))
            continue;
        const Point a = point_of(canvas, canvas->cell_of[vertex]);
        const Point b = point_of(canvas, canvas->cell_of[neighbour]);
        /* Bowed where it would hide behind a row of vertices. */
        const int bow = a.x == b.x || a.y == b.y ? PITCH : 0;
        g_autofree char *path = g_strdup_printf("M%d %dQ%d %d %d %d", a.x, a.y,
                                                (a.x + b.x) / 2 + (a.x == b.x ? bow : 0),
                                                (a.y + b.y) / 2 + (a.y == b.y ? bow : 0), b.x, b.y);
        svg_path(canvas->report.output, "wrong", path);
    }
}

static void draw_vertex(const Canvas *canvas, Vertex vertex)
{
    const char *style =
        witness_has(&canvas->report.recovery->witness, vertex) ? "witness" : "paper outlined";
    Spelling spelling;
    const Text name = network_name(canvas->report.network, vertex, &spelling);
    const Point centre = point_of(canvas, canvas->cell_of[vertex]);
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
static void draw_component(Canvas *canvas, const Component *component, Point origin)
{
    canvas->component = component;
    canvas->projection = projection_of(component, canvas->cell_of);
    canvas->space = space_new(component->lattice, component->wraps);
    canvas->origin = origin;
    for (uint32_t i = 0; i < component->count; i++)
        board_put(&canvas->board, i + 1, canvas->cell_of[component->vertices[i]]);
    draw_holes(canvas);
    for (uint32_t i = 0; i < component->count; i++)
        draw_edges(canvas, component->vertices[i]);
    for (uint32_t i = 0; i < component->count; i++)
        draw_wrong_edges(canvas, component->vertices[i]);
    for (uint32_t i = 0; i < component->count; i++)
        draw_vertex(canvas, component->vertices[i]);
    while (canvas->board.count)
        board_take_back(&canvas->board);
}

/* Sets the components out on shelves, and draws them if asked to. Returns the size of it all. */
static Point arrange(Canvas *canvas, const Component *components, size_t count, bool draws)
{
    Point size = {0, 0};
    Point next = {0, 0};
    for (const Component *component = components; component < components + count; component++) {
        const Spot extent = projection_of(component, canvas->cell_of).size;
        g_autofree char *heading = component->count > 1 && !canvas->report.recovery->witness.count
                                       ? describe_component(component)
                                       : NULL;
        Point box = {(int)(extent.x * PITCH) + PITCH, (int)(extent.y * PITCH) + PITCH};
        const int top = heading ? HEADING : 0;
        box.x = heading ? MAX(box.x, svg_heading_width(heading)) + PITCH / 2 : box.x;
        if (next.x && next.x + box.x > MAX(size.x, SHELF_WIDTH))
            next = (Point){0, size.y + PITCH / 4};
        if (draws && heading)
            svg_heading(canvas->report.output, (Point){next.x, next.y + HEADING / 2}, heading);
        if (draws)
            draw_component(canvas, component,
                           (Point){next.x + PITCH / 2, next.y + top + PITCH / 2});
        next.x += box.x;
        size = (Point){MAX(size.x, next.x), MAX(size.y, next.y + top + box.y)};
    }
    return size;
}

static bool draw(Report report, const Component *components, size_t count, const Cell *cell_of,
                 const char *caption, GError **error)
{
    Canvas canvas = {.report = report, .cell_of = cell_of};
    const bool has_board = board_init(&canvas.board, components[0].count, MAX_AXES, error);
    if (has_board) {
        svg_begin(report.output, arrange(&canvas, components, count, false), caption);
        arrange(&canvas, components, count, true);
        svg_end(report.output);
    }
    board_clear(&canvas.board);
    return has_board;
}

bool write_recovery_svg(Report report, GError **error)
{
    const Recovery *recovery = report.recovery;
    uint64_t cells = 0;
    for (size_t i = 0; i < recovery->count; i++) {
        const Cell shape = recovery->components[i].shape;
        const bool is_flat = recovery->components[i].lattice->dimensions == 2;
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
                    recovery->count, MAX_PICTURE_CELLS);
    return draw(report, recovery->components, recovery->count, recovery->cell_of,
                "Dotted: a missing edge. Small ring: an empty cell. Blue: a seam.", error);
}

/* Cuts the sketch down to the vertices near the witness, and moves those to the origin. */
static void crop(Report report, Component *window, Vertex *vertices, Cell *cell_of)
{
    const Recovery *recovery = report.recovery;
    const Component *sketch = recovery->components;
    Cell centre = recovery->cell_of[sketch->vertices[0]];
    for (size_t i = recovery->witness.count; i-- > 0;)
        for (uint32_t k = 0; k < sketch->count; k++)
            centre = sketch->vertices[k] == recovery->witness.vertices[i]
                         ? recovery->cell_of[sketch->vertices[k]]
                         : centre;

    Cell least = centre;
    Cell most = centre;
    const int32_t reach = sketch->lattice->dimensions == 2 ? WINDOW : WINDOW / 4;
    for (const Vertex *vertex = sketch->vertices; vertex < sketch->vertices + sketch->count;
         vertex++) {
        const Cell offset = cell_subtract(recovery->cell_of[*vertex], centre);
        if (MAX(MAX(ABS(offset.row), ABS(offset.column)), ABS(offset.layer)) > reach)
            continue;
        vertices[window->count++] = *vertex;
        cell_bound(&least, &most, recovery->cell_of[*vertex]);
    }
    for (uint32_t i = 0; i < window->count; i++)
        cell_of[vertices[i]] = cell_subtract(recovery->cell_of[vertices[i]], least);
    for (size_t i = 0; i < 2; i++)
        window->landmarks[i] = cell_subtract(sketch->landmarks[i], least);
    window->shape = cell_add(cell_subtract(most, least), (Cell){.at = {1, 1, 1}});
}

bool write_verdict_svg(Report report, const GError *verdict, GError **error)
{
    if (report.recovery->count == 0) {
        svg_verdict(report.output, verdict->message);
        return true;
    }
    Vertex vertices[(2 * WINDOW + 1) * (2 * WINDOW + 1)];
    Component window = {.lattice = report.recovery->components[0].lattice, .vertices = vertices};
    auto_array Cell *cell_of = array_new(Cell, (size_t)report.network->graph.order + 1, error);
    if (!cell_of)
        return false;
    crop(report, &window, vertices, cell_of);
    return draw(report, &window, 1, cell_of, verdict->message, error);
}
