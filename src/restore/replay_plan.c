#include "restore/replay_plan.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/text.h"

static int64_t last_step(const struct run_folder *run)
{
	return run->frames[run->count - 1].step;
}

/* How many of the run's commands belong to earlier steps than this one. */
static size_t commands_before(const struct run_folder *run, int64_t step)
{
	size_t low = 0, high = run->command_count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (run->commands[middle].step < step)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool is_one_command(const char *text)
{
	for (const char *at = text; *at; at++)
		if (g_ascii_iscntrl(*at))
			return false;
	return *text;
}

/* A run that could never be reproduced is refused before the game is touched. */
static void find_refusals(struct replay_plan *plan)
{
	const struct run_folder *run = plan->run;
	const struct fork *first = plan->restore->fork;
	GPtrArray *refusals = plan->restore->refusals;
	g_autofree char *issues = run_describe_issues(first);

	for (guint i = 0; i < run->faults->len; i++)
		g_ptr_array_add(refusals, g_strdup(run->faults->pdata[i]));
	if (issues)
		g_ptr_array_add(refusals, g_strdup_printf("%s: %s", first->dir, issues));
	for (size_t i = 0; i < run->command_count; i++)
		if (!is_one_command(run->commands[i].command))
			g_ptr_array_add(refusals,
					g_strdup_printf("run.json: a command at step %" PRId64
							" is empty, or has a control character",
							run->commands[i].step));
}

static void find_warnings(struct replay_plan *plan)
{
	const struct run_folder *run = plan->run;
	size_t late = run->command_count - commands_before(run, last_step(run));

	if (run->ticks < 0)
		g_ptr_array_add(plan->warnings,
				g_strdup("the run has no run.json, so commands that were sent "
					 "during the recording are not repeated"));
	if (late)
		g_ptr_array_add(plan->warnings,
				g_strdup_printf("%zu %s not sent, since no frame follows", late,
						text_plural(late, "command is", "commands are")));
	if (run->selection)
		g_ptr_array_add(plan->warnings,
				g_strdup_printf("the run recorded only %s, so whatever else acted "
						"on those entities is not restored",
						run->selection));
}

static bool check_recorded(const struct run_folder *run, GError **error)
{
	if (!run->count)
		return fail(error, ERROR_INPUT, "%s has no frame yet", run->dir);
	return run->recorded ||
	       fail(error, ERROR_INPUT,
		    "%s is a folder of snapshots with no steps, so nothing says how many ticks ran "
		    "between them; `mcfork record` makes a run that can be replayed",
		    run->dir);
}

static bool check_not_one_world(const char *dir, GError **error)
{
	g_autoptr(input_t) input = input_new(dir);

	if (input->kind != INPUT_FORK && input->kind != INPUT_SAVE)
		return true;
	return fail(error, ERROR_INPUT,
		    "%s is one %s, not a run; `mcfork record` makes a run that can be replayed",
		    dir, input->kind == INPUT_FORK ? "fork" : "save");
}

struct replay_plan *replay_plan_new(const char *dir, struct task *task, GError **error)
{
	g_autoptr(replay_plan_t) plan = g_atomic_rc_box_new0(struct replay_plan);
	g_autoptr(fork_t) first = NULL;

	plan->warnings = g_ptr_array_new_with_free_func(g_free);
	if (!check_not_one_world(dir, error))
		return NULL;
	plan->run = run_open(dir, task, error);
	if (!plan->run || !check_recorded(plan->run, error))
		return NULL;
	if (plan->run->selection && !(plan->recorded = query_new(plan->run->selection, error))) {
		g_prefix_error(error, "%s: the selection in run.json: ", dir);
		return NULL;
	}
	first = fork_load(plan->run->frames[0].dir, task, error);
	plan->restore = first ? plan_new(first, 0, 0, task, error) : NULL;
	if (!plan->restore)
		return NULL;
	find_refusals(plan);
	find_warnings(plan);
	return g_steal_pointer(&plan);
}

bool replay_is_frame(const struct fork *fork)
{
	const char *text = (fork->whole ? fork->whole : fork)->meta.json;
	g_autoptr(json_object) meta = text ? json_tokener_parse(text) : NULL;

	return meta && json_get(meta, "step", json_type_int);
}

struct replay_plan *replay_plan_of_frame(const struct fork *frame, struct task *task,
					 GError **error)
{
	g_autofree char *whole = g_canonicalize_filename(frame->dir, NULL);
	g_autofree char *dir = g_path_get_dirname(whole);

	if (replay_is_frame(frame))
		return replay_plan_new(dir, task, error);
	fail(error, ERROR_INPUT,
	     "%s has no step; only a run that `mcfork record` made can be replayed", frame->name);
	return NULL;
}

struct replay_plan *replay_plan_ref(struct replay_plan *plan)
{
	return g_atomic_rc_box_acquire(plan);
}

static void replay_plan_clear(void *data)
{
	struct replay_plan *plan = data;

	run_unref(plan->run);
	g_clear_pointer(&plan->restore, plan_unref);
	g_clear_pointer(&plan->recorded, query_unref);
	g_ptr_array_unref(plan->warnings);
}

void replay_plan_unref(struct replay_plan *plan)
{
	g_atomic_rc_box_release_full(plan, replay_plan_clear);
}

size_t replay_plan_moves(const struct replay_plan *plan)
{
	return plan->restore->count + plan->run->count;
}

const struct run_command *replay_plan_commands(const struct replay_plan *plan, size_t frame,
					       size_t *count)
{
	const struct run_folder *run = plan->run;
	size_t first = commands_before(run, run->frames[frame ? frame - 1 : 0].step);

	*count = commands_before(run, run->frames[frame].step) - first;
	return *count ? &run->commands[first] : NULL;
}

static void list_ticks(int64_t *step, int64_t goal, GPtrArray *commands)
{
	if (goal > *step)
		g_ptr_array_add(commands, g_strdup_printf("/tick step %" PRId64, goal - *step));
	*step = goal;
}

void replay_plan_list_commands(const struct replay_plan *plan, size_t frame, GPtrArray *commands)
{
	int64_t step = plan->run->frames[frame ? frame - 1 : 0].step;
	size_t count;
	const struct run_command *due = replay_plan_commands(plan, frame, &count);

	for (size_t i = 0; i < count; i++) {
		list_ticks(&step, due[i].step, commands);
		g_ptr_array_add(commands, g_strconcat(*due[i].command == '/' ? "" : "/",
						      due[i].command, NULL));
	}
	list_ticks(&step, plan->run->frames[frame].step, commands);
}

char *replay_plan_describe(const struct replay_plan *plan)
{
	const struct run_folder *run = plan->run;
	size_t ticks = last_step(run) - run->frames[0].step;
	size_t commands =
		commands_before(run, last_step(run)) - commands_before(run, run->frames[0].step);

	return g_strdup_printf("%zu %s, %zu %s and %zu %s", run->count,
			       text_plural(run->count, "frame", "frames"), ticks,
			       text_plural(ticks, "tick", "ticks"), commands,
			       text_plural(commands, "command", "commands"));
}
