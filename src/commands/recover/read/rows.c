/* One row of a graph's table: bringing it down to plain fields, and finding what is left over. */
#include "recover/read/table.h"

/* An arrow comes before any that it contains. Dashes, which names may hold, come last. */
enum { ARROWS_WITHOUT_DASHES = 10 };
static const char *const ARROWS[] = {"<->", "<=>", "-->", "--", "->", "<-", "=>",
                                     "→",   "←",   "↔",   "–",  "—",  "-",  NULL};

bool is_number(Text text)
{
    double value = 0;
    return parse_decimal(text, &value) && !g_ascii_isalpha(text.bytes[0]);
}

size_t row_width(const Row *row)
{
    return row->count - (row->count > 2 && text_starts_with(row->fields[row->count - 1], "{"));
}

/* What a field holds outside of brackets. */
typedef struct {
    size_t spaces, commas, colons, bars, dashes, groups;
    bool has_letters;
    bool has_leftover; /* a separator, an arrow or a bracket that no name would have */
} Marks;

static bool starts_with_arrow(Text text)
{
    for (size_t i = 0; i < ARROWS_WITHOUT_DASHES; i++)
        if (text_starts_with(text, ARROWS[i]))
            return true;
    return false;
}

static Marks find_marks(Text field)
{
    Marks marks = {0};
    int depth = 0;
    bool is_in_list = false;
    for (size_t i = 0; i < field.length; i++) {
        const char byte = field.bytes[i];
        if (g_ascii_isalnum(byte)) {
            marks.has_letters |= byte > '9';
        } else if (byte == '(' || byte == '[' || byte == '{') {
            marks.has_leftover |= depth > 0 && is_in_list;
            is_in_list = depth ? is_in_list : byte != '(';
            marks.groups += depth++ == 0;
        } else if (byte == ')' || byte == ']' || byte == '}') {
            marks.has_leftover |= --depth < 0;
        } else if (depth == 0) {
            marks.spaces += byte == ' ';
            marks.commas += byte == ',';
            marks.colons += byte == ':';
            marks.bars += byte == '|';
            marks.dashes += byte == '-' && i > 0 && g_ascii_isdigit(field.bytes[i - 1]);
            marks.has_leftover |= strchr(";\t", byte) || starts_with_arrow(text_after(field, i)) ||
                                  (i + 1 == field.length && strchr(":=<", byte)) ||
                                  text_starts_with(text_after(field, i), ": ") ||
                                  (byte == '-' && (field.length == 1 ||
                                                   (i && field.bytes[i - 1] == ' ' &&
                                                    text_starts_with(text_after(field, i), "- "))));
        }
    }
    marks.has_leftover |= depth > 0;
    return marks;
}

static bool is_enclosed(Text text, const char *brackets)
{
    return text.length >= 2 && text.bytes[0] == brackets[0] &&
           text.bytes[text.length - 1] == brackets[1];
}

static Text inside(Text text)
{
    return (Text){text.bytes + 1, text.length - 2};
}

static bool prepend_field(Row *row, Text field, const char *start, GError **error)
{
    if (!row_add(row, field, start, error))
        return false;
    const uint32_t offset = row->offsets[row->count - 1];
    memmove(row->fields + 1, row->fields, (row->count - 1) * sizeof(Text));
    memmove(row->offsets + 1, row->offsets, (row->count - 1) * sizeof(uint32_t));
    row->fields[0] = field;
    row->offsets[0] = offset;
    return true;
}

/* "name: a, b" or "name: [a, b]". Several words without the mark get an empty name. */
static bool split_list(Row *row, const char *mark, char delimiter, GError **error)
{
    const Text line = text_trimmed(row->line.text);
    const size_t at = find_outside_brackets(line, mark);
    if (at == line.length) {
        const size_t words = row->count;
        row->count = 1;
        return words == 1 || prepend_field(row, text_of(""), line.bytes, error);
    }
    const Text name = text_trimmed((Text){line.bytes, at});
    Text list = text_trimmed(text_after(line, at + strlen(mark)));
    list = is_enclosed(list, "[]") || is_enclosed(list, "{}") ? inside(list) : list;
    return row_split_fields(row, list, delimiter, error) &&
           prepend_field(row, is_enclosed(name, "\"\"") ? inside(name) : name, name.bytes, error);
}

static const char *colon_of(const Row *row)
{
    const Text line = text_trimmed(row->line.text);
    return find_outside_brackets(line, ": ") < line.length ? ": " : ":";
}

static bool split_at_colon_and_spaces(Row *row, GError **error)
{
    return split_list(row, colon_of(row), ' ', error);
}

static bool split_at_colon_and_commas(Row *row, GError **error)
{
    return split_list(row, colon_of(row), ',', error);
}

