#include "base/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { MAX_THREADS = 32 };

typedef struct Loop {
    void (*body)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} Loop;

static void *work(void *argument) {
    Loop *loop = argument;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->body(loop->context, index);
    return NULL;
}

uint32_t parallel_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void parallel_for(size_t count, void (*body)(void *context, size_t index), void *context) {
    Loop loop = {.body = body, .context = context, .count = count};
    const size_t cores = parallel_cores(), wanted = MIN(MIN(count, cores), MAX_THREADS);
    pthread_t threads[MAX_THREADS];
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, &loop) == 0)
        started++;
    work(&loop);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
