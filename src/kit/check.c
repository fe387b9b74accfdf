/* gridrec validate and gridrec check */
#include "kit/kit.h"
#include "system/output.h"

#include <errno.h>

typedef struct {
    bool is_icpc;
} Convention;

static const Option OPTIONS[] = {
    {"icpc", AS_FLAG(Convention, is_icpc), .help = "follow the ICPC's convention"},
    {0},
};

static const OptionGroup OPTION_GROUPS[] = {{OPTIONS, 0}, {0}};

static int run_validate(Run *run, char **operands, Console *console, GError **error)
{
    (void)console;
    const Command *problem = named_problem(run, operands, 1, 2, error);
    if (!problem)
        return status_of(error);
    const char *path = operands[1];
    const NamedFile input = open_named(path ? path : "-");
    const Ruling ruling = judge_validate(problem->kit->judge, input);
    close_named(input);

    const bool is_valid = ruling.verdict == ACCEPTED;
    if (!is_valid)
        set_error(error, ruling.is_system_fault ? GRIDREC_ERROR_SYSTEM : GRIDREC_ERROR_NO_SOLUTION,
                  "%s", ruling.message);
    if (((const Convention *)run->state)->is_icpc && !ruling.is_system_fault)
        return is_valid ? ICPC_ACCEPTED : ICPC_REJECTED;
    return status_of(error);
}

static NamedFile open_text(const GString *text, const char *name)
{
    /* Not every fmemopen() takes a length of 0. */
    FILE *file = text->len ? fmemopen(text->str, text->len, "r") : fopen("/dev/null", "r");
    return (NamedFile){file, name, errno};
}

Ruling check_texts(const Judge *judge, const GString *input, const GString *output)
{
    const NamedFile files[] = {open_text(input, "input"), open_text(output, "output")};
    const Ruling ruling = judge_check(judge, files[0], files[1], (NamedFile){0});
    close_named(files[0]);
    close_named(files[1]);
    return ruling;
}

static bool write_report(const char *path, const Ruling *ruling, GError **error)
{
    g_auto(OutputFile) report = {0};
    if (!output_open(&report, path, error))
        return false;
    write_format(report.writer, "%s\n", ruling->message);
    return output_commit(&report, error);
}

/* `paths` holds INPUT OUTPUT [ANSWER [REPORT]], and ends with NULL. */
static bool check_testlib(const Judge *judge, char *const *paths, Ruling *ruling, GError **error)
{
    const char *answer = paths[2];
    const char *report = answer ? paths[3] : NULL;
    /* Else the output would seem empty, and the contestant would be blamed. */
    if (g_str_equal(paths[1], "-") && (g_str_equal(paths[0], "-") || g_strcmp0(answer, "-") == 0))
        return fail_usage(error, "found '-' twice, expected one file at most on standard input");

    const NamedFile files[] = {open_named(paths[0]), open_named(paths[1]),
                               answer ? open_named(answer) : (NamedFile){0}};
    *ruling = judge_check(judge, files[0], files[1], files[2]);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        close_named(files[i]);
    return !report || write_report(report, ruling, error);
}

static int run_check(Run *run, char **operands, Console *console, GError **error)
{
    const bool is_icpc = ((const Convention *)run->state)->is_icpc;
    const Command *problem =
        named_problem(run, operands, is_icpc ? 4 : 3, is_icpc ? SIZE_MAX : 5, error);
    if (!problem)
        return JUDGE_FAULT;

    char *const *paths = operands + 1;
    Ruling ruling = {0};
    int status = 0;
    if (is_icpc)
        status = judge_check_icpc(problem->kit->judge, paths[0], paths[1], paths[2], &ruling);
    else if (check_testlib(problem->kit->judge, paths, &ruling, error))
        status = (int)ruling.verdict;
    else
        return JUDGE_FAULT;
    g_autofree char *line = g_strconcat(verdict_name(ruling.verdict), ": ", ruling.message, NULL);
    (ruling.verdict == ACCEPTED ? console_remark : console_error)(console, line);
    return status;
}

/* An ICPC judge may add any arguments after the feedback folder, even ones like options. */
static void drop_judges_arguments(char **words)
{
    bool is_icpc = false;
    size_t operands = 0;
    for (char **word = words + 1; *word; word++) {
        is_icpc |= g_str_equal(*word, "--icpc");
        operands += **word != '-' || !(*word)[1];
        if (is_icpc && operands == 4)
            word[1] = NULL;
    }
}

const Command VALIDATE_COMMAND = {
    .name = "validate",
    .operands = "PROBLEM [FILE]",
    .summary = "test whether an input keeps the contest's rules, to the byte",
    .description = "The status is 0 for a valid input and 1 for any other, whose first fault is "
                   "named. With --icpc they are 42 and 43.",
    .example = "gridrec gen ninja | gridrec validate ninja",
    .state_size = sizeof(Convention),
    .options = OPTION_GROUPS,
    .main = run_validate,
};

const Command CHECK_COMMAND = {
    .name = "check",
    .operands = "PROBLEM INPUT OUTPUT [ANSWER [REPORT]]",
    .summary = "judge a solution's output",
    .description =
        "Accepts every right answer and nothing else. The statuses are testlib's: 0 accepted, 1 "
        "wrong, 2 unreadable output, 3 if INPUT, ANSWER or the call is at fault. The reason also "
        "goes to REPORT. With --icpc the operands "
        "are PROBLEM INPUT ANSWER FEEDBACK_DIR, the output comes on standard input, the status is "
        "42 or 43, and the reason goes to judgemessage.txt.",
    .example = "./solution < test.in | gridrec check jigsaw test.in -",
    .state_size = sizeof(Convention),
    .options = OPTION_GROUPS,
    .trim = drop_judges_arguments,
    .usage_status = JUDGE_FAULT, /* the usual 2 would blame the contestant */
    .main = run_check,
};
