#include "core/frontier.h"

enum { SITES_BETWEEN_REPORTS = 1 << 16, SITES_WORTH_A_THREAD = 192 };

void frontier_init(Frontier *frontier, const Graph *graph, const Monitor *monitor)
{
    *frontier = (Frontier){.graph = *graph, .monitor = monitor};
}

static void free_waves(GQueue *waves)
{
    while (waves->head)
        array_free(g_queue_pop_head_link(waves)->data);
}

void frontier_clear(Frontier *frontier)
{
    free_waves(&frontier->waves);
    free_waves(&frontier->spare);
    g_clear_error(&frontier->trouble);
    frontier->last = NULL;
}

bool frontier_open_wave(Frontier *frontier)
{
    if (frontier->trouble)
        return false;
    Wave *wave = frontier->spare.head ? g_queue_pop_head_link(&frontier->spare)->data
                                      : array_new(Wave, 1, &frontier->trouble);
    if (!wave)
        return false;
    wave->link.data = wave;
    wave->count = 0;
    wave->has_stopped = false;
    g_queue_push_tail_link(&frontier->waves, &wave->link);
    frontier->last = wave;
    return true;
}

static void count_visits(Frontier *frontier, size_t count)
{
    frontier->visited += count;
    if (frontier->visited % SITES_BETWEEN_REPORTS < count && !frontier->trouble)
        monitor_report(frontier->monitor, "placing", frontier->visited, frontier->graph.order,
                       &frontier->trouble);
}

void frontier_retire_wave(Frontier *frontier)
{
    Wave *wave = g_queue_pop_head_link(&frontier->waves)->data;
    g_queue_push_head_link(&frontier->spare, &wave->link);
    if (wave == frontier->last)
        frontier->last = NULL;
    count_visits(frontier, wave->count);
}

bool frontier_end_spread(Frontier *frontier, GError **error)
{
    while (frontier->waves.head)
        frontier_retire_wave(frontier);
    if (!frontier->trouble)
        return true;
    g_propagate_error(error, g_steal_pointer(&frontier->trouble));
    return false;
}

size_t frontier_wave_size(const Frontier *frontier, size_t sites)
{
    const size_t shares = team_shares(frontier->monitor->team, sites, SITES_WORTH_A_THREAD);
    const size_t waves = (sites / WAVE_SITES / shares + 1) * shares;
    return (sites + waves - 1) / waves;
}

typedef struct {
    Wave **waves;
    Advance advance;
    const void *data;
} WaveStep;

static void advance_wave(void *data, size_t index)
{
    const WaveStep *step = data;
    step->advance(step->data, step->waves[index]);
}

bool frontier_spread_parallel(Frontier *frontier, Advance advance, const void *data, Site *stop,
                              GError **error)
{
    const size_t count = frontier->waves.length;
    auto_array Wave **waves = array_new(Wave *, count, error);
    if (!waves)
        return false;
    GList *link = frontier->waves.head;
    for (size_t i = 0; i < count; i++, link = link->next)
        waves[i] = link->data;

    *stop = (Site){.port = NO_VERTEX};
    while (!frontier->trouble) {
        size_t sites = 0;
        for (size_t i = 0; i < count && !stop->port; i++) {
            sites += waves[i]->count;
            if (waves[i]->has_stopped)
                *stop = waves[i]->sites[0];
        }
        if (!sites || stop->port)
            break;
        team_run(frontier->monitor->team, count, advance_wave, &(WaveStep){waves, advance, data});
        count_visits(frontier, sites);
    }
    return frontier_end_spread(frontier, error);
}
