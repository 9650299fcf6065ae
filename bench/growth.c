// Loops of 100,000 rounds in which each round must not cost more as the world or the table grows.
#include "host.h"

static const char PRELUDE[] =
    "local N, V, spawn, World = 100000, Vector3.new, game.Prefabs.Spawn, game.World\n"
    "local function anywhere() return V(math.random() * 2000, 0, math.random() * 2000) end\n"
    "local UP, DOWN = V(0, 9, 0), V(0, -1, 0)\n";

static const struct {
    const char *name, *script;
} LOOPS[] = {
    {"Spawning, naming and `World.Find`",
     "for i = 1, N do spawn('Empty').Name = 'n' .. i assert(World.Find('n' .. math.random(i))) end"},
    {"`World.Find` and `Destroy`, all of one name",
     "for _ = 1, N do spawn('Empty') end for _ = 1, N do World.Find('Empty'):Destroy() end"},
    {"Adding a child and `:Find`",
     "local root = spawn('Empty') for i = 1, N do local child = spawn('Empty') "
     "child.Name, child.Parent = 'n' .. i, root assert(root:Find('n' .. math.random(i))) end"},
    {"`:Find` and `Destroy`, all grandchildren of one name",
     "local root = spawn('Empty') for _ = 1, N do local child, leaf = spawn('Empty'), spawn('Empty') "
     "leaf.Name, leaf.Parent, child.Parent = 'Leaf', child, root end for _ = 1, N do root:Find('Leaf'):Destroy() end"},
    {"Draining string keys with `next`",
     "local t = {} for i = 1, N do t['k' .. i] = true end while next(t) do t[next(t)] = nil end"},
    {"The same, adding two keys for each one taken",
     "local t, made = {k = true}, 1 while next(t) do t[next(t)] = nil "
     "for _ = 1, math.min(2, N - made) do made = made + 1 t['k' .. made] = true end end"},
    {"The same, one key at a time after a drain",
     "local t = {} for i = 1, N do t['k' .. i] = true end while next(t) do t[next(t)] = nil end "
     "for i = 1, N do t['j' .. i] = true t[next(t)] = nil end"},
    {"Draining them with a new `pairs` for each",
     "local t = {} for i = 1, N do t['k' .. i] = true end "
     "for _ = 1, N do for key in pairs(t) do t[key] = nil break end end"},
    {"`next` on a table that `pairs` emptied",
     "local t = {} for i = 1, N do t['k' .. i] = true end for key in pairs(t) do t[key] = nil end "
     "for _ = 1, N do assert(not next(t)) end"},
    {"Spawning a part and casting a ray",
     "for _ = 1, N do local part = spawn('Part') part.Position = anywhere() "
     "assert(World.Raycast(part.Position + UP, DOWN)) end"},
    {"The same, stacking them in one column",
     "for i = 1, N do spawn('Part').Position = V(0, i, 0) assert(World.Raycast(V(0, 2 * N, 0), DOWN)) end"},
    {"Moving one of them anywhere and casting a ray",
     "local parts = {} for i = 1, N do parts[i] = spawn('Part') parts[i].Position = anywhere() end "
     "for _, part in ipairs(parts) do part.Position = anywhere() assert(World.Raycast(part.Position + UP, DOWN)) end"},
};

void time_growth(void) {
    for (size_t i = 0; i < COUNT_OF(LOOPS); i++) {
        double times[REPEATS];
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            Store *store = store_create(&failure);
            World *world = store ? world_create(store, SIDE_SERVER, &failure) : NULL;
            Scripts *scripts = world ? scripts_create(&(ScriptsDesc){world}, &failure) : NULL;
            char text[1024];
            Sources sources = {0};
            const int size = snprintf(text, sizeof text, "%s%s", PRELUDE, LOOPS[i].script);
            MUST(scripts && sources_add(&sources, "loop.lua", text, size, true, &failure));
            const clock_t start = clock();
            MUST(scripts_load(scripts, &sources, &failure));
            times[repeat] = 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC;
            scripts_destroy(scripts), world_destroy(world), store_destroy(store);
        }
        print_figure(LOOPS[i].name, median(times, REPEATS), "ms");
    }
}
