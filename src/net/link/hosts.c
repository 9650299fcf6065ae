// A link's sockets, each under an ENet host, and the version probes that arrive on them.
//
// A reply must leave from the address that was asked, and ENet can send only from its socket's own. So a
// server on 0.0.0.0 takes nothing but probes there, and opens a host on each address that a client probes.
#include <errno.h>
#include <sodium.h>
#include <unistd.h>

#include "net/link/internal.h"

enum {
    SOCKET_BUFFER = 4 << 20,
    PROBES_PER_TURN = 256, // so that a flood cannot keep the thread from its connections
};

// ENet's callbacks take no context, and each link has its own thread.
static _Thread_local Link *this_link;

void hosts_claim_thread(Link *link) {
    this_link = link;
}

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

void hosts_send_probe(ENetSocket socket, const ENetAddress *to, Probe probe) {
    enet_socket_send(socket, to, &(ENetBuffer){.data = &probe, .dataLength = sizeof probe}, 1);
}

static Probe answer(const Link *link, const Probe *question, bool full) {
    return probe_answer(question, &link->desc.key, link->desc.version,
                        full || link->connection_count == LINK_MAX_PEERS);
}

static int intercept_probe(ENetHost *host, ENetEvent *event) {
    (void)event;
    Link *link = this_link;
    Probe probe;
    if (!probe_read(host->receivedData, host->receivedDataLength, &probe))
        return 0;
    if (link->is_server && probe.verdict == VERDICT_ASKED)
        hosts_send_probe(host->socket, &host->receivedAddress, answer(link, &probe, false));
    else if (!link->is_server && !link->answer.verdict && probe_is_answer(&probe, &link->question))
        link->answer = probe;
    return 1;
}

static bool enable(int socket, int level, int option) {
    return setsockopt(socket, level, option, &(int){1}, sizeof(int)) == 0;
}

// False with errno set.
static bool add_host(Link *link, ENetAddress own) {
    ENetHost *host = enet_host_create(NULL, link->is_server ? LINK_MAX_PEERS : 1, 1, 0, 0);
    if (!host)
        return false;
    if ((link->wildcard >= 0 && !enable(host->socket, SOL_SOCKET, SO_REUSEPORT)) ||
        enet_socket_bind(host->socket, &own) != 0 ||
        enet_socket_get_address(host->socket, &host->address) != 0) {
        const int cause = errno;
        enet_host_destroy(host);
        errno = cause;
        return false;
    }
    enet_socket_set_option(host->socket, ENET_SOCKOPT_RCVBUF, SOCKET_BUFFER);
    enet_socket_set_option(host->socket, ENET_SOCKOPT_SNDBUF, SOCKET_BUFFER);
    host->maximumPacketSize = STREAM_RECORD_BYTES + CIPHER_OVERHEAD;
    host->maximumWaitingData = host->maximumPacketSize * STREAM_WINDOW * 4;
    host->checksum = sign_datagram;
    host->intercept = intercept_probe;
    host->randomSeed = randombytes_random(); // for connection IDs, which enter the checksum
    link->hosts[link->host_count++] = host;
    return true;
}

// ---- A server on every address ----

// The port is shared only once it is bound, so that a second server still finds it taken.
static bool open_wildcard(Link *link, ENetAddress *own) {
    const int udp = link->wildcard = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return udp >= 0 && enable(udp, IPPROTO_IP, IP_PKTINFO) && enet_socket_bind(udp, own) == 0 &&
           enet_socket_get_address(udp, own) == 0 && enable(udp, SOL_SOCKET, SO_REUSEPORT);
}

static bool has_connections(const ENetHost *host) {
    for (size_t i = 0; i < host->peerCount; i++)
        if (host->peers[i].data)
            return true;
    return false;
}

// When there is no room, the oldest host that nobody is connected to makes way.
static bool ensure_host(Link *link, uint32_t address) {
    ENetHost **hosts = link->hosts;
    for (size_t i = 0; i < link->host_count; i++)
        if (hosts[i]->address.host == address)
            return true;
    for (size_t i = 0; link->host_count == LINK_MAX_ADDRESSES && i < link->host_count; i++)
        if (!has_connections(hosts[i])) {
            enet_host_destroy(hosts[i]);
            memmove(hosts + i, hosts + i + 1, (--link->host_count - i) * sizeof(ENetHost *));
        }
    return link->host_count < LINK_MAX_ADDRESSES &&
           add_host(link, (ENetAddress){address, link->desc.address.port});
}

// The datagram's IP_PKTINFO names the address that was asked, and goes back to choose the reply's source.
static bool answer_one(Link *link) {
    Probe datagram, question;
    struct sockaddr_in client;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in_pktinfo))];
    struct iovec body = {&datagram, sizeof datagram};
    struct msghdr message = {&client, sizeof client, &body, 1, control, sizeof control};
    const ssize_t size = recvmsg(link->wildcard, &message, MSG_TRUNC);
    if (size < 0)
        return false;
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (!header || !probe_read((const uint8_t *)&datagram, size, &question) ||
        question.verdict != VERDICT_ASKED)
        return true;
    struct in_pktinfo *asked = (struct in_pktinfo *)CMSG_DATA(header);
    asked->ipi_ifindex = 0; // the routes choose the way back
    datagram = answer(link, &question, false);
    if (datagram.verdict == VERDICT_WELCOME && !ensure_host(link, asked->ipi_spec_dst.s_addr))
        datagram = answer(link, &question, true);
    sendmsg(link->wildcard, &message, 0);
    return true;
}

void hosts_answer_wildcard(Link *link) {
    for (int count = 0; count < PROBES_PER_TURN && answer_one(link);)
        count++;
}

// ---- Opening and closing ----

static bool open_server(Link *link) {
    ENetAddress own = {link->desc.address.host, link->desc.address.port};
    if (!(own.host == ENET_HOST_ANY ? open_wildcard(link, &own) : add_host(link, own)))
        return false;
    link->desc.address.port = link->host_count ? link->hosts[0]->address.port : own.port;
    return true;
}

// A client of a server on loopback opens no port to other machines.
static bool open_client(Link *link) {
    const bool loopback = ntohl(link->desc.address.host) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    link->question = probe_ask(&link->desc.key, link->desc.version);
    return add_host(link, (ENetAddress){htonl(loopback ? INADDR_LOOPBACK : INADDR_ANY)});
}

bool hosts_open(Link *link, Error *error) {
    if (sodium_init() < 0 || enet_initialize() != 0)
        return error_input(error, "the network libraries did not start");
    key_derive(&link->desc.key, KEY_USE_DATAGRAM, link->datagram_key, sizeof link->datagram_key);
    return (link->is_server ? open_server(link) : open_client(link)) ||
           error_input(error, "cannot %s %s: %s", link->is_server ? "listen on" : "connect to",
                       address_text(link->desc.address).text, strerror(errno));
}

void hosts_close(Link *link) {
    while (link->host_count)
        enet_host_destroy(link->hosts[--link->host_count]);
    if (link->wildcard >= 0)
        close(link->wildcard);
}
