#include "halves.h"

Halving halving_of(const char *pair)
{
    const char *colon = strchr(pair, ':');
    return colon ? (Halving){BY_ENDS, {{pair, (size_t)(colon - pair)}, text_of(colon + 1)}}
                 : (Halving){.marking = BY_CASE};
}

static bool has_mark(const Halving *halving, const char *label, int half)
{
    const Text mark = halving->marks[half];
    const size_t length = strlen(label);
    return length >= mark.length &&
           memcmp(label + (halving->marking == BY_ENDS ? length - mark.length : 0), mark.bytes,
                  mark.length) == 0;
}

/* One capital is enough, so that Cat meets cat. */
static int half_by_case(const char *label)
{
    int half = -1;
    for (Text rest = text_of(label); rest.length && half != 0;) {
        const gunichar character = text_take_character(&rest);
        half = g_unichar_isupper(character) ? 0 : g_unichar_islower(character) ? 1 : half;
    }
    return half;
}

int half_of(const Halving *halving, const char *label)
{
    if (halving->marking == BY_CASE)
        return half_by_case(label);
    /* The longer mark goes first, since female also ends with male. */
    const int longer = halving->marks[1].length > halving->marks[0].length;
    return has_mark(halving, label, longer)    ? longer
           : has_mark(halving, label, !longer) ? !longer
                                               : -1;
}

char *stem_of(const Halving *halving, const char *label)
{
    if (halving->marking == BY_CASE)
        return g_utf8_casefold(label, -1);
    const size_t mark = halving->marks[half_of(halving, label) == 1].length;
    return g_strndup(label + (halving->marking == BY_STARTS ? mark : 0), strlen(label) - mark);
}

size_t count_halves(const Halving *halving, const char *const *labels, size_t count)
{
    size_t halves = 0;
    while (halves < count && half_of(halving, labels[halves]) >= 0)
        halves++;
    return halves;
}

size_t halving_settle(Halving *halving, const char *const *labels, size_t count)
{
    Halving by_starts = *halving;
    by_starts.marking = BY_STARTS;
    if (halving->marking == BY_ENDS &&
        count_halves(&by_starts, labels, count) > count_halves(halving, labels, count))
        *halving = by_starts;
    return count_halves(halving, labels, count);
}
