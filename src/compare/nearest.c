/*
 * The records of one side that share a position are a spot, so that a crowd costs one search. First
 * the spots are linked by distance, and then the records of linked spots are paired by their NBT.
 */
#include "compare/nearest.h"

#include <stdlib.h>
#include <string.h>

#include "compare/likeness.h"
#include "compare/point_tree.h"

struct member {
	const char *type, *dimension;
	const double *pos; /* NULL if the record has none */
	uint32_t index;
	bool is_read; /* NBT is read only where there is a tie */
	struct likeness likeness;
};

struct spot {
	struct member *members; /* in tick order */
	uint32_t count;
	uint32_t unlinked; /* how many of them no link has spoken for */
};

/* `count` members of a spot of A are to pair with as many of a spot of B. */
struct link {
	struct spot *spots[2];
	uint32_t count;
};

/* The work on one type in one dimension. Each array holds A's, then B's. */
struct group {
	struct comparison *comparison;
	struct task *task;
	GError *error;
	GArray *spots[2], *links;
	struct point_tree *trees[2];
};

static const double *position_of(const struct member *member)
{
	static const double origin[3];

	return member->pos ? member->pos : origin;
}

static int by_group(const struct member *x, const struct member *y)
{
	int order = strcmp(x->type, y->type);

	if (!order)
		order = strcmp(x->dimension, y->dimension);
	return order ? order : !x->pos - !y->pos;
}

static int by_position(const struct member *x, const struct member *y)
{
	for (int axis = 0; x->pos && axis < 3; axis++)
		if (x->pos[axis] != y->pos[axis])
			return x->pos[axis] < y->pos[axis] ? -1 : 1;
	return 0;
}

static int by_group_then_spot(const void *first, const void *second)
{
	const struct member *x = first, *y = second;
	int order = by_group(x, y);

	if (!order)
		order = by_position(x, y);
	return order ? order : (x->index > y->index) - (x->index < y->index);
}

/* At LIKENESS_LEVELS, and where NBT is not compared, all records are alike. */
static uint64_t hash_of(struct group *group, int side, struct member *member, int level)
{
	const struct comparison *comparison = group->comparison;

	if (level == LIKENESS_LEVELS || comparison->options.no_nbt)
		return 0;
	if (!member->is_read && !group->error && task_continues(group->task, &group->error))
		likeness_read(side ? comparison->b : comparison->a, member->index,
			      comparison->rules, &member->likeness, &group->error);
	member->is_read = true;
	return member->likeness.hash[level];
}

static struct spot *spot_at(const struct group *group, int side, uint32_t number)
{
	return &g_array_index(group->spots[side], struct spot, number);
}

/* The spot from which a search starts. */
struct seeker {
	struct group *group;
	int side;
	uint32_t number;
};

/* The strictest level at which the first members of the seeker's spot and another are alike. */
static int level_with(const struct seeker *seeker, uint32_t other)
{
	struct group *group = seeker->group;
	struct member *own = spot_at(group, seeker->side, seeker->number)->members;
	struct member *theirs = spot_at(group, !seeker->side, other)->members;
	int level = 0;

	while (hash_of(group, seeker->side, own, level) !=
	       hash_of(group, !seeker->side, theirs, level))
		level++;
	return level;
}

static bool is_more_alike(const struct point_search *search, uint32_t other)
{
	return level_with(search->data, other) < level_with(search->data, search->point);
}

/* A spot in a chain. Each is on the other side from the one before it, and the closest to it. */
struct step {
	int side;
	uint32_t number;
	double squared; /* the distance from the one before */
};

static void push(struct group *group, GArray *chain, struct step step)
{
	point_tree_remove(group->trees[step.side], step.number);
	g_array_append_val(chain, step);
}

