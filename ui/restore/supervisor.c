#include "ui/restore/supervisor.h"

#include "base/text.h"
#include "ui/columns.h"
#include "ui/restore/arming_question.h"
#include "ui/restore/bridge_session.h"

#define DIFFERENCES_LISTED 50

struct planning {
	struct fork *fork;
	const char *select;
	struct matches
		*matches; /* of the filter, or NULL; only worked out if it asks for a change */
	enum side side;
	size_t from, limit;
	struct plan *plan;
	bool wants_replay;
	struct replay_plan *replay;
};

static void add_notes(struct supervisor *supervisor, unsigned style, const GPtrArray *lines)
{
	for (guint i = 0; i < lines->len; i++)
		notes_add(supervisor->notes, style, "%s", (const char *)lines->pdata[i]);
}

static bool choose_records(const struct planning *planning, struct chosen **chosen,
			   struct task *task, GError **error)
{
	struct matches *matches = planning->matches;
	g_autofree bool *flags = NULL;
	struct chosen_filter filter = {0};

	if (matches && filter_asks_for_change(matches->filter)) {
		const struct fork *shown = matches->forks[planning->side];

		if (!matches_work(matches, task, error))
			return false;
		flags = g_new0(bool, planning->fork->count + 1);
		for (size_t i = 0; i < shown->count; i++)
			flags[fork_whole_index(shown, i)] = matches->found[planning->side][i];
		filter = (struct chosen_filter){.text = matches->filter->text, .flags = flags};
	} else if (matches) {
		filter = (struct chosen_filter){.text = matches->filter->text,
						.query = matches->filter->query};
	}
	return chosen_find(planning->fork, planning->select, matches ? &filter : NULL, chosen, task,
			   error);
}

static bool planning_work(void *data, struct task *task, GError **error)
{
	struct planning *planning = data;
	g_autoptr(chosen_t) chosen = NULL;

	if (planning->wants_replay) {
		planning->replay = replay_plan_of_frame(planning->fork, task, error);
		planning->plan = planning->replay ? plan_ref(planning->replay->restore) : NULL;
	} else if (choose_records(planning, &chosen, task, error)) {
		planning->plan = plan_new_chosen(planning->fork, chosen, planning->from,
						 planning->limit, task, error);
	}
	return planning->plan != NULL;
}

static void arm(struct supervisor *supervisor);

static void planning_done(void *owner, void *data, const GError *error)
{
	struct supervisor *supervisor = owner;
	struct planning *planning = data;
	struct plan *plan = planning->plan;

	if (error) {
		notes_add(supervisor->notes, BAD, "%s", error->message);
		if (supervisor->wants_arming)
			app_say(supervisor->app, BAD, "Not armed: %s", error->message);
		return;
	}
	supervisor->plan = plan_ref(plan);
	supervisor->states = g_new0(uint8_t, plan->count);
	supervisor->replies = g_new0(const char *, plan->count);
	add_notes(supervisor, CHANGED, plan->warnings);
	add_notes(supervisor, BAD, plan->refusals);
	supervisor->replay = g_steal_pointer(&planning->replay);
	if (supervisor->replay) {
		add_notes(supervisor, CHANGED, supervisor->replay->warnings);
		/* Running then gets through the summons, and leaves the frames to be stepped. */
		supervisor_toggle_breakpoint(supervisor, plan->count);
	}
	if (supervisor->wants_arming)
		arm(supervisor);
}

static void planning_free(void *data)
{
	struct planning *planning = data;

	fork_unref(planning->fork);
	g_clear_pointer(&planning->matches, matches_unref);
	g_clear_pointer(&planning->plan, plan_unref);
	g_clear_pointer(&planning->replay, replay_plan_unref);
	g_free(planning);
}

static const struct job_ops planning_job = {
	.label = "Planning", .work = planning_work, .done = planning_done, .free = planning_free};

static struct runner *new_runner(struct supervisor *supervisor)
{
	struct app *app = supervisor->app;
	struct bridge *bridge = g_steal_pointer(&supervisor->bridge);
	const struct replay_options options = {.restore =
						       flags_restore(&app->options.flags, app->lab),
					       .stall_seconds = app->options.flags.timeout,
					       .live_dir = supervisor->live_dir};

