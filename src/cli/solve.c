/* The command that each problem gets from its descriptor. */
#include "cli/filter.h"
#include "command/request.h"

#include "io/svg.h"
#include "io/verdict.h"

/* Returns whether the format has anything to say. */
static bool write_problem_verdict(const Problem *problem, const Job *job, const GError *verdict)
{
    const char *text = is_unsolvable(verdict) ? problem->unsolvable_answer : NULL;
    if (text && job->request.goal == GOAL_COUNT)
        text = "0\n";
    if (job->format == FORMAT_JSON) {
        begin_json_verdict(job->output, "impossible", verdict);
        write_string(job->output, "}\n");
    } else if (job->format == FORMAT_SVG) {
        svg_verdict(job->output, verdict->message);
    } else if (text) {
        write_string(job->output, text);
    }
    return job->format != FORMAT_TEXT || text;
}

static int run_solver(Call *call, GError **error)
{
    const Problem *problem = call->command->problem;
    g_auto(Filter) filter = {0};
    Request request;
    /* A stream is ended by whoever reads it, so it has no time limit. */
    if (!parse_request(&call->arguments, 0, &request, error) || !filter_open(&filter, call, error))
        return status_of(error);
    if (filter.format == FORMAT_SVG && (request.goal == GOAL_COUNT || request.goal == GOAL_ALL)) {
        fail_usage(error, "a picture shows one solution, so it cannot go with --count or --all");
        return status_of(error);
    }

    bool has_shown_verdict = false;
    const Job job = {.input = &filter.input,
                     .output = filter.output.writer,
                     .format = filter.format,
                     .monitor = &call->console.monitor,
                     .request = request,
                     .has_shown_verdict = &has_shown_verdict};
    g_autoptr(GError) verdict = NULL;
    const bool has_answer = problem->answer(&job, &verdict) || has_shown_verdict ||
                            (is_verdict(verdict) && write_problem_verdict(problem, &job, verdict));
    /* A stream that is cut short ends after a whole solution, but replaces no file. */
    if (request.goal == GOAL_ALL && verdict && !is_unsolvable(verdict))
        writer_flush(job.output, NULL);
    else if (has_answer && !console_is_interrupted() && !output_commit(&filter.output, error))
        return status_of(error);

    if (verdict && is_unsolvable(verdict) && problem->unsolvable_answer)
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
        .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) |
                   OPTION_BIT(OPTION_FORMAT) | options_of_problem(problem),
        .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_SVG),
        .problem = problem,
        .run = run_solver,
    };
}
