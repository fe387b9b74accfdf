/* The one table of lattices. The order of an entry's bonds breaks ties in the search, and so
 * decides which way up a symmetric layout comes out: changing it changes users' coordinates. */
#include "lattice/pattern.h"

/* clang-format off */
#define AT(...) {.at = {__VA_ARGS__}}
#define STEP(...) {AT(0), AT(__VA_ARGS__)}
#define PERIODS(...) .periods = {__VA_ARGS__}
#define PLANE .dimensions = 2, PERIODS(AT(1, 0), AT(0, 1))
#define SPACE .dimensions = 3, PERIODS(AT(1, 0, 0), AT(0, 1, 0), AT(0, 0, 1))
#define BONDS(...) .bonds = (const Cell[][2]){__VA_ARGS__}, \
                   .bond_count = sizeof((const Cell[][2]){__VA_ARGS__}) / sizeof(Cell[2])

#define PLANE_AXES STEP(1, 0), STEP(0, 1)
#define PLANE_DIAGONALS STEP(1, -1), STEP(1, 1)
#define SPACE_AXES PLANE_AXES, STEP(0, 0, 1)
#define FACE_DIAGONALS PLANE_DIAGONALS, STEP(1, 0, -1), STEP(1, 0, 1), STEP(0, 1, -1), STEP(0, 1, 1)
#define CROSS PLANE_AXES, {AT(1, 0), AT(2, 0)}, {AT(0, 1), AT(0, 2)}

const Pattern PATTERNS[PATTERN_COUNT] = {
    {"heavy-hex", .dimensions = 2, PERIODS(AT(2, 2), AT(0, 4)),
     BONDS({AT(1, 0), AT(2, 0)}, {AT(0, 1), AT(0, 2)}, {AT(0, -1), AT(0, -2)},
           PLANE_AXES, STEP(0, -1))},
    {"honeycomb", .dimensions = 2, PERIODS(AT(1, 1), AT(0, 2)), BONDS(PLANE_AXES, STEP(0, -1))},
    {"square", PLANE, BONDS(PLANE_AXES), .is_default = true, .has_mirrors = true},
    {"square", SPACE, BONDS(SPACE_AXES), .is_default = true},
    {"kagome", .dimensions = 2, PERIODS(AT(2, 0), AT(0, 2)),
     BONDS(CROSS, {AT(0, 1), AT(1, 0)}, {AT(1, 0), AT(2, -1)})},
    {"triangular", PLANE, BONDS(PLANE_AXES, STEP(1, -1))},
    {"king", PLANE, BONDS(PLANE_AXES, PLANE_DIAGONALS)},
    {"13-point", PLANE, BONDS(PLANE_AXES, PLANE_DIAGONALS, STEP(2, 0), STEP(0, 2))},
    {"19-point", SPACE, BONDS(SPACE_AXES, FACE_DIAGONALS)},
    {"king", SPACE, BONDS(SPACE_AXES, FACE_DIAGONALS,
                          STEP(1, 1, 1), STEP(1, 1, -1), STEP(1, -1, 1), STEP(1, -1, -1))},
    {"lieb", .dimensions = 2, PERIODS(AT(2, 0), AT(0, 2)), BONDS(CROSS), .is_on_request = true},
    {"octagon", .dimensions = 2, PERIODS(AT(1, 2), AT(0, 4)),
     BONDS(PLANE_AXES, {AT(0, 1), AT(1, 1)}, {AT(0, 1), AT(0, 2)}, {AT(0, 2), AT(0, 3)},
           {AT(0, 3), AT(0, 4)}), .is_on_request = true},
};
/* clang-format on */

const char *const PATTERN_NAMES[] = {"heavy-hex",  "honeycomb", "square",   "kagome",
                                     "triangular", "king",      "13-point", "19-point",
                                     "lieb",       "octagon",   NULL};
