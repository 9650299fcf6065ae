#include "session/service.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "net/server.h"
#include "session/greeting.h"

enum { COMPLAINTS_PER_SECOND = 5 };

struct Service {
    Session *session;
    const Log *log;
    Server *server;
    bool has_client_scripts;
    Map loaded; // the asset, or zero, for each kind and real path that a client has asked for
    uint64_t last_complaint, complaint_second;
    int complaints; // in that second
};

// A client can make a script fail, so that must neither end the server nor fill its log.
static void complain(Service *service, const Error *error) {
    const uint64_t hash = hash_bytes(error->message, strlen(error->message), 0);
    const uint64_t second = service->session->ticks / TICKS_PER_SECOND;
    const Scripts *scripts = service->session->server.scripts;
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
    log_note(service->log, "%s", text);
}

static void joined(void *context, PlayerId player, Address address) {
    Service *service = context;
    Scripts *scripts = service->session->server.scripts;
    Error error;
    log_note(service->log, "player %u joined from %s", player, address_text(address).text);
    if (scripts && !scripts_player_joined(scripts, player, &error))
        complain(context, &error);
}

static void left(void *context, PlayerId player, DisconnectReason reason) {
    Service *service = context;
    Scripts *scripts = service->session->server.scripts;
    Error error;
    log_note(service->log, "player %u left: %s", player, disconnect_reason_text(reason));
    if (scripts && !scripts_player_left(scripts, player, &error))
        complain(context, &error);
}

static void received(void *context, PlayerId player, const uint8_t *data, size_t size) {
    Scripts *scripts = ((Service *)context)->session->server.scripts;
    Error error;
    if (scripts && !scripts_receive(scripts, player, data, size, &error))
        complain(context, &error);
}

// Clients may have what lies in the place's folder but outside server/, as with its Lua files. Each file is
// read once, and a client is never told why it was refused.
static AssetId load_for_client(void *context, AssetKind kind, const char *path) {
    Service *service = context;
    Session *session = service->session;
    char real[PATH_MAX];
    if (!service->has_client_scripts || !kind ||
        !path_resolve(session->folder, session->folder, path, real, NULL) ||
        place_is_private(session->folder, path))
        return 0;
    const uint64_t key = hash_bytes(real, strlen(real), kind);
    const bool known = map_find(&service->loaded, key);
    MapEntry *entry = map_insert(&service->loaded, key);
    Error error;
    if (entry && !known && !(entry->value = session_load(session, kind, path, &error)))
        complain(service, &error);
    return entry ? entry->value : 0;
}

static bool send_message(void *context, PlayerId to, const uint8_t *data, size_t size, Error *error) {
    return server_send(((Service *)context)->server, to, data, size, error);
}

static bool open_server(Service *service, const char *listen, const char *key_file, Error *error) {
    Session *session = service->session;
    ServerDesc desc = {.world = session->server.world,
                       .host = {service, joined, left, received, load_for_client}};
    if (!address_parse(listen ? listen : "127.0.0.1", &desc.address, error) ||
        !key_read(key_file, &desc.key, error))
        return false;
    Writer greeting = {0};
    greeting_write(&session->client.sources, &greeting);
    desc.greeting = greeting.bytes;
    service->has_client_scripts = session->client.sources.count;
    session->send = send_message, session->send_context = service;
    const bool ok =
        greeting.failed ? error_memory(error) : (service->server = server_create(&desc, error)) != NULL;
    array_free(&greeting.bytes);
    return ok;
}

Service *service_open(const SessionDesc *desc, const char *listen, Error *error) {
    Service *service = calloc(1, sizeof *service);
    if (!service)
        return (void)error_memory(error), NULL;
    SessionDesc serving = *desc;
    serving.server_only = true;
    service->log = desc->log;
    if ((service->session = session_open(&serving, error)) &&
        open_server(service, listen, desc->key_file, error) && session_start(service->session, error))
        return service;
    service_close(service);
    return NULL;
}

void service_close(Service *service) {
    if (!service)
        return;
    server_destroy(service->server);
    session_close(service->session);
    map_free(&service->loaded);
    free(service);
}

Address service_address(const Service *service) {
    return link_address(server_link(service->server));
}

static bool tick(Service *service, Error *error) {
    Session *session = service->session;
    const double start = clock_seconds();
    server_receive(service->server);
    const double before = clock_seconds();
    if (!session_tick(session, error)) {
        if (session->server.scripts && scripts_stopped(session->server.scripts))
            return false;
        complain(service, error);
    }
    const double after = clock_seconds();
    const bool ok = server_publish(service->server, error);
    session->profile.network_ms = 1000 * (before - start + clock_seconds() - after);
    return ok;
}

bool service_run(Service *service, const volatile sig_atomic_t *stop, Error *error) {
    for (double beat = clock_seconds(); !*stop; beat = clock_await_beat(beat, 1.0 / TICKS_PER_SECOND))
        if (!tick(service, error))
            return false;
    return true;
}
