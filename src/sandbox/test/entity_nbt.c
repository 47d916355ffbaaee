/* The facts of entities, players and their items. */
#include "base/text.h"
#include "sandbox/test/world_nbt.h"
#include "sandbox/world/attributes.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/view.h"

const char *const equipment_slots[] = {"weapon.mainhand", "weapon.offhand", "armor.head",
				       "armor.chest",	  "armor.legs",	    "armor.feet",
				       "armor.body",	  "saddle",	    NULL};

static struct nbt *copy_or_empty(const struct nbt *compound)
{
	return compound ? nbt_copy(compound) : nbt_new(NBT_COMPOUND);
}

static struct nbt *nbt_of_stack(const struct nbt *stack)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_text(nbt, "id", stack_id(stack));
	put_integer(nbt, "count", stack_count(stack));
	nbt_set(nbt, "components", copy_or_empty(nbt_get(stack, "components")));
	nbt_set(nbt, "nbt", copy_or_empty(stack_component(stack, STACK_CUSTOM_DATA)));
	return nbt;
}

struct nbt *nbt_of_stacks(struct nbt *const *stacks, size_t count)
{
	struct nbt *list = nbt_new(NBT_LIST);

	for (size_t slot = 0; slot < count; slot++) {
		struct nbt *nbt = stacks[slot] ? nbt_of_stack(stacks[slot]) : NULL;

		if (!nbt)
			continue;
		put_integer(nbt, "slot", (int64_t)slot);
		nbt_append(list, nbt);
	}
	return list;
}

static struct nbt *nbt_of_equipment(const struct world *world, const struct entity *entity)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	for (const char *const *slot = equipment_slots; *slot; slot++) {
		g_autoptr(nbt_t) stack = NULL;

		if (entity_slot_get(world, entity, *slot, &stack) && stack)
			put_text(nbt_set(nbt, *slot, nbt_of_stack(stack)), "slot", *slot);
	}
	return nbt;
}

static struct nbt *nbt_of_effects(const struct entity *entity)
{
	g_autoptr(GArray) effects = effects_of(entity);
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < effects->len; i++) {
		const struct effect *effect = &g_array_index(effects, struct effect, i);
		struct nbt *nbt = nbt_new(NBT_COMPOUND);

		put_text(nbt, "id", effect->id);
		put_integer(nbt, "duration", effect->duration);
		put_integer(nbt, "amplifier", effect->amplifier);
		put_flag(nbt, "hideParticles", effect->hide_particles);
		nbt_append(list, nbt);
	}
	return list;
}

static struct nbt *nbt_of_attributes(const struct entity *entity)
{
	g_autoptr(GPtrArray) ids = attributes_of(entity);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);
	double base;

	for (guint i = 0; i < ids->len; i++) {
		g_autofree char *id = text_full_id(attribute_name(ids->pdata[i]));

		if (attribute_get_base(entity, ids->pdata[i], &base))
			put_real(nbt, id, base);
	}
	return nbt;
}

static void add_tags(struct nbt *nbt, const struct entity *entity)
{
	const struct nbt *tags = nbt_get(entity->data, "Tags");
	g_autoptr(GPtrArray) names = g_ptr_array_new();

	for (size_t i = 0; nbt_is(tags, NBT_LIST) && i < tags->count; i++)
		if (nbt_is(tags->items[i], NBT_STRING))
			g_ptr_array_add(names, tags->items[i]->text);
	put_names(nbt, "tags", names);
}

static void add_rides(struct nbt *nbt, const struct entity *entity)
{
	struct nbt *passengers = nbt_set(nbt, "passengers", nbt_new(NBT_LIST));

	if (entity->vehicle)
		put_text(nbt, "vehicle", uuid_format(entity->vehicle->uuid).text);
	for (guint i = 0; i < entity_rider_count(entity); i++) {
		const struct entity *rider = entity->passengers->pdata[i];

		nbt_append(passengers, nbt_new_string(uuid_format(rider->uuid).text));
	}
}

struct nbt *nbt_of_entity(const struct world *world, const struct entity *entity, bool details)
{
	struct nbt *nbt = nbt_new(NBT_COMPOUND);
	double health;

	put_text(nbt, "uuid", uuid_format(entity->uuid).text);
	put_text(nbt, "type", entity->type);
	put_text(nbt, "dimension", entity->dimension);
	nbt_set(nbt, "pos", nbt_new_vector(entity->pos));
	nbt_set(nbt, "yaw", nbt_new_number(NBT_FLOAT, entity->yaw));
	nbt_set(nbt, "pitch", nbt_new_number(NBT_FLOAT, entity->pitch));
	if (entity_health(world, entity, &health))
		nbt_set(nbt, "health", nbt_new_number(NBT_FLOAT, health));
	add_tags(nbt, entity);
	add_rides(nbt, entity);
	if (!details)
		return nbt;
	nbt_set(nbt, "nbt", entity_view(world, entity));
	nbt_set(nbt, "equipment", nbt_of_equipment(world, entity));
	nbt_set(nbt, "effects", nbt_of_effects(entity));
	nbt_set(nbt, "attributes", nbt_of_attributes(entity));
	return nbt;
}

static struct nbt *from_stat(const void *value)
{
	return nbt_new_integer(NBT_INT, GPOINTER_TO_INT(value));
}

static struct nbt *from_criteria(const void *set)
{
	g_autoptr(GList) names = g_hash_table_get_keys((GHashTable *)set);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	for (const GList *name = names; name; name = name->next)
		put_flag(nbt, name->data, true);
	return nbt;
}

struct nbt *nbt_of_player(const struct world *world, const struct entity *entity)
{
	const struct player *player = entity->player;
	guint count;
	void **ids = g_hash_table_get_keys_as_array(player->recipes, &count);
	struct nbt *nbt = nbt_of_entity(world, entity, true);

	put_text(nbt, "name", entity->holder);
	put_text(nbt, "gameMode", game_mode_names[player->game_mode]);
	put_integer(nbt, "xp", player->xp);
	put_integer(nbt, "xpLevels", player->xp_levels);
	put_integer(nbt, "food", player->food);
	put_integer(nbt, "selectedSlot", player->selected_slot);
	nbt_set(nbt, "inventory", nbt_of_stacks(player->inventory, PLAYER_SLOTS));
	nbt_set(nbt, "enderItems", nbt_of_stacks(player->ender_items, PLAYER_ENDER_SLOTS));
	put_names(nbt, "recipes", &(GPtrArray){.pdata = ids, .len = count});
	g_free(ids);
	put_table(nbt, "stats", player->stats, from_stat);
	put_table(nbt, "advancements", player->advancements, from_criteria);
	if (player->spawn.set)
		nbt_set(nbt, "spawn", nbt_of_spawn(&player->spawn));
	if (player->input_device) {
		struct nbt *input = nbt_set(nbt, "lastInput", nbt_new(NBT_COMPOUND));

		put_text(input, "device", player->input_device);
		put_text(input, "code", player->input_code);
		put_text(input, "action", player->input_action);
	}
	return nbt;
}
