#include "registry/schema.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "registry/schema_table.h"
#include "registry/stacks.h"

const struct schema *schema_of_entity(const char *type)
{
	return schema_table_entity(type);
}

const struct schema *schema_of_block(const char *block)
{
	const struct schema_block *entry = schema_table_block(block);

	return entry ? schema_table_block_entity(entry->block_entity) : NULL;
}

const struct schema *schema_of_block_entity(const char *id)
{
	return schema_table_block_entity(id);
}

const char *schema_id(const struct schema *schema)
{
	return schema->id;
}

static bool is_open(const struct schema_gate *gate, const struct version *version)
{
	return !version || ((!gate->since || version_at_least(version, gate->since)) &&
			    (!gate->until || !version_at_least(version, gate->until)));
}

static bool has(const struct schema_row *rows, const char *field, const struct version *version)
{
	for (const struct schema_row *row = rows; row->name || row->rows; row++) {
		bool found = row->name ? *row->name == *field && g_str_equal(row->name, field)
				       : has(*row->rows, field, version);

		if (found && is_open(&row->gate, version))
			return true;
	}
	return false;
}

/* Paper, Spigot and their kin add these to entities and block entities, in every version. */
static bool is_server_field(const char *field)
{
	static const char *const globs[] = {
		"Paper",  "Paper.*",	  "Spigot.*",		"Bukkit.*",	 "Purpur.*",
		"bukkit", "BukkitValues", "PublicBukkitValues", "WorldUUIDMost", "WorldUUIDLeast"};

	for (size_t i = 0; i < G_N_ELEMENTS(globs); i++)
		if (g_pattern_match_simple(globs[i], field))
			return true;
	return false;
}

bool schema_has(const struct schema *schema, const char *field, const struct version *version)
{
	return has(schema ? *schema->rows : schema_table_entity_base(), field, version);
}

/* A type that the table lacks is taken for a mob. */
static const struct schema_row *rows_of(const struct schema *schema)
{
	return schema ? *schema->rows : schema_table_mob_base();
}

/* These are a stack's keys in any version, with both spellings of the slot. */
static const struct schema_row stack_rows[] = {
	{.name = "id"},	  {.name = "count"},	  {.name = "Count"}, {.name = "Slot"},
	{.name = "slot"}, {.name = "components"}, {.name = "tag"},   {0},
};

static const char *const stack_fields[] = {"ArmorItems", "HandItems", "Item", "Items", "item"};

/* Takes over `problem`: it becomes the error, or a warning if the policy only warns. */
static bool complain(const struct schema_policy *policy, enum error_code code, char *problem,
		     GError **error)
{
	g_autofree char *message = problem;

	if (policy->lenient)
		return true;
	if (!policy->warn)
		return fail(error, code, "%s", message);
	policy->warn(message, policy->data);
	return true;
}

static void collect_names(const struct schema_row *rows, const struct version *version,
			  GPtrArray *names)
{
	for (const struct schema_row *row = rows; row->name || row->rows; row++) {
		if (!is_open(&row->gate, version))
			continue;
		if (row->name)
			g_ptr_array_add(names, (char *)row->name);
		else
			collect_names(*row->rows, version, names);
	}
}

/* A name is only suggested if the policy's version has it. */
static char *describe_unknown(const struct schema_policy *policy, const struct schema_row *rows,
			      const char *owner, const char *noun, const char *key)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	GString *message = g_string_new(NULL);
	const char *nearest;

	g_string_printf(message, "unknown %s '%s' for %s", noun, key, owner);
	if (has(rows, key, NULL))
		g_string_append_printf(message, " in version %s", policy->version->name);
	collect_names(rows, policy->version, names);
	g_ptr_array_add(names, NULL);
	nearest = text_nearest(key, (const char *const *)names->pdata);
	if (nearest)
		g_string_append_printf(message, "; did you mean '%s'?", nearest);
	return g_string_free(message, FALSE);
}

