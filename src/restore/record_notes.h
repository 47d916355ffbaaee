/* A list of messages about records. It keeps the first few and counts the rest. */
#pragma once

#include "fork/fork.h"

#define RECORD_NOTES_SHOWN 20

struct record_notes {
	GPtrArray *lines; /* where they go; borrowed */
	size_t count;
};

/* Counts one more message. Returns true if the caller should add its line. */
bool record_notes_reserve(struct record_notes *list);

/* Adds "index 3 (line 4, minecraft:pig): TEXT", if it is among those shown. */
void record_notes_add(struct record_notes *list, const struct fork *fork, size_t index,
		      const char *format, ...) G_GNUC_PRINTF(4, 5);

/* Adds "and 7 more WHAT", if any were left out. */
void record_notes_close(struct record_notes *list, const char *what);
