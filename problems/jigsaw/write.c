#include "write.h"
#include "pieces.h"

#include "io/verdict.h"

/* What a table shows of each piece. */
typedef enum { FIELD_PIECE, FIELD_TURN, FIELD_FLIPPED } Field;

uint32_t turn_of(Pose pose, const Request *request)
{
    const char *sides = sides_of(request);
    return (uint32_t)(strchr(sides, CONTEST_SIDES[pose_side(pose, UP)]) - sides);
}

static void write_cell(const Job *job, const Grid *grid, Port port, Field field)
{
    Writer *output = job->output;
    const Pose pose = pose_in(grid, port);
    if (!port) {
        write_string(output, job->format == FORMAT_JSON ? "null" : ".");
    } else if (field == FIELD_FLIPPED) {
        write_string(output, pose & FLIPPED ? "true" : "false");
    } else if (field == FIELD_TURN) {
        write_number(output, turn_of(pose, &job->request));
    } else {
        write_number(output, port >> grid->side_bits);
        if (job->format == FORMAT_TEXT && job->request.shows_turns) {
            write_char(output, '/');
            write_number(output, turn_of(pose, &job->request));
            write_string(output, pose & FLIPPED ? "f" : "");
        }
    }
}

static void write_field(const Job *job, const Grid *grid, Field field)
{
    Writer *output = job->output;
    const Request *request = &job->request;
    const bool is_json = job->format == FORMAT_JSON;

    /* Plain numbers have a much faster writer. */
    if (field != FIELD_FLIPPED && !request->is_partial && !request->shows_turns &&
        (field == FIELD_PIECE || !request->sides)) {
        (is_json ? write_json_table : write_table)(
            output, (NumberTable){grid->cells, grid->rows, grid->columns,
                                  field == FIELD_PIECE ? grid->side_bits : 0,
                                  field == FIELD_PIECE ? UINT32_MAX : PIECE_SIDES - 1});
        return;
    }
    const char *gap = is_json ? ", " : " ";
    const Port *cell = grid->cells;
    write_string(output, is_json ? "[[" : "");
    for (uint32_t row = 0; row < grid->rows; row++) {
        write_string(output, !row ? "" : is_json ? "], [" : "\n");
        for (uint32_t column = 0; column < grid->columns; column++) {
            write_string(output, column ? gap : "");
            write_cell(job, grid, *cell++, field);
        }
    }
    write_string(output, is_json ? "]]" : "\n");
}

/* In JSON, the members of an object. */
static void write_grid(const Job *job, const Grid *grid)
{
    const bool is_json = job->format == FORMAT_JSON;
    write_format(job->output, is_json ? "\"shape\": [%u, %u], \"pieces\": " : "%u %u\n", grid->rows,
                 grid->columns);
    write_field(job, grid, FIELD_PIECE);
    if (is_json) {
        write_string(job->output, ", \"turns\": ");
        write_field(job, grid, FIELD_TURN);
    }
    if (is_json && job->request.allows_flips) {
        write_string(job->output, ", \"flipped\": ");
        write_field(job, grid, FIELD_FLIPPED);
    }
}

bool jigsaw_write(const Grid *grid, const TileSet *tiles, const Job *job, GError **error)
{
    if (job->format == FORMAT_SVG) {
        g_autofree char *caption = g_strdup_printf(
            "%u x %u pieces; each arrow points at its piece's first side%s", grid->rows,
            grid->columns,
            job->request.allows_flips ? ", and a red square is a flipped piece" : "");
        const Scene scene = {.grids = grid,
                             .count = 1,
                             .pieces = grid->rows * grid->columns,
                             .caption = caption,
                             .tiles = tiles};
        return jigsaw_draw(&scene, job, error);
    }
    write_string(job->output, job->format == FORMAT_JSON ? "{\"status\": \"solved\", " : "");
    write_grid(job, grid);
    write_string(job->output, job->format == FORMAT_JSON ? "}\n" : "");
    return true;
}

static void write_piece_list(Writer *output, const char *key, const uint64_t *set, uint32_t pieces)
{
    const char *gap = "";
    write_format(output, ", \"%s\": [", key);
    for (Vertex piece = 1; piece <= pieces; piece++) {
        if (bits_has(set, piece)) {
            write_string(output, gap);
            write_number(output, piece);
            gap = ", ";
        }
    }
    write_char(output, ']');
}

static void write_json(const Islands *islands, const GError *verdict, const Job *job)
{
    Writer *output = job->output;
    if (verdict)
        begin_json_verdict(output, "partial", verdict);
    else
        write_format(output, "{\"status\": \"%s\"", islands->is_whole ? "solved" : "partial");
    write_string(output, ", \"islands\": [");
    for (uint32_t i = 0; i < islands->count; i++) {
        write_string(output, i ? ", {" : "{");
        write_grid(job, &islands->grids[i]);
        write_char(output, '}');
    }
    write_format(output, "], \"holes\": %zu", islands->holes);
    write_piece_list(output, "foreign", islands->foreign, islands->pieces);
    write_piece_list(output, "misfits", islands->misfits, islands->pieces);
    write_string(output, "}\n");
}

/* Names the first few pieces of a set, unless it is empty. */
static void append_pieces(GString *summary, const char *what, const uint64_t *set, uint32_t pieces)
{
    enum { NAMED = 5 };
    g_autoptr(GString) list = g_string_new(NULL);
    uint32_t count = 0;
    for (Vertex piece = 1; piece <= pieces; piece++)
        if (bits_has(set, piece) && count++ < NAMED)
            g_string_append_printf(list, list->len ? ", %u" : "%u", piece);
    if (count)
        g_string_append_printf(summary, "; %s: piece%s %s", what, plural(count), list->str);
    if (count > NAMED)
        g_string_append_printf(summary, " and %u more", count - NAMED);
}

static char *summarise(const Islands *islands)
{
    const Grid *largest = &islands->grids[0];
    GString *summary = g_string_new(NULL);
    if (islands->is_whole)
        g_string_append(summary, "the puzzle is whole:");
    else if (islands->count == 1)
        g_string_append(summary, "the puzzle is not whole; its one island is");
    else
        g_string_append_printf(summary, "%u islands; the largest is", islands->count);
    g_string_append_printf(summary, " %u x %u", largest->rows, largest->columns);
    if (islands->holes)
        g_string_append_printf(summary, " with %zu hole%s", islands->holes, plural(islands->holes));
    append_pieces(summary, "foreign", islands->foreign, islands->pieces);
    append_pieces(summary, "fitting nowhere", islands->misfits, islands->pieces);
    return g_string_free(summary, FALSE);
}

void islands_note(const Islands *islands, const Monitor *monitor)
{
    g_autofree char *summary = islands->is_whole ? NULL : summarise(islands);
    if (summary)
        monitor_note(monitor, "%s", summary);
}

bool islands_write(const Islands *islands, const TileSet *tiles, const GError *verdict,
                   const Job *job, GError **error)
{
    if (job->format == FORMAT_SVG) {
        g_autofree char *summary = summarise(islands);
        const Scene scene = scene_of_islands(islands, tiles, verdict ? verdict->message : summary);
        if (!jigsaw_draw(&scene, job, error))
            return false;
    } else if (job->format == FORMAT_JSON) {
        write_json(islands, verdict, job);
    } else {
        for (uint32_t i = 0; i < islands->count; i++) {
            write_string(job->output, i ? "\n" : "");
            write_grid(job, &islands->grids[i]);
        }
    }
    if (!verdict)
        islands_note(islands, job->monitor);
    return true;
}
