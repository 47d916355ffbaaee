#include "run/spread.h"

#include <math.h>

#include "compare/partners.h"
#include "compare/point_tree.h"

#define PHRASES_KEPT 2

struct spread {
	GHashTable *places; /* from a struct uuid to its entry's index, plus 1 */
	GStringChunk *strings;
	struct comparison *previous;
};

/* Where the entities that have differed are now, on either side. */
struct suspects {
	GPtrArray *points;
	GArray *entries; /* of uint32_t, for each point */
	struct point_tree *tree;
};

struct spread *spread_new(void)
{
	struct spread *spread = g_new0(struct spread, 1);

	spread->places = g_hash_table_new_full(uuid_hash, uuid_equal, g_free, NULL);
	spread->strings = g_string_chunk_new(4096);
	return spread;
}

void spread_free(struct spread *spread)
{
	g_hash_table_unref(spread->places);
	g_string_chunk_free(spread->strings);
	comparison_unref(spread->previous);
	g_free(spread);
}

static uint32_t find_entry(const struct spread *spread, struct uuid id)
{
	return GPOINTER_TO_UINT(g_hash_table_lookup(spread->places, &id)) - 1;
}

static struct uuid id_of(const struct comparison *comparison, const struct finding *finding)
{
	if (finding->a != NO_INDEX)
		return comparison->a->records[finding->a].uuid;
	return partners_uuid_in_a(comparison, comparison->b->records[finding->b].uuid);
}

/* One that B had a step before A, under another uuid, is listed under B's. */
static bool is_listed(const struct spread *spread, const struct comparison *comparison,
		      const struct finding *finding)
{
	if (find_entry(spread, id_of(comparison, finding)) != NO_INDEX)
		return true;
	if (finding->b == NO_INDEX)
		return false;
	return fork_find(comparison->a, comparison->b->records[finding->b].uuid) == NO_INDEX &&
	       find_entry(spread, comparison->b->records[finding->b].uuid) != NO_INDEX;
}

bool spread_grows(const struct spread *spread, const struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->finding_count; i++)
		if (!is_listed(spread, comparison, &comparison->findings[i]))
			return true;
	return false;
}

/* Adds the listed entities of one side, except those that `later` has too. It may be NULL. */
static void add_suspects(struct suspects *suspects, const struct spread *spread,
			 const struct comparison *comparison, bool in_b, const struct fork *later)
{
	const struct fork *fork = fork_whole(in_b ? comparison->b : comparison->a);

	for (size_t i = 0; i < fork->count; i++) {
		struct record *record = &fork->records[i];
		uint32_t entry = find_entry(
			spread, in_b ? partners_uuid_in_a(comparison, record->uuid) : record->uuid);

		if (entry == NO_INDEX || !(record->flags & RECORD_HAS_POS) ||
		    (later && fork_find(fork_whole(later), record->uuid) != NO_INDEX))
			continue;
		g_ptr_array_add(suspects->points, record->pos);
		g_array_append_val(suspects->entries, entry);
	}
}

/* One that has just gone, as exploding TNT does, counts at the place where it was last. */
static struct suspects suspects_find(const struct spread *spread,
				     const struct comparison *comparison)
{
	struct suspects suspects = {.points = g_ptr_array_new(),
				    .entries = g_array_new(FALSE, FALSE, sizeof(uint32_t))};

	add_suspects(&suspects, spread, comparison, false, NULL);
	add_suspects(&suspects, spread, comparison, true, NULL);
	if (spread->previous) {
		add_suspects(&suspects, spread, spread->previous, false, comparison->a);
		add_suspects(&suspects, spread, spread->previous, true, comparison->b);
	}
	if (suspects.points->len)
		suspects.tree = point_tree_new((const double *const *)suspects.points->pdata,
					       suspects.points->len);
	return suspects;
}

static void suspects_clear(struct suspects *suspects)
{
	g_clear_pointer(&suspects->tree, point_tree_free);
	g_ptr_array_unref(suspects->points);
	g_array_unref(suspects->entries);
}

DEFINE_AUTO(suspects, suspects_clear)

static bool differed_sooner(const struct point_search *search, uint32_t point)
{
	const GArray *entries = search->data;

	return g_array_index(entries, uint32_t, point) <
	       g_array_index(entries, uint32_t, search->point);
}

static void search_from(const struct suspects *suspects, struct point_search *search,
			const struct fork *fork, uint32_t index)
{
	if (!suspects->tree || index == NO_INDEX || !(fork->records[index].flags & RECORD_HAS_POS))
		return;
	search->from = fork->records[index].pos;
	point_tree_search(suspects->tree, search);
}

static void find_near(struct spread_entry *entry, const struct suspects *suspects,
		      const struct comparison *comparison, const struct finding *finding)
{
	struct point_search search = {.wins_tie = differed_sooner, .data = suspects->entries};

	search_from(suspects, &search, comparison->a, finding->a);
	search_from(suspects, &search, comparison->b, finding->b);
	entry->near = NO_INDEX;
	if (search.found) {
		entry->near = g_array_index(suspects->entries, uint32_t, search.point);
		entry->distance = sqrt(search.squared);
	}
}

static const char *keep(struct spread *spread, const char *text)
{
	return text ? g_string_chunk_insert_const(spread->strings, text) : NULL;
}

static void describe(struct spread *spread, struct spread_entry *entry,
		     const struct finding_details *details)
{
	g_autofree char *change = phrases_join(details->phrases, PHRASES_KEPT);

	entry->uuid = keep(spread, FORK_UUID(details->fork, details->index));
	entry->type = keep(spread, fork_type(details->fork, details->index));
	entry->title = keep(spread, details->title);
	if (entry->kind == FINDING_GONE)
		entry->change = "only in A";
	else if (entry->kind == FINDING_NEW)
		entry->change = "only in B";
	else
		entry->change = keep(spread, change);
	for (guint i = 0; !entry->path && i < details->phrases->len; i++)
		entry->path = keep(spread, g_array_index(details->phrases, struct phrase, i).path);
}

static bool add_entries(struct spread *spread, GArray *entries, int64_t step,
			const struct comparison *comparison, GError **error)
{
	g_auto(suspects_t) suspects = suspects_find(spread, comparison);

	for (size_t i = 0; i < comparison->finding_count; i++) {
		const struct finding *finding = &comparison->findings[i];
		struct spread_entry entry = {
			.id = id_of(comparison, finding), .kind = finding->kind, .step = step};
		g_autoptr(finding_details_t) details = NULL;

		if (is_listed(spread, comparison, finding))
			continue;
		if (!(details = finding_read(comparison, finding, error)))
			return false;
		describe(spread, &entry, details);
		find_near(&entry, &suspects, comparison, finding);
		g_array_append_val(entries, entry);
		g_hash_table_insert(spread->places, g_memdup2(&entry.id, sizeof(entry.id)),
				    GUINT_TO_POINTER(entries->len));
	}
	return true;
}

bool spread_add(struct spread *spread, GArray *entries, int64_t step, struct comparison *comparison,
		GError **error)
{
	if (spread_grows(spread, comparison) &&
	    !add_entries(spread, entries, step, comparison, error))
		return false;
	comparison_unref(spread->previous);
	spread->previous = comparison_ref(comparison);
	return true;
}
