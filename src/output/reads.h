// The files that a run has read, and the folders from which it may read more. Files are known by their
// inodes, so no spelling or link hides one. Every call but the last is safe on any thread.
#pragma once

#include <pthread.h>

#include "base/map.h"

typedef struct Reads {
    pthread_mutex_t lock;
    Map files, folders;
    bool incomplete; // memory ran out
} Reads;

#define READS_EMPTY ((Reads){PTHREAD_MUTEX_INITIALIZER})

typedef enum ReadState {
    READ_NEVER,   // which includes every file that does not exist
    READ_PERHAPS, // not so far
    READ_ALREADY,
    READ_UNKNOWN, // memory ran out
} ReadState;

void reads_add_file(Reads *reads, const char *path);
// Any file in or below the folder may yet be read, until reads_end.
void reads_add_folder(Reads *reads, const char *path);
void reads_end(Reads *reads);
ReadState reads_state(Reads *reads, const char *path);
void reads_free(Reads *reads);
