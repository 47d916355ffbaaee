#include "sandbox/world/clock.h"

#include <math.h>

int64_t clock_ticks(const struct world *world)
{
	return world->days * DAY_TICKS + world->day_time;
}

void clock_set(struct world *world, int64_t ticks)
{
	world->days = MAX(ticks, 0) / DAY_TICKS;
	world->day_time = MAX(ticks, 0) % DAY_TICKS;
}

/* The game rule was renamed in 1.21.11. */
static bool is_stopped(const struct world *world)
{
	static const char *const rules[] = {"doDaylightCycle", "advance_time",
					    "minecraft:advance_time"};

	for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
		if (g_strcmp0(g_hash_table_lookup(world->gamerules, rules[i]), "false") == 0)
			return true;
	return world->clock_paused;
}

void clock_advance(struct world *world)
{
	float whole;

	if (is_stopped(world))
		return;
	world->clock_fraction = modff(world->clock_fraction + world->clock_rate, &whole);
	clock_set(world, clock_ticks(world) + (int64_t)whole);
}
