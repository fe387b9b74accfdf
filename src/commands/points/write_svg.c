/* Points where they lie, with their grid lines, gaps and strays. As in an image, y runs down. */
#include "points/write.h"

#include "io/svg.h"
#include "lattice/board.h"
#include "points/plane.h"

#include <math.h>

enum {
    LEAST_SIDE = 600,
    MOST_SIDE = 8000,
    PITCH = 20, /* that the picture grows to give each point */
    BORDER = 30,
    HEADING = 20,
    MOST_HEADINGS = 8,
    MOST_RADIUS = 6,
    NUMBER_FONT = 11,
    NUMBER_GAP = 20,
    NUMBERS_A_SIDE = 6,
};

typedef struct {
    Spot least, most;
} Box;

/* A cell with its point, or with the place where its point is missing. */
typedef struct {
    Cell cell;
    Point centre;
} Site;

typedef struct {
    PointReport report;
    const Layout *layout; /* empty in a refusal */
    Plane plane;
    Box box;
    double scale;
    int top, radius;
    Site *sites; /* of one component; its points come first */
    size_t site_count;
    Board board; /* holds positions among the sites, from 1 */
} Canvas;

static Spot spot_of(const Canvas *canvas, Vertex vertex)
{
    const PointTable *table = canvas->report.table;
    return plane_project(&canvas->plane,
                         table->coordinates + (size_t)(vertex - 1) * table->dimensions);
}

static void box_add(Box *box, Spot spot)
{
    box->least = (Spot){MIN(box->least.x, spot.x), MIN(box->least.y, spot.y)};
    box->most = (Spot){MAX(box->most.x, spot.x), MAX(box->most.y, spot.y)};
}

static double box_side(Box box)
{
    return MAX(box.most.x - box.least.x, box.most.y - box.least.y);
}

static bool box_is_near(Box box, Spot spot, double reach)
{
    return spot.x >= box.least.x - reach && spot.x <= box.most.x + reach &&
           spot.y >= box.least.y - reach && spot.y <= box.most.y + reach;
}

/* A far stray would shrink the grids to a dot, so it is left out. Returns how many are. */
static uint32_t choose_frame(Canvas *canvas)
{
    const Layout *layout = canvas->layout;
    const uint32_t count = canvas->report.table->count;
    Box grids = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < layout->count; i++)
        for (uint32_t k = 0; k < layout->components[i].count; k++)
            box_add(&grids, spot_of(canvas, layout->components[i].vertices[k]));
    uint32_t outside = 0;
    canvas->box = grids;
    for (Vertex vertex = 1; vertex <= count; vertex++) {
        const Spot spot = spot_of(canvas, vertex);
        if (layout->count ? box_is_near(grids, spot, box_side(grids)) : isfinite(spot.x + spot.y))
            box_add(&canvas->box, spot);
        else
            outside++;
    }
    const Cell shape = layout->count ? layout->components->shape : (Cell){0};
    const double across = MAX(sqrt(count), MAX(shape.row, shape.column));
    const double side = CLAMP((double)PITCH * across, (double)LEAST_SIDE, (double)MOST_SIDE);
    canvas->scale = box_side(canvas->box) > 1e-300 ? side / box_side(canvas->box) : 0;
    canvas->radius = (int)CLAMP(side / across / 5, 2, (double)MOST_RADIUS);
    return outside;
}

/* A missing cell may lie outside the box; it is kept within the picture. */
static int pixel_of(const Canvas *canvas, double value, double least, double most)
{
    const double pixel = (double)BORDER + (value - least) * canvas->scale;
    return (int)lround(fmin(fmax(pixel, 0), 2 * BORDER + (most - least) * canvas->scale));
}

static Point point_of(const Canvas *canvas, Spot spot)
{
    const Box box = canvas->box;
    return (Point){pixel_of(canvas, spot.x, box.least.x, box.most.x),
                   pixel_of(canvas, spot.y, box.least.y, box.most.y) + canvas->top};
}

