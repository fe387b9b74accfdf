/* Turns words and sparse numbers into dense indices.
 *
 * A number below `dense` is its own index and never meets the hash table. Every other name gets
 * the next free index from `dense` upward, in the order of first sight. */
#pragma once

#include "base/array.h"
#include "base/text.h"

typedef struct Name Name;

typedef struct {
    uint32_t dense;
    uint32_t hashed; /* how many names the table holds */
    uint64_t key[2]; /* secret, so that no input can be made to collide */
    GHashTable *table;
    const Name **by_index;
    GPtrArray *chunks; /* the names' storage */
    size_t chunk_used;
} Names;

/* The longest name, in bytes. */
enum { MAX_NAME_LENGTH = 1024 };

void names_init(Names *names, uint32_t dense);
void names_clear(Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)

/* One more than the largest index so far. */
static inline size_t names_end(const Names *names)
{
    return (size_t)names->dense + names->hashed;
}

/* A word that spells a number in plain decimal, with no leading zero, is that number. */
bool names_add_word(Names *names, Text word, uint32_t *index, GError **error);
bool names_add_number(Names *names, int64_t number, uint32_t *index, GError **error);

/* Room to spell a dense index. */
typedef struct {
    char digits[24];
} Spelling;

/* The name behind an index. It lives as long as `names` and `spelling` both do. */
Text names_text(const Names *names, uint32_t index, Spelling *spelling);
