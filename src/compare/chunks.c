#include "compare/chunks.h"

#include <string.h>
#include <xxhash.h>

#include "compare/block_rules.h"
#include "compare/cell_pairs.h"
#include "nbt/snbt.h"

/* A block state that was met in some palette. */
struct state {
	const char *text;
	const char *compared;	 /* the text without what is ignored; equal ones are one pointer */
	struct count_row *count; /* of its id, whose name is interned; NULL for air */
	bool is_new_form, is_bare; /* as its palette entry was written */
};

/* A palette entry of the section that is being compared. */
struct slot {
	const struct state *state;
	uint16_t replaced[CORNERS], altered[CORNERS]; /* how many of its blocks changed */
	unsigned cells;
};

/* Blocks that the last comparison counted, which differ_count_compared adds to a count. */
struct use {
	size_t *count;
	unsigned cells;
};

struct differ {
	const struct rules *rules;
	char *const *ignore;
	GStringChunk *texts;
	GHashTable *states; /* from a palette entry, which it owns, to its state */
	GHashTable *counts;
	GString *text;
	GArray *slots[2];
	struct cell_pairs pairs;
	GArray *uses;
	GPtrArray *alike; /* the sections that the last comparison skipped */
};

/* The state of the comparison of two chunks. */
struct pass {
	struct differ *differ;
	struct block_change change;
	block_change_fn changed;
	void *data;
	struct chunk_tally *tally;
	GArray *sites;
};

static const struct palette_entry air_entry = {.id = {(const uint8_t *)"air", 3}, .is_air = true};
static const struct chunk_section air_section = {.palette = &air_entry, .palette_size = 1};

static guint entry_hash(const void *data)
{
	const struct palette_entry *entry = data;

	return (guint)XXH3_64bits_withSeed(entry->properties.data, entry->properties.length,
					   XXH3_64bits(entry->id.data, entry->id.length));
}

static gboolean entries_equal(const void *first, const void *second)
{
	const struct palette_entry *a = first, *b = second;

	return bytes_equal(a->id, b->id) && bytes_equal(a->properties, b->properties) &&
	       a->is_new_form == b->is_new_form;
}

struct differ *differ_new(const struct rules *rules, char *const *ignore)
{
	struct differ *differ = g_new0(struct differ, 1);

	differ->rules = rules;
	differ->ignore = ignore;
	differ->texts = g_string_chunk_new(4096);
	differ->states = g_hash_table_new_full(entry_hash, entries_equal, g_free, g_free);
	differ->counts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	differ->text = g_string_new(NULL);
	for (int side = 0; side < 2; side++)
		differ->slots[side] = g_array_new(FALSE, FALSE, sizeof(struct slot));
	differ->uses = g_array_new(FALSE, FALSE, sizeof(struct use));
	differ->alike = g_ptr_array_new();
	return differ;
}

void differ_free(struct differ *differ)
{
	for (int side = 0; side < 2; side++)
		g_array_unref(differ->slots[side]);
	g_array_unref(differ->uses);
	g_ptr_array_unref(differ->alike);
	g_string_free(differ->text, TRUE);
	g_hash_table_unref(differ->counts);
	g_hash_table_unref(differ->states);
	g_string_chunk_free(differ->texts);
	g_free(differ);
}

static struct bytes keep_bytes(struct differ *differ, struct bytes bytes)
{
	if (bytes.length)
		bytes.data = (const uint8_t *)g_string_chunk_insert_len(
			differ->texts, (const char *)bytes.data, (gssize)bytes.length);
	return bytes;
}

static struct count_row *count_of(struct differ *differ, const struct palette_entry *entry)
{
	const char *id;

	palette_id(entry, differ->text);
	id = g_intern_string(differ->text->str);
	if (!g_hash_table_contains(differ->counts, id))
		g_hash_table_insert(
			differ->counts, (char *)id,
			g_memdup2(&(struct count_row){.type = id}, sizeof(struct count_row)));
	return g_hash_table_lookup(differ->counts, id);
}

