// Runs a place's server scripts, and shares its world with whoever joins.
#pragma once

#include <signal.h>

#include "net/link/address.h"
#include "session/session.h"

typedef struct Service Service;

// Loads the place and listens on ADDR:PORT, or on 127.0.0.1 if `listen` is null. The caller closes the
// result.
Service *service_open(const SessionDesc *desc, const char *listen, Error *error);
// Null is allowed.
void service_close(Service *service);
Address service_address(const Service *service);

// Ticks 60 times a second until `*stop` is set. Players' comings and goings, and the script errors that it
// outlives, are noted in the log.
bool service_run(Service *service, const volatile sig_atomic_t *stop, Error *error);
