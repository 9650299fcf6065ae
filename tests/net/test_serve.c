// Servers and clients as real processes on loopback. Misbehaving peers are links that the test opens itself.
#include "support/test.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "net/events.h"
#include "net/protocol.h"
#include "net/relay.h"
#include "support/pictures.h"
#include "support/process.h"

#define VIEW "--camera", "6,7,14:0,2,0"
#define SMALL "--size", "32x24", "-o", "small.png"

typedef struct Served {
    Process process;
    uint16_t port;
    const char *address;
} Served;

static const char *at_port(uint16_t port) {
    return format_text("127.0.0.1:%u", port);
}

// It runs with no Vulkan driver at all.
static Served serve(const char *place, const char *key) {
    const Process process =
        start_process(WORDS("VK_DRIVER_FILES=none", "VK_ICD_FILENAMES=none", gnomon_path(), "serve", place,
                            "--listen", "127.0.0.1:0", key ? "--key-file" : NULL, key));
    const uint16_t port = strtol(await_output(process, "127.0.0.1:") + strlen("127.0.0.1:"), NULL, 10);
    return (Served){process, port, at_port(port)};
}

static const char *furnished_place(void) {
    write_temp("furnished/figure.gltf", read_whole(source_path("tests/fuzz/seeds/gltf/figure.gltf"), NULL));
    size_t size;
    const char *leaves = read_whole(source_path("examples/showcase/leaves.png"), &size);
    write_temp_bytes("furnished/leaves.png", leaves, size);
    write_temp("furnished/client/tint.lua", "game.World.Find('Ground').Color = Color3.new(0.2, 0.7, 0.3)\n"
                                            "assert(game.Lighting.Shadows.Distance == math.huge)");
    write_temp(
        "furnished/server/main.lua",
        "-- a private remark\n"
        "local V, spawn = Vector3.new, game.Prefabs.Spawn\n"
        "local ground = spawn('Part') ground.Name, ground.Size, ground.Material = 'Ground', V(30, 1, 30), 'Brick'\n"
        "local hedge = spawn('Part') hedge.Size, hedge.Position = V(5, 5, 1), V(-4, 3, 0) hedge:AddComponent('Light')\n"
        "hedge.Material = game.Materials.DefineMaterial{Pipeline = 'Cutout', Surface = {BaseColor = 'leaves.png'}}\n"
        "spawn(game.Assets.LoadModel('figure.gltf')).Position = V(4, 1, 2)\n"
        "local body = spawn('Character') body.Parent = ground body:Find('LeftArm').Motor = Quaternion.fromEuler(80, 0, 0)\n"
        "game.Lighting.Sun.Elevation, game.Lighting.Flare.Intensity = 12.345, 2\n");
    return "furnished";
}

TEST(a_client_with_no_assets_draws_what_a_local_run_does) {
    const Served server = serve(furnished_place(), NULL);
    const Image *local = render_picture("furnished", VIEW);
    assert_status(run_program("sh", "-c", "rm -rf \"${XDG_CACHE_HOME:?}/gnomon/assets\""), 0);
    assert_near(share_different(local, render_picture("--connect", server.address, VIEW), 0), 0, 0);
    assert_contains(run_gnomon("render", "--connect", server.address, SMALL).err, " 0 downloaded");
    assert_status(stop_process(server.process, SIGTERM), 0);
}

TEST(a_float_texture_reaches_a_client_with_its_values_above_one) {
    write_temp("bright/glow.hdr", "#?RADIANCE\n\n-Y 1 +X 1\n\xC0\x80\x40\x85"); // 24, 16 and 8
    write_temp(
        "bright/server/main.lua",
        "local wall = game.Prefabs.Spawn('Part') wall.Size, wall.Color = Vector3.new(9, 9, 1), Color3.new(0, 0, 0)\n"
        "wall.Material = game.Materials.DefineMaterial{Emission = {Texture = 'glow.hdr'}}");
    const Served server = serve("bright", NULL);
    assert_status(run_gnomon("render", "--connect", server.address, SMALL, "--camera", "0,0,2:0,0,0", "--aov",
                             "hdr=bright.npy"),
                  0);
    const float *radiance = read_npy(temp_path("bright.npy")).floats;
    for (int i = 0; i < 3; i++)
        assert_near(radiance[i] / (120000.0 / 1024 / M_PI), 24 - 8 * i, 0.1);
    assert_status(stop_process(server.process, SIGTERM), 0);
}

