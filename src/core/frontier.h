/* The shared breadth-first loop.
 *
 * The queue holds whole waves of sites, so that GQueue is touched once in a thousand vertices. The
 * slots of the next sites are fetched in a burst before their turn. */
#pragma once

#include "base/monitor.h"
#include "core/cell.h"
#include "core/graph.h"

/* A vertex that was reached, and where. In a sided graph, the port is its side at the top. */
typedef struct {
    Port port;
    struct {
        int32_t row, column;
    } cell; /* not a Cell: compilers keep a union in memory, which cost a third more time */
} Site;

static inline Cell site_cell(Site site)
{
    return (Cell){.row = site.cell.row, .column = site.cell.column};
}

enum { WAVE_SITES = 1024, FETCH_BURST = 16 };

typedef struct {
    GList link;
    size_t count;
    bool has_stopped; /* in frontier_spread_parallel(), at its first site */
    Site sites[WAVE_SITES];
} Wave;

typedef struct {
    Graph graph; /* borrowed; a copy, to save the hot loop an indirection */
    const Monitor *monitor;
    GQueue waves, spare;
    Wave *last; /* the wave that is being filled, or NULL */
    uint64_t visited;
    GError *trouble; /* out of memory, or cancelled */
} Frontier;

/* Looks at one site and pushes those that it leads to. Returns false to stop the spread. */
typedef bool (*Visit)(void *data, Site site);

void frontier_init(Frontier *frontier, const Graph *graph, const Monitor *monitor);
void frontier_clear(Frontier *frontier);

/* The slow halves of the two functions below. */
bool frontier_open_wave(Frontier *frontier);
void frontier_retire_wave(Frontier *frontier);
bool frontier_end_spread(Frontier *frontier, GError **error);

/* Running out of memory here is reported by frontier_spread(). */
static inline void frontier_push_at(Frontier *frontier, Port port, int32_t row, int32_t column)
{
    const bool is_full = !frontier->last || frontier->last->count == WAVE_SITES;
    if (G_UNLIKELY(is_full) && !frontier_open_wave(frontier))
        return;
    frontier->last->sites[frontier->last->count++] = (Site){port, {row, column}};
}

/* For a choice that is too even to be predicted. */
static inline void frontier_push_if(Frontier *frontier, Port port, bool is_wanted)
{
    frontier_push_at(frontier, port, 0, 0);
    if (G_LIKELY(!frontier->trouble))
        frontier->last->count -= !is_wanted;
}

static inline void frontier_push(Frontier *frontier, Site site)
{
    frontier_push_at(frontier, site.port, site.cell.row, site.cell.column);
}

/* Visits the sites in the order that they were pushed, until none is left or `visit` stops it.
 * Either way the frontier ends up empty. Inlined, so that `visit` is too. */
G_ALWAYS_INLINE static inline bool frontier_spread(Frontier *frontier, Visit visit, void *data,
                                                   GError **error)
{
    const Graph graph = frontier->graph;
    bool goes_on = true;
    while (goes_on && frontier->waves.head && !frontier->trouble) {
        const Wave *wave = frontier->waves.head->data;
        size_t fetched = 0;
        for (size_t i = 0; goes_on && i < wave->count;) {
            const size_t end = MIN(wave->count, i + FETCH_BURST);
            for (; fetched < MIN(wave->count, end + FETCH_DISTANCE); fetched++)
                prefetch(graph_slots(&graph, wave->sites[fetched].port >> graph.side_bits));
            for (; goes_on && i < end; i++)
                goes_on = visit(data, wave->sites[i]);
        }
        frontier_retire_wave(frontier);
    }
    return frontier_end_spread(frontier, error);
}

/* Where each site leads to at most one other, the waves advance in place, a level at a time, and
 * the team shares them out. */

/* Moves a site on, to NO_VERTEX if it leads nowhere. Returns false, leaving it, to stop. */
typedef bool (*Step)(const void *data, Site *site);

/* Calls wave_advance(). */
typedef void (*Advance)(const void *data, Wave *wave);

/* The size of waves that shares a level of `sites` out evenly. */
size_t frontier_wave_size(const Frontier *frontier, size_t sites);

/* Advances all waves until none has a site left or a step stops. `*stop` gets the first site in
 * the queue that did, or else NO_VERTEX. Either way the frontier ends up empty. */
bool frontier_spread_parallel(Frontier *frontier, Advance advance, const void *data, Site *stop,
                              GError **error);

/* What a step will read beyond the slots, which have arrived by then. */
typedef const void *(*Need)(const Graph *graph, Port port);

/* Fetches in two stages, for the site at `ahead` and for the one FETCH_DISTANCE / 2 before it. */
G_ALWAYS_INLINE static inline void wave_fetch(const Wave *wave, size_t count, size_t ahead,
                                              const Graph *graph, Need need)
{
    if (ahead < count)
        prefetch(graph_slots(graph, wave->sites[ahead].port >> graph->side_bits));
    if (ahead - FETCH_DISTANCE / 2 < count)
        prefetch(need(graph, wave->sites[ahead - FETCH_DISTANCE / 2].port));
}

G_ALWAYS_INLINE static inline void wave_advance(Wave *wave, Graph graph, Need need, Step step,
                                                const void *data)
{
    const size_t count = wave->count;
    size_t kept = 0;
    for (size_t i = 0; i < FETCH_DISTANCE; i++)
        wave_fetch(wave, count, i, &graph, need);
    for (size_t i = 0; i < count; i++) {
        wave_fetch(wave, count, i + FETCH_DISTANCE, &graph, need);
        Site site = wave->sites[i];
        if (G_UNLIKELY(!step(data, &site))) {
            wave->sites[0] = site;
            wave->has_stopped = true;
            return;
        }
        if (G_LIKELY(site.port))
            wave->sites[kept++] = site;
    }
    wave->count = kept;
    /* These arrive while the other waves finish the level. */
    for (size_t i = 0; i < MIN(kept, FETCH_DISTANCE); i++)
        prefetch(graph_slots(&graph, wave->sites[i].port >> graph.side_bits));
}
