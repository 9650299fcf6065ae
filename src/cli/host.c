#include "cli/host.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/connect.h"
#include "world/camera.h"
#include "world/mirror.h"

enum { MAX_INBOX_BYTES = 64 << 20 }; // between two ticks; a game sends a few hundred
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

// ---- What scripts may ask of the host. The context is their HostSide. ----

AssetId host_load(const Host *host, AssetKind kind, const char *path, Error *error) {
    if (host->link.load)
        return host->link.load(host->link.context, kind, path, error);
    return (kind == ASSET_IMAGE  ? import_texture
            : kind == ASSET_MESH ? import_mesh
                                 : import_model)(&host->import, path, error);
}

static AssetId load_asset(void *context, AssetKind kind, const char *path, Error *error) {
    return host_load(((HostSide *)context)->host, kind, path, error);
}

bool host_post(HostSide *side, const uint8_t *data, size_t size, Error *error) {
    Bytes *inbox = &side->inbox;
    if (inbox->count + size > MAX_INBOX_BYTES)
        return error_input(error, "more than %d MiB of messages in one tick", MAX_INBOX_BYTES >> 20);
    return (array_reserve(inbox, inbox->count + sizeof size + size) &&
            bytes_append(inbox, &size, sizeof size) && bytes_append(inbox, data, size)) ||
           error_memory(error);
}

static bool send_message(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    Host *host = ((HostSide *)context)->host;
    if (host->desc.role != HOST_LOCAL)
        return !host->link.send || host->link.send(host->link.context, to, data, size, error);
    HostSide *other = context == &host->server ? &host->client : &host->server;
    return !other->scripts || (to && to != host->local_player) || host_post(other, data, size, error);
}

static FrameProfile read_profile(void *context) {
    return ((HostSide *)context)->host->profile;
}

static void note_file(void *context, const char *path) {
    const HostDesc *desc = &((HostSide *)context)->host->desc;
    if (desc->opened)
        desc->opened(desc->context, path);
}

// ---- Opening ----

typedef enum InputKind { INPUT_FOLDER, INPUT_SCRIPT, INPUT_MODEL } InputKind;

// By content, except that a damaged model should not be reported as bad Lua.
static bool find_input_kind(const char *path, InputKind *kind, Error *error) {
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return error_input(error, "%s: %s", path, strerror(errno));
    uint8_t start[64];
    const ssize_t size = pread(descriptor, start, sizeof start, 0);
    const bool is_folder = size < 0 && errno == EISDIR;
    close(descriptor);
    const char *dot = strrchr(path, '.');
    const bool named_script = !dot || strchr(dot, '/') || strcasecmp(dot, ".lua") == 0;
    *kind = is_folder                                                ? INPUT_FOLDER
            : named_script && !import_recognize(start, MAX(size, 0)) ? INPUT_SCRIPT
                                                                     : INPUT_MODEL;
    return true;
}

static bool open_input(Host *host, Error *error) {
    const HostDesc *desc = &host->desc;
    InputKind kind;
    char path[PATH_MAX];
    if (!find_input_kind(desc->input, &kind, error))
        return false;
    snprintf(path, sizeof path, "%s", desc->input);
    snprintf(host->folder, sizeof host->folder, "%s", kind == INPUT_FOLDER ? path : dirname(path));
    const char *root = desc->options->root ? desc->options->root : host->folder;
    host->import = (Import){host->store, root, host->folder, desc->log, desc->opened, desc->context};

    if (kind != INPUT_MODEL)
        return place_read(desc->input, root, SIDE_SERVER, &host->server.sources, error) &&
               place_read(desc->input, root, SIDE_CLIENT, &host->client.sources, error);
    snprintf(path, sizeof path, "%s", desc->input);
    const AssetId model = import_model(&host->import, basename(path), error);
    return model && (stage_open(&host->stage, host->server.world, model, desc->options, error) ||
                     error_within(error, "%s", desc->input));
}

static bool open_sides(Host *host, Error *error) {
    const HostRole role = host->desc.role;
    const char *script = host->desc.options->script;
    if (role != HOST_CLIENT &&
        !((host->world = host->server.world = world_create(host->store, SIDE_SERVER, error)) &&
          open_input(host, error)))
        return false;
    if (script && !sources_add_file(&host->extra_sources, script, error))
        return false;
    if (role == HOST_SERVER || (role == HOST_LOCAL && !script && !host->client.sources.count))
        return true;
    host->world = host->client.world = world_create(host->store, SIDE_CLIENT, error);
    return host->world &&
           (role == HOST_CLIENT || (host->mirror = watcher_create(host->server.world, WATCH_WRITES, error)));
}

