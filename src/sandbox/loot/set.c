#include "sandbox/loot/set.h"

#include <math.h>

#include "base/text.h"
#include "registry/items.h"

#define LORE_LINE_LIMIT 256
#define LEVEL_LIMIT 255

void component_put(struct nbt *stack, const char *id, struct nbt *value)
{
	struct nbt *components = nbt_get_or_add(stack, "components", NBT_COMPOUND);
	g_autofree char *opposite = *id == '!' ? g_strdup(id + 1) : g_strconcat("!", id, NULL);

	nbt_free(nbt_take(components, opposite));
	if (value)
		nbt_set(components, id, value);
	else
		nbt_free(nbt_take(components, id));
}

struct nbt *component_edit(struct nbt *stack, const char *id, enum nbt_type type)
{
	if (!nbt_is(stack_component(stack, id), type))
		component_put(stack, id, nbt_new(type));
	return stack_component(stack, id);
}

/* The game does not store a component that is the same as the item's default. */
static void drop_if_empty(struct nbt *stack, const char *id, const struct nbt *content)
{
	if (content->count == 0)
		component_put(stack, id, NULL);
}

/* Custom data is a compound, or SNBT in a string. Returns a copy, or NULL after an error. */
static struct nbt *read_custom_data(struct loot_eval *eval, const struct nbt *value)
{
	g_autoptr(GError) problem = NULL;
	g_autoptr(nbt_t) data = nbt_is(value, NBT_STRING)
					? snbt_parse(value->text, eval->version->grammar, &problem)
					: nbt_copy(value);

	if (nbt_is(data, NBT_COMPOUND))
		return g_steal_pointer(&data);
	eval_malformed(eval, "custom data: %s", problem ? problem->message : "expected a compound");
	return NULL;
}

void set_custom_data(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	g_autoptr(nbt_t) tag = eval_nbt(eval, member_of(function, "tag"));
	g_autoptr(nbt_t) data = tag ? read_custom_data(eval, tag) : NULL;

	if (data && data->count)
		nbt_merge(component_edit(stack, STACK_CUSTOM_DATA, NBT_COMPOUND), data);
}

void set_components(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	g_autoptr(nbt_t) components = eval_nbt(eval, eval_object(eval, function, "components"));

	for (uint32_t i = 0; components && i < components->count; i++) {
		const struct nbt_member *member = &components->members[i];
		bool removed = *member->key == '!';
		const char *id = eval_parse_id(eval, member->key + removed);
		g_autofree char *key = g_strconcat(removed ? "!" : "", id, NULL);

		if (!eval_known(eval, REGISTRY_COMPONENT, id))
			return;
		/* No item has these by default, so there is no removal to record. */
		if (removed && (id == id_of(STACK_CUSTOM_DATA) || id == id_of("custom_name") ||
				id == id_of("custom_model_data")))
			component_put(stack, id, NULL);
		else if (g_str_equal(key, STACK_CUSTOM_DATA))
			component_put(stack, key, read_custom_data(eval, member->value));
		else
			component_put(stack, key, nbt_copy(member->value));
	}
}

void set_name(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	static const char *const targets[] = {"custom_name", "item_name", NULL};
	const char *id = id_of(targets[eval_choice(eval, function, "target", targets)]);

	if (member_of(function, "name"))
		component_put(stack, id, eval_text(eval, function, member_of(function, "name")));
}

/* Puts copies of `values` into `list`, where the `mode`, `offset` and `size` of `how` say. */
static void edit_list(struct loot_eval *eval, json_object *how, const struct nbt *values,
		      struct nbt *list, uint32_t limit)
{
	static const char *const modes[] = {"append", "insert", "replace_section", "replace_all",
					    NULL};
	enum {
		APPEND,
		INSERT,
		REPLACE_SECTION,
		REPLACE_ALL
	} mode = eval_need(eval, how, "mode") ? eval_choice(eval, how, "mode", modes) : APPEND;
	int64_t start = eval_int(eval, how, "offset", 0), removed = 0;

