#include "system/console.h"

#include "base/text.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENCE = G_USEC_PER_SEC, UPDATE_INTERVAL = G_USEC_PER_SEC / 10 };

static const char ERASE_LINE[] = "\r\033[K";

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = true;
}

bool console_is_interrupted(void)
{
    return is_interrupted;
}

/* A search reports often enough to be stopped by its own hand, so Ctrl-C then only asks. */
static void catch_interrupts(Console *console)
{
    struct sigaction old;
    console->catches_interrupts = true;
    if (sigaction(SIGINT, NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction(SIGINT,
                  &(struct sigaction){.sa_handler = note_interrupt, .sa_flags = (int)SA_RESETHAND},
                  NULL);
}

static gboolean show_progress(const char *stage, double fraction, gpointer data)
{
    Console *console = data;
    const gint64 now = g_get_monotonic_time();
    if (!console->catches_interrupts && g_str_equal(stage, "searching"))
        catch_interrupts(console);
    if (is_interrupted)
        return FALSE;
    if (console->is_quiet || now < console->next_update)
        return TRUE;
    console->next_update = now + UPDATE_INTERVAL;
    if (!isatty(STDERR_FILENO))
        return TRUE;

    const int seconds = (int)((now - console->start) / G_USEC_PER_SEC);
    if (fraction < 0)
        fprintf(stderr, "%sgridrec: %s, %d s", ERASE_LINE, stage, seconds);
    else
        fprintf(stderr, "%sgridrec: %s, %d%%, %d s", ERASE_LINE, stage, (int)(100 * fraction),
                seconds);
    console->shows_progress = true;
    return TRUE;
}

static void show_note(const char *sentence, void *console)
{
    g_autofree char *message = g_strconcat("note: ", sentence, NULL);
    console_remark(console, message);
}

void console_init(Console *console)
{
    const gint64 now = g_get_monotonic_time();
    *console = (Console){
        .progress = {show_progress, console},
        .start = now,
        .next_update = now + PATIENCE,
    };
}

void console_attach(Console *console, Monitor *monitor)
{
    monitor->progress = &console->progress;
    monitor->note = show_note;
    monitor->note_data = console;
}

void console_clear_progress(Console *console)
{
    if (console->shows_progress)
        fputs(ERASE_LINE, stderr);
    console->shows_progress = false;
}

void console_error(Console *console, const char *message)
{
    g_autoptr(GString) line = g_string_new("gridrec: ");
    text_append_printable(line, text_of(message));
    g_string_append_c(line, '\n');
    console_clear_progress(console);
    fputs(line->str, stderr);
}

void console_remark(Console *console, const char *message)
{
    if (!console->is_quiet)
        console_error(console, message);
}
