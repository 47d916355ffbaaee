#include "ui/restore/runner.h"

struct runner {
	struct restore *restore; /* one of these two is set */
	struct replay *replay;
	const struct restore_progress *progress;
	struct bridge *bridge;
	struct jobs *jobs;
	struct task task;
	GThread *thread;

	GMutex events_lock; /* guards report.events, which also grows while `lock` is held */
	GMutex lock;	    /* guards all that follows */
	GCond changed;
	GQueue requests;
	GHashTable *breakpoints;
	bool resuming; /* the run starts here, so a breakpoint here does not hold it */
	bool stopping;
	struct runner_report report;
};

static void event_clear(void *event)
{
	g_free((char *)((struct restore_event *)event)->text);
}

static GArray *events_new(void)
{
	GArray *events = g_array_new(FALSE, FALSE, sizeof(struct restore_event));

	g_array_set_clear_func(events, event_clear);
	return events;
}

static void observe(const struct restore_event *event, void *data)
{
	struct runner *runner = data;
	struct restore_event copy = *event;

	copy.text = g_strdup(event->text);
	g_mutex_lock(&runner->events_lock);
	g_array_append_val(runner->report.events, copy);
	g_mutex_unlock(&runner->events_lock);
}

static void pause_at_breakpoint(struct runner *runner, size_t next)
{
	if (runner->report.running && !runner->resuming &&
	    g_hash_table_contains(runner->breakpoints, GSIZE_TO_POINTER(next))) {
		runner->report.running = false;
		runner->report.at_breakpoint = true;
	}
}

/* A replay with a record left out could not reproduce anything, so it is never skipped. */
static void carry_out(struct runner *runner, enum runner_request request)
{
	if (request == RUNNER_SKIP && runner->restore)
		restore_skip(runner->restore);
	else if (request == RUNNER_RETRY && runner->restore)
		restore_retry(runner->restore);
	else if (request == RUNNER_RETRY)
		replay_retry(runner->replay);
}

static void note_frame(struct runner *runner)
{
	struct comparison *frame = runner->replay ? replay_take_frame(runner->replay) : NULL;

	if (!frame)
		return;
	g_clear_pointer(&runner->report.frame, comparison_unref);
	runner->report.frame = frame;
}

/* Carries out requests until the machine has a step to take. The caller holds the lock. */
static void await_step(struct runner *runner)
{
	const struct restore_progress *progress = runner->progress;

	while (progress->phase == RESTORE_READY || progress->phase == RESTORE_STALLED) {
		bool ready = progress->phase == RESTORE_READY;

		runner->report.progress = *progress;
		pause_at_breakpoint(runner, progress->next);
		if (runner->stopping && runner->replay) {
			replay_stop(runner->replay);
		} else if (runner->stopping) {
			restore_stop(runner->restore);
		} else if (runner->requests.length) {
			enum runner_request request =
				GPOINTER_TO_INT(g_queue_pop_head(&runner->requests));

			carry_out(runner, request);
			if (request == (ready ? RUNNER_STEP : RUNNER_RETRY))
				return;
		} else if (runner->report.running && ready) {
			return;
		} else {
			runner->report.running = runner->report.working = false;
			jobs_wake(runner->jobs);
			g_cond_wait(&runner->changed, &runner->lock);
		}
	}
}

static void *runner_main(void *data)
{
	struct runner *runner = data;
	const struct restore_progress *progress = runner->progress;

	g_mutex_lock(&runner->lock);
	while (await_step(runner), progress->phase != RESTORE_FINISHED) {
		bool sending = progress->phase == RESTORE_READY;
		gint64 start = g_get_monotonic_time();

		runner->report.progress = *progress;
		runner->report.working = true;
		runner->resuming = false;
		g_mutex_unlock(&runner->lock);
		if (runner->replay)
			replay_step(runner->replay, &runner->task);
		else
			restore_step(runner->restore, &runner->task);
		g_mutex_lock(&runner->lock);
		note_frame(runner);
		if (sending)
			runner->report.sending_time += g_get_monotonic_time() - start;
		/* Keys pressed before a failure are no answer to it. */
		if (progress->phase == RESTORE_STALLED)
			g_queue_clear(&runner->requests);
	}
	runner->report.progress = *progress;
	runner->report.running = runner->report.working = false;
	runner->report.outcome = runner->replay ? replay_take_outcome(runner->replay)
						: restore_take_outcome(runner->restore);
	g_mutex_unlock(&runner->lock);
	jobs_wake(runner->jobs);
	return NULL;
}

