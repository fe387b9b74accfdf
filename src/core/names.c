#include "core/names.h"

#include "base/random.h"

enum { MAX_NUMBER_DIGITS = 9, LARGEST_NUMBER = 999999999, FETCH_LAG = 32 };

/* In either byte order, these have a byte of 0xFF. */
static const uint32_t NUMBER_TAG = 0xFF0000FF, LONG_TAG = 0xFF0101FF;

struct NameSlot {
    NameKey key;
    uint32_t rank; /* among the names that are not dense, from 1; 0 if the slot is free */
};

typedef struct {
    uint16_t length;
    char bytes[];
} LongName;

/* Chunks double in size. An address is a chunk's number and then an offset, in aligned units. */
enum {
    NAME_UNIT = 4,
    FIRST_CHUNK_BYTES = 8 * MAX_NAME_LENGTH,
    CHUNK_UNITS = HUGE_PAGE / NAME_UNIT
};
enum { MAX_CHUNKS = (UINT64_C(1) << 32) / CHUNK_UNITS };

static inline const LongName *long_name_at(const Names *names, uint32_t address)
{
    const char *chunk = g_ptr_array_index(names->chunks, address / CHUNK_UNITS);
    return (const void *)(chunk + (size_t)(address % CHUNK_UNITS) * NAME_UNIT);
}

static Text long_text(const Names *names, uint32_t address)
{
    const LongName *name = long_name_at(names, address);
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
static uint32_t keyed_hash(const uint64_t key[2], Text text)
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
    return (uint32_t)(v[0] ^ v[1] ^ v[2] ^ v[3]);
}

void names_init(Names *names, uint32_t dense)
{
    *names = (Names){.dense = dense};
}

void names_seal(Names *names)
{
    g_clear_pointer(&names->slots, array_free);
    names->slot_count = 0;
}

void names_clear(Names *names)
{
    g_clear_pointer(&names->chunks, g_ptr_array_unref);
    array_free(names->keys);
    array_free(names->slots);
    *names = (Names){0};
}

