#include "ui/session/entities.h"

#include <math.h>

#include "ui/session/state.h"

struct row_entity session_entity(const struct session *session, enum side side, uint32_t index)
{
	const struct comparison *comparison = session->comparison;
	struct row_entity entity = NO_ENTITY;

	entity.index[side] = index;
	if (comparison && index != NO_INDEX)
		entity.index[!side] = (side == A ? comparison->in_b : comparison->in_a)[index];
	return entity;
}

struct row_entity session_find(const struct session *session, enum side side, struct uuid uuid)
{
	if (!session->forks[side] ||
	    (session->forks[!side] && fork_find(session->forks[side], uuid) == NO_INDEX))
		side = !side;
	return session_entity(session, side, fork_find(session->forks[side], uuid));
}

const struct record *session_record(const struct session *session, struct row_entity entity,
				    enum side side)
{
	return entity.index[side] == NO_INDEX ? NULL
					      : &session->forks[side]->records[entity.index[side]];
}

char *session_uuid(const struct session *session, struct row_entity entity)
{
	enum side side = row_entity_side(entity);

	return g_strdup(FORK_UUID(session->forks[side], entity.index[side]));
}

double session_distance(const struct session *session, struct row_entity entity, bool velocity)
{
	enum record_flag which = velocity ? RECORD_HAS_VEL : RECORD_HAS_POS;
	const struct record *a = session_record(session, entity, A);
	const struct record *b = session_record(session, entity, B);
	const double *from, *to;

	if (!a || !b || !(a->flags & b->flags & which))
		return -1;
	from = record_vector(a, which);
	to = record_vector(b, which);
	return hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
}
