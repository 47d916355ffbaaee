#include "sandbox/command/args/nbt_target.h"

#include <string.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/standard.h"
#include "sandbox/command/selection.h"
#include "sandbox/world/effects.h"
#include "sandbox/world/health.h"
#include "sandbox/world/view.h"

static const struct {
	const char *word, *arg_type;
} types[] = {
	[TARGET_BLOCK] = {"block ", "block_pos"},
	[TARGET_ENTITY] = {"entity ", "entity"},
	[TARGET_STORAGE] = {"storage ", "id"},
};

struct nbt_target_arg {
	enum nbt_target_type type;
	struct arg inner;
};

static bool read_target(const char **cursor, const struct version *version, struct arg *arg,
			GError **error)
{
	for (size_t type = 0; type < G_N_ELEMENTS(types); type++) {
		struct nbt_target_arg *target;

		if (!g_str_has_prefix(*cursor, types[type].word))
			continue;
		*cursor += strlen(types[type].word);
		arg->custom = target = g_new(struct nbt_target_arg, 1);
		*target = (struct nbt_target_arg){
			.type = type,
			.inner = {.name = arg->name,
				  .arg_type = standard_arg_type(types[type].arg_type)}};
		return target->inner.arg_type->read(cursor, version, &target->inner, error);
	}
	return fail(error, ERROR_INPUT, "expected block, entity or storage");
}

static void clear_target(struct arg *arg)
{
	struct nbt_target_arg *target = arg->custom;

	if (target && target->inner.arg_type->clear)
		target->inner.arg_type->clear(&target->inner);
	g_free(target);
}

const struct arg_type nbt_target_arg_type = {
	.name = "nbt_target", .read = read_target, .clear = clear_target};

bool nbt_target_find(struct call *call, const char *name, struct nbt_target *target, GError **error)
{
	const struct nbt_target_arg *arg = call_arg(call, name)->custom;
	g_autoptr(GPtrArray) found = NULL;

	*target = (struct nbt_target){.type = arg->type};
	if (arg->type == TARGET_BLOCK)
		target->cell = coordinates_cell(arg->inner.where, call->source);
	if (arg->type == TARGET_STORAGE)
		target->storage = arg->inner.text;
	if (arg->type != TARGET_ENTITY)
		return true;
	found = call_select(call, arg->inner.selector, error);
	if (found && found->len)
		target->entity = found->pdata[0];
	return found && (target->entity || call_fail(call, "No entity was found"));
}

static bool open_block(const struct world *world, struct nbt_target *target, GError **error)
{
	const struct block_state *state = block_get(world, target->cell);

	target->root = block_view(world, target->cell);
	return target->root ||
	       fail(error, ERROR_COMMAND, "The target block is not a block entity: %s at %d %d %d",
		    state ? state->id : "air", target->cell.x, target->cell.y, target->cell.z);
}

bool nbt_target_open(struct world *world, struct nbt_target *target, bool to_change, GError **error)
{
	target->owns_root = true;
	if (target->type == TARGET_BLOCK)
		return open_block(world, target, error);
	if (target->type == TARGET_ENTITY) {
		if (target->entity && target->entity->player && to_change)
			return fail(error, ERROR_COMMAND, PLAYER_IS_READ_ONLY);
		target->root = target->entity ? entity_view(world, target->entity) : NULL;
		return true;
	}
	/* A storage is edited in place, or a long list would be copied for each item added. */
	target->root = g_hash_table_lookup(world->storage, target->storage);
	target->owns_root = !target->root;
	if (!target->root)
		target->root = nbt_new(NBT_COMPOUND);
	return true;
}

bool nbt_target_load(struct call *call, const char *name, bool to_change, struct nbt_target *target,
		     GError **error)
{
	return nbt_target_find(call, name, target, error) &&
	       nbt_target_open(call->world, target, to_change, error);
}

static bool write_entity(struct world *world, struct entity *entity, const struct nbt *view,
			 GError **error)
{
	double before = 0, after = 0;

	entity_health(world, entity, &before);
	if (!entity_write(world, entity, view, error))
		return false;
	if (entity_health(world, entity, &after) && after != before && entity_is_living(entity))
		health_settle(world, entity, after);
	return true;
}

bool nbt_target_commit(struct world *world, struct nbt_target *target, GError **error)
{
	if (target->type == TARGET_BLOCK)
		return block_write(world, target->cell, target->root, error);
	if (target->type == TARGET_ENTITY)
		return write_entity(world, target->entity, target->root, error);
	if (target->owns_root)
		g_hash_table_insert(world->storage, (char *)target->storage, target->root);
	target->owns_root = false;
	return true;
}

char *nbt_target_describe(const struct nbt_target *target)
{
	g_autofree char *name = target->entity ? entity_name(target->entity) : NULL;

	if (target->type == TARGET_BLOCK)
		return g_strdup_printf("block data of %d, %d, %d", target->cell.x, target->cell.y,
				       target->cell.z);
	return name ? g_strdup_printf("entity data of %s", name)
		    : g_strdup_printf("storage %s", target->storage);
}

char *nbt_target_heading(const struct nbt_target *target)
{
	g_autofree char *name = target->entity ? entity_name(target->entity) : NULL;

	if (target->type == TARGET_BLOCK)
		return g_strdup_printf("%d, %d, %d has the following block data", target->cell.x,
				       target->cell.y, target->cell.z);
	return name ? g_strdup_printf("%s has the following entity data", name)
		    : g_strdup_printf("Storage %s has the following contents", target->storage);
}

void nbt_target_clear(struct nbt_target *target)
{
	if (target->owns_root)
		nbt_free(target->root);
}
