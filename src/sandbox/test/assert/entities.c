/* Assertions on entities, and on players with their items and advancements. */
#include <string.h>

#include "sandbox/advancement/advancement.h"
#include "sandbox/predicate/condition.h"
#include "sandbox/test/assert/family.h"
#include "sandbox/test/loot.h"
#include "sandbox/world/attributes.h"
#include "sandbox/world/player.h"

static const struct rule item_rules[] = {
	{.key = "id", .kind = AS_ID},
	{.key = "count", .kind = AS_COUNT},
	{.key = "minCount", .kind = AS_COUNT, .op = OP_MIN, .field = "count"},
	{.key = "maxCount", .kind = AS_COUNT, .op = OP_MAX, .field = "count"},
	RULE_PATH("components"),
	RULE_PATH("nbt"),
	RULE_EXISTS,
	{0},
};

static const struct shape equipment_shape = {
	.rules = RULES({.key = "slot*",
			.kind = AS_CHOICE,
			.choices = equipment_slots,
			.identifies = true}),
	.more = item_rules,
	.implies_exists = true,
};

static const struct shape effect_shape = {
	.rules = RULES({.key = "id*", .kind = AS_ID, .identifies = true},
		       {.key = "duration|durationTicks", .kind = AS_INTEGER},
		       {.key = "amplifier", .kind = AS_INTEGER},
		       {.key = "hideParticles", .kind = AS_BOOL}, RULE_EXISTS),
	.implies_exists = true,
	.accepts_id = true,
};

static const struct shape attribute_shape = {
	.rules = RULES({.key = "id*", .kind = AS_ID, .op = OP_KEY},
		       {.key = "equals|value", .kind = AS_NUMBER, .field = ITSELF},
		       {.key = "min", .kind = AS_NUMBER, .op = OP_MIN, .field = ITSELF},
		       {.key = "max", .kind = AS_NUMBER, .op = OP_MAX, .field = ITSELF},
		       RULE_EXISTS),
	.implies_exists = true,
};

static const struct shape entity_shape = {
	.rules = RULES(
		{.key = "type", .kind = AS_ID, .identifies = true},
		{.key = "tag", .op = OP_HAS, .field = "tags", .identifies = true},
		{.key = "uuid", .kind = AS_UUID, .identifies = true},
		{.key = "dimension", .kind = AS_ID}, {.key = "pos|position", .kind = AS_VECTOR},
		{.key = "health", .kind = AS_NUMBER}, {.key = "vehicle", .kind = AS_UUID},
		{.key = "passenger", .kind = AS_UUID, .op = OP_HAS, .field = "passengers"},
		{.key = "passengerCount", .kind = AS_COUNT, .op = OP_SIZE, .field = "passengers"},
		RULE_PATH("nbt"),
		{.key = "equipment",
		 .op = OP_SOME,
		 .shape = &equipment_shape,
		 .after_filter = true},
		{.key = "effect",
		 .op = OP_SOME,
		 .field = "effects",
		 .shape = &effect_shape,
		 .after_filter = true},
		{.key = "effects",
		 .op = OP_SOME,
		 .shape = &effect_shape,
		 .several = true,
		 .after_filter = true},
		{.key = "attribute",
		 .op = OP_NESTED,
		 .field = "attributes",
		 .shape = &attribute_shape,
		 .after_filter = true},
		RULE_EXISTS, RULE_COUNT),
	.implies_exists = true,
};

/* The entity's NBT names an attribute without the "generic." that older versions have. */
static void normalize_attribute(struct lookup *lookup)
{
	struct fields attribute = fields_object(lookup->fields, "attribute");
	const char *id = fields_id(&attribute, "id*", NULL);

	if (id)
		json_set_string(attribute.json, "id", id_of(attribute_name(id)));
}

static struct nbt *list_entities(struct world *world, bool details)
{
	const GPtrArray *entities = entities_all(world);
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < entities->len; i++)
		nbt_append(list, nbt_of_entity(world, entities->pdata[i], details));
	return list;
}

static struct nbt *build_outlines(struct lookup *lookup)
{
	return list_entities(lookup->world, false);
}

static struct nbt *build_details(struct lookup *lookup)
{
	return list_entities(lookup->world, true);
}

/* Details cost several times as much to build, so they are built only if they are asked about. */
static struct nbt *get_entities(struct lookup *lookup)
{
	normalize_attribute(lookup);
	if (fields_has(lookup->fields, "nbt|equipment|effect|effects|attribute"))
		lookup->cached = lookup_cached(lookup, "entity details", build_details);
	else
		lookup->cached = lookup_cached(lookup, "entities", build_outlines);
	return NULL;
}

