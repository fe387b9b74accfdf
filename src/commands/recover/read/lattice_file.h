/* A user's own lattice: a `name`, a `period` for each axis, and `bond` lines that join two cells.
 */
#pragma once

#include "io/tokenizer.h"
#include "lattice/pattern.h"

enum { MAX_BOND_LINES = 4096, MAX_LATTICE_NAME = 64 };

typedef struct {
    Pattern pattern;
    char *name;       /* behind the pattern */
    Cell (*bonds)[2]; /* likewise */
} LatticeFile;

/* Fills a zeroed `file` with a pattern that lattice_new() accepts. */
bool read_lattice_file(Tokenizer *input, LatticeFile *file, GError **error);

void lattice_file_clear(LatticeFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LatticeFile, lattice_file_clear)
