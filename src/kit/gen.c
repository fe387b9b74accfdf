/* gridrec gen, and the recipes that stress and package use too. */
#include "kit/kit.h"

#include "system/output.h"

#include <inttypes.h>

enum { USUAL_SIDE = 24 };

const Command *const KIT_COMMANDS[] = {&GEN_COMMAND,    &VALIDATE_COMMAND, &CHECK_COMMAND,
                                       &STRESS_COMMAND, &PACKAGE_COMMAND,  NULL};

char *list_problems(const char *separator)
{
    GString *names = g_string_new(NULL);
    for (const Command *const *problem = COMMANDS; *problem; problem++)
        if ((*problem)->kit)
            g_string_append_printf(names, "%s%s", names->len ? separator : "", (*problem)->name);
    return g_string_free(names, FALSE);
}

const Command *named_problem(const Run *run, char **operands, size_t least, size_t most,
                             GError **error)
{
    const size_t count = g_strv_length(operands);
    const Command *problem = count ? command_named(COMMANDS, operands[0]) : NULL;
    if (problem && problem->kit) {
        if (count >= least && count <= most)
            return problem;
        fail_usage(error, "expected 'gridrec %s %s'", run->command->name, run->command->operands);
        return NULL;
    }
    g_autofree char *names = list_problems(", ");
    fail_usage(error, "found '%s', expected a problem: %s", count ? operands[0] : "", names);
    return NULL;
}

size_t count_kinds(const Kit *kit)
{
    size_t count = 0;
    while (kit->kinds[count].name)
        count++;
    return count;
}

Cell random_size(const Kit *kit, const Kind *kind, int32_t longest, Random *random)
{
    Cell size = {0};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const int32_t least = kind->least.at[axis];
        const int32_t most = CLAMP(longest, least, kind->most.at[axis]);
        size.at[axis] = least + (int32_t)random_up_to(random, (uint32_t)(most - least + 1));
    }
    size.column = kit->is_square ? size.row : size.column;
    return size;
}

static bool write_recipe(const Kit *kit, Recipe recipe, Writer *output, GError **error)
{
    /* A stream of its own for the size, so that naming the default size changes nothing. */
    Random for_size = {~recipe.seed};
    if (!recipe.size.row)
        recipe.size = recipe.kind->is_largest
                          ? recipe.kind->most
                          : random_size(kit, recipe.kind, USUAL_SIDE, &for_size);
    return kit->generate(recipe.kind, recipe.size, recipe.seed, output, error);
}

GString *cook_recipe(const Kit *kit, Recipe recipe, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(text);
    return write_recipe(kit, recipe, writer, error) && writer_flush(writer, error)
               ? g_steal_pointer(&text)
               : NULL;
}

char *describe_recipe(const Command *problem, Recipe recipe)
{
    g_autofree char *size =
        recipe.size.row ? g_strdup_printf(" --size %dx%d", recipe.size.row, recipe.size.column)
                        : g_strdup("");
    return g_strdup_printf("gridrec gen %s --kind %s --seed %" PRIu64 "%s", problem->name,
                           recipe.kind->name, recipe.seed, size);
}

static bool check_size(const Kit *kit, Recipe *recipe, GError **error)
{
    const Kind *kind = recipe->kind;
    const bool is_one_row = kind->most.row == 1;
    if (is_one_row && recipe->size.column == 1)
        recipe->size = (Cell){.row = 1, .column = recipe->size.row};
    if (kit->is_square && recipe->size.row != recipe->size.column)
        return fail_usage(error, "found a size of %dx%d, expected a square", recipe->size.row,
                          recipe->size.column);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const bool is_fixed = kind->least.at[axis] == kind->most.at[axis] && kind->least.at[axis];
        if (recipe->size.at[axis] < kind->least.at[axis] ||
            (is_fixed && recipe->size.at[axis] != kind->least.at[axis]))
            return fail_usage(error, "the kind '%s' needs %s %d %s%s", kind->name,
                              is_fixed ? "exactly" : "at least", kind->least.at[axis],
                              axis ? "column" : "row", plural((uint64_t)kind->least.at[axis]));
    }
    return true;
}

const Option RECIPE_OPTIONS[] = {
    {"output", "PATH", AS_TEXT(RecipeOptions, path), .letter = 'o',
     .help = "write the input there, whole or not at all"},
    {"kind", "KIND", AS_TEXT(RecipeOptions, kind), .help = "what sort of input to make"},
    {"seed", "N", AS_INTEGER(RecipeOptions, seed, 0, UINT64_MAX), .fallback = "1",
     .help = "the random seed; 1 by default"},
    {"size", "HxW", AS_SIZE(RecipeOptions, size), .help = "the numbers of rows and columns"},
    {0},
};

bool choose_recipe(const RecipeOptions *options, const Kit *kit, Recipe *recipe, GError **error)
{
    g_autofree const char **names = g_new0(const char *, count_kinds(kit) + 1);
    for (size_t i = 0; kit->kinds[i].name; i++)
        names[i] = kit->kinds[i].name;
    unsigned kind = 0;
    if (options->kind && !find_choice("kind", options->kind, names, &kind, error))
        return false;
    *recipe = (Recipe){&kit->kinds[kind], options->seed, options->size};
    return !recipe->size.row || check_size(kit, recipe, error);
}

typedef struct {
    RecipeOptions recipe;
    bool lists_kinds;
} GenOptions;

static const Option GEN_OPTIONS[] = {
    {"list-kinds", AS_FLAG(GenOptions, lists_kinds), .help = "list the kinds instead"},
    {0},
};

static int run_gen(Run *run, char **operands, Console *console, GError **error)
{
    (void)console;
    const GenOptions *options = run->state;
    const Command *problem = named_problem(run, operands, 1, 1, error);
    g_auto(OutputFile) output = {0};
    Recipe recipe;
    if (!problem || !choose_recipe(&options->recipe, problem->kit, &recipe, error) ||
        !output_open(&output, options->recipe.path, error))
        return status_of(error);

    const bool lists = options->lists_kinds;
    for (const Kind *kind = problem->kit->kinds; lists && kind->name; kind++)
        write_format(output.writer, "%-16s  %s\n", kind->name, kind->description);
    if (lists || write_recipe(problem->kit, recipe, output.writer, error))
        output_commit(&output, error);
    return status_of(error);
}

const Command GEN_COMMAND = {
    .name = "gen",
    .operands = "PROBLEM",
    .summary = "make an input for a problem",
    .description = "A kind and a seed give the same input on every platform. At its default size, "
                   "every kind is legal by the contest's rules; --size may go beyond them.",
    .example = "gridrec gen jigsaw --kind torus --seed 7 --size 3x4",
    .state_size = sizeof(GenOptions),
    .options = (const OptionGroup[]){{RECIPE_OPTIONS, 0}, {GEN_OPTIONS, 0}, {0}},
    .main = run_gen,
};
