#include "system/signals.h"

#include <glib.h>
#include <signal.h>

static const int STOP_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
static volatile sig_atomic_t stop_signal;

static void note_signal(int number)
{
    stop_signal = number;
}

/* A signal that this process was told to ignore stays ignored. */
static void handle_stop_signals(void (*handler)(int))
{
    for (size_t i = 0; i < G_N_ELEMENTS(STOP_SIGNALS); i++)
        if (signal(STOP_SIGNALS[i], handler) == SIG_IGN)
            signal(STOP_SIGNALS[i], SIG_IGN);
}

void stop_signals_defer(void)
{
    handle_stop_signals(note_signal);
}

bool stop_signal_has_come(void)
{
    return stop_signal != 0;
}

void stop_signals_resume(void)
{
    handle_stop_signals(SIG_DFL);
    if (stop_signal)
        raise(stop_signal);
}
