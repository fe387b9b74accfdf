/* gridrec/answer.h: the library's front end to the driver. */
#include "driver/answer.h"

void gridrec_answer_free(GridrecAnswer *answer)
{
    if (!answer)
        return;
    run_clear(&answer->run);
    g_ptr_array_unref(answer->notes);
    g_free(answer);
}

static void keep_note(const char *sentence, void *notes)
{
    g_ptr_array_add(notes, g_strdup(sentence));
}

const Command *find_command(const char *name, GError **error)
{
    if (!check_given(name, "command", error))
        return NULL;
    const Command *command = command_named(COMMANDS, name);
    if (!command)
        fail_usage(error, "found '%s', expected a command that solves something",
                   excerpt(text_of(name)).string);
    return command;
}

static GridrecAnswer *begin(const Command *command, const char *const *options, bool has_file,
                            const GridrecProgress *progress, GError **error)
{
    if (!command)
        return NULL;
    g_autoptr(GridrecAnswer) answer = g_new(GridrecAnswer, 1);
    Run *run = &answer->run;
    run_init(run, command);
    answer->notes = g_ptr_array_new_with_free_func(g_free);
    run->monitor = (Monitor){progress, keep_note, answer->notes, &run->team};
    return settings_take(&run->settings, options, has_file, error) && run_configure(run, error)
               ? g_steal_pointer(&answer)
               : NULL;
}

/* Takes the answer over. */
static GridrecAnswer *finish(GridrecAnswer *answer, bool has_run)
{
    if (!has_run) {
        gridrec_answer_free(answer);
        return NULL;
    }
    Run *run = &answer->run;
    run_annotate(run);
    /* Nothing that was borrowed stays, and nothing that writing would change. */
    tokenizer_clear(&run->input);
    team_clear(&run->team);
    run->monitor = (Monitor){0};
    return answer;
}

GridrecAnswer *answer_of_arrays(const Command *command, const void *arrays,
                                const char *const *options, const GridrecProgress *progress,
                                GError **error)
{
    GridrecAnswer *answer = begin(command, options, false, progress, error);
    return finish(answer, answer && run_solve_arrays(&answer->run, arrays, error));
}

void *answer_solution(GridrecAnswer *answer, GError **error)
{
    if (answer && answer->run.verdict)
        g_propagate_error(error, g_error_copy(answer->run.verdict));
    return answer && !answer->run.verdict ? answer->run.state : NULL;
}

GridrecAnswer *gridrec_solve_file(const char *command, const char *path, const char *const *options,
                                  const GridrecProgress *progress, GError **error)
{
    GridrecAnswer *answer = begin(find_command(command, error), options, true, progress, error);
    Source source;
    return finish(answer, answer && check_given(path, "path", error) &&
                              source_open(&source, path, error) &&
                              run_solve_source(&answer->run, source, BLOCK_BYTES, error));
}

GridrecAnswer *gridrec_solve_text(const char *command, const char *name, const char *text,
                                  size_t length, const char *const *options,
                                  const GridrecProgress *progress, GError **error)
{
    if (!check_given(name, "name", error) || !check_given(text, "text", error))
        return NULL;
    GridrecAnswer *answer = begin(find_command(command, error), options, true, progress, error);
    return finish(answer, answer && run_solve_source(&answer->run,
                                                     source_of_text(name, (Text){text, length}),
                                                     BLOCK_BYTES, error));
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
                                     : !is_known || !run->command->tabulate ||
                                           run->command->tabulate(run, field, table, error))
        return &table->items;
    gridrec_table_free(&table->items);
    return NULL;
}
