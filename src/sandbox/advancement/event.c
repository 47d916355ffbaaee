#include "sandbox/advancement/event.h"

#include "base/text.h"
#include "sandbox/advancement/advancement.h"
#include "sandbox/advancement/event_log.h"
#include "sandbox/advancement/event_record.h"
#include "sandbox/world/stack.h"
#include "sandbox/world/statistics.h"
#include "select/selector.h"

enum change {
	CHANGE_NOTHING,
	CHANGE_CONSUME,
	CHANGE_GAIN,
	CHANGE_DIMENSION,
	CHANGE_HURT,
	CHANGE_DIE,
	CHANGE_LEARN,
	CHANGE_PLACE,
	CHANGE_BREAK,
	CHANGE_INPUT,
};

/* A type that is not listed changes nothing, and fires the trigger of its own name. */
static const struct event_type {
	const char *names[5]; /* this list and the next end with NULL */
	const char *triggers[3];
	enum change change;
	enum event_note note;
	const char *action; /* of an input, by default */
} types[] = {
	{.names = {"tick"}, .triggers = {"tick"}},
	{.names = {"item_picked_up"},
	 .triggers = {"inventory_changed"},
	 .change = CHANGE_GAIN,
	 .note = NOTE_PICKED_UP},
	{.names = {"item_dropped"}, .note = NOTE_DROPPED},
	{.names = {"jump", "jumped"}, .note = NOTE_JUMP},
	{.names = {"inventory_changed", "item_added"},
	 .triggers = {"inventory_changed"},
	 .change = CHANGE_GAIN},
	{.names = {"item_consumed", "consume_item"},
	 .triggers = {"consume_item"},
	 .change = CHANGE_CONSUME},
	{.names = {"item_used"},
	 .triggers = {"using_item", "item_used_on_block"},
	 .note = NOTE_USED},
	{.names = {"using_item"}, .triggers = {"using_item"}},
	{.names = {"item_used_on_block"}, .triggers = {"item_used_on_block", "any_block_use"}},
	{.names = {"entity_interacted", "player_interacted_with_entity"},
	 .triggers = {"player_interacted_with_entity"},
	 .note = NOTE_INTERACTION},
	{.names = {"damage"},
	 .triggers = {"entity_hurt_player", "damage"},
	 .change = CHANGE_HURT,
	 .note = NOTE_HURT},
	{.names = {"entity_hurt_player"}, .triggers = {"entity_hurt_player"}, .note = NOTE_HURT},
	{.names = {"death"}, .triggers = {"death"}, .change = CHANGE_DIE},
	{.names = {"entity_killed_player"},
	 .triggers = {"entity_killed_player"},
	 .note = NOTE_KILLED},
	{.names = {"player_hurt_entity", "entity_attacked", "player_attacked_entity",
		   "attack_entity"},
	 .triggers = {"player_hurt_entity"},
	 .note = NOTE_ATTACK},
	{.names = {"killed_entity", "entity_killed", "player_killed_entity"},
	 .triggers = {"player_killed_entity"},
	 .note = NOTE_KILL},
	{.names = {"location", "moved"}, .triggers = {"location"}},
	{.names = {"changed_dimension"},
	 .triggers = {"changed_dimension"},
	 .change = CHANGE_DIMENSION},
	{.names = {"placed_block", "block_placed"},
	 .triggers = {"placed_block"},
	 .change = CHANGE_PLACE,
	 .note = NOTE_PLACED},
	{.names = {"block_broken", "broken_block", "broke_block"},
	 .triggers = {"bee_nest_destroyed"},
	 .change = CHANGE_BREAK,
	 .note = NOTE_MINED},
	{.names = {"recipe_unlocked"}, .triggers = {"recipe_unlocked"}, .change = CHANGE_LEARN},
	{.names = {"recipe_crafted"}, .triggers = {"recipe_crafted"}, .note = NOTE_CRAFTED},
	{.names = {"effects_changed"}, .triggers = {"effects_changed"}},
	{.names = {"key_input", "keyboard_input", "key_pressed"},
	 .triggers = {"key_input", "keyboard_input"},
	 .change = CHANGE_INPUT,
	 .action = "press"},
	{.names = {"key_released"},
	 .triggers = {"key_input", "keyboard_input"},
	 .change = CHANGE_INPUT,
	 .action = "release"},
	{.names = {"mouse_input", "mouse_clicked"},
	 .triggers = {"mouse_input"},
	 .change = CHANGE_INPUT,
	 .action = "click"},
	{.names = {"mouse_released"},
	 .triggers = {"mouse_input"},
	 .change = CHANGE_INPUT,
	 .action = "release"},
	{.names = {"mouse_moved"},
	 .triggers = {"mouse_input"},
	 .change = CHANGE_INPUT,
	 .action = "move"},
};

