/* GraphML, streamed through GMarkup, which resolves no external entities. */
#include "formats/graph/read.h"

enum { MAX_NESTING = 100 };

typedef struct {
    Collector *collector;
    size_t depth;
    size_t data_depth; /* of the <data> element that is open, whose content is anyone's; or 0 */
} Document;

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
    if (++document->depth > MAX_NESTING)
        set_error(error, GRIDREC_ERROR_INVALID, "found elements nested deeper than the limit of %d",
                  MAX_NESTING);
    else if (document->depth == 1 && !g_str_equal(element, "graphml"))
        set_error(error, GRIDREC_ERROR_INVALID, "found <%s>, expected <graphml>",
                  excerpt(text_of(name)).string);
    else if (document->data_depth)
        return;
    else if (g_str_equal(element, "data"))
        document->data_depth = document->depth;
    else if (g_str_equal(element, "hyperedge"))
        set_error(error, GRIDREC_ERROR_INVALID, "found <hyperedge>, expected edges with two ends");
    else if (g_str_equal(element, "node") &&
             (source = attribute(element, names, values, "id", error)))
        collect_vertex(document->collector, text_of(source), error);
    else if (g_str_equal(element, "edge") &&
             (source = attribute(element, names, values, "source", error)) &&
             (target = attribute(element, names, values, "target", error)))
        collect_edge(document->collector, text_of(source), text_of(target), error);
}

static void close_element(GMarkupParseContext *context, const char *name, gpointer data,
                          GError **error)
{
    (void)context, (void)name, (void)error;
    Document *document = data;
    if (document->depth-- == document->data_depth)
        document->data_depth = 0;
}

/* GMarkup takes only UTF-8, and counts lines by LF alone. */
static void normalise(Text text, GString *clean, bool *is_after_return)
{
    g_string_truncate(clean, 0);
    while (text.length) {
        const gunichar character = text_take_character(&text);
        if (character >= 0x80)
            g_string_append_unichar(clean, character);
        else if (character != '\n' || !*is_after_return)
            g_string_append_c(clean, character == '\r' ? '\n' : (char)character);
        *is_after_return = character == '\r';
    }
}

bool read_graphml(Tokenizer *input, Collector *collector, GError **error)
{
    static const GMarkupParser parser = {.start_element = open_element,
                                         .end_element = close_element};
    Document document = {.collector = collector};
    g_autoptr(GMarkupParseContext) context =
        g_markup_parse_context_new(&parser, 0, &document, NULL);
    g_autoptr(GString) clean = g_string_new(NULL);
    g_autoptr(GError) fault = NULL;
    bool is_after_return = false;
    for (Text text = text_of("start"); text.length && !fault;) {
        if (!tokenizer_take_bytes(input, SIZE_MAX, &text, error))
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
