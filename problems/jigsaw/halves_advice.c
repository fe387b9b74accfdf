/* Guesses from the labels of an impossible puzzle how they were meant to meet. */
#include "halves.h"

#include "io/expect.h"

/* A label may lack its other half, so marks are sought from several. */
enum { SAMPLES = 8 };

/* Half of the labels at least must have found their other half. */
static bool are_enough(size_t pairs, size_t count)
{
    return pairs && 4 * pairs >= count;
}

static bool look_signed(const char *const *labels, size_t count)
{
    size_t pairs = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; labels[i][0] == '-' && j < count; j++)
            pairs += g_str_equal(labels[i] + 1, labels[j] + (labels[j][0] == '+'));
    return are_enough(pairs, count);
}

static bool look_halved(Halving halving, const char *const *labels, size_t count)
{
    if (count_halves(&halving, labels, count) < count)
        return false;
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t pairs = 0;
    for (size_t i = 0; i < count; i++)
        pairs += !g_hash_table_add(stems, stem_of(&halving, labels[i]));
    return are_enough(pairs, count);
}

/* What is left of two labels without their common start, which stops after its last separator if
 * it has one: cat-top and cat-tail leave top and tail. The marks are empty if they share nothing.
 */
static Halving differing_ends(const char *a, const char *b)
{
    size_t common = 0;
    size_t words = 0;
    while (a[common] && g_utf8_get_char(a + common) == g_utf8_get_char(b + common)) {
        words = g_ascii_ispunct(a[common]) ? common + 1 : words;
        common += (size_t)g_utf8_skip[(guchar)a[common]];
    }
    common = words ? words : common;
    return (Halving){BY_ENDS, {text_of(common ? a + common : ""), text_of(b + common)}};
}

/* The argument of --pair that fits the labels' ends, or NULL. */
static char *find_marks(const char *const *labels, size_t count)
{
    for (size_t i = 0; i < MIN(count, SAMPLES); i++) {
        for (size_t j = i + 1; j < count; j++) {
            const Halving halving = differing_ends(labels[i], labels[j]);
            const Text *marks = halving.marks;
            if (marks[0].length && marks[1].length && !strchr(marks[0].bytes, ':') &&
                !strchr(marks[1].bytes, ':') && look_halved(halving, labels, count))
                return g_strconcat(marks[0].bytes, ":", marks[1].bytes, NULL);
        }
    }
    return NULL;
}

static char *find_marks_at_starts(const char *const *labels, size_t count)
{
    g_autoptr(GPtrArray) reversed = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < count; i++)
        g_ptr_array_add(reversed, g_utf8_strreverse(labels[i], -1));
    g_autofree char *marks = find_marks((const char *const *)reversed->pdata, count);
    if (!marks)
        return NULL;
    const Halving halving = halving_of(marks);
    g_autofree char *first = g_utf8_strreverse(marks, (gssize)halving.marks[0].length);
    g_autofree char *second = g_utf8_strreverse(halving.marks[1].bytes, -1);
    return g_strconcat(first, ":", second, NULL);
}

char *halves_advice(const char *const *labels, size_t count)
{
    if (look_signed(labels, count))
        return g_strdup("--signed makes a label meet its negative");
    if (look_halved(halving_of("case"), labels, count))
        return g_strdup("--pair case makes upper case meet lower");
    size_t numbers = 0;
    while (numbers < count && parse_integer(text_of(labels[numbers]), &(int64_t){0}))
        numbers++;
    if (numbers == count)
        return NULL;

    /* With just two animals, either end of a label may tell the half. */
    g_autofree char *ends = find_marks(labels, count);
    g_autofree char *starts = find_marks_at_starts(labels, count);
    if (!ends && !starts)
        return NULL;
    return g_strdup_printf(
        "--pair %s%s%s makes such halves meet", excerpt(text_of(ends ? ends : "")).string,
        ends && starts ? " or --pair " : "", excerpt(text_of(starts ? starts : "")).string);
}
