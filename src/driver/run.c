#include "driver/run.h"

static const Option TEAM_OPTIONS[] = {
    {"threads", "N", AS_INTEGER(Team, threads, 1, MAX_THREADS),
     .help = "use N threads; by default, one for each usable core"},
    {0},
};

static const Option TEXT_OPTIONS[] = {
    {"encoding", "NAME", AS_TEXT(Run, encoding), .needs_file = true,
     .help = "the text's encoding, such as windows-1252, if it is not UTF-8 and has no mark"},
    {0},
};

void run_init(Run *run, const Command *command)
{
    *run = (Run){command, g_malloc0(command->state_size), .monitor.team = &run->team};
    for (const OptionGroup *group = command->options; group && group->rows; group++)
        settings_bind(&run->settings, group->rows, (char *)run->state + group->offset);
    if (command->read && !command->reads_bytes)
        settings_bind(&run->settings, TEXT_OPTIONS, run);
    if (command->solve)
        settings_bind(&run->settings, TEAM_OPTIONS, &run->team);
}

void run_clear(Run *run)
{
    if (run->state && run->command->clear)
        run->command->clear(run->state);
    g_clear_pointer(&run->state, g_free);
    tokenizer_clear(&run->input);
    team_clear(&run->team);
    settings_clear(&run->settings);
    g_clear_error(&run->verdict);
}

bool run_configure(Run *run, GError **error)
{
    return !run->command->configure || run->command->configure(run, error);
}

/* Takes over `trouble`, which is why the input could not be had, or NULL. */
static bool solve(Run *run, GError *trouble, GError **error)
{
    run->has_input = !trouble;
    if (!trouble && run->command->solve(run, &trouble))
        return true;
    if (is_verdict(trouble))
        run->verdict = trouble;
    else
        g_propagate_error(error, trouble);
    return run->verdict != NULL;
}

bool run_solve_source(Run *run, Source source, size_t block_bytes, GError **error)
{
    GError *trouble = NULL;
    source.name = g_string_chunk_insert(run->settings.strings, source.name);
    source.encoding = run->encoding;
    tokenizer_init(&run->input, source, block_bytes, &run->monitor);
    run->command->read(run, &run->input, &trouble);
    return solve(run, trouble, error);
}

bool run_solve_arrays(Run *run, const void *arrays, GError **error)
{
    GError *trouble = NULL;
    run->command->take(run, arrays, &trouble);
    return solve(run, trouble, error);
}

bool run_emit(Run *run, GError **error)
{
    /* The first few are sent at once, for whoever is watching; later ones as the buffer fills. */
    enum { SENT_AT_ONCE = 100 };
    assert(run->streams);
    Writer *writer = run->output->writer;
    return run->format->write(run, run->output, error) &&
           ((++run->emitted > SENT_AT_ONCE && !writer->trouble) || writer_flush(writer, error));
}

bool run_write(const Run *run, const Format *format, Output *output, GError **error)
{
    if (!run->verdict)
        return format->write(run, output, error);
    return !run->has_input || !format->write_verdict || format->write_verdict(run, output, error);
}

void run_annotate(const Run *run)
{
    if (!run->verdict && run->command->annotate)
        run->command->annotate(run);
}
