/* The lab behind a daemon that can fall out of step, run on Windows, or send entities inline. */
#pragma once

#include "lab/lab.h"
#include "tests/bridge/script.h"

/* Set the options between requests. Its files are in lab/. */
struct daemon {
	struct lab *lab;
	unsigned port;
	int late;	      /* so many requests time out, and each puts the replies one behind */
	const char *stall_on; /* the first request with this method or command is late */
	bool windows;	      /* the game calls its folder F:\Lab */
	bool too_large;	      /* it refuses `entities` */
	bool single_player;   /* the game has no save-all */
	GQueue replies;
	char *root;
};

/* With `go`, it is announced and has the `entities` method. Otherwise it has `fork`. */
struct daemon *daemon_new(bool go);
void daemon_free(struct daemon *daemon);
DEFINE_AUTOPTR(daemon, daemon_free)

/* Runs a command in the game, past the daemon, and asserts that the reply has `part`. */
void daemon_assert_game(struct daemon *daemon, const char *command, const char *part);
