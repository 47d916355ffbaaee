#include "sandbox/advancement/advancement.h"

#include "sandbox/advancement/criterion.h"
#include "sandbox/advancement/event_log.h"
#include "sandbox/loot/loot.h"
#include "sandbox/world/stack.h"

struct award {
	const struct advancement *advancement;
	const char *criterion;
};

/* As in the game, a stack of which nothing fits falls at the player's feet. */
static bool give_loot(struct sandbox *sandbox, const char *table, struct entity *player,
		      GError **error)
{
	struct predicate_context context = {.sandbox = sandbox};
	struct predicate_input input = predicate_input_of(player);
	g_autoptr(GPtrArray) stacks = loot_roll(&context, &input, table, NULL, error);
	bool ok = true;

	if (!stacks)
		return loot_excuse_missing(sandbox, error);
	for (guint i = 0; ok && i < stacks->len; i++) {
		struct player_event event = {.type = "inventory_changed",
					     .stack = stacks->pdata[i]};

		if (!event.stack)
			continue;
		if (player_give(player, event.stack) < stack_count(event.stack))
			ok = event_notify(sandbox, player, &event, error);
		else if (player->player->game_mode != MODE_CREATIVE)
			ok = loot_drop(sandbox->world, player->dimension, player->pos, event.stack,
				       player, error);
	}
	return ok;
}

static bool reward(struct sandbox *sandbox, const struct advancement *advancement,
		   struct entity *player, GError **error)
{
	const char *function = advancement->rewards.function;

	if (advancement->rewards.experience != 0)
		player_give_xp(player->player, advancement->rewards.experience);
	for (guint i = 0; i < advancement->rewards.loot->len; i++)
		if (!give_loot(sandbox, advancement->rewards.loot->pdata[i], player, error))
			return false;
	for (guint i = 0; i < advancement->rewards.recipes->len; i++)
		g_hash_table_add(player->player->recipes, advancement->rewards.recipes->pdata[i]);
	if (function && !packs_has_function(sandbox->packs, function))
		return fail(error, ERROR_NOT_FOUND, "%s: unknown function %s", advancement->path,
			    function);
	return !function || sandbox->run_function(sandbox, function, false, player, error);
}

bool advancement_award(struct sandbox *sandbox, const struct advancement *advancement,
		       struct entity *player, const GPtrArray *criteria, GError **error)
{
	bool was_done = advancement_is_done(advancement, player);

	for (guint i = 0; i < criteria->len; i++)
		player_set_criterion(player->player, advancement->id, criteria->pdata[i], true);
	return was_done || !advancement_is_done(advancement, player) ||
	       reward(sandbox, advancement, player, error);
}

/* The warning is given only once, since a condition may be tested on every tick. */
static bool report_unknown(const struct predicate_context *context,
			   const struct advancement *advancement, GError **error)
{
	struct sandbox *sandbox = context->sandbox;
	g_autofree char *what = g_strdup_printf("a condition of advancement %s (%s)",
						advancement->id, context->unknown);

	if (sandbox->unsupported != UNSUPPORTED_ERROR &&
	    g_hash_table_contains(sandbox->unmodelled, what))
		return true;
	return sandbox_unsupported(sandbox, what, error);
}

static bool find_awards(struct predicate_context *context, const struct advancement *advancement,
			const char *trigger, GArray *awards, GError **error)
{
	if (advancement_is_done(advancement, context->player))
		return true;
	for (guint i = 0; i < advancement->criteria->len; i++) {
		const struct criterion *criterion =
			&g_array_index(advancement->criteria, struct criterion, i);
		struct award award = {.advancement = advancement, .criterion = criterion->name};
		enum truth truth;
		bool ok;

		if (criterion->trigger != trigger ||
		    player_has_criterion(context->player->player, advancement->id, criterion->name))
			continue;
		truth = criterion_test(context, criterion);
		if (context->fault) {
			g_prefix_error(&context->fault, "%s: ", advancement->path);
			return predicate_finish(context, advancement->id, error);
		}
		if (truth == TRUTH_YES)
			g_array_append_val(awards, award);
		ok = truth != TRUTH_UNKNOWN || report_unknown(context, advancement, error);
		g_clear_pointer(&context->unknown, g_free);
		context->steps = 0;
		if (!ok)
			return false;
	}
	return true;
}

/* As in the game, every criterion is tried before the first reward can change anything. */
bool advancement_trigger(struct sandbox *sandbox, const char *trigger, struct entity *player,
			 const struct player_event *event, struct entity *target,
			 struct nbt *completed, GError **error)
{
	const GPtrArray *listeners = packs_advancements(sandbox->packs, trigger);
	struct predicate_context context = {
		.sandbox = sandbox, .player = player, .event = event, .target = target};
	g_autoptr(GArray) awards = NULL;

	if (!listeners)
		return true;
	awards = g_array_new(FALSE, FALSE, sizeof(struct award));
	for (guint i = 0; i < listeners->len; i++)
		if (!find_awards(&context, listeners->pdata[i], trigger, awards, error))
			return false;
	for (guint i = 0; i < awards->len; i++) {
		const struct award *award = &g_array_index(awards, struct award, i);
		g_autoptr(GPtrArray) criteria = g_ptr_array_new();

		g_ptr_array_add(criteria, (char *)award->criterion);
		event_log_completion(completed, award->advancement->id, award->criterion);
		if (!advancement_award(sandbox, award->advancement, player, criteria, error))
			return false;
	}
	return true;
}
