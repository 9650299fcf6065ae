// A link's thread: it services ENet, runs the user's commands, and watches each connection's health.
#include <poll.h>
#include <sys/eventfd.h>

#include "base/clock.h"
#include "net/link/internal.h"

enum {
    // Unacknowledged bytes: twice ENet's own limit, and still within Linux's default socket buffer.
    WINDOW_BYTES = 128 << 10,
    // ENet resends after the round trip plus four variances, which on a fast link is less than a time slice.
    MIN_VARIANCE_MS = 20,
    MAX_RESEND_MS = 2000,
    MAX_CLOCK_DRIFT_MS = 100,
    POLL_MS = 20,
    EVENTS_PER_TURN = 256, // so that a flood cannot keep the thread from sending
};

#define MAX_UNREAD ((size_t)LINK_MAX_SERVER_MESSAGE * 2)
#define PROBE_SECONDS 0.2
#define PING_SECONDS 0.5

// ---- Telling the user ----

// There is always room to report each connection's end.
static DisconnectReason post(Link *link, LinkEvent event) {
    pthread_mutex_lock(&link->lock);
    const bool last = event.kind == LINK_ENDED;
    DisconnectReason reason = DISCONNECT_NONE;
    if (!last && link->unread > MAX_UNREAD)
        reason = DISCONNECT_FLOOD;
    else if (!last && !array_reserve(&link->events, link->events.count + 1 + LINK_MAX_PEERS))
        reason = DISCONNECT_MEMORY;
    else if (array_push(&link->events, event))
        link->unread += event_weight(&event);
    pthread_cond_signal(&link->arrived);
    pthread_mutex_unlock(&link->lock);
    if (reason)
        array_free(&event.message);
    return reason;
}

static void give_up(Link *link, DisconnectReason reason) {
    link->over = true;
    post(link, (LinkEvent){.kind = LINK_ENDED, .reason = reason});
}

// Does nothing for DISCONNECT_NONE.
static void end_connection(Connection *connection, DisconnectReason reason) {
    if (!reason)
        return;
    Link *link = connection->link;
    enet_peer_disconnect_now(connection->stream.peer, reason);
    connection->stream.peer->data = NULL;
    link->connection_count--;
    if (!link->is_server)
        give_up(link, reason);
    else if (connection->stream.state == STREAM_OPEN)
        post(link, (LinkEvent){LINK_ENDED, connection->id, connection->address, .reason = reason});
    stream_free(&connection->stream);
    link->queued[connection->id % LINK_MAX_PEERS] = 0;
}

// ---- Time ----

static enet_uint32 steady_milliseconds(void) {
    return (enet_uint32)(uint64_t)(1000 * clock_seconds());
}

// ENet has one clock for the whole process, so every link must steer it towards the same time.
static enet_uint32 enet_clock_lead;

static void measure_enet_clock(void) {
    enet_clock_lead = enet_time_get() - steady_milliseconds();
}

// ENet reads the wall clock, less an offset. This changes the offset only to undo a step, so a program that
// uses ENet itself sees no jump. A step may still fall inside a turn, so nothing that ENet measures is
// trusted to end a connection.
static void correct_enet_clock(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, measure_enet_clock);
    const enet_uint32 now = steady_milliseconds() + enet_clock_lead;
    if (labs((int32_t)(enet_time_get() - now)) > MAX_CLOCK_DRIFT_MS)
        enet_time_set(now);
}

static void disable_enet_timeout(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, UINT32_MAX, UINT32_MAX);
}

// Keeps ENet resending in good time, whatever its clock showed in the last turn.
static void bound_enet_timers(ENetPeer *peer) {
    peer->roundTripTime = MIN(peer->roundTripTime, MAX_RESEND_MS / 2);
    peer->roundTripTimeVariance = CLAMP(peer->roundTripTimeVariance, MIN_VARIANCE_MS, MAX_RESEND_MS / 8);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListIterator at = enet_list_begin(sent); at != enet_list_end(sent); at = enet_list_next(at)) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)at;
        command->roundTripTimeout = MIN(command->roundTripTimeout, MAX_RESEND_MS);
    }
    peer->nextTimeout = peer->host->serviceTime;
}

