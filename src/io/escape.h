/* Writing users' text so that it stays text. */
#pragma once

#include "io/writer.h"

/* With its quotes. */
void write_json_string(Writer *writer, Text text);

/* For an element's content or a quoted attribute. */
void write_xml_text(Writer *writer, Text text);

/* One field. A spreadsheet would run one that starts like a formula, so that gets an apostrophe. */
void write_csv_field(Writer *writer, Text text);

/* The parts of that, for a caller that has its own rules. */
bool starts_like_formula(Text text);
void write_csv_quoted(Writer *writer, Text text, bool has_apostrophe);

/* With its quotes or brackets, so that Graphviz reads the same name or shows the same label. What
 * DOT cannot hold is spelled \uXXXX. */
void write_dot_string(Writer *writer, Text text, bool is_label);

/* For a terminal. */
void write_printable(Writer *writer, Text text);
