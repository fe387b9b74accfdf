#include "core/names.h"

#include <stdalign.h>

enum { CHUNK_BYTES = 8 * MAX_NAME_LENGTH, MAX_DENSE_DIGITS = 9, FIRST_SEATS = 8 * NAME_BATCH };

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
    return name_hash(a) == name_hash(b) && text_equal(name_text(a), name_text(b));
}

static uint64_t rotated(uint64_t word, unsigned by)
{
    return word << by | word >> (64 - by);
}

static inline void sip_round(uint64_t v[4])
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
    array_free(names->seats);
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

static void take_seat(Names *names, Name *name)
{
    const Name **seat = &names->seats[name->hash & names->seat_mask];
    if (*seat)
        g_hash_table_add(names->table, name);
    else
        *seat = name;
}

/* Keeps at least three seats in four free, with `more` names to come. */
static bool make_room(Names *names, size_t more, GError **error)
{
    const size_t count = names->hashed + more;
    if (!names->table)
        open_table(names);
    if (!array_reserve(&names->by_index, count, error))
        return false;
    if (4 * count <= names->seat_mask)
        return true;

    const size_t seats = MAX(FIRST_SEATS, 2 * (names->seat_mask + 1));
    const Name **larger = array_new(const Name *, seats, error);
    if (!larger)
        return false;
    array_free(names->seats);
    names->seats = larger;
    names->seat_mask = seats - 1;
    g_hash_table_remove_all(names->table);
    for (size_t i = 0; i < names->hashed; i++) {
        if (i + NAME_BATCH < names->hashed)
            __builtin_prefetch(&larger[names->by_index[i + NAME_BATCH]->hash & (seats - 1)]);
        take_seat(names, names->by_index[i]);
    }
    return true;
}

static bool find_or_add(Names *names, Text word, uint32_t hash, uint32_t *index, GError **error)
{
    const Name wanted = {word.bytes, (uint32_t)word.length, hash, (uint32_t)names_end(names)};
    const Name *known = names->seats[hash & names->seat_mask];
    if (known && !name_equal(known, &wanted))
        known = g_hash_table_lookup(names->table, &wanted);
    *index = known ? known->index : wanted.index;
    if (known)
        return true;

    Name *name = store(names, &wanted, error);
    if (!name)
        return false;
    names->by_index[names->hashed++] = name;
    take_seat(names, name);
    return true;
}

static bool check_length(Text word, GError **error)
{
    return word.length <= MAX_NAME_LENGTH ||
           fail(error, GRIDREC_ERROR_INVALID, "found a name of %zu bytes; the limit is %d",
                word.length, MAX_NAME_LENGTH);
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
    return spells_dense_number(names, word, index) ||
           (check_length(word, error) && make_room(names, 1, error) &&
            find_or_add(names, word, keyed_hash(names->key, word), index, error));
}

bool names_add_batch(Names *names, NameBatch *batch, uint32_t *indices, GError **error)
{
    struct {
        size_t position;
        uint32_t hash;
    } sought[NAME_BATCH];
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++)
        if (!spells_dense_number(names, batch->words[i], &indices[i]))
            sought[count++].position = i;
    batch->count = batch->used = 0;
    if (count && !make_room(names, count, error))
        return false;

    for (size_t i = 0; i < count; i++) {
        sought[i].hash = keyed_hash(names->key, batch->words[sought[i].position]);
        __builtin_prefetch(&names->seats[sought[i].hash & names->seat_mask]);
    }
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(names->seats[sought[i].hash & names->seat_mask]);
    for (size_t i = 0; i < count; i++)
        if (!find_or_add(names, batch->words[sought[i].position], sought[i].hash,
                         &indices[sought[i].position], error))
            return false;
    return true;
}

bool name_batch_add_word(NameBatch *batch, Text word, GError **error)
{
    if (!check_length(word, error))
        return false;
    char *copy = memcpy(batch->bytes + batch->used, word.bytes, word.length);
    batch->words[batch->count++] = (Text){copy, word.length};
    batch->used += word.length;
    return true;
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

void name_batch_add_number(NameBatch *batch, int64_t number)
{
    Spelling spelling;
    name_batch_add_word(batch, spell(number, &spelling), NULL);
}

Text names_text(const Names *names, uint32_t index, Spelling *spelling)
{
    return index < names->dense ? spell(index, spelling)
                                : name_text(names->by_index[index - names->dense]);
}
