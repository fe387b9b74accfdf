#include "rules.h"

static const char *parse_sides(char *order, void *member)
{
    if (!g_regex_match_simple("^(?!.*(.).*\\1)[NWSE]{4}\\z", order, G_REGEX_CASELESS | G_REGEX_RAW,
                              0))
        return "each of N, W, S and E once, such as NESW for clockwise";
    for (char *letter = order; *letter; letter++)
        *letter = g_ascii_toupper(*letter);
    *(const char **)member = order;
    return NULL;
}

static const char *parse_border(char *label, void *member)
{
    *(const char **)member = label;
    return *label && text_word_length(text_of(label)) == strlen(label) && !strpbrk(label, ",;")
               ? NULL
               : "one label";
}

static const char *parse_pair(char *pair, void *member)
{
    *(const char **)member = pair;
    return g_utf8_validate(pair, -1, NULL) &&
                   g_regex_match_simple("^(case|([^\\s:,;]+):(?!\\2\\z)[^\\s:,;]+)\\z", pair, 0, 0)
               ? NULL
               : "two different marks such as head:tail, or case";
}

static const char *parse_clue(char *text, void *member)
{
    g_auto(GStrv) parts = g_regex_split_simple(
        "^0*([1-9]\\d{0,8}):0*([1-9]\\d{0,8}),0*([1-9]\\d{0,8})(?:,([0-3][fF]?))?\\z", text,
        G_REGEX_RAW, 0);
    /* The groups come after the empty text that is before the match. */
    if (g_strv_length(parts) < 4)
        return "PIECE:ROW,COLUMN[,TURN] such as 5:1,2,0, with a turn from 0 to 3 and the others "
               "from 1";
    const char *turn = parts[4] ? parts[4] : "";
    Clues *clues = member;
    clues->items = g_renew(Clue, clues->items, clues->count + 1);
    clues->items[clues->count++] = (Clue){
        .piece = (uint32_t)g_ascii_strtoull(parts[1], NULL, 10),
        .row = (uint32_t)g_ascii_strtoull(parts[2], NULL, 10),
        .column = (uint32_t)g_ascii_strtoull(parts[3], NULL, 10),
        .has_turn = *turn != '\0',
        .is_flipped = *turn && turn[1],
        .turn = (uint8_t)(*turn ? *turn - '0' : 0),
        .spelling = text,
    };
    return NULL;
}

const Option RULE_OPTIONS[] = {
    {"partial", AS_FLAG(Rules, is_partial),
     .help = "assemble what can be assembled, and list what is left"},
    {"sides", "ORDER", AS_CUSTOM(Rules, sides, parse_sides),
     .help = "the order of a piece's sides: NWSE, which is counter-clockwise, by default; NESW is "
             "clockwise"},
    {"border", "LABEL", AS_CUSTOM(Rules, border, parse_border),
     .help = "the label of a straight side; 0 by default"},
    {"turns", AS_FLAG(Rules, shows_turns),
     .help = "show each piece as PIECE/TURN, with f after a flipped one"},
    {"repeats", AS_FLAG(Rules, has_repeats),
     .help = "let labels repeat; the header may then be H W. The options below imply it"},
    {"size", "HxW", AS_SIZE(Rules, size), .help = "the numbers of rows and columns"},
    {"signed", AS_FLAG(Rules, is_signed), .help = "make a label meet its negative"},
    {"pair", "A:B", AS_CUSTOM(Rules, pair, parse_pair),
     .help = "make a label that ends, or else starts, with A meet the one with B in its place, as "
             "in head:tail; 'case' makes upper case meet lower"},
    {"unframed", AS_FLAG(Rules, is_unframed), .help = "drop the straight border"},
    {"no-turn", AS_FLAG(Rules, forbids_turns), .help = "let pieces lie only as they are listed"},
    {"flips", AS_FLAG(Rules, allows_flips), .help = "let pieces be flipped over"},
    {"border-inside", AS_FLAG(Rules, has_border_inside),
     .help = "let the border's label meet itself inside too"},
    {"fix", "PIECE:ROW,COLUMN[,TURN]", AS_CUSTOM(Rules, clues, parse_clue),
     .help = "a given piece, with rows and columns from 1; may be repeated"},
    {"distinct", AS_FLAG(Rules, is_distinct),
     .help = "count and list each picture once, however the board is turned and whichever of two "
             "equal pieces lies where"},
    {0},
};

static bool check_clue(const Rules *rules, const Clue *clue, GError **error)
{
    if (clue->is_flipped && !rules->allows_flips)
        return fail_usage(error, "found '%s' after --fix, but a flipped piece needs --flips",
                          clue->spelling);
    const ptrdiff_t upright = strchr(sides_of(rules), 'N') - sides_of(rules);
    if (clue->has_turn && rules->forbids_turns && clue->turn != upright)
        return fail_usage(error, "found '%s' after --fix, expected the turn %td with --no-turn",
                          clue->spelling, upright);
    for (const Clue *other = rules->clues.items; other < clue; other++)
        if (other->piece == clue->piece ||
            (other->row == clue->row && other->column == clue->column))
            return fail_usage(error, "found '%s' and '%s' after --fix, expected each %s once",
                              other->spelling, clue->spelling,
                              other->piece == clue->piece ? "piece" : "cell");
    return true;
}

bool rules_settle(Rules *rules, Goal goal, GError **error)
{
    rules->has_repeats |= rules->size.row || rules->is_signed || rules->is_unframed ||
                          rules->forbids_turns || rules->allows_flips || rules->has_border_inside ||
                          rules->clues.count || rules->pair || rules->is_distinct;
    if (rules->pair && rules->is_signed)
        return fail_usage(error,
                          "--pair and --signed both say which labels meet, so give only one");
    if (rules->is_distinct && rules->clues.count)
        return fail_usage(
            error, "--distinct turns the board and exchanges pieces, so it cannot go with --fix");
    if (rules->is_partial && (goal == GOAL_COUNT || goal == GOAL_ALL))
        return fail_usage(error,
                          "--partial shows one assembly, so it cannot go with --count or --all");
    for (size_t i = 0; i < rules->clues.count; i++)
        if (!check_clue(rules, &rules->clues.items[i], error))
            return false;
    return true;
}

void rules_clear(Rules *rules)
{
    g_free(rules->clues.items);
}
