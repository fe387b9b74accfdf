/* The options of every command that reads a table. */
#pragma once

#include "driver/options.h"
#include "io/table.h"

/* They describe a TableOptions. A command adds a row for --columns, whose count is its own. */
extern const Option TABLE_OPTIONS[];

/* Splits a value of --columns in place. False unless it has two to `most` different names. */
bool split_column_names(char *text, size_t most, const char *names[MAX_CHOSEN_COLUMNS + 1]);
