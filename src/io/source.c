#include "io/source.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_AHEAD_STEP = 1 << 16, LONGEST_CHARACTER = 4 };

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
    g_clear_pointer(&source->utf16, decoder_close);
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

bool source_begin(Source *source, GError **error)
{
    if (source->has_begun)
        return true;
    if (!fill_backlog(source, 4, error))
        return false;
    const Text start = source->backlog;
    const char *byte = start.bytes;
    const char *utf16 = NULL;
    size_t mark = 0;
    if (text_starts_with(start, "\xEF\xBB\xBF"))
        mark = 3;
    else if (text_starts_with(start, "\xFF\xFE"))
        mark = 2, utf16 = "UTF-16LE";
    else if (text_starts_with(start, "\xFE\xFF"))
        mark = 2, utf16 = "UTF-16BE";
    else if (start.length >= 4 && byte[0] && !byte[1] && byte[2] && !byte[3])
        utf16 = "UTF-16LE";
    else if (start.length >= 4 && !byte[0] && byte[1] && !byte[2] && byte[3])
        utf16 = "UTF-16BE";
    if (utf16 && !(source->utf16 = decoder_open(utf16, error)))
        return false;
    source->backlog = text_after(start, mark);
    source->has_begun = true;
    source->is_unicode = mark || utf16;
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

static bool read_utf16(Source *source, char *buffer, size_t capacity, size_t *length,
                       GError **error)
{
    for (*length = 0; *length + LONGEST_CHARACTER <= capacity;) {
        if (source->backlog.length < 4 && !fill_backlog(source, READ_AHEAD_STEP, error))
            return false;
        if (!source->backlog.length)
            break;
        const size_t decoded =
            decode_into(source->utf16, &source->backlog, buffer + *length, capacity - *length);
        *length += decoded;
        if (!decoded) {
            /* Broken UTF-16 becomes a NUL, which the tokenizer refuses with its place. */
            buffer[(*length)++] = '\0';
            source->backlog = text_after(source->backlog, MIN(source->backlog.length, 2));
        }
    }
    return true;
}

bool source_read(Source *source, char *buffer, size_t capacity, size_t *length, GError **error)
{
    assert(source->has_begun);
    return source->utf16 ? read_utf16(source, buffer, capacity, length, error)
                         : read_bytes(source, buffer, capacity, length, error);
}
