// What a command that works without a window shows on stderr, and how it ends when interrupted.
#pragma once

#include "base/error.h"

// Prints "gnomon: " and a line, in place of any progress bar. Safe on any thread.
void console_message(const char *format, ...) PRINTF_LIKE(1);

// Makes Ctrl-C and its like print a message and end the process at once, but never while this thread is
// inside file_write. So a command that writes its files from this thread leaves no draft behind.
void console_catch_interrupts(void);

// A bar that shows only on a terminal, and only for work that takes a while.
typedef struct Progress {
    uint64_t done, total;
    double started, shown;
} Progress;

Progress progress_start(uint64_t total);
void progress_advance(Progress *progress, uint64_t steps);
void progress_finish(const Progress *progress);
