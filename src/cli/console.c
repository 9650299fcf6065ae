#include "cli/console.h"

#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

#define CLEAR_LINE "\r\033[K"
#define REDRAW_SECONDS 0.1
enum { BAR_WIDTH = 30 };

static const char *clear_line(void) {
    return isatty(STDERR_FILENO) ? CLEAR_LINE : "";
}

void console_message(const char *format, ...) {
    char message[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%sgnomon: %s\n", clear_line(), message);
}

static void print_from_handler(const char *text) {
    file_write_all(STDERR_FILENO, text, strlen(text));
}

static void interrupt(int number) {
    // The first thread may be holding signals back, and then another is given them.
    if (gettid() != getpid()) {
        tgkill(getpid(), getpid(), number);
        return;
    }
    print_from_handler(clear_line());
    print_from_handler("gnomon: interrupted\n");
    signal(number, SIG_DFL); // dying of the signal is what stops a shell's loop too
    raise(number);
}

void console_catch_interrupts(void) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    if (signal(SIGHUP, interrupt) == SIG_IGN) // under nohup
        signal(SIGHUP, SIG_IGN);
}

Progress progress_start(uint64_t total) {
    const double now = clock_seconds();
    return (Progress){.total = total, .started = now, .shown = now};
}

void progress_advance(Progress *progress, uint64_t steps) {
    progress->done += steps;
    const double now = clock_seconds();
    if (now - progress->shown < REDRAW_SECONDS || !progress->done || progress->done >= progress->total ||
        !isatty(STDERR_FILENO))
        return;
    progress->shown = now;
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', BAR_WIDTH * progress->done / progress->total);
    const double rate = (double)progress->done / (now - progress->started);
    const uint64_t left = (uint64_t)((double)(progress->total - progress->done) / rate);
    // The cursor goes back to the line's start, so that what a script prints replaces the bar.
    fprintf(stderr, CLEAR_LINE "[%-*s] %" PRIu64 "/%" PRIu64 "  %.1f/s  %" PRIu64 ":%02" PRIu64 " left\r",
            BAR_WIDTH, bar, progress->done, progress->total, rate, left / 60, left % 60);
}

void progress_finish(const Progress *progress) {
    if (progress->shown > progress->started)
        fputs(CLEAR_LINE, stderr);
}
