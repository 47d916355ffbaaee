/* With qsort, and every block described, 100,000 entities take 42 ms here instead of 8. */
#include "fork/crowds.h"

#include <string.h>

#define DIGIT_BITS 10
#define DIGIT_VALUES (1U << DIGIT_BITS)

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

/* False if the record has no position, or one beyond any block. */
static inline bool block_of(const struct record *record, int32_t block[3])
{
	for (int axis = 0; axis < 3; axis++) {
		double at = record->pos[axis];

		if (!(at >= INT32_MIN && at < INT32_MAX + 1.0))
			return false;
		block[axis] = (int32_t)at - (at < (int32_t)at);
	}
	return record->flags & RECORD_HAS_POS;
}

static size_t list_places(const struct fork *fork, struct place *places)
{
	const char *dimension = NULL;
	int32_t number = 0;
	size_t count = 0;

	for (uint32_t i = 0; i < fork->count; i++) {
		int32_t block[3];

		if (dimension != fork_record_dimension(fork, i)) {
			dimension = fork_record_dimension(fork, i);
			number = (int32_t)g_quark_from_string(dimension);
		}
		if (block_of(&fork->records[i], block))
			places[count++] = (struct place){
				.key = {number, block[2] >> 4, block[0] >> 4, block[1],
					(block[2] & 15) * 16 + (block[0] & 15)},
				.index = i};
	}
	return count;
}

/* Some bits of one part of a key, once that part's lowest value has been subtracted. */
struct digit {
	enum key_part part;
	uint32_t lowest;
	unsigned shift;
};

static inline uint32_t digit_of(const struct place *place, struct digit digit)
{
	return (((uint32_t)place->key[digit.part] - digit.lowest) >> digit.shift) % DIGIT_VALUES;
}

static void sort_by_digit(const struct place *from, struct place *to, size_t count,
			  struct digit digit)
{
	uint32_t starts[DIGIT_VALUES + 1] = {0};

	for (size_t i = 0; i < count; i++)
		starts[digit_of(&from[i], digit) + 1]++;
	for (size_t value = 1; value < DIGIT_VALUES; value++)
		starts[value] += starts[value - 1];
	for (size_t i = 0; i < count; i++)
		to[starts[digit_of(&from[i], digit)]++] = from[i];
}

/* A stable radix sort, which skips the digits that never vary. It frees the array it is given. */
static struct place *sort_places(struct place *places, size_t count)
{
	g_autofree struct place *spare = g_new(struct place, count + 1);

	for (int part = KEY_PARTS - 1; count && part >= 0; part--) {
		int32_t lowest = INT32_MAX, highest = INT32_MIN;

		for (size_t i = 0; i < count; i++) {
			lowest = MIN(lowest, places[i].key[part]);
			highest = MAX(highest, places[i].key[part]);
		}
		for (unsigned shift = 0; ((int64_t)highest - lowest) >> shift;
		     shift += DIGIT_BITS) {
			struct place *sorted = spare;

			sort_by_digit(places, sorted, count, (struct digit){part, lowest, shift});
			spare = places;
			places = sorted;
		}
	}
	return places;
}

/* The end of the places from `first` whose keys agree in their first `parts`. */
static inline size_t group_end(const struct place *places, size_t first, size_t end, size_t parts)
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

static bool is_full_enough(const struct crowd list[CROWDS_KEPT], size_t count, size_t entities)
{
	return count < CROWDS_KEPT || list[CROWDS_KEPT - 1].entities < entities;
}

/* Of two crowds that are as full, the one that came first stays ahead. */
static void keep_crowd(struct crowd list[CROWDS_KEPT], size_t *count, const struct crowd *crowd)
{
	size_t at = *count;

	while (at && list[at - 1].entities < crowd->entities)
		at--;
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
	size_t fullest = first, fullest_end = first;
	struct crowd chunk;

	for (size_t at = first, next; at < end; at = next) {
		next = group_end(counter->places, at, end, KEY_PARTS);
		if (is_full_enough(crowds->blocks, crowds->block_count, next - at)) {
			struct crowd block = count_block(counter, at, next);

			keep_crowd(crowds->blocks, &crowds->block_count, &block);
		}
		if (next - at > fullest_end - fullest) {
			fullest = at;
			fullest_end = next;
		}
	}
	if (!is_full_enough(crowds->chunks, crowds->chunk_count, end - first))
		return;
	chunk = count_block(counter, fullest, fullest_end);
	chunk.entities = end - first;
	chunk.crowded = chunk.entities >= CROWDED_CHUNK;
	set_commonest_type(counter, first, &chunk);
	keep_crowd(crowds->chunks, &crowds->chunk_count, &chunk);
}

struct crowds *crowds_find(const struct fork *fork)
{
	g_autofree struct place *places = g_new(struct place, fork->count + 1);
	g_autofree size_t *of_type = g_new0(size_t, fork->type_count + 1);
	struct counter counter = {
		.fork = fork, .of_type = of_type, .crowds = g_new0(struct crowds, 1)};
	size_t count = list_places(fork, places);

	counter.places = places = sort_places(places, count);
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
