#include "cli/option_table.h"

#include <string.h>

#include "cli/values.h"

enum {
    MAX_PICTURE_SIDE = 16384, // the largest image that desktop GPUs allow
    MAX_FRAME = 100000000,    // 19 days at 60 a second
    MAX_SECONDS = 1000000,
    DEFAULT_TURNTABLE = 240,
};

// Each list is in the order of its enum.
#define SMAA_NAMES "off|low|medium|high|ultra"
#define PATH_NAMES "auto|raster|compute"
#define FORMAT_NAMES "png|jpeg|exr|npy|raw"
#define FEATURE_NAMES "culling|clusters|razor-parts|lod|gtao|bloom|aerial"
#define DEBUG_NAMES "none|sun|cascades|lights|ao|normals|culled"
#define VIEW_NAMES "auto|top|front|back|left|right|iso"
#define AOV_NAMES "hdr|sun|depth|id|normal|ao"

#define PARSER(name) \
    static bool parse_##name(Options *options, const char *text __attribute__((unused)), \
                             Error *error __attribute__((unused)))
#define SWITCH_PARSER(name, field) \
    PARSER(name) { \
        options->field = true; \
        return true; \
    }
#define TEXT_PARSER(name, field) \
    PARSER(name) { \
        options->field = text; \
        return text[0]; \
    }
#define refuse(...) error_set(error, GN_ERROR_USAGE, __VA_ARGS__)

static bool choose(const char *text, const char *choices, uint32_t *index) {
    return value_choice(text, strlen(text), choices, index);
}

SWITCH_PARSER(help, help)
SWITCH_PARSER(version, version)
SWITCH_PARSER(manual, manual)
SWITCH_PARSER(transparent, job.runner.quality.transparent)
TEXT_PARSER(root, job.session.root)
TEXT_PARSER(script, job.session.script)
TEXT_PARSER(device, job.runner.device)
TEXT_PARSER(stats, job.stats)
TEXT_PARSER(listen, listen)
TEXT_PARSER(connect, job.session.connect)
TEXT_PARSER(key_file, job.session.key_file)

PARSER(output) {
    return text[0] &&
           (array_push(&options->job.outputs, (Output){GN_OUTPUT_COLOR, text}) || error_memory(error));
}

PARSER(aov) {
    const char *equals = strchr(text, '=');
    uint32_t index;
    if (!equals || !equals[1])
        return false;
    if (!value_choice(text, equals - text, AOV_NAMES, &index))
        return refuse("the name must be one of " AOV_NAMES);
    return array_push(&options->job.outputs, (Output){GN_OUTPUT_HDR + index, equals + 1}) ||
           error_memory(error);
}

PARSER(format) {
    options->has_format = true;
    return choose(text, FORMAT_NAMES, &options->format);
}

PARSER(size) {
    uint64_t size[2];
    if (!value_integers(text, "x", MAX_PICTURE_SIDE, size) || !size[0] || !size[1])
        return refuse("expected WxH, each from 1 to %d", MAX_PICTURE_SIDE);
    if (size[0] * size[1] > GN_MAX_PIXELS)
        return refuse("a picture may have at most %d million pixels", GN_MAX_PIXELS / 1000000);
    options->job.session.width = size[0], options->job.session.height = size[1];
    return true;
}

PARSER(msaa) {
    options->job.runner.quality.msaa = text[0] - '0';
    return choose(text, "1|4", &(uint32_t){0});
}

PARSER(smaa) {
    return choose(text, SMAA_NAMES, &options->job.runner.quality.smaa);
}

PARSER(exposure) {
    double ev;
    if (choose(text, "instant|adapt", &options->job.runner.quality.exposure))
        return true;
    if (!value_number(text, -30, 30, &ev))
        return refuse("expected instant, adapt, or an EV from -30 to 30");
    options->job.runner.quality.exposure = GN_EXPOSURE_FIXED,
    options->job.runner.quality.exposure_ev = (float)ev;
    return true;
}

PARSER(time) {
    options->has_time = true;
    return value_number(text, 0, MAX_SECONDS, &options->time) ||
           refuse("expected 0 to %d seconds", MAX_SECONDS);
}

PARSER(frame_range) {
    uint64_t range[2];
    if (!value_integers(text, ":", MAX_FRAME, range) || range[0] > range[1])
        return refuse("expected A:B, with 0 <= A <= B <= %d", MAX_FRAME);
    options->has_frames = true, options->first_frame = range[0], options->last_frame = range[1];
    return true;
}

