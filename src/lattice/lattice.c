/* Builds a lattice from its pattern, and checks the pattern on the way. */
#include "lattice/lattice.h"

#include "lattice/symmetry.h"

#include <stdlib.h>

#define fail_pattern(error, ...) fail(error, GRIDREC_ERROR_INVALID, __VA_ARGS__)

static bool has_offset(const Sublattice *sublattice, Cell offset)
{
    for (uint32_t bond = 0; bond < sublattice->degree; bond++)
        if (cell_equal(sublattice->bonds[bond].offset, offset))
            return true;
    return false;
}

static bool add_cell(Lattice *lattice, Cell cell, GError **error)
{
    if (lattice_find_sublattice(lattice, cell) != NO_SUBLATTICE)
        return true;
    if (lattice->sublattice_count == MAX_SUBLATTICES)
        return fail_pattern(error, "found more cells within the periods than the limit of %d",
                            MAX_SUBLATTICES);
    if (!array_reserve(&lattice->sublattices, lattice->sublattice_count + 1, error))
        return false;
    lattice->sublattices[lattice->sublattice_count++] =
        (Sublattice){.cell = basis_reduce(&lattice->periods, cell, NULL)};
    return true;
}

static bool add_half_bond(Lattice *lattice, Cell from, Cell to, GError **error)
{
    g_assert(lattice->sublattices);
    Sublattice *sublattice = &lattice->sublattices[lattice_find_sublattice(lattice, from)];
    const Cell offset = cell_subtract(to, from);
    if (has_offset(sublattice, offset))
        return true;
    if (sublattice->degree == MAX_BONDS)
        return fail_pattern(error, "found more bonds at one cell than the limit of %d", MAX_BONDS);
    sublattice->all |= 1U << sublattice->degree;
    sublattice->bonds[sublattice->degree++] =
        (Bond){.offset = offset, .sublattice = lattice_find_sublattice(lattice, to)};
    lattice->degree = MAX(lattice->degree, sublattice->degree);
    return true;
}

static bool add_bond(Lattice *lattice, const Cell ends[2], GError **error)
{
    if (cell_equal(ends[0], ends[1]))
        return fail_pattern(error, "found a bond from a cell to itself, expected two cells");
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        lattice->reach = MAX(lattice->reach, abs(ends[0].at[axis] - ends[1].at[axis]));
    if (lattice->reach > MAX_BOND_LENGTH)
        return fail_pattern(error, "found a bond that spans %d cells, and the limit is %d",
                            lattice->reach, MAX_BOND_LENGTH);
    return add_cell(lattice, ends[0], error) && add_cell(lattice, ends[1], error) &&
           add_half_bond(lattice, ends[0], ends[1], error) &&
           add_half_bond(lattice, ends[1], ends[0], error);
}

/* The origin, if the pattern has it, is the first sublattice. */
static bool add_bonds(Lattice *lattice, size_t *faulty_bond, GError **error)
{
    const Pattern *pattern = lattice->pattern;
    lattice->sublattice_count = 0;
    for (size_t i = 0; i < pattern->bond_count; i++)
        if (cell_is_zero(pattern->bonds[i][0]) && !add_cell(lattice, (Cell){0}, error))
            return false;
    for (*faulty_bond = 0; *faulty_bond < pattern->bond_count; ++*faulty_bond)
        if (!add_bond(lattice, pattern->bonds[*faulty_bond], error))
            return false;
    return true;
}

static bool repeats_by(const Lattice *lattice, Cell translation)
{
    for (const Sublattice *own = lattice->sublattices;
         own < lattice->sublattices + lattice->sublattice_count; own++) {
        const uint32_t other = lattice_find_sublattice(lattice, cell_add(own->cell, translation));
        for (uint32_t bond = 0; bond < own->degree; bond++)
            if (other == NO_SUBLATTICE ||
                !has_offset(&lattice->sublattices[other], own->bonds[bond].offset))
                return false;
    }
    return true;
}

/* A pattern may give multiples of its true periods, which would hide symmetries and wraps. */
static void shorten_periods(Lattice *lattice)
{
    Basis periods = lattice->periods;
    for (uint32_t other = 1; other < lattice->sublattice_count; other++) {
        const Cell translation =
            cell_subtract(lattice->sublattices[other].cell, lattice->sublattices[0].cell);
        if (repeats_by(lattice, translation))
            basis_add(&periods, translation);
    }
    lattice->periods = periods;
}

