#include "sandbox/command/args/item.h"

#include <string.h>

#include "sandbox/advancement/advancement.h"
#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/id_check.h"
#include "sandbox/command/args/item_predicate.h"
#include "sandbox/command/args/standard.h"

static bool skip_past(const char **cursor, char c)
{
	*cursor += strspn(*cursor, " \t");
	if (**cursor != c)
		return false;
	++*cursor;
	return true;
}

static const char *read_id(const char **cursor, const char *what, GError **error)
{
	*cursor += strspn(*cursor, " \t");

	size_t length = strcspn(*cursor, " \t[]{}=~,|");
	g_autofree char *text = g_strndup(*cursor, length);

	*cursor += length;
	return id_parse(text, what, error);
}

static struct nbt *read_value(const char **cursor, const struct version *version, const char *id,
			      GError **error)
{
	*cursor += strspn(*cursor, " \t");

	g_autoptr(nbt_t) value = snbt_read(cursor, version->grammar, error);

	if (!value || strcmp(id, STACK_CUSTOM_DATA) != 0)
		return g_steal_pointer(&value);

	/* Custom data may also be SNBT in a string. */
	g_autoptr(nbt_t) data = nbt_is(value, NBT_STRING)
					? snbt_parse(value->text, version->grammar, NULL)
					: g_steal_pointer(&value);

	if (nbt_is(data, NBT_COMPOUND))
		return g_steal_pointer(&data);
	fail(error, ERROR_INPUT, "an item's custom data must be a compound");
	return NULL;
}

static bool check_syntax(const char *cursor, const struct version *version, GError **error)
{
	bool has_components = version_at_least(version, "1.20.5");

	if (*cursor == '{' && has_components)
		return fail(error, ERROR_INPUT,
			    "since 1.20.5 an item takes [components], such as [custom_data={...}]");
	if (*cursor == '[' && !has_components)
		return fail(error, ERROR_INPUT,
			    "before 1.20.5 an item takes {NBT}, not [components]");
	return true;
}

static bool read_component(const char **cursor, const struct version *version,
			   struct nbt *components, GError **error)
{
	bool removed = skip_past(cursor, '!');
	const char *id = read_id(cursor, "component id", error);

	if (!id)
		return false;

	g_autofree char *removal = g_strconcat("!", id, NULL);

	if (nbt_get(components, id) || nbt_get(components, removal))
		return fail(error, ERROR_INPUT, "the component %s is given twice", id);
	if (removed)
		return nbt_set(components, removal, nbt_new(NBT_COMPOUND));
	if (!skip_past(cursor, '='))
		return fail(error, ERROR_INPUT, "expected '=' after the component %s", id);

	struct nbt *value = read_value(cursor, version, id, error);

	return value && nbt_set(components, id, value);
}

static bool read_item(const char **cursor, const struct version *version, struct arg *arg,
		      GError **error)
{
	arg->nbt = nbt_new(NBT_COMPOUND);
	arg->text = read_id(cursor, "item id", error);
	if (!arg->text || !check_syntax(*cursor, version, error))
		return false;
	if (**cursor == '{') {
		struct nbt *tag = read_value(cursor, version, STACK_CUSTOM_DATA, error);

		return tag && nbt_set(arg->nbt, STACK_CUSTOM_DATA, tag);
	}
	if (**cursor != '[')
		return true;
	++*cursor;
	do {
		if (skip_past(cursor, ']'))
			return true;
		if (!read_component(cursor, version, arg->nbt, error))
			return false;
	} while (skip_past(cursor, ','));
	return skip_past(cursor, ']') ||
	       fail(error, ERROR_INPUT, "expected ',' or ']' after a component");
}

/* Every version has custom data, which stands for an item's NBT before 1.20.5. */
static bool check_component(const struct id_check *check, const char *id, GError **error)
{
	return g_str_equal(id, STACK_CUSTOM_DATA) || id_check(check, REGISTRY_COMPONENT, id, error);
}

/* Before 1.21.5 the ids may be inside `levels`, or beside `show_in_tooltip`. */
static bool check_enchantments(const struct nbt *component, const struct id_check *check,
			       GError **error)
{
	const struct nbt *levels = nbt_get(component, "levels") ?: component;

	for (size_t i = 0; nbt_is(levels, NBT_COMPOUND) && i < levels->count; i++) {
		const char *key = levels->members[i].key;

		if (!g_str_equal(key, "show_in_tooltip") &&
		    !id_check(check, REGISTRY_ENCHANTMENT, id_of(key), error))
			return false;
	}
	return true;
}

static bool check_item(const struct arg *arg, const struct id_check *check, GError **error)
{
	bool ok = id_check(check, REGISTRY_ITEM, arg->text, error);

	for (size_t i = 0; ok && i < arg->nbt->count; i++) {
		const char *key = arg->nbt->members[i].key;

		ok = check_component(check, key + (*key == '!'), error);
	}
	return ok &&
	       check_enchantments(nbt_get(arg->nbt, "minecraft:enchantments"), check, error) &&
	       check_enchantments(nbt_get(arg->nbt, "minecraft:stored_enchantments"), check, error);
}

const struct arg_type item_arg_type = {
	.name = "item", .read = read_item, .clear = arg_clear_nbt, .check = check_item};

