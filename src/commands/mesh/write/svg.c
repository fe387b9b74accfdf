/* The blocks in colour: a flat mesh from straight on, any other from above a corner. */
#include "mesh/write/write.h"

#include "io/svg.h"
#include "mesh/sides.h"
#include "mesh/write/facets.h"

#include <math.h>

enum { PICTURE_SIDE = 760, SUBPIXELS = 100 };

/* Right, down, and towards the viewer. */
typedef struct {
    double axes[3][3];
} Camera;

static Camera aim(const Mesh *mesh)
{
    double extent[3];
    for (size_t k = 0; k < 3; k++) {
        double least = INFINITY;
        double most = -INFINITY;
        for (size_t i = 0; i < mesh->cell_count << mesh->dimensions; i++) {
            least = fmin(least, mesh->points[3 * (size_t)mesh->corners[i] + k]);
            most = fmax(most, mesh->points[3 * (size_t)mesh->corners[i] + k]);
        }
        extent[k] = most - least;
    }
    for (size_t flat = 3; flat-- > 0;) {
        Camera camera = {{{0}}};
        camera.axes[0][flat == 0] = 1;
        camera.axes[1][flat == 2 ? 1 : 2] = -1;
        if (extent[flat] <= 1e-9 * (extent[0] + extent[1] + extent[2]))
            return camera;
    }
    return (Camera){{{0.866, 0.5, 0}, {0.25, -0.433, -0.866}, {0.433, -0.75, 0.5}}};
}

/* The face of a block that lies across the axis `normal`, with its first node at `place`. */
static Facet project(MeshReport report, const Camera *camera, uint32_t index, uint32_t normal,
                     Cell place)
{
    const MeshBlock *block = &report.blocks->items[index];
    Facet facet = {.block = index};
    for (uint32_t corner = 0; corner < 4; corner++) {
        Cell at = place;
        at.at[(normal + 1) % 3] += (int32_t)binary_corner(corner) & 1;
        at.at[(normal + 2) % 3] += (int32_t)binary_corner(corner) >> 1;
        const double *point =
            report.file->mesh.points + 3 * (size_t)block->nodes[cell_index(at, block->shape)];
        /* An eighth, so that no sum of finite coordinates overflows. */
        for (size_t k = 0; k < 3; k++) {
            facet.x[corner] += camera->axes[0][k] * point[k] / 8;
            facet.y[corner] += camera->axes[1][k] * point[k] / 8;
            facet.z[corner] += camera->axes[2][k] * point[k] / 8;
            facet.depth += camera->axes[2][k] * point[k] / 32;
        }
    }
    return facet;
}

/* Whether the cell between a facet and its opposite lies on the viewer's side of the facet. */
static bool faces_away(const Facet *facet, const Facet *opposite)
{
    const double *outer[3] = {facet->x, facet->y, facet->z};
    const double *inner[3] = {opposite->x, opposite->y, opposite->z};
    double normal[3];
    double inward = 0;
    for (size_t k = 0; k < 3; k++) {
        const double *u = outer[(k + 1) % 3];
        const double *v = outer[(k + 2) % 3];
        normal[k] = (u[2] - u[0]) * (v[3] - v[1]) - (v[2] - v[0]) * (u[3] - u[1]);
        for (size_t corner = 0; corner < 4; corner++)
            inward += normal[k] * (inner[k][corner] - outer[k][corner]);
    }
    return isfinite(inward) && inward * normal[2] > 0;
}

