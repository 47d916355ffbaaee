/* With a malloc for each tag, `diff` of 100,000 moved entities takes 1.1 times the CPU time. */
#include "nbt/pool.h"

#include <stdlib.h>
#include <string.h>

/* One tag that outlives its tree holds on to no more than this. */
#define BLOCK_LIMIT 4096
/* A larger piece is not worth leaving a block for. */
#define SMALL_PIECE 256
/* Up to this many keys are sorted by insertion, with no allocation. */
#define FEW_KEYS 96

struct pool_block {
	/* While the block is being filled, this counts BLOCK_LIMIT for all that it hands out. */
	_Alignas(8) int tags;
};

void pool_flush(struct pool_release *release)
{
	if (release->block &&
	    g_atomic_int_add(&release->block->tags, -release->tags) == release->tags)
		g_free(release->block);
	*release = (struct pool_release){0};
}

void pool_release(struct pool_release *release, struct nbt *tag)
{
	struct pool_block *block = (void *)((char *)tag - tag->offset);

	if (!tag->offset) {
		g_free(tag);
		return;
	}
	if (block != release->block)
		pool_flush(release);
	release->block = block;
	release->tags++;
}

void pool_clear(struct pool *pool)
{
	pool_flush(&(struct pool_release){.block = pool->block, .tags = BLOCK_LIMIT - pool->tags});
	*pool = (struct pool){.expected = pool->expected};
}

static bool open_block(struct pool *pool, size_t piece)
{
	if (pool->expected <= piece || piece > SMALL_PIECE)
		return false;
	pool_clear(pool);
	pool->used = sizeof(struct pool_block);
	pool->size = MIN(pool->used + pool->expected, BLOCK_LIMIT);
	pool->block = g_malloc(pool->size);
	pool->block->tags = BLOCK_LIMIT;
	return true;
}

struct nbt *pool_tag(struct pool *pool, enum nbt_type type, size_t extra)
{
	size_t piece = pool_piece_size(extra);
	struct nbt *tag;

	if (pool && (piece <= pool->size - pool->used || open_block(pool, piece))) {
		tag = (void *)((char *)pool->block + pool->used);
		*tag = (struct nbt){.type = type, .offset = pool->used};
		pool->used += piece;
		pool->tags++;
	} else {
		tag = g_malloc(piece);
		*tag = (struct nbt){.type = type};
	}
	if (pool)
		pool->expected -= MIN(pool->expected, piece);
	return tag;
}

struct nbt *pool_number(struct pool *pool, const struct nbt *number)
{
	struct nbt *tag = pool_tag(pool, number->type, 0);

	tag->integer = number->integer; /* a real's bits too */
	return tag;
}

static char *copy_text(char *to, const char *from, size_t length)
{
	to[length] = '\0';
	return memcpy(to, from, length);
}

struct nbt *pool_string(struct pool *pool, const char *text, size_t length)
{
	struct nbt *tag = pool_tag(pool, NBT_STRING, length + 1);

	tag->text = copy_text((char *)(tag + 1), text, length);
	return tag;
}

struct nbt *pool_sequence(struct pool *pool, enum nbt_type type, size_t count)
{
	struct nbt *tag = pool_tag(pool, type, count * sizeof(*tag->items));

	tag->items = (void *)(tag + 1);
	tag->count = count;
	return tag;
}

struct ranked {
	uint32_t lead; /* the key's first bytes, which settle most comparisons */
	const struct nbt_entry *entry;
};

static inline struct ranked rank(const struct nbt_entry *entry)
{
	uint32_t lead = 0;

	if (entry->length >= sizeof(lead))
		memcpy(&lead, entry->key, sizeof(lead));
	else
		for (size_t i = 0; i < entry->length; i++)
			((char *)&lead)[i] = entry->key[i];
	return (struct ranked){.lead = GUINT32_FROM_BE(lead), .entry = entry};
}

