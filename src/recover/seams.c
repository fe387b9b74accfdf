/* Reads wraps off a sketch. An edge whose ends lie far apart crosses a seam: one step from its near
 * end is a copy of its far end, a *lap* away. Each such edge votes for the laps that it allows. The
 * winner is folded into the space, and the edges that it does not explain vote again. */
#include "recover/attempt.h"

#include <stdlib.h>

enum { MOST_VOTERS = 20000, MOST_LAPS = 3, RUNNERS_UP = 7, FEW_VOTERS = 100, LAPS_A_STEP = 3 };

/* A shift; or, with `glide` set, a move along axis `glide - 1` that mirrors the other coordinate
 * about half of `offset`'s. */
typedef struct {
    Cell offset;
    int32_t glide;
} Lap;

typedef struct {
    const Board *board;
    const Lattice *lattice;
    Vertex (*edges)[2];
    size_t edge_count;
    Lap *ballots;
    Lap laps[MOST_LAPS];
    Readings *readings;
    Wraps best;
    size_t most_explained;
} Election;

static int32_t gcd(int32_t a, int32_t b)
{
    return b ? gcd(b, a % b) : ABS(a);
}

/* Euclid's algorithm on the laps leaves one that advances along the axis, and one across it. */
static Wraps fold_shifts(const Lap *laps, size_t count, uint32_t axis)
{
    int64_t along = 0;
    int64_t across = 0;
    int32_t width = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t rest[2] = {laps[i].offset.at[axis], laps[i].offset.at[1 - axis]};
        while (rest[0]) {
            const int64_t times = along / rest[0];
            const int64_t next[2] = {along - times * rest[0], across - times * rest[1]};
            along = rest[0], across = rest[1];
            rest[0] = next[0], rest[1] = next[1];
        }
        if (ABS(rest[1]) > MAX_VERTICES || ABS(across) > MAX_VERTICES)
            return (Wraps){0};
        width = gcd(width, (int32_t)rest[1]);
    }
    const int64_t shift = along < 0 ? across : -across;
    Wraps wraps = {.shift = width ? modulo(shift, width) : (int32_t)shift};
    wraps.twisted = wraps.shift ? axis : 0;
    wraps.size.at[axis] = (int32_t)ABS(along);
    wraps.size.at[1 - axis] = width;
    return wraps;
}

static Wraps fold_glides(const Lap *laps, size_t count, const Lap *glide)
{
    const uint32_t axis = (uint32_t)glide->glide - 1;
    Wraps wraps = {.twisted = axis, .shift = glide->offset.at[1 - axis], .mirror = true};
    for (size_t i = 0; i < count; i++) {
        if (laps[i].glide && laps[i].glide != glide->glide)
            return (Wraps){0};
        wraps.size.at[axis] = gcd(wraps.size.at[axis], laps[i].offset.at[axis]);
        wraps.size.at[1 - axis] =
            gcd(wraps.size.at[1 - axis],
                laps[i].offset.at[1 - axis] - (laps[i].glide ? wraps.shift : 0));
    }
    return wraps;
}

static int32_t shorter_side(Wraps wraps)
{
    return wraps_count(&wraps) == 2 ? MIN(wraps.size.row, wraps.size.column)
                                    : MAX(wraps.size.row, wraps.size.column);
}

static Wraps fold_laps(const Lap *laps, size_t count, uint32_t dimensions)
{
    Wraps plain = {0};
    for (size_t i = 0; i < count; i++) {
        if (laps[i].glide)
            return fold_glides(laps, count, &laps[i]);
        for (uint32_t axis = 0; axis < MAX_AXES; axis++)
            plain.size.at[axis] = gcd(plain.size.at[axis], laps[i].offset.at[axis]);
    }
    if (dimensions == 3)
        return plain;
    /* A twisted torus can be cut along either axis; the stouter box is the nicer one. */
    const Wraps ways[2] = {fold_shifts(laps, count, 0), fold_shifts(laps, count, 1)};
    return ways[shorter_side(ways[1]) > shorter_side(ways[0])];
}

