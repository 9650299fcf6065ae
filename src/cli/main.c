#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/option_table.h"

static bool (*const commands[COMMAND_COUNT])(const Options *, Error *) = {
    [COMMAND_RENDER] = command_render, [COMMAND_PLAY] = command_play,         [COMMAND_BENCH] = command_bench,
    [COMMAND_SERVE] = command_serve,   [COMMAND_SUNHOURS] = command_sunhours, [COMMAND_INFO] = command_info,
};

static bool run(const Options *options, Error *error) {
    if (options->help)
        options_print_help(options->command, stdout);
    else if (options->manual)
        options_print_manual(stdout);
    else if (options->version)
        printf("gnomon %s\n", gn_version());
    else if (!commands[options->command](options, error))
        return false;
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           error_input(error, "cannot write to stdout: %s", strerror(errno));
}

static int report(const Error *error, Command command) {
    if (error->message[0])
        console_message("%s", error->message);
    if (error->status != GN_ERROR_USAGE)
        return error->status == GN_ERROR_DEVICE ? 3 : 1;
    fprintf(stderr, "Try 'gnomon %s%s--help'.\n", command_rows[command].name, command ? " " : "");
    return 2;
}

// The next file to be opened would take a closed stream's number, and with it all that is written there.
// A descriptor that can be neither read nor written keeps the place.
static void reserve_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/", O_PATH);
}

int main(int argc, char **argv) {
    reserve_standard_streams();
    if (argc < 2) {
        options_print_help(COMMAND_NONE, stderr);
        return 2;
    }
    // A closed pipe and a file too large become failed writes, which are reported like any other.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    Options options;
    Error error = {0};
    const bool ok = options_parse(&options, argc, argv, &error) && run(&options, &error);
    options_free(&options);
    return ok ? 0 : report(&error, options.command);
}
