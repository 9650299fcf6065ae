// A server and its clients in one process, over loopback.
#include "host.h"

#include "net/client.h"
#include "net/server.h"

enum { CLIENTS = 64, MOVERS = 1000, TICKS = 180 };

typedef struct Party {
    Session *session;
    Server *server;
    int count;
    World *worlds[CLIENTS];
    Client *clients[CLIENTS];
} Party;

// Returns the milliseconds that it took.
static double tick_server(Party *party) {
    const double start = clock_seconds();
    server_receive(party->server);
    MUST(session_tick(party->session, &failure) && server_publish(party->server, &failure));
    return 1000 * (clock_seconds() - start);
}

static void tick_clients(Party *party) {
    for (int i = 0; i < party->count; i++)
        MUST(client_tick(party->clients[i], NULL, NULL, &failure));
}

// Returns when all have joined.
static Party gather(Session *session, int count) {
    Party party = {session, .count = count};
    ServerDesc desc = {.world = session->world};
    MUST(address_parse("127.0.0.1:0", &desc.address, &failure) &&
         (party.server = server_create(&desc, &failure)));
    for (int i = 0; i < count; i++) {
        Store *store = store_create(&failure);
        MUST(store && (party.worlds[i] = world_create(store, SIDE_CLIENT, &failure)));
        MUST(party.clients[i] = client_create(
                 &(ClientDesc){link_address(server_link(party.server)), .world = party.worlds[i]}, &failure));
    }
    double beat = clock_seconds();
    for (int joined = 0; joined < count; beat = clock_await_beat(beat, 1.0 / TICKS_PER_SECOND)) {
        tick_server(&party);
        joined = 0;
        for (int i = 0; i < count; i++) {
            JoinProgress progress = {0};
            MUST(client_join(party.clients[i], 0, &progress, &failure));
            joined += progress.joined;
        }
    }
    return party;
}

static void disperse(Party *party) {
    for (int i = 0; i < party->count; i++) {
        Store *store = world_store(party->worlds[i]);
        client_destroy(party->clients[i]);
        world_destroy(party->worlds[i]);
        store_destroy(store);
    }
    server_destroy(party->server);
    session_close(party->session);
}

// Runs at 60 ticks a second. Returns what the server's link sent and spent in that time.
static LinkTotals play(Party *party, double times[TICKS]) {
    const LinkTotals before = link_totals(server_link(party->server));
    double beat = clock_seconds();
    for (int i = 0; i < TICKS; i++, beat = clock_await_beat(beat, 1.0 / TICKS_PER_SECOND)) {
        times[i] = tick_server(party);
        tick_clients(party);
    }
    const LinkTotals after = link_totals(server_link(party->server));
    return (LinkTotals){after.sent - before.sent, .seconds = after.seconds - before.seconds};
}

void time_network(void) {
    double times[TICKS];
    Party party = gather(open_field(true, MOVERS, true), CLIENTS);
    play(&party, times);
    const LinkTotals busy = play(&party, times);
    median(times, TICKS);
    print_figure("Server tick, 64 clients, 1,000 movers, 95th percentile", times[TICKS * 95 / 100], "ms");
    print_figure("  and its network thread, for each tick", 1000 * busy.seconds / TICKS, "ms");
    print_figure("  UDP payload for a moved part in one update",
                 (double)busy.sent * TICKS_PER_UPDATE / (TICKS * CLIENTS * MOVERS), "bytes");
    disperse(&party);

    Session *large = open_field(true, 100000, false);
    const double start = clock_seconds();
    party = gather(large, 1);
    print_figure("Joining 100,000 parts", 1000 * (clock_seconds() - start), "ms");
    play(&party, times);
    print_figure("  and then, while they are still, each second",
                 (double)play(&party, times).sent * TICKS_PER_SECOND / TICKS, "bytes");
    disperse(&party);
}
