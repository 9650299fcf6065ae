#include "script/binding.h"

#include "script/habits.h"

static const char *const KIND_NAMES[] = {"Vector3", "Quaternion", "Transform", "Entity", "Component"};
static const char *const KIND_PHRASES[] = {"a Vector3", "a Quaternion", "a Transform", "an entity",
                                           "a component"};

void fail(lua_State *L, const char *format, ...) {
    char message[sizeof(Error)];
    locate(L, message, sizeof message);
    const size_t start = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + start, sizeof message - start, format, arguments);
    va_end(arguments);
    scripts_of(L)->budget.busy = false;
    lua_pushstring(L, message);
    lua_error(L);
    __builtin_unreachable();
}

void fail_type(lua_State *L, int index, const char *what, const char *expected) {
    const Object *object = lua_touserdata(L, index);
    if (object || lua_isnoneornil(L, index))
        fail(L, "%s must be %s, not %s", what, expected, object ? KIND_PHRASES[object->kind] : "nil");
    fail(L, "%s must be %s, not a %s", what, expected, luaL_typename(L, index));
}

// Advice, or else a name that is near, or else all the names if they are few.
static void write_hint(char *text, size_t size, const char *advice, const Spelling *spelling) {
    if (advice)
        snprintf(text, size, "; %s", advice);
    else if (spelling->nearest)
        snprintf(text, size, "; did you mean '%s'?", spelling->nearest);
    else if (spelling->count <= SPELLING_LISTED)
        for (size_t i = 0, at = 0; i < spelling->count && at < size; i++)
            at += snprintf(text + at, size - at, "%s%s", i ? ", " : "; it has ", spelling->offered[i]);
}

void fail_unknown(lua_State *L, const char *owner, const char *noun, const Spelling *spelling) {
    char hint[256] = "";
    write_hint(hint, sizeof hint, advice_for_name(owner, noun, spelling->typed), spelling);
    fail(L, "%s has no %s '%.100s'%s", owner, noun, spelling->typed, hint);
}

void check_type(lua_State *L, int index, const char *what, int type) {
    if (lua_type(L, index) == type)
        return;
    char expected[16];
    snprintf(expected, sizeof expected, "a %s", lua_typename(L, type));
    fail_type(L, index, what, expected);
}

double check_number(lua_State *L, int index, const char *what) {
    check_type(L, index, what, LUA_TNUMBER);
    const double number = lua_tonumber(L, index);
    if (isnan(number))
        fail(L, "%s must be a number, not NaN", what);
    return number;
}

lua_Integer check_integer(lua_State *L, int index, const char *what) {
    const double number = check_number(L, index, what);
    if (lua_isinteger(L, index))
        return lua_tointeger(L, index);
    if (number != floor(number))
        fail(L, "%s must be a whole number, not %g", what, number);
    return CLAMP(number, -0x1p62, 0x1p62);
}

bool check_boolean(lua_State *L, int index, const char *what) {
    check_type(L, index, what, LUA_TBOOLEAN);
    return lua_toboolean(L, index);
}

const char *check_name(lua_State *L, int index, const char *what) {
    check_type(L, index, what, LUA_TSTRING);
    size_t size;
    const char *name = lua_tolstring(L, index, &size);
    if (strlen(name) != size)
        fail(L, "%s cannot hold a zero byte", what);
    return name;
}

int check_choice(lua_State *L, int index, const char *what, const char *const *choices) {
    Spelling spelling = {check_name(L, index, what)};
    for (int i = 0; choices[i]; i++)
        if (strcmp(choices[i], spelling.typed) == 0)
            return i;
    for (int i = 0; choices[i]; i++)
        spelling_offer(&spelling, choices[i]);
    fail_unknown(L, what, "choice", &spelling);
}

bool push_raw_field(lua_State *L, int table, const char *key) {
    table = lua_absindex(L, table);
    lua_pushstring(L, key);
    return lua_rawget(L, table) != LUA_TNIL;
}

