#include "sandbox/loot/loot.h"

#include "sandbox/loot/function.h"
#include "sandbox/loot/table.h"
#include "sandbox/world/memory.h"
#include "sandbox/world/spawn.h"

static struct loot_eval start(struct predicate_context *context,
			      const struct predicate_input *input, const char *place)
{
	struct world *world = context->sandbox->world;

	return (struct loot_eval){.context = context,
				  .input = input,
				  .world = world,
				  .version = world->policy.version,
				  .place = place};
}

static bool finish(struct loot_eval *eval, GError **error)
{
	if (!eval->error)
		return memory_reserve(eval->world, 1, eval->bytes, error);
	g_propagate_error(error, eval->error);
	return false;
}

GPtrArray *loot_roll(struct predicate_context *context, const struct predicate_input *input,
		     const char *id, json_object *json, GError **error)
{
	struct loot_eval eval = start(context, input, id ?: "the inline loot table");
	g_autoptr(GPtrArray) stacks = eval_new_stacks();

	table_roll(&eval, id, json, stacks);

	g_autoptr(GPtrArray) parts = eval_split(&eval, stacks);

	return finish(&eval, error) ? g_steal_pointer(&parts) : NULL;
}

bool loot_modify(struct predicate_context *context, const struct predicate_input *input,
		 const char *id, json_object *json, struct nbt **stack, GError **error)
{
	struct loot_eval eval = start(context, input, id ?: "the inline item modifier");
	g_autoptr(nbt_t) edited = *stack ? nbt_copy(*stack) : eval_new_air();

	modifier_apply(&eval, id, json, edited);
	if (!finish(&eval, error))
		return false;
	nbt_free(*stack);
	*stack = stack_resized(edited, MIN(stack_count(edited), stack_limit(edited)));
	return true;
}

bool loot_excuse_missing(struct sandbox *sandbox, GError **error)
{
	if (!error || !error_is(*error, ERROR_NOT_FOUND) ||
	    sandbox->unsupported == UNSUPPORTED_ERROR)
		return false;
	sandbox_warn(sandbox, "%s", (*error)->message);
	g_hash_table_add(sandbox->missing, g_strdup((*error)->message));
	g_clear_error(error);
	return true;
}

bool loot_drop(struct world *world, const char *dimension, const double pos[3],
	       const struct nbt *stack, const struct entity *owner, GError **error)
{
	g_autoptr(nbt_t) data = nbt_new(NBT_COMPOUND);

	nbt_set(data, "Item", stack_save(world->policy.version, stack));
	if (owner)
		nbt_set(data, "Owner", nbt_new_uuid(owner->uuid));
	return entity_spawn(world, id_of("item"), dimension, pos, data, error) != NULL;
}
