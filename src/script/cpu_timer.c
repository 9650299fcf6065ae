#include "script/cpu_timer.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"

#define REPEAT_SECONDS 0.05

// Zero if every one is in use.
static int claim_signal(TimerHandler *handler) {
    const struct sigaction action = {.sa_sigaction = handler,
                                     .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    for (int number = SIGRTMAX; number >= SIGRTMIN; number--) {
        struct sigaction old;
        if (sigaction(number, NULL, &old) == 0 &&
            (old.sa_sigaction == handler ||
             (old.sa_handler == SIG_DFL && sigaction(number, &action, NULL) == 0)))
            return number;
    }
    return 0;
}

bool cpu_timer_open(CpuTimer *timer, TimerHandler *handler, void *value, Error *error) {
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = claim_signal(handler),
                             .sigev_value.sival_ptr = value,
                             ._sigev_un._tid = gettid()};
    if (!event.sigev_signo || timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer->id) != 0)
        return error_set(error, GN_ERROR_MEMORY, "cannot make a timer for scripts: %s",
                         event.sigev_signo ? strerror(errno) : "every real-time signal is in use");
    timer->signal = event.sigev_signo;
    return true;
}

void cpu_timer_close(CpuTimer *timer) {
    if (timer->signal)
        timer_delete(timer->id);
}

// Returns whether the signal was blocked before.
static bool change_mask(const CpuTimer *timer, int how) {
    sigset_t own, before;
    sigemptyset(&own);
    sigaddset(&own, timer->signal);
    pthread_sigmask(how, &own, &before);
    return sigismember(&before, timer->signal);
}

void cpu_timer_start(CpuTimer *timer, double seconds) {
    timer->was_blocked = change_mask(timer, SIG_UNBLOCK);
    cpu_timer_reset(timer, seconds);
}

void cpu_timer_stop(CpuTimer *timer) {
    cpu_timer_reset(timer, 0);
    if (timer->was_blocked)
        change_mask(timer, SIG_BLOCK);
}

double cpu_timer_left(const CpuTimer *timer) {
    struct itimerspec time;
    timer_gettime(timer->id, &time);
    return (double)time.it_value.tv_sec + (double)time.it_value.tv_nsec * 1e-9;
}

void cpu_timer_reset(CpuTimer *timer, double seconds) {
    const struct itimerspec time = {timespec_from_seconds(REPEAT_SECONDS), timespec_from_seconds(seconds)};
    timer_settime(timer->id, 0, &time, NULL);
}