/* A walk from the first cell must reach every sublattice, and its cycles must span the periods. */
static bool check_connected(const Lattice *lattice, size_t *faulty_bond, GError **error)
{
    g_assert(lattice->sublattices);
    Cell reached[MAX_SUBLATTICES] = {lattice->sublattices[0].cell};
    uint32_t queue[MAX_SUBLATTICES] = {0};
    uint64_t seen = 1;
    Basis spanned = {0};
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const Sublattice *from = &lattice->sublattices[queue[next]];
        for (const Bond *bond = from->bonds; bond < from->bonds + from->degree; bond++) {
            const Cell there = cell_add(reached[queue[next]], bond->offset);
            if (!(seen >> bond->sublattice & 1)) {
                seen |= UINT64_C(1) << bond->sublattice;
                reached[queue[count++] = bond->sublattice] = there;
            }
            basis_add(&spanned, cell_subtract(there, reached[bond->sublattice]));
        }
    }
    const Pattern *pattern = lattice->pattern;
    for (*faulty_bond = 0; *faulty_bond < pattern->bond_count; ++*faulty_bond)
        if (!(seen >> lattice_find_sublattice(lattice, pattern->bonds[*faulty_bond][0]) & 1))
            return fail_pattern(error, "the lattice is not connected: no path leads from this bond "
                                       "to all the others");
    return basis_equal(&spanned, &lattice->periods) ||
           fail_pattern(error, "the lattice is not connected: its bonds do not join each cell to "
                               "its copy a period away");
}

static bool tabulate_nearby(Lattice *lattice, GError **error)
{
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        lattice->nearby_radius.at[axis] = axis < lattice->dimensions ? 2 * lattice->reach : 0;
        lattice->nearby_shape.at[axis] = 2 * lattice->nearby_radius.at[axis] + 1;
    }
    const size_t entries = cell_volume(lattice->nearby_shape) + 1;
    if (!(lattice->nearby = array_new(Nearby, entries * lattice->sublattice_count, error)))
        return false;
    for (uint32_t index = 0; index < lattice->sublattice_count; index++) {
        Sublattice *own = &lattice->sublattices[index];
        own->nearby = lattice->nearby + index * entries;
        for (uint32_t bond = 0; bond < own->degree; bond++) {
            const Cell offset = own->bonds[bond].offset;
            const Sublattice *far = &lattice->sublattices[own->bonds[bond].sublattice];
            own->nearby[lattice_nearby_index(lattice, offset)].to = 1U << bond;
            for (const Bond *next = far->bonds; next < far->bonds + far->degree; next++)
                own->nearby[lattice_nearby_index(lattice, cell_add(offset, next->offset))]
                    .towards |= 1U << bond;
        }
        for (Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++)
            bond->opposite = lattice_nearby(lattice, index, cell_times(bond->offset, -1)).to;
    }
    return true;
}

Lattice *lattice_new(const Pattern *pattern, size_t *faulty_bond, GError **error)
{
    size_t unwanted = 0;
    faulty_bond = faulty_bond ? faulty_bond : &unwanted;
    *faulty_bond = pattern->bond_count;
    g_autoptr(Lattice) lattice = g_new0(Lattice, 1);
    lattice->pattern = pattern;
    lattice->dimensions = pattern->dimensions;
    for (uint32_t axis = 0; axis < pattern->dimensions; axis++)
        basis_add(&lattice->periods, pattern->periods[axis]);
    assert(basis_rank(&lattice->periods) == pattern->dimensions && pattern->bond_count > 0);

    if (!add_bonds(lattice, faulty_bond, error))
        return NULL;
    shorten_periods(lattice);
    if (!add_bonds(lattice, faulty_bond, error) || !check_connected(lattice, faulty_bond, error) ||
        !tabulate_nearby(lattice, error))
        return NULL;
    lattice_measure(lattice);
    lattice_find_symmetries(lattice);
    return g_steal_pointer(&lattice);
}

void lattice_free(Lattice *lattice)
{
    if (lattice) {
        array_free(lattice->sublattices);
        array_free(lattice->nearby);
    }
    g_free(lattice);
}
