/* gridrec gen, and the recipes that stress and package use too. */
#include "kit/kit.h"

#include "system/output.h"

#include <inttypes.h>

enum { USUAL_SIDE = 24 };

char *list_problems(const char *separator)
{
    GString *names = g_string_new(NULL);
    for (const Problem *const *problem = PROBLEMS; *problem; problem++)
        if ((*problem)->kit)
            g_string_append_printf(names, "%s%s", names->len ? separator : "", (*problem)->name);
    return g_string_free(names, FALSE);
}

const Problem *named_problem(const Call *call, size_t least, size_t most, GError **error)
{
    const GStrv operands = call->arguments.operands;
    const size_t count = g_strv_length(operands);
    for (const Problem *const *problem = PROBLEMS; *problem; problem++) {
        if (!(*problem)->kit || !count || !g_str_equal(operands[0], (*problem)->name))
            continue;
        if (count >= least && count <= most)
            return *problem;
        fail_usage(error, "expected 'gridrec %s %s'", call->command->name, call->command->operands);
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

bool write_recipe(const Kit *kit, Recipe recipe, Writer *output, GError **error)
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

char *describe_recipe(const Problem *problem, Recipe recipe)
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

bool parse_recipe(const Arguments *arguments, const Kit *kit, Recipe *recipe, GError **error)
{
    g_autofree const char **names = g_new0(const char *, count_kinds(kit) + 1);
    for (size_t i = 0; kit->kinds[i].name; i++)
        names[i] = kit->kinds[i].name;
    size_t kind = 0;
    *recipe = (Recipe){.seed = 1};
    if (!argument_choice(arguments, OPTION_KIND, names, &kind, error) ||
        !argument_number(arguments, OPTION_SEED, 0, UINT64_MAX, &recipe->seed, error) ||
        !argument_size(arguments, &recipe->size, error))
        return false;
    recipe->kind = &kit->kinds[kind];
    return !recipe->size.row || check_size(kit, recipe, error);
}

static int run_gen(Call *call, GError **error)
{
    const Problem *problem = named_problem(call, 1, 1, error);
    g_auto(Output) output = {0};
    Recipe recipe;
    if (!problem || !parse_recipe(&call->arguments, problem->kit, &recipe, error) ||
        !output_open(&output, argument(&call->arguments, OPTION_OUTPUT), error))
        return status_of(error);

    const bool lists = call->arguments.flags[OPTION_LIST_KINDS];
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
    .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_KIND) |
               OPTION_BIT(OPTION_LIST_KINDS) | OPTION_BIT(OPTION_SEED) | OPTION_BIT(OPTION_SIZE),
    .run = run_gen,
};
