#include "io/table.h"
#include "support/support.h"

/* `want` has a bar after each field, and a slash after each row. */
static void expect_rows(const char *text, char delimiter, const char *want)
{
    g_auto(Tokenizer) input = {0};
    g_auto(Row) row = {0};
    g_autoptr(GString) got = g_string_new(NULL);
    tokenizer_init(&input, source_of_text("t", text_of(text)), BLOCK_BYTES, &NO_MONITOR);
    for (;;) {
        require(table_read_row(&row, &input, (Syntax){delimiter, NULL}, NULL));
        if (!row.count)
            break;
        for (size_t i = 0; i < row.count; i++)
            g_string_append_c(
                g_string_append_len(got, row.fields[i].bytes, (gssize)row.fields[i].length), '|');
        g_string_append_c(got, '/');
    }
    ck_assert_str_eq(got->str, want);
}

START_TEST(fields_lose_their_padding_and_quotes)
{
    expect_rows(" a , b c ,,d,,\n", ',', "a|b c||d|/");
    expect_rows("\"a,b\",\"say \"\"hi\"\"\",\" c \"\n", ',', "a,b|say \"hi\"| c |/");
    expect_rows("\"a\"b,c\n", ',', "\"a\"b|c|/");
    expect_rows("\ta\t\tb\n", '\t', "|a||b|/");
    expect_rows("a, b;\t c\n", ' ', "a|b|c|/");
    expect_rows("\"a\n\nb\",c\nd,e\n", ',', "a\n\nb|c|/d|e|/");
}
END_TEST

START_TEST(brackets_keep_a_field_whole_if_they_close)
{
    expect_rows("(0, 1),[2,{3,4}]\n", ',', "(0, 1)|[2,{3,4}]|/");
    expect_rows("(0, 1) (1, 1)\n", ' ', "(0, 1)|(1, 1)|/");
    expect_rows("(0,1\n", ',', "(0|1|/");
}
END_TEST

/* The first row makes room, so that the later ones can take the shortcut for plain lines. */
START_TEST(plain_lines_split_as_the_first_does)
{
    expect_rows("a,-1.5\na,-1.5\na,-1.5,\na,,b\n", ',', "a|-1.5|/a|-1.5|/a|-1.5|/a||b|/");
}
END_TEST

START_TEST(comments_are_passed_but_rows_with_a_mark_are_not)
{
    expect_rows("# a,b\n% c\n// d\n\n#1,a\n#,b\n", ',', "#1|a|/#|b|/");
    expect_rows("#1 a\nb c # d\n", ' ', "b|c|/");

    g_auto(Tokenizer) input = {0};
    g_auto(Row) row = {0};
    g_autoptr(GString) comment = g_string_new(NULL);
    tokenizer_init(&input, source_of_text("t", text_of("# old\n# x y\n1 2\n")), BLOCK_BYTES,
                   &NO_MONITOR);
    require(table_read_commented_row(&row, &input, (Syntax){' ', NULL}, comment, NULL));
    require(row.count == 2 && row.line.place.line == 3);
    ck_assert_str_eq(comment->str, "# x y");
}
END_TEST

START_TEST(an_open_quote_is_reported_where_its_row_starts)
{
    g_auto(Tokenizer) input = {0};
    g_auto(Row) row = {0};
    g_autoptr(GError) error = NULL;
    tokenizer_init(&input, source_of_text("t", text_of("\na,\"b\nc\n")), BLOCK_BYTES, &NO_MONITOR);
    require(!table_read_row(&row, &input, (Syntax){',', NULL}, &error));
    ck_assert_str_eq(error->message, "t:2:1: found a quote that is never closed");
}
END_TEST

/* Wants numbers, and prefers more columns. */
static bool judge_numbers(const Sample *sample, G_GNUC_UNUSED const void *data, Dialect *dialect,
                          GError **error)
{
    if (!sample_find_columns(sample, sample->options->columns, dialect, error))
        return false;
    for (size_t i = dialect->leading_rows; i < sample->count; i++) {
        const Row *row = &sample->rows[i];
        double value = 0;
        dialect->explained = i;
        dialect->merit = (double)row->count;
        for (size_t k = 0; k < row->count; k++) {
            if (!parse_decimal(row->fields[k], &value)) {
                g_set_error(error, GRIDREC_ERROR, GRIDREC_ERROR_INVALID, "found %s",
                            row->fields[k].bytes);
                return false;
            }
        }
    }
    return true;
}

