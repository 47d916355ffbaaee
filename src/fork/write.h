/* Writes a fork as the mod does. Each file appears whole or not at all, and meta.json last. */
#pragma once

#include "fork/fork.h"

struct fork_entry {
	struct uuid uuid;
	const char *type;
	double pos[3];
	double vel[3]; /* left out unless it is finite */
	float yaw, pitch;
	const char *nbt;
	const struct uuid *vehicle; /* NULL unless it rides */
	const struct uuid *passengers;
	size_t passenger_count;
};

/* Creates the folder if need be. A fork that is there is replaced when the writer finishes. */
struct fork_writer *fork_writer_new(const char *dir, GError **error);
bool fork_writer_add(struct fork_writer *writer, const struct fork_entry *entry, GError **error);
/* The same for a record that is JSON already, with no line end and with the right `order`. */
bool fork_writer_add_line(struct fork_writer *writer, const char *uuid, const char *line,
			  GError **error);

/* The writer ignores `json`, `order_hash` and `entities` in `meta`, and computes its own. */
bool fork_writer_finish(struct fork_writer *writer, const struct fork_meta *meta, GError **error);

/* Returns the orderHash of a finished fork, borrowed from the writer. */
const char *fork_writer_hash(const struct fork_writer *writer);

/* Unless it was finished, nothing that it wrote is left. */
void fork_writer_free(struct fork_writer *writer);
DEFINE_AUTOPTR(fork_writer, fork_writer_free)
