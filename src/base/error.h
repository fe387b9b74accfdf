/* Failing in one line: `return fail(error, CODE, "…")`. */
#pragma once

#include <gridrec/common.h>
#include <stdbool.h>

void set_error(GError **error, GridrecError code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* A macro, so that compilers and analysers can see that it is false. */
#define fail(error, code, ...) (set_error(error, code, __VA_ARGS__), failed())

static inline bool failed(void)
{
    return false;
}

/* These keep the cause for gridrec_error_errno(). */
void set_system_error(GError **error, int cause, const char *verb, const char *name);
void set_memory_error(GError **error, size_t bytes);

/* Fails with "cannot VERB NAME: " and the system's words for `cause`, an errno value. */
#define fail_system(error, cause, verb, name) (set_system_error(error, cause, verb, name), failed())

/* Appends "; ADVICE" to the message of an error that has this code, unless `advice` is NULL. */
void add_advice(GError **error, GridrecError code, const char *advice);

#define fail_unsolvable(error, ...) fail(error, GRIDREC_ERROR_NO_SOLUTION, __VA_ARGS__)

/* Fails unless a count that a library call was given is within its limits. */
bool check_count(size_t count, const char *things, size_t least, size_t most, GError **error);

/* Likewise, unless an array that the caller passed is there. */
static inline bool check_given(const void *array, const char *things, GError **error)
{
    return array || fail(error, GRIDREC_ERROR_INVALID, "found NULL, expected the %s", things);
}

static inline bool is_unsolvable(const GError *error)
{
    return g_error_matches(error, GRIDREC_ERROR, GRIDREC_ERROR_NO_SOLUTION);
}

/* No solution, or undecided: an outcome to report rather than a fault. */
static inline bool is_verdict(const GError *error)
{
    return is_unsolvable(error) || g_error_matches(error, GRIDREC_ERROR, GRIDREC_ERROR_UNDECIDED);
}

/* The ending of a counted noun. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}
