#include "core/names.h"

#include <stdalign.h>

enum { CHUNK_BYTES = 1 << 16, MAX_DENSE_DIGITS = 9 };

struct Name {
    const char *bytes;
    uint32_t length;
    uint32_t hash; /* kept here because a GHashFunc cannot be given the key */
    uint32_t index;
};

static guint name_hash(gconstpointer name)
{
    return ((const Name *)name)->hash;
}

static Text name_text(const Name *name)
{
    return (Text){name->bytes, name->length};
}

static gboolean name_equal(gconstpointer a, gconstpointer b)
{
    return text_equal(name_text(a), name_text(b));
}

static uint64_t rotated(uint64_t word, unsigned by)
{
    return word << by | word >> (64 - by);
}

static void sip_round(uint64_t v[4])
{
    v[0] += v[1], v[1] = rotated(v[1], 13) ^ v[0], v[0] = rotated(v[0], 32);
    v[2] += v[3], v[3] = rotated(v[3], 16) ^ v[2];
    v[0] += v[3], v[3] = rotated(v[3], 21) ^ v[0];
    v[2] += v[1], v[1] = rotated(v[1], 17) ^ v[2], v[2] = rotated(v[2], 32);
}

/* SipHash-1-3's construction. g_str_hash has no key, and its collisions are easy to write down. */
static uint32_t keyed_hash(const uint64_t key[2], Text text)
{
    uint64_t v[4] = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d,
                     key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573};
    for (size_t at = 0; at <= text.length; at += 8) {
        uint64_t word = (uint64_t)text.length << 56;
        if (at + 8 <= text.length)
            memcpy(&word, text.bytes + at, 8);
        else
            for (size_t i = at; i < text.length; i++)
                word |= (uint64_t)(guchar)text.bytes[i] << 8 * (i - at);
        v[3] ^= word;
        sip_round(v);
        v[0] ^= word;
    }
    v[2] ^= 0xff;
    for (int round = 0; round < 3; round++)
        sip_round(v);
    return (uint32_t)(v[0] ^ v[1] ^ v[2] ^ v[3]);
}

void names_init(Names *names, uint32_t dense)
{
    *names = (Names){.dense = dense};
}

void names_clear(Names *names)
{
    g_clear_pointer(&names->table, g_hash_table_unref);
    g_clear_pointer(&names->chunks, g_ptr_array_unref);
    array_free(names->by_index);
    *names = (Names){0};
}

static void open_table(Names *names)
{
    names->table = g_hash_table_new(name_hash, name_equal);
    names->chunks = g_ptr_array_new_with_free_func(array_free);
    names->chunk_used = CHUNK_BYTES;
    /* Indices follow the order of first sight, so the key never shows in any result. */
    names->key[0] = (uint64_t)g_get_real_time() ^ (uintptr_t)names;
    names->key[1] = (uint64_t)g_get_monotonic_time() ^ (uintptr_t)names->table;
}

/* Copies a name, with its bytes right behind it, to storage that never moves. */
static Name *store(Names *names, const Name *name, GError **error)
{
    const size_t size = (sizeof(Name) + name->length + alignof(Name) - 1) & ~(alignof(Name) - 1);
    if (names->chunk_used + size > CHUNK_BYTES) {
        char *chunk = array_new(char, CHUNK_BYTES, error);
        if (!chunk)
            return NULL;
        g_ptr_array_add(names->chunks, chunk);
        names->chunk_used = 0;
    }
    char *chunk = g_ptr_array_index(names->chunks, names->chunks->len - 1);
    Name *copy = (void *)(chunk + names->chunk_used);
    names->chunk_used += size;
    *copy = *name;
    copy->bytes = memcpy(copy + 1, name->bytes, name->length);
    return copy;
}

static bool add_hashed(Names *names, Text word, uint32_t *index, GError **error)
{
    if (word.length > MAX_NAME_LENGTH)
        return fail(error, GRIDREC_ERROR_INVALID, "found a name of %zu bytes; the limit is %d",
                    word.length, MAX_NAME_LENGTH);
    if (!names->table)
        open_table(names);

    const Name wanted = {word.bytes, (uint32_t)word.length, keyed_hash(names->key, word),
                         (uint32_t)names_end(names)};
    Name *name = g_hash_table_lookup(names->table, &wanted);
    if (!name) {
        if (!array_reserve(&names->by_index, (size_t)names->hashed + 1, error) ||
            !(name = store(names, &wanted, error)))
            return false;
        names->by_index[names->hashed++] = name;
        g_hash_table_add(names->table, name);
    }
    *index = name->index;
    return true;
}

static bool spells_dense_number(const Names *names, Text word, uint32_t *number)
{
    if (word.length == 0 || word.length > MAX_DENSE_DIGITS ||
        (word.length > 1 && word.bytes[0] == '0'))
        return false;
    *number = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (!g_ascii_isdigit(word.bytes[i]))
            return false;
        *number = *number * 10 + (uint32_t)(word.bytes[i] - '0');
    }
    return *number < names->dense;
}

bool names_add_word(Names *names, Text word, uint32_t *index, GError **error)
{
    return spells_dense_number(names, word, index) || add_hashed(names, word, index, error);
}

static Text spell(int64_t number, Spelling *spelling)
{
    char *const end = spelling->digits + sizeof spelling->digits;
    char *start = end;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--start = '-';
    return (Text){start, (size_t)(end - start)};
}

bool names_add_number(Names *names, int64_t number, uint32_t *index, GError **error)
{
    if (number >= 0 && number < names->dense) {
        *index = (uint32_t)number;
        return true;
    }
    Spelling spelling;
    return add_hashed(names, spell(number, &spelling), index, error);
}

Text names_text(const Names *names, uint32_t index, Spelling *spelling)
{
    return index < names->dense ? spell(index, spelling)
                                : name_text(names->by_index[index - names->dense]);
}
