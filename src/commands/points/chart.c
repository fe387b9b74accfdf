#include "points/chart.h"

#include <float.h>

enum { EXPONENTS = DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG + 1, FULL_TURN = 360 };

static const double EARTH_RADIUS = 6371008.8; /* the mean one, in metres */
static const double DEGREE = G_PI / 180;
static const double FARTHEST = 1e30; /* times the median point's distance from the origin */

static Vector direction_of(double longitude, double latitude)
{
    return (Vector){cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)};
}

static Vector east_of(Vector direction)
{
    const double length = hypot(direction.x, direction.y);
    return length > 0 ? (Vector){-direction.y / length, direction.x / length, 0}
                      : (Vector){0, 1, 0};
}

/* Sums of whole numbers do not depend on the order of the points. */
static void centre_globe(Chart *chart, const PointSet *points)
{
    int64_t sums[MAX_AXES] = {0};
    for (size_t i = 0; i < points->count; i++) {
        const double *at = points->coordinates + i * points->dimensions;
        const Vector direction = vector_times(direction_of(at[0] * DEGREE, at[1] * DEGREE), 0x1p32);
        sums[0] += llround(direction.x);
        sums[1] += llround(direction.y);
        sums[2] += llround(direction.z);
    }
    const Vector sum = {(double)sums[0], (double)sums[1], (double)sums[2]};
    chart->centre =
        vector_length(sum) > 0 ? vector_times(sum, 1 / vector_length(sum)) : (Vector){0, 0, 1};
    chart->east = east_of(chart->centre);
    chart->north = vector_cross(chart->centre, chart->east);
}

/* Without a gap that stands out, the cut stays where the user's numbers have it. */
static double find_first_longitude(const PointSet *points)
{
    bool is_taken[FULL_TURN] = {false};
    double least = INFINITY;
    for (size_t i = 0; i < points->count; i++) {
        const double longitude = points->coordinates[i * points->dimensions];
        is_taken[modulo((int64_t)floor(fmod(longitude, FULL_TURN)), FULL_TURN)] = true;
        least = MIN(least, longitude);
    }
    const int32_t start = modulo((int64_t)floor(fmod(least, FULL_TURN)), FULL_TURN);
    int32_t first = 0;
    for (int32_t turn = 0, widest = -1; turn < FULL_TURN; turn++) {
        int32_t gap = 0;
        while (is_taken[(start + turn) % FULL_TURN] &&
               !is_taken[modulo(start + turn - gap - 1, FULL_TURN)])
            gap++;
        if (gap > widest + (turn > 0)) {
            widest = gap;
            first = turn;
        }
    }
    return floor(fmod(least, FULL_TURN)) + first;
}

/* By the median point, so that a far stray does not shrink the others to nothing. */
static double choose_scale(const PointSet *points, uint32_t dimensions)
{
    uint32_t counts[EXPONENTS] = {0};
    uint32_t total = 0;
    for (size_t i = 0; i < points->count; i++) {
        double largest = 0;
        for (uint32_t axis = 0; axis < dimensions; axis++)
            largest = MAX(largest, fabs(points->coordinates[i * points->dimensions + axis]));
        if (largest > 0) {
            counts[ilogb(largest) - DBL_MIN_EXP + DBL_MANT_DIG]++;
            total++;
        }
    }
    int exponent = 0;
    for (uint32_t below = counts[0]; 2 * below < total; below += counts[exponent])
        exponent++;
    return total ? ldexp(1, -MAX(exponent + DBL_MIN_EXP - DBL_MANT_DIG, DBL_MIN_EXP)) : 1;
}

Vector chart_place(const Chart *chart, const double *at)
{
    if (chart->kind == CHART_LONLAT) {
        const double turn = fmod(fmod(at[0], FULL_TURN) - chart->first_longitude, FULL_TURN);
        return (Vector){(turn < 0 ? turn + (double)FULL_TURN : turn) * DEGREE, at[1] * DEGREE, 0};
    }
    if (chart->kind == CHART_GLOBE) {
        const Vector direction = direction_of(at[0] * DEGREE, at[1] * DEGREE);
        const double factor = 2 / MAX(1 + vector_dot(direction, chart->centre), DBL_EPSILON);
        return (Vector){factor * vector_dot(direction, chart->east),
                        factor * vector_dot(direction, chart->north), 0};
    }
    const bool has_z = chart->kind == CHART_GIVEN && chart->input_dimensions == MAX_AXES;
    return vector_times((Vector){at[0], at[1], has_z ? at[2] : 0}, chart->scale);
}

