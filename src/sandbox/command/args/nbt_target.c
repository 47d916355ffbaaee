#include "sandbox/command/args/nbt_target.h"

#include <string.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/standard.h"
#include "sandbox/world/view.h"

static const struct {
	const char *word, *kind;
} types[] = {
	[HOLDER_BLOCK] = {"block ", "block_pos"},
	[HOLDER_ENTITY] = {"entity ", "entity"},
	[HOLDER_STORAGE] = {"storage ", "id"},
};

struct holder_arg {
	enum holder_type type;
	struct arg inner;
};

static bool read_holder(const char **cursor, const struct version *version, struct arg *arg,
			GError **error)
{
	for (size_t type = 0; type < G_N_ELEMENTS(types); type++) {
		struct holder_arg *holder;

		if (!g_str_has_prefix(*cursor, types[type].word))
			continue;
		*cursor += strlen(types[type].word);
		arg->custom = holder = g_new(struct holder_arg, 1);
		*holder = (struct holder_arg){
			.type = type,
			.inner = {.name = arg->name, .kind = standard_arg_type(types[type].kind)}};
		return holder->inner.kind->read(cursor, version, &holder->inner, error);
	}
	return fail(error, ERROR_INPUT, "expected block, entity or storage");
}

static void clear_holder(struct arg *arg)
{
	struct holder_arg *holder = arg->custom;

	if (holder && holder->inner.kind->clear)
		holder->inner.kind->clear(&holder->inner);
	g_free(holder);
}

const struct arg_type nbt_target_kind = {
	.name = "nbt_target", .read = read_holder, .clear = clear_holder};

bool holder_find(struct call *call, const char *name, struct holder *holder, GError **error)
{
	const struct holder_arg *arg = call_arg(call, name)->custom;
	g_autoptr(GPtrArray) found = NULL;

	*holder = (struct holder){.type = arg->type};
	if (arg->type == HOLDER_BLOCK)
		holder->cell = coordinates_cell(arg->inner.where, call->source);
	if (arg->type == HOLDER_STORAGE)
		holder->storage = arg->inner.text;
	if (arg->type != HOLDER_ENTITY)
		return true;
	found = call_select(call, arg->inner.selector, error);
	if (found && found->len)
		holder->entity = found->pdata[0];
	return found && (holder->entity || call_fail(call, "No entity was found"));
}

static bool open_block(const struct world *world, struct holder *holder, GError **error)
{
	const struct block_state *state = block_get(world, holder->cell);

	holder->root = block_view(world, holder->cell);
	return holder->root ||
	       fail(error, ERROR_COMMAND, "The target block is not a block entity: %s at %d %d %d",
		    state ? state->id : "air", holder->cell.x, holder->cell.y, holder->cell.z);
}

bool holder_open(struct world *world, struct holder *holder, bool to_change, GError **error)
{
	holder->owns_root = true;
	if (holder->type == HOLDER_BLOCK)
		return open_block(world, holder, error);
	if (holder->type == HOLDER_ENTITY) {
		if (holder->entity && holder->entity->player && to_change)
			return fail(error, ERROR_COMMAND,
				    "Unable to modify player data: it is read-only");
		holder->root = holder->entity ? entity_view(world, holder->entity) : NULL;
		return true;
	}
	/* A storage is edited in place, or a long list would be copied for each item added. */
	holder->root = g_hash_table_lookup(world->storage, holder->storage);
	holder->owns_root = !holder->root;
	if (!holder->root)
		holder->root = nbt_new(NBT_COMPOUND);
	return true;
}

bool holder_commit(struct world *world, struct holder *holder, GError **error)
{
	if (holder->type == HOLDER_BLOCK)
		return block_write(world, holder->cell, holder->root, error);
	if (holder->type == HOLDER_ENTITY)
		return entity_write(world, holder->entity, holder->root, error);
	if (holder->owns_root)
		g_hash_table_insert(world->storage, (char *)holder->storage, holder->root);
	holder->owns_root = false;
	return true;
}

char *holder_describe(const struct holder *holder)
{
	g_autofree char *name = holder->entity ? entity_name(holder->entity) : NULL;

	if (holder->type == HOLDER_BLOCK)
		return g_strdup_printf("block data of %d, %d, %d", holder->cell.x, holder->cell.y,
				       holder->cell.z);
	return name ? g_strdup_printf("entity data of %s", name)
		    : g_strdup_printf("storage %s", holder->storage);
}

char *holder_introduce(const struct holder *holder)
{
	g_autofree char *name = holder->entity ? entity_name(holder->entity) : NULL;

	if (holder->type == HOLDER_BLOCK)
		return g_strdup_printf("%d, %d, %d has the following block data", holder->cell.x,
				       holder->cell.y, holder->cell.z);
	return name ? g_strdup_printf("%s has the following entity data", name)
		    : g_strdup_printf("Storage %s has the following contents", holder->storage);
}

void holder_clear(struct holder *holder)
{
	if (holder->owns_root)
		nbt_free(holder->root);
}
