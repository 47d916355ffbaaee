/* The inside of a lab, for its methods. To add one, list it in methods.c. */
#pragma once

#include "base/folder.h"
#include "base/json.h"
#include "fork/fork.h"
#include "lab/lab.h"
#include "sandbox/sandbox.h"

#define LAB_INSTANCE "server"

struct lab {
	struct lab_options options; /* less its strings and its task */
	struct server *server;
	GMutex lock; /* held by whoever is being answered, over a socket or by the shortcut */
	struct watchdog *watchdog;
	struct sandbox *sandbox;
	int64_t seed; /* that a reset goes back to */
	temp_folder *temporary;
	char *world_dir, *snapshots_dir;
	gint64 started;	      /* monotonic time */
	int64_t loops;	      /* the `tick` that the next `state` reports, steps aside */
	int64_t counted_time; /* the game time that `loops` has taken in */
	GHashTable *warned;   /* the lines that options.warn has had */
	GPtrArray *warnings;  /* those of the request under way */
};

/* Fills in `result`. Failing makes the reply an error, which must mean that nothing changed. */
typedef bool lab_method(struct lab *lab, json_object *params, json_object *result, GError **error);

lab_method method_status, method_capabilities, method_state;
lab_method method_command, method_command_output;
lab_method method_snapshot, method_snapshots;
lab_method method_order, method_restore;
lab_method method_reset, method_assert;

/* The methods' names, as a new array. */
json_object *lab_method_names(void);

/* Begins a result as the mod does, with its type and the time. */
void lab_begin_result(json_object *result, const char *type);

/* `data` is a struct lab, so that this suits a schema policy. */
void lab_warn(const char *line, void *data);
void lab_warn_all(struct lab *lab, const GPtrArray *lines);

/* As lab_call, for a method that calls others: their warnings join those of its own request. */
json_object *lab_dispatch(struct lab *lab, const char *method, json_object *params, GError **error);

/*
 * In a strict lab, takes out each entity of an unknown type from `first` on in the tick list, with
 * all that it rides or carries, and fails if there was one.
 */
bool lab_reject_unknown_types(struct lab *lab, struct world *world, guint first, GError **error);

/* For g_free: that name for a snapshot, or another if it would replace the fork or a recording. */
char *lab_safe_name(const struct lab *lab, const struct fork *fork, const char *name);

/* Takes a snapshot under such a name, and loads it. */
struct fork *lab_live_fork(struct lab *lab, const struct fork *fork, const char *name,
			   GError **error);
