#include "judge.h"

#include <errno.h>
#include <string.h>

enum { PATH_BYTES = 4096 };

NamedFile open_named(const char *path)
{
    if (strcmp(path, "-") == 0)
        return (NamedFile){.file = stdin, .name = "<stdin>"};
    FILE *file = fopen(path, "rb");
    return (NamedFile){file, path, errno};
}

void close_named(NamedFile named)
{
    if (named.file && named.file != stdin)
        fclose(named.file);
}

static bool start(Strict *reader, NamedFile named, bool is_strict, Ruling *ruling)
{
    strict_init(reader, named.file, named.name, is_strict, ruling);
    if (named.file)
        return true;
    strict_wrong(reader, "cannot be opened: %s", strerror(named.cause));
    ruling->verdict = UNREADABLE;
    ruling->is_system_fault = true;
    return false;
}

/* As in testlib, only the contestant's output may start with a byte-order mark. */
static bool start_output(Strict *reader, NamedFile output, Ruling *ruling)
{
    if (!start(reader, output, false, ruling))
        return false;
    strict_skip_mark(reader);
    return true;
}

Ruling judge_validate(const Judge *judge, NamedFile input)
{
    Ruling ruling = {ACCEPTED, false, ""};
    Strict reader;
    void *test = start(&reader, input, true, &ruling) ? judge->load(&reader) : NULL;
    if (test)
        judge->release(test);
    return ruling;
}

Ruling judge_check(const Judge *judge, NamedFile input, NamedFile output, NamedFile answer)
{
    Ruling ruling = {ACCEPTED, false, ""};
    Strict reader;
    void *test = start(&reader, input, false, &ruling) ? judge->load(&reader) : NULL;
    if (!test ||
        (answer.name && !(start(&reader, answer, false, &ruling) && judge->accepts(test, &reader))))
        ruling.verdict = JUDGE_FAULT;
    else if (start_output(&reader, output, &ruling) && judge->accepts(test, &reader))
        snprintf(ruling.message, MESSAGE_BYTES, "%.200s is a right answer", output.name);
    if (test)
        judge->release(test);
    return ruling;
}

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {"accepted", "wrong answer", "unreadable output",
                                        "the judge's own file is at fault"};
    return names[verdict];
}

int judge_check_icpc(const Judge *judge, const char *input, const char *answer,
                     const char *feedback, Ruling *ruling)
{
    const NamedFile files[] = {open_named(input), open_named(answer)};
    *ruling = judge_check(judge, files[0], (NamedFile){.file = stdin, .name = "output"}, files[1]);
    close_named(files[0]);
    close_named(files[1]);

    char path[PATH_BYTES];
    const int length = snprintf(path, sizeof path, "%s/judgemessage.txt", feedback);
    FILE *message = length < PATH_BYTES ? fopen(path, "w") : NULL;
    if (message)
        fprintf(message, "%s: %s\n", verdict_name(ruling->verdict), ruling->message);
    if (!message || fclose(message) != 0) {
        ruling->verdict = JUDGE_FAULT;
        snprintf(ruling->message, MESSAGE_BYTES, "%.200s: cannot be written: %s", path,
                 strerror(errno));
    }
    return ruling->verdict == ACCEPTED      ? ICPC_ACCEPTED
           : ruling->verdict == JUDGE_FAULT ? JUDGE_FAULT
                                            : ICPC_REJECTED;
}
