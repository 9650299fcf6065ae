// The command line. One table in option_table.c drives parsing, --help and the man page.
#pragma once

#include <stdio.h>

#include "session/job.h"
#include "study/daylight.h"

typedef enum Command {
    COMMAND_NONE,
    COMMAND_RENDER,
    COMMAND_PLAY,
    COMMAND_SERVE,
    COMMAND_BENCH,
    COMMAND_SUNHOURS,
    COMMAND_INFO,
    COMMAND_COUNT
} Command;

// Strings point into argv, and are null where the option is absent.
typedef struct Options {
    Command command;
    bool help, version, manual;
    JobDesc job; // `play` and `serve` take the parts that they need

    bool has_time;
    double time;
    bool has_frames;
    uint64_t first_frame, last_frame; // inclusive; --frames N gives 0 to N - 1
    bool has_intrinsics;
    double intrinsics[4]; // they become a lens once the size is known
    bool has_format;
    Format format;
    const char *listen;
    bool has_site, has_date;
    SiteDay day;
} Options;

// Fails with GN_ERROR_USAGE. The caller frees `options` either way.
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

// Describes one command, or lists them all for COMMAND_NONE.
void options_print_help(Command command, FILE *stream);
// The man page, in roff.
void options_print_manual(FILE *stream);