static const struct state *state_of(struct differ *differ, const struct palette_entry *entry)
{
	struct state *state = g_hash_table_lookup(differ->states, entry);
	struct palette_entry kept = *entry;

	if (state)
		return state;
	state = g_new0(struct state, 1);
	palette_text(entry, differ->text);
	state->text = g_string_chunk_insert_const(differ->texts, differ->text->str);
	block_rules_apply(differ->ignore, entry, differ->text);
	state->compared = g_string_chunk_insert_const(differ->texts, differ->text->str);
	state->count = entry->is_air ? NULL : count_of(differ, entry);
	state->is_new_form = entry->is_new_form;
	state->is_bare = !entry->properties.length;
	kept.id = keep_bytes(differ, entry->id);
	kept.properties = keep_bytes(differ, entry->properties);
	g_hash_table_insert(differ->states, g_memdup2(&kept, sizeof(kept)), state);
	return state;
}

/*
 * From 26.3 only a state that is not the default is spelled out. If one is spelled out that the
 * registry takes for the default, the game has changed the default, and the two are not the same.
 */
static bool default_is_wrong(const struct state *a, const struct state *b)
{
	return a->text == b->text && a->is_new_form && b->is_new_form && a->is_bare != b->is_bare &&
	       a->count && strchr(a->compared, '[');
}

static const char *shown_beside(const struct state *state, const struct state *other)
{
	return state->is_bare && default_is_wrong(state, other) ? state->count->type : state->text;
}

static struct slot *slots_of(struct differ *differ, const struct chunk_section *section, int side)
{
	GArray *array = g_array_set_size(differ->slots[side], section->palette_size);
	struct slot *slots = (void *)array->data;

	for (size_t i = 0; i < section->palette_size; i++)
		slots[i] = (struct slot){.state = state_of(differ, &section->palette[i])};
	return slots;
}

static bool stored_alike(const struct chunk_section *a, const struct chunk_section *b)
{
	return bytes_equal(a->palette_bytes, b->palette_bytes) &&
	       bytes_equal(a->packed.longs, b->packed.longs) &&
	       a->packed.spanning == b->packed.spanning;
}

static inline unsigned sum_of(const uint16_t cells[CORNERS], const uint16_t chosen[CORNERS])
{
	uint16_t sum = 0;

	for (int corner = 0; corner < CORNERS; corner++)
		sum += cells[corner] & chosen[corner];
	return sum;
}

static inline void add_cells(uint16_t *restrict sums, const uint16_t *restrict cells)
{
	for (int corner = 0; corner < CORNERS; corner++)
		sums[corner] += cells[corner];
}

static void count_slots(struct site *site, const GArray *slots, int side,
			const uint16_t chosen[CORNERS])
{
	for (guint i = 0; i < slots->len; i++) {
		const struct slot *slot = &g_array_index(slots, struct slot, i);
		unsigned replaced = sum_of(slot->replaced, chosen);
		struct site_count count = {.altered = sum_of(slot->altered, chosen)};

		if (!slot->state->count || !(replaced | count.altered))
			continue;
		count.id = slot->state->count->type;
		*(side ? &count.placed : &count.removed) = replaced;
		site_add_count(site, count);
	}
}

/* Corners that are near each other are joined first, since counting a site's blocks costs more. */
static void add_sites(struct pass *pass, const int32_t origin[3], const uint16_t changed[CORNERS])
{
	struct site_box boxes[CORNERS];
	uint16_t members[CORNERS][CORNERS] = {0}; /* all bits are set for a site's corners */
	int count = 0;

	for (int corner = 0; corner < CORNERS; corner++) {
		struct site_box box;
		int near = 0;

		if (!changed[corner])
			continue;
		box = cell_pairs_box(&pass->differ->pairs, corner, origin);
		while (near < count && !site_boxes_near(&boxes[near], &box, SITE_REACH))
			near++;
		if (near == count)
			boxes[count++] = box;
		site_box_extend(&boxes[near], &box);
		members[near][corner] = UINT16_MAX;
	}
	for (int i = 0; i < count; i++) {
		struct site site = {.box = boxes[i], .blocks = sum_of(changed, members[i])};

		for (int side = 0; side < 2; side++)
			count_slots(&site, pass->differ->slots[side], side, members[i]);
		sites_add(pass->sites, site);
	}
}

