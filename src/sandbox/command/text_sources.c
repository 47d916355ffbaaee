#include "sandbox/command/text_sources.h"

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/text.h"
#include "sandbox/command/selection.h"
#include "sandbox/command/tag_text.h"
#include "sandbox/world/view.h"

GPtrArray *text_select(struct call *call, const char *selector, GError **error)
{
	g_autoptr(selector_t) parsed =
		selector_parse(selector, call->world->policy.version->grammar, error);

	return parsed ? call_select(call, parsed, error) : NULL;
}

bool text_find_score(struct call *call, const struct nbt *reference, const struct entity *viewer,
		     const struct score **score, bool *ambiguous, GError **error)
{
	const char *holder = nbt_get_string(reference, "name");
	const struct objective *objective =
		objective_find(call->world, nbt_get_string(reference, "objective"));

	if (holder[0] == '@') {
		g_autoptr(GPtrArray) found = text_select(call, holder, error);

		if (!found)
			return false;
		*ambiguous |= found->len > 1;
		if (found->len)
			holder = ((const struct entity *)found->pdata[0])->holder;
	} else if (viewer && g_str_equal(holder, "*")) {
		holder = viewer->holder;
	}
	*score = objective ? score_find(objective, holder) : NULL;
	return true;
}

/* Adds the compounds that an nbt component reads, or NULL. `roots` owns all but a storage. */
static bool gather_roots(struct call *call, const struct nbt *component, GPtrArray *roots,
			 GError **error)
{
	const struct world *world = call->world;
	const char *entity = nbt_get_string(component, "entity");
	const char *block = nbt_get_string(component, "block");
	struct coordinates where;

	if (entity) {
		g_autoptr(GPtrArray) found = text_select(call, entity, error);

		for (guint i = 0; found && i < found->len; i++)
			g_ptr_array_add(roots, entity_view(world, found->pdata[i]));
		return found;
	}
	if (block) {
		if (!coordinates_read(&block, SHAPE_BLOCK, &where, error))
			return false;
		g_ptr_array_add(roots, block_view(world, coordinates_cell(&where, call->source)));
		return true;
	}
	g_ptr_array_set_free_func(roots, NULL);
	g_ptr_array_add(roots, g_hash_table_lookup(world->storage,
						   id_of(nbt_get_string(component, "storage"))));
	return true;
}

static void append_interpreted(struct nbt *list, const struct nbt *tag,
			       const struct version *version)
{
	bool is_json = version->grammar == SNBT_LEGACY && tag->type == NBT_STRING;
	g_autoptr(nbt_t) component = is_json ? component_parse(tag->text, NULL) : nbt_copy(tag);

	if (component && component_check(component, version, NULL))
		nbt_append(list, g_steal_pointer(&component));
}

struct nbt *text_read_nbt(struct call *call, const struct nbt *component, GError **error)
{
	g_autoptr(nbt_path_t) path = nbt_path_parse(nbt_get_string(component, "nbt"), error);
	g_autoptr(GPtrArray) roots = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);
	g_autoptr(GPtrArray) tags = g_ptr_array_new();
	struct nbt *list;

	if (!path || !gather_roots(call, component, roots, error))
		return NULL;
	for (guint i = 0; i < roots->len; i++)
		if (roots->pdata[i])
			g_ptr_array_extend_and_steal(tags, nbt_path_select(path, roots->pdata[i]));
	list = nbt_new(NBT_LIST);
	for (guint i = 0; i < tags->len; i++)
		if (text_flag(component, "interpret"))
			append_interpreted(list, tags->pdata[i], call->world->policy.version);
		else
			nbt_append(list, tag_text(tags->pdata[i], call->world->policy.version,
						  text_flag(component, "plain")));
	return list;
}

bool text_flag(const struct nbt *component, const char *name)
{
	const struct nbt *tag = nbt_get(component, name);

	if (nbt_is(tag, NBT_STRING))
		return g_str_equal(tag->text, "true");
	return nbt_is_number(tag) && nbt_number(tag) != 0;
}
