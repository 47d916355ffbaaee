#include "sandbox/loot/table.h"

#include "base/text.h"
#include "sandbox/loot/function.h"
#include "sandbox/world/slots.h"

/* An entry that a roll can land on. Each item of an expanded tag is a choice of its own. */
struct choice {
	json_object *entry;
	const struct entry_type *type;
	const char *item; /* NULL unless it is from an expanded tag */
	int32_t weight;
};

struct entry_type {
	const char *name;
	/* It adds the entry's stacks. It is NULL for an entry that only has children. */
	void (*create)(struct loot_eval *eval, json_object *entry, GPtrArray *stacks);
	bool ends_at_pass, ends_at_failure; /* of a child */
};

static void add_item(struct loot_eval *eval, const char *id, GPtrArray *stacks)
{
	if (id && eval_step(eval))
		eval_add_stack(eval, stacks, stack_new(id, 1, NULL));
}

static void create_item(struct loot_eval *eval, json_object *entry, GPtrArray *stacks)
{
	add_item(eval, eval_item_id(eval, entry, "name"), stacks);
}

static void create_tag(struct loot_eval *eval, json_object *entry, GPtrArray *stacks)
{
	const GPtrArray *items = eval_item_tag(eval, entry, "name");

	for (guint i = 0; items && i < items->len; i++)
		add_item(eval, items->pdata[i], stacks);
}

static void create_table(struct loot_eval *eval, json_object *entry, GPtrArray *stacks)
{
	const char *key = member_of(entry, "name") ? "name" : "value";

	if (json_get(entry, key, json_type_object))
		table_roll(eval, NULL, member_of(entry, key), stacks);
	else
		table_roll(eval, eval_id(eval, entry, key), NULL, stacks);
}

/* Only a shulker box has "contents" to drop, and only a decorated pot "sherds". */
static void create_dynamic(struct loot_eval *eval, json_object *entry, GPtrArray *stacks)
{
	const char *name = eval_id(eval, entry, "name");
	g_autoptr(nbt_t) view = eval_block_entity(eval);
	const char *holder = text_short_id(nbt_get_string(view, "id") ?: "");
	const struct nbt *sherds = nbt_get(view, "sherds");
	struct nbt *stack;

	if (name == id_of("contents") && g_str_equal(holder, "shulker_box"))
		for (int slot = 0; container_stack_get(view, slot, &stack); slot++)
			eval_add_stack(eval, stacks, stack);
	if (name != id_of("sherds") || !g_str_equal(holder, "decorated_pot"))
		return;
	for (uint32_t side = 0; side < 4; side++) {
		bool given = nbt_is(sherds, NBT_LIST) && side < sherds->count &&
			     nbt_is(sherds->items[side], NBT_STRING);

		add_item(eval, given ? id_parse(sherds->items[side]->text, "id", NULL) : "brick",
			 stacks);
	}
}

static void create_nothing(struct loot_eval *eval G_GNUC_UNUSED, json_object *entry G_GNUC_UNUSED,
			   GPtrArray *stacks G_GNUC_UNUSED)
{
}

static const struct entry_type entry_types[] = {
	{.name = "item", .create = create_item},
	{.name = "tag", .create = create_tag},
	{.name = "loot_table", .create = create_table},
	{.name = "dynamic", .create = create_dynamic},
	{.name = "empty", .create = create_nothing},
	{.name = "alternatives", .ends_at_pass = true},
	{.name = "sequence", .ends_at_failure = true},
	{.name = "group"},
};

static const struct entry_type *type_of(struct loot_eval *eval, json_object *entry)
{
	const char *id = eval_id(eval, entry, "type");

	for (size_t i = 0; id && i < G_N_ELEMENTS(entry_types); i++)
		if (g_str_equal(text_short_id(id), entry_types[i].name))
			return &entry_types[i];
	if (id)
		eval_unsupported(eval, "the loot entry type %s", id);
	return NULL;
}

