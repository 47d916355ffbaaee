#include "compare/chunks.h"

#include <string.h>
#include <xxhash.h>

#include "compare/block_rules.h"
#include "nbt/snbt.h"

#define HALF_SIDE (CHUNK_SIDE / 2)
#define CORNERS 8 /* a section's cubes of HALF_SIDE, within which all blocks are of one site */

/* A block state that was met in some palette. */
struct state {
	const char *text;
	const char *compared;	 /* the text without what is ignored; equal ones are one pointer */
	struct count_row *count; /* of its id, whose name is interned; NULL for air */
};

/* A palette entry of the section that is being compared. */
struct slot {
	const struct state *state;
	uint16_t replaced[CORNERS], altered[CORNERS]; /* how many of its blocks changed */
};

struct differ {
	const struct rules *rules;
	char *const *ignore;
	GStringChunk *texts;
	GHashTable *states; /* from a palette entry, which it owns, to its state */
	GHashTable *counts;
	GString *text;
	struct {
		GArray *slots;
		uint16_t indexes[BLOCKS_PER_SECTION];
	} sides[2];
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

	return bytes_equal(a->id, b->id) && bytes_equal(a->properties, b->properties);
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
		differ->sides[side].slots = g_array_new(FALSE, FALSE, sizeof(struct slot));
	return differ;
}

void differ_free(struct differ *differ)
{
	for (int side = 0; side < 2; side++)
		g_array_unref(differ->sides[side].slots);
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
	kept.id = keep_bytes(differ, entry->id);
	kept.properties = keep_bytes(differ, entry->properties);
	g_hash_table_insert(differ->states, g_memdup2(&kept, sizeof(kept)), state);
	return state;
}

static struct slot *unpack(struct differ *differ, const struct chunk_section *section, int side)
{
	GArray *array = g_array_set_size(differ->sides[side].slots, section->palette_size);
	struct slot *slots = (void *)array->data;

	for (size_t i = 0; i < section->palette_size; i++)
		slots[i] = (struct slot){.state = state_of(differ, &section->palette[i])};
	block_indexes_unpack(&section->packed, differ->sides[side].indexes);
	return slots;
}

static bool stored_alike(const struct chunk_section *a, const struct chunk_section *b)
{
	return bytes_equal(a->palette_bytes, b->palette_bytes) &&
	       bytes_equal(a->packed.longs, b->packed.longs) &&
	       a->packed.spanning == b->packed.spanning;
}

/* The changed blocks in one corner of a section. */
struct corner {
	uint32_t blocks;
	uint32_t spans[3]; /* for each axis, a bit for each coordinate that has one */
};

static void count_slots(struct site *site, const GArray *slots, int side, int corner)
{
	for (guint i = 0; i < slots->len; i++) {
		const struct slot *slot = &g_array_index(slots, struct slot, i);
		struct site_count count = {.altered = slot->altered[corner]};

		if (!slot->state->count || !(slot->replaced[corner] | slot->altered[corner]))
			continue;
		count.id = slot->state->count->type;
		*(side ? &count.placed : &count.removed) = slot->replaced[corner];
		site_add_count(site, count);
	}
}

static void add_corners(struct pass *pass, const int32_t origin[3], const struct corner *corners)
{
	for (int corner = 0; corner < CORNERS; corner++) {
		struct site site = {.blocks = corners[corner].blocks};

		pass->tally->blocks += site.blocks;
		pass->tally->changes += site.blocks;
		if (!site.blocks || !pass->sites)
			continue;
		for (int axis = 0; axis < 3; axis++) {
			site.box.from[axis] =
				origin[axis] + g_bit_nth_lsf(corners[corner].spans[axis], -1);
			site.box.to[axis] =
				origin[axis] + g_bit_nth_msf(corners[corner].spans[axis], -1);
		}
		for (int side = 0; side < 2; side++)
			count_slots(&site, pass->differ->sides[side].slots, side, corner);
		sites_add(pass->sites, site);
	}
}

static void compare_cells(struct pass *pass, struct grid_pos pos, int32_t section_y,
			  const struct chunk_section *a, const struct chunk_section *b)
{
	const uint16_t *in_a = pass->differ->sides[0].indexes,
		       *in_b = pass->differ->sides[1].indexes;
	struct slot *of_a = unpack(pass->differ, a, 0), *of_b = unpack(pass->differ, b, 1);
	const int32_t origin[] = {pos.x * CHUNK_SIDE, section_y * CHUNK_SIDE, pos.z * CHUNK_SIDE};
	struct corner corners[CORNERS] = {0};

	for (int cell = 0; cell < BLOCKS_PER_SECTION; cell++) {
		struct slot *before = &of_a[in_a[cell]], *after = &of_b[in_b[cell]];
		int x = cell & 15, y = cell >> 8, z = cell >> 4 & 15;
		int corner = x / HALF_SIDE + z / HALF_SIDE * 2 + y / HALF_SIDE * 4;
		bool same_id = before->state->count == after->state->count;

		if (before->state->compared == after->state->compared)
			continue;
		corners[corner].blocks++;
		corners[corner].spans[0] |= 1U << x;
		corners[corner].spans[1] |= 1U << y;
		corners[corner].spans[2] |= 1U << z;
		before->altered[corner] += same_id;
		before->replaced[corner] += !same_id;
		after->replaced[corner] += !same_id;
		if (pass->changed)
			pass->changed(&(struct block_change){origin[0] + x, origin[1] + y,
							     origin[2] + z,
							     .a = before->state->text,
							     .b = after->state->text},
				      pass->data);
	}
	add_corners(pass, origin, corners);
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

		if (!stored_alike(a, b))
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
	compare_sections(&pass, chunks);
	return !differ->rules || compare_block_entities(&pass, chunks, error);
}

static void add_count(struct differ *differ, const struct palette_entry *entry, int side,
		      size_t count)
{
	struct count_row *row = count && !entry->is_air ? state_of(differ, entry)->count : NULL;

	if (row)
		*(side ? &row->b : &row->a) += count;
}

void differ_count(struct differ *differ, const struct chunk *chunk, int side)
{
	for (guint i = 0; i < chunk->sections->len; i++) {
		const struct chunk_section *section =
			&g_array_index(chunk->sections, struct chunk_section, i);
		g_autofree uint32_t *uses = g_new(uint32_t, section->palette_size);

		block_indexes_count_each(&section->packed, uses, section->palette_size);
		for (size_t k = 0; k < section->palette_size; k++)
			add_count(differ, &section->palette[k], side, uses[k]);
	}
}

GHashTable *differ_counts(const struct differ *differ)
{
	return differ->counts;
}
