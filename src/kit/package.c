/* gridrec package: a problem package in the ICPC's format, legacy or 2025-09. */
#include "kit/embedded.h"
#include "kit/kit.h"
#include "system/folder.h"

enum { LEAST_TESTS = 24 };

typedef struct {
    const Command *problem;
    bool is_legacy;
    Folder folder;
} Package;

/* `bytes` is NULL if the problem's folder has no such file. The text is terminated. */
static Text embedded(const char *folder, const char *name)
{
    g_autofree char *path =
        g_strjoin("/", folder ? "problems" : "src", folder ? folder : "judge", name, NULL);
    const EmbeddedFile *file = EMBEDDED_FILES;
    while (file->path && !g_str_equal(file->path, path))
        file++;
    return (Text){(const char *)file->bytes, file->length};
}

static void write_settings(Package *package)
{
    const Kit *kit = package->problem->kit;
    g_autofree char *hex = g_compute_checksum_for_string(G_CHECKSUM_SHA256, kit->title, -1);
    g_autoptr(GString) yaml =
        g_string_new(package->is_legacy ? "" : "problem_format_version: 2025-09\n");
    g_string_append_printf(
        yaml, "name: %s\nuuid: %.8s-%.4s-8%.3s-8%.3s-%.12s\nsource: %s\n%slimits:\n  memory: %u\n",
        kit->title, hex, hex + 8, hex + 12, hex + 15, hex + 18, kit->source,
        package->is_legacy ? "validation: custom\n" : "", kit->mebibytes);
    if (!package->is_legacy)
        g_string_append_printf(yaml, "  time_limit: %s\n", kit->seconds);
    folder_write(&package->folder, text_in(yaml), "problem.yaml");

    g_autofree char *ini =
        g_strdup_printf("name = '%s'\ntimelimit = '%s'\n", kit->title, kit->seconds);
    if (package->is_legacy)
        folder_write(&package->folder, text_of(ini), "domjudge-problem.ini");
}

/* Statements are Markdown with only ## headings, `code` and $mathematics$. */
static char *to_latex(const char *title, const char *markdown)
{
    g_autoptr(GRegex) heading = g_regex_new("^## (.*)$", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) code = g_regex_new("`([^`]*)`", 0, 0, NULL);
    g_autofree char *with_sections =
        g_regex_replace(heading, markdown, -1, 0, "\\\\section*{\\1}", 0, NULL);
    g_autofree char *body = g_regex_replace(code, with_sections, -1, 0, "\\\\texttt{\\1}", 0, NULL);
    return g_strdup_printf("\\problemname{%s}\n\n%s", title, body);
}

