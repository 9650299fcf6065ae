// A pattern can backtrack for ever, inside C, on text that a player sent. Until a string function allocates
// it has changed nothing, so these say when one is in that state, and the timer may jump out with Lua intact.
#include "script/binding.h"

// The function runs within its wrapper's call, so the wrapper has its upvalues, and then the function itself.
enum { FUNCTION_UPVALUE = 4 };

static int run_matcher(lua_State *L) {
    Budget *budget = &scripts_of(L)->budget;
    const lua_CFunction function = lua_tocfunction(L, lua_upvalueindex(FUNCTION_UPVALUE));
    lua_tostring(L, 1);     // makes a number's text now
    lua_pushliteral(L, ""); // lets the collector take now any step that is due
    lua_pop(L, 1);
    budget->matching = function;
    const int results = function(L);
    budget->matching = NULL;
    return results;
}

// An error may have left `matching` set, so the call in progress must agree with it.
bool pattern_is_matching(const Budget *budget) {
    return budget->matching && budget->running &&
           budget->matching == lua_tocfunction(budget->running->thread, lua_upvalueindex(FUNCTION_UPVALUE));
}

// Replaces the C function on top of the stack.
static void wrap_matcher(lua_State *L, lua_CFunction wrapper) {
    const int matcher = lua_gettop(L);
    for (int upvalue = 1; upvalue < FUNCTION_UPVALUE; upvalue++)
        if (!lua_getupvalue(L, matcher, upvalue))
            lua_pushnil(L);
    lua_rotate(L, matcher, -1);
    lua_pushcclosure(L, wrapper, FUNCTION_UPVALUE);
}

// ---- gsub. Lua's own allocates between matches, so this one takes each from `find`. ----

// What is where on the stack. The first four are the arguments of `find`.
enum { SUBJECT = 1, PATTERN, FROM, PLAIN, REPLACEMENT, CAPTURES, MAX_CAPTURES = 32 };

typedef struct Match {
    size_t start, end;
    int captures; // the whole match stands in if the pattern has none
} Match;

// The buffer must stay on top of the stack, so the captures go below it.
static bool find_from(lua_State *L, size_t from, Match *match) {
    const int top = lua_gettop(L);
    lua_pushinteger(L, (lua_Integer)from + 1);
    lua_replace(L, FROM);
    const int results = run_matcher(L), first = lua_gettop(L) - results + 1;
    if (results > 1)
        *match = (Match){lua_tointeger(L, first) - 1, lua_tointeger(L, first + 1), results - 2};
    for (int i = 0; i < results - 2; i++)
        lua_copy(L, first + 2 + i, CAPTURES + i);
    lua_settop(L, top);
    return results > 1;
}

static void push_capture(lua_State *L, const Match *match, int number) {
    if (number > MAX(match->captures, 1))
        fail(L, "invalid capture index %%%d in replacement string", number);
    if (number && match->captures)
        lua_pushvalue(L, CAPTURES + number - 1);
    else
        lua_pushlstring(L, lua_tostring(L, SUBJECT) + match->start, match->end - match->start);
}

static void add_template(lua_State *L, luaL_Buffer *result, const Match *match) {
    size_t size;
    const char *at = lua_tolstring(L, REPLACEMENT, &size), *end = at + size;
    for (const char *escape; (escape = memchr(at, '%', end - at)); at = escape + 2) {
        luaL_addlstring(result, at, escape - at + (escape[1] == '%'));
        if (escape[1] == '%')
            continue;
        if (escape[1] < '0' || escape[1] > '9')
            fail(L, "invalid use of '%%' in replacement string");
        push_capture(L, match, escape[1] - '0');
        luaL_addvalue(result);
    }
    luaL_addlstring(result, at, end - at);
}

// What the table holds for the match, or what the function returns.
static void add_answer(lua_State *L, luaL_Buffer *result, const Match *match) {
    if (lua_istable(L, REPLACEMENT)) {
        push_capture(L, match, 1);
        lua_gettable(L, REPLACEMENT);
    } else {
        const int count = MAX(match->captures, 1);
        lua_pushvalue(L, REPLACEMENT);
        for (int number = 1; number <= count; number++)
            push_capture(L, match, number);
        lua_call(L, count, 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        push_capture(L, match, 0);
    }
    if (!lua_isstring(L, -1))
        fail(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    luaL_addvalue(result);
}

static int substitute(lua_State *L) {
    size_t size, copied = 0;
    const char *subject = luaL_checklstring(L, SUBJECT, &size);
    const bool anchored = luaL_checkstring(L, PATTERN)[0] == '^';
    const lua_Integer most = MIN(luaL_optinteger(L, 4, LUA_MAXINTEGER), anchored ? 1 : LUA_MAXINTEGER);
    luaL_argexpected(L, lua_isstring(L, 3) || lua_istable(L, 3) || lua_isfunction(L, 3), 3,
                     "string/function/table");
    luaL_checkstack(L, CAPTURES + 2 * MAX_CAPTURES + LUA_MINSTACK, NULL);
    lua_settop(L, 3);
    lua_settop(L, CAPTURES + MAX_CAPTURES);
    lua_copy(L, 3, REPLACEMENT);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    lua_Integer count = 0;
    Match match;
    for (size_t from = 0; count < most && find_from(L, from, &match);
         from = MAX(match.end, match.start + 1)) {
        if (count && match.end == copied)
            continue; // an empty match does not count where the last one ended
        luaL_addlstring(&result, subject + copied, match.start - copied);
        (lua_isstring(L, REPLACEMENT) ? add_template : add_answer)(L, &result, &match);
        copied = match.end, count++;
        budget_check(L);
    }
    luaL_addlstring(&result, subject + copied, size - copied);
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}

// ---- The library ----

static int each_match(lua_State *L) {
    become_wrapped(L);
    wrap_matcher(L, run_matcher);
    return 1;
}

void patterns_open(lua_State *L) {
    lua_getfield(L, -1, "find");
    wrap_matcher(L, substitute);
    lua_setfield(L, -2, "gsub");
    static const char *const names[] = {"find", "match", "rep"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        lua_getfield(L, -1, names[i]);
        wrap_matcher(L, run_matcher);
        lua_setfield(L, -2, names[i]);
    }
    wrap_functions(L, (const luaL_Reg[]){{"gmatch", each_match}, {0}});
}
