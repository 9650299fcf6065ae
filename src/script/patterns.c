// A pattern can backtrack for ever, inside C, on text that a player sent. Until a string function allocates
// it has changed nothing, so these say when one is in that state, and the timer may jump out with Lua intact.
#include "script/binding.h"

// The function runs within its wrapper's call, so the wrapper has its upvalues, and then the function itself.
enum { FUNCTION_UPVALUE = 4 };

static int run_matcher(lua_State *L) {
    Budget *budget = &scripts_of(L)->budget;
    const lua_CFunction function = lua_tocfunction(L, lua_upvalueindex(FUNCTION_UPVALUE));
    lua_pushliteral(L, ""); // lets the collector take now any step that is due
    lua_pop(L, 1);
    budget->matching = lua_istable(L, 3) || lua_isfunction(L, 3) ? NULL : function; // gsub would call back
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
static void wrap_matcher(lua_State *L) {
    const int matcher = lua_gettop(L);
    for (int upvalue = 1; upvalue < FUNCTION_UPVALUE; upvalue++)
        if (!lua_getupvalue(L, matcher, upvalue))
            lua_pushnil(L);
    lua_rotate(L, matcher, -1);
    lua_pushcclosure(L, run_matcher, FUNCTION_UPVALUE);
}

static int each_match(lua_State *L) {
    lua_tocfunction(L, lua_upvalueindex(1))(L);
    wrap_matcher(L);
    return 1;
}

void patterns_open(lua_State *L) {
    static const char *const names[] = {"find", "match", "gsub", "rep"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        lua_getfield(L, -1, names[i]);
        wrap_matcher(L);
        lua_setfield(L, -2, names[i]);
    }
    wrap_functions(L, (const luaL_Reg[]){{"gmatch", each_match}, {0}});
}
