#include "ui/session/matches.h"

struct matches *matches_new(struct query *query, struct fork *a, struct fork *b)
{
	struct matches *matches = g_atomic_rc_box_new0(struct matches);

	matches->query = query_ref(query);
	matches->forks[A] = a ? fork_ref(a) : NULL;
	matches->forks[B] = b ? fork_ref(b) : NULL;
	return matches;
}

struct matches *matches_ref(struct matches *matches)
{
	return g_atomic_rc_box_acquire(matches);
}

static void matches_clear(void *data)
{
	struct matches *matches = data;

	query_unref(matches->query);
	for (int side = A; side <= B; side++) {
		g_clear_pointer(&matches->forks[side], fork_unref);
		g_free(matches->found[side]);
		g_free(matches->by_type[side]);
	}
}

void matches_unref(void *matches)
{
	g_atomic_rc_box_release_full(matches, matches_clear);
}

bool matches_work(void *data, struct task *task, GError **error)
{
	struct matches *matches = data;

	for (int side = A; side <= B && matches->forks[side]; side++) {
		const struct fork *fork = matches->forks[side];

		matches->found[side] = query_run(matches->query, fork, task, error);
		if (!matches->found[side])
			return false;
		matches->by_type[side] = g_new0(size_t, fork->type_count);
		for (size_t i = 0; i < fork->count; i++)
			if (matches->found[side][i])
				matches->by_type[side][fork->records[i].type]++;
	}
	return true;
}

bool matches_entity(const struct matches *matches, struct row_entity entity)
{
	for (int side = A; side <= B; side++)
		if (entity.index[side] != NO_INDEX && matches->found[side][entity.index[side]])
			return true;
	return false;
}
