#include "session/connection.h"

#include <stdlib.h>

#include "base/clock.h"
#include "net/client.h"
#include "session/greeting.h"

enum { DEFAULT_CACHE_MB = 2048 };
#define PROGRESS_SECONDS 1.0

struct Connection {
    Client *client;
    double beat; // zero before the first
    bool lost;
    char address[];
};

static bool check(Connection *connection, bool ok, Error *error) {
    connection->lost |= !ok;
    return ok || error_within(error, "%s", connection->address);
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

static bool join(Client *client, const ConnectionDesc *desc, Error *error) {
    JoinProgress progress = {0};
    for (double shown = clock_seconds(); !progress.joined;) {
        if (clock_seconds() - shown >= PROGRESS_SECONDS && progress.bytes) {
            shown = clock_seconds();
            log_note(desc->log, "joining %s: %zu of %zu assets, %.1f MB received", desc->address,
                     progress.assets_done, progress.asset_count, (double)progress.bytes / 1e6);
        }
        if (!client_join(client, PROGRESS_SECONDS / 10, &progress, error))
            return false;
    }
    log_note(desc->log, "joined %s as player %u: %zu assets, %zu downloaded, %.1f MB received", desc->address,
             client_player(client), progress.asset_count, progress.assets_downloaded,
             (double)progress.bytes / 1e6);
    return greeting_read(client_greeting(client), desc->sources, error);
}

Connection *connection_open(const ConnectionDesc *desc, Error *error) {
    ClientDesc client = {.world = desc->world};
    if (!address_parse(desc->address, &client.address, error) ||
        !key_read(desc->key_file, &client.key, error) || !read_cache_limit(&client.cache_bytes, error))
        return NULL;
    Connection *connection = calloc(1, sizeof *connection + strlen(desc->address) + 1);
    if (!connection)
        return (void)error_memory(error), NULL;
    memcpy(connection->address, desc->address, strlen(desc->address));
    if ((connection->client = client_create(&client, error)) &&
        check(connection, join(connection->client, desc, error), error))
        return connection;
    connection_close(connection);
    return NULL;
}

void connection_close(Connection *connection) {
    if (connection)
        client_destroy(connection->client);
    free(connection);
}

PlayerId connection_player(const Connection *connection) {
    return client_player(connection->client);
}

bool connection_is_lost(const Connection *connection) {
    return connection && connection->lost;
}

void connection_await_beat(Connection *connection, double period) {
    connection->beat = clock_await_beat(connection->beat > 0 ? connection->beat : clock_seconds(), period);
}

bool connection_tick(Connection *connection, MessageHandler *receive, void *context, Error *error) {
    return check(connection, client_tick(connection->client, receive, context, error), error);
}

void connection_send(Connection *connection, const uint8_t *data, size_t size) {
    client_send(connection->client, data, size);
}

void connection_flush(Connection *connection) {
    client_flush(connection->client);
}

AssetId connection_load(Connection *connection, AssetKind kind, const char *path, Error *error) {
    AssetId id;
    if (check(connection, client_load(connection->client, kind, path, &id, error), error) && !id)
        error_format(error, GN_ERROR_INPUT,
                     "%s: the server offers no such %s; it must be in the place's folder, outside server/",
                     path, asset_kind_name(kind));
    return id;
}
