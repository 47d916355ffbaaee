/* How a session finds an entity on its two sides. */
#pragma once

#include "fork/fork.h"
#include "ui/session/side.h"

struct session;

/* Returns a record together with its partner on the other side. */
struct row_entity session_entity(const struct session *session, enum side side, uint32_t index);
/* Looks for a uuid on this side, and then on the other. */
struct row_entity session_find(const struct session *session, enum side side, struct uuid uuid);
/* Returns an entity's record on one side, or NULL. */
const struct record *session_record(const struct session *session, struct row_entity entity,
				    enum side side);
/* Returns the uuid of an entity that some side has: A's, or else B's. For g_free. */
char *session_uuid(const struct session *session, struct row_entity entity);
/* Returns how far apart an entity's two sides are, or -1 if either lacks the vector. */
double session_distance(const struct session *session, struct row_entity entity, bool velocity);