// ---- Connections ----

// A client probes until it has an answer, and connects if that is a welcome.
static void try_to_connect(Link *link, double now) {
    const ENetAddress server = {link->desc.address.host, link->desc.address.port};
    if (now - link->started > LINK_TIMEOUT_SECONDS) {
        give_up(link, DISCONNECT_SILENT);
    } else if (!link->answer.verdict && now - link->probed >= PROBE_SECONDS) {
        link->probed = now;
        hosts_send_probe(link->hosts[0]->socket, &server, link->question);
    } else if (link->answer.verdict && !link->connecting) {
        link->connecting = true;
        if (link->answer.verdict != VERDICT_WELCOME) {
            give_up(link, DISCONNECT_REFUSED);
            return;
        }
        ENetPeer *peer = enet_host_connect(link->hosts[0], &server, 1, 0);
        if (!peer) {
            give_up(link, DISCONNECT_MEMORY);
            return;
        }
        disable_enet_timeout(peer);
        peer->roundTripTime = (enet_uint32)(1000 * PROBE_SECONDS); // the first wait before trying again
    }
}

static void start_connection(Link *link, ENetPeer *peer) {
    if (link->connection_count == LINK_MAX_PEERS) {
        enet_peer_disconnect_now(peer, DISCONNECT_REFUSED);
        return;
    }
    size_t place = 0;
    while (link->connections[place].stream.state)
        place++;
    // ENet's throttle takes a busy machine for a congested network, and would shrink the window to nothing.
    peer->packetThrottleDeceleration = 0;
    disable_enet_timeout(peer);
    Connection *connection = peer->data = &link->connections[place];
    link->connection_count++;
    const double now = clock_seconds();
    *connection = (Connection){.link = link,
                               .id = ++link->connections_made * LINK_MAX_PEERS + place,
                               .address = {peer->address.host, peer->address.port},
                               .started = now,
                               .heard = now};
    end_connection(connection, stream_start(&connection->stream, peer));
}

// The generic cell rate algorithm: each message and byte uses up a share of a second.
static bool within_rate_limit(Connection *connection, double messages, double bytes) {
    const double now = clock_seconds();
    connection->busy_until = MAX(connection->busy_until, now);
    connection->busy_until += MAX(messages / LINK_MESSAGE_RATE, bytes / LINK_BYTE_RATE);
    return connection->busy_until <= now + LINK_BURST_SECONDS;
}

static DisconnectReason take_message(void *context, Bytes *message) {
    Connection *connection = context;
    if (connection->link->is_server && !within_rate_limit(connection, 1, (double)message->count)) {
        array_free(message);
        return DISCONNECT_FLOOD;
    }
    return post(connection->link, (LinkEvent){LINK_MESSAGE, connection->id, connection->address, *message});
}

static DisconnectReason take_packet(Connection *connection, ENetPacket *packet) {
    Link *link = connection->link;
    Stream *stream = &connection->stream;
    if (stream->state == STREAM_OPEN) {
        if (packet->dataLength <= CIPHER_OVERHEAD)
            return DISCONNECT_MALFORMED;
        link->delivered += packet->dataLength - CIPHER_OVERHEAD;
        const size_t limit = link->is_server ? LINK_MAX_CLIENT_MESSAGE : LINK_MAX_SERVER_MESSAGE;
        return stream_read(stream, packet, limit, take_message, connection);
    }
    const DisconnectReason reason = stream_handshake(stream, packet, &link->desc.key, link->is_server);
    if (stream->state != STREAM_OPEN)
        return reason;
    link->opened = true;
    return post(link, (LinkEvent){LINK_OPENED, connection->id, connection->address});
}

