/* The library's entry points to the solvers. */
#include "command/request.h"
#include "command/solver.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

struct GridrecAnswer {
    Run run;
    Formats formats;
    Arguments arguments;
    Monitor monitor;
    Team team;
    GPtrArray *notes;
    char *input_name;
    Tokenizer input;
};

void gridrec_answer_free(GridrecAnswer *answer)
{
    if (!answer)
        return;
    run_clear(&answer->run);
    tokenizer_clear(&answer->input);
    team_clear(&answer->team);
    arguments_clear(&answer->arguments);
    g_ptr_array_unref(answer->notes);
    g_free(answer->input_name);
    g_free(answer);
}

static void keep_note(const char *sentence, void *notes)
{
    g_ptr_array_add(notes, g_strdup(sentence));
}

static bool choose_solver(GridrecAnswer *answer, const char *command, OptionSet *allowed,
                          GError **error)
{
    static const struct {
        const char *name;
        const Solver *solver;
        OptionSet options;
        Formats formats;
    } commands[] = {
        {"recover", &GRAPH_SOLVER, OPTIONS_OF_RECOVER, FORMATS_OF_RECOVER},
        {"points", &POINT_SOLVER, OPTIONS_OF_POINTS, FORMATS_OF_POINTS & ~FORMAT_BIT(FORMAT_CSV)},
        {"mesh", &MESH_SOLVER, OPTIONS_OF_MESH, FORMATS_OF_MESH & ~FORMAT_BIT(FORMAT_VTM)},
    };
    if (!check_given(command, "command", error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(command, commands[i].name)) {
            answer->run.solver = commands[i].solver;
            answer->formats = commands[i].formats;
            *allowed = commands[i].options;
            return true;
        }
    }
    for (const Problem *const *problem = PROBLEMS; *problem; problem++) {
        if (g_str_equal(command, (*problem)->name)) {
            answer->run.solver = &PUZZLE_SOLVER;
            answer->run.problem = *problem;
            answer->formats = FORMAT_BIT(FORMAT_SVG);
            *allowed = options_of_problem(*problem) & ~OPTION_BIT(OPTION_TURNS);
            return true;
        }
    }
    return fail_usage(error, "found '%s', expected a command that solves something",
                      excerpt(text_of(command)).string);
}

/* What each entry point is given besides its input. */
typedef struct {
    const char *command;
    const char *const *options;
    const GridrecProgress *progress;
    OptionSet refused;
} Query;

static GridrecAnswer *begin(Query query, GError **error)
{
    g_autoptr(GridrecAnswer) answer = g_new0(GridrecAnswer, 1);
    answer->notes = g_ptr_array_new_with_free_func(g_free);
    answer->monitor = (Monitor){query.progress, keep_note, answer->notes, &answer->team};
    answer->run.arguments = &answer->arguments;
    answer->run.monitor = &answer->monitor;
    OptionSet allowed = 0;
    return choose_solver(answer, query.command, &allowed, error) &&
                   arguments_take(&answer->arguments, query.options, allowed & ~query.refused,
                                  error) &&
                   argument_threads(&answer->arguments, &answer->team, error) &&
                   answer->run.solver->configure(&answer->run, error)
               ? g_steal_pointer(&answer)
               : NULL;
}

/* Takes over both. `trouble` is why the input could not be had, or NULL. */
static GridrecAnswer *finish(GridrecAnswer *answer, GError *trouble, GError **error)
{
    if (!run_solve(&answer->run, trouble, error)) {
        gridrec_answer_free(answer);
        return NULL;
    }
    run_annotate(&answer->run, FORMAT_TEXT);
    /* Nothing that was borrowed stays, and nothing that writing would change. */
    tokenizer_clear(&answer->input);
    team_clear(&answer->team);
    answer->monitor = (Monitor){0};
    return answer;
}

static Tokenizer *open_input(GridrecAnswer *answer, Source source)
{
    source.name = answer->input_name = g_strdup(source.name);
    tokenizer_init(&answer->input, source, BLOCK_BYTES, &answer->monitor);
    return &answer->input;
}

static GridrecAnswer *solve_source(GridrecAnswer *answer, Source source, GError **error)
{
    GError *trouble = NULL;
    answer->run.solver->read(&answer->run, open_input(answer, source), &trouble);
    return finish(answer, trouble, error);
}

GridrecAnswer *gridrec_solve_file(const char *command, const char *path, const char *const *options,
                                  const GridrecProgress *progress, GError **error)
{
    g_autoptr(GridrecAnswer) begun = begin((Query){command, options, progress, 0}, error);
    if (!begun || !check_given(path, "path", error))
        return NULL;
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fail_system(error, errno, "read", path);
        return NULL;
    }
    GridrecAnswer *answer =
        solve_source(g_steal_pointer(&begun), source_of_descriptor(path, descriptor), error);
    close(descriptor);
    return answer;
}

