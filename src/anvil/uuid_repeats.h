/* The uuids that several entities of a save share, as they do after chunks have been copied. */
#pragma once

#include "fork/write.h"

struct uuid_holder {
	const char *type; /* interned */
	double pos[3];
};

struct uuid_repeat {
	struct uuid uuid;
	GArray *holders; /* of struct uuid_holder, in storage order; at least two */
};

/* Zero it to start. */
struct uuid_repeats {
	GPtrArray *list;  /* of struct uuid_repeat, in the order found; NULL until one is added */
	GHashTable *seen; /* private */
};

/*
 * Notes a stack: an entity and all that ride it. False if one of its uuids was met before. With
 * `skip` the caller leaves such a stack out, so its other uuids are still free afterwards.
 */
bool uuid_repeats_add(struct uuid_repeats *repeats, const struct fork_entry *stack, size_t count,
		      bool skip);
size_t uuid_repeats_count(const struct uuid_repeats *repeats);
void uuid_repeats_clear(struct uuid_repeats *repeats);
