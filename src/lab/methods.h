/* What the lab's methods share. To add a method, list it in the table at the end of its file. */
#pragma once

#include "base/folder.h"
#include "base/json.h"
#include "lab/lab.h"
#include "sandbox/sandbox.h"

#define LAB_INSTANCE "server"

struct lab {
	struct lab_options options; /* without its strings and its task */
	struct server *server;
	GMutex lock; /* held by whoever is being answered, over a socket or by a direct call */
	struct watchdog *watchdog;
	struct sandbox *sandbox;
	int64_t seed; /* that a reset goes back to */
	temp_folder *temporary;
	char *world_dir, *snapshots_dir;
	gint64 started;	      /* monotonic time */
	int64_t loops;	      /* the `tick` that `state` reports; see count_loops */
	int64_t counted_time; /* the game time when `loops` was last updated */
	GHashTable *warned;   /* the lines that were already passed to options.warn */
	GPtrArray *warnings;  /* those of the request under way */
};

struct method {
	const char *name; /* NULL ends a table */
	/* Fills in `result`. A failure makes the reply an error, and must change nothing. */
	bool (*answer)(struct lab *lab, json_object *params, json_object *result, GError **error);
};

extern const struct method status_methods[], command_methods[], snapshot_methods[],
	restore_methods[], testing_methods[];

/* Returns the names of all methods, followed by NULL, for the caller to unref. */
GPtrArray *lab_method_names(void);

/* Begins a result as the mod does, with its type and the time. */
void lab_begin_result(json_object *result, const char *type);

/* `data` is a struct lab, so that this suits a schema policy. */
void lab_warn(const char *line, void *data);
void lab_warn_all(struct lab *lab, const GPtrArray *lines);

/* This is lab_call for a method that calls others, whose warnings join its own. */
json_object *lab_dispatch(struct lab *lab, const char *method, json_object *params, GError **error);

/*
 * In a strict lab, takes out each entity of an unknown type from `first` on in the tick list, with
 * all that it rides or carries, and fails if there was one.
 */
bool lab_reject_unknown_types(struct lab *lab, struct world *world, guint first, GError **error);

/* A request's parameters. A null is an absent one; one of another type is an error. */
enum param_kind {
	PARAM_TEXT,   /* const char *, borrowed */
	PARAM_SWITCH, /* bool */
	PARAM_AMOUNT, /* double, 0 or more */
	PARAM_OBJECT, /* json_object *, borrowed */
	PARAM_LIST,   /* likewise */
};

struct param {
	const char *key;
	enum param_kind kind;
	void *value; /* left alone if it is absent */
	bool required;
};

bool params_read(json_object *params, const struct param *table, size_t count, GError **error);
#define PARAMS_READ(params, table, error) params_read(params, table, G_N_ELEMENTS(table), error)
