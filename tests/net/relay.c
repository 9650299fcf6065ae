#include "net/relay.h"

#include <arpa/inet.h>
#include <poll.h>
#include <unistd.h>

#include "base/clock.h"
#include "support/test.h"

enum { MAX_HELD = 4096 };

typedef struct Held {
    double due; // zero in a free place
    bool to_server;
    ssize_t size;
    uint8_t data[1500];
} Held;

int loopback_socket(uint16_t peer, uint16_t *port) {
    struct sockaddr_in address = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    const int udp = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(udp, (struct sockaddr *)&address, sizeof address), 0);
    getsockname(udp, (struct sockaddr *)&address, &(socklen_t){sizeof address});
    if (port)
        *port = ntohs(address.sin_port);
    address.sin_port = htons(peer);
    assert_true(!peer || connect(udp, (struct sockaddr *)&address, sizeof address) == 0);
    return udp;
}

static void hold(Held *queue, Held datagram, double delay) {
    datagram.due = clock_seconds() + delay;
    for (Held *place = queue; place < queue + MAX_HELD; place++)
        if (!place->due) {
            *place = datagram;
            return;
        }
}

static void *run_relay(void *context) {
    Relay *relay = context;
    Held *queue = calloc(MAX_HELD, sizeof *queue);
    struct sockaddr_in client = {0};
    for (unsigned seed = 1; queue && !relay->stopping;) {
        struct pollfd sources[] = {{relay->sockets[0], POLLIN}, {relay->sockets[1], POLLIN}};
        poll(sources, 2, 2);
        for (int side = 0; side < 2; side++) {
            Held datagram = {.to_server = side == 0};
            datagram.size =
                recvfrom(sources[side].fd, datagram.data, sizeof datagram.data, MSG_DONTWAIT,
                         side == 0 ? (struct sockaddr *)&client : NULL, &(socklen_t){sizeof client});
            if (datagram.size < 0 || !bytes_append(&relay->seen, datagram.data, datagram.size))
                continue;
            if (rand_r(&seed) % 100 >= relay->loss_percent)
                hold(queue, datagram, relay->most_delay * rand_r(&seed) / RAND_MAX);
            if (relay->replays)
                hold(queue, datagram, 1);
        }
        const double now = clock_seconds();
        for (Held *held = queue; held < queue + MAX_HELD; held++)
            if (held->due && held->due <= now) {
                sendto(relay->sockets[held->to_server], held->data, held->size, 0,
                       held->to_server ? NULL : (struct sockaddr *)&client,
                       held->to_server ? 0 : sizeof client);
                held->due = 0;
            }
    }
    free(queue);
    return NULL;
}

void relay_start(Relay *relay) {
    relay->sockets[0] = loopback_socket(0, &relay->port);
    relay->sockets[1] = loopback_socket(relay->server_port, NULL);
    assert_int_equal(pthread_create(&relay->thread, NULL, run_relay, relay), 0);
}

void relay_stop(Relay *relay) {
    relay->stopping = true;
    pthread_join(relay->thread, NULL);
    close(relay->sockets[0]), close(relay->sockets[1]);
}
