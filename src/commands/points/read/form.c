/* Where a table has its header, its coordinates and its names. */
#include "points/read/form.h"

enum { FEWEST_COUNTED = 3 };

static const Place START = {1, 1};

static bool starts_unit(Text text)
{
    return text.length && (text.bytes[0] == '(' || text.bytes[0] == '[');
}

/* Where spaces separate the fields, "x (mm)" is still one title. */
static bool join_units(Row *row, GError **error)
{
    (void)error;
    size_t last = 0;
    for (size_t i = 1; i < row->count; i++) {
        const char *line = row->line.text.bytes;
        if (starts_unit(row->fields[i]) && g_ascii_isalpha(line[row->offsets[last]]) &&
            !row_is_quoted(row, i)) {
            row->fields[last].length = row->offsets[i] + row->fields[i].length - row->offsets[last];
        } else {
            row->fields[++last] = row->fields[i];
            row->offsets[last] = row->offsets[i];
        }
    }
    row->count = MIN(row->count, last + 1);
    return true;
}

const Syntax POINT_SYNTAXES[] = {{'\t', NULL}, {';', NULL},       {',', NULL},
                                 {'|', NULL},  {' ', join_units}, {0}};

/* NumPy leaves the header's delimiter to its user, who often takes another. */
bool split_commented_header(Row *header, Text comment, Syntax syntax, size_t width, GError **error)
{
    const Syntax syntaxes[] = {syntax, {',', NULL}, {' ', join_units}};
    while (comment.length && strchr("#%/ \t", comment.bytes[0]))
        comment = text_after(comment, 1);
    header->line = (Token){comment, START};
    for (size_t i = 0; i < G_N_ELEMENTS(syntaxes); i++) {
        g_autoptr(GError) fault = NULL;
        if (row_split_fields(header, comment, syntaxes[i].delimiter, &fault) &&
            (!syntaxes[i].regroup || syntaxes[i].regroup(header, &fault)) && header->count == width)
            return true;
        if (g_error_matches(fault, GRIDREC_ERROR, GRIDREC_ERROR_SYSTEM)) {
            g_propagate_error(error, g_steal_pointer(&fault));
            return false;
        }
    }
    header->count = 0;
    return true;
}

typedef struct {
    const Sample *sample;
    const PointTableOptions *options;
    Sample comment; /* of one row if the comment above the table could be its header */
    size_t usual_width;
    Dialect *dialect;
} PointSample;

/* How surely a title names an axis. Only the surest kind that a header has counts. */
typedef enum { TITLE_BARE, TITLE_GEOGRAPHIC, TITLE_WITHIN, TITLE_KINDS } TitleKind;

static const char *const AXIS_WORDS[TITLE_KINDS][MAX_AXES][6] = {
    [TITLE_BARE] = {{"x"}, {"y"}, {"z"}},
    [TITLE_GEOGRAPHIC] = {{"lon", "long", "lng", "longitude", "decimallongitude"},
                          {"lat", "latitude", "decimallatitude"}},
    [TITLE_WITHIN] = {{"x", "centroid-1"}, {"y", "centroid-0"}, {"z"}},
};

/* Whether one of the words is the whole title, or stands in it between marks or spaces. */
static bool has_word(Text title, const char *const *words)
{
    bool has = text_is_among(title, words);
    for (size_t start = 0, end = 0; start < title.length; start = end + 1) {
        for (end = start;
             end < title.length && (g_ascii_isalnum(title.bytes[end]) || title.bytes[end] & 0x80);)
            end++;
        has |= text_is_among((Text){title.bytes + start, end - start}, words);
    }
    return has;
}

/* The axis that a title such as #X, "x (mm)", "Longitude" or "Centroid X µm" names; else MAX_AXES.
 */
static uint32_t titled_axis(Text title, TitleKind kind)
{
    title = text_trimmed(text_after(title, text_starts_with(title, "#")));
    const Text unit = text_trimmed(text_after(title, title.length > 0));
    if (kind == TITLE_BARE && unit.length &&
        !(starts_unit(unit) && strchr(")]", unit.bytes[unit.length - 1])))
        return MAX_AXES;
    const Text name = kind == TITLE_BARE ? (Text){title.bytes, title.length > 0} : title;
    uint32_t axis = 0;
    while (axis < MAX_AXES && !has_word(name, AXIS_WORDS[kind][axis]))
        axis++;
    return axis;
}

