#include "picture/match.h"

#include "picture/nearest.h"

#include <math.h>

/* A clean file, and two degrees of JPEG. */
static const Noise NOISES[] = {
    {3, 0.2F, 0.7F, 0.3F, 1, 14, 0.012F},
    {10, 20, 0.5F, 0, 2, 3, 0.03F},
    {60, 200, 0.4F, 0, DEEPEST_CHROMA, 1.5F, 0.03F},
};

/* A *group* is the sides of one direction of as many tiles as the kernel takes at once. */
enum { GROUPS_A_TASK = 8, GROUPS_A_REPORT = 1024 };

typedef struct {
    Matches *matches;
    const Sketches *sketches;
    size_t first, step; /* of the groups */
} Job;

static Port side_in_group(const Matches *matches, size_t group, size_t index)
{
    const size_t tile = MIN(group / DIRECTIONS * SKETCH_QUERIES + index + 1, matches->tiles);
    return (Port)(tile << TILE_SIDE_BITS | group % DIRECTIONS);
}

static size_t count_groups(const Matches *matches)
{
    return ((size_t)(matches->tiles - 1) / SKETCH_QUERIES + 1) * DIRECTIONS;
}

static void rank_partners(const Matches *matches, Port side, const Port *others)
{
    Partners ranked = {0};
    size_t count = 0;
    for (; count < CANDIDATES && others[count]; count++) {
        const float cost = rims_cost(&matches->rims, side, others[count]);
        size_t place = count;
        for (; place > 0 && ranked.costs[place - 1] > cost; place--) {
            ranked.costs[place] = ranked.costs[place - 1];
            ranked.sides[place] = ranked.sides[place - 1];
        }
        ranked.costs[place] = cost;
        ranked.sides[place] = others[count];
    }
    ranked.far = ranked.costs[CLAMP(count, 1, FAR_RANK) - 1] + FAR_MARGIN;
    /* Else the blank margins of a page would gain most by joining each other. */
    if (count > 1 && ranked.costs[1] - ranked.costs[0] < TWIN_COST)
        ranked.far = ranked.costs[0] + FAR_MARGIN;
    /* Two upright tiles have no rival but the other order. */
    const float rival = count == 1 ? rims_cost(&matches->rims, port_facing(side, DOWN),
                                               port_facing(others[0], DOWN))
                                   : ranked.far;
    ranked.far = MAX(ranked.far, rival);
    for (; count < CANDIDATES; count++)
        ranked.costs[count] = rival;
    matches->partners[side] = ranked;
}

static void match_groups(const void *data, size_t begin, size_t end)
{
    const Job *job = data;
    for (size_t i = begin; i < end; i++) {
        Port sides[SKETCH_QUERIES];
        Port nearest[SKETCH_QUERIES][CANDIDATES];
        for (size_t k = 0; k < SKETCH_QUERIES; k++)
            sides[k] = side_in_group(job->matches, job->first + i * job->step, k);
        find_nearest(job->sketches, sides, job->matches->turns, nearest);
        for (size_t k = 0; k < SKETCH_QUERIES; k++)
            rank_partners(job->matches, sides[k], nearest[k]);
    }
}

static bool match_all(Matches *matches, const Sketches *sketches, Budget *budget, GError **error)
{
    budget->total = count_groups(matches);
    for (budget->done = 0; budget->done < budget->total; budget->done += GROUPS_A_REPORT) {
        if (!budget_check(budget, error))
            return false;
        team_run_ranges(budget->monitor->team, MIN(budget->total - budget->done, GROUPS_A_REPORT),
                        GROUPS_A_TASK, match_groups, &(Job){matches, sketches, budget->done, 1});
    }
    budget->done = budget->total = 0;
    return true;
}

static bool are_turned(Matches *matches, const Sketches *sketches, Team *team)
{
    const size_t step = count_groups(matches) * SKETCH_QUERIES / TURN_SAMPLES | 1;
    const size_t groups = count_groups(matches) / step;
    matches->turns = true;
    team_run_ranges(team, groups, GROUPS_A_TASK, match_groups, &(Job){matches, sketches, 0, step});
    float facing = 0;
    float all = 0;
    for (size_t i = 0; i < groups * SKETCH_QUERIES; i++) {
        const Port side = side_in_group(matches, i / SKETCH_QUERIES * step, i % SKETCH_QUERIES);
        const Partners *own = &matches->partners[side];
        const float lead = own->costs[1] - own->costs[0];
        facing += own->sides[0] % DIRECTIONS == opposite(side % DIRECTIONS) ? lead : 0;
        all += lead;
    }
    /* A few tiles face each other more often by chance, and turning them does little harm. */
    return facing < all * (UPRIGHT_SHARE + 0.5F / sqrtf((float)matches->tiles));
}

