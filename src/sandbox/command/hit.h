/* Damage to an entity, from a command or an effect, and the events that follow it. */
#pragma once

#include "sandbox/sandbox.h"

struct hit {
	struct entity *victim, *attacker; /* the attacker may be NULL */
	const char *type;
	double amount;	    /* hit_deal lowers it to what got through */
	bool landed, fatal; /* hit_deal sets these */
};

/* Hurts the victim, unless it has no health, is immune, or was hit as hard a moment ago. */
bool hit_deal(struct sandbox *sandbox, struct hit *hit, GError **error);
/* Kills an entity, whatever protects it. */
bool hit_kill(struct sandbox *sandbox, struct entity *entity, GError **error);
/* Lets every entity's effects heal or hurt it for one tick. */
bool hit_by_effects(struct sandbox *sandbox, GError **error);
