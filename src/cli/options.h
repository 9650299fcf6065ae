// The command line. One table in option_table.c drives parsing, --help and the man page.
#pragma once

#include <stdio.h>

#include "base/array.h"
#include "base/error.h"
#include "base/geometry.h"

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

typedef enum Format { FORMAT_PNG, FORMAT_JPEG, FORMAT_EXR, FORMAT_NPY, FORMAT_RAW } Format;

// One -o or --aov.
typedef struct Output {
    gn_output source;    // GN_OUTPUT_COLOR for -o
    const char *pattern; // a path with {name} and {frame} in it, or "-" for stdout
    Format format;
} Output;

// Strings point into argv, and are null where the option is absent.
typedef struct Options {
    Command command;
    bool help, version, manual;
    Array(const char *) inputs;
    const char *root, *script;

    // Size, quality, exposure and switches. The host fills in the camera, the lighting and the time.
    gn_frame frame;
    const char *device;
    bool has_camera;
    Vec3 eye, target;
    bool has_sun;
    double sun_azimuth, sun_elevation;

    bool has_time;
    double time;
    bool has_frames;
    uint64_t first_frame, last_frame; // inclusive; --frames N gives 0 to N - 1
    double fps;
    uint64_t turntable; // frames in one turn; 0 leaves the camera alone

    Array(Output) outputs;
    bool has_format;
    Format format;
    const char *stats;

    const char *listen, *connect, *key_file;

    bool has_site, has_date;
    double latitude, longitude;
    double date; // seconds from 1970 to its start in UTC
    double step_minutes;
} Options;

// Fails with GN_ERROR_USAGE. The caller frees `options` either way.
bool options_parse(Options *options, int argc, char **argv, Error *error);
void options_free(Options *options);

// Describes one command, or lists them all for COMMAND_NONE.
void options_print_help(Command command, FILE *stream);
// The man page, in roff.
void options_print_manual(FILE *stream);