void set_number_field(lua_State *L, const char *key, double number) {
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

void *check_object(lua_State *L, int index, const char *what, Kind kind) {
    void *data = to_object(L, index, kind);
    if (!data)
        fail_type(L, index, what, KIND_PHRASES[kind]);
    return data;
}

void *push_object(lua_State *L, Kind kind, size_t size) {
    Object *object = lua_newuserdatauv(L, sizeof *object + size, 0);
    object->kind = kind;
    push_slot(L, SLOT_METATABLES + kind);
    lua_setmetatable(L, -2);
    return object->data;
}

void push_member(lua_State *L, const Library *library, const Member *member) {
    if (library->pure)
        lua_pushcfunction(L, member->function);
    else
        push_guarded(L, member->function);
}

void offer_members(Spelling *spelling, const Library *library) {
    for (const Member *member = library->members; member->name; member++)
        spelling_offer(spelling, member->name);
}

// The closures below have two upvalues: a Library, and a table of its functions and inner libraries.

// The property whose name is the second argument. Null if that is in the table.
static const Member *find_property(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(2)) != LUA_TNIL)
        return NULL;
    const Library *library = lua_touserdata(L, lua_upvalueindex(1));
    Spelling spelling = {check_name(L, 2, "a field's name")};
    for (const Member *member = library->members; member->name; member++)
        if (strcmp(member->name, spelling.typed) == 0)
            return member;
    offer_members(&spelling, library);
    const size_t length = strlen(library->name);
    for (const Library *const *inner = libraries; *inner; inner++)
        if (strncmp((*inner)->name, library->name, length) == 0 && (*inner)->name[length] == '.')
            spelling_offer(&spelling, (*inner)->name + length + 1);
    fail_unknown(L, library->name, "field", &spelling);
}

int index_member(lua_State *L) {
    const Member *property = find_property(L);
    return property ? property->function(L) : 1;
}

static int refuse_write(lua_State *L) {
    find_property(L);
    const Library *library = lua_touserdata(L, lua_upvalueindex(1));
    fail(L, "%s.%s is read-only%s", library->name, lua_tostring(L, 2),
         library->methods ? "; make a new value" : "");
}

static void push_functions(lua_State *L, const Library *library) {
    lua_newtable(L);
    for (const Member *member = library->members; member->name; member++) {
        if (!member->parameters)
            continue;
        push_member(L, library, member);
        lua_setfield(L, -2, member->name);
    }
}

// Adds to the metatable on top of the stack.
static void set_metamethods(lua_State *L, const luaL_Reg *metamethods, const Library *library,
                            int functions) {
    lua_pushlightuserdata(L, (void *)library);
    lua_pushvalue(L, functions);
    luaL_setfuncs(L, metamethods, 2);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
}

static const luaL_Reg MEMBER_ACCESS[] = {{"__index", index_member}, {"__newindex", refuse_write}, {0}};

void push_metatable(lua_State *L, Kind kind, const luaL_Reg *metamethods, const Library *methods) {
    if (methods)
        push_functions(L, methods);
    else
        lua_pushnil(L);
    const int functions = lua_gettop(L);
    lua_newtable(L);
    if (methods)
        set_metamethods(L, MEMBER_ACCESS, methods, functions);
    set_metamethods(L, metamethods, methods, functions);
    lua_pushstring(L, KIND_NAMES[kind]);
    lua_setfield(L, -2, "__name");
    lua_pushvalue(L, -1);
    lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_METATABLES + kind);
    lua_remove(L, functions);
}

// Pushes the table of functions, and then an empty table in front of it, which catches every write. Lua reads
// through to a function without calling C.
static void push_library(lua_State *L, const Library *library) {
    push_functions(L, library);
    const int functions = lua_gettop(L);
    lua_newtable(L);
    set_metamethods(L, MEMBER_ACCESS, library, functions);
    lua_setmetatable(L, functions);
    lua_newtable(L);
    lua_newtable(L);
    set_metamethods(L, MEMBER_ACCESS, library, functions);
    lua_pushvalue(L, functions);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}

void libraries_open(lua_State *L) {
    const int globals = lua_gettop(L);
    for (const Library *const *library = libraries; *library; library++) {
        if ((*library)->methods)
            continue;
        // An inner library follows its holder, whose functions are still on the stack.
        const char *dot = strchr((*library)->name, '.');
        lua_settop(L, dot ? globals + 1 : globals);
        lua_pushstring(L, dot ? dot + 1 : (*library)->name);
        push_library(L, *library);
        lua_rotate(L, -3, -1);
        lua_insert(L, -2);
        lua_rawset(L, dot ? globals + 1 : globals);
    }
    lua_settop(L, globals);
}

const Library *const libraries[] = {
    &game_library,       &prefabs_library,    &world_library,     &lighting_library,  &assets_library,
    &materials_library,  &input_library,      &ui_library,        &players_library,   &messages_library,
    &profiler_library,   &entity_methods,     &vector_library,    &vector_methods,    &color_library,
    &quaternion_library, &quaternion_methods, &transform_library, &transform_methods, NULL};