	if (mode == APPEND)
		start = list->count;
	if (mode == REPLACE_SECTION)
		removed = eval_int(eval, how, "size", (int32_t)values->count);
	if (mode == REPLACE_ALL) {
		start = 0;
		removed = list->count;
	}
	if (start < 0 || removed < 0)
		eval_malformed(eval, "an offset or a size cannot be negative");
	removed = MIN(removed, list->count - start);
	/* The game leaves the list alone in these two cases. */
	if (eval->error || start > list->count || list->count - removed + values->count > limit)
		return;
	while (removed-- > 0)
		nbt_free(nbt_take_item(list, start));
	for (uint32_t i = 0; i < values->count && eval_step(eval); i++)
		nbt_insert(list, start + i, nbt_copy(values->items[i]));
}

void set_lore(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	json_object *given = eval_list(eval, function, "lore");
	g_autoptr(nbt_t) lines = nbt_new(NBT_LIST);
	struct nbt *lore = component_edit(stack, "minecraft:lore", NBT_LIST), *line;

	for (size_t i = 0;
	     i < length_of(given) && (line = eval_text(eval, function, item_at(given, i))); i++)
		nbt_append(lines, line);
	edit_list(eval, function, lines, lore, LORE_LINE_LIMIT);
	drop_if_empty(stack, "minecraft:lore", lore);
}

static float number_of(const struct nbt *stack, const char *id, int32_t fallback)
{
	const struct nbt *value = stack_component(stack, id);

	return (float)(nbt_is(value, NBT_INT) ? value->integer : fallback);
}

/* The function gives the share of durability that is left. The game works in floats. */
void set_damage(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const struct nbt *components = nbt_get(stack, "components");
	float most = number_of(stack, "minecraft:max_damage", item_durability(stack_id(stack)));
	float left = eval_real(eval, member_of(function, "damage"));

	if (most <= 0 || nbt_get(components, "minecraft:unbreakable") ||
	    nbt_get(components, "!minecraft:max_damage"))
		return;
	if (eval_flag(function, "add", false))
		left += 1 - number_of(stack, "minecraft:damage", 0) / most;

	int64_t damage = (int64_t)floorf((1 - fminf(fmaxf(left, 0), 1)) * most);

	component_put(stack, "minecraft:damage",
		      damage || !item_durability(stack_id(stack)) ? nbt_new_integer(NBT_INT, damage)
								  : NULL);
}

void set_enchantments(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	json_object *given = eval_object(eval, function, "enchantments");

	if (!given)
		return;
	if (stack_id(stack) == id_of("book"))
		nbt_set_text(stack, "id", "minecraft:enchanted_book");

	const char *id = stack_id(stack) == id_of("enchanted_book")
				 ? "minecraft:stored_enchantments"
				 : "minecraft:enchantments";
	struct nbt *levels = component_edit(stack, id, NBT_COMPOUND);

	if (nbt_get(levels, "levels") || (levels->count == 0 && !eval_since(eval, "1.21.5")))
		levels = nbt_get_or_add(levels, "levels", NBT_COMPOUND);
	json_object_object_foreach(given, key, value)
	{
		const char *name = eval_parse_id(eval, key);
		int64_t level = eval_whole(eval, value);

		if (!name)
			return;

		/* A command may have left the namespace out. */
		g_autoptr(nbt_t) old =
			nbt_take(levels, name) ?: nbt_take(levels, text_short_id(name));

		if (eval_flag(function, "add", false) && nbt_is(old, NBT_INT))
			level += old->integer;
		if (level > 0)
			nbt_set(levels, name, nbt_new_integer(NBT_INT, MIN(level, LEVEL_LIMIT)));
	}
	drop_if_empty(stack, id, levels);
}

/* Returns the modifier as the component has it. One slot of a list is chosen at random. */
static struct nbt *attribute_entry(struct loot_eval *eval, json_object *modifier)
{
	static const char *const operations[] = {"add_value", "add_multiplied_base",
						 "add_multiplied_total", NULL};
	json_object *slot = eval_need(eval, modifier, "slot");
	struct nbt *entry = nbt_new(NBT_COMPOUND);

