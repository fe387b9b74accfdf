/* What the commands that turn one input into one answer share: opening both, and the format. */
#pragma once

#include "cli/command.h"
#include "cli/output.h"

typedef struct {
    Tokenizer input;
    Output output;
    Format format;
    bool owns_input;
} Filter;

extern const char *const FORMAT_NAMES[FORMATS_END];

/* Such as "text, json, svg". The caller frees it. */
char *list_formats(Formats formats);

bool filter_open(Filter *filter, Call *call, GError **error);

/* Whether a failure is a verdict that the answer's format can show. */
bool filter_shows(const Filter *filter, const GError *failure);

void filter_clear(Filter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Filter, filter_clear)
