// What the command shows on stderr, and how it ends when interrupted.
#pragma once

#include <signal.h>

#include "base/error.h"

// Prints "gnomon: " and a line, in place of any progress bar. Safe on any thread.
void console_message(const char *format, ...) PRINTF_LIKE(1);
// Prints with console_message.
extern const Log console_log;

// Makes Ctrl-C and its like print a message and end the process at once, but never while this thread is
// inside file_write. So a command that writes its files from this thread leaves no draft behind.
void console_die_on_interrupt(void);
// Makes the first such signal set the flag, so that the command can end in good order. A second ends it at
// once.
const volatile sig_atomic_t *console_stop_on_interrupt(void);

// It shows only on a terminal, and only for work that takes a while.
typedef struct ProgressBar {
    double started, shown;
} ProgressBar;

// A JobDesc's `progress`, whose context is a ProgressBar.
void console_progress(void *context, uint64_t done, uint64_t total);
