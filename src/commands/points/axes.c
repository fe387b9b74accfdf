/* Which lattice a patch lies on, and which way its rows and columns run.
 *
 * Growth gives the same points in any basis, and a sheared square lattice is also a triangular one.
 * So each short basis is tried on each lattice. The best needs the least shear and stretch, on
 * average over the sheet, and gains if the outline is a rectangle in it: that is what tells a
 * tilted board from a hexagonal packing. */
#include "points/sheet.h"

enum { LONGEST_STEP = 2, SPAN = 2 * LONGEST_STEP + 1 };

typedef struct {
    Vector steps[2]; /* the means of the patch's own, each scaled by its cell */
    double
        metric[3]; /* likewise their products: first with first, with second, second with second */
    Cell *hull;    /* the corners of the outline */
    size_t hull_count;
    double area; /* within it */
} PatchForm;

static int64_t turn_of(Cell a, Cell b)
{
    return (int64_t)a.row * b.column - (int64_t)a.column * b.row;
}

static void survey_steps(Sheet *sheet, const Vertex *points, uint32_t count, PatchForm *form)
{
    for (uint32_t i = 0; i < count; i += 1 + count / AXES_SAMPLES) {
        const Cell cell = board_cell(&sheet->board, points[i]);
        Frame frame;
        if (!predict_quickly(sheet, cell, &frame) && !predict(sheet, cell, cell, 1, &frame))
            continue;
        const double area = vector_length(vector_cross(frame.steps[0], frame.steps[1]));
        for (size_t k = 0; k < 3 && area > 0; k++)
            form->metric[k] += vector_dot(frame.steps[k / 2], frame.steps[k > 0]) / area;
        for (size_t k = 0; k < 2 && area > 0; k++)
            form->steps[k] = vector_move(form->steps[k], frame.steps[k], 1 / sqrt(area));
    }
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

static double box_area(const PatchForm *form, const Cell steps[2])
{
    double area = 1;
    for (size_t axis = 0; axis < 2; axis++) {
        int64_t least = INT64_MAX;
        int64_t most = INT64_MIN;
        for (size_t i = 0; i < form->hull_count; i++) {
            least = MIN(least, turn_of(form->hull[i], steps[axis]));
            most = MAX(most, turn_of(form->hull[i], steps[axis]));
        }
        area *= (double)(most - least);
    }
    return area;
}

static double product(const PatchForm *form, Cell a, Cell b)
{
    return form->metric[0] * a.row * b.row +
           form->metric[1] * (a.row * b.column + a.column * b.row) +
           form->metric[2] * a.column * b.column;
}

static double axes_cost(const PatchForm *form, Axes axes)
{
    /* Two rows down and, among triangles, one column back is straight down. */
    const bool has_triangles = axes.lattice->triangles;
    const Cell across = axes.steps[1];
    const Cell down =
        cell_subtract(cell_times(axes.steps[0], 2), cell_times(across, has_triangles));
    const double width = sqrt(product(form, across, across));
    const double height = sqrt(product(form, down, down));
    const double shear = fabs(product(form, across, down)) / (width * height);
    const double stretch = fabs(log(height / width / sqrt(has_triangles ? 3 : 4)));
    if (has_triangles)
        return shear + TRIANGLE_STRETCH * stretch;
    /* A disc fills 0.79 of its box, and a rectangle that has lost its corners about 0.95. */
    const double fill = form->area / box_area(form, axes.steps);
    return shear + SQUARE_STRETCH * stretch - RECTANGLE_BONUS * CLAMP((fill - 0.8) / 0.15, 0, 1);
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
        const Axes turned = {lattice, {combine(steps, images[0]), combine(steps, images[1])}};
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

bool choose_axes(Sheet *sheet, const Vertex *points, uint32_t count, const GPtrArray *lattices,
                 Axes *axes, GError **error)
{
    PatchForm form = {0};
    survey_steps(sheet, points, count, &form);
    const bool has_outline = survey_outline(sheet, points, count, &form, error);
    *axes = (Axes){lattices->pdata[0], {{.at = {1, 0}}, {.at = {0, 1}}}};
    double least = INFINITY;
    for (guint index = 0; has_outline && index < lattices->len; index++) {
        for (int32_t code = 0; code < SPAN * SPAN * SPAN * SPAN; code++) {
            Axes rival = {lattices->pdata[index], {{.at = {0}}}};
            for (int32_t i = 0, rest = code; i < 4; i++, rest /= SPAN)
                rival.steps[i / 2].at[i % 2] = rest % SPAN - LONGEST_STEP;
            const double cost =
                turn_of(rival.steps[0], rival.steps[1]) == 1 ? axes_cost(&form, rival) : INFINITY;
            *axes = cost < least ? rival : *axes;
            least = MIN(cost, least);
        }
    }
    *axes = turn_upright(&form, *axes);
    array_free(form.hull);
    return has_outline;
}
