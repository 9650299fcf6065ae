#include "cli/options.h"

#include <getopt.h>
#include <string.h>

#include "cli/option_table.h"
#include "cli/values.h"

#define usage(...) error_set(error, GN_ERROR_USAGE, __VA_ARGS__)

enum { POSITIONAL = 1, FIRST_ROW = 256 }; // what getopt_long returns

static bool find_command(const char *name, Command *command, Error *error) {
    for (*command = COMMAND_COUNT - 1; *command > COMMAND_NONE; --*command)
        if (strcmp(name, command_rows[*command].name) == 0)
            return true;
    return usage("there is no command \"%s\"", name);
}

static bool refuse_option(Command command, const char *argument, Error *error) {
    const char *name = argument + strspn(argument, "-");
    for (const OptionRow *row = option_rows; row->name; row++) {
        if (!value_choice(name, strcspn(name, "="), row->name, &(uint32_t){0}) ||
            option_applies(row, command))
            continue;
        return command ? usage("%s does not take --%s", command_rows[command].name, row->name)
                       : usage("a command must come before --%s", row->name);
    }
    return usage("unknown option %s", argument);
}

static const OptionRow *find_row(Command command, int code) {
    if (code >= FIRST_ROW)
        return &option_rows[code - FIRST_ROW];
    for (const OptionRow *row = option_rows; row->name; row++)
        if (row->letter == code && option_applies(row, command))
            return row;
    return NULL;
}

static bool apply_row(Options *options, const OptionRow *row, const char *text, Error *error) {
    error_format(error, GN_ERROR_USAGE, "expected %s", row->value ? row->value : "no value");
    return row->parse(options, text, error) || error_within(error, "--%s %s", row->name, text);
}

static bool read_arguments(Options *options, int argc, char **argv, Error *error) {
    struct option known[MAX_OPTION_ROWS] = {0}, *next = known;
    for (const OptionRow *row = option_rows; row->name; row++) {
        const int value = !row->value            ? no_argument
                          : row->value[0] == '[' ? optional_argument
                                                 : required_argument;
        if (option_applies(row, options->command))
            *next++ = (struct option){row->name, value, NULL, FIRST_ROW + (int)(row - option_rows)};
    }
    bool given[MAX_OPTION_ROWS] = {0};
    optind = 0;
    for (int at = 1, code; (code = getopt_long(argc, argv, "-:o:h", known, NULL)) != -1; at = optind) {
        if (code == POSITIONAL) {
            if (!array_push(&options->job.inputs, optarg))
                return error_memory(error);
            continue;
        }
        const OptionRow *row = find_row(options->command, code);
        if (!row)
            return code == ':' ? usage("%s needs a value", argv[at])
                               : refuse_option(options->command, argv[at], error);
        if (given[row - option_rows] && row->value && !row->repeatable)
            return usage("--%s takes one value, and is given twice", row->name);
        given[row - option_rows] = true;
        // An optional value is a number, which getopt sees only after "=".
        if (row->value && !optarg && optind < argc && value_numbers(argv[optind], "", &(double){0}))
            optarg = argv[optind++];
        if (!apply_row(options, row, optarg, error))
            return false;
    }
    for (; optind < argc; optind++)
        if (!array_push(&options->job.inputs, argv[optind]))
            return error_memory(error);
    return true;
}

static bool check_inputs(const Options *options, Error *error) {
    const CommandRow *command = &command_rows[options->command];
    const size_t count = options->job.inputs.count;
    if (options->job.session.connect)
        return count == 0 || usage("--connect takes the place of INPUT; give one or the other");
    if (count < command->min_inputs)
        return usage("%s needs an input", command->name);
    if (count > command->max_inputs)
        return usage("%s takes %s input; \"%s\" is one too many", command->name,
                     command->max_inputs ? "one" : "no", options->job.inputs.items[command->max_inputs]);
    if (options->job.session.key_file && options->command != COMMAND_SERVE)
        return usage("--key-file needs --connect");
    return true;
}

static bool find_format(const Options *options, Output *output, Error *error) {
    if (format_of_path(output->pattern, &output->format))
        return true;
    if (options->has_format)
        output->format = options->format;
    else if (!pattern_is_stdout(output->pattern) && strncmp(output->pattern, "/dev/", 5) != 0)
        return usage("%s: the name must end in .png, .jpg, .exr or .npy, or --format must say which",
                     output->pattern);
    return true;
}