static void open_storage(Names *names)
{
    names->chunks = g_ptr_array_new_with_free_func(array_free);
    /* Indices follow the order of first sight, so the secret never shows in any result. */
    Random random = {(uint64_t)g_get_real_time() ^ (uintptr_t)names};
    for (size_t i = 0; i < G_N_ELEMENTS(names->secret); i++)
        names->secret[i] = random_next(&random) ^ scramble((uint64_t)g_get_monotonic_time() +
                                                           i * (uintptr_t)names->chunks);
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

/* Copies a long name to storage that never moves. */
static bool store(Names *names, Text word, uint32_t *address, GError **error)
{
    const size_t size = (sizeof(LongName) + word.length + NAME_UNIT - 1) / NAME_UNIT * NAME_UNIT;
    if (names->chunk_used + size > array_bytes(last_chunk(names)) && !add_chunk(names, error))
        return false;
    LongName *name = (void *)(last_chunk(names) + names->chunk_used);
    name->length = (uint16_t)word.length;
    memcpy(name->bytes, word.bytes, word.length);
    *address = (names->chunks->len - 1) * CHUNK_UNITS + (uint32_t)(names->chunk_used / NAME_UNIT);
    names->chunk_used += size;
    return true;
}

/* With secret factors, the sum is a universal hash. Scrambling it breaks up the even steps that
 * counted names would take. */
static inline size_t first_slot(const Names *names, NameKey key)
{
    const uint64_t *secret = names->secret;
    const uint64_t sum = secret[0] + secret[1] * key.words[0] +
                         secret[2] * (key.words[2] == LONG_TAG ? 0 : key.words[1]) +
                         secret[3] * key.words[2];
    return (size_t)((scramble(sum) >> 32) * names->slot_count >> 32);
}

static inline size_t next_slot(const Names *names, size_t slot)
{
    return slot + 1 < names->slot_count ? slot + 1 : 0;
}

/* Slots are in the order of their hashes, so this runs through both arrays once. */
static bool rehash(Names *names, size_t slot_count, GError **error)
{
    NameSlot *larger = array_new(NameSlot, slot_count, error);
    if (!larger)
        return false;
    auto_array NameSlot *old = names->slots;
    const size_t old_count = names->slot_count;
    names->slots = larger;
    names->slot_count = slot_count;
    for (size_t i = 0; old && i < old_count; i++) {
        if (!old[i].rank)
            continue;
        size_t slot = first_slot(names, old[i].key);
        while (larger[slot].rank)
            slot = next_slot(names, slot);
        larger[slot] = old[i];
    }
    return true;
}

/* The table stays at most half full. A few odd names among dense ones fit the first size. */
static bool make_room(Names *names, size_t more, GError **error)
{
    const size_t count = names->hashed + more;
    assert(names->slots || !names->hashed);
    if (!names->chunks)
        open_storage(names);
    const size_t expected = names->slots ? (size_t)names->expected + NAME_BATCH : 0;
    return array_reserve(&names->keys, MAX(count, expected), error) &&
           (2 * count <= names->slot_count ||
            rehash(names, MAX(MAX(2 * names->slot_count, 2 * expected), (size_t)4 * NAME_BATCH),
                   error));
}

/* `word` matters only for a long name. */
static inline bool find_or_add(Names *names, NameKey key, size_t at, Text word, uint32_t *index,
                               GError **error)
{
    const bool is_long = key.words[2] == LONG_TAG;
    NameSlot *slot = NULL;
    for (; (slot = &names->slots[at])->rank; at = next_slot(names, at)) {
        const uint32_t *own = slot->key.words;
        if (own[0] == key.words[0] && own[2] == key.words[2] &&
            (is_long ? text_equal(long_text(names, own[1]), word) : own[1] == key.words[1]))
            break;
    }
    if (!slot->rank) {
        if (is_long && !store(names, word, &key.words[1], error))
            return false;
        names->keys[names->hashed] = key;
        *slot = (NameSlot){key, ++names->hashed};
    }
    *index = names->dense + slot->rank - 1;
    return true;
}

static bool check_length(Text word, GError **error)
{
    return word.length <= MAX_NAME_LENGTH ||
           fail(error, GRIDREC_ERROR_INVALID, "found a name of %zu bytes; the limit is %d",
                word.length, MAX_NAME_LENGTH);
}

static inline bool spells_number(Text word, uint32_t *number)
{
    if (word.length == 0 || word.length > MAX_NUMBER_DIGITS ||
        (word.length > 1 && word.bytes[0] == '0'))
        return false;
    *number = 0;
    for (size_t i = 0; i < word.length; i++) {
        if (!g_ascii_isdigit(word.bytes[i]))
            return false;
        *number = *number * 10 + (uint32_t)(word.bytes[i] - '0');
    }
    return true;
}

/* Up to four bytes from `at` on, by loads that stay within the word. */
static inline uint32_t word_at(Text word, size_t at)
{
    uint32_t bytes = 0;
    if (word.length < sizeof bytes) {
        for (size_t i = at; i < word.length; i++)
            bytes |= (uint32_t)(guchar)word.bytes[i] << 8 * i;
        return GUINT32_TO_LE(bytes);
    }
    const size_t start = MIN(at, word.length - sizeof bytes);
    memcpy(&bytes, word.bytes + start, sizeof bytes);
    return GUINT32_TO_LE(
        (uint32_t)((uint64_t)GUINT32_FROM_LE(bytes) >> 8 * MIN(at - start, sizeof bytes)));
}

/* A long name's key still lacks its hash. */
static inline NameKey key_of(Text word)
{
    NameKey key = {{0, 0, NUMBER_TAG}};
    if (spells_number(word, &key.words[0]))
        return key;
    key = (NameKey){{word_at(word, 0), word_at(word, 4), word_at(word, 8)}};
    const bool is_short = word.length <= sizeof key && key.words[2] != NUMBER_TAG &&
                          key.words[2] != LONG_TAG && (!word.length || word.bytes[word.length - 1]);
    return is_short ? key : (NameKey){{(uint32_t)word.length, 0, LONG_TAG}};
}

static inline bool is_dense(const Names *names, NameKey key)
{
    return key.words[2] == NUMBER_TAG && key.words[0] < names->dense;
}

bool names_add_word(Names *names, Text word, uint32_t *index, GError **error)
{
    NameKey key = key_of(word);
    *index = key.words[0];
    if (is_dense(names, key))
        return true;
    if (!check_length(word, error) || !make_room(names, 1, error))
        return false;
    if (key.words[2] == LONG_TAG)
        key.words[0] = keyed_hash(names->secret, word);
    return find_or_add(names, key, first_slot(names, key), word, index, error);
}

/* It must be inlined: gcc drops a call that only prefetches. */
G_ALWAYS_INLINE static inline void fetch_long_name(const Names *names, NameKey key, size_t at)
{
    while (names->slots[at].rank && names->slots[at].key.words[0] != key.words[0])
        at = next_slot(names, at);
    const uint32_t *own = names->slots[at].key.words;
    if (own[2] != LONG_TAG)
        return;
    prefetch(long_name_at(names, own[1]));
}

bool names_add_batch(Names *names, NameBatch *batch, uint32_t *indices, GError **error)
{
    struct {
        uint32_t position, length;
        size_t slot;
    } sought[NAME_BATCH];
    size_t count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        indices[i] = sought[count].length = batch->keys[i].words[0];
        sought[count].position = i;
        count += !is_dense(names, batch->keys[i]);
    }
    batch->count = batch->used = 0;
    if (count && !make_room(names, count, error))
        return false;

    /* Slots are fetched some names ahead. */
    for (size_t i = 0; i < count + FETCH_LAG; i++) {
        if (i < count) {
            NameKey *key = &batch->keys[sought[i].position];
            if (key->words[2] == LONG_TAG)
                key->words[0] = keyed_hash(names->secret,
                                           (Text){batch->bytes + key->words[1], sought[i].length});
            sought[i].slot = first_slot(names, *key);
            __builtin_prefetch(&names->slots[sought[i].slot]);
            __builtin_prefetch(&names->slots[MIN(sought[i].slot + 2, names->slot_count - 1)]);
        }
        const size_t halfway = i - FETCH_LAG / 2;
        if (halfway < count && batch->keys[sought[halfway].position].words[2] == LONG_TAG)
            fetch_long_name(names, batch->keys[sought[halfway].position], sought[halfway].slot);
        if (i < FETCH_LAG)
            continue;
        const size_t due = i - FETCH_LAG;
        const NameKey key = batch->keys[sought[due].position];
        const Text word = {batch->bytes + (key.words[2] == LONG_TAG ? key.words[1] : 0),
                           sought[due].length};
        if (!find_or_add(names, key, sought[due].slot, word, &indices[sought[due].position], error))
            return false;
    }
    return true;
}

