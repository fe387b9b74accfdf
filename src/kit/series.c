/* The fixed inputs that stress and package share. */
#include "kit/kit.h"

uint64_t count_fixed_recipes(const Kit *kit)
{
    uint64_t count = 0;
    for (const Series *series = kit->series; series->kind; series++)
        count += series->seeds;
    return count;
}

Recipe fixed_recipe(const Kit *kit, uint64_t index)
{
    const Series *series = kit->series;
    for (; index >= series->seeds; series++)
        index -= series->seeds;
    const Kind *kind = kit->kinds;
    while (!g_str_equal(kind->name, series->kind))
        kind++;
    return (Recipe){kind, index, series->size};
}
