/* Graphs in JSON, through Jansson. It keeps no places, so a value of the wrong kind is named by its
 * path. */
#include "formats/graph/read.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

typedef struct {
    Tokenizer *input;
    Collector *collector;
    GString *path;
    GString *names[2];
    GError **error;
    bool has_failed_to_read;
    bool is_cytoscape;   /* each node and edge is wrapped in "data" */
    size_t edge_size;    /* of the first array in a list of edges */
    const json_t *nodes; /* that the lists of neighbours belong to, in order */
} Reader;

static bool refuse(const Reader *reader, const json_t *value, const char *expected)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a fraction", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return fail_at(reader->input, ((Place){1, 1}), reader->error, "at $%s: found %s, expected %s",
                   reader->path->str, value ? kinds[json_typeof(value)] : "nothing", expected);
}

/* NetworkX writes a tuple as an array; it gets the name that Python prints. */
static bool append_name(GString *name, const json_t *value, bool is_nested)
{
    const double real = json_number_value(value);
    if (json_is_string(value)) {
        g_string_append_len(name, json_string_value(value), (gssize)json_string_length(value));
    } else if (json_is_integer(value) ||
               (json_is_real(value) && ABS(real) < 1e15 && real == (double)(json_int_t)real)) {
        g_string_append_printf(name, "%" JSON_INTEGER_FORMAT,
                               json_is_real(value) ? (json_int_t)real : json_integer_value(value));
    } else if (json_is_array(value) && !is_nested && json_array_size(value)) {
        for (size_t i = 0; i < json_array_size(value); i++)
            if (!append_name(g_string_append(name, i ? ", " : "("), json_array_get(value, i), true))
                return false;
        g_string_append_c(name, ')');
    } else {
        return false;
    }
    return true;
}

static bool take_name(Reader *reader, size_t end, const json_t *value)
{
    return append_name(g_string_truncate(reader->names[end], 0), value, false) ||
           refuse(reader, value, "the name of a vertex");
}

static bool add(Reader *reader, bool is_edge)
{
    const Text a = text_in(reader->names[0]);
    const Text b = text_in(reader->names[1]);
    return located(is_edge ? collect_edge(reader->collector, a, b, reader->error)
                           : collect_vertex(reader->collector, a, reader->error),
                   reader->input, (Place){1, 1}, reader->error);
}

static const json_t *either(const json_t *object, const char *key, const char *other_key)
{
    const json_t *value = json_object_get(object, key);
    return value ? value : json_object_get(object, other_key);
}

static bool for_each(Reader *reader, const json_t *array,
                     bool (*take)(Reader *, const json_t *, size_t))
{
    if (!json_is_array(array))
        return refuse(reader, array, "an array");
    const size_t length = reader->path->len;
    for (size_t i = 0; i < json_array_size(array); i++) {
        g_string_append_printf(reader->path, "[%zu]", i);
        if (!take(reader, json_array_get(array, i), i))
            return false;
        g_string_truncate(reader->path, length);
    }
    return true;
}

static bool take_edge(Reader *reader, const json_t *edge, size_t index)
{
    edge = reader->is_cytoscape ? json_object_get(edge, "data") : edge;
    const bool is_object = json_is_object(edge);
    const size_t size = json_array_size(edge);
    /* Lists of unequal length are neighbours, not edges with weights. */
    if (index == 0)
        reader->edge_size = size;
    if (is_object ? !either(edge, "source", "from")
                  : size < 2 || size > 3 || size != reader->edge_size)
        return refuse(reader, edge,
                      "an edge: a pair, a pair and a weight throughout, or an object with a source "
                      "and a target");
    return take_name(reader, 0,
                     is_object ? either(edge, "source", "from") : json_array_get(edge, 0)) &&
           take_name(reader, 1,
                     is_object ? either(edge, "target", "to") : json_array_get(edge, 1)) &&
           add(reader, true);
}

/* As in NetworkX and D3, a node without an id is known by its index. */
static bool take_node(Reader *reader, const json_t *node, size_t index)
{
    node = reader->is_cytoscape ? json_object_get(node, "data") : node;
    const json_t *id = json_is_object(node) ? json_object_get(node, "id") : node;
    if (!id)
        g_string_printf(reader->names[0], "%zu", index);
    return (!id || take_name(reader, 0, id)) && add(reader, false);
}

static bool take_neighbour(Reader *reader, const json_t *neighbour, size_t index)
{
    (void)index;
    const json_t *id = json_object_get(neighbour, "id");
    return take_name(reader, 1, id ? id : neighbour) && add(reader, true);
}

static bool take_neighbours_of_node(Reader *reader, const json_t *neighbours, size_t index)
{
    const json_t *node = json_array_get(reader->nodes, index);
    return (node || refuse(reader, neighbours, "no more lists than there are nodes")) &&
           take_node(reader, node, index) && for_each(reader, neighbours, take_neighbour);
}

