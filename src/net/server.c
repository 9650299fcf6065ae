#include "net/server.h"

#include "base/clock.h"
#include "net/assets/catalog.h"
#include "net/assets/materials.h"
#include "net/publisher.h"
#include "net/queue.h"

enum {
    EVENTS_PER_TICK = 8192,      // what LINK_MAX_PEERS may send at their full rate
    ASSET_BACKLOG = 4 << 20,     // bytes queued for a client, above which its assets wait
    MAX_OUTBOX_BYTES = 64 << 20, // from scripts, between two updates
    WORLD_REST_FACTOR = 4,       // so that joins take at most a fifth of the server's time
    MAX_WORLD_REST_SECONDS = 2,
};

typedef enum PeerState {
    PEER_ABSENT,
    PEER_FETCHING,
    PEER_READY,   // it has asked for the world
    PEER_JOINING, // the host knows of it, and the next update brings it the world
    PEER_PLAYING,
} PeerState;

typedef struct Peer {
    PeerState state;
    bool ended; // by the server, so that what it sent before is ignored
    PeerId id;
    Address address;
    uint32_t player;
    Queue(uint32_t) wants;
    size_t next_want; // the least place that it may ask for
    Array(SharedMessage *) outbox;

    uint64_t queued; // bytes, ever
    uint64_t mark;   // what that was at `marked`, until those bytes have gone
    double marked;
} Peer;

struct Server {
    Link *link;
    ServerHost host;
    Bytes greeting;
    Publisher publisher;
    Catalog catalog;
    Map materials;              // the transient ones that clients have been told of
    Peer peers[LINK_MAX_PEERS]; // by the remainder of the PeerId
    uint32_t players_seen;
    uint64_t ticks;
    size_t outbox_bytes;
    double next_world; // when another may be made
};

#define each_peer(peer, server, least_state) \
    for (Peer * (peer) = (server)->peers; (peer) < (server)->peers + LINK_MAX_PEERS; (peer)++) \
        if ((peer)->state >= (least_state))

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

static void forget(Peer *peer) {
    array_each (message, &peer->outbox)
        message_release(*message);
    array_free(&peer->outbox);
    array_free(&peer->wants);
    *peer = (Peer){0};
}

void server_destroy(Server *server) {
    if (!server)
        return;
    link_destroy(server->link);
    each_peer (peer, server, PEER_FETCHING)
        forget(peer);
    catalog_free(&server->catalog);
    map_free(&server->materials);
    publisher_close(&server->publisher);
    array_free(&server->greeting);
    free(server);
}

const Link *server_link(const Server *server) {
    return server->link;
}

// ---- Sending ----

static void send_to(Server *server, Peer *peer, SharedMessage *message) {
    link_send(server->link, peer->id, message);
    peer->queued += message ? message->bytes.count : 0;
}

// This and the next let go of the message.
static void post_to(Server *server, Peer *peer, SharedMessage *message) {
    send_to(server, peer, message);
    message_release(message);
}

static void post_to_all(Server *server, PeerState least_state, SharedMessage *message) {
    each_peer (peer, server, least_state)
        send_to(server, peer, message);
    message_release(message);
}

static void disconnect(Server *server, Peer *peer, DisconnectReason reason) {
    peer->ended = true;
    link_end(server->link, peer->id, reason);
}

static void announce_assets(Server *server) {
    Writer news[] = {message_start(MESSAGE_CATALOG), message_start(MESSAGE_MATERIALS),
                     message_start(MESSAGE_NAMES)};
    catalog_refresh(&server->catalog, &news[0], &news[2]);
    materials_write_changes(server->catalog.store, &server->materials, &news[1]);
    for (Writer *writer = news; writer < news + COUNT_OF(news); writer++) {
        if (writer->bytes.count > 1 || writer->failed)
            post_to_all(server, PEER_FETCHING, message_pack(writer));
        array_free(&writer->bytes);
    }
}

static void send_assets(Server *server, Peer *peer) {
    while (!peer->ended && queue_length(&peer->wants) &&
           link_backlog(server->link, peer->id) < ASSET_BACKLOG) {
        send_to(server, peer, catalog_asset(&server->catalog, *queue_front(&peer->wants)));
        queue_drop(&peer->wants);
    }
}

static void send_world(Server *server) {
    const double start = clock_seconds();
    SharedMessage *world = NULL;
    each_peer (peer, server, PEER_JOINING) {
        if (peer->state == PEER_PLAYING)
            continue;
        if (!world) {
            world = publisher_world(&server->publisher);
            const double now = clock_seconds();
            server->next_world = now + MIN(WORLD_REST_FACTOR * (now - start), MAX_WORLD_REST_SECONDS);
        }
        send_to(server, peer, world);
        peer->state = PEER_PLAYING;
        peer->marked = start;
    }
    message_release(world);
}

static void check_lag(Server *server, Peer *peer, double now) {
    if (link_backlog(server->link, peer->id) <= peer->queued - peer->mark) {
        peer->mark = peer->queued;
        peer->marked = now;
    } else if (now - peer->marked > SERVER_MAX_LAG_SECONDS && !peer->ended) {
        disconnect(server, peer, DISCONNECT_SLOW);
    }
}

