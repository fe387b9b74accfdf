/* Recognises a graph's format: by a signature if it has one, else by its extension. */
#include "recover/read/table.h"

#include "io/recognise.h"

#include <inttypes.h>

/* So that memory follows the data, and not a header's claim. */
enum { MAX_UNMENTIONED = 1000000 };

const char *const GRAPH_FORMAT_NAMES[] = {"edges", "csv", "tsv",     "adjlist", "matrix", "dimacs",
                                          "metis", "mtx", "graphml", "json",    "adjmap", NULL};

static GraphFormat by_extension(const char *name)
{
    static const char *const extensions[GRAPH_UNKNOWN][5] = {
        [GRAPH_EDGES] = {".edges", ".edgelist", ".el"},
        [GRAPH_CSV] = {".csv"},
        [GRAPH_TSV] = {".tsv"},
        [GRAPH_ADJACENCY] = {".adjlist", ".adj"},
        [GRAPH_DIMACS] = {".col", ".dimacs", ".clq"},
        [GRAPH_METIS] = {".graph", ".metis"},
        [GRAPH_MATRIX_MARKET] = {".mtx"},
        [GRAPH_GRAPHML] = {".graphml", ".xml"},
        [GRAPH_JSON] = {".json"},
    };
    const char *extension = strrchr(name, '.');
    GraphFormat format = 0;
    while (format < GRAPH_UNKNOWN &&
           !(extension && text_is_among(text_of(extension), extensions[format])))
        format++;
    return format;
}

static bool recognise(Tokenizer *input, GraphFormat *format, GError **error)
{
    static const Signature signatures[] = {
        {"\\A%%?MatrixMarket", GRAPH_MATRIX_MARKET, NULL},
        {"\\A(<\\?xml[^>]*>\\s*)?<gexf", GRAPH_UNKNOWN, "a GEXF file"},
        {"\\A<(\\?xml|!--|!DOCTYPE|(\\w+:)?graphml)", GRAPH_GRAPHML, NULL},
        {"\\A(\\{\\s*[\"}]|\\[\\s*[[{\\]]|\"\\{\\s*\\\\)", GRAPH_JSON, NULL},
        {"\\A(c[^\\r\\n]*+\\s++)*+p[ \\t]+[a-z]+[ \\t]+\\d+[ \\t]+\\d+", GRAPH_DIMACS, NULL},
        {"\\A(strict\\s+)?(di)?graph\\s*(\\w+|\"[^\"]*\")?\\s*\\{", GRAPH_UNKNOWN, "a DOT file"},
        {"\\Agraph\\s*\\[", GRAPH_UNKNOWN, "a GML file"},
        {"\\A\\[\\s*\\(", GRAPH_UNKNOWN, "a Python list"},
        {"^ *\\(\\d+, \\d+\\)\\t[-\\d]", GRAPH_UNKNOWN, "SciPy's print of a matrix"},
        {PASTED_LIST, GRAPH_JSON, NULL},
        {"\\A\\*vertices", GRAPH_UNKNOWN, "a Pajek file"},
        {0},
    };
    int found = (int)by_extension(input->source.name);
    /* These have no signature, and would pass for tables of other edges. */
    const char *extension = strrchr(input->source.name, '.');
    if (extension &&
        text_is_among(text_of(extension),
                      (const char *[]){".gal", ".gwt", ".kwt", ".lgl", ".tgf", ".gw", ".leda",
                                       ".dl", ".sif", ".hgr", ".g6", ".s6", NULL}))
        return fail_at(input, ((Place){1, 1}), error,
                       "found a %s file, which is not read; save the graph as an edge list or as "
                       "GraphML, or give --from if it is one",
                       extension);
    /* METIS has no signature, and edge lists go by the name .graph too. */
    if (found == GRAPH_UNKNOWN ||
        (found == GRAPH_METIS && !text_matches(text_of(input->source.name), "\\.metis\\z"))) {
        bool is_metis = false;
        if (!resembles_metis(input, found == GRAPH_METIS, &is_metis, error))
            return false;
        found = is_metis ? GRAPH_METIS : GRAPH_UNKNOWN;
    }
    const bool is_readable = match_signatures(
        input, signatures, "save the graph as an edge list or as GraphML", &found, error);
    *format = (GraphFormat)found;
    return is_readable;
}

bool declare_vertices(const Tokenizer *input, Place place, Collector *collector, uint32_t first,
                      uint64_t count, GError **error)
{
    if (!collector_flush(collector, error))
        return false;
    if (count > collector->end_count + MAX_UNMENTIONED)
        return fail_at(input, place, error,
                       "found a header that declares %" PRIu64
                       " vertices, but at most %d may lack edges",
                       count, MAX_UNMENTIONED);
    return located(collect_range(collector, first, count, error), input, place, error);
}

bool ends_are_within(const Collector *collector, uint32_t n, bool *has_zero, bool *has_n)
{
    bool are_within = collector->names.hashed == 0;
    for (size_t i = 0; are_within && i < collector->end_count; i++) {
        are_within = collector->ends[i] <= n;
        *has_zero |= collector->ends[i] == 0;
        *has_n |= collector->ends[i] == n;
    }
    return are_within;
}

static bool collect(Tokenizer *input, const TableHints *hints, Collector *collector, GError **error)
{
    const TableOptions *options = hints->options;
    if (hints->format >= GRAPH_DIMACS && hints->format != GRAPH_UNKNOWN &&
        (options->delimiter || options->header || options->columns[0]))
        return fail_at(input, ((Place){1, 1}), error,
                       "found the format %s, but --columns, --header and --delimiter are for "
                       "tables; --from edges reads it as one",
                       GRAPH_FORMAT_NAMES[hints->format]);
    switch (hints->format) {
    case GRAPH_DIMACS:
        return read_dimacs(input, collector, error);
    case GRAPH_METIS:
        return read_metis(input, collector, error);
    case GRAPH_MATRIX_MARKET:
        return read_matrix_market(input, collector, error);
    case GRAPH_GRAPHML:
        return read_graphml(input, collector, error);
    case GRAPH_JSON:
    case GRAPH_JSON_MAP:
        return read_graph_json(input, hints->format == GRAPH_JSON_MAP, collector, error);
    default:
        return read_graph_table(input, hints, collector, error);
    }
}

/* Names are text, so a mistyped number is a vertex of its own. That is worth a word. */
static void note_odd_names(const Tokenizer *input, const Network *network)
{
    const uint32_t words = network->names.hashed;
    const Vertex first = network->graph.order - words + 1;
    Spelling spelling;
    if (words == 0 || words > 2 + network->graph.order / 100 || 2 * words >= network->graph.order)
        return;
    const Text name = network_name(network, first, &spelling);
    if (!text_is_digits(name) || name.bytes[0] == '0')
        monitor_note(input->monitor,
                     "%s: most vertices are numbered, but '%s' is a name of its own",
                     input->source.name, excerpt(name).string);
}

bool read_graph(Tokenizer *input, GraphFormat format, const TableOptions *options, Network *network,
                GError **error)
{
    TableHints hints = {format, format != GRAPH_UNKNOWN, options};
    g_auto(Collector) collector = {0};
    if (!collector_init(&collector, error) ||
        (!hints.is_forced && !recognise(input, &hints.format, error)) ||
        !collect(input, &hints, &collector, error) ||
        !collector_finish(&collector, network, input->monitor, error))
        return false;
    note_odd_names(input, network);
    return network->graph.order > 0 ||
           fail_at(input, ((Place){1, 1}), error, "found no vertices, expected a graph");
}