static void write_statement(Package *package)
{
    const char *title = package->problem->kit->title;
    const char *markdown = embedded(package->problem->name, "statement.md").bytes;
    g_autofree char *latex = to_latex(title, markdown);
    folder_write(&package->folder, text_of(latex), "%s/problem.en.tex",
                 package->is_legacy ? "problem_statement" : "statement");

    /* DOMjudge shows only a statement that lies at the root. */
    g_autoptr(GString) plain = g_string_new(NULL);
    g_string_printf(plain, "%s\n\n%s", title, markdown);
    static const char *const spellings[][2] = {
        {"$", ""}, {"## ", ""}, {"\\times", "x"}, {"\\le", "<="}, {"\\,", ","}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        g_string_replace(plain, spellings[i][0], spellings[i][1], 0);
    if (package->is_legacy)
        folder_write(&package->folder, text_in(plain), "problem.txt");
}

static void write_validator(Package *package, const char *place, bool checks_output)
{
    static const char *const shared[] = {"judge.h", "standalone.c", "strict.c", "strict.h",
                                         "verdict.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        folder_write(&package->folder, embedded(NULL, shared[i]), "%s/%s", place, shared[i]);
    folder_write(&package->folder, embedded(package->problem->name, "judge.c"), "%s/judge.c",
                 place);

    g_autofree char *symbol = g_ascii_strup(package->problem->name, -1);
    g_autofree char *script =
        g_strdup_printf("#!/bin/sh\n"
                        "cd \"$(dirname \"$0\")\" || exit\n"
                        "exec cc -std=c11 -O2 -DJUDGE=%s_JUDGE -DCHECKS_OUTPUT=%d -o run "
                        "judge.c standalone.c strict.c verdict.c\n",
                        symbol, checks_output);
    folder_write(&package->folder, text_of(script), "%s/build", place);
}

static void write_submissions(Package *package)
{
    const Text reference = embedded(package->problem->name, "reference.c");
    folder_write(&package->folder, reference, "submissions/accepted/reference.c");
    for (const Mistake *mistake = package->problem->kit->mistakes; mistake->name; mistake++) {
        g_autoptr(GString) source = g_string_new(NULL);
        g_string_printf(source, "/* Wrong: %s */\n%s", mistake->lesson, reference.bytes);
        g_string_replace(source, mistake->right, mistake->wrong, 0);
        folder_write(&package->folder, text_in(source), "submissions/wrong_answer/%s.c",
                     mistake->name);
    }
}

/* The checker ignores its arguments; they tell BAPCtools that "IMPOSSIBLE" is meant to fail. The
 * format allows no such file in data/ itself, so each folder with answers has its own. */
static void write_test_groups(Package *package)
{
    static const char *const groups[] = {"sample", "secret", "invalid_output", "valid_output"};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        folder_write(&package->folder, text_of("output_validator_args: [case_sensitive]\n"),
                     "data/%s/test_group.yaml", groups[i]);
}

static void write_samples(Package *package)
{
    for (int number = 1;; number++) {
        g_autofree char *input_name = g_strdup_printf("samples/%d.in", number);
        g_autofree char *answer_name = g_strdup_printf("samples/%d.ans", number);
        const Text input = embedded(package->problem->name, input_name);
        const Text answer = embedded(package->problem->name, answer_name);
        if (!input.bytes)
            return;
        folder_write(&package->folder, input, "data/sample/%d.in", number);
        folder_write(&package->folder, answer, "data/sample/%d.ans", number);
        if (package->is_legacy)
            continue;

        /* Tests of the validators themselves. */
        g_autofree char *padded = g_strconcat("0", input.bytes, NULL);
        g_autofree char *cut = g_strdup_printf("%.*s\n", (int)(answer.length / 2), answer.bytes);
        g_autofree char *reflowed = g_strdelimit(g_strdup(answer.bytes), "\n", ' ');
        reflowed[answer.length - 1] = '\n';
        folder_write(&package->folder, text_of(padded), "data/invalid_input/leading-zero-%d.in",
                     number);
        const struct {
            const char *stem;
            Text output;
        } cases[] = {{"invalid_output/cut-short", text_of(cut)},
                     {"valid_output/one-line", text_of(reflowed)}};
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
            folder_write(&package->folder, input, "data/%s-%d.in", cases[i].stem, number);
            folder_write(&package->folder, answer, "data/%s-%d.ans", cases[i].stem, number);
            folder_write(&package->folder, cases[i].output, "data/%s-%d.out", cases[i].stem,
                         number);
        }
    }
}

/* The solver's answer, which the checker must accept. */
static GString *solve(const Command *problem, const GString *input, GError **error)
{
    g_autoptr(GString) answer = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(answer);
    g_auto(Run) run = {0};
    run_init(&run, problem);
    run.format = problem->formats;
    if (!run_configure(&run, error) ||
        !run_solve_source(&run, source_of_text("a generated input", text_in(input)), BLOCK_BYTES,
                          error) ||
        !run_write(&run, run.format, &(Output){.writer = writer}, error))
        return NULL;
    writer_flush(writer, NULL);
    const Ruling ruling = check_texts(problem->kit->judge, input, answer);
    if (ruling.verdict != ACCEPTED)
        set_error(error, GRIDREC_ERROR_SYSTEM,
                  "internal error: the checker refuses the solver's answer: %s", ruling.message);
    return ruling.verdict == ACCEPTED ? g_steal_pointer(&answer) : NULL;
}

/* Skips an input that an earlier recipe made too. */
static bool write_test(Package *package, Recipe recipe, GHashTable *made, GError **error)
{
    if (!folder_check(&package->folder, error))
        return false;
    g_autoptr(GString) input = cook_recipe(package->problem->kit, recipe, error);
    if (!input)
        return false;
    if (!g_hash_table_add(
            made, g_compute_checksum_for_string(G_CHECKSUM_SHA1, input->str, (gssize)input->len)))
        return true;
    g_autoptr(GString) answer = solve(package->problem, input, error);
    if (!answer)
        return false;

    g_autofree char *stem =
        g_strdup_printf("data/secret/%03u-%s", g_hash_table_size(made), recipe.kind->name);
    g_autofree char *command = describe_recipe(package->problem, recipe);
    g_autofree char *description =
        g_strdup_printf(package->is_legacy ? "%s (%s)\n" : "description: \"%s (%s)\"\n",
                        recipe.kind->description, command);
    folder_write(&package->folder, text_in(input), "%s.in", stem);
    folder_write(&package->folder, text_in(answer), "%s.ans", stem);
    folder_write(&package->folder, text_of(description), package->is_legacy ? "%s.desc" : "%s.yaml",
                 stem);
    return true;
}

/* Each kind at its least size and at its default one, with further seeds as needed, and then the
 * fixed inputs. */
static bool write_tests(Package *package, GError **error)
{
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Cell usual = {0};
    for (uint64_t seed = 1; seed <= 2 || g_hash_table_size(made) < LEAST_TESTS; seed++)
        for (const Kind *kind = package->problem->kit->kinds; kind->name; kind++)
            if ((seed > 1 || !kind->is_largest) &&
                !write_test(package, (Recipe){kind, seed, seed == 1 ? kind->least : usual}, made,
                            error))
                return false;
    for (uint64_t i = 0; i < count_fixed_recipes(package->problem->kit); i++)
        if (!write_test(package, fixed_recipe(package->problem->kit, i), made, error))
            return false;
    return true;
}

static bool write_package(Package *package, const char *path, GError **error)
{
    if (!folder_open(&package->folder, path, error))
        return false;
    write_settings(package);
    write_statement(package);
    write_validator(package, "input_validators/validate", false);
    write_validator(package, package->is_legacy ? "output_validators/check" : "output_validator",
                    true);
    write_submissions(package);
    if (!package->is_legacy)
        write_test_groups(package);
    write_samples(package);
    return write_tests(package, error) && folder_commit(&package->folder, error);
}

typedef struct {
    const char *path;
    enum { SPEC_LEGACY, SPEC_2025_09 } spec;
} PackageOptions;

static const char *const SPECS[] = {"legacy", "2025-09", NULL};

static const Option OPTIONS[] = {
    {"output", "DIR", AS_TEXT(PackageOptions, path), .letter = 'o',
     .help = "write the package there, whole or not at all"},
    {"spec", "VERSION", AS_CHOICE(PackageOptions, spec, SPECS), .fallback = "legacy",
     .help = "the package format, legacy by default"},
    {0},
};

static int run_package(Run *run, char **operands, Console *console, GError **error)
{
    (void)console;
    const PackageOptions *options = run->state;
    const char *path = options->path;
    Package package = {named_problem(run, operands, 1, 1, error),
                       .is_legacy = options->spec == SPEC_LEGACY};
    if (!package.problem)
        return status_of(error);
    if (!path || g_str_equal(path, "-")) {
        fail_usage(error, "expected -o and the package's folder");
    } else if (write_package(&package, path, error)) {
        g_autofree char *name = g_path_get_basename(package.folder.target);
        if (name[strspn(name, G_CSET_a_2_z G_CSET_DIGITS)])
            monitor_note(
                &run->monitor,
                "a package's name should have only lower-case letters and digits, unlike '%s'",
                name);
    }
    folder_clear(&package.folder);
    return status_of(error);
}

const Command PACKAGE_COMMAND = {
    .name = "package",
    .operands = "PROBLEM -o DIR",
    .summary = "write a problem package for a contest system",
    .description =
        "Writes the statement, samples, secret tests, both validators and right and wrong "
        "submissions to DIR, which must be new or empty. The validators need only cc.",
    .example = "gridrec package domino -o domino --spec 2025-09",
    .state_size = sizeof(PackageOptions),
    .options = (const OptionGroup[]){{OPTIONS, 0}, {0}},
    .main = run_package,
};