// For a second after someone joins, parts move, come and go. Then all is still.
static const char *restless_place(void) {
    return write_temp(
        "restless.lua",
        "local parts, ticks = {}, nil\n"
        "game.Players.OnJoin(function() ticks = ticks or 0 end)\n"
        "function Update()\n"
        "  if not ticks or ticks == 60 then return end\n"
        "  ticks = ticks + 1\n"
        "  parts[#parts + 1] = game.Prefabs.Spawn('Part')\n"
        "  if ticks % 3 == 0 then table.remove(parts, math.random(#parts)):Destroy() end\n"
        "  for _, part in ipairs(parts) do\n"
        "    part.Position = part.Position + Vector3.new(math.random() - 0.5, math.random() / 9, math.random() - 0.5)\n"
        "    part.Orientation, part.Color = part.Position * 30, Color3.fromHSV(math.random(), 1, 1)\n"
        "  end\n"
        "end\n");
}

// Thousands of materials come and go before and after the client joins. The last is the one that a local run
// ends on.
TEST(redefined_materials_reach_a_client_and_a_slow_handler_stops_nobody) {
    write_temp("pulse/client/main.lua", "game.Messages.Send('spin') game.Messages.Send('go')");
    write_temp(
        "pulse/server/main.lua",
        "local part, size, last = game.Prefabs.Spawn('Part'), 0, 5000\n"
        "game.Messages.On('go', function() last = 15000 end)\n"
        "function Update()\n"
        "  for _ = 1, math.min(500, last - size) do\n"
        "    size = size + 1\n"
        "    game.Materials.DefineMaterial{Id = 'Pulse', Emission = {Tint = Color3.new(size / 15000, 0, 0)}}\n"
        "    part.Material = 'Pulse'\n"
        "  end\n"
        "end\n");
    const Image *local = render_picture("pulse", VIEW, "--time", "1");
    write_temp("pulse/server/spin.lua", "game.Messages.On('spin', function() while true do end end)");
    const Served server = serve("pulse", NULL);
    assert_near(share_different(local, render_picture("--connect", server.address, VIEW, "--time", "8"), 0),
                0, 0);
    const Outcome outcome = stop_process(server.process, SIGTERM);
    assert_status(outcome, 0);
    assert_contains(outcome.err, "spin.lua:1: the handler ran past its time limit of 1 s");
}

TEST(worlds_converge_through_loss_delay_and_reordering) {
    const Served server = serve(restless_place(), NULL);
    Relay relay = {server.port, 10, 0.06};
    relay_start(&relay);
    const Image *remote = render_picture("--connect", at_port(relay.port), VIEW, "--time", "8");
    relay_stop(&relay);
    assert_near(share_different(remote, render_picture(restless_place(), VIEW, "--time", "2"), 0), 0, 0);
    array_free(&relay.seen);
    stop_process(server.process, SIGTERM);
}

static const char *echo_place(void) {
    write_temp("echo/server/main.lua",
               "-- a private remark\nlocal count = 0\n"
               "game.Messages.On('ping', function(word, player)\n"
               "  count = count + 1 game.Messages.Send('pong', word .. ' ' .. count, player)\n"
               "end)\n");
    write_temp("echo/client/main.lua",
               "game.Messages.On('pong', print) game.Messages.Send('ping', 'a secret word')\n");
    return "echo";
}

TEST(a_key_hides_the_traffic_rejects_replays_and_keeps_others_out) {
    const char *key = write_temp("right.key", "8RrO0uZ3mJ7cq1xT5vB9nK2wYd6hLs4aPe0gFi3jUk8=\n");
    const Served server = serve(echo_place(), key);
    Relay relay = {server.port, .replays = true};
    relay_start(&relay);
    const Outcome outcome =
        run_gnomon("render", "--connect", at_port(relay.port), "--time", "3", SMALL, "--key-file",
                   write_temp("saved.key", "\xEF\xBB\xBF"
                                           "8RrO0uZ3mJ7cq1xT5vB9nK2wYd6hLs4aPe0gFi3jUk8=\r\n"));
    relay_stop(&relay);
    assert_status(outcome, 0);
    assert_contains(outcome.err, "a secret word 1\n");
    assert_null(strstr(outcome.err, "a secret word 2"));
    assert_null(memmem(relay.seen.items, relay.seen.count, "secret", 6));
    array_free(&relay.seen);

    assert_status(run_gnomon("render", "--connect", server.address, SMALL), 1);
    assert_status(run_gnomon("render", "--connect", server.address, SMALL, "--key-file",
                             write_temp("wrong.key", "Zq4Xn8Lw2Vb6Tc0Rj5Hm9Kd3Fs7Gp1Ay4Eu8Io2Ck6M=")),
                  1);
    assert_null(strstr(stop_process(server.process, SIGTERM).err, "player 2"));
}

