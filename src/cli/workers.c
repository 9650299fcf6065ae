#include "cli/workers.h"

#include <pthread.h>
#include <stdlib.h>

#include "base/parallel.h"

enum { MAX_WORKERS = 12 }; // enough to keep one GPU busy with thumbnails

struct Workers {
    pthread_mutex_t lock;
    pthread_cond_t queued, finished;
    Task *first, *last;
    bool stopping;
    pthread_t threads[MAX_WORKERS];
    uint32_t count;
};

static void *work(void *argument) {
    Workers *workers = argument;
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
        pthread_cond_signal(&workers->finished);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

Workers *workers_create(Error *error) {
    Workers *workers = malloc(sizeof *workers);
    if (workers) {
        *workers = (Workers){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, PTHREAD_COND_INITIALIZER};
        const uint32_t cores = parallel_cores(), wanted = MIN(cores, MAX_WORKERS);
        while (workers->count < wanted &&
               pthread_create(&workers->threads[workers->count], NULL, work, workers) == 0)
            workers->count++;
        if (workers->count)
            return workers;
    }
    free(workers);
    error_format(error, GN_ERROR_MEMORY, "out of memory for a thread");
    return NULL;
}

void workers_destroy(Workers *workers) {
    if (!workers)
        return;
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    pthread_cond_broadcast(&workers->queued);
    pthread_mutex_unlock(&workers->lock);
    for (uint32_t i = 0; i < workers->count; i++)
        pthread_join(workers->threads[i], NULL);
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
