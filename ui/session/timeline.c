#include "ui/session/timeline.h"

#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "base/text.h"
#include "run/population.h"
#include "run/run_verdict.h"

/* A job hands over what it has found after this long. */
#define SLICE_MICROSECONDS 150000

/* The data of the jobs that read. While one runs, the event loop leaves all of this alone. */
struct run_scan {
	struct run_folder *runs[2];
	struct divergence *divergence; /* of two runs, or NULL */
	struct population *population; /* of one run, or NULL */
	bool refresh;		       /* the runs are to be listed again first */
	bool had_parted;
	gint64 deadline;
	bool paused; /* the slice ended before the runs did */
};

static void scan_clear(void *data)
{
	struct run_scan *scan = data;

	run_unref(scan->runs[A]);
	run_unref(scan->runs[B]);
	divergence_free(scan->divergence);
	population_free(scan->population);
}

static void scan_unref(void *scan)
{
	g_rc_box_release_full(scan, scan_clear);
}

static bool any_unfinished(struct run_folder *const runs[2])
{
	return run_is_unfinished(runs[A]) || (runs[B] && run_is_unfinished(runs[B]));
}

/* The step where the runs part ends a slice, so that it shows at once. */
static bool slice_continues(const struct divergence *divergence, void *data)
{
	struct run_scan *scan = data;
	bool just_parted = divergence && !scan->had_parted && divergence->first_step != NO_STEP;

	scan->paused = scan->paused || just_parted || g_get_monotonic_time() > scan->deadline;
	return !scan->paused;
}

static bool refresh_runs(struct run_scan *scan, struct task *task, GError **error)
{
	for (int side = A; side <= B && scan->runs[side]; side++) {
		struct run_folder *fresh;

		if (!scan->runs[side]->recorded)
			continue;
		fresh = run_refresh(scan->runs[side], task, error);
		if (!fresh)
			return false;
		run_unref(scan->runs[side]);
		scan->runs[side] = fresh;
	}
	return true;
}

static bool count_population(struct run_scan *scan, struct task *task, GError **error)
{
	const struct run_folder *run = scan->runs[A];

	for (size_t i = scan->population->steps->len; i < run->count && !scan->paused; i++) {
		if (!population_add(scan->population, &run->frames[i], task, error))
			return false;
		slice_continues(NULL, scan);
	}
	return true;
}

static bool scan_work(void *data, struct task *task, GError **error)
{
	struct run_scan *scan = data;

	if (scan->refresh && !refresh_runs(scan, task, error))
		return false;
	scan->paused = false;
	scan->deadline = g_get_monotonic_time() + SLICE_MICROSECONDS;
	if (scan->population)
		return count_population(scan, task, error);
	scan->had_parted = scan->divergence->first_step != NO_STEP;
	return divergence_add_runs(scan->divergence, scan->runs[A], scan->runs[B],
				   any_unfinished(scan->runs), slice_continues, scan, task, error);
}

G_GNUC_PRINTF(4, 5)
static void set_verdict(struct timeline *timeline, enum diff_result result, const char *brief,
			const char *format, ...)
{
	va_list args;

	g_free(timeline->brief);
	g_free(timeline->sentence);
	timeline->result = result;
	timeline->brief = g_strdup(brief);
	va_start(args, format);
	timeline->sentence = g_strdup_vprintf(format, args);
	va_end(args);
}

static void judge_one_run(struct timeline *timeline)
{
	const GPtrArray *listed = timeline->runs[A]->faults;
	const GPtrArray *faults = listed->len ? listed : timeline->scan->population->faults;
	size_t count = timeline->runs[A]->count;

	if (faults->len)
		set_verdict(timeline, DIFF_INVALID, "INVALID", "%s", (char *)faults->pdata[0]);
	else if (timeline->reading)
		set_verdict(timeline, DIFF_UNDECIDED, "READING", "%zu %s", count,
			    text_plural(count, "frame", "frames"));
	else
		set_verdict(timeline, DIFF_IDENTICAL, "VALID", "%zu valid %s", count,
			    text_plural(count, "frame", "frames"));
}

/* Runs are identical only when all of both has been compared, and neither can still grow. */
static void judge_two_runs(struct timeline *timeline)
{
	const struct divergence *divergence = timeline->scan->divergence;
	g_autoptr(run_verdict_t) verdict = run_verdict_new(divergence);
	bool same = verdict->result == DIFF_IDENTICAL;
	const char *qualifier = verdict->line + strlen(verdict->word);

	if (timeline->reading && (same || verdict->result == DIFF_UNDECIDED))
		set_verdict(timeline, DIFF_UNDECIDED, "COMPARING", "No difference so far");
	else if (same && timeline_is_unfinished(timeline))
		set_verdict(timeline, DIFF_UNDECIDED, "SAME SO FAR",
			    "The same up to step %" G_GINT64_FORMAT ", but a run is unfinished%s",
			    timeline_last_step(timeline), qualifier);
	else
		set_verdict(timeline, verdict->result, verdict->brief, "%s%s", verdict->sentence,
			    qualifier);
}

static void append_new(GArray *known, const GArray *all)
{
	size_t size = g_array_get_element_size(known);

	if (all->len > known->len)
		g_array_append_vals(known, all->data + known->len * size, all->len - known->len);
}

