/* Compares the records' `vehicle` and `passengers`, which unlike the NBT also name players. */
#pragma once

#include "compare/compare.h"

enum riding_role {
	RIDING_VEHICLE,
	RIDING_PASSENGERS,
	RIDING_ROLE_COUNT
};

/* Sets MARK_RIDING and `riding_count`. */
void riding_compare(struct comparison *comparison);

/* Record `a` of A must have a partner. The order of passengers counts, since the first steers. */
bool riding_differs(const struct comparison *comparison, uint32_t a, enum riding_role role);

/* "vehicle" or "passengers", as the records spell them. */
const char *riding_role_name(enum riding_role role);

/* The uuid of a record's n-th entity in a role, or NULL. *record is its record, or NO_INDEX. */
const char *riding_get(const struct fork *fork, uint32_t index, enum riding_role role, size_t nth,
		       uint32_t *record);
