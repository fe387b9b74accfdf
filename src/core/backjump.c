#include "core/backjump.h"

#include "core/decision.h"

void stack_clear(Stack *stack)
{
    growth_clear(&stack->growth);
    g_clear_pointer(&stack->decisions, array_free);
    g_clear_pointer(&stack->culprits, array_free);
}

/* Moves the blame to the last decision's list, and takes its next option. */
static bool take_option(Stack *stack, GError **error)
{
    Growth *growth = &stack->growth;
    Decision *decision = &stack->decisions[stack->depth - 1];
    if (!array_reserve(&stack->culprits, stack->culprit_count + growth->blamed.count + 1, error))
        return false;
    while (growth->blamed.count) {
        const Vertex culprit = growth_pop(growth, &growth->blamed);
        if (board_has(&growth->board, culprit))
            stack->culprits[stack->culprit_count++] = culprit;
    }
    decision->blames_all = stack->blames_all;
    stack->blames_all = false;

    const uint32_t step = pick_step(growth, decision->vertex, decision->untried);
    decision->untried.steps ^= 1U << step;
    stack->unbroken = symmetries_keeping(stack->symmetries, decision->symmetries, step);
    growth_put(growth, decision->vertex, growth_cell(growth, decision->untried.from, step));
    return true;
}

static void pop_decision(Stack *stack)
{
    const Decision *decision = &stack->decisions[--stack->depth];
    stack->choices -= decision->is_choice;
    stack->culprit_count = decision->first_culprit;
    stack->unbroken = decision->symmetries;
}

bool stack_decide(Stack *stack, Vertex vertex, Options options, GError **error)
{
    if (!array_reserve(&stack->decisions, stack->depth + 1, error))
        return false;
    options.steps = symmetries_reduce(stack->symmetries, stack->unbroken, options.steps);
    stack->decisions[stack->depth++] = (Decision){
        .vertex = vertex,
        .untried = options,
        .is_choice = has_several(options.steps),
        .first_culprit = stack->culprit_count,
        .symmetries = stack->unbroken,
    };
    stack->choices += has_several(options.steps);
    if (!take_option(stack, error))
        return false;
    /* Before the first choice there is nothing to go back to. */
    if (stack->choices == 0)
        stack->depth = stack->culprit_count = 0;
    return true;
}

/* Returns the flags that the vertex had. */
static uint8_t take_back(Stack *stack)
{
    Growth *growth = &stack->growth;
    const Vertex vertex = growth->board.trail[growth->board.count - 1];
    if (stack->costed == growth->board.count) {
        stack->cost -= untidiness(growth, vertex);
        stack->costed--;
    }
    board_take_back(&growth->board);
    stack->unchanged = MIN(stack->unchanged, growth->board.count);

    growth->work++;

    Record *record = &growth->records[vertex];
    const uint8_t flags = record->flags;
    record->flags &= (uint8_t) ~(IS_PROVED_BY_PROBE | IS_REMEMBERED | WAS_PROBED);
    if (stack->remembers && !(flags & IS_BLAMED))
        record->flags |= IS_REMEMBERED;
    growth_add(growth, growth_stack_for(growth, vertex), vertex);
    return flags;
}

bool stack_backjump(Stack *stack, bool *goes_on, GError **error)
{
    Growth *growth = &stack->growth;
    *goes_on = true;
    while (stack->depth) {
        const Decision *decision = &stack->decisions[stack->depth - 1];
        const Vertex vertex = growth->board.trail[growth->board.count - 1];
        const uint8_t flags = take_back(stack);
        if (vertex != decision->vertex) {
            if (flags & IS_BLAMED && flags & IS_PROVED_BY_PROBE)
                stack->blames_all = true;
            else if (flags & IS_BLAMED && !stack->blames_all)
                growth_blame(growth, vertex);
            continue;
        }

        if (flags & IS_BLAMED || stack->blames_all) {
            while (stack->culprit_count > decision->first_culprit)
                growth_add(growth, &growth->blamed, stack->culprits[--stack->culprit_count]);
            stack->blames_all |= decision->blames_all;
            if (decision->untried.steps)
                return take_option(stack, error);
            growth_blame(growth, vertex);
        }
        pop_decision(stack);
    }
    *goes_on = false;
    return true;
}

void stack_rewind(Stack *stack, uint32_t count)
{
    Growth *growth = &stack->growth;
    while (growth->board.count > count) {
        if (stack->depth && stack->decisions[stack->depth - 1].vertex ==
                                growth->board.trail[growth->board.count - 1])
            pop_decision(stack);
        take_back(stack);
    }
    while (growth->blamed.count)
        growth_pop(growth, &growth->blamed);
    stack->blames_all = false;
}
