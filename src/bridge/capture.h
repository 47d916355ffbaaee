/* Records the live world as a local fork, and checks it against the acknowledgement. */
#pragma once

#include "bridge/bridge.h"
#include "fork/fork.h"

/* How many inline forks that nobody asked to keep are left; each has 8 MiB of records at most. */
#define STORE_RECENT_LIMIT 32

struct capture_request {
	struct snapshot_request snapshot; /* it must have a name */
	bool on_bridge;	   /* the game must also have it under that name, for the user to find */
	bool keep;	   /* if it comes inline, it is never removed to make room */
	bool allow_issues; /* bad records are left for the caller to report */
	const char *spare; /* the folder of a fork in use, which is never removed; may be NULL */
	/* If set, an inline fork replaces the one in this folder, and the state folder is not used.
	 */
	const char *inline_dir;
};

/*
 * Takes the entities inline where the daemon can send them, and otherwise from the game's files;
 * with `on_bridge`, the other way round. The mod rewrites its files when a name is used again, and
 * only the latest inline forks are kept, so copy a fork that has to last.
 *
 * `ack` is overwritten and is safe to clear. After a failure its `dir` is set if the game did
 * record a snapshot.
 */
struct fork *capture_fork(struct bridge *bridge, const struct capture_request *request,
			  struct snapshot_ack *ack, struct task *task, GError **error);

/* Reads a snapshot that is already acknowledged, with the same checks. */
struct fork *capture_load(const struct capture_request *request, const struct snapshot_ack *ack,
			  struct task *task, GError **error);

/* Whether the acknowledged folder is on this machine. If not, the error says what to do. */
bool capture_is_local(const struct snapshot_ack *ack, GError **error);
