#include "run/origin.h"

#include <float.h>
#include <math.h>

#include "compare/trees.h"

#define LAST_DIGITS 8	  /* units in the last place */
#define NEGLIGIBLE 1.0e-9 /* what is left when larger doubles cancel */

static bool doubles_are_close(double a, double b)
{
	return fabs(a - b) <= fmax(NEGLIGIBLE, LAST_DIGITS * DBL_EPSILON * fmin(fabs(a), fabs(b)));
}

static bool floats_are_close(double a, double b)
{
	return fabs(a - b) <= LAST_DIGITS * FLT_EPSILON * fmin(fabs(a), fabs(b));
}

static void check_tags(const char *path G_GNUC_UNUSED, const struct nbt_pair *pair, void *data)
{
	const struct nbt *a = pair->tags[0], *b = pair->tags[1];
	bool *rounding = data;

	if (nbt_is(a, NBT_DOUBLE) && nbt_is(b, NBT_DOUBLE))
		*rounding &= doubles_are_close(a->real, b->real);
	else if (nbt_is(a, NBT_FLOAT) && nbt_is(b, NBT_FLOAT))
		*rounding &= floats_are_close(a->real, b->real);
	else
		*rounding = false;
}

static bool vectors_are_close(const struct comparison *comparison, const struct deltas *deltas,
			      enum record_flag which, const char *tag)
{
	unsigned ignored = rules_ignored_axes(comparison->rules, tag);

	for (size_t i = 0; i < deltas->count; i++) {
		const double *a = record_vector(&comparison->a->records[deltas->items[i].a], which);
		const double *b = record_vector(&comparison->b->records[deltas->items[i].b], which);

		for (unsigned axis = 0; axis < 3; axis++)
			if (!(ignored >> axis & 1) && !doubles_are_close(a[axis], b[axis]))
				return false;
	}
	return true;
}

bool origin_classify(const struct comparison *comparison, enum origin_kind *kind, GError **error)
{
	g_auto(trees_t) trees = {0};
	bool unpaired = comparison->only_in_a || comparison->only_in_b;
	bool state = unpaired || comparison->changed_count, rounding;

	if (comparison->reordered_count || !state) {
		*kind = state ? ORIGIN_ORDER_AND_STATE : ORIGIN_ORDER;
		if (!comparison->finding_count)
			*kind = ORIGIN_NONE;
		return true;
	}
	rounding = !unpaired && !comparison->retyped_count && !comparison->riding_count &&
		   vectors_are_close(comparison, &comparison->position, RECORD_HAS_POS, "Pos") &&
		   vectors_are_close(comparison, &comparison->velocity, RECORD_HAS_VEL, "Motion");
	for (size_t i = 0; rounding && i < comparison->nbt_count; i++) {
		if (!trees_read(&trees, comparison, comparison->nbt[i].a, error))
			return false;
		trees_diff(&trees, comparison->rules, check_tags, &rounding);
	}
	*kind = rounding ? ORIGIN_ROUNDING : ORIGIN_STATE;
	return true;
}