	if (supervisor->replay)
		return runner_new_replay(supervisor->replay, bridge, &options, app->jobs);
	return runner_new(supervisor->plan, bridge, &options.restore, app->jobs);
}

static void agreed(void *owner, const char *answer)
{
	struct supervisor *supervisor = owner;
	struct app *app = supervisor->app;
	GHashTableIter each;
	void *index;

	(void)answer;
	/* A reload may have ended while the question was open. */
	if (!supervisor->bridge) {
		app_say(app, BAD,
			"The fork or the filter changed meanwhile, so nothing was armed.");
		return;
	}
	supervisor->runner = new_runner(supervisor);
	g_free(app->armed);
	app->armed = g_steal_pointer(&supervisor->world);
	g_hash_table_iter_init(&each, supervisor->breakpoints);
	while (g_hash_table_iter_next(&each, &index, NULL))
		runner_set_breakpoint(supervisor->runner, GPOINTER_TO_SIZE(index), true);
	supervisor_update(supervisor);
}

static void set_guard(struct supervisor *supervisor, enum guard guard, enum guard_state state,
		      const char *text)
{
	supervisor->guards[guard].state = state;
	supervisor->guards[guard].text =
		text ? g_string_chunk_insert_const(supervisor->texts, text) : NULL;
}

static void ask(void *owner, struct destination *destination)
{
	struct supervisor *supervisor = owner;
	const struct plan *plan = supervisor->plan;
	const struct restore_options options =
		flags_restore(&supervisor->app->options.flags, supervisor->app->lab);
	g_autofree char *why = NULL, *question = NULL;
	g_autoptr(GError) error = NULL;
	enum guard_state world = guard_world(plan->fork, &options, &destination->state, &why);

	set_guard(supervisor, GUARD_WORLD, world, why);
	if (world == GUARD_FAILED || !guard_options(&options, &error)) {
		app_say(supervisor->app, BAD, "Not armed: %s", error ? error->message : why);
		return;
	}
	question = arming_question(supervisor, &options, destination,
				   world == GUARD_WARNED ? why : NULL);
	g_clear_pointer(&supervisor->bridge, bridge_free);
	supervisor->bridge = g_steal_pointer(&destination->bridge);
	supervisor->rehearsal = destination->state.sandbox;
	g_free(supervisor->world);
	supervisor->world = guard_world_identity(&destination->state);
	prompt_question(supervisor->app->prompt,
			supervisor->replay ? "Arm the replay" : "Arm the restore", question, agreed,
			supervisor);
}

static void arm(struct supervisor *supervisor)
{
	struct app *app = supervisor->app;
	const struct fork *other = session_fork(app->session, !supervisor->side);

	supervisor->wants_arming = !supervisor->plan;
	if (!supervisor->plan)
		return;
	if (supervisor->plan->refusals->len)
		app_say(app, BAD, "This %s: %s lists the reasons.",
			supervisor->replay ? "run cannot be replayed" : "fork cannot be restored",
			KEY_FOR(RESTORE, LOG));
	else if (other && g_strcmp0(other->name, app->options.flags.name) == 0)
		app_say(app, BAD, "--name %s could overwrite side %s: %s changes it.", other->name,
			side_letter(!supervisor->side), KEY_FOR(RESTORE, OPTIONS));
	else
		bridge_session_call(app, ask, supervisor);
}

static void forget(struct supervisor *supervisor)
{
	bridge_session_cancel(supervisor->app);
	g_clear_pointer(&supervisor->plan, plan_unref);
	g_clear_pointer(&supervisor->filter, filter_unref);
	g_clear_pointer(&supervisor->bridge, bridge_free);
	g_clear_pointer(&supervisor->outcome, restore_outcome_free);
	g_clear_pointer(&supervisor->replay, replay_plan_unref);
	g_clear_pointer(&supervisor->frame, comparison_unref);
	g_free(supervisor->world);
	g_free(supervisor->states);
	g_free(supervisor->replies);
	g_free(supervisor->activity);
	g_string_chunk_free(supervisor->texts);
	g_hash_table_unref(supervisor->breakpoints);
	g_ptr_array_unref(supervisor->differences);
	g_ptr_array_unref(supervisor->notes);
}

