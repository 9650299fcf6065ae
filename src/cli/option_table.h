// Every command and option, as data for options.c and help.c.
#pragma once

#include "cli/options.h"

typedef struct CommandRow {
    const char *name, *arguments;
    const char *summary; // one line
    const char *details;
    const char *examples; // one a line
    size_t min_inputs, max_inputs;
} CommandRow;

typedef struct OptionRow {
    const char *name;
    const char *value; // what it takes, for the help; null for a switch, and in brackets if optional
    uint32_t commands; // a bit for each Command that takes it
    // False if `text` is malformed; a message in `error` says more than the value's form does.
    bool (*parse)(Options *options, const char *text, Error *error);
    const char *help;
    char letter;
    bool repeatable; // its values add up, where another's second would contradict its first
} OptionRow;

enum { MAX_OPTION_ROWS = 64 };

extern const CommandRow command_rows[COMMAND_COUNT];
extern const OptionRow option_rows[]; // ends with a row that has no name

static inline bool option_applies(const OptionRow *row, Command command) {
    return row->commands >> command & 1;
}
