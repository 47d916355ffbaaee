/*
 * Indexes are counted a long at a time, with no unpacking. On two real saves of 2,600 chunks,
 * `diff --blocks` runs 1.57 times as many instructions without that, 1.24 times as many without
 * FEW_STATES, and 1.05 times as many without the popcnt instruction (counted by callgrind).
 */
#include "anvil/block_indexes.h"

#define LONG_BITS 64
#define FEWEST_BITS 4
#define MOST_BITS 16
/* For a palette up to this size, one pass for each state is faster than unpacking. */
#define FEW_STATES 16

static size_t longs_needed(unsigned bits, bool spanning)
{
	unsigned per_long = LONG_BITS / bits;

	return spanning ? BLOCKS_PER_SECTION / LONG_BITS * bits
			: (BLOCKS_PER_SECTION + per_long - 1) / per_long;
}

/* Several widths can need the same longs, and some mods pack wider than the palette asks. */
bool block_indexes_fit(struct block_indexes *packed, size_t palette_size)
{
	size_t longs = packed->longs.length / sizeof(uint64_t);

	if (!longs)
		return palette_size == 1;
	for (packed->bits = MAX(g_bit_storage(palette_size - 1), FEWEST_BITS);
	     packed->bits <= MOST_BITS; packed->bits++)
		if (longs_needed(packed->bits, packed->spanning) == longs)
			return true;
	return false;
}

static inline uint64_t long_at(const struct block_indexes *packed, size_t index)
{
	uint64_t value;

	memcpy(&value, packed->longs.data + index * sizeof(value), sizeof(value));
	return GUINT64_FROM_BE(value);
}

/* A group is as many indexes as fit in a long. This returns one, in the low bits. */
static inline __attribute__((always_inline)) uint64_t group_at(const struct block_indexes *packed,
							       size_t group, unsigned group_bits)
{
	size_t bit = group * group_bits, index = bit / LONG_BITS, shift = bit % LONG_BITS;

	if (!packed->spanning)
		return long_at(packed, group);
	if (!shift || (index + 1) * sizeof(uint64_t) == packed->longs.length)
		return long_at(packed, index) >> shift;
	return long_at(packed, index) >> shift | long_at(packed, index + 1) << (LONG_BITS - shift);
}

/*
 * A long's indexes are tested together. Adding 2^bits - least to an index carries out of it just if
 * it is `least` or more; without its top bit, an index has room for the carry that leads up to
 * that.
 */
struct masks {
	uint64_t flip, addend, tops, lows;
};

static inline uint64_t passing(const struct masks *masks, uint64_t group)
{
	uint64_t packed = group ^ masks->flip;
	uint64_t carries = (packed & masks->lows) + (masks->addend & masks->lows);

	return ((packed & carries) | ((packed | carries) & masks->addend)) & masks->tops;
}

/* How many indexes are `least` or more, once they are XORed with `flip`. */
static inline __attribute__((always_inline)) unsigned
count_passing(const struct block_indexes *packed, unsigned flip, unsigned least)
{
	unsigned bits = packed->bits, per_long = LONG_BITS / bits, count = 0;
	unsigned groups = BLOCKS_PER_SECTION / per_long, left_over = BLOCKS_PER_SECTION % per_long;
	uint64_t ones = (UINT64_MAX >> LONG_BITS % bits) / ((1U << bits) - 1);
	const struct masks masks = {.flip = ones * flip,
				    .addend = ones * ((1U << bits) - least),
				    .tops = ones << (bits - 1),
				    .lows = (ones << (bits - 1)) - ones};

	if (packed->spanning && LONG_BITS % bits)
		for (unsigned i = 0; i < groups; i++)
			count += __builtin_popcountll(
				passing(&masks, group_at(packed, i, per_long * bits)));
	else
		for (unsigned i = 0; i < groups; i++)
			count += __builtin_popcountll(passing(&masks, long_at(packed, i)));
	if (left_over)
		count += __builtin_popcountll(
			passing(&masks, group_at(packed, groups, per_long * bits))
			<< (LONG_BITS - left_over * bits));
	return count;
}

#ifdef __x86_64__
__attribute__((target("popcnt"))) static unsigned
count_with_popcnt(const struct block_indexes *packed, unsigned flip, unsigned least)
{
	return count_passing(packed, flip, least);
}
#endif

static unsigned count_packed(const struct block_indexes *packed, unsigned flip, unsigned least)
{
#ifdef __x86_64__
	if (__builtin_cpu_supports("popcnt"))
		return count_with_popcnt(packed, flip, least);
#endif
	return count_passing(packed, flip, least);
}

bool block_indexes_are_below(const struct block_indexes *packed, size_t palette_size)
{
	return !packed->longs.length || palette_size >> packed->bits ||
	       !count_packed(packed, 0, palette_size);
}

unsigned block_indexes_count(const struct block_indexes *packed, unsigned index)
{
	return BLOCKS_PER_SECTION - (packed->longs.length ? count_packed(packed, index, 1) : 0);
}

static inline __attribute__((always_inline)) void
unpack_width(const struct block_indexes *packed, unsigned bits, uint16_t *restrict indexes)
{
	unsigned per_long = LONG_BITS / bits, groups = BLOCKS_PER_SECTION / per_long;
	uint64_t group;

	for (unsigned i = 0; i < groups; i++) {
		group = group_at(packed, i, per_long * bits);
#pragma GCC unroll 16
		for (unsigned k = 0; k < per_long; k++)
			*indexes++ = group >> k * bits & ((1U << bits) - 1);
	}
	for (unsigned k = 0; k < BLOCKS_PER_SECTION % per_long; k++)
		*indexes++ =
			group_at(packed, groups, per_long * bits) >> k * bits & ((1U << bits) - 1);
}

/* With four bits each byte holds two indexes, and the compiler can unpack many bytes at once. */
static void unpack_halves(const struct block_indexes *packed, uint16_t *restrict indexes)
{
	uint64_t longs[BLOCKS_PER_SECTION / 16];
	const uint8_t *bytes = (const uint8_t *)longs;

	for (size_t i = 0; i < G_N_ELEMENTS(longs); i++)
		longs[i] = GUINT64_TO_LE(long_at(packed, i));
	for (size_t i = 0; i < sizeof(longs); i++) {
		indexes[2 * i] = bytes[i] & 15;
		indexes[2 * i + 1] = bytes[i] >> 4;
	}
}

void block_indexes_unpack(const struct block_indexes *packed, uint16_t indexes[BLOCKS_PER_SECTION])
{
	if (!packed->longs.length)
		memset(indexes, 0, BLOCKS_PER_SECTION * sizeof(*indexes));
	else if (packed->bits == FEWEST_BITS)
		unpack_halves(packed, indexes);
	else if (packed->bits == FEWEST_BITS + 1 && !packed->spanning)
		unpack_width(&(struct block_indexes){.longs = packed->longs}, FEWEST_BITS + 1,
			     indexes);
	else
		unpack_width(packed, packed->bits, indexes);
}

void block_indexes_count_each(const struct block_indexes *packed, uint32_t *uses,
			      size_t palette_size)
{
	uint16_t indexes[BLOCKS_PER_SECTION];

	if (palette_size <= FEW_STATES) {
		for (unsigned i = 0; i < palette_size; i++)
			uses[i] = block_indexes_count(packed, i);
		return;
	}
	block_indexes_unpack(packed, indexes);
	memset(uses, 0, palette_size * sizeof(*uses));
	for (unsigned block = 0; block < BLOCKS_PER_SECTION; block++)
		uses[indexes[block]]++;
}
