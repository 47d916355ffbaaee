#include "sandbox/world/slots.h"

#include <string.h>

#include "registry/id_families.h"
#include "sandbox/world/effects.h"

/* A name that ends with a dot takes a number or a star. */
static const struct {
	const char *name;
	struct slot_run run;
} slot_names[] = {
	{"contents", {SLOT_CONTAINER, 1}},
	{"container.", {SLOT_CONTAINER, 54}},
	{"hotbar.", {SLOT_CONTAINER, 9}},
	{"inventory.", {SLOT_CONTAINER + 9, 27}},
	{"enderchest.", {SLOT_ENDER, PLAYER_ENDER_SLOTS}},
	{"villager.", {SLOT_VILLAGER, 8}},
	{"mob.inventory.", {SLOT_VILLAGER, 8}},
	{"weapon", {SLOT_MAINHAND, 1}},
	{"weapon.mainhand", {SLOT_MAINHAND, 1}},
	{"weapon.offhand", {SLOT_OFFHAND, 1}},
	{"weapon.*", {SLOT_MAINHAND, 2}},
	{"armor.feet", {SLOT_FEET, 1}},
	{"armor.legs", {SLOT_LEGS, 1}},
	{"armor.chest", {SLOT_CHEST, 1}},
	{"armor.head", {SLOT_HEAD, 1}},
	{"armor.body", {SLOT_BODY, 1}},
	{"armor.*", {SLOT_FEET, 5}},
	{"saddle", {SLOT_SADDLE, 1}},
	{"horse.saddle", {SLOT_SADDLE, 1}},
	{"horse.armor", {SLOT_BODY, 1}},
	{"horse.chest", {SLOT_UNMODELLED, 1}},
	{"horse.", {SLOT_HORSE, 15}},
	{"player.cursor", {SLOT_UNMODELLED, 1}},
	{"player.crafting.", {SLOT_UNMODELLED, 4}},
};

bool slot_find(const char *name, struct slot_run *run)
{
	for (size_t i = 0; i < G_N_ELEMENTS(slot_names); i++) {
		if (!g_str_has_prefix(name, slot_names[i].name))
			continue;

		const char *rest = name + strlen(slot_names[i].name);
		bool numbered = rest[-1] == '.';
		guint64 index;

		*run = slot_names[i].run;
		if (strcmp(rest, numbered ? "*" : "") == 0)
			return true;
		if (numbered &&
		    g_ascii_string_to_unsigned(rest, 10, 0, run->count - 1, &index, NULL)) {
			*run = (struct slot_run){run->first + (int)index, 1};
			return true;
		}
	}
	return false;
}

/* Returns the number of the one slot with this name, or else a number that no holder has. */
static int slot_number(const char *name)
{
	struct slot_run run;

	return slot_find(name, &run) && run.count == 1 ? run.first : SLOT_UNMODELLED;
}

/* The hands and the head take anything, but these slots take only what is worn there. */
static const struct {
	int slot;
	const char *name, *items;
} armor_slots[] = {
	{SLOT_FEET, "feet", "*_boots"},
	{SLOT_LEGS, "legs", "*_leggings"},
	{SLOT_CHEST, "chest", "*_chestplate elytra"},
	{SLOT_BODY, "body", "*_armor *_carpet *_harness"},
	{SLOT_SADDLE, "saddle", "saddle"},
};

bool slot_accepts(int slot, const struct nbt *stack)
{
	const char *worn = nbt_get_string(stack_component(stack, "minecraft:equippable"), "slot");

	for (size_t i = 0; stack && i < G_N_ELEMENTS(armor_slots); i++)
		if (armor_slots[i].slot == slot)
			return worn ? g_str_equal(worn, armor_slots[i].name)
				    : names_include(armor_slots[i].items, stack_id(stack)) ||
					       !g_str_has_prefix(stack_id(stack), "minecraft:");
	return true;
}

/* Where in a holder's NBT a stack is kept. */
struct place {
	enum {
		PLACE_FIELD,	 /* it is the field */
		PLACE_MEMBER,	 /* the field is a compound of stacks */
		PLACE_NUMBERED,	 /* a list of stacks, each with its Slot */
		PLACE_PADDED,	 /* a list of fixed size, with {} for an empty slot */
		PLACE_UNORDERED, /* a list with no gaps */
	} kind;
	const char *field, *member;
	size_t index, size;
};

