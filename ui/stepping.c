#include "ui/stepping.h"

#define PLAY_MICROSECONDS 100000 /* for each frame */
#define JUMPS_IN_A_RUN 10

/* Says why, and returns false, if no other frame can be shown now. */
static bool can_step(struct app *app)
{
	if (app->browsing || !session_timeline(app->session))
		app_say(app, PLAIN, "Only a run has steps, and none is shown.");
	else if (app_busy(app))
		app_say(app, BAD, "%s", app_busy(app));
	else
		return true;
	return false;
}

bool stepping_go_to(struct app *app, int64_t step)
{
	app->playing = false;
	if (!can_step(app))
		return false;
	session_go_to_step(app->session, step);
	return true;
}

/* Returns false at the end of the run that `frames` points to. */
static bool move_by(struct session *session, gssize frames)
{
	const struct timeline *timeline = session_timeline(session);
	gssize from = (gssize)timeline_place(timeline, session_wanted_step(session));
	gssize to = CLAMP(from + frames, 0, (gssize)timeline->steps->len - 1);

	if (to == from && session_shows_frames(session))
		return false;
	session_go_to_step(session, timeline_step_at(timeline, to));
	return true;
}

static void step_by(struct app *app, gssize frames)
{
	app->playing = false;
	if (!move_by(app->session, frames))
		app_say(app, PLAIN, "This is the %s step%s.", frames < 0 ? "first" : "last",
			session_run(app->session, B) ? " that both runs have" : "");
}

static void go_to_typed(void *app, const char *text)
{
	g_autofree char *number = g_strstrip(g_strdup(text));
	gint64 step;

	if (g_ascii_string_to_signed(number, 10, 0, G_MAXINT64, &step, NULL))
		stepping_go_to(app, step);
	else if (*number)
		app_say(app, BAD, "A step is a whole number from 0, and %s is not.", number);
}

/* From the last frame, playing starts again at the first. */
static void toggle_play(struct app *app)
{
	const struct timeline *timeline = session_timeline(app->session);

	app->playing = !app->playing;
	app->next_frame_at = 0;
	if (app->playing && session_wanted_step(app->session) == timeline_last_step(timeline)) {
		session_go_to_step(app->session, timeline_step_at(timeline, 0));
		app->next_frame_at = g_get_monotonic_time() + PLAY_MICROSECONDS;
	}
}

void stepping_act(struct app *app, enum action action)
{
	gssize jump;

	if (!can_step(app))
		return;
	jump = MAX(session_timeline(app->session)->steps->len / JUMPS_IN_A_RUN, 1);
	if (action == ACTION_PREVIOUS_FRAME || action == ACTION_NEXT_FRAME)
		step_by(app, action == ACTION_NEXT_FRAME ? 1 : -1);
	else if (action == ACTION_JUMP_BACK || action == ACTION_JUMP_ON)
		step_by(app, action == ACTION_JUMP_ON ? jump : -jump);
	else if (action == ACTION_GO_TO_STEP)
		prompt_line(app->prompt, "Go to step: ", "", go_to_typed, app);
	else
		toggle_play(app);
}

int stepping_update(struct app *app)
{
	gint64 now = g_get_monotonic_time();

	/* A question is about the frames on the screen, so those must stay while it is open. */
	if (!session_timeline(app->session) || session_is_loading(app->session) || app->browsing ||
	    app_busy(app) || prompt_is_open(app->prompt))
		app->playing = false;
	if (!app->playing || session_is_stepping(app->session))
		return -1;
	if (now >= app->next_frame_at) {
		app->next_frame_at = now + PLAY_MICROSECONDS;
		app->playing = move_by(app->session, 1);
	}
	return app->playing ? (int)((app->next_frame_at - now) / 1000) + 1 : -1;
}
