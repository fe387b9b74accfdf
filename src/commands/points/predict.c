/* Where a cell's point should lie.
 *
 * A cubic surface is fitted to the placed points of a window. Jitter calls for a stiff surface and
 * a lens for a supple one, so the fit is made with several priors on its bending, and the one under
 * which the window is likeliest is taken. That also gives the prediction's standard error. */
#include "points/sheet.h"

enum { DEGREE = 3, FLAT_TERMS = 3, QUADRATIC_TERMS = 6, TERMS = 10 };

/* The ratios of the jitter's variance to that of the quadratic terms. */
static const double STIFFNESSES[] = {3000, 60, 1.5, 0.03};
static const double CUBIC_STIFFNESS = 30;

/* After a rise in cost by this much, a suppler surface will not do better. */
static const double HOPELESS = 6;

/* The powers of the row and the column in each term. The flat ones come last, so that they are the
 * first to be solved for. */
static const uint8_t POWERS[TERMS][2] = {{3, 0}, {2, 1}, {1, 2}, {0, 3}, {2, 0},
                                         {1, 1}, {0, 2}, {1, 0}, {0, 1}, {0, 0}};

/* The weighted sums that make up the normal equations, by the powers of the row and the column.
 * Positions are relative to the first point, so that sums lose no digits. */
typedef struct {
    double moments[2 * DEGREE + 1][2 * DEGREE + 1];
    Vector positions[DEGREE + 1][DEGREE + 1];
    double squares;
    uint32_t count;
    Vector reference;
} Equations;

typedef struct {
    Vector flat[FLAT_TERMS];
    double leverage; /* the variance of the constant term, in units of the jitter's */
    double residual;
    double determinant; /* relative to the prior's */
} Solution;

/* Adds one row of the window, `rows` strides from its centre. */
static void add_row(Equations *equations, const Sheet *sheet, Cell cell, Cell centre,
                    int32_t stride, int32_t rows)
{
    double moments[2 * DEGREE + 1] = {0};
    Vector positions[DEGREE + 1] = {{0}};
    for (int32_t columns = -WINDOW; columns <= WINDOW; columns++) {
        const Cell other = cell_moved(centre, stride * rows, stride * columns);
        const Vertex point = board_at(&sheet->board, other);
        if (!point || cell_equal(other, cell))
            continue;
        if (equations->count++ == 0)
            equations->reference = sheet_point(sheet, point);
        const Vector at = vector_subtract(sheet_point(sheet, point), equations->reference);
        const double column = (double)(other.column - cell.column) / stride;
        double term = 8.0 / (7 + rows * rows + columns * columns);
        equations->squares += term * vector_dot(at, at);
        for (size_t power = 0; power <= 2 * (size_t)DEGREE; power++, term *= column) {
            moments[power] += term;
            if (power <= DEGREE)
                positions[power] = vector_move(positions[power], at, term);
        }
    }
    const double row = (double)(centre.row - cell.row) / stride + rows;
    double term = 1;
    for (size_t i = 0; moments[0] > 0 && i <= 2 * (size_t)DEGREE; i++, term *= row) {
        for (size_t k = 0; i + k <= 2 * (size_t)DEGREE; k++)
            equations->moments[i][k] += term * moments[k];
        for (size_t k = 0; i + k <= DEGREE; k++)
            equations->positions[i][k] =
                vector_move(equations->positions[i][k], positions[k], term);
    }
}

static double entry(const Equations *equations, size_t i, size_t k)
{
    return equations->moments[POWERS[i][0] + POWERS[k][0]][POWERS[i][1] + POWERS[k][1]];
}

/* By an LDL factorisation. False if the points lie on one line of the grid. */
static bool solve(const Equations *equations, double stiffness, Solution *solution)
{
    double lower[TERMS][TERMS];
    double inverse[TERMS];
    Vector right[TERMS];
    *solution = (Solution){.residual = equations->squares, .determinant = 1};
    for (size_t i = 0; i < TERMS; i++) {
        const size_t rank = TERMS - i;
        const double prior =
            rank <= FLAT_TERMS ? 0 : stiffness * (rank <= QUADRATIC_TERMS ? 1 : CUBIC_STIFFNESS);
        double scaled[TERMS];
        double pivot = entry(equations, i, i) + prior;
        right[i] = equations->positions[POWERS[i][0]][POWERS[i][1]];
        for (size_t k = 0; k < i; k++) {
            scaled[k] = entry(equations, i, k);
            for (size_t j = 0; j < k; j++)
                scaled[k] -= scaled[j] * lower[k][j];
            lower[i][k] = scaled[k] * inverse[k];
            pivot -= scaled[k] * lower[i][k];
            right[i] = vector_move(right[i], right[k], -lower[i][k]);
        }
        if (!(pivot > 1e-9 * entry(equations, i, i)))
            return false;
        inverse[i] = 1 / pivot;
        solution->determinant *= prior > 0 ? pivot / prior : pivot;
        solution->residual -= vector_dot(right[i], right[i]) * inverse[i];
    }
    for (size_t term = 0; term < FLAT_TERMS; term++) {
        const size_t i = TERMS - 1 - term;
        solution->flat[term] = vector_times(right[i], inverse[i]);
        for (size_t known = 0; known < term; known++)
            solution->flat[term] = vector_move(solution->flat[term], solution->flat[known],
                                               -lower[TERMS - 1 - known][i]);
    }
    solution->leverage = inverse[TERMS - 1];
    return true;
}

