#include "core/names.h"

#include "base/hash.h"
#include "base/random.h"

enum { MAX_NUMBER_DIGITS = 9, LARGEST_NUMBER = 999999999, FETCH_LAG = 32 };
enum { NAMES_WORTH_A_THREAD = 1 << 14 };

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
enum { NAME_UNIT = 4, CHUNK_UNITS = HUGE_PAGE / NAME_UNIT };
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

void names_init(Names *names, uint32_t dense)
{
    *names = (Names){.dense = dense};
}

void names_seal(Names *names)
{
    g_clear_pointer(&names->slots, array_free);
    g_clear_pointer(&names->spare, array_free);
    names->slot_count = 0;
}

void names_clear(Names *names)
{
    g_clear_pointer(&names->chunks, g_ptr_array_unref);
    array_free(names->spare);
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

/* Makes sure that the last chunk has room for so many long names, of that many bytes in all. */
static bool reserve_storage(Names *names, size_t count, size_t bytes, GError **error)
{
    const size_t needed = bytes ? bytes + count * (sizeof(LongName) + NAME_UNIT) : 0;
    if (names->chunk_used + needed <= array_bytes(last_chunk(names)))
        return true;
    if (names->chunks->len == MAX_CHUNKS)
        return fail(error, GRIDREC_ERROR_INVALID, "found more names than fit the limit of 16 GiB");
    char *chunk =
        array_new(char, CLAMP(2 * array_bytes(last_chunk(names)), needed, HUGE_PAGE), error);
    if (chunk) {
        g_ptr_array_add(names->chunks, chunk);
        names->chunk_used = 0;
    }
    return chunk;
}

/* Copies a long name to storage that never moves, and returns its address. */
static uint32_t store(Names *names, Text word)
{
    const size_t offset = names->chunk_used;
    names->chunk_used += (sizeof(LongName) + word.length + NAME_UNIT - 1) / NAME_UNIT * NAME_UNIT;
    assert(names->chunk_used <= array_bytes(last_chunk(names)));
    LongName *name = (void *)(last_chunk(names) + offset);
    name->length = (uint16_t)word.length;
    memcpy(name->bytes, word.bytes, word.length);
    return (names->chunks->len - 1) * CHUNK_UNITS + (uint32_t)(offset / NAME_UNIT);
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
static bool make_room(Names *names, size_t more, size_t long_bytes, GError **error)
{
    assert(more <= NAME_BATCH && (names->slots || !names->hashed));
    if (!names->chunks)
        open_storage(names);
    const size_t expected = NAME_BATCH + (names->slots ? (size_t)names->expected : NAME_BATCH);
    const size_t room = MAX(names->slot_count, expected);
    return reserve_storage(names, more, long_bytes, error) &&
           ((names->slots && 2 * (names->hashed + more) <= names->slot_count) ||
            (array_reserve(&names->keys, room, error) && rehash(names, 2 * room, error)));
}

/* `word` matters only for a long name. */
static inline uint32_t find_or_add(Names *names, NameKey key, size_t at, Text word)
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
        if (is_long)
            key.words[1] = store(names, word);
        names->keys[names->hashed] = key;
        *slot = (NameSlot){key, ++names->hashed};
    }
    return names->dense + slot->rank - 1;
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
    if (!check_length(word, error) ||
        !make_room(names, 1, key.words[2] == LONG_TAG ? word.length : 0, error))
        return false;
    if (key.words[2] == LONG_TAG)
        key.words[0] = keyed_hash(names->secret, word);
    *index = find_or_add(names, key, first_slot(names, key), word);
    return true;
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

/* The table must have room. */
static void look_up(Names *names, NameBatch *batch, uint32_t *indices)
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
        indices[sought[due].position] = find_or_add(names, key, sought[due].slot, word);
    }
}

/* A few odd names among dense ones must not make the table grow. */
static bool make_room_for(Names *names, const NameBatch *batch, GError **error)
{
    size_t count = 0;
    for (size_t i = 0; i < batch->count; i++)
        count += !is_dense(names, batch->keys[i]);
    return !count || make_room(names, count, batch->used, error);
}

bool names_add_batch(Names *names, NameBatch *batch, uint32_t *indices, GError **error)
{
    if (!make_room_for(names, batch, error))
        return false;
    look_up(names, batch, indices);
    return true;
}

typedef struct {
    Names *names;
    NameSource from;
    NameBatch *next;
    uint32_t *indices;
} Relay;

static void fill_or_look_up(void *data, size_t index)
{
    const Relay *relay = data;
    if (index == 0)
        relay->from.fill(relay->from.source, relay->next);
    else
        look_up(relay->names, relay->names->spare, relay->indices);
}

bool names_add_stream(Names *names, NameBatch **batch, NameSource from, NameSink to, Team *team,
                      GError **error)
{
    uint32_t indices[NAME_BATCH];
    for (from.fill(from.source, *batch); (*batch)->count == NAME_BATCH;) {
        if (!array_reserve(&names->spare, 1, error) || !make_room_for(names, *batch, error))
            return false;
        NameBatch *const empty = names->spare;
        names->spare = *batch;
        *batch = empty;
        team_run(names->hashed < NAMES_WORTH_A_THREAD ? NULL : team, 2, fill_or_look_up,
                 &(Relay){names, from, empty, indices});
        if (!to.take(to.sink, indices, NAME_BATCH, error))
            return false;
    }
    return true;
}

bool name_batch_add_word(NameBatch *batch, Text word, GError **error)
{
    if (!check_length(word, error))
        return false;
    NameKey key = key_of(word);
    if (key.words[2] == LONG_TAG) {
        key.words[1] = (uint32_t)batch->used;
        memcpy(batch->bytes + batch->used, word.bytes, word.length);
        batch->used += word.length;
    }
    batch->keys[batch->count++] = key;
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
