/* The state of a run of `recover`. */
#pragma once

#include "driver/run.h"
#include "recover/read/lattice_file.h"
#include "recover/read/read.h"
#include "recover/recover.h"

extern const Command RECOVER_COMMAND;

typedef struct {
    RecoverOptions options;
    GraphFormat format;
    TableOptions table;
    unsigned lattice; /* among PATTERN_NAMES */
    const char *lattice_path, *saved_lattice_path;

    LatticeFile lattice_file;
    Network network;
    Layout layout;
} RecoverState;

/* What the command takes in place of a file; see gridrec_solve_graph(). */
typedef struct {
    const uint32_t *edges;
    size_t edge_count, vertex_count;
    const char *const *names;
} GraphArrays;
