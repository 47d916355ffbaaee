/* Tells when a test has waited for entities to move, which they do only in the game. */
#pragma once

#include "sandbox/test/packtest/session.h"

/* Adds a cause if the game's physics or AI could have changed whether the condition holds. */
void movement_check(struct test_session *session, const char *condition, bool held);
