// One session: assets, worlds and scripts, opened from any input or joined over the network, ticked 60 times
// a second, and framed. It needs no GPU, and shares nothing with other sessions.
#pragma once

#include "import/import.h"
#include "script/script.h"
#include "session/connection.h"
#include "session/framing.h"
#include "world/watch.h"

enum { TICKS_PER_SECOND = 60 };

// Where the caller wants the sun, whatever the world says.
typedef struct SunChoice {
    bool chosen;
    double azimuth, elevation; // degrees
} SunChoice;

// The azimuth wraps, and the elevation is clamped.
static inline SunChoice sun_choice(double azimuth, double elevation) {
    return (SunChoice){true, azimuth - 360 * floor(azimuth / 360), CLAMP(elevation, -90, 90)};
}

// Zero is the default for every field. Strings are needed only during session_open.
typedef struct SessionDesc {
    const char *input;    // a place, a model or a level
    const char *root;     // widens the folder that the input may read from, which is its own
    const char *script;   // a client script to run after the input's
    const char *connect;  // a server's HOST:PORT, in place of `input`
    const char *key_file; // the secret shared with the other side of the network
    bool server_only;     // players come over the network, where otherwise there is a local player 1

    uint32_t width,
        height;          // of the picture; by default 1280 by 720, or what fits there of the camera's shape
    FramingDesc framing; // if it is `steered`, the caller keeps time, and moves cameras once a frame
    SunChoice sun;

    const Log *log; // must outlive the session
    // Told of each file that the session reads, on the thread that is using it.
    void (*opened)(void *context, const char *path);
    void *context;
} SessionDesc;

typedef struct Session Session;

// The server's half of a place, or the client's.
typedef struct SessionSide {
    World *world;     // null if this session does not run the side
    Sources sources;  // what session_start will run
    Scripts *scripts; // null before that, and for a side that has none
    Bytes inbox;      // messages for the next tick
    Session *session;
} SessionSide;

// Read it freely.
struct Session {
    Store *store;
    SessionSide server, client; // a local session has a client side only if there are client scripts
    World *world;               // the one to draw
    uint64_t ticks;
    char *input;            // null for a server's world
    char folder[PATH_MAX];  // the input's own
    Connection *connection; // null unless it has joined a server
    Framing framing;

    // These are the caller's to change.
    uint32_t width, height; // set by session_start
    SunChoice sun;
    FrameProfile profile; // what scripts are shown
    // Carries the scripts' messages to players, for a session that is only a server.
    bool (*send)(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error);
    void *send_context;

    PlayerId local_player; // zero on a server
    Import import;
    char *root;
    Watcher *mirror;       // of the server's world, for the client's
    Sources extra_sources; // of SessionDesc.script
    bool has_content;      // some frame had something to draw, or the warning has been given
};

// Reads the input, or waits for the server's whole world. It runs no script, so any thread may do it.
// The caller closes the result.
Session *session_open(const SessionDesc *desc, Error *error);
// Null is allowed.
void session_close(Session *session);

// Runs the top level of each script and frames the camera. From here on the session belongs to this thread.
bool session_start(Session *session, Error *error);
// Advances the worlds by one tick, even if a script fails. Camera rigs move too, unless they are steered.
bool session_tick(Session *session, Error *error);
// Ticks until `ticks` have passed since the start.
bool session_run_to(Session *session, uint64_t ticks, Error *error);
void session_move_cameras(Session *session, double seconds);

// Reads a file into the store, as a script would. Zero on failure.
AssetId session_load(const Session *session, AssetKind kind, const char *path, Error *error);

// Fills in what to draw now: the size, the camera, the lighting and the time.
void session_frame(Session *session, gn_frame *frame);
// Warns, once, if no frame so far has had anything in it.
void session_warn_if_empty(Session *session);

// Whether a tick could still read a file, or change what there is to draw.
static inline bool session_is_scripted(const Session *session) {
    return session->server.scripts || session->client.scripts;
}

static inline uint64_t ticks_in(double seconds) {
    return (uint64_t)llround(seconds * TICKS_PER_SECOND);
}
