#include "net/link/address.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool parse_port(const char *text, uint16_t *port) {
    char *end;
    const long number = strtol(text, &end, 10);
    *port = (uint16_t)number;
    return end != text && end[strspn(end, " ")] == 0 && number >= 0 && number <= UINT16_MAX;
}

static bool resolve(const char *name, uint32_t *host, Error *error) {
    struct addrinfo *found;
    const int failure = getaddrinfo(name, NULL, &(struct addrinfo){.ai_family = AF_INET}, &found);
    if (failure)
        return error_input(error, "cannot find the host %s: %s", name, gai_strerror(failure));
    *host = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
    freeaddrinfo(found);
    return true;
}

bool address_parse(const char *text, Address *address, Error *error) {
    *address = (Address){.host = htonl(INADDR_LOOPBACK), .port = DEFAULT_PORT};
    text += strspn(text, " ");
    const char *colon = strchr(text, ':');
    const bool port_alone = text[strspn(text, "0123456789 ")] == 0;
    const char *port = port_alone ? text : colon ? colon + 1 : NULL;
    const int length = port_alone ? 0 : (int)strcspn(text, ": ");

    char name[NI_MAXHOST];
    if ((port && !parse_port(port, &address->port)) || length >= NI_MAXHOST)
        return error_set(error, GN_ERROR_USAGE,
                         "\"%.100s\" is not HOST:PORT, with a name or an IPv4 address and a port up to 65535",
                         text);
    snprintf(name, sizeof name, "%.*s", length, text);
    return length == 0 || resolve(name, &address->host, error);
}

AddressText address_text(Address address) {
    AddressText result;
    char host[INET_ADDRSTRLEN];
    inet_ntop(AF_INET, &address.host, host, sizeof host);
    snprintf(result.text, sizeof result.text, "%s:%u", host, address.port);
    return result;
}

bool address_is_local(Address address) {
    return address.host == htonl(INADDR_LOOPBACK);
}