static const struct event_type *find_type(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
		if (g_strv_contains(types[i].names, name))
			return &types[i];
	return NULL;
}

static bool fire_unlisted(struct sandbox *sandbox, struct entity *player,
			  const struct player_event *event, struct entity *target,
			  struct nbt *completed, GError **error)
{
	const char *trigger = id_parse(event->type, "event type", error);
	g_autofree char *what = g_strconcat("event ", event->type, NULL);

	if (!trigger)
		return false;
	if (trigger == id_of("impossible") || !packs_advancements(sandbox->packs, trigger))
		return sandbox_unsupported(sandbox, what, error);
	return advancement_trigger(sandbox, trigger, player, event, target, completed, error);
}

static bool fire(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		 struct entity *target, struct nbt *completed, GError **error)
{
	const struct event_type *type = find_type(event->type);

	if (!type)
		return fire_unlisted(sandbox, player, event, target, completed, error);
	if (!packs_advancements(sandbox->packs, NULL))
		return true;
	for (const char *const *name = type->triggers; *name; name++) {
		/* A reward may kill the target, which can then be freed. */
		struct uuid uuid = target ? target->uuid : (struct uuid){0};

		if (!advancement_trigger(sandbox, id_of(*name), player, event, target, completed,
					 error))
			return false;
		target = target ? entity_find(sandbox->world, uuid) : NULL;
	}
	return true;
}

static bool find_target(struct sandbox *sandbox, struct entity *player, const char *text,
			struct entity **target, GError **error)
{
	g_autoptr(selector_t) selector = NULL;
	g_autoptr(GPtrArray) found = NULL;

	*target = NULL;
	if (!text)
		return true;
	selector = selector_parse(text, sandbox->world->policy.version->grammar, error);
	found = selector ? sandbox->select(sandbox, player, selector, error) : NULL;
	if (!found)
		return false;
	if (found->len != 1)
		return fail(error, ERROR_COMMAND,
			    "the event's target '%s' must be one entity, not %u", text, found->len);
	*target = found->pdata[0];
	return true;
}

bool event_notify_about(struct sandbox *sandbox, struct entity *player,
			const struct player_event *event, struct entity *target, GError **error)
{
	g_autoptr(nbt_t) completed = nbt_new(NBT_LIST);
	bool ok = fire(sandbox, player, event, target, completed, error);

	if (completed->count)
		event_log_add(sandbox->world, player, event, g_steal_pointer(&completed), ok);
	return ok;
}

bool event_notify(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		  GError **error)
{
	struct entity *target;

	return find_target(sandbox, player, event->target, &target, error) &&
	       event_notify_about(sandbox, player, event, target, error);
}

static void hurt(struct world *world, struct entity *player, double amount)
{
	double health;

	if (amount > 0 && entity_health(world, player, &health))
		entity_set_health(player, MAX(health - amount, 0));
}

static void replace_text(char **text, const char *value)
{
	g_free(*text);
	*text = g_strdup(value);
}

static void record_input(struct player *player, struct player_event *event,
			 const struct event_type *type)
{
	bool mouse = g_str_has_prefix(event->type, "mouse");

	if (!event->action)
		event->action = type->action;
	replace_text(&player->input_device, mouse ? "mouse" : "keyboard");
	replace_text(&player->input_code, mouse ? event->button : event->key);
	replace_text(&player->input_action, event->action);
}

