/* GraphML, streamed through GMarkup, which resolves no external entities. */
#include "recover/read/read.h"

enum { MAX_NESTING = 100 };

static const char NAMESPACE[] = "http://graphml.graphdrawing.org/xmlns";

typedef struct {
    char *attribute; /* xmlns, or xmlns:PREFIX */
    char *uri;
    size_t depth;
} Binding;

typedef struct {
    const Tokenizer *input;
    Collector *collector;
    size_t depth;
    size_t skipped_depth; /* of the open element whose content is no part of the graph; or 0 */
    GArray *bindings;     /* those in force, innermost last */
    char *root_namespace;
    guint graphs;         /* directly under the root, so far */
    GHashTable *graph_of; /* by a node's id */
} Document;

static void binding_clear(gpointer data)
{
    const Binding *binding = data;
    g_free(binding->attribute);
    g_free(binding->uri);
}

static void document_clear(Document *document)
{
    g_array_unref(document->bindings);
    g_free(document->root_namespace);
    g_hash_table_unref(document->graph_of);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Document, document_clear)

static void bind_prefixes(Document *document, const char **names, const char **values)
{
    for (size_t i = 0; names[i]; i++)
        if (g_str_has_prefix(names[i], "xmlns")) {
            const Binding binding = {g_strdup(names[i]), g_strdup(values[i]), document->depth};
            g_array_append_vals(document->bindings, &binding, 1);
        }
}

/* A prefix that nothing binds stands for itself. */
static Text namespace_of(const Document *document, const char *name)
{
    const char *colon = strchr(name, ':');
    const Text prefix = {name, colon ? (size_t)(colon - name) : 0};
    for (guint i = document->bindings->len; i--;) {
        const Binding *binding = &g_array_index(document->bindings, Binding, i);
        const char *bound = binding->attribute + strlen("xmlns");
        if (text_is(prefix, bound + (*bound == ':')))
            return text_of(binding->uri);
    }
    return prefix;
}

/* Values, their defaults and extensions may hold any elements, even ones called node or edge. */
static bool is_structure(Document *document, const char *name, const char *element)
{
    const Text space = namespace_of(document, name);
    if (!document->root_namespace)
        document->root_namespace = g_strndup(space.bytes, space.length);
    return (!space.length || text_is(space, document->root_namespace) ||
            text_is(space, NAMESPACE)) &&
           !g_strv_contains((const char *[]){"data", "key", "default", "desc", NULL}, element);
}

/* Graphs side by side may each have a node n0, and those are not one vertex. */
static void take_node(Document *document, const char *id, GError **error)
{
    const guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(document->graph_of, id));
    if (earlier && earlier != document->graphs)
        set_error(error, GRIDREC_ERROR_INVALID,
                  "found the node '%s' in a second <graph>, expected one graph, or ids that differ",
                  excerpt(text_of(id)).string);
    else if (tokenizer_check_name(document->input, (Token){.text = text_of(id)}, error) &&
             collect_vertex(document->collector, text_of(id), error))
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): how GLib keeps numbers */
        g_hash_table_insert(document->graph_of, g_strdup(id), GUINT_TO_POINTER(document->graphs));
}

static const char *attribute(const char *element, const char **names, const char **values,
                             const char *wanted, GError **error)
{
    for (size_t i = 0; names[i]; i++)
        if (g_str_equal(names[i], wanted))
            return values[i];
    set_error(error, GRIDREC_ERROR_INVALID, "found <%s> without the attribute '%s'", element,
              wanted);
    return NULL;
}

