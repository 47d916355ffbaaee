#include "compare/sites.h"

#include <inttypes.h>
#include <string.h>

#include "anvil/save.h"
#include "base/text.h"

/* A chunk's share of a site. The one that is its own `parent` holds the whole site. */
struct member {
	struct site_part part;
	uint32_t parent;
	struct grid_pos pos;
	struct site *site;
};

struct site_finder {
	GArray *members;
	GHashTable *firsts; /* from a chunk's position in this dimension to its first member */
	const char *dimension;
};

bool site_boxes_near(const struct site_box *a, const struct site_box *b, int reach)
{
	for (int axis = 0; axis < 3; axis++)
		if ((int64_t)a->from[axis] - b->to[axis] > reach ||
		    (int64_t)b->from[axis] - a->to[axis] > reach)
			return false;
	return true;
}

void site_box_extend(struct site_box *box, const struct site_box *other)
{
	for (int axis = 0; axis < 3; axis++) {
		box->from[axis] = MIN(box->from[axis], other->from[axis]);
		box->to[axis] = MAX(box->to[axis], other->to[axis]);
	}
}

void site_add_count(struct site *site, struct site_count count)
{
	if (!site->counts)
		site->counts = g_array_new(FALSE, FALSE, sizeof(struct site_count));
	for (guint i = 0; i < site->counts->len; i++) {
		struct site_count *known = &g_array_index(site->counts, struct site_count, i);

		if (known->id == count.id) {
			known->placed += count.placed;
			known->removed += count.removed;
			known->altered += count.altered;
			return;
		}
	}
	g_array_append_val(site->counts, count);
}

static void site_clear(void *data)
{
	struct site *site = data;

	g_clear_pointer(&site->counts, g_array_unref);
	g_clear_pointer(&site->parts, g_array_unref);
}

/* Adds all of `other` to `site`, and clears it. */
static void absorb(struct site *site, struct site *other)
{
	site_box_extend(&site->box, &other->box);
	site->blocks += other->blocks;
	site->block_entities += other->block_entities;
	for (guint i = 0; other->counts && i < other->counts->len; i++)
		site_add_count(site, g_array_index(other->counts, struct site_count, i));
	site_clear(other);
}

GArray *sites_new(void)
{
	GArray *sites = g_array_new(FALSE, FALSE, sizeof(struct site));

	g_array_set_clear_func(sites, site_clear);
	return sites;
}

void sites_add(GArray *sites, struct site piece)
{
	for (guint i = sites->len; i-- > 0;) {
		struct site *other = &g_array_index(sites, struct site, i);

		if (!site_boxes_near(&piece.box, &other->box, SITE_REACH))
			continue;
		absorb(&piece, other);
		g_array_remove_index_fast(sites, i);
		i = sites->len; /* The larger box may reach one that was too far before. */
	}
	g_array_append_val(sites, piece);
}

struct site_finder *site_finder_new(void)
{
	struct site_finder finder = {
		.members = g_array_new(FALSE, FALSE, sizeof(struct member)),
		.firsts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};

	return g_memdup2(&finder, sizeof(finder));
}

static struct member *member_at(const struct site_finder *finder, uint32_t index)
{
	return &g_array_index(finder->members, struct member, index);
}

static uint32_t root_of(const struct site_finder *finder, uint32_t index)
{
	while (member_at(finder, index)->parent != index) {
		struct member *member = member_at(finder, index);

		index = member->parent = member_at(finder, member->parent)->parent;
	}
	return index;
}

static void join(const struct site_finder *finder, uint32_t a, uint32_t b)
{
	uint32_t root_a = root_of(finder, a), root_b = root_of(finder, b);
	struct member *kept = member_at(finder, MIN(root_a, root_b));
	struct member *joined = member_at(finder, MAX(root_a, root_b));

	if (kept == joined)
		return;
	absorb(kept->site, joined->site);
	g_clear_pointer(&joined->site, g_free);
	joined->parent = kept->parent;
}

/* GLib may hash only the low half of a 64-bit key, so that half must depend on x too. */
static uint64_t key_of(struct grid_pos pos)
{
	uint32_t x = pos.x, z = pos.z;

	return (uint64_t)x << 32 | (uint32_t)(x * 0x9e3779b1U + z);
}

static void join_with_chunk(const struct site_finder *finder, uint32_t index, struct grid_pos pos)
{
	uint64_t key = key_of(pos);
	void *first;

	if (!g_hash_table_lookup_extended(finder->firsts, &key, NULL, &first))
		return;
	for (uint32_t other = GPOINTER_TO_UINT(first);
	     other < index && grid_compare(member_at(finder, other)->pos, pos) == 0; other++)
		if (site_boxes_near(&member_at(finder, index)->part.box,
				    &member_at(finder, other)->part.box, SITE_REACH))
			join(finder, index, other);
}

