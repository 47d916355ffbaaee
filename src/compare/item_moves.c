#include "compare/item_moves.h"

#include <stdlib.h>
#include <string.h>

#include "registry/items.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* One round of pairing, among the changes of one id. The surest rounds come first. */
struct round {
	bool same_components, same_count, same_holder;
	enum item_cause most; /* changes with a later cause take no part */
};

static const struct round rounds[] = {
	{.same_components = true, .same_count = true},
	{.same_components = true},
	{.same_components = true, .same_count = true, .most = ITEM_CAUSE_SPAWNING},
	{.same_components = true, .most = ITEM_CAUSE_SPAWNING},
	{.same_holder = true},
	{.same_components = true, .most = ITEM_CAUSE_GENERATION},
	{.most = ITEM_CAUSE_UNKNOWN},
};

/* Changes may pair if this returns 0. */
static int compare_groups(const struct item_change *a, const struct item_change *b,
			  const struct round *round)
{
	if (a->id != b->id)
		return strcmp(a->id, b->id);
	if (round->same_components && a->components != b->components)
		return ORDER(a->components, b->components);
	if (round->same_holder && a->serial != b->serial)
		return ORDER(a->serial, b->serial);
	return round->same_count ? ORDER(llabs(a->count), llabs(b->count)) : 0;
}

/* Within a group, the largest loss comes first and the largest gain last. */
static int by_group(const void *first, const void *second, void *round)
{
	const struct item_change *a = first, *b = second;
	int order = compare_groups(a, b, round);

	if (order)
		return order;
	if (a->count != b->count)
		return ORDER(a->count, b->count);
	if (a->serial != b->serial)
		return ORDER(a->serial, b->serial);
	return ORDER(a->components, b->components);
}

/* Mobs that despawn and spawn with the same gear must not count as a moved item. */
static bool is_coincidence(const struct item_change *loss, const struct item_change *gain)
{
	if (loss->cause == ITEM_CAUSE_UNKNOWN || gain->cause == ITEM_CAUSE_UNKNOWN)
		return false;
	return loss->holder.type == gain->holder.type || loss->cause == ITEM_CAUSE_GENERATION;
}

static void add_move(GArray *moves, struct item_change *loss, struct item_change *gain)
{
	struct item_move move = {.id = loss->id,
				 .count = MIN(-loss->count, gain->count),
				 .from = loss->holder,
				 .to = gain->holder,
				 .altered = loss->components != gain->components};

	loss->count += move.count;
	gain->count -= move.count;
	if (loss->serial != gain->serial && !is_coincidence(loss, gain))
		g_array_append_val(moves, move);
}

static void pair_group(GArray *moves, struct item_change *loss, struct item_change *gain,
		       const struct round *round)
{
	while (loss < gain && loss->count <= 0 && gain->count >= 0)
		if (!loss->count || loss->cause > round->most)
			loss++;
		else if (!gain->count || gain->cause > round->most)
			gain--;
		else
			add_move(moves, loss, gain);
}

static void pair_round(GArray *moves, GArray *changes, const struct round *round)
{
	struct item_change *all = (void *)changes->data;

	g_array_sort_with_data(changes, by_group, (void *)round);
	for (guint first = 0, end = 0; first < changes->len; first = end) {
		while (end < changes->len && !compare_groups(&all[first], &all[end], round))
			end++;
		pair_group(moves, &all[first], &all[end - 1], round);
	}
}

bool item_holder_is_storage(const struct item_holder *holder)
{
	static const char *const endings[] = {":player",  "item_frame", ":armor_stand",
					      "minecart", "_boat",	"_raft"};

	for (size_t i = 0; holder->type && i < G_N_ELEMENTS(endings); i++)
		if (g_str_has_suffix(holder->type, endings[i]))
			return true;
	return holder->dimension;
}

/* Lower is more telling: what left storage, then what came into it, and then all else. */
static int rank_of(const struct item_move *move)
{
	int rank = move->from.type && move->to.type ? 0 : 1;

	if (move->routine)
		rank = 6;
	else if (!item_holder_is_storage(&move->from))
		rank += item_holder_is_storage(&move->to) ? 2 : 4;
	/* Tools, armour and boxes do not stack, and are missed sooner than a heap of dirt. */
	return rank * 2 + (item_stack_size(move->id) > 1);
}

static int by_rank(const void *first, const void *second)
{
	const struct item_move *a = first, *b = second;

	return a->rank != b->rank ? ORDER(a->rank, b->rank) : ORDER(b->count, a->count);
}

GArray *item_moves_find(GArray *changes)
{
	GArray *moves = g_array_new(FALSE, FALSE, sizeof(struct item_move));

	for (size_t i = 0; i < G_N_ELEMENTS(rounds); i++)
		pair_round(moves, changes, &rounds[i]);
	for (guint i = 0; i < changes->len; i++) {
		const struct item_change *change = &g_array_index(changes, struct item_change, i);
		struct item_move move = {.id = change->id, .count = llabs(change->count)};

		move.routine = change->cause == ITEM_CAUSE_SPAWNING;
		*(change->count < 0 ? &move.from : &move.to) = change->holder;
		if (change->count && change->cause != ITEM_CAUSE_GENERATION)
			g_array_append_val(moves, move);
	}
	for (guint i = 0; i < moves->len; i++) {
		struct item_move *move = &g_array_index(moves, struct item_move, i);

		move->rank = rank_of(move);
	}
	g_array_sort(moves, by_rank);
	return moves;
}
