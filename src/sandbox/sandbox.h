/* A world with datapacks, on which commands, functions and ticks run. It belongs to one thread. */
#pragma once

#include "base/task.h"
#include "sandbox/datapack/packs.h"
#include "sandbox/world/entity.h"

/* The limits hold for one top-level command or function, with all that it calls. */
#define SANDBOX_COMMAND_LIMIT 1000000
#define SANDBOX_DEPTH_LIMIT 65536

enum unsupported_policy {
	UNSUPPORTED_WARN,
	UNSUPPORTED_IGNORE,
	UNSUPPORTED_ERROR
};

struct selector;

struct sandbox {
	struct world *world;
	struct packs *packs;
	enum unsupported_policy unsupported;
	GHashTable *unmodelled; /* a set of what was met and not modelled, such as "loot" */
	GPtrArray *feedback;	/* if set, it gets the game's replies, as strings for it to free */
	struct task *task;	/* may be NULL; cancelling it is a hard error */
	char *failed_command;	/* the innermost command of the last hard error */
	bool stepping;		/* a `tick step` or `tick sprint` is under way */
	GRand *random;		/* seeded by the world, and owned by the engine */
	struct engine *engine;	/* private to sandbox/command */

	/* Advancements reach the commands, which are a later layer, through these two. */
	bool (*run_function)(struct sandbox *sandbox, const char *id, bool is_tag,
			     struct entity *self, GError **error);
	/* The entities that a selector picks as and at `self`, for the caller to unref. */
	GPtrArray *(*select)(struct sandbox *sandbox, struct entity *self,
			     const struct selector *selector, GError **error);
};

struct outcome {
	bool success;
	int32_t result;
};

/*
 * Reports that something is not modelled. It fails under UNSUPPORTED_ERROR, or at the output limit.
 */
bool sandbox_unsupported(struct sandbox *sandbox, const char *what, GError **error);