/* Adds the choices that an entry offers, and returns whether it passed. */
static bool expand(struct loot_eval *eval, json_object *entry, GArray *choices)
{
	struct choice choice = {.entry = entry, .type = type_of(eval, entry)};
	const struct entry_type *type = choice.type;

	if (!type || !eval_step(eval) || !eval_holds(eval, entry))
		return false;
	if (!type->create) {
		json_object *children = eval_list(eval, entry, "children");
		bool passed = !type->ends_at_pass;

		for (size_t i = 0; i < length_of(children); i++) {
			passed = expand(eval, item_at(children, i), choices);
			if (passed ? type->ends_at_pass : type->ends_at_failure)
				break;
		}
		/* As in the game, a group of one child is that child. */
		return passed ||
		       (!type->ends_at_pass && !type->ends_at_failure && length_of(children) > 1);
	}
	choice.weight = eval_int(eval, entry, "weight", 1);
	if (type->create != create_tag || !eval_flag(entry, "expand", false)) {
		g_array_append_val(choices, choice);
		return true;
	}

	const GPtrArray *items = eval_item_tag(eval, entry, "name");

	for (guint i = 0; items && i < items->len && eval_step(eval); i++) {
		choice.item = items->pdata[i];
		g_array_append_val(choices, choice);
	}
	return true;
}

/* Applies the functions of a table, pool or entry to the stacks from `first` on. */
static void apply_functions(struct loot_eval *eval, json_object *owner, GPtrArray *stacks,
			    guint first)
{
	json_object *functions = eval_list(eval, owner, "functions");

	for (guint i = first; length_of(functions) && i < stacks->len; i++)
		function_apply(eval, functions, stacks->pdata[i]);
}

/* As in the game, an entry's functions do not reach the items of an expanded tag. */
static void create(struct loot_eval *eval, const struct choice *choice, GPtrArray *stacks)
{
	guint first = stacks->len;

	if (choice->item) {
		add_item(eval, choice->item, stacks);
		return;
	}
	choice->type->create(eval, choice->entry, stacks);
	apply_functions(eval, choice->entry, stacks, first);
}

static GArray *expand_all(struct loot_eval *eval, json_object *entries)
{
	GArray *choices = g_array_new(false, false, sizeof(struct choice));

	for (size_t i = 0; i < length_of(entries); i++)
		expand(eval, item_at(entries, i), choices);
	return choices;
}

void entries_create(struct loot_eval *eval, json_object *entries, GPtrArray *stacks)
{
	g_autoptr(GArray) choices = expand_all(eval, entries);

	for (guint i = 0; i < choices->len; i++)
		create(eval, &g_array_index(choices, struct choice, i), stacks);
}

static void roll_once(struct loot_eval *eval, json_object *entries, GPtrArray *stacks)
{
	g_autoptr(GArray) choices = expand_all(eval, entries);
	int64_t total = 0;

	for (guint i = 0; i < choices->len; i++)
		total += MAX(g_array_index(choices, struct choice, i).weight, 0);
	if (total > INT32_MAX)
		eval_malformed(eval, "the weights of a pool add up to more than %d", INT32_MAX);
	if (total == 0 || eval->error)
		return;

	int32_t left = choices->len > 1 ? eval_draw(eval, (int32_t)total) : 0;
	const struct choice *choice = &g_array_index(choices, struct choice, 0);

	while ((left -= MAX(choice->weight, 0)) >= 0)
		choice++;
	create(eval, choice, stacks);
}

/* Commands and rewards have no luck, so `bonus_rolls` and `quality` change nothing. */
static void roll_pool(struct loot_eval *eval, json_object *pool, GPtrArray *stacks)
{
	guint first = stacks->len;

	if (!eval_need(eval, pool, "rolls") || !eval_need(eval, pool, "entries") ||
	    !eval_holds(eval, pool))
		return;
	for (int32_t rolls = eval_int(eval, pool, "rolls", 0); rolls > 0 && eval_step(eval);
	     rolls--)
		roll_once(eval, eval_list(eval, pool, "entries"), stacks);
	apply_functions(eval, pool, stacks, first);
}

void table_roll(struct loot_eval *eval, const char *id, json_object *table, GPtrArray *stacks)
{
	const char *outer = eval->place;
	guint first = stacks->len;

	table = eval_enter(eval, JSON_LOOT_TABLE, id, table);
	if (!table)
		return;
	if (!json_object_is_type(table, json_type_object))
		eval_malformed(eval, "a loot table must be an object");

	json_object *pools = eval_list(eval, table, "pools");

	for (size_t i = 0; i < length_of(pools) && eval_step(eval); i++)
		roll_pool(eval, item_at(pools, i), stacks);
	apply_functions(eval, table, stacks, first);
	eval_leave(eval, outer);
}
