#include "select/block_search.h"

#include "anvil/unread.h"
#include "base/text.h"
#include "nbt/snbt.h"
#include "select/explain.h"
#include "select/traits.h"

struct dimension_search {
	struct block_search *search;
	const char *id;
};

static void clear_match(void *data)
{
	struct block_match *match = data;

	g_free(match->type);
	g_free(match->name);
	g_free(match->matched);
}

static void free_matches(void *matches)
{
	g_array_unref(matches);
}

static void add_match(const struct dimension_search *within, const struct block_entity *entity,
		      const struct nbt *nbt, void **matches)
{
	const char *id = nbt_get_string(nbt, "id");
	struct block_match match = {.dimension = within->id,
				    .pos = {entity->x, entity->y, entity->z},
				    .type = id ? text_full_id(id) : g_strdup("?"),
				    .name = traits_name(nbt),
				    .matched = explain_text(within->search->query, nbt)};

	if (!*matches) {
		*matches = g_array_new(FALSE, FALSE, sizeof(match));
		g_array_set_clear_func(*matches, clear_match);
	}
	g_array_append_val((GArray *)*matches, match);
}

static bool search_chunk(const struct chunk *chunk, void **matches, void *data, GError **error)
{
	const struct dimension_search *within = data;
	g_autoptr(GString) text = g_string_new(NULL);

	for (guint i = 0; i < chunk->block_entities->len; i++) {
		const struct block_entity *entity =
			&g_array_index(chunk->block_entities, struct block_entity, i);
		g_autoptr(nbt_t) nbt = nbt_from_bytes(entity->nbt, error);
		GError *problem = NULL;

		if (!nbt)
			return false;
		/* The text may be spelled as the game prints NBT, or as a fork has it. */
		snbt_append(g_string_truncate(text, 0), nbt, SNBT_AS_GAME);
		snbt_append(g_string_append_c(text, '\n'), nbt, SNBT_AS_MOD);
		if (query_matches_text(within->search->query, text->str, &problem))
			add_match(within, entity, nbt, matches);
		if (problem) {
			g_propagate_error(error, problem);
			return false;
		}
	}
	within->search->searched += chunk->block_entities->len;
	return true;
}

static bool hand_over(const void *result, void *data, GError **error)
{
	const GArray *matches = result;
	struct block_search *search = ((struct dimension_search *)data)->search;

	for (guint i = 0; i < matches->len; i++) {
		if (!search->found(&g_array_index(matches, struct block_match, i), search->data,
				   error))
			return false;
		search->matches++;
	}
	return true;
}

static bool search_dimension(struct block_search *search, const struct save_dimension *dimension,
			     struct task *task, GError **error)
{
	struct dimension_search within = {.search = search, .id = dimension->id};
	const struct walk walk = {.range = EVERY_CHUNK,
				  .visit = search_chunk,
				  .collect = hand_over,
				  .free_result = free_matches,
				  .data = &within,
				  .damage = &search->damage,
				  .task = task};
	g_autoptr(GArray) regions = regions_list(dimension->dirs[SAVE_BLOCKS], &walk.range, error);

	if (!regions)
		return false;
	task_begin(task, regions_count_chunks(regions));
	return walk_regions(&walk, regions, error);
}

bool block_search_run(struct block_search *search, const struct save *save, struct task *task,
		      GError **error)
{
	const struct unread_options wanted = {
		.dimension = search->dimension, .range = EVERY_CHUNK, .blocks_only = true};
	const struct save_dimension *only = save_dimension(save, search->dimension);

	search->unread = g_ptr_array_new_with_free_func(g_free);
	if (!unread_find(save, &wanted, search->unread, task, error))
		return false;
	if (search->dimension)
		return only ? search_dimension(search, only, task, error)
			    : save_fail_empty(save, search->dimension, error);
	for (guint i = 0; i < save->dimensions->len; i++)
		if (!search_dimension(search, save->dimensions->pdata[i], task, error))
			return false;
	return true;
}

void block_search_clear(struct block_search *search)
{
	damage_clear(&search->damage);
	g_clear_pointer(&search->unread, g_ptr_array_unref);
}
