/* Which lattices a component is tried on. Nearly any graph fits a lattice that is roomy enough, so
 * one is proposed only if it is asked for, or learnt, or the graph's cycles look like its own. */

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

/* Keeps the families in the order of their likely cost. A stencil has shown its steps already,
 * where a forecast only counts them. */
static bool add_family(const Subproblem *subproblem, const Lattice *lattice, Families *families)
{
    if (!lattice)
        return false;
    assert(families->count < MAX_FAMILIES);
    const Family family = {.lattice = lattice,
                           .forecast =
                               forecast(&subproblem->census, &subproblem->subgraph, lattice)};
    size_t place = families->count++;
    for (; place > 0 && !families->items[place - 1].is_fragment &&
           (lattice_is_stencil(lattice) ||
            families->items[place - 1].forecast.likely_bits > family.forecast.likely_bits);
         place--)
        families->items[place] = families->items[place - 1];
    families->items[place] = family;
    return true;
}

static bool has_dimensions(const Subproblem *subproblem, uint32_t dimensions)
{
    const uint32_t wanted = subproblem->context->options->dimensions;
    return !wanted || wanted == dimensions;
}

/* A sheet folds freely in space, so a third axis must show as cubes. */
static bool shows_axes(const Subproblem *subproblem, const Pattern *pattern)
{
    return pattern->dimensions == 2 || subproblem->census.cube_corners;
}

static bool has_its_cycles(const Subproblem *subproblem, const Lattice *lattice)
{
    const Subgraph *subgraph = &subproblem->subgraph;
    const Census *census = &subproblem->census;
    const uint32_t own = census->by_cycle[lattice->girth];
    /* A lattice with holes must show enough cycles to go round one. */
    const bool shows_holes = lattice->sublattice_count == 1 || lattice->girth == lattice->face ||
                             subgraph_cycles(subgraph) > lattice->face;
    return own && shows_holes &&
           (subgraph->graph.order <= FRAGMENT ||
            MISFIT_SHARE * own >= census_on_cycles(census, LONGEST_CYCLE));
}

static bool add_if_shown(Subproblem *subproblem, size_t index, Families *families, GError **error)
{
    const Census *census = &subproblem->census;
    const Pattern *pattern = &PATTERNS[index];
    /* The cycles of no other lattice are squares, and making one takes time. */
    if (pattern->is_on_request || !shows_axes(subproblem, pattern) ||
        (!pattern->is_default && census_on_cycles(census, LONGEST_CYCLE) == census->by_cycle[4]))
        return true;
    const Lattice *lattice = lattice_at(subproblem->context, index, error);
    if (!lattice)
        return false;
    if ((MISFIT_SHARE * census_misfit(census, lattice) > census->ends &&
         !may_be_small_torus(&subproblem->subgraph, lattice)) ||
        !(pattern->is_default || has_its_cycles(subproblem, lattice)))
        return true;
    const double usage = forecast(census, &subproblem->subgraph, lattice).most_usage;
    /* An induced layout uses every bond between its cells, however thin it is. */
    if (100 * usage >= (double)LEAST_FORECAST_PERCENT || subproblem->context->options->is_induced)
        return add_family(subproblem, lattice, families);
    note_unshown(subproblem, (Unshown){lattice, usage, 0});
    return true;
}

static bool add_learnt(Subproblem *subproblem, Families *families, GError **error)
{
    Context *context = subproblem->context;
    Stencil stencil = {0};
    bool is_new = learn_stencil(&subproblem->subgraph, &stencil) &&
                  has_dimensions(subproblem, stencil.dimensions);
    for (size_t i = 0; i < PATTERN_COUNT && is_new; i++)
        is_new = !stencil_is_pattern(&stencil, &PATTERNS[i]);
    const Lattice *lattice = is_new ? stencil_lattice(context->layout, stencil, error) : NULL;
    return lattice ? add_family(subproblem, lattice, families) : !*error;
}

static bool add_recognised(Subproblem *subproblem, Families *families, GError **error)
{
    const Component *largest = &subproblem->context->largest;
    const uint32_t order = subproblem->subgraph.graph.order;
    if (largest->lattice && !largest->lattice->pattern->is_default && order <= FRAGMENT &&
        FRAGMENT_RATIO * order <= largest->count)
        families->items[families->count++] =
            (Family){.lattice = largest->lattice, .is_fragment = true};

    bool has_default = false;
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        if (!has_dimensions(subproblem, PATTERNS[i].dimensions))
            continue;
        /* Trees, paths and other loose graphs fall back on the first default lattice. */
        const bool falls_back = PATTERNS[i].is_default && !has_default;
        has_default |= falls_back;
        if (falls_back
                ? !add_family(subproblem, lattice_at(subproblem->context, i, error), families)
                : subproblem->subgraph.most_degree > 2 &&
                      !add_if_shown(subproblem, i, families, error))
            return false;
    }
    return add_learnt(subproblem, families, error);
}

bool propose_lattices(Subproblem *subproblem, Families *families, GError **error)
{
    const RecoverOptions *options = subproblem->context->options;
    const char *name = options->pattern ? options->pattern->name : options->lattice;
    census_take(&subproblem->census, &subproblem->subgraph);
    if (!name)
        return add_recognised(subproblem, families, error);
    const size_t end = PATTERN_COUNT + !!options->pattern;
    for (size_t i = options->pattern ? PATTERN_COUNT : 0; i < end; i++) {
        const Pattern *pattern = options->pattern ? options->pattern : &PATTERNS[i];
        if (g_str_equal(pattern->name, name) && has_dimensions(subproblem, pattern->dimensions) &&
            (!families->count || shows_axes(subproblem, pattern)) &&
            !add_family(subproblem, lattice_at(subproblem->context, i, error), families))
            return false;
    }
    return families->count || fail(error, GRIDREC_ERROR_INVALID, "the %s lattice has %s",
                                   excerpt(text_of(name)).string,
                                   options->dimensions == 3 ? "no third axis" : "three axes");
}
