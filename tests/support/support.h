/* What the Check suites share. Each suite is one program, and names its tests with SUITE(). */
#pragma once

#include "solutions.h"

/* Check has a macro of this name too. */
#undef fail
#include <check.h>

int run_suite(const char *name, const TTest *const *tests);

#define SUITE(...)                                                        \
    int main(void)                                                        \
    {                                                                     \
        return run_suite(__FILE__, (const TTest *[]){__VA_ARGS__, NULL}); \
    }

#define assert_contains(text, part) ck_assert_msg(strstr(text, part), "'%s' lacks '%s'", text, part)

/* Like ck_assert, but free when it holds: Check logs each assertion that passes to a file. */
#define require(condition)                          \
    do {                                            \
        if (!(condition))                           \
            ck_abort_msg("failed: %s", #condition); \
    } while (0)

extern const Monitor NO_MONITOR;

typedef struct {
    char *out;
    int code; /* of the error, or 0 */
    char *message;
} Answer;

void answer_clear(Answer *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answer, answer_clear)

/* Runs a command on a text, as the command line would. `out` is empty unless it has a solution. */
Answer solve_text(const Command *command, const char *input);

/* A file under tests/data. The caller frees it. */
char *read_data(const char *path);

uint32_t random_below(GRand *rand, size_t end);

/* The numbers 1 to `count` in random order. The caller frees them. */
uint32_t *random_order(GRand *rand, size_t count);

/* In failing.c. False where the linker has no --wrap. */
bool can_fail_allocations(void);

/* Lets this thread's array allocation of that number fail, counting from 1; none for 0. Returns how
 * many the last call still had to go, which is 0 if its allocation failed. */
size_t fail_allocation(size_t number);
