// game.Players and game.Messages, and the host's calls that reach their handlers.
#include "script/values.h"

enum { MAX_OVERRUNS = 3 }; // or one player could hold the server up for a second with each message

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

// Something that handlers are to hear of. One call finds them, and each then gets a call and a budget of its
// own.
typedef struct Event {
    PlayerId player;
    const uint8_t *data; // of a message
    size_t size;
    uint64_t subject; // a key for the player and the message's name; zero if it is malformed
    lua_Integer next, handlers;
} Event;

// Keeps the list of handlers on top of the stack, `count`, and that many values from below the list.
static int keep_event(lua_State *L, int count) {
    Event *event = lua_touserdata(L, 1);
    event->handlers = lua_rawlen(L, -1);
    lua_pushinteger(L, count);
    lua_createtable(L, count + 2, 0);
    lua_insert(L, -count - 3);
    lua_rotate(L, -count - 2, 2);
    for (int i = count + 2; i > 0; i--)
        lua_rawseti(L, -i - 1, i);
    lua_rawseti(L, LUA_REGISTRYINDEX, SLOT_EVENT);
    return 0;
}

static int call_next_handler(lua_State *L) {
    const Event *event = lua_touserdata(L, 1);
    push_slot(L, SLOT_EVENT);
    lua_rawgeti(L, 2, 1);
    lua_rawgeti(L, 2, 2);
    const int count = lua_tointeger(L, 4);
    lua_rawgeti(L, 3, event->next);
    for (int i = 1; i <= count; i++)
        lua_rawgeti(L, 2, 2 + i);
    lua_call(L, count, 0);
    return 0;
}

// It goes on after a failure, and keeps the first one's message.
static bool call_handlers(Scripts *scripts, Event *event, Error *error) {
    bool ok = true, overran;
    for (event->next = 1; event->next <= event->handlers; event->next++) {
        ok &= budget_run_alone(scripts, call_next_handler, event, &overran, ok ? error : NULL);
        MapEntry *overruns =
            overran && event->subject ? map_insert(&scripts->overruns, event->subject) : NULL;
        if (overruns)
            overruns->value++;
    }
    return ok;
}

static int tell_of_join(lua_State *L) {
    lua_pushinteger(L, ((Event *)lua_touserdata(L, 1))->player);
    push_slot(L, SLOT_PLAYERS);
    append_value(L, 2);
    lua_settop(L, 2);
    push_slot(L, SLOT_ON_JOIN);
    return keep_event(L, 1);
}

static int tell_of_leave(lua_State *L) {
    lua_pushinteger(L, ((Event *)lua_touserdata(L, 1))->player);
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
    return keep_event(L, 1);
}

static bool tell_of_player(Scripts *scripts, lua_CFunction tell, PlayerId player, Error *error) {
    Event event = {player};
    return budget_run(scripts, tell, &event, scripts->desc.load_seconds, error) &&
           call_handlers(scripts, &event, error);
}

bool scripts_player_joined(Scripts *scripts, PlayerId player, Error *error) {
    return tell_of_player(scripts, tell_of_join, player, error);
}

bool scripts_player_left(Scripts *scripts, PlayerId player, Error *error) {
    return tell_of_player(scripts, tell_of_leave, player, error);
}

static int tell_of_message(lua_State *L) {
    Event *event = lua_touserdata(L, 1);
    if (!message_decode(L, event->data, event->size))
        return 0;
    event->subject = hash_bytes(lua_tostring(L, 2), lua_rawlen(L, 2), event->player);
    const bool from_player = scripts_of(L)->desc.side == SIDE_SERVER;
    const MapEntry *overruns = map_find(&scripts_of(L)->overruns, event->subject);
    if (from_player && overruns && overruns->value >= MAX_OVERRUNS)
        fail(L,
             "the '%.100s' messages of player %u are dropped, since their handlers ran out of time %d times",
             lua_tostring(L, 2), event->player, MAX_OVERRUNS);
    if (from_player)
        lua_pushinteger(L, event->player);
    push_slot(L, SLOT_ON_MESSAGE);
    lua_pushvalue(L, 2);
    const bool wanted = lua_rawget(L, -2) == LUA_TTABLE;
    lua_remove(L, -2);
    return wanted ? keep_event(L, 1 + from_player) : 0;
}

bool scripts_receive(Scripts *scripts, PlayerId from, const uint8_t *data, size_t size, Error *error) {
    Event event = {from, data, size};
    return budget_run(scripts, tell_of_message, &event, scripts->desc.load_seconds, error) &&
           (event.subject || error_input(error, "a malformed message was dropped")) &&
           call_handlers(scripts, &event, error);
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
