#include "sandbox/loot/copy.h"

#include "nbt/path.h"
#include "sandbox/world/slots.h"
#include "sandbox/world/view.h"

/* Returns the NBT of "block_entity" or of an entity, for the caller to free, or NULL. */
static struct nbt *view_of(struct loot_eval *eval, json_object *source)
{
	if (g_strcmp0(json_object_get_string(source), "block_entity") == 0)
		return eval_block_entity(eval);

	const struct entity *entity = eval_entity(eval, source);

	return entity ? entity_view(eval->world, entity) : NULL;
}

static struct nbt_path *read_path(struct loot_eval *eval, json_object *owner, const char *key)
{
	const char *text = eval_string(eval, owner, key);
	g_autoptr(GError) problem = NULL;
	struct nbt_path *path = text ? nbt_path_parse(text, &problem) : NULL;

	if (problem)
		eval_malformed(eval, "\"%s\": %s", key, problem->message);
	return path;
}

/* As in the game, an operation whose paths do not fit the data does nothing. */
static void copy_one(struct loot_eval *eval, json_object *operation, const struct nbt *from,
		     struct nbt *into)
{
	static const char *const names[] = {"replace", "append", "merge", NULL};
	g_autoptr(nbt_path_t) source = read_path(eval, operation, "source");
	g_autoptr(nbt_path_t) target = read_path(eval, operation, "target");
	const char *how = names[eval_choice(eval, operation, "op", names)];
	size_t changed;

	if (!eval_need(eval, operation, "op") || !eval_step(eval) || !from)
		return;

	g_autoptr(GPtrArray) values = nbt_path_select(source, from);

	if (values->len == 0)
		return;
	if (g_str_equal(how, "replace"))
		nbt_path_set(target, into, values->pdata[values->len - 1], &changed, NULL);
	else if (g_str_equal(how, "append"))
		nbt_path_insert(target, into, NBT_APPEND, values, &changed, NULL);
	else
		nbt_path_merge(target, into, values, &changed, NULL);
}

void copy_custom_data(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	json_object *source = eval_need(eval, function, "source");
	const struct nbt *from;
	json_object *operations = eval_list(eval, function, "ops");
	g_autoptr(nbt_t) view = NULL;

	if (json_object_is_type(source, json_type_string))
		from = view = view_of(eval, source);
	else if (eval_id(eval, source, "type") == id_of("storage"))
		from = g_hash_table_lookup(eval->world->storage,
					   eval_id(eval, source, "source") ?: "");
	else
		from = view = view_of(eval, member_of(source, "target"));

	struct nbt *data = component_edit(stack, STACK_CUSTOM_DATA, NBT_COMPOUND);

	for (size_t i = 0; i < length_of(operations); i++) {
		copy_one(eval, item_at(operations, i), from, data);
		eval_measure(eval, data);
	}
	if (data->count == 0)
		component_put(stack, STACK_CUSTOM_DATA, NULL);
}

void copy_state(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	json_object *names = eval_list(eval, function, "properties");

	for (uint32_t i = 0; eval_id(eval, function, "block") && i < length_of(names); i++) {
		const char *name = json_object_get_string(item_at(names, i)) ?: "";
		const char *value = eval_block_property(eval, name);

		if (value)
			nbt_set_text(component_edit(stack, "minecraft:block_state", NBT_COMPOUND),
				     name, value);
	}
}

void copy_name(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	g_autoptr(nbt_t) view = view_of(eval, member_of(function, "source"));
	const struct nbt *name = nbt_get(view, "CustomName");

	if (view)
		component_put(stack, "minecraft:custom_name", name ? nbt_copy(name) : NULL);
}

/* The fields in which block entities keep components. The rest are in `components`. */
static const struct {
	const char *field, *id;
} block_fields[] = {
	{"CustomName", "minecraft:custom_name"},
	{"bees", "minecraft:bees"},
	{"custom_name", "minecraft:custom_name"},
	{"lock", "minecraft:lock"},
	{"note_block_sound", "minecraft:note_block_sound"},
	{"patterns", "minecraft:banner_patterns"},
	{"profile", "minecraft:profile"},
	{"sherds", "minecraft:pot_decorations"},
};

/* Returns a stack whose components are those of a block entity. */
static struct nbt *block_as_stack(const struct nbt *view)
{
	struct nbt *stack = stack_new("stone", 1, nbt_get(view, "components")), *item;

	for (size_t i = 0; i < G_N_ELEMENTS(block_fields); i++)
		if (nbt_get(view, block_fields[i].field))
			component_put(stack, block_fields[i].id,
				      nbt_copy(nbt_get(view, block_fields[i].field)));
	for (int slot = 0; container_stack_get(view, slot, &item); slot++) {
		if (!item)
			continue;

		struct nbt *entry = nbt_new(NBT_COMPOUND);

		nbt_set(entry, "slot", nbt_new_integer(NBT_INT, slot));
		nbt_set(entry, "item", item);
		nbt_append(component_edit(stack, "minecraft:container", NBT_LIST), entry);
	}
	if (nbt_get_string(view, "LootTable")) {
		struct nbt *loot = component_edit(stack, "minecraft:container_loot", NBT_COMPOUND);

		nbt_set_text(loot, "loot_table", nbt_get_string(view, "LootTable"));
		if (nbt_get(view, "LootTableSeed"))
			nbt_set(loot, "seed", nbt_copy(nbt_get(view, "LootTableSeed")));
	}
	return stack;
}

static bool lists_id(struct loot_eval *eval, json_object *list, const char *id)
{
	for (size_t i = 0; i < length_of(list); i++)
		if (eval_parse_id(eval, json_object_get_string(item_at(list, i)) ?: "") ==
		    id_of(id))
			return true;
	return false;
}

void copy_components(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const char *source = eval_string(eval, function, "source");

	if (source && !g_str_equal(source, "block_entity")) {
		eval_unsupported(eval, "the item function minecraft:copy_components from %s",
				 source);
		return;
	}

	g_autoptr(nbt_t) view = eval_block_entity(eval);
	g_autoptr(nbt_t) from = block_as_stack(view);
	const struct nbt *components = nbt_get(from, "components");

	for (uint32_t i = 0; components && i < components->count; i++) {
		const char *id = components->members[i].key;

		if (*id != '!' && !lists_id(eval, eval_list(eval, function, "exclude"), id) &&
		    (!member_of(function, "include") ||
		     lists_id(eval, eval_list(eval, function, "include"), id)))
			component_put(stack, id, nbt_copy(components->members[i].value));
	}
}

void fill_player_head(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const struct entity *entity = eval_entity(eval, member_of(function, "entity"));

	if (!entity || !entity->player || stack_id(stack) != id_of("player_head"))
		return;

	struct nbt *profile = nbt_new(NBT_COMPOUND);

	nbt_set_text(profile, "name", entity->holder);
	nbt_set(profile, "id", nbt_new_uuid(entity->uuid));
	component_put(stack, "minecraft:profile", profile);
}
