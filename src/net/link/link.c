#include "net/link/link.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/clock.h"
#include "net/link/internal.h"

// Signals are for the program's own threads.
static bool start_thread(Link *link, Error *error) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int failure = link->wake < 0 ? errno : pthread_create(&link->thread, NULL, io_thread_run, link);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    link->thread_started = !failure;
    return !failure || error_input(error, "cannot start the network's thread: %s", strerror(failure));
}

static Link *create(const LinkDesc *desc, bool is_server, Error *error) {
    Link *link = calloc(1, sizeof *link);
    if (!link) {
        (void)error_memory(error);
        return NULL;
    }
    link->desc = *desc;
    link->is_server = is_server;
    link->started = clock_seconds();
    link->wildcard = -1;
    link->wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    pthread_mutex_init(&link->lock, NULL);
    pthread_cond_init(&link->arrived, NULL);
    if ((array_reserve(&link->events, LINK_MAX_PEERS) || error_memory(error)) && hosts_open(link, error) &&
        start_thread(link, error))
        return link;
    link_destroy(link);
    return NULL;
}

Link *link_listen(const LinkDesc *desc, Error *error) {
    if (address_is_local(desc->address) || key_is_secret(&desc->key))
        return create(desc, true, error);
    error_format(error, GN_ERROR_USAGE, "listening on %s needs --key-file; make a key with: " KEY_RECIPE,
                 address_text(desc->address).text);
    return NULL;
}

Link *link_connect(const LinkDesc *desc, Error *error) {
    if (desc->address.port)
        return create(desc, false, error);
    error_format(error, GN_ERROR_USAGE, "cannot connect to port 0; give the port that the server printed");
    return NULL;
}

void link_destroy(Link *link) {
    if (!link)
        return;
    if (link->thread_started) {
        link->stopping = true;
        link_flush(link);
        pthread_join(link->thread, NULL);
    }
    for (LinkEvent event; link_receive(link, 0, &event);)
        array_free(&event.message);
    array_each (command, &link->commands)
        message_release(command->message);
    array_free(&link->events);
    array_free(&link->commands);
    array_free(&link->taken);
    hosts_close(link);
    if (link->wake >= 0)
        close(link->wake);
    pthread_cond_destroy(&link->arrived);
    pthread_mutex_destroy(&link->lock);
    sodium_memzero(link, sizeof *link);
    free(link);
}

Address link_address(const Link *link) {
    return link->desc.address;
}

LinkTotals link_totals(const Link *link) {
    clockid_t clock;
    struct timespec time = {0};
    if (pthread_getcpuclockid(link->thread, &clock) == 0)
        clock_gettime(clock, &time);
    return (LinkTotals){link->sent, link->received, link->delivered,
                        (double)time.tv_sec + (double)time.tv_nsec * 1e-9};
}

static void queue_command(Link *link, Command command) {
    const size_t place = command.peer % LINK_MAX_PEERS;
    pthread_mutex_lock(&link->lock);
    // Nothing may follow a lost message.
    if (link->lost_command[place] == command.peer || !array_push(&link->commands, command))
        link->lost_command[place] = command.peer;
    else if (command.message)
        link->submitted[place] += message_retain(command.message)->bytes.count;
    pthread_mutex_unlock(&link->lock);
}

void link_send(Link *link, PeerId peer, SharedMessage *message) {
    if (message && message->bytes.count > LINK_MAX_SERVER_MESSAGE)
        link_end(link, peer, DISCONNECT_OVERSIZED);
    else
        queue_command(link, (Command){peer, message, DISCONNECT_MEMORY});
}

void link_end(Link *link, PeerId peer, DisconnectReason reason) {
    queue_command(link, (Command){.peer = peer, .reason = reason});
}

void link_flush(Link *link) {
    eventfd_write(link->wake, 1);
}

size_t link_backlog(const Link *link, PeerId peer) {
    return link->submitted[peer % LINK_MAX_PEERS] + link->queued[peer % LINK_MAX_PEERS];
}

bool link_receive(Link *link, double seconds, LinkEvent *event) {
    pthread_mutex_lock(&link->lock);
    if (seconds > 0 && !queue_length(&link->events)) {
        const struct timespec until = timespec_from_seconds(clock_seconds() + seconds);
        pthread_cond_clockwait(&link->arrived, &link->lock, CLOCK_MONOTONIC, &until);
    }
    const bool found = queue_length(&link->events) > 0;
    if (found) {
        *event = *queue_front(&link->events);
        queue_drop(&link->events);
        link->unread -= event_weight(event);
    }
    pthread_mutex_unlock(&link->lock);
    return found;
}

const char *disconnect_reason_text(DisconnectReason reason) {
    static const char *const texts[DISCONNECT_COUNT] = {
        [DISCONNECT_NONE] = "it has not ended",
        [DISCONNECT_QUIT] = "it quit",
        [DISCONNECT_SILENT] = "it stopped answering",
        [DISCONNECT_REFUSED] = "it was refused",
        [DISCONNECT_FORGED] = "a message failed authentication",
        [DISCONNECT_MALFORMED] = "a message was malformed",
        [DISCONNECT_OVERSIZED] = "a message was too large",
        [DISCONNECT_FLOOD] = "too many messages were sent",
        [DISCONNECT_SLOW] = "the client fell too far behind",
        [DISCONNECT_MEMORY] = "memory ran out",
    };
    return texts[reason];
}

void link_explain(const Link *link, DisconnectReason reason, Error *error) {
    if (reason == DISCONNECT_REFUSED)
        probe_check(&link->answer, &link->desc.key, link->desc.version, error);
    else if (reason == DISCONNECT_SILENT && !link->opened)
        error_format(error, GN_ERROR_INPUT,
                     "cannot connect: no answer in %d s; is a server running there, with its UDP port open?",
                     LINK_TIMEOUT_SECONDS);
    else
        error_format(error, GN_ERROR_INPUT, "lost the connection to the server: %s",
                     disconnect_reason_text(reason));
}