static const struct {
	const char *member;
	struct place before; /* 1.21.5 */
} equipment[] = {
	{"mainhand", {.kind = PLACE_PADDED, .field = "HandItems", .index = 0, .size = 2}},
	{"offhand", {.kind = PLACE_PADDED, .field = "HandItems", .index = 1, .size = 2}},
	{"feet", {.kind = PLACE_PADDED, .field = "ArmorItems", .index = 0, .size = 4}},
	{"legs", {.kind = PLACE_PADDED, .field = "ArmorItems", .index = 1, .size = 4}},
	{"chest", {.kind = PLACE_PADDED, .field = "ArmorItems", .index = 2, .size = 4}},
	{"head", {.kind = PLACE_PADDED, .field = "ArmorItems", .index = 3, .size = 4}},
	{"body", {.field = "body_armor_item"}},
	{"saddle", {.field = "SaddleItem"}},
};

/* This table lists the containers among both block entities and entities. */
static const struct {
	const char *names;
	int size;
	const char *field; /* of the only stack; NULL where they are in Items */
} containers[] = {
	{"*chest barrel shulker_box chest_minecart *chest_boat *chest_raft", 27, NULL},
	{"dispenser dropper crafter", 9, NULL},
	{"chiseled_bookshelf", 6, NULL},
	{"hopper brewing_stand hopper_minecart", 5, NULL},
	{"furnace blast_furnace smoker shelf", 3, NULL},
	{"jukebox", 1, "RecordItem"},
	{"decorated_pot", 1, "item"},
	{"firework_rocket", 1, "FireworksItem"},
};

static size_t numbered_position(const struct nbt *list, size_t slot, bool *found)
{
	size_t after = 0;

	for (size_t i = 0; i < list->count; i++) {
		const struct nbt *tag = nbt_get(list->items[i], "Slot");
		double number = nbt_is_number(tag) ? nbt_number(tag) : 0;

		if (number == (double)slot) {
			*found = true;
			return i;
		}
		if (number < (double)slot)
			after = i + 1;
	}
	*found = false;
	return after;
}

static struct nbt *place_get(const struct nbt *data, struct place place)
{
	const struct nbt *field = nbt_get(data, place.field);

	if (place.kind == PLACE_FIELD)
		return stack_load(field);
	if (place.kind == PLACE_MEMBER)
		return stack_load(nbt_get(field, place.member));
	if (!nbt_is(field, NBT_LIST))
		return NULL;

	bool found = place.index < field->count;

	if (place.kind == PLACE_NUMBERED)
		place.index = numbered_position(field, place.index, &found);
	return found ? stack_load(field->items[place.index]) : NULL;
}

static void put_member(struct nbt *compound, const char *key, struct nbt *saved)
{
	if (saved)
		nbt_set(compound, key, saved);
	else
		nbt_free(nbt_take(compound, key));
}

static void put_item(struct nbt *list, struct place place, struct nbt *saved)
{
	if (place.kind == PLACE_PADDED) {
		while (list->count < place.size)
			nbt_append(list, nbt_new(NBT_COMPOUND));
		nbt_set_item(list, place.index, saved ?: nbt_new(NBT_COMPOUND));
		return;
	}

	bool found = place.index < list->count;
	size_t position = MIN(place.index, list->count);

	if (place.kind == PLACE_NUMBERED) {
		position = numbered_position(list, place.index, &found);
		if (saved)
			nbt_set(saved, "Slot", nbt_new_integer(NBT_BYTE, (int64_t)place.index));
	}
	if (found)
		nbt_free(nbt_take_item(list, position));
	if (saved)
		nbt_insert(list, position, saved);
}

/* Takes over `saved`, which may be NULL. */
static void place_put(struct nbt *data, struct place place, struct nbt *saved)
{
	if (place.kind == PLACE_FIELD) {
		put_member(data, place.field, saved);
		return;
	}

	enum nbt_type type = place.kind == PLACE_MEMBER ? NBT_COMPOUND : NBT_LIST;
	struct nbt *field = nbt_get(data, place.field);

	if (!nbt_is(field, type)) {
		if (!saved)
			return;
		field = nbt_set(data, place.field, nbt_new(type));
	}
	if (type == NBT_LIST) {
		put_item(field, place, saved);
		return;
	}
	put_member(field, place.member, saved);
	if (field->count == 0)
		put_member(data, place.field, NULL);
}

static bool container_place(const char *id, int slot, struct place *place)
{
	for (size_t i = 0; id && i < G_N_ELEMENTS(containers); i++) {
		if (!names_include(containers[i].names, id) || names_include("ender_chest", id))
			continue;
		*place = (struct place){
			.kind = containers[i].field ? PLACE_FIELD : PLACE_NUMBERED,
			.field = containers[i].field ?: "Items",
			.index = slot,
		};
		return slot < containers[i].size;
	}
	return false;
}

