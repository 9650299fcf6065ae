// Find, next and Raycast against brute force, while what they search keeps changing.
#include "script/lua_place.h"
#include "support/files.h"

// Changes come one at a time and in bursts, since a burst is searched in another way.
static const char CHURN[] =
    "local all = {} "
    "local function any() "
    "  while true do "
    "    local at = math.random(#all) if all[at]:Exists() then return all[at] end "
    "    all[at] = all[#all] all[#all] = nil "
    "  end "
    "end "
    "local function churn(round, change) for _ = 1, round % 100 == 1 and 300 or math.random(3) do change() end end ";

TEST(find_agrees_with_a_walk_of_the_world) {
    assert_lua(format_text(
        "%s%s", CHURN,
        "local function name() return 'n' .. math.random(math.random(200)) end "
        "local function below(root, wanted) "
        "  local children = root:Children() "
        "  for _, child in ipairs(children) do if child.Name == wanted then return child end end "
        "  for _, child in ipairs(children) do local found = below(child, wanted) if found then return found end end "
        "end "
        "for i = 1, 600 do all[i] = spawn('Empty') all[i].Parent = i > 3 and all[math.random(i - 1)] or nil end "
        "local function change() "
        "  local entity, choice = any(), math.random(20) "
        "  if choice < 7 then entity.Name = name() "
        "  elseif choice < 11 then local new = spawn('Empty') all[#all + 1], new.Parent, new.Name = new, entity, name() "
        "  elseif choice < 15 then local parent = any() pcall(function() entity.Parent = parent end) "
        "  elseif #entity:Children() > 1 then return "
        "  elseif choice < 16 then entity.Parent = nil "
        "  elseif choice < 17 and #all < 900 then all[#all + 1] = entity:Clone() "
        "  elseif #all > 500 then entity:Destroy() end "
        "end "
        "local found, missed = 0, 0 "
        "for round = 1, 1500 do "
        "  churn(round, change) "
        "  local wanted, root, oldest = name(), any() "
        "  for _ = 1, math.random(9) do root = root.Parent or root end "
        "  for entity in game.World.Each() do if entity.Name == wanted then oldest = entity break end end "
        "  local expected = below(root, wanted) "
        "  assert(game.World.Find(wanted) == oldest and root:Find(wanted) == expected) "
        "  if expected then found = found + 1 else missed = missed + 1 end "
        "end "
        "assert(found > 200 and missed > 200, found)"));
}

// Blocks that are not turned, so that the slab test is an exact answer.
TEST(rays_agree_with_a_test_of_every_collider) {
    assert_lua(format_text(
        "%s%s", CHURN,
        "local function within(size) return V(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5) * size end "
        "local function size() return (within(1) + Vector3.one) * 2 ^ math.random(-3, 3) end "
        "local function make() local part = spawn('Part') all[#all + 1], part.Position, part.Size = part, within(80), size() end "
        "local function distance(part, origin, direction) "
        "  local offset, half = part:WorldPosition() - origin, part.Size / 2 "
        "  local a, b = (offset - half) / direction, (offset + half) / direction "
        "  local enter = math.max(math.min(a.X, b.X), math.min(a.Y, b.Y), math.min(a.Z, b.Z)) "
        "  local leave = math.min(math.max(a.X, b.X), math.max(a.Y, b.Y), math.max(a.Z, b.Z)) "
        "  return enter >= 0 and enter <= leave and enter or math.huge "
        "end "
        "for _ = 1, 400 do make() end "
        "local function change() "
        "  local part, choice = any(), math.random(16) "
        "  if choice < 5 then part.Position = part.Position + within(0.3) "
        "  elseif choice < 9 then part.Position = within(80) "
        "  elseif choice < 11 then part.Size = size() "
        "  elseif choice < 12 then local parent = any() pcall(function() part.Parent = parent end) "
        "  elseif choice < 13 then part[part.Collider and 'RemoveComponent' or 'AddComponent'](part, 'Collider') "
        "  elseif choice < 15 or #all < 300 then make() "
        "  else part:Destroy() end "
        "end "
        "local hits = 0 "
        "for round = 1, 1500 do "
        "  churn(round, change) "
        "  local origin = within(120) "
        "  local direction = (any():WorldPosition() + within(2) - origin).Unit "
        "  local nearest, expected = math.huge "
        "  for part in game.World.Each('Collider') do "
        "    local t = distance(part, origin, direction) if t < nearest then nearest, expected = t, part end "
        "  end "
        "  local hit = game.World.Raycast(origin, direction) "
        "  assert((hit and hit.Entity) == expected) "
        "  if hit then near(hit.Distance, nearest) hits = hits + 1 end "
        "end "
        "assert(hits > 500 and hits < 1400, hits)"));
}

TEST(of_colliders_in_one_place_a_ray_meets_the_oldest) {
    assert_lua(
        "for i = 1, 200 do spawn('Part').Name = 'p' .. i end "
        "for i = 1, 200 do "
        "  local hit = game.World.Raycast(V(0, 9, 0), V(0, -1, 0)) assert(hit.Entity.Name == 'p' .. i) "
        "  hit.Entity:Destroy() "
        "end");
}