// Refuses a command line on which one output would replace another.
static bool check_outputs(Options *options, Error *error) {
    if (options->job.stats && !pattern_check(options->job.stats, error))
        return false;
    array_each (output, &options->job.outputs) {
        const char *pattern = output->pattern;
        if (!pattern_check(pattern, error) || !find_format(options, output, error))
            return false;
        if (output->format == FORMAT_JPEG && output->source == GN_OUTPUT_COLOR &&
            options->job.runner.quality.transparent)
            return usage("%s: JPEG has no alpha for --transparent; use .png or .exr", pattern);
        if (options->job.inputs.count > 1 && !pattern_is_stdout(pattern) && !pattern_names_input(pattern))
            return usage("%s: with several inputs the path needs {name} or {index}", pattern);
        bool repeated = options->job.stats && pattern_is_same(options->job.stats, pattern);
        for (const Output *earlier = options->job.outputs.items; earlier < output; earlier++)
            repeated |= pattern_is_same(earlier->pattern, pattern);
        if (repeated)
            return usage("two outputs go to %s", pattern_is_stdout(pattern) ? "stdout" : pattern);
    }
    return true;
}

static bool add_default_output(Options *options, Error *error) {
    const bool sequence = options->has_frames || options->job.runner.timeline.turntable;
    const char *pattern = options->command == COMMAND_SUNHOURS ? "{name}-sunhours.png"
                          : options->command != COMMAND_RENDER ? NULL
                          : sequence                           ? "{name}-{frame:04}.png"
                                                               : "{name}.png";
    if (!pattern || options->job.outputs.count)
        return true;
    if (options->has_format)
        return usage("--format needs -o, such as -o - for stdout");
    return array_push(&options->job.outputs, (Output){GN_OUTPUT_COLOR, pattern, .steps_aside = true}) ||
           error_memory(error);
}

static bool apply_intrinsics(Options *options, Error *error) {
    SessionDesc *session = &options->job.session;
    if (!options->has_intrinsics)
        return true;
    if (!session->width)
        session->width = gn_default_frame().width, session->height = gn_default_frame().height;
    session->framing.lens = lens_from_intrinsics(options->intrinsics, session->width, session->height);
    return lens_is_in_range(&session->framing.lens) ||
           usage(
               "--intrinsics at %ux%u: FX and FY must be positive, within 100 times each other, and give a field of "
               "view from 0.01 to 179 degrees; CX and CY must lie within 100 pictures of the centre",
               session->width, session->height);
}

static bool check_together(Options *options, Error *error) {
    if (options->command == COMMAND_NONE)
        return usage("a command is needed");
    if (options->command == COMMAND_SUNHOURS && !(options->has_site && options->has_date))
        return usage("sunhours needs --at LAT,LON and --date YYYY-MM-DD");
    if (options->command == COMMAND_RENDER && options->has_time && options->has_frames)
        return usage("--time and --frames both say when; give one or the other");
    if (options->command == COMMAND_RENDER && options->has_time && options->job.runner.timeline.turntable)
        return usage("--turntable draws frames; use --frames A:B in place of --time");
    const gn_frame *quality = &options->job.runner.quality;
    if (quality->shading == GN_PATH_RASTER && quality->visibility == GN_PATH_COMPUTE)
        return usage("--shading raster needs --visibility raster");
    return check_inputs(options, error) && apply_intrinsics(options, error) &&
           add_default_output(options, error) && check_outputs(options, error);
}

bool options_parse(Options *options, int argc, char **argv, Error *error) {
    *options =
        (Options){.job.runner = {.quality = gn_default_frame(), .timeline.fps = 60}, .day.step_minutes = 5};
    if (argc > 1 && strcmp(argv[1], "help") == 0)
        options->help = true, argc--, argv++;
    if (argc > 1 && argv[1][0] != '-') {
        if (!find_command(argv[1], &options->command, error))
            return false;
        argc--, argv++;
    }
    if (options->command == COMMAND_PLAY)
        options->job.runner.quality.exposure = GN_EXPOSURE_ADAPT;
    if (options->command == COMMAND_SUNHOURS)
        options->job.runner.quality.msaa = 1;
    if (!read_arguments(options, argc, argv, error))
        return false;
    return options->help || options->version || options->manual || check_together(options, error);
}

void options_free(Options *options) {
    array_free(&options->job.inputs);
    array_free(&options->job.outputs);
}