PARSER(frame_count) {
    uint64_t count;
    if (!value_integers(text, "", MAX_FRAME, &count) || !count)
        return refuse("expected a count from 1 to %d", MAX_FRAME);
    options->has_frames = true, options->last_frame = count - 1;
    return true;
}

PARSER(fps) {
    return value_number(text, 0.001, 10000, &options->job.runner.timeline.fps) ||
           refuse("expected 0.001 to 10000");
}

PARSER(turntable) {
    uint64_t *frames = &options->job.runner.timeline.turntable;
    *frames = DEFAULT_TURNTABLE;
    return !text || (value_integers(text, "", MAX_FRAME, frames) && *frames) ||
           refuse("expected the frames in one turn, from 1 to %d", MAX_FRAME);
}

static bool choose_viewpoint(Options *options, Viewpoint viewpoint, Error *error) {
    FramingDesc *framing = &options->job.session.framing;
    if (framing->viewpoint != VIEWPOINT_OWN)
        return refuse("--camera and --view both say where the camera stands; give one or the other");
    framing->viewpoint = viewpoint;
    return true;
}

static bool choose_lens(Options *options, CameraLens lens, Error *error) {
    FramingDesc *framing = &options->job.session.framing;
    if (framing->has_lens)
        return refuse("--fov, --ortho and --intrinsics each describe the lens; give only one");
    framing->has_lens = true, framing->lens = lens;
    return true;
}

PARSER(view) {
    uint32_t index;
    return choose(text, VIEW_NAMES, &index) ? choose_viewpoint(options, VIEWPOINT_AUTO + index, error)
                                            : refuse("expected one of " VIEW_NAMES);
}

PARSER(fov) {
    double degrees;
    return value_number(text, 0.01, 179, &degrees)
               ? choose_lens(options, lens_perspective(degrees * RADIANS_PER_DEGREE), error)
               : refuse("expected 0.01 to 179 degrees");
}

PARSER(ortho) {
    double height;
    return value_number(text, 1e-6, 1e9, &height) ? choose_lens(options, lens_orthographic(height), error)
                                                  : refuse("expected a height from 1e-6 to 1e9 studs");
}

PARSER(intrinsics) {
    options->has_intrinsics = true;
    return value_numbers(text, ",,,", options->intrinsics) && choose_lens(options, (CameraLens){0}, error);
}

PARSER(camera) {
    double n[6];
    if (!value_numbers(text, ",,:,,", n))
        return false;
    const Vec3 eye = vec3_from_doubles(n), target = vec3_from_doubles(n + 3), forward = vec3_sub(target, eye);
    FramingDesc *framing = &options->job.session.framing;
    framing->pose = (Transform){eye, quat_look(forward)}, framing->target = target;
    const double distance = vec3_length(forward);
    return distance > 0 && isfinite(distance) ? choose_viewpoint(options, VIEWPOINT_POSE, error)
                                              : refuse("the eye and the target give no direction");
}

PARSER(sun) {
    double angles[2];
    if (!value_numbers(text, ",", angles))
        return false;
    options->job.session.sun = sun_choice(angles[0], angles[1]);
    return fabs(angles[1]) <= 90 || refuse("the elevation must be from -90 to 90");
}

PARSER(off) {
    for (bool more = true; more;) {
        text += strspn(text, " ");
        const size_t length = strcspn(text, ", ");
        uint32_t bit;
        if (!value_choice(text, length, FEATURE_NAMES, &bit))
            return refuse("\"%.*s\" is not one of " FEATURE_NAMES, (int)length, text);
        options->job.runner.quality.off |= 1u << bit;
        more = text[length];
        text += length + more;
    }
    return true;
}

PARSER(shading) {
    return choose(text, PATH_NAMES, &options->job.runner.quality.shading);
}

PARSER(visibility) {
    return choose(text, PATH_NAMES, &options->job.runner.quality.visibility);
}

PARSER(debug) {
    return choose(text, DEBUG_NAMES, &options->job.runner.quality.debug) ||
           refuse("expected one of " DEBUG_NAMES);
}

PARSER(site) {
    double site[2];
    if (!value_numbers(text, ",", site) || fabs(site[0]) > 90 || fabs(site[1]) > 180)
        return refuse("expected LAT,LON in degrees north (-90 to 90) and east (-180 to 180)");
    options->has_site = true, options->day.latitude = site[0], options->day.longitude = site[1];
    return true;
}

PARSER(date) {
    uint64_t date[3];
    if (!value_integers(text, "--", 9999, date) || date[0] < 1000)
        return false;
    options->has_date = true;
    return solar_date((int)date[0], (int)date[1], (int)date[2], &options->day.date) ||
           refuse("there is no such date");
}

