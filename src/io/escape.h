/* Writing users' text so that it stays text. */
#pragma once

#include "io/writer.h"

/* With its quotes. */
void write_json_string(Writer *writer, Text text);

/* For an element's content or a quoted attribute. */
void write_xml_text(Writer *writer, Text text);