	nbt_set_text(entry, "type", eval_id(eval, modifier, "attribute"));
	nbt_set_text(entry, "id", eval_id(eval, modifier, "id"));
	nbt_set_text(entry, "operation",
		     operations[eval_choice(eval, modifier, "operation", operations)]);
	if (length_of(slot))
		slot = item_at(slot, eval_draw(eval, (int32_t)length_of(slot)));
	if (!json_object_is_type(slot, json_type_string))
		eval_malformed(eval, "\"slot\" must name a slot");
	else if (!g_str_equal(json_object_get_string(slot), "any"))
		nbt_set_text(entry, "slot", json_object_get_string(slot));
	nbt_set(entry, "amount",
		nbt_new_number(NBT_DOUBLE, eval_real(eval, eval_need(eval, modifier, "amount"))));
	return entry;
}

void set_attributes(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	const char *id = "minecraft:attribute_modifiers";
	json_object *given = eval_list(eval, function, "modifiers");
	struct nbt *list;

	if (!eval_since(eval, "1.21")) {
		eval_unsupported(eval, "the item function minecraft:set_attributes before 1.21");
		return;
	}
	if (eval_flag(function, "replace", true))
		component_put(stack, id, NULL);
	else if (!stack_component(stack, id) && item_durability(stack_id(stack)))
		eval_unsupported(eval, "the default attribute modifiers of %s", stack_id(stack));
	if (eval_since(eval, "1.21.5") || nbt_is(stack_component(stack, id), NBT_LIST))
		list = component_edit(stack, id, NBT_LIST);
	else
		list = nbt_get_or_add(component_edit(stack, id, NBT_COMPOUND), "modifiers",
				      NBT_LIST);
	for (size_t i = 0; i < length_of(given) && eval_step(eval); i++) {
		struct nbt *entry = attribute_entry(eval, item_at(given, i));
		g_autoptr(nbt_t) same = nbt_new(NBT_COMPOUND);

		nbt_set_text(same, "type", nbt_get_string(entry, "type"));
		nbt_set_text(same, "id", nbt_get_string(entry, "id"));
		nbt_remove_matching(list, same);
		nbt_append(list, entry);
	}
}

/* Returns one item of a list in custom model data. A colour may be given as red, green and blue. */
static struct nbt *model_value(struct loot_eval *eval, json_object *value, enum nbt_type type)
{
	int64_t color = 0xff;

	if (type == NBT_FLOAT)
		return nbt_new_number(NBT_FLOAT, eval_real(eval, value));
	if (type == NBT_BYTE)
		return nbt_new_integer(NBT_BYTE, json_object_get_boolean(value));
	if (type == NBT_STRING)
		return nbt_new_string(json_object_get_string(value) ?: "");
	if (length_of(value) != 3)
		return nbt_new_integer(NBT_INT, eval_whole(eval, value));
	for (size_t i = 0; i < 3; i++)
		color = color << 8 |
			(int)floorf(fminf(fmaxf(eval_real(eval, item_at(value, i)), 0), 1) * 255);
	return nbt_new_integer(NBT_INT, color);
}

void set_custom_model_data(struct loot_eval *eval, json_object *function, struct nbt *stack)
{
	static const struct {
		const char *key;
		enum nbt_type type;
	} lists[] = {{"floats", NBT_FLOAT},
		     {"flags", NBT_BYTE},
		     {"strings", NBT_STRING},
		     {"colors", NBT_INT}};
	const char *id = "minecraft:custom_model_data";

	if (!eval_since(eval, "1.21.4")) {
		int32_t value = eval_whole(eval, eval_need(eval, function, "value"));

		component_put(stack, id, nbt_new_integer(NBT_INT, value));
		return;
	}

	struct nbt *data = component_edit(stack, id, NBT_COMPOUND);

	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
		json_object *how = member_of(function, lists[i].key);
		json_object *given = eval_list(eval, how, "values");
		g_autoptr(nbt_t) values = nbt_new(NBT_LIST);

		if (!how)
			continue;
		for (uint32_t n = 0; n < length_of(given); n++)
			nbt_append(values, model_value(eval, item_at(given, n), lists[i].type));
		edit_list(eval, how, values, nbt_get_or_add(data, lists[i].key, NBT_LIST),
			  INT32_MAX);
		if (nbt_get(data, lists[i].key)->count == 0)
			nbt_free(nbt_take(data, lists[i].key));
	}
}
