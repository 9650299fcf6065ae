// game.Players and game.Messages, and the host's calls that reach their handlers.
#include "script/values.h"

// Appends the value at `index` to the list on top of the stack.
static int append_value(lua_State *L, int index) {
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, lua_rawlen(L, -2) + 1);
    return 0;
}

static int on_player(lua_State *L, Slot slot) {
    if (scripts_of(L)->desc.side == SIDE_CLIENT)
        fail(L, "only server scripts are told of players; send clients a message");
    check_type(L, 1, "handler", LUA_TFUNCTION);
    push_slot(L, slot);
    return append_value(L, 1);
}

static int on_join(lua_State *L) {
    return on_player(L, SLOT_ON_JOIN);
}

static int on_leave(lua_State *L) {
    return on_player(L, SLOT_ON_LEAVE);
}

static int list_players(lua_State *L) {
    push_slot(L, SLOT_PLAYERS);
    const lua_Integer count = lua_rawlen(L, -1);
    lua_createtable(L, count, 0);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, -2, i);
        lua_rawseti(L, -2, i);
    }
    return 1;
}

static int get_local_player(lua_State *L) {
    const ScriptsDesc *desc = &scripts_of(L)->desc;
    lua_pushinteger(L, desc->local_player);
    return desc->side == SIDE_CLIENT;
}

static int on_message(lua_State *L) {
    const char *name = check_name(L, 1, "name");
    check_type(L, 2, "handler", LUA_TFUNCTION);
    push_slot(L, SLOT_ON_MESSAGE);
    luaL_getsubtable(L, -1, name);
    return append_value(L, 2);
}

static int send_message(lua_State *L) {
    Scripts *scripts = scripts_of(L);
    const ScriptHost *host = &scripts->desc.host;
    lua_settop(L, 3);
    check_name(L, 1, "name");
    const lua_Integer to = lua_isnil(L, 3) ? 0 : check_integer(L, 3, "player");
    if (!lua_isnil(L, 3) && scripts->desc.side == SIDE_CLIENT)
        fail(L, "a client can send only to the server; leave the player out");
    if (!lua_isnil(L, 3) && (to < 1 || to > UINT32_MAX))
        fail(L, "there is no player %lld", to);
    message_encode(L, 1, 2, &scripts->bytes);
    Error error;
    fail_unless(
        L, !host->send || host->send(host->context, to, scripts->bytes.items, scripts->bytes.count, &error),
        error);
    return 0;
}

// Calls each function of the list on top of the stack with the `count` values below it.
static int call_handlers(lua_State *L, int count) {
    const int list = lua_gettop(L);
    for (lua_Integer i = 1, handlers = lua_rawlen(L, list); i <= handlers; i++) {
        lua_rawgeti(L, list, i);
        for (int argument = list - count; argument < list; argument++)
            lua_pushvalue(L, argument);
        lua_call(L, count, 0);
    }
    return 0;
}

static int tell_of_join(lua_State *L) {
    lua_pushinteger(L, *(PlayerId *)lua_touserdata(L, 1));
    push_slot(L, SLOT_PLAYERS);
    append_value(L, 2);
    lua_settop(L, 2);
    push_slot(L, SLOT_ON_JOIN);
    return call_handlers(L, 1);
}

static int tell_of_leave(lua_State *L) {
    lua_pushinteger(L, *(PlayerId *)lua_touserdata(L, 1));
    push_slot(L, SLOT_PLAYERS);
    lua_newtable(L);
    for (lua_Integer i = 1; lua_rawgeti(L, 3, i) != LUA_TNIL; i++)
        if (lua_rawequal(L, -1, 2))
            lua_pop(L, 1);
        else
            lua_rawseti(L, 4, lua_rawlen(L, 4) + 1);
    lua_settop(L, 4);
    lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_PLAYERS);
    lua_settop(L, 2);
    push_slot(L, SLOT_ON_LEAVE);
    return call_handlers(L, 1);
}

bool scripts_player_joined(Scripts *scripts, PlayerId player, Error *error) {
    return budget_run(scripts, tell_of_join, &player, scripts->desc.tick_seconds, error);
}

bool scripts_player_left(Scripts *scripts, PlayerId player, Error *error) {
    return budget_run(scripts, tell_of_leave, &player, scripts->desc.tick_seconds, error);
}

typedef struct Delivery {
    PlayerId from;
    const uint8_t *data;
    size_t size;
    bool sound;
} Delivery;

static int deliver(lua_State *L) {
    Delivery *delivery = lua_touserdata(L, 1);
    delivery->sound = message_decode(L, delivery->data, delivery->size);
    if (!delivery->sound)
        return 0;
    const bool from_player = scripts_of(L)->desc.side == SIDE_SERVER;
    if (from_player)
        lua_pushinteger(L, delivery->from);
    push_slot(L, SLOT_ON_MESSAGE);
    lua_pushvalue(L, 2);
    const bool wanted = lua_rawget(L, -2) == LUA_TTABLE;
    lua_remove(L, -2);
    return wanted ? call_handlers(L, 1 + from_player) : 0;
}

bool scripts_receive(Scripts *scripts, PlayerId from, const uint8_t *data, size_t size, Error *error) {
    Delivery delivery = {from, data, size};
    return budget_run(scripts, deliver, &delivery, scripts->desc.tick_seconds, error) &&
           (delivery.sound || error_input(error, "a malformed message was dropped"));
}

// clang-format off
const Library players_library = {
    "game.Players", "Who is playing. A player is a number from 1. Without a network, player 1 joins once the server "
                    "scripts have loaded.",
    (const Member[]){
        {"LocalPlayer", get_local_player, NULL, "integer?", "A client's own player. It is nil on the server."},
        {"List", list_players, "", "integer[]", "On the server, the players in order of joining."},
        {"OnJoin", on_join, "handler: fun(player: integer)", NULL, "On the server, calls `handler` at each later join."},
        {"OnLeave", on_leave, "handler: fun(player: integer)", NULL, "The same for each leave."},
        {0}}};

const Library messages_library = {
    "game.Messages", "Carries values between the server and its clients, reliably and in order. A value is nil, a boolean, "
                     "a finite number, a string, a Vector3, a Quaternion, a Transform, an entity, or a table of those. "
                     "A client can send anything, so a server's handler should check what it gets.",
    (const Member[]){
        {"Send", send_message, "name: string, value?: any, player?: integer", NULL,
         "From a client to the server, or from the server to one player or to all."},
        {"On", on_message, "name: string, handler: fun(value: any, player?: integer)", NULL,
         "Calls `handler` for each message of this name. The server is also told who sent it."},
        {0}}};
// clang-format on