static void report_cells(const struct pass *pass, const int32_t origin[3], const struct slot *of_a,
			 const struct slot *of_b)
{
	const struct cell_pairs *pairs = &pass->differ->pairs;

	for (int cell = 0; cell < BLOCKS_PER_SECTION; cell++) {
		if (!pairs->differs[pairs->of_cell[cell]])
			continue;

		const struct state *a = of_a[pairs->indexes[0][cell]].state;
		const struct state *b = of_b[pairs->indexes[1][cell]].state;

		pass->changed(
			&(struct block_change){origin[0] + (cell & 15), origin[1] + (cell >> 8),
					       origin[2] + (cell >> 4 & 15),
					       .a = shown_beside(a, b), .b = shown_beside(b, a)},
			pass->data);
	}
}

static void keep_uses(struct differ *differ, int side)
{
	for (guint i = 0; i < differ->slots[side]->len; i++) {
		const struct slot *slot = &g_array_index(differ->slots[side], struct slot, i);
		struct count_row *row = slot->state->count;

		if (row)
			g_array_append_val(differ->uses,
					   ((struct use){side ? &row->b : &row->a, slot->cells}));
	}
}

static void compare_cells(struct pass *pass, struct grid_pos pos, int32_t section_y,
			  const struct chunk_section *a, const struct chunk_section *b)
{
	static const uint16_t all[CORNERS] = {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX,
					      UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX};
	struct cell_pairs *pairs = &pass->differ->pairs;
	struct slot *of_a = slots_of(pass->differ, a, 0), *of_b = slots_of(pass->differ, b, 1);
	const int32_t origin[] = {pos.x * CHUNK_SIDE, section_y * CHUNK_SIDE, pos.z * CHUNK_SIDE};
	uint16_t changed[CORNERS] = {0};

	cell_pairs_count(pairs, a, b);
	for (const struct cell_pair *pair = pairs->used; pair < pairs->used + pairs->count;
	     pair++) {
		struct slot *before = &of_a[pair->indexes[0]], *after = &of_b[pair->indexes[1]];
		const uint16_t *cells = pairs->cells[pair->number];
		unsigned count = sum_of(cells, all);

		before->cells += count;
		after->cells += count;
		pairs->differs[pair->number] = before->state->compared != after->state->compared ||
					       default_is_wrong(before->state, after->state);
		if (!pairs->differs[pair->number])
			continue;
		add_cells(changed, cells);
		if (before->state->count == after->state->count) {
			add_cells(before->altered, cells);
		} else {
			add_cells(before->replaced, cells);
			add_cells(after->replaced, cells);
		}
	}
	pass->tally->blocks += sum_of(changed, all);
	pass->tally->changes += sum_of(changed, all);
	keep_uses(pass->differ, 0);
	keep_uses(pass->differ, 1);
	if (pass->changed)
		report_cells(pass, origin, of_a, of_b);
	if (pass->sites)
		add_sites(pass, origin, changed);
}

static void compare_sections(struct pass *pass, const struct chunk chunks[2])
{
	const struct chunk_section *of_a = (void *)chunks[0].sections->data;
	const struct chunk_section *of_b = (void *)chunks[1].sections->data;
	size_t in_a = chunks[0].sections->len, in_b = chunks[1].sections->len;

	for (size_t i = 0, k = 0; i < in_a || k < in_b;) {
		int32_t y = MIN(i < in_a ? of_a[i].y : INT32_MAX, k < in_b ? of_b[k].y : INT32_MAX);
		const struct chunk_section *a =
			i < in_a && of_a[i].y == y ? &of_a[i++] : &air_section;
		const struct chunk_section *b =
			k < in_b && of_b[k].y == y ? &of_b[k++] : &air_section;

		if (stored_alike(a, b))
			g_ptr_array_add(pass->differ->alike, (void *)a);
		else
			compare_cells(pass, chunks[0].pos, y, a, b);
	}
}

static void report_tag(const char *path, const struct nbt_pair *pair, void *data)
{
	const struct nbt *a = pair->tags[0], *b = pair->tags[1];
	struct pass *pass = data;
	g_autofree char *in_a = a ? snbt_print(a) : NULL;
	g_autofree char *in_b = b ? snbt_print(b) : NULL;

	pass->change.path = path;
	pass->change.a = in_a;
	pass->change.b = in_b;
	pass->change.pair = pair;
	pass->changed(&pass->change, pass->data);
}

