/* The Restore view lists a restore's or a replay's moves, and passes keys to the supervisor. */
#include "ui/page.h"
#include "ui/views/restore_draw.h"
#include "ui/views/restore_frames.h"

struct command_request {
	struct plan *plan;
	size_t index;
	GPtrArray *commands;
};

static struct supervisor *supervisor_of(const struct view *view)
{
	return &((struct restore_state *)view->state)->supervisor;
}

static bool list_commands(void *data, struct task *task, GError **error)
{
	struct command_request *command_request = data;

	(void)task;
	return plan_list_commands(command_request->plan, command_request->index, SUMMON_DRY_RUN,
				  command_request->commands, error);
}

static void commands_listed(void *owner, void *data, const GError *error)
{
	struct restore_state *state = owner;
	GPtrArray *commands = ((struct command_request *)data)->commands;

	g_ptr_array_add(commands, NULL);
	g_free(state->command);
	state->command =
		error ? g_strdup(error->message) : g_strjoinv("\n", (char **)commands->pdata);
	state->unreadable = error != NULL;
}

static void command_request_free(void *data)
{
	struct command_request *command_request = data;

	plan_unref(command_request->plan);
	g_ptr_array_unref(command_request->commands);
	g_free(command_request);
}

static const struct job_ops command_job = {
	.work = list_commands, .done = commands_listed, .free = command_request_free};

static void read_command(struct view *view, size_t index)
{
	struct restore_state *state = view->state;
	struct command_request command_request = {.plan = plan_ref(state->supervisor.plan),
						  .index = index,
						  .commands =
							  g_ptr_array_new_with_free_func(g_free)};

	state->wanted = index;
	g_clear_pointer(&state->command, g_free);
	jobs_start(view->app->jobs, &command_job, state,
		   g_memdup2(&command_request, sizeof(command_request)));
}

static void replan(struct view *view, enum side side)
{
	struct restore_state *state = view->state;

	supervisor_plan(&state->supervisor, view->app,
			session_fork(view->session, side) ? side : A);
	state->wanted = state->followed = NO_ROW;
}

static bool is_frame(const struct view *view, size_t row)
{
	return restore_frame_of_row(supervisor_of(view), row) != NO_ROW;
}

static void restore_reset(struct view *view)
{
	const struct supervisor *supervisor = supervisor_of(view);

	/* A restore that has just opened its snapshot as side B keeps its record. */
	if (supervisor->outcome && supervisor->outcome->check &&
	    supervisor->outcome->check->comparison == session_comparison(view->session))
		supervisor_of(view)->side = A;
	else
		replan(view, supervisor->side);
}

/* The list always shows what is sent, so a filter changes the plan and never just hides rows. */
static void restore_apply_filter(struct view *view)
{
	const struct supervisor *supervisor = supervisor_of(view);

	if (supervisor->replay || supervisor->filter == session_filter(view->session))
		return;
	if (supervisor->runner || supervisor->outcome)
		app_say(view->app, CHANGED,
			"This restore keeps its list; the filter applies to the next one.");
	else
		replan(view, supervisor->side);
}

static void restore_clear(struct view *view)
{
	struct restore_state *state = view->state;

	supervisor_clear(&state->supervisor);
	g_free(state->command);
}

static size_t restore_row_count(const struct view *view)
{
	const struct supervisor *supervisor = supervisor_of(view);

	if (supervisor->replay)
		return replay_plan_moves(supervisor->replay);
	return supervisor->plan ? supervisor->plan->count : 0;
}

/* A replay takes the cursor along with each frame, and after its last leaves it there. */
static void follow(struct view *view)
{
	struct restore_state *state = view->state;
	const struct supervisor *supervisor = &state->supervisor;
	size_t next = supervisor->report.progress.next;

	if (next == state->followed)
		return;
	state->followed = next;
	if (supervisor->replay)
		view_go_to(view, MIN(next, restore_row_count(view) - 1));
	else
		view_go_to(view, plan_count_before(supervisor->plan, next));
	view->centre = false;
}

static bool restore_update(struct view *view)
{
	struct restore_state *state = view->state;
	struct supervisor *supervisor = &state->supervisor;
	bool armed = supervisor->runner != NULL;
	size_t row;

	if (view->stale && !armed)
		return false;
	supervisor_update(supervisor);
	/* The rows of a replay do not depend on the sides that it has just changed. */
	if (armed && view->stale) {
		view->stale = false;
		view->anchor = (struct anchor){0};
		state->wanted = NO_ROW;
	}
	if (armed)
		follow(view);
	row = view_row(view);
	if (row != NO_ROW && !is_frame(view, row) && !supervisor->report.running &&
	    plan_index_at(supervisor->plan, row) != state->wanted)
		read_command(view, plan_index_at(supervisor->plan, row));
	return supervisor->report.working;
}

