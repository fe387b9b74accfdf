/* Which lattice a patch lies on, and which way its rows and columns run.
 *
 * Growth gives the same points in any basis, and a sheared square lattice is also a triangular one.
 * So each short basis is tried on each lattice. The best needs the least shear and stretch, on
 * average over the sheet, and gains if the outline is a rectangle in it: that is what tells a
 * tilted board from a hexagonal packing. Where the cells shrink along the sheet, it may also be a
 * regular board in perspective, and then its steps in space count. */
#include "points/sheet.h"

enum { LONGEST_STEP = 2, SPAN = 2 * LONGEST_STEP + 1, TERMS = 6 };

typedef struct {
    Vector steps[2]; /* the means of the patch's own, each scaled by its cell */
    double
        metric[3]; /* likewise their products: first with first, with second, second with second */
    double recession[2]; /* how fast the distance from a camera grows along each step, relatively */
    Cell *hull;          /* the corners of the outline */
    size_t hull_count;
    double area;  /* within it */
    double noise; /* the shear that jitter alone may make, and so no evidence for a tilt */
} PatchForm;

static int64_t turn_of(Cell a, Cell b)
{
    return (int64_t)a.row * b.column - (int64_t)a.column * b.row;
}

/* Takes out of the sums of products what 1, the row and the column explain. */
static void remove_affine(double sums[TERMS][TERMS])
{
    for (size_t known = 0; known < 3; known++)
        for (size_t i = known + 1; i < TERMS && sums[known][known] > 0; i++)
            for (size_t k = i; k < TERMS; k++)
                sums[i][k] -= sums[known][i] * sums[known][k] / sums[known][known];
}

/* In perspective, a place times its distance from the camera is affine in the cell, as that
 * distance is. So least squares give the recession. */
static void fit_recession(const Sheet *sheet, const Vertex *points, uint32_t count, PatchForm *form)
{
    const uint32_t stride = 1 + count / AXES_SAMPLES;
    double middle[2] = {0};
    double samples = 0;
    for (uint32_t i = 0; i < count; i += stride, samples++)
        for (size_t axis = 0; axis < 2; axis++)
            middle[axis] += board_cell(&sheet->board, points[i]).at[axis];
    double sums[2][TERMS][TERMS] = {0};
    for (uint32_t i = 0; i < count; i += stride) {
        const Cell cell = board_cell(&sheet->board, points[i]);
        const double row = cell.row - middle[0] / samples;
        const double column = cell.column - middle[1] / samples;
        const Vector at =
            vector_subtract(sheet_point(sheet, points[i]), sheet_point(sheet, points[0]));
        for (size_t axis = 0; axis < 2; axis++) {
            const double place = axis ? at.y : at.x;
            const double terms[TERMS] = {1, row, column, row * place, column * place, place};
            for (size_t j = 0; j < TERMS; j++)
                for (size_t k = j; k < TERMS; k++)
                    sums[axis][j][k] += terms[j] * terms[k];
        }
    }
    remove_affine(sums[0]);
    remove_affine(sums[1]);
    double rest[2][3];
    for (size_t i = 0; i < 6; i++)
        rest[i / 3][i % 3] = sums[0][3 + i / 3][3 + i % 3] + sums[1][3 + i / 3][3 + i % 3];
    const double determinant = rest[0][0] * rest[1][1] - rest[0][1] * rest[0][1];
    for (size_t k = 0; k < 2 && determinant > 1e-9 * rest[0][0] * rest[1][1]; k++)
        form->recession[k] =
            (rest[1 - k][2] * rest[0][1] - rest[k][2] * rest[1 - k][1 - k]) / determinant;
}

static void survey_steps(Sheet *sheet, const Vertex *points, uint32_t count, PatchForm *form)
{
    const Chart *chart = sheet->chart;
    double errors = 0;
    double samples = 0;
    for (uint32_t i = 0; i < count; i += 1 + count / AXES_SAMPLES) {
        const Cell cell = board_cell(&sheet->board, points[i]);
        Frame frame;
        if (!predict_quickly(sheet, cell, &frame) && !predict(sheet, cell, cell, 1, &frame))
            continue;
        const double error = hit_error(frame_locate(sheet, &frame, points[i]));
        for (size_t k = 0; k < 2 && chart_is_geographic(chart); k++)
            frame.steps[k] = chart_true_step(chart, frame.origin, frame.steps[k]);
        const double area = frame_area(&frame);
        if (!(area > 0))
            continue;
        for (size_t k = 0; k < 3; k++)
            form->metric[k] += vector_dot(frame.steps[k / 2], frame.steps[k > 0]) / area;
        for (size_t k = 0; k < 2; k++)
            form->steps[k] = vector_move(form->steps[k], frame.steps[k], 1 / sqrt(area));
        errors += error;
        samples++;
    }
    /* Two standard errors. On a square patch, a step's is the root of 12 times the jitter, over the
     * count, and a shear has two steps. */
    form->noise = 2 * sqrt(2 * 12) * errors / MAX(samples, 1) / count;
    for (size_t k = 0; k < 3 && samples > 0; k++)
        form->metric[k] /= samples;
    if (chart->dimensions == 2 && !chart_is_geographic(chart))
        fit_recession(sheet, points, count, form);
}

