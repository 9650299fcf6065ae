// Holds scripts to their time and memory. A script that overruns is left with one jump, and not with a Lua
// error, so no pcall, handler or closing variable gets a say. A timer does the counting, so that a script
// within its budget runs with no hook.
#include <ctype.h>
#include <stdatomic.h>

#include "base/c_locale.h"
#include "script/habits.h"
#include "script/state.h"

enum { PATIENT_SIGNALS = 200 }; // that a call which can be stopped alone is given to come back from C

// How a call ended. Lua is fit for further use after all but the last.
typedef enum Ending { ENDED_ITSELF, ENDED_CLEANLY, ENDED_ANYWHERE } Ending;

static size_t memory_spent(const Scripts *scripts) {
    return scripts->heap.bytes + scripts->budget.spent_outside + scripts->budget.spent_on_materials;
}

size_t budget_room(const Scripts *scripts) {
    return scripts->desc.memory_bytes - MIN(memory_spent(scripts), scripts->desc.memory_bytes);
}

static bool in_debt(const Scripts *scripts) {
    return memory_spent(scripts) > scripts->desc.memory_bytes;
}

static bool out_of_memory(const Budget *budget) {
    return budget->refused || budget->exhausted;
}

// The threads that are left behind never run again, and the collector frees them as it would any other.
static _Noreturn void escape(Scripts *scripts, Ending ending) {
    Budget *budget = &scripts->budget;
    budget->busy = true;
    for (const Running *running = budget->running; running; running = running->outer)
        *(Scripts **)lua_getextraspace(running->thread) = NULL;
    if (budget->running)
        scripts->worker = budget->running->thread; // it knows the line
    budget->running = NULL;
    siglongjmp(budget->escape, ending);
}

void budget_check(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    Budget *budget = &scripts->budget;
    if (in_debt(scripts) && !out_of_memory(budget)) {
        lua_gc(L, LUA_GCCOLLECT);
        budget->exhausted |= in_debt(scripts);
    }
    if (budget->overdue || out_of_memory(budget))
        escape(scripts, ENDED_CLEANLY);
}

static void check_in_hook(lua_State *L, lua_Debug *event) {
    (void)event;
    lua_sethook(L, NULL, 0, 0);
    budget_check(L);
}

static void check_soon(const Scripts *scripts) {
    const Running *running = scripts->budget.running;
    if (running)
        lua_sethook(running->thread, check_in_hook, LUA_MASKCOUNT | LUA_MASKCALL, 1);
}

void budget_switch(Scripts *scripts, const Running *running) {
    atomic_signal_fence(memory_order_release);
    scripts->budget.running = running;
    if (scripts->budget.overdue || out_of_memory(&scripts->budget) || in_debt(scripts))
        check_soon(scripts);
}

// The hook is never reached from a loop in C, such as a pattern that backtracks for ever. Later signals end
// those.
static void on_timer(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)context;
    if (info->si_code != SI_TIMER)
        return;
    Scripts *scripts = info->si_value.sival_ptr;
    Budget *budget = &scripts->budget;
    if (budget->overdue++ && !budget->busy) {
        if (pattern_is_matching(budget))
            escape(scripts, ENDED_CLEANLY);
        if (!budget->alone || budget->overdue > PATIENT_SIGNALS)
            escape(scripts, ENDED_ANYWHERE);
    }
    check_soon(scripts);
}

// Garbage must not count. When a new object is refused, Lua collects and asks for the same size again, and
// only that clears the refusal. A string's buffer gets no second try, so all else is lent until the hook can
// collect.
static void *allocate(void *context, void *memory, size_t old_size, size_t size) {
    Scripts *scripts = context;
    Budget *budget = &scripts->budget;
    const bool is_object = !memory && old_size; // which then holds its type
    const size_t limit =
        scripts->desc.memory_bytes * (is_object || size > scripts->desc.memory_bytes ? 1 : 2);
    const sig_atomic_t was_busy = budget->busy;
    budget->matching = NULL;
    budget->objects_made += is_object;
    budget->busy = true;
    void *result =
        heap_resize(&scripts->heap, memory, old_size, size, limit - MIN(memory_spent(scripts), limit));
    budget->busy = was_busy;
    if (size && (!result || budget->refused)) {
        budget->exhausted |= budget->refused && (!result || size != budget->refused);
        budget->refused = result ? 0 : size;
    }
    if (budget->exhausted && budget->running)
        escape(scripts, ENDED_ANYWHERE);
    if (size && (budget->refused || in_debt(scripts)))
        check_soon(scripts);
    return result;
}

// An error skips the rest. `fail` makes up for that, and after Lua's own memory error the hook ends the
// script.
static int call_guarded(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    const size_t before = world_memory(scripts->world);
    scripts->budget.busy = true;
    const int results = lua_tocfunction(L, lua_upvalueindex(1))(L);
    scripts->budget.busy = false;
    const size_t spent = scripts->budget.spent_outside + world_memory(scripts->world);
    scripts->budget.spent_outside = spent - MIN(before, spent);
    budget_check(L);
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
    if (!cpu_timer_open(&scripts->budget.timer, on_timer, scripts, error))
        return false;
    if (!(scripts->main = lua_newstate(allocate, scripts)))
        return error_memory(error);
    *(Scripts **)lua_getextraspace(scripts->main) = scripts;
    return true;
}