void site_finder_add(struct site_finder *finder, const char *dimension, struct grid_pos pos,
		     uint32_t chunk, GArray *sites)
{
	uint32_t first = finder->members->len;
	uint64_t key = key_of(pos);

	if (dimension != finder->dimension)
		g_hash_table_remove_all(finder->firsts);
	finder->dimension = dimension;
	for (guint i = 0; i < sites->len; i++) {
		struct site *site = &g_array_index(sites, struct site, i);
		struct member member = {{site->box, chunk}, first + i, pos, NULL};

		site->dimension = dimension;
		member.site = g_memdup2(site, sizeof(*site));
		*site = (struct site){0};
		g_array_append_val(finder->members, member);
		for (int near = 0; near < 9; near++)
			join_with_chunk(
				finder, first + i,
				(struct grid_pos){pos.x - 1 + near % 3, pos.z - 1 + near / 3});
	}
	g_hash_table_insert(finder->firsts, g_memdup2(&key, sizeof(key)), GUINT_TO_POINTER(first));
	g_array_unref(sites);
}

static int largest_first(const void *first, const void *second)
{
	const struct site *a = first, *b = second;
	uint64_t of_a = a->blocks + a->block_entities, of_b = b->blocks + b->block_entities;

	if (a->blocks != b->blocks)
		return a->blocks > b->blocks ? -1 : 1;
	return (of_a < of_b) - (of_a > of_b);
}

GArray *site_finder_finish(struct site_finder *finder)
{
	GArray *sites = sites_new();

	g_hash_table_unref(finder->firsts);
	for (guint i = 0; i < finder->members->len; i++) {
		struct site *site = member_at(finder, root_of(finder, i))->site;

		if (!site->parts)
			site->parts = g_array_new(FALSE, FALSE, sizeof(struct site_part));
		g_array_append_val(site->parts, member_at(finder, i)->part);
	}
	for (guint i = 0; i < finder->members->len; i++) {
		g_autofree struct site *site = member_at(finder, i)->site;

		if (site)
			g_array_append_vals(sites, site, 1);
	}
	g_array_sort(sites, largest_first);
	g_array_unref(finder->members);
	g_free(finder);
	return sites;
}

char *site_place(const struct site *site)
{
	const int32_t *from = site->box.from, *to = site->box.to;
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%d %d %d", from[0], from[1], from[2]);
	if (memcmp(from, to, sizeof(site->box.from)) != 0)
		g_string_append_printf(text, " to %d %d %d", to[0], to[1], to[2]);
	if (!g_str_equal(site->dimension, SAVE_OVERWORLD))
		g_string_append_printf(text, " in %s", text_short_id(site->dimension));
	return g_string_free(text, FALSE);
}

struct listed_id {
	const char *id;
	uint64_t count;
};

static int most_first(const void *first, const void *second)
{
	const struct listed_id *a = first, *b = second;

	if (a->count != b->count)
		return a->count > b->count ? -1 : 1;
	return strcmp(a->id, b->id);
}

static void append_ids(GString *text, const char *verb, GArray *ids, size_t most)
{
	size_t shown = most ? MIN(most, ids->len) : ids->len;

	g_array_sort(ids, most_first);
	if (shown)
		g_string_append_printf(text, "%s%s", text->len ? "; " : "", verb);
	for (size_t i = 0; i < shown; i++)
		g_string_append_printf(text, "%s %" PRIu64 " %s", i ? "," : "",
				       g_array_index(ids, struct listed_id, i).count,
				       text_short_id(g_array_index(ids, struct listed_id, i).id));
	if (shown < ids->len)
		g_string_append_printf(text, ", +%zu more", ids->len - shown);
}

char *site_summary(const struct site *site, size_t most)
{
	static const char *const verbs[] = {"placed", "removed", "altered"};
	GString *text = g_string_new(NULL);

	for (size_t verb = 0; site->counts && verb < G_N_ELEMENTS(verbs); verb++) {
		g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(struct listed_id));

		for (guint i = 0; i < site->counts->len; i++) {
			struct site_count row = g_array_index(site->counts, struct site_count, i);
			const uint64_t counts[] = {row.placed, row.removed, row.altered};
			struct listed_id listed = {row.id, counts[verb]};

			if (listed.count)
				g_array_append_val(ids, listed);
		}
		append_ids(text, verbs[verb], ids, most);
	}
	if (site->block_entities)
		g_string_append_printf(text, "%s%" PRIu64 " block %s changed",
				       text->len ? "; " : "", site->block_entities,
				       text_plural(site->block_entities, "entity", "entities"));
	if (!text->len)
		g_string_append(text, "one kind of air became another");
	return g_string_free(text, FALSE);
}