PARSER(step) {
    return value_number(text, 0.25, 120, &options->day.step_minutes) ||
           refuse("expected 0.25 to 120 minutes");
}

enum {
    TOP = 1 << COMMAND_NONE,
    RENDER = 1 << COMMAND_RENDER,
    PLAY = 1 << COMMAND_PLAY,
    SERVE = 1 << COMMAND_SERVE,
    BENCH = 1 << COMMAND_BENCH,
    SUNHOURS = 1 << COMMAND_SUNHOURS,
    ALL = (1 << COMMAND_COUNT) - 1,
    PICTURES = RENDER | PLAY | BENCH,
    DRAWING = PICTURES | SUNHOURS,
    HEADLESS = RENDER | BENCH | SUNHOURS,
};

const OptionRow option_rows[] = {
    {"output", "FILE", RENDER | BENCH, parse_output,
     "Write the picture as .png, .jpg or .exr; - is stdout. {name}, {folder} and {index} stand for the input, and {frame} for the frame; {frame:04} pads it. Repeatable.",
     'o', .repeatable = true},
    {"output", "FILE", SUNHOURS, parse_output,
     "Write the heat map as .png or .jpg, or the hours as .npy or .exr; - is stdout. Repeatable.", 'o',
     .repeatable = true},
    {"aov", "NAME=FILE", HEADLESS, parse_aov,
     "Also write hdr, sun, depth, id, normal or ao, as .npy or .exr, or as .png to look at. Repeatable.",
     .repeatable = true},
    {"format", FORMAT_NAMES, HEADLESS, parse_format,
     "The format of stdout and of files with no known extension. Raw is bare RGBA bytes, for ffmpeg."},
    {"stats", "FILE", DRAWING, parse_stats, "Write timings, counts and warnings as JSON; - is stdout."},
    {"at", "LAT,LON", SUNHOURS, parse_site, "The site, in degrees north and east. North in the model is -Z."},
    {"date", "YYYY-MM-DD", SUNHOURS, parse_date, "The day at the site."},
    {"step", "MINUTES", SUNHOURS, parse_step, "Time between the sun's positions (default 5)."},
    {"size", "WxH", DRAWING, parse_size,
     "Size in pixels (default 1280x720, or what fits in that of a camera's own aspect ratio)."},
    {"msaa", "1|4", DRAWING, parse_msaa, "Samples in a pixel (default 4, and 1 for sunhours)."},
    {"smaa", SMAA_NAMES, DRAWING, parse_smaa, "Edge smoothing after tone mapping (default high)."},
    {"transparent", NULL, RENDER | BENCH, parse_transparent,
     "Leave the sky out, and give the picture alpha."},
    {"exposure", "instant|adapt|EV", PICTURES, parse_exposure,
     "Meter each frame alone, adapt as an eye does, or fix the EV; daylight is near 15 (default instant, and adapt for play)."},
    {"time", "S", DRAWING, parse_time, "Run the scripts to S seconds first."},
    {"frames", "A:B", RENDER, parse_frame_range,
     "Write frames A to B inclusive. Frame 0 precedes any Update."},
    {"frames", "N", BENCH, parse_frame_count, "Time N frames (default 100)."},
    {"frames", "N", PLAY, parse_frame_count, "Quit after N frames."},
    {"fps", "N", RENDER | BENCH, parse_fps, "Frames in a second of the world's time (default 60)."},
    {"turntable", "[N]", RENDER | BENCH, parse_turntable,
     "Circle the camera round its subject once in N frames (default 240). Without --frames, draw one turn."},
    {"camera", "X,Y,Z:TX,TY,TZ", DRAWING, parse_camera, "Look from one point at another."},
    {"view", "NAME", DRAWING, parse_view,
     "Frame the scene orthographically from the top, front, back, left or right, or as iso. North (-Z) is up from the top, and front looks north. With auto, frame it in perspective, whatever camera it has."},
    {"fov", "DEGREES", DRAWING, parse_fov, "The vertical field of view."},
    {"ortho", "HEIGHT", DRAWING, parse_ortho,
     "Project orthographically, with HEIGHT studs from the picture's bottom to its top."},
    {"intrinsics", "FX,FY,CX,CY", DRAWING, parse_intrinsics,
     "A pinhole camera's focal lengths and principal point, in pixels from the top left corner. The first pixel's centre is at 0.5."},
    {"sun", "AZ,EL", PICTURES, parse_sun,
     "The sun's azimuth and elevation in degrees; 0 is -Z and 90 is +X."},
    {"script", "FILE", DRAWING, parse_script, "Run a client script after loading."},
    {"root", "DIR", DRAWING | SERVE, parse_root,
     "Let the input read files below DIR, not only below its own folder."},
    {"connect", "HOST:PORT", RENDER | PLAY, parse_connect, "Join a server, in place of INPUT."},
    {"listen", "ADDR:PORT", SERVE, parse_listen, "Where to accept players (default 127.0.0.1:27460)."},
    {"key-file", "FILE", RENDER | PLAY | SERVE, parse_key_file,
     "The secret that a server and its players share."},
    {"device", "NAME", DRAWING, parse_device,
     "Use the device with NAME in its name; gnomon info lists them."},
    {"shading", PATH_NAMES, DRAWING, parse_shading,
     "Which unit of the GPU shades (default auto, which is compute)."},
    {"visibility", PATH_NAMES, DRAWING, parse_visibility,
     "Which unit finds the visible surfaces (default auto, which is compute)."},
    {"off", "LIST", DRAWING, parse_off,
     "Turn off culling, clusters or razor-parts, which leave the picture the same, or lod, gtao, bloom or aerial. Commas separate them.",
     .repeatable = true},
    {"debug", "VIEW", PICTURES, parse_debug,
     "Show sun, cascades, lights, ao, normals or culled in place of the picture."},
    {"help", NULL, ALL, parse_help, "Show the help.", 'h'},
    {"version", NULL, ALL, parse_version, "Show the version."},
    {"manual", NULL, TOP, parse_manual, "Write the man page to stdout."},
    {0},
};
_Static_assert(COUNT_OF(option_rows) <= MAX_OPTION_ROWS, "raise MAX_OPTION_ROWS");

