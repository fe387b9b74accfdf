#include "command/solver.h"

#include "io/verdict.h"

bool run_solve(Run *run, GError *trouble, GError **error)
{
    run->has_input = !trouble;
    if (!trouble && run->solver->solve(run, &trouble))
        return true;
    if (is_verdict(trouble))
        run->verdict = trouble;
    else
        g_propagate_error(error, trouble);
    return run->verdict != NULL;
}

bool run_shows(const Run *run, Format format)
{
    return !run->verdict ||
           (run->has_input && run->solver->write_verdict && shows_verdicts(format));
}

bool run_write(const Run *run, Format format, Writer *output, GError **error)
{
    assert(run_shows(run, format));
    return (run->verdict ? run->solver->write_verdict : run->solver->write)(run, format, output,
                                                                            error);
}

void run_annotate(const Run *run, Format format)
{
    if (!run->verdict && run->solver->annotate)
        run->solver->annotate(run, format);
}

void run_clear(Run *run)
{
    if (run->solver)
        run->solver->clear(run);
    g_clear_error(&run->verdict);
}
