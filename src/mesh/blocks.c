/* Each connected part is first tried as one box, from each of a few corners. Failing that, boxes
 * are grown from corners until none of it is left, several times over, and the fewest win. */
#include "mesh/blocks.h"

#include "base/random.h"
#include "core/walk.h"

enum { CORNERS_TRIED = 8, MOST_TRIALS = 200, TRIAL_WORK = 6000000, TRIAL_WORK_A_CELL = 8 };

/* Growing these in order gives the boxes again. */
typedef struct {
    Pose *starts;
    size_t count;
    size_t table_size;
} Plan;

typedef struct {
    Boxer boxer;
    Walk walk;
    const Vertex *part;
    size_t part_size;
    uint32_t orders;
    uint32_t *corners; /* of the free cells; some may have been taken since */
    size_t corner_count;
    Plan best, trial; /* the first holds the earlier parts too */
    Random random;
    uint64_t most_work;
    GError **error;
} Splitter;

void mesh_blocks_clear(MeshBlocks *blocks)
{
    array_free(blocks->items);
    array_free(blocks->storage);
    *blocks = (MeshBlocks){0};
}

static size_t node_count(const Boxer *boxer)
{
    const Cell size = boxer->size;
    return ((size_t)size.row + 1) * ((size_t)size.column + 1) *
           ((size_t)size.layer + (boxer->mesh->dimensions == 3));
}

static bool plan_box(Plan *plan, const Boxer *boxer, GError **error)
{
    if (!array_reserve(&plan->starts, plan->count + 1, error))
        return false;
    plan->starts[plan->count++] = boxer->poses[0];
    plan->table_size += node_count(boxer) + boxer->count;
    return true;
}

static bool offer_corner(Splitter *splitter, Vertex vertex)
{
    if (vertex == NO_VERTEX || !box_is_corner(&splitter->boxer, vertex - 1))
        return true;
    if (!array_reserve(&splitter->corners, splitter->corner_count + 1, splitter->error))
        return false;
    splitter->corners[splitter->corner_count++] = vertex - 1;
    return true;
}

static bool try_as_one(Splitter *splitter)
{
    Boxer *boxer = &splitter->boxer;
    size_t tried = 0;
    for (size_t i = 0; i <= splitter->part_size && tried < CORNERS_TRIED; i++) {
        /* A part without corners, such as a ring, gets one try from anywhere. */
        const uint32_t cell = splitter->part[i % splitter->part_size] - 1;
        if (i < splitter->part_size && !box_is_corner(boxer, cell))
            continue;
        tried++;
        for (uint32_t order = 0; order < splitter->orders; order++) {
            box_grow(boxer, box_start(boxer, cell, order));
            if (boxer->count == splitter->part_size)
                return true;
            box_release(boxer);
        }
    }
    return false;
}

static void grow_largest(Splitter *splitter, uint32_t cell)
{
    Boxer *boxer = &splitter->boxer;
    Pose best = {0};
    size_t largest = 0;
    for (uint32_t order = 0; order < splitter->orders; order++) {
        box_grow(boxer, box_start(boxer, cell, order));
        best = boxer->count > largest ? boxer->poses[0] : best;
        largest = MAX(largest, boxer->count);
        box_release(boxer);
    }
    box_grow(boxer, best);
}

/* Covers the part, and frees it again. `habit` is 0 for the largest box from each corner, 1 for a
 * random one. */
static bool run_trial(Splitter *splitter, uint32_t habit)
{
    Boxer *boxer = &splitter->boxer;
    splitter->trial.count = splitter->trial.table_size = splitter->corner_count = 0;
    for (size_t i = 0; i < splitter->part_size; i++)
        if (!offer_corner(splitter, splitter->part[i]))
            return false;
    for (size_t next = 0; next < splitter->part_size;) {
        uint32_t cell = splitter->part[next] - 1;
        if (splitter->corner_count) {
            uint32_t *picked =
                &splitter
                     ->corners[random_up_to(&splitter->random, (uint32_t)splitter->corner_count)];
            cell = *picked;
            *picked = splitter->corners[--splitter->corner_count];
        }
        if (!bits_has(boxer->taken, cell + 1)) {
            if (habit == 0)
                grow_largest(splitter, cell);
            else
                box_grow(boxer,
                         box_start(boxer, cell, random_up_to(&splitter->random, splitter->orders)));
            if (!plan_box(&splitter->trial, boxer, splitter->error))
                return false;
            for (size_t i = 0; i < boxer->count << boxer->mesh->dimensions; i++)
                if (!offer_corner(splitter, graph_neighbour(
                                                &boxer->graph,
                                                boxer->poses[i >> boxer->mesh->dimensions].cell + 1,
                                                (uint32_t)i & (boxer->graph.width - 1))))
                    return false;
        }
        while (next < splitter->part_size && bits_has(boxer->taken, splitter->part[next]))
            next++;
    }
    for (size_t i = 0; i < splitter->part_size; i++)
        bits_remove(boxer->taken, splitter->part[i]);
    return true;
}

