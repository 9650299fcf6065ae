// Holds scripts to their time and memory. A script that overruns is left with one jump, and not with a Lua
// error, so no pcall, handler or closing variable gets a say. A timer does the counting, so that a script
// within its budget runs with no hook.
#include <ctype.h>
#include <errno.h>
#include <unistd.h>

#include "script/state.h"

enum { GRACE_NANOSECONDS = 50 * 1000 * 1000, LOCATION_SIZE = LUA_IDSIZE + 16 };

static bool out_of_memory(const Scripts *scripts) {
    const Budget *budget = &scripts->budget;
    return budget->refused || budget->spent_outside > scripts->desc.memory_bytes;
}

static void escape_if_over(Scripts *scripts) {
    if (scripts->budget.expired || out_of_memory(scripts))
        siglongjmp(scripts->budget.escape, 1);
}

static void check_at_instruction(lua_State *L, lua_Debug *event) {
    (void)event;
    lua_sethook(L, NULL, 0, 0);
    escape_if_over(scripts_of(L));
}

static void check_soon(Scripts *scripts) {
    if (scripts->worker)
        lua_sethook(scripts->worker, check_at_instruction, LUA_MASKCOUNT, 1);
}

// The hook knows the exact line, but is never reached from within a coroutine or a pattern that backtracks
// for ever. The timer's next signal ends those.
static void on_timer(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)context;
    if (info->si_code != SI_TIMER)
        return;
    Scripts *scripts = info->si_value.sival_ptr;
    if (scripts->budget.expired && !scripts->budget.busy)
        siglongjmp(scripts->budget.escape, 1);
    scripts->budget.expired = true;
    check_soon(scripts);
}

// After a refusal Lua collects its garbage and asks for the same size again. Only that can clear it.
static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    Scripts *scripts = context;
    Budget *budget = &scripts->budget;
    const size_t spent = scripts->heap.bytes + budget->spent_outside, limit = scripts->desc.memory_bytes;
    const sig_atomic_t was_busy = budget->busy;
    budget->busy = true;
    void *result = heap_resize(&scripts->heap, memory, old_size, size, limit - MIN(spent, limit));
    budget->busy = was_busy;
    if (size && (!result || budget->refused)) {
        budget->exhausted |= budget->refused && (!result || size != budget->refused);
        budget->refused = result && !budget->exhausted ? 0 : size;
        check_soon(scripts);
    }
    return result;
}

static int call_guarded(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    const size_t before = world_memory(scripts->world);
    scripts->budget.busy = true;
    const int results = lua_tocfunction(L, lua_upvalueindex(1))(L);
    scripts->budget.busy = false;
    const size_t spent = scripts->budget.spent_outside + world_memory(scripts->world);
    scripts->budget.spent_outside = spent - MIN(before, spent);
    escape_if_over(scripts);
    return results;
}

void push_guarded(lua_State *L, lua_CFunction function) {
    lua_pushcfunction(L, function);
    lua_pushcclosure(L, call_guarded, 1);
}

static int make_worker(lua_State *L) {
    scripts_of(L)->worker = lua_newthread(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_WORKER);
    return 0;
}

bool budget_open(Scripts *scripts, Error *error) {
    const struct sigaction action = {.sa_sigaction = on_timer,
                                     .sa_flags = SA_SIGINFO | SA_RESTART | SA_NODEFER};
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                             .sigev_signo = SIGVTALRM,
                             .sigev_value.sival_ptr = scripts,
                             ._sigev_un._tid = gettid()};
    if (sigaction(SIGVTALRM, &action, NULL) != 0 ||
        timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &scripts->budget.timer) != 0)
        return error_set(error, GN_ERROR_MEMORY, "cannot make a timer for scripts: %s", strerror(errno));
    scripts->budget.has_timer = true;
    if (!(scripts->main = lua_newstate(allocate, scripts)))
        return error_memory(error);
    *(Scripts **)lua_getextraspace(scripts->main) = scripts;
    lua_pushcfunction(scripts->main, make_worker);
    return lua_pcall(scripts->main, 0, 0, 0) == LUA_OK || error_memory(error);
}

