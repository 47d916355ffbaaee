#include "sandbox/world/attributes.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/world/effects.h"

/* The first row holds since 1.21, the second before. An entry keeps the spelling it came with. */
static const struct spelling {
	const char *list, *id, *base, *modifiers, *amount;
} spellings[] = {
	{"attributes", "id", "base", "modifiers", "amount"},
	{"Attributes", "Name", "Base", "Modifiers", "Amount"},
};

static const char *const operation_names[] = {"add_value", "add_multiplied_base",
					      "add_multiplied_total"};

struct entry {
	struct nbt *tag; /* NULL if there is none */
	const struct spelling *keys;
	const char *list;
	size_t index;
};

const char *attribute_name(const char *id)
{
	static const char *const prefixes[] = {"generic.", "player.", "zombie.", "horse."};
	const char *name = text_short_id(id);

	for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
		if (g_str_has_prefix(name, prefixes[i]))
			return name + strlen(prefixes[i]);
	return name;
}

static size_t list_length(const struct nbt *list)
{
	return nbt_is(list, NBT_LIST) ? list->count : 0;
}

static void drop_item(struct nbt *compound, const char *key, size_t index)
{
	struct nbt *list = nbt_get(compound, key);

	nbt_free(nbt_take_item(list, index));
	if (list->count == 0)
		nbt_free(nbt_take(compound, key));
}

static struct entry find_entry(const struct entity *entity, const char *id)
{
	for (size_t s = 0; s < G_N_ELEMENTS(spellings); s++) {
		const struct nbt *list = nbt_get(entity->data, spellings[s].list);

		for (size_t i = 0; i < list_length(list); i++) {
			struct nbt *tag = list->items[i];
			const struct spelling *keys = &spellings[!nbt_get(tag, "id")];
			const char *found = nbt_get_string(tag, keys->id);

			if (found && strcmp(attribute_name(found), attribute_name(id)) == 0)
				return (struct entry){tag, keys, spellings[s].list, i};
		}
	}
	return (struct entry){.keys = spellings};
}

GPtrArray *attributes_of(const struct entity *entity)
{
	GPtrArray *ids = g_ptr_array_new();

	for (size_t s = 0; s < G_N_ELEMENTS(spellings); s++) {
		const struct nbt *list = nbt_get(entity->data, spellings[s].list);

		for (size_t i = 0; i < list_length(list); i++) {
			const struct nbt *tag = list->items[i];
			const char *id = nbt_get_string(tag, spellings[!nbt_get(tag, "id")].id);

			if (id)
				g_ptr_array_add(ids, (char *)id);
		}
	}
	return ids;
}

static struct entry edit_entry(const struct version *version, struct entity *entity, const char *id)
{
	struct entry entry = find_entry(entity, id);

	if (entry.tag)
		return entry;

	const struct spelling *keys = &spellings[!version_at_least(version, "1.21")];
	struct nbt *tag = nbt_new(NBT_COMPOUND);

	nbt_set(tag, keys->id,
		nbt_new_string(version_at_least(version, "1.21.2") ? id_of(attribute_name(id))
								   : id));
	nbt_append(nbt_get_or_add(entity->data, keys->list, NBT_LIST), tag);
	return find_entry(entity, id);
}

static bool get_number(const struct nbt *compound, const char *key, double *value)
{
	const struct nbt *tag = nbt_get(compound, key);

	if (nbt_is_number(tag))
		*value = nbt_number(tag);
	return nbt_is_number(tag);
}

bool attribute_get_base(const struct entity *entity, const char *id, double *base)
{
	struct entry entry = find_entry(entity, id);

	return get_number(entry.tag, entry.keys->base, base);
}

void attribute_set_base(struct world *world, struct entity *entity, const char *id, double base)
{
	struct entry entry = edit_entry(world->policy.version, entity, id);

	nbt_set(entry.tag, entry.keys->base, nbt_new_number(NBT_DOUBLE, base));
}

void attribute_reset_base(struct world *world, struct entity *entity, const char *id)
{
	struct entry entry = find_entry(entity, id);
	double base;

	if (!entry.tag)
		return;
	if (list_length(nbt_get(entry.tag, entry.keys->modifiers)) == 0)
		drop_item(entity->data, entry.list, entry.index);
	else if (attribute_default(entity->type, attribute_name(id), &base))
		attribute_set_base(world, entity, id, base);
	else
		nbt_free(nbt_take(entry.tag, entry.keys->base));
}

bool attribute_base(const struct entity *entity, const char *id, double *base)
{
	return attribute_get_base(entity, id, base) ||
	       attribute_default(entity->type, attribute_name(id), base);
}

static struct modifier read_modifier(const struct nbt *tag)
{
	struct modifier modifier = {0};
	double number = 0;

