/* gridrec stress */
#include "kit/kit.h"
#include "system/child.h"
#include "system/output.h"

#include <inttypes.h>

enum {
    DEFAULT_RUNS = 100,
    SPARE_OUTPUT = 1 << 20,
    SHRINK_RUNS = 600,
    SHRINK_SECONDS = 10,
    SEEDS_A_SIZE = 4,
    CLOCK_FACTOR = 3,
    CLOCK_SLACK_SECONDS = 2
};

typedef struct {
    Recipe recipe;
    GString *input;
    char *fault; /* NULL while there is no failure */
    char *last_errors;
} Failure;

typedef struct {
    const Command *problem;
    char **command;
    double timeout;
    uint64_t mebibytes;
    Cell size; /* of every input; zero if the schedule picks it */
    Random random;
    const Monitor *monitor;
    Failure smallest;
    size_t shrink_runs;
    gint64 shrink_deadline;
} Stress;

/* Loose, so that a busy machine fails no right solution, but one that only waits is stopped. */
static double clock_limit(const Stress *stress)
{
    return stress->timeout > 0
               ? (double)CLOCK_FACTOR * stress->timeout + (double)CLOCK_SLACK_SECONDS
               : 0;
}

static void failure_clear(Failure *failure)
{
    if (failure->input)
        g_string_free(failure->input, TRUE);
    g_free(failure->fault);
    g_free(failure->last_errors);
    *failure = (Failure){0};
}

/* NULL if the run went right. */
static char *find_fault(const Stress *stress, const Child *child, const GString *input,
                        Ruling *ruling)
{
    if (child->ending == CHILD_OVER_MEMORY)
        return g_strdup_printf("too much memory: more than %" PRIu64 " MiB resident",
                               stress->mebibytes);
    if (child->ending == CHILD_TIMED_OUT)
        return g_strdup_printf("time-out: more than %g s of processor time", stress->timeout);
    if (child->ending == CHILD_STALLED)
        return g_strdup_printf("time-out: still running after %g s on the clock",
                               clock_limit(stress));
    if (child->ending == CHILD_FLOODED)
        return g_strdup("too much output: far more than any right answer has");
    if (child->ending == CHILD_SIGNALLED)
        return g_strdup_printf("crash: killed by signal %d (%s)", child->code,
                               g_strsignal(child->code));
    if (child->code != 0)
        return g_strdup_printf("crash: exit status %d", child->code);
    *ruling = check_texts(stress->problem->kit->judge, input, child->output);
    return ruling->verdict == ACCEPTED ? NULL
                                       : g_strconcat("wrong answer: ", ruling->message, NULL);
}

/* Runs one input, unless a smaller one has failed already. */
static bool try_recipe(Stress *stress, Recipe recipe, bool *has_failed, GError **error)
{
    g_autoptr(GString) input = cook_recipe(stress->problem->kit, recipe, error);
    g_auto(Child) child = {0};
    *has_failed = false;
    if (!input)
        return false;
    if (stress->smallest.fault && input->len >= stress->smallest.input->len)
        return true;
    const Limits limits = {stress->timeout, clock_limit(stress), stress->mebibytes << 20,
                           4 * input->len + SPARE_OUTPUT};
    if (!child_run(&child, stress->command, input, limits, error))
        return false;

    Ruling ruling = {0};
    g_autofree char *fault = find_fault(stress, &child, input, &ruling);
    if (ruling.verdict == JUDGE_FAULT)
        return fail(error, GRIDREC_ERROR_SYSTEM, "the checker failed: %s", ruling.message);
    *has_failed = fault != NULL;
    if (fault) {
        failure_clear(&stress->smallest);
        stress->smallest = (Failure){recipe, g_steal_pointer(&input), g_steal_pointer(&fault),
                                     g_strdup(child.last_errors->str)};
    }
    return true;
}

static uint64_t next_seed(Stress *stress)
{
    return random_up_to(&stress->random, 1000000);
}

/* The sides grow slowly through the first three quarters of the runs and fast in the last, which
 * ends with the kinds that are as large as the contest allows. The fixed inputs come between the
 * two parts, if there is room for them beside the usual number of random ones. */
