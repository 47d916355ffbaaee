#include "fork/crowds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum key_part {
	KEY_DIMENSION,
	KEY_CHUNK_Z,
	KEY_CHUNK_X,
	KEY_Y,
	KEY_COLUMN,
	KEY_PARTS
};

/* A record's place. Sorting by `key` brings each chunk together, and each block within it. */
struct place {
	int32_t key[KEY_PARTS];
	uint32_t index;
};

struct counter {
	const struct fork *fork;
	const struct place *places;
	size_t *of_type; /* a count for each of the fork's types; all zero between uses */
	struct crowds *crowds;
};

static int compare_places(const void *left, const void *right)
{
	const struct place *a = left, *b = right;

	for (int part = 0; part < KEY_PARTS; part++)
		if (a->key[part] != b->key[part])
			return a->key[part] < b->key[part] ? -1 : 1;
	return (a->index > b->index) - (a->index < b->index);
}

/* False if the record has no position, or one beyond any block. */
static bool block_of(const struct record *record, int32_t block[3])
{
	for (int axis = 0; axis < 3; axis++) {
		double whole = floor(record->pos[axis]);

		if (!(whole >= INT32_MIN && whole <= INT32_MAX))
			return false;
		block[axis] = (int32_t)whole;
	}
	return record->flags & RECORD_HAS_POS;
}

static size_t list_places(const struct fork *fork, struct place *places)
{
	size_t count = 0;

	for (uint32_t i = 0; i < fork->count; i++) {
		int32_t dimension = (int32_t)g_quark_from_string(fork_record_dimension(fork, i));
		int32_t block[3];

		if (block_of(&fork->records[i], block))
			places[count++] = (struct place){
				.key = {dimension, block[2] >> 4, block[0] >> 4, block[1],
					(block[2] & 15) * 16 + (block[0] & 15)},
				.index = i};
	}
	qsort(places, count, sizeof(*places), compare_places);
	return count;
}

/* The end of the places from `first` whose keys agree in their first `parts`. */
static size_t group_end(const struct place *places, size_t first, size_t end, size_t parts)
{
	size_t at = first + 1;

	while (at < end && memcmp(places[at].key, places[first].key, parts * sizeof(int32_t)) == 0)
		at++;
	return at;
}

static void set_commonest_type(const struct counter *counter, size_t first, struct crowd *crowd)
{
	const struct place *places = counter->places + first;
	const struct fork *fork = counter->fork;

	crowd->of_type = 0;
	for (size_t i = 0; i < crowd->entities; i++) {
		uint32_t type = fork->records[places[i].index].type;

		if (++counter->of_type[type] > crowd->of_type) {
			crowd->of_type = counter->of_type[type];
			crowd->type = fork->types[type].name;
		}
	}
	for (size_t i = 0; i < crowd->entities; i++)
		counter->of_type[fork->records[places[i].index].type] = 0;
}

/* Of two crowds that are as full, the one that came first stays ahead. */
static void keep_if_full(struct crowd list[CROWDS_KEPT], size_t *count, const struct crowd *crowd)
{
	size_t at = *count;

	while (at && list[at - 1].entities < crowd->entities)
		at--;
	if (at == CROWDS_KEPT)
		return;
	*count = MIN(*count + 1, CROWDS_KEPT);
	memmove(list + at + 1, list + at, (*count - at - 1) * sizeof(*list));
	list[at] = *crowd;
}

static struct crowd count_block(const struct counter *counter, size_t first, size_t end)
{
	const struct place *place = &counter->places[first];
	struct crowd block = {.dimension = fork_record_dimension(counter->fork, place->index),
			      .chunk = {place->key[KEY_CHUNK_X], place->key[KEY_CHUNK_Z]},
			      .entities = end - first,
			      .in_block = end - first,
			      .first = place->index,
			      .crowded = end - first >= CROWDED_BLOCK};

	block_of(&counter->fork->records[place->index], block.block);
	set_commonest_type(counter, first, &block);
	return block;
}

static void count_chunk(const struct counter *counter, size_t first, size_t end)
{
	struct crowds *crowds = counter->crowds;
	struct crowd chunk = {0};

	for (size_t at = first; at < end;) {
		size_t next = group_end(counter->places, at, end, KEY_PARTS);
		struct crowd block = count_block(counter, at, next);

		keep_if_full(crowds->blocks, &crowds->block_count, &block);
		if (block.in_block > chunk.in_block)
			chunk = block;
		at = next;
	}
	chunk.entities = end - first;
	chunk.crowded = chunk.entities >= CROWDED_CHUNK;
	set_commonest_type(counter, first, &chunk);
	keep_if_full(crowds->chunks, &crowds->chunk_count, &chunk);
}

struct crowds *crowds_find(const struct fork *fork)
{
	g_autofree struct place *places = g_new(struct place, fork->count + 1);
	g_autofree size_t *of_type = g_new0(size_t, fork->type_count + 1);
	struct counter counter = {.fork = fork,
				  .places = places,
				  .of_type = of_type,
				  .crowds = g_new0(struct crowds, 1)};
	size_t count = list_places(fork, places);

	for (size_t at = 0; at < count;) {
		size_t end = group_end(places, at, count, KEY_CHUNK_X + 1);

		count_chunk(&counter, at, end);
		at = end;
	}
	return counter.crowds;
}

void crowds_free(struct crowds *crowds)
{
	g_free(crowds);
}
