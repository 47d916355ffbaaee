/* Says what the world holds where a condition looked, for the message of a failure. */
#pragma once

#include "sandbox/test/packtest/session.h"

/* Says what the world has where a parsed condition looks, for the caller to free; may be NULL. */
char *found_describe(struct test_session *session, const struct command *condition,
		     const struct source *source);
/* Returns the chat lines since the test began, borrowed, to unref. `receivers` may be NULL. */
GPtrArray *found_chat(const struct test_session *session, const GPtrArray *receivers);
/* Returns a watch on the score, storage or block that a condition tests, or else NULL. */
struct watch *found_watch(const struct test_session *session, const struct command *condition,
			  const struct source *source);
