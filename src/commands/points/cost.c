/* The one cost by which explanations are compared; see explanation.h. */
#include "points/explanation.h"

#include <float.h>

enum { SIGMA_ROUNDS = 6, CONTEXTS = 5 };

double fit_sigma(const float *errors, const Vertex *points, uint32_t count, uint32_t fitted)
{
    const double inflation = count > fitted ? (double)count / (count - fitted) : 1;
    const uint32_t stride = 1 + count / COST_SAMPLES;
    double variance = 1;
    /* Each round weighs the errors as the t distribution of the last would. */
    for (int round = 0; round < SIGMA_ROUNDS; round++) {
        double sum = 0;
        double weights = 0;
        for (uint32_t i = 0; i < count; i += stride) {
            const double square = inflation * errors[points[i]] * errors[points[i]];
            const double weight = 1 / (4 * variance + square);
            sum += square * weight;
            weights += weight;
        }
        variance = MAX(sum / (2 * weights), EXACT_SIGMA * EXACT_SIGMA);
    }
    return sqrt(variance);
}

double least_sigma(const Sheet *sheet, Vertex point, double area)
{
    Neighbour nearest;
    kdtree_nearest(&sheet->tree, point, &nearest, 1);
    return EXACT_SIGMA * sqrt(nearest.square / area);
}

double cost_of_place(double error, double sigma, double area, uint32_t dimensions)
{
    const double in_sheet = log(area / error_density(error, sigma));
    if (dimensions == 2)
        return in_sheet;
    return in_sheet +
           log(sqrt(area * G_PI * (2 * sigma * sigma + error * error / 2)) / HEIGHT_WEIGHT);
}

double cost_of_parameters(uint32_t count, uint32_t points, double sigma)
{
    return count * MAX(log(0.5 * sqrt(points) / sigma), 1);
}

double evidence_needed(const Inquiry *inquiry)
{
    return 3 * log(inquiry->sheet.tree.count) + 1 + inquiry->chances;
}

double cost_of_naming_strays(const Sheet *sheet, uint32_t placed)
{
    const double strays = sheet->tree.count - placed;
    return strays > 0 ? strays * log(sheet->tree.count / strays) : 0;
}

double cost_of_stray(const Sheet *sheet, Vertex point)
{
    Neighbour nearest[RING];
    const size_t count = kdtree_nearest(&sheet->tree, point, nearest, RING);
    const double square = MAX(nearest[count - 1].square, DBL_MIN);
    return 1 + log(G_PI * square / (double)count) +
           (sheet->chart->dimensions == 2 ? 0 : log(4 * sqrt(square) / 3));
}

/* The sum over the points of a layer, by a sample of them. */
static double cost_as_strays(const Sheet *sheet, const Explanation *explanation,
                             const SheetGrid *grid)
{
    const uint32_t count = grid ? grid->count : sheet->tree.count - explanation->placed;
    const uint32_t stride = 1 + (grid ? explanation->placed : count) / COST_SAMPLES;
    double sum = 0;
    uint32_t samples = 0;
    for (uint32_t i = 0; grid && i < count; i += stride, samples++)
        sum += cost_of_stray(sheet, explanation->members[grid->first + i]);
    for (Vertex point = 1, seen = 0; !grid && point <= sheet->tree.count; point++) {
        if (!explanation->cells[point].layer && seen++ % stride == 0) {
            sum += cost_of_stray(sheet, point);
            samples++;
        }
    }
    return samples ? sum * count / samples : 0;
}

double cost_of_choice(double chosen, double total)
{
    const double others = total - chosen;
    return log1p(total) / 2 + (chosen > 0 && others > 0
                                   ? chosen * log(total / chosen) + others * log(total / others)
                                   : 0);
}

/* Which cells of the box have a point. Each is told after the number among four of its neighbours,
 * so that an outline costs little, however it runs. Scattered losses are cheaper without, once the
 * empty lanes are told. */
double cost_of_cells(const Sheet *sheet, const Vertex *members, const SheetGrid *grid)
{
    static const int32_t before[4][2] = {{0, -1}, {-1, 1}, {-1, 0}, {-1, -1}};
    const double volume = (double)cell_volume(grid->shape);
    double cells[CONTEXTS] = {volume};
    double taken[CONTEXTS] = {0};
    for (uint32_t i = 0; grid->count < volume && i < grid->count; i++) {
        const Cell own = board_cell(&sheet->board, members[i]);
        /* The point's cell, and the empty ones of which it is the first neighbour to have one. */
        for (uint32_t k = 0; k <= 4; k++) {
            const Cell cell = k < 4 ? cell_moved(own, -before[k][0], -before[k][1]) : own;
            if (k < 4 && (cell.row == grid->shape.row ||
                          (uint32_t)cell.column >= (uint32_t)grid->shape.column ||
                          board_at(&sheet->board, cell)))
                continue;
            uint32_t context = 0;
            for (uint32_t bit = 0; bit < 4; bit++)
                context |=
                    (uint32_t)(board_at(&sheet->board, cell_moved(cell, before[bit][0],
                                                                  before[bit][1])) != NO_VERTEX)
                    << bit;
            if (k < 4 && context & ((1U << k) - 1))
                continue;
            cells[0]--;
            cells[count_bits(context)]++;
            taken[count_bits(context)] += k == 4;
        }
    }
    double cost = 0;
    for (size_t context = 0; context < CONTEXTS; context++)
        cost += cost_of_choice(taken[context], cells[context]);
    const Cell used = cell_subtract(grid->shape, grid->lanes);
    cost = MIN(cost,
               cost_of_choice(used.row, grid->shape.row) +
                   cost_of_choice(used.column, grid->shape.column) +
                   cost_of_choice(grid->count, MAX((double)used.row * used.column, grid->count)) -
                   log1p(volume) / 2);
    return log(volume) + (grid->count < volume ? cost : 0);
}

