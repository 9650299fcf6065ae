// The inside of a link. link.c is its user's side; io_thread.c and hosts.c are its thread's.
#pragma once

#include <pthread.h>

#include "net/link/stream.h"

// A message to send, or else a reason to disconnect.
typedef struct Command {
    PeerId peer;
    SharedMessage *message;
    DisconnectReason reason;
} Command;

typedef Array(Command) Commands;

typedef struct Connection {
    Link *link;
    PeerId id; // its remainder by LINK_MAX_PEERS is its place in the link
    Address address;
    Stream stream;
    double started, heard, pinged;
    uint32_t last_receive_time; // ENet's, at `heard`
    double busy_until;          // when its allowance will have paid for all that it has sent
} Connection;

struct Link {
    LinkDesc desc;
    bool is_server;
    int wake; // an eventfd
    pthread_t thread;
    bool thread_started;

    // The thread's own.
    ENetHost *hosts[LINK_MAX_ADDRESSES];
    size_t host_count;
    int wildcard; // the socket of a server on 0.0.0.0, or -1
    uint8_t datagram_key[16];
    Connection connections[LINK_MAX_PEERS];
    size_t connection_count;
    uint64_t connections_made;
    Commands taken;
    Probe question, answer; // a client's; the user may read the answer after DISCONNECT_REFUSED
    double started, probed;
    bool connecting, opened, over;

    // Shared.
    atomic_bool stopping;
    atomic_uint_least64_t sent, received, delivered;
    atomic_size_t submitted[LINK_MAX_PEERS],
        queued[LINK_MAX_PEERS];                         // bytes in `commands`, and in each stream
    atomic_uint_least64_t lost_command[LINK_MAX_PEERS]; // a peer whose command was lost

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t arrived;
    Commands commands;
    Queue(LinkEvent) events;
    size_t unread; // bytes that `events` takes
};

// hosts.c
bool hosts_open(Link *link, Error *error);
void hosts_close(Link *link);
// The calling thread is the one that will service the link's hosts.
void hosts_claim_thread(Link *link);
void hosts_send_probe(ENetSocket socket, const ENetAddress *to, Probe probe);
void hosts_answer_wildcard(Link *link);

// io_thread.c
void *io_thread_run(void *context);

static inline size_t event_weight(const LinkEvent *event) {
    return sizeof *event + event->message.count;
}
