#include "restore/recorder.h"

#include <string.h>

#include "base/text.h"
#include "bridge/game.h"
#include "bridge/stepper.h"
#include "restore/guard.h"
#include "restore/record_folder.h"
#include "select/query.h"
#include "select/selector.h"

enum phase {
	PHASE_NEW,
	PHASE_RECORDING,
	PHASE_ENDED,
};

struct recorder {
	struct bridge *bridge;
	struct recorder_options options;
	struct query *query; /* NULL takes every entity */
	struct stepper *stepper;
	struct record_folder *folder; /* NULL until it is claimed */
	struct recorder_status status;
	enum phase phase;
};

static void command_clear(void *data)
{
	struct recorder_command *command = data;

	g_free(command->text);
	g_free(command->reply);
}

static int by_step(const void *a, const void *b)
{
	const struct recorder_command *first = a, *second = b;

	return (first->step > second->step) - (first->step < second->step);
}

static bool check_command(const char *text, GError **error)
{
	if (!*text)
		return fail(error, ERROR_INPUT, "the command is empty");
	if (!g_utf8_validate(text, -1, NULL) || strpbrk(text, "\r\n"))
		return fail(error, ERROR_INPUT, "the command is not one line of UTF-8 text");
	if (g_regex_match_simple("^(execute .*run )?tick (freeze|unfreeze|step|sprint)( |$)", text,
				 0, 0))
		return fail(error, ERROR_INPUT, "the recording itself freezes and steps the game");
	return true;
}

static bool add_command(struct recorder *recorder, const char *typed, GError **error)
{
	g_auto(GStrv) parts = g_strsplit(typed, ":", 2);
	struct recorder_command command = {0};
	const char *text;
	guint64 step;

	if (g_strv_length(parts) != 2 ||
	    !g_ascii_string_to_unsigned(g_strstrip(parts[0]), 10, 0, G_MAXSIZE, &step, NULL))
		return fail(error, ERROR_INPUT, "expected STEP:COMMAND, such as '5:say go'");
	if (step > recorder->options.ticks)
		return fail(error, ERROR_INPUT, "the run ends before that, at step %zu",
			    recorder->options.ticks);
	text = g_strstrip(parts[1]);
	text += *text == '/';
	if (!check_command(text, error))
		return false;
	command.step = step;
	command.text = g_strdup(text);
	g_array_append_val(recorder->status.commands, command);
	return true;
}

struct recorder *recorder_new(struct bridge *bridge, const struct recorder_options *options,
			      GError **error)
{
	g_autoptr(recorder_t) recorder = g_new0(struct recorder, 1);
	struct recorder_status *status = &recorder->status;
	size_t every = MAX(options->every, 1);

	recorder->bridge = bridge;
	recorder->options = *options;
	recorder->options.every = every;
	recorder->stepper = stepper_new(
		bridge, &(struct stepper_options){.stall_seconds = options->stall_seconds});
	status->commands = g_array_new(FALSE, FALSE, sizeof(struct recorder_command));
	g_array_set_clear_func(status->commands, command_clear);
	if (options->ticks > RECORDER_TICK_LIMIT) {
		fail(error, ERROR_LIMIT, "--ticks is past the limit of %d", RECORDER_TICK_LIMIT);
		return NULL;
	}
	status->total_frames = 1 + options->ticks / every + (options->ticks % every != 0);
	for (char **typed = options->at; typed && *typed; typed++)
		if (!add_command(recorder, *typed, error)) {
			g_prefix_error(error, "--at '%s': ", *typed);
			return NULL;
		}
	/* The sort is stable, so the commands of one step keep the order that they were given. */
	g_array_sort(status->commands, by_step);
	if (options->select)
		recorder->query = query_new(options->select, error);
	if ((options->select && !recorder->query) || !record_folder_check(options->out, error))
		return NULL;
	if (recorder->query && query_selector(recorder->query) &&
	    query_selector(recorder->query)->players_only) {
		fail(error, ERROR_INPUT, "a fork does not record players; use @e or @n");
		return NULL;
	}
	return g_steal_pointer(&recorder);
}

void recorder_free(struct recorder *recorder)
{
	if (!recorder)
		return;
	if (recorder->phase == PHASE_RECORDING)
		stepper_put_back(recorder->stepper, NULL);
	record_folder_free(recorder->folder);
	stepper_free(recorder->stepper);
	g_clear_pointer(&recorder->query, query_unref);
	g_array_unref(recorder->status.commands);
	g_free(recorder);
}

static struct recorder_command *command_at(const struct recorder *recorder, size_t index)
{
	GArray *commands = recorder->status.commands;

	return index < commands->len ? &g_array_index(commands, struct recorder_command, index)
				     : NULL;
}

