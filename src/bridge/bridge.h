/*
 * The client of a bridge daemon, Python or Go. Calls block, one request at a time, until the reply,
 * the timeout or the task's cancellation. One thread at a time may use a bridge.
 *
 * Errors name the port. ERROR_NO_BRIDGE and ERROR_REFUSED mean that the request did not run. After
 * ERROR_REPLY_LOST or ERROR_CANCELLED it may have; the connection is then closed, so that a late
 * reply cannot answer another request, and the next call opens a new one.
 */
#pragma once

#include "base/task.h"

#define BRIDGE_DEFAULT_PORT 8765

struct bridge_options {
	unsigned port;	    /* 0: a discovered Go daemon's, or else the default */
	const char *target; /* may be NULL */
	double timeout;	    /* seconds for one reply; 0: what suits the method */
};

struct bridge_state {
	char *level_name, *world_dir; /* NULL if the daemon did not say */
	int64_t players;
};

/* Finds the daemon's address and token, but sends nothing. It copies the options. */
struct bridge *bridge_new(const struct bridge_options *options, GError **error);
void bridge_free(struct bridge *bridge);

typedef struct bridge bridge_ptr;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(bridge_ptr, bridge_free)

unsigned bridge_port(const struct bridge *bridge);

/* The game's reply, its lines joined with "\n". A command that the game refuses is no error. */
char *bridge_command(struct bridge *bridge, const char *command, struct task *task, GError **error);

bool bridge_state(struct bridge *bridge, struct bridge_state *state, struct task *task,
		  GError **error);
void bridge_state_clear(struct bridge_state *state);
