/* A world with datapacks, on which commands, functions and ticks run. It belongs to one thread. */
#pragma once

#include "base/task.h"
#include "sandbox/datapack/packs.h"
#include "sandbox/world/entity.h"

/* The limits hold for one top-level command or function, with all that it calls. */
#define SANDBOX_COMMAND_LIMIT 65536 /* unless the game rule is set; the rest are dropped */
#define SANDBOX_FORK_LIMIT 4000000  /* sources and store targets of each `execute` under way */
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
	GHashTable *missing;	/* a set of messages, such as "unknown function demo:gone" */
	GPtrArray *warnings;   /* of lines, with no repeats: what a passing run should still tell */
	char *failure;	       /* why the function line under way failed alone, or NULL */
	GPtrArray *feedback;   /* if set, it gets the game's replies, as strings for it to free */
	struct task *task;     /* may be NULL; cancelling it is a hard error */
	char *failed_command;  /* the innermost command of the last hard error */
	GPtrArray *observers;  /* sandbox/command/observer.h; NULL while there is none */
	bool stepping;	       /* a `tick step` or `tick sprint` is under way */
	GRand *random;	       /* seeded by the world, and owned by the engine */
	struct engine *engine; /* private to sandbox/command */

	/* Advancements and loot reach the commands, which are a later layer, through these. */
	bool (*run_function)(struct sandbox *sandbox, const char *id, bool is_tag,
			     struct entity *self, GError **error);
	/* The entities that a selector picks as and at `self`, for the caller to unref. */
	GPtrArray *(*select)(struct sandbox *sandbox, struct entity *self,
			     const struct selector *selector, GError **error);
	/* Gives text as an item stores it, to free. It is resolved for `self`, unless that is NULL.
	 */
	struct nbt *(*store_text)(struct sandbox *sandbox, struct entity *self,
				  const struct nbt *component, GError **error);
};

struct outcome {
	bool success;
	bool absent; /* sandbox_command got no outcome, as from a function with no `return` */
	int32_t result;
};

/*
 * Reports that something is not modelled. It fails under UNSUPPORTED_ERROR, or at the output limit.
 */
bool sandbox_unsupported(struct sandbox *sandbox, const char *what, GError **error);

/* Adds a line to `warnings`, unless it is there already or there are very many. */
void sandbox_warn(struct sandbox *sandbox, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns a warning for each message in `missing`, sorted. The caller unrefs the array. */
GPtrArray *sandbox_missing_warnings(const struct sandbox *sandbox);

/*
 * Lets a command fail alone, if the game would: it clears an ERROR_COMMAND or ERROR_NOT_FOUND,
 * keeps its message as `failure`, and notes the second kind in `missing`. Any other error, and a
 * write to a player, stays set, and the result is false.
 */
bool sandbox_absorb_failure(struct sandbox *sandbox, GError **error);
