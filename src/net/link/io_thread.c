#include "net/link/internal.h"

#include <errno.h>
#include <poll.h>
#include <sodium.h>
#include <sys/eventfd.h>

#include "base/clock.h"

enum {
    SOCKET_BUFFER = 4 << 20,
    // Unacknowledged bytes: twice ENet's own limit, and still within Linux's default socket buffer.
    WINDOW_BYTES = 128 << 10,
    // ENet resends after the round trip plus four variances, which on a fast link is less than a time slice.
    MIN_VARIANCE_MS = 20,
    POLL_MS = 20,
    EVENTS_PER_TURN = 256,                         // so that a flood cannot keep the thread from sending
    ENET_TIMEOUT_MS = 4000 * LINK_TIMEOUT_SECONDS, // out of the way of check_health, which is punctual
};

#define MAX_UNREAD ((size_t)LINK_MAX_SERVER_MESSAGE * 2)
#define PROBE_SECONDS 0.2
#define PING_SECONDS 0.5

// ENet's callbacks take no context, and each link has its own thread.
static _Thread_local Link *this_link;

// ---- Telling the user ----

// There is always room to report each connection's end.
static Ending post(Link *link, LinkEvent event) {
    pthread_mutex_lock(&link->lock);
    const bool last = event.kind == LINK_ENDED;
    Ending ending = ENDING_NONE;
    if (!last && link->unread > MAX_UNREAD)
        ending = ENDING_FLOOD;
    else if (!last && !array_reserve(&link->events, link->events.count + 1 + LINK_MAX_PEERS))
        ending = ENDING_MEMORY;
    else if (array_push(&link->events, event))
        link->unread += event_weight(&event);
    pthread_cond_signal(&link->arrived);
    pthread_mutex_unlock(&link->lock);
    if (ending)
        array_free(&event.message);
    return ending;
}

static void give_up(Link *link, Ending ending) {
    link->over = true;
    post(link, (LinkEvent){.kind = LINK_ENDED, .ending = ending});
}

// Does nothing for ENDING_NONE.
static void end_connection(Connection *connection, Ending ending) {
    if (!ending)
        return;
    Link *link = connection->link;
    enet_peer_disconnect_now(connection->stream.peer, ending);
    if (!link->is_server)
        give_up(link, ending);
    else if (connection->stream.state == STREAM_OPEN)
        post(link, (LinkEvent){LINK_ENDED, connection->id, connection->address, .ending = ending});
    stream_free(&connection->stream);
    link->queued[connection->id % LINK_MAX_PEERS] = 0;
}

// ---- Datagrams ----

// ENet's checksum, made a keyed one (SipHash). Damaged and forged datagrams then count as lost, and ENet's
// own commands, which the cipher does not cover, come only from holders of the key.
static enet_uint32 sign_datagram(const ENetBuffer *buffers, size_t count) {
    uint8_t whole[ENET_PROTOCOL_MAXIMUM_MTU];
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t length = MIN(buffers[i].dataLength, sizeof whole - size);
        if (length)
            memcpy(whole + size, buffers[i].data, length);
        size += length;
    }
    uint64_t hash;
    crypto_shorthash((uint8_t *)&hash, whole, size, this_link->datagram_key);
    return (enet_uint32)hash;
}

static void send_probe(Link *link, const ENetAddress *to, Probe probe) {
    enet_socket_send(link->host->socket, to, &(ENetBuffer){.data = &probe, .dataLength = sizeof probe}, 1);
}

static int intercept_probe(ENetHost *host, ENetEvent *event) {
    (void)event;
    Link *link = this_link;
    Probe probe;
    if (!probe_read(host->receivedData, host->receivedDataLength, &probe))
        return 0;
    if (link->is_server && probe.verdict == VERDICT_ASKED) {
        const bool full = host->connectedPeers == host->peerCount;
        send_probe(link, &host->receivedAddress,
                   probe_answer(&probe, &link->desc.key, link->desc.version, full));
    } else if (!link->is_server && !link->answer.verdict && probe_is_answer(&probe, &link->question)) {
        link->answer = probe;
    }
    return 1;
}

static ENetAddress server_address(const Link *link) {
    return (ENetAddress){.host = link->desc.address.host, .port = link->desc.address.port};
}

