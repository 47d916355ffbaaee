#include "cli/apply.h"

#include "base/json.h"
#include "cli/report/live_verdict.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "cli/signals.h"

static const struct {
	const char *name; /* in JSON */
	enum exit_status status;
} verdicts[] = {
	[RESTORE_PROVED] = {"restored", EXIT_YES},
	[RESTORE_FAILED] = {"failed", EXIT_FINDING},
	[RESTORE_REFUSED] = {"refused", EXIT_FINDING},
	[RESTORE_UNVERIFIED] = {"unverified", EXIT_COULD_NOT_TELL},
	[RESTORE_BROKEN] = {"error", EXIT_COULD_NOT_TELL},
	[RESTORE_STOPPED] = {"interrupted", EXIT_INTERRUPTED},
};

static const char *const guard_states[] = {
	[GUARD_PENDING] = "pending",
	[GUARD_PASSED] = "passed",
	[GUARD_WARNED] = "warned",
	[GUARD_FAILED] = "failed",
};

struct watcher {
	const struct fork *fork;
	struct progress bar;
	json_object *report; /* NULL unless JSON was asked for */
	bool own_lab;	     /* the world and its snapshots go when this process ends */
	size_t sent, verified, riders, present;
};

static void watch_failure(struct watcher *watcher, const struct restore_event *event)
{
	g_autofree char *reason = g_strdelimit(g_strdup(event->text), "\n", ' ');
	json_object *failure;

	progress_hide(&watcher->bar);
	say_warning("index %zu (%s %s): %s", event->index, fork_type(watcher->fork, event->index),
		    FORK_UUID(watcher->fork, event->index), reason);
	if (!watcher->report)
		return;
	failure = json_object_new_object();
	json_set_integer(failure, "index", (int64_t)event->index);
	json_set_string(failure, "uuid", FORK_UUID(watcher->fork, event->index));
	json_set_string(failure, "reason", event->text);
	json_set_bool(failure, "mayHaveRun", event->state != SUMMON_REFUSED);
	json_object_array_add(json_get(watcher->report, "failed", json_type_array), failure);
}

static void describe_guard(json_object *report, enum guard guard, enum guard_state state,
			   const char *text)
{
	json_object *entry =
		json_set_object(json_get(report, "guards", json_type_object), guard_title(guard));

	json_set_string(entry, "state", guard_states[state]);
	json_set_string(entry, "text", text);
}

static void watch_warning(struct watcher *watcher, const char *text)
{
	say_warning("%s", text);
	if (watcher->report)
		json_object_array_add(json_get(watcher->report, "warnings", json_type_array),
				      json_object_new_string(text));
}

/* A failure is left to the summary. */
static void watch_guard(struct watcher *watcher, const struct restore_event *event)
{
	if (watcher->report)
		describe_guard(watcher->report, event->guard, event->guard_state, event->text);
	if (event->guard_state == GUARD_WARNED)
		watch_warning(watcher, event->text);
	else if (event->guard_state == GUARD_PASSED)
		say_aside("%s: %s", guard_title(event->guard), event->text);
}

static void watch(const struct restore_event *event, void *data)
{
	struct watcher *watcher = data;

	if (event->kind == RESTORE_RECORD) {
		watcher->sent += event->state == SUMMON_SENT;
		watcher->verified += event->state == SUMMON_VERIFIED;
		watcher->present += event->state == SUMMON_PRESENT;
		watcher->riders += event->state == SUMMON_RIDER;
		if (event->state == SUMMON_REFUSED || event->state == SUMMON_UNKNOWN ||
		    (event->state == SUMMON_UNMOUNTED && event->text))
			watch_failure(watcher, event);
		return;
	}
	progress_hide(&watcher->bar);
	if (event->kind == RESTORE_GUARD)
		watch_guard(watcher, event);
	else if (event->kind == RESTORE_WARNING)
		watch_warning(watcher, event->text);
	else
		say_aside("%s", event->text);
}

/* Nobody is there to retry or skip, so a stall ends the run. */
static void run_to_the_end(struct restore *restore, struct progress *bar, struct task *task)
{
	const struct restore_progress *progress = restore_progress(restore);

	while (progress->phase != RESTORE_FINISHED) {
		enum restore_phase before = progress->phase;

		restore_step(restore, task);
		if (before == RESTORE_PREPARING)
			*bar = progress_begin("summoned", progress->total);
		if (before == RESTORE_READY || progress->phase == RESTORE_READY)
			progress_update(bar, progress->done);
		if (progress->phase == RESTORE_STALLED)
			restore_stop(restore);
	}
	progress_hide(bar);
}

