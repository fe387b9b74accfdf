/* Tells from its first lines how a file of pieces is laid out. The contest's form, a header and
 * then labels with line breaks anywhere, wins wherever the number of words fits it, unless
 * they stand in brackets. */
#include "pieces.h"

#include "io/table.h"

#include <inttypes.h>

enum { HEAD_ROWS = 16, HEAD_BYTES = 4096, LEAST_BLOCK = 64 };

typedef struct {
    const PieceSource *source;
    Text ahead;
    PieceRow rows[HEAD_ROWS + 1]; /* an empty one follows the last */
} Head;

static const Monitor UNMONITORED = {0};

static void look_at(Tokenizer *look, Text text, const PieceSource *source)
{
    tokenizer_init(look, source_of_text("", text), text.length + LEAST_BLOCK, &UNMONITORED);
    look->hash_is_text = source->input->hash_is_text;
}

/* A fault is left for the real reading to report. */
static void read_head(Head *head)
{
    const Text start = {head->ahead.bytes, MIN(head->ahead.length, HEAD_BYTES)};
    const Place first = tokenizer_place(head->source->input);
    g_auto(Tokenizer) look = {0};
    look_at(&look, start, head->source);
    look.line = first.line;
    size_t count = 0;
    while (count < HEAD_ROWS && piece_row_read(&head->rows[count], &look, NULL) &&
           head->rows[count].count)
        count++;
    const bool is_last_cut = count > 1 && count < HEAD_ROWS && start.length < head->ahead.length;
    head->rows[count - is_last_cut].count = 0;
    head->rows[0].places[0] = first;
}

/* What is in view, if it is taken for a header and labels. */
typedef struct {
    uint64_t words;     /* after the header, or in all if there is none */
    uint64_t announced; /* pieces; 0 without a header */
} Tally;

static Tally tally(const Head *head, bool has_header)
{
    g_auto(Tokenizer) look = {0};
    look_at(&look, head->ahead, head->source);
    uint32_t first = 0;
    if (has_header && !expect_header(&look, &(Range){"", 1, MAX_VERTICES}, 1, &first, NULL))
        return (Tally){0};
    const uint64_t line = look.line;
    uint64_t words = 0;
    uint64_t beside = 0;
    int64_t width = 0;
    for (Token word; tokenizer_next(&look, &word, NULL) && word.text.bytes; words++) {
        beside += has_header && word.place.line == line;
        if (!words && !parse_integer(word.text, &width))
            width = 0;
    }
    if (beside % PIECE_SIDES == 1 && width > 0 && width <= MAX_VERTICES &&
        words != (uint64_t)first * PIECE_SIDES)
        return (Tally){words - 1, first * (uint64_t)width};
    return (Tally){words, first};
}

static bool fits_contest(const Head *head)
{
    const Tally found = tally(head, true);
    const uint64_t demanded = pieces_demanded(head->source->rules);
    return found.announced && found.words == found.announced * PIECE_SIDES &&
           (!demanded || demanded == found.announced);
}

static size_t count_integers(const PieceRow *row)
{
    size_t count = 0;
    int64_t value = 0;
    for (size_t i = 0; i < MIN(row->count, ROW_WORDS); i++)
        count += parse_integer(text_in(row->words[i]), &value);
    return count;
}

static bool is_header(const Head *head, const PieceRow *row)
{
    if (count_integers(row) != row->count)
        return false;
    if (!row->is_packed)
        return row->count <= 2;
    /* Four digits may as well be a piece. */
    if (!row[1].is_packed)
        return row[1].count > 0;
    const Tally found = tally(head, true);
    if (found.announced && found.announced == pieces_demanded(head->source->rules))
        return found.words >= found.announced;
    return row->words[0]->str[0] != '0' && found.announced && found.announced == found.words;
}

static const PieceRow *find_header(const Head *head)
{
    for (const PieceRow *row = head->rows; row->count; row++) {
        if (is_header(head, row))
            return row;
        if (count_integers(row) == MIN(row->count, ROW_WORDS))
            break;
    }
    return NULL;
}

/* Whether the row ends with the names of the four sides; `order` gets their letters. */
static bool names_sides(const PieceRow *row, char order[PIECE_SIDES + 1])
{
    static const char *const patterns[PIECE_SIDES] = {
        "^([ntu]|(.*[^a-z])?(north|top|up|upper)([^a-z].*)?)$",
        "^([wl]|(.*[^a-z])?(west|left)([^a-z].*)?)$",
        "^([sbd]|(.*[^a-z])?(south|bottom|down|lower)([^a-z].*)?)$",
        "^([er]|(.*[^a-z])?(east|right)([^a-z].*)?)$",
    };
    if (row->count < PIECE_SIDES || row->count > ROW_WORDS || count_integers(row))
        return false;
    unsigned seen = 0;
    for (size_t i = 0; i < PIECE_SIDES; i++) {
        const Text title = text_in(row->words[row->count - PIECE_SIDES + i]);
        size_t side = 0;
        while (side < PIECE_SIDES && !text_matches(title, patterns[side]))
            side++;
        if (side == PIECE_SIDES)
            return false;
        order[i] = CONTEST_SIDES[side];
        seen |= 1U << side;
    }
    return count_bits(seen) == PIECE_SIDES;
}

static bool recurs_below(const PieceRow *first)
{
    for (const PieceRow *row = first + 1; row->count; row++)
        for (size_t i = 0; i < MIN(row->count, ROW_WORDS) * first->count; i++)
            if (g_string_equal(row->words[i / first->count], first->words[i % first->count]))
                return true;
    return false;
}