/* Links the last two spots of a chain. One that has members left can be linked again. */
static void link_last_two(struct group *group, GArray *chain)
{
	struct step last = g_array_index(chain, struct step, chain->len - 1);
	struct step before = g_array_index(chain, struct step, chain->len - 2);
	struct link link;

	link.spots[last.side] = spot_at(group, last.side, last.number);
	link.spots[before.side] = spot_at(group, before.side, before.number);
	link.count = MIN(link.spots[0]->unlinked, link.spots[1]->unlinked);
	link.spots[0]->unlinked -= link.count;
	link.spots[1]->unlinked -= link.count;
	g_array_append_val(group->links, link);
	g_array_set_size(chain, chain->len - (link.spots[before.side]->unlinked ? 1 : 2));
	if (link.spots[last.side]->unlinked)
		point_tree_restore(group->trees[last.side], last.number);
}

/*
 * Goes from a spot to its closest, and on to the closest of that, until two are each other's. That
 * links the same spots as always taking the closest pair of all, with O(n) searches.
 */
static void follow_chain(struct group *group, GArray *chain)
{
	while (chain->len && !group->error && task_continues(group->task, &group->error)) {
		const struct step *last = &g_array_index(chain, struct step, chain->len - 1);
		uint32_t before = chain->len > 1 ? last[-1].number : NO_INDEX;
		struct point_search search = {
			.from = position_of(spot_at(group, last->side, last->number)->members),
			.found = before != NO_INDEX,
			.point = before,
			.squared = last->squared,
			.wins_tie = is_more_alike,
			.data = &(struct seeker){group, last->side, last->number},
		};

		point_tree_search(group->trees[!last->side], &search);
		if (!search.found)
			g_array_set_size(chain, 0);
		else if (search.point == before)
			link_last_two(group, chain);
		else
			push(group, chain,
			     (struct step){!last->side, search.point, search.squared});
	}
}

static void link_spots(struct group *group)
{
	g_autoptr(GArray) chain = g_array_new(FALSE, FALSE, sizeof(struct step));

	for (int side = 0; side < 2; side++) {
		guint count = group->spots[side]->len;
		g_autofree const double **points = g_new(const double *, count);

		for (guint i = 0; i < count; i++)
			points[i] = position_of(spot_at(group, side, i)->members);
		group->trees[side] = point_tree_new(points, count);
	}
	for (guint i = 0; i < group->spots[0]->len && !group->error; i++)
		if (point_tree_has(group->trees[0], i)) {
			push(group, chain, (struct step){.number = i});
			follow_chain(group, chain);
		}
	point_tree_free(group->trees[0]);
	point_tree_free(group->trees[1]);
}

static bool is_paired(const struct group *group, int side, const struct member *member)
{
	const uint32_t *partners = side ? group->comparison->in_a : group->comparison->in_b;

	return partners[member->index] != NO_INDEX;
}

static void join(struct group *group, struct link *link, const struct member *a,
		 const struct member *b)
{
	group->comparison->in_b[a->index] = b->index;
	group->comparison->in_a[b->index] = a->index;
	link->count--;
}

/* Two spots of one size most likely hold the same entities in the same order. */
static void pair_in_place(struct group *group, struct link *link, int level)
{
	uint32_t size = link->spots[0]->count;

	for (uint32_t i = 0; size == link->spots[1]->count && i < size && link->count; i++) {
		struct member *a = &link->spots[0]->members[i], *b = &link->spots[1]->members[i];

		if (!is_paired(group, 0, a) && !is_paired(group, 1, b) &&
		    (size == 1 || hash_of(group, 0, a, level) == hash_of(group, 1, b, level)))
			join(group, link, a, b);
	}
}

/* For each hash at this level, a GQueue of the spot's members in order. It is built once. */
static GHashTable *queues_of(struct group *group, GHashTable *built, int side, struct spot *spot,
			     int level)
{
	GHashTable *queues = g_hash_table_lookup(built, spot);

	if (queues)
		return queues;
	queues = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free,
				       (GDestroyNotify)g_queue_free);
	g_hash_table_insert(built, spot, queues);
	for (uint32_t i = 0; i < spot->count; i++) {
		uint64_t hash = hash_of(group, side, &spot->members[i], level);
		GQueue *queue = g_hash_table_lookup(queues, &hash);

		if (!queue) {
			queue = g_queue_new();
			g_hash_table_insert(queues, g_memdup2(&hash, sizeof(hash)), queue);
		}
		g_queue_push_tail(queue, &spot->members[i]);
	}
	return queues;
}

