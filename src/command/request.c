#include "command/request.h"

static bool parse_sides(Arguments *arguments, Request *request, GError **error)
{
    GStrv values = arguments->values[OPTION_SIDES];
    if (!values)
        return true;
    char *order = values[g_strv_length(values) - 1];
    if (!g_regex_match_simple("^(?!.*(.).*\\1)[NWSE]{4}\\z", order, G_REGEX_CASELESS | G_REGEX_RAW,
                              0))
        return fail_usage(error,
                          "found '%s' after --sides, expected each of N, W, S and E once, such "
                          "as NESW for clockwise",
                          excerpt(text_of(order)).string);
    for (char *letter = order; *letter; letter++)
        *letter = g_ascii_toupper(*letter);
    request->sides = order;
    return true;
}

static bool check_border(const char *label, GError **error)
{
    return !label ||
           (*label && text_word_length(text_of(label)) == strlen(label) && !strpbrk(label, ",;")) ||
           fail_usage(error, "found '%s' after --border, expected one label",
                      excerpt(text_of(label)).string);
}

static bool parse_clue(const char *value, const Request *request, Clue *clue, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^0*([1-9]\\d{0,8}):0*([1-9]\\d{0,8}),0*([1-9]\\d{0,8})(?:,([0-3][fF]?))?\\z", value,
        G_REGEX_RAW, 0);
    /* The groups come after the empty text that is before the match. */
    if (g_strv_length(parts) < 4)
        return fail_usage(error,
                          "found '%s' after --fix, expected PIECE:ROW,COLUMN[,TURN] such as "
                          "5:1,2,0, with a turn from 0 to 3 and the others from 1",
                          excerpt(text_of(value)).string);
    const char *turn = parts[4] ? parts[4] : "";
    *clue = (Clue){
        .piece = (uint32_t)g_ascii_strtoull(parts[1], NULL, 10),
        .row = (uint32_t)g_ascii_strtoull(parts[2], NULL, 10),
        .column = (uint32_t)g_ascii_strtoull(parts[3], NULL, 10),
        .has_turn = *turn != '\0',
        .is_flipped = *turn && turn[1],
        .turn = (uint8_t)(*turn ? *turn - '0' : 0),
    };
    if (clue->is_flipped && !request->allows_flips)
        return fail_usage(error, "found '%s' after --fix, but a flipped piece needs --flips",
                          value);
    const ptrdiff_t upright = request->sides ? strchr(request->sides, 'N') - request->sides : 0;
    return !clue->has_turn || !request->forbids_turns || clue->turn == upright ||
           fail_usage(error, "found '%s' after --fix, expected the turn %td with --no-turn", value,
                      upright);
}

static bool parse_clues(Arguments *arguments, Request *request, GError **error)
{
    GStrv values = arguments->values[OPTION_FIX];
    request->clue_count = values ? g_strv_length(values) : 0;
    Clue *clues = g_new0(Clue, request->clue_count);
    request->clues = arguments->clues = clues;
    for (size_t i = 0; i < request->clue_count; i++) {
        if (!parse_clue(values[i], request, &clues[i], error))
            return false;
        for (size_t j = 0; j < i; j++)
            if (clues[j].piece == clues[i].piece ||
                (clues[j].row == clues[i].row && clues[j].column == clues[i].column))
                return fail_usage(error, "found '%s' and '%s' after --fix, expected each %s once",
                                  values[j], values[i],
                                  clues[j].piece == clues[i].piece ? "piece" : "cell");
    }
    return true;
}

OptionSet options_of_problem(const Problem *problem)
{
    OptionSet options = OPTION_BIT(OPTION_COUNT) | OPTION_BIT(OPTION_FIRST) |
                        OPTION_BIT(OPTION_ALL) | OPTION_BIT(OPTION_TIME_LIMIT) |
                        OPTION_BIT(OPTION_THREADS);
    if (problem->extras & EXTRA_OUTLINE)
        options |= OPTION_BIT(OPTION_OUTLINE);
    if (problem->extras & EXTRA_REPEATS)
        options |=
            OPTION_BIT(OPTION_REPEATS) | OPTION_BIT(OPTION_SIGNED) | OPTION_BIT(OPTION_UNFRAMED) |
            OPTION_BIT(OPTION_SIZE) | OPTION_BIT(OPTION_NO_TURN) | OPTION_BIT(OPTION_FLIPS) |
            OPTION_BIT(OPTION_BORDER_INSIDE) | OPTION_BIT(OPTION_FIX) | OPTION_BIT(OPTION_SIDES) |
            OPTION_BIT(OPTION_BORDER) | OPTION_BIT(OPTION_TURNS) | OPTION_BIT(OPTION_PARTIAL);
    return options;
}

bool parse_request(Arguments *arguments, double stream_seconds, Request *request, GError **error)
{
    const gboolean *flags = arguments->flags;
    const bool has_repeats = flags[OPTION_REPEATS] || flags[OPTION_SIGNED] ||
                             flags[OPTION_UNFRAMED] || arguments->values[OPTION_SIZE] ||
                             flags[OPTION_NO_TURN] || flags[OPTION_FLIPS] ||
                             flags[OPTION_BORDER_INSIDE] || arguments->values[OPTION_FIX];
    *request = (Request){
        .goal = flags[OPTION_COUNT]   ? GOAL_COUNT
                : flags[OPTION_FIRST] ? GOAL_FIRST
                : flags[OPTION_ALL]   ? GOAL_ALL
                                      : GOAL_CONTEST,
        .is_outline = flags[OPTION_OUTLINE],
        .has_repeats = has_repeats,
        .is_signed = flags[OPTION_SIGNED],
        .is_unframed = flags[OPTION_UNFRAMED],
        .forbids_turns = flags[OPTION_NO_TURN],
        .allows_flips = flags[OPTION_FLIPS],
        .has_border_inside = flags[OPTION_BORDER_INSIDE],
        .is_partial = flags[OPTION_PARTIAL],
        .shows_turns = flags[OPTION_TURNS],
        .border = argument(arguments, OPTION_BORDER),
        .seconds = flags[OPTION_ALL] ? stream_seconds : DEFAULT_TIME_LIMIT,
    };
    if (flags[OPTION_COUNT] + flags[OPTION_FIRST] + flags[OPTION_ALL] > 1)
        return fail_usage(error, "expected only one of --count, --first and --all");
    if (request->is_partial && (flags[OPTION_COUNT] || flags[OPTION_ALL]))
        return fail_usage(error,
                          "--partial shows one assembly, so it cannot go with --count or --all");
    return parse_sides(arguments, request, error) && check_border(request->border, error) &&
           parse_clues(arguments, request, error) &&
           argument_size(arguments, &request->size, error) &&
           argument_real(arguments, OPTION_TIME_LIMIT, &request->seconds, error);
}
