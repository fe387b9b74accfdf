/* The turns and mirror images of a lattice. The search tries only one of the bonds that they make
 * alike, which is also what makes "unique" mean "apart from turning and mirroring". */
#pragma once

#include "lattice/lattice.h"

/* Fills in the images, the displacements and `drawing`. */
void lattice_find_symmetries(Lattice *lattice);

static inline Cell symmetry_map_cell(const Lattice *lattice, uint32_t symmetry, Cell cell)
{
    Cell windings;
    const Cell first = basis_reduce(&lattice->periods, cell, &windings);
    uint32_t index = 0;
    while (index < lattice->sublattice_count &&
           !cell_equal(lattice->sublattices[index].cell, first))
        index++;
    assert(index < lattice->sublattice_count);
    return cell_add(lattice->sublattices[index].images[symmetry].cell,
                    combine(lattice->period_images[symmetry], windings));
}

/* For a sum of periods. */
Cell symmetry_map_translation(const Lattice *lattice, uint32_t symmetry, Cell translation);

/* The first that moves the periods as this matrix does, given by its images of the axes; or
 * NO_SYMMETRY. */
uint32_t symmetry_like(const Lattice *lattice, const Cell matrix[MAX_AXES]);

/* Of a set that leaves a cell of this sublattice in place: those that leave a bond of it too, */
Symmetries symmetries_keeping(const Sublattice *sublattice, Symmetries set, uint32_t bond);

/* and the lowest of each kind of bonds that the set makes alike. */
Bonds symmetries_reduce(const Sublattice *sublattice, Symmetries set, Bonds bonds);