/* This serves every slot but those of equipment and of a player's two inventories. */
static bool entity_place(const struct entity *entity, int slot, struct place *place)
{
	const struct schema *schema = schema_of_entity(entity->type);
	const struct nbt *chested = nbt_get(entity->data, "ChestedHorse");

	if (entity->player || slot >= SLOT_UNMODELLED)
		return false;
	if (slot >= SLOT_HORSE) {
		*place = (struct place){
			.kind = PLACE_NUMBERED, .field = "Items", .index = slot - SLOT_HORSE};
		return nbt_is_number(chested) && nbt_number(chested) != 0;
	}
	if (slot >= SLOT_VILLAGER) {
		*place = (struct place){.kind = PLACE_UNORDERED,
					.field = "Inventory",
					.index = slot - SLOT_VILLAGER};
		return schema_has(schema, "Inventory", NULL);
	}
	if (container_place(entity->type, slot, place))
		return true;
	*place = (struct place){.field = schema_has(schema, "Item", NULL) ? "Item" : "item"};
	return slot == SLOT_CONTAINER && schema_has(schema, place->field, NULL);
}

static struct nbt **player_place(struct player *player, int slot)
{
	if (!player)
		return NULL;
	if (slot == SLOT_MAINHAND)
		return &player->inventory[player->selected_slot];
	if (slot < PLAYER_SLOTS)
		return &player->inventory[slot];
	if (slot >= SLOT_ENDER && slot < SLOT_ENDER + PLAYER_ENDER_SLOTS)
		return &player->ender_items[slot - SLOT_ENDER];
	return NULL;
}

static bool is_equipment(const struct entity *entity, int slot)
{
	return slot >= SLOT_MAINHAND && slot <= SLOT_SADDLE && entity_is_living(entity);
}

static struct place equipment_place(int slot, bool modern)
{
	struct place place = {.kind = PLACE_MEMBER,
			      .field = "equipment",
			      .member = equipment[slot - SLOT_MAINHAND].member};

	return modern ? place : equipment[slot - SLOT_MAINHAND].before;
}

bool entity_stack_get(const struct entity *entity, int slot, struct nbt **stack)
{
	struct nbt **held = player_place(entity->player, slot);
	struct place place;

	*stack = NULL;
	if (held)
		*stack = stack_load(*held);
	else if (is_equipment(entity, slot))
		*stack = place_get(entity->data, equipment_place(slot, true))
				 ?: place_get(entity->data, equipment_place(slot, false));
	else if (entity_place(entity, slot, &place))
		*stack = place_get(entity->data, place);
	else
		return false;
	return true;
}

bool entity_stack_set(const struct version *version, struct entity *entity, int slot,
		      const struct nbt *stack)
{
	struct nbt **held = player_place(entity->player, slot);
	struct place place;

	if (held) {
		struct nbt *copy = stack_load(stack);

		nbt_free(*held);
		*held = copy;
		return true;
	}
	if (is_equipment(entity, slot)) {
		bool modern = entity->player || version_at_least(version, "1.21.5");

		place = equipment_place(slot, modern);
		if (!modern && place.kind == PLACE_FIELD &&
		    !schema_has(schema_of_entity(entity->type), place.field, NULL))
			return false;
		place_put(entity->data, equipment_place(slot, !modern), NULL);
	} else if (!entity_place(entity, slot, &place)) {
		return false;
	}
	place_put(entity->data, place,
		  stack && !entity->player ? stack_save(version, stack) : stack_load(stack));
	return true;
}

bool container_stack_get(const struct nbt *view, int slot, struct nbt **stack)
{
	struct place place;
	bool exists = container_place(nbt_get_string(view, "id"), slot, &place);

	*stack = exists ? place_get(view, place) : NULL;
	return exists;
}

bool container_stack_set(const struct version *version, struct nbt *view, int slot,
			 const struct nbt *stack)
{
	struct place place;

	if (!container_place(nbt_get_string(view, "id"), slot, &place))
		return false;
	place_put(view, place, stack ? stack_save(version, stack) : NULL);
	return true;
}

bool entity_slot_get(const struct world *world G_GNUC_UNUSED, const struct entity *entity,
		     const char *slot, struct nbt **stack)
{
	return entity_stack_get(entity, slot_number(slot), stack);
}

bool entity_slot_set(struct world *world, struct entity *entity, const char *slot,
		     const struct nbt *stack)
{
	return entity_stack_set(world->policy.version, entity, slot_number(slot), stack);
}

bool block_slot_set(struct world *world, struct cell_pos pos, const char *slot,
		    const struct nbt *stack)
{
	g_autoptr(nbt_t) view = block_view(world, pos);

	return container_stack_set(world->policy.version, view, slot_number(slot), stack) &&
	       block_write(world, pos, view, NULL);
}