static void start_planning(struct supervisor *supervisor, struct app *app, enum side side,
			   bool replay)
{
	struct filter *filter = session_filter(app->session);
	struct fork *fork = session_fork(app->session, side);
	struct planning planning = {.select = app->options.flags.select,
				    .side = side,
				    .wants_replay = replay,
				    .fork = fork_ref(fork->whole ? fork->whole : fork),
				    .from = app->options.flags.from,
				    .limit = app->options.flags.limit};

	if (filter && !replay)
		planning.matches = matches_new(filter, session_fork(app->session, A),
					       session_fork(app->session, B),
					       session_comparison(app->session));
	if (supervisor->app)
		forget(supervisor);
	*supervisor = (struct supervisor){.app = app,
					  .side = side,
					  .wants_replay = replay,
					  .live_dir = supervisor->live_dir,
					  .filter = filter ? filter_ref(filter) : NULL,
					  .texts = g_string_chunk_new(4096),
					  .breakpoints = g_hash_table_new(NULL, NULL),
					  .differences = g_ptr_array_new_with_free_func(g_free),
					  .notes = notes_new()};
	jobs_start(app->jobs, &planning_job, supervisor, g_memdup2(&planning, sizeof(planning)));
}

void supervisor_plan(struct supervisor *supervisor, struct app *app, enum side side)
{
	start_planning(supervisor, app, side, false);
}

void supervisor_arm(struct supervisor *supervisor)
{
	struct app *app = supervisor->app;

	if (supervisor->outcome || supervisor->wants_replay ||
	    (!supervisor->plan && !jobs_running(app->jobs, &planning_job)))
		supervisor_plan(supervisor, app, supervisor->side);
	arm(supervisor);
}

void supervisor_arm_replay(struct supervisor *supervisor)
{
	g_autoptr(GError) error = NULL;

	if (!supervisor->live_dir)
		supervisor->live_dir = temp_folder_new("replay", &error);
	if (error) {
		app_say(supervisor->app, BAD, "Not armed: %s", error->message);
		return;
	}
	if (supervisor->outcome || !supervisor->replay)
		start_planning(supervisor, supervisor->app, supervisor->side, true);
	arm(supervisor);
}

const char *supervisor_subject(const struct supervisor *supervisor)
{
	return supervisor->replay ? "replay" : "restore";
}

unsigned supervisor_result_style(const struct supervisor *supervisor)
{
	const struct restore_outcome *outcome = supervisor->outcome;

	if (outcome->verdict != RESTORE_PROVED)
		return BAD;
	return supervisor->replay || (outcome->check && outcome->check->match) ? GOOD : CHANGED;
}

/* What was done to a world should still be on the screen once the explorer is gone. */
static void finish(struct supervisor *supervisor, struct restore_outcome *outcome)
{
	GPtrArray *exit_lines = supervisor->app->exit_lines;

	supervisor->outcome = outcome;
	add_notes(supervisor, PLAIN, outcome->notes);
	notes_add(supervisor->notes, supervisor_result_style(supervisor), "%s", outcome->summary);
	if (supervisor->plan->fork->issue_count && outcome->check)
		notes_add(supervisor->notes, PLAIN, "%c lists the fork's issues.", TAB_ISSUES);
	else if (outcome->check && !outcome->check->match)
		notes_add(supervisor->notes, PLAIN, "%s shows how the world differs from the fork.",
			  KEY_FOR(RESTORE, OPEN_LIVE));
	if (supervisor->frame && outcome->verdict == RESTORE_FAILED)
		notes_add(supervisor->notes, PLAIN, "%s shows how the game differs from the frame.",
			  KEY_FOR(RESTORE, OPEN_LIVE));
	if (outcome->verdict == RESTORE_REFUSED &&
	    supervisor->guards[GUARD_LEFTOVERS].state == GUARD_FAILED)
		notes_add(supervisor->notes, PLAIN,
			  supervisor->rehearsal
				  ? "%s switches the flags, and %sreset empties the lab."
				  : "%s switches the flags.",
			  KEY_FOR(RESTORE, OPTIONS), KEY_FOR(RESTORE, CONSOLE));

	g_ptr_array_set_size(exit_lines, 0);
	g_ptr_array_add(exit_lines,
			g_strdup_printf("%s of %s: %s: %s",
					supervisor->rehearsal ? "rehearsal"
							      : supervisor_subject(supervisor),
					supervisor->replay ? supervisor->replay->run->name
							   : supervisor->plan->fork->name,
					outcome->result, outcome->summary));
	/* Advice about a lab that ends with the explorer would be of no use. */
	for (guint i = 0; i < outcome->notes->len && !supervisor->app->options.flags.lab; i++)
		g_ptr_array_add(exit_lines, g_strdup(outcome->notes->pdata[i]));
}