static void open_element(GMarkupParseContext *context, const char *name, const char **names,
                         const char **values, gpointer data, GError **error)
{
    (void)context;
    Document *document = data;
    const char *element = strchr(name, ':') ? strchr(name, ':') + 1 : name;
    const char *source = NULL;
    const char *target = NULL;
    document->depth++;
    bind_prefixes(document, names, values);
    if (document->depth > MAX_NESTING)
        set_error(error, GRIDREC_ERROR_INVALID, "found elements nested deeper than the limit of %d",
                  MAX_NESTING);
    else if (document->depth == 1 && !g_str_equal(element, "graphml"))
        set_error(error, GRIDREC_ERROR_INVALID, "found <%s>, expected <graphml>",
                  excerpt(text_of(name)).string);
    else if (document->skipped_depth)
        return;
    else if (!is_structure(document, name, element))
        document->skipped_depth = document->depth;
    else if (g_str_equal(element, "graph"))
        document->graphs += document->depth == 2;
    else if (g_str_equal(element, "locator"))
        set_error(error, GRIDREC_ERROR_INVALID, "found <locator>, expected the graph in this file");
    else if (g_str_equal(element, "hyperedge"))
        set_error(error, GRIDREC_ERROR_INVALID, "found <hyperedge>, expected edges with two ends");
    else if (g_str_equal(element, "node") &&
             (source = attribute(element, names, values, "id", error)))
        take_node(document, source, error);
    else if (g_str_equal(element, "edge") &&
             (source = attribute(element, names, values, "source", error)) &&
             (target = attribute(element, names, values, "target", error)) &&
             tokenizer_check_name(document->input, (Token){.text = text_of(source)}, error) &&
             tokenizer_check_name(document->input, (Token){.text = text_of(target)}, error))
        collect_edge(document->collector, text_of(source), text_of(target), error);
}

static void close_element(GMarkupParseContext *context, const char *name, gpointer data,
                          GError **error)
{
    (void)context, (void)name, (void)error;
    Document *document = data;
    GArray *bindings = document->bindings;
    while (bindings->len &&
           g_array_index(bindings, Binding, bindings->len - 1).depth == document->depth)
        g_array_set_size(bindings, bindings->len - 1);
    if (document->depth-- == document->skipped_depth)
        document->skipped_depth = 0;
}

/* GMarkup counts lines by LF alone. */
static void normalise(Text text, GString *clean, bool *is_after_return)
{
    g_string_truncate(clean, 0);
    for (const char *byte = text.bytes; byte < text.bytes + text.length; byte++) {
        if (*byte != '\n' || !*is_after_return)
            g_string_append_c(clean, (char)(*byte == '\r' ? '\n' : *byte));
        *is_after_return = *byte == '\r';
    }
}

bool read_graphml(Tokenizer *input, Collector *collector, GError **error)
{
    static const GMarkupParser parser = {.start_element = open_element,
                                         .end_element = close_element};
    g_auto(Document) document = {
        .input = input,
        .collector = collector,
        .bindings = g_array_new(FALSE, FALSE, sizeof(Binding)),
        .graph_of = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_array_set_clear_func(document.bindings, binding_clear);

    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &document, NULL);
    g_autoptr(GString) clean = g_string_new(NULL);
    g_autoptr(GError) fault = NULL;
    bool is_after_return = false;
    for (Text text = text_of("start"); text.length && !fault;) {
        if (!tokenizer_take_text(input, &text, error))
            return false;
        normalise(text, clean, &is_after_return);
        if (text.length)
            g_markup_parse_context_parse(context, clean->str, (gssize)clean->len, &fault);
        else
            g_markup_parse_context_end_parse(context, &fault);
    }
    if (!fault)
        return true;

    int line = 0;
    int column = 0;
    g_markup_parse_context_get_position(context, &line, &column);
    /* GMarkup's own messages start with the place, in other words. */
    const char *after_place = fault->domain == G_MARKUP_ERROR ? strstr(fault->message, ": ") : NULL;
    set_error(error,
              fault->domain == GRIDREC_ERROR ? (GridrecError)fault->code : GRIDREC_ERROR_INVALID,
              "%s", after_place ? after_place + 2 : fault->message);
    return located(false, input, (Place){(uint64_t)line, (uint64_t)MAX(column, 1)}, error);
}
