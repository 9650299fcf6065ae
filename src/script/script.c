#include "base/clock.h"
#include "script/values.h"

static int open_state(lua_State *L) {
    for (Slot slot = SLOT_WORKER + 1; slot < SLOT_METATABLES; slot++) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, slot);
    }
    for (Slot slot = SLOT_QUEUES; slot <= SLOT_ROOMS; slot++) {
        push_slot(L, slot);
        lua_newtable(L);
        lua_pushliteral(L, "k");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    push_slot(L, SLOT_WEAK);
    lua_pushliteral(L, "kv");
    lua_setfield(L, -2, "__mode");
    lua_pushliteral(L, "Update");
    lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_UPDATE);
    vectors_open(L);
    rotations_open(L);
    entities_open(L);
    sandbox_open(L);
    libraries_open(L);
    return 0;
}

static bool copy_paths(ScriptsDesc *desc) {
    const char *folder = desc->folder, *root = desc->root ? desc->root : folder;
    desc->folder = folder ? strdup(folder) : NULL;
    desc->root = folder ? strdup(root) : NULL;
    return !folder || (desc->folder && desc->root);
}

Scripts *scripts_create(const ScriptsDesc *desc, Error *error) {
    Scripts *scripts = calloc(1, sizeof *scripts);
    if (!scripts)
        return (void)error_memory(error), NULL;
    scripts->world = desc->world;
    scripts->desc = *desc;
    scripts->desc.load_seconds = desc->load_seconds > 0 ? desc->load_seconds : 10;
    scripts->desc.tick_seconds = desc->tick_seconds > 0 ? desc->tick_seconds : 1;
    scripts->desc.memory_bytes = desc->memory_bytes ? desc->memory_bytes : (size_t)1 << 30;
    if ((copy_paths(&scripts->desc) || error_memory(error)) && budget_open(scripts, error) &&
        budget_run(scripts, open_state, NULL, 10, error))
        return scripts;
    scripts_destroy(scripts);
    return NULL;
}

void scripts_destroy(Scripts *scripts) {
    if (!scripts)
        return;
    budget_close(scripts);
    sources_free(&scripts->sources);
    materials_release(scripts);
    map_free(&scripts->members);
    map_free(&scripts->overruns);
    array_free(&scripts->bytes);
    array_free(&scripts->list);
    free((char *)scripts->desc.folder);
    free((char *)scripts->desc.root);
    free(scripts);
}

// It allocates nothing, so it needs no budget.
static bool push_update(lua_State *L, const Source *script) {
    push_slot(L, SLOT_ENVIRONMENTS);
    if (lua_rawgeti(L, -1, script - scripts_of(L)->sources.items) == LUA_TNIL)
        return false;
    push_slot(L, SLOT_UPDATE);
    return lua_rawget(L, -2) != LUA_TNIL;
}

static bool has_update(const Scripts *scripts, const Source *script) {
    if (scripts->stopped || !script->runs)
        return false;
    const bool has = push_update(scripts->main, script);
    lua_settop(scripts->main, 0);
    return has;
}

static int load_script(lua_State *L) {
    run_source(L, lua_touserdata(L, 1));
    return 0;
}

bool scripts_load(Scripts *scripts, Sources *sources, Error *error) {
    const size_t first = scripts->sources.count;
    if (!array_reserve(&scripts->sources, first + sources->count))
        return sources_free(sources), error_memory(error);
    array_each (source, sources)
        scripts->sources.items[scripts->sources.count++] = *source;
    array_free(sources);
    bool ok = true;
    for (size_t i = first; ok && i < scripts->sources.count; i++) {
        Source *source = &scripts->sources.items[i];
        if (!source->runs)
            continue;
        scripts->current = source;
        ok = budget_run(scripts, load_script, source, scripts->desc.load_seconds, error);
        if (ok && !has_update(scripts, source))
            warn_of_local_update(scripts, source);
        if (ok)
            array_free(&source->text);
    }
    scripts->current = NULL;
    warn_of_camera_write(scripts);
    return ok;
}

static int call_update(lua_State *L) {
    const double seconds = *(double *)lua_touserdata(L, 1);
    push_update(L, scripts_of(L)->current);
    check_type(L, -1, "Update", LUA_TFUNCTION);
    lua_pushnumber(L, seconds);
    lua_call(L, 1, 0);
    return 0;
}

bool scripts_tick(Scripts *scripts, double seconds, Error *error) {
    if (scripts->stopped)
        return error_input(error, "%s", scripts->stop_reason.message);
    const double start = clock_seconds();
    scripts->time += seconds;
    scripts->ticks++;
    bool ok = true;
    array_each (script, &scripts->sources) {
        scripts->current = script;
        if (has_update(scripts, script))
            ok &= budget_run(scripts, call_update, &seconds, scripts->desc.tick_seconds, ok ? error : NULL);
    }
    scripts->current = NULL;
    warn_of_camera_write(scripts);
    scripts->last_tick_ms = (clock_seconds() - start) * 1000;
    return ok;
}

bool scripts_stopped(const Scripts *scripts) {
    return scripts->stopped;
}
