/* Graphs as tables; shared by the files that read them. */
#pragma once

#include "recover/read/read.h"

/* The bits of a Dialect's form. With neither of the first two, each row is an edge. */
enum {
    FORM_LISTS = 1,  /* each row is a vertex and its neighbours */
    FORM_MATRIX = 2, /* dense */

    FORM_ROW_LABELS = 4, /* of a matrix */
    FORM_NAMED_ENDS = 8, /* users or the header say which columns hold them */
    FORM_WEIGHTS = 16,   /* a number after the ends is no vertex */
    FORM_NUMBERED = 32,  /* some ends are whole numbers */
    FORM_REMARKS = 64    /* a row that starts with a comment's mark was put out of use */
};

/* What is known before the table is looked at. */
typedef struct {
    GraphFormat format;
    bool is_forced; /* by --from, and not by an extension */
    const TableOptions *options;
} TableHints;

/* rows.c. The ways in which people write an edge or a list of neighbours. */
extern const Syntax GRAPH_SYNTAXES[];
bool syntax_marks_lists(Syntax syntax);

/* Fails if lists after a colon are split at spaces and need commas, or the other way round. */
bool check_list_separator(const Sample *sample, const Dialect *dialect, GError **error);

/* Fails unless the dialect explains all of a row of edges or neighbours. */
bool check_graph_row(const Row *row, const Tokenizer *input, const TableHints *hints,
                     const Dialect *dialect, GError **error);

/* Whether a header with known titles has shown the delimiter, so that fields are what they seem. */
static inline bool has_titled_ends(const Dialect *dialect)
{
    return dialect->form & FORM_NAMED_ENDS && dialect->has_header &&
           dialect->syntax.delimiter != ' ';
}

static inline bool is_remark(const Row *row, const Dialect *dialect)
{
    return dialect->form & FORM_REMARKS && comment_mark_length(row->fields[0]) &&
           !row_is_quoted(row, 0);
}

/* The number of a row's fields, without NetworkX's {attributes} at the end. */
size_t row_width(const Row *row);

/* Whether a line that fits no dialect holds marks of edges. */
bool has_edge_marks(Text line);

static inline bool is_integer(Text text)
{
    return text_is_digits(text_after(text, text_starts_with(text, "-")));
}

/* Also with a decimal comma. */
bool is_number(Text text);

/* header.c. Sets the leading rows and the columns of the ends. If one of those rows may be data, it
 * sets `*doubt`. */
bool find_graph_header(const Sample *sample, const TableHints *hints, Dialect *dialect,
                       GError **doubt, GError **error);

/* The fields of some columns, or with NULL of all, from a row on. One that recurs has a value. The
 * caller frees it. */
GHashTable *count_fields(const Sample *sample, size_t first_row, const size_t *columns,
                         size_t count);

/* form.c. A Judgement, whose data are TableHints. */
bool judge_graph_table(const Sample *sample, const void *data, Dialect *dialect, GError **error);

/* dense.c. Sets the form if the sample is a matrix, and fails if it only might be. */
bool find_dense_matrix(const Sample *sample, bool is_certain, Dialect *dialect, GError **error);
bool read_dense_matrix(Tokenizer *input, const Dialect *dialect, Collector *collector,
                       GError **error);

/* table.c */
bool read_graph_table(Tokenizer *input, const TableHints *hints, Collector *collector,
                      GError **error);
