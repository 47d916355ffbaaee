/* A world with datapacks, on which commands, functions and ticks run. It belongs to one thread. */
#pragma once

#include "base/task.h"
#include "sandbox/datapack/packs.h"
#include "sandbox/world/entity.h"

/* For one top-level command, scheduled function or tick function, with all that it calls. */
#define SANDBOX_COMMAND_LIMIT 1000000
#define SANDBOX_DEPTH_LIMIT 65536

enum unsupported_policy {
	UNSUPPORTED_WARN,
	UNSUPPORTED_IGNORE,
	UNSUPPORTED_ERROR
};

struct sandbox {
	struct world *world;
	struct packs *packs;
	enum unsupported_policy unsupported;
	GHashTable *unmodelled; /* a set of what was met and not modelled, such as "loot" */
	GPtrArray *feedback;	/* if set, it gets the game's replies, as strings for it to free */
	struct task *task;	/* may be NULL; cancelling it is a hard error */
	char *failed_command;	/* the innermost command of the last hard error */
	bool stepping;		/* a `tick step` or `tick sprint` is under way */
	struct engine *engine;	/* private to this folder */
};

/* Takes over both. Steve is the caller's to add, with player_join. */
struct sandbox *sandbox_new(struct world *world, struct packs *packs);
void sandbox_free(struct sandbox *sandbox);
/* Takes over a new world, of the same version, in place of the old one. */
void sandbox_set_world(struct sandbox *sandbox, struct world *world);

typedef struct sandbox sandbox_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sandbox_t, sandbox_free)

struct outcome {
	bool success;
	int32_t result;
};

/*
 * Each returns false on a hard error, which names any function's file and line. A soft failure,
 * such as a selector that matches nothing, is only an outcome without success.
 */

/* As the server, at the overworld's origin. A leading slash is fine; `outcome` may be NULL. */
bool sandbox_command(struct sandbox *sandbox, const char *text, struct outcome *outcome,
		     GError **error);
/* A function, or every function of a tag, run as and at `self`, or for NULL as the server. */
bool sandbox_function(struct sandbox *sandbox, const char *id, bool is_tag, struct entity *self,
		      GError **error);

/* Says, as the policy has it, that something is not modelled. False only under UNSUPPORTED_ERROR.
 */
bool sandbox_unsupported(struct sandbox *sandbox, const char *what, GError **error);
