#include "compare/region_pairs.h"

/* Returns about how many slots they fill between them. */
static size_t pair_regions(GArray *pairs, const char *dimension, GArray *const listings[2])
{
	size_t next[2] = {0}, slots = 0;

	for (;;) {
		struct region_pair pair = {.dimension = dimension};
		size_t most = 0;
		int order;

		for (int side = 0; side < 2; side++)
			if (listings[side] && next[side] < listings[side]->len)
				pair.entries[side] = &g_array_index(
					listings[side], struct region_entry, next[side]);
		if (!pair.entries[0] && !pair.entries[1])
			return slots;
		order = pair.entries[0] && pair.entries[1]
				? grid_compare(pair.entries[0]->pos, pair.entries[1]->pos)
				: 0;
		if (order)
			pair.entries[order < 0] = NULL;
		for (int side = 0; side < 2; side++)
			if (pair.entries[side]) {
				pair.pos = pair.entries[side]->pos;
				most = MAX(most, pair.entries[side]->chunks);
				next[side]++;
			}
		slots += most;
		g_array_append_val(pairs, pair);
	}
}

static bool list_dimension(struct region_pairs *regions, struct save *const saves[2],
			   const char *id, struct task *task, GError **error)
{
	GArray *listings[2] = {0};

	for (int side = 0; side < 2 && saves[side]; side++) {
		const struct save_dimension *dimension = save_dimension(saves[side], id);

		if (!dimension)
			continue;
		listings[side] = regions_list(dimension->dirs[SAVE_BLOCKS], &EVERY_CHUNK, error);
		if (!listings[side])
			return false;
		g_ptr_array_add(regions->listings, listings[side]);
		/* Only the first, since a dimension that nobody visits is never upgraded. */
		if (!regions->slots && !walk_check_age(dimension, task, error))
			return false;
	}
	regions->slots += pair_regions(regions->pairs, id, listings);
	return true;
}

static bool list_regions(struct region_pairs *regions, struct save *const saves[2],
			 const char *only, struct task *task, GError **error)
{
	for (int side = 0; side < 2 && saves[side]; side++)
		for (guint i = 0; i < saves[side]->dimensions->len; i++) {
			const struct save_dimension *dimension = saves[side]->dimensions->pdata[i];

			if ((only && dimension != save_dimension(saves[side], only)) ||
			    (side && save_dimension(saves[0], dimension->id)))
				continue;
			if (!list_dimension(regions, saves, dimension->id, task, error))
				return false;
		}
	return true;
}

struct region_pairs *region_pairs_list(struct save *const saves[2], const char *only,
				       struct task *task, GError **error)
{
	struct region_pairs *regions = g_new0(struct region_pairs, 1);

	regions->pairs = g_array_new(FALSE, FALSE, sizeof(struct region_pair));
	regions->listings = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
	if (!list_regions(regions, saves, only, task, error))
		g_clear_pointer(&regions, region_pairs_free);
	return regions;
}

void region_pairs_free(struct region_pairs *regions)
{
	if (!regions)
		return;
	g_array_unref(regions->pairs);
	g_ptr_array_unref(regions->listings);
	g_free(regions);
}

void region_pairs_close(struct region *regions[2])
{
	g_clear_pointer(&regions[0], region_close);
	g_clear_pointer(&regions[1], region_close);
}

bool region_pairs_open(const struct region_pair *pair, struct region *regions[2], GError **error)
{
	region_pairs_close(regions);
	for (int side = 0; side < 2; side++)
		if (pair->entries[side] &&
		    !(regions[side] = region_open(pair->entries[side], &EVERY_CHUNK, error)))
			return false;
	return true;
}
