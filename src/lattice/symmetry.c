/* A symmetry need not be linear in the cells' coordinates: no matrix turns a brick wall by 120°.
 * But let each cell move to the mean of its neighbours, and stretch the result until the bonds
 * spread alike in all directions. In that drawing, the *equilibrium placement*, every symmetry is
 * a rigid motion. So it is fixed by where a few bonds go, and all ways to send those are tried.
 * Floating point only proposes; each symmetry is then checked on the integers. */
#include "lattice/symmetry.h"

#include <math.h>
#include <string.h>

static const double SETTLED = 1e-13, TOLERANCE = 1e-6;

/* A drawing is given up if its bonds differ in length by more than this factor. */
static const double MOST_DISTORTION = 4;

typedef struct {
    double at[MAX_AXES];
} Vector;

static double dot(Vector a, Vector b)
{
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static double plain_component(const Lattice *lattice, const Sublattice *from, const Bond *bond,
                              uint32_t axis)
{
    return bond->offset.at[axis] + lattice->sublattices[bond->sublattice].displacement[axis] -
           from->displacement[axis];
}

static Vector drawn_bond(const Lattice *lattice, const Sublattice *from, uint32_t bond)
{
    Vector vector = {0};
    for (uint32_t to = 0; to < MAX_AXES; to++)
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            vector.at[to] += lattice->drawing[to][axis] *
                             plain_component(lattice, from, &from->bonds[bond], axis);
    return vector;
}

#define FOR_EACH_BOND(own, bond, lattice)                                   \
    for (Sublattice *own = (lattice)->sublattices;                          \
         own < (lattice)->sublattices + (lattice)->sublattice_count; own++) \
        for (uint32_t bond = 0; bond < own->degree; bond++)

static void relax(Lattice *lattice, uint32_t axis)
{
    for (double moved = 1; moved > SETTLED;) {
        moved = 0;
        for (uint32_t index = 1; index < lattice->sublattice_count; index++) {
            Sublattice *own = &lattice->sublattices[index];
            double pull = 0;
            for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++)
                pull += plain_component(lattice, own, bond, axis) / own->degree;
            own->displacement[axis] += pull;
            moved = fmax(moved, fabs(pull));
        }
    }
}

/* Gram-Schmidt on the axes, measured over the bonds. The last axis keeps its direction. */
static void stretch(Lattice *lattice)
{
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++) {
        double *row = lattice->drawing[axis];
        row[axis] = 1;
        for (uint32_t other = 0; other <= axis; other++) {
            double product = 0;
            FOR_EACH_BOND (own, bond, lattice) {
                const Vector vector = drawn_bond(lattice, own, bond);
                product += vector.at[axis] * vector.at[other];
            }
            for (uint32_t i = 0; i < MAX_AXES; i++)
                row[i] = other < axis ? row[i] - product * lattice->drawing[other][i]
                                      : row[i] / sqrt(product);
        }
    }
}

/* Makes the shortest bond one unit long. Where cells crowd together, they stay on the grid. */
static void finish_drawing(Lattice *lattice)
{
    double shortest = INFINITY;
    double longest = 0;
    double closest = INFINITY;
    FOR_EACH_BOND (own, bond, lattice) {
        const Vector a = drawn_bond(lattice, own, bond);
        shortest = fmin(shortest, sqrt(dot(a, a)));
        longest = fmax(longest, sqrt(dot(a, a)));
        for (uint32_t other = 0; other < bond; other++) {
            const Vector b = drawn_bond(lattice, own, other);
            closest = fmin(closest, sqrt(fabs(dot(a, a) + dot(b, b) - 2 * dot(a, b))));
        }
    }
    shortest = fmin(shortest, closest);
    const bool is_crowded = shortest * MOST_DISTORTION < longest;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        for (uint32_t i = 0; i < MAX_AXES; i++)
            lattice->drawing[axis][i] =
                is_crowded ? i == axis : lattice->drawing[axis][i] / shortest;
        for (uint32_t index = 0; is_crowded && index < lattice->sublattice_count; index++)
            lattice->sublattices[index].displacement[axis] = 0;
    }
}

/* A rigid motion, given by independent bonds and their images. */
typedef struct {
    Lattice *lattice;
    Vector from[MAX_AXES], to[MAX_AXES];
    Vector (*drawn)[MAX_BONDS]; /* by sublattice */
} Motion;

/* Whether `image` lies to the first `count` images as `vector` does to their originals. */
static bool agrees(const Motion *motion, uint32_t count, Vector vector, Vector image)
{
    bool does = fabs(dot(vector, vector) - dot(image, image)) < TOLERANCE;
    for (uint32_t i = 0; i < count && does; i++)
        does = fabs(dot(vector, motion->from[i]) - dot(image, motion->to[i])) < TOLERANCE;
    return does;
}

