/* What the judge kit's commands share. */
#pragma once

#include "driver/kit.h"
#include "driver/run.h"
#include "system/console.h"

/* Ends with NULL. The first operand of each is a problem. */
extern const Command *const KIT_COMMANDS[];
extern const Command GEN_COMMAND, VALIDATE_COMMAND, CHECK_COMMAND, STRESS_COMMAND, PACKAGE_COMMAND;

static inline int status_of(GError *const *error)
{
    return *error ? (*error)->code : 0;
}

/* Those that have a kit. The caller frees it. */
char *list_problems(const char *separator);

/* The problem that the first operand names. The command takes `least` to `most` operands in all. */
const Command *named_problem(const Run *run, char **operands, size_t least, size_t most,
                             GError **error);

/* Everything that decides a generated input. */
typedef struct {
    const Kind *kind;
    uint64_t seed;
    Cell size; /* zero for the kind's default */
} Recipe;

/* The options of the commands that generate inputs. */
typedef struct {
    const char *path, *kind;
    uint64_t seed;
    Cell size;
} RecipeOptions;

extern const Option RECIPE_OPTIONS[];

bool choose_recipe(const RecipeOptions *options, const Kit *kit, Recipe *recipe, GError **error);

size_t count_kinds(const Kit *kit);

/* The inputs of all the kit's series, in their order. */
uint64_t count_fixed_recipes(const Kit *kit);
Recipe fixed_recipe(const Kit *kit, uint64_t index);

/* A size of the kind, with no side above `longest` unless the kind needs it. */
Cell random_size(const Kit *kit, const Kind *kind, int32_t longest, Random *random);

/* The input as a string, which the caller frees. */
GString *cook_recipe(const Kit *kit, Recipe recipe, GError **error);

/* The gen command that makes it. The caller frees it. */
char *describe_recipe(const Command *problem, Recipe recipe);

/* Checks an output that is in memory. */
Ruling check_texts(const Judge *judge, const GString *input, const GString *output);
