/* `loot` rolls a table, and puts what it gives in inventories, in slots or on the ground. */
#include "sandbox/loot/loot.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/item.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/memory.h"

enum target {
	GIVE,
	INSERT,
	SPAWN,
	REPLACE_BLOCK,
	REPLACE_ENTITY
};

/* What a command rolls. With no id and no JSON, the call has failed softly. */
struct roll {
	struct predicate_context context;
	struct predicate_input input;
	const char *id;
	struct json_object *json;
};

static const char *default_table(const char *folder, const char *id)
{
	const char *path = strchr(id, ':') + 1;
	g_autofree char *table = g_strdup_printf("%.*s%s/%s", (int)(path - id), id, folder, path);

	return id_of(table);
}

static bool choose_kill(struct call *call, struct roll *roll, GError **error)
{
	struct entity *victim, *self = call->source->self;

	if (!call_entity(call, "victim", &victim, error))
		return false;
	if (!victim)
		return true;
	if (!entity_is_living(victim))
		return call_fail(call, "Entity %s has no loot table", label_of_entity(victim).text);

	const char *own = nbt_get_string(victim->data, "DeathLootTable");

	roll->id = (own ? id_parse(own, "loot table", NULL) : NULL)
			   ?: default_table("entities", victim->type);
	roll->input.entity = victim;
	roll->input.type = victim->type;
	roll->context.attacker = roll->context.direct_attacker = self;
	roll->context.attacking_player = self && self->player ? self : NULL;
	return true;
}

/* A block on a wall, such as oak_wall_sign, drops what the standing one does. */
static void choose_mine(struct call *call, struct roll *roll)
{
	const struct block_state *state = block_get(call->world, call_cell(call, "origin"));
	g_autoptr(GString) id = g_string_new(block_state_id(state));

	if (block_state_is_air(state)) {
		(void)call_fail(call, "Block %s has no loot table", label_of(id->str).text);
		return;
	}
	if (g_str_has_prefix(id->str, "minecraft:"))
		g_string_replace(id, "wall_", "", 1);
	roll->id = default_table("blocks", id->str);
	roll->input.block = state->id;
}

/* Gives the stacks, to unref. They are NULL after a soft failure. */
static bool roll_source(struct call *call, GPtrArray **stacks, GError **error)
{
	const struct source *source = call->source;
	const struct arg *table = call_arg(call, "table");
	struct roll roll = {.context = {.sandbox = call->sandbox}, .input = call_loot_input(call)};
	g_autoptr(nbt_t) tool = call_arg(call, "item") ? call_stack(call, 1) : NULL;

	if (call_arg(call, "hand")) {
		int slot = SLOT_MAINHAND + (int)call_integer(call, "hand", 0);

		if (!source->self)
			return call_fail(call, "An entity is required to run this command here");
		if (!entity_stack_get(source->self, slot, &tool))
			return call_fail(call, "%s can't hold any items",
					 label_of_entity(source->self).text);
	}
	if (call_arg(call, "origin")) {
		struct cell_pos cell = call_cell(call, "origin");

		memcpy(roll.input.pos, (double[]){cell.x + 0.5, cell.y + 0.5, cell.z + 0.5},
		       sizeof(roll.input.pos));
		roll.input.stack = tool;
		roll.context.has_tool = true;
	}
	if (table) {
		roll.id = table->text;
		roll.json = table->custom;
	} else if (call_arg(call, "origin")) {
		choose_mine(call, &roll);
	} else if (!choose_kill(call, &roll, error)) {
		return false;
	}
	if (!roll.id && !roll.json)
		return true;
	*stacks = loot_roll(&roll.context, &roll.input, roll.id, roll.json, error);
	return *stacks != NULL;
}

/* The stacks that reached a target. The reply names the item if there is only one. */
struct dropped {
	int32_t count;
	const struct nbt *last;
};

static void note(struct dropped *dropped, const struct nbt *stack)
{
	dropped->count++;
	dropped->last = stack;
}

/* As in the game, what does not fit is lost. */
static bool give(struct call *call, struct entity *player, const GPtrArray *stacks,
		 struct dropped *dropped, GError **error)
{
	for (guint i = 0; player->player && i < stacks->len; i++) {
		const struct nbt *stack = stacks->pdata[i];

		if (!stack || player_give(player, stack) == stack_count(stack))
			continue;
		note(dropped, stack);
		if (!call_inventory_changed(call, player, stack, error))
			return false;
	}
	return true;
}

/* The slots are filled in order, so an empty one is taken before a later one is topped up. */
static bool insert(const struct version *version, struct nbt *view, const struct nbt *stack)
{
	int32_t left = stack_count(stack);
	struct nbt *held;

	for (int slot = 0; left > 0 && container_stack_get(view, slot, &held); slot++) {
		int32_t had = stack_count(held), added = MIN(left, stack_limit(stack) - had);
		g_autoptr(nbt_t) alike = stack_resized(stack, had);

		if (added > 0 && (!held || nbt_equal(held, alike))) {
			g_autoptr(nbt_t) sum = stack_resized(stack, had + added);

			container_stack_set(version, view, slot, sum);
			left -= added;
		}
		nbt_free(held);
	}
	return left < stack_count(stack);
}