static bool check_bridge(struct recorder *recorder, struct task *task, GError **error)
{
	const struct recorder_command *command;
	struct bridge_state state;
	bool expected = bridge_state(recorder->bridge, &state, task, error) &&
			guard_named_world(recorder->options.expect_world_dir, &state, error);

	bridge_state_clear(&state);
	for (size_t i = 0; expected && (command = command_at(recorder, i)); i++)
		if (!bridge_command_fits(recorder->bridge, command->text))
			return fail(error, ERROR_LIMIT,
				    "the command for step %zu is longer than the daemon takes",
				    command->step);
	return expected;
}

static bool begin(struct recorder *recorder, struct task *task, GError **error)
{
	recorder->phase = PHASE_RECORDING;
	if (!check_bridge(recorder, task, error))
		return false;
	recorder->folder = record_folder_new(&recorder->options, recorder->status.commands, error);
	if (!recorder->folder || !stepper_freeze(recorder->stepper, task, error))
		return false;
	recorder->status.first_game_time = stepper_game_time(recorder->stepper);
	return true;
}

static bool keep_frame(struct recorder *recorder, size_t step, struct task *task, GError **error)
{
	struct recorder_status *status = &recorder->status;
	g_autoptr(fork_t) whole = NULL, frame = NULL;
	struct frame_place place = {.step = step,
				    .frames_after = status->total_frames - status->frames - 1};

	if (!stepper_run_to(recorder->stepper, (int64_t)step, task, error))
		return false;
	whole = stepper_take_frame(recorder->stepper, task, error);
	if (!whole)
		return false;
	frame = recorder->query ? query_select(recorder->query, whole, task, error)
				: fork_ref(whole);
	place.game_time = stepper_game_time(recorder->stepper);
	if (!frame || !record_folder_add(recorder->folder, frame, &place, task, error))
		return false;
	status->frames++;
	status->last_step = step;
	status->entities = frame->count;
	status->bytes = record_folder_bytes(recorder->folder);
	return true;
}

static bool send_command(struct recorder *recorder, struct recorder_command *command,
			 struct task *task, GError **error)
{
	if (!stepper_run_to(recorder->stepper, (int64_t)command->step, task, error))
		return false;
	/* It is not cancelled, so that the user learns whether it has changed the game. */
	command->reply = bridge_command(recorder->bridge, command->text, NULL, error);
	if (!command->reply) {
		g_prefix_error(error, "`%s` at step %zu: ", command->text, command->step);
		return false;
	}
	command->refused = reply_is_failed_command(command->reply);
	recorder->status.sent++;
	return true;
}

/* False when nothing is left to do, and after a failure. */
static bool do_next(struct recorder *recorder, struct task *task, GError **error)
{
	const struct recorder_status *status = &recorder->status;
	struct recorder_command *command = command_at(recorder, status->sent);
	bool frames_left = status->frames < status->total_frames;
	size_t frame_step = 0;

	if (recorder->phase == PHASE_NEW)
		return begin(recorder, task, error);
	if (status->frames)
		frame_step =
			MIN(status->last_step + recorder->options.every, recorder->options.ticks);
	if (command && (!frames_left || command->step < frame_step))
		return send_command(recorder, command, task, error);
	return frames_left && keep_frame(recorder, frame_step, task, error);
}

static char *describe_kept(const struct recorder *recorder)
{
	const struct recorder_status *status = &recorder->status;

	if (!status->frames)
		return g_strdup("nothing was recorded");
	return g_strdup_printf("%s keeps %zu %s, up to step %zu", recorder->options.out,
			       status->frames, text_plural(status->frames, "frame", "frames"),
			       status->last_step);
}

/* `cause` is why the recording stopped, or NULL if it is whole. */
static void end(struct recorder *recorder, const GError *cause, GError **error)
{
	g_autofree char *kept = describe_kept(recorder);
	g_autoptr(GError) stuck = NULL;

	recorder->phase = PHASE_ENDED;
	stepper_put_back(recorder->stepper, &stuck);
	g_clear_pointer(&recorder->folder, record_folder_free);
	if (cause && stuck)
		g_set_error(error, cause->domain, cause->code, "%s; %s; %s", cause->message, kept,
			    stuck->message);
	else if (cause)
		g_set_error(error, cause->domain, cause->code, "%s; %s", cause->message, kept);
	else if (stuck)
		g_set_error(error, stuck->domain, stuck->code, "%s; %s", kept, stuck->message);
}

bool recorder_step(struct recorder *recorder, struct task *task, GError **error)
{
	g_autoptr(GError) cause = NULL;

	if (recorder->phase == PHASE_ENDED)
		return false;
	if (do_next(recorder, task, &cause))
		return true;
	/* Which request an interrupt happened to cut short is of no use to the user. */
	if (error_is(cause, ERROR_CANCELLED) && task_cancelled(task)) {
		g_clear_error(&cause);
		task_continues(task, &cause);
	}
	end(recorder, cause, error);
	return false;
}

const struct recorder_status *recorder_status(const struct recorder *recorder)
{
	return &recorder->status;
}
