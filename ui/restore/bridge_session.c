#include "ui/restore/bridge_session.h"

#include "base/text.h"
#include "lab/lab.h"

struct state_request {
	struct bridge_options options;
	struct destination destination;
	destination_fn answered;
	void *owner;
};

static void queue_warning(const char *line, void *queue)
{
	g_async_queue_push(queue, g_strdup(line));
}

static bool start_lab(struct app *app)
{
	g_autoptr(GError) error = NULL;

	if (!app->lab_warnings)
		app->lab_warnings = g_async_queue_new_full(g_free);
	app->lab = lab_new(&(struct lab_options){.manifest = app->options.flags.manifest,
						 .warn = queue_warning,
						 .data = app->lab_warnings},
			   &error);
	if (app->lab)
		lab_start(app->lab);
	else
		app_say(app, BAD, "The lab cannot start: %s", error->message);
	return app->lab != NULL;
}

bool bridge_session_options(struct app *app, struct bridge_options *options)
{
	if (app->options.flags.lab && !app->lab && !start_lab(app))
		return false;
	*options = flags_bridge(&app->options.flags, app->lab);
	return true;
}

static bool ask_state(void *data, struct task *task, GError **error)
{
	struct state_request *state_request = data;
	struct destination *destination = &state_request->destination;

	destination->bridge = bridge_new(&state_request->options, error);
	return destination->bridge &&
	       bridge_state(destination->bridge, &destination->state, task, error);
}

static void state_answered(void *owner, void *data, const GError *error)
{
	struct app *app = owner;
	struct state_request *state_request = data;

	if (error)
		app_say(app, BAD,
			"Nothing was sent: %s. To rehearse with no game, %s switches on --lab.",
			error->message, KEY_FOR(EVERYWHERE, OPTIONS));
	/* A question that opened now would take what the user is typing as its answer. */
	else if (prompt_is_open(app->prompt))
		app_say(app, BAD, "Nothing was sent: try again.");
	else
		state_request->answered(state_request->owner, &state_request->destination);
}

static void state_request_free(void *data)
{
	struct state_request *state_request = data;

	g_clear_pointer(&state_request->destination.bridge, bridge_free);
	bridge_state_clear(&state_request->destination.state);
	g_free(state_request);
}

static const struct job_ops state_job = {.label = "Calling the bridge",
					 .work = ask_state,
					 .done = state_answered,
					 .free = state_request_free};

void bridge_session_call(struct app *app, destination_fn answered, void *owner)
{
	struct state_request state_request = {.answered = answered, .owner = owner};

	if (bridge_session_options(app, &state_request.options))
		jobs_start(app->jobs, &state_job, app,
			   g_memdup2(&state_request, sizeof(state_request)));
}

void bridge_session_cancel(struct app *app)
{
	jobs_cancel(app->jobs, &state_job);
}

void destination_describe(const struct destination *destination, GString *question)
{
	const struct bridge_state *state = &destination->state;
	g_autofree char *world =
		text_safe(state->level_name ? state->level_name : "(no name given)");
	g_autofree char *folder =
		text_safe(state->world_dir ? state->world_dir : "(no folder given)");

	g_string_append_printf(question, "\n\n  port    %u\n  world   %s%s\n  folder  %s\n",
			       bridge_port(destination->bridge), world,
			       state->sandbox ? ", a sandbox: this is a rehearsal" : "", folder);
}

char *bridge_session_take_warning(struct app *app)
{
	return app->lab_warnings ? g_async_queue_try_pop(app->lab_warnings) : NULL;
}

void bridge_session_clear(struct app *app)
{
	g_clear_pointer(&app->lab, lab_free);
	g_clear_pointer(&app->lab_warnings, g_async_queue_unref);
}
