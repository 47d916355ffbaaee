/* UUIDs, in the lower-case 8-4-4-4-12 form that the game prints. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define UUID_LENGTH 36

struct uuid {
	uint64_t high, low;
};

/* Returned by value, so that uuid_format(id).text can be an argument. */
struct uuid_text {
	char text[UUID_LENGTH + 1];
};

/* Takes only the form that uuid_format gives back unchanged. */
bool uuid_parse(const char *text, size_t length, struct uuid *uuid);
/* As in Java, the case is free and a group may lack its leading zeros: 0-0-0-0-1. */
bool uuid_parse_loose(const char *text, struct uuid *uuid);
struct uuid_text uuid_format(struct uuid uuid);

/* For a GHashTable whose keys point at a struct uuid. */
guint uuid_hash(gconstpointer uuid);
gboolean uuid_equal(gconstpointer a, gconstpointer b);
