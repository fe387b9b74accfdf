/* gridrec points */
#include "cli/filter.h"

const Command POINTS_COMMAND = {
    .name = "points",
    .operands = "[FILE]",
    .summary = "give rows and columns to points that lie on a grid",
    .description = "Reads a table of points on a sheet, in the plane or in space, and finds each "
                   "one's row and column without being told the size, pitch or angle. It takes the "
                   "columns headed x, y and z, or all of a table of two or three numbers; else say "
                   "--columns X,Y or X,Y,Z. It reports the fit, the missing cells and the strays. "
                   "Points that show no grid end with status 1.",
    .example = "printf '%s %s\\n' 0 0 5 0 10 0 0 5 5 5 10 5 0 10 5 10 10 10 | gridrec points",
    .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORMAT) |
               OPTIONS_OF_POINTS,
    .own_help = {[OPTION_FLIP] = "then reverse the rows (0) or the columns (1); may be repeated",
                 [OPTION_TIME_LIMIT] = ("end as undecided after this long; by default " G_STRINGIFY(
                     DEFAULT_TIME_LIMIT) " for each million points, 0 for never")},
    .formats = FORMATS_OF_POINTS,
    .solver = &POINT_SOLVER,
    .list_lattices = list_point_lattices,
    .run = filter_run,
};
