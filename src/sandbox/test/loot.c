#include "sandbox/test/loot.h"

#include "sandbox/loot/loot.h"
#include "sandbox/world/slots.h"

/* The roll has a generator of its own, so the same seed gives the same stacks at any point. */
struct nbt *manifest_roll_loot(struct sandbox *sandbox, struct fields *fields, GError **error)
{
	const char *table = fields_id(fields, "table*", NULL);
	const char *type = fields_id(fields, "context", id_of("empty"));
	const char *name = fields_string(fields, "player", NULL);
	int64_t seed = fields_long(fields, "seed", sandbox->world->seed);
	struct entity *player = name ? entity_find_player(sandbox->world, name) : NULL;
	struct predicate_input input = {.dimension = id_overworld(), .has_pos = true};

	if (!fields_ok(fields))
		return NULL;
	if (name && !player) {
		fail(error, ERROR_COMMAND, "there is no player named '%s'", name);
		return NULL;
	}
	if (player)
		input = predicate_input_of(player);

	g_autoptr(GRand) random =
		g_rand_new_with_seed_array((guint32[]){(guint32)seed, (guint32)(seed >> 32)}, 2);
	struct predicate_context context = {
		.sandbox = sandbox,
		.random = random,
		.has_tool = type == id_of("block") || type == id_of("fishing"),
	};
	g_autoptr(nbt_t) tool = NULL;

	if (player && context.has_tool && entity_stack_get(player, SLOT_MAINHAND, &tool))
		input.stack = tool;

	g_autoptr(GPtrArray) stacks = loot_roll(&context, &input, table, NULL, error);
	struct nbt *list = stacks ? nbt_new(NBT_LIST) : NULL;

	for (guint i = 0; stacks && i < stacks->len; i++)
		if (stacks->pdata[i])
			nbt_append(list, nbt_copy(stacks->pdata[i]));
	return list;
}