static bool plan_part(Splitter *splitter, const Watch *watch)
{
    if (try_as_one(splitter))
        return plan_box(&splitter->best, &splitter->boxer, splitter->error);

    Plan *best = &splitter->best;
    const Plan before = *best;
    const Plan *trial = &splitter->trial;
    size_t fewest = SIZE_MAX;
    for (uint32_t round = 0; round < MOST_TRIALS && fewest > 2 &&
                             (round == 0 || splitter->boxer.work < splitter->most_work);
         round++) {
        if (!run_trial(splitter, round % 2) ||
            !watch_report(watch, "splitting", 0, 0, splitter->error) ||
            !array_reserve(&best->starts, before.count + trial->count, splitter->error))
            return false;
        if (trial->count >= fewest)
            continue;
        fewest = trial->count;
        memcpy(best->starts + before.count, trial->starts, fewest * sizeof(Pose));
        best->count = before.count + fewest;
        best->table_size = before.table_size + trial->table_size;
    }
    return true;
}

static bool build(Splitter *splitter, Orientation orientation, MeshBlocks *blocks, GError **error)
{
    Boxer *boxer = &splitter->boxer;
    const Mesh *mesh = boxer->mesh;
    auto_array uint64_t *seen = bits_new(mesh->cell_count, error);
    if (!seen || !(blocks->items = array_new(MeshBlock, splitter->best.count, error)) ||
        !(blocks->storage = array_new(uint32_t, splitter->best.table_size, error)))
        return false;

    /* A mesh that is one box still has it at hand. */
    const bool is_at_hand = splitter->best.count == 1;
    if (!is_at_hand)
        memset(boxer->taken, 0, (mesh->cell_count / 64 + 1) * sizeof(uint64_t));
    bits_add(boxer->taken, NO_VERTEX);
    size_t cells = 0;
    bool is_right = true;
    for (uint32_t *table = blocks->storage; blocks->count < splitter->best.count;
         table += node_count(boxer) + boxer->count) {
        if (!is_at_hand)
            box_grow(boxer, splitter->best.starts[blocks->count]);
        MeshBlock *block = &blocks->items[blocks->count++];
        block->nodes = table;
        block->cells = table + node_count(boxer);
        block_fill(block, boxer, orientation, seen);
        is_right &= block_verify(block, mesh, seen);
        cells += boxer->count;
    }
    return (is_right && cells == mesh->cell_count) ||
           fail(error, GRIDREC_ERROR_SYSTEM, "internal error: the blocks failed their check");
}

static bool split(Splitter *splitter, Orientation orientation, MeshBlocks *blocks,
                  const Watch *watch, GError **error)
{
    Boxer *boxer = &splitter->boxer;
    const Mesh *mesh = boxer->mesh;
    Walk *walk = &splitter->walk;
    if (!mesh_join_cells(mesh, &boxer->graph, error) ||
        (mesh->points && watch->note && !mesh_note_doubles(mesh, &boxer->graph, watch, error)) ||
        !walk_init(walk, &boxer->graph, watch, error) ||
        !(boxer->taken = bits_new(mesh->cell_count, error)) ||
        !(boxer->poses = array_new(Pose, mesh->cell_count, error)))
        return false;
    bits_add(boxer->taken, NO_VERTEX);
    for (Vertex start = 1; start <= boxer->graph.order; start++) {
        const size_t first = walk->count;
        if (bits_has(walk->seen, start))
            continue;
        if (!walk_from(walk, start, error))
            return false;
        splitter->part = walk->order + first;
        splitter->part_size = walk->count - first;
        blocks->parts++;
        if (!plan_part(splitter, watch))
            return false;
    }
    return build(splitter, orientation, blocks, error);
}

bool mesh_split(const Mesh *mesh, Orientation orientation, MeshBlocks *blocks, const Watch *watch,
                GError **error)
{
    Splitter splitter = {
        .boxer.mesh = mesh,
        .orders = mesh->dimensions == 2 ? 2 : 6,
        .most_work = TRIAL_WORK + TRIAL_WORK_A_CELL * (uint64_t)mesh->cell_count,
        .error = error,
    };
    const bool is_split = split(&splitter, orientation, blocks, watch, error);
    walk_clear(&splitter.walk);
    graph_clear(&splitter.boxer.graph);
    array_free(splitter.boxer.taken);
    array_free(splitter.boxer.poses);
    array_free(splitter.corners);
    array_free(splitter.best.starts);
    array_free(splitter.trial.starts);
    return is_split;
}