TEST(only_loopback_goes_without_a_key_and_a_key_must_be_hard_to_guess) {
    assert_contains(run_gnomon("serve", echo_place(), "--listen", "127.0.0.2:0").err, "--key-file");
    const Outcome weak = run_gnomon("serve", echo_place(), "--listen", "127.0.0.1:0", "--key-file",
                                    write_temp("weak.key", "password"));
    assert_status(weak, 1);
    assert_contains(weak.err, "/dev/urandom");
}

static Address loopback(uint16_t port) {
    Address address;
    assert_true(address_parse(at_port(port), &address, NULL));
    return address;
}

TEST(server_scripts_stay_on_the_server_and_another_version_is_told_so) {
    assert_status(run_program("ln", "-s", "server/main.lua", format_text("%s/linked.lua", echo_place())), 0);
    const Served server = serve(echo_place(), NULL);
    LinkDesc desc = {loopback(server.port), .version = protocol_version()};
    Link *link = link_connect(&desc, NULL);
    Bytes welcome = await_event(link, LINK_MESSAGE).message;
    assert_true(message_unpack(&welcome, NULL));
    assert_non_null(memmem(welcome.items, welcome.count, "a secret word", 13));
    assert_null(memmem(welcome.items, welcome.count, "private", 7));
    array_free(&welcome);
    link_destroy(link);

    desc.version.protocol++;
    link = link_connect(&desc, NULL);
    Error error;
    link_explain(link, await_event(link, LINK_ENDED).reason, &error);
    assert_contains(error.message, "version");
    link_destroy(link);
    stop_process(server.process, SIGTERM);
}

TEST(clients_load_files_outside_the_server_folder_however_its_name_is_typed) {
    size_t size;
    const char *picture = read_whole(source_path("examples/showcase/leaves.png"), &size);
    const char *const folders[] = {"server", "Server"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *place = format_text("shelf%zu", i);
        write_temp(format_text("%s/%s/main.lua", place, folders[i]), "game.Prefabs.Spawn('Part')");
        write_temp_bytes(format_text("%s/%s/hidden.png", place, folders[i]), picture, size);
        write_temp_bytes(format_text("%s/open.png", place), picture, size);
        write_temp(format_text("%s/client/main.lua", place),
                   format_text("print('hidden', (pcall(game.Assets.LoadTexture, '%s/hidden.png')))\n"
                               "print('open', (pcall(game.Assets.LoadTexture, 'open.png')))\n",
                               folders[i]));
        const Served server = serve(place, NULL);
        assert_contains(run_gnomon("render", "--connect", server.address, SMALL).err,
                        "hidden\tfalse\nopen\ttrue");
        stop_process(server.process, SIGTERM);
    }
}

static DisconnectReason reason_after(uint16_t port, MessageKind kind, size_t size, int count) {
    Link *link = link_connect(&(LinkDesc){loopback(port), .version = protocol_version()}, NULL);
    const PeerId peer = await_event(link, LINK_OPENED).peer;
    const void *body = keep_zeroed(size + 1, 1);
    message_post(link, peer, message_create(MESSAGE_READY, NULL, 0));
    for (int i = 0; i < count; i++)
        message_post(link, peer, message_create(kind, body, size));
    link_flush(link);
    const DisconnectReason reason = await_event(link, LINK_ENDED).reason;
    link_destroy(link);
    return reason;
}

