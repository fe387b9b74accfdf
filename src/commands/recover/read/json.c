/* Graphs in JSON: which form a document has, and the forms that list neighbours. */
#include "recover/read/json.h"

enum { LISTED_BYTES = 50 };

static bool take_neighbour(JsonReader *reader, const json_t *neighbour, size_t index)
{
    (void)index;
    const json_t *id = json_object_get(neighbour, "id");
    /* A tuple's neighbours are tuples. Under any other key, arrays are more likely edges. */
    if (json_is_array(neighbour) && !reader->nodes && !strchr(reader->names[0]->str, ','))
        return refuse_value(reader, neighbour,
                            "a neighbour, or edges under a key such as links or edges");
    return take_name(reader, 1, id ? id : neighbour) && collect_names(reader, true);
}

static bool take_neighbours_of_node(JsonReader *reader, const json_t *neighbours, size_t index)
{
    const json_t *node = json_array_get(reader->nodes, index);
    return (node || refuse_value(reader, neighbours, "no more lists than there are nodes")) &&
           take_node(reader, node, index) && take_each(reader, neighbours, take_neighbour);
}

/* The keys are the neighbours, unless the values are, as in {"north": "b"} or {"next": ["b"]}. */
static bool take_keys(JsonReader *reader, const json_t *graph, json_t *neighbours)
{
    const char *key = NULL;
    json_t *value = NULL;
    /* A row of a matrix, as pandas writes it, has every vertex and its own too. */
    const bool is_dense = json_object_size(neighbours) == json_object_size(graph) &&
                          json_object_get(neighbours, reader->names[0]->str);
    json_object_foreach (neighbours, key, value) {
        if (is_dense && !json_is_true(value) && !json_is_object(value) &&
            json_number_value(value) == 0)
            continue;
        const bool may_hold_vertices =
            json_is_array(value) ||
            (json_is_string(value) && json_object_get(graph, json_string_value(value)));
        if (may_hold_vertices && !json_object_get(graph, key))
            return fail_in_json(reader, "found the key '%s', expected the name of a neighbour",
                                excerpt(text_of(key)).string);
        g_string_assign(reader->names[1], key);
        if (!collect_names(reader, true))
            return false;
    }
    return true;
}

static bool take_adjacency(JsonReader *reader, json_t *object)
{
    const size_t length = reader->path->len;
    const char *vertex = NULL;
    json_t *neighbours = NULL;
    json_object_foreach (object, vertex, neighbours) {
        g_string_append_printf(g_string_truncate(reader->path, length), ".%s",
                               excerpt(text_of(vertex)).string);
        g_string_assign(reader->names[0], vertex);
        if (!json_is_object(neighbours) && !json_is_array(neighbours))
            return refuse_value(
                reader, neighbours,
                "a vertex's neighbours, or a key such as links, edges or coupling_map");
        if (!collect_names(reader, false) ||
            !(json_is_array(neighbours) ? take_each(reader, neighbours, take_neighbour)
                                        : take_keys(reader, object, neighbours)))
            return false;
    }
    return true;
}

/* Any object parses as neighbours. In a graph's, at least half of them are keys too. */
static bool check_adjacency(JsonReader *reader, json_t *object)
{
    size_t count = 0;
    size_t keys = 0;
    const char *vertex = NULL;
    json_t *neighbours = NULL;
    g_autoptr(GString) listed = g_string_new(NULL);
    json_object_foreach (object, vertex, neighbours) {
        count += json_array_size(neighbours) + json_object_size(neighbours);
        for (size_t i = 0; i < json_array_size(neighbours); i++) {
            const json_t *item = json_array_get(neighbours, i);
            const json_t *id = json_object_get(item, "id");
            keys += spell_name(reader->names[1], id ? id : item) &&
                    json_object_get(object, reader->names[1]->str);
        }
        for (void *at = json_object_iter(neighbours); at;
             at = json_object_iter_next(neighbours, at))
            keys += json_object_get(object, json_object_iter_key(at)) != NULL;
        if (listed->len < LISTED_BYTES)
            g_string_append_printf(listed, "%s'%s'", listed->len ? ", " : "",
                                   excerpt(text_of(vertex)).string);
    }
    return 2 * keys >= count ||
           fail_in_json(reader,
                        "found keys such as %s, expected links, edges or coupling_map; if each key "
                        "is a vertex with its neighbours, give --from adjmap",
                        listed->str);
}

