// gnomon serve: runs a place's server scripts, and shares its world with whoever joins.
#include <signal.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/greeting.h"
#include "cli/host.h"
#include "net/server.h"

enum { COMPLAINTS_PER_SECOND = 5 };

typedef struct Service {
    Host *host;
    Server *server;
    bool has_client_scripts;
    Map loaded; // the asset, or zero, for each kind and real path that a client has asked for
    uint64_t last_complaint, complaint_second;
    int complaints; // in that second
} Service;

static volatile sig_atomic_t stopping;

static void stop(int signal_number) {
    stopping = signal_number;
}

// A client can make a script fail, so that must neither end the server nor fill its log.
static void complain(Service *service, const Error *error) {
    const uint64_t hash = hash_bytes(error->message, strlen(error->message), 0);
    const uint64_t second = service->host->ticks / TICKS_PER_SECOND;
    const Scripts *scripts = service->host->server.scripts;
    if (second != service->complaint_second)
        service->complaints = 0;
    service->complaint_second = second;
    if (hash == service->last_complaint || ++service->complaints > COMPLAINTS_PER_SECOND ||
        (scripts && scripts_stopped(scripts)))
        return;
    service->last_complaint = hash;
    char text[sizeof error->message];
    for (size_t i = 0; i == 0 || text[i - 1]; i++) { // it may quote a client, who must not steer the terminal
        const uint8_t letter = error->message[i];
        text[i] = letter && letter < ' ' && letter != '\n' ? '?' : (char)letter;
    }
    console_message("%s", text);
}

static void joined(void *context, PlayerId player, Address address) {
    Scripts *scripts = ((Service *)context)->host->server.scripts;
    Error error;
    console_message("player %u joined from %s", player, address_text(address).text);
    if (scripts && !scripts_player_joined(scripts, player, &error))
        complain(context, &error);
}

static void left(void *context, PlayerId player, Ending ending) {
    Scripts *scripts = ((Service *)context)->host->server.scripts;
    Error error;
    console_message("player %u left: %s", player, ending_text(ending));
    if (scripts && !scripts_player_left(scripts, player, &error))
        complain(context, &error);
}

static void received(void *context, PlayerId player, const uint8_t *data, size_t size) {
    Scripts *scripts = ((Service *)context)->host->server.scripts;
    Error error;
    if (scripts && !scripts_receive(scripts, player, data, size, &error))
        complain(context, &error);
}

// Clients may have what lies in the place's folder but outside server/, as with its Lua files. Each file is
// read once, and a client is never told why it was refused.
static AssetId load_for_client(void *context, AssetKind kind, const char *path) {
    Service *service = context;
    Host *host = service->host;
    char real[PATH_MAX];
    if (!service->has_client_scripts || !kind ||
        !path_resolve(host->folder, host->folder, path, real, NULL) || place_is_private(host->folder, path))
        return 0;
    const uint64_t key = hash_bytes(real, strlen(real), kind);
    const bool known = map_find(&service->loaded, key);
    MapEntry *entry = map_insert(&service->loaded, key);
    Error error;
    if (entry && !known && !(entry->value = host_load(host, kind, path, &error)))
        complain(service, &error);
    return entry ? entry->value : 0;
}

static bool send_message(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    return server_send(((Service *)context)->server, to, data, size, error);
}

static bool open_server(Service *service, const Options *options, Error *error) {
    Host *host = service->host;
    ServerDesc desc = {.world = host->server.world,
                       .host = {service, joined, left, received, load_for_client}};
    if (!address_parse(options->listen ? options->listen : "127.0.0.1", &desc.address, error) ||
        !key_read(options->key_file, &desc.key, error))
        return false;
    Writer greeting = {0};
    greeting_write(&host->client.sources, &greeting);
    desc.greeting = greeting.bytes;
    service->has_client_scripts = host->client.sources.count;
    host->link = (HostLink){.context = service, .send = send_message};
    const bool ok =
        greeting.failed ? error_memory(error) : (service->server = server_create(&desc, error)) != NULL;
    array_free(&greeting.bytes);
    return ok;
}

static bool tick(Service *service, Error *error) {
    Host *host = service->host;
    const double start = clock_seconds();
    server_receive(service->server);
    const double before = clock_seconds();
    if (!host_tick(host, error)) {
        if (host->server.scripts && scripts_stopped(host->server.scripts))
            return false;
        complain(service, error);
    }
    const double after = clock_seconds();
    const bool ok = server_publish(service->server, error);
    host->profile.network_ms = 1000 * (before - start + clock_seconds() - after);
    return ok;
}

static bool run(Service *service, const Options *options, Error *error) {
    const struct sigaction action = {.sa_handler = stop, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    console_message("serving %s%s on %s", options->inputs.items[0], options->key_file ? " with a key" : "",
                    address_text(link_address(server_link(service->server))).text);
    for (double beat = clock_seconds(); !stopping; beat = clock_await_beat(beat, 1.0 / TICKS_PER_SECOND))
        if (!tick(service, error))
            return false;
    return true;
}

bool command_serve(const Options *options, Error *error) {
    Service service = {host_open(&(HostDesc){options, options->inputs.items[0], .role = HOST_SERVER}, error)};
    const bool ok = service.host && open_server(&service, options, error) &&
                    host_start(service.host, error) && run(&service, options, error);
    server_destroy(service.server);
    host_close(service.host);
    map_free(&service.loaded);
    return ok;
}
