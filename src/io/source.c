#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    READ_AHEAD_STEP = 1 << 16,
    LONGEST_CHARACTER = 4,
    LONGEST_SEQUENCE = 16,
    DECLARATION_BYTES = 256
};

Source source_of_descriptor(const char *name, int descriptor)
{
    Source source = {.name = name, .descriptor = descriptor};
    struct stat status;
    /* Files under /proc are regular but claim to be empty, so those count as pipes. */
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0) {
        source.is_regular_file = true;
        source.size = (uint64_t)status.st_size;
    }
    return source;
}

Source source_of_text(const char *name, Text text)
{
    return (Source){
        .name = name, .descriptor = -1, .has_ended = true, .size = text.length, .backlog = text};
}

bool source_open(Source *source, const char *path, GError **error)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return fail_system(error, errno, "read", path);
    *source = source_of_descriptor(path, descriptor);
    source->owns_descriptor = true;
    return true;
}

void source_clear(Source *source)
{
    if (source->owns_descriptor)
        close(source->descriptor);
    source->owns_descriptor = false;
    g_clear_pointer(&source->storage, array_free);
    g_clear_pointer(&source->decoder, g_iconv_close);
    source->backlog = (Text){0};
}

/* Reads on from `*length` until the buffer is full or the input ends. */
static bool receive(Source *source, char *buffer, size_t capacity, size_t *length, GError **error)
{
    while (*length < capacity && !source->has_ended) {
        const ssize_t got = read(source->descriptor, buffer + *length, capacity - *length);
        if (got >= 0) {
            *length += (size_t)got;
            if (!source->is_regular_file)
                source->size += (size_t)got;
            source->has_ended = got == 0;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){source->descriptor, POLLIN, 0}, 1, -1);
        } else if (errno != EINTR) {
            return fail_system(error, errno, "read", source->name);
        }
    }
    return true;
}

/* Lets the backlog grow to `wanted` bytes, step by step, since the input may end long before. */
static bool fill_backlog(Source *source, size_t wanted, GError **error)
{
    size_t length = source->backlog.length;
    if (length >= wanted || source->has_ended)
        return true;
    if (length)
        memmove(source->storage, source->backlog.bytes, length);
    while (length < wanted && !source->has_ended) {
        const size_t goal = MIN(wanted, length + READ_AHEAD_STEP);
        if (!array_reserve(&source->storage, goal, error) ||
            !receive(source, source->storage, goal, &length, error))
            return false;
    }
    source->backlog = (Text){source->storage, length};
    return true;
}

bool source_reaches(Source *source, uint64_t bytes, bool *reaches, GError **error)
{
    if (!source->is_regular_file && source->size < bytes &&
        !fill_backlog(source, source->backlog.length + (size_t)(bytes - source->size), error))
        return false;
    *reaches = source->size >= bytes;
    return true;
}

/* Takes the mark off. Lattice files have always opened as UTF-16 without one. */
static const char *take_mark(Source *source)
{
    static const struct {
        Text bytes;
        const char *encoding;
    } marks[] = {{{"\xEF\xBB\xBF", 3}, "UTF-8"},
                 {{"\xFF\xFE\0\0", 4}, "UTF-32LE"},
                 {{"\0\0\xFE\xFF", 4}, "UTF-32BE"},
                 {{"\xFF\xFE", 2}, "UTF-16LE"},
                 {{"\xFE\xFF", 2}, "UTF-16BE"}};
    const Text start = source->backlog;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        if (!text_equal((Text){start.bytes, MIN(start.length, marks[i].bytes.length)},
                        marks[i].bytes))
            continue;
        source->backlog = text_after(start, marks[i].bytes.length);
        return marks[i].encoding;
    }
    if (!source->is_lenient || start.length < 2 || !start.bytes[0] == !start.bytes[1])
        return NULL;
    return start.bytes[0] ? "UTF-16LE" : "UTF-16BE";
}

/* A declaration that can be read as ASCII is not in UTF-16, whatever it says; and VTK's XML may
 * hold raw bytes. The caller frees the name. */
