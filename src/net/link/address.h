// Where a server listens.
#pragma once

#include "base/error.h"

enum { DEFAULT_PORT = 27460 };

typedef struct Address {
    uint32_t host; // IPv4, in network order
    uint16_t port;
} Address;

typedef struct AddressText {
    char text[sizeof "255.255.255.255:65535"];
} AddressText;

// Reads HOST:PORT, where either part may be left out for 127.0.0.1 and DEFAULT_PORT. Fails with
// GN_ERROR_USAGE for another form, and with GN_ERROR_INPUT for a name that does not resolve.
bool address_parse(const char *text, Address *address, Error *error);
AddressText address_text(Address address);
// Whether the host is 127.0.0.1.
bool address_is_local(Address address);