bool titles_are_geographic(const Row *header, const Dialect *dialect)
{
    return titled_axis(row_field(header, dialect->columns[0]), TITLE_GEOGRAPHIC) == 0 &&
           titled_axis(row_field(header, dialect->columns[1]), TITLE_GEOGRAPHIC) == 1;
}

/* Such as "'id', 'east', 'up'". The caller frees it. */
static char *list_titles(const Row *header)
{
    enum { LISTED = 12 };
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(header->count, LISTED); i++)
        g_string_append_printf(list, "%s'%s'", i ? ", " : "", excerpt(header->fields[i]).string);
    return g_string_free(g_string_append(list, header->count > LISTED ? " and more" : ""), FALSE);
}

static bool find_axes_in(const Sample *sample, size_t index, TitleKind kind, Dialect *dialect,
                         GError **error)
{
    const Row *row = &sample->rows[index];
    size_t columns[MAX_AXES + 1] = {0};
    size_t uses[MAX_AXES + 1] = {0};
    for (size_t column = 0; column < row->count; column++) {
        const uint32_t axis = titled_axis(row->fields[column], kind);
        uses[axis]++;
        columns[axis] = column;
    }
    if (!uses[0] || !uses[1])
        return true;
    for (uint32_t axis = 0; axis < MAX_AXES; axis++) {
        g_autofree char *titles = uses[axis] > 1 ? list_titles(row) : NULL;
        if (titles)
            return fail_at_field(row, columns[axis], sample->input, error,
                                 "one column for each axis; choose among %s with --columns",
                                 titles);
        dialect->columns[axis] = columns[axis];
    }
    /* scikit-image numbers the axes of a volume from z. */
    if (row_find_title(row, (const char *[]){"centroid-2", NULL}, &columns[MAX_AXES]) &&
        kind == TITLE_WITHIN)
        return fail_at_field(
            row, columns[MAX_AXES], sample->input, error,
            "centroids in the plane; for a volume, say --columns centroid-2,centroid-1,centroid-0");
    dialect->has_header = true;
    dialect->leading_rows = index + 1;
    dialect->form |= uses[2] ? FORM_IN_SPACE : 0;
    return true;
}

/* Takes the first row that names an x and a y as the header, if there is one. Above it may stand
 * many rows of a few fields, such as GenePix's settings. */
static bool find_axes(const Sample *sample, Dialect *dialect, GError **error)
{
    for (TitleKind kind = 0; kind < TITLE_KINDS; kind++) {
        for (size_t i = 0, wide = 0;
             i < sample->count && wide < MAX_LEADING_ROWS && !dialect->has_header; i++) {
            wide += sample->rows[i].count > 1;
            /* Words within a sentence above the table are no titles. */
            const bool may_head = kind == TITLE_BARE || i + 1 == sample->count ||
                                  sample->rows[i].count >= sample->rows[i + 1].count;
            if (sample->rows[i].count > 1 && may_head &&
                !find_axes_in(sample, i, kind, dialect, error))
                return false;
        }
    }
    return true;
}

/* Looks in the header, which may be a comment, for the columns that users named. */
static bool find_named(const PointSample *table, const char *const *names, size_t *columns,
                       GError **error)
{
    Dialect *dialect = table->dialect;
    Dialect found = *dialect;
    Dialect commented = {0};
    if (!dialect->has_header && sample_find_columns(&table->comment, names, &commented, NULL) &&
        commented.has_header) {
        found = commented;
        dialect->form |= FORM_COMMENTED;
    } else if (sample_find_columns(dialect->form & FORM_COMMENTED ? &table->comment : table->sample,
                                   names, &found, error)) {
        dialect->has_header = found.has_header;
        dialect->leading_rows = found.leading_rows;
    } else {
        return false;
    }
    for (size_t i = 0; names[i]; i++)
        columns[i] = found.columns[i];
    return true;
}

