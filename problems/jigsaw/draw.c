/* Pieces with tabs, or where labels repeat, square tiles that show their labels. */
#include "draw.h"

#include "legend.h"

enum { PITCH = 64, GAP = 40, MARK_INSET = 5, BADGE = 11, LEAST_SHELF = 8 * PITCH, LEGEND_GAP = 20 };

typedef struct {
    const Scene *scene;
    Writer *output;
    Direction first_side; /* the one that the input lists first */
    int font;
    Legend legend; /* of tiles */
} Painter;

/* One cell of one grid, and its top left in the picture. */
typedef struct {
    const Grid *grid;
    Cell cell;
    Port port;
    Point corner;
} Spot;

/* A point of a piece's side: `along` it, counter-clockwise, and `out` from the piece. */
static Point on_side(const Spot *spot, Direction side, int along, int out)
{
    const Point offsets[DIRECTIONS] = {
        [UP] = {PITCH - along, -out},
        [LEFT] = {-out, along},
        [DOWN] = {along, PITCH + out},
        [RIGHT] = {PITCH + out, PITCH - along},
    };
    return (Point){spot->corner.x + offsets[side].x, spot->corner.y + offsets[side].y};
}

static Point centre_of(const Spot *spot)
{
    return on_side(spot, UP, PITCH / 2, -PITCH / 2);
}

static void append_point(GString *path, const char *command, Point point)
{
    g_string_append_printf(path, "%s%d %d", command, point.x, point.y);
}

static bool has_neighbour(const Spot *spot, Direction side)
{
    return grid_at(spot->grid, cell_step(spot->cell, side)) != NO_VERTEX;
}

static bool is_loose(const Painter *painter, const Spot *spot, Direction side)
{
    const uint64_t *labelled = painter->scene->labelled;
    return labelled && !has_neighbour(spot, side) &&
           bits_has(labelled, side_facing(spot->grid, spot->port, side));
}

/* Tabs and sockets alternate like a chessboard, so that neighbours agree. */
static void append_side(GString *path, const Spot *spot, Direction side, bool has_tab)
{
    static const Point tab[] = {{30, 4}, {20, 12}, {32, 12}, {44, 12}, {34, 4}, {39, 0}};
    if (has_tab) {
        const int sign = (spot->cell.row + spot->cell.column + (int)side) % 2 ? 1 : -1;
        append_point(path, "L", on_side(spot, side, 25, 0));
        for (size_t i = 0; i < G_N_ELEMENTS(tab); i++)
            append_point(path, i % 3 ? " " : "C", on_side(spot, side, tab[i].x, tab[i].y * sign));
    }
    append_point(path, "L", on_side(spot, side, PITCH, 0));
}

static void draw_piece(const Painter *painter, const Spot *spot)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) loose = g_string_new(NULL);
    append_point(path, "M", on_side(spot, UP, 0, 0));
    for (Direction side = UP; side < DIRECTIONS; side++) {
        append_side(path, spot, side, has_neighbour(spot, side) || is_loose(painter, spot, side));
        if (is_loose(painter, spot, side)) {
            append_point(loose, "M", on_side(spot, side, 0, 0));
            append_side(loose, spot, side, true);
        }
    }
    bool is_faulty = false;
    for (size_t i = 0; i < MAX_FAULTY; i++)
        is_faulty |= painter->scene->faulty.vertices[i] == piece_of(spot->port);
    g_autofree char *style =
        g_strconcat("outlined ", svg_tint((size_t)(spot->cell.row + spot->cell.column) % 2), NULL);
    svg_path(painter->output, is_faulty ? "witness" : style, path->str);
    if (loose->len)
        svg_path(painter->output, "wrong", loose->str);
}

static void draw_label(const Painter *painter, const Spot *spot, Direction side)
{
    const TileSet *tiles = painter->scene->tiles;
    const uint16_t colour = colour_of_side(tiles, side_facing(spot->grid, spot->port, side));
    g_autoptr(GString) path = g_string_new(NULL);
    append_point(path, "M", on_side(spot, side, 0, 0));
    append_point(path, "L", on_side(spot, side, PITCH, 0));
    append_point(path, "L", centre_of(spot));
    g_autofree char *style = g_strconcat("facet ", legend_tint(&painter->legend, colour), NULL);
    svg_path(painter->output, style, g_string_append_c(path, 'Z')->str);
    if (colour)
        legend_draw_emblem(&painter->legend, painter->output, colour,
                           on_side(spot, side, PITCH / 2, -10));
}

