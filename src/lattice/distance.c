/* How far a lattice's walks get, and how long its cycles are. */
#include "lattice/lattice.h"

static int64_t along_heading(Cell offset, uint32_t heading)
{
    return (int64_t)offset.row * ((int32_t)(heading % 3) - 1) +
           (int64_t)offset.column * ((int32_t)(heading / 3 % 3) - 1) +
           (int64_t)offset.layer * ((int32_t)(heading / 9) - 1);
}

static uint32_t count_headings(const Lattice *lattice)
{
    return lattice->dimensions == 3 ? HEADINGS : HEADINGS / 3;
}

static void tabulate_walks(Lattice *lattice, uint32_t heading)
{
    for (uint32_t steps = 1; steps <= TABLED_WALK; steps++) {
        for (Sublattice *own = lattice->sublattices;
             own < lattice->sublattices + lattice->sublattice_count; own++) {
            int64_t most = 0;
            for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++)
                most = MAX(most,
                           along_heading(bond->offset, heading) +
                               lattice->sublattices[bond->sublattice].advance[heading][steps - 1]);
            own->advance[heading][steps] = (int16_t)most;
        }
    }
}

bool lattice_may_reach(const Lattice *lattice, uint32_t sublattice, Cell offset, uint32_t steps)
{
    const uint32_t stretches = steps ? (steps - 1) / TABLED_WALK : 0;
    for (uint32_t heading = 0; heading < count_headings(lattice); heading++) {
        int64_t longest_stretch = 0;
        for (uint32_t other = 0; stretches && other < lattice->sublattice_count; other++)
            longest_stretch =
                MAX(longest_stretch, lattice->sublattices[other].advance[heading][TABLED_WALK]);
        if (along_heading(offset, heading) >
            stretches * longest_stretch +
                lattice->sublattices[sublattice].advance[heading][steps - stretches * TABLED_WALK])
            return false;
    }
    return true;
}

/* A cell, as reached from the centre by one of the centre's bonds. */
typedef struct {
    Cell offset;
    uint32_t sublattice, first_bond, steps;
} Arrival;

static gpointer as_pointer(guint number)
{
    return GUINT_TO_POINTER(number); /* NOLINT(performance-no-int-to-ptr): how GLib keeps numbers */
}

static gpointer key_of(Cell offset)
{
    enum { BITS = 10, HALF = 1 << (BITS - 1) };
    G_STATIC_ASSERT(MAX_FACE * MAX_BOND_LENGTH < HALF);
    return as_pointer((guint)(((offset.row + HALF) << BITS | (offset.column + HALF)) << BITS |
                              (offset.layer + HALF)));
}

/* Two bonds of the centre lie on a cycle of this length. `tied` has, for each bond, all those that
 * shorter cycles have tied it to. */
static void note_cycle(Lattice *lattice, Bonds *tied, uint32_t a, uint32_t b, uint32_t length)
{
    if (a != b)
        lattice->girth = MIN(lattice->girth, length);
    if (tied[a] == tied[b])
        return;
    const Bonds both = tied[a] | tied[b];
    for (Bonds rest = both; rest;)
        tied[take_bond(&rest)] = both;
    lattice->face = MAX(lattice->face, length);
}

/* Spreads from all the neighbours of a cell at once. Where two of them meet, a cycle closes. */
static void measure_cycles(Lattice *lattice, const Sublattice *centre)
{
    g_autoptr(GArray) arrivals = g_array_new(FALSE, FALSE, sizeof(Arrival));
    g_autoptr(GHashTable) index_of = g_hash_table_new(NULL, NULL);
    Bonds tied[MAX_BONDS] = {0};
    for (uint32_t bond = 0; bond < centre->degree; bond++) {
        const Arrival first = {centre->bonds[bond].offset, centre->bonds[bond].sublattice, bond, 1};
        g_array_append_val(arrivals, first);
        g_hash_table_insert(index_of, key_of(first.offset), as_pointer(arrivals->len));
        tied[bond] = 1U << bond;
    }
    uint32_t most_steps = MAX_FACE / 2 - 1;
    for (guint next = 0; next < arrivals->len; next++) {
        const Arrival here = g_array_index(arrivals, Arrival, next);
        const Sublattice *own = &lattice->sublattices[here.sublattice];
        for (uint32_t bond = 0; bond < own->degree && here.steps <= most_steps; bond++) {
            const Arrival there = {cell_add(here.offset, own->bonds[bond].offset),
                                   own->bonds[bond].sublattice, here.first_bond, here.steps + 1};
            const guint known =
                GPOINTER_TO_UINT(g_hash_table_lookup(index_of, key_of(there.offset)));
            if (known) {
                const Arrival *other = &g_array_index(arrivals, Arrival, known - 1);
                note_cycle(lattice, tied, here.first_bond, other->first_bond,
                           there.steps + other->steps);
            } else if (!cell_is_zero(there.offset)) {
                g_array_append_val(arrivals, there);
                g_hash_table_insert(index_of, key_of(there.offset), as_pointer(arrivals->len));
            }
        }
        if (tied[0] == centre->all)
            most_steps = MIN(most_steps, here.steps);
    }
}

/* Whether the sublattices can be coloured so that each bond changes the colour, when a step along
 * each period in `odd_periods` changes it too. */
static bool can_colour(const Lattice *lattice, uint32_t odd_periods)
{
    int32_t colours[MAX_SUBLATTICES] = {2};
    for (uint32_t visit = 0; visit < lattice->sublattice_count * lattice->sublattice_count;
         visit++) {
        const uint32_t index = visit % lattice->sublattice_count;
        const Sublattice *own = &lattice->sublattices[index];
        for (uint32_t bond = 0; colours[index] && bond < own->degree; bond++) {
            Cell windings;
            basis_reduce(&lattice->periods, cell_add(own->cell, own->bonds[bond].offset),
                         &windings);
            int32_t colour = colours[index] ^ 1;
            for (uint32_t axis = 0; axis < MAX_AXES; axis++)
                colour ^= windings.at[axis] & (int32_t)(odd_periods >> axis) & 1;
            int32_t *known = &colours[own->bonds[bond].sublattice];
            if (*known && *known != colour)
                return false;
            *known = colour;
        }
    }
    return true;
}

void lattice_measure(Lattice *lattice)
{
    for (uint32_t heading = 0; heading < count_headings(lattice); heading++)
        tabulate_walks(lattice, heading);
    for (uint32_t odd_periods = 0; odd_periods < 1U << lattice->dimensions; odd_periods++)
        lattice->is_bipartite |= can_colour(lattice, odd_periods);

    /* The corner of a square ties two bonds that no triangle does, so no face is shorter. */
    lattice->face = 4;
    lattice->girth = MAX_FACE;
    for (uint32_t index = 0; index < lattice->sublattice_count; index++) {
        const Sublattice *own = &lattice->sublattices[index];
        measure_cycles(lattice, own);
        for (const Bond *bond = own->bonds; bond < own->bonds + own->degree; bond++)
            lattice->triangles =
                MAX(lattice->triangles,
                    count_bits(lattice_nearby(lattice, index, bond->offset).towards));
    }
}
