/* The functions that wait for a tick. No operation scans them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct scheduled {
	const char *id; /* of a function, or of a function tag; as in registry/id.h */
	bool is_tag;
	int64_t due;
	uint64_t order; /* set by schedule_add: of those due together, the first added runs first */
};

struct schedule *schedule_new(void);
void schedule_free(struct schedule *schedule);

/* As in the game, there is at most one entry for an id and a tick. */
void schedule_add(struct schedule *schedule, struct scheduled entry);
/* Returns how many entries that removed. */
guint schedule_cancel(struct schedule *schedule, const char *id, bool is_tag);
/* Removes the next to run, unless it is due after `now`. */
bool schedule_take(struct schedule *schedule, int64_t now, struct scheduled *entry);

size_t schedule_count(const struct schedule *schedule);
/* Returns every struct scheduled in the order in which they will run, for the caller to unref. */
GArray *schedule_list(const struct schedule *schedule);
