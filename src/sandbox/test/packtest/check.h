/* `assert`, `await`, `fail` and `succeed`. A condition is run as that of `execute if`. */
#pragma once

#include "sandbox/test/packtest/session.h"

/* An `await` that is not over yet. */
struct wait {
	char *condition; /* as it was typed, with any "not"; NULL for a delay */
	struct command *command;
	struct kept_source source;
	int64_t until; /* the tick on which a delay ends */
};

extern const struct form packtest_check_forms[];

/* Fails, as a syntax error, if the command ends in a malformed `assert` or `await`. */
bool check_syntax(const struct sandbox *sandbox, const struct command *command, GError **error);
/* Tries the first wait again, and drops it if it is over. At the timeout, the test fails. */
bool check_retry(struct test_session *session, GError **error);
void wait_free(void *data);