static void add_site(Canvas *canvas, Cell cell, Spot spot)
{
    canvas->sites[canvas->site_count++] = (Site){cell, point_of(canvas, spot)};
    board_put(&canvas->board, (Vertex)canvas->site_count, (Position){.cell = cell});
}

static void draw_lines(const Canvas *canvas, const Component *component)
{
    const Projection projection = projection_of(component, canvas->layout->cell_of);
    for (size_t i = 0; i < canvas->site_count; i++) {
        const Site site = canvas->sites[i];
        Cell offsets[MAX_BONDS];
        const uint32_t degree = projection_bonds(&projection, site.cell, offsets);
        for (uint32_t bond = 0; bond < degree; bond++) {
            const Vertex other = board_at(&canvas->board, cell_add(site.cell, offsets[bond]));
            if (other > i + 1)
                svg_line(canvas->report.output, other > component->count ? "missing" : "divider",
                         site.centre, canvas->sites[other - 1].centre);
        }
    }
}

/* Before the start of a row (axis 0) or a column, in line with it. */
static void draw_number(const Canvas *canvas, uint32_t axis, int32_t number)
{
    const Site *first = NULL;
    const Site *second = NULL;
    for (const Site *site = canvas->sites; site < canvas->sites + canvas->site_count; site++) {
        if (site->cell.at[axis] != number)
            continue;
        if (!first || site->cell.at[1 - axis] < first->cell.at[1 - axis]) {
            second = first;
            first = site;
        } else if (!second || site->cell.at[1 - axis] < second->cell.at[1 - axis]) {
            second = site;
        }
    }
    if (!second)
        return;
    const Spot away = {first->centre.x - second->centre.x, first->centre.y - second->centre.y};
    const double stretch = (double)NUMBER_GAP / MAX(hypot(away.x, away.y), 1);
    g_autofree char *label = g_strdup_printf("%c%d", "rc"[axis], number);
    svg_label(canvas->report.output, "label",
              (Point){first->centre.x + (int)lround(away.x * stretch),
                      first->centre.y + (int)lround(away.y * stretch)},
              NUMBER_FONT, text_of(label));
}

/* A band along a row or column that has no point. */
static void draw_lane(const Canvas *canvas, Cell lane)
{
    const uint32_t axis = lane.row < 0;
    for (const Site *site = canvas->sites; site < canvas->sites + canvas->site_count; site++) {
        const Vertex next =
            site->cell.at[axis] == lane.at[axis]
                ? board_at(&canvas->board, cell_step(site->cell, axis ? DOWN : RIGHT))
                : NO_VERTEX;
        if (next)
            svg_line(canvas->report.output, "lane", site->centre, canvas->sites[next - 1].centre);
    }
}

static void draw_numbers(const Canvas *canvas, Cell shape)
{
    for (uint32_t axis = 0; axis < 2; axis++) {
        /* 1, 2, 5, 10, 20 and so on. */
        int32_t step = 1;
        for (int round = 0; step * NUMBERS_A_SIDE < shape.at[axis]; round++)
            step = round % 3 == 1 ? step * 5 / 2 : step * 2;
        for (int32_t number = 0; number < shape.at[axis]; number += step)
            draw_number(canvas, axis, number);
    }
}

static void draw_dot(const Canvas *canvas, size_t component, Point centre)
{
    g_autofree char *style = g_strconcat("outlined ", svg_tint(component), NULL);
    svg_circle(canvas->report.output, style, centre, canvas->radius);
}

