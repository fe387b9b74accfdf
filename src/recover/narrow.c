/* A lap shorter than SHORTEST_SAFE_LAP misleads the sketch, since its cycles pass for faces. There
 * are few such spaces of a given size, so they are simply listed, for the search to try. */
#include "recover/attempt.h"

enum { SHORTEST_WRAP = 3, SMALL_TORUS = 200, LARGEST_CURIOSITY = 6 };

static bool add(Readings *readings, Wraps wraps, GError **error)
{
    return readings_add(readings, (Reading){.wraps = wraps}, error);
}

/* The twisted tori of this shape that have the lap (laps * length, across) for a small `across`. */
static bool add_shifts(Readings *readings, Cell size, int32_t laps, GError **error)
{
    for (int32_t across = 1 - SHORTEST_SAFE_LAP; across < SHORTEST_SAFE_LAP; across++) {
        for (int32_t turns = 0; turns < laps && laps * size.row + ABS(across) < SHORTEST_SAFE_LAP;
             turns++) {
            const int32_t total = across + turns * size.column;
            const int32_t shift = modulo(total / laps, size.column);
            const Wraps wraps = {.size = size, .shift = MIN(shift, size.column - shift)};
            if (total % laps == 0 && !add(readings, wraps, error))
                return false;
        }
    }
    return true;
}

static bool add_tori(Readings *readings, int32_t length, int32_t width, GError **error)
{
    const Cell size = {.row = length, .column = width};
    /* With a side of 1 or 2, even the complete graph on five vertices would pass for a torus. */
    if (width < SHORTEST_WRAP || (length < SHORTEST_WRAP && length * width <= LARGEST_CURIOSITY))
        return true;
    for (int32_t laps = 1; laps * length < SHORTEST_SAFE_LAP; laps++)
        if (!add_shifts(readings, size, laps, error))
            return false;
    for (int32_t shift = 0; width < SHORTEST_SAFE_LAP && 2 * shift <= width; shift++)
        if (!add(readings, (Wraps){.size = size, .shift = shift}, error))
            return false;
    for (int32_t shift = 0; MIN(length, width) < SHORTEST_SAFE_LAP && shift <= 1 - width % 2;
         shift++)
        if (!add(readings, (Wraps){.size = size, .shift = width - 1 - shift, .mirror = true},
                 error))
            return false;
    return true;
}

static bool add_boxes(Readings *readings, int32_t first, int32_t second, int32_t third,
                      GError **error)
{
    if (first > second)
        return true;
    return add(readings, (Wraps){.size.at = {first, second, 0}}, error) &&
           (third < second || add(readings, (Wraps){.size.at = {first, second, third}}, error));
}

/* The spaces with two or three wraps whose box has exactly this many cells. */
static bool add_of_volume(Readings *readings, int32_t volume, uint32_t dimensions, GError **error)
{
    for (int32_t side = 1; side * side <= volume; side++) {
        if (volume % side)
            continue;
        const int32_t sides[2] = {side, volume / side};
        for (size_t i = 0; i < 2; i++) {
            if (dimensions == 2 && !add_tori(readings, sides[i], sides[1 - i], error))
                return false;
            for (int32_t first = SHORTEST_WRAP; dimensions == 3 && first < SHORTEST_SAFE_LAP;
                 first++)
                if (sides[1 - i] % first == 0 &&
                    !add_boxes(readings, first, sides[i], sides[1 - i] / first, error))
                    return false;
        }
    }
    return true;
}

bool add_narrow_readings(Readings *readings, const Part *part, const Lattice *lattice,
                         GError **error)
{
    const bool is_flat = lattice->dimensions == 2;
    for (int32_t length = SHORTEST_WRAP; length < SHORTEST_SAFE_LAP; length++) {
        for (int32_t shift = 0; shift < (is_flat ? SHORTEST_SAFE_LAP - length : 1); shift++)
            if (shift < length &&
                !add(readings, (Wraps){.size.row = length, .shift = shift}, error))
                return false;
        for (int32_t shift = 0; is_flat && shift < 2; shift++)
            if (!add(readings, (Wraps){.size.row = length, .shift = shift, .mirror = true}, error))
                return false;
    }
    /* A damaged torus may have lost a few vertices. */
    const int32_t order = (int32_t)part->graph.order;
    const int32_t lost =
        part->least_degree == lattice->degree ? 0 : 2 + MIN(order, SMALL_TORUS) / 32;
    for (int32_t volume = order; volume <= order + lost; volume++)
        if (!add_of_volume(readings, volume, lattice->dimensions, error))
            return false;
    return true;
}