static const char *snapshot_dir(const struct restore_outcome *outcome,
				const struct watcher *watcher)
{
	return outcome->check && !watcher->own_lab ? outcome->check->comparison->b->dir : NULL;
}

static void print_outcome(const struct restore_outcome *outcome, const struct watcher *watcher)
{
	for (guint i = 0; i < outcome->absent->len && !output_failed(); i++) {
		uint32_t index = g_array_index(outcome->absent, uint32_t, i);

		say("absent: index %u (%s %s)", index, fork_type(watcher->fork, index),
		    FORK_UUID(watcher->fork, index));
	}
	if (outcome->verdict == RESTORE_PROVED)
		say("%s", outcome->summary);
	else
		complain("%s", outcome->summary);
	if (watcher->riders)
		say("riders: %zu skipped (a rider comes back inside its vehicle)", watcher->riders);
	if (snapshot_dir(outcome, watcher))
		say("snapshot: %s", snapshot_dir(outcome, watcher));
	for (guint i = 0; i < outcome->notes->len; i++)
		say("note: %s", (char *)outcome->notes->pdata[i]);
	if (outcome->check_result)
		say("check: %s%s", outcome->check_result,
		    outcome->check->match || watcher->own_lab ? "" : " (`mcfork check` shows how)");
	verdict_print(outcome->result, outcome->rehearsal);
}

static void describe_outcome(const struct restore_outcome *outcome, const struct watcher *watcher,
			     size_t next)
{
	json_object *report = watcher->report, *absent = json_set_array(report, "absent");

	for (guint i = 0; i < outcome->absent->len; i++)
		json_object_array_add(
			absent, json_object_new_int64(g_array_index(outcome->absent, uint32_t, i)));
	json_set_string(report, "verdict", verdicts[outcome->verdict].name);
	json_set_string(report, "result", outcome->result);
	json_set_string(report, "summary", outcome->summary);
	json_set_integer(report, "next", (int64_t)next);
	json_set_integer(report, "sent", (int64_t)watcher->sent);
	json_set_integer(report, "present", (int64_t)watcher->present);
	json_set_integer(report, "verified", (int64_t)watcher->verified);
	json_set_string(report, "snapshot", snapshot_dir(outcome, watcher));
	json_set(report, "match",
		 outcome->check ? json_object_new_boolean(outcome->check->match) : NULL);
	verdict_describe(report, outcome->notes, outcome->rehearsal);
}

static void warn_of_lab(const char *line, void *data G_GNUC_UNUSED)
{
	say_warning("lab: %s", line);
}

/* With --lab this starts a lab, which must outlive the bridge. */
static struct bridge *open_bridge(const struct flags *flags, struct lab **lab, GError **error)
{
	struct bridge_options where;

	if (flags->lab) {
		*lab = lab_new(&(struct lab_options){.warn = warn_of_lab}, error);
		if (!*lab)
			return NULL;
		lab_start(*lab);
	}
	where = flags_bridge(flags, *lab);
	return bridge_new(&where, error);
}

int apply_plan(struct plan *plan, const struct invocation *call, json_object *report,
	       GError **error)
{
	struct watcher watcher = {.fork = plan->fork, .report = report, .own_lab = call->flags.lab};
	g_autoptr(lab_t) lab = NULL;
	g_autoptr(bridge_t) bridge = open_bridge(&call->flags, &lab, error);
	struct restore_options options = flags_restore(&call->flags, lab);
	g_autoptr(restore_t) restore = NULL;
	struct restore_outcome *outcome;
	int status;

	if (!bridge)
		return EXIT_COULD_NOT_TELL;
	if (report) {
		json_set_array(report, "failed");
		json_set_object(report, "guards");
		for (int guard = 0; guard < GUARD_COUNT; guard++)
			describe_guard(report, guard, GUARD_PENDING, NULL);
	}
	if (lab && call->flags.expect_world_dir)
		watch_warning(&watcher, "the built-in lab is a new and empty world of its own, so "
					"--expect-world-dir is left out of the rehearsal");
	/* A second signal would end the process with the game still frozen. */
	if (options.freeze)
		signals_outlast();
	restore = restore_new(plan, bridge, &options, watch, &watcher);
	run_to_the_end(restore, &watcher.bar, call->task);
	outcome = restore_take_outcome(restore);
	if (report)
		describe_outcome(outcome, &watcher, restore_progress(restore)->next);
	else
		print_outcome(outcome, &watcher);
	status = verdicts[outcome->verdict].status;
	restore_outcome_free(outcome);
	return status;
}