const CommandRow command_rows[COMMAND_COUNT] = {
    [COMMAND_NONE] =
        {"", "COMMAND [OPTION...]", "a real-time Vulkan renderer with sun shadows exact to the pixel",
         "INPUT is a place (a .lua file, or a folder with server/ and client/ scripts), a glTF model (.gltf, .glb), or a Roblox level or model (.rbxl, .rbxlx, .rbxm, .rbxmx).",
         "gnomon render model.glb -o model.png\n"
         "gnomon render --help\n"},
    [COMMAND_RENDER] =
        {"render", "INPUT... [-o FILE]", "draw pictures, thumbnails or sequences without a window",
         "Writes {name}.png unless told otherwise. A model with no camera is framed whole. With many inputs, a bad one is reported and the rest go on. A path without {frame} holds the last frame, and stdout takes every frame.",
         "gnomon render place.lua --time 2 --size 1920x1080 -o place.png\n"
         "gnomon render models/*.glb --size 512x512 --transparent -o '{name}.png'\n"
         "gnomon render model.glb --turntable 120 -o 'turn-{frame:03}.jpg'\n",
         1, SIZE_MAX},
    [COMMAND_PLAY] =
        {"play", "[INPUT]", "play a place, or look round a model, in a window",
         "Opens INPUT in a window, or joins a server with --connect. Saving any of its files reloads it, and dropping a file on the window opens that. F1 lists the keys.",
         "gnomon play place.lua\n"
         "gnomon play --connect localhost:27460\n",
         0, 1},
    [COMMAND_SERVE] = {"serve", "PLACE", "share a place with players; needs no GPU",
                       "Runs the place's server scripts and sends the world to everyone who joins.",
                       "gnomon serve place --listen 0.0.0.0:27460 --key-file place.key\n", 1, 1},
    [COMMAND_BENCH] =
        {"bench", "INPUT [--frames N]", "time frames, pass by pass",
         "Warms up, then draws frames back to back while the scripts run, and prints medians. Nothing that depends on the view is reused between frames.",
         "gnomon bench place.lua --size 1920x1080 --stats place.json\n", 1, 1},
    [COMMAND_SUNHOURS] =
        {"sunhours", "INPUT --at LAT,LON --date YYYY-MM-DD [-o FILE]",
         "map a day's hours of direct sun on every visible surface",
         "Follows the sun from rising to setting, with exact shadows over the whole model. Writes {name}-sunhours.png unless told otherwise. In .npy and .exr files the sky is NaN.",
         "gnomon sunhours site.glb --at 51.5,-0.1 --date 2027-03-21 -o map.png -o map.npy\n", 1, 1},
    [COMMAND_INFO] = {"info", "", "list the devices, and why each is usable or not",
                      "Exits with status 3 if no device is usable.", "gnomon info\n"},
};
