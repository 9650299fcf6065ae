// Notices when the files of a place are saved. It compares what stat() says, which works on every file
// system and however an editor writes: in place, or by renaming a draft.
#pragma once

#include "base/array.h"
#include "base/map.h"

typedef enum Interest {
    INTEREST_CONTENTS, // of a file, or any entry coming or going in a folder
    INTEREST_SCRIPTS,  // only the names of a folder's Lua files, so that an editor's drafts go unnoticed
} Interest;

typedef struct WatchedFile {
    char *path;
    Interest interest;
    uint64_t state; // a hash of what was last seen
    bool current;   // added since files_mark
} WatchedFile;

// The zero value watches nothing.
typedef struct WatchedFiles {
    Array(WatchedFile) list;
    Map places; // in `list`, plus one, by path and interest
    double last_look;
    bool unsettled;
} WatchedFiles;

// The path need not exist yet. False when memory runs out.
bool files_add(WatchedFiles *files, const char *path, Interest interest);
// Watches for any new file in `folder` or in the folders near it below.
bool files_add_tree(WatchedFiles *files, const char *folder);
// files_sweep drops every path that has not been added again since files_mark.
void files_mark(WatchedFiles *files);
void files_sweep(WatchedFiles *files);
void files_free(WatchedFiles *files);

// True once after each change, when the files have stopped changing. It is cheap to call every frame.
bool files_changed(WatchedFiles *files, double now);