GridrecAnswer *gridrec_solve_text(const char *command, const char *name, const char *text,
                                  size_t length, const char *const *options,
                                  const GridrecProgress *progress, GError **error)
{
    if (!check_given(name, "name", error) || !check_given(text, "text", error))
        return NULL;
    GridrecAnswer *answer = begin((Query){command, options, progress, 0}, error);
    return answer ? solve_source(answer, source_of_text(name, (Text){text, length}), error) : NULL;
}

GridrecAnswer *gridrec_solve_puzzle(const char *command, const uint32_t *numbers, size_t rows,
                                    size_t columns, const char *const *options,
                                    const GridrecProgress *progress, GError **error)
{
    GridrecAnswer *answer =
        begin((Query){command, options, progress, OPTION_BIT(OPTION_OUTLINE)}, error);
    if (!answer)
        return NULL;
    GError *trouble = NULL;
    if (!answer->run.problem)
        fail_usage(&trouble, "found '%s', expected one of the problems", command);
    else if (!rows || check_given(numbers, "numbers", &trouble))
        answer->run.puzzle.job.numbers = (NumberTable){numbers, rows, columns, 0, UINT32_MAX};
    return finish(answer, trouble, error);
}

GridrecAnswer *gridrec_solve_graph(const uint32_t *edges, size_t edge_count, size_t vertex_count,
                                   const char *const *names, const char *const *options,
                                   const GridrecProgress *progress, GError **error)
{
    GridrecAnswer *answer = begin((Query){"recover", options, progress, OPTIONS_OF_FILES}, error);
    if (!answer)
        return NULL;
    GError *trouble = NULL;
    Network *network = &answer->run.graph.network;
    if (network_of_edges(network, edges, edge_count, vertex_count, &answer->monitor, &trouble) &&
        vertex_count && names)
        network_rename(network, names, &trouble);
    return finish(answer, trouble, error);
}

GridrecAnswer *gridrec_solve_points(const double *coordinates, size_t count, size_t dimensions,
                                    const char *const *options, const GridrecProgress *progress,
                                    GError **error)
{
    GridrecAnswer *answer = begin((Query){"points", options, progress, OPTIONS_OF_FILES}, error);
    if (!answer)
        return NULL;
    GError *trouble = NULL;
    take_points(&answer->run, coordinates, count, dimensions, &trouble);
    return finish(answer, trouble, error);
}

GridrecAnswer *gridrec_solve_mesh(const uint32_t *cells, size_t cell_count, size_t corners,
                                  const double *points, size_t node_count,
                                  const char *const *options, const GridrecProgress *progress,
                                  GError **error)
{
    GridrecAnswer *answer = begin((Query){"mesh", options, progress, OPTIONS_OF_FILES}, error);
    if (!answer)
        return NULL;
    GError *trouble = NULL;
    take_mesh(&answer->run, open_input(answer, source_of_text("cells", text_of(""))),
              (MeshArrays){cells, cell_count, corners, points, node_count}, &trouble);
    return finish(answer, trouble, error);
}

const GError *gridrec_answer_verdict(const GridrecAnswer *answer)
{
    return answer->run.verdict;
}

static bool list_notes(const GPtrArray *notes, Table *table, GError **error)
{
    if (!table_of_strings(table, notes->len, error))
        return false;
    for (guint i = 0; i < notes->len; i++)
        table_set_string(table, i, text_of(notes->pdata[i]));
    return true;
}

GridrecTable *gridrec_answer_table(const GridrecAnswer *answer, GridrecField field, GError **error)
{
    const Run *run = &answer->run;
    Table *table = g_new0(Table, 1);
    const bool is_known = run->has_input || field == GRIDREC_FIELD_WITNESS;
    if (field == GRIDREC_FIELD_NOTES ? list_notes(answer->notes, table, error)
                                     : !is_known || run->solver->tabulate(run, field, table, error))
        return &table->items;
    gridrec_table_free(&table->items);
    return NULL;
}

static bool check_format(const GridrecAnswer *answer, const char *name, Format format,
                         GError **error)
{
    g_autofree char *known = list_formats(answer->formats);
    if (!(answer->formats & FORMAT_BIT(format)))
        return fail_usage(error, "found the format '%s', expected %s",
                          excerpt(text_of(name)).string, known);
    return run_shows(&answer->run, format) ||
           fail_usage(error, "found a verdict, which the format %s cannot show",
                      FORMAT_NAMES[format]);
}

GBytes *gridrec_answer_write(const GridrecAnswer *answer, const char *format, GError **error)
{
    if (!check_given(format, "format", error) ||
        !check_format(answer, format, format_named(format), error))
        return NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autofree Writer *output = writer_to_string(bytes);
    return run_write(&answer->run, format_named(format), output, error) &&
                   writer_flush(output, error)
               ? g_string_free_to_bytes(g_steal_pointer(&bytes))
               : NULL;
}