/* Andrew's monotone chain, on the first and last cell of each row. */
static bool survey_outline(const Sheet *sheet, const Vertex *points, uint32_t count,
                           PatchForm *form, GError **error)
{
    Cell least = board_cell(&sheet->board, points[0]);
    Cell most = least;
    for (uint32_t i = 1; i < count; i++)
        cell_bound(&least, &most, board_cell(&sheet->board, points[i]));
    const size_t rows = (size_t)(most.row - least.row) + 1;
    /* Down the left side and up the right, as depths from the other side of the box; 0 for none. */
    auto_array int32_t *depths = array_new(int32_t, 2 * rows, error);
    if (!depths || !(form->hull = array_new(Cell, 2 * rows, error)))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const Cell cell = board_cell(&sheet->board, points[i]);
        const size_t row = (size_t)(cell.row - least.row);
        depths[row] = MAX(depths[row], most.column - cell.column + 1);
        depths[2 * rows - 1 - row] =
            MAX(depths[2 * rows - 1 - row], cell.column - least.column + 1);
    }
    Cell *hull = form->hull;
    size_t length = 0;
    for (size_t i = 0, start = 0; i < 2 * rows; i++) {
        const Cell cell =
            i < rows ? (Cell){.at = {least.row + (int32_t)i, most.column + 1 - depths[i]}}
                     : (Cell){.at = {most.row - (int32_t)(i - rows), least.column - 1 + depths[i]}};
        start = i == rows ? length : start;
        while (depths[i] && length >= start + 2 &&
               turn_of(cell_subtract(hull[length - 1], hull[length - 2]),
                       cell_subtract(cell, hull[length - 1])) <= 0)
            length--;
        if (depths[i])
            hull[length++] = cell;
    }
    for (size_t i = 0; i < length; i++)
        form->area += (double)turn_of(hull[i], hull[(i + 1) % length]) / 2;
    form->hull_count = length;
    return true;
}

/* The share of the box's sides along which the outline runs, on the axis where that is less: 1 for
 * a rectangle, and a third for a disc. */
static double share_of_straight_sides(const PatchForm *form, const Cell steps[2])
{
    double share = 1;
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t along = 0;
        int64_t around = 0;
        for (size_t i = 0; i < form->hull_count; i++) {
            const Cell side =
                cell_subtract(form->hull[i + 1 < form->hull_count ? i + 1 : 0], form->hull[i]);
            along += turn_of(side, steps[axis]) ? 0 : ABS(turn_of(side, steps[1 - axis]));
            around += ABS(turn_of(side, steps[1 - axis]));
        }
        share = MIN(share, (double)along / (double)MAX(around, 1));
    }
    return share;
}

static double product(const PatchForm *form, Cell a, Cell b)
{
    return form->metric[0] * a.row * b.row +
           form->metric[1] * (a.row * b.column + a.column * b.row) +
           form->metric[2] * a.column * b.column;
}

/* From the products of two steps that should be at right angles and equally long. Infinite if the
 * shear alone is beyond a bar. */
static double distortion(double across, double between, double down, double weight_of_stretch,
                         double bar)
{
    if (between * between > bar * bar * across * down)
        return INFINITY;
    return fabs(between) / sqrt(across * down) + weight_of_stretch * fabs(log(down / across)) / 2;
}