static bool check_keys(const struct schema_policy *policy, const struct schema_row *rows,
		       const char *owner, const char *noun, const struct nbt *data, GError **error)
{
	const struct version *version = policy->strict ? policy->version : NULL;

	for (size_t i = 0; nbt_is(data, NBT_COMPOUND) && i < data->count; i++) {
		const char *key = data->members[i].key;

		if (!has(rows, key, version) && !is_server_field(key) &&
		    !complain(policy, ERROR_INPUT, describe_unknown(policy, rows, owner, noun, key),
			      error))
			return false;
	}
	return true;
}

/* `stacks` is one stack, a list of them, or NULL. */
static bool check_stacks(const struct schema_policy *policy, const char *owner,
			 const struct nbt *stacks, GError **error)
{
	bool listed = nbt_is(stacks, NBT_LIST);

	for (size_t i = 0; i < (listed ? stacks->count : 1); i++)
		if (!check_keys(policy, stack_rows, owner, "item stack key",
				listed ? stacks->items[i] : stacks, error))
			return false;
	return true;
}

static bool check(const struct schema_policy *policy, const struct schema *schema,
		  const char *owner, const struct nbt *data, GError **error)
{
	if (!check_keys(policy, rows_of(schema), owner, "field", data, error))
		return false;
	for (size_t i = 0; i < G_N_ELEMENTS(stack_fields); i++) {
		const struct nbt *stacks = nbt_get(data, stack_fields[i]);

		if (stacks && !check_stacks(policy, owner, stacks, error))
			return false;
	}
	return true;
}

bool schema_check_entity(const struct schema_policy *policy, const char *type,
			 const struct nbt *data, GError **error)
{
	const struct schema *schema = schema_of_entity(type);

	if (!schema && policy->warn)
		return complain(policy, ERROR_INPUT,
				g_strdup_printf("unknown entity type %s", type), error);
	return check(policy, schema, type, data, error);
}

bool schema_check_block(const struct schema_policy *policy, const char *block,
			const struct nbt *data, GError **error)
{
	const struct schema_block *entry = schema_table_block(block);

	if (!data)
		return true;
	if (!entry || (policy->strict && !is_open(&entry->gate, policy->version)))
		return complain(policy, ERROR_COMMAND,
				g_strdup_printf("%s has no block entity%s%s, so it takes no NBT",
						block, entry ? " in version " : "",
						entry ? policy->version->name : ""),
				error);
	return check(policy, schema_of_block_entity(entry->block_entity), block, data, error);
}

void schema_drop_unknown(const struct schema_policy *policy, const struct schema *schema,
			 struct nbt *data)
{
	if (!policy->lenient || !nbt_is(data, NBT_COMPOUND))
		return;
	for (size_t i = data->count; i-- > 0;) {
		const char *key = data->members[i].key;

		if (!has(rows_of(schema), key, policy->strict ? policy->version : NULL) &&
		    !is_server_field(key))
			nbt_free(nbt_take(data, key));
	}
}

/* Tells whether that type can hold the value. A float may round it. */
static bool number_fits(const struct nbt *value, enum nbt_type type)
{
	static const int bits[] = {
		[NBT_BYTE] = 7, [NBT_SHORT] = 15, [NBT_INT] = 31, [NBT_LONG] = 63};
	double number, limit;

	if (!nbt_is_number(value))
		return false;
	number = nbt_number(value);
	if (type == NBT_FLOAT || type == NBT_DOUBLE)
		return type == NBT_DOUBLE || fabs(number) <= FLT_MAX;
	limit = ldexp(1, bits[type]);
	return number == trunc(number) && number >= -limit && number < limit;
}

static bool fits(const struct nbt *value, enum nbt_type type, bool listed)
{
	if (listed || nbt_item_type(type) != NBT_END) {
		if (!nbt_is_sequence(value))
			return false;
		for (size_t i = 0; i < value->count; i++)
			if (!fits(value->items[i], listed ? type : nbt_item_type(type), false))
				return false;
		return true;
	}
	if (type == NBT_END || type == value->type)
		return true;
	return type <= NBT_DOUBLE && number_fits(value, type);
}