static Vector direction_at(const Chart *chart, Vector place)
{
    if (chart->kind == CHART_LONLAT)
        return direction_of(place.x + chart->first_longitude * DEGREE, place.y);
    const double square = vector_dot(place, place) / 4;
    const Vector aside = vector_move(vector_times(chart->east, place.x), chart->north, place.y);
    return vector_times(vector_move(aside, chart->centre, 1 - square), 1 / (1 + square));
}

void chart_coordinates(const Chart *chart, Vector place, double at[MAX_AXES])
{
    at[0] = place.x / chart->scale;
    at[1] = place.y / chart->scale;
    at[2] = chart->kind == CHART_GIVEN ? place.z / chart->scale : NAN;
    if (!chart_is_geographic(chart))
        return;
    const Vector direction = direction_at(chart, place);
    const double longitude = atan2(direction.y, direction.x) / DEGREE;
    at[0] = longitude < 0 && chart->counts_to_360 ? longitude + (double)FULL_TURN : longitude;
    at[1] = atan2(direction.z, hypot(direction.x, direction.y)) / DEGREE;
}

Vector chart_true_step(const Chart *chart, Vector place, Vector step)
{
    if (!chart_is_geographic(chart))
        return vector_times(step, 1 / chart->scale);
    const Vector here = direction_at(chart, place);
    const Vector chord = vector_subtract(direction_at(chart, vector_move(place, step, 0.5)),
                                         direction_at(chart, vector_move(place, step, -0.5)));
    const Vector east = east_of(here);
    return vector_times(
        (Vector){vector_dot(chord, east), vector_dot(chord, vector_cross(here, east)), 0},
        EARTH_RADIUS);
}

/* What it takes to tell each z without x and y: their spread about their middle. */
static double cost_of_heights(const Chart *chart, const PointSet *points)
{
    const KdTree *tree = &chart->tree;
    double mean = 0;
    double spread = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (Vertex point = 1; point <= tree->count; point++) {
            const double z =
                points->coordinates[(size_t)tree->points[point].original * MAX_AXES - 1] /
                tree->count;
            if (pass)
                spread += fabs(z - mean / tree->count);
            else
                mean += z;
        }
    }
    return points->count * (log(2 * MAX(spread, DBL_MIN)) + 1);
}

static double cost_of_chart(const Chart *chart, const PointSet *points)
{
    double cost = -log(chart->scale) * chart->dimensions * chart->tree.count;
    for (Vertex point = 1; chart_is_geographic(chart) && point <= chart->tree.count; point++) {
        const Vector place = kdtree_point(&chart->tree, point);
        cost += chart->kind == CHART_LONLAT ? log(MAX(cos(place.y), DBL_EPSILON))
                                            : -2 * log1p(vector_dot(place, place) / 4);
    }
    return cost + (chart->kind == CHART_FLAT ? cost_of_heights(chart, points) : 0);
}

bool chart_init(Chart *chart, ChartKind kind, const PointSet *points, Team *team, GError **error)
{
    *chart = (Chart){kind, points->dimensions, 2, .scale = 1};
    if (kind == CHART_GLOBE)
        centre_globe(chart, points);
    else if (kind == CHART_LONLAT)
        chart->first_longitude = find_first_longitude(points);
    else
        chart->scale = choose_scale(points, kind == CHART_FLAT ? 2 : points->dimensions);

    KdPoint *places = array_new(KdPoint, (size_t)points->count + 1, error);
    if (!places)
        return false;
    team_populate(team, places, array_bytes(places));
    uint32_t count = 0;
    for (Vertex vertex = 1; vertex <= points->count; vertex++) {
        const double *at = points->coordinates + (size_t)(vertex - 1) * points->dimensions;
        const Vector place = chart_place(chart, at);
        chart->counts_to_360 |= at[0] > 180;
        if (fabs(place.x) + fabs(place.y) + fabs(place.z) < FARTHEST)
            places[++count] = (KdPoint){{place.x, place.y, place.z}, vertex};
        if (places[count].at[2] != places[1].at[2])
            chart->dimensions = MAX_AXES;
    }
    if (!kdtree_build(&chart->tree, places, count, team, error))
        return false;
    chart->cost = cost_of_chart(chart, points);
    return true;
}

void chart_clear(Chart *chart)
{
    kdtree_clear(&chart->tree);
}
