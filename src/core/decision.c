#include "core/decision.h"

/* Only this many of the latest stalled vertices compete, which keeps the search in one place. */
enum { RIVALS = 12 };

static const int64_t TOUCH = (int64_t)1 << 32;

static bool is_open(Growth *growth, Vertex vertex)
{
    bool has_placed_neighbour = false;
    FOR_EACH_NEIGHBOUR (neighbour, &growth->part->graph, vertex)
        has_placed_neighbour |= board_has(&growth->board, neighbour);
    return has_placed_neighbour && !board_has(&growth->board, vertex) &&
           (!growth->is_tolerant || growth_options(growth, vertex).steps);
}

static Vertex pick_from(Growth *growth, VertexSet *stack, Options *options)
{
    Vertex rivals[RIVALS];
    size_t count = 0;
    while (count < RIVALS && stack->count) {
        rivals[count] = growth_pop(growth, stack);
        count += is_open(growth, rivals[count]);
    }

    Vertex best = NO_VERTEX;
    uint32_t best_urgency = 0;
    while (count > 0) {
        const Vertex vertex = rivals[--count];
        growth_add(growth, stack, vertex);
        const Options own = growth_options(growth, vertex);
        const uint32_t choices = count_bits(own.steps);
        const uint32_t weight =
            1U + growth->records[vertex].failures +
            (growth->part->cycle_degree[vertex] ? growth->part->cycle_degree[vertex]
                                                : graph_degree(&growth->part->graph, vertex));
        const uint32_t urgency =
            choices > 1 ? weight * 1024 / (choices * choices) : UINT32_MAX - choices;
        if (urgency >= best_urgency) {
            best = vertex;
            best_urgency = urgency;
            *options = own;
        }
    }
    return best;
}

Vertex pick_vertex(Growth *growth, Options *options)
{
    const Vertex vertex = pick_from(growth, &growth->stalled, options);
    return vertex ? vertex : pick_from(growth, &growth->stalled_in_trees, options);
}

typedef struct {
    Growth *growth;
    Options *options;
    uint32_t forks_left;
} Reach;

static void tether(Reach *reach, Vertex placed, int32_t length)
{
    Growth *growth = reach->growth;
    for (Steps rest = reach->options->steps; rest;) {
        const uint32_t step = take_step(&rest);
        const Cell cell = growth_cell(growth, reach->options->from, step);
        if (space_distance(&growth->space, cell, growth->board.seats[placed].cell) > length) {
            reach->options->steps ^= 1U << step;
            growth_add(growth, &growth->blamed, placed);
        }
    }
}

/* The site's row counts the steps from the start. */
static bool follow_paths(void *data, Site site)
{
    Reach *reach = data;
    Growth *growth = reach->growth;
    growth->work++;
    site.cell.row++;
    FOR_EACH_NEIGHBOUR (neighbour, &growth->part->graph, site.port) {
        if (!growth->part->cycle_degree[neighbour] ||
            growth->records[neighbour].round == growth->round)
            continue;
        growth->records[neighbour].round = growth->round;
        if (board_has(&growth->board, neighbour))
            tether(reach, neighbour, site.cell.row);
        else
            frontier_push(&growth->frontier, (Site){neighbour, site.cell});
    }
    return growth->part->cycle_degree[site.port] <= 2 || --reach->forks_left > 0;
}

bool keep_within_reach(Growth *growth, Vertex vertex, uint32_t most_forks, Options *options,
                       GError **error)
{
    if (!growth->part->cycle_degree[vertex])
        return true;
    growth->records[vertex].round = growth->round;
    frontier_push(&growth->frontier, (Site){.port = vertex});
    const bool has_run = frontier_spread(&growth->frontier, follow_paths,
                                         &(Reach){growth, options, most_forks}, error);
    growth->round++;
    return has_run;
}

/* How many more straight lines could pass through a vertex; 0 unless `last` completes its star. */
static int64_t bends_at(const Growth *growth, Vertex centre, Vertex last)
{
    const Seat *seats = growth->board.seats;
    if (seats[centre].time - 1 >= seats[last].time)
        return 0;
    Steps used = 0;
    FOR_EACH_NEIGHBOUR (neighbour, &growth->part->graph, centre) {
        if (seats[neighbour].time - 1 >= seats[last].time)
            return 0;
        used |= space_step_between(&growth->space, seats[centre].cell, seats[neighbour].cell);
    }
    uint32_t straight_ends = 0;
    for (Steps rest = used; rest;)
        straight_ends += (growth->space.opposite[take_step(&rest)] & used) != 0;
    return count_bits(used) / 2 - straight_ends / 2;
}

int64_t untidiness(const Growth *growth, Vertex vertex)
{
    const Graph *graph = &growth->part->graph;
    const Seat *seats = growth->board.seats;
    int64_t cost = bends_at(growth, vertex, vertex);
    FOR_EACH_NEIGHBOUR (neighbour, graph, vertex)
        cost += bends_at(growth, neighbour, vertex);
    for (Steps rest = growth_steps(growth, vertex); rest;) {
        const Vertex other =
            board_at(&growth->board, growth_cell(growth, vertex, take_step(&rest)));
        if (other && seats[other].time < seats[vertex].time &&
            !graph_has_edge(graph, vertex, other))
            cost += TOUCH;
    }
    return cost;
}

/* Among equally tidy cells, the one straight across from another placed neighbour. */
static bool goes_straight(const Growth *growth, Vertex from, uint32_t step)
{
    Steps back = growth->space.opposite[step] & growth_steps(growth, from);
    const Vertex behind =
        back ? board_at(&growth->board, growth_cell(growth, from, take_step(&back))) : NO_VERTEX;
    return behind && graph_has_edge(&growth->part->graph, from, behind);
}

uint32_t pick_step(Growth *growth, Vertex vertex, Options options)
{
    const Cell remembered = growth->board.seats[vertex].cell;
    const bool is_remembered = growth->records[vertex].flags & IS_REMEMBERED;
    uint32_t best = 0;
    int64_t least = INT64_MAX;
    while (options.steps) {
        const uint32_t step = take_step(&options.steps);
        const Cell cell = growth_cell(growth, options.from, step);
        if (is_remembered && cell_equal(cell, remembered))
            return step;
        board_put(&growth->board, vertex, cell);
        const int64_t cost =
            2 * untidiness(growth, vertex) - goes_straight(growth, options.from, step);
        board_take_back(&growth->board);
        if (cost < least) {
            least = cost;
            best = step;
        }
    }
    return best;
}