static void draw_tile(const Painter *painter, const Spot *spot)
{
    for (Direction side = UP; side < DIRECTIONS; side++)
        draw_label(painter, spot, side);
    for (Direction side = UP; side < DIRECTIONS; side++)
        svg_line(painter->output, "outlined", on_side(spot, side, 0, 0),
                 on_side(spot, side, PITCH, 0));
    const Point centre = centre_of(spot);
    if (pose_in(spot->grid, spot->port) & FLIPPED)
        svg_rectangle(painter->output, "witness", (Point){centre.x - BADGE, centre.y - BADGE},
                      (Point){2 * BADGE, 2 * BADGE}, 0);
    else
        svg_circle(painter->output, "paper facet", centre, BADGE);
}

static void draw_spot(const Painter *painter, const Spot *spot)
{
    (painter->scene->tiles ? draw_tile : draw_piece)(painter, spot);
    Direction first = UP;
    while (pose_side(pose_in(spot->grid, spot->port), first) != painter->first_side)
        first++;
    const int inset = painter->scene->tiles ? 1 : MARK_INSET;
    const int along = painter->scene->tiles ? 17 : 12;
    g_autoptr(GString) path = g_string_new(NULL);
    append_point(path, "M", on_side(spot, first, along, -inset));
    append_point(path, "L", on_side(spot, first, along - 5, -inset - 8));
    append_point(path, "L", on_side(spot, first, along + 5, -inset - 8));
    svg_path(painter->output, "mark", path->str);
    svg_number(painter->output, "label", centre_of(spot), painter->font,
               spot->port >> spot->grid->side_bits);
}

static void draw_grid(const Painter *painter, const Grid *grid, Point origin)
{
    for (Cell cell = {0}; cell.row < (int32_t)grid->rows; cell.row++) {
        for (cell.column = 0; cell.column < (int32_t)grid->columns; cell.column++) {
            const Point corner = {origin.x + cell.column * PITCH, origin.y + cell.row * PITCH};
            const Spot spot = {grid, cell, grid_at(grid, cell), corner};
            if (spot.port)
                draw_spot(painter, &spot);
        }
    }
}

/* Puts the grids side by side on shelves, about as wide as all of them are high. */
static bool arrange(const Scene *scene, Point *origins, Point *size, GError **error)
{
    int width = LEAST_SHELF;
    int64_t area = 0;
    for (const Grid *grid = scene->grids; grid < scene->grids + scene->count; grid++) {
        if (!svg_check_size(grid->rows, grid->columns, error))
            return false;
        width = MAX(width, (int)grid->columns * PITCH);
        area += (int64_t)(grid->rows * PITCH + GAP) * (grid->columns * PITCH + GAP);
    }
    while ((int64_t)width * width < area)
        width += PITCH;

    Point next = *size = (Point){0, 0};
    for (uint32_t i = 0; i < scene->count; i++) {
        const Point extent = {(int)scene->grids[i].columns * PITCH,
                              (int)scene->grids[i].rows * PITCH};
        origins[i] = next.x + extent.x > width ? (Point){0, size->y + GAP} : next;
        next = (Point){origins[i].x + extent.x + GAP, origins[i].y};
        *size =
            (Point){MAX(size->x, origins[i].x + extent.x), MAX(size->y, origins[i].y + extent.y)};
        if (!svg_check_size((uint64_t)size->y / PITCH, (uint64_t)size->x / PITCH, error))
            return false;
    }
    return true;
}

bool jigsaw_draw(const Scene *scene, const Rules *rules, Writer *output, GError **error)
{
    Point size;
    auto_array Point *origins = array_new(Point, scene->count, error);
    if (!origins || !arrange(scene, origins, &size, error))
        return false;

    g_autofree char *largest = g_strdup_printf("%u", scene->pieces);
    Painter painter = {
        .scene = scene,
        .output = output,
        .first_side = listed_direction(rules, 0),
        .font = scene->tiles ? svg_font_to_fit(strlen(largest), 2 * BADGE - 3, 13)
                             : svg_font_to_fit(strlen(largest), PITCH - 28, 20),
    };
    const Point below = {0, size.y + LEGEND_GAP};
    if (scene->tiles && scene->tiles->colours) {
        legend_init(&painter.legend, scene->tiles, MAX(size.x, LEAST_SHELF));
        size = (Point){MAX(size.x, painter.legend.size.x), below.y + painter.legend.size.y};
    }

    svg_begin(output, size, scene->caption);
    for (uint32_t i = 0; i < scene->count; i++)
        draw_grid(&painter, &scene->grids[i], origins[i]);
    if (painter.legend.tiles)
        legend_draw(&painter.legend, output, below);
    svg_end(output);
    return true;
}
