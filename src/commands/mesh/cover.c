/* A region is first tried as one box. Failing that, boxes are grown from corners until none of it
 * is left, several times over. The fewest win, and then those that repeat the fewest nodes. The
 * trials see the cells in an order and in poses that come from their coordinates, so that the
 * result does not depend on how the file lists them. */
#include "mesh/cover.h"

#include "core/frontier.h"

enum { MOST_TRIALS = 200, TRIAL_WORK = 6000000, TRIAL_WORK_A_CELL = 8 };

void splitter_clear(Splitter *splitter)
{
    graph_clear(&splitter->boxer.graph);
    array_free(splitter->boxer.taken);
    array_free(splitter->boxer.poses);
    array_free(splitter->cover.boxes);
    array_free(splitter->trial.boxes);
    array_free(splitter->corners);
    array_free(splitter->owner);
}

size_t cover_node_count(const Mesh *mesh, const Cover *cover, size_t first)
{
    size_t count = 0;
    for (size_t i = first; i < cover->count; i++)
        count += box_node_count(mesh, cover->boxes[i]);
    return count;
}

static bool cover_add(Cover *cover, Box box, GError **error)
{
    assert(cell_volume(box.size) > 0);
    if (!array_reserve(&cover->boxes, cover->count + 1, error))
        return false;
    cover->boxes[cover->count++] = box;
    return true;
}

static uint32_t count_orders(const Boxer *boxer)
{
    return boxer->mesh->dimensions == 2 ? 2 : 6;
}

static bool has_seams(const Boxer *boxer)
{
    uint32_t beyond[2 * MAX_AXES];
    box_survey_sides(boxer, NULL, beyond);
    return beyond[0] | beyond[1] | beyond[2] | beyond[3] | beyond[4] | beyond[5];
}

/* Grows the largest box from a cell, and of those the one with the fewest nodes: a Möbius strip is
 * also one long row. Stops early at one that has `all` cells and no seam. */
static void grow_largest(Boxer *boxer, Pose base, size_t all)
{
    Box best = {0};
    size_t largest = 0;
    for (uint32_t order = 0; order < count_orders(boxer); order++) {
        box_grow(boxer, box_start(boxer, base, order));
        if (boxer->count == all && !has_seams(boxer))
            return;
        if (boxer->count > largest ||
            (boxer->count == largest &&
             box_node_count(boxer->mesh, box_last(boxer)) < box_node_count(boxer->mesh, best)))
            best = box_last(boxer);
        largest = MAX(largest, boxer->count);
        box_release(boxer);
    }
    box_regrow(boxer, best);
}

bool grow_as_one(Boxer *boxer, Region region, bool is_upright)
{
    assert(region.count > 0 && region_count_taken(boxer, region) == 0);
    size_t corners = 0;
    for (size_t i = 0; i <= region.count && corners < 1U << boxer->mesh->dimensions; i++) {
        if (i + FETCH_DISTANCE < region.count)
            prefetch(graph_slots(&boxer->graph, region.cells[i + FETCH_DISTANCE]));
        /* A region without corners, such as a ring, gets one try from anywhere. */
        const uint32_t cell = region.cells[i % region.count] - 1;
        if (i < region.count && !box_is_corner(boxer, cell))
            continue;
        corners++;
        grow_largest(boxer, is_upright ? upright_pose(boxer->mesh, cell) : listed_pose(cell),
                     region.count);
        /* No free cell lies beside the region, so the box cannot leave it. */
        assert(region_count_taken(boxer, region) == boxer->count);
        if (boxer->count == region.count)
            return true;
        box_release(boxer);
    }
    return false;
}

typedef struct {
    Boxer *boxer;
    Frontier frontier;
    Region listed;
} Listing;

static inline bool list_cell(void *data, Site site)
{
    Listing *listing = data;
    Boxer *boxer = listing->boxer;
    const Pose pose = upright_pose(boxer->mesh, site.port - 1);
    listing->listed.cells[listing->listed.count++] = site.port;
    for (uint32_t side = 0; side < 2 * MIN(boxer->mesh->dimensions, MAX_AXES); side++) {
        const Vertex next = pose_neighbour(&boxer->graph, pose, side / 2, side % 2);
        if (!bits_has(boxer->taken, next))
            frontier_push(&listing->frontier, (Site){.port = next});
        bits_add(boxer->taken, next);
    }
    return true;
}

/* Breadth first from the cell with the least coordinates. */
static bool sort_region(Splitter *splitter, Region region, GError **error)
{
    Boxer *boxer = &splitter->boxer;
    Vertex least = region.cells[0];
    for (size_t i = 1; i < region.count; i++)
        least =
            cell_precedes(boxer->mesh, region.cells[i] - 1, least - 1) ? region.cells[i] : least;
    Listing listing = {boxer, .listed = {region.cells, 0}};
    frontier_init(&listing.frontier, &boxer->graph, splitter->monitor);
    frontier_push(&listing.frontier, (Site){.port = least});
    bits_add(boxer->taken, least);
    const bool has_run = frontier_spread(&listing.frontier, list_cell, &listing, error);
    frontier_clear(&listing.frontier);
    assert(!has_run || listing.listed.count == region.count);
    region_release(boxer, region);
    return has_run;
}

