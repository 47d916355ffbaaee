/* A daemon in front of a stand-in, with those habits of a real game that the sandbox lacks. */
#pragma once

#include "bridge/bridge.h"

/* Change them only between requests. */
struct habits {
	bool foreign;	       /* no reply is in English */
	bool mumbles;	       /* every reply is the same */
	bool paused;	       /* the server's loop stands still */
	bool single_player;    /* the game has no save-all */
	bool no_riding;	       /* a ride command is acknowledged, and does nothing */
	const char *late_from; /* from the command with this in it on, replies are another's */
	const char *world_dir; /* if set, `state` names this one */
	unsigned drops;	       /* how many more kills leave an item behind */
	size_t lose;	       /* from 1: the connection closes at this request */
	bool lose_unrun;       /* before it has run, not after */
	const char *deaf_to;   /* it also closes at every command that has this in it */
};

struct relay {
	struct habits habits;
	_Atomic size_t requests;
	struct standin *standin;
	struct bridge *inner; /* the relay's own */
	struct server *server;
	struct bridge *bridge; /* to the relay */
	struct bridge *direct; /* past it */
};

struct relay *relay_new(struct habits habits);
void relay_free(struct relay *relay);
DEFINE_AUTOPTR(relay, relay_free)
