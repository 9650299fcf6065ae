// --connect, for `render` and `play`.
#pragma once

#include "cli/host.h"

// Joins the server that the options name, with progress on stderr, and becomes the link of a HOST_CLIENT.
// On success the host has the whole world, its assets and the place's client scripts.
bool connect_host(Host *host, Error *error);
