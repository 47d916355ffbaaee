/*
 * The lab, on a thread of its own, passing for a real daemon: it does not say that it is a sandbox,
 * logs each request and can have faults.
 */
#pragma once

#include "lab/lab.h"

#define STANDIN_LEVEL_NAME LAB_LEVEL_NAME

struct standin_options {
	const char *dir;   /* a snapshot goes to DIR/snapshots/NAME; the world is DIR/world */
	const char *token; /* if set, it acts as the Go daemon: only then is `dimension` heeded */

	/* Faults. */
	const char *refuse_uuid;
	size_t drop_summon;  /* from 1: this summon runs, but the connection closes with no reply */
	size_t drop_request; /* the same, counting requests of any kind */
	bool no_output;	     /* like a mod that returns none of the game's replies */
};

/* Serves on a free port until it is freed. It copies the options. */
struct standin *standin_new(const struct standin_options *options, GError **error);
void standin_free(struct standin *standin);
DEFINE_AUTOPTR(standin, standin_free)

unsigned standin_port(const struct standin *standin);

/* The requests since the last take, a line each: `command {"command":"tick query"}`. */
char *standin_take_log(struct standin *standin);

/* Answers a request if it only tests that the daemon is in step. Those are not logged or counted.
 */
bool standin_answer_probe(const struct wire_request *request, GString *reply);