/* Words above nothing but numbers are titles, whatever they say. */
static bool heads_numbers(const PieceRow *first)
{
    bool are_numbers = first[1].count && !first->is_packed && first->count >= PIECE_SIDES &&
                       first->count <= ROW_WORDS && !count_integers(first);
    for (const PieceRow *row = first + 1; row->count; row++)
        are_numbers &= count_integers(row) == row->count;
    return are_numbers;
}

static bool is_numbered(const PieceRow *first)
{
    double last = -1;
    for (const PieceRow *row = first; row->count; row++)
        if (!numbers_next_row(text_in(row->words[0]), false, &last))
            return false;
    return true;
}

/* A title above the header is only skipped, but not in silence if it contradicts the order. */
static void note_titles(const Head *head, const PieceRow *end)
{
    const char *sides = sides_of(head->source->rules);
    char order[PIECE_SIDES + 1] = "";
    for (const PieceRow *row = head->rows; row < end; row++)
        if (names_sides(row, order) && !g_str_equal(order, sides))
            monitor_note(
                head->source->monitor,
                "%s:%" PRIu64 ": the title lists the sides as %s, but they are read as %s; "
                "--sides %s follows the title",
                head->source->input->source.name, row->places[0].line, order, sides, order);
}

/* Sets `has_titles` if the row is no piece. Titles must agree with --sides, in which turns count.
 */
static bool find_titles(FileShape *shape, const Head *head, const PieceRow *row, GError **error)
{
    const PieceSource *source = head->source;
    char order[PIECE_SIDES + 1] = "";
    const bool has_names = names_sides(row, order);
    if ((!has_names && (shape->has_header || !heads_numbers(row))) || fits_contest(head))
        return true;
    if (recurs_below(row)) {
        const Tally found = tally(head, shape->has_header);
        const uint64_t count = shape->has_header ? found.announced : pieces_demanded(source->rules);
        if (!count)
            return fail_at(source->input, row->places[0], error,
                           "found a line that may be titles or a piece, expected the number of "
                           "pieces above it to tell which");
        if (found.words == count * (row->is_packed ? 1 : row->count))
            return true;
    }
    shape->has_titles = true;
    if (!has_names)
        return source->rules->sides ||
               fail_at(source->input, row->places[0], error,
                       "found titles that do not tell the order of the sides, expected --sides "
                       "with it, such as NESW for clockwise");
    return g_str_equal(order, sides_of(source->rules)) ||
           fail_at(source->input, row->places[0], error,
                   "found titles in the order %s, expected %s; --sides %s reads this file", order,
                   sides_of(source->rules), order);
}

static void shape_below_header(FileShape *shape, const Head *head, const PieceRow *first,
                               bool is_open_ended)
{
    if (first->is_packed && !fits_contest(head)) {
        const Tally found = tally(head, true);
        shape->is_packed = is_open_ended || found.words == found.announced + shape->has_titles;
        shape->columns = shape->is_packed ? PIECE_SIDES : 0;
        if (!shape->is_packed)
            shape->hint = "if each word is a piece of four letters, the header miscounts them";
    } else if (first->count == ROW_WORDS && !fits_contest(head)) {
        if (is_open_ended || is_numbered(first))
            shape->columns = ROW_WORDS;
        else
            shape->hint = "of five columns, the first must number the pieces in order, from 0 or 1";
    } else if (first->count == PIECE_SIDES && !first->is_packed && is_open_ended) {
        shape->columns = PIECE_SIDES;
    }
}

static bool find_shape(FileShape *shape, const Head *head, GError **error)
{
    const Rules *rules = head->source->rules;
    const PieceRow *header = find_header(head);
    const PieceRow *first = header ? header + 1 : head->rows;
    const bool is_table = first->count == PIECE_SIDES || first->count == ROW_WORDS;
    *shape = (FileShape){.has_header = header || !is_table || fits_contest(head)};
    if (shape->has_header)
        note_titles(head, header ? header : first + 1);
    if (shape->has_header && !header)
        return true;
    if (!header && !rules->size.row && !rules->is_partial) {
        shape->has_header = true;
        shape->hint = "a file without a header needs --size HxW or --partial";
        return true;
    }
    if (!find_titles(shape, head, first, error))
        return false;
    first += shape->has_titles;
    if (header) {
        shape_below_header(shape, head, first, header->count == 2 && rules->is_partial);
    } else {
        shape->columns = first->count == ROW_WORDS ? ROW_WORDS : PIECE_SIDES;
        shape->is_packed = first->is_packed;
    }
    return true;
}

static bool is_list(const Head *head)
{
    const Text start = {head->ahead.bytes, MIN(head->ahead.length, HEAD_BYTES)};
    if (!memchr(start.bytes, '(', start.length) && !memchr(start.bytes, '[', start.length) &&
        !memchr(start.bytes, '{', start.length))
        return false;
    g_auto(Tokenizer) look = {0};
    look_at(&look, start, head->source);
    return looks_like_list(&look);
}

bool file_shape_find(FileShape *shape, const PieceSource *source, GError **error)
{
    Head head = {.source = source};
    if (!tokenizer_peek(source->input, &head.ahead, error))
        return false;
    if (is_list(&head)) {
        *shape = (FileShape){.is_list = true, .has_header = g_ascii_isdigit(*head.ahead.bytes)};
        return true;
    }
    read_head(&head);
    const bool is_found = find_shape(shape, &head, error);
    for (size_t i = 0; i < HEAD_ROWS; i++)
        piece_row_clear(&head.rows[i]);
    return is_found;
}
