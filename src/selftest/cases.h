/* The self-test's sample forks, and the cases that use them. */
#pragma once

#include "bridge/bridge.h"

/* Writes base, twin, swapped, moved, retyped, shorn, lying and broken into `dir`. */
bool samples_write(const char *dir, GError **error);

#define CASE_PARTS 8

struct selftest_case {
	const char *name;

	/* Either a command line, run in the samples' folder, and its exit status... */
	const char *arguments;
	bool connects; /* it gets the bridge's --api-port */
	int status;
	/* ...or a call of the client, which describes its result. */
	char *(*call)(struct bridge *bridge, const char *dir, struct task *task, GError **error);

	bool new_game; /* it begins with an empty game, which turns down `refused_uuid` */
	const char *refused_uuid;

	/* Parts that must appear, in this order; any run of spaces counts as one. */
	const char *prints[CASE_PARTS];
	const char *sends[CASE_PARTS];	     /* of the bridge's log */
	const char *never_sends[CASE_PARTS]; /* "" means that it sends nothing at all */
};

/* They run in order, and each finds the game as the one before left it. */
extern const struct selftest_case selftest_cases[];
extern const size_t selftest_case_count;
