#include "points/surface.h"

/* The sums that make up the normal equations, by the powers of the row and the column. Places are
 * relative to the first point, so that sums lose no digits. */
typedef struct {
    double moments[2 * MOST_DEGREE + 1][2 * MOST_DEGREE + 1];
    Vector places[MOST_TERMS];
    double squares;
} Sums;

static double scaled(const Surface *surface, Cell cell, uint32_t axis)
{
    return (cell.at[axis] - surface->centre[axis]) * surface->scale[axis];
}

static void list_powers(double base, uint32_t most, double *powers)
{
    powers[0] = 1;
    for (uint32_t i = 1; i <= most; i++)
        powers[i] = powers[i - 1] * base;
}

/* The same sums within one row, by the power of the column. */
typedef struct {
    int32_t row;
    double moments[2 * MOST_DEGREE + 2];
    Vector places[MOST_DEGREE + 1];
} RowSums;

static void add_row(Sums *sums, const RowSums *own, const Surface *surface, uint32_t degree)
{
    const double base = scaled(surface, (Cell){.row = own->row}, 0);
    double factor = 1;
    for (uint32_t i = 0; i <= 2 * degree; i++) {
        for (uint32_t k = 0; i + k <= 2 * degree; k++)
            sums->moments[i][k] += factor * own->moments[k];
        for (uint32_t k = 0; i + k <= degree; k++) {
            Vector *place = &sums->places[(i + k) * (i + k + 1) / 2 + k];
            *place = vector_move(*place, own->places[k], factor);
        }
        factor *= base;
    }
}

static void add_point(RowSums *own, double column, Vector place, uint32_t degree)
{
    double factor = 1;
    for (uint32_t k = 0; k <= degree; k++) {
        double *pair = own->moments + 2 * (size_t)k;
        own->places[k] = vector_move(own->places[k], place, factor);
        pair[0] += factor * factor;
        pair[1] += factor * factor * column;
        factor *= column;
    }
}

/* The points of a row share its powers, so they are summed first, in a slot that the row holds
 * until another needs it. */
static void add_up(Sums *sums, const Surface *surface, const Sheet *sheet, uint32_t degree)
{
    const Board *board = &sheet->board;
    const Vector reference = sheet_point(sheet, board->trail[0]);
    RowSums rows[KEPT_ROWS];
    uint64_t is_held = 0;
    double squares = 0;
    for (uint32_t i = 0; i <= 2 * degree; i++)
        memset(sums->moments[i], 0, (2 * degree + 1 - i) * sizeof(double));
    memset(sums->places, 0, terms_up_to(degree) * sizeof(Vector));
    for (const Vertex *point = board->trail; point < board->trail + board->count; point++) {
        const Cell cell = board_cell(board, *point);
        const uint32_t slot = (uint32_t)cell.row % KEPT_ROWS;
        RowSums *own = &rows[slot];
        if (!bits_has(&is_held, slot) || own->row != cell.row) {
            if (bits_has(&is_held, slot))
                add_row(sums, own, surface, degree);
            bits_add(&is_held, slot);
            own->row = cell.row;
            memset(own->moments, 0, (2 * (size_t)degree + 2) * sizeof(double));
            memset(own->places, 0, (degree + 1) * sizeof(Vector));
        }
        const Vector place = vector_subtract(sheet_point(sheet, *point), reference);
        squares += vector_dot(place, place);
        add_point(own, scaled(surface, cell, 1), place, degree);
    }
    for (; is_held; is_held &= is_held - 1)
        add_row(sums, &rows[__builtin_ctzll(is_held)], surface, degree);
    sums->squares = squares;
}

/* Adds the term with these powers. One that the cells cannot tell from the earlier ones stays 0. */
static void factor_term(Surface *surface, Sums *sums, uint32_t term, uint32_t rows,
                        uint32_t columns)
{
    double *lower = surface->lower + term * (term + 1) / 2;
    double unscaled[MOST_TERMS];
    double pivot = sums->moments[2 * rows][2 * columns];
    for (uint32_t k = 0, total = 0, power = 0; k < term; k++) {
        const double *earlier = surface->lower + k * (k + 1) / 2;
        unscaled[k] = sums->moments[rows + total - power][columns + power];
        for (uint32_t j = 0; j < k; j++)
            unscaled[k] -= unscaled[j] * earlier[j];
        lower[k] = unscaled[k] * surface->inverse[k];
        pivot -= unscaled[k] * lower[k];
        sums->places[term] = vector_move(sums->places[term], sums->places[k], -lower[k]);
        total += power == total;
        power = k + 1 - total * (total + 1) / 2;
    }
    surface->inverse[term] = pivot > 1e-10 * sums->moments[2 * rows][2 * columns] ? 1 / pivot : 0;
    sums->squares -= vector_dot(sums->places[term], sums->places[term]) * surface->inverse[term];
}