void budget_close(Scripts *scripts) {
    if (scripts->budget.has_timer)
        timer_delete(scripts->budget.timer);
    heap_free(&scripts->heap);
}

static void set_timer(Scripts *scripts, double seconds) {
    const struct itimerspec time = {.it_value = {seconds, fmod(seconds, 1) * 1e9},
                                    .it_interval.tv_nsec = GRACE_NANOSECONDS};
    timer_settime(scripts->budget.timer, 0, &time, NULL);
}

double budget_left(const Scripts *scripts) {
    struct itimerspec time;
    timer_gettime(scripts->budget.timer, &time);
    return scripts->budget.expired ? 0 : (double)time.it_value.tv_sec + (double)time.it_value.tv_nsec * 1e-9;
}

void budget_restore(Scripts *scripts, double seconds) {
    if (seconds <= 0)
        return;
    set_timer(scripts, seconds);
    scripts->budget.expired = false;
}

void locate(lua_State *L, char *text, size_t size) {
    text[0] = 0;
    lua_Debug frame;
    for (int level = 0; !text[0] && lua_getstack(L, level, &frame); level++)
        if (lua_getinfo(L, "Sl", &frame) && frame.currentline > 0)
            snprintf(text, size, "%s:%d: ", frame.short_src, frame.currentline);
}

static bool has_location(const char *message) {
    const char *colon = strchr(message, ':');
    for (; colon && colon - message < LUA_IDSIZE; colon = strchr(colon + 1, ':'))
        if (isdigit((unsigned char)colon[1]) && colon[1 + strspn(colon + 1, "0123456789")] == ':')
            return true;
    return false;
}

static void report(const Scripts *scripts, const char *message, Error *error) {
    char location[LOCATION_SIZE] = "";
    if (!has_location(message)) {
        locate(scripts->worker, location, sizeof location);
        if (!location[0] && scripts->current)
            snprintf(location, sizeof location, "%s: ", scripts->current->name);
    }
    error_format(error, GN_ERROR_INPUT, "%s%s", location, message);
}

static void stop(Scripts *scripts) {
    char message[128];
    if (out_of_memory(scripts))
        snprintf(message, sizeof message, "the scripts went past their memory limit of %zu MiB",
                 scripts->desc.memory_bytes >> 20);
    else
        snprintf(message, sizeof message, "the script ran past its time limit of %g s",
                 scripts->budget.seconds);
    report(scripts, message, &scripts->stop_reason);
    scripts->stopped = true;
}

static bool resume(Scripts *scripts, lua_CFunction body, void *argument, Error *error) {
    lua_State *L = scripts->worker;
    lua_settop(L, 0);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, argument);
    int results;
    const bool ok = lua_resume(L, NULL, 1, &results) == LUA_OK;
    if (out_of_memory(scripts))
        siglongjmp(scripts->budget.escape, 1);
    if (ok)
        return true;
    char other[64];
    snprintf(other, sizeof other, "error was called with a %s value", luaL_typename(L, -1));
    report(scripts, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : other, error);
    lua_resetthread(L);
    return false;
}

bool budget_run(Scripts *scripts, lua_CFunction body, void *argument, double seconds, Error *error) {
    Budget *budget = &scripts->budget;
    volatile bool ok = false;
    if (!scripts->stopped) {
        budget->seconds = seconds;
        budget->expired = budget->busy = false;
        budget->stack_start = __builtin_frame_address(0);
        const bool escaped = sigsetjmp(budget->escape, false) != 0;
        if (!escaped) {
            set_timer(scripts, seconds);
            ok = resume(scripts, body, argument, error);
        }
        budget->busy = true;
        set_timer(scripts, 0);
        if (escaped)
            stop(scripts);
    }
    if (scripts->stopped && error)
        *error = scripts->stop_reason;
    return ok && !scripts->stopped;
}