/* Either block entity may be NULL. */
static bool compare_pair(struct pass *pass, const struct block_entity *a,
			 const struct block_entity *b, GError **error)
{
	const struct block_entity *either = a ? a : b;
	GString *id = g_string_truncate(pass->differ->text, 0);
	g_autoptr(nbt_t) in_a = NULL;
	g_autoptr(nbt_t) in_b = NULL;
	size_t changes;

	if (a && b && bytes_equal(a->nbt, b->nbt))
		return true;
	if ((a && !(in_a = nbt_from_bytes(a->nbt, error))) ||
	    (b && !(in_b = nbt_from_bytes(b->nbt, error))))
		return false;
	nbt_append_text(id, either->id);
	pass->change =
		(struct block_change){either->x, either->y, either->z, .block_entity = id->str};
	changes = nbt_diff(in_a, in_b, &pass->differ->rules->nbt, pass->changed ? report_tag : NULL,
			   pass);
	pass->tally->block_entities += changes > 0;
	pass->tally->changes += changes;
	if (changes && pass->sites)
		sites_add(pass->sites, (struct site){.box = {{either->x, either->y, either->z},
							     {either->x, either->y, either->z}},
						     .block_entities = 1});
	return true;
}

static bool compare_block_entities(struct pass *pass, const struct chunk chunks[2], GError **error)
{
	const struct block_entity *of_a = (void *)chunks[0].block_entities->data;
	const struct block_entity *of_b = (void *)chunks[1].block_entities->data;
	size_t in_a = chunks[0].block_entities->len, in_b = chunks[1].block_entities->len;

	for (size_t i = 0, k = 0; i < in_a || k < in_b;) {
		int order = i == in_a ? 1 : -1;
		const struct block_entity *a, *b;

		if (i < in_a && k < in_b)
			order = block_entity_compare(&of_a[i], &of_b[k]);
		a = order <= 0 ? &of_a[i++] : NULL;
		b = order >= 0 ? &of_b[k++] : NULL;
		if (!compare_pair(pass, a, b, error))
			return false;
	}
	return true;
}

bool differ_compare(struct differ *differ, const struct chunk chunks[2], block_change_fn changed,
		    void *data, struct chunk_tally *tally, GArray *sites, GError **error)
{
	struct pass pass = {
		.differ = differ, .changed = changed, .data = data, .tally = tally, .sites = sites};

	*tally = (struct chunk_tally){0};
	g_array_set_size(differ->uses, 0);
	g_ptr_array_set_size(differ->alike, 0);
	compare_sections(&pass, chunks);
	return !differ->rules || compare_block_entities(&pass, chunks, error);
}

static void count_section(struct differ *differ, const struct chunk_section *section, bool in_a,
			  bool in_b)
{
	g_autofree uint32_t *uses = NULL;

	if (section->palette_size == 1 && section->palette->is_air)
		return;
	uses = g_new(uint32_t, section->palette_size);
	block_indexes_count_each(&section->packed, uses, section->palette_size);
	for (size_t i = 0; i < section->palette_size; i++) {
		struct count_row *row = state_of(differ, &section->palette[i])->count;

		if (!row)
			continue;
		row->a += in_a ? uses[i] : 0;
		row->b += in_b ? uses[i] : 0;
	}
}

void differ_count(struct differ *differ, const struct chunk *chunk, int side)
{
	for (guint i = 0; i < chunk->sections->len; i++)
		count_section(differ, &g_array_index(chunk->sections, struct chunk_section, i),
			      side == 0, side == 1);
}

void differ_count_compared(struct differ *differ)
{
	for (guint i = 0; i < differ->uses->len; i++) {
		const struct use *use = &g_array_index(differ->uses, struct use, i);

		*use->count += use->cells;
	}
	for (guint i = 0; i < differ->alike->len; i++)
		count_section(differ, differ->alike->pdata[i], true, true);
}

GHashTable *differ_counts(const struct differ *differ)
{
	return differ->counts;
}