TEST(bad_clients_do_not_harm_a_good_one) {
    const Served server = serve(echo_place(), NULL);
    Process others[2];
    for (int i = 0; i < 2; i++) {
        others[i] = start_gnomon("render", "--connect", server.address, "--time", "100", SMALL);
        await_output(others[i], "a secret word");
        kill(others[i].id, i ? SIGSTOP : SIGKILL);
    }
    const Process good = start_gnomon("render", "--connect", server.address, "--time", "4", SMALL);
    await_output(good, "a secret word 3");

    const int noise = loopback_socket(server.port, NULL);
    uint8_t garbage[1400];
    for (unsigned seed = 1, size = 0; size < sizeof garbage; size += 7) {
        for (size_t i = 0; i < size; i++)
            garbage[i] = rand_r(&seed);
        send(noise, garbage, size, 0);
    }
    close(noise);
    assert_int_equal(reason_after(server.port, MESSAGE_WORLD, 50, 1), DISCONNECT_MALFORMED);
    assert_int_equal(reason_after(server.port, MESSAGE_SCRIPT, 2 * LINK_MAX_CLIENT_MESSAGE, 1),
                     DISCONNECT_OVERSIZED);
    assert_int_equal(reason_after(server.port, MESSAGE_SCRIPT, 1, 20000), DISCONNECT_FLOOD);

    assert_status(finish_process(good), 0);
    await_output(server.process, "player 1 left");
    await_output(server.process, "player 2 left");
    stop_process(others[0], SIGKILL), stop_process(others[1], SIGKILL);
    assert_status(stop_process(server.process, SIGTERM), 0);
}

TEST(a_client_reports_a_malformed_server_and_a_dead_one) {
    Link *link = link_listen(&(LinkDesc){loopback(0), .version = protocol_version()}, NULL);
    const char *address = at_port(link_address(link).port);
    const Process confused = start_gnomon("render", "--connect", address, SMALL);
    message_post(link, await_event(link, LINK_OPENED).peer,
                 message_create(MESSAGE_UPDATE, "\xFF\xFF\xFF", 3));
    link_flush(link);
    const Outcome outcome = finish_process(confused);
    assert_status(outcome, 1);
    assert_contains(outcome.err, "malformed");
    link_destroy(link);

    const Served server = serve(echo_place(), NULL);
    const Process left = start_gnomon("render", "--connect", server.address, "--time", "100", SMALL);
    await_output(left, "a secret word");
    stop_process(server.process, SIGKILL);
    const Process late = start_gnomon("render", "--connect", server.address, SMALL);
    assert_status(finish_process(left), 1);
    assert_status(finish_process(late), 1);
}

TEST(each_player_walks_their_own_character_round_the_courtyard) {
    const Served server = serve(source_path("examples/courtyard"), NULL);
    const char *script = write_temp(
        "walk.lua", "local me, start = game.Players.LocalPlayer, nil\n"
                    "game.Messages.Send('walk', Vector3.new(me == 1 and 1 or -1, 0, 0))\n"
                    "function Update()\n"
                    "  local body = game.World.Find('Player ' .. me)\n"
                    "  start = start or body and body.Position.X\n"
                    "  if body and (body.Position.X - start) * (3 - 2 * me) > 3 then print('walked') end\n"
                    "end\n");
    Process players[2];
    for (int i = 0; i < 2; i++)
        players[i] =
            start_gnomon("render", "--connect", server.address, "--script", script, "--time", "2", SMALL);
    for (int i = 0; i < 2; i++)
        assert_contains(finish_process(players[i]).err, "walked");
    stop_process(server.process, SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_with_no_assets_draws_what_a_local_run_does),
        cmocka_unit_test(a_float_texture_reaches_a_client_with_its_values_above_one),
        cmocka_unit_test(redefined_materials_reach_a_client_and_a_slow_handler_stops_nobody),
        cmocka_unit_test(worlds_converge_through_loss_delay_and_reordering),
        cmocka_unit_test(a_key_hides_the_traffic_rejects_replays_and_keeps_others_out),
        cmocka_unit_test(only_loopback_goes_without_a_key_and_a_key_must_be_hard_to_guess),
        cmocka_unit_test(server_scripts_stay_on_the_server_and_another_version_is_told_so),
        cmocka_unit_test(clients_load_files_outside_the_server_folder_however_its_name_is_typed),
        cmocka_unit_test(bad_clients_do_not_harm_a_good_one),
        cmocka_unit_test(a_client_reports_a_malformed_server_and_a_dead_one),
        cmocka_unit_test(each_player_walks_their_own_character_round_the_courtyard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
