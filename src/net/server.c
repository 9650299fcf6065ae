#include "net/server.h"

#include "base/clock.h"
#include "net/assets/catalog.h"
#include "net/publisher.h"
#include "net/queue.h"

enum {
    EVENTS_PER_TICK = 8192,    // what LINK_MAX_PEERS may send at their full rate
    ASSET_BACKLOG = 4 << 20,   // bytes queued for a client, above which its assets wait
    MAX_MAIL_BYTES = 64 << 20, // from scripts, between two updates
    WORLD_REST_FACTOR = 4,     // so that joins take at most a fifth of the server's time
    MAX_WORLD_REST_SECONDS = 2,
};

typedef enum Stage {
    STAGE_ABSENT,
    STAGE_FETCHING,
    STAGE_READY,   // it has asked for the world
    STAGE_JOINING, // the host knows of it, and the next update brings it the world
    STAGE_PLAYING,
} Stage;

typedef struct Guest {
    Stage stage;
    bool ended; // by the server, so that what it sent before is ignored
    PeerId peer;
    Address address;
    uint32_t player;
    Queue(uint32_t) wants;
    size_t next_want; // the least place that it may ask for
    Array(Parcel *) mail;

    uint64_t queued; // bytes, ever
    uint64_t mark;   // what that was at `marked`, until those bytes have gone
    double marked;
} Guest;

struct Server {
    Link *link;
    ServerHost host;
    Bytes greeting;
    Publisher publisher;
    Catalog catalog;
    Guest guests[LINK_MAX_PEERS]; // by the remainder of the PeerId
    uint32_t players_seen;
    uint64_t ticks;
    size_t mail_bytes;
    double next_world; // when another may be made
};

#define each_guest(guest, server, least_stage) \
    for (Guest * (guest) = (server)->guests; (guest) < (server)->guests + LINK_MAX_PEERS; (guest)++) \
        if ((guest)->stage >= (least_stage))

Server *server_create(const ServerDesc *desc, Error *error) {
    Server *server = calloc(1, sizeof *server);
    if (!server)
        return (void)error_memory(error), NULL;
    server->host = desc->host;
    server->catalog.store = world_store(desc->world);
    const Bytes *greeting = &desc->greeting;
    if ((!greeting->count || bytes_append(&server->greeting, greeting->items, greeting->count) ||
         error_memory(error)) &&
        publisher_open(&server->publisher, desc->world, error) &&
        (server->link = link_listen(&(LinkDesc){desc->address, desc->key, protocol_version()}, error)))
        return server;
    server_destroy(server);
    return NULL;
}

static void forget(Guest *guest) {
    array_each (parcel, &guest->mail)
        parcel_release(*parcel);
    array_free(&guest->mail);
    array_free(&guest->wants);
    *guest = (Guest){0};
}

void server_destroy(Server *server) {
    if (!server)
        return;
    link_destroy(server->link);
    each_guest (guest, server, STAGE_FETCHING)
        forget(guest);
    catalog_free(&server->catalog);
    publisher_close(&server->publisher);
    array_free(&server->greeting);
    free(server);
}

const Link *server_link(const Server *server) {
    return server->link;
}

// ---- Sending ----

static void send_to(Server *server, Guest *guest, Parcel *parcel) {
    link_send(server->link, guest->peer, parcel);
    guest->queued += parcel ? parcel->bytes.count : 0;
}

// This and the next let go of the parcel.
static void post_to(Server *server, Guest *guest, Parcel *parcel) {
    send_to(server, guest, parcel);
    parcel_release(parcel);
}

static void post_to_all(Server *server, Stage least_stage, Parcel *parcel) {
    each_guest (guest, server, least_stage)
        send_to(server, guest, parcel);
    parcel_release(parcel);
}

static void dismiss(Server *server, Guest *guest, Ending ending) {
    guest->ended = true;
    link_end(server->link, guest->peer, ending);
}

static void announce_assets(Server *server) {
    Writer news[] = {message_start(MESSAGE_CATALOG), message_start(MESSAGE_NAMES)};
    catalog_refresh(&server->catalog, &news[0], &news[1]);
    for (Writer *writer = news; writer < news + COUNT_OF(news); writer++) {
        if (writer->bytes.count > 1 || writer->failed)
            post_to_all(server, STAGE_FETCHING, message_pack(writer));
        array_free(&writer->bytes);
    }
}

static void send_assets(Server *server, Guest *guest) {
    while (!guest->ended && queue_length(&guest->wants) &&
           link_backlog(server->link, guest->peer) < ASSET_BACKLOG) {
        send_to(server, guest, catalog_asset(&server->catalog, *queue_front(&guest->wants)));
        queue_drop(&guest->wants);
    }
}

static void send_world(Server *server) {
    const double start = clock_seconds();
    Parcel *world = NULL;
    each_guest (guest, server, STAGE_JOINING) {
        if (guest->stage == STAGE_PLAYING)
            continue;
        if (!world) {
            world = publisher_world(&server->publisher);
            const double now = clock_seconds();
            server->next_world = now + MIN(WORLD_REST_FACTOR * (now - start), MAX_WORLD_REST_SECONDS);
        }
        send_to(server, guest, world);
        guest->stage = STAGE_PLAYING;
        guest->marked = start;
    }
    parcel_release(world);
}

