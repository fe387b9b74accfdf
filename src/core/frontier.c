#include "core/frontier.h"

enum { SITES_BETWEEN_REPORTS = 1 << 16 };

void frontier_init(Frontier *frontier, const Graph *graph, const Watch *watch)
{
    *frontier = (Frontier){.graph = *graph, .watch = watch};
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
    g_queue_push_tail_link(&frontier->waves, &wave->link);
    frontier->last = wave;
    return true;
}

void frontier_retire_wave(Frontier *frontier)
{
    Wave *wave = g_queue_pop_head_link(&frontier->waves)->data;
    g_queue_push_head_link(&frontier->spare, &wave->link);
    if (wave == frontier->last)
        frontier->last = NULL;

    frontier->visited += wave->count;
    if (frontier->visited % SITES_BETWEEN_REPORTS < wave->count && !frontier->trouble)
        watch_report(frontier->watch, "placing", frontier->visited, frontier->graph.order,
                     &frontier->trouble);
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
