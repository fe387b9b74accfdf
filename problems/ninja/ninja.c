/* The problem's entry points: its descriptor and its library call. */
#include "ninja.h"

static bool write_answer(const Grid *grid, const Job *job, GError **error)
{
    const NumberTable crossings = {grid->cells, grid->rows, grid->columns, 0, UINT32_MAX};
    if (job->format == FORMAT_SVG)
        return ninja_draw(grid, job->output, error);
    if (job->format == FORMAT_JSON) {
        write_format(job->output,
                     "{\"status\": \"solved\", \"shape\": [%u, %u], \"crossings\": ", grid->rows,
                     grid->columns);
        write_json_table(job->output, crossings);
        write_string(job->output, "}\n");
    } else {
        write_table(job->output, crossings);
    }
    return true;
}

static bool fill_city(City *city, const uint32_t *streets, size_t size, const Monitor *monitor,
                      GError **error)
{
    if (!check_count(size, "crossings a side", 1, MAX_CITY_SIZE, error) ||
        (size > 1 && !check_given(streets, "streets", error)) ||
        !city_init(city, (uint32_t)size, monitor->team, error))
        return false;
    const size_t count = city_street_count(size);
    const size_t unknown = city_find_unknown(city, streets, 2 * count);
    if (unknown < 2 * count)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found %u in street %zu, expected a crossing, from 1 to %u", streets[unknown],
                    unknown / 2 + 1, city->graph.order);
    for (size_t done = 0; done < count; done += ITEMS_A_REPORT) {
        if (!monitor_pass(monitor, "reading", done, count, error))
            return false;
        city_add_streets(city, streets + 2 * done, MIN(count - done, ITEMS_A_REPORT));
    }
    return true;
}

/* The number of streets tells the city's size. */
static bool take_streets(City *city, NumberTable streets, const Monitor *monitor, GError **error)
{
    size_t size = 1;
    while (size < MAX_CITY_SIZE && city_street_count(size) < streets.rows)
        size++;
    if (streets.columns != 2 || city_street_count(size) != streets.rows)
        return fail(
            error, GRIDREC_ERROR_INVALID,
            "found %zu streets of %zu crossings, expected 2N(N-1) pairs, such as %zu for N = %zu",
            streets.rows, streets.columns, city_street_count(size), size);
    return fill_city(city, streets.items, size, monitor, error);
}

static void free_scene(void *grid)
{
    gridrec_grid_free(grid);
}

static bool draw_scene(const void *grid, const Job *job, GError **error)
{
    return ninja_draw(grid, job->output, error);
}

static bool keep_answer(const Grid *grid, const Job *job, GError **error)
{
    Solutions *kept = job->kept;
    SolvedCell *cells = solutions_add(kept, grid->rows, grid->columns, error);
    if (!cells)
        return false;
    for (size_t i = 0; i < (size_t)grid->rows * grid->columns; i++)
        cells[i].content = (int32_t)grid->cells[i];
    kept->free_scene = free_scene;
    kept->draw = draw_scene;
    return kept->scene || (kept->scene = grid_copy(grid, error));
}

static bool answer(const Job *job, GError **error)
{
    g_auto(City) city = {0};
    if (job->input ? !ninja_read(&city, job->input, error)
                   : !take_streets(&city, job->numbers, job->monitor, error))
        return false;
    g_autoptr(Grid) grid =
        ninja_solve(&city, job->monitor, job->kept ? &job->kept->witness : &(Faulty){0}, error);
    return grid && job_write_views(job, grid, true, job->kept ? keep_answer : write_answer, error);
}

const Problem NINJA = {
    .name = "ninja",
    .summary = "map a square city from its streets",
    .description =
        "The input is N, then the 2N(N-1) pairs of neighbours in an N x N grid whose crossings are "
        "numbered from 1 in any order. The answer is the smallest of the eight maps, row by row. "
        "Streets that form no such grid end with exit status 1.",
    .example = "echo 2  1 3  3 2  2 4  4 1 | gridrec ninja",
    .answer = answer,
    .kit = &NINJA_KIT,
};

GridrecGrid *gridrec_ninja_map(const uint32_t *streets, size_t size,
                               const GridrecProgress *progress, GError **error)
{
    g_auto(Team) team = {0};
    g_auto(City) city = {0};
    const Monitor monitor = {.progress = progress, .team = &team};
    return fill_city(&city, streets, size, &monitor, error)
               ? ninja_solve(&city, &monitor, &(Faulty){0}, error)
               : NULL;
}
