/* The search against plain trial, on small graphs: verdict, uniqueness and fewest touches. */
#include "core/search.h"
#include "core/walk.h"
#include "support/support.h"

enum { MOST = 13 };

typedef struct {
    const Graph *graph;
    const Lattice *lattice;
    const Vertex *order; /* each but the first has an earlier neighbour */
    Cell cells[MOST + 1];
    uint64_t kinds; /* of layouts, each counted once for every way to turn it */
    uint32_t fewest_touches;
} Trial;

static bool is_step(const Lattice *lattice, Cell a, Cell b)
{
    for (uint32_t step = 0; step < lattice->step_count; step++)
        if (cell_equal(cell_add(a, lattice->steps[step]), b))
            return true;
    return false;
}

/* The touches that the vertex at `index` adds, or -1 if it does not fit. */
static int fit(const Trial *trial, const Cell *cells, size_t index)
{
    const Vertex vertex = trial->order[index];
    int touches = 0;
    for (const Vertex *other = trial->order; other < trial->order + index; other++) {
        const bool is_joined = graph_has_edge(trial->graph, vertex, *other);
        const bool is_beside = is_step(trial->lattice, cells[vertex], cells[*other]);
        if (cell_equal(cells[vertex], cells[*other]) || (is_joined && !is_beside))
            return -1;
        touches += is_beside && !is_joined;
    }
    return touches;
}

static bool leaves_alone(const uint8_t *image, const Lattice *lattice, Cell cell)
{
    Cell moved = {0};
    for (uint32_t axis = 0; axis < lattice->dimensions; axis++)
        for (uint32_t to = 0; to < lattice->dimensions; to++)
            moved.at[to] += cell.at[axis] * lattice->steps[image[2 * axis]].at[to];
    return cell_equal(moved, cell);
}

/* A layout has as many images as there are symmetries, over those that leave it alone. */
static uint32_t count_self_images(const Trial *trial, const Symmetries *symmetries)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < symmetries->count; i++) {
        bool is_kept = true;
        for (Vertex vertex = 1; vertex <= trial->graph->order && is_kept; vertex++)
            is_kept = leaves_alone(symmetries->image[i], trial->lattice, trial->cells[vertex]);
        count += is_kept;
    }
    return count;
}

static void try_all(Trial *trial, const Symmetries *symmetries, size_t index, uint32_t touches)
{
    if (trial->kinds > symmetries->count && touches >= trial->fewest_touches)
        return;
    if (index == trial->graph->order) {
        trial->kinds += count_self_images(trial, symmetries);
        trial->fewest_touches = MIN(trial->fewest_touches, touches);
        return;
    }
    const Vertex *parent = trial->order;
    while (!graph_has_edge(trial->graph, *parent, trial->order[index]))
        parent++;
    for (uint32_t step = 0; step < trial->lattice->step_count; step++) {
        trial->cells[trial->order[index]] =
            cell_add(trial->cells[*parent], trial->lattice->steps[step]);
        const int added = fit(trial, trial->cells, index);
        if (added >= 0)
            try_all(trial, symmetries, index + 1, touches + (uint32_t)added);
    }
}

/* Grows a random animal on the lattice, keeps most of its edges, and sometimes adds a stray one. */
static void make_graph(Graph *graph, const Lattice *lattice, uint32_t order, GRand *rand)
{
    Cell cells[MOST + 1] = {{.row = 0}};
    const uint32_t kept_in_ten = 3 + random_below(rand, 8);
    require(graph_init(graph, order, MAX_STEPS + 1, NULL));
    for (Vertex vertex = 2; vertex <= order;) {
        const Vertex parent = 1 + random_below(rand, vertex - 1);
        cells[vertex] =
            cell_add(cells[parent], lattice->steps[random_below(rand, lattice->step_count)]);
        bool is_new = true;
        for (Vertex other = 1; other < vertex; other++)
            is_new &= !cell_equal(cells[other], cells[vertex]);
        for (Vertex other = 1; other < vertex && is_new; other++)
            if (other == parent || (is_step(lattice, cells[other], cells[vertex]) &&
                                    random_below(rand, 10) < kept_in_ten))
                graph_add_edges(graph, (Vertex[]){other, vertex}, 1);
        vertex += is_new;
    }
    const Vertex stray[2] = {1 + random_below(rand, order), 1 + random_below(rand, order)};
    if (random_below(rand, 2) &&
        MAX(graph_degree(graph, stray[0]), graph_degree(graph, stray[1])) < MAX_STEPS)
        graph_merge_edges(graph, stray, 0, 2);
}

