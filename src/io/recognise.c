#include "io/recognise.h"

bool match_signatures(Tokenizer *input, const Signature *signatures, const char *advice,
                      int *format, GError **error)
{
    Text head;
    if (!tokenizer_head(input, &head, error))
        return false;
    head = text_after(head, text_leading_space(head));
    /* No signature is a number, so a plain table need not have the patterns compiled. */
    for (const Signature *signature = signatures;
         signature->pattern && head.length && !g_ascii_isdigit(*head.bytes); signature++) {
        if (!text_matches(head, signature->pattern))
            continue;
        *format = signature->format;
        return !signature->foreign ||
               fail_at(input, tokenizer_place(input), error, "found %s, which is not read; %s",
                       signature->foreign, advice);
    }
    return true;
}
