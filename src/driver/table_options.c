#include "driver/table_options.h"

bool split_column_names(char *text, size_t most, const char *names[MAX_CHOSEN_COLUMNS + 1])
{
    size_t count = 0;
    names[0] = NULL;
    for (char *name = NULL; (name = strsep(&text, ","));) {
        if (count == most || !*g_strstrip(name) || g_strv_contains(names, name))
            return false;
        names[count++] = name;
        names[count] = NULL;
    }
    return count >= 2;
}

static const char *parse_delimiter(char *text, void *member)
{
    char *delimiter = member;
    if (text_is_among(text_of(text), (const char *[]){"tab", "\\t", "\t", NULL}))
        *delimiter = '\t';
    else if (text_is_among(text_of(text), (const char *[]){"space", " ", NULL}))
        *delimiter = ' ';
    else if (g_ascii_ispunct(text[0]) && !text[1] && text[0] != '"')
        *delimiter = text[0];
    else
        return "a punctuation mark other than a quote, tab or space";
    return NULL;
}

const Option TABLE_OPTIONS[] = {
    {"header", AS_MODE(TableOptions, header, HEADER_PRESENT), .needs_file = true,
     .help = "the table has a header"},
    {"no-header", AS_MODE(TableOptions, header, HEADER_ABSENT), .needs_file = true,
     .help = "all of the table's rows are data"},
    {"delimiter", "CHAR", AS_CUSTOM(TableOptions, delimiter, parse_delimiter), .needs_file = true,
     .help = "what separates the table's fields: a character, tab or space"},
    {0},
};