TEST(next_follows_the_order_of_pairs) {
    assert_lua("for _, size in ipairs{0, 1, 3, 4, 5, 6, 40} do "
               "  local t = {} for i = 1, size do t['k' .. i], t[i], t[i + 0.5], t[-i] = i, i, i, i end "
               "  for _ = 1, 2 do "
               "    local key, value "
               "    for k, v in pairs(t) do key, value = next(t, key) assert(key == k and value == v) end "
               "    assert(next(t, key) == nil) t[1] = nil "
               "  end "
               "end");
}

// Between traversals keys come, go and come back. Within one they only go, while others start and end inside
// it.
static const char TRAVERSALS[] =
    "local t, visits, trail = {}, 0, 0 "
    "local function key() return math.random(3) == 1 and math.random(100) or 'k' .. math.random(300) end "
    "local function traverse(depth) "
    "  local seen = {} "
    "  for k, v in next, t do "
    "    assert(t[k] == v and not seen[k]) seen[k], visits, trail = true, visits + 1, trail * 31 + #tostring(k) "
    "    if math.random(4) == 1 then t[k] = nil end "
    "    if math.random(9) == 1 then t[key()] = nil end "
    "    if math.random(3) == 1 then local first = next(t) assert(first == nil or t[first]) end "
    "    if depth < 2 and math.random(40) == 1 then traverse(depth + 1) end "
    "  end "
    "  for k in pairs(t) do assert(seen[k]) end "
    "end "
    "for round = 1, 1000 do "
    "  for _ = 1, math.random(math.random(90)) do t[key()] = round end "
    "  for _ = 1, math.random(math.random(60)) do "
    "    local first = next(t) assert((first == nil) == (pairs(t)() == nil)) "
    "    if first then assert(t[first]) t[first] = nil t[key()] = math.random(3) == 1 and round or nil end "
    "  end "
    "  if round % 3 > 0 then traverse(0) end "
    "end "
    "assert(visits > 10000) print(trail)";

TEST(next_gives_each_key_once_and_alike_on_every_run) {
    const char *printed[2];
    for (int run = 0; run < 2; run++) {
        LuaPlace *place = lua_place_open((ScriptsDesc){0});
        lua_place_run(place, TRAVERSALS);
        printed[run] = format_text("%s", place->printed.items);
        lua_place_close(place);
    }
    assert_string_equal(printed[0], printed[1]);
}

TEST(a_work_queue_loses_nothing_and_a_weak_table_stays_weak) {
    assert_lua("local t, made, taken = {k1 = 1}, 1, {} "
               "while next(t) do "
               "  local key, value = next(t) assert(key == 'k' .. value and not taken[value]) "
               "  t[key], taken[value] = nil, true "
               "  for _ = 1, made < 3000 and 2 or made < 6000 and math.random(0, 1) or 0 do "
               "    made = made + 1 t['k' .. made] = made "
               "  end "
               "end "
               "assert(#taken == made and made > 3000 and pairs(t)() == nil) "
               "local weak, kept = setmetatable({}, {__mode = 'k'}), {} "
               "for i = 1, 100 do kept[i] = {} weak[kept[i]] = i end "
               "next(weak, (next(weak))) kept = {kept[7]} collectgarbage() "
               "assert(next(weak) == kept[1] and next(weak, kept[1]) == nil)");
}

TEST(pairs_gives_each_key_once_while_a_table_is_drained_and_refilled) {
    assert_lua(
        "local t, count, whole = {}, 0, 0 "
        "local function add(key) count, t[key] = count + (t[key] and 0 or 1), true end "
        "for i = 1, 3000 do add('k' .. i) end "
        "for round = 1, 3000 do "
        "  local left = math.random(4) "
        "  for key in pairs(t) do "
        "    assert(t[key]) t[key], count, left = nil, count - 1, left - 1 if left == 0 then break end "
        "  end "
        "  for _ = 1, math.random(0, 3) do add('k' .. math.random(9000)) end "
        "  if round % 50 == 0 then "
        "    local seen, visits = {}, 0 "
        "    for key in pairs(t) do assert(not seen[key]) seen[key], visits = true, visits + 1 end "
        "    assert(visits == count) whole = whole + visits "
        "    local last = '' for key in pairs(t) do assert(key > last) last = key end "
        "  end "
        "end "
        "assert(whole > 30000 and count < 300, count)");
}

// A scan crosses all the room that a table has, so its memory shows whether the next one will be slow.
TEST(a_table_that_pairs_emptied_gives_up_its_room) {
    assert_lua("local function used() collectgarbage() return collectgarbage('count') end "
               "for _, scan in ipairs{next, pairs} do for _, step in ipairs{1, 0.5} do "
               "  local t, before = {}, used() "
               "  for i = 1, 5e4 do t[i * step] = true end "
               "  for key in pairs(t) do t[key] = nil end "
               "  assert(used() > before + 500) scan(t) assert(used() < before + 50 and next(t) == nil) "
               "end end");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(find_agrees_with_a_walk_of_the_world),
        cmocka_unit_test(rays_agree_with_a_test_of_every_collider),
        cmocka_unit_test(of_colliders_in_one_place_a_ray_meets_the_oldest),
        cmocka_unit_test(next_follows_the_order_of_pairs),
        cmocka_unit_test(next_gives_each_key_once_and_alike_on_every_run),
        cmocka_unit_test(a_work_queue_loses_nothing_and_a_weak_table_stays_weak),
        cmocka_unit_test(pairs_gives_each_key_once_while_a_table_is_drained_and_refilled),
        cmocka_unit_test(a_table_that_pairs_emptied_gives_up_its_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
