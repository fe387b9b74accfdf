/* The command that each problem gets from its descriptor. */
#include "cli/filter.h"
#include "cli/request.h"

#include "draw/svg.h"
#include "formats/verdict.h"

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
    if (!parse_request(&call->arguments, &request, error) || !filter_open(&filter, call, error))
        return status_of(error);
    if (filter.format == FORMAT_SVG && (request.goal == GOAL_COUNT || request.goal == GOAL_ALL)) {
        fail_usage(error, "a picture shows one solution, so it cannot go with --count or --all");
        return status_of(error);
    }

    bool has_shown_verdict = false;
    const Job job = {&filter.input, filter.output.writer, filter.format, &call->console.watch,
                     request,       &has_shown_verdict};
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
    OptionSet extras = OPTION_BIT(OPTION_COUNT) | OPTION_BIT(OPTION_FIRST) |
                       OPTION_BIT(OPTION_ALL) | OPTION_BIT(OPTION_TIME_LIMIT) |
                       OPTION_BIT(OPTION_THREADS);
    if (problem->extras & EXTRA_OUTLINE)
        extras |= OPTION_BIT(OPTION_OUTLINE);
    if (problem->extras & EXTRA_REPEATS)
        extras |=
            OPTION_BIT(OPTION_REPEATS) | OPTION_BIT(OPTION_SIGNED) | OPTION_BIT(OPTION_UNFRAMED) |
            OPTION_BIT(OPTION_SIZE) | OPTION_BIT(OPTION_NO_TURN) | OPTION_BIT(OPTION_FLIPS) |
            OPTION_BIT(OPTION_BORDER_INSIDE) | OPTION_BIT(OPTION_FIX) | OPTION_BIT(OPTION_SIDES) |
            OPTION_BIT(OPTION_BORDER) | OPTION_BIT(OPTION_TURNS) | OPTION_BIT(OPTION_PARTIAL);
    return (Command){
        .name = problem->name,
        .operands = "[FILE]",
        .summary = problem->summary,
        .description = problem->description,
        .example = problem->example,
        .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) |
                   OPTION_BIT(OPTION_FORMAT) | extras,
        .formats = FORMAT_BIT(FORMAT_TEXT) | FORMAT_BIT(FORMAT_JSON) | FORMAT_BIT(FORMAT_SVG),
        .problem = problem,
        .run = run_solver,
    };
}
