#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_THREADS = 32 };

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t queued, finished;
    Task *first, *last;
    bool stopping;
    pthread_t threads[MAX_THREADS];
    uint32_t count;
};

static _Thread_local Workers *own_pool; // null on a thread that is no worker

// ---- Tasks ----

static void *work(void *argument) {
    Workers *workers = own_pool = argument;
    pthread_mutex_lock(&workers->lock);
    while (!workers->stopping) {
        Task *task = workers->first;
        if (!task) {
            pthread_cond_wait(&workers->queued, &workers->lock);
            continue;
        }
        workers->first = task->next;
        pthread_mutex_unlock(&workers->lock);
        task->run(task);
        pthread_mutex_lock(&workers->lock);
        task->done = true;
        pthread_cond_broadcast(&workers->finished);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

static uint32_t usable_cores(void) {
    cpu_set_t set;
    const int cores = sched_getaffinity(0, sizeof set, &set) == 0 ? CPU_COUNT(&set) : 1;
    return MIN(cores, MAX_THREADS);
}

// As many threads as the system grants, which may be none.
static void start_threads(Workers *workers, uint32_t wanted) {
    *workers = (Workers){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};
    while (workers->count < wanted &&
           pthread_create(&workers->threads[workers->count], NULL, work, workers) == 0)
        workers->count++;
}

static void stop_threads(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->queued);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->count; i++)
        pthread_join(workers->threads[i], NULL);
}

Workers *workers_create(Error *error) {
    Workers *workers = malloc(sizeof *workers);
    if (workers)
        start_threads(workers, usable_cores());
    if (workers && workers->count)
        return workers;
    free(workers);
    error_format(error, GN_ERROR_MEMORY, "out of memory for a thread");
    return NULL;
}

void workers_destroy(Workers *workers) {
    if (workers)
        stop_threads(workers);
    free(workers);
}

uint32_t workers_count(const Workers *workers) {
    return workers->count;
}

void workers_submit(Workers *workers, Task *task) {
    task->next = NULL, task->done = false;
    pthread_mutex_lock(&workers->lock);
    *(workers->first ? &workers->last->next : &workers->first) = task;
    workers->last = task;
    pthread_cond_signal(&workers->queued);
    pthread_mutex_unlock(&workers->lock);
}

bool workers_finished(Workers *workers, const Task *task) {
    pthread_mutex_lock(&workers->lock);
    const bool done = task->done;
    pthread_mutex_unlock(&workers->lock);
    return done;
}

void workers_wait(Workers *workers, const Task *task) {
    pthread_mutex_lock(&workers->lock);
    while (!task->done)
        pthread_cond_wait(&workers->finished, &workers->lock);
    pthread_mutex_unlock(&workers->lock);
}

// Takes the task out of the queue, as if done, unless it has started.
static void withdraw(Workers *workers, Task *task) {
    pthread_mutex_lock(&workers->lock);
    Task *before = NULL, **link = &workers->first;
    for (; *link && *link != task; link = &before->next)
        before = *link;
    if (*link) {
        *link = task->next;
        workers->last = task->next ? workers->last : before;
        task->done = true;
    }
    pthread_mutex_unlock(&workers->lock);
}

// ---- Loops ----

typedef struct Loop {
    void (*body)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

// One thread's turn at a loop.
typedef struct Share {
    Task task;
    Loop *loop;
} Share;

static void run_loop(Loop *loop) {
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->body(loop->context, index);
}

static void run_share(Task *task) {
    run_loop(((Share *)task)->loop);
}

// It waits only for threads that have joined in, so a busy pool cannot stall it.
static void share_loop(Workers *workers, uint32_t helpers, Loop *loop) {
    Share shares[MAX_THREADS];
    for (uint32_t i = 0; i < helpers; i++) {
        shares[i] = (Share){{run_share}, loop};
        workers_submit(workers, &shares[i].task);
    }
    run_loop(loop);
    for (uint32_t i = 0; i < helpers; i++) {
        withdraw(workers, &shares[i].task);
        workers_wait(workers, &shares[i].task);
    }
}

void parallel_for(size_t count, void (*body)(void *context, size_t index), void *context) {
    Loop loop = {.body = body, .context = context, .count = count};
    const uint32_t threads = own_pool ? own_pool->count : usable_cores(),
                   helpers = CLAMP(count, 1, threads) - 1;
    if (own_pool) {
        share_loop(own_pool, helpers, &loop);
        return;
    }
    Workers workers;
    start_threads(&workers, helpers);
    share_loop(&workers, workers.count, &loop);
    stop_threads(&workers);
}
