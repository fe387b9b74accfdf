#include "core/names.h"
#include "support/support.h"

static uint32_t add(Names *names, const char *word)
{
    uint32_t index = 0;
    require(names_add_word(names, text_of(word), &index, NULL));
    return index;
}

START_TEST(dense_numbers_are_their_own_index)
{
    g_auto(Names) names = {0};
    names_init(&names, 100);
    ck_assert_uint_eq(add(&names, "99"), 99);
    ck_assert_uint_eq(add(&names, "100"), 100);
    ck_assert_uint_eq(add(&names, "007"), 101);
    ck_assert_uint_eq(add(&names, "-5"), 102);
    uint32_t indices[3] = {0};
    g_autofree NameBatch *batch = g_new0(NameBatch, 1);
    name_batch_add_number(batch, -5);
    name_batch_add_number(batch, 7);
    name_batch_add_number(batch, INT64_MIN);
    ck_assert(names_add_batch(&names, batch, indices, NULL));
    ck_assert(indices[0] == 102 && indices[1] == 7 && indices[2] == 103);
}
END_TEST

START_TEST(names_come_back_as_they_went_in)
{
    enum { COUNT = 30000 };
    g_auto(Names) names = {0};
    names_init(&names, 0);
    for (uint32_t i = 0; i < 2 * COUNT; i++) {
        g_autofree char *word = g_strdup_printf("%0*u", (int)(i % COUNT % 23), i % COUNT * 7919);
        Spelling spelling;
        require(add(&names, word) == i % COUNT);
        require(text_equal(names_text(&names, i % COUNT, &spelling), text_of(word)));
    }
}
END_TEST

START_TEST(the_length_limit_is_exact)
{
    g_auto(Names) names = {0};
    g_autofree char *word = g_strnfill(MAX_NAME_LENGTH + 1, 'x');
    uint32_t index = 0;
    ck_assert(names_add_word(&names, text_of(word + 1), &index, NULL));
    ck_assert(!names_add_word(&names, text_of(word), &index, NULL));
}
END_TEST

SUITE(dense_numbers_are_their_own_index, names_come_back_as_they_went_in, the_length_limit_is_exact)
