/* For formats in which punctuation and empty lines mean something. */
#pragma once

#include "io/tokenizer.h"

/* The next run of anything but white space: commas, quotes and # are part of it. Not quick. */
bool tokenizer_next_word(Tokenizer *tokenizer, Token *word, GError **error);

/* Skips the rest of this line and takes the one after it, even if that is empty. */
bool tokenizer_following_line(Tokenizer *tokenizer, Token *line, GError **error);
