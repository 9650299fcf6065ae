// The rules of replication, which a local client and the reader of the wire share.
#include "script/lua_place.h"
#include "world/mirror.h"

typedef struct Sides {
    LuaPlace *server, *client;
    Watcher *watcher;
} Sides;

static void run_sides(const Sides *sides, const char *on_server, const char *on_client) {
    Error error;
    lua_place_run(sides->server, on_server);
    assert_ok(world_mirror(sides->watcher, sides->client->world, &error), error);
    lua_place_run(sides->client, on_client);
}

#define FIND "local a, b, c = game.World.Find('A'), game.World.Find('B'), game.World.Find('C') "

TEST(a_client_keeps_its_own_changes_until_the_server_overrules_them) {
    Sides sides = {lua_place_open((ScriptsDesc){0})};
    World *world = world_create(sides.server->store, SIDE_CLIENT, NULL);
    sides.client = lua_place_open((ScriptsDesc){world, SIDE_CLIENT});
    sides.watcher = watcher_create(sides.server->world, WATCH_WRITES, NULL);

    run_sides(&sides,
              "for _, name in ipairs{'A', 'B', 'C'} do spawn('Part').Name = name end " FIND "b.Parent = a",
              FIND "assert(b.Parent == a) b.Size, b.Position = V(1, 1, 1), V(2, 2, 2) c:Destroy()");
    run_sides(&sides,
              FIND "b.Position, c.Position, b.Parent, a.Parent = V(3, 3, 3), V(), nil, nil a.Parent = b",
              FIND "assert(b.Size == V(1, 1, 1) and b.Position == V(3, 3, 3) and a.Parent == b and not c)");
    run_sides(&sides, FIND "a.Parent = c b:Destroy() a:RemoveComponent('Collider') a:AddComponent('Light')",
              FIND "assert(not b and not a.Parent and not a.Collider and a.Range == 100)");

    watcher_destroy(sides.watcher);
    lua_place_close(sides.client);
    world_destroy(world);
    lua_place_close(sides.server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_keeps_its_own_changes_until_the_server_overrules_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
