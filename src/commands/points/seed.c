/* Where patches start. A seed is a point with two steps that explain its surroundings. The best
 * seeds are grown a little, and one is kept if the result is too regular to be chance. */
#include "base/random.h"
#include "points/sheet.h"

#include <stdlib.h>

typedef struct {
    Vertex points[3]; /* the centre, and those a row and a column on */
    double score;
} Seed;

static Frame seed_frame(const Sheet *sheet, const Seed *seed)
{
    const Vector origin = sheet_point(sheet, seed->points[0]);
    return (Frame){origin,
                   {vector_subtract(sheet_point(sheet, seed->points[1]), origin),
                    vector_subtract(sheet_point(sheet, seed->points[2]), origin)},
                   0};
}

/* The log-likelihood of the 3 x 3 cells. Points left over speak against steps that are too long,
 * and empty cells against those that are too short. */
static double score_seed(Sheet *sheet, const Seed *seed)
{
    const double hit_gain = -log(2 * G_PI * SEED_SIGMA * SEED_SIGMA);
    const Frame frame = seed_frame(sheet, seed);
    Hit hits[MOST_FOUND];
    const size_t count = frame_gather(sheet, &frame, 1 + TOLERANCE, hits);
    double gains[3][3] = {{0}};
    for (const Hit *hit = hits; hit < hits + count; hit++) {
        const Hit off = {0, hit->row - rint(hit->row), hit->column - rint(hit->column),
                         hit->height};
        const double ratio = hit_error(off) / SEED_SIGMA;
        double *gain = &gains[lrint(hit->row) + 1][lrint(hit->column) + 1];
        *gain = MAX(*gain, hit_gain - ratio * ratio / 2 - EMPTY_GAIN - EXTRA_GAIN);
    }
    double score = count ? 9 * EMPTY_GAIN + (double)count * EXTRA_GAIN - hit_gain : -INFINITY;
    for (size_t i = 0; i < 9; i++)
        score += gains[i / 3][i % 3];
    return score;
}

/* Whether the steps are a reduced basis, or nearly: the cells round one are then its nearest. */
static bool is_reduced(const Sheet *sheet, const Seed *seed)
{
    const Frame frame = seed_frame(sheet, seed);
    return fabs(vector_dot(frame.steps[0], frame.steps[1])) <
           MOST_LEAN * vector_dot(frame.steps[0], frame.steps[0]);
}

/* Where one pitch is much shorter, the second direction shows only among many neighbours. */
static Seed find_seed(Sheet *sheet, Vertex centre)
{
    Seed best = {.score = -INFINITY};
    for (size_t most = SEED_NEAREST; most <= MOST_NEAREST && !best.points[0]; most *= 4) {
        Neighbour nearest[MOST_NEAREST];
        const size_t count = kdtree_nearest(&sheet->tree, centre, nearest, most);
        sheet->budget->work += count;
        for (size_t first = 0; first < MIN(count, SEED_DIRECTIONS); first++) {
            for (size_t second = first + 1, tried = 0; second < count && tried < SEED_DIRECTIONS;
                 second++) {
                Seed seed = {{centre, nearest[first].point, nearest[second].point}, 0};
                if (!is_reduced(sheet, &seed))
                    continue;
                tried++;
                seed.score = score_seed(sheet, &seed);
                best = seed.score > best.score ? seed : best;
            }
        }
    }
    return best;
}

/* What a patch's shape costs in evidence: the empty cells within its rows. */
static double shape_cost(const Sheet *sheet, const Vertex *points, uint32_t count)
{
    double cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Cell cell = board_cell(&sheet->board, points[i]);
        int32_t to_next = INT32_MAX;
        for (uint32_t k = 0; k < count; k++) {
            const Cell other = board_cell(&sheet->board, points[k]);
            if (other.row == cell.row && other.column > cell.column)
                to_next = MIN(to_next, other.column - cell.column);
        }
        cells += to_next < INT32_MAX ? to_next : 1;
    }
    const double empty = cells - count;
    return empty > 0 ? empty * log(cells / empty) + count * log(cells / count) : 0;
}

/* The log of the odds that these points are a grid and not strewn at random. Each is held against
 * a fit that leaves it out, but counts only if it is a corner of a whole cell, since a chain can
 * bend to meet any points. Three only fix the grid. */
static double weigh_patch(Sheet *sheet, const Vertex *points, uint32_t count)
{
    double squares[2] = {0};
    double extras = 0;
    uint32_t checked = 0;
    uint32_t cornered = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Cell cell = board_cell(&sheet->board, points[i]);
        Frame frame;
        Hit hits[MOST_FOUND];
        if (!predict(sheet, cell, cell, 1, &frame))
            continue;
        const Hit hit = frame_locate(sheet, &frame, points[i]);
        const double share = pow(0.5 / MAX(hit_error(hit), 0.5), 2);
        squares[0] += share * (hit.row * hit.row + hit.height * hit.height / 2);
        squares[1] += share * (hit.column * hit.column + hit.height * hit.height / 2);
        checked++;
        cornered += predict_quickly(sheet, cell, &(Frame){0});
        for (size_t k = frame_gather(sheet, &frame, 0.5, hits); k > 0; k--)
            extras += hits[k - 1].point != points[i];
    }
    if (cornered <= 3)
        return -INFINITY;
    /* By the worse axis, or the sharp rows of a scan would pay for columns that are not there. */
    const double variance = MAX(MAX(squares[0], squares[1]) / checked, EXACT_SIGMA * EXACT_SIGMA);
    const double all = count + extras;
    return (cornered - 3) * (-log(2 * G_PI * variance) - 1) - count * log(all / count) -
           (extras > 0 ? extras * log(all / extras) : 0) - shape_cost(sheet, points, count);
}

