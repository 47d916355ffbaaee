/* Finds the reasons for which a test's result cannot be trusted. */
#pragma once

#include "sandbox/test/packtest/session.h"

/* Something that a load function lacks. It affects the tests that use the same namespaces. */
struct load_cause {
	char *cause;
	GHashTable *namespaces; /* a set, each with its colon, of the functions that it ran */
};

/* Makes the test unsupported, for this reason. */
void causes_add(struct test_session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Forgets what the sandbox has met and called so far. */
void causes_reset(struct sandbox *sandbox);
/* Returns an empty array of struct load_cause, for the caller to unref. */
GPtrArray *causes_new_loads(void);
/* Runs the load functions and the first tick, and adds what they lack to `loads`. */
bool causes_load(struct sandbox *sandbox, GPtrArray *loads, GError **error);
/* Gives the result what the test has met, and the causes of the loads that it rests on. */
void causes_finish(struct test_session *session);