static const char *restore_busy(const struct view *view)
{
	struct restore_state *state = view->state;

	g_snprintf(state->busy, sizeof(state->busy),
		   "A %s is under way, and %s in its view stops it.",
		   supervisor_subject(&state->supervisor), KEY_FOR(RESTORE, STOP));
	return state->supervisor.runner && !state->supervisor.showing_frame ? state->busy : NULL;
}

static struct row_entity restore_entity(const struct view *view, size_t row)
{
	const struct supervisor *supervisor = supervisor_of(view);
	size_t index;

	if (is_frame(view, row))
		return NO_ENTITY;
	index = plan_index_at(supervisor->plan, row);
	/* The session may have only a selection of the plan's fork, or a later frame. */
	if (supervisor->replay || session_fork(view->session, supervisor->side)->whole)
		return session_find(view->session, supervisor->side,
				    supervisor->plan->fork->records[index].uuid);
	return session_entity(view->session, supervisor->side, index);
}

static void restore_row_text(const struct view *view, size_t row, GString *out)
{
	if (!is_frame(view, row) && supervisor_of(view)->replies[row])
		g_string_append(out, supervisor_of(view)->replies[row]);
}

static bool restore_differs(const struct view *view, size_t row)
{
	size_t frame = restore_frame_of_row(supervisor_of(view), row);
	enum summon_state state;

	if (frame != NO_ROW)
		return restore_frame_failed(supervisor_of(view), frame);
	state = supervisor_of(view)->states[row];
	return state == SUMMON_SKIPPED || state == SUMMON_REFUSED || state == SUMMON_UNKNOWN ||
	       state == SUMMON_ABSENT || state == SUMMON_UNMOUNTED;
}

static char *restore_copy(const struct view *view, size_t row)
{
	const struct restore_state *state = view->state;
	bool read = !is_frame(view, row) &&
		    state->wanted == plan_index_at(state->supervisor.plan, row) &&
		    !state->unreadable;

	return read && state->command && *state->command ? g_strdup(state->command) : NULL;
}

static bool is_stalled(const struct supervisor *supervisor)
{
	return supervisor->runner && supervisor->report.progress.phase == RESTORE_STALLED;
}

static const enum action *restore_hints(const struct view *view)
{
	static const enum action idle[] = {ACTION_SWITCH_SIDE, ACTION_ARM, ACTION_BREAKPOINT,
					   ACTION_OPTIONS,     ACTION_LOG, ACTION_NONE};
	static const enum action armed[] = {ACTION_STEP, ACTION_RUN,  ACTION_BREAKPOINT,
					    ACTION_SKIP, ACTION_STOP, ACTION_NONE};
	static const enum action stalled[] = {ACTION_RETRY, ACTION_SKIP, ACTION_STOP, ACTION_NONE};
	static const enum action over[] = {ACTION_OPEN_LIVE, ACTION_LOG, ACTION_ARM, ACTION_CONSOLE,
					   ACTION_NONE};
	static const enum action of_frame[] = {ACTION_SWITCH_SIDE, ACTION_ARM_REPLAY, ACTION_ARM,
					       ACTION_OPTIONS,	   ACTION_LOG,	      ACTION_NONE};
	static const enum action replaying[] = {ACTION_STEP, ACTION_RUN, ACTION_BREAKPOINT,
						ACTION_STOP, ACTION_NONE};
	static const enum action replay_stalled[] = {ACTION_RETRY, ACTION_STOP, ACTION_NONE};
	static const enum action replayed[] = {ACTION_OPEN_LIVE, ACTION_LOG, ACTION_ARM_REPLAY,
					       ACTION_CONSOLE, ACTION_NONE};
	const struct supervisor *supervisor = supervisor_of(view);

	if (supervisor->replay && supervisor->runner)
		return is_stalled(supervisor) ? replay_stalled : replaying;
	if (supervisor->replay && supervisor->outcome)
		return replayed + !supervisor->frame;
	if (!supervisor->runner && !supervisor->outcome &&
	    replay_is_frame(session_fork(view->session, supervisor->side)))
		return of_frame + !session_fork(view->session, B);
	if (supervisor->runner)
		return is_stalled(supervisor) ? stalled : armed;
	return supervisor->outcome ? over + !supervisor->outcome->check
				   : idle + !session_fork(view->session, B);
}