/* Takes back the patch that is on trial, which starts there on the trail. */
static void uproot(Sheet *sheet, uint32_t start)
{
    while (sheet->board.count > start)
        sheet_remove(sheet, sheet->board.trail[sheet->board.count - 1]);
    sheet->examined = start;
    sheet->offer_count = 0;
}

static bool is_free(const Sheet *sheet, const Seed *seed)
{
    const Board *board = &sheet->board;
    return !board_has(board, seed->points[0]) && !board_has(board, seed->points[1]) &&
           !board_has(board, seed->points[2]);
}

/* Grows the next patch in full, or not at all if it looks like chance. */
static bool grow_seed(Sheet *sheet, const Seed *seed, GError **error)
{
    const Board *board = &sheet->board;
    const uint32_t start = board->count;
    sheet->patches[sheet->patch_count] = (Patch){0};
    for (int32_t i = 0; i < 3; i++)
        sheet_put(sheet, seed->points[i],
                  (Cell){.at = {i == 1, i == 2, (int32_t)sheet->patch_count}});

    /* The more points there are, the more trials can be lucky. */
    const double needed = 3 * log(sheet->tree.count) + 1;
    for (uint32_t size = FIRST_TRIAL; size <= LAST_TRIAL; size *= 2) {
        if (!sheet_grow(sheet, start + size, error))
            return false;
        const double evidence = weigh_patch(sheet, board->trail + start, board->count - start);
        if (evidence > needed)
            return sheet_grow(sheet, UINT32_MAX, error);
        if (board->count - start < size || evidence < needed * size / (double)LAST_TRIAL)
            break;
    }
    uproot(sheet, start);
    return true;
}

/* The points of the patch on trial, less their errors. */
static double rate_patch(Sheet *sheet, uint32_t start)
{
    double rating = 0;
    for (uint32_t i = start; i < sheet->board.count; i++) {
        const Cell cell = board_cell(&sheet->board, sheet->board.trail[i]);
        Frame frame;
        if (predict(sheet, cell, cell, 1, &frame))
            rating +=
                1 -
                MIN(hit_error(frame_locate(sheet, &frame, sheet->board.trail[i])) / TOLERANCE, 1);
    }
    return rating;
}

/* One wrong match can put a row out of step, and a wrong seed can skip every other point. So if any
 * are left over, other seeds in the patch get a turn. */
static bool try_seed(Sheet *sheet, const Seed *seed, const Seed *end, GError **error)
{
    const uint32_t start = sheet->board.count;
    if (!array_reserve(&sheet->patches, sheet->patch_count + 1, error) ||
        !grow_seed(sheet, seed, error))
        return false;
    const uint32_t size = sheet->board.count - start;
    const size_t most = size && sheet->board.count < sheet->tree.count
                            ? MIN(RIVAL_SEEDS, (RIVAL_POINTS - sheet->regrown) / size)
                            : 0;
    const Seed *rivals[RIVAL_SEEDS];
    size_t count = 0;
    for (const Seed *rival = seed + 1; rival < MIN(end, seed + FIRST_SEEDS) && count < most;
         rival++)
        if (sheet->board.assignments[rival->points[0]].time > start)
            rivals[count++] = rival;

    sheet->regrown += (uint32_t)count * size;
    double best = count ? rate_patch(sheet, start) : 0;
    for (size_t i = 0; i < count; i++) {
        uproot(sheet, start);
        if (is_free(sheet, rivals[i]) && !grow_seed(sheet, rivals[i], error))
            return false;
        const double rating = rate_patch(sheet, start);
        seed = rating > best ? rivals[i] : seed;
        best = MAX(best, rating);
    }
    if (count) {
        uproot(sheet, start);
        if (!grow_seed(sheet, seed, error))
            return false;
    }
    sheet->patch_count += size > 0;
    return true;
}

static int compare_seeds(const void *first, const void *second)
{
    const Seed *a = first;
    const Seed *b = second;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    return a->points[0] < b->points[0] ? -1 : 1;
}

/* Batches double, so that a large grid costs few seeds.  */
bool find_patches(Sheet *sheet, GError **error)
{
    const uint32_t total = sheet->tree.count;
    const Shuffle order = shuffle_new(&(Random){0}, total);
    const uint32_t most = MAX(ALL_SEEDS, total / SEED_SHARE);
    auto_array Seed *seeds = NULL;
    uint32_t tried = 0;
    for (uint32_t next = 0, size = FIRST_SEEDS;
         next < total && tried < most && sheet->board.count < total; size *= 2) {
        size_t count = 0;
        if (!array_reserve(&seeds, size, error))
            return false;
        for (const uint32_t end = MIN(tried + size, most); next < total && tried < end; next++) {
            const Vertex centre = 1 + shuffle_at(&order, next);
            if (board_has(&sheet->board, centre))
                continue;
            seeds[count] = find_seed(sheet, centre);
            count += seeds[count].points[0] != NO_VERTEX;
            tried++;
            if (!budget_spend(sheet->budget, 0, error))
                return false;
        }
        qsort(seeds, count, sizeof *seeds, compare_seeds);
        for (size_t i = 0; i < count && (i < LUCKY_SEEDS || seeds[i].score > GOOD_SEED); i++)
            if (is_free(sheet, &seeds[i]) && !try_seed(sheet, &seeds[i], seeds + count, error))
                return false;
    }
    return true;
}
