/* Which lattices a component is tried on. Nearly any graph fits a lattice that is roomy enough, so
 * one is tried only if it is asked for or the graph's own cycles look like its cycles. */
#include "recover/subproblem.h"

static const Lattice *lattice_at(Context *context, size_t index, GError **error)
{
    if (!context->lattices[index]) {
        const Pattern *pattern =
            index < PATTERN_COUNT ? &PATTERNS[index] : context->options->pattern;
        context->lattices[index] = layout_add_lattice(context->layout, pattern, error);
    }
    return context->lattices[index];
}

static bool add_family(Subproblem *subproblem, size_t index, Family *families, size_t *count,
                       GError **error)
{
    const Lattice *lattice = lattice_at(subproblem->context, index, error);
    for (size_t i = 0; i < *count; i++)
        if (families[i].lattice == lattice && !families[i].is_fragment)
            return true;
    if (lattice && *count < MAX_FAMILIES)
        families[(*count)++] = (Family){.lattice = lattice};
    return lattice != NULL;
}

static bool has_dimensions(const Subproblem *subproblem, const Pattern *pattern)
{
    const uint32_t wanted = subproblem->context->options->dimensions;
    return !wanted || wanted == pattern->dimensions;
}

/* A sheet folds freely in space, so a third axis must show as cubes, at one vertex in `share`. */
static bool shows_third_axis(const Subproblem *subproblem, const Lattice *lattice, uint32_t share)
{
    return lattice->dimensions == 2 || subproblem->context->options->dimensions == 3 ||
           share * subproblem->census.cube_corners >=
               MIN(subproblem->subgraph.graph.order, CENSUS_VERTICES);
}

static bool is_supported(const Subproblem *subproblem, const Lattice *lattice)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const Census *census = &subproblem->census;
    if (lattice->pattern->is_default)
        return true;
    const bool has_its_cycles =
        census_modal_cycle(census) == lattice->girth ||
        (subgraph->graph.order <= FRAGMENT && lattice->girth == 3 && census->by_cycle[3]);
    /* A lattice with holes must show enough cycles to go round one. */
    const bool shows_holes = lattice->sublattice_count == 1 || lattice->girth == lattice->face ||
                             subgraph_cycles(subgraph) > lattice->face;
    return has_its_cycles && shows_holes &&
           8 * subgraph->most_degree >= USED_BOND_EIGHTHS * lattice->degree;
}

/* Says, without the cost of making the lattice, that the census cannot support it. */
static bool is_out_of_the_question(const Subproblem *subproblem, const Pattern *pattern)
{
    const bool has_triangles = subproblem->census.by_cycle[3] > 0;
    return pattern->is_on_request || !has_dimensions(subproblem, pattern) ||
           (!pattern->is_default && !has_triangles && census_modal_cycle(&subproblem->census) <= 4);
}

/* Those that at most one edge in `share` contradicts. */
static bool add_plausible(Subproblem *subproblem, uint32_t share, uint32_t cube_share,
                          Family *families, size_t *count, GError **error)
{
    const Census *census = &subproblem->census;
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        if (is_out_of_the_question(subproblem, &PATTERNS[i]))
            continue;
        const Lattice *lattice = lattice_at(subproblem->context, i, error);
        if (!lattice)
            return false;
        if (is_supported(subproblem, lattice) &&
            shows_third_axis(subproblem, lattice, cube_share) &&
            census_misfit(census, lattice) <=
                MAX(census->ends / share, PATTERNS[i].is_default ? (uint32_t)FORGIVEN_ENDS : 0) &&
            !add_family(subproblem, i, families, count, error))
            return false;
    }
    return true;
}

static bool add_named(Subproblem *subproblem, const char *name, Family *families, size_t *count,
                      GError **error)
{
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        if (strcmp(PATTERNS[i].name, name) != 0 || !has_dimensions(subproblem, &PATTERNS[i]))
            continue;
        if ((*count == 0 || subproblem->census.cube_corners) &&
            !add_family(subproblem, i, families, count, error))
            return false;
    }
    return true;
}

static bool add_recognised(Subproblem *subproblem, Family *families, size_t *count, GError **error)
{
    const Component *largest = &subproblem->context->largest;
    const uint32_t order = subproblem->subgraph.graph.order;
    if (largest->lattice && !largest->lattice->pattern->is_default && order <= FRAGMENT &&
        FRAGMENT_RATIO * order <= largest->count)
        families[(*count)++] =
            (Family){.lattice = largest->lattice, .is_fragment = true, .stays_flat = true};

    if (subproblem->subgraph.most_degree > 2 &&
        (!add_plausible(subproblem, CLOSE_MISFIT_SHARE, CUBE_SHARE, families, count, error) ||
         !add_plausible(subproblem, MISFIT_SHARE, CUBE_SHARE, families, count, error) ||
         !add_plausible(subproblem, MISFIT_SHARE, CENSUS_VERTICES, families, count, error)))
        return false;
    assert(*count <= MAX_FAMILIES);
    size_t last_resort = 0;
    while (!PATTERNS[last_resort].is_default || !has_dimensions(subproblem, &PATTERNS[last_resort]))
        last_resort++;
    for (size_t i = 0; i < *count; i++)
        for (size_t later = i + 1; later < *count && !families[i].lattice->pattern->is_default;
             later++)
            families[i].stays_flat |=
                families[i].lattice->triangles &&
                families[i].lattice->degree >= subproblem->subgraph.most_degree &&
                census_misfit(&subproblem->census, families[i].lattice) &&
                !census_misfit(&subproblem->census, families[later].lattice);
    return add_family(subproblem, last_resort, families, count, error);
}

bool choose_lattices(Subproblem *subproblem, Family families[MAX_FAMILIES], size_t *count,
                     GError **error)
{
    const RecoverOptions *options = subproblem->context->options;
    const char *name = options->pattern ? options->pattern->name : options->lattice;
    *count = 0;
    census_take(&subproblem->census, &subproblem->subgraph);
    if (!name)
        return add_recognised(subproblem, families, count, error);
    if (options->pattern ? has_dimensions(subproblem, options->pattern) &&
                               !add_family(subproblem, PATTERN_COUNT, families, count, error)
                         : !add_named(subproblem, name, families, count, error))
        return false;
    return *count || fail(error, GRIDREC_ERROR_INVALID, "the %s lattice has %s",
                          excerpt(text_of(name)).string,
                          options->dimensions == 3 ? "no third axis" : "three axes");
}
