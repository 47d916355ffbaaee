#include "ui/session/ranking.h"

struct builder {
	uint32_t *unlisted[2]; /* for each record of a side, its finding's place, or NO_INDEX */
	uint32_t *rows;
	size_t count;
};

/* Lists an entity's finding, unless it has none or is listed already. */
static void list(struct builder *builder, uint32_t a, uint32_t b)
{
	uint32_t *place = a != NO_INDEX ? &builder->unlisted[0][a] : &builder->unlisted[1][b];

	if (*place != NO_INDEX)
		builder->rows[builder->count++] = *place;
	*place = NO_INDEX;
}

static uint32_t *no_indexes(size_t count)
{
	uint32_t *indexes = g_new(uint32_t, count + 1);

	for (size_t i = 0; i < count; i++)
		indexes[i] = NO_INDEX;
	return indexes;
}

/* The entities that the order says nothing about come last, the most telling first. */
static uint32_t *rank_rows(const struct comparison *comparison, enum rank rank)
{
	const struct finding *findings = comparison->findings;
	const struct deltas *deltas =
		rank == BY_POSITION ? &comparison->position : &comparison->velocity;
	g_autofree uint32_t *in_a = no_indexes(comparison->a->count);
	g_autofree uint32_t *in_b = no_indexes(comparison->b->count);
	struct builder builder = {.unlisted = {in_a, in_b},
				  .rows = g_new(uint32_t, comparison->finding_count)};

	for (uint32_t i = 0; i < comparison->finding_count; i++)
		if (findings[i].a != NO_INDEX)
			in_a[findings[i].a] = i;
		else
			in_b[findings[i].b] = i;
	for (size_t i = 0; (rank == BY_POSITION || rank == BY_VELOCITY) && i < deltas->count; i++)
		list(&builder, deltas->items[i].a, deltas->items[i].b);
	for (size_t i = 0; rank == BY_INDEX && i < comparison->aligned_count; i++)
		list(&builder, comparison->aligned[i].a, comparison->aligned[i].b);
	for (size_t i = 0; i < comparison->finding_count; i++)
		list(&builder, findings[i].a, findings[i].b);
	return builder.rows;
}

struct ranking *ranking_new(const struct comparison *comparison)
{
	struct ranking *ranking = g_new(struct ranking, 1);

	for (enum rank rank = 0; rank < RANK_COUNT; rank++)
		ranking->rows[rank] = rank_rows(comparison, rank);
	return ranking;
}

void ranking_free(struct ranking *ranking)
{
	for (enum rank rank = 0; rank < RANK_COUNT; rank++)
		g_free(ranking->rows[rank]);
	g_free(ranking);
}
