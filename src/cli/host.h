// One session: assets, worlds and scripts, opened from any input and ticked 60 times a second. It needs no
// GPU.
#pragma once

#include "cli/options.h"
#include "cli/stage.h"
#include "import/import.h"
#include "script/script.h"
#include "world/watch.h"

enum { TICKS_PER_SECOND = 60 };

typedef enum HostRole {
    HOST_LOCAL,  // both sides of an input, with player 1
    HOST_SERVER, // its server side, for players who come over a link
    HOST_CLIENT, // no input: a link fills the store, the world and the client's sources
} HostRole;

typedef struct HostDesc {
    const Options *options; // must outlive the host, as must the two below
    const char *input;
    const Log *log; // may be null
    HostRole role;
    // Told of each file that is read, for a caller that reloads on change. May be null.
    void (*opened)(void *context, const char *path);
    void *context;
} HostDesc;

// The network, for a server or a client. Any function may be null.
typedef struct HostLink {
    void *context;
    bool (*send)(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error);
    AssetId (*load)(void *context, AssetKind kind, const char *path, Error *error); // in place of the disk
    bool (*before_tick)(void *context, Error *error);
    bool (*after_tick)(void *context, Error *error);
    void (*close)(void *context); // before the worlds are destroyed
    bool lost;                    // the link sets it with a failure that no later tick can mend
} HostLink;

typedef struct Host Host;

typedef struct HostSide {
    World *world;     // null if this process does not run the side
    Sources sources;  // what host_start will run
    Scripts *scripts; // null before that, and for a side that has none
    Bytes inbox;      // messages from the other side of a local host
    Host *host;
} HostSide;

struct Host {
    HostDesc desc;
    Store *store;
    HostSide server, client; // a local host has a client side only if there are client scripts
    World *world;            // the one to draw
    uint64_t ticks;

    // These four are the caller's to set.
    HostLink link;
    PlayerId local_player;
    double aspect;        // of the picture, for framing; it starts as that of --size
    FrameProfile profile; // what scripts are shown

    Import import;
    char folder[PATH_MAX]; // the input's own
    Watcher *mirror;       // of the server's world, for the client's
    Sources extra_sources; // --script
    Stage stage;
};

// Reads the input and runs no script, so any thread may do it. The caller closes the result.
Host *host_open(const HostDesc *desc, Error *error);
// Null is allowed.
void host_close(Host *host);

// Runs the top level of each script and frames the camera. From here on the host belongs to this thread.
bool host_start(Host *host, Error *error);
// Advances the worlds by one tick, even if a script fails. Camera rigs move too, except for `play`, which
// calls host_move_cameras once a frame.
bool host_tick(Host *host, Error *error);
void host_move_cameras(Host *host, double seconds);
// Ticks until `ticks` have passed since the start.
bool host_run_to(Host *host, uint64_t ticks, Error *error);

// Reads a file into the store, as a script would. Zero on failure.
AssetId host_load(const Host *host, AssetKind kind, const char *path, Error *error);
// Leaves a message for the side's scripts, who get it at the next tick.
bool host_post(HostSide *side, const uint8_t *data, size_t size, Error *error);

static inline uint64_t ticks_in(double seconds) {
    return (uint64_t)llround(seconds * TICKS_PER_SECOND);
}

// What to draw now: the options' quality, and the world's camera, lighting and time under their overrides.
gn_frame host_frame(const Host *host);
