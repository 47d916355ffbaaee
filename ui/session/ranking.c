#include "ui/session/ranking.h"

#define CHANGE_MARKS (MARK_RETYPED | MARK_POSITION | MARK_VELOCITY | MARK_NBT | MARK_RIDING)

/* The entities that the comparison ranked in this column come first, then the rest by index. */
static uint32_t *rank_rows(const struct comparison *comparison, enum rank rank)
{
	static const unsigned ranked[RANK_COUNT] = {
		[BY_POSITION] = MARK_POSITION, [BY_VELOCITY] = MARK_VELOCITY, [BY_NBT] = MARK_NBT};
	const struct deltas *deltas =
		rank == BY_POSITION ? &comparison->position : &comparison->velocity;
	uint32_t *rows = g_new(uint32_t, comparison->changed_count);
	size_t count = 0;

	for (size_t i = 0; rank <= BY_VELOCITY && i < deltas->count; i++)
		rows[count++] = deltas->items[i].a;
	for (size_t i = 0; rank == BY_NBT && i < comparison->nbt_count; i++)
		rows[count++] = comparison->nbt[i].a;
	for (size_t i = 0; i < comparison->a->count; i++)
		if (comparison->marks[i] & CHANGE_MARKS && !(comparison->marks[i] & ranked[rank]))
			rows[count++] = i;
	return rows;
}

struct ranking *ranking_new(const struct comparison *comparison)
{
	struct ranking *ranking = g_new(struct ranking, 1);

	for (enum rank rank = 0; rank < RANK_COUNT; rank++)
		ranking->rows[rank] = rank_rows(comparison, rank);
	ranking->nbt_of = g_new(uint32_t, comparison->a->count);
	for (size_t i = 0; i < comparison->nbt_count; i++)
		ranking->nbt_of[comparison->nbt[i].a] = i;
	return ranking;
}

void ranking_free(struct ranking *ranking)
{
	for (enum rank rank = 0; rank < RANK_COUNT; rank++)
		g_free(ranking->rows[rank]);
	g_free(ranking->nbt_of);
	g_free(ranking);
}
