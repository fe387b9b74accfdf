/* Two boxes can form one only if each has a whole side against the other. Those pairs are tried. */
#include "mesh/cover.h"

typedef struct {
    Region region;
    uint32_t beyond[2 * MAX_AXES]; /* by box_survey_sides() */
    bool is_spent;                 /* merged in this round */
} Member;

static bool faces(const Member *member, uint32_t owner)
{
    bool has_side = false;
    for (size_t side = 0; side < G_N_ELEMENTS(member->beyond); side++)
        has_side |= member->beyond[side] == owner;
    return has_side;
}

/* Grows the boxes, which leaves all their cells taken, and lists the region box by box. */
static void survey_boxes(Splitter *splitter, Region region, const Box *boxes, size_t count,
                         Member *members)
{
    Boxer *boxer = &splitter->boxer;
    for (size_t pass = 0; pass < 2; pass++) {
        region_release(boxer, region);
        Vertex *cells = region.cells;
        for (uint32_t i = 0; i < count; cells += members[i++].region.count) {
            box_regrow(boxer, boxes[i]);
            members[i] = (Member){.region = {cells, boxer->count}};
            for (size_t k = 0; k < boxer->count; k++) {
                cells[k] = boxer->poses[k].cell + 1;
                splitter->owner[cells[k]] = i + 1;
            }
            if (pass)
                box_survey_sides(boxer, splitter->owner, members[i].beyond);
        }
        assert(cells == region.cells + region.count);
    }
}

/* Leaves the cells taken. */
static bool form_one(Boxer *boxer, Region a, Region b, Vertex *both)
{
    assert(region_count_taken(boxer, a) == a.count && region_count_taken(boxer, b) == b.count);
    const Region whole = {both, a.count + b.count};
    memcpy(both, a.cells, a.count * sizeof *both);
    memcpy(both + a.count, b.cells, b.count * sizeof *both);
    region_release(boxer, whole);
    const bool is_box = grow_as_one(boxer, whole, true);
    for (size_t i = 0; i < whole.count; i++)
        bits_add(boxer->taken, both[i]);
    return is_box;
}

/* Returns how many boxes are left. */
static size_t merge_pairs(Boxer *boxer, Box *boxes, size_t count, Member *members, Vertex *both)
{
    for (uint32_t i = 0; i < count; i++) {
        for (size_t side = 0; side < G_N_ELEMENTS(members->beyond) && !members[i].is_spent;
             side++) {
            const uint32_t other = members[i].beyond[side] - 1;
            if (other <= i || other >= count || members[other].is_spent ||
                !faces(&members[other], i + 1) ||
                !form_one(boxer, members[i].region, members[other].region, both))
                continue;
            boxes[i] = box_last(boxer);
            assert(cell_volume(boxes[i].size) ==
                   members[i].region.count + members[other].region.count);
            members[i].is_spent = members[other].is_spent = true;
            members[other].region.count = 0;
        }
    }
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (members[i].region.count)
            boxes[left++] = boxes[i];
    /* Each box merges once a round at most. */
    assert(2 * left >= count);
    return left;
}

bool merge_boxes(Splitter *splitter, Region region, size_t first, GError **error)
{
    Cover *cover = &splitter->cover;
    assert(cover_cell_count(cover, first) == region.count);
    auto_array Member *members = array_new(Member, cover->count - first, error);
    auto_array Vertex *both = members ? array_new(Vertex, region.count, error) : NULL;
    if (!both || !array_reserve(&splitter->owner, splitter->boxer.mesh->cell_count + 1, error))
        return false;
    for (size_t before = SIZE_MAX; cover->count < before;) {
        before = cover->count;
        survey_boxes(splitter, region, cover->boxes + first, before - first, members);
        cover->count = first + merge_pairs(&splitter->boxer, cover->boxes + first, before - first,
                                           members, both);
    }
    assert(cover_cell_count(cover, first) == region.count);
    assert(region_count_taken(&splitter->boxer, region) == region.count);
    return true;
}
