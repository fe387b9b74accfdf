#include "ninja.h"

#include "io/expect.h"

typedef struct {
    City *city;
    Tokenizer *input;
    size_t ends_missing;
    Vertex street[2]; /* a street whose ends came in different runs */
} Reader;

static void add_ends(Reader *reader, const Vertex *ends, size_t count)
{
    if (reader->ends_missing % 2) {
        reader->street[1] = *ends++;
        city_add_streets(reader->city, reader->street, 1);
        reader->ends_missing--;
        count--;
    }
    city_add_streets(reader->city, ends, count / 2);
    if (count % 2)
        reader->street[0] = ends[count - 1];
    reader->ends_missing -= count;
}

static bool add_token(Reader *reader, const Token *token, GError **error)
{
    const size_t streets = city_street_count(reader->city->size);
    if (!token->text.bytes)
        return fail_expecting(reader->input, token, error, "street %zu of %zu",
                              streets - (reader->ends_missing - 1) / 2, streets);
    Vertex end = NO_VERTEX;
    if (!token_in_range(reader->input, token, (Range){"a crossing", 1, reader->city->graph.order},
                        &end, error))
        return false;
    add_ends(reader, &end, 1);
    return true;
}

static bool read_some(Reader *reader, GError **error)
{
    NumberRun run;
    Token token;
    if (!tokenizer_numbers(reader->input, reader->ends_missing, &run, error))
        return false;
    if (run.count == 0)
        return tokenizer_next(reader->input, &token, error) && add_token(reader, &token, error);

    const bool are_crossings = run.least > 0 && run.most <= reader->city->graph.order;
    const size_t unknown =
        are_crossings ? run.count : city_find_unknown(reader->city, run.values, run.count);
    if (unknown < run.count) {
        token = tokenizer_token_in_run(reader->input, unknown);
        return add_token(reader, &token, error);
    }
    add_ends(reader, run.values, run.count);
    return true;
}

bool ninja_read(City *city, Tokenizer *input, GError **error)
{
    uint32_t size = 0;
    if (!expect_header(input, &(Range){"the city's size N", 1, MAX_CITY_SIZE}, 1, &size, error))
        return false;
    const size_t streets = city_street_count(size);
    if (!expect_room(input, streets, 2, "street", error) ||
        !city_init(city, size, input->monitor->team, error))
        return false;

    Reader reader = {.city = city, .input = input, .ends_missing = 2 * streets};
    while (reader.ends_missing)
        if (!read_some(&reader, error))
            return false;
    return expect_end(input, streets, "street", error);
}

/* The number of streets tells the city's size. */
bool ninja_take(City *city, NumberTable streets, const Monitor *monitor, GError **error)
{
    uint32_t size = 1;
    while (size < MAX_CITY_SIZE && city_street_count(size) < streets.rows)
        size++;
    const size_t count = city_street_count(size);
    if (streets.columns != 2 || count != streets.rows)
        return fail(
            error, GRIDREC_ERROR_INVALID,
            "found %zu streets of %zu crossings, expected 2N(N-1) pairs, such as %zu for N = %u",
            streets.rows, streets.columns, count, size);
    if ((count && !check_given(streets.items, "streets", error)) ||
        !city_init(city, size, monitor->team, error))
        return false;
    const size_t unknown = city_find_unknown(city, streets.items, 2 * count);
    if (unknown < 2 * count)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "found %u in street %zu, expected a crossing, from 1 to %u",
                    streets.items[unknown], unknown / 2 + 1, city->graph.order);
    for (size_t done = 0; done < count; done += ITEMS_A_REPORT) {
        if (!monitor_pass(monitor, "reading", done, count, error))
            return false;
        city_add_streets(city, streets.items + 2 * done, MIN(count - done, ITEMS_A_REPORT));
    }
    return true;
}