static bool take_adjacency(Reader *reader, json_t *object)
{
    const size_t length = reader->path->len;
    const char *vertex = NULL;
    json_t *neighbours = NULL;
    json_object_foreach (object, vertex, neighbours) {
        g_string_append_printf(g_string_truncate(reader->path, length), ".%s",
                               excerpt(text_of(vertex)).string);
        g_string_assign(reader->names[0], vertex);
        if (!add(reader, false))
            return false;
        if (!json_is_object(neighbours) && !json_is_array(neighbours))
            return refuse(reader, neighbours,
                          "a vertex's neighbours, or a key such as links, edges or coupling_map");
        if (json_is_array(neighbours) && !for_each(reader, neighbours, take_neighbour))
            return false;
        for (void *entry = json_object_iter(neighbours); entry;
             entry = json_object_iter_next(neighbours, entry)) {
            g_string_assign(reader->names[1], json_object_iter_key(entry));
            if (!add(reader, true))
                return false;
        }
    }
    return true;
}

static bool take_list(Reader *reader, const json_t *root, const char *key,
                      bool (*take)(Reader *, const json_t *, size_t))
{
    g_string_printf(reader->path, "%s.%s", reader->is_cytoscape ? ".elements" : "", key);
    return for_each(reader, json_object_get(root, key), take);
}

static bool take_qiskit(Reader *reader, const json_t *root)
{
    const json_int_t qubits = json_integer_value(json_object_get(root, "n_qubits"));
    if (!take_list(reader, root, "coupling_map", take_edge))
        return false;
    return qubits <= 0 || declare_vertices(reader->input, (Place){1, 1}, reader->collector, 0,
                                           (uint64_t)qubits, reader->error);
}

static bool take_braket(Reader *reader, const json_t *connectivity)
{
    json_t *graph = json_object_get(connectivity, "connectivityGraph");
    g_string_assign(reader->path, ".paradigm.connectivity.connectivityGraph");
    if (json_is_true(json_object_get(connectivity, "fullyConnected")) && !json_object_size(graph))
        return refuse(reader, NULL, "couplings, but the device is fully connected");
    return json_is_object(graph) ? take_adjacency(reader, graph)
                                 : refuse(reader, graph, "an object");
}

/* An adjacency object may have a vertex called "edges" too, but its list holds bare names. */
static bool lists_edges(const json_t *root, const char *key)
{
    const json_t *list = json_object_get(root, key);
    const json_t *first = json_array_get(list, 0);
    return json_is_array(list) && (json_is_array(first) || json_is_object(first) ||
                                   (!first && json_object_get(root, "nodes")));
}

static bool take_graph(Reader *reader, json_t *root)
{
    if (json_is_array(root))
        return for_each(reader, root, take_edge);
    if (!json_is_object(root))
        return refuse(reader, root, "an array or an object");
    if (json_object_get(root, "coupling_map"))
        return take_qiskit(reader, root);
    const json_t *paradigm = json_object_get(root, "paradigm");
    const json_t *connectivity = json_object_get(paradigm ? paradigm : root, "connectivity");
    if (json_is_object(connectivity) &&
        (paradigm || json_object_get(connectivity, "connectivityGraph")))
        return take_braket(reader, connectivity);
    reader->nodes = json_object_get(root, "nodes");
    if (reader->nodes && lists_edges(root, "adjacency"))
        return take_list(reader, root, "nodes", take_node) &&
               take_list(reader, root, "adjacency", take_neighbours_of_node);
    reader->is_cytoscape = lists_edges(json_object_get(root, "elements"), "edges");
    root = reader->is_cytoscape ? json_object_get(root, "elements") : root;
    const char *key = lists_edges(root, "links")   ? "links"
                      : lists_edges(root, "edges") ? "edges"
                                                   : NULL;
    if (!key)
        return take_adjacency(reader, root);
    return (!json_object_get(root, "nodes") || take_list(reader, root, "nodes", take_node)) &&
           take_list(reader, root, key, take_edge);
}

static size_t feed(void *buffer, size_t capacity, void *data)
{
    Reader *reader = data;
    Text text;
    reader->has_failed_to_read =
        reader->has_failed_to_read ||
        !tokenizer_take_bytes(reader->input, capacity, &text, reader->error);
    if (reader->has_failed_to_read)
        return (size_t)-1;
    memcpy(buffer, text.bytes, text.length);
    return text.length;
}

static json_t *load(Reader *reader)
{
    json_error_t fault;
    json_t *root = json_load_callback(feed, reader, JSON_DECODE_ANY, &fault);
    const bool is_inner = json_is_string(root);
    if (is_inner) {
        g_autoptr(json_t) outer = root;
        root = json_loadb(json_string_value(outer), json_string_length(outer), 0, &fault);
    }
    if (reader->has_failed_to_read)
        g_clear_pointer(&root, json_decref);
    else if (!root && (!fault.text[0] || json_error_code(&fault) == json_error_out_of_memory))
        set_error(reader->error, GRIDREC_ERROR_SYSTEM, "out of memory");
    else if (!root)
        fail_at(reader->input,
                ((Place){(uint64_t)MAX(fault.line, 1), (uint64_t)MAX(fault.column, 1)}),
                reader->error, "found broken JSON%s: %s",
                is_inner ? " within the string that the file holds" : "", fault.text);
    return root;
}

bool read_graph_json(Tokenizer *input, Collector *collector, GError **error)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) target = g_string_new(NULL);
    Reader reader = {input, collector, path, {source, target}, .error = error};
    g_autoptr(json_t) root = load(&reader);
    return root && take_graph(&reader, root);
}
