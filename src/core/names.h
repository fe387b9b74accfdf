/* Turns words and sparse numbers into dense indices.
 *
 * A number below `dense` is its own index and never meets the hash table. Every other name gets
 * the next free index from `dense` upward, in the order of first sight.
 *
 * A GHashTable cannot be prefetched, and a look-up in a large one misses the cache three times.
 * Here a short name or a number lies in its slot of the table, and misses once. */
#pragma once

#include "base/array.h"
#include "base/team.h"
#include "base/text.h"

/* Up to twelve bytes of a name, padded with zeros. Otherwise the last word is a tag that no UTF-8
 * has, and the others hold a number, or a long name's hash and address. */
typedef struct {
    uint32_t words[3];
} NameKey;

typedef struct NameSlot NameSlot;
typedef struct NameBatch NameBatch;

typedef struct {
    uint32_t dense;
    uint32_t expected;  /* the owner may set this: about how many names will not be dense, if any */
    uint32_t hashed;    /* how many names are not dense */
    uint64_t secret[4]; /* so that no input can be made to collide */
    NameSlot *slots;    /* probed in a row, from where the hash points */
    size_t slot_count;
    NameKey *keys;     /* by index */
    GPtrArray *chunks; /* the long names' storage */
    size_t chunk_used;
    NameBatch *spare; /* for streams */
} Names;

/* The longest name, in bytes. */
enum { MAX_NAME_LENGTH = 1024 };

enum { NAME_BATCH = 512 };

/* Copies of a few names, to be looked up together so that their cache misses overlap. */
struct NameBatch {
    size_t count, used;
    NameKey keys[NAME_BATCH]; /* a long name's has its length, and its offset in `bytes` */
    char bytes[NAME_BATCH * MAX_NAME_LENGTH];
};

/* The batch must not be full. */
bool name_batch_add_word(NameBatch *batch, Text word, GError **error);
void name_batch_add_number(NameBatch *batch, int64_t number);

void names_init(Names *names, uint32_t dense);
void names_clear(Names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Names, names_clear)

/* Frees what only adding names needs. */
void names_seal(Names *names);

/* One more than the largest index so far. */
static inline size_t names_end(const Names *names)
{
    return (size_t)names->dense + names->hashed;
}

/* A word that spells a number in plain decimal, with no leading zero, is that number. */
bool names_add_word(Names *names, Text word, uint32_t *index, GError **error);

/* Gives the index of each name in the batch, and empties it. */
bool names_add_batch(Names *names, NameBatch *batch, uint32_t *indices, GError **error);

/* Names that arrive in bulk. One thread fills a batch while another looks up the one before. */
typedef struct {
    void (*fill)(void *source, NameBatch *batch); /* as far as it can; it runs as a team's task */
    void *source;
} NameSource;

typedef struct {
    bool (*take)(void *sink, const uint32_t *indices, size_t count, GError **error);
    void *sink;
} NameSink;

/* Goes on from the names in `*batch`, and leaves there the last, which do not fill one. */
bool names_add_stream(Names *names, NameBatch **batch, NameSource from, NameSink to, Team *team,
                      GError **error);

/* Prefetches for names_text(). That takes two steps, so a name is passed first as `later`. */
void names_fetch(const Names *names, uint32_t later, uint32_t sooner);

/* Room to spell a number or a short name. */
typedef struct {
    char digits[24];
} Spelling;

/* The name behind an index. It lives as long as `names` and `spelling` both do. */
Text names_text(const Names *names, uint32_t index, Spelling *spelling);