static void compare_with_trial(const Lattice *lattice, uint32_t most, int rounds)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(8);
    Symmetries symmetries;
    symmetries_init(&symmetries, lattice);
    int refuted = 0;
    for (int round = 0; round < rounds; round++) {
        g_auto(Part) part = {0};
        g_auto(Walk) walk = {0};
        make_graph(&part.graph, lattice, 2 + random_below(rand, most - 1), rand);
        require(part_survey(&part, &NO_WATCH, NULL) &&
                walk_init(&walk, &part.graph, &NO_WATCH, NULL) && walk_from(&walk, 1, NULL));
        Trial trial = {.graph = &part.graph,
                       .lattice = lattice,
                       .order = walk.order,
                       .fewest_touches = UINT32_MAX};
        try_all(&trial, &symmetries, 1, 0);

        const Space space = space_new(lattice, (Wraps){0});
        const Task task = {.part = &part,
                           .space = space,
                           .symmetries = &symmetries,
                           .seed = part.seed,
                           .anchors = trial.cells + 1,
                           .anchor_count = 1,
                           .most_work = UINT64_MAX};
        Effort effort = {.watch = &NO_WATCH, .free_work = UINT64_MAX, .tidying = UINT64_MAX};
        Cell cells[MOST + 1];
        Outcome outcome;
        require(search_layout(&task, &effort, cells, &outcome, NULL));
        require(outcome.finding == (trial.kinds ? LAYOUT_FOUND : LAYOUT_IMPOSSIBLE));
        refuted += !trial.kinds;
        if (!trial.kinds)
            continue;
        require(outcome.uniqueness ==
                (trial.kinds == symmetries.count ? GRIDREC_UNIQUE : GRIDREC_NOT_UNIQUE));
        uint32_t touches = 0;
        for (size_t index = 1; index < part.graph.order; index++) {
            require(fit(&trial, cells, index) >= 0);
            touches += (uint32_t)fit(&trial, cells, index);
        }
        require(touches == trial.fewest_touches);
    }
    ck_assert((refuted > 0 || lattice == &KING_LATTICE) && refuted < rounds / 2);
}

START_TEST(square_agrees_with_trial)
{
    compare_with_trial(&SQUARE_LATTICE, MOST, 4000);
}
END_TEST

START_TEST(cubic_agrees_with_trial)
{
    compare_with_trial(&CUBIC_LATTICE, 9, 600);
}
END_TEST

START_TEST(lattices_have_their_symmetries)
{
    Symmetries symmetries;
    symmetries_init(&symmetries, &CUBIC_LATTICE);
    ck_assert_uint_eq(symmetries.count, 48);
    symmetries_init(&symmetries, &SQUARE_LATTICE);
    ck_assert_uint_eq(symmetries.count, 8);
}
END_TEST

START_TEST(diagonal_lattices_agree_with_trial)
{
    compare_with_trial(&TRIANGULAR_LATTICE, 9, 600);
    compare_with_trial(&KING_LATTICE, 7, 400);
}
END_TEST

SUITE(diagonal_lattices_agree_with_trial, square_agrees_with_trial, cubic_agrees_with_trial,
      lattices_have_their_symmetries)
