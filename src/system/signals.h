/* Putting off Ctrl-C and its kin while there is something to tidy up. */
#pragma once

#include <stdbool.h>

void stop_signals_defer(void);

/* Whether one has come since then. The caller should tidy up, and resume. */
bool stop_signal_has_come(void);

/* If one has come, the process dies of it here. */
void stop_signals_resume(void);
