#include "cli/request.h"

bool parse_request(const Arguments *arguments, Request *request, GError **error)
{
    const gboolean *flags = arguments->flags;
    const bool has_repeats = flags[OPTION_REPEATS] || flags[OPTION_SIGNED] ||
                             flags[OPTION_UNFRAMED] || arguments->values[OPTION_SIZE] ||
                             flags[OPTION_NO_TURN] || flags[OPTION_FLIPS] ||
                             flags[OPTION_BORDER_INSIDE] || arguments->values[OPTION_FIX];
    uint64_t threads = has_repeats ? g_get_num_processors() : 1;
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
        .sides = argument(arguments, OPTION_SIDES),
        .border = argument(arguments, OPTION_BORDER),
        /* A stream is ended by whoever reads it. */
        .seconds = flags[OPTION_ALL] ? 0 : DEFAULT_TIME_LIMIT,
    };
    if (flags[OPTION_COUNT] + flags[OPTION_FIRST] + flags[OPTION_ALL] > 1)
        return fail_usage(error, "expected only one of --count, --first and --all");
    const bool is_parsed =
        argument_size(arguments, &request->size, error) &&
        argument_real(arguments, OPTION_TIME_LIMIT, &request->seconds, error) &&
        argument_number(arguments, OPTION_THREADS, 1, MAX_THREADS, &threads, error);
    request->threads = (uint32_t)threads;
    return is_parsed;
}