/* Fills the slots of an entity or, if that is NULL, of the container in `view`. */
static bool replace(struct call *call, struct entity *entity, struct nbt *view,
		    const GPtrArray *stacks, struct dropped *dropped, GError **error)
{
	const struct version *version = call->world->policy.version;
	int first = call_slots(call, "slot").first;
	int64_t count = call_integer(call, "count", stacks->len);

	if (first >= SLOT_UNMODELLED)
		return sandbox_unsupported(call->sandbox, call_text(call, "slot"), error);
	for (int i = 0; i < count && first + i < SLOT_UNMODELLED; i++) {
		const struct nbt *stack = (guint)i < stacks->len ? stacks->pdata[i] : NULL;
		int slot = first + i;

		if (!memory_reserve(call->world, 1, memory_of_nbt(stack), error))
			return false;
		if (entity ? !slot_accepts(slot, stack) ||
				     !entity_stack_set(version, entity, slot, stack)
			   : !container_stack_set(version, view, slot, stack))
			continue;
		note(dropped, stack);
		if (entity && slot < SLOT_ENDER &&
		    !call_inventory_changed(call, entity, stack, error))
			return false;
	}
	return true;
}

static bool reply(struct call *call, struct dropped dropped)
{
	if (dropped.count != 1)
		return call_succeed(call, dropped.count, "Dropped %d items", dropped.count);
	return call_succeed(call, 1, "Dropped %d [%s]", stack_count(dropped.last),
			    label_of(stack_id(dropped.last)).text);
}

static bool to_entities(struct call *call, const GPtrArray *stacks, GError **error)
{
	g_autoptr(GPtrArray) targets = call_entities(call, "targets", error);
	struct dropped dropped = {0};
	size_t bytes = 0;

	if (!targets || targets->len == 0)
		return targets != NULL;
	for (guint i = 0; i < stacks->len; i++)
		bytes += memory_of_nbt(stacks->pdata[i]);
	if (!memory_reserve(call->world, targets->len, bytes, error))
		return false;
	for (guint i = 0; i < targets->len; i++)
		if (call->variant == GIVE
			    ? !give(call, targets->pdata[i], stacks, &dropped, error)
			    : !replace(call, targets->pdata[i], NULL, stacks, &dropped, error))
			return false;
	return reply(call, dropped);
}

static bool to_block(struct call *call, const GPtrArray *stacks, GError **error)
{
	g_autoptr(nbt_t) view = call_container(call, "pos", "Target");
	g_autoptr(nbt_t) first = NULL;
	struct dropped dropped = {0};

	if (!view)
		return true;
	if (call->variant == INSERT) {
		if (!call_check_loot_table(call, view, error))
			return false;
		for (guint i = 0; i < stacks->len; i++)
			if (insert(call->world->policy.version, view, stacks->pdata[i]))
				note(&dropped, stacks->pdata[i]);
	} else if (!container_stack_get(view, call_slots(call, "slot").first, &first)) {
		return call_fail(call, "The target does not have slot %s", call_text(call, "slot"));
	} else if (!replace(call, NULL, view, stacks, &dropped, error)) {
		return false;
	}
	return block_write(call->world, call_cell(call, "pos"), view, error) &&
	       reply(call, dropped);
}

static bool to_ground(struct call *call, const GPtrArray *stacks, GError **error)
{
	struct dropped dropped = {0};
	double pos[3];

	call_position(call, "pos", pos);
	for (guint i = 0; i < stacks->len; i++) {
		const struct nbt *stack = stacks->pdata[i];

		if (stack &&
		    !loot_drop(call->world, call->source->dimension, pos, stack, NULL, error))
			return false;
		note(&dropped, stack);
	}
	return reply(call, dropped);
}

static bool loot(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) stacks = NULL;

	if (!roll_source(call, &stacks, error))
		return false;
	if (!stacks)
		return true;
	if (call->variant == SPAWN)
		return to_ground(call, stacks, error);
	if (call_arg(call, "targets"))
		return to_entities(call, stacks, error);
	return to_block(call, stacks, error);
}

#define FISH " fish <table:resource> <origin:block_pos>"
#define MINE " mine <origin:block_pos>"
#define HAND " <hand:mainhand|offhand>"
#define SOURCES(target, variant) \
	{"loot " target " loot <table:resource>", loot, variant}, \
		{"loot " target " kill <victim:entity>", loot, variant}, \
		{"loot " target FISH HAND, loot, variant}, \
		{"loot " target FISH " [<item:item>]", loot, variant}, \
		{"loot " target MINE HAND, loot, variant}, \
	{ \
		"loot " target MINE " [<item:item>]", loot, variant \
	}
#define BLOCK "replace block <pos:block_pos> <slot:slot>"
#define ENTITY "replace entity <targets:entities> <slot:slot>"
#define COUNT " <count:int(0..2147483647)>"

const struct form loot_forms[] = {
	SOURCES("give <targets:players>", GIVE), SOURCES("insert <pos:block_pos>", INSERT),
	SOURCES("spawn <pos:vec3>", SPAWN),	 SOURCES(BLOCK, REPLACE_BLOCK),
	SOURCES(BLOCK COUNT, REPLACE_BLOCK),	 SOURCES(ENTITY, REPLACE_ENTITY),
	SOURCES(ENTITY COUNT, REPLACE_ENTITY),	 {0},
};
