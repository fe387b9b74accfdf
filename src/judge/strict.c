#include "strict.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DIGITS = 18, SHOWN_BYTES = 24 };

void strict_init(Strict *reader, FILE *file, const char *name, bool is_strict, Ruling *ruling)
{
    reader->file = file;
    reader->name = name;
    reader->is_strict = is_strict;
    reader->ruling = ruling;
    reader->line = reader->column = reader->word_line = reader->word_column = 1;
    reader->next = reader->filled = 0;
}

/* Starts the message, and returns how long it is; or returns 0 if there is a ruling already. */
static size_t rule(Strict *reader, Verdict verdict, bool has_place)
{
    Ruling *ruling = reader->ruling;
    if (ruling->verdict != ACCEPTED)
        return 0;
    ruling->verdict = verdict;
    if (has_place)
        snprintf(ruling->message, MESSAGE_BYTES, "%.200s:%ld:%ld: ", reader->name,
                 reader->word_line, reader->word_column);
    else
        snprintf(ruling->message, MESSAGE_BYTES, "%.200s: ", reader->name);
    return strlen(ruling->message);
}

bool strict_wrong_here(Strict *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = rule(reader, WRONG_ANSWER, true);
    if (length)
        vsnprintf(reader->ruling->message + length, MESSAGE_BYTES - length, format, arguments);
    va_end(arguments);
    return false;
}

bool strict_wrong(Strict *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = rule(reader, WRONG_ANSWER, false);
    if (length)
        vsnprintf(reader->ruling->message + length, MESSAGE_BYTES - length, format, arguments);
    va_end(arguments);
    return false;
}

static void fail_system(Strict *reader, const char *cause)
{
    if (reader->ruling->verdict != ACCEPTED)
        return;
    strict_wrong(reader, "%s", cause);
    reader->ruling->verdict = JUDGE_FAULT;
    reader->ruling->is_system_fault = true;
}

void *strict_allocate(Strict *reader, size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail_system(reader, "out of memory");
    return memory;
}

static int peek(Strict *reader)
{
    if (reader->next == reader->filled) {
        reader->next = 0;
        reader->filled = fread(reader->buffer, 1, STRICT_BUFFER, reader->file);
        if (ferror(reader->file))
            fail_system(reader, "cannot be read");
    }
    return reader->next < reader->filled ? reader->buffer[reader->next] : EOF;
}

void strict_skip_mark(Strict *reader)
{
    static const unsigned char mark[] = {0xEF, 0xBB, 0xBF};
    if (peek(reader) != EOF && reader->filled >= sizeof mark &&
        memcmp(reader->buffer, mark, sizeof mark) == 0)
        reader->next = sizeof mark;
}

static void advance(Strict *reader)
{
    const bool ends_line = reader->buffer[reader->next++] == '\n';
    reader->line += ends_line;
    reader->column = ends_line ? 1 : reader->column + 1;
}

static bool is_space(int byte)
{
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void start_word(Strict *reader)
{
    while (!reader->is_strict && is_space(peek(reader)))
        advance(reader);
    reader->word_line = reader->line;
    reader->word_column = reader->column;
}

/* Reads up to `size` - 1 bytes of a word, and returns how many. */
static size_t take_word(Strict *reader, char *word, size_t size)
{
    size_t length = 0;
    start_word(reader);
    for (int byte = 0; length + 1 < size && (byte = peek(reader)) != EOF && !is_space(byte);
         advance(reader))
        word[length++] = (char)byte;
    word[length] = '\0';
    return length;
}

/* Without a word, it says what comes instead. */
static bool unexpected(Strict *reader, const char *word, size_t length, const char *expected)
{
    char shown[4 * SHOWN_BYTES + 1] = "";
    for (size_t i = 0, used = 0; i < length && i < SHOWN_BYTES; i++) {
        const unsigned char byte = (unsigned char)word[i];
        used += (size_t)snprintf(shown + used, sizeof shown - used,
                                 byte > ' ' && byte < 0x7F ? "%c" : "\\x%02X", byte);
    }
    const int next = peek(reader);
    const char *instead = next == EOF    ? "the end of the file"
                          : next == '\n' ? "a newline"
                          : next == '\r' ? "a carriage return"
                          : next == ' '  ? "a space"
                                         : "other white space";
    if (reader->ruling->verdict != ACCEPTED)
        return false;
    if (length)
        strict_wrong_here(reader, "found '%s%s', expected %s", shown,
                          length > SHOWN_BYTES ? "..." : "", expected);
    else
        strict_wrong_here(reader, "found %s, expected %s", instead, expected);
    reader->ruling->verdict = UNREADABLE;
    return false;
}

static bool unexpected_word(Strict *reader, const char *expected)
{
    char word[SHOWN_BYTES + 2];
    const size_t length = take_word(reader, word, sizeof word);
    return unexpected(reader, word, length, expected);
}

bool strict_number(Strict *reader, const char *what, long least, long most, long *value)
{
    char word[SHOWN_BYTES + 2];
    const size_t length = take_word(reader, word, sizeof word);
    if (length == 0 || length > MAX_DIGITS || strspn(word, "0123456789") != length ||
        (length > 1 && word[0] == '0'))
        return unexpected(reader, word, length, what);
    int64_t number = 0;
    for (size_t i = 0; i < length; i++)
        number = 10 * number + (word[i] - '0');
    if (number < least || number > most)
        return strict_wrong_here(reader, "found %s, expected %s from %ld to %ld", word, what, least,
                                 most);
    *value = (long)number;
    return true;
}

bool strict_word(Strict *reader, const char *what, char *word, size_t size)
{
    const size_t length = take_word(reader, word, size);
    const int next = peek(reader);
    bool is_plain = length > 0 && (next == EOF || is_space(next));
    for (size_t i = 0; i < length; i++)
        is_plain &= word[i] > ' ' && word[i] < 0x7F;
    return is_plain || unexpected(reader, word, length, what);
}

bool strict_sees(Strict *reader, char byte)
{
    start_word(reader);
    return peek(reader) == byte;
}

bool strict_gap(Strict *reader, bool is_last)
{
    if (!reader->is_strict)
        return true;
    if (peek(reader) != (is_last ? '\n' : ' '))
        return unexpected_word(reader, is_last ? "a newline" : "a space");
    advance(reader);
    return true;
}

bool strict_end(Strict *reader)
{
    start_word(reader);
    return peek(reader) == EOF ? reader->ruling->verdict == ACCEPTED
                               : unexpected_word(reader, "the end of the file");
}
