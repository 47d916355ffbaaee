/* Assertions on entities, and on players with their items and advancements. */
#include "sandbox/advancement/advancement.h"
#include "sandbox/test/assert/family.h"
#include "sandbox/world/living.h"
#include "sandbox/world/player.h"

static const struct rule item_rules[] = {
	{.key = "id", .kind = AS_ID},
	{.key = "count", .kind = AS_COUNT},
	{.key = "minCount", .kind = AS_COUNT, .op = OP_MIN, .fact = "count"},
	{.key = "maxCount", .kind = AS_COUNT, .op = OP_MAX, .fact = "count"},
	RULE_PATH_TEST("components"),
	RULE_PATH_TEST("nbt"),
	RULE_EXISTS,
	{0},
};

static const struct shape equipment_shape = {
	.rules = RULES(
		{.key = "slot*", .kind = AS_CHOICE, .choices = equipment_slots, .names = true}),
	.more = item_rules,
	.implies_exists = true,
};

static const struct shape effect_shape = {
	.rules = RULES({.key = "id*", .kind = AS_ID, .names = true},
		       {.key = "duration|durationTicks", .kind = AS_INTEGER},
		       {.key = "amplifier", .kind = AS_INTEGER},
		       {.key = "hideParticles", .kind = AS_BOOL}, RULE_EXISTS),
	.implies_exists = true,
	.id_will_do = true,
};