static bool change_block(struct world *world, const struct entity *player,
			 struct player_event *event, bool placed, GError **error)
{
	const struct cell_pos pos = {.dimension = event->dimension ?: player->dimension,
				     .x = event->pos[0],
				     .y = event->pos[1],
				     .z = event->pos[2]};
	const struct block_state *old = block_get(world, pos);

	if (!event->has_pos || (placed && !event->block))
		return true;
	if (!event->block && old)
		event->block = old->id;
	return block_set(world, pos,
			 placed ? block_state_placed(world->policy.version, event->block, NULL)
				: NULL,
			 NULL, error);
}

/* Also fills in what the event left out and the state can tell. */
static bool apply(struct world *world, struct entity *player, struct player_event *event,
		  const struct event_type *type, GError **error)
{
	switch (type->change) {
	case CHANGE_NOTHING:
	case CHANGE_CONSUME:
		break;
	case CHANGE_GAIN:
		if (event->stack)
			player_give(player, event->stack);
		break;
	case CHANGE_DIMENSION:
		event->from = event->from ? event->from : player->dimension;
		player->dimension = event->to ? event->to : player->dimension;
		break;
	case CHANGE_HURT:
		hurt(world, player, event->has_amount ? event->amount : 0);
		break;
	case CHANGE_DIE:
		entity_set_health(player, 0);
		break;
	case CHANGE_LEARN:
		if (event->recipe)
			g_hash_table_add(player->player->recipes, (char *)event->recipe);
		break;
	case CHANGE_PLACE:
	case CHANGE_BREAK:
		return change_block(world, player, event, type->change == CHANGE_PLACE, error);
	case CHANGE_INPUT:
		record_input(player->player, event, type);
		break;
	}
	return true;
}

static bool is_alive(const struct world *world, const struct entity *player)
{
	double health;

	return entity_health(world, player, &health) && health > 0;
}

/* A death counts once, whether damage brings it about or an event states it. */
static bool apply_and_record(struct world *world, struct entity *player, struct player_event *event,
			     const struct event_type *type, struct entity *target, GError **error)
{
	bool was_alive = is_alive(world, player);

	if (!apply(world, player, event, type, error))
		return false;
	event_record(world, type->note, player, event, target);
	if (was_alive && !is_alive(world, player))
		statistics_count_death(world, player);
	return true;
}

/* As in the game, a reward still sees the item that is being consumed. */
static bool consume(struct sandbox *sandbox, struct entity *player, struct player_event event,
		    struct entity *target, struct nbt *completed, GError **error)
{
	const struct nbt *held = player->player->inventory[player->player->selected_slot];
	g_autoptr(nbt_t) copy = !event.stack && held ? nbt_copy(held) : NULL;

	if (copy)
		event.stack = copy;
	event_record(sandbox->world, NOTE_USED, player, &event, target);
	if (!fire(sandbox, player, &event, target, completed, error))
		return false;
	if (event.stack)
		player_consume(player->player, event.stack);
	return true;
}

static void describe_target(struct player_event *event, const struct entity *target)
{
	const struct nbt *response = nbt_get(target->data, "response");

	if (!event->entity)
		event->entity = target->type;
	event->has_response = target->type == id_of("interaction");
	event->response = nbt_is_number(response) && nbt_number(response) != 0;
}

bool event_raise(struct sandbox *sandbox, struct entity *player, const struct player_event *event,
		 GError **error)
{
	g_autofree char *name = g_strdelimit(g_strdup(text_short_id(event->type)), "-", '_');
	const struct event_type *type = find_type(name);
	struct player_event filled = *event;
	struct nbt *completed = nbt_new(NBT_LIST);
	struct entity *target;
	bool ok;

	filled.type = name;
	ok = find_target(sandbox, player, event->target, &target, error);
	if (target)
		describe_target(&filled, target);
	if (ok && type && type->change == CHANGE_CONSUME)
		ok = consume(sandbox, player, filled, target, completed, error);
	else if (ok)
		ok = (!type ||
		      apply_and_record(sandbox->world, player, &filled, type, target, error)) &&
		     fire(sandbox, player, &filled, target, completed, error);
	event_log_add(sandbox->world, player, &filled, completed, ok);
	return ok;
}