/* Returns entities among which are all that have the tag, or NULL if no index helps. */
static GPtrArray *narrow_by_tag(struct lookup *lookup, const char *tag)
{
	static const struct rule rule = {.key = "tag", .op = OP_HAS, .field = "tags"};
	g_autoptr(json_object) expected = json_object_new_string(tag);
	struct clause clause = {.rule = &rule, .expected = expected}, *clauses = &clause;
	GPtrArray *found = item_index_narrow(
		lookup_cached(lookup, "entities", build_outlines)->index, &clauses, 1);

	for (guint i = 0; found && i < found->len; i++) {
		const char *text = nbt_get_string(found->pdata[i], "uuid");
		struct uuid uuid = {0};

		uuid_parse(text, strlen(text), &uuid);
		found->pdata[i] = entity_find(lookup->world, uuid);
	}
	return found;
}

static struct nbt *get_entity_count(struct lookup *lookup)
{
	const char *type = fields_id(lookup->fields, "type", NULL);
	const char *tag = fields_string(lookup->fields, "tag", NULL);
	const char *dimension = fields_id(lookup->fields, "dimension", NULL);
	g_autoptr(GPtrArray) tagged = tag ? narrow_by_tag(lookup, tag) : NULL;
	const GPtrArray *entities = tagged ?: entities_all(lookup->world);
	int64_t count = 0;

	lookup->label = g_strconcat(type ?: "entities and players", tag ? " tagged " : "",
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
		       {.key = "equals*", .kind = AS_INTEGER, .field = ITSELF}),
	.absent_is_zero = true,
};

static const struct shape input_shape = {
	.rules = RULES({.key = "device"}, {.key = "code"}, {.key = "action"}),
};

static const struct shape player_shape = {
	.rules = RULES(
		{.key = "position|pos", .kind = AS_VECTOR, .field = "pos"},
		{.key = "dimension", .kind = AS_ID},
		{.key = "gameMode|gamemode", .kind = AS_CHOICE, .choices = game_mode_names},
		{.key = "xp", .kind = AS_INTEGER}, {.key = "xpLevels|xpLevel", .kind = AS_INTEGER},
		{.key = "health", .kind = AS_NUMBER}, {.key = "food", .kind = AS_INTEGER},
		{.key = "selectedSlot", .kind = AS_COUNT},
		{.key = "inventoryCount", .kind = AS_COUNT, .op = OP_SIZE, .field = "inventory"},
		{.key = "enderItemCount", .kind = AS_COUNT, .op = OP_SIZE, .field = "enderItems"},
		{.key = "recipe", .kind = AS_ID, .op = OP_HAS, .field = "recipes"},
		{.key = "effect", .op = OP_SOME, .field = "effects", .shape = &effect_shape},
		{.key = "stat", .op = OP_NESTED, .field = "stats", .shape = &stat_shape},
		RULE_PATH("nbt"), {.key = "spawn", .op = OP_NESTED, .shape = &spawn_shape},
		{.key = "lastInput", .op = OP_NESTED, .shape = &input_shape}, RULE_EXISTS),
	.implies_exists = true,
};

static struct entity *find_player(struct lookup *lookup, const char *key)
{
	const char *name = lookup_name(lookup, key);

	return name ? entity_find_player(lookup->world, name) : NULL;
}

static struct entity *require_player(struct lookup *lookup)
{
	struct entity *player = find_player(lookup, "player*");

	if (!player)
		lookup->missing = "the player";
	return player;
}

static struct nbt *get_player(struct lookup *lookup)
{
	const struct entity *player = find_player(lookup, "name*");

	return player ? nbt_of_player(lookup->world, player) : NULL;
}

static const struct shape item_shape = {
	.rules = RULES({.key = "slot", .kind = AS_COUNT, .identifies = true}),
	.more = item_rules,
	.implies_exists = true,
};

static struct nbt *get_items(struct lookup *lookup)
{
	static const char *const containers[] = {"inventory",	"enderItems", "ender",
						 "ender_items", "enderChest", "ender_chest",
						 NULL};
	const struct entity *player = require_player(lookup);
	bool ender = fields_choice(lookup->fields, "container", containers, 0) > 0;

	if (!player)
		return NULL;
	return ender ? nbt_of_stacks(player->player->ender_items, PLAYER_ENDER_SLOTS)
		     : nbt_of_stacks(player->player->inventory, PLAYER_SLOTS);
}