static const struct shape attribute_shape = {
	.rules =
		RULES({.key = "id*", .kind = AS_ID, .op = OP_KEY},
		      {.key = "equals|value", .kind = AS_NUMBER, .fact = ITSELF},
		      {.key = "min", .kind = AS_NUMBER, .op = OP_MIN, .fact = ITSELF},
		      {.key = "max", .kind = AS_NUMBER, .op = OP_MAX, .fact = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static const struct shape entity_shape = {
	.rules = RULES(
		{.key = "type", .kind = AS_ID, .names = true},
		{.key = "tag", .op = OP_HAS, .fact = "tags", .names = true},
		{.key = "uuid", .kind = AS_UUID, .names = true},
		{.key = "dimension", .kind = AS_ID}, {.key = "pos|position", .kind = AS_VECTOR},
		{.key = "health", .kind = AS_NUMBER}, {.key = "vehicle", .kind = AS_UUID},
		{.key = "passenger", .kind = AS_UUID, .op = OP_HAS, .fact = "passengers"},
		{.key = "passengerCount", .kind = AS_COUNT, .op = OP_SIZE, .fact = "passengers"},
		RULE_PATH_TEST("nbt"),
		{.key = "equipment", .op = OP_SOME, .shape = &equipment_shape, .afterward = true},
		{.key = "effect",
		 .op = OP_SOME,
		 .fact = "effects",
		 .shape = &effect_shape,
		 .afterward = true},
		{.key = "effects",
		 .op = OP_SOME,
		 .shape = &effect_shape,
		 .several = true,
		 .afterward = true},
		{.key = "attribute",
		 .op = OP_NESTED,
		 .fact = "attributes",
		 .shape = &attribute_shape,
		 .afterward = true},
		RULE_EXISTS, RULE_COUNT),
	.implies_exists = true,
};

/* Facts name an attribute without the "generic." that older versions have. */
static void respell_attribute(struct inquiry *inquiry)
{
	struct fields attribute = fields_object(inquiry->fields, "attribute");
	const char *id = fields_id(&attribute, "id*", NULL);

	if (id)
		json_set_string(attribute.json, "id", id_of(attribute_name(id)));
}

static struct nbt *look_entities(struct inquiry *inquiry)
{
	bool details = fields_has(inquiry->fields, "nbt|equipment|effect|effects|attribute");
	const GPtrArray *entities = entities_all(inquiry->world);
	struct nbt *list = nbt_new(NBT_LIST);

	respell_attribute(inquiry);
	for (guint i = 0; i < entities->len; i++)
		nbt_append(list, facts_of_entity(inquiry->world, entities->pdata[i], details));
	return list;
}

static struct nbt *look_entity_count(struct inquiry *inquiry)
{
	const char *type = fields_id(inquiry->fields, "type", NULL);
	const char *tag = fields_string(inquiry->fields, "tag", NULL);
	const char *dimension = fields_id(inquiry->fields, "dimension", NULL);
	const GPtrArray *entities = entities_all(inquiry->world);
	int64_t count = 0;

	inquiry->subject = g_strconcat(type ?: "entities and players", tag ? " tagged " : "",
				       tag ?: "", dimension ? " in " : "", dimension, NULL);
	for (guint i = 0; i < entities->len; i++) {
		const struct entity *entity = entities->pdata[i];

		count += (!type || entity->type == type) && (!tag || entity_has_tag(entity, tag)) &&
			 (!dimension || entity->dimension == dimension);
	}
	return nbt_new_integer(NBT_LONG, count);
}

static const struct shape stat_shape = {
	.rules = RULES({.key = "id*", .kind = AS_ID, .op = OP_KEY},
		       {.key = "equals*", .kind = AS_INTEGER, .fact = ITSELF}),
	.absent_is_zero = true,
};

static const struct shape input_shape = {
	.rules = RULES({.key = "device"}, {.key = "code"}, {.key = "action"}),
};

static const struct shape player_shape = {
	.rules = RULES(
		{.key = "position|pos", .kind = AS_VECTOR, .fact = "pos"},
		{.key = "dimension", .kind = AS_ID},
		{.key = "gameMode|gamemode", .kind = AS_CHOICE, .choices = game_mode_names},
		{.key = "xp", .kind = AS_INTEGER}, {.key = "xpLevels|xpLevel", .kind = AS_INTEGER},
		{.key = "health", .kind = AS_NUMBER}, {.key = "food", .kind = AS_INTEGER},
		{.key = "selectedSlot", .kind = AS_COUNT},
		{.key = "inventoryCount", .kind = AS_COUNT, .op = OP_SIZE, .fact = "inventory"},
		{.key = "enderItemCount", .kind = AS_COUNT, .op = OP_SIZE, .fact = "enderItems"},
		{.key = "recipe", .kind = AS_ID, .op = OP_HAS, .fact = "recipes"},
		{.key = "effect", .op = OP_SOME, .fact = "effects", .shape = &effect_shape},
		{.key = "stat", .op = OP_NESTED, .fact = "stats", .shape = &stat_shape},
		RULE_PATH_TEST("nbt"), {.key = "spawn", .op = OP_NESTED, .shape = &spawn_shape},
		{.key = "lastInput", .op = OP_NESTED, .shape = &input_shape}, RULE_EXISTS),
	.implies_exists = true,
};

static struct entity *find_player(struct inquiry *inquiry, const char *key)
{
	const char *name = inquiry_name(inquiry, key);

	return name ? entity_find_player(inquiry->world, name) : NULL;
}

static struct entity *require_player(struct inquiry *inquiry)
{
	struct entity *player = find_player(inquiry, "player*");

	if (!player)
		inquiry->lacking = "the player";
	return player;
}

static struct nbt *look_player(struct inquiry *inquiry)
{
	const struct entity *player = find_player(inquiry, "name*");

	return player ? facts_of_player(inquiry->world, player) : NULL;
}

static const struct shape item_shape = {
	.rules = RULES({.key = "slot", .kind = AS_COUNT, .names = true}),
	.more = item_rules,
	.implies_exists = true,
};

static struct nbt *look_items(struct inquiry *inquiry)
{
	static const char *const containers[] = {"inventory",	"enderItems", "ender",
						 "ender_items", "enderChest", "ender_chest",
						 NULL};
	const struct entity *player = require_player(inquiry);
	bool ender = fields_choice(inquiry->fields, "container", containers, 0) > 0;

	if (!player)
		return NULL;
	return ender ? facts_of_stacks(player->player->ender_items, PLAYER_ENDER_SLOTS)
		     : facts_of_stacks(player->player->inventory, PLAYER_SLOTS);
}

static const struct shape advancement_shape = {
	.rules = RULES({.key = "done", .kind = AS_BOOL}, {.key = "criterionDone", .kind = AS_BOOL}),
};

static struct nbt *look_advancement(struct inquiry *inquiry)
{
	const struct entity *player = require_player(inquiry);
	const char *id = fields_id(inquiry->fields, "id*", NULL);
	bool wanted = fields_has(inquiry->fields, "criterionDone"), done = false, defined;
	const char *criterion =
		fields_string(inquiry->fields, wanted ? "criterion*" : "criterion", NULL);
	struct nbt *facts;

	if (criterion && !wanted)
		json_set_bool(inquiry->fields->json, "criterionDone", true);
	if (!player || !id)
		return NULL;
	defined = advancement_progress(inquiry->scope->sandbox, player, id, NULL, &done);
	g_free(inquiry->subject);
	inquiry->subject = g_strconcat(id, defined ? "" : " (in no pack)", " of ", player->holder,
				       criterion ? ", criterion " : "", criterion, NULL);
	facts = nbt_new(NBT_COMPOUND);
	fact_flag(facts, "done", defined && done);
	fact_flag(facts, "criterionDone",
		  criterion && player_has_criterion(player->player, id, criterion));
	return facts;
}

const struct family entity_families[] = {
	{.name = "entity", .look = look_entities, .shape = &entity_shape, .picks = true},
	{.name = "entityCount", .look = look_entity_count, .shape = &range_shape},
	{.name = "player", .look = look_player, .shape = &player_shape},
	{.name = "item", .look = look_items, .shape = &item_shape, .picks = true},
	{.name = "advancement", .look = look_advancement, .shape = &advancement_shape},
	{0},
};
