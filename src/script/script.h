// Runs the scripts of one side of a place in a Lua sandbox. Use them on the thread that made them.
//
// A host loads with scripts_load, then world_step(0). Each tick is scripts_tick, then world_step.
// Without a network, client scripts get a world of their own, which world_mirror keeps up with the server's.
#pragma once

#include "script/place.h"

typedef struct Scripts Scripts;

// Players count from 1. In a message's address, zero is the server to a client, and everyone to the server.
typedef uint32_t PlayerId;

enum { SCRIPT_MAX_MESSAGE = 1 << 14 }; // bytes; messages carry input and events, and the world does the rest

// What game.Profiler.Frame() shows.
typedef struct FrameProfile {
    gn_stats render;
    double network_ms;
} FrameProfile;

// Any callback may be null.
typedef struct ScriptHost {
    void *context;
    // Loads a file, by the path that the script gave, into the world's store. Zero on failure.
    AssetId (*load_asset)(void *context, AssetKind kind, const char *path, Error *error);
    // Carries bytes to scripts_receive on the other side, reliably and in order. It must not call into
    // scripts.
    bool (*send)(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error);
    FrameProfile (*profile)(void *context);
    // Tells of a module that was read from disk, for a host that watches files.
    void (*read_file)(void *context, const char *path);
    // Takes a line from `print`, in place of stderr.
    void (*print)(void *context, const char *text, size_t size);
} ScriptHost;

typedef struct ScriptsDesc {
    World *world; // must outlive the scripts
    Side side;
    PlayerId local_player; // a client's own
    const char *folder;    // where `require` looks on disk after the sources; null for nowhere
    const char *root;      // which it may not leave; null means `folder`
    ScriptHost host;
    const Log *log;                    // for warnings; it must outlive the scripts, and may be null
    double load_seconds, tick_seconds; // of CPU time for each script; zero means 10 and 1
    size_t memory_bytes;               // for Lua and for what it makes; zero means 1 GiB
} ScriptsDesc;

Scripts *scripts_create(const ScriptsDesc *desc, Error *error);
void scripts_destroy(Scripts *scripts);

// The calls below fail with a message that starts "FILE:LINE: ". After an ordinary error the scripts can go
// on, as they can after a handler runs out of time. After any other overrun they are stopped for good, and
// every call fails with the same message.

// Takes the sources, leaving `sources` empty, and runs the top level of each script among them. It may be
// called again with more.
bool scripts_load(Scripts *scripts, Sources *sources, Error *error);
// Calls each script's Update, and reports the first failure.
bool scripts_tick(Scripts *scripts, double seconds, Error *error);
bool scripts_stopped(const Scripts *scripts);

// Tell the server's scripts of players. A single process has player 1, who joins after the load.
bool scripts_player_joined(Scripts *scripts, PlayerId player, Error *error);
bool scripts_player_left(Scripts *scripts, PlayerId player, Error *error);
// Delivers a message, whose bytes need not be trusted.
bool scripts_receive(Scripts *scripts, PlayerId from, const uint8_t *data, size_t size, Error *error);