static Dialect choose(const char *text, TableOptions options, GError **error)
{
    static const Syntax syntaxes[] = {{';', NULL}, {',', NULL}, {' ', NULL}, {0}};
    g_auto(Tokenizer) input = {0};
    g_auto(Row) row = {0};
    Dialect dialect = {0};
    tokenizer_init(&input, source_of_text("t", text_of(text)), BLOCK_BYTES, &NO_MONITOR);
    if (!table_choose_dialect(&input, &options, syntaxes, judge_numbers, NULL, &dialect, error))
        return (Dialect){0};
    /* Choosing has used up none of the input. */
    require(table_read_row(&row, &input, dialect.syntax, NULL) && row.line.place.line == 1);
    return dialect;
}

START_TEST(the_dialect_that_explains_most_is_chosen)
{
    const TableOptions guess = {0};
    require(choose("1,5;2,5\n3;4\n", guess, NULL).syntax.delimiter == ';');
    require(choose("1,2\n3,4\n", guess, NULL).syntax.delimiter == ',');
    require(choose("1,5 2,5\n3,5 4,5\n", guess, NULL).syntax.delimiter == ' ');
    require(choose("1, 2\n3, 4\n", guess, NULL).syntax.delimiter == ',');
    require(choose("1,2\n3,4\n", (TableOptions){.delimiter = ';'}, NULL).syntax.delimiter == ';');

    g_autoptr(GError) error = NULL;
    require(!choose("1,5 2\n3,5 4\n5,5 x\n", guess, &error).syntax.delimiter);
    ck_assert_str_eq(error->message, "found x");
}
END_TEST

START_TEST(a_named_column_finds_its_header)
{
    const char *text = "a title\nX,x,Y\n1,2,3\n4,5,6\n";
    const Dialect dialect = choose(text, (TableOptions){.columns = {"x", "y", "1"}}, NULL);
    require(dialect.has_header && dialect.leading_rows == 2);
    require(dialect.columns[0] == 1 && dialect.columns[1] == 2 && dialect.columns[2] == 0);

    g_autoptr(GError) error = NULL;
    require(!choose(text, (TableOptions){.columns = {"z"}}, &error).syntax.delimiter);
    assert_contains(error->message, "no column that is headed 'z'");
}
END_TEST

static char *written(const char *field, char delimiter)
{
    GString *string = g_string_new(NULL);
    g_autofree Writer *writer = writer_to_string(string);
    write_table_field(writer, text_of(field), delimiter);
    require(writer_flush(writer, NULL));
    return g_string_free(string, FALSE);
}

START_TEST(a_field_is_quoted_only_if_need_be)
{
    static const char *const cases[][2] = {
        {"a b", "a b"},       {"-1,5", "-1,5"},      {"+2e3", "+2e3"},     {" a", "\" a\""},
        {"a,=b", "\"a,=b\""}, {"=1+2", "\"'=1+2\""}, {"-inf", "\"'-inf\""}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *got = written(cases[i][0], ';');
        ck_assert_str_eq(got, cases[i][1]);
    }
}
END_TEST

START_TEST(a_written_field_reads_back)
{
    static const char alphabet[] = "a1 ,;\t\"\n.#";
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (size_t round = 0; round < 300; round++) {
        const char delimiter = ",;\t"[round % 3];
        char field[8] = "";
        for (size_t i = random_below(rand, sizeof field); i > 0; i--)
            field[i - 1] = alphabet[random_below(rand, sizeof alphabet - 1)];
        g_autofree char *spelled = written(field, delimiter);
        g_autofree char *line = g_strdup_printf("x%c%s%cy", delimiter, spelled, delimiter);
        g_auto(Row) row = {.line.text = text_of(line)};
        require(row_split_fields(&row, row.line.text, delimiter, NULL));
        ck_assert_msg(row.count == 3 && text_is(row.fields[1], field), "'%s' lost '%s'", line,
                      field);
    }
}
END_TEST

SUITE(fields_lose_their_padding_and_quotes, brackets_keep_a_field_whole_if_they_close,
      plain_lines_split_as_the_first_does, comments_are_passed_but_rows_with_a_mark_are_not,
      an_open_quote_is_reported_where_its_row_starts, the_dialect_that_explains_most_is_chosen,
      a_named_column_finds_its_header, a_field_is_quoted_only_if_need_be,
      a_written_field_reads_back)