static void take_runs(struct timeline *timeline, struct run_folder *const runs[2])
{
	g_autoptr(GArray) steps = timeline_shared_steps(runs[A], runs[B]);

	/* If the frames have been deleted, the old listing still names the one on the screen. */
	if (!steps->len)
		return;
	for (int side = A; side <= B && runs[side]; side++) {
		run_unref(timeline->runs[side]);
		timeline->runs[side] = run_ref(runs[side]);
	}
	g_clear_pointer(&timeline->steps, g_array_unref);
	timeline->steps = g_steal_pointer(&steps);
}

static void take_divergence(struct timeline *timeline, const struct divergence *divergence)
{
	append_new(timeline->results, divergence->steps);
	append_new(timeline->entries, divergence->spread);
	timeline->parting_step = divergence->first_step;
	g_clear_pointer(&timeline->pairing, g_hash_table_unref);
	if (divergence->pairing)
		timeline->pairing = g_hash_table_ref(divergence->pairing);
	judge_two_runs(timeline);
}

static void scan_done(void *owner, void *data, const GError *error)
{
	struct timeline *timeline = owner;
	const struct run_scan *scan = data;

	timeline->reading = scan->paused && !error;
	if (scan->refresh)
		take_runs(timeline, scan->runs);
	if (scan->divergence) {
		take_divergence(timeline, scan->divergence);
	} else {
		append_new(timeline->results, scan->population->steps);
		append_new(timeline->entries, scan->population->events);
		judge_one_run(timeline);
	}
	if (error) {
		set_verdict(timeline, DIFF_INCOMPLETE, "INCOMPLETE", "%s", error->message);
		timeline->failed = true;
	}
}

static const struct job_ops scan_job = {.work = scan_work, .done = scan_done, .free = scan_unref};

void timeline_update(struct timeline *timeline)
{
	char events[4096];

	while (read(timeline->watch, events, sizeof(events)) > 0)
		timeline->outdated = true;
	if (timeline->failed || !(timeline->reading || timeline->outdated) ||
	    jobs_running(timeline->jobs, &scan_job))
		return;
	timeline->scan->refresh = timeline->outdated;
	timeline->outdated = false;
	jobs_start(timeline->jobs, &scan_job, timeline, g_rc_box_acquire(timeline->scan));
}

void timeline_read(struct timeline *timeline, const struct diff_options *options)
{
	struct run_scan *scan = g_rc_box_new0(struct run_scan);

	jobs_cancel_owned(timeline->jobs, timeline);
	for (int side = A; side <= B && timeline->runs[side]; side++)
		scan->runs[side] = run_ref(timeline->runs[side]);
	if (scan->runs[B])
		scan->divergence = divergence_new(options);
	else
		scan->population = population_new(options->compare.select);
	g_array_set_size(timeline->results, 0);
	g_array_set_size(timeline->entries, 0);
	g_clear_pointer(&timeline->pairing, g_hash_table_unref);
	g_clear_pointer(&timeline->scan, scan_unref);
	timeline->scan = scan;
	timeline->parting_step = NO_STEP;
	timeline->reading = true;
	timeline->failed = false;
	/* A frame may have arrived between the listing and now. */
	timeline->outdated = timeline_is_unfinished(timeline);
	set_verdict(timeline, DIFF_UNDECIDED, scan->runs[B] ? "COMPARING" : "READING", "%s", "");
}

struct timeline *timeline_new(struct jobs *jobs, struct run_folder *a, struct run_folder *b)
{
	struct timeline timeline = {
		.results = g_array_new(FALSE, FALSE, sizeof(struct step_result)),
		.entries = g_array_new(FALSE, FALSE, sizeof(struct spread_entry)),
		.jobs = jobs,
		.watch = -1,
	};

	take_runs(&timeline, (struct run_folder *[]){a, b});
	if (timeline_is_unfinished(&timeline))
		timeline.watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	/* A recording gives each frame its name when it is whole. */
	for (int side = A; side <= B && timeline.runs[side] && timeline.watch >= 0; side++)
		inotify_add_watch(timeline.watch, timeline.runs[side]->dir, IN_MOVED_TO);
	return g_memdup2(&timeline, sizeof(timeline));
}

void timeline_free(struct timeline *timeline)
{
	jobs_cancel_owned(timeline->jobs, timeline);
	run_unref(timeline->runs[A]);
	run_unref(timeline->runs[B]);
	g_array_unref(timeline->steps);
	g_array_unref(timeline->results);
	g_array_unref(timeline->entries);
	g_clear_pointer(&timeline->pairing, g_hash_table_unref);
	g_clear_pointer(&timeline->scan, scan_unref);
	g_free(timeline->brief);
	g_free(timeline->sentence);
	if (timeline->watch >= 0)
		close(timeline->watch);
	g_free(timeline);
}

int timeline_fd(const struct timeline *timeline)
{
	return timeline->watch;
}

GArray *timeline_shared_steps(const struct run_folder *a, const struct run_folder *b)
{
	GArray *steps = g_array_new(FALSE, FALSE, sizeof(int64_t));

	for (size_t i = 0; i < a->count; i++)
		if (!b || run_find(b, a->frames[i].step))
			g_array_append_val(steps, a->frames[i].step);
	return steps;
}

int64_t timeline_step_at(const struct timeline *timeline, size_t place)
{
	return g_array_index(timeline->steps, int64_t, place);
}

size_t timeline_place(const struct timeline *timeline, int64_t step)
{
	size_t low = 0, high = timeline->steps->len - 1;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (timeline_step_at(timeline, middle) < step)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

int64_t timeline_last_step(const struct timeline *timeline)
{
	return timeline_step_at(timeline, timeline->steps->len - 1);
}

bool timeline_is_unfinished(const struct timeline *timeline)
{
	return any_unfinished(timeline->runs);
}