static bool send_update(Server *server, Error *error) {
    SharedMessage *update;
    announce_assets(server);
    if (!publisher_update(&server->publisher, &update, error))
        return false;
    if (update)
        post_to_all(server, PEER_PLAYING, update);
    send_world(server);
    const double now = clock_seconds();
    each_peer (peer, server, PEER_PLAYING) {
        array_each (message, &peer->outbox)
            post_to(server, peer, *message);
        peer->outbox.count = 0;
        check_lag(server, peer, now);
    }
    server->outbox_bytes = 0;
    return true;
}

bool server_publish(Server *server, Error *error) {
    const bool ok = ++server->ticks % TICKS_PER_UPDATE || send_update(server, error);
    catalog_tidy(&server->catalog);
    each_peer (peer, server, PEER_FETCHING)
        send_assets(server, peer);
    link_flush(server->link);
    return ok;
}

bool server_send(Server *server, uint32_t player, const uint8_t *data, size_t size, Error *error) {
    server->outbox_bytes += sizeof(SharedMessage) + size;
    if (server->outbox_bytes > MAX_OUTBOX_BYTES)
        return error_input(error, "more than %d MiB of messages in one update", MAX_OUTBOX_BYTES >> 20);
    SharedMessage *message = message_create(MESSAGE_SCRIPT, data, size);
    bool ok = message;
    each_peer (peer, server, PEER_JOINING)
        if (ok && (!player || peer->player == player) && (ok = array_push(&peer->outbox, message)))
            message_retain(message);
    message_release(message);
    return ok || error_memory(error);
}

// ---- Receiving ----

static void welcome(Server *server, Peer *peer, const LinkEvent *event) {
    announce_assets(server);
    *peer =
        (Peer){PEER_FETCHING, .id = event->peer, .address = event->address, .player = ++server->players_seen};
    Writer hello = message_start(MESSAGE_WELCOME);
    write_number(&hello, peer->player);
    write_bytes(&hello, server->greeting.items, server->greeting.count);
    post_to(server, peer, message_pack(&hello));
    Writer offers = message_start(MESSAGE_CATALOG), names = message_start(MESSAGE_NAMES);
    catalog_describe(&server->catalog, &offers, &names);
    post_to(server, peer, message_finish(&offers));
    Writer materials = message_start(MESSAGE_MATERIALS);
    materials_write_all(server->catalog.store, &materials);
    post_to(server, peer, message_pack(&materials));
    post_to(server, peer, message_pack(&names));
}

// Places only rise, so no client gets an asset twice.
static void take_wants(Server *server, Peer *peer, Reader *body) {
    while (read_more(body)) {
        const size_t place = read_number(body, UINT32_MAX);
        if (!read_expect(body, place >= peer->next_want && place < server->catalog.offers.count))
            return;
        peer->next_want = place + 1;
        if (!array_push(&peer->wants, place))
            disconnect(server, peer, DISCONNECT_MEMORY);
    }
}

static void take_load(Server *server, Peer *peer, Reader *body) {
    const AssetKind kind = read_number(body, ASSET_MODEL);
    const char *path = read_text(body);
    if (!read_expect(body, peer->state == PEER_PLAYING && !body->left))
        return;
    const AssetId id = server->host.load ? server->host.load(server->host.context, kind, path) : 0;
    announce_assets(server);
    post_to(server, peer, message_create(MESSAGE_LOADED, &id, sizeof id));
}

static void take_message(Server *server, Peer *peer, const Bytes *message) {
    Reader body = message_body(message);
    switch (message_kind(message)) {
    case MESSAGE_WANT:
        take_wants(server, peer, &body);
        break;
    case MESSAGE_READY:
        if (read_expect(&body, peer->state == PEER_FETCHING && !body.left))
            peer->state = PEER_READY;
        break;
    case MESSAGE_LOAD:
        take_load(server, peer, &body);
        break;
    case MESSAGE_SCRIPT:
        if (read_expect(&body, peer->state == PEER_PLAYING) && server->host.received)
            server->host.received(server->host.context, peer->player, body.at, body.left);
        break;
    default:
        body.failed = true;
    }
    if (body.failed)
        disconnect(server, peer, DISCONNECT_MALFORMED);
}

static void take_event(Server *server, const LinkEvent *event) {
    Peer *peer = &server->peers[event->peer % LINK_MAX_PEERS];
    if (event->kind == LINK_OPENED) {
        welcome(server, peer, event);
    } else if (peer->id != event->peer) {
        return;
    } else if (event->kind == LINK_ENDED) {
        const uint32_t player = peer->state >= PEER_JOINING ? peer->player : 0;
        forget(peer);
        if (player && server->host.left)
            server->host.left(server->host.context, player, event->reason);
    } else if (!peer->ended) {
        take_message(server, peer, &event->message);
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
    each_peer (peer, server, PEER_READY) {
        if (peer->state != PEER_READY || peer->ended)
            continue;
        peer->state = PEER_JOINING;
        if (server->host.joined)
            server->host.joined(server->host.context, peer->player, peer->address);
    }
}