/* Finds the first of a field's types that can hold the value. */
static const struct schema_row *find_row(const struct schema_row *rows, const char *field,
					 const struct nbt *value, const struct version *version)
{
	for (const struct schema_row *row = rows; row->name || row->rows; row++) {
		const struct schema_row *found = NULL;

		if (!row->name)
			found = find_row(*row->rows, field, value, version);
		else if (*row->name == '*' || g_str_equal(row->name, field))
			found = fits(value, row->type, row->listed) ? row : NULL;
		if (found && is_open(&row->gate, version))
			return found;
	}
	return NULL;
}

static const struct schema_row *rows_by_id(const struct nbt *entity)
{
	const char *id = nbt_get_string(entity, "id");
	g_autofree char *type = id ? text_full_id(id) : NULL;

	return rows_of(type ? schema_of_entity(type) : NULL);
}

static void retype(const struct schema_row *rows, const struct version *version, struct nbt *data);

/* Returns a copy, with the row's type, of a value that fits the row. */
static struct nbt *convert(const struct nbt *value, const struct schema_row *row,
			   const struct version *version)
{
	struct nbt *result;

	if (row->listed || nbt_item_type(row->type) != NBT_END) {
		struct schema_row item = *row;

		item.listed = false;
		item.type = row->listed ? row->type : nbt_item_type(row->type);
		result = nbt_new(row->listed ? NBT_LIST : row->type);
		for (size_t i = 0; i < value->count; i++)
			nbt_append(result, convert(value->items[i], &item, version));
		return result;
	}
	if (row->type != NBT_END && row->type != value->type)
		return nbt_new_number(row->type, nbt_number(value));
	result = nbt_copy(value);
	if (row->entity || row->rows)
		retype(row->entity ? rows_by_id(result) : *row->rows, version, result);
	return result;
}

static void retype(const struct schema_row *rows, const struct version *version, struct nbt *data)
{
	for (size_t i = 0; i < data->count; i++) {
		const struct nbt_member *member = &data->members[i];
		const struct schema_row *row = find_row(rows, member->key, member->value, version);

		if (!row)
			row = find_row(rows, member->key, member->value, NULL);
		if (row)
			nbt_set(data, member->key, convert(member->value, row, version));
	}
}

void schema_retype(const struct schema *schema, const struct version *version, struct nbt *data)
{
	if (nbt_is(data, NBT_COMPOUND))
		retype(rows_of(schema), version, data);
}

static void complete_component_ids(struct nbt *stack)
{
	g_autoptr(nbt_t) given = nbt_take(stack, "components");
	struct nbt *full;

	if (!nbt_is(given, NBT_COMPOUND) || given->count == 0)
		return;
	full = nbt_set(stack, "components", nbt_new(NBT_COMPOUND));
	while (given->count > 0) {
		const char *key = given->members[given->count - 1].key;
		g_autofree char *id = text_full_id(key + (*key == '!'));
		g_autofree char *name = g_strconcat(*key == '!' ? "!" : "", id, NULL);

		nbt_set(full, name, nbt_take(given, key));
	}
}

/* `tag` is a stack, a list or compound of stacks, or NULL. */
static void complete_stacks(struct nbt *tag, const struct version *version)
{
	const char *id = nbt_get_string(tag, "id");

	if (!id) {
		for (size_t i = 0;
		     (nbt_is(tag, NBT_LIST) || nbt_is(tag, NBT_COMPOUND)) && i < tag->count; i++)
			complete_stacks(nbt_child(tag, i), version);
		return;
	}
	if (!strchr(id, ':')) {
		g_autofree char *full = text_full_id(id);

		nbt_set(tag, "id", nbt_new_string(full));
	}
	if (!stack_count_tag(tag) && version && version_at_least(version, "1.20.5"))
		nbt_set(tag, "count", nbt_new_integer(NBT_INT, 1));
	complete_component_ids(tag);
}

void schema_normalize(const struct schema *schema, const struct version *version, struct nbt *data)
{
	schema_retype(schema, version, data);
	for (size_t i = 0; i < G_N_ELEMENTS(stack_fields); i++)
		complete_stacks(nbt_get(data, stack_fields[i]), version);
	complete_stacks(nbt_get(data, "equipment"), version);
}