/* It walks the smaller spot, so that a crowd which has scattered is not walked for each link. */
static void pair_alike(struct group *group, GHashTable *built, struct link *link, int level)
{
	int side = link->spots[1]->count < link->spots[0]->count;
	const struct spot *smaller = link->spots[side];

	for (uint32_t i = 0; i < smaller->count && link->count; i++) {
		struct member *members[2];
		uint64_t hash;
		GQueue *queue;

		members[side] = &smaller->members[i];
		if (is_paired(group, side, members[side]))
			continue;
		hash = hash_of(group, side, members[side], level);
		queue = g_hash_table_lookup(
			queues_of(group, built, !side, link->spots[!side], level), &hash);
		do
			members[!side] = queue ? g_queue_pop_head(queue) : NULL;
		while (members[!side] && is_paired(group, !side, members[!side]));
		if (members[!side])
			join(group, link, members[0], members[1]);
	}
}

static void pair_members(struct group *group)
{
	for (int level = 0; level <= LIKENESS_LEVELS; level++) {
		g_autoptr(GHashTable) built =
			g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);

		for (guint i = 0; i < group->links->len; i++) {
			struct link *link = &g_array_index(group->links, struct link, i);

			pair_in_place(group, link, level);
			pair_alike(group, built, link, level);
		}
	}
}

/* Two forks are compared whatever their dimensions, so only two saves are told apart by them. */
static struct member *list_members(const struct comparison *comparison, int side,
				   const GArray *indexes)
{
	const struct fork *fork = side ? comparison->b : comparison->a;
	bool by_dimension = comparison->a->dimensions && comparison->b->dimensions;
	struct member *members = g_new(struct member, indexes->len + 1);

	for (guint i = 0; i < indexes->len; i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		const struct record *record = &fork->records[index];

		members[i] = (struct member){
			.type = fork_type(fork, index),
			.dimension = by_dimension ? fork_record_dimension(fork, index) : "",
			.pos = record->flags & RECORD_HAS_POS ? record->pos : NULL,
			.index = index,
		};
	}
	qsort(members, indexes->len, sizeof(*members), by_group_then_spot);
	return members;
}

/* Fills `spots` from the members at `next` that are in the group of `key`. Returns their end. */
static struct member *list_spots(GArray *spots, struct member *next, const struct member *end,
				 const struct member *key)
{
	g_array_set_size(spots, 0);
	while (next < end && by_group(next, key) == 0) {
		struct spot spot = {.members = next};

		while (next < end && by_group(next, key) == 0 &&
		       by_position(next, spot.members) == 0)
			next++;
		spot.count = spot.unlinked = next - spot.members;
		g_array_append_val(spots, spot);
	}
	return next;
}

bool nearest_pair(struct comparison *comparison, GArray *const unpaired[2], struct task *task,
		  GError **error)
{
	g_autofree struct member *a = list_members(comparison, 0, unpaired[0]);
	g_autofree struct member *b = list_members(comparison, 1, unpaired[1]);
	g_autoptr(GArray) spots_a = g_array_new(FALSE, FALSE, sizeof(struct spot));
	g_autoptr(GArray) spots_b = g_array_new(FALSE, FALSE, sizeof(struct spot));
	g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(struct link));
	struct member *next[2] = {a, b}, *end[2] = {a + unpaired[0]->len, b + unpaired[1]->len};
	struct group group = {.comparison = comparison,
			      .task = task,
			      .spots = {spots_a, spots_b},
			      .links = links};

	while (next[0] < end[0] && next[1] < end[1] && !group.error) {
		const struct member *key = next[by_group(next[1], next[0]) < 0];

		for (int side = 0; side < 2; side++)
			next[side] = list_spots(group.spots[side], next[side], end[side], key);
		g_array_set_size(links, 0);
		link_spots(&group);
		pair_members(&group);
	}
	if (group.error)
		g_propagate_error(error, group.error);
	return !group.error;
}
