/*
 * The client of a bridge daemon, Python or Go. Calls block, one request at a time, until the reply,
 * the timeout or the task's cancellation. One thread at a time may use a bridge.
 *
 * Errors name the port. ERROR_NO_BRIDGE and ERROR_REFUSED mean that the request did not run. After
 * ERROR_REPLY_LOST or ERROR_CANCELLED it may have; the connection is then closed, so that a late
 * reply cannot answer another request, and the next call opens a new one.
 *
 * Only ERROR_REFUSED is a refusal. A daemon that is not ready yet is waited for briefly, and is
 * then ERROR_NO_BRIDGE. After ERROR_OUT_OF_STEP the request may have run, and no reply can be
 * believed until the daemon is restarted. Its message says so; stop, and do not try again.
 */
#pragma once

#include "base/task.h"

#define BRIDGE_DEFAULT_PORT 8765

struct json_object;

/* Answers one request, as a result for the caller to free, with no socket in between. */
typedef struct json_object *bridge_direct_fn(void *lab, const char *method,
					     struct json_object *params, const struct task *task,
					     GError **error);

struct bridge_options {
	unsigned port;	    /* 0: a discovered Go daemon's, or else the default */
	const char *target; /* may be NULL */
	double timeout;	    /* seconds for one reply; 0: what suits the method */
	char **path_map; /* each is GAME_DIR=LOCAL_DIR, as path_map_check passes it; may be NULL */
	bool own_lab;	 /* the port is that of a lab in this process, so nothing is discovered */
	bridge_direct_fn *direct_call; /* if set, calls go to it instead, and have no timeout */
	void *lab;		       /* for direct_call; it outlives the last call */
};

struct bridge_state {
	char *level_name, *world_dir; /* NULL if the daemon did not say */
	char *local_world_dir;	      /* where a path map puts that folder; NULL if none does */
	int64_t players;
	int64_t tick; /* the server's loop, which counts on while frozen; -1 if it did not say */
	bool sandbox; /* it is the built-in lab, so a verdict from it is a rehearsal */
};

/* Finds the daemon's address and token, but sends nothing. It copies the options. */
struct bridge *bridge_new(const struct bridge_options *options, GError **error);
void bridge_free(struct bridge *bridge);
DEFINE_AUTOPTR(bridge, bridge_free)

unsigned bridge_port(const struct bridge *bridge);

/* Whether any of the game's paths could be mapped to another on this machine. */
bool bridge_maps_paths(const struct bridge *bridge);

/* The game's reply, its lines joined with "\n". A command that the game refuses is no error. */
char *bridge_command(struct bridge *bridge, const char *command, struct task *task, GError **error);

/* For undoing a change when the daemon is out of step: the command runs, whatever comes back. */
void bridge_command_unconfirmed(struct bridge *bridge, const char *command);

bool bridge_state(struct bridge *bridge, struct bridge_state *state, struct task *task,
		  GError **error);
void bridge_state_clear(struct bridge_state *state);

/* Empties the world. Only the built-in lab can. */
bool bridge_reset(struct bridge *bridge, struct task *task, GError **error);

/*
 * Whether the request for this command is within the daemon's limit. A longer one is refused. A
 * lab in another process gets its higher limit once bridge_state has shown what it is.
 */
bool bridge_command_fits(const struct bridge *bridge, const char *command);

/* Whether every daemon takes it as a snapshot's name: a letter, then up to 63 of A-Za-z0-9_-. */
bool bridge_name_is_valid(const char *name);
bool bridge_check_name(const char *name, GError **error);

struct snapshot_request {
	const char *name, *dimension; /* NULL leaves the choice to the mod */
	double radius;		      /* around a player; 0 means every entity */
	bool leave_ticks;	      /* for bridge_fork: the daemon is not to freeze or unfreeze */
};

/* What the daemon claims. `dir` has been through the path map; the other strings may be NULL. */
struct snapshot_ack {
	char *name, *dir, *dimension, *order_hash;
	char *game_dir;		/* `dir` as the game named it, if the path map changed it */
	int64_t entities, tick; /* -1 if it did not say */
	bool came_inline;	/* `dir` is not the game's, but under the user's state folder */
	bool radius_dropped;	/* the daemon takes no radius, or the lab has no player */
};

/* Like the other acknowledgements, `ack` is overwritten, and is safe to clear after a failure. */
bool bridge_snapshot(struct bridge *bridge, const struct snapshot_request *request,
		     struct snapshot_ack *ack, struct task *task, GError **error);
void snapshot_ack_clear(struct snapshot_ack *ack);

/* Where the daemon did not say, a string other than the name is NULL, and a number -1. */
struct snapshot_entry {
	char *name, *dir, *order_hash, *dimension;
	int64_t entities, tick, created_at;
};

/* Of struct snapshot_entry, which the array frees. */
GPtrArray *bridge_snapshots(struct bridge *bridge, struct task *task, GError **error);

/* Only the Python daemon has the remaining methods. The paths that they take are on its machine. */

/* False if it is known to have none of them. */
bool bridge_may_fork(const struct bridge *bridge);

struct fork_ack {
	struct snapshot_ack snapshot;
	char *world_copy; /* NULL if none was made */
	int64_t files, bytes;
};

/* A snapshot and a copy of the world. By default the daemon freezes, and then unfreezes. */
bool bridge_fork(struct bridge *bridge, const struct snapshot_request *request,
		 struct fork_ack *ack, struct task *task, GError **error);
void fork_ack_clear(struct fork_ack *ack);

struct restore_request {
	const char *dir;
	bool apply;		      /* if not, a dry run */
	const char *expect_world_dir; /* the daemon wants it before it applies */
};

struct restore_ack {
	char *verdict; /* ok, failed, unverified or dry-run */
	int64_t records, issued;
};

/* The daemon's own restore, all in one call. */
bool bridge_restore(struct bridge *bridge, const struct restore_request *request,
		    struct restore_ack *ack, struct task *task, GError **error);
void restore_ack_clear(struct restore_ack *ack);

struct order_ack {
	bool match;
	char *expected, *actual;
};

/* Compares the hash that a fork's meta.json claims with the live world's. */
bool bridge_order(struct bridge *bridge, const char *dir, struct order_ack *ack, struct task *task,
		  GError **error);
void order_ack_clear(struct order_ack *ack);
