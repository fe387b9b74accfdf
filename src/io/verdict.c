#include "io/verdict.h"

#include "io/escape.h"

void begin_json_verdict(Writer *output, const char *no_solution, const GError *verdict)
{
    write_format(output, "{\"status\": \"%s\", \"reason\": ",
                 is_unsolvable(verdict) ? no_solution : "undecided");
    write_json_string(output, text_of(verdict->message));
}