static struct runner *start(struct runner *runner, struct bridge *bridge, struct jobs *jobs)
{
	runner->bridge = bridge;
	runner->jobs = jobs;
	runner->breakpoints = g_hash_table_new(NULL, NULL);
	runner->report = (struct runner_report){
		.events = events_new(), .progress = *runner->progress, .working = true};
	g_mutex_init(&runner->lock);
	g_mutex_init(&runner->events_lock);
	g_cond_init(&runner->changed);
	runner->thread = g_thread_new("restore", runner_main, runner);
	return runner;
}

struct runner *runner_new(struct plan *plan, struct bridge *bridge,
			  const struct restore_options *options, struct jobs *jobs)
{
	struct runner *runner = g_new0(struct runner, 1);

	runner->restore = restore_new(plan, bridge, options, observe, runner);
	runner->progress = restore_progress(runner->restore);
	return start(runner, bridge, jobs);
}

struct runner *runner_new_replay(struct replay_plan *plan, struct bridge *bridge,
				 const struct replay_options *options, struct jobs *jobs)
{
	struct runner *runner = g_new0(struct runner, 1);

	runner->replay = replay_new(plan, bridge, options, observe, runner);
	runner->progress = replay_progress(runner->replay);
	return start(runner, bridge, jobs);
}

struct restore_outcome *runner_free(struct runner *runner)
{
	struct restore_outcome *outcome;

	runner_stop(runner);
	g_thread_join(runner->thread);
	outcome = runner->report.outcome;
	g_clear_pointer(&runner->report.frame, comparison_unref);
	restore_free(runner->restore);
	replay_free(runner->replay);
	bridge_free(runner->bridge);
	g_array_unref(runner->report.events);
	g_hash_table_unref(runner->breakpoints);
	g_queue_clear(&runner->requests);
	g_mutex_clear(&runner->lock);
	g_mutex_clear(&runner->events_lock);
	g_cond_clear(&runner->changed);
	g_free(runner);
	return outcome;
}

/* Ends a change that was made under the lock. */
static void signal_and_unlock(struct runner *runner)
{
	runner->report.working = runner->report.progress.phase != RESTORE_FINISHED;
	g_cond_signal(&runner->changed);
	g_mutex_unlock(&runner->lock);
}

void runner_ask(struct runner *runner, enum runner_request request)
{
	g_mutex_lock(&runner->lock);
	runner->report.running = false;
	g_queue_push_tail(&runner->requests, GINT_TO_POINTER(request));
	signal_and_unlock(runner);
}

void runner_toggle(struct runner *runner)
{
	g_mutex_lock(&runner->lock);
	runner->report.running = !runner->report.running;
	runner->resuming = !runner->report.working;
	signal_and_unlock(runner);
}

void runner_stop(struct runner *runner)
{
	g_mutex_lock(&runner->lock);
	runner->stopping = true;
	/* Only a request that is under way needs cutting short. */
	if (runner->report.working)
		runner->task.cancelled = true;
	signal_and_unlock(runner);
}

void runner_set_breakpoint(struct runner *runner, size_t index, bool set)
{
	g_mutex_lock(&runner->lock);
	if (set)
		g_hash_table_add(runner->breakpoints, GSIZE_TO_POINTER(index));
	else
		g_hash_table_remove(runner->breakpoints, GSIZE_TO_POINTER(index));
	g_mutex_unlock(&runner->lock);
}

const struct divergence *runner_divergence(const struct runner *runner)
{
	return replay_divergence(runner->replay);
}

struct runner_report runner_take_report(struct runner *runner)
{
	struct runner_report report;

	g_mutex_lock(&runner->lock);
	g_mutex_lock(&runner->events_lock);
	report = runner->report;
	runner->report.events = events_new();
	g_mutex_unlock(&runner->events_lock);
	runner->report.outcome = NULL;
	runner->report.frame = NULL;
	runner->report.at_breakpoint = false;
	g_mutex_unlock(&runner->lock);
	return report;
}
