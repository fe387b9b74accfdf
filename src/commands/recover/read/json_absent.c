/* Stands in for json.c in a build without Jansson. */
#include "recover/read/read.h"

bool read_graph_json(Tokenizer *input, bool is_map, Collector *collector, GError **error)
{
    (void)is_map;
    (void)collector;
    return fail_at(input, tokenizer_place(input), error,
                   "found JSON, which this build cannot read: install Jansson and build again");
}
