/* Where a vertex could go, and which placed vertices are to blame for where it could not. */
#include "core/growth.h"

/* How far a vertex's placed neighbours can lie from one of them, and those of its neighbours. */
enum { NEIGHBOURS_APART = 2, NEXT_NEIGHBOURS_APART = 3 };

typedef struct {
    Growth *growth;
    bool blames;
    Cell reference; /* when tolerant, what counts as near */
} View;

typedef struct {
    Vertex placed[MAX_STEPS], waiting[MAX_STEPS];
    uint32_t placed_count, waiting_count;
} Neighbours;

static inline void blame(View view, Vertex vertex)
{
    if (view.blames)
        growth_add(view.growth, &view.growth->blamed, vertex);
}

static inline bool is_beyond_seam(View view, Vertex vertex, int32_t most_apart)
{
    Growth *growth = view.growth;
    if (!growth->is_tolerant ||
        lattice_is_within(growth->space.lattice, growth->board.seats[vertex].cell, view.reference,
                          most_apart))
        return false;
    growth->first_trouble = growth->first_trouble ? growth->first_trouble : growth->board.count;
    return true;
}

static inline void sort_neighbours(const Growth *growth, Vertex vertex, Neighbours *neighbours)
{
    uint32_t placed = 0;
    uint32_t waiting = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &growth->part->graph, vertex) {
        const bool is_placed = board_has(&growth->board, neighbour);
        neighbours->placed[placed] = neighbours->waiting[waiting] = neighbour;
        placed += is_placed;
        waiting += !is_placed;
    }
    neighbours->placed_count = placed;
    neighbours->waiting_count = waiting;
}

/* The free cells next to all the placed neighbours. */
G_ALWAYS_INLINE static inline Options free_cells(View view, const Neighbours *neighbours,
                                                 int32_t most_apart)
{
    const Growth *growth = view.growth;
    Options options = {0};
    for (uint32_t i = 0; i < neighbours->placed_count; i++) {
        const Vertex neighbour = neighbours->placed[i];
        if (is_beyond_seam(view, neighbour, most_apart))
            continue;
        blame(view, neighbour);
        if (!options.from)
            options = (Options){neighbour, growth_steps(growth, neighbour)};
        else
            options.steps &=
                space_steps_towards(&growth->space, growth->board.seats[options.from].cell,
                                    growth->board.seats[neighbour].cell);
    }
    for (Steps rest = options.steps; rest;) {
        const uint32_t step = take_step(&rest);
        const Vertex occupant = board_at(&growth->board, growth_cell(growth, options.from, step));
        if (occupant) {
            blame(view, occupant);
            options.steps ^= 1U << step;
        }
    }
    return options;
}

/* Whether enough cells around this one are free for the neighbours that are still to come. */
static inline bool has_room(View view, Cell cell, uint32_t needed)
{
    const Growth *growth = view.growth;
    uint32_t room = 0;
    for (Steps rest = lattice_steps(growth->space.lattice, cell); rest && room < needed;) {
        const Vertex occupant =
            board_at(&growth->board, space_step(&growth->space, cell, take_step(&rest)));
        if (occupant)
            blame(view, occupant);
        room += !occupant;
    }
    return room == needed;
}

/* Keeps the options that leave a neighbour a cell too. */
static inline Steps leaving_a_cell_for(View view, Options options, Vertex waiting)
{
    const Growth *growth = view.growth;
    Neighbours neighbours;
    sort_neighbours(growth, waiting, &neighbours);
    const Options theirs = free_cells(view, &neighbours, NEXT_NEIGHBOURS_APART);
    if (!theirs.from)
        return options.steps;
    Steps kept = 0;
    for (Steps rest = theirs.steps; rest;)
        kept |= space_steps_towards(&growth->space, growth->board.seats[options.from].cell,
                                    growth_cell(growth, theirs.from, take_step(&rest)));
    return options.steps & kept;
}

/* Each test is first made without blame, and again with it only if it rules something out. */
static Steps look_ahead(View view, Options options, const Neighbours *neighbours)
{
    const View silent = {view.growth, false, view.reference};
    for (uint32_t i = 0; i < neighbours->waiting_count && options.steps; i++) {
        const Steps kept = leaving_a_cell_for(silent, options, neighbours->waiting[i]);
        if (view.blames && kept != options.steps)
            leaving_a_cell_for(view, options, neighbours->waiting[i]);
        options.steps = kept;
    }
    for (Steps rest = has_several(options.steps) ? options.steps : 0; rest;) {
        const uint32_t step = take_step(&rest);
        const Cell cell = growth_cell(view.growth, options.from, step);
        if (!has_room(silent, cell, neighbours->waiting_count) &&
            !has_room(view, cell, neighbours->waiting_count))
            options.steps ^= 1U << step;
    }
    return options.steps;
}

G_ALWAYS_INLINE static inline Options find_options(Growth *growth, Vertex vertex, bool blames)
{
    Neighbours neighbours;
    sort_neighbours(growth, vertex, &neighbours);
    growth->work++;
    Options best = {0};
    /* A tolerant growth takes the side of a seam that says the most; any other needs one round. */
    for (uint32_t side = 0; side < neighbours.placed_count; side++) {
        const View view = {growth, blames, growth->board.seats[neighbours.placed[side]].cell};
        Options options = free_cells(view, &neighbours, NEIGHBOURS_APART);
        if (has_several(options.steps))
            options.steps = look_ahead(view, options, &neighbours);
        if (!growth->is_tolerant || (options.steps && !has_several(options.steps)))
            return options;
        if (!best.steps || (options.steps && count_bits(options.steps) < count_bits(best.steps)))
            best = options;
    }
    return best;
}

Options growth_options(Growth *growth, Vertex vertex)
{
    return find_options(growth, vertex, false);
}

Options growth_blame(Growth *growth, Vertex vertex)
{
    return find_options(growth, vertex, true);
}
