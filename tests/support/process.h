// Runs programs as a user would. Text that comes back lasts until the test program exits.
#pragma once

#include <sys/types.h>

#include "support/files.h"

typedef struct Process {
    pid_t id;
    const char *out_path, *err_path; // files that hold what it has written so far
} Process;

typedef struct Outcome {
    int status; // the exit status, or 128 plus the signal that ended it
    const char *out, *err;
    size_t out_size;
} Outcome;

// A command line. Leading "NAME=value" words set variables, as in a shell.
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

#define run_program(...) finish_process(start_process(WORDS(__VA_ARGS__)))
#define run_gnomon(...) run_program(gnomon_path(), __VA_ARGS__)
#define start_gnomon(...) start_process(WORDS(gnomon_path(), __VA_ARGS__))

// Fails with what the program wrote to stderr, unless it ended with `expected`.
#define assert_status(outcome, expected) check_status(outcome, expected, __FILE__, __LINE__)

const char *gnomon_path(void);

// Starts a program, found on PATH, in the temporary folder with an empty stdin. It dies with the test.
Process start_process(const char *const words[]);
// Waits until `text` is on its stdout or stderr, and returns that stream from the text on.
// Fails the test if the program ends first.
const char *await_output(Process process, const char *text);
// Waits for the end. Fails the test if Vulkan's validation layer spoke.
Outcome finish_process(Process process);
// Sends a signal, then waits likewise.
Outcome stop_process(Process process, int signal_number);

void check_status(Outcome outcome, int expected, const char *file, int line);
