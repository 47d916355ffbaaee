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

	return spanning ? CELL_COUNT / LONG_BITS * bits : (CELL_COUNT + per_long - 1) / per_long;
}

/* Several widths can need the same longs, and some mods pack wider than the palette asks. */
bool cells_fit(struct cells *cells, size_t palette_size)
{
	size_t longs = cells->longs.length / sizeof(uint64_t);

	if (!longs)
		return palette_size == 1;
	for (cells->bits = MAX(g_bit_storage(palette_size - 1), FEWEST_BITS);
	     cells->bits <= MOST_BITS; cells->bits++)
		if (longs_needed(cells->bits, cells->spanning) == longs)
			return true;
	return false;
}

static inline uint64_t long_at(const struct cells *cells, size_t index)
{
	uint64_t value;

	memcpy(&value, cells->longs.data + index * sizeof(value), sizeof(value));
	return GUINT64_FROM_BE(value);
}

/* A group is as many indexes as fit in a long. This returns one, in the low bits. */
static inline uint64_t group_at(const struct cells *cells, size_t group, unsigned group_bits)
{
	size_t bit = group * group_bits, index = bit / LONG_BITS, shift = bit % LONG_BITS;

	if (!cells->spanning)
		return long_at(cells, group);
	if (!shift || (index + 1) * sizeof(uint64_t) == cells->longs.length)
		return long_at(cells, index) >> shift;
	return long_at(cells, index) >> shift | long_at(cells, index + 1) << (LONG_BITS - shift);
}

/*
 * A long's cells are tested together. Adding 2^bits - least to a cell carries out of it just if it
 * is `least` or more; without its top bit, a cell has room for the carry that leads up to that.
 */
struct masks {
	uint64_t flip, addend, tops, lows;
};

static inline uint64_t passing(const struct masks *masks, uint64_t group)
{
	uint64_t cells = group ^ masks->flip;
	uint64_t carries = (cells & masks->lows) + (masks->addend & masks->lows);

	return ((cells & carries) | ((cells | carries) & masks->addend)) & masks->tops;
}

/* How many cells are `least` or more, once they are XORed with `flip`. */
static inline __attribute__((always_inline)) unsigned count_passing(const struct cells *cells,
								    unsigned flip, unsigned least)
{
	unsigned bits = cells->bits, per_long = LONG_BITS / bits, count = 0;
	unsigned groups = CELL_COUNT / per_long, left_over = CELL_COUNT % per_long;
	uint64_t ones = (UINT64_MAX >> LONG_BITS % bits) / ((1U << bits) - 1);
	const struct masks masks = {.flip = ones * flip,
				    .addend = ones * ((1U << bits) - least),
				    .tops = ones << (bits - 1),
				    .lows = (ones << (bits - 1)) - ones};

	if (cells->spanning && LONG_BITS % bits)
		for (unsigned i = 0; i < groups; i++)
			count += __builtin_popcountll(
				passing(&masks, group_at(cells, i, per_long * bits)));
	else
		for (unsigned i = 0; i < groups; i++)
			count += __builtin_popcountll(passing(&masks, long_at(cells, i)));
	if (left_over)
		count += __builtin_popcountll(
			passing(&masks, group_at(cells, groups, per_long * bits))
			<< (LONG_BITS - left_over * bits));
	return count;
}

#ifdef __x86_64__
__attribute__((target("popcnt"))) static unsigned count_with_popcnt(const struct cells *cells,
								    unsigned flip, unsigned least)
{
	return count_passing(cells, flip, least);
}
#endif

static unsigned count_packed(const struct cells *cells, unsigned flip, unsigned least)
{
#ifdef __x86_64__
	if (__builtin_cpu_supports("popcnt"))
		return count_with_popcnt(cells, flip, least);
#endif
	return count_passing(cells, flip, least);
}

bool cells_are_below(const struct cells *cells, size_t palette_size)
{
	return !cells->longs.length || palette_size >> cells->bits ||
	       !count_packed(cells, 0, palette_size);
}

unsigned cells_count(const struct cells *cells, unsigned index)
{
	return CELL_COUNT - (cells->longs.length ? count_packed(cells, index, 1) : 0);
}

void cells_unpack(const struct cells *cells, uint16_t indexes[CELL_COUNT])
{
	unsigned bits = cells->bits, per_long;

	if (!cells->longs.length) {
		memset(indexes, 0, CELL_COUNT * sizeof(*indexes));
		return;
	}
	per_long = LONG_BITS / bits;
	for (unsigned cell = 0, i = 0; cell < CELL_COUNT; i++) {
		uint64_t group = group_at(cells, i, per_long * bits);

		for (unsigned end = MIN(cell + per_long, CELL_COUNT); cell < end; group >>= bits)
			indexes[cell++] = group & ((1U << bits) - 1);
	}
}

void cells_count_each(const struct cells *cells, uint32_t *uses, size_t palette_size)
{
	uint16_t indexes[CELL_COUNT];

	if (palette_size <= FEW_STATES) {
		for (unsigned i = 0; i < palette_size; i++)
			uses[i] = cells_count(cells, i);
		return;
	}
	cells_unpack(cells, indexes);
	memset(uses, 0, palette_size * sizeof(*uses));
	for (unsigned cell = 0; cell < CELL_COUNT; cell++)
		uses[indexes[cell]]++;
}