static bool find_titled_columns(const PointSample *table, GError **error)
{
    const TableOptions *options = &table->options->table;
    Dialect *dialect = table->dialect;
    if (options->columns[0]) {
        dialect->form |= options->columns[2] ? FORM_IN_SPACE : 0;
        if (!find_named(table, options->columns, dialect->columns, error))
            return false;
    } else if (options->header != HEADER_ABSENT) {
        Dialect commented = {0};
        if (!find_axes(table->sample, dialect, error) ||
            (!dialect->has_header && !find_axes(&table->comment, &commented, error)))
            return false;
        if (commented.has_header) {
            memcpy(dialect->columns, commented.columns, sizeof dialect->columns);
            dialect->form = commented.form | FORM_COMMENTED;
        }
    }
    dialect->form |= dialect->has_header || dialect->form & FORM_COMMENTED ? FORM_TITLED : 0;
    return true;
}

/* Also one that is mistyped or marked as absent: its row must be refused, not skipped. */
static bool resembles_number(Text text)
{
    static const char *const absent[] = {"na", "n/a", "#n/a", "null", "none", "-", "?", NULL};
    double value = 0;
    const Text digits = text_after(text, text_has_sign(text));
    return parse_decimal(text, &value) || text_is_among(text, absent) ||
           (digits.length && g_ascii_isdigit(digits.bytes[0]));
}

static bool could_be_data(const PointSample *table, const Row *row)
{
    const bool is_told = table->options->table.columns[0];
    const size_t count = is_told ? dialect_dimensions(table->dialect) : table->usual_width;
    size_t numbers = 0;
    for (size_t i = 0; i < count; i++)
        numbers += resembles_number(row_field(row, is_told ? table->dialect->columns[i] : i));
    return numbers >= (row->count > table->usual_width ? 2U : 1U);
}

/* For a table whose titles, if it has any, were of no use. */
static void find_leading_rows(const PointSample *table)
{
    const Sample *sample = table->sample;
    const HeaderRule rule = table->options->table.header;
    const size_t most = rule == HEADER_ABSENT ? 0 : MIN(sample->count, MAX_LEADING_ROWS);
    size_t count = 0;
    while (
        count < most && !could_be_data(table, &sample->rows[count]) &&
        !(rule == HEADER_PRESENT && count && sample->rows[count - 1].count >= table->usual_width))
        count++;
    /* R gives its row names no title. */
    bool has_header = count && sample->rows[count - 1].count + 1 >= table->usual_width &&
                      sample->rows[count - 1].count > 1;
    if (rule == HEADER_PRESENT && !has_header) {
        while (count + 1 < most && sample->rows[count].count < table->usual_width)
            count++;
        count = MIN(count + 1, most);
        has_header = true;
    }
    table->dialect->leading_rows = count;
    table->dialect->has_header = has_header;
}

static bool take_all_columns(const PointSample *table, GError **error)
{
    const Sample *sample = table->sample;
    Dialect *dialect = table->dialect;
    const Place place = sample->rows[0].line.place;
    const size_t name = table->options->name ? dialect->columns[NAME_COLUMN] : SIZE_MAX;
    const size_t count = table->usual_width - (name < table->usual_width);
    g_autofree char *titles =
        dialect->has_header ? list_titles(&sample->rows[dialect->leading_rows - 1]) : NULL;
    if (count < 2 || count > MAX_AXES)
        return fail_at(
            sample->input, place, error,
            "found %zu column%s and no titles x and y%s%s, expected two or three numbers a "
            "row; %s",
            count, plural(count), titles ? " among " : "", titles ? titles : "",
            count < 2 ? "--delimiter says what separates them"
                      : "choose the coordinates with --columns");
    dialect->form |= count == MAX_AXES ? FORM_IN_SPACE : 0;
    for (size_t axis = 0; axis < count; axis++)
        dialect->columns[axis] = axis + (axis >= name);
    /* Rows that were filtered out may have left gaps in the count. */
    if (count == MAX_AXES && sample->count >= dialect->leading_rows + FEWEST_COUNTED &&
        sample_numbers_rows(sample, dialect->leading_rows, dialect->columns[0], true))
        return fail_at(sample->input, place, error,
                       "found three columns whose first may count the rows; say --columns %zu,%zu "
                       "if it does, or --columns %zu,%zu,%zu for points in space",
                       dialect->columns[1] + 1, dialect->columns[2] + 1, dialect->columns[0] + 1,
                       dialect->columns[1] + 1, dialect->columns[2] + 1);
    return true;
}

