// A bad network between one client and a server on loopback, run by a thread of the test's own.
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "base/array.h"

typedef struct Relay {
    // Set these three before relay_start.
    uint16_t server_port;
    int loss_percent;
    double most_delay; // seconds; each datagram gets a share of it at random, which reorders them

    uint16_t port;       // for the client
    atomic_bool replays; // sends each datagram again a second later
    Bytes seen;          // every datagram, end to end; read it after relay_stop
    int sockets[2];
    atomic_bool stopping;
    pthread_t thread;
} Relay;

void relay_start(Relay *relay);
void relay_stop(Relay *relay);

// A UDP socket on a free port of loopback, connected to `peer` unless that is zero.
int loopback_socket(uint16_t peer, uint16_t *port);
