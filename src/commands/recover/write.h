/* Writing a layout, or the verdict that there is none. */
#pragma once

#include "recover/command.h"

typedef struct {
    const Network *network;
    const Layout *layout;
    Writer *output;
    bool is_repair; /* tables then have a place for dropped edges, even if there are none */
} Report;

extern const Format RECOVER_FORMATS[];
extern const Format LATTICE_FORMAT;

/* Such as "10 x 12 square lattice, 120 vertices, axis 1 wraps; the only layout". The caller frees
 * it. */
char *describe_component(const Component *component);

/* In write_svg.c. */
bool write_layout_svg(Report report, GError **error);
bool write_verdict_svg(Report report, const GError *verdict, GError **error);
