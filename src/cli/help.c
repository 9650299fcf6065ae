// --help and the man page, both written from the table of options.
#include <string.h>

#include "cli/option_table.h"

enum { LINE_WIDTH = 100, HELP_COLUMN = 28 };

static const char *const exit_statuses[] = {
    "done",
    "bad input, a script error, a failed connection or a failed write",
    "bad usage",
    "no usable device, or the device was lost or ran out of memory",
};

static const char *const variables[][2] = {
    {"XDG_CACHE_HOME", "Where caches are kept; ~/.cache by default."},
    {"GNOMON_CACHE_MB", "The most that a client keeps on disk of its servers' assets; 2048 by default."},
    {"GNOMON_VALIDATE", "Set to 1 to run under Vulkan's validation layer."},
    {"GNOMON_BARRIERS", "Set to all to put a full barrier before every GPU command."},
};

// Continues a line that has reached `column`, and starts further lines there.
static void print_wrapped(const char *text, int column, FILE *stream) {
    for (int at = column; *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " ");
        if (at + 1 + length > LINE_WIDTH)
            at = fprintf(stream, "\n%*s", column, "") - 1;
        at += fprintf(stream, "%s%.*s", at > column ? " " : "", length, text);
        text += length;
    }
    fputc('\n', stream);
}

static void print_option(const OptionRow *row, FILE *stream) {
    int column = row->letter ? fprintf(stream, "  -%c, ", row->letter) : fprintf(stream, "  ");
    column += fprintf(stream, "--%s%s%s", row->name, row->value ? " " : "", row->value ? row->value : "");
    if (column + 2 > HELP_COLUMN)
        column = fprintf(stream, "\n") - 1;
    fprintf(stream, "%*s", HELP_COLUMN - column, "");
    print_wrapped(row->help, HELP_COLUMN, stream);
}

void options_print_help(Command command, FILE *stream) {
    const CommandRow *about = &command_rows[command];
    const char *space = command ? " " : "";
    fprintf(stream, "gnomon%s%s: %s\n\n", space, about->name, about->summary);
    fprintf(stream, "Usage: gnomon%s%s %s\n\n", space, about->name, about->arguments);
    if (command == COMMAND_NONE) {
        fputs("Commands:\n", stream);
        for (Command each = COMMAND_NONE + 1; each < COMMAND_COUNT; each++)
            fprintf(stream, "  %-10s%s\n", command_rows[each].name, command_rows[each].summary);
        fputc('\n', stream);
    }
    print_wrapped(about->details, 0, stream);
    if (about->max_inputs)
        print_wrapped(command_rows[COMMAND_NONE].details, 0, stream);

    fputs("\nOptions:\n", stream);
    for (const OptionRow *row = option_rows; row->name; row++)
        if (option_applies(row, command))
            print_option(row, stream);
    fputs("\nExamples:\n", stream);
    for (const char *line = about->examples; *line; line = strchr(line, '\n') + 1)
        fprintf(stream, "  %.*s\n", (int)strcspn(line, "\n"), line);
    fputs("\nExit status:\n", stream);
    for (size_t status = 0; status < COUNT_OF(exit_statuses); status++)
        fprintf(stream, "  %zu  %s\n", status, exit_statuses[status]);
}

// Keeps hyphens and quotes as a shell needs them.
static void print_roff(const char *before, const char *text, const char *after, FILE *stream) {
    fputs(before, stream);
    for (; *text; text++)
        fputs(*text == '-' ? "\\-" : *text == '\'' ? "\\(aq" : (char[]){*text, 0}, stream);
    fputs(after, stream);
}

static void print_manual_option(const OptionRow *row, FILE *stream) {
    fputs(".TP\n", stream);
    if (row->letter)
        fprintf(stream, "\\fB\\-%c\\fR, ", row->letter);
    print_roff("\\fB\\-\\-", row->name, "\\fR", stream);
    if (row->value)
        print_roff(" \\fI", row->value, "\\fR", stream);
    print_roff("\n", row->help, "", stream);
    if (!option_applies(row, COMMAND_NONE)) {
        const char *lead = "\nFor";
        for (Command command = COMMAND_NONE + 1; command < COMMAND_COUNT; command++)
            if (option_applies(row, command))
                fprintf(stream, "%s %s", lead, command_rows[command].name), lead = ",";
        fputc('.', stream);
    }
    fputc('\n', stream);
}

void options_print_manual(FILE *stream) {
    const CommandRow *first = &command_rows[COMMAND_NONE + 1], *end = &command_rows[COMMAND_COUNT];
    fprintf(stream, ".TH GNOMON 1 \"\" \"gnomon %s\" \"User Commands\"\n.nh\n.ad l\n", gn_version());
    print_roff(".SH NAME\ngnomon \\- ", command_rows[COMMAND_NONE].summary, "\n.SH SYNOPSIS\n", stream);
    for (const CommandRow *row = first; row < end; row++) {
        fprintf(stream, "\\fBgnomon %s\\fR", row->name);
        print_roff(" ", row->arguments, "\n.br\n", stream);
    }
    print_roff(".SH DESCRIPTION\n", command_rows[COMMAND_NONE].details, "\n.SH COMMANDS\n", stream);
    for (const CommandRow *row = first; row < end; row++) {
        fprintf(stream, ".SS %s: %s\n", row->name, row->summary);
        print_roff("", row->details, "\n", stream);
        print_roff(".PP\n.EX\n", row->examples, ".EE\n", stream);
    }
    fputs(".SH OPTIONS\n", stream);
    for (const OptionRow *row = option_rows; row->name; row++)
        print_manual_option(row, stream);
    fputs(".SH ENVIRONMENT\n", stream);
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        fprintf(stream, ".TP\n.B %s\n%s\n", variables[i][0], variables[i][1]);
    fputs(".SH EXIT STATUS\n", stream);
    for (size_t status = 0; status < COUNT_OF(exit_statuses); status++)
        fprintf(stream, ".TP\n.B %zu\n%s\n", status, exit_statuses[status]);
}
