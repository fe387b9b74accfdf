/* gridrec recover */
#include "cli/filter.h"

const Command RECOVER_COMMAND = {
    .name = "recover",
    .operands = "[FILE]",
    .summary = "give coordinates to a graph that came off a lattice",
    .description = "Finds the simplest layout in which every edge is one lattice step: flat or in "
                   "space, open or wrapped, with holes and missing edges. It reports whether the "
                   "layout is unique. If there is none, it says why, names a witness and ends with "
                   "status 1. --from takes edges, csv, tsv, adjlist, matrix, dimacs, metis, mtx, "
                   "graphml or json.",
    .example = "printf 'a b\\nb c\\nc d\\nd a\\n' | gridrec recover",
    .options = OPTIONS_OF_EVERY_COMMAND | OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_FORMAT) |
               OPTIONS_OF_RECOVER,
    .formats = FORMATS_OF_RECOVER,
    .solver = &GRAPH_SOLVER,
    .list_lattices = list_pattern_names,
    .run = filter_run,
};
