/* The lines of keywords and numbers that OBJ, SU2 and Gmsh's headings consist of. */
#pragma once

#include "io/row.h"

/* Splits a text within `row->line` at white space. As these files are often typed, #, % and //
 * start a comment, and a comma or semicolon may follow a word. */
bool statement_split(Row *row, Text text, GError **error);

/* Reads on to the next line that has a word. At the end of the input, the count is 0. */
bool statement_read(Row *row, Tokenizer *input, GError **error);

bool statement_real(const Row *row, size_t index, const Tokenizer *input, double *value,
                    GError **error);
