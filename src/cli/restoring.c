#include "cli/restoring.h"

#include "base/json.h"
#include "cli/report/output.h"

static const char *const guard_states[] = {
	[GUARD_PENDING] = "pending",
	[GUARD_PASSED] = "passed",
	[GUARD_WARNED] = "warned",
	[GUARD_FAILED] = "failed",
};

static void on_failure(struct restoring *restoring, const struct restore_event *event)
{
	g_autofree char *reason = g_strdelimit(g_strdup(event->text), "\n", ' ');
	json_object *failure;

	progress_hide(&restoring->bar);
	say_warning("index %zu (%s %s): %s", event->index, fork_type(restoring->fork, event->index),
		    FORK_UUID(restoring->fork, event->index), reason);
	if (!restoring->report)
		return;
	failure = json_object_new_object();
	json_set_integer(failure, "index", (int64_t)event->index);
	json_set_string(failure, "uuid", FORK_UUID(restoring->fork, event->index));
	json_set_string(failure, "reason", event->text);
	json_set_bool(failure, "mayHaveRun", event->state != SUMMON_REFUSED);
	json_object_array_add(json_get(restoring->report, "failed", json_type_array), failure);
}

static void describe_guard(json_object *report, enum guard guard, enum guard_state state,
			   const char *text)
{
	json_object *entry =
		json_set_object(json_get(report, "guards", json_type_object), guard_title(guard));

	json_set_string(entry, "state", guard_states[state]);
	json_set_string(entry, "text", text);
}

static void on_warning(struct restoring *restoring, const char *text)
{
	say_warning("%s", text);
	if (restoring->report)
		json_object_array_add(json_get(restoring->report, "warnings", json_type_array),
				      json_object_new_string(text));
}

/* A guard that failed is reported by the summary instead. */
static void on_guard(struct restoring *restoring, const struct restore_event *event)
{
	if (restoring->report)
		describe_guard(restoring->report, event->guard, event->guard_state, event->text);
	if (event->guard_state == GUARD_WARNED)
		on_warning(restoring, event->text);
	else if (event->guard_state == GUARD_PASSED)
		say_aside("%s: %s", guard_title(event->guard), event->text);
}

void restoring_observe(const struct restore_event *event, void *data)
{
	struct restoring *restoring = data;

	if (event->kind == RESTORE_RECORD) {
		restoring->sent += event->state == SUMMON_SENT;
		restoring->verified += event->state == SUMMON_VERIFIED;
		restoring->present += event->state == SUMMON_PRESENT;
		restoring->riders += event->state == SUMMON_RIDER;
		if (event->state == SUMMON_REFUSED || event->state == SUMMON_UNKNOWN ||
		    (event->state == SUMMON_UNMOUNTED && event->text))
			on_failure(restoring, event);
		return;
	}
	progress_hide(&restoring->bar);
	if (event->kind == RESTORE_GUARD)
		on_guard(restoring, event);
	else if (event->kind == RESTORE_WARNING)
		on_warning(restoring, event->text);
	else
		say_aside("%s", event->text);
}

static void warn_of_lab(const char *line, void *data G_GNUC_UNUSED)
{
	say_warning("lab: %s", line);
}

struct bridge *restoring_open_bridge(const struct flags *flags, struct lab **lab, GError **error)
{
	struct bridge_options where;

	if (flags->lab) {
		*lab = lab_new(
			&(struct lab_options){.manifest = flags->manifest, .warn = warn_of_lab},
			error);
		if (!*lab)
			return NULL;
		lab_start(*lab);
	}
	where = flags_bridge(flags, *lab);
	return bridge_new(&where, error);
}

struct restoring restoring_begin(const struct plan *plan, const struct flags *flags,
				 json_object *report)
{
	struct restoring restoring = {.fork = plan->fork,
				      .chosen = plan->chosen,
				      .report = report,
				      .own_lab = flags->lab};

	if (report) {
		json_set_array(report, "failed");
		json_set_object(report, "guards");
		for (int guard = 0; guard < GUARD_COUNT; guard++)
			describe_guard(report, guard, GUARD_PENDING, NULL);
	}
	if (flags->lab && flags->expect_world_dir)
		on_warning(&restoring, "the built-in lab is a new and empty world of its own, so "
				       "--expect-world-dir is left out of the rehearsal");
	return restoring;
}

void restoring_print_absent(const struct restoring *restoring,
			    const struct restore_outcome *outcome)
{
	for (guint i = 0; i < outcome->absent->len && !output_failed(); i++) {
		uint32_t index = g_array_index(outcome->absent, uint32_t, i);

		say("absent: index %u (%s %s)", index, fork_type(restoring->fork, index),
		    FORK_UUID(restoring->fork, index));
	}
}

enum exit_status restoring_status(enum restore_verdict verdict)
{
	static const enum exit_status statuses[] = {
		[RESTORE_PROVED] = EXIT_YES,
		[RESTORE_FAILED] = EXIT_FINDING,
		[RESTORE_REFUSED] = EXIT_FINDING,
		[RESTORE_UNVERIFIED] = EXIT_COULD_NOT_TELL,
		[RESTORE_BROKEN] = EXIT_COULD_NOT_TELL,
		[RESTORE_STOPPED] = EXIT_INTERRUPTED,
	};

	return statuses[verdict];
}