static void solve_terms(Surface *surface, const Sums *sums, Vector reference)
{
    const uint32_t count = terms_up_to(surface->degree);
    for (uint32_t term = count; term-- > 0;) {
        surface->terms[term] = vector_times(sums->places[term], surface->inverse[term]);
        for (uint32_t later = term + 1; later < count; later++)
            surface->terms[term] = vector_move(surface->terms[term], surface->terms[later],
                                               -surface->lower[later * (later + 1) / 2 + term]);
    }
    surface->terms[0] = vector_add(surface->terms[0], reference);
}

bool surface_fit(Surface *surface, const Sheet *sheet, Cell least, Cell most)
{
    const uint32_t count = sheet->board.count;
    uint32_t highest = MIN(surface->degree + 2, MOST_DEGREE);
    while (highest > 1 && terms_up_to(highest) >= count)
        highest--;
    for (uint32_t axis = 0; axis < 2; axis++) {
        surface->centre[axis] = (least.at[axis] + most.at[axis]) / 2.0;
        surface->scale[axis] = 2.0 / MAX(most.at[axis] - least.at[axis], 1);
    }
    Sums sums;
    add_up(&sums, surface, sheet, highest);
    double area = 0;
    double least_cost = INFINITY;
    uint32_t best = 1;
    for (uint32_t degree = 0, term = 0, used = 0; degree <= highest; degree++) {
        for (uint32_t power = 0; power <= degree; power++, term++) {
            factor_term(surface, &sums, term, degree - power, power);
            used += surface->inverse[term] > 0;
        }
        if (degree == 1) {
            surface->degree = 1;
            solve_terms(surface, &sums, (Vector){0});
            area = vector_length(vector_cross(surface->terms[1], surface->terms[2])) *
                   surface->scale[0] * surface->scale[1];
        }
        if (degree == 0 || (degree > 1 && 3 * used > 2 * count))
            continue;
        if (!(area > 0))
            return false;
        const double variance =
            MAX(sums.squares / (2 * area * MAX(count - used, 1)), EXACT_SIGMA * EXACT_SIGMA);
        const double cost = count * log(variance) + used * (log(count) + 1);
        best = cost < least_cost ? degree : best;
        least_cost = MIN(least_cost, cost);
    }
    surface->degree = best;
    surface->factored = highest;
    solve_terms(surface, &sums, sheet_point(sheet, sheet->board.trail[0]));
    return true;
}

void surface_curve(const Surface *surface, int32_t row, Curve *curve)
{
    const double base = scaled(surface, (Cell){.row = row}, 0);
    /* Horner's rule, in the row within each power of the column. */
    for (uint32_t power = 0; power <= surface->degree; power++) {
        Vector value = {0};
        Vector slope = {0};
        for (uint32_t total = surface->degree + 1; total-- > power;) {
            slope = vector_move(value, slope, base);
            value = vector_move(surface->terms[total * (total + 1) / 2 + power], value, base);
        }
        curve->places[power] = value;
        curve->steps[power] = vector_times(slope, surface->scale[0]);
    }
}

void surface_leverage(const Surface *surface, Cell cell, double leverage[2])
{
    const uint32_t highest = MIN(surface->degree + 1, surface->factored);
    double rows[MOST_DEGREE + 1];
    double columns[MOST_DEGREE + 1];
    double values[MOST_TERMS];
    list_powers(scaled(surface, cell, 0), highest, rows);
    list_powers(scaled(surface, cell, 1), highest, columns);
    leverage[0] = leverage[1] = 0;
    for (uint32_t degree = 0, term = 0; degree <= highest; degree++) {
        for (uint32_t power = 0; power <= degree; power++, term++) {
            const double *lower = surface->lower + term * (term + 1) / 2;
            values[term] = rows[degree - power] * columns[power];
            for (uint32_t k = 0; k < term; k++)
                values[term] -= lower[k] * values[k];
            leverage[1] += values[term] * values[term] * surface->inverse[term];
        }
        leverage[0] = degree <= surface->degree ? leverage[1] : leverage[0];
    }
}