static char *find_declared(Text start)
{
    if (!text_starts_with(text_after(start, text_leading_space(start)), "<?xml"))
        return NULL;
    g_autoptr(GRegex) declaration = g_regex_new(
        "\\A[^>]*\\sencoding\\s*=\\s*[\"'](?!utf|unicode)([\\w.:-]+)[^>]*>(?!\\s*<VTKFile)",
        G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match_full(declaration, start.bytes, (gssize)start.length, 0, 0, &match, NULL)
               ? g_match_info_fetch(match, 1)
               : NULL;
}

bool source_begin(Source *source, GError **error)
{
    if (source->has_begun)
        return true;
    if (!fill_backlog(source, DECLARATION_BYTES, error))
        return false;
    const char *marked = take_mark(source);
    g_autofree char *declared = find_declared(source->backlog);
    const char *encoding = marked ? marked : source->encoding ? source->encoding : declared;
    source->has_begun = true;
    if (!encoding || text_is_among(text_of(encoding), (const char *[]){"utf-8", "utf8", NULL}))
        return true;
    /* A suffix such as //IGNORE would drop bytes unseen, and an empty name is the locale's. */
    GIConv decoder = g_iconv_open("UTF-8", *encoding && !strchr(encoding, '/') ? encoding : "?");
    if ((intptr_t)decoder == -1)
        return fail(error, GRIDREC_ERROR_INVALID,
                    "%s:1:1: found the encoding '%s', which the system does not know; give "
                    "--encoding one that 'iconv -l' lists",
                    source->name, excerpt(text_of(encoding)).string);
    source->decoder = decoder;
    /* One byte that is no UTF-8 spoils only its word. Wide characters would all be out of step. */
    source->broken = text_matches(text_of(encoding), "utf-?(16|32)|ucs|unicode") ? '\0' : '\xFF';
    return true;
}

static bool read_bytes(Source *source, char *buffer, size_t capacity, size_t *length,
                       GError **error)
{
    const size_t goal = capacity - (LONGEST_CHARACTER - 1);
    *length = MIN(goal, source->backlog.length);
    if (*length) {
        memcpy(buffer, source->backlog.bytes, *length);
        source->backlog = text_after(source->backlog, *length);
    }
    if (!source->backlog.length)
        g_clear_pointer(&source->storage, array_free);
    if (!receive(source, buffer, goal, length, error))
        return false;

    /* The spare bytes take the rest of a character that the goal would have split. */
    while (*length >= goal && *length < capacity && (guchar)buffer[*length - 1] >= 0x80) {
        if (!fill_backlog(source, 1, error))
            return false;
        if (!source->backlog.length || (source->backlog.bytes[0] & 0xC0) != 0x80)
            break;
        buffer[(*length)++] = source->backlog.bytes[0];
        source->backlog = text_after(source->backlog, 1);
    }
    return true;
}

static bool read_decoded(Source *source, char *buffer, size_t capacity, size_t *length,
                         GError **error)
{
    size_t room = capacity;
    for (bool goes_on = true; goes_on && room >= LONGEST_CHARACTER;) {
        if (source->backlog.length < LONGEST_SEQUENCE &&
            !fill_backlog(source, READ_AHEAD_STEP, error))
            return false;
        /* g_iconv() moves this pointer, but does not write through it. NULL asks for what it holds
         * back. */
        union {
            const char *bytes;
            char *unqualified;
        } input = {source->backlog.length ? source->backlog.bytes : NULL};
        const bool is_stuck = g_iconv(source->decoder, &input.unqualified, &source->backlog.length,
                                      &buffer, &room) == (gsize)-1;
        goes_on = input.bytes && !(is_stuck && (errno == E2BIG || !room));
        source->backlog.bytes = input.bytes;
        if (goes_on && is_stuck && (errno == EILSEQ || source->has_ended)) {
            *buffer++ = source->broken;
            room--;
            source->backlog = text_after(source->backlog, MIN(source->backlog.length, 1));
        }
    }
    *length = capacity - room;
    return true;
}

bool source_read(Source *source, char *buffer, size_t capacity, size_t *length, GError **error)
{
    assert(source->has_begun);
    return source->decoder ? read_decoded(source, buffer, capacity, length, error)
                           : read_bytes(source, buffer, capacity, length, error);
}
