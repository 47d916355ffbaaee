#include "sandbox/loot/function.h"

#include "base/text.h"
#include "sandbox/loot/copy.h"
#include "sandbox/loot/table.h"

#define CONTAINER "minecraft:container"
#define CONTAINER_SLOT_LIMIT 256

static void put_count(struct nbt *stack, int64_t count)
{
	nbt_set(stack, "count", nbt_new_integer(NBT_INT, CLAMP(count, 0, INT32_MAX)));
}

static void set_count(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	int64_t base = eval_flag(function, "add", false) ? stack_count(stack) : 0;

	put_count(stack, base + eval_int(eval, function, "count", 0));
}

static void limit_count(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	json_object *limit = member_of(function, "limit");
	bool is_range = json_object_is_type(limit, json_type_object);
	int32_t least = is_range ? eval_int(eval, limit, "min", 0) : eval_whole(eval, limit);
	int32_t most = is_range ? eval_int(eval, limit, "max", INT32_MAX) : least;

	put_count(stack, MIN(MAX(stack_count(stack), least), most));
}

static void discard(struct loot_eval *eval G_GNUC_UNUSED, json_object *function G_GNUC_UNUSED,
		    struct nbt *stack)
{
	nbt_set_text(stack, "id", "minecraft:air");
	put_count(stack, 0);
}

static void set_item(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const char *id = eval_item_id(eval, function, "item");

	if (stack_count(stack) > 0 && stack_id(stack) != id_of("air"))
		nbt_set_text(stack, "id", id);
}

static void sequence(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	function_apply(eval, member_of(function, "functions"), stack);
}

static void reference(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	modifier_apply(eval, eval_id(eval, function, "name"), NULL, stack);
}

/* `on_pass` was called `modifier` before 1.21.11. */
static void filtered(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	json_object *next = member_of(function, "on_fail");

	if (eval_item_matches(eval, member_of(function, "item_filter"), stack))
		next = member_of(function, "on_pass") ?: member_of(function, "modifier");
	if (next)
		function_apply(eval, next, stack);
}

static const char *contents_id(struct loot_eval *eval, json_object *function)
{
	static const char *const ids[] = {CONTAINER, "minecraft:bundle_contents",
					  "minecraft:charged_projectiles", NULL};
	const char *id = eval_id(eval, function, "component");

	if (id && !g_strv_contains(ids, id))
		eval_malformed(eval, "the component %s holds no items", id);
	return eval->error ? NULL : id;
}

/* A container numbers its slots, and the other components are plain lists. */
static void append_content(struct nbt *list, const char *id, int64_t slot, const struct nbt *stack)
{
	struct nbt *item = stack_load(stack), *entry = item;

	if (!item)
		return;
	if (g_str_equal(id, CONTAINER)) {
		entry = nbt_new(NBT_COMPOUND);
		nbt_set(entry, "slot", nbt_new_integer(NBT_INT, slot));
		nbt_set(entry, "item", item);
	}
	nbt_append(list, entry);
}

static void set_contents(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const char *id = contents_id(eval, function);
	g_autoptr(GPtrArray) created = eval_new_stacks();

	if (!id)
		return;
	entries_create(eval, eval_list(eval, function, "entries"), created);

	g_autoptr(GPtrArray) stacks = eval_split(eval, created);
	struct nbt *list = nbt_new(NBT_LIST);

	if (stacks->len > CONTAINER_SLOT_LIMIT)
		eval_malformed(eval, "an item holds at most %d stacks", CONTAINER_SLOT_LIMIT);
	for (guint i = 0; i < stacks->len; i++)
		append_content(list, id, i, stacks->pdata[i]);
	component_put(stack, id, list);
}

static void modify_contents(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const char *id = contents_id(eval, function);
	const struct nbt *old = id ? stack_component(stack, id) : NULL;

	if (!eval_need(eval, function, "modifier") || !nbt_is(old, NBT_LIST))
		return;

	struct nbt *list = nbt_new(NBT_LIST);

	for (uint32_t i = 0; i < old->count; i++) {
		const struct nbt *slot = nbt_get(old->items[i], "slot");
		g_autoptr(nbt_t) item = stack_load(nbt_get(old->items[i], "item") ?: old->items[i]);

		if (!item)
			continue;
		function_apply(eval, member_of(function, "modifier"), item);
		put_count(item, MIN(stack_count(item), stack_limit(item)));
		append_content(list, id, nbt_is(slot, NBT_INT) ? slot->integer : i, item);
	}
	component_put(stack, id, list);
}

static const struct function_type {
	const char *name;
	item_function *apply;
	const char *needs; /* a key that it must have, or NULL */
	bool any_version;  /* the rest are modelled only from 1.20.5, where items have components */
} function_types[] = {
	{"copy_components", copy_components, "source", false},
	{"copy_custom_data", copy_custom_data, "ops", false},
	{"copy_name", copy_name, "source", false},
	{"copy_nbt", copy_custom_data, "ops", true},
	{"copy_state", copy_state, "properties", false},
	{"discard", discard, NULL, false},
	{"fill_player_head", fill_player_head, "entity", false},
	{"filtered", filtered, "item_filter", false},
	{"limit_count", limit_count, "limit", true},
	{"modify_contents", modify_contents, "component", false},
	{"reference", reference, "name", true},
	{"sequence", sequence, "functions", true},
	{"set_attributes", set_attributes, "modifiers", false},
	{"set_components", set_components, "components", false},
	{"set_contents", set_contents, "entries", false},
	{"set_count", set_count, "count", true},
	{"set_custom_data", set_custom_data, "tag", false},
	{"set_custom_model_data", set_custom_model_data, NULL, false},
	{"set_damage", set_damage, "damage", false},
	{"set_enchantments", set_enchantments, NULL, false},
	{"set_item", set_item, "item", false},
	{"set_lore", set_lore, "lore", false},
	{"set_name", set_name, NULL, false},
	{"set_nbt", set_custom_data, "tag", true},
};

static void apply_one(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const char *id = eval_id(eval, function, "function");
	const struct function_type *type = NULL;

	for (size_t i = 0; id && !type && i < G_N_ELEMENTS(function_types); i++)
		if (g_str_equal(text_short_id(id), function_types[i].name))
			type = &function_types[i];
	if (!id || (type && type->needs && !eval_need(eval, function, type->needs)) ||
	    !eval_holds(eval, function))
		return;
	if (!type)
		eval_unsupported(eval, "the item function %s", id);
	else if (!type->any_version && !eval_since(eval, "1.20.5"))
		eval_unsupported(eval, "the item function %s before 1.20.5", id);
	else
		type->apply(eval, function, stack);
	eval_measure(eval, stack);
}

void function_apply(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	if (!eval_step(eval) || !eval_deepen(eval))
		return;
	if (!json_object_is_type(function, json_type_array))
		apply_one(eval, function, stack);
	for (size_t i = 0; i < length_of(function); i++)
		function_apply(eval, item_at(function, i), stack);
	eval->depth--;
}

void modifier_apply(struct loot_eval *eval, const char *id, json_object *modifier,
		    struct nbt *stack)
{
	const char *outer = eval->place;

	modifier = eval_enter(eval, JSON_ITEM_MODIFIER, id, modifier);
	if (!modifier)
		return;
	function_apply(eval, modifier, stack);
	eval_leave(eval, outer);
}