/* Follows the bonds out from the first sublattice and its image. */
static bool map_bonds(const Motion *motion, uint32_t symmetry, uint32_t first_image)
{
    const Lattice *lattice = motion->lattice;
    Sublattice *all = lattice->sublattices;
    uint32_t queue[MAX_SUBLATTICES] = {0};
    uint64_t seen = 1;
    all[0].images[symmetry].sublattice = (uint8_t)first_image;
    for (uint32_t next = 0, count = 1; next < count; next++) {
        const Sublattice *own = &all[queue[next]];
        Image *image = &all[queue[next]].images[symmetry];
        Bonds unused = all[image->sublattice].all;
        for (uint32_t bond = 0; bond < own->degree; bond++) {
            uint32_t match = MAX_BONDS;
            for (Bonds rest = unused; rest && match == MAX_BONDS;) {
                const uint32_t other = take_bond(&rest);
                if (agrees(motion, lattice->dimensions, motion->drawn[queue[next]][bond],
                           motion->drawn[image->sublattice][other]))
                    match = other;
            }
            if (match == MAX_BONDS)
                return false;
            unused ^= 1U << match;
            image->bonds[bond] = (uint8_t)match;
            const uint32_t far = own->bonds[bond].sublattice;
            const uint32_t far_image = all[image->sublattice].bonds[match].sublattice;
            if (!(seen >> far & 1))
                all[queue[count++] = far].images[symmetry].sublattice = (uint8_t)far_image;
            seen |= UINT64_C(1) << far;
            if (all[far].images[symmetry].sublattice != far_image)
                return false;
        }
        if (unused)
            return false;
    }
    return true;
}

/* Where the motion takes a translation: solves for the vector that agrees with it. */
static Cell move_translation(const Motion *motion, Cell translation)
{
    const Lattice *lattice = motion->lattice;
    const uint32_t size = lattice->dimensions;
    double system[MAX_AXES][MAX_AXES + 1] = {{0}};
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t k = 0; k < size * size; k++) {
            const double entry = lattice->drawing[k / size][k % size];
            system[i][k % size] += motion->to[i].at[k / size] * entry;
            system[i][size] += motion->from[i].at[k / size] * entry * translation.at[k % size];
        }
    }
    uint32_t pivots[MAX_AXES] = {0};
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t k = 1; k < size; k++)
            pivots[i] = fabs(system[i][k]) > fabs(system[i][pivots[i]]) ? k : pivots[i];
        for (uint32_t other = 0; other < size; other++) {
            const double factor = other == i ? 0 : system[other][pivots[i]] / system[i][pivots[i]];
            for (uint32_t k = 0; k <= size; k++)
                system[other][k] -= factor * system[i][k];
        }
    }
    Cell image = {0};
    for (uint32_t i = 0; i < size; i++)
        image.at[pivots[i]] = (int32_t)lround(system[i][size] / system[i][pivots[i]]);
    return image;
}

/* Works out the image of each sublattice's cell. False unless all bonds agree on them. */
static bool map_cells(Lattice *lattice, uint32_t symmetry)
{
    Sublattice *all = lattice->sublattices;
    Basis spanned = {0};
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        basis_add(&spanned, lattice->period_images[symmetry][axis]);
    all[0].images[symmetry].cell = all[all[0].images[symmetry].sublattice].cell;
    uint64_t known = 1;
    bool is_sound = basis_equal(&spanned, &lattice->periods);
    for (uint32_t pass = 0; pass < lattice->sublattice_count && is_sound; pass++) {
        FOR_EACH_BOND (own, bond, lattice) {
            const Image *image = &own->images[symmetry];
            const Bond *original = &own->bonds[bond];
            if (!(known >> (own - all) & 1))
                continue;
            Cell windings;
            basis_reduce(&lattice->periods, cell_add(own->cell, original->offset), &windings);
            const Cell cell = cell_subtract(
                cell_add(image->cell, all[image->sublattice].bonds[image->bonds[bond]].offset),
                combine(lattice->period_images[symmetry], windings));
            Cell *far = &all[original->sublattice].images[symmetry].cell;
            is_sound &= !(known >> original->sublattice & 1) || cell_equal(*far, cell);
            known |= UINT64_C(1) << original->sublattice;
            *far = cell;
        }
    }
    return is_sound;
}