bool name_batch_add_word(NameBatch *batch, Text word, GError **error)
{
    if (!check_length(word, error))
        return false;
    NameKey *key = &batch->keys[batch->count++];
    *key = key_of(word);
    if (key->words[2] == LONG_TAG) {
        key->words[1] = (uint32_t)batch->used;
        memcpy(batch->bytes + batch->used, word.bytes, word.length);
        batch->used += word.length;
    }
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
    if (number >= 0 && number <= LARGEST_NUMBER)
        batch->keys[batch->count++] = (NameKey){{(uint32_t)number, 0, NUMBER_TAG}};
    else
        name_batch_add_word(batch, spell(number, &spelling), NULL);
}

Text names_text(const Names *names, uint32_t index, Spelling *spelling)
{
    if (index < names->dense)
        return spell(index, spelling);
    const NameKey *key = &names->keys[index - names->dense];
    if (key->words[2] == NUMBER_TAG)
        return spell(key->words[0], spelling);
    if (key->words[2] == LONG_TAG)
        return long_text(names, key->words[1]);
    Text text = {memcpy(spelling->digits, key, sizeof *key), sizeof *key};
    while (text.length && !text.bytes[text.length - 1])
        text.length--;
    return text;
}

void names_fetch(const Names *names, uint32_t later, uint32_t sooner)
{
    if (later >= names->dense)
        prefetch(&names->keys[later - names->dense]);
    if (sooner >= names->dense && names->keys[sooner - names->dense].words[2] == LONG_TAG)
        prefetch(long_name_at(names, names->keys[sooner - names->dense].words[1]));
}
