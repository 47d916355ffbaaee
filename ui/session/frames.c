#include "ui/session/frames.h"

#include "ui/session/state.h"

struct diff_options session_run_options(const struct session *session)
{
	return (struct diff_options){.compare = flags_compare(session->flags),
				     .dimension = session->flags->dimension,
				     .blocks = session->flags->blocks,
				     .no_blocks = session->flags->no_blocks};
}

void session_read_runs(struct session *session)
{
	struct diff_options options = session_run_options(session);

	session->readings++;
	timeline_read(session->timeline, &options);
}

void session_replace_runs(struct session *session, const struct loading *load)
{
	g_clear_pointer(&session->timeline, timeline_free);
	if (!load->runs[A])
		return;
	session->timeline = timeline_new(session->jobs, load->runs[A], load->runs[B]);
	session->wanted_step = load->step;
	session->last_step = timeline_last_step(session->timeline);
	session->outdated = false;
	session->seeks_parting = load->keep != KEEP_PLACES;
	session_read_runs(session);
}

static void frames_done(void *owner, void *data, const GError *error)
{
	struct session *session = owner;

	/* The wanted step stays on frames that cannot be read, so that the next key passes them. */
	if (error)
		session->listener->failed(session->owner, error);
	else if (!session_install(session, data))
		session->wanted_step = session->step;
}

static const struct job_ops frames_job = {
	.work = loading_open_frames, .done = frames_done, .free = loading_free};

/* Frames that are under way are shown first, so that a held key still moves the screen. */
static void load_wanted_frames(struct session *session)
{
	const struct timeline *timeline = session->timeline;
	struct loading load = {.options = flags_compare(session->flags), .keep = session->keep};

	if (!session->outdated || session_is_loading(session) ||
	    jobs_running(session->jobs, &frames_job))
		return;
	session->outdated = false;
	load.step = timeline_step_at(timeline, timeline_place(timeline, session->wanted_step));
	for (int side = A; side <= B && timeline->runs[side]; side++)
		load.runs[side] = run_ref(timeline->runs[side]);
	if (timeline->pairing)
		load.options.earlier = g_hash_table_ref(timeline->pairing);
	jobs_start(session->jobs, &frames_job, session, g_memdup2(&load, sizeof(load)));
}

void session_want_step(struct session *session, int64_t step, enum keep keep)
{
	const struct timeline *timeline = session->timeline;

	session->wanted_step = timeline_step_at(timeline, timeline_place(timeline, step));
	session->keep = keep;
	session->outdated = true;
	load_wanted_frames(session);
}

void session_go_to_step(struct session *session, int64_t step)
{
	session->seeks_parting = false;
	session_want_step(session, step, KEEP_PLACES);
}

void session_update(struct session *session)
{
	struct timeline *timeline = session->timeline;
	int64_t last = session->last_step;

	if (!timeline)
		return;
	timeline_update(timeline);
	session->last_step = timeline_last_step(timeline);
	if (session->seeks_parting && timeline->parting_step != NO_STEP) {
		session->seeks_parting = false;
		if (session->shows_frames && timeline->parting_step != session->wanted_step)
			session_want_step(session, timeline->parting_step, KEEP_TAB);
	} else if (session->shows_frames && session->last_step > last &&
		   session->wanted_step == last && last != timeline->parting_step) {
		/* The last frame of a growing run gives way to the new last one. */
		session_want_step(session, session->last_step, KEEP_PLACES);
	}
	load_wanted_frames(session);
}

const struct timeline *session_timeline(const struct session *session)
{
	return session->timeline;
}

struct run_folder *session_run(const struct session *session, enum side side)
{
	return session->timeline ? session->timeline->runs[side] : NULL;
}

unsigned session_run_readings(const struct session *session)
{
	return session->readings;
}

int64_t session_step(const struct session *session)
{
	return session->timeline ? session->step : NO_STEP;
}

int64_t session_wanted_step(const struct session *session)
{
	return session->timeline ? session->wanted_step : NO_STEP;
}

bool session_shows_frames(const struct session *session)
{
	return session->shows_frames;
}

bool session_is_stepping(const struct session *session)
{
	return session->timeline && (session->outdated || jobs_running(session->jobs, &frames_job));
}

void session_cancel_frames(struct session *session)
{
	jobs_cancel(session->jobs, &frames_job);
}
