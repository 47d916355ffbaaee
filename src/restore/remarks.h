/* Lines about records, of which a fork can earn a million: the first few, then a count. */
#pragma once

#include "fork/fork.h"

#define REMARKS_SHOWN 20

struct remarks {
	GPtrArray *lines; /* where they go; borrowed */
	size_t count;
};

/* Counts one more. True if it is among those shown, and so for the caller to add. */
bool remarks_admit(struct remarks *remarks);

/* Adds "index 3 (line 4, minecraft:pig): TEXT", if it is among those shown. */
void remarks_add(struct remarks *remarks, const struct fork *fork, size_t index, const char *format,
		 ...) G_GNUC_PRINTF(4, 5);

/* Adds "and 7 more WHAT", if any were left out. */
void remarks_close(struct remarks *remarks, const char *what);
