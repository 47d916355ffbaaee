#include "sandbox/command/tick.h"

#include "sandbox/advancement/advancement.h"
#include "sandbox/command/hit.h"
#include "sandbox/command/run.h"
#include "sandbox/world/clock.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/health.h"
#include "sandbox/world/schedule.h"
#include "sandbox/world/statistics.h"

bool tick_load(struct sandbox *sandbox, GError **error)
{
	const char *tag = id_of("load");

	return !packs_has_tag(sandbox->packs, TAGS_FUNCTION, tag) ||
	       sandbox_function(sandbox, tag, true, NULL, error);
}

static void advance_clocks(struct world *world)
{
	world->game_time += world->game_time < INT64_MAX;
	clock_advance(world);
	world->weather_duration -= world->weather_duration > 0;
}

/* Due functions are taken one at a time, since one may clear or replace another. */
static bool run_scheduled(struct sandbox *sandbox, GError **error)
{
	struct scheduled due;

	while (schedule_take(sandbox->world->schedule, sandbox->world->game_time, &due))
		if (!sandbox_function(sandbox, due.id, due.is_tag, NULL, error))
			return false;
	return true;
}

static bool tick_effects(struct sandbox *sandbox, GError **error)
{
	const struct player_event event = {.type = "effects_changed"};
	g_autoptr(GArray) expired = NULL;

	if (!sandbox->world->has_effects)
		return true;
	if (!hit_by_effects(sandbox, error))
		return false;
	expired = g_array_new(FALSE, FALSE, sizeof(struct uuid));
	effects_tick(sandbox->world, expired);
	for (guint i = 0; i < expired->len; i++) {
		struct entity *player =
			entity_find(sandbox->world, g_array_index(expired, struct uuid, i));

		if (player && !event_notify(sandbox, player, &event, error))
			return false;
	}
	return true;
}

static bool tick_players(struct sandbox *sandbox, GError **error)
{
	const struct player_event event = {.type = "tick"};

	sandbox->world->ticks_run++;
	for (guint i = 0; i < entities_players(sandbox->world)->len; i++) {
		struct entity *player = entities_players(sandbox->world)->pdata[i];

		health_limit(sandbox->world, player);
		statistics_tick(sandbox->world, player);
		if (!event_notify(sandbox, player, &event, error))
			return false;
	}
	return true;
}

bool tick_run(struct sandbox *sandbox, int64_t ticks, GError **error)
{
	const char *tag = id_of("tick");
	bool has_tag = packs_has_tag(sandbox->packs, TAGS_FUNCTION, tag);

	if (ticks > TICK_LIMIT)
		return fail(error, ERROR_LIMIT, "more than %d ticks at once, the limit",
			    TICK_LIMIT);
	for (int64_t i = 0; i < ticks; i++) {
		if (!task_continues(sandbox->task, error))
			return false;
		advance_clocks(sandbox->world);
		if (!tick_effects(sandbox, error) || !run_scheduled(sandbox, error) ||
		    (has_tag && !sandbox_function(sandbox, tag, true, NULL, error)) ||
		    !tick_players(sandbox, error))
			return false;
	}
	return true;
}