static bool offer_corner(Splitter *splitter, Vertex vertex, GError **error)
{
    if (vertex == NO_VERTEX || !box_is_corner(&splitter->boxer, vertex - 1))
        return true;
    if (!array_reserve(&splitter->corners, splitter->corner_count + 1, error))
        return false;
    splitter->corners[splitter->corner_count++] = vertex - 1;
    return true;
}

/* Adds the last box to the trial, and the corners that it has made. */
static bool keep_box(Splitter *splitter, GError **error)
{
    const Boxer *boxer = &splitter->boxer;
    const uint32_t sides = 2 * MIN(boxer->mesh->dimensions, MAX_AXES);
    for (size_t i = 0; i < boxer->count; i++)
        for (uint32_t side = 0; side < sides; side++)
            if (!offer_corner(splitter,
                              pose_neighbour(&boxer->graph, boxer->poses[i], side / 2, side % 2),
                              error))
                return false;
    return cover_add(&splitter->trial, box_last(boxer), error);
}

/* Where there is no corner, as on a disc, a box that follows the border is likely to be a ring. */
static uint32_t pick_on_border(Splitter *splitter, Region region)
{
    const Graph *graph = &splitter->boxer.graph;
    const size_t start = random_up_to(&splitter->random, (uint32_t)region.count);
    size_t i = 0;
    while (i < region.count && graph_degree(graph, region.cells[(start + i) % region.count]) ==
                                   2 * splitter->boxer.mesh->dimensions)
        i++;
    return region.cells[(start + i) % region.count] - 1;
}

/* Covers the region with the largest box from each corner, or a random one, and frees it again. */
static bool run_trial(Splitter *splitter, Region region, bool is_greedy, GError **error)
{
    Boxer *boxer = &splitter->boxer;
    assert(region_count_taken(boxer, region) == 0);
    splitter->trial.count = splitter->corner_count = 0;
    for (size_t i = 0; i < region.count; i++)
        if (!offer_corner(splitter, region.cells[i], error))
            return false;
    for (size_t next = 0; next < region.count;) {
        uint32_t cell = splitter->trial.count || splitter->corner_count
                            ? region.cells[next] - 1
                            : pick_on_border(splitter, region);
        if (splitter->corner_count) {
            uint32_t *picked =
                &splitter
                     ->corners[random_up_to(&splitter->random, (uint32_t)splitter->corner_count)];
            cell = *picked;
            *picked = splitter->corners[--splitter->corner_count];
        }
        if (bits_has(boxer->taken, cell + 1))
            continue;
        const Pose base = upright_pose(boxer->mesh, cell);
        if (is_greedy)
            grow_largest(boxer, base, 0);
        else
            box_grow(boxer,
                     box_start(boxer, base, random_up_to(&splitter->random, count_orders(boxer))));
        if (!keep_box(splitter, error))
            return false;
        while (next < region.count && bits_has(boxer->taken, region.cells[next]))
            next++;
    }
    assert(cover_cell_count(&splitter->trial, 0) == region.count);
    region_release(boxer, region);
    return true;
}

bool cover_region(Splitter *splitter, Region region, GError **error)
{
    Boxer *boxer = &splitter->boxer;
    const Mesh *mesh = boxer->mesh;
    Cover *cover = &splitter->cover;
    if (grow_as_one(boxer, region, false))
        return cover_add(cover, box_last(boxer), error);
    if (!sort_region(splitter, region, error))
        return false;

    const size_t first = cover->count;
    const Cover *trial = &splitter->trial;
    const uint64_t most_work =
        region.count * TRIAL_WORK / mesh->cell_count + TRIAL_WORK_A_CELL * (uint64_t)region.count;
    splitter->random = (Random){0};
    boxer->work = 0;
    for (uint32_t round = 0; round < MOST_TRIALS && boxer->work < most_work; round++) {
        if (!run_trial(splitter, region, round % 2 == 0, error) ||
            !monitor_report(splitter->monitor, "splitting", 0, 0, error) ||
            !array_reserve(&cover->boxes, first + trial->count, error))
            return false;
        const size_t fewest = round ? cover->count - first : SIZE_MAX;
        if (trial->count > fewest ||
            (trial->count == fewest &&
             cover_node_count(mesh, trial, 0) >= cover_node_count(mesh, cover, first)))
            continue;
        memcpy(cover->boxes + first, trial->boxes, trial->count * sizeof(Box));
        cover->count = first + trial->count;
    }
    return merge_boxes(splitter, region, first, error);
}
