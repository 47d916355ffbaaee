#include "compare/item_tally.h"

#include "base/text.h"
#include "registry/stacks.h"

const char *item_intern_id(const char *id)
{
	g_autofree char *full = text_full_id(id);

	return g_intern_string(full);
}

static void tally_stack(const struct stack *stack, void *data)
{
	struct item_tally *tally = data;

	tally->next.id = item_intern_id(stack->id);
	tally->next.components = stack_components_hash(stack->tag, tally->ignored);
	tally->next.count = tally->side ? stack->count : -stack->count;
	g_array_append_val(tally->changes, tally->next);
}

/* Returns the set of tags that --ignore selects, or NULL if it has no paths. */
static GHashTable *ignored_tags(const struct rules *rules, const struct nbt *root)
{
	GHashTable *ignored = rules->own ? g_hash_table_new(NULL, NULL) : NULL;

	for (size_t i = 0; i < rules->own; i++) {
		g_autoptr(GPtrArray) tags = nbt_path_select(rules->paths->pdata[i], root);

		for (guint k = 0; k < tags->len; k++)
			g_hash_table_add(ignored, tags->pdata[k]);
	}
	return ignored;
}

static void tally_holder(struct item_tally *tally, int side, struct item_holder holder,
			 const struct nbt *root, const struct rules *rules)
{
	g_autoptr(GHashTable) ignored = ignored_tags(rules, root);

	tally->side = side;
	tally->ignored = ignored;
	tally->next.holder = holder;
	stacks_visit(root, holder.type, &(struct stack_visitor){tally_stack, tally, ignored});
	tally->ignored = NULL;
}

void tally_record(struct item_tally *tally, const struct comparison *entities, int side,
		  uint32_t index, const GString *text)
{
	g_autoptr(nbt_t) root = NULL;
	struct item_holder holder = {.record = index};

	if (stacks_may_be_in(text->str, text->len))
		root = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, NULL);
	if (!root)
		return;
	holder.type = item_intern_id(fork_type(side ? entities->b : entities->a, index));
	tally_holder(tally, side, holder, root, entities->rules);
}

bool tally_block_entity(struct item_tally *tally, const struct block_comparison *blocks, int side,
			const char *dimension, const struct block_entity *entity, GError **error)
{
	g_autoptr(GString) id = NULL;
	g_autoptr(nbt_t) root = NULL;

	if (!entity || !stacks_may_be_in(entity->nbt.data, entity->nbt.length))
		return true;
	root = nbt_from_bytes(entity->nbt, error);
	if (!root)
		return false;
	id = g_string_new(NULL);
	nbt_append_text(id, entity->id);
	tally_holder(tally, side,
		     (struct item_holder){item_intern_id(id->str), dimension,
					  .pos = {entity->x, entity->y, entity->z}},
		     root, blocks->rules);
	return true;
}

GArray *item_changes_new(void)
{
	return g_array_new(FALSE, FALSE, sizeof(struct item_change));
}
