/* The stack of decisions, and how the search steps back.
 *
 * A dead end has a conflict set: the placed vertices that caused it. Taking vertices back in order,
 * a member that was forced is replaced by what forced it, until a decision in the set is reached.
 * Decisions that had no part in it are jumped over, so far-apart loose ends do not multiply. */
#include "embed/solver.h"

/* Moves the conflict set to the last decision's, and takes its next cell. */
static bool take_cell(Solver *solver, GError **error)
{
    Decision *decision = &solver->decisions[solver->depth - 1];
    if (!array_reserve(&solver->reasons, solver->reason_count + solver->conflict.count + 1, error))
        return false;
    solver->work += solver->conflict.count / 4;
    while (solver->conflict.count) {
        const Vertex reason = solver_pop(solver, &solver->conflict);
        if (board_has(&solver->board, reason) && !solver->conflicts_with_all)
            solver->reasons[solver->reason_count++] = reason;
    }
    decision->conflicts_with_all = solver->conflicts_with_all;
    solver->conflicts_with_all = false;

    const uint32_t bond = pick_bond(solver, decision->vertex, decision->untried);
    decision->untried.bonds ^= 1U << bond;
    solver->unbroken = symmetries_keeping(solver_sublattice(solver, decision->untried.from),
                                          decision->symmetries, bond);
    assign(solver, decision->vertex, solver_step(solver, decision->untried.from, bond));
    return true;
}

static void pop_decision(Solver *solver)
{
    const Decision *decision = &solver->decisions[--solver->depth];
    solver->choices -= decision->is_choice;
    solver->reason_count = decision->first_reason;
    solver->unbroken = decision->symmetries;
}

/* One bond of each kind that the unbroken symmetries make alike. The guide's stands for its kind.
 */
static Bonds distinct_bonds(const Solver *solver, Vertex vertex, Domain domain)
{
    if (solver->unbroken == 1)
        return domain.bonds;
    const Sublattice *own = solver_sublattice(solver, domain.from);
    const Bonds guided = guided_bond(solver, vertex, domain);
    Bonds bonds = symmetries_reduce(own, solver->unbroken, domain.bonds);
    for (uint32_t symmetry = 0; guided && symmetry < MAX_SYMMETRIES; symmetry++)
        if (solver->unbroken >> symmetry & 1)
            bonds &= ~(1U << own->images[symmetry].bonds[__builtin_ctz(guided)]);
    return bonds | guided;
}

bool decide(Solver *solver, Vertex vertex, Domain domain, GError **error)
{
    if (!array_reserve(&solver->decisions, solver->depth + 1, error))
        return false;
    domain.bonds = distinct_bonds(solver, vertex, domain);
    solver->decisions[solver->depth++] = (Decision){
        .vertex = vertex,
        .untried = domain,
        .is_choice = has_several(domain.bonds),
        .first_reason = solver->reason_count,
        .symmetries = solver->unbroken,
    };
    solver->choices += has_several(domain.bonds);
    if (!take_cell(solver, error))
        return false;
    /* Before the first choice there is nothing to go back to. */
    if (solver->choices == 0)
        solver->depth = solver->reason_count = 0;
    return true;
}

/* Returns the flags that the vertex had. */
static uint8_t take_back(Solver *solver)
{
    const Vertex vertex = solver->board.trail[solver->board.count - 1];
    if (solver->costed == solver->board.count) {
        solver->cost -= placement_cost(solver, vertex);
        solver->costed--;
    }
    board_take_back(&solver->board);
    solver->unchanged = MIN(solver->unchanged, solver->board.count);

    solver->work++;

    Record *record = &solver->records[vertex];
    const uint8_t flags = record->flags;
    record->flags &= (uint8_t) ~(IS_PROVED_BY_PROBE | IS_REMEMBERED | WAS_PROBED);
    if (solver->remembers && !(flags & IS_IN_CONFLICT))
        record->flags |= IS_REMEMBERED;
    solver_add(solver, solver_stack_for(solver, vertex), vertex);
    return flags;
}

bool backjump(Solver *solver, bool *goes_on, GError **error)
{
    *goes_on = true;
    while (solver->depth) {
        const Decision *decision = &solver->decisions[solver->depth - 1];
        const Vertex vertex = solver->board.trail[solver->board.count - 1];
        const uint8_t flags = take_back(solver);
        if (vertex != decision->vertex) {
            if (flags & IS_IN_CONFLICT && flags & IS_PROVED_BY_PROBE)
                solver->conflicts_with_all = true;
            else if (flags & IS_IN_CONFLICT && !solver->conflicts_with_all)
                explain_domain(solver, vertex);
            continue;
        }

        if (flags & IS_IN_CONFLICT || solver->conflicts_with_all) {
            while (solver->reason_count > decision->first_reason)
                solver_add(solver, &solver->conflict, solver->reasons[--solver->reason_count]);
            solver->conflicts_with_all |= decision->conflicts_with_all;
            if (decision->untried.bonds)
                return take_cell(solver, error);
            explain_domain(solver, vertex);
        }
        pop_decision(solver);
    }
    *goes_on = false;
    return true;
}

void rewind_to(Solver *solver, uint32_t count)
{
    while (solver->board.count > count) {
        if (solver->depth && solver->decisions[solver->depth - 1].vertex ==
                                 solver->board.trail[solver->board.count - 1])
            pop_decision(solver);
        take_back(solver);
    }
    while (solver->conflict.count)
        solver_pop(solver, &solver->conflict);
    solver->conflicts_with_all = false;
}
