/* The facts of entities, players and their items. */
#include "base/text.h"
#include "sandbox/test/world_nbt.h"
#include "sandbox/world/items.h"
#include "sandbox/world/living.h"

const char *const equipment_slots[] = {"weapon.mainhand", "weapon.offhand", "armor.head",
				       "armor.chest",	  "armor.legs",	    "armor.feet",
				       "armor.body",	  "saddle",	    NULL};

static struct nbt *copy_or_empty(const struct nbt *compound)
{
	return compound ? nbt_copy(compound) : nbt_new(NBT_COMPOUND);
}

static struct nbt *facts_of_stack(const struct nbt *stack)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	fact_text(facts, "id", stack_id(stack));
	fact_integer(facts, "count", stack_count(stack));
	nbt_set(facts, "components", copy_or_empty(nbt_get(stack, "components")));
	nbt_set(facts, "nbt", copy_or_empty(stack_component(stack, STACK_CUSTOM_DATA)));
	return facts;
}

struct nbt *facts_of_stacks(struct nbt *const *stacks, size_t count)
{
	struct nbt *list = nbt_new(NBT_LIST);

	for (size_t slot = 0; slot < count; slot++) {
		struct nbt *facts = stacks[slot] ? facts_of_stack(stacks[slot]) : NULL;

		if (!facts)
			continue;
		fact_integer(facts, "slot", (int64_t)slot);
		nbt_append(list, facts);
	}
	return list;
}

static struct nbt *facts_of_equipment(const struct world *world, const struct entity *entity)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	for (const char *const *slot = equipment_slots; *slot; slot++) {
		g_autoptr(nbt_t) stack = NULL;

		if (entity_slot_get(world, entity, *slot, &stack) && stack)
			fact_text(nbt_set(facts, *slot, facts_of_stack(stack)), "slot", *slot);
	}
	return facts;
}

static struct nbt *facts_of_effects(const struct entity *entity)
{
	g_autoptr(GArray) effects = effects_of(entity);
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < effects->len; i++) {
		const struct effect *effect = &g_array_index(effects, struct effect, i);
		struct nbt *facts = nbt_new(NBT_COMPOUND);

		fact_text(facts, "id", effect->id);
		fact_integer(facts, "duration", effect->duration);
		fact_integer(facts, "amplifier", effect->amplifier);
		fact_flag(facts, "hideParticles", effect->hide_particles);
		nbt_append(list, facts);
	}
	return list;
}

static struct nbt *facts_of_attributes(const struct entity *entity)
{
	g_autoptr(GPtrArray) ids = attributes_of(entity);
	struct nbt *facts = nbt_new(NBT_COMPOUND);
	double base;

	for (guint i = 0; i < ids->len; i++) {
		g_autofree char *id = text_full_id(attribute_name(ids->pdata[i]));

		if (attribute_get_base(entity, ids->pdata[i], &base))
			fact_real(facts, id, base);
	}
	return facts;
}

static void add_tags(struct nbt *facts, const struct entity *entity)
{
	const struct nbt *tags = nbt_get(entity->data, "Tags");
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	for (size_t i = 0; nbt_is(tags, NBT_LIST) && i < tags->count; i++)
		if (nbt_is(tags->items[i], NBT_STRING))
			g_ptr_array_add(names, tags->items[i]->text);
	fact_names(facts, "tags", names);
}

static void add_rides(struct nbt *facts, const struct entity *entity)
{
	struct nbt *passengers = nbt_set(facts, "passengers", nbt_new(NBT_LIST));

	if (entity->vehicle)
		fact_text(facts, "vehicle", uuid_format(entity->vehicle->uuid).text);
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		const struct entity *rider = entity->passengers->pdata[i];

		nbt_append(passengers, nbt_new_string(uuid_format(rider->uuid).text));
	}
}

struct nbt *facts_of_entity(const struct world *world, const struct entity *entity, bool details)
{
	struct nbt *facts = nbt_new(NBT_COMPOUND);
	double health;

	fact_text(facts, "uuid", uuid_format(entity->uuid).text);
	fact_text(facts, "type", entity->type);
	fact_text(facts, "dimension", entity->dimension);
	nbt_set(facts, "pos", nbt_new_vector(entity->pos));
	nbt_set(facts, "yaw", nbt_new_number(NBT_FLOAT, entity->yaw));
	nbt_set(facts, "pitch", nbt_new_number(NBT_FLOAT, entity->pitch));
	if (entity_health(world, entity, &health))
		nbt_set(facts, "health", nbt_new_number(NBT_FLOAT, health));
	add_tags(facts, entity);
	add_rides(facts, entity);
	if (!details)
		return facts;
	nbt_set(facts, "nbt", entity_view(world, entity));
	nbt_set(facts, "equipment", facts_of_equipment(world, entity));
	nbt_set(facts, "effects", facts_of_effects(entity));
	nbt_set(facts, "attributes", facts_of_attributes(entity));
	return facts;
}

static struct nbt *from_stat(const void *value)
{
	return nbt_new_integer(NBT_INT, GPOINTER_TO_INT(value));
}

static struct nbt *from_criteria(const void *set)
{
	g_autoptr(GList) names = g_hash_table_get_keys((GHashTable *)set);
	struct nbt *facts = nbt_new(NBT_COMPOUND);

	for (const GList *name = names; name; name = name->next)
		fact_flag(facts, name->data, true);
	return facts;
}

struct nbt *facts_of_player(const struct world *world, const struct entity *entity)
{
	const struct player *player = entity->player;
	guint count;
	void **ids = g_hash_table_get_keys_as_array(player->recipes, &count);
	struct nbt *facts = facts_of_entity(world, entity, true);

	fact_text(facts, "name", entity->holder);
	fact_text(facts, "gameMode", game_mode_names[player->game_mode]);
	fact_integer(facts, "xp", player->xp);
	fact_integer(facts, "xpLevels", player->xp_levels);
	fact_integer(facts, "food", player->food);
	fact_integer(facts, "selectedSlot", player->selected_slot);
	nbt_set(facts, "inventory", facts_of_stacks(player->inventory, PLAYER_SLOTS));
	nbt_set(facts, "enderItems", facts_of_stacks(player->ender_items, PLAYER_ENDER_SLOTS));
	fact_names(facts, "recipes", &(GPtrArray){.pdata = ids, .len = count});
	g_free(ids);
	fact_table(facts, "stats", player->stats, from_stat);
	fact_table(facts, "advancements", player->advancements, from_criteria);
	if (player->spawn.set)
		nbt_set(facts, "spawn", facts_of_spawn(&player->spawn));
	if (player->input_device) {
		struct nbt *input = nbt_set(facts, "lastInput", nbt_new(NBT_COMPOUND));

		fact_text(input, "device", player->input_device);
		fact_text(input, "code", player->input_code);
		fact_text(input, "action", player->input_action);
	}
	return facts;
}
