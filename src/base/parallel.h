// The thread pool: tasks that run in the background, and loops that use every core.
#pragma once

#include "base/error.h"

typedef struct Workers Workers;

// The first member of whatever `run` needs.
typedef struct Task {
    void (*run)(struct Task *task);
    struct Task *next;
    bool done;
} Task;

// Starts a thread for each core. The caller destroys the result.
Workers *workers_create(Error *error);
// Every task must have been waited for. Null is allowed.
void workers_destroy(Workers *workers);
uint32_t workers_count(const Workers *workers);

// Tasks start oldest first.
void workers_submit(Workers *workers, Task *task);
bool workers_finished(Workers *workers, const Task *task);
void workers_wait(Workers *workers, const Task *task);

// Calls `body` once for each index below `count`, on this thread and others, and returns when all are done.
// Within a task the others are the idle threads of its pool. Elsewhere a pool is made for the loop.
void parallel_for(size_t count, void (*body)(void *context, size_t index), void *context);