static bool split_at_arrow(Row *row, GError **error)
{
    return split_list(row, "->", ',', error);
}

bool syntax_marks_lists(Syntax syntax)
{
    return syntax.regroup == split_at_colon_and_spaces ||
           syntax.regroup == split_at_colon_and_commas || syntax.regroup == split_at_arrow;
}

bool check_list_separator(const Sample *sample, const Dialect *dialect, GError **error)
{
    const bool takes_commas = dialect->syntax.regroup == split_at_colon_and_commas;
    if (!takes_commas && dialect->syntax.regroup != split_at_colon_and_spaces)
        return true;
    g_autoptr(GHashTable) vertices = count_fields(sample, 0, &(size_t){0}, 1);
    const Row *spaced = NULL;
    bool needs_commas = false;
    bool has_spaced_vertex = false;
    for (const Row *row = sample->rows; row < sample->rows + sample->count; row++) {
        for (size_t i = 1; i < row->count && row->fields[0].length; i++) {
            const Text gap = {row->line.text.bytes + row->offsets[i - 1],
                              row->offsets[i] - row->offsets[i - 1]};
            const bool has_space = find_marks(row->fields[i]).spaces && !row_is_quoted(row, i);
            needs_commas |= i > 1 ? find_outside_brackets(gap, ",") < gap.length
                                  : find_marks(row->fields[0]).spaces && *gap.bytes != '"';
            has_spaced_vertex |= has_space && g_hash_table_contains(vertices, row->fields[i].bytes);
            spaced = spaced || !has_space ? spaced : row;
        }
    }
    return (needs_commas == takes_commas && (!spaced || has_spaced_vertex)) ||
           fail_at(sample->input, (spaced ? spaced : sample->rows)->line.place, error,
                   "found neighbours that commas or spaces may separate; use one of them "
                   "throughout, and quote names that have spaces");
}

static bool drop_arrow(Row *row, GError **error)
{
    (void)error;
    if (row->count <= 2 || g_ascii_isalnum(*row->fields[1].bytes) ||
        !text_is_among(row->fields[1], ARROWS))
        return true;
    row->count--;
    memmove(row->fields + 1, row->fields + 2, (row->count - 1) * sizeof(Text));
    memmove(row->offsets + 1, row->offsets + 2, (row->count - 1) * sizeof(uint32_t));
    return true;
}

/* "a-b", "a->b" or "(a, b)". Any other row is left as one field, which is no edge. */
static bool split_word(Row *row, GError **error)
{
    const Text word = row->fields[0];
    if (row->count > 2 && text_is_among(row->fields[1], ARROWS))
        return drop_arrow(row, error);
    if (row_find_title(row, ARROWS, &(size_t){0}))
        return true;
    if (row->count > 1) {
        row->fields[0] = text_trimmed(row->line.text);
        row->count = 1;
        return true;
    }
    if (row_is_quoted(row, 0))
        return true;
    if ((is_enclosed(word, "()") || is_enclosed(word, "[]")) && find_marks(word).groups == 1)
        return row_split_fields(row, inside(word), ',', error);
    for (const char *const *arrow = ARROWS; *arrow; arrow++) {
        const size_t at = find_outside_brackets(word, *arrow);
        if (at == word.length)
            continue;
        const Text rest = text_after(word, at + strlen(*arrow));
        if (!at || !rest.length || find_outside_brackets(rest, *arrow) < rest.length)
            break;
        row->fields[0].length = at;
        return row_add(row, rest, rest.bytes, error);
    }
    return true;
}

const Syntax GRAPH_SYNTAXES[] = {
    {' ', split_at_colon_and_commas},
    {' ', split_at_colon_and_spaces},
    {' ', split_at_arrow},
    {'\t', NULL},
    {';', NULL},
    {',', NULL},
    {'|', NULL},
    {' ', split_word},
    {' ', drop_arrow},
    {0},
};

bool has_edge_marks(Text line)
{
    return text_matches(line,
                        "\\w\\s*(--|<?->|<-)\\s*\\w|[[({][^])}]*\\d[^])}]*$|\\[\\s*[[(]|: *\\[");
}

static bool has_same_gaps(Marks a, Marks b)
{
    return a.spaces == b.spaces && a.commas == b.commas && a.colons == b.colons &&
           a.dashes == b.dashes;
}

