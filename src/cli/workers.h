// Threads that run tasks in the background, oldest first. Only the thread that made them calls these.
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

void workers_submit(Workers *workers, Task *task);
bool workers_finished(Workers *workers, const Task *task);
void workers_wait(Workers *workers, const Task *task);
