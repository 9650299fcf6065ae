// A timer on one thread's CPU time. Nothing but a signal can interrupt a loop in C, so it uses one, and takes
// care not to disturb the program round it.
#pragma once

#include <signal.h>
#include <time.h>

#include "base/error.h"

typedef void TimerHandler(int signal, siginfo_t *info, void *context);

// The zero value is closed.
typedef struct CpuTimer {
    timer_t id;
    int signal;
    bool was_blocked; // by the thread, before cpu_timer_start
} CpuTimer;

// For this thread. `handler` is installed for good on the highest real-time signal that the program leaves
// unused, and timers with the same handler share that. It finds `value` in `si_value`, and may jump out.
bool cpu_timer_open(CpuTimer *timer, TimerHandler *handler, void *value, Error *error);
void cpu_timer_close(CpuTimer *timer);

// Fires after `seconds`, and then every 50 ms. Until it is stopped, the thread does not block the signal.
void cpu_timer_start(CpuTimer *timer, double seconds);
void cpu_timer_stop(CpuTimer *timer);
// These two are for a timer that has started.
double cpu_timer_left(const CpuTimer *timer);
void cpu_timer_reset(CpuTimer *timer, double seconds);