static void check_lag(Server *server, Guest *guest, double now) {
    if (link_backlog(server->link, guest->peer) <= guest->queued - guest->mark) {
        guest->mark = guest->queued;
        guest->marked = now;
    } else if (now - guest->marked > SERVER_MAX_LAG_SECONDS && !guest->ended) {
        dismiss(server, guest, ENDING_SLOW);
    }
}

static bool send_update(Server *server, Error *error) {
    Parcel *update;
    announce_assets(server);
    if (!publisher_update(&server->publisher, &update, error))
        return false;
    if (update)
        post_to_all(server, STAGE_PLAYING, update);
    send_world(server);
    const double now = clock_seconds();
    each_guest (guest, server, STAGE_PLAYING) {
        array_each (parcel, &guest->mail)
            post_to(server, guest, *parcel);
        guest->mail.count = 0;
        check_lag(server, guest, now);
    }
    server->mail_bytes = 0;
    return true;
}

bool server_publish(Server *server, Error *error) {
    const bool ok = ++server->ticks % TICKS_PER_UPDATE || send_update(server, error);
    catalog_tidy(&server->catalog);
    each_guest (guest, server, STAGE_FETCHING)
        send_assets(server, guest);
    link_flush(server->link);
    return ok;
}

bool server_send(Server *server, uint32_t player, const uint8_t *data, size_t size, Error *error) {
    server->mail_bytes += sizeof(Parcel) + size;
    if (server->mail_bytes > MAX_MAIL_BYTES)
        return error_input(error, "more than %d MiB of messages in one update", MAX_MAIL_BYTES >> 20);
    Parcel *parcel = message_create(MESSAGE_SCRIPT, data, size);
    bool ok = parcel;
    each_guest (guest, server, STAGE_JOINING)
        if (ok && (!player || guest->player == player) && (ok = array_push(&guest->mail, parcel)))
            parcel_hold(parcel);
    parcel_release(parcel);
    return ok || error_memory(error);
}

// ---- Receiving ----

static void welcome(Server *server, Guest *guest, const LinkEvent *event) {
    announce_assets(server);
    *guest = (Guest){STAGE_FETCHING, .peer = event->peer, .address = event->address,
                     .player = ++server->players_seen};
    Writer hello = message_start(MESSAGE_WELCOME);
    write_number(&hello, guest->player);
    write_bytes(&hello, server->greeting.items, server->greeting.count);
    post_to(server, guest, message_pack(&hello));
    Writer offers = message_start(MESSAGE_CATALOG), names = message_start(MESSAGE_NAMES);
    catalog_describe(&server->catalog, &offers, &names);
    post_to(server, guest, message_finish(&offers));
    post_to(server, guest, message_pack(&names));
}

// Places only rise, so no client gets an asset twice.
static void take_wants(Server *server, Guest *guest, Reader *body) {
    while (read_more(body)) {
        const size_t place = read_number(body, UINT32_MAX);
        if (!read_expect(body, place >= guest->next_want && place < server->catalog.offers.count))
            return;
        guest->next_want = place + 1;
        if (!array_push(&guest->wants, place))
            dismiss(server, guest, ENDING_MEMORY);
    }
}

static void take_load(Server *server, Guest *guest, Reader *body) {
    const AssetKind kind = read_number(body, ASSET_MODEL);
    const char *path = read_text(body);
    if (!read_expect(body, guest->stage == STAGE_PLAYING && !body->left))
        return;
    const AssetId id = server->host.load ? server->host.load(server->host.context, kind, path) : 0;
    announce_assets(server);
    post_to(server, guest, message_create(MESSAGE_LOADED, &id, sizeof id));
}

static void take_message(Server *server, Guest *guest, const Bytes *message) {
    Reader body = message_body(message);
    switch (message_kind(message)) {
    case MESSAGE_WANT:
        take_wants(server, guest, &body);
        break;
    case MESSAGE_READY:
        if (read_expect(&body, guest->stage == STAGE_FETCHING && !body.left))
            guest->stage = STAGE_READY;
        break;
    case MESSAGE_LOAD:
        take_load(server, guest, &body);
        break;
    case MESSAGE_SCRIPT:
        if (read_expect(&body, guest->stage == STAGE_PLAYING) && server->host.received)
            server->host.received(server->host.context, guest->player, body.at, body.left);
        break;
    default:
        body.failed = true;
    }
    if (body.failed)
        dismiss(server, guest, ENDING_MALFORMED);
}

static void take_event(Server *server, const LinkEvent *event) {
    Guest *guest = &server->guests[event->peer % LINK_MAX_PEERS];
    if (event->kind == LINK_OPENED) {
        welcome(server, guest, event);
    } else if (guest->peer != event->peer) {
        return;
    } else if (event->kind == LINK_ENDED) {
        const uint32_t player = guest->stage >= STAGE_JOINING ? guest->player : 0;
        forget(guest);
        if (player && server->host.left)
            server->host.left(server->host.context, player, event->ending);
    } else if (!guest->ended) {
        take_message(server, guest, &event->message);
    }
}

void server_receive(Server *server) {
    LinkEvent event;
    for (int count = 0; count < EVENTS_PER_TICK && link_receive(server->link, 0, &event); count++) {
        take_event(server, &event);
        array_free(&event.message);
    }
    if (clock_seconds() < server->next_world)
        return;
    each_guest (guest, server, STAGE_READY) {
        if (guest->stage != STAGE_READY || guest->ended)
            continue;
        guest->stage = STAGE_JOINING;
        if (server->host.joined)
            server->host.joined(server->host.context, guest->player, guest->address);
    }
}
