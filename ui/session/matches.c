#include "ui/session/matches.h"

#include "compare/changes.h"

struct matches *matches_new(struct filter *filter, struct fork *a, struct fork *b,
			    struct comparison *comparison)
{
	struct matches *matches = g_atomic_rc_box_new0(struct matches);

	matches->filter = filter_ref(filter);
	matches->comparison = comparison ? comparison_ref(comparison) : NULL;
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

	filter_unref(matches->filter);
	g_clear_pointer(&matches->comparison, comparison_unref);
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

static bool run_query(struct matches *matches, enum side side, struct task *task, GError **error)
{
	const struct fork *fork = matches->forks[side];

	if (matches->filter->query) {
		matches->found[side] = query_run(matches->filter->query, fork, task, error);
		return matches->found[side] != NULL;
	}
	matches->found[side] = g_new(bool, fork->count + 1);
	for (size_t i = 0; i < fork->count; i++)
		matches->found[side][i] = true;
	return true;
}

/* Returns a set of enum change_kind for a record of A. */
static unsigned kinds_of(const struct comparison *comparison, uint32_t a)
{
	unsigned marks = comparison->marks[a], kinds = 0;

	if (comparison->in_b[a] == NO_INDEX)
		return CHANGE_GONE;
	if (marks & MARK_REORDERED)
		kinds |= CHANGE_REORDERED;
	if (marks & MARK_POSITION)
		kinds |= CHANGE_MOVED;
	if (marks & ~MARK_REORDERED)
		kinds |= CHANGE_CHANGED;
	return kinds;
}

/* Sets *wanted if a record of A has changed at one of the filter's paths. */
static bool check_paths(const struct matches *matches, uint32_t a, bool *wanted, GError **error)
{
	const struct filter *filter = matches->filter;
	unsigned marks = matches->comparison->marks[a];
	g_autoptr(GArray) changes = NULL;

	/* A record's own vectors are compared even where its NBT is not. */
	*wanted = (marks & MARK_POSITION && filter_names_path(filter, "Pos")) ||
		  (marks & MARK_VELOCITY && filter_names_path(filter, "Motion"));
	if (*wanted || !(marks & MARK_NBT))
		return true;
	changes = changes_read(matches->comparison, a, error);
	for (guint i = 0; changes && i < changes->len && !*wanted; i++)
		*wanted = filter_wants_path(filter,
					    g_array_index(changes, struct nbt_change, i).path);
	return changes != NULL;
}

/* Drops a record of A and its partner, unless they have changed as the filter asks. */
static bool narrow_pair(size_t a, unsigned worker, void *data, GError **error)
{
	const struct matches *matches = data;
	const struct filter *filter = matches->filter;
	struct row_entity entity = {{a, matches->comparison->in_b[a]}};
	bool wanted = matches_entity(matches, entity) &&
		      (!filter->kinds || filter->kinds & kinds_of(matches->comparison, a));

	(void)worker;
	if (wanted && filter->paths->len && !check_paths(matches, a, &wanted, error))
		return false;
	for (int side = A; side <= B && !wanted; side++)
		if (entity.index[side] != NO_INDEX)
			matches->found[side][entity.index[side]] = false;
	return true;
}

static bool narrow_to_changes(struct matches *matches, struct task *task, GError **error)
{
	const struct comparison *comparison = matches->comparison;
	bool wants_new = matches->filter->kinds & CHANGE_NEW && !matches->filter->paths->len;

	if (!comparison)
		return fail(error, ERROR_INPUT,
			    "is: and path: ask for a change, which needs two sides.");
	for (size_t i = 0; i < comparison->b->count && !wants_new; i++)
		if (comparison->in_a[i] == NO_INDEX)
			matches->found[B][i] = false;
	return task_parallel(task, comparison->a->count, narrow_pair, matches, error);
}

bool matches_work(void *data, struct task *task, GError **error)
{
	struct matches *matches = data;

	for (int side = A; side <= B && matches->forks[side]; side++)
		if (!run_query(matches, side, task, error))
			return false;
	if (filter_asks_for_change(matches->filter) && !narrow_to_changes(matches, task, error))
		return false;
	for (int side = A; side <= B && matches->forks[side]; side++) {
		const struct fork *fork = matches->forks[side];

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
