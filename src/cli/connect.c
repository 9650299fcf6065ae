#include "cli/connect.h"

#include <stdlib.h>

#include "base/clock.h"
#include "cli/console.h"
#include "cli/greeting.h"
#include "net/client.h"

enum { DEFAULT_CACHE_MB = 2048 };
#define PROGRESS_SECONDS 1.0

typedef struct Connection {
    Host *host;
    Client *client;
    double beat; // of the last tick
} Connection;

static bool check(Connection *connection, bool ok, Error *error) {
    connection->host->link.lost |= !ok;
    return ok || error_within(error, "%s", connection->host->desc.options->connect);
}

static bool send_message(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    (void)to, (void)error;
    client_send(((Connection *)context)->client, data, size);
    return true;
}

static AssetId load_asset(void *context, AssetKind kind, const char *path, Error *error) {
    AssetId id;
    if (check(context, client_load(((Connection *)context)->client, kind, path, &id, error), error) && !id)
        error_format(error, GN_ERROR_INPUT,
                     "%s: the server offers no such %s; it must be in the place's folder, outside server/",
                     path, asset_kind_name(kind));
    return id;
}

static bool deliver(void *context, const uint8_t *data, size_t size, Error *error) {
    return host_post(&((Host *)context)->client, data, size, error);
}

// A window keeps its own time. Without one, ticks would outrun the server's.
static bool before_tick(void *context, Error *error) {
    Connection *connection = context;
    Host *host = connection->host;
    client_flush(connection->client); // for what scripts sent as they loaded
    if (host->desc.options->command != COMMAND_PLAY)
        connection->beat =
            clock_await_beat(host->ticks ? connection->beat : clock_seconds(), 1.0 / TICKS_PER_SECOND);
    const double start = clock_seconds();
    const bool ok = client_tick(connection->client, deliver, host, error);
    host->profile.network_ms = 1000 * (clock_seconds() - start);
    return check(connection, ok, error);
}

static bool after_tick(void *context, Error *error) {
    (void)error;
    client_flush(((Connection *)context)->client);
    return true;
}

static void close_connection(void *context) {
    client_destroy(((Connection *)context)->client);
    free(context);
}

static bool read_cache_limit(uint64_t *bytes, Error *error) {
    const char *text = getenv("GNOMON_CACHE_MB");
    char *end = "";
    const double megabytes = text && text[0] ? strtod(text, &end) : DEFAULT_CACHE_MB;
    if (end[strspn(end, " ")] || !(megabytes >= 0))
        return error_set(error, GN_ERROR_USAGE, "GNOMON_CACHE_MB is \"%s\", and not a number of mebibytes",
                         text);
    *bytes = (uint64_t)(MIN(megabytes, 1e12) * (1 << 20));
    return true;
}

static bool join(Client *client, const char *server, Error *error) {
    JoinProgress progress = {0};
    for (double shown = clock_seconds(); !progress.joined;) {
        if (clock_seconds() - shown >= PROGRESS_SECONDS && progress.bytes) {
            shown = clock_seconds();
            console_message("joining %s: %zu of %zu assets, %.1f MB received", server, progress.assets_done,
                            progress.asset_count, (double)progress.bytes / 1e6);
        }
        if (!client_join(client, PROGRESS_SECONDS / 10, &progress, error))
            return false;
    }
    console_message("joined %s as player %u: %zu assets, %zu downloaded, %.1f MB received", server,
                    client_player(client), progress.asset_count, progress.assets_downloaded,
                    (double)progress.bytes / 1e6);
    return true;
}

bool connect_host(Host *host, Error *error) {
    const Options *options = host->desc.options;
    ClientDesc desc = {.world = host->client.world};
    if (!address_parse(options->connect, &desc.address, error) ||
        !key_read(options->key_file, &desc.key, error) || !read_cache_limit(&desc.cache_bytes, error))
        return false;
    Connection *connection = calloc(1, sizeof *connection);
    if (!connection)
        return error_memory(error);
    host->link = (HostLink){.context = connection,
                            .send = send_message,
                            .load = load_asset,
                            .before_tick = before_tick,
                            .after_tick = after_tick,
                            .close = close_connection};
    *connection = (Connection){host, client_create(&desc, error)};
    Client *client = connection->client;
    if (!client || !check(connection,
                          join(client, options->connect, error) &&
                              greeting_read(client_greeting(client), &host->client.sources, error),
                          error))
        return false;
    host->local_player = client_player(client);
    return true;
}
