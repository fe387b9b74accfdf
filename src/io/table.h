/* Tables as people save or type them, for any command that reads one.
 *
 * The first rows are split in each syntax that the table might have, and the command's judge says
 * what, if anything, it makes of them. The dialect that explains them best reads the whole. */
#pragma once

#include "io/row.h"
#include "io/writer.h"

enum { MAX_LEADING_ROWS = 10, MAX_CHOSEN_COLUMNS = 4 };

typedef enum { HEADER_GUESSED, HEADER_PRESENT, HEADER_ABSENT } HeaderRule;

/* What users say, where a table would otherwise be guessed at. */
typedef struct {
    char delimiter; /* ' ' for any white space; 0 if not given */
    HeaderRule header;
    const char *columns[MAX_CHOSEN_COLUMNS + 1]; /* titles, or numbers from 1; ends with NULL */
} TableOptions;

typedef struct {
    char delimiter; /* ' ' for any white space; a list of syntaxes ends with 0 */
    bool (*regroup)(Row *row, GError **error); /* unless NULL, reworks each row's fields */
} Syntax;

/* split.c. Fields are those of RFC 4180, without the space around them and the empty ones at the
 * end. A delimiter within brackets does not count, so that (0, 1) stays whole. Fails if a quote is
 * left open. */
bool row_split_fields(Row *row, Text text, char delimiter, GError **error);

/* Reads on to the next row that is no comment. At the end of the input, the count is 0. */
bool table_read_row(Row *row, Tokenizer *input, Syntax syntax, GError **error);

/* Likewise; `comment`, unless NULL, gets the last comment that is passed. */
bool table_read_commented_row(Row *row, Tokenizer *input, Syntax syntax, GString *comment,
                              GError **error);

/* Of the #, % or // that a text starts with; else 0. */
size_t comment_mark_length(Text text);

/* Where `mark` first stands outside of brackets and quotes; else the text's length. */
size_t find_outside_brackets(Text text, const char *mark);

/* As parse_real(), or with a decimal comma. */
bool parse_decimal(Text text, double *value);

/* write.c. Quoted only if need be. A formula gets an apostrophe; a number such as -1,5 does not. */
void write_table_field(Writer *writer, Text field, char delimiter);

static inline bool row_is_quoted(const Row *row, size_t index)
{
    return row->line.text.bytes[row->offsets[index]] == '"';
}

/* Empty past the last field. */
static inline Text row_field(const Row *row, size_t index)
{
    return index < row->count ? row->fields[index] : text_of("");
}

/* The first rows of a table. Their fields end with a NUL. */
typedef struct {
    const Tokenizer *input;
    const TableOptions *options;
    Row *rows;
    size_t count;
    bool is_whole;     /* it has all of the table */
    bool has_replaced; /* bytes that are no UTF-8 */
    GStringChunk *storage;
    GString *comment; /* the last one above the first row */
} Sample;

static inline const char *sample_field(const Sample *sample, size_t row, size_t column)
{
    return row < sample->count ? row_field(&sample->rows[row], column).bytes : "";
}

/* Whether a column numbers its rows, from 0 or 1; with gaps, whether it ascends in whole numbers.
 * `*last` starts as -1, and each row's field is offered in turn. */
bool numbers_next_row(Text field, bool allows_gaps, double *last);

/* The same for a column of the sample, from row `first` down. */
bool sample_numbers_rows(const Sample *sample, size_t first, size_t column, bool allows_gaps);

/* Whether a row has a field that is one of the titles, whatever its case. */
bool row_find_title(const Row *row, const char *const *titles, size_t *column);

typedef struct {
    Syntax syntax;
    size_t leading_rows; /* titles and a header */
    bool has_header;     /* as the last of those */
    size_t columns[MAX_CHOSEN_COLUMNS];
    size_t width;  /* the fields in a row of data: at least for edges, at most for points */
    unsigned form; /* for the judge to define */

    size_t explained; /* the rows before the one at fault; SIZE_MAX if no row is */
    double merit;     /* decides among those that explain as much; then the order does */
} Dialect;

/* Completes the dialect, or fails with the reason why the sample cannot be read in its syntax. */
typedef bool (*Judgement)(const Sample *sample, const void *data, Dialect *dialect, GError **error);

/* Reads nothing yet. Succeeds or fails as the best syntax does. The last syntax is always tried,
 * and the others if they split most rows. */
bool table_choose_dialect(Tokenizer *input, const TableOptions *options, const Syntax *syntaxes,
                          Judgement judge, const void *data, Dialect *dialect, GError **error);

/* Finds the columns that users named. If one is a title, its row is the header. */
bool sample_find_columns(const Sample *sample, const char *const *names, Dialect *dialect,
                         GError **error);

/* Reads the leading rows, with a note for each but a header that is in use. `row` keeps the last.
 */
bool table_skip_leading_rows(Row *row, Tokenizer *input, const Dialect *dialect, bool uses_header,
                             GError **error);
