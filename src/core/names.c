#include "core/names.h"

#include <stdalign.h>

enum { MAX_DENSE_DIGITS = 9 };

typedef struct {
    uint32_t index;
    uint16_t length;
    char bytes[];
} Name;

/* Chunks double in size. An address is a chunk's number and then an offset, in aligned units. */
enum { FIRST_CHUNK_BYTES = 8 * MAX_NAME_LENGTH, CHUNK_UNITS = HUGE_PAGE / alignof(Name) };
enum { MAX_CHUNKS = (UINT64_C(1) << 32) / CHUNK_UNITS };

/* With five names a bucket on average, one in forty overflows. */
enum { BUCKET_SIZE = 8, MOST_LOAD = 5, FETCH_LAG = 16 };

struct Bucket {
    uint32_t hashes[BUCKET_SIZE]; /* packed to the front; a hash is never 0 */
    uint32_t addresses[BUCKET_SIZE];
};

/* A key of the table. It carries its hash, because a GHashFunc cannot be given the secret. */
typedef struct {
    Text text;
    uint32_t hash, address;
} Overflow;

static guint overflow_hash(gconstpointer name)
{
    return ((const Overflow *)name)->hash;
}

static gboolean overflow_equal(gconstpointer a, gconstpointer b)
{
    return text_equal(((const Overflow *)a)->text, ((const Overflow *)b)->text);
}

static inline const Name *name_at(const Names *names, uint32_t address)
{
    const char *chunk = g_ptr_array_index(names->chunks, address / CHUNK_UNITS);
    return (const void *)(chunk + address % CHUNK_UNITS * alignof(Name));
}