static Recipe plan_run(Stress *stress, uint64_t run, uint64_t runs)
{
    const Kit *kit = stress->problem->kit;
    const uint64_t fixed = count_fixed_recipes(kit);
    if (runs >= DEFAULT_RUNS + fixed) {
        runs -= fixed;
        const uint64_t first = runs - runs / 4;
        if (run >= first && run < first + fixed)
            return fixed_recipe(kit, run - first);
        run -= run < first ? 0 : fixed;
    }
    uint64_t to_come = runs - run;
    for (const Kind *kind = kit->kinds; runs >= 20 && kind->name; kind++)
        if (kind->is_largest && --to_come == 0)
            return (Recipe){kind, next_seed(stress), kind->most};
    const Kind *kind = &kit->kinds[run % count_kinds(kit)];
    const int32_t longest =
        4 * run < 3 * runs ? 2 + (int32_t)(16 * run / runs) : (int32_t)(1200 * run / runs) - 880;
    const uint64_t seed = next_seed(stress);
    return (Recipe){kind, seed, random_size(kit, kind, longest, &stress->random)};
}

/* Tries a few seeds of a size, while the budget lasts. */
static bool try_size(Stress *stress, const Kind *kind, Cell size, bool *has_failed, GError **error)
{
    size.column = stress->problem->kit->is_square ? size.row : size.column;
    for (size_t i = 0; i < SEEDS_A_SIZE && !*has_failed; i++) {
        if (stress->shrink_runs++ >= SHRINK_RUNS ||
            g_get_monotonic_time() > stress->shrink_deadline)
            return true;
        if (!try_recipe(stress, (Recipe){kind, next_seed(stress), size}, has_failed, error) ||
            !monitor_report(stress->monitor, "shrinking", stress->shrink_runs, SHRINK_RUNS, error))
            return false;
    }
    return true;
}

/* Shrinks by generating again, so that the result stays legal and one command reproduces it. */
static bool shrink(Stress *stress, GError **error)
{
    stress->shrink_deadline = deadline_after(SHRINK_SECONDS);
    for (const Kind *kind = stress->problem->kit->kinds; kind->name; kind++)
        if (!try_size(stress, kind, kind->least, &(bool){false}, error))
            return false;

    for (bool has_shrunk = true; has_shrunk;) {
        const Recipe recipe = stress->smallest.recipe;
        has_shrunk = false;
        for (uint32_t move = 0; move < 6 && !has_shrunk; move++) {
            Cell size = recipe.size;
            const int32_t spare = size.at[move % 2] - recipe.kind->least.at[move % 2];
            size.at[move % 2] -= move < 2   ? (spare + 1) / 2
                                 : move < 4 ? (spare + 7) / 8
                                            : MIN(spare, 1);
            if (spare && !try_size(stress, recipe.kind, size, &has_shrunk, error))
                return false;
        }
    }
    return true;
}

static void explain(Console *console, const Stress *stress)
{
    const Failure *failure = &stress->smallest;
    g_autofree char *gen = describe_recipe(stress->problem, failure->recipe);
    g_autoptr(GString) line = g_string_new(NULL);
    console_error(console, failure->fault);
    g_auto(GStrv) last_errors = g_strsplit(failure->last_errors, "\n", -1);
    for (GStrv text = last_errors; *text; text++) {
        g_string_printf(line, "its standard error: %s", *text);
        if (**text)
            console_remark(console, line->str);
    }
    g_string_printf(line, "to reproduce: %s |", gen);
    for (char **word = stress->command; *word; word++) {
        g_autofree char *quoted = g_shell_quote(*word);
        const bool is_plain =
            **word && !(*word)[strspn(*word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "./_-")];
        g_string_append_printf(line, " %s", is_plain ? *word : quoted);
    }
    console_error(console, line->str);
}

static bool find_failure(Stress *stress, uint64_t runs, GError **error)
{
    bool has_failed = false;
    for (uint64_t run = 0; run < runs && !has_failed; run++) {
        Recipe recipe = plan_run(stress, run, runs);
        if (stress->size.row)
            recipe.size = stress->size;
        if (!try_recipe(stress, recipe, &has_failed, error) ||
            !monitor_report(stress->monitor, "testing", run, runs, error))
            return false;
    }
    return !has_failed || stress->size.row || shrink(stress, error);
}

