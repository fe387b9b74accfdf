/* Takes a network apart into connected parts, has each laid out, and gathers the results. */
#include "core/walk.h"
#include "recover/attempt.h"

#include <stdlib.h>

enum { TIDYING_WORK = 4000000, FREE_WORK = 200000, FREE_WORK_A_VERTEX = 8 };

typedef struct {
    Workshop workshop;
    Walk walk;
    uint32_t *label; /* by vertex: its number within its part, and afterwards the part's index */
    Recovery *recovery;
} Run;

void recovery_clear(Recovery *recovery)
{
    array_free(recovery->components);
    array_free(recovery->vertices);
    array_free(recovery->cell_of);
    *recovery = (Recovery){0};
}

static void attempt_clear(Attempt *attempt)
{
    part_clear(&attempt->part);
    board_clear(&attempt->sketch.board);
    array_free(attempt->original);
    array_free(attempt->cells);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attempt, attempt_clear)

/* Renumbers a part in breadth-first order, so that all later work on it stays in the cache. */
static bool extract(Run *run, size_t first, Attempt *attempt, GError **error)
{
    const Graph *whole = &run->workshop.network->graph;
    const uint32_t order = (uint32_t)(run->walk.count - first);
    Graph *graph = &attempt->part.graph;
    if (!graph_init(graph, order, whole->width, error) ||
        !(attempt->original = array_new(Vertex, (size_t)order + 1, error)) ||
        !(attempt->cells = array_new(Cell, (size_t)order + 2, error)))
        return false;
    const Vertex *original =
        memcpy(attempt->original + 1, run->walk.order + first, order * sizeof(Vertex));
    uint32_t *const label = run->label;
    for (uint32_t i = 0; i < order; i++)
        label[original[i]] = i + 1;

    /* Two passes, since each has one kind of cache miss to overlap. */
    const uint32_t width = whole->width;
    for (uint32_t i = 0; i < order; i++) {
        if (i + FETCH_DISTANCE < order)
            __builtin_prefetch(graph_slots(whole, original[i + FETCH_DISTANCE]));
        for (uint32_t slot = 0; slot < width; slot += DIRECTIONS)
            memcpy(graph_slots(graph, i + 1) + slot, graph_slots(whole, original[i]) + slot,
                   DIRECTIONS * sizeof(Vertex));
    }
    for (Vertex *slot = graph_slots(graph, 1); slot < graph_slots(graph, order + 1); slot++)
        *slot = label[*slot];
    return part_survey(&attempt->part, run->workshop.effort.watch, error);
}

/* Leaves the witness, and the best picture there is of the part. */
static void report_failure(Run *run, Attempt *attempt)
{
    Recovery *recovery = run->recovery;
    const Board *sketch = &attempt->sketch.board;
    recovery->witness = attempt->witness;
    for (size_t i = 0; i < attempt->witness.count; i++)
        recovery->witness.vertices[i] = attempt->original[attempt->witness.vertices[i]];

    const Lattice *lattice = attempt->sketch.lattice;
    recovery->components[0] = (Component){.lattice = lattice->wall ? lattice->wall : lattice,
                                          .vertices = recovery->vertices};
    recovery->components[0].landmarks[1].row = 1;
    recovery->count = 1;
    for (Vertex vertex = 1; vertex <= attempt->part.graph.order; vertex++) {
        if (!attempt->has_culprit && !board_has(sketch, vertex))
            continue;
        recovery->vertices[recovery->components[0].count++] = attempt->original[vertex];
        const Cell cell =
            attempt->has_culprit ? attempt->cells[vertex] : sketch->seats[vertex].cell;
        recovery->cell_of[attempt->original[vertex]] = lattice->wall ? wall_cell(cell, 0) : cell;
    }
}

static bool recover_part(Run *run, Vertex start, GError **error)
{
    Recovery *recovery = run->recovery;
    const size_t first = run->walk.count;
    g_auto(Attempt) attempt = {.workshop = &run->workshop};
    if (!array_reserve(&recovery->components, recovery->count + 1, error) ||
        !walk_from(&run->walk, start, error) || !extract(run, first, &attempt, error))
        return false;
    attempt.component = &recovery->components[recovery->count];

    GError *failure = NULL;
    if (!attempt_layout(&attempt, &failure)) {
        recovery->count = 0;
        if (is_unsolvable(failure))
            report_failure(run, &attempt);
        g_propagate_error(error, failure);
        return false;
    }
    board_clear(&attempt.sketch.board);

    attempt.component->count = attempt.part.graph.order;
    for (Vertex vertex = 1; vertex <= attempt.part.graph.order; vertex++) {
        recovery->cell_of[attempt.original[vertex]] = attempt.cells[vertex];
        run->label[attempt.original[vertex]] = (uint32_t)recovery->count;
    }
    recovery->count++;
    return true;
}

static int compare_components(const void *first, const void *second)
{
    const Component *a = first;
    const Component *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->vertices[0] < b->vertices[0] ? -1 : 1;
}

static void group_vertices(Run *run, uint32_t order)
{
    Recovery *recovery = run->recovery;
    const Vertex *next = recovery->vertices;
    for (size_t i = 0; i < recovery->count; i++) {
        recovery->components[i].vertices = next;
        next += recovery->components[i].count;
        recovery->components[i].count = 0;
    }
    for (Vertex vertex = 1; vertex <= order; vertex++) {
        Component *component = &recovery->components[run->label[vertex]];
        recovery->vertices[component->vertices - recovery->vertices + component->count++] = vertex;
    }
    if (recovery->count > 1)
        qsort(recovery->components, recovery->count, sizeof(Component), compare_components);
}

static bool refuse_overflow(const Network *network, Recovery *recovery, GError **error)
{
    witness_add(&recovery->witness, network->overflow[0]);
    witness_add(&recovery->witness, network->overflow[1]);
    FOR_EACH_NEIGHBOUR (neighbour, &network->graph, network->overflow[0])
        witness_add(&recovery->witness, neighbour);
    return fail_unsolvable(error, "not a grid of any kind: vertex %s has more than %d neighbours",
                           network_excerpt(network, network->overflow[0]).string, MAX_STEPS);
}

bool recover(const Network *network, const RecoverOptions *options, Recovery *recovery,
             const Watch *watch, GError **error)
{
    if (options->dimensions == 3 && options->lattice && options->lattice != &SQUARE_LATTICE)
        return fail(error, GRIDREC_ERROR_INVALID, "only the square lattice has a third axis");
    if (network->overflow[0])
        return refuse_overflow(network, recovery, error);

    const uint32_t order = network->graph.order;
    Run run = {.workshop = {.network = network, .options = options}, .recovery = recovery};
    run.workshop.effort = (Effort){
        .watch = watch,
        .deadline = deadline_after(options->seconds),
        .free_work = FREE_WORK + FREE_WORK_A_VERTEX * (uint64_t)order,
        .tidying = TIDYING_WORK,
    };
    bool has_run = walk_init(&run.walk, &network->graph, watch, error) &&
                   (run.label = array_new(uint32_t, (size_t)order + 1, error)) &&
                   (recovery->vertices = array_new(Vertex, order, error)) &&
                   (recovery->cell_of = array_new(Cell, (size_t)order + 1, error));
    for (Vertex start = 1; has_run && start <= order; start++)
        has_run = bits_has(run.walk.seen, start) || recover_part(&run, start, error);
    if (has_run)
        group_vertices(&run, order);
    walk_clear(&run.walk);
    array_free(run.label);
    return has_run;
}
