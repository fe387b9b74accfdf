/* Standard error: messages, notes and the progress line. */
#pragma once

#include "base/monitor.h"

typedef struct Console {
    GridrecProgress progress;
    bool is_quiet;
    bool shows_progress; /* a progress line is on the screen now */
    bool catches_interrupts;
    gint64 start, next_update;
} Console;

/* The console must not move afterwards. */
void console_init(Console *console);

/* Has a computation report to the console. */
void console_attach(Console *console, Monitor *monitor);

/* Prints "gridrec: MESSAGE" as one line that a terminal will only show. */
void console_error(Console *console, const char *message);

/* The same, unless -q was given. */
void console_remark(Console *console, const char *message);

void console_clear_progress(Console *console);

/* Whether Ctrl-C has cancelled a search. The program should then die of SIGINT, once it is tidy. */
bool console_is_interrupted(void);
