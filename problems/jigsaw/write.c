/* A jigsaw's answers, in every format. */
#include "command.h"
#include "draw.h"

#include "io/svg.h"
#include "io/verdict.h"

/* What a table shows of each piece. */
typedef enum { FIELD_PIECE, FIELD_TURN, FIELD_FLIPPED } Field;

typedef struct {
    const Rules *rules;
    Writer *output;
    bool is_json;
} Printer;

uint32_t turn_of(Pose pose, const Rules *rules)
{
    const char *sides = sides_of(rules);
    return (uint32_t)(strchr(sides, CONTEST_SIDES[pose_side(pose, UP)]) - sides);
}

static void write_cell(const Printer *printer, const Grid *grid, Port port, Field field)
{
    Writer *output = printer->output;
    const Pose pose = pose_in(grid, port);
    if (!port) {
        write_string(output, printer->is_json ? "null" : ".");
    } else if (field == FIELD_FLIPPED) {
        write_string(output, pose & FLIPPED ? "true" : "false");
    } else if (field == FIELD_TURN) {
        write_number(output, turn_of(pose, printer->rules));
    } else {
        write_number(output, port >> grid->side_bits);
        if (!printer->is_json && printer->rules->shows_turns) {
            write_char(output, '/');
            write_number(output, turn_of(pose, printer->rules));
            write_string(output, pose & FLIPPED ? "f" : "");
        }
    }
}

static void write_field(const Printer *printer, const Grid *grid, Field field)
{
    Writer *output = printer->output;
    const Rules *rules = printer->rules;
    const bool is_json = printer->is_json;

    /* Plain numbers have a much faster writer. */
    if (field != FIELD_FLIPPED && !rules->is_partial && !rules->shows_turns &&
        (field == FIELD_PIECE || !rules->sides)) {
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
            write_cell(printer, grid, *cell++, field);
        }
    }
    write_string(output, is_json ? "]]" : "\n");
}

/* In JSON, the members of an object. */
static void write_grid(const Printer *printer, const Grid *grid)
{
    const bool is_json = printer->is_json;
    write_format(printer->output, is_json ? "\"shape\": [%u, %u], \"pieces\": " : "%u %u\n",
                 grid->rows, grid->columns);
    write_field(printer, grid, FIELD_PIECE);
    if (is_json) {
        write_string(printer->output, ", \"turns\": ");
        write_field(printer, grid, FIELD_TURN);
    }
    if (is_json && printer->rules->allows_flips) {
        write_string(printer->output, ", \"flipped\": ");
        write_field(printer, grid, FIELD_FLIPPED);
    }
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

static void write_json_islands(const Islands *islands, const GError *verdict,
                               const Printer *printer)
{
    Writer *output = printer->output;
    if (verdict)
        begin_json_verdict(output, "partial", verdict);
    else
        write_format(output, "{\"status\": \"%s\"", islands->is_whole ? "solved" : "partial");
    write_string(output, ", \"islands\": [");
    for (uint32_t i = 0; i < islands->count; i++) {
        write_string(output, i ? ", {" : "{");
        write_grid(printer, &islands->grids[i]);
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

static void write_text_grid(const Run *run, const Grid *grid, Writer *output)
{
    write_grid(&(Printer){&((const JigsawState *)run->state)->rules, output, false}, grid);
}

static void write_json_grid(const Run *run, const Grid *grid, Writer *output)
{
    write_string(output, "{\"status\": \"solved\", ");
    write_grid(&(Printer){&((const JigsawState *)run->state)->rules, output, true}, grid);
    write_string(output, "}\n");
}

/* Under --partial they are the answer, or how far an undecided search got. */
static bool lists_islands(const JigsawState *state)
{
    return state->rules.is_partial && state->islands.count;
}

static bool write_plain(const Run *run, Output *output, GError **error)
{
    const JigsawState *state = run->state;
    if (!lists_islands(state))
        return run->verdict ? write_text_verdict(run, output, error)
                            : write_solutions(run, false, write_text_grid, output->writer);
    for (uint32_t i = 0; i < state->islands.count; i++) {
        write_string(output->writer, i ? "\n" : "");
        write_text_grid(run, &state->islands.grids[i], output->writer);
    }
    return true;
}

static bool write_json(const Run *run, Output *output, GError **error)
{
    const JigsawState *state = run->state;
    if (!lists_islands(state))
        return run->verdict ? write_json_verdict(run, output, error)
                            : write_solutions(run, true, write_json_grid, output->writer);
    write_json_islands(&state->islands, run->verdict,
                       &(Printer){&state->rules, output->writer, true});
    return true;
}

static bool draw_islands(const JigsawState *state, const char *caption, Writer *output,
                         GError **error)
{
    const Islands *islands = &state->islands;
    const Scene scene = {islands->grids, islands->count,    islands->pieces,         caption,
                         state->tiles,   islands->labelled, state->solutions.witness};
    return jigsaw_draw(&scene, &state->rules, output, error);
}

static bool write_svg(const Run *run, Output *output, GError **error)
{
    const JigsawState *state = run->state;
    if (state->islands.count) {
        g_autofree char *summary = summarise(&state->islands);
        return draw_islands(state, summary, output->writer, error);
    }
    if (!check_drawable(&state->solutions, error))
        return false;
    const Grid *grid = state->solutions.grids;
    g_autofree char *caption = g_strdup_printf(
        "%u x %u pieces; each arrow points at its piece's first side%s", grid->rows, grid->columns,
        state->rules.allows_flips ? ", and a red square is a flipped piece" : "");
    const Scene scene = {grid, 1, grid->rows * grid->columns, caption, .tiles = state->tiles};
    return jigsaw_draw(&scene, &state->rules, output->writer, error);
}

/* A verdict stands though its islands are too large to draw. */
static bool draw_verdict(const Run *run, Output *output, GError **error)
{
    const JigsawState *state = run->state;
    g_autoptr(GError) trouble = NULL;
    if (state->islands.count && draw_islands(state, state->reason, output->writer, &trouble))
        return true;
    if (!g_error_matches(trouble, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM))
        return write_svg_verdict(run, output, error);
    g_propagate_error(error, g_steal_pointer(&trouble));
    return false;
}

const Format JIGSAW_FORMATS[] = {
    {"text", .write = write_plain, .write_verdict = write_plain},
    {"json", .write = write_json, .write_verdict = write_json},
    {"svg", .write = write_svg, .write_verdict = draw_verdict},
    {0},
};
