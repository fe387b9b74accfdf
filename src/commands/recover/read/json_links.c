/* Lists of nodes and of edges. An edge may refer to a node by its id, by another of its keys, or by
 * its place in the list, and no file says which: the way that explains every end is taken. */
#include "recover/read/json.h"

/* What the ends of all edges are, if a given key names the nodes. */
typedef struct {
    size_t ends, named, indices;
    size_t unnamed;      /* indices of nodes that lack the key */
    bool has_names;      /* some node has the key */
    bool is_distinct;    /* each node has the key, with a value of its own */
    const json_t *clash; /* a value that is spelled like another of a different kind */
} Tally;

/* Cytoscape wraps each node and edge in "data". */
static const json_t *unwrapped(const json_t *item)
{
    const json_t *data = json_object_get(item, "data");
    const bool is_bare = json_object_get(item, "id") || json_object_get(item, "source") ||
                         json_object_get(item, "from");
    return json_is_object(data) && !is_bare ? data : item;
}

const json_t *end_of_edge(const json_t *edge, size_t end)
{
    static const char *const keys[][2] = {{"source", "target"}, {"from", "to"}};
    edge = unwrapped(edge);
    const json_t *value = json_array_get(edge, end);
    for (size_t i = 0; !value && i < G_N_ELEMENTS(keys); i++)
        value = json_object_get(edge, keys[i][end]);
    return value;
}

/* A node may be just its name, and once D3 has run, an end is the whole node. */
static const json_t *id_of(const json_t *node, const char *key)
{
    if (!json_is_object(node))
        return node;
    return key ? json_object_get(unwrapped(node), key) : NULL;
}

static bool is_index(const JsonReader *reader, const json_t *value)
{
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 &&
           number < (double)json_array_size(reader->nodes) && number == (double)(size_t)number;
}

static Tally tally_ends(const JsonReader *reader, const json_t *edges, const char *key)
{
    g_autoptr(GHashTable) node_of = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *name = reader->names[0];
    Tally tally = {.ends = 2 * json_array_size(edges)};
    for (size_t i = 0; i < json_array_size(reader->nodes); i++) {
        json_t *node = json_array_get(reader->nodes, i);
        const json_t *id = id_of(node, key);
        if (!spell_name(name, id))
            continue;
        const json_t *earlier = id_of(g_hash_table_lookup(node_of, name->str), key);
        if (!earlier)
            g_hash_table_insert(node_of, g_strdup(name->str), node);
        else if (json_is_string(earlier) != json_is_string(id))
            tally.clash = id;
    }
    tally.has_names = g_hash_table_size(node_of) > 0;
    tally.is_distinct = g_hash_table_size(node_of) == json_array_size(reader->nodes);
    for (size_t i = 0; i < tally.ends; i++) {
        const json_t *end = end_of_edge(json_array_get(edges, i / 2), i % 2);
        tally.named +=
            spell_name(name, id_of(end, key)) && g_hash_table_contains(node_of, name->str);
        tally.indices += is_index(reader, end);
        tally.unnamed += is_index(reader, end) &&
                         !id_of(json_array_get(reader->nodes, (size_t)json_number_value(end)), key);
    }
    return tally;
}

static bool try_key(JsonReader *reader, const json_t *edges, const char *key)
{
    const Tally tally = tally_ends(reader, edges, key);
    const bool fits = tally.is_distinct && tally.named == tally.ends;
    if (fits)
        reader->id_key = key;
    return fits;
}

/* NetworkX lets its caller choose the key. The first few are tried, as each costs a pass. */
static bool try_any_key(JsonReader *reader, const json_t *edges)
{
    enum { MOST_KEYS = 32 };
    json_t *node = json_array_get(reader->nodes, 0);
    node = unwrapped(node) == node ? node : json_object_get(node, "data");
    void *entry = json_object_iter(node);
    for (size_t i = 0; entry && i < MOST_KEYS; i++, entry = json_object_iter_next(node, entry))
        if (try_key(reader, edges, json_object_iter_key(entry)))
            return true;
    return false;
}

bool match_ends_to_nodes(JsonReader *reader, const json_t *edges)
{
    const Tally by_id = tally_ends(reader, edges, "id");
    if (by_id.clash && spell_name(reader->names[0], by_id.clash))
        return fail_in_json(
            reader, "found the node %s both as a string and not, expected names that differ",
            excerpt(text_in(reader->names[0])).string);
    if (by_id.named == by_id.ends || !json_array_size(reader->nodes) ||
        try_key(reader, edges, "key") || try_key(reader, edges, "name"))
        return true;

    const bool are_indices = by_id.indices == by_id.ends;
    if (are_indices && !by_id.named) {
        reader->links_by_index = true;
        reader->id_key = by_id.is_distinct ? reader->id_key : NULL;
        return true;
    }
    if (!are_indices && try_any_key(reader, edges))
        return true;
    const size_t known = MIN(by_id.ends, by_id.named + (by_id.has_names ? by_id.unnamed : 0));
    if (known == by_id.ends)
        return true;
    if (are_indices || !known)
        return fail_in_json(
            reader,
            "found %zu of the edges' %zu ends among the nodes' ids, expected all of "
            "them, or else only places in the list of nodes, from 0",
            known, by_id.ends);
    monitor_note(reader->input->monitor,
                 "%s: the list of nodes lacks %zu of the edges' ends; added them",
                 reader->input->source.name, by_id.ends - known);
    return true;
}

/* As in NetworkX and D3, a node without an id is known by its index. */
static bool name_node(JsonReader *reader, size_t end, const json_t *node, size_t index)
{
    const json_t *id = reader->id_key ? id_of(node, reader->id_key) : NULL;
    if (!id)
        g_string_printf(reader->names[end], "%zu", index);
    return !id || take_name(reader, end, id);
}

bool take_node(JsonReader *reader, const json_t *node, size_t index)
{
    return name_node(reader, 0, node, index) && collect_names(reader, false);
}

static bool take_end(JsonReader *reader, size_t end, const json_t *value)
{
    if (reader->links_by_index) {
        const size_t index = (size_t)json_number_value(value);
        return name_node(reader, end, json_array_get(reader->nodes, index), index);
    }
    const json_t *id = id_of(value, reader->id_key);
    return take_name(reader, end, id ? id : value);
}

bool take_edge(JsonReader *reader, const json_t *edge, size_t index)
{
    const json_t *source = end_of_edge(edge, 0);
    const json_t *target = end_of_edge(edge, 1);
    const size_t size = json_array_size(edge);
    if (index == 0)
        reader->edge_size = size;
    /* Lists of unequal length, or a name and then a list, are neighbours rather than edges. */
    const bool has_list = !reader->nodes && json_is_array(target) && !json_is_array(source);
    if (!source || has_list ||
        (json_is_array(edge) && (size < 2 || size > 3 || size != reader->edge_size)))
        return refuse_value(reader, edge,
                            "an edge: a pair, a pair and a weight throughout, or an object with a "
                            "source and a target");
    return take_end(reader, 0, source) && take_end(reader, 1, target) &&
           collect_names(reader, true);
}