static size_t cast_ballots(const Election *election, const Vertex edge[2], Lap *ballots)
{
    const Cell far = election->board->seats[edge[1]].cell;
    const uint32_t dimensions = election->lattice->dimensions;
    size_t count = 0;
    for (uint32_t step = 0; step < election->lattice->step_count; step++) {
        const Cell copy =
            cell_add(election->board->seats[edge[0]].cell, election->lattice->steps[step]);
        if (board_at(election->board, copy))
            continue;
        Cell shift = cell_subtract(copy, far);
        if ((shift.row ? shift.row : shift.column ? shift.column : shift.layer) < 0)
            shift = cell_subtract(far, copy);
        if (dimensions == 2 || !!shift.row + !!shift.column + !!shift.layer == 1)
            ballots[count++] = (Lap){shift, 0};
        for (int32_t axis = 0; dimensions == 2 && axis < 2; axis++) {
            Lap glide = {cell_add(copy, far), axis + 1};
            glide.offset.at[axis] = ABS(shift.at[axis]);
            if (glide.offset.at[axis] >= 3)
                ballots[count++] = glide;
        }
    }
    return count;
}

/* Plain shifts sort first, and so win ties. */
static int compare_laps(const void *first, const void *second)
{
    const Lap *a = first;
    const Lap *b = second;
    int order = a->glide - b->glide;
    for (uint32_t axis = 0; axis < MAX_AXES && !order; axis++)
        order = a->offset.at[axis] - b->offset.at[axis];
    return order;
}

typedef struct {
    Lap lap;
    size_t votes;
} Candidate;

static void count_votes(Lap *ballots, size_t count, Candidate best[1 + RUNNERS_UP])
{
    qsort(ballots, count, sizeof *ballots, compare_laps);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && compare_laps(&ballots[start], &ballots[end]) == 0)
            end++;
        Candidate candidate = {ballots[start], end - start};
        for (size_t place = 0; place <= RUNNERS_UP; place++) {
            if (candidate.votes > best[place].votes) {
                const Candidate beaten = best[place];
                best[place] = candidate;
                candidate = beaten;
            }
        }
    }
}

static bool has_short_lap(const Wraps *wraps)
{
    if (wraps->mirror && wraps->size.at[wraps->twisted] < SHORTEST_SAFE_LAP)
        return true;
    bool is_short = wraps->size.layer && wraps->size.layer < SHORTEST_SAFE_LAP;
    for (int32_t row = 0; row < SHORTEST_SAFE_LAP; row++)
        for (int32_t column = row ? row + 1 - SHORTEST_SAFE_LAP : 1;
             row + column < SHORTEST_SAFE_LAP; column++)
            is_short |=
                cell_equal(wraps_fold(wraps, (Cell){.row = row, .column = column}), (Cell){0});
    return is_short;
}

static bool elect(Election *election, size_t lap_count, GError **error)
{
    const Wraps wraps = fold_laps(election->laps, lap_count, election->lattice->dimensions);
    if (lap_count && !wraps_count(&wraps))
        return true;
    const Space space = space_new(election->lattice, wraps);
    size_t unexplained = 0;
    size_t ballots = 0;
    for (size_t i = 0; i < election->edge_count; i++) {
        const Vertex *edge = election->edges[i];
        const Seat *seats = election->board->seats;
        if (space_step_between(&space, wraps_fold(&wraps, seats[edge[0]].cell),
                               wraps_fold(&wraps, seats[edge[1]].cell)))
            continue;
        unexplained++;
        ballots += cast_ballots(election, edge, election->ballots + ballots);
    }
    /* Wrong guesses in the sketch leave edges that nothing explains, most of all in a small one. */
    const size_t explained = election->edge_count - unexplained;
    const bool is_plausible =
        explained > unexplained + unexplained / 8 ||
        (explained >= 2 && (election->edge_count <= FEW_VOTERS ||
                            wraps_count(&wraps) == election->lattice->dimensions));
    if (explained > election->most_explained) {
        election->most_explained = explained;
        election->best = wraps;
    }
    if (lap_count && is_plausible &&
        !readings_add(election->readings, (Reading){wraps, !has_short_lap(&wraps), false}, error))
        return false;
    if (lap_count == MOST_LAPS)
        return true;

    Candidate best[1 + RUNNERS_UP] = {0};
    count_votes(election->ballots, ballots, best);
    /* A short seam leaves many ties, and is cheap to vote on again. */
    const size_t runners_up = election->edge_count <= FEW_VOTERS ? RUNNERS_UP : 1;
    for (size_t i = 0; i <= runners_up && best[i].votes && 2 * best[i].votes >= best[0].votes;
         i++) {
        election->laps[lap_count] = best[i].lap;
        if (!elect(election, lap_count + 1, error))
            return false;
    }
    return true;
}

