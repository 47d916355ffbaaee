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
	const struct fork *forks[2] = {comparison->a, comparison->b};
	const uint32_t *partners = side ? comparison->in_b : comparison->in_a;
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
	for (size_t nth = 0;; nth++) {
		uint32_t a, b;
		const char *in_a = riding_get(comparison->a, index[0], role, nth, &a);
		const char *in_b = riding_get(comparison->b, index[1], role, nth, &b);

		if (!in_a || !in_b)
			return !in_a && !in_b;
		if (comparison->options.match_index && (a != NO_INDEX || b != NO_INDEX)) {
			if (a != b)
				return false;
		} else if (strcmp(in_a, in_b) != 0) {
			return false;
		}
	}
}

bool riding_differs(const struct comparison *comparison, uint32_t a, enum riding_role role)
{
	const uint32_t index[2] = {a, comparison->in_b[a]};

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