static bool is_new(const Lattice *lattice, uint32_t symmetry)
{
    const Image *images = lattice->sublattices[0].images;
    for (uint32_t other = 0; other < symmetry; other++)
        if (images[other].sublattice == images[symmetry].sublattice &&
            memcmp(lattice->period_images[other], lattice->period_images[symmetry],
                   sizeof *lattice->period_images) == 0)
            return false;
    return true;
}

static void try_motion(const Motion *motion)
{
    Lattice *lattice = motion->lattice;
    for (uint32_t first = 0;
         first < lattice->sublattice_count && lattice->symmetry_count < MAX_SYMMETRIES; first++) {
        const uint32_t symmetry = lattice->symmetry_count;
        if (!map_bonds(motion, symmetry, first))
            continue;
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            lattice->period_images[symmetry][axis] =
                move_translation(motion, lattice->periods.rows[axis]);
        lattice->symmetry_count += is_new(lattice, symmetry) && map_cells(lattice, symmetry);
    }
}

static bool is_first_of_its_kind(const Motion *motion, const Sublattice *own, uint32_t bond)
{
    const Lattice *lattice = motion->lattice;
    const Vector vector = motion->drawn[own - lattice->sublattices][bond];
    FOR_EACH_BOND (other, earlier, lattice) {
        const Vector known = motion->drawn[other - lattice->sublattices][earlier];
        if (dot(vector, vector) + dot(known, known) - 2 * dot(vector, known) < SETTLED)
            return other == own && earlier == bond;
    }
    return true;
}

static void choose_images(Motion *motion, uint32_t count)
{
    Lattice *lattice = motion->lattice;
    if (count == lattice->dimensions || count == MAX_AXES) {
        try_motion(motion);
        return;
    }
    FOR_EACH_BOND (own, bond, lattice) {
        motion->to[count] = motion->drawn[own - lattice->sublattices][bond];
        if (agrees(motion, count, motion->from[count], motion->to[count]) &&
            is_first_of_its_kind(motion, own, bond))
            choose_images(motion, count + 1);
    }
}

void lattice_find_symmetries(Lattice *lattice)
{
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        relax(lattice, axis);
    stretch(lattice);

    Vector drawn[MAX_SUBLATTICES][MAX_BONDS];
    Vector normals[MAX_AXES];
    Motion motion = {.lattice = lattice, .drawn = drawn};
    uint32_t rank = 0;
    FOR_EACH_BOND (own, bond, lattice) {
        Vector rest = drawn[own - lattice->sublattices][bond] = drawn_bond(lattice, own, bond);
        for (uint32_t i = 0; i < rank; i++) {
            const double share = dot(rest, normals[i]) / dot(normals[i], normals[i]);
            for (uint32_t axis = 0; axis < MAX_AXES; axis++)
                rest.at[axis] -= share * normals[i].at[axis];
        }
        if (rank == lattice->dimensions || dot(rest, rest) < TOLERANCE)
            continue;
        normals[rank] = rest;
        motion.from[rank] = motion.to[rank] = drawn[own - lattice->sublattices][bond];
        rank++;
    }
    assert(rank == lattice->dimensions);
    try_motion(&motion);
    assert(lattice->symmetry_count > 0);
    choose_images(&motion, 0);
    finish_drawing(lattice);
}

Cell symmetry_map_translation(const Lattice *lattice, uint32_t symmetry, Cell translation)
{
    Cell windings;
    basis_reduce(&lattice->periods, translation, &windings);
    return combine(lattice->period_images[symmetry], windings);
}

uint32_t symmetry_like(const Lattice *lattice, const Cell matrix[MAX_AXES])
{
    Cell images[MAX_AXES];
    for (uint32_t axis = 0; axis < MAX_AXES; axis++)
        images[axis] = combine(matrix, lattice->periods.rows[axis]);
    for (uint32_t symmetry = 0; symmetry < lattice->symmetry_count; symmetry++)
        if (memcmp(lattice->period_images[symmetry], images, sizeof images) == 0)
            return symmetry;
    return NO_SYMMETRY;
}

Symmetries symmetries_keeping(const Sublattice *sublattice, Symmetries set, uint32_t bond)
{
    for (Symmetries rest = set; rest; rest &= rest - 1)
        if (sublattice->images[__builtin_ctzll(rest)].bonds[bond] != bond)
            set ^= rest & -rest;
    return set;
}

Bonds symmetries_reduce(const Sublattice *sublattice, Symmetries set, Bonds bonds)
{
    Bonds kept = 0;
    while (bonds) {
        const uint32_t bond = take_bond(&bonds);
        kept |= 1U << bond;
        for (Symmetries rest = set; rest; rest &= rest - 1)
            bonds &= ~(1U << sublattice->images[__builtin_ctzll(rest)].bonds[bond]);
    }
    return kept;
}
