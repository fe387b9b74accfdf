/* The command that each problem gets from its descriptor. */
#include "cli/filter.h"

#include "draw/svg.h"
#include "io/escape.h"

/* Returns whether the format has anything to say. */
static bool write_unsolvable(const Problem *problem, const Job *job, const char *reason)
{
    if (job->format == FORMAT_JSON) {
        write_string(job->output, "{\"status\": \"impossible\", \"reason\": ");
        write_json_string(job->output, text_of(reason));
        write_string(job->output, "}\n");
    } else if (job->format == FORMAT_SVG) {
        svg_verdict(job->output, reason);
    } else if (problem->unsolvable_answer) {
        write_string(job->output, problem->unsolvable_answer);
    }
    return job->format != FORMAT_TEXT || problem->unsolvable_answer;
}

static int run_solver(Call *call, GError **error)
{
    const Problem *problem = call->command->problem;
    g_auto(Filter) filter = {0};
    if (!filter_open(&filter, call, error))
        return status_of(error);

    const Job job = {&filter.input, filter.output.writer, filter.format, &call->console.watch};
    g_autoptr(GError) verdict = NULL;
    const bool has_answer =
        problem->answer(&job, &verdict) ||
        (is_unsolvable(verdict) && write_unsolvable(problem, &job, verdict->message));
    if (has_answer && !output_commit(&filter.output, error))
        return status_of(error);

    if (is_unsolvable(verdict) && problem->unsolvable_answer)
        console_remark(&call->console, verdict->message);
    else if (verdict)
        g_propagate_error(error, g_steal_pointer(&verdict));
    return status_of(error);
}

Command solve_command(const Problem *problem)
{
    return (Command){
        .name = problem->name,
        .operands = "[FILE]",
        .summary = problem->summary,
        .description = problem->description,
        .example = problem->example,
        .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORMAT),
        .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_SVG),
        .problem = problem,
        .run = run_solver,
    };
}