Host *host_open(const HostDesc *desc, Error *error) {
    Host *host = calloc(1, sizeof *host);
    if (!host) {
        (void)error_memory(error);
        return NULL;
    }
    host->desc = *desc;
    host->server.host = host->client.host = host;
    host->local_player = 1;
    host->aspect = (double)desc->options->frame.width / desc->options->frame.height;
    if ((host->store = store_create(error)) && open_sides(host, error) &&
        (desc->role != HOST_CLIENT || connect_host(host, error)))
        return host;
    host_close(host);
    return NULL;
}

static void close_side(HostSide *side) {
    if (side->scripts)
        scripts_destroy(side->scripts);
    if (side->world)
        world_destroy(side->world);
    sources_free(&side->sources);
    array_free(&side->inbox);
}

void host_close(Host *host) {
    if (!host)
        return;
    if (host->link.close)
        host->link.close(host->link.context);
    if (host->mirror)
        watcher_destroy(host->mirror);
    close_side(&host->client);
    close_side(&host->server);
    sources_free(&host->extra_sources);
    if (host->store)
        store_destroy(host->store);
    free(host);
}

// ---- Running ----

static bool create_scripts(Host *host, HostSide *side, Error *error) {
    const bool server = side == &host->server;
    const ScriptsDesc desc = {
        .world = side->world,
        .side = server ? SIDE_SERVER : SIDE_CLIENT,
        .local_player = host->local_player,
        .folder = server ? host->folder : NULL,
        .root = host->import.root,
        .host = {side, load_asset, send_message, read_profile, note_file},
    };
    const bool wanted = side->world && (!server || side->sources.count);
    return !wanted || (side->scripts = scripts_create(&desc, error));
}

static bool mirror(Host *host, Error *error) {
    return !host->mirror || world_mirror(host->mirror, host->client.world, error);
}

static bool start_server(Host *host, Error *error) {
    HostSide *side = &host->server;
    if (side->scripts &&
        !(scripts_load(side->scripts, &side->sources, error) &&
          (host->desc.role != HOST_LOCAL || scripts_player_joined(side->scripts, host->local_player, error))))
        return false;
    if (side->world)
        world_step(side->world, 0);
    return true;
}

static bool start_client(Host *host, Error *error) {
    HostSide *side = &host->client;
    if (!side->world)
        return true;
    if (!mirror(host, error) || !scripts_load(side->scripts, &side->sources, error) ||
        !scripts_load(side->scripts, &host->extra_sources, error))
        return false;
    world_step(side->world, 0);
    return true;
}

bool host_start(Host *host, Error *error) {
    if (!create_scripts(host, &host->server, error) || !create_scripts(host, &host->client, error) ||
        !start_server(host, error) || !start_client(host, error) ||
        !stage_settle(&host->stage, host->world, host->desc.options, host->aspect, error))
        return false;
    host_move_cameras(host, 0);
    return true;
}

// Like the functions below, it goes on after a failure and keeps the first one's message.
static bool deliver(HostSide *side, PlayerId from, Error *error) {
    bool ok = true;
    for (size_t at = 0, size; at < side->inbox.count; at += sizeof size + size) {
        memcpy(&size, side->inbox.items + at, sizeof size);
        ok &= scripts_receive(side->scripts, from, side->inbox.items + at + sizeof size, size,
                              ok ? error : NULL);
    }
    side->inbox.count = 0;
    return ok;
}

static bool tick_side(HostSide *side, PlayerId sender, Error *error) {
    bool ok = deliver(side, sender, error);
    if (side->scripts)
        ok &= scripts_tick(side->scripts, TICK_SECONDS, ok ? error : NULL);
    if (side->world)
        world_step(side->world, TICK_SECONDS);
    return ok;
}

bool host_tick(Host *host, Error *error) {
    const HostLink *link = &host->link;
    if (link->before_tick && !link->before_tick(link->context, error))
        return false;
    bool ok = tick_side(&host->server, host->local_player, error);
    ok &= mirror(host, ok ? error : NULL);
    ok &= tick_side(&host->client, 0, ok ? error : NULL);
    if (host->desc.options->command != COMMAND_PLAY)
        host_move_cameras(host, TICK_SECONDS);
    host->ticks++;
    return (!link->after_tick || link->after_tick(link->context, error)) && ok;
}

void host_move_cameras(Host *host, double seconds) {
    if (host->server.world)
        camera_update(host->server.world, seconds, host->aspect);
    if (host->client.world)
        camera_update(host->client.world, seconds, host->aspect);
}

bool host_run_to(Host *host, uint64_t ticks, Error *error) {
    while (host->ticks < ticks)
        if (!host_tick(host, error))
            return false;
    return true;
}

gn_frame host_frame(const Host *host) {
    gn_frame frame = host->desc.options->frame;
    frame.time = (double)host->ticks * TICK_SECONDS;
    stage_frame(&host->stage, host->world, host->desc.options, &frame);
    return frame;
}