static bool read_term(const char **cursor, const struct version *version, bool starts_group,
		      GArray *terms, GError **error)
{
	struct item_term term = {.starts_group = starts_group, .negated = skip_past(cursor, '!')};

	term.id = read_id(cursor, "component id", error);
	if (!term.id)
		return false;
	if (skip_past(cursor, '=') || skip_past(cursor, '~')) {
		term.relation = (*cursor)[-1];
		term.value = read_value(cursor, version, term.id, error);
		if (!term.value)
			return false;
	}
	g_array_append_val(terms, term);
	return true;
}

static bool read_terms(const char **cursor, const struct version *version, GArray *terms,
		       GError **error)
{
	if (**cursor == '{') {
		struct item_term term = {
			.id = id_of(STACK_CUSTOM_DATA),
			.relation = '~',
			.starts_group = true,
			.value = read_value(cursor, version, STACK_CUSTOM_DATA, error),
		};

		g_array_append_val(terms, term);
		return term.value != NULL;
	}
	if (**cursor != '[')
		return true;
	++*cursor;
	if (skip_past(cursor, ']'))
		return true;
	do {
		if (!read_term(cursor, version, (*cursor)[-1] != '|' || terms->len == 0, terms,
			       error))
			return false;
	} while (skip_past(cursor, ',') || skip_past(cursor, '|'));
	return skip_past(cursor, ']') ||
	       fail(error, ERROR_INPUT, "expected ',', '|' or ']' after an item test");
}

static bool read_item_predicate(const char **cursor, const struct version *version, struct arg *arg,
				GError **error)
{
	struct item_predicate *test = arg->custom = g_new0(struct item_predicate, 1);

	test->terms = g_array_new(false, false, sizeof(struct item_term));
	if (!skip_past(cursor, '*')) {
		test->is_tag = skip_past(cursor, '#');
		test->id = read_id(cursor, "item id", error);
		if (!test->id)
			return false;
	}
	return check_syntax(*cursor, version, error) &&
	       read_terms(cursor, version, test->terms, error);
}

static bool check_item_predicate(const struct arg *arg, const struct id_check *check,
				 GError **error)
{
	const struct item_predicate *test = arg->custom;
	bool ok = !test->id ||
		  (test->is_tag ? id_check_tag : id_check)(check, REGISTRY_ITEM, test->id, error);

	for (size_t i = 0; ok && i < test->terms->len; i++) {
		const char *id = g_array_index(test->terms, struct item_term, i).id;

		ok = g_str_equal(id, "minecraft:count") || check_component(check, id, error);
	}
	return ok;
}

static void clear_item_predicate(struct arg *arg)
{
	struct item_predicate *test = arg->custom;

	for (size_t i = 0; i < test->terms->len; i++)
		nbt_free(g_array_index(test->terms, struct item_term, i).value);
	g_array_unref(test->terms);
	g_free(test);
}

const struct arg_type item_predicate_arg_type = {.name = "item_predicate",
						 .read = read_item_predicate,
						 .clear = clear_item_predicate,
						 .check = check_item_predicate};

static bool read_slots(const char **cursor, const struct version *version G_GNUC_UNUSED,
		       struct arg *arg, GError **error)
{
	size_t length = strcspn(*cursor, " ");
	g_autofree char *name = g_strndup(*cursor, length);
	struct slot_run run;

	if (!slot_find(name, &run))
		return fail(error, ERROR_INPUT, "unknown slot '%s'", name);
	*cursor += length;
	arg->text = g_intern_string(name);
	arg->range = (struct range){run.first, run.first + run.count - 1};
	return true;
}

static bool read_slot(const char **cursor, const struct version *version, struct arg *arg,
		      GError **error)
{
	return read_slots(cursor, version, arg, error) &&
	       (arg->range.min == arg->range.max ||
		fail(error, ERROR_INPUT, "expected one slot, but '%s' is several", arg->text));
}

const struct arg_type slot_arg_type = {.name = "slot", .read = read_slot};
const struct arg_type slots_arg_type = {.name = "slots", .read = read_slots};

struct nbt *call_stack(const struct call *call, int32_t count)
{
	const struct arg *item = call_arg(call, "item");

	return stack_new(item->text, count, item->nbt);
}

struct slot_run call_slots(const struct call *call, const char *name)
{
	struct range range = call_arg(call, name)->range;

	return (struct slot_run){(int)range.min, (int)(range.max - range.min) + 1};
}

struct nbt *call_container(struct call *call, const char *name, const char *role)
{
	struct cell_pos pos = call_cell(call, name);
	g_autoptr(nbt_t) view = block_view(call->world, pos);
	g_autoptr(nbt_t) first = NULL;

	if (container_stack_get(view, SLOT_CONTAINER, &first))
		return g_steal_pointer(&view);
	(void)call_fail(call, "%s position %d, %d, %d is not a container", role, pos.x, pos.y,
			pos.z);
	return NULL;
}

bool call_check_loot_table(const struct call *call, const struct nbt *holder, GError **error)
{
	return !nbt_get_string(holder, "LootTable") ||
	       sandbox_unsupported(call->sandbox, "a container's LootTable", error);
}

struct predicate_input call_loot_input(const struct call *call)
{
	const struct source *source = call->source;

	return (struct predicate_input){.type = source->self ? source->self->type : NULL,
					.entity = source->self,
					.dimension = source->dimension,
					.has_pos = true,
					.pos = {source->pos[0], source->pos[1], source->pos[2]}};
}

bool call_inventory_changed(struct call *call, struct entity *entity, const struct nbt *stack,
			    GError **error)
{
	struct player_event event = {.type = "inventory_changed", .stack = stack};

	return !entity->player || event_notify(call->sandbox, entity, &event, error);
}
