/* libFuzzer's entry for every reader and checker. GRIDREC_FUZZ names the target, which is also its
 * folder in corpus/. Each solver verifies its own answer, so an internal error is a finding; the
 * contest problems' answers go to the checker as well. */
#include "driver/kit.h"
#include "driver/run.h"
#include "recover/command.h"

#include <stdlib.h>

enum { MOST_REPORTS = 6, FEW_VERTICES = 4, MOST_VERTICES = 2000 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Bounds the work by steps, so that a finding repeats. */
static gboolean is_patient(const char *stage, double fraction, gpointer reports)
{
    (void)fraction;
    return g_str_equal(stage, "reading") || ++*(size_t *)reports < MOST_REPORTS;
}

static Ruling check(const Judge *judge, Text input, Text output)
{
    g_autofree char *given = g_memdup2(input.bytes, input.length);
    g_autofree char *printed = g_memdup2(output.bytes, output.length);
    if (!given || !printed)
        return (Ruling){.verdict = JUDGE_FAULT};
    const NamedFile files[] = {{fmemopen(given, input.length, "r"), "in", 0},
                               {fmemopen(printed, output.length, "r"), "out", 0}};
    judge_validate(judge, files[0]);
    rewind(files[0].file);
    const Ruling ruling = judge_check(judge, files[0], files[1], (NamedFile){0});
    close_named(files[0]);
    close_named(files[1]);
    return ruling;
}

/* The checkers trust a header to size their zeroed arrays, which a sanitizer then touches. */
static bool claims_little(Text text)
{
    g_autofree char *start = g_strndup(text.bytes, text.length);
    return start && g_ascii_strtoull(start, NULL, 10) < 1000;
}

/* The input's length picks the output's format, the options and the size of the blocks. */
typedef struct {
    const char *target, *command;
    struct {
        const char *word;
        size_t period; /* it is given if this divides the length */
    } options[5];
    uint32_t most_vertices; /* of a graph; larger ones are only read */
} Target;

/* clang-format off */
#define GRAPH(format) {format, "recover", {{"from=" format, 1}}, MOST_VERTICES}
#define MESH(format, ...) {format, "mesh", {{"from=" format, 1}, {"partial", 3}, {"weld=0.01", 3}, __VA_ARGS__}, 0}

static const Target TARGETS[] = {
    {"jigsaw", "jigsaw", {{0}}, 0},
    {"jigsaw-repeats", "jigsaw", {{"repeats", 1}, {"signed", 2}, {"unframed", 2}}, 0},
    {"ninja", "ninja", {{0}}, 0},
    {"domino", "domino", {{0}}, 0},
    {"domino-outline", "domino", {{"outline", 1}}, 0},
    {"points", "points", {{"columns=2,y", 11}, {"name=1", 3}}, 0},
    {"picture", "picture", {{"tile=4", 2}, {"turned", 5}, {"size=5x5", 7}, {"mark", 4}}, 0},
    {"recover", "recover", {{"repair", 3}, {"compact", 4}, {"induced", 11}}, MOST_VERTICES},
    /* Searches would take all of the time that the tables' many dialects need. */
    {"table", "recover", {{0}}, FEW_VERTICES},
    GRAPH("matrix"), GRAPH("dimacs"), GRAPH("metis"), GRAPH("mtx"), GRAPH("graphml"), GRAPH("json"),
    MESH("obj", {0}), MESH("vtk", {0}), MESH("msh", {0}), MESH("vtu", {0}), MESH("su2", {"zone=2", 3}),
};
/* clang-format on */

static const Format *choose_format(const Command *command, size_t length)
{
    size_t count = 0;
    while (command->formats[count].name)
        count++;
    const Format *format = &command->formats[length % MAX(count, 1)];
    return format->has_several_files ? command->formats : format;
}

static size_t block_bytes(Text text)
{
    return text.length % 7 ? text.length + 16 : 32;
}

static bool is_too_large(Text text, const Target *target, const Run *run)
{
    const RecoverState *state = run->state;
    g_auto(Network) network = {0};
    g_auto(Tokenizer) input = {0};
    tokenizer_init(&input, source_of_text("in", text), block_bytes(text), &run->monitor);
    return read_graph(&input, state->format, &state->table, &network, NULL) &&
           network.graph.order > target->most_vertices;
}

/* Returns whether the input has no solution. */
static bool solve(const Target *target, Text text, const Pattern *pattern, GError **error)
{
    size_t reports = 0;
    const GridrecProgress progress = {is_patient, &reports};
    g_autoptr(GString) out = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(out);
    g_auto(Run) run = {0};
    run_init(&run, command_named(COMMANDS, target->command));
    run.monitor.progress = &progress;
    run.format = choose_format(run.command, text.length);
    for (size_t i = 0; target->options[i].word; i++)
        if (text.length % target->options[i].period == 0)
            g_assert(settings_take(&run.settings, (const char *[]){target->options[i].word, NULL},
                                   true, NULL));
    g_assert(settings_take(&run.settings, (const char *[]){"threads=1", NULL}, true, NULL) &&
             run_configure(&run, NULL));
    if (pattern)
        ((RecoverState *)run.state)->options.pattern = pattern;
    if ((target->most_vertices && is_too_large(text, target, &run)) ||
        !run_solve_source(&run, source_of_text("in", text), block_bytes(text), error))
        return false;
    const bool is_written = run_write(&run, run.format, &(Output){.writer = writer}, error);
    g_assert(is_written || !run.verdict);
    writer_flush(writer, NULL);
    if (out->len && run.command->kit && run_writes(&run, "text") && !target->options[0].word &&
        claims_little(text)) {
        const Verdict verdict = check(run.command->kit->judge, text, text_in(out)).verdict;
        g_assert(verdict == ACCEPTED || verdict == JUDGE_FAULT);
    }
    return is_unsolvable(run.verdict);
}

/* A lattice that is accepted must also be fit to lay out and draw a piece of itself. */
static void use_lattice(Text text, GError **error)
{
    const Monitor silent = {0};
    g_auto(LatticeFile) file = {0};
    g_auto(Tokenizer) input = {0};
    tokenizer_init(&input, source_of_text("in", text), block_bytes(text), &silent);
    if (!read_lattice_file(&input, &file, error))
        return;
    const Pattern *pattern = &file.pattern;
    g_autoptr(GString) edges = g_string_new(NULL);
    for (uint32_t copy = 0; copy < 1U << pattern->dimensions; copy++) {
        const Cell shift =
            combine(pattern->periods, (Cell){.at = {copy & 1, copy >> 1 & 1, copy >> 2 & 1}});
        for (size_t end = 0; end < 2 * pattern->bond_count; end++) {
            const Cell cell = cell_add(pattern->bonds[end / 2][end % 2], shift);
            g_string_append_printf(edges, "v%d_%d_%d%c", cell.row, cell.column, cell.layer,
                                   end % 2 ? '\n' : ' ');
        }
    }
    const Target piece = {.command = "recover", .most_vertices = MOST_VERTICES};
    g_assert(!solve(&piece, text_in(edges), pattern, error));
}

/* An input and an output, parted by a bar. */
static void use_checkers(Text text)
{
    const char *bar = memchr(text.bytes, '|', text.length);
    for (const Command *const *command = COMMANDS; bar && *command; command++)
        if ((*command)->kit && claims_little(text))
            check((*command)->kit->judge, (Text){text.bytes, (size_t)(bar - text.bytes)},
                  text_after(text, (size_t)(bar - text.bytes) + 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *name = getenv("GRIDREC_FUZZ");
    const Text text = {size ? (const char *)data : "", size};
    g_autoptr(GError) error = NULL;
    const Target *target = TARGETS;
    g_assert(name);
    if (g_str_equal(name, "checkers")) {
        use_checkers(text);
    } else if (g_str_equal(name, "lattice-file")) {
        use_lattice(text, &error);
    } else {
        while (!g_str_equal(target->target, name))
            g_assert(++target < TARGETS + G_N_ELEMENTS(TARGETS));
        solve(target, text, NULL, &error);
    }
    /* An internal error is the one failure of the system that has no cause there. */
    g_assert(!error || error->code != GRIDREC_ERROR_SYSTEM || gridrec_error_errno(error));
    return 0;
}