/* It may be infinite if it is more than the `least` so far. */
static double axes_cost(const PatchForm *form, Axes axes, double least)
{
    /* Two rows down and, among triangles, one column back is straight down. */
    const bool has_triangles = axes.lattice->triangles;
    const Cell across = axes.steps[1];
    const Cell down =
        cell_subtract(cell_times(axes.steps[0], 2), cell_times(across, has_triangles));
    const double unit = has_triangles ? 1 / sqrt(3) : 0.5;
    const double flat[3] = {product(form, across, across), unit * product(form, across, down),
                            unit * unit * product(form, down, down)};
    const double bar = least + (has_triangles ? 0 : RECTANGLE_BONUS) + LATTICE_TIE;
    double cost = distortion(flat[0], flat[1], flat[2], FLAT_STRETCH, bar);
    if (!has_triangles)
        cost = fmin(cost, UNEQUAL_COST + distortion(flat[0], flat[1], flat[2], 0, bar));

    /* Each step also runs away from the camera, by its recession times the camera's distance. That
     * distance is the one that makes the steps most regular. */
    const double a = form->recession[0] * across.row + form->recession[1] * across.column;
    const double b = unit * (form->recession[0] * down.row + form->recession[1] * down.column);
    const double wanted = (b * b - a * a) * (flat[0] - flat[2]) - 4 * a * b * flat[1];
    if (wanted > 0) {
        const double square = MIN(wanted / pow(a * a + b * b, 2),
                                  STEEPEST_TILT * sqrt(flat[0] * flat[2]) / (a * a + b * b));
        /* From afar, a recession so faint that noise could make it would explain any shear. */
        const double remoteness = sqrt(square / form->area) / FAR_CAMERA;
        cost = MIN(cost, TILT_COST * fmax(remoteness, 1) + form->noise +
                             distortion(flat[0] + square * a * a, flat[1] + square * a * b,
                                        flat[2] + square * b * b, TILT_STRETCH, bar));
    }
    if (has_triangles)
        return cost;
    /* From afar a tilt shears the cells without shrinking them, and only the outline tells. A view
     * that explains just a part of the shear is no better than that. */
    cost = MIN(cost, OBLIQUE_COST);
    const double as_rectangle = fmin(RECTANGLE_MISFIT * cost, OBLIQUE_COST) - RECTANGLE_BONUS;
    if (as_rectangle > least + LATTICE_TIE)
        return cost;
    const double straightness =
        (3 * share_of_straight_sides(form, axes.steps) - 1) / (3 * STRAIGHT_SHARE - 1);
    return cost + CLAMP(straightness, 0, 1) * (as_rectangle - cost);
}

static Vector direction_of(const PatchForm *form, Cell step)
{
    const Vector sum =
        vector_move(vector_times(form->steps[0], step.row), form->steps[1], step.column);
    return vector_times(sum, 1 / vector_length(sum));
}

/* Takes the symmetry of the lattice that runs the columns nearest to +x, and the rows towards +y.
 * On a sheet that stands upright, z takes the place of y. */
static Axes turn_upright(const PatchForm *form, Axes axes)
{
    const Lattice *lattice = axes.lattice;
    const Cell steps[MAX_AXES] = {axes.steps[0], axes.steps[1]};
    double most = -INFINITY;
    for (uint32_t symmetry = 0; symmetry < lattice->symmetry_count; symmetry++) {
        const Cell *images = lattice->period_images[symmetry];
        const Axes turned = {
            lattice, {combine(steps, images[0]), combine(steps, images[1])}, axes.is_tied};
        const Vector across = direction_of(form, turned.steps[1]);
        Vector down = direction_of(form, turned.steps[0]);
        down = vector_move(down, across, -vector_dot(down, across));
        const double merit = across.x + (across.y + (down.y + down.z / 8) / 8) / 1024;
        if (merit > most) {
            most = merit;
            axes = turned;
        }
    }
    return axes;
}

/* Returns the cost of the lattice's best basis. A basis and its negative cost the same. */
static double choose_basis(const PatchForm *form, Axes *axes)
{
    /* The patch's own basis is mostly good, which spares the work on bad ones. */
    const double own =
        axes_cost(form, (Axes){axes->lattice, {{.row = 1}, {.column = 1}}, false}, INFINITY);
    double least = INFINITY;
    for (int32_t first = SPAN * SPAN / 2 + 1; first < SPAN * SPAN; first++) {
        const Cell down = {.at = {first / SPAN - LONGEST_STEP, first % SPAN - LONGEST_STEP}};
        for (int32_t row = -LONGEST_STEP; row <= LONGEST_STEP; row++) {
            for (int32_t column = -LONGEST_STEP; column <= LONGEST_STEP; column++) {
                if (down.row * column - down.column * row != 1)
                    continue;
                const Axes rival = {axes->lattice, {down, {.at = {row, column}}}, false};
                const double cost = axes_cost(form, rival, MIN(own, least));
                *axes = cost < least ? rival : *axes;
                least = cost < least ? cost : least;
            }
        }
    }
    return least;
}

bool choose_axes(Sheet *sheet, const Vertex *points, uint32_t count, const GPtrArray *lattices,
                 Axes *axes, GError **error)
{
    PatchForm form = {0};
    survey_steps(sheet, points, count, &form);
    const bool has_outline = survey_outline(sheet, points, count, &form, error);
    double least = INFINITY;
    *axes = (Axes){lattices->pdata[0], {{.at = {1, 0}}, {.at = {0, 1}}}, false};
    for (guint index = 0; has_outline && index < lattices->len; index++) {
        Axes rival = {lattices->pdata[index], .is_tied = false};
        /* Triangles have only their angles to speak for them, and jitter blurs those. */
        const double cost =
            choose_basis(&form, &rival) - (rival.lattice->triangles ? form.noise / 2 : 0);
        *axes = cost < least ? rival : *axes;
        axes->is_tied = fabs(cost - least) < LATTICE_TIE;
        least = MIN(cost, least);
    }
    *axes = turn_upright(&form, *axes);
    array_free(form.hull);
    return has_outline;
}
