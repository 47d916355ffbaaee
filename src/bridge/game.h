/* What only the game's replies to commands can tell, in whichever language it speaks. */
#pragma once

#include "bridge/bridge.h"

/* A server that lags answers late, but still counts a loop between two answers this far apart. */
#define PAUSE_TIME (1500 * G_TIME_SPAN_MILLISECOND)
#define PAUSE_ADVICE \
	"in single player close the game menu, and on a server have a player join or set " \
	"pause-when-empty-seconds=0 in server.properties"

/*
 * The tick state as it was first found. Zero it to start. No `tick` command is ever cancelled, or
 * it could land after the one that undoes it. A game that will not do as it is told, or whose
 * replies tell nothing, is ERROR_UNSUPPORTED.
 */
struct tick_state {
	char *first_reply;  /* the first line of the first `tick query` */
	char *frozen_reply; /* how this game says that it is frozen; NULL while that is not known */
	bool touched;	    /* a freeze or an unfreeze has been sent */
};

/* Asks, and changes nothing. Only in English does that make the state known. */
bool tick_state_query(struct tick_state *ticks, struct bridge *bridge, GError **error);

/*
 * After the query, makes the state known in any language. If it was not known yet, this freezes the
 * game to hear its words and unfreezes only one that was running. It can be repeated after a lost
 * reply.
 */
bool tick_state_learn(struct tick_state *ticks, struct bridge *bridge, GError **error);

/* False also while it is not known. */
bool tick_state_was_frozen(const struct tick_state *ticks);

/* Freezes or unfreezes the game, and asks whether that worked. The state must be known. */
bool tick_state_set(struct tick_state *ticks, struct bridge *bridge, bool frozen, GError **error);

/*
 * Sets the state that was first found, if anything has been sent that could change it. A daemon
 * that is out of step is sent the command all the same, but the result is then false.
 */
bool tick_state_put_back(struct tick_state *ticks, struct bridge *bridge, GError **error);

/* What the user should do if the state could not be put back. */
const char *tick_state_remedy(const struct tick_state *ticks);

void tick_state_clear(struct tick_state *ticks);
DEFINE_AUTO(tick_state, tick_state_clear)

/*
 * Sends `save-all flush`. *exists is false if the game has no such command, as in single player.
 * `reply` may be NULL; it gets the game's words, for the caller to free.
 */
bool game_save_all(struct bridge *bridge, bool *exists, char **reply, struct task *task,
		   GError **error);

/* These know only English, so a false result never proves that a command succeeded. */
bool reply_is_refusal(const char *reply);
bool reply_is_failed_command(const char *reply); /* a refusal, or a command that had no effect */
bool reply_is_failed_mount(const char *reply);	 /* for the reply to `ride ... mount` */