/* The commonest; of several, the one that comes last, since titles come first. */
static size_t usual_width(const Sample *sample)
{
    const size_t rows = MIN(sample->count, 3 * MAX_LEADING_ROWS);
    size_t width = 0;
    size_t most = 0;
    for (size_t i = 0; i < rows; i++) {
        size_t alike = 0;
        for (size_t k = 0; k < rows; k++)
            alike += sample->rows[k].count == sample->rows[i].count;
        width = alike >= most ? sample->rows[i].count : width;
        most = MAX(most, alike);
    }
    return width;
}

static size_t allowed_width(const PointSample *table)
{
    const Sample *sample = table->sample;
    const Dialect *dialect = table->dialect;
    if (dialect->form & FORM_COMMENTED)
        return table->comment.rows->count;
    if (dialect->form & FORM_TITLED)
        return sample->rows[dialect->leading_rows - 1].count;
    size_t width = table->usual_width;
    if (table->options->table.columns[0] && dialect->syntax.delimiter != ' ')
        for (size_t i = dialect->leading_rows - dialect->has_header; i < sample->count; i++)
            width = MAX(width, sample->rows[i].count);
    return width;
}

static bool check_columns_differ(const PointSample *table, GError **error)
{
    const size_t *columns = table->dialect->columns;
    const bool has_z = table->dialect->form & FORM_IN_SPACE;
    return (columns[0] != columns[1] &&
            !(has_z && (columns[2] == columns[0] || columns[2] == columns[1]))) ||
           fail_at(table->sample->input, START, error,
                   "found one column twice in --columns, expected one for each axis");
}

static bool check_rows(const PointSample *table, GError **error)
{
    const Sample *sample = table->sample;
    Dialect *dialect = table->dialect;
    const bool is_told = table->options->table.header == HEADER_PRESENT;
    double coordinates[MAX_AXES];
    for (size_t i = 0; i < dialect->leading_rows && !is_told; i++)
        if (read_coordinates(&sample->rows[i], dialect, sample->input, &(Notation){0}, coordinates,
                             NULL))
            return fail_at(sample->input, sample->rows[i].line.place, error,
                           "found a row that could be a title or a point; --header skips it");
    Notation notation = {0};
    for (size_t i = dialect->leading_rows; i < sample->count; i++) {
        dialect->explained = i;
        if (read_coordinates(&sample->rows[i], dialect, sample->input, &notation, coordinates,
                             error))
            continue;
        if (i == dialect->leading_rows && !(dialect->form & FORM_TITLED))
            add_advice(error, GRIDREC_ERROR_INVALID,
                       "--header skips a header, and --columns picks the coordinates");
        return false;
    }
    return true;
}

bool judge_point_table(const Sample *sample, const void *data, Dialect *dialect, GError **error)
{
    const PointTableOptions *options = data;
    g_auto(Row) comment = {0};
    /* Reading will meet the end, or whatever fault cut the sample short. */
    if (!sample->count)
        return true;
    if (!split_commented_header(&comment, text_in(sample->comment), dialect->syntax,
                                sample->rows[0].count, error))
        return false;
    const PointSample table = {
        sample,
        options,
        {sample->input, sample->options, .rows = &comment, .count = comment.count > 0},
        usual_width(sample),
        dialect};
    if (!find_titled_columns(&table, error))
        return false;
    const bool is_titled = dialect->form & FORM_TITLED;
    dialect->merit = is_titled;
    if (!is_titled)
        find_leading_rows(&table);
    if ((options->name && !find_named(&table, (const char *[]){options->name, NULL},
                                      &dialect->columns[NAME_COLUMN], error)) ||
        (!is_titled && !options->table.columns[0] && !take_all_columns(&table, error)))
        return false;
    dialect->width = allowed_width(&table);
    return check_columns_differ(&table, error) && check_rows(&table, error);
}
