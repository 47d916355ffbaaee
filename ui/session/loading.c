#include "ui/session/loading.h"

#include "select/query.h"
#include "ui/session/dimensions.h"
#include "ui/session/timeline.h"

void loading_free(void *data)
{
	struct loading *load = data;

	for (int side = A; side <= B; side++) {
		g_free(load->paths[side]);
		run_unref(load->runs[side]);
		g_clear_pointer(&load->forks[side], fork_unref);
	}
	g_clear_pointer(&load->comparison, comparison_unref);
	g_clear_pointer(&load->ranking, ranking_free);
	crowds_free(load->crowds);
	g_clear_pointer(&load->dimensions, g_ptr_array_unref);
	g_clear_pointer(&load->options.earlier, g_hash_table_unref);
	g_free(load);
}

/* Puts a selection in the place of a side's whole fork, and takes over the reference. */
static void replace_fork(struct loading *load, enum side side, struct fork *selection)
{
	fork_unref(load->forks[side]);
	load->forks[side] = selection;
}

static bool select_alone(struct loading *load, struct task *task, GError **error)
{
	g_autoptr(query_t) query = query_new(load->options.select, error);
	struct fork *selection = query ? query_select(query, load->forks[A], task, error) : NULL;

	if (selection)
		replace_fork(load, A, selection);
	return selection != NULL;
}

/* A comparison that is already on the screen stays there until the whole of the next is known. */
static bool lets_nbt_follow(const struct loading *load)
{
	return !load->runs[A] && load->keep != KEEP_PLACES &&
	       MIN(load->forks[A]->count, load->forks[B]->count) >= NBT_FOLLOWS_FROM;
}

static bool select_and_compare(struct loading *load, struct task *task, GError **error)
{
	const struct diff_options options = {.compare = load->options};
	struct diff_scope scope;

	if (!load->forks[B])
		return !load->options.select || select_alone(load, task, error);
	scope = diff_scope_of(&options, load->forks[A]->is_save && load->forks[B]->is_save);
	if (scope.entities && lets_nbt_follow(load))
		load->comparison = compare_before_nbt(load->forks[A], load->forks[B],
						      &scope.compare, task, error);
	else
		load->comparison =
			compare_forks(load->forks[A], load->forks[B], &scope.compare, task, error);
	if (!load->comparison)
		return false;
	replace_fork(load, A, fork_ref(load->comparison->a));
	replace_fork(load, B, fork_ref(load->comparison->b));
	load->ranking = ranking_new(load->comparison);
	return true;
}

bool loading_compare(void *data, struct task *task, GError **error)
{
	struct loading *load = data;

	if (!select_and_compare(load, task, error))
		return false;
	load->dimensions = dimensions_list(load->forks[A], load->forks[B]);
	/* To find crowds takes a sort of the records, which would slow each step of a run. */
	if (!load->runs[A])
		load->crowds = crowds_find(load->forks[B] ?: load->forks[A]);
	return true;
}

bool loading_add_nbt(void *data, struct task *task, GError **error)
{
	struct loading *load = data;
	g_autoptr(comparison_t) before = g_steal_pointer(&load->comparison);

	load->comparison = compare_nbt(before, task, error);
	if (!load->comparison)
		return false;
	load->ranking = ranking_new(load->comparison);
	return true;
}

bool loading_check(void *data, struct task *task, GError **error)
{
	struct loading *load = data;

	for (int side = A; side <= B && load->forks[side]; side++)
		load->changed[side] = !fork_unchanged(load->forks[side], NULL);
	return task_continues(task, error);
}

bool loading_open_frames(void *data, struct task *task, GError **error)
{
	struct loading *load = data;

	for (int side = A; side <= B && load->runs[side]; side++) {
		g_clear_pointer(&load->forks[side], fork_unref);
		load->forks[side] =
			fork_load(run_find(load->runs[side], load->step)->dir, task, error);
		if (!load->forks[side])
			return false;
	}
	return loading_compare(load, task, error);
}

static bool open_runs(struct loading *load, struct task *task, GError **error)
{
	g_autoptr(GArray) steps = NULL;
	guint place = 0;

	for (int side = A; side <= B && load->paths[side]; side++) {
		load->runs[side] = run_open(load->paths[side], task, error);
		if (!load->runs[side])
			return false;
		if (!load->runs[side]->count)
			return fail(error, ERROR_INPUT, "%s: the run has no frame yet",
				    load->paths[side]);
	}
	steps = timeline_shared_steps(load->runs[A], load->runs[B]);
	if (!steps->len)
		return fail(error, ERROR_INPUT, "%s and %s have no step in common", load->paths[A],
			    load->paths[B]);
	while (place + 1 < steps->len && g_array_index(steps, int64_t, place) < load->step)
		place++;
	for (;; place++) {
		bool last = place + 1 == steps->len || task_cancelled(task);

		load->step = g_array_index(steps, int64_t, place);
		if (loading_open_frames(load, task, last ? error : NULL))
			return true;
		if (last)
			return false;
	}
}

bool loading_open(void *data, struct task *task, GError **error)
{
	struct loading *load = data;
	g_autoptr(input_t) a = input_new(load->paths[A]);
	g_autoptr(input_t) b = load->paths[B] ? input_new(load->paths[B]) : NULL;

	if (input_is_run(a) && (!b || input_is_run(b)))
		return open_runs(load, task, error);
	return inputs_load(a, b, load->dimension, load->forks, task, error) &&
	       loading_compare(load, task, error);
}
