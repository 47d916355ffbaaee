/* `execute store` finds its destination at once, and writes it when the command ends. */
#include "sandbox/command/args/nbt_target.h"
#include "sandbox/command/engine.h"
#include "sandbox/command/selection.h"

static bool add_store(struct call *call, struct store store)
{
	store.success = call_integer(call, "what", 0);
	return call_continue_storing(call, store);
}

static bool write_score(const struct store *store, struct call *call, int32_t value,
			G_GNUC_UNUSED GError **error)
{
	/* The command may have removed the objective. */
	struct objective *objective = objective_find(call->world, call_text(call, "objective"));

	for (guint i = 0; objective && i < store->targets->len; i++)
		score_add(objective, store->targets->pdata[i])->value = value;
	return true;
}

static bool store_score(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) holders = call_objective(call, "objective", error)
					       ? call_holders(call, "targets", error)
					       : NULL;

	return holders && (!holders->len ||
			   add_store(call, (struct store){.write = write_score,
							  .targets = g_steal_pointer(&holders)}));
}

static bool write_bossbar(G_GNUC_UNUSED const struct store *store, struct call *call, int32_t value,
			  G_GNUC_UNUSED GError **error)
{
	struct bossbar *bar = bossbar_find(call->world, call_text(call, "id"));

	if (bar)
		*(call_integer(call, "field", 0) ? &bar->max : &bar->value) = value;
	return true;
}

static bool store_bossbar(struct call *call, GError **error)
{
	if (!bossbar_find(call->world, call_text(call, "id")))
		return fail(error, ERROR_COMMAND, "No bossbar exists with the ID '%s'",
			    call_text(call, "id"));
	return add_store(call, (struct store){.write = write_bossbar});
}

static bool write_data(const struct store *store, struct call *call, int32_t value, GError **error)
{
	g_autoptr(nbt_t) number = nbt_new_number(NBT_BYTE + call_integer(call, "type", 0),
						 value * call_real(call, "scale", 1));
	g_auto(nbt_target_t) target = {.type = TARGET_ENTITY,
				       .entity = store->targets ? store->targets->pdata[0] : NULL};
	size_t changed = 0;

	if (target.entity && target.entity->removed)
		return true;
	if ((!target.entity && !nbt_target_find(call, "target", &target, error)) ||
	    !nbt_target_open(call->world, &target, true, error))
		return false;
	/* As in the game, a path that cannot be set is passed over. */
	return !nbt_path_set(call_arg(call, "path")->path, target.root, number, &changed, NULL) ||
	       !changed || nbt_target_commit(call->world, &target, error);
}

static bool store_data(struct call *call, GError **error)
{
	struct store store = {.write = write_data};
	struct nbt_target target;

	if (!nbt_target_find(call, "target", &target, error))
		return false;
	if (target.type == TARGET_ENTITY && !target.entity)
		return true;
	if (target.entity) {
		store.targets = g_ptr_array_new();
		g_ptr_array_add(store.targets, target.entity);
	}
	return add_store(call, store);
}

#define STORE "execute store <what:result|success> "

const struct form execute_store_forms[] = {
	{STORE "score <targets:holders> <objective:word> <next:execute>", store_score, 0},
	{STORE "bossbar <id:id> <field:value|max> <next:execute>", store_bossbar, 0},
	{STORE "<target:nbt_target> <path:path> <type:byte|short|int|long|float|double> "
	       "<scale:real> <next:execute>",
	 store_data, 0},
	{0},
};