/* Moves the path on to a member of the object, and returns that. */
static json_t *enter(JsonReader *reader, const json_t *object, const char *key)
{
    g_string_append_printf(reader->path, ".%s", key);
    return json_object_get(object, key);
}

static bool take_list(JsonReader *reader, const json_t *object, const char *key, TakeItem take)
{
    const size_t length = reader->path->len;
    if (!take_each(reader, enter(reader, object, key), take))
        return false;
    g_string_truncate(reader->path, length);
    return true;
}

static bool take_qiskit(JsonReader *reader, const json_t *root)
{
    const json_int_t qubits = json_integer_value(json_object_get(root, "n_qubits"));
    if (!take_list(reader, root, "coupling_map", take_edge))
        return false;
    return qubits <= 0 || declare_vertices(reader->input, (Place){1, 1}, reader->collector, 0,
                                           (uint64_t)qubits, reader->error);
}

static bool take_braket(JsonReader *reader, const json_t *connectivity)
{
    json_t *graph = json_object_get(connectivity, "connectivityGraph");
    g_string_assign(reader->path, ".paradigm.connectivity.connectivityGraph");
    if (json_is_true(json_object_get(connectivity, "fullyConnected")) && !json_object_size(graph))
        return refuse_value(reader, NULL, "couplings, but the device is fully connected");
    return json_is_object(graph) ? take_adjacency(reader, graph)
                                 : refuse_value(reader, graph, "an object");
}

static bool take_nodes_and_edges(JsonReader *reader, const json_t *object, const char *key)
{
    json_t *nodes = json_object_get(object, "nodes");
    const char *name = NULL;
    json_t *attributes = NULL;
    /* The JSON Graph Format keeps its nodes by name. */
    json_object_foreach (nodes, name, attributes) {
        g_string_assign(reader->names[0], name);
        if (!collect_names(reader, false))
            return false;
    }
    if (!nodes || json_is_object(nodes))
        return !json_object_get(object, key) || take_edges(reader, enter(reader, object, key));
    reader->nodes = nodes;
    return match_ends_to_nodes(reader, json_object_get(object, key)) &&
           take_list(reader, object, "nodes", take_node) &&
           take_list(reader, object, key, take_edge);
}

/* Cytoscape's one list of both nodes and edges. */
static bool take_element(JsonReader *reader, const json_t *element, size_t index)
{
    const json_t *id = json_object_get(json_object_get(element, "data"), "id");
    if (end_of_edge(element, 0) || end_of_edge(element, 1))
        return take_edge(reader, element, index);
    return take_name(reader, 0, id) && collect_names(reader, false);
}

static bool lists_elements(const json_t *list)
{
    return json_is_object(json_object_get(json_array_get(list, 0), "data"));
}

/* An adjacency object may have a vertex called "edges" too, but its list holds bare names. */
static bool lists_edges(const json_t *object, const char *key)
{
    const json_t *list = json_object_get(object, key);
    const json_t *first = json_array_get(list, 0);
    return json_is_array(list) && (json_is_array(first) || json_is_object(first) ||
                                   (!first && json_object_get(object, "nodes")));
}

static const char *key_of_edges(const json_t *object)
{
    /* The JSON Graph Format leaves the edges out if there are none. */
    const bool has_only_nodes = json_is_object(json_object_get(object, "nodes")) &&
                                json_is_boolean(json_object_get(object, "directed")) &&
                                json_object_size(object) == 2;
    return lists_edges(object, "links")                     ? "links"
           : lists_edges(object, "edges") || has_only_nodes ? "edges"
                                                            : NULL;
}