static const struct shape advancement_shape = {
	.rules = RULES({.key = "done", .kind = AS_BOOL}, {.key = "criterionDone", .kind = AS_BOOL}),
};

static struct nbt *get_advancement(struct lookup *lookup)
{
	const struct entity *player = require_player(lookup);
	const char *id = fields_id(lookup->fields, "id*", NULL);
	bool wanted = fields_has(lookup->fields, "criterionDone"), done = false, defined;
	const char *criterion =
		fields_string(lookup->fields, wanted ? "criterion*" : "criterion", NULL);
	struct nbt *nbt;

	if (criterion && !wanted)
		json_set_bool(lookup->fields->json, "criterionDone", true);
	if (!player || !id)
		return NULL;
	defined = advancement_progress(lookup->scope->sandbox, player, id, NULL, &done);
	g_free(lookup->label);
	lookup->label = g_strconcat(id, defined ? "" : " (in no pack)", " of ", player->holder,
				    criterion ? ", criterion " : "", criterion, NULL);
	nbt = nbt_new(NBT_COMPOUND);
	put_flag(nbt, "done", defined && done);
	put_flag(nbt, "criterionDone",
		 criterion && player_has_criterion(player->player, id, criterion));
	return nbt;
}

static const struct shape predicate_shape = {
	.rules = RULES({.key = "equals", .kind = AS_BOOL}),
};

/* With no player, the predicate is tested at the overworld's origin, on no entity. */
static struct nbt *get_predicate(struct lookup *lookup)
{
	bool named = fields_has(lookup->fields, "player");
	struct entity *player = named ? require_player(lookup) : NULL;
	const char *id = fields_id(lookup->fields, "id*", NULL);
	struct predicate_input input = {.dimension = id_overworld(), .has_pos = true};
	GError **error = &lookup->fields->reading->error;
	enum truth truth;
	struct nbt *nbt;

	if (!fields_has(lookup->fields, "equals"))
		json_set_bool(lookup->fields->json, "equals", true);
	if (!id || !fields_ok(lookup->fields) || (named && !player))
		return NULL;
	if (player)
		input = predicate_input_of(player);
	if (!predicate_test(lookup->scope->sandbox, &input, id, NULL, &truth, error))
		return NULL;
	if (truth == TRUTH_UNKNOWN) {
		fail(error, ERROR_UNSUPPORTED, "predicate %s rests on something not modelled", id);
		return NULL;
	}
	g_free(lookup->label);
	lookup->label =
		g_strconcat(id, player ? " for " : NULL, player ? player->holder : NULL, NULL);
	nbt = nbt_new(NBT_COMPOUND);
	put_flag(nbt, "equals", truth == TRUTH_YES);
	return nbt;
}

static const struct shape loot_shape = {
	.rules = RULES({.key = "count", .kind = AS_COUNT, .op = OP_SIZE, .field = "items"},
		       {.key = "item", .kind = AS_ID, .op = OP_HAS, .field = "items"}),
};

/* A roll that rests on something not modelled proves nothing, whatever the policy. */
static struct nbt *get_loot(struct lookup *lookup)
{
	struct sandbox *sandbox = lookup->scope->sandbox;
	enum unsupported_policy policy = sandbox->unsupported;
	g_autoptr(nbt_t) stacks = NULL;
	struct nbt *nbt = nbt_new(NBT_COMPOUND), *items = nbt_set(nbt, "items", nbt_new(NBT_LIST));
	GError *problem = NULL;

	lookup_id(lookup, "table*");
	sandbox->unsupported = UNSUPPORTED_ERROR;
	stacks = manifest_roll_loot(sandbox, lookup->fields, &problem);
	sandbox->unsupported = policy;
	fields_adopt(lookup->fields, NULL, problem);
	for (uint32_t i = 0; stacks && i < stacks->count; i++)
		nbt_append(items, nbt_copy(nbt_get(stacks->items[i], "id")));
	return nbt;
}

const struct family entity_families[] = {
	{.name = "entity", .get = get_entities, .shape = &entity_shape, .of_list = true},
	{.name = "entityCount", .get = get_entity_count, .shape = &range_shape},
	{.name = "player", .get = get_player, .shape = &player_shape},
	{.name = "item", .get = get_items, .shape = &item_shape, .of_list = true},
	{.name = "loot", .get = get_loot, .shape = &loot_shape, .runs_packs = true},
	{.name = "predicate", .get = get_predicate, .shape = &predicate_shape, .runs_packs = true},
	{.name = "advancement", .get = get_advancement, .shape = &advancement_shape},
	{0},
};
