/* Where a vertex could go, and which placed vertices are the reason for where it could not. */
#include "embed/domain.h"

#include "embed/engine.h"

typedef struct {
    Engine *engine;
    bool explains;
} View;

static inline void add_to_conflict(View view, Vertex vertex)
{
    if (view.explains)
        engine_add(view.engine, &view.engine->conflict, vertex);
}

static bool touches_non_neighbour(View view, Vertex vertex, Position position)
{
    const Engine *engine = view.engine;
    for (Bonds rest = space_sublattice(&engine->space, position)->all; rest;) {
        const Vertex other =
            board_at(&engine->board, space_step(&engine->space, position, take_bond(&rest)).cell);
        if (other && !graph_has_edge(&engine->subgraph->graph, vertex, other)) {
            add_to_conflict(view, other);
            return true;
        }
    }
    return false;
}

static bool outgrows_box(View view, Cell cell)
{
    assert(view.engine->board.count > 0);
    const Engine *engine = view.engine;
    const Extremes *extremes = &engine->extremes[engine->board.count];
    double volume = 1;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        const int32_t least = board_cell(&engine->board, extremes->least[axis]).at[axis];
        const int32_t most = board_cell(&engine->board, extremes->most[axis]).at[axis];
        if (!engine->space.wraps.size.at[axis])
            volume *= MAX(most, cell.at[axis]) - MIN(least, cell.at[axis]) + 1;
    }
    if (volume <= (double)engine->task->most_volume)
        return false;
    for (uint32_t axis = 0; axis < engine->space.lattice->dimensions; axis++) {
        add_to_conflict(view, extremes->least[axis]);
        add_to_conflict(view, extremes->most[axis]);
    }
    return true;
}

/* The free cells next to all the placed neighbours. */
G_ALWAYS_INLINE static inline Domain free_cells(View view, const Neighbours *neighbours)
{
    const Engine *engine = view.engine;
    if (neighbours->placed_count == 0)
        return (Domain){0};
    const Vertex from = neighbours->placed[0];
    Bonds bonds = engine_sublattice(engine, from)->all;
    add_to_conflict(view, from);
    for (uint32_t i = 1; i < neighbours->placed_count; i++) {
        const Vertex neighbour = neighbours->placed[i];
        add_to_conflict(view, neighbour);
        bonds &= engine_nearby(engine, from, board_cell(&engine->board, neighbour)).towards;
    }
    for (Bonds rest = bonds; rest;) {
        const uint32_t bond = take_bond(&rest);
        const Position position = engine_step(engine, from, bond);
        const Vertex occupant = board_at(&engine->board, position.cell);
        if (occupant)
            add_to_conflict(view, occupant);
        if (occupant ||
            space_sublattice(&engine->space, position)->degree <
                neighbours->placed_count + neighbours->waiting_count ||
            (engine->task->is_induced &&
             touches_non_neighbour(view, neighbours->vertex, position)) ||
            (engine->extremes && outgrows_box(view, position.cell)))
            bonds ^= 1U << bond;
    }
    return (Domain){from, bonds};
}

/* Whether enough cells around this one are free for the neighbours that are still to come. */
static inline bool has_room(View view, Position position, uint32_t needed)
{
    const Engine *engine = view.engine;
    uint32_t room = 0;
    for (Bonds rest = space_sublattice(&engine->space, position)->all; rest && room < needed;) {
        const Vertex occupant =
            board_at(&engine->board, space_step(&engine->space, position, take_bond(&rest)).cell);
        if (occupant)
            add_to_conflict(view, occupant);
        room += !occupant;
    }
    return room == needed;
}

/* Keeps the cells that leave a neighbour one too. */
static inline Bonds leaving_a_cell_for(View view, Domain domain, Vertex waiting)
{
    const Engine *engine = view.engine;
    Neighbours neighbours;
    sort_neighbours(&engine->subgraph->graph, &engine->board, waiting, &neighbours);
    const Domain theirs = free_cells(view, &neighbours);
    if (!theirs.from)
        return domain.bonds;
    Bonds kept = 0;
    for (Bonds rest = theirs.bonds; rest;) {
        const Cell cell = engine_step(engine, theirs.from, take_bond(&rest)).cell;
        kept |= engine_nearby(engine, domain.from, cell).towards;
    }
    return domain.bonds & kept;
}

/* Each test is first made silently, and explained only if it rules something out. */
static Bonds look_ahead(View view, Domain domain, const Neighbours *neighbours)
{
    const View silent = {view.engine, false};
    view.engine->work +=
        view.engine->space.lattice->degree > LIGHT_DEGREE ? neighbours->waiting_count : 0;
    for (uint32_t i = 0; i < neighbours->waiting_count && domain.bonds; i++) {
        const Bonds kept = leaving_a_cell_for(silent, domain, neighbours->waiting[i]);
        if (view.explains && kept != domain.bonds)
            leaving_a_cell_for(view, domain, neighbours->waiting[i]);
        domain.bonds = kept;
    }
    for (Bonds rest = has_several(domain.bonds) ? domain.bonds : 0; rest;) {
        const uint32_t bond = take_bond(&rest);
        const Position position = engine_step(view.engine, domain.from, bond);
        if (!has_room(silent, position, neighbours->waiting_count) &&
            !has_room(view, position, neighbours->waiting_count))
            domain.bonds ^= 1U << bond;
    }
    return domain.bonds;
}

G_ALWAYS_INLINE static inline Domain domain_of(View view, Vertex vertex)
{
    assert(vertex && !board_has(&view.engine->board, vertex));
    Neighbours neighbours;
    sort_neighbours(&view.engine->subgraph->graph, &view.engine->board, vertex, &neighbours);
    view.engine->work++;
    Domain domain = free_cells(view, &neighbours);
    if (has_several(domain.bonds) && neighbours.waiting_count <= SPARSE_DEGREE &&
        count_bits(domain.bonds) <= SPARSE_DEGREE)
        domain.bonds = look_ahead(view, domain, &neighbours);
    return domain;
}

Domain find_domain(Engine *engine, Vertex vertex)
{
    return domain_of((View){engine, false}, vertex);
}

Domain explain_domain(Engine *engine, Vertex vertex)
{
    return domain_of((View){engine, true}, vertex);
}