/* Two names may both be like "0 1" or "0,1". If only one is, a separator was missed. */
static bool are_alike(const Text ends[2], const Marks marks[2], const Dialect *dialect)
{
    const bool is_spaced = dialect->syntax.delimiter == ' ' && !syntax_marks_lists(dialect->syntax);
    bool is_alike =
        marks[0].bars == marks[1].bars && (!is_spaced || marks[0].commas == marks[1].commas);
    for (size_t i = 0; i < 2; i++) {
        const Text other = ends[1 - i];
        if (!marks[i].has_letters && g_ascii_isdigit(ends[i].bytes[ends[i].length - 1]) &&
            (g_ascii_isdigit(*other.bytes) || (!dialect->has_header && marks[1 - i].spaces &&
                                               g_ascii_isdigit(other.bytes[other.length - 1]))))
            is_alike &= has_same_gaps(marks[0], marks[1]);
    }
    if (syntax_marks_lists(dialect->syntax))
        is_alike &=
            marks[0].colons == marks[1].colons && marks[0].commas == marks[1].commas &&
            (dialect->syntax.regroup != split_at_arrow || !(marks[0].spaces + marks[1].spaces));
    return is_alike;
}

static bool check_ends(const Row *row, const size_t columns[2], const Tokenizer *input,
                       const Dialect *dialect, GError **error)
{
    const Text ends[2] = {row->fields[columns[0]], row->fields[columns[1]]};
    if (text_is_plain(ends[0]) && text_is_plain(ends[1]))
        return true;
    const Marks marks[2] = {find_marks(ends[0]), find_marks(ends[1])};
    const bool is_quoted[2] = {row_is_quoted(row, columns[0]), row_is_quoted(row, columns[1])};
    for (size_t i = 0; i < 2; i++)
        if (!is_quoted[i] && (marks[i].has_leftover ||
                              (i == 1 && !is_quoted[0] && !are_alike(ends, marks, dialect))))
            return fail_at_field(row, columns[i], input, error,
                                 "one name%s; if it is one, quote it or give --delimiter",
                                 marks[i].has_leftover ? "" : " like the other end's");
    return true;
}

/* A further field must not be more of a name, another neighbour or another edge. */
static bool check_further_fields(const Row *row, const Tokenizer *input, const Dialect *dialect,
                                 GError **error)
{
    const Text end = row->fields[dialect->columns[1]];
    const bool are_numbered = is_integer(row->fields[dialect->columns[0]]) && is_integer(end);
    const Marks own = find_marks(end);
    const bool is_compound = own.groups || own.dashes || (own.spaces && !own.has_letters);
    for (size_t i = dialect->columns[1] + 1; i < row_width(row); i++) {
        const Text field = row->fields[i];
        if (!field.length || row_is_quoted(row, i))
            continue;
        const Marks marks = find_marks(field);
        if ((marks.has_leftover && dialect->syntax.delimiter == ' ' && !marks.groups) ||
            (is_compound && marks.groups == own.groups && has_same_gaps(marks, own) &&
             *field.bytes != '{' && marks.has_letters == own.has_letters))
            return fail_at_field(row, i, input, error,
                                 "one edge a line; give --delimiter, or --columns for its ends");
        if (i >= dialect->width && !marks.groups &&
            !(is_number(field)
                  ? dialect->form & FORM_WEIGHTS && (are_numbered || i == dialect->width)
                  : are_numbered))
            return fail_at_field(
                row, i, input, error,
                "rows that are each one edge; use --columns if the first two fields are its "
                "ends, --delimiter if names have spaces, or else --from adjlist or metis");
    }
    return true;
}

bool check_graph_row(const Row *row, const Tokenizer *input, const TableHints *hints,
                     const Dialect *dialect, GError **error)
{
    const bool is_trusted = hints->options->delimiter || has_titled_ends(dialect);
    if (dialect->form & FORM_LISTS) {
        bool is_sound = row->fields[0].length || fail_at_field(row, 0, input, error, "a vertex");
        for (size_t i = row->count > 1; is_sound && !is_trusted && i < row->count; i++)
            is_sound = text_starts_with(row->fields[i], "{")
                           ? fail_at_field(row, i, input, error,
                                           "a neighbour; save the graph as an edge list")
                           : !row->fields[i].length ||
                                 check_ends(row, (size_t[]){0, i}, input, dialect, error);
        return is_sound;
    }
    for (size_t i = 0; i < 2; i++)
        if (!row_field(row, dialect->columns[i]).length)
            return fail_at_field(
                row, dialect->columns[i], input, error, "the %s end of an edge%s",
                i ? "second" : "first",
                row->count == 1 ? "; use --delimiter, or for lone vertices --from adjlist" : "");
    if (has_titled_ends(dialect) && row->count > dialect->width)
        return fail_at_field(
            row, dialect->width, input, error,
            "no more fields than the header has; quote a name that holds the delimiter");
    const bool is_settled =
        hints->options->columns[0] || (dialect->has_header && dialect->syntax.delimiter != ' ');
    return (is_trusted || check_ends(row, dialect->columns, input, dialect, error)) &&
           (is_settled || row->count == 2 || check_further_fields(row, input, dialect, error));
}
