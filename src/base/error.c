#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_format(Error *error, gn_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

void error_prefix(Error *error, const char *format, ...) {
    if (!error)
        return;
    const Error cause = *error;
    char context[sizeof cause.message / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    error_format(error, cause.status, "%s: %s", context, cause.message);
}

__attribute__((format(printf, 3, 0))) static void say(const Log *log, bool warning, const char *format,
                                                      va_list arguments) {
    char message[4096];
    vsnprintf(message, sizeof message, format, arguments);
    if (log && (warning ? log->warn : log->note))
        (warning ? log->warn : log->note)(log->context, message);
    else
        fprintf(stderr, "gnomon: %s%s\n", warning ? "warning: " : "", message);
}

void log_warn(const Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(log, true, format, arguments);
    va_end(arguments);
}

void log_note(const Log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(log, false, format, arguments);
    va_end(arguments);
}
