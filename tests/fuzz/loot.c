/*
 * JSON, or SNBT as a command gives it, is used as a predicate, a loot table and an item modifier.
 * A failure always has its reason.
 */
#include "sandbox/loot/loot.h"

#include "base/json.h"
#include "nbt/snbt.h"
#include "sandbox/command/run.h"
#include "sandbox/predicate/condition.h"
#include "sandbox/predicate/inline.h"
#include "sandbox/world/spawn.h"
#include "tests/fuzz/fuzz.h"

#define STACK \
	"{id:'minecraft:iron_sword',count:1,components:{'minecraft:damage':3," \
	"'minecraft:custom_data':{a:[1,2]},'minecraft:enchantments':{'minecraft:sharpness':2}}}"

static const char *const scene[] = {
	"summon pig 1 2 3 {Tags:[a],Passengers:[{id:zombie}]}",
	"setblock 0 0 0 chest{Items:[{Slot:0b,id:stone,count:2}]}",
	"scoreboard objectives add n dummy",
	"scoreboard players set Steve n 7",
	"give Steve apple 3",
	"data merge storage t:s {a:[1,2],b:{c:x}}",
};

static json_object *read_input(const uint8_t *data, size_t size)
{
	g_autofree char *text = fuzz_text(data, size);
	json_object *json = NULL;
	g_autoptr(nbt_t) tag = NULL;

	if (json_parse(text, strlen(text), &json, NULL, NULL))
		return json;
	tag = snbt_parse(text, SNBT_RECORDED, NULL);
	if (tag && (tag->type == NBT_COMPOUND || tag->type == NBT_LIST))
		return inline_json(g_steal_pointer(&tag));
	return NULL;
}

static void use(struct sandbox *sandbox, struct predicate_input input, json_object *json)
{
	struct predicate_context rolling = {.sandbox = sandbox, .has_tool = true};
	struct predicate_context modifying = {.sandbox = sandbox};
	g_autoptr(nbt_t) tool = snbt_parse(STACK, SNBT_RECORDED, NULL);
	g_autoptr(nbt_t) stack = snbt_parse(STACK, SNBT_RECORDED, NULL);
	g_autoptr(GPtrArray) stacks = NULL;
	g_autoptr(GError) error = NULL;
	enum truth truth;

	input.stack = tool;
	g_assert_true(predicate_test(sandbox, &input, NULL, json, &truth, &error) == !error);
	g_clear_error(&error);
	stacks = loot_roll(&rolling, &input, NULL, json, &error);
	g_assert_true(!stacks != !error);
	g_clear_error(&error);
	g_assert_true(loot_modify(&modifying, &input, NULL, json, &stack, &error) == !error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct schema_policy policy = {.version = version_find(VERSION_DEFAULT, NULL)};
	static struct sandbox *sandbox; /* its grammar is slow to make */
	g_autoptr(json_object) json = read_input(data, size);

	if (!json_object_is_type(json, json_type_object) &&
	    !json_object_is_type(json, json_type_array))
		return 0;
	if (!sandbox)
		sandbox = sandbox_new(world_new(&policy, 0), packs_new(policy.version));
	sandbox_set_world(sandbox, world_new(&policy, 0));
	g_hash_table_remove_all(sandbox->unmodelled);
	g_hash_table_remove_all(sandbox->missing);
	player_join(sandbox->world, "Steve", NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(scene); i++)
		g_assert_true(sandbox_command(sandbox, scene[i], NULL, NULL));
	use(sandbox, predicate_input_of(entity_find_player(sandbox->world, "Steve")), json);
	use(sandbox, (struct predicate_input){0}, json);
	return 0;
}
