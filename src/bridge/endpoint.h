/* Where the daemon listens. The Go daemon announces itself; the Python daemon does not. */
#pragma once

#include "base/error.h"

struct endpoint {
	char *host; /* a numeric loopback address, as a URL spells it */
	unsigned port;
	char *token;  /* NULL unless a Go daemon announced this very address */
	char *origin; /* the file or variable that announced it, or NULL */
};

/* A port of 0 takes the announced daemon, or else the default port. Clear it either way. */
bool endpoint_find(struct endpoint *endpoint, unsigned port, GError **error);
/* That port on loopback, whatever is announced. */
void endpoint_plain(struct endpoint *endpoint, unsigned port);
void endpoint_clear(struct endpoint *endpoint);