/* Whether these are the columns of a table, rather than two vertices' neighbours. */
static bool are_columns(const json_t *sources, const json_t *targets)
{
    return json_array_size(sources) && json_array_size(sources) == json_array_size(targets);
}

static bool take_object(JsonReader *reader, json_t *object)
{
    const json_t *graphs = json_object_get(object, "graphs");
    if (json_object_get(object, "nodes") && lists_edges(object, "adjacency")) {
        reader->nodes = json_object_get(object, "nodes");
        return take_list(reader, object, "nodes", take_node) &&
               take_list(reader, object, "adjacency", take_neighbours_of_node);
    }
    if (lists_elements(json_object_get(object, "elements")))
        return take_list(reader, object, "elements", take_element);
    if (json_is_object(json_object_get(json_array_get(graphs, 0), "nodes")))
        return json_array_size(graphs) == 1
                   ? take_object(reader, json_array_get(enter(reader, object, "graphs"), 0))
                   : refuse_value(reader, enter(reader, object, "graphs"),
                                  "one graph, not several");
    if (key_of_edges(json_object_get(object, "elements")))
        object = enter(reader, object, "elements");
    else if (!key_of_edges(object) && key_of_edges(json_object_get(object, "graph")))
        object = enter(reader, object, "graph");
    if (key_of_edges(object))
        return take_nodes_and_edges(reader, object, key_of_edges(object));

    const json_t *rows = json_object_get(object, "edge_index");
    const json_t *sources = end_of_edge(json_array_size(rows) == 2 ? rows : object, 0);
    const json_t *targets = end_of_edge(json_array_size(rows) == 2 ? rows : object, 1);
    if (are_columns(sources, targets))
        return take_columns(reader, sources, targets);
    return check_adjacency(reader, object) && take_adjacency(reader, object);
}

static bool take_graph(JsonReader *reader, json_t *root)
{
    if (lists_elements(root))
        return take_each(reader, root, take_element);
    if (json_is_array(root))
        return take_bare_array(reader, root);
    if (!json_is_object(root))
        return refuse_value(reader, root, "an array or an object");
    if (json_object_get(root, "coupling_map"))
        return take_qiskit(reader, root);
    const json_t *paradigm = json_object_get(root, "paradigm");
    const json_t *connectivity = json_object_get(paradigm ? paradigm : root, "connectivity");
    if (json_is_object(connectivity) &&
        (paradigm || json_object_get(connectivity, "connectivityGraph")))
        return take_braket(reader, connectivity);
    return take_object(reader, root);
}

/* Puzzles number their vertices from 0 or from 1, and only the ends can tell which. */
static bool declare_pasted(JsonReader *reader, uint32_t count)
{
    bool has_zero = false;
    bool has_last = false;
    if (!collector_flush(reader->collector, reader->error))
        return false;
    if (!ends_are_within(reader->collector, count, &has_zero, &has_last) || has_zero == has_last)
        return fail_at(reader->input, ((Place){1, 1}), reader->error,
                       "found n = %u, but the ends do not show vertices from 0 to %u or from 1 to "
                       "%u; leave n out",
                       count, count - 1, count);
    return declare_vertices(reader->input, (Place){1, 1}, reader->collector, has_last, count,
                            reader->error);
}

bool read_graph_json(Tokenizer *input, bool is_map, Collector *collector, GError **error)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) target = g_string_new(NULL);
    JsonReader reader = {input, collector, path, {source, target}, .error = error, .id_key = "id"};
    Preamble preamble = {0};
    g_autoptr(json_t) root = load_json(input, &preamble, error);
    if (root && is_map)
        return json_is_object(root) ? take_adjacency(&reader, root)
                                    : refuse_value(&reader, root, "an object");
    return root &&
           (preamble.names_edges ? take_each(&reader, root, take_edge)
                                 : take_graph(&reader, root)) &&
           (!preamble.vertices || declare_pasted(&reader, preamble.vertices));
}