// A client probes until it has an answer, and connects if that is a welcome.
static void try_to_connect(Link *link, double now) {
    const ENetAddress server = server_address(link);
    if (now - link->started > LINK_TIMEOUT_SECONDS) {
        give_up(link, ENDING_SILENT);
    } else if (!link->answer.verdict && now - link->probed >= PROBE_SECONDS) {
        link->probed = now;
        send_probe(link, &server, link->question);
    } else if (link->answer.verdict && !link->connecting) {
        link->connecting = true;
        if (link->answer.verdict != VERDICT_WELCOME) {
            give_up(link, ENDING_REFUSED);
            return;
        }
        ENetPeer *peer = enet_host_connect(link->host, &server, 1, 0);
        if (peer)
            peer->roundTripTime = (enet_uint32)(1000 * PROBE_SECONDS); // the first wait before trying again
        else
            give_up(link, ENDING_MEMORY);
    }
}

// ---- Connections ----

static void start_connection(Connection *connection, Link *link, ENetPeer *peer) {
    // ENet's throttle takes a busy machine for a congested network, and would shrink the window to nothing.
    peer->packetThrottleDeceleration = 0;
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    *connection = (Connection){.link = link,
                               .id = ++link->connections_made * LINK_MAX_PEERS + peer->incomingPeerID,
                               .address = {peer->address.host, peer->address.port},
                               .started = clock_seconds()};
    end_connection(connection, stream_start(&connection->stream, peer));
}

// The generic cell rate algorithm: each message and byte uses up a share of a second.
static bool within_rate_limit(Connection *connection, double messages, double bytes) {
    const double now = clock_seconds();
    connection->busy_until = MAX(connection->busy_until, now);
    connection->busy_until += MAX(messages / LINK_MESSAGE_RATE, bytes / LINK_BYTE_RATE);
    return connection->busy_until <= now + LINK_BURST_SECONDS;
}

static Ending take_message(void *context, Bytes *message) {
    Connection *connection = context;
    if (connection->link->is_server && !within_rate_limit(connection, 1, (double)message->count)) {
        array_free(message);
        return ENDING_FLOOD;
    }
    return post(connection->link, (LinkEvent){LINK_MESSAGE, connection->id, connection->address, *message});
}

static Ending take_packet(Connection *connection, ENetPacket *packet) {
    Link *link = connection->link;
    Stream *stream = &connection->stream;
    if (stream->state == STREAM_OPEN) {
        if (packet->dataLength <= CIPHER_OVERHEAD)
            return ENDING_MALFORMED;
        link->delivered += packet->dataLength - CIPHER_OVERHEAD;
        const size_t limit = link->is_server ? LINK_MAX_CLIENT_MESSAGE : LINK_MAX_SERVER_MESSAGE;
        return stream_read(stream, packet, limit, take_message, connection);
    }
    const Ending ending = stream_handshake(stream, packet, &link->desc.key, link->is_server);
    if (stream->state != STREAM_OPEN)
        return ending;
    link->opened = true;
    return post(link, (LinkEvent){LINK_OPENED, connection->id, connection->address});
}

static void take_event(Link *link, const ENetEvent *event) {
    Connection *connection = &link->connections[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        start_connection(connection, link, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection->stream.state)
            end_connection(connection, take_packet(connection, event->packet));
        enet_packet_destroy(event->packet);
    } else if (connection->stream.state) {
        const bool told =
            event->data > ENDING_NONE && event->data < ENDING_COUNT && event->data != ENDING_REFUSED;
        end_connection(connection, told ? event->data : ENDING_SILENT);
    }
}

// ENet sends no ping while a packet is being resent, ever more rarely, so a lossy link would look dead.
static Ending check_health(Connection *connection, double now) {
    ENetPeer *peer = connection->stream.peer;
    const double age = now - connection->started;
    const double silence = MIN(age, (enet_time_get() - peer->lastReceiveTime) / 1000.0);
    if ((connection->stream.state == STREAM_OPEN ? silence : age) > LINK_TIMEOUT_SECONDS)
        return ENDING_SILENT;
    if (silence > 2 * PING_SECONDS && now - connection->pinged > PING_SECONDS) {
        connection->pinged = now;
        enet_peer_ping(peer);
    }
    peer->windowSize = WINDOW_BYTES;
    peer->roundTripTimeVariance = MAX(peer->roundTripTimeVariance, MIN_VARIANCE_MS);
    return connection->link->lost_command[peer->incomingPeerID] == connection->id ? ENDING_MEMORY
                                                                                  : ENDING_NONE;
}