/* Handles the actions that are allowed only while nothing is armed. */
static void configure(struct view *view, enum action action)
{
	struct app *app = view->app;
	struct supervisor *supervisor = supervisor_of(view);

	if (supervisor->runner)
		app_say(app, CHANGED, "%s", restore_busy(view));
	else if (action == ACTION_ARM)
		supervisor_arm(supervisor);
	else if (action == ACTION_ARM_REPLAY)
		supervisor_arm_replay(supervisor);
	else if (session_fork(view->session, B))
		replan(view, !supervisor->side);
	else
		app_say(app, PLAIN, "There is only one fork.");
}

static void command(struct view *view, enum action action)
{
	struct supervisor *supervisor = supervisor_of(view);
	bool stalled = is_stalled(supervisor);

	if (!supervisor->runner)
		app_say(view->app, CHANGED, "Nothing is sent until the restore is armed: press %s.",
			KEY_FOR(RESTORE, ARM));
	else if (action == ACTION_STOP)
		runner_stop(supervisor->runner);
	else if (supervisor->replay &&
		 (action == ACTION_SKIP || (stalled && action != ACTION_RETRY)))
		app_say(view->app, CHANGED,
			"A replay can leave nothing out: %s retries a failure, and %s stops.",
			KEY_FOR(RESTORE, RETRY), KEY_FOR(RESTORE, STOP));
	else if (action == ACTION_SKIP)
		runner_ask(supervisor->runner, RUNNER_SKIP);
	else if (stalled && action != ACTION_RETRY)
		app_say(view->app, CHANGED,
			"A command failed: %s retries it, %s skips it and %s stops.",
			KEY_FOR(RESTORE, RETRY), KEY_FOR(RESTORE, SKIP), KEY_FOR(RESTORE, STOP));
	else if (!stalled && action == ACTION_RETRY)
		app_say(view->app, CHANGED, "No command has failed.");
	else if (action == ACTION_RUN)
		runner_toggle(supervisor->runner);
	else
		runner_ask(supervisor->runner, stalled ? RUNNER_RETRY : RUNNER_STEP);
}

static void toggle_breakpoint(struct view *view, size_t row)
{
	struct supervisor *supervisor = supervisor_of(view);
	size_t index = is_frame(view, row) ? row : plan_index_at(supervisor->plan, row);

	if (!is_frame(view, row) && plan_is_carried(supervisor->plan, index))
		app_say(view->app, CHANGED,
			"This rider has no command of its own; break at its vehicle.");
	else
		supervisor_toggle_breakpoint(supervisor, index);
}

static void open_live(struct view *view)
{
	const struct restore_outcome *outcome = supervisor_of(view)->outcome;

	if (supervisor_of(view)->frame) {
		app_show(view->app, &overview_view);
		app_say(view->app, PLAIN, "A is the recorded frame, and B the live one.");
		return;
	}
	if (!outcome || !outcome->check) {
		app_say(view->app, PLAIN,
			"There is no live snapshot yet: a restore ends with one.");
		return;
	}
	session_swap(view->session, NULL, outcome->check->comparison, KEEP_TAB);
	app_show(view->app, &overview_view);
	app_say(view->app, PLAIN, "A is the fork that was restored, and B the live snapshot.");
}

static bool restore_act(struct view *view, enum action action)
{
	switch (action) {
	case ACTION_ARM:
	case ACTION_ARM_REPLAY:
	case ACTION_SWITCH_SIDE:
		configure(view, action);
		return true;
	case ACTION_STEP:
	case ACTION_RUN:
	case ACTION_SKIP:
	case ACTION_RETRY:
	case ACTION_STOP:
		command(view, action);
		return true;
	case ACTION_BREAKPOINT:
		if (view_row(view) != NO_ROW)
			toggle_breakpoint(view, view_row(view));
		return true;
	case ACTION_LOG:
		page_open(view->app, &messages_page, supervisor_of(view)->notes);
		return true;
	case ACTION_OPEN_LIVE:
		open_live(view);
		return true;
	default:
		return false;
	}
}

const struct view_ops restore_view = {
	.title = "Restore",
	.key = TAB_RESTORE,
	.scope = SCOPE_RESTORE,
	.state_size = sizeof(struct restore_state),
	.reset = restore_reset,
	.clear = restore_clear,
	.apply_filter = restore_apply_filter,
	.update = restore_update,
	.busy = restore_busy,
	.row_count = restore_row_count,
	.entity = restore_entity,
	.row_text = restore_row_text,
	.differs = restore_differs,
	.draw = restore_draw,
	.draw_row = restore_draw_row,
	.hints = restore_hints,
	.act = restore_act,
	.copy = restore_copy,
};