static inline int compare_keys(const struct ranked *left, const struct ranked *right)
{
	const struct nbt_entry *a = left->entry, *b = right->entry;
	int order;

	if (left->lead != right->lead)
		return left->lead > right->lead ? 1 : -1;
	order = memcmp(a->key, b->key, MIN(a->length, b->length));
	return order ? order : (a->length > b->length) - (a->length < b->length);
}

static int compare_stably(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;
	int order = compare_keys(a, b);

	return order ? order : (a->entry > b->entry) - (a->entry < b->entry);
}

static void sort_entries(struct ranked *sorted, const struct nbt_entry *entries, size_t count)
{
	bool few = count <= FEW_KEYS;

	for (size_t i = 0; i < count; i++) {
		struct ranked next = rank(&entries[i]);
		size_t at = i;

		for (; few && at > 0 && compare_keys(&sorted[at - 1], &next) > 0; at--)
			sorted[at] = sorted[at - 1];
		sorted[at] = next;
	}
	if (!few)
		qsort(sorted, count, sizeof(*sorted), compare_stably);
}

struct nbt *pool_compound(struct pool *pool, const struct nbt_entry *entries, size_t count)
{
	struct ranked few[FEW_KEYS];
	struct ranked *sorted = count > FEW_KEYS ? g_new(struct ranked, count) : few;
	size_t size = count * sizeof(struct nbt_member) + 1;
	struct nbt *tag;
	char *keys;

	sort_entries(sorted, entries, count);
	for (size_t i = 0; i < count; i++)
		size += entries[i].length + 1;
	tag = pool_tag(pool, NBT_COMPOUND, size);
	tag->members = (void *)(tag + 1);
	keys = (char *)(tag->members + count);
	*keys++ = '\0';
	for (size_t i = 0; i < count; i++) {
		const struct nbt_entry *entry = sorted[i].entry;

		if (i + 1 < count && compare_keys(&sorted[i], &sorted[i + 1]) == 0) {
			nbt_free(entry->value);
			continue;
		}
		tag->members[tag->count].key = copy_text(keys, entry->key, entry->length);
		tag->members[tag->count++].value = entry->value;
		keys += entry->length + 1;
	}
	if (sorted != few)
		g_free(sorted);
	return tag;
}

static size_t members_size(const struct nbt *compound)
{
	size_t size = compound->count * sizeof(struct nbt_member) + 1;

	for (size_t i = 0; i < compound->count; i++)
		size += strlen(compound->members[i].key) + 1;
	return size;
}

static size_t tree_size(const struct nbt *tag)
{
	size_t size = tag->count * sizeof(*tag->items);

	if (tag->type == NBT_STRING)
		size = strlen(tag->text) + 1;
	else if (tag->type == NBT_COMPOUND)
		size = members_size(tag);
	size = pool_piece_size(size);
	for (size_t i = 0; i < tag->count; i++)
		size += tree_size(nbt_child(tag, i));
	return size;
}

static struct nbt *copy_tree(struct pool *pool, const struct nbt *tag)
{
	struct nbt *copy;
	char *keys;

	if (tag->type <= NBT_DOUBLE)
		return pool_number(pool, tag);
	if (tag->type == NBT_STRING)
		return pool_string(pool, tag->text, strlen(tag->text));
	if (tag->type != NBT_COMPOUND) {
		copy = pool_sequence(pool, tag->type, tag->count);
		for (size_t i = 0; i < tag->count; i++)
			copy->items[i] = copy_tree(pool, tag->items[i]);
		return copy;
	}
	copy = pool_tag(pool, NBT_COMPOUND, members_size(tag));
	copy->members = (void *)(copy + 1);
	copy->count = tag->count;
	keys = (char *)(copy->members + copy->count);
	*keys = '\0';
	for (size_t i = 0; i < tag->count; i++) {
		copy->members[i].key = ++keys;
		keys = stpcpy(keys, tag->members[i].key);
		copy->members[i].value = copy_tree(pool, tag->members[i].value);
	}
	return copy;
}

struct nbt *pool_copy(const struct nbt *tag)
{
	struct pool pool = {.expected = tree_size(tag)};
	struct nbt *copy = copy_tree(&pool, tag);

	pool_clear(&pool);
	return copy;
}
