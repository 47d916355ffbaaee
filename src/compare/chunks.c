#include "compare/chunks.h"

#include "nbt/snbt.h"

struct differ {
	const struct rules *rules;
	GStringChunk *states; /* each text once, so that equal states are one pointer */
	GHashTable *counts;
	GString *text;
	struct {
		GPtrArray *states; /* of the section's palette */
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
};

static const struct palette_entry air_entry = {.id = {(const uint8_t *)"air", 3}, .is_air = true};
static const struct chunk_section air_section = {.palette = &air_entry, .palette_size = 1};

struct differ *differ_new(const struct rules *rules)
{
	struct differ *differ = g_new0(struct differ, 1);

	differ->rules = rules;
	differ->states = g_string_chunk_new(4096);
	differ->counts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	differ->text = g_string_new(NULL);
	for (int side = 0; side < 2; side++)
		differ->sides[side].states = g_ptr_array_new();
	return differ;
}

void differ_free(struct differ *differ)
{
	for (int side = 0; side < 2; side++)
		g_ptr_array_unref(differ->sides[side].states);
	g_string_free(differ->text, TRUE);
	g_hash_table_unref(differ->counts);
	g_string_chunk_free(differ->states);
	g_free(differ);
}

static char **unpack(struct differ *differ, const struct chunk_section *section, int side)
{
	GPtrArray *states = differ->sides[side].states;

	g_ptr_array_set_size(states, (int)section->palette_size);
	for (size_t i = 0; i < section->palette_size; i++) {
		palette_text(&section->palette[i], differ->text);
		states->pdata[i] = g_string_chunk_insert_const(differ->states, differ->text->str);
	}
	block_indexes_unpack(&section->packed, differ->sides[side].indexes);
	return (char **)states->pdata;
}

static bool stored_alike(const struct chunk_section *a, const struct chunk_section *b)
{
	return bytes_equal(a->palette_bytes, b->palette_bytes) &&
	       bytes_equal(a->packed.longs, b->packed.longs) &&
	       a->packed.spanning == b->packed.spanning;
}

static void compare_cells(struct pass *pass, struct grid_pos pos, int32_t y,
			  const struct chunk_section *a, const struct chunk_section *b)
{
	const uint16_t *in_a = pass->differ->sides[0].indexes,
		       *in_b = pass->differ->sides[1].indexes;
	char **of_a = unpack(pass->differ, a, 0), **of_b = unpack(pass->differ, b, 1);

	for (int32_t cell = 0; cell < BLOCKS_PER_SECTION; cell++) {
		if (of_a[in_a[cell]] == of_b[in_b[cell]])
			continue;
		pass->tally->blocks++;
		pass->tally->changes++;
		if (pass->changed)
			pass->changed(
				&(struct block_change){.x = pos.x * CHUNK_SIDE + (cell & 15),
						       .y = y * CHUNK_SIDE + (cell >> 8),
						       .z = pos.z * CHUNK_SIDE + (cell >> 4 & 15),
						       .a = of_a[in_a[cell]],
						       .b = of_b[in_b[cell]]},
				pass->data);
	}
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
		    void *data, struct chunk_tally *tally, GError **error)
{
	struct pass pass = {.differ = differ, .changed = changed, .data = data, .tally = tally};

	*tally = (struct chunk_tally){0};
	compare_sections(&pass, chunks);
	return !differ->rules || compare_block_entities(&pass, chunks, error);
}

static void add_count(struct differ *differ, const struct palette_entry *entry, int side,
		      size_t count)
{
	struct count_row *row;

	if (!count || entry->is_air)
		return;
	palette_id(entry, differ->text);
	row = g_hash_table_lookup(differ->counts, differ->text->str);
	if (!row) {
		row = g_new0(struct count_row, 1);
		row->type = g_string_chunk_insert_const(differ->states, differ->text->str);
		g_hash_table_insert(differ->counts, (char *)row->type, row);
	}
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