static void take_event(Link *link, const ENetEvent *event) {
    Connection *connection = event->peer->data; // null unless it has started and not ended
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        start_connection(link, event->peer);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (connection)
            end_connection(connection, take_packet(connection, event->packet));
        enet_packet_destroy(event->packet);
    } else if (connection) {
        const bool told = event->data > DISCONNECT_NONE && event->data < DISCONNECT_COUNT &&
                          event->data != DISCONNECT_REFUSED;
        end_connection(connection, told ? event->data : DISCONNECT_SILENT);
    }
}

// ENet sends no ping while a packet is being resent, ever more rarely, so a lossy link would look dead.
static DisconnectReason check_health(Connection *connection, double now) {
    ENetPeer *peer = connection->stream.peer;
    if (connection->last_receive_time != peer->lastReceiveTime) {
        connection->last_receive_time = peer->lastReceiveTime;
        connection->heard = now;
    }
    const double age = now - connection->started, silence = now - connection->heard;
    if ((connection->stream.state == STREAM_OPEN ? silence : age) > LINK_TIMEOUT_SECONDS)
        return DISCONNECT_SILENT;
    if (silence > 2 * PING_SECONDS && now - connection->pinged > PING_SECONDS) {
        connection->pinged = now;
        enet_peer_ping(peer);
    }
    peer->windowSize = WINDOW_BYTES;
    bound_enet_timers(peer);
    const bool lost = connection->link->lost_command[connection->id % LINK_MAX_PEERS] == connection->id;
    return lost ? DISCONNECT_MEMORY : DISCONNECT_NONE;
}

static void run_command(Link *link, const Command *command) {
    const size_t place = command->peer % LINK_MAX_PEERS,
                 size = command->message ? command->message->bytes.count : 0;
    Connection *connection = &link->connections[place];
    if (connection->id != command->peer || !connection->stream.state)
        message_release(command->message);
    else
        end_connection(connection, command->message ? stream_queue(&connection->stream, command->message)
                                                    : command->reason);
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
    for (size_t i = 0; i < LINK_MAX_PEERS; i++) {
        Connection *connection = &link->connections[i];
        if (connection->stream.state)
            end_connection(connection, check_health(connection, now));
        if (connection->stream.state)
            end_connection(connection, stream_write(&connection->stream));
        link->queued[i] = connection->stream.backlog;
    }
    if (!link->is_server && !link->opened && !link->over)
        try_to_connect(link, now);
    for (size_t i = 0; i < link->host_count; i++)
        enet_host_flush(link->hosts[i]);
}

// True if more may be waiting. ENet fails on an oversized datagram, which is no reason to stop.
static bool receive_some(Link *link, ENetHost *host) {
    ENetEvent event;
    int count = 0;
    for (; count < EVENTS_PER_TURN && enet_host_service(host, &event, 0) > 0; count++)
        take_event(link, &event);
    link->sent += host->totalSentData;
    link->received += host->totalReceivedData;
    host->totalSentData = host->totalReceivedData = 0;
    return count == EVENTS_PER_TURN;
}

static void await_work(Link *link, int milliseconds) {
    struct pollfd sources[2 + LINK_MAX_ADDRESSES] = {{link->wake, POLLIN}, {link->wildcard, POLLIN}};
    for (size_t i = 0; i < link->host_count; i++)
        sources[2 + i] = (struct pollfd){link->hosts[i]->socket, POLLIN};
    poll(sources, 2 + link->host_count, milliseconds);
    if (sources[0].revents)
        eventfd_read(link->wake, &(eventfd_t){0});
    if (sources[1].revents)
        hosts_answer_wildcard(link);
}

void *io_thread_run(void *context) {
    Link *link = context;
    hosts_claim_thread(link);
    while (!link->stopping && !link->over) {
        correct_enet_clock();
        bool more = false;
        for (size_t i = 0; i < link->host_count; i++)
            more |= receive_some(link, link->hosts[i]);
        send_all(link);
        await_work(link, more ? 0 : POLL_MS);
    }
    send_all(link);
    for (size_t i = 0; i < LINK_MAX_PEERS; i++)
        if (link->connections[i].stream.state)
            end_connection(&link->connections[i], DISCONNECT_QUIT);
    return NULL;
}