bool predict(Sheet *sheet, Cell cell, Cell centre, int32_t stride, Frame *frame)
{
    Equations equations = {0};
    for (int32_t rows = -WINDOW; rows <= WINDOW; rows++)
        add_row(&equations, sheet, cell, centre, stride, rows);
    sheet->budget->work += WINDOW + equations.count;
    double least = INFINITY;
    *frame = (Frame){0};
    for (size_t i = 0; i < G_N_ELEMENTS(STIFFNESSES) && equations.count >= FLAT_TERMS; i++) {
        Solution solution;
        if (!solve(&equations, STIFFNESSES[i], &solution))
            break;
        Frame own = {vector_add(equations.reference, solution.flat[0]),
                     {vector_times(solution.flat[2], 1.0 / stride),
                      vector_times(solution.flat[1], 1.0 / stride)},
                     0};
        /* As if one more point had shown a small jitter, so that three points give a sigma too. */
        const double freedom = equations.count - FLAT_TERMS + 1;
        const double area = frame_area(&own);
        const double squares = MAX(solution.residual, 0) + 2 * EXACT_SIGMA * EXACT_SIGMA * area;
        const double cost = freedom * log(squares) + log(solution.determinant);
        own.sigma = sqrt(squares / (2 * freedom * area) * (1 + solution.leverage));
        if (!(cost < least + HOPELESS && own.sigma < INFINITY))
            break;
        *frame = cost < least ? own : *frame;
        least = MIN(least, cost);
    }
    return least < INFINITY;
}

bool predict_anywhere(Sheet *sheet, Cell cell, Frame *frame)
{
    for (int32_t stride = 1; stride <= LONGEST_BRIDGE; stride *= 2)
        if (predict(sheet, cell, cell, stride, frame) && frame->sigma < MOST_SIGMA)
            return true;
    return false;
}

bool predict_quickly(const Sheet *sheet, Cell cell, Frame *frame)
{
    Vertex ring[RING];
    uint32_t corners = 0;
    for (uint32_t i = 0; i < RING; i += 2)
        ring[i] = board_at(&sheet->board, cell_on_ring(cell, i, 1));
    *frame = (Frame){0};
    for (uint32_t i = 1; i < RING; i += 2) {
        const Vertex sides[2] = {ring[i - 1], ring[(i + 1) % RING]};
        const Cell corner = cell_on_ring(cell, i, 1);
        if (!sides[0] || !sides[1] || !(ring[i] = board_at(&sheet->board, corner)))
            continue;
        const bool is_swapped = i % 4 == 3;
        const Vector far = sheet_point(sheet, ring[i]);
        const Vector along_row = vector_subtract(far, sheet_point(sheet, sides[!is_swapped]));
        const Vector along_column = vector_subtract(far, sheet_point(sheet, sides[is_swapped]));
        frame->origin =
            vector_add(frame->origin, vector_subtract(far, vector_add(along_row, along_column)));
        frame->steps[0] = vector_move(frame->steps[0], along_column, corner.row - cell.row);
        frame->steps[1] = vector_move(frame->steps[1], along_row, corner.column - cell.column);
        corners++;
    }
    const double share = 1.0 / MAX(corners, 1);
    *frame = (Frame){vector_times(frame->origin, share),
                     {vector_times(frame->steps[0], share), vector_times(frame->steps[1], share)},
                     0};
    return corners > 0;
}

static inline Hit locate(const Sheet *sheet, const Frame *frame, const Dual *dual, Vertex point)
{
    return dual_locate(dual, vector_subtract(sheet_point(sheet, point), frame->origin), point);
}

Hit frame_locate(const Sheet *sheet, const Frame *frame, Vertex point)
{
    const Dual dual = frame_dual(frame);
    return locate(sheet, frame, &dual, point);
}

size_t frame_gather(Sheet *sheet, const Frame *frame, double reach, Hit hits[MOST_FOUND])
{
    const Dual dual = frame_dual(frame);
    const Vector up =
        vector_times(dual.height, dual.step * dual.step * reach / (HEIGHT_WEIGHT * HEIGHT_WEIGHT));
    const Vector *steps = frame->steps;
    const Vector box = {reach * (fabs(steps[0].x) + fabs(steps[1].x)) + fabs(up.x),
                        reach * (fabs(steps[0].y) + fabs(steps[1].y)) + fabs(up.y),
                        reach * (fabs(steps[0].z) + fabs(steps[1].z)) + fabs(up.z)};
    Vertex found[MOST_FOUND];
    const size_t total = kdtree_box(&sheet->tree, frame->origin, box, found, MOST_FOUND);
    size_t count = 0;
    sheet->budget->work += 1 + total / 8;
    for (size_t i = 0; total <= MOST_FOUND && i < total; i++) {
        hits[count] = locate(sheet, frame, &dual, found[i]);
        count += fabs(hits[count].row) <= reach && fabs(hits[count].column) <= reach &&
                 fabs(hits[count].height) <= reach;
    }
    return count;
}

bool is_barren(Sheet *sheet, Vertex anchor, Cell cell, double reach)
{
    const Board *board = &sheet->board;
    const Cell from = board_cell(board, anchor);
    Frame frame;
    Hit hits[MOST_FOUND];
    if (!predict_quickly(sheet, cell, &frame)) {
        if (!predict_quickly(sheet, from, &frame))
            return false;
        frame.origin = vector_move(sheet_point(sheet, anchor), frame.steps[0], cell.row - from.row);
        frame.origin = vector_move(frame.origin, frame.steps[1], cell.column - from.column);
    }
    size_t count = frame_gather(sheet, &frame, reach, hits);
    while (count && board_has(board, hits[count - 1].point) &&
           board_cell(board, hits[count - 1].point).layer == from.layer)
        count--;
    return !count;
}
