// The inside of a link. link.c is its user's side, and io_thread.c its thread's.
#pragma once

#include <pthread.h>

#include "net/link/stream.h"

// A message to send, or else an ending.
typedef struct Command {
    PeerId peer;
    SharedMessage *message;
    Ending ending;
} Command;

typedef Array(Command) Commands;

typedef struct Connection {
    Link *link;
    PeerId id; // its remainder by LINK_MAX_PEERS is its place in the link
    Address address;
    Stream stream;
    double started, pinged;
    double busy_until; // when its allowance will have paid for all that it has sent
} Connection;

struct Link {
    LinkDesc desc;
    bool is_server;
    int wake; // an eventfd
    pthread_t thread;
    bool thread_started;

    // The thread's own.
    ENetHost *host;
    uint8_t datagram_key[16];
    Connection connections[LINK_MAX_PEERS];
    uint64_t connections_made;
    Commands taken;
    Probe question, answer; // a client's; the user may read the answer after ENDING_REFUSED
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

// Makes the socket and the ENet host.
bool io_thread_prepare(Link *link, Error *error);
// The thread.
void *io_thread_run(void *context);

static inline size_t event_weight(const LinkEvent *event) {
    return sizeof *event + event->message.count;
}
