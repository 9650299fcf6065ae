// The subcommands. main() prints a failure's message, unless it is empty, and turns its status into the
// process's: 2 for GN_ERROR_USAGE, 3 for GN_ERROR_DEVICE, and otherwise 1.
#pragma once

#include "cli/options.h"

bool command_render(const Options *options, Error *error);
bool command_play(const Options *options, Error *error);
bool command_serve(const Options *options, Error *error);
bool command_bench(const Options *options, Error *error);
bool command_sunhours(const Options *options, Error *error);
bool command_info(const Options *options, Error *error);