static void draw_grid(Canvas *canvas, size_t index)
{
    const Component *component = &canvas->layout->components[index];
    const GridFit *fit = fit_of(canvas->report.grids, component);
    for (uint32_t i = 0; i < component->count; i++)
        add_site(canvas, canvas->layout->cell_of[component->vertices[i]],
                 spot_of(canvas, component->vertices[i]));
    for (size_t i = 0; i < fit->missing_count; i++)
        add_site(canvas, fit->missing[i].cell, plane_project(&canvas->plane, fit->missing[i].at));
    for (size_t i = 0; i < fit->lane_count; i++)
        draw_lane(canvas, fit->lanes[i]);
    draw_lines(canvas, component);
    for (size_t i = 0; i < canvas->site_count; i++) {
        if (i < component->count)
            draw_dot(canvas, index, canvas->sites[i].centre);
        else
            svg_circle(canvas->report.output, "paper missing", canvas->sites[i].centre,
                       canvas->radius);
    }
    draw_numbers(canvas, component->shape);
    for (; canvas->site_count; canvas->site_count--)
        board_take_back(&canvas->board);
}

/* Draws them if asked to. Returns their width. */
static int arrange_headings(const Canvas *canvas, bool draws)
{
    int width = 0;
    for (size_t i = 0; i < MIN(canvas->layout->count, MOST_HEADINGS); i++) {
        g_autofree char *heading =
            describe_grid(&canvas->layout->components[i], canvas->report.grids);
        width = MAX(width, HEADING + svg_heading_width(heading));
        if (draws) {
            draw_dot(canvas, i, (Point){MOST_RADIUS, (int)i * HEADING});
            svg_heading(canvas->report.output, (Point){HEADING, (int)i * HEADING + 4}, heading);
        }
    }
    return width;
}

static void draw(Canvas *canvas, const GError *verdict)
{
    const Layout *layout = canvas->layout;
    Writer *output = canvas->report.output;
    const uint32_t outside = choose_frame(canvas);
    g_autoptr(GString) caption =
        g_string_new(verdict ? verdict->message
                             : "r: a row. c: a column. Dotted: a missing cell. Red: a stray.");
    bool has_lanes = false;
    for (size_t i = 0; i < layout->count; i++)
        has_lanes |= canvas->report.grids->fits[i].lane_count > 0;
    if (has_lanes)
        g_string_append(caption, " Yellow: an empty lane.");
    if (outside)
        g_string_append_printf(caption, " Strays beyond the picture: %u.", outside);
    canvas->top = (int)MIN(layout->count, MOST_HEADINGS) * HEADING;
    const Point corner = point_of(canvas, canvas->box.most);
    const int headings = arrange_headings(canvas, false);
    svg_begin(output, (Point){MAX(corner.x + BORDER, headings), corner.y + BORDER}, caption->str);
    arrange_headings(canvas, true);
    for (size_t i = 0; i < layout->count; i++)
        draw_grid(canvas, i);
    for (uint32_t i = 0; i < (verdict ? canvas->report.table->count : layout->stray_count); i++) {
        const Spot spot = spot_of(canvas, verdict ? i + 1 : layout->strays[i]);
        if (box_is_near(canvas->box, spot, 0))
            svg_circle(output, verdict ? "ink" : "mark", point_of(canvas, spot),
                       MAX(canvas->radius - 1, 2));
    }
    svg_end(output);
}

bool write_grids_svg(PointReport report, const GError *verdict, GError **error)
{
    const PointSet points = point_table_set(report.table);
    const Layout none = {0};
    Canvas canvas = {.report = report, .layout = verdict ? &none : &report.grids->layout};
    size_t count = points.count;
    for (size_t i = 0; i < canvas.layout->count; i++)
        count += report.grids->fits[i].missing_count;
    if (count > MAX_PICTURE_CELLS && verdict) {
        svg_verdict(report.output, verdict->message);
        return true;
    }
    if (count > MAX_PICTURE_CELLS)
        return fail(
            error, GRIDREC_ERROR_INVALID,
            "a picture of %zu points and missing cells is too large to view; the limit is %d",
            count, MAX_PICTURE_CELLS);

    auto_array Site *sites = array_new(Site, count, error);
    const bool has_room = sites && board_init(&canvas.board, (uint32_t)count, MAX_AXES, error);
    if (has_room) {
        canvas.sites = sites;
        canvas.plane = plane_of(&report.grids->chart);
        draw(&canvas, verdict);
    }
    board_clear(&canvas.board);
    return has_room;
}