/* A thin band is bent at its gaps by the sketch's guesses; pulled straight, it is a plain ring. */
static bool add_straightened(const Election *election, GError **error)
{
    for (size_t i = 0; election->edge_count <= FEW_SEAM_EDGES && i < election->edge_count; i++) {
        const Seat *seats = election->board->seats;
        const Cell offset =
            cell_subtract(seats[election->edges[i][0]].cell, seats[election->edges[i][1]].cell);
        for (int32_t more = 1; more >= -1; more -= 2)
            if (!readings_add(
                    election->readings,
                    (Reading){.wraps.size.row = election->lattice->distance(offset) + more}, error))
                return false;
    }
    return true;
}

bool add_seam_readings(Readings *readings, Sketch *sketch, const Part *part, const Lattice *lattice,
                       GError **error)
{
    auto_array Vertex(*edges)[2] = NULL;
    size_t count = 0;
    for (Vertex vertex = 1; vertex <= part->graph.order; vertex++) {
        FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex) {
            if (neighbour < vertex || !crosses_seam(&sketch->board, lattice, vertex, neighbour))
                continue;
            if (!array_reserve(&edges, count + 1, error))
                return false;
            edges[count][0] = vertex;
            edges[count++][1] = neighbour;
        }
    }
    /* The last edges found are those of the longest lap, which may have few, so they all stay. */
    const size_t stride = 1 + count / MOST_VOTERS;
    size_t voters = 0;
    for (size_t i = 0; i < count; i += i + MOST_VOTERS / 10 < count ? stride : 1)
        memmove(edges[voters++], edges[i], sizeof *edges);

    auto_array Lap *ballots = array_new(Lap, voters * lattice->step_count * LAPS_A_STEP, error);
    Election election = {&sketch->board, lattice, edges, voters, ballots, .readings = readings};
    if (!ballots || !elect(&election, 0, error) || !add_straightened(&election, error))
        return false;
    sketch->seam_edges = count;
    if (election.most_explained >= 3 && 2 * election.most_explained >= voters)
        sketch->wraps = election.best;
    return true;
}

bool seems_to_wrap(const Sketch *sketch, const Part *part)
{
    enum { KEPT = 16, ALIKE = 3, SLACK = 4 };
    const Seat *seats = sketch->board.seats;
    Cell offsets[KEPT];
    size_t count = 0;
    for (Vertex vertex = 1; vertex <= part->graph.order && count < KEPT; vertex++)
        FOR_EACH_NEIGHBOUR (neighbour, &part->graph, vertex)
            if (count < KEPT && crosses_seam(&sketch->board, sketch->lattice, vertex, neighbour))
                offsets[count++] = cell_subtract(seats[vertex].cell, seats[neighbour].cell);
    for (size_t i = 0; i < count; i++) {
        size_t alike = 0;
        for (size_t k = 0; k < count; k++)
            alike += lattice_is_within(sketch->lattice, offsets[i], offsets[k], SLACK);
        if (alike >= ALIKE)
            return true;
    }
    return count == KEPT;
}
