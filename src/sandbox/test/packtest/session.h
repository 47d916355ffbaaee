/* The state of one PackTest test while it runs. It is private to this folder. */
#pragma once

#include "sandbox/command/engine.h"
#include "sandbox/test/packtest/directives.h"
#include "sandbox/test/packtest/packtest.h"
#include "sandbox/test/watch.h"

/* A source that outlasts a tick, in which its executor may be removed and freed. */
struct kept_source {
	struct source source;
	struct uuid self;
};

struct test_session {
	struct function_text *text; /* NULL if the test cannot be read */
	GPtrArray *load_causes;
	struct sandbox *sandbox;
	struct packtest_result *result;
	const struct tracing *tracing;
	struct directives directives;
	struct cell_pos corner; /* of the test's area */
	double size[3];
	struct watch *watch; /* on what a failed condition looked at, or NULL */
	GPtrArray *hints;    /* set only while a failed test runs again */
	int64_t tick;	     /* how many have run since the test began */
	unsigned line;	     /* of the test's command that is running, or being awaited */
	guint first_output;  /* the outputs before this one are not the test's */
	GQueue waits;	     /* of struct wait */
	bool lacks_output;   /* of a command block, as that second run found */
	bool jumped;	     /* a dummy has, and would then have moved in the game */
	bool ended;	     /* by `succeed` or by a failure */
};

/* Returns an empty world that is as lenient as the game. */
struct world *session_world(const struct version *version);
/* Runs the test that result->id names, in a new world. False only if the task is cancelled. */
bool session_run_test(struct sandbox *sandbox, const struct tracing *tracing,
		      struct packtest_result *result, GError **error);
/* Ends the test as failed, unless it has ended already. */
void session_fail(struct test_session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
struct kept_source source_keep(const struct source *source);
/* An executor that has left the world is dropped. */
struct source source_restore(const struct world *world, const struct kept_source *kept);
