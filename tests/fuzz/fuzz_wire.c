// What a client reads of a server, and what either side's scripts read of the other. The first byte chooses
// between a run of messages, an asset and a script's message.
#include "fuzz.h"

#include "base/file.h"
#include "net/delta/delta.h"
#include "net/replica.h"
#include "script/script.h"

enum { INPUT_MESSAGES, INPUT_ASSET, INPUT_SCRIPT, INPUT_KINDS };

static const char PLACE[] =
    "local part, body = game.Prefabs.Spawn('Part'), game.Prefabs.Spawn('Character') "
    "part:AddComponent('Light') part:Clone().Parent = part game.UI.Text('hello') "
    "game.Messages.On('a', function(value) tostring(value) end) "
    "function Update(dt) "
    "  part.Position = part.Position + Vector3.one * dt "
    "  body:Find('Head').Motor = Quaternion.fromEuler(0, 90 * game.World.Time, 0) "
    "  game.Messages.Send('a', {1, 2.5, x = {'text', part, Vector3.one, Quaternion.identity}}) "
    "end";

static void write_seed(const char *name, uint8_t kind, const uint8_t *data, size_t size) {
    Writer seed = {0};
    write_byte(&seed, kind);
    write_bytes(&seed, data, size);
    file_write(name, seed.bytes.items, seed.bytes.count, NULL);
    array_free(&seed.bytes);
}

static bool keep_message(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    (void)context, (void)to, (void)error;
    write_seed("corpus/script", INPUT_SCRIPT, data, size);
    return true;
}

static Scripts *open_place(World *world) {
    Scripts *scripts = scripts_create(&(ScriptsDesc){world, .host.send = keep_message}, NULL);
    Sources sources = {0};
    sources_add(&sources, "place.lua", PLACE, sizeof PLACE - 1, true, NULL);
    scripts_load(scripts, &sources, &(Error){0});
    return scripts;
}

static void append_message(Writer *run, Writer *message) {
    write_block(run, message->bytes.items, message->bytes.count);
    array_free(&message->bytes);
}

static void write_asset_seed(const char *name, Asset *asset) {
    Bytes bytes = {0};
    asset_to_bytes(asset, &bytes, NULL);
    write_seed(name, INPUT_ASSET, bytes.items, bytes.count);
    array_free(&bytes);
    asset_free(asset);
}

// The seeds come from a real world, since the format follows the component table.
int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc, (void)argv;
    Store *store = store_create(NULL);
    World *world = world_create(store, SIDE_SERVER, NULL);
    Watcher *watcher = watcher_create(world, WATCH_WRITES, NULL);
    Scripts *scripts = open_place(world);
    MotionSender motion = {0};
    Writer run = {0}, message = message_start(MESSAGE_WORLD);
    watcher_take(watcher);
    delta_write_world(world, &motion, &message);
    append_message(&run, &message);
    for (int i = 0; i < 4; i++) {
        scripts_tick(scripts, 0.1, &(Error){0});
        const Changes changes = watcher_take(watcher);
        message = message_start(MESSAGE_UPDATE);
        delta_write_changes(world, &changes, &motion, &message);
        append_message(&run, &message);
    }
    write_seed("corpus/messages", INPUT_MESSAGES, run.bytes.items, run.bytes.count);

    Asset asset;
    const Material material = gn_default_material();
    const float points[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0}, weights[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    asset_from_material(&asset, &material, NULL);
    write_asset_seed("corpus/material", &asset);
    asset_from_mesh(&asset,
                    &(gn_mesh_desc){3, points, points, .joints = (uint16_t[12]){1}, .weights = weights,
                                    .morph_count = 1, .morph_positions = points},
                    NULL);
    write_asset_seed("corpus/mesh", &asset);
    const AssetId model = import_model(&(Import){store, "seeds", "seeds"}, "gltf/figure.gltf", NULL);
    array_free(&run.bytes);
    if (store_serialize(store, model, &run.bytes, NULL))
        write_seed("corpus/model", INPUT_ASSET, run.bytes.items, run.bytes.count);

    array_free(&run.bytes);
    motion_sender_free(&motion);
    scripts_destroy(scripts);
    watcher_destroy(watcher);
    world_destroy(world);
    store_destroy(store);
    return 0;
}

static void play_messages(World *world, Reader run) {
    Error error;
    Replica replica = {world, {world_store(world)}, .player = 1, .offered = true, .ready = true};
    bool ok = true;
    while (ok && read_more(&run)) {
        const Reader block = read_block(&run);
        Bytes message = {0};
        ok = bytes_append(&message, block.at, block.left) && replica_take(&replica, &message, &error) &&
             replica_work(&replica, &error) &&
             (!replica.joined || replica_tick(&replica, NULL, NULL, &error));
        world_step(world, 0.1);
        camera_update(world, 0.1, 1);
    }
    replica_free(&replica);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size-- == 0)
        return 0;
    const int kind = *data++ % INPUT_KINDS;
    Error error;
    Store *store = store_create(&error);
    World *world = world_create(store, kind == INPUT_SCRIPT ? SIDE_SERVER : SIDE_CLIENT, &error);
    if (kind == INPUT_MESSAGES) {
        play_messages(world, (Reader){data, size});
    } else if (kind == INPUT_ASSET) {
        Asset asset;
        if (asset_from_bytes(&asset, asset_id_of_bytes(data, size), data, size, &error))
            store_add(store, &asset, &error);
    } else {
        Scripts *scripts = open_place(world);
        scripts_receive(scripts, 1, data, size, &error);
        scripts_destroy(scripts);
    }
    world_destroy(world);
    store_destroy(store);
    return 0;
}
