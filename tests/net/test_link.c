// Links within one process, on loopback: the addresses that they answer from, and the clock that they trust.
#include "support/test.h"

#include <arpa/inet.h>
#include <sys/time.h>
#include <unistd.h>

#include "net/events.h"
#include "net/protocol.h"
#include "net/relay.h"
#include "support/files.h"

static const SharedKey key = {{1}};

static atomic_long clock_step, clock_offset, clock_reads; // in seconds, and a count

// ENet finds this in place of the C library's. A `clock_step` is taken a few reads later, and so often in the
// middle of ENet's work.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): those of the library are reserved
__attribute__((visibility("default"))) int gettimeofday(struct timeval *restrict now, void *restrict zone) {
    (void)zone;
    if (++clock_reads % 7 == 0)
        clock_offset += atomic_exchange(&clock_step, 0);
    struct timespec real;
    clock_gettime(CLOCK_REALTIME, &real);
    *now = (struct timeval){real.tv_sec + clock_offset, real.tv_nsec / 1000};
    return 0;
}

static LinkDesc at(const char *host, uint16_t port) {
    return (LinkDesc){{inet_addr(host), port}, key, protocol_version()};
}

static Link *listen_on(const char *host) {
    const LinkDesc desc = at(host, 0);
    Error error;
    Link *server = link_listen(&desc, &error);
    assert_ok(server, error);
    return server;
}

typedef struct Pair {
    Link *server, *client;
    PeerId client_id, server_id;
} Pair;

static Pair join(Link *server, const char *host, uint16_t port) {
    const LinkDesc desc = at(host, port);
    Link *client = link_connect(&desc, NULL);
    const PeerId server_id = await_event(client, LINK_OPENED).peer;
    return (Pair){server, client, await_event(server, LINK_OPENED).peer, server_id};
}

static void pass(Link *from, PeerId peer, Link *to, uint32_t number) {
    message_post(from, peer, message_create(MESSAGE_SCRIPT, &number, sizeof number));
    link_flush(from);
    LinkEvent event;
    assert_true(link_receive(to, 30, &event));
    assert_int_equal(event.kind, LINK_MESSAGE);
    assert_memory_equal(event.message.items + 1, &number, sizeof number);
    array_free(&event.message);
}

static void converse(const Pair *pair, uint32_t rounds) {
    for (uint32_t i = 0; i < rounds; i++) {
        pass(pair->client, pair->server_id, pair->server, i);
        pass(pair->server, pair->client_id, pair->client, ~i);
    }
}

TEST(connections_outlast_steps_of_the_wall_clock) {
    Link *server = listen_on("127.0.0.1");
    Relay relay = {link_address(server).port, .loss_percent = 10};
    relay_start(&relay);
    const Pair pair = join(server, "127.0.0.1", relay.port);
    const long steps[] = {-1, 20, -20, 3600, -3600, 40 * 86400L, -40 * 86400L};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const long before = clock_offset;
        clock_step = steps[i];
        converse(&pair, 4);
        assert_int_equal(clock_offset, before + steps[i]);
    }
    link_destroy(pair.client);
    link_destroy(server);
    relay_stop(&relay);
    array_free(&relay.seen);
}

// A connected socket hears only the address that it asked.
static Verdict verdict_from(const char *host, uint16_t port, const SharedKey *with) {
    const int udp = loopback_socket(0, NULL);
    const struct sockaddr_in address = {AF_INET, htons(port), {inet_addr(host)}};
    assert_int_equal(connect(udp, (const struct sockaddr *)&address, sizeof address), 0);
    setsockopt(udp, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){30}, sizeof(struct timeval));
    Probe probe = probe_ask(with, protocol_version());
    send(udp, &probe, sizeof probe, 0);
    assert_int_equal(recv(udp, &probe, sizeof probe, 0), sizeof probe);
    close(udp);
    return probe.verdict;
}

TEST(a_server_on_every_address_answers_from_the_one_that_was_asked) {
    Link *server = listen_on("0.0.0.0");
    const uint16_t port = link_address(server).port;
    const char *const hosts[] = {"127.0.1.1", "127.0.0.1", "127.9.8.7", "127.0.1.1"};
    Pair pairs[COUNT_OF(hosts)];
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        assert_int_equal(verdict_from(hosts[i], port, &(SharedKey){{2}}), VERDICT_WRONG_KEY);
        assert_int_equal(verdict_from(hosts[i], port, &key), VERDICT_WELCOME);
        pairs[i] = join(server, hosts[i], port);
    }
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        converse(&pairs[i], 3);

    const char *const rivals[] = {"0.0.0.0", "127.0.1.1", "127.0.0.5"};
    for (size_t i = 0; i < COUNT_OF(rivals); i++) {
        const LinkDesc rival = at(rivals[i], port);
        Error error;
        assert_null(link_listen(&rival, &error));
        assert_contains(error.message, "in use");
    }
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        link_destroy(pairs[i].client);
    link_destroy(server);
}

TEST(an_address_that_nobody_uses_makes_way_for_another) {
    Link *server = listen_on("0.0.0.0");
    const uint16_t port = link_address(server).port;
    Pair pairs[LINK_MAX_ADDRESSES];
    for (int i = 0; i < LINK_MAX_ADDRESSES; i++)
        pairs[i] = join(server, format_text("127.0.2.%d", i + 1), port);
    assert_int_equal(verdict_from("127.0.3.1", port, &key), VERDICT_FULL);
    link_destroy(pairs[5].client);
    assert_int_equal(await_event(server, LINK_ENDED).peer, pairs[5].client_id);
    pairs[5] = join(server, "127.0.3.1", port);
    for (int i = 0; i < LINK_MAX_ADDRESSES; i++)
        converse(&pairs[i], 1);
    for (int i = 0; i < LINK_MAX_ADDRESSES; i++)
        link_destroy(pairs[i].client);
    link_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(connections_outlast_steps_of_the_wall_clock),
        cmocka_unit_test(a_server_on_every_address_answers_from_the_one_that_was_asked),
        cmocka_unit_test(an_address_that_nobody_uses_makes_way_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
