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

void log_warn(const Log *log, const char *format, ...) {
    char message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (log && log->warn)
        log->warn(log->context, message);
    else
        fprintf(stderr, "gnomon: warning: %s\n", message);
}
