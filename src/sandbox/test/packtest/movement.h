/* Tells when a test has waited for entities to move or blocks to act, as only the game's do. */
#pragma once

#include "sandbox/test/packtest/session.h"

/* Adds a cause if the game's physics, AI, drops or blocks could have changed whether the condition
 * holds.
 */
void movement_check(struct test_session *session, const char *condition, bool held);
