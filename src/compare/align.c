#include "compare/align.h"

/* How many of the first `length` ends lie before `place` in B. */
static size_t ends_before(const uint32_t *in_b, const uint32_t *ends, size_t length, uint32_t place)
{
	size_t low = 0, high = length;

	if (length && in_b[ends[length - 1]] < place)
		return length;
	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (in_b[ends[middle]] < place)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/*
 * The entities that kept their order are a longest increasing subsequence of the indexes in B. Of
 * the records that end a subsequence of length k + 1, ends[k] is the earliest in B.
 */
static void mark_reordered(struct comparison *comparison)
{
	const uint32_t *in_b = comparison->in_b;
	size_t count = comparison->a->count, longest = 0;
	g_autofree uint32_t *ends = g_new(uint32_t, count + 1);
	g_autofree uint32_t *previous = g_new(uint32_t, count + 1);

	for (uint32_t i = 0; i < count; i++) {
		size_t before;

		if (in_b[i] == NO_INDEX)
			continue;
		before = ends_before(in_b, ends, longest, in_b[i]);
		previous[i] = before ? ends[before - 1] : NO_INDEX;
		ends[before] = i;
		longest += before == longest;
		comparison->marks[i] |= MARK_REORDERED;
	}
	for (uint32_t i = longest ? ends[longest - 1] : NO_INDEX; i != NO_INDEX; i = previous[i])
		comparison->marks[i] &= ~MARK_REORDERED;
	comparison->reordered_count = count - comparison->only_in_a - longest;
}

static bool stayed(const struct comparison *comparison, uint32_t a)
{
	return a != NO_INDEX && comparison->in_b[a] != NO_INDEX &&
	       !(comparison->marks[a] & MARK_REORDERED);
}

/* Lists A's records, each beside its partner, and then those that only B has. */
static void align_to_a(struct comparison *comparison)
{
	struct pair *row = comparison->aligned;

	for (uint32_t a = 0; a < comparison->a->count; a++)
		*row++ = (struct pair){a, comparison->in_b[a]};
	for (uint32_t b = 0; b < comparison->b->count; b++)
		if (comparison->in_a[b] == NO_INDEX)
			*row++ = (struct pair){NO_INDEX, b};
}

static void merge_orders(struct comparison *comparison)
{
	uint32_t a = 0, b = 0;

	for (size_t row = 0; row < comparison->aligned_count; row++)
		if (a < comparison->a->count && !stayed(comparison, a))
			comparison->aligned[row] = (struct pair){a++, NO_INDEX};
		else if (!stayed(comparison, comparison->in_a[b]))
			comparison->aligned[row] = (struct pair){NO_INDEX, b++};
		else
			comparison->aligned[row] = (struct pair){a++, b++};
}

void align_orders(struct comparison *comparison)
{
	if (!comparison->options.unordered)
		mark_reordered(comparison);
	comparison->aligned_count =
		comparison->a->count + comparison->only_in_b + comparison->reordered_count;
	comparison->aligned = g_new(struct pair, comparison->aligned_count);
	if (comparison->options.unordered)
		align_to_a(comparison);
	else
		merge_orders(comparison);
}