static void draw_facets(MeshReport report, const Facet *facets, size_t count)
{
    double least[2] = {INFINITY, INFINITY};
    double most[2] = {-INFINITY, -INFINITY};
    for (size_t i = 0; i < 4 * count; i++) {
        const double at[2] = {facets[i / 4].x[i % 4], facets[i / 4].y[i % 4]};
        for (size_t k = 0; k < 2; k++)
            least[k] = fmin(least[k], at[k]), most[k] = fmax(most[k], at[k]);
    }
    const double width = fmax(most[0] - least[0], 0); /* a solid may have no surface */
    const double height = fmax(most[1] - least[1], 0);
    const double span = fmax(fmax(width, height), 1e-300);
    g_autofree char *caption =
        g_strdup_printf("%zu cells in %zu block%s", report.file->mesh.cell_count,
                        report.blocks->count, plural(report.blocks->count));
    svg_begin(report.output,
              (Point){(int)(width / span * (double)PICTURE_SIDE),
                      (int)(height / span * (double)PICTURE_SIDE)},
              caption);

    g_autoptr(GString) path = g_string_new(NULL);
    for (const Facet *facet = facets; facet < facets + count; facet++) {
        g_string_truncate(path, 0);
        for (size_t i = 0; i < 4; i++) {
            const int x =
                (int)((facet->x[i] - least[0]) / span * (double)PICTURE_SIDE * (double)SUBPIXELS);
            const int y =
                (int)((facet->y[i] - least[1]) / span * (double)PICTURE_SIDE * (double)SUBPIXELS);
            g_string_append_printf(path, "%c%d.%02d %d.%02d", i ? 'L' : 'M', x / SUBPIXELS,
                                   x % SUBPIXELS, y / SUBPIXELS, y % SUBPIXELS);
        }
        g_autofree char *style = g_strconcat("facet ", svg_tint(facet->block), NULL);
        svg_path(report.output, style, g_string_append_c(path, 'Z')->str);
    }
    svg_end(report.output);
}

static Facet *new_facets(size_t count, GError **error)
{
    if (count <= MAX_PICTURE_CELLS)
        return array_new(Facet, count, error);
    fail(error, GRIDREC_ERROR_INVALID,
         "a picture of %zu faces is too large to view; the limit is %d", count, MAX_PICTURE_CELLS);
    return NULL;
}

static bool draw_sheet(MeshReport report, const Camera *camera, GError **error)
{
    auto_array Facet *facets = new_facets(report.file->mesh.cell_count, error);
    if (!facets)
        return false;
    size_t count = 0;
    for (uint32_t i = 0; i < report.blocks->count; i++) {
        const Cell shape = block_cell_shape(&report.blocks->items[i]);
        Cell place = {0};
        for (size_t k = 0; k < cell_volume(shape); k++, cell_advance(&place, shape))
            facets[count++] = project(report, camera, i, 2, place);
    }
    facets_sort(facets, count);
    draw_facets(report, facets, count);
    return true;
}

/* Only the surface, and of that only what faces the viewer. */
static bool draw_solid(MeshReport report, const Camera *camera, GError **error)
{
    g_auto(Sides) sides = {0};
    if (!sides_collect(&report.file->mesh, report.blocks, &sides, error))
        return false;
    size_t surface = 0;
    for (size_t i = 0; i < sides.count; i++)
        surface += sides.faces[i].twin == NO_FACE;
    auto_array Facet *facets = new_facets(surface, error);
    if (!facets)
        return false;
    size_t count = 0;
    for (const SideFace *face = sides.faces; face < sides.faces + sides.count; face++) {
        if (face->twin != NO_FACE)
            continue;
        const uint32_t normal = face->side / 2;
        Cell within = face->place;
        within.at[normal] += face->side % 2 ? -1 : 1;
        const Facet opposite = project(report, camera, face->block, normal, within);
        facets[count] = project(report, camera, face->block, normal, face->place);
        count += !faces_away(&facets[count], &opposite);
    }
    if (!facets_stack(facets, count, error))
        return false;
    draw_facets(report, facets, count);
    return true;
}

bool write_mesh_svg(const Run *run, Output *output, GError **error)
{
    const MeshReport report = report_of(run, output);
    if (!check_has_points(report, error))
        return false;
    const Camera camera = aim(&report.file->mesh);
    return (report.file->mesh.dimensions == 3 ? draw_solid : draw_sheet)(report, &camera, error);
}
