/* Graphs in JSON: which form a document has, and the forms that list neighbours. */
#include "recover/read/json.h"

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
    json_object_foreach (neighbours, key, value) {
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
        return take_edges(reader, enter(reader, object, key));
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
    return lists_edges(object, "links") ? "links" : lists_edges(object, "edges") ? "edges" : NULL;
}

/* Whether these are the columns of a table, rather than two vertices' neighbours. */
static bool are_columns(const json_t *sources, const json_t *targets)
{
    return json_array_size(sources) && json_array_size(sources) == json_array_size(targets);
}

static bool take_object(JsonReader *reader, json_t *object)
{
    if (json_object_get(object, "nodes") && lists_edges(object, "adjacency")) {
        reader->nodes = json_object_get(object, "nodes");
        return take_list(reader, object, "nodes", take_node) &&
               take_list(reader, object, "adjacency", take_neighbours_of_node);
    }
    if (lists_elements(json_object_get(object, "elements")))
        return take_list(reader, object, "elements", take_element);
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
    if (json_object_get(sources, "0") && json_object_get(targets, "0") &&
        !json_object_get(object, "0"))
        return fail_in_json(reader, "found %s, expected a list of records",
                            "columns of numbered rows");
    return take_adjacency(reader, object);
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

bool read_graph_json(Tokenizer *input, Collector *collector, GError **error)
{
    g_autoptr(GString) path = g_string_new(NULL);
    g_autoptr(GString) source = g_string_new(NULL);
    g_autoptr(GString) target = g_string_new(NULL);
    JsonReader reader = {input, collector, path, {source, target}, .error = error, .id_key = "id"};
    g_autoptr(json_t) root = load_json(input, error);
    return root && take_graph(&reader, root);
}