void budget_close(Scripts *scripts) {
    cpu_timer_close(&scripts->budget.timer);
    heap_free(&scripts->heap);
}

double budget_left(const Scripts *scripts) {
    const double left = cpu_timer_left(&scripts->budget.timer);
    return scripts->budget.overdue ? 0 : left;
}

void budget_restore(Scripts *scripts, double seconds) {
    if (seconds <= 0)
        return;
    cpu_timer_reset(&scripts->budget.timer, seconds);
    scripts->budget.overdue = 0;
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
        if (scripts->worker)
            locate(scripts->worker, location, sizeof location);
        if (!location[0] && scripts->current)
            snprintf(location, sizeof location, "%s: ", scripts->current->name);
    }
    const char *advice = advice_for_error(message);
    error_format(error, GN_ERROR_INPUT, "%s%s%s%s", location, message, advice ? "; " : "",
                 advice ? advice : "");
}

static void report_overrun(const Scripts *scripts, Error *error) {
    const Budget *budget = &scripts->budget;
    const size_t limit = scripts->desc.memory_bytes >> 20,
                 outside = (budget->spent_outside + budget->spent_on_materials) >> 20;
    char message[160];
    if (out_of_memory(budget) && outside)
        snprintf(
            message, sizeof message,
            "the scripts went past their memory limit of %zu MiB, with %zu MiB of entities and materials",
            limit, outside);
    else if (out_of_memory(budget))
        snprintf(message, sizeof message, "the scripts went past their memory limit of %zu MiB", limit);
    else
        snprintf(message, sizeof message, "the %s ran past its time limit of %g s",
                 budget->alone ? "handler" : "script", budget->seconds);
    report(scripts, message, error);
}

static bool resume(Scripts *scripts, lua_CFunction body, void *argument, Error *error) {
    lua_State *L = scripts->worker;
    lua_settop(L, 0);
    lua_pushcfunction(L, body);
    lua_pushlightuserdata(L, argument);
    const Running running = {L};
    budget_switch(scripts, &running);
    int results;
    const bool ok = lua_resume(L, NULL, 1, &results) == LUA_OK;
    if (out_of_memory(&scripts->budget))
        escape(scripts, ENDED_CLEANLY);
    if (!ok) {
        char other[64];
        snprintf(other, sizeof other, "error was called with a %s value", luaL_typename(L, -1));
        report(scripts, lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : other, error);
        lua_resetthread(L);
    }
    budget_switch(scripts, NULL);
    return ok;
}

static bool has_worker(Scripts *scripts, Error *error) {
    if (scripts->worker)
        return true;
    lua_pushcfunction(scripts->main, make_worker);
    return lua_pcall(scripts->main, 0, 0, 0) == LUA_OK || error_memory(error);
}

static Ending run_timed(Scripts *scripts, lua_CFunction body, void *argument, bool *ok, Error *error) {
    Budget *budget = &scripts->budget;
    budget->overdue = budget->busy = false;
    budget->stack_start = __builtin_frame_address(0);
    switch (sigsetjmp(budget->escape, false)) {
    case ENDED_ITSELF:
        cpu_timer_start(&budget->timer, budget->seconds);
        *ok = resume(scripts, body, argument, error);
        budget->busy = true;
        return ENDED_ITSELF;
    case ENDED_CLEANLY:
        return ENDED_CLEANLY;
    default:
        return ENDED_ANYWHERE;
    }
}

// With `overran`, the call is one that can be stopped alone.
static bool run(Scripts *scripts, lua_CFunction body, void *argument, double seconds, bool *overran,
                Error *error) {
    if (scripts->stopped)
        return error_input(error, "%s", scripts->stop_reason.message);
    if (!has_worker(scripts, error))
        return false;
    scripts->budget.seconds = seconds;
    scripts->budget.alone = overran;
    bool ok = false;
    const locale_t locale = c_locale_enter();
    const Ending ending = run_timed(scripts, body, argument, &ok, error);
    cpu_timer_stop(&scripts->budget.timer);
    c_locale_leave(locale);
    if (ending == ENDED_ITSELF)
        return ok;
    report_overrun(scripts, &scripts->stop_reason);
    scripts->stopped = !overran || ending == ENDED_ANYWHERE || out_of_memory(&scripts->budget);
    scripts->worker = NULL;
    if (overran)
        *overran = true;
    return error_input(error, "%s", scripts->stop_reason.message);
}

bool budget_run(Scripts *scripts, lua_CFunction body, void *argument, double seconds, Error *error) {
    return run(scripts, body, argument, seconds, NULL, error);
}

bool budget_run_alone(Scripts *scripts, lua_CFunction body, void *argument, bool *overran, Error *error) {
    *overran = false;
    return run(scripts, body, argument, scripts->desc.tick_seconds, overran, error);
}
