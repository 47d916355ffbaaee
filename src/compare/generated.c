#include "compare/generated.h"

#include <math.h>

#include "base/text.h"
#include "registry/bounds.h"
#include "registry/id.h"

bool generated_includes(const struct changed_chunk *chunk)
{
	return chunk->generated || !chunk->in[0];
}

static guint chunk_hash(const void *data)
{
	const struct changed_chunk *chunk = data;

	return (guint)chunk->pos.x * 65599U + (guint)chunk->pos.z;
}

static gboolean chunks_equal(const void *first, const void *second)
{
	const struct changed_chunk *a = first, *b = second;

	return !grid_compare(a->pos, b->pos) && text_same_id(a->dimension, b->dimension);
}

static int32_t chunk_of(double coordinate)
{
	return (int32_t)floor(CLAMP(coordinate, -WORLD_HORIZONTAL_LIMIT, WORLD_HORIZONTAL_LIMIT) /
			      CHUNK_SIDE);
}

GHashTable *generated_chunks(const struct block_comparison *blocks)
{
	GHashTable *chunks = g_hash_table_new(chunk_hash, chunks_equal);

	for (size_t i = 0; blocks && i < blocks->changed_count; i++)
		if (generated_includes(&blocks->changed[i]))
			g_hash_table_add(chunks, &blocks->changed[i]);
	return chunks;
}

bool generated_has_entity(GHashTable *chunks, const struct comparison *entities,
			  const struct finding *finding)
{
	const struct fork *fork = entities->b;
	const struct record *record;
	struct changed_chunk chunk = {0};

	if (finding->kind != FINDING_NEW || g_str_equal(fork_type(fork, finding->b), id_player()))
		return false;
	record = &fork->records[finding->b];
	chunk.dimension = fork_record_dimension(fork, finding->b);
	chunk.pos = (struct grid_pos){chunk_of(record->pos[0]), chunk_of(record->pos[2])};
	return record->flags & RECORD_HAS_POS && g_hash_table_contains(chunks, &chunk);
}

GPtrArray *generated_findings_last(const struct comparison *entities,
				   const struct block_comparison *blocks, size_t *count)
{
	g_autoptr(GHashTable) chunks = generated_chunks(blocks);
	GPtrArray *first = g_ptr_array_new(), *last = g_ptr_array_new();

	for (size_t i = 0; i < entities->finding_count; i++) {
		struct finding *finding = &entities->findings[i];

		g_ptr_array_add(generated_has_entity(chunks, entities, finding) ? last : first,
				finding);
	}
	if (count)
		*count = last->len;
	g_ptr_array_extend_and_steal(first, last);
	return first;
}
