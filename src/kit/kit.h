/* What the judge kit's commands share. */
#pragma once

#include "cli/command.h"

/* Those that have a kit. The caller frees it. */
char *list_problems(const char *separator);

/* The problem that the first operand names. The command takes `least` to `most` operands in all. */
const Problem *named_problem(const Call *call, size_t least, size_t most, GError **error);

/* Everything that decides a generated input. */
typedef struct {
    const Kind *kind;
    uint64_t seed;
    Cell size; /* zero for the kind's default */
} Recipe;

/* From --kind, --seed and --size. */
bool parse_recipe(const Arguments *arguments, const Kit *kit, Recipe *recipe, GError **error);

size_t count_kinds(const Kit *kit);

/* The inputs of all the kit's series, in their order. */
uint64_t count_fixed_recipes(const Kit *kit);
Recipe fixed_recipe(const Kit *kit, uint64_t index);

/* A size of the kind, with no side above `longest` unless the kind needs it. */
Cell random_size(const Kit *kit, const Kind *kind, int32_t longest, Random *random);

bool write_recipe(const Kit *kit, Recipe recipe, Writer *output, GError **error);

/* The input as a string, which the caller frees. */
GString *cook_recipe(const Kit *kit, Recipe recipe, GError **error);

/* The gen command that makes it. The caller frees it. */
char *describe_recipe(const Problem *problem, Recipe recipe);

/* Checks an output that is in memory. */
Ruling check_texts(const Judge *judge, const GString *input, const GString *output);