	if (!get_number(tag, "amount", &modifier.amount))
		get_number(tag, "Amount", &modifier.amount);
	get_number(tag, "Operation", &number);
	for (int i = 0; i <= MODIFIER_MULTIPLY_TOTAL; i++)
		if (number == i ||
		    g_strcmp0(nbt_get_string(tag, "operation"), operation_names[i]) == 0)
			modifier.operation = i;
	return modifier;
}

static struct nbt *write_modifier(const struct modifier *modifier)
{
	struct nbt *tag = nbt_new(NBT_COMPOUND);
	struct uuid uuid;
	bool old = uuid_parse(modifier->id, strlen(modifier->id), &uuid);

	nbt_set(tag, spellings[old].amount, nbt_new_number(NBT_DOUBLE, modifier->amount));
	if (old) {
		nbt_set(tag, "UUID", nbt_new_uuid(uuid));
		nbt_set(tag, "Name", nbt_new_string(modifier->name));
		nbt_set(tag, "Operation", nbt_new_integer(NBT_INT, modifier->operation));
	} else {
		nbt_set(tag, "id", nbt_new_string(modifier->id));
		nbt_set(tag, "operation", nbt_new_string(operation_names[modifier->operation]));
	}
	return tag;
}

static void add_effect_modifiers(const struct entity *entity, const char *name, GArray *modifiers)
{
	for (const struct effect_modifier *row = effect_modifiers; row->name; row++) {
		struct modifier modifier = {.operation = row->operation};
		struct effect effect;

		if (strcmp(row->name, name) != 0 ||
		    !effect_get(entity, id_of(row->effect), &effect))
			continue;
		modifier.amount = row->per_level * (effect.amplifier + 1);
		g_array_append_val(modifiers, modifier);
	}
}

bool attribute_value(const struct entity *entity, const char *id, double *value)
{
	if (!attribute_base(entity, id, value))
		return false;

	struct entry entry = find_entry(entity, id);
	const struct nbt *list = nbt_get(entry.tag, entry.keys->modifiers);
	g_autoptr(GArray) modifiers = g_array_new(false, false, sizeof(struct modifier));

	for (size_t i = 0; i < list_length(list); i++) {
		struct modifier modifier = read_modifier(list->items[i]);

		g_array_append_val(modifiers, modifier);
	}
	add_effect_modifiers(entity, attribute_name(id), modifiers);
	for (unsigned operation = 0; operation <= MODIFIER_MULTIPLY_TOTAL; operation++) {
		double base = *value;

		for (size_t i = 0; i < modifiers->len; i++) {
			struct modifier modifier = g_array_index(modifiers, struct modifier, i);

			if (modifier.operation != operation)
				continue;
			if (operation == MODIFIER_MULTIPLY_TOTAL)
				*value *= 1 + modifier.amount;
			else
				*value += modifier.amount * (operation == MODIFIER_ADD ? 1 : base);
		}
	}
	*value = attribute_clamp(attribute_name(id), *value);
	return true;
}

static const struct nbt *find_modifier(struct entry entry, const char *id, size_t *index)
{
	const struct nbt *list = nbt_get(entry.tag, entry.keys->modifiers);

	for (*index = 0; *index < list_length(list); ++*index) {
		const struct nbt *tag = list->items[*index];
		const char *found = nbt_get_string(tag, "id");
		struct uuid uuid;

		if (found ? strcmp(id_of(found), id) == 0
			  : nbt_to_uuid(nbt_get(tag, "UUID"), &uuid) &&
				    strcmp(uuid_format(uuid).text, id) == 0)
			return tag;
	}
	return NULL;
}

bool modifier_get(const struct entity *entity, const char *attribute, const char *id,
		  double *amount)
{
	size_t index;
	const struct nbt *tag = find_modifier(find_entry(entity, attribute), id, &index);

	if (tag)
		*amount = read_modifier(tag).amount;
	return tag != NULL;
}

bool modifier_add(struct world *world, struct entity *entity, const char *attribute,
		  const struct modifier *modifier)
{
	struct entry entry = edit_entry(world->policy.version, entity, attribute);
	size_t index;
	double base;

	if (find_modifier(entry, modifier->id, &index))
		return false;
	/* The game would read an entry with no base as 0. */
	if (attribute_base(entity, attribute, &base))
		attribute_set_base(world, entity, attribute, base);
	nbt_append(nbt_get_or_add(entry.tag, entry.keys->modifiers, NBT_LIST),
		   write_modifier(modifier));
	return true;
}

bool modifier_remove(struct entity *entity, const char *attribute, const char *id)
{
	struct entry entry = find_entry(entity, attribute);
	size_t index;

	if (!find_modifier(entry, id, &index))
		return false;
	drop_item(entry.tag, entry.keys->modifiers, index);
	return true;
}
