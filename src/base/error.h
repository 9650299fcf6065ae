// Errors and warnings. A function that can fail takes `Error *error` last and returns false or null.
#pragma once

#include "base/common.h"
#include "gnomon/gnomon.h"

typedef gn_error Error;

// Fills `error`, which may be null.
void error_format(Error *error, gn_status status, const char *format, ...) PRINTF_LIKE(3);
// Puts "CONTEXT: " before the message, as an error passes a caller that knows the file or field at fault.
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

// The same as expressions that are false, for `return error_set(...)`.
#define error_set(error, status, ...) (error_format(error, status, __VA_ARGS__), false)
#define error_input(error, ...) error_set(error, GN_ERROR_INPUT, __VA_ARGS__)
#define error_memory(error) error_set(error, GN_ERROR_MEMORY, "out of memory")
#define error_within(error, ...) (error_prefix(error, __VA_ARGS__), false)

// Where warnings and news go. A null log, or a null function in one, writes them to stderr.
typedef struct Log {
    void (*warn)(void *context, const char *message);
    void *context;
    void (*note)(void *context, const char *message);
} Log;

void log_warn(const Log *log, const char *format, ...) PRINTF_LIKE(2);
// For what happened and is no warning: a player who joined, or the failure of one input among many.
void log_note(const Log *log, const char *format, ...) PRINTF_LIKE(2);