/* The share of sides from which the best partners lead round a corner and back. */
static float share_of_rings(const Matches *matches)
{
    uint32_t rings = 0;
    for (Port side = FIRST_SIDE; side < matches->rims.end; side++) {
        Port next = side;
        for (size_t corner = 0; corner < DIRECTIONS; corner++)
            next = port_facing(matches->partners[next].sides[0], LEFT);
        rings += next == side;
    }
    return (float)rings / (float)(DIRECTIONS * matches->tiles);
}

/* Exchanges the two if the rival closes more rings than `*most`, by a margin. */
static void keep_better(Matches *best, Matches *rival, float margin, float *most)
{
    const float rings = share_of_rings(rival);
    if (rings <= *most + margin)
        return;
    *most = rings;
    const Matches worse = *best;
    *best = *rival;
    *rival = worse;
}

static bool match_under(Matches *matches, const Cut *cut, Noise noise, TurnRule rule,
                        Budget *budget, GError **error)
{
    Team *team = budget->monitor->team;
    g_auto(Sketches) sketches = {0};
    matches->tiles = cut_count(cut);
    if (!rims_init(&matches->rims, cut, noise, team, error) ||
        !sketches_init(&sketches, &matches->rims, error) ||
        !(matches->partners = array_new(Partners, matches->rims.end, error)))
        return false;
    matches->turns =
        rule == TURNS_ALLOWED || (rule == TURNS_UNKNOWN && cut->tile.row == cut->tile.column &&
                                  are_turned(matches, &sketches, team));
    return match_all(matches, &sketches, budget, error);
}

/* The noise under which the most rings close is the file's. */
bool matches_init(Matches *matches, const Cut *cut, TurnRule rule, Budget *budget, GError **error)
{
    const bool may_turn = rule == TURNS_UNKNOWN && cut->tile.row == cut->tile.column;
    float most = -1;
    for (size_t noise = 0; noise < G_N_ELEMENTS(NOISES) && most < CLEAN_RINGS; noise++) {
        g_auto(Matches) rival = {0};
        if (!match_under(&rival, cut, NOISES[noise], rule, budget, error))
            return false;
        /* The wrong noise hides that tiles are upright, but cannot make them seem so. */
        rule = rival.turns ? rule : TURNS_FORBIDDEN;
        keep_better(matches, &rival, 0, &most);
    }
    if (!may_turn || matches->turns || most >= CLEAN_RINGS)
        return true;
    /* Most tiles are upright, but the others may be what keeps the rings open. */
    g_auto(Matches) turned = {0};
    if (!match_under(&turned, cut, matches->rims.noise, TURNS_ALLOWED, budget, error))
        return false;
    keep_better(matches, &turned, TURNED_RINGS, &most);
    return true;
}

void matches_clear(Matches *matches)
{
    rims_clear(&matches->rims);
    array_free(matches->partners);
}

/* CANDIDATES if it is not listed. */
static size_t rank_of(const Partners *partners, Port side)
{
    size_t rank = 0;
    while (rank < CANDIDATES && partners->sides[rank] != side)
        rank++;
    return rank;
}

Joint matches_joint(const Matches *matches, Port a, Port b)
{
    const Partners *first = &matches->partners[a];
    const Partners *second = &matches->partners[b];
    const float far = (first->far + second->far) / 2;
    size_t rank = rank_of(first, b);
    const Partners *listing = rank < CANDIDATES ? first : second;
    rank = rank < CANDIDATES ? rank : rank_of(second, a);
    const float cost = rank < CANDIDATES ? MIN(listing->costs[rank], far) : far;
    const float rivals = first->costs[first->sides[0] == b] + second->costs[second->sides[0] == a];
    return (Joint){rivals / 2 - cost, far - cost};
}

static bool has_twin(const Partners *partners, Port side)
{
    const size_t rank = rank_of(partners, side);
    for (size_t other = 0; rank < CANDIDATES && other < CANDIDATES; other++)
        if (other != rank && partners->sides[other] &&
            fabsf(partners->costs[other] - partners->costs[rank]) < TWIN_COST)
            return true;
    return rank == CANDIDATES && partners->costs[CANDIDATES - 1] - partners->costs[0] < TWIN_COST;
}

bool matches_tie(const Matches *matches, Port a, Port b)
{
    return has_twin(&matches->partners[a], b) || has_twin(&matches->partners[b], a);
}