static inline Text name_text(const Name *name)
{
    return (Text){name->bytes, name->length};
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

static inline uint64_t load_bytes(const char *bytes, size_t count)
{
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

/* Up to seven bytes, by loads that may overlap. The length, hashed beside them, tells them apart.
 */
static inline uint64_t load_tail(const char *bytes, size_t length)
{
    if (length >= 4)
        return GUINT64_FROM_LE(load_bytes(bytes, 4)) |
               GUINT64_FROM_LE(load_bytes(bytes + length - 4, 4)) >> 8 << 32;
    return length ? (uint64_t)(guchar)bytes[0] | (uint64_t)(guchar)bytes[length / 2] << 8 |
                        (uint64_t)(guchar)bytes[length - 1] << 16
                  : 0;
}

static inline void sip_absorb(uint64_t v[4], uint64_t word)
{
    v[3] ^= word;
    sip_round(v);
    v[0] ^= word;
}

/* SipHash-1-3's construction. g_str_hash has no key, and its collisions are easy to write down. */
static inline uint32_t keyed_hash(const uint64_t key[2], Text text)
{
    uint64_t v[4] = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d,
                     key[0] ^ 0x6c7967656e657261, key[1] ^ 0x7465646279746573};
    size_t at = 0;
    for (; at + 8 <= text.length; at += 8)
        sip_absorb(v, load_bytes(text.bytes + at, 8));
    sip_absorb(v, (uint64_t)text.length << 56 ^ load_tail(text.bytes + at, text.length - at));
    v[2] ^= 0xff;
    for (int round = 0; round < 3; round++)
        sip_round(v);
    return (uint32_t)(v[0] ^ v[1] ^ v[2] ^ v[3]) | 1;
}

void names_init(Names *names, uint32_t dense)
{
    *names = (Names){.dense = dense};
}

void names_clear(Names *names)
{
    g_clear_pointer(&names->overflow, g_hash_table_unref);
    g_clear_pointer(&names->chunks, g_ptr_array_unref);
    array_free(names->addresses);
    array_free(names->buckets);
    *names = (Names){0};
}

static void open_storage(Names *names)
{
    names->chunks = g_ptr_array_new_with_free_func(array_free);
    /* Indices follow the order of first sight, so the key never shows in any result. */
    names->key[0] = (uint64_t)g_get_real_time() ^ (uintptr_t)names;
    names->key[1] = (uint64_t)g_get_monotonic_time() ^ (uintptr_t)names->chunks;
}

static char *last_chunk(const Names *names)
{
    return names->chunks->len ? g_ptr_array_index(names->chunks, names->chunks->len - 1) : NULL;
}

static bool add_chunk(Names *names, GError **error)
{
    if (names->chunks->len == MAX_CHUNKS)
        return fail(error, GRIDREC_ERROR_INVALID, "found more names than fit the limit of 16 GiB");
    char *chunk = array_new(
        char, CLAMP(2 * array_bytes(last_chunk(names)), FIRST_CHUNK_BYTES, HUGE_PAGE), error);
    if (chunk) {
        g_ptr_array_add(names->chunks, chunk);
        names->chunk_used = 0;
    }
    return chunk;
}

/* Copies the next name to storage that never moves. */
static bool store(Names *names, Text word, uint32_t *address, GError **error)
{
    const size_t size =
        (offsetof(Name, bytes) + word.length + alignof(Name) - 1) & ~(alignof(Name) - 1);
    if (names->chunk_used + size > array_bytes(last_chunk(names)) && !add_chunk(names, error))
        return false;
    Name *name = (void *)(last_chunk(names) + names->chunk_used);
    name->index = (uint32_t)names_end(names);
    name->length = (uint16_t)word.length;
    memcpy(name->bytes, word.bytes, word.length);
    *address =
        (names->chunks->len - 1) * CHUNK_UNITS + (uint32_t)(names->chunk_used / alignof(Name));
    names->addresses[names->hashed++] = *address;
    names->chunk_used += size;
    return true;
}

static inline Bucket *bucket_of(const Names *names, uint32_t hash)
{
    return &names->buckets[hash * (uint64_t)names->bucket_count >> 32];
}

/* A bit for each place in the bucket that has the hash. */
static inline uint32_t places_with(const Bucket *bucket, uint32_t hash)
{
    static const uint32_t bits[BUCKET_SIZE] = {1, 2, 4, 8, 16, 32, 64, 128};
    uint32_t places = 0;
    /* Left as a loop, it is vectorised. */
#pragma GCC unroll 1
    for (size_t i = 0; i < BUCKET_SIZE; i++)
        places |= bits[i] & -(uint32_t)(bucket->hashes[i] == hash);
    return places;
}

static inline void enter(Names *names, uint32_t hash, uint32_t address)
{
    Bucket *bucket = bucket_of(names, hash);
    const uint32_t free_places = places_with(bucket, 0);
    if (G_LIKELY(free_places)) {
        bucket->hashes[__builtin_ctz(free_places)] = hash;
        bucket->addresses[__builtin_ctz(free_places)] = address;
        return;
    }
    const Overflow name = {name_text(name_at(names, address)), hash, address};
    g_hash_table_add(names->overflow, g_memdup2(&name, sizeof name));
}

/* Buckets are in the order of their hashes, so this runs through both arrays once. */
static bool rehash(Names *names, size_t bucket_count, GError **error)
{
    Bucket *larger = array_new(Bucket, bucket_count, error);
    if (!larger)
        return false;
    auto_array Bucket *old = names->buckets;
    g_autoptr(GHashTable) overflow = names->overflow;
    const size_t old_count = names->bucket_count;
    names->buckets = larger;
    names->bucket_count = bucket_count;
    names->overflow = g_hash_table_new_full(overflow_hash, overflow_equal, g_free, NULL);
    if (!overflow)
        return true;
    for (const Bucket *bucket = old; bucket < old + old_count; bucket++)
        for (size_t i = 0; i < BUCKET_SIZE && bucket->hashes[i]; i++)
            enter(names, bucket->hashes[i], bucket->addresses[i]);
    GHashTableIter each;
    g_hash_table_iter_init(&each, overflow);
    for (gpointer name = NULL; g_hash_table_iter_next(&each, &name, NULL);)
        enter(names, overflow_hash(name), ((const Overflow *)name)->address);
    return true;
}

/* A few odd names among dense ones fit the first size, and so cost little. */
static size_t next_bucket_count(const Names *names)
{
    return names->bucket_count ? MAX(2 * names->bucket_count, names->expected / (MOST_LOAD - 1))
                               : NAME_BATCH;
}

static bool make_room(Names *names, size_t more, GError **error)
{
    const size_t count = names->hashed + more;
    if (!names->chunks)
        open_storage(names);
    return array_reserve(&names->addresses, count, error) &&
           (count <= MOST_LOAD * names->bucket_count ||
            rehash(names, next_bucket_count(names), error));
}

/* Not memcmp(), whose wide loads would wait for a cache line that was not fetched. */
static inline bool is_named(const Name *name, Text word)
{
    if (name->length != word.length)
        return false;
    size_t at = 0;
    for (; at + 8 <= word.length; at += 8)
        if (load_bytes(name->bytes + at, 8) != load_bytes(word.bytes + at, 8))
            return false;
    return load_tail(name->bytes + at, word.length - at) ==
           load_tail(word.bytes + at, word.length - at);
}

static inline const Name *find(const Names *names, Text word, uint32_t hash)
{
    const Bucket *bucket = bucket_of(names, hash);
    for (uint32_t places = places_with(bucket, hash); places; places &= places - 1) {
        const Name *name = name_at(names, bucket->addresses[__builtin_ctz(places)]);
        if (is_named(name, word))
            return name;
    }
    const Overflow *found = bucket->hashes[BUCKET_SIZE - 1]
                                ? g_hash_table_lookup(names->overflow, &(Overflow){word, hash, 0})
                                : NULL;
    return found ? name_at(names, found->address) : NULL;
}

static inline bool find_or_add(Names *names, Text word, uint32_t hash, uint32_t *index,
                               GError **error)
{
    const Name *known = find(names, word, hash);
    uint32_t address = 0;
    *index = known ? known->index : (uint32_t)names_end(names);
    if (known)
        return true;
    if (!store(names, word, &address, error))
        return false;
    enter(names, hash, address);
    return true;
}

/* Without a branch on whether there is one: if not, it fetches the first name. It must be inlined:
 * gcc drops a call that only prefetches. */
G_ALWAYS_INLINE static inline void fetch_candidate(const Names *names, uint32_t hash, size_t length)
{
    const Bucket *bucket = bucket_of(names, hash);
    const uint32_t places = places_with(bucket, hash);
    const uint32_t address = bucket->addresses[__builtin_ctz(places | 1U << (BUCKET_SIZE - 1))];
    const Name *name = name_at(names, address & -(uint32_t)(places != 0));
    prefetch(name);
    prefetch(name->bytes + length);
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

    /* Three stages overlap: a name's bucket is fetched, then its likely match, then it is found. */
    for (size_t i = 0; i < count + 2 * (size_t)FETCH_LAG; i++) {
        const size_t fetched = i - FETCH_LAG;
        const size_t due = fetched - FETCH_LAG;
        if (i < count) {
            sought[i].hash = keyed_hash(names->key, batch->words[sought[i].position]);
            prefetch(bucket_of(names, sought[i].hash));
        }
        if (fetched < count && names->hashed)
            fetch_candidate(names, sought[fetched].hash,
                            batch->words[sought[fetched].position].length);
        if (due < count && !find_or_add(names, batch->words[sought[due].position], sought[due].hash,
                                        &indices[sought[due].position], error))
            return false;
    }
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
    /* Two digits a step halve the chain of divisions. */
    for (; rest >= 100; rest /= 100) {
        *--start = (char)('0' + rest % 100 % 10);
        *--start = (char)('0' + rest % 100 / 10);
    }
    *--start = (char)('0' + rest % 10);
    if (rest >= 10)
        *--start = (char)('0' + rest / 10);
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
                                : name_text(name_at(names, names->addresses[index - names->dense]));
}

void names_fetch_address(const Names *names, uint32_t index)
{
    if (index >= names->dense)
        prefetch(&names->addresses[index - names->dense]);
}

void names_fetch_text(const Names *names, uint32_t index)
{
    if (index >= names->dense)
        prefetch(name_at(names, names->addresses[index - names->dense]));
}
