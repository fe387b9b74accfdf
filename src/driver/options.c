#include "driver/options.h"

#include "base/text.h"
#include "core/graph.h"

#include <inttypes.h>
#include <math.h>

enum { STRING_CHUNK_BYTES = 256 };

void settings_clear(Settings *settings)
{
    g_free(settings->items);
    g_clear_pointer(&settings->strings, g_string_chunk_free);
    *settings = (Settings){0};
}

static bool refuse(const char *option, const char *value, const char *expected, GError **error)
{
    return fail_usage(error, "found '%s' after --%s, expected %s", value, option, expected);
}

bool find_choice(const char *option, const char *value, const char *const *choices, unsigned *index,
                 GError **error)
{
    g_autoptr(GString) expected = g_string_new("one of");
    for (*index = 0; choices[*index]; ++*index) {
        if (g_ascii_strcasecmp(value, choices[*index]) == 0)
            return true;
        g_string_append_printf(expected, *index ? ", %s" : " %s", choices[*index]);
    }
    return refuse(option, value, expected->str, error);
}

static bool parse_number(const Option *row, const char *value, void *member, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(value, 10, row->least, row->most, &number, NULL)) {
        g_autofree char *expected =
            g_strdup_printf("a number from %" PRIu64 " to %" PRIu64, row->least, row->most);
        return refuse(row->name, value, expected, error);
    }
    if (row->member_size == sizeof(uint32_t))
        *(uint32_t *)member = (uint32_t)number;
    else
        *(uint64_t *)member = number;
    return true;
}

static const char *parse_amount(char *text, void *member)
{
    char *end = NULL;
    const double amount = *(double *)member = g_ascii_strtod(text, &end);
    return end != text && !*end && amount >= 0 ? NULL : "a number from 0 up, such as 2.5";
}

static const char *parse_size(char *text, void *member)
{
    g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
    for (uint32_t axis = 0; axis < 2; axis++) {
        guint64 side = 0;
        if (g_strv_length(sides) != 2 ||
            !g_ascii_string_to_unsigned(sides[axis], 10, 1, MAX_VERTICES, &side, NULL))
            return "a size such as 20x30";
        ((Cell *)member)->at[axis] = (int32_t)side;
    }
    return NULL;
}

static bool set_mode(const Settings *settings, const Setting *setting, GError **error)
{
    for (const Setting *other = settings->items; other < settings->items + settings->count; other++)
        if (other != setting && other->member == setting->member && other->is_given)
            return fail_usage(error, "found both --%s and --%s, expected only one of them",
                              other->row->name, setting->row->name);
    *(unsigned *)setting->member = setting->row->mode;
    return true;
}

static bool parse_value(Settings *settings, const Setting *setting, const char *value,
                        GError **error)
{
    const Option *row = setting->row;
    if (row->type == OPTION_INTEGER)
        return parse_number(row, value, setting->member, error);
    if (row->type == OPTION_CHOICE)
        return find_choice(row->name, value, row->choices, setting->member, error);

    char *copy = g_string_chunk_insert(settings->strings, value);
    const char *expected = NULL;
    if (row->type == OPTION_TEXT)
        *(const char **)setting->member = copy;
    else
        expected = (row->type == OPTION_REAL   ? parse_amount
                    : row->type == OPTION_SIZE ? parse_size
                                               : row->parse)(copy, setting->member);
    return !expected || refuse(row->name, value, expected, error);
}

bool settings_set(Settings *settings, Setting *setting, const char *value, GError **error)
{
    assert(!value == !setting->row->placeholder);
    setting->is_given = true;
    if (setting->row->type == OPTION_MODE)
        return set_mode(settings, setting, error);
    if (setting->row->type == OPTION_FLAG)
        return *(bool *)setting->member = true;
    return parse_value(settings, setting, value, error);
}

bool settings_has(const Settings *settings, const void *member)
{
    for (size_t i = 0; i < settings->count; i++)
        if (settings->items[i].member == member && settings->items[i].is_given)
            return true;
    return false;
}

void settings_bind(Settings *settings, const Option *rows, void *target)
{
    if (!settings->strings)
        settings->strings = g_string_chunk_new(STRING_CHUNK_BYTES);
    for (const Option *row = rows; row->name; row++) {
        const Setting setting = {row, (char *)target + row->offset, false};
        settings->items = g_renew(Setting, settings->items, settings->count + 1);
        settings->items[settings->count++] = setting;
        if (row->type == OPTION_REAL)
            *(double *)setting.member = NAN;
        while (row->type == OPTION_CHOICE && row->choices[*(unsigned *)setting.member])
            ++*(unsigned *)setting.member;
        const bool is_sound =
            !row->fallback || parse_value(settings, &setting, row->fallback, NULL);
        assert(is_sound);
        (void)is_sound;
    }
}

/* Not through GOption, which sets the process's name. */
bool settings_take(Settings *settings, const char *const *words, bool has_file, GError **error)
{
    for (; words && *words; words++) {
        const Text name = {*words, strcspn(*words, "=")};
        const char *value = name.bytes[name.length] ? name.bytes + name.length + 1 : NULL;
        Setting *setting = settings->items;
        const Setting *end = setting + settings->count;
        while (setting < end && !text_is(name, setting->row->name))
            setting++;
        if (setting == end || (setting->row->needs_file && !has_file))
            return fail_usage(
                error, "found the option '%s', expected one that this command takes for this input",
                excerpt(name).string);
        if (!value != !setting->row->placeholder)
            return fail_usage(error, "found '%s', expected it with%s a value",
                              excerpt(text_of(*words)).string, value ? "out" : "");
        if (!settings_set(settings, setting, value, error))
            return false;
    }
    return true;
}