static void run_command(Link *link, const Command *command) {
    const size_t place = command->peer % LINK_MAX_PEERS,
                 size = command->message ? command->message->bytes.count : 0;
    Connection *connection = &link->connections[place];
    if (connection->id != command->peer || !connection->stream.state)
        message_release(command->message);
    else
        end_connection(connection, command->message ? stream_queue(&connection->stream, command->message)
                                                    : command->ending);
    link->queued[place] = connection->stream.backlog;
    link->submitted[place] -= size;
}

static void send_all(Link *link) {
    pthread_mutex_lock(&link->lock);
    const Commands commands = link->commands;
    link->commands = link->taken;
    pthread_mutex_unlock(&link->lock);
    link->taken = commands;
    array_each (command, &link->taken)
        run_command(link, command);
    link->taken.count = 0;

    const double now = clock_seconds();
    for (size_t i = 0; i < link->host->peerCount; i++) {
        Connection *connection = &link->connections[i];
        if (connection->stream.state)
            end_connection(connection, check_health(connection, now));
        if (connection->stream.state)
            end_connection(connection, stream_write(&connection->stream));
        link->queued[i] = connection->stream.backlog;
    }
    if (!link->is_server && !link->opened && !link->over)
        try_to_connect(link, now);
    enet_host_flush(link->host);
}

// True if more may be waiting. ENet fails on an oversized datagram, which is no reason to stop.
static bool receive_some(Link *link) {
    ENetEvent event;
    int count = 0;
    for (; count < EVENTS_PER_TURN && enet_host_service(link->host, &event, 0) > 0; count++)
        take_event(link, &event);
    link->sent += link->host->totalSentData;
    link->received += link->host->totalReceivedData;
    link->host->totalSentData = link->host->totalReceivedData = 0;
    return count == EVENTS_PER_TURN;
}

void *io_thread_run(void *context) {
    Link *link = this_link = context;
    struct pollfd sources[] = {{link->host->socket, POLLIN}, {link->wake, POLLIN}};
    while (!link->stopping && !link->over) {
        const bool more = receive_some(link);
        send_all(link);
        poll(sources, COUNT_OF(sources), more ? 0 : POLL_MS);
        if (sources[1].revents)
            eventfd_read(link->wake, &(eventfd_t){0});
    }
    send_all(link);
    for (size_t i = 0; i < link->host->peerCount; i++)
        if (link->connections[i].stream.state)
            end_connection(&link->connections[i], ENDING_QUIT);
    return NULL;
}

bool io_thread_prepare(Link *link, Error *error) {
    if (sodium_init() < 0 || enet_initialize() != 0)
        return error_input(error, "the network libraries did not start");
    // A client of this machine's server opens no port to other machines.
    const bool bound = link->is_server || address_is_local(link->desc.address);
    const ENetAddress own = {link->desc.address.host, link->is_server ? link->desc.address.port : 0};
    ENetHost *host = enet_host_create(bound ? &own : NULL, link->is_server ? LINK_MAX_PEERS : 1, 1, 0, 0);
    if (!host)
        return error_input(error, "cannot %s %s: %s", link->is_server ? "listen on" : "connect to",
                           address_text(link->desc.address).text, strerror(errno));
    link->host = host;
    if (link->is_server)
        link->desc.address.port = host->address.port;
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER);
    host->maximumPacketSize = STREAM_RECORD_BYTES + CIPHER_OVERHEAD;
    host->maximumWaitingData = host->maximumPacketSize * STREAM_WINDOW * 4;
    host->checksum = sign_datagram;
    host->intercept = intercept_probe;
    host->randomSeed = randombytes_random(); // for connection IDs, which enter the checksum
    key_derive(&link->desc.key, KEY_USE_DATAGRAM, link->datagram_key, sizeof link->datagram_key);
    link->question = probe_ask(&link->desc.key, link->desc.version);
    link->started = clock_seconds();
    return true;
}
