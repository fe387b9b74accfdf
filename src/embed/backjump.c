/* The stack of decisions, and how the search steps back.
 *
 * A dead end has a conflict set: the placed vertices that caused it. Taking vertices back in order,
 * a member that was forced is replaced by what forced it, until a decision in the set is reached.
 * Decisions that had no part in it are jumped over, so far-apart loose ends do not multiply. */
#include "embed/engine.h"

/* Moves the conflict set to the last decision's, and takes its next cell. */
static bool take_cell(Engine *engine, GError **error)
{
    assert(engine->depth > 0);
    Decision *decision = &engine->decisions[engine->depth - 1];
    if (!array_reserve(&engine->reasons, engine->reason_count + engine->conflict.count + 1, error))
        return false;
    engine->work += engine->conflict.count / REASONS_A_LOOK;
    while (engine->conflict.count) {
        const Vertex reason = engine_pop(engine, &engine->conflict);
        if (board_has(&engine->board, reason) && !engine->conflicts_with_all)
            engine->reasons[engine->reason_count++] = reason;
    }
    decision->conflicts_with_all = engine->conflicts_with_all;
    engine->conflicts_with_all = false;

    const uint32_t bond = pick_bond(engine, decision->vertex, decision->untried);
    assert(decision->untried.bonds >> bond & 1);
    decision->untried.bonds ^= 1U << bond;
    engine->unbroken = symmetries_keeping(engine_sublattice(engine, decision->untried.from),
                                          decision->symmetries, bond);
    assert(engine->unbroken & 1);
    assign(engine, decision->vertex, engine_step(engine, decision->untried.from, bond));
    return true;
}

static void pop_decision(Engine *engine)
{
    assert(engine->depth > 0 && engine->choices <= engine->depth);
    const Decision *decision = &engine->decisions[--engine->depth];
    assert(engine->choices >= decision->is_choice &&
           engine->reason_count >= decision->first_reason);
    engine->choices -= decision->is_choice;
    engine->reason_count = decision->first_reason;
    engine->unbroken = decision->symmetries;
}

/* One bond of each kind that the unbroken symmetries make alike. The guide's stands for its kind.
 */
static Bonds distinct_bonds(const Engine *engine, Vertex vertex, Domain domain)
{
    if (engine->unbroken == 1)
        return domain.bonds;
    const Sublattice *own = engine_sublattice(engine, domain.from);
    const Bonds guided = guided_bond(engine, vertex, domain);
    Bonds bonds = symmetries_reduce(own, engine->unbroken, domain.bonds);
    for (uint32_t symmetry = 0; guided && symmetry < MAX_SYMMETRIES; symmetry++)
        if (engine->unbroken >> symmetry & 1)
            bonds &= ~(1U << own->images[symmetry].bonds[__builtin_ctz(guided)]);
    return bonds | guided;
}

bool decide(Engine *engine, Vertex vertex, Domain domain, GError **error)
{
    assert(!board_has(&engine->board, vertex) && board_has(&engine->board, domain.from));
    if (!array_reserve(&engine->decisions, engine->depth + 1, error))
        return false;
    domain.bonds = distinct_bonds(engine, vertex, domain);
    engine->decisions[engine->depth++] = (Decision){
        .vertex = vertex,
        .untried = domain,
        .is_choice = has_several(domain.bonds),
        .first_reason = engine->reason_count,
        .symmetries = engine->unbroken,
    };
    engine->choices += has_several(domain.bonds);
    if (!take_cell(engine, error))
        return false;
    /* Before the first choice there is nothing to go back to. */
    if (engine->choices == 0)
        engine->depth = engine->reason_count = 0;
    return true;
}

/* Returns the flags that the vertex had. */
static uint8_t take_back(Engine *engine)
{
    assert(engine->board.count > 0);
    assert(engine->costed <= engine->board.count || engine->costed == UINT32_MAX);
    const Vertex vertex = engine->board.trail[engine->board.count - 1];
    if (engine->costed == engine->board.count) {
        engine->cost -= placement_cost(engine, vertex);
        engine->costed--;
    }
    board_take_back(&engine->board);
    engine->unchanged = MIN(engine->unchanged, engine->board.count);

    engine->work++;

    Record *record = &engine->records[vertex];
    const uint8_t flags = record->flags;
    record->flags &= (uint8_t) ~(IS_PROVED_BY_PROBE | IS_REMEMBERED | WAS_PROBED);
    if (engine->remembers && !(flags & IS_IN_CONFLICT))
        record->flags |= IS_REMEMBERED;
    engine_add(engine, engine_stack_for(engine, vertex), vertex);
    return flags;
}

bool backjump(Engine *engine, bool *goes_on, GError **error)
{
    *goes_on = true;
    while (engine->depth) {
        const Decision *decision = &engine->decisions[engine->depth - 1];
        const Vertex vertex = engine->board.trail[engine->board.count - 1];
        assert(board_has(&engine->board, decision->vertex));
        const uint8_t flags = take_back(engine);
        if (vertex != decision->vertex) {
            if (flags & IS_IN_CONFLICT && flags & IS_PROVED_BY_PROBE)
                engine->conflicts_with_all = true;
            else if (flags & IS_IN_CONFLICT && !engine->conflicts_with_all)
                explain_domain(engine, vertex);
            continue;
        }

        if (flags & IS_IN_CONFLICT || engine->conflicts_with_all) {
            while (engine->reason_count > decision->first_reason)
                engine_add(engine, &engine->conflict, engine->reasons[--engine->reason_count]);
            engine->conflicts_with_all |= decision->conflicts_with_all;
            if (decision->untried.bonds)
                return take_cell(engine, error);
            explain_domain(engine, vertex);
        }
        pop_decision(engine);
    }
    assert(engine->choices == 0 && engine->reason_count == 0);
    *goes_on = false;
    return true;
}

void rewind_to(Engine *engine, uint32_t count)
{
    assert(count <= engine->board.count);
    while (engine->board.count > count) {
        if (engine->depth && engine->decisions[engine->depth - 1].vertex ==
                                 engine->board.trail[engine->board.count - 1])
            pop_decision(engine);
        take_back(engine);
    }
    while (engine->conflict.count)
        engine_pop(engine, &engine->conflict);
    engine->conflicts_with_all = false;
}