double cost_of_frame(const Sheet *sheet, uint32_t points, double sigma)
{
    return cost_of_parameters(3 * sheet->chart->dimensions, points, sigma);
}

double cost_by_neighbours(Sheet *sheet, const Vertex *points, uint32_t count, uint32_t stride,
                          double *sigma)
{
    float errors[COST_SAMPLES];
    double areas[COST_SAMPLES];
    double floors[COST_SAMPLES];
    Vertex sample[COST_SAMPLES];
    uint32_t found = 0;
    uint32_t lost = 0;
    double unknown = 0;
    for (uint32_t i = 0; i < count && found < COST_SAMPLES; i += stride) {
        Frame frame;
        if (!predict_anywhere(sheet, board_cell(&sheet->board, points[i]), &frame)) {
            unknown += cost_of_stray(sheet, points[i]);
            lost++;
            continue;
        }
        errors[found] = (float)hit_error(frame_locate(sheet, &frame, points[i]));
        areas[found] = frame_area(&frame);
        floors[found] = least_sigma(sheet, points[i], areas[found]);
        sample[found] = found;
        found++;
    }
    *sigma = found ? fit_sigma(errors, sample, found, 0) : LEAST_SIGMA;
    double cost = unknown;
    for (uint32_t i = 0; i < found; i++)
        cost +=
            cost_of_place(errors[i], MAX(*sigma, floors[i]), areas[i], sheet->chart->dimensions);
    return cost / MAX(found + lost, 1);
}

static bool spans_blocks(const Inquiry *inquiry, const Vertex *members, uint32_t count)
{
    uint32_t first = 0;
    for (uint32_t i = 0; inquiry->block_of && i < count; i++) {
        const uint32_t block = inquiry->block_of[members[i]];
        if (block && first && block != first)
            return true;
        first = first ? first : block;
    }
    return false;
}

/* By the grid's own model, or by local fits if those are cheaper: only the cells are at stake.
 * Local fits cannot see whether blocks lie on one lattice, so it takes a model to join those. */
static double cost_of_places(Inquiry *inquiry, const Explanation *explanation,
                             const SheetGrid *grid)
{
    const Vertex *members = explanation->members + grid->first;
    Sheet *sheet = &inquiry->sheet;
    double sigma = LEAST_SIGMA;
    double own = grid->cost;
    for (uint32_t i = 0; i < grid->count; i++)
        own += explanation->costs[members[i]];
    /* Nor are blocks one grid if they lie further apart than they are wide. */
    const bool is_far =
        2 * grid->lanes.row > grid->shape.row || 2 * grid->lanes.column > grid->shape.column;
    if (spans_blocks(inquiry, members, grid->count))
        return grid->is_joined || is_far ? INFINITY : own;
    const double each = cost_by_neighbours(sheet, members, grid->count,
                                           1 + explanation->placed / COST_SAMPLES, &sigma);
    return MIN(own, grid->count * each + cost_of_frame(sheet, grid->count, sigma));
}

void explanation_price(Explanation *explanation, Inquiry *inquiry)
{
    Sheet *sheet = &inquiry->sheet;
    explanation_load(explanation, sheet);
    explanation->cost = cost_as_strays(sheet, explanation, NULL) +
                        cost_of_naming_strays(sheet, explanation->placed);
    /* Each cluster has had to show that evidence in its own contest. */
    const double needed = explanation->is_of_clusters ? 0 : evidence_needed(inquiry);
    double best_gain = -INFINITY;
    for (const SheetGrid *grid = explanation->grids;
         grid < explanation->grids + explanation->grid_count; grid++) {
        /* Blocks on one lattice are one grid, however intricate the outline that they make. */
        double outline = cost_of_cells(sheet, explanation->members + grid->first, grid);
        if (explanation->is_of_clusters)
            inquiry->cost_of_outlines += outline;
        else if (inquiry->cost_of_outlines > 0 &&
                 spans_blocks(inquiry, explanation->members + grid->first, grid->count))
            outline = MIN(outline, inquiry->cost_of_outlines);
        const double cost =
            cost_of_places(inquiry, explanation, grid) + outline + log(sheet->tree.count);
        explanation->cost += cost;
        /* Growth has weighed its patches already. */
        if (best_gain <= needed)
            best_gain = grid->model == MODEL_GROWN
                            ? INFINITY
                            : cost_as_strays(sheet, explanation, grid) - cost;
    }
    if (best_gain <= needed)
        explanation->cost = INFINITY;
}
