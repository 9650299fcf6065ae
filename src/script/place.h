// The Lua files of a place: one file, or a folder with server/*.lua, client/*.lua and modules anywhere.
#pragma once

#include "base/array.h"
#include "world/world.h"

enum { SOURCE_MAX_BYTES = 256 << 20 }; // a generated place of a million parts takes a third of it

typedef struct Source {
    char *name; // from the place's folder, as "client/hud.lua"
    Bytes text;
    bool runs;    // a script, where the others are modules for `require`
    bool started; // set by the scripts that took it
} Source;

typedef Array(Source) Sources;

// Appends what one side needs of the place at `path`, in order of name. A client gets every Lua file outside
// server/ if the place has client scripts, and otherwise nothing, so the result is safe to send to one.
// The server reads its modules on demand. Links may not lead out of `root`.
bool place_read(const char *path, const char *root, Side side, Sources *sources, Error *error);
// Whether the file lies in the place's server folder, whatever the case of its name and wherever links lead.
bool place_is_private(const char *folder, const char *name);
// Appends one file as a script.
bool sources_add_file(Sources *sources, const char *path, Error *error);
// Appends a copy.
bool sources_add(Sources *sources, const char *name, const void *text, size_t size, bool runs, Error *error);
void sources_free(Sources *sources);
