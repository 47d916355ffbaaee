/* Prepares the place of a test: its environment, its template, and the barriers around it. */
#pragma once

#include "sandbox/test/packtest/session.h"

/* Sets up the environment, the template and the barriers around it, and sets the session's size. */
bool area_prepare(struct test_session *session, GError **error);
/* Whether the entity is in the area or its barriers. */
bool area_contains(const struct test_session *session, const struct entity *entity);
