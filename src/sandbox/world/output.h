/* What players would have been shown, and the sandbox's own warnings. */
#pragma once

#include "sandbox/world/world.h"

#define OUTPUT_LIMIT 100000

struct output {
	int64_t tick;
	const char *command; /* interned, like the channel: "say", "title actionbar" */
	const char *channel; /* "chat", "title", "warning" */
	GPtrArray *targets;  /* of names, which it owns */
	char *text;
	char *raw_text;	     /* the message without its "<Server> "; NULL where that is `text` */
	struct nbt *payload; /* may be NULL */
	/* A list of compounds: text, and any of color, bold, italic and so on. May be NULL. */
	struct nbt *segments;
};

/* A new output with no targets, which the world owns. NULL, with ERROR_LIMIT, past the limit. */
struct output *output_add(struct world *world, const char *command, const char *channel,
			  const char *text, GError **error);
/* Adds the names of `players`, an array of struct entity, to its targets. */
void output_address(struct output *output, const GPtrArray *players);
/* Roughly the bytes that it takes. */
size_t output_memory(const struct output *output);
void output_free(struct output *output);
