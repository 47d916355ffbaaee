#include "compare/riding.h"

#include <string.h>

const char *riding_role_name(enum riding_role role)
{
	return role == RIDING_VEHICLE ? "vehicle" : "passengers";
}

const char *riding_get(const struct fork *fork, uint32_t index, enum riding_role role, size_t nth,
		       uint32_t *record)
{
	if (role == RIDING_PASSENGERS)
		return fork_passenger(fork, index, nth, record);
	*record = NO_INDEX;
	return nth == 0 ? fork_vehicle(fork, index, record) : NULL;
}

/*
 * A fork that was written by hand may give a rider's `vehicle` and list no `passengers`. True if B
 * (or A, for side 0) lists none, and says in that way all that the other side lists.
 */
static bool passengers_are_implied(const struct comparison *comparison, const uint32_t index[2],
				   int side)
{
	const struct fork *forks[2] = {comparison->all.a, comparison->all.b};
	const uint32_t *partners = side ? comparison->all.in_b : comparison->all.in_a;
	uint32_t rider, vehicle;

	if (fork_passenger(forks[side], index[side], 0, &rider))
		return false;
	for (size_t nth = 0; fork_passenger(forks[!side], index[!side], nth, &rider); nth++)
		if (rider == NO_INDEX || partners[rider] == NO_INDEX ||
		    !fork_vehicle(forks[side], partners[rider], &vehicle) || vehicle != index[side])
			return false;
	return true;
}

static bool same_entities(const struct comparison *comparison, const uint32_t index[2],
			  enum riding_role role)
{
	bool by_uuid = !comparison->options.match_index && !comparison->options.match_nearest;

	for (size_t nth = 0;; nth++) {
		uint32_t a, b;
		const char *in_a = riding_get(comparison->all.a, index[0], role, nth, &a);
		const char *in_b = riding_get(comparison->all.b, index[1], role, nth, &b);

		if (!in_a || !in_b)
			return !in_a && !in_b;
		if (!by_uuid && (a != NO_INDEX || b != NO_INDEX)) {
			if (a == NO_INDEX || b == NO_INDEX || comparison->all.in_b[a] != b)
				return false;
		} else if (strcmp(in_a, in_b) != 0) {
			return false;
		}
	}
}

bool riding_differs(const struct comparison *comparison, uint32_t a, enum riding_role role)
{
	/* A vehicle or a rider may lie outside the selection, so these are indexes in `all`. */
	uint32_t in_all = comparison->all.index_of_a ? comparison->all.index_of_a[a] : a;
	const uint32_t index[2] = {in_all, comparison->all.in_b[in_all]};

	if (same_entities(comparison, index, role))
		return false;
	return role == RIDING_VEHICLE || !(passengers_are_implied(comparison, index, 0) ||
					   passengers_are_implied(comparison, index, 1));
}

void riding_compare(struct comparison *comparison)
{
	for (uint32_t a = 0; a < comparison->a->count; a++)
		if (comparison->in_b[a] != NO_INDEX &&
		    (riding_differs(comparison, a, RIDING_VEHICLE) ||
		     riding_differs(comparison, a, RIDING_PASSENGERS))) {
			comparison->marks[a] |= MARK_RIDING;
			comparison->riding_count++;
		}
}