void supervisor_clear(struct supervisor *supervisor)
{
	if (supervisor->runner)
		finish(supervisor, runner_free(g_steal_pointer(&supervisor->runner)));
	if (supervisor->app)
		forget(supervisor);
	g_clear_pointer(&supervisor->live_dir, temp_folder_free);
}

void supervisor_toggle_breakpoint(struct supervisor *supervisor, size_t index)
{
	bool set = !g_hash_table_remove(supervisor->breakpoints, GSIZE_TO_POINTER(index));

	if (set)
		g_hash_table_add(supervisor->breakpoints, GSIZE_TO_POINTER(index));
	if (supervisor->runner)
		runner_set_breakpoint(supervisor->runner, index, set);
}

static void take_event(struct supervisor *supervisor, const struct restore_event *event)
{
	size_t row = plan_count_before(supervisor->plan, event->index);

	switch (event->kind) {
	case RESTORE_ACTIVITY:
		g_free(supervisor->activity);
		supervisor->activity = g_strdup(event->text);
		break;
	case RESTORE_NOTE:
	case RESTORE_WARNING:
		notes_add(supervisor->notes, event->kind == RESTORE_NOTE ? PLAIN : CHANGED, "%s",
			  event->text);
		break;
	case RESTORE_GUARD:
		set_guard(supervisor, event->guard, event->guard_state, event->text);
		break;
	case RESTORE_RECORD:
		supervisor->states[row] = event->state;
		if (event->text)
			supervisor->replies[row] =
				g_string_chunk_insert_const(supervisor->texts, event->text);
		break;
	}
}

/* Every view then has the recorded frame as side A, and the live one as side B. */
static void show_frame(struct supervisor *supervisor, struct comparison *frame)
{
	g_clear_pointer(&supervisor->frame, comparison_unref);
	supervisor->frame = frame;
	supervisor->side = A;
	supervisor->showing_frame = true;
	session_swap(supervisor->app->session, NULL, frame, KEEP_PLACES);
	supervisor->showing_frame = false;
}

static void list_differences(struct supervisor *supervisor)
{
	const struct divergence *divergence = runner_divergence(supervisor->runner);

	for (guint i = 0; i < MIN(divergence->spread->len, DIFFERENCES_LISTED); i++) {
		const struct spread_entry *entry = divergence_entry(divergence, i);

		g_ptr_array_add(
			supervisor->differences,
			g_strdup_printf("%.8s %s: %s", entry->uuid, entry->title, entry->change));
	}
}

void supervisor_update(struct supervisor *supervisor)
{
	struct runner_report *report = &supervisor->report;

	if (!supervisor->runner)
		return;
	*report = runner_take_report(supervisor->runner);
	for (guint i = 0; i < report->events->len; i++)
		take_event(supervisor, &g_array_index(report->events, struct restore_event, i));
	g_clear_pointer(&report->events, g_array_unref);
	supervisor->app->sending = report->working;
	for (char *line; (line = bridge_session_take_warning(supervisor->app)); g_free(line))
		notes_add(supervisor->notes, CHANGED, "lab: %s", line);
	if (report->frame)
		show_frame(supervisor, g_steal_pointer(&report->frame));
	if (report->at_breakpoint && supervisor->replay &&
	    report->progress.next >= supervisor->plan->count)
		app_say(supervisor->app, CHANGED,
			"Paused at a breakpoint: %s replays one frame, and %s the rest.",
			KEY_FOR(RESTORE, STEP), KEY_FOR(RESTORE, RUN));
	else if (report->at_breakpoint)
		app_say(supervisor->app, CHANGED, "Paused at the breakpoint before index %zu.",
			report->progress.next);
	if (report->outcome) {
		if (supervisor->replay)
			list_differences(supervisor);
		runner_free(g_steal_pointer(&supervisor->runner));
		finish(supervisor, g_steal_pointer(&report->outcome));
	}
}
