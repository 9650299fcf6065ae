#include "cli/console.h"

#include <inttypes.h>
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

static void print_warning(void *context, const char *message) {
    (void)context;
    console_message("warning: %s", message);
}

static void print_note(void *context, const char *message) {
    (void)context;
    console_message("%s", message);
}

const Log console_log = {.warn = print_warning, .note = print_note};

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

void console_die_on_interrupt(void) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    if (signal(SIGHUP, interrupt) == SIG_IGN) // under nohup
        signal(SIGHUP, SIG_IGN);
}

static volatile sig_atomic_t stopping;

static void stop(int number) {
    stopping = number;
}

const volatile sig_atomic_t *console_stop_on_interrupt(void) {
    const struct sigaction action = {.sa_handler = stop, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    return &stopping;
}

void console_progress(void *context, uint64_t done, uint64_t total) {
    ProgressBar *bar = context;
    const double now = clock_seconds();
    if (!done)
        *bar = (ProgressBar){now, now};
    if (done == total && bar->shown > bar->started)
        fputs(CLEAR_LINE, stderr);
    if (done == total || now - bar->shown < REDRAW_SECONDS || !isatty(STDERR_FILENO))
        return;
    bar->shown = now;
    char filled[BAR_WIDTH + 1] = {0};
    memset(filled, '#', BAR_WIDTH * done / total);
    const double rate = (double)done / (now - bar->started);
    const uint64_t left = (uint64_t)((double)(total - done) / rate);
    // The cursor goes back to the line's start, so that what a script prints replaces the bar.
    fprintf(stderr, CLEAR_LINE "[%-*s] %" PRIu64 "/%" PRIu64 "  %.1f/s  %" PRIu64 ":%02" PRIu64 " left\r",
            BAR_WIDTH, filled, done, total, rate, left / 60, left % 60);
}