/* A kind that picks its own size may not reach the one that is asked for, so it does not count. */
static bool is_legal_size(const Kind *kind, Cell size)
{
    return size.row >= kind->least.row && size.row <= kind->most.row &&
           size.column >= kind->least.column && size.column <= kind->most.column;
}

/* The kinds that --kind and --size leave, or else the one that gen would take. The list ends as a
 * kit's does, and the caller frees it. */
static Kind *choose_kinds(const Kit *kit, Recipe asked, bool names_kind)
{
    Kind *kinds = g_new0(Kind, count_kinds(kit) + 1);
    size_t count = 0;
    for (const Kind *kind = kit->kinds; !names_kind && kind->name; kind++)
        if (!asked.size.row || is_legal_size(kind, asked.size))
            kinds[count++] = *kind;
    if (!count)
        kinds[0] = *asked.kind;
    return kinds;
}

typedef struct {
    RecipeOptions recipe;
    uint64_t runs; /* 0 for the default */
    double timeout;
    uint64_t mebibytes;
} StressOptions;

static const Option OPTIONS[] = {
    {"runs", "N", AS_INTEGER(StressOptions, runs, 1, UINT32_MAX),
     .help = "how many inputs to try; by default 100 random ones and the fixed series"},
    {"timeout", "SECONDS", AS_REAL(StressOptions, timeout), .fallback = "2",
     .help = "how much processor time one run may take, with its children; 2 by default, 0 for any "
             "amount"},
    {"memory", "MIB", AS_INTEGER(StressOptions, mebibytes, 0, UINT32_MAX),
     .help = "how much resident memory one run may take; the contest's limit by default, 0 for any "
             "amount"},
    {0},
};

static int run_stress(Run *run, char **operands, Console *console, GError **error)
{
    static const Series NO_SERIES = {0};
    const StressOptions *options = run->state;
    const Command *named = named_problem(run, operands, 2, SIZE_MAX, error);
    Recipe asked;
    if (!named || !choose_recipe(&options->recipe, named->kit, &asked, error))
        return status_of(error);

    /* The schedule and the shrinking see a problem that has only the chosen kinds. */
    g_autofree Kind *kinds = choose_kinds(named->kit, asked, options->recipe.kind != NULL);
    Kit kit = *named->kit;
    Command problem = *named;
    kit.kinds = kinds;
    if (asked.size.row || options->recipe.kind)
        kit.series = &NO_SERIES;
    problem.kit = &kit;

    Stress stress = {.problem = &problem,
                     .command = operands + 1,
                     .timeout = options->timeout,
                     .mebibytes = settings_has(&run->settings, &options->mebibytes)
                                      ? options->mebibytes
                                      : kit.mebibytes,
                     .size = asked.size,
                     .random = {asked.seed},
                     .monitor = &run->monitor};
    const uint64_t runs = options->runs ? options->runs : DEFAULT_RUNS + count_fixed_recipes(&kit);
    g_auto(OutputFile) output = {0};
    if (!output_open(&output, options->recipe.path, error))
        return status_of(error);

    const bool has_run = find_failure(&stress, runs, error);
    const GString *failing = stress.smallest.input;
    if (has_run && failing) {
        write_text(output.writer, text_in(failing));
        explain(console, &stress);
        output_commit(&output, error);
    } else if (has_run) {
        g_autofree char *summary =
            g_strdup_printf("%" PRIu64 " run%s, all accepted", runs, plural(runs));
        console_remark(console, summary);
    }
    const int status = *error ? status_of(error) : failing != NULL;
    failure_clear(&stress.smallest);
    return status;
}

const Command STRESS_COMMAND = {
    .name = "stress",
    .operands = "PROBLEM -- COMMAND...",
    .summary = "find a small input on which a solution fails",
    .description =
        "Runs COMMAND, without a shell, on generated inputs from small to large, and checks its "
        "output. After a wrong answer, a crash, a time-out or too much memory it shrinks the input "
        "for up to ten seconds, writes the smallest that fails, and ends with status 1. The stack "
        "limit is lifted, as on a judge. Shrinking keeps to --kind, and --size rules it out.",
    .example = "gridrec stress jigsaw -o failing.in -- python3 solution.py",
    .state_size = sizeof(StressOptions),
    .options = (const OptionGroup[]){{RECIPE_OPTIONS, 0}, {OPTIONS, 0}, {0}},
    .main = run_stress,
};
