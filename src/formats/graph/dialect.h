/* How a table of edges or neighbours is written, judged from its first lines. */
#pragma once

#include "formats/graph/read.h"

typedef struct {
    Syntax syntax;
    bool is_adjacency;   /* each row is a vertex and its neighbours */
    bool has_colons;     /* after that vertex */
    bool is_hyphenated;  /* an edge is one word, such as 0-3 or a->b */
    size_t leading_rows; /* titles and a header */
    size_t columns[2];   /* of an edge's ends */
} Dialect;

/* Notes the guesses that could have gone another way. */
bool guess_dialect(Tokenizer *input, GraphFormat format, Dialect *dialect, GError **error);

/* rows.c: reads the next row, and takes an arrow, a colon or brackets round the whole out of it. */
bool read_table_row(Row *row, Tokenizer *input, const Dialect *dialect, GError **error);

/* rows.c: whether a word is two names with one dash or arrow between them. */
bool split_hyphenated(Text word, Text ends[2]);
