/* `mcfork record` steps the live world, and keeps its frames as a run. */
#include "base/json.h"
#include "base/text.h"
#include "cli/cli.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "cli/signals.h"
#include "restore/recorder.h"

static bool check_flags(const struct flags *flags, GError **error)
{
	if (!flags->out)
		return fail(error, ERROR_INPUT, "record needs --out RUN, the new run's folder");
	if (!(flags->given & FLAG(TICKS)))
		return fail(error, ERROR_INPUT, "record needs --ticks N; 20 ticks are a second");
	if (flags->given & FLAG(EVERY) && !flags->every)
		return fail(error, ERROR_INPUT, "--every takes a whole number, 1 or more, not '0'");
	return true;
}

static const struct recorder_command *command_at(const struct recorder_status *status, size_t index)
{
	return &g_array_index(status->commands, struct recorder_command, index);
}

/* Every reply is shown, since a refusal in another language is not recognized as one. */
static void print_reply(const struct recorder_command *command)
{
	if (command->refused)
		say_warning("the game refused `%s` at step %zu: %s", command->text, command->step,
			    command->reply);
	else
		say_aside("step %zu: `%s`: %s", command->step, command->text,
			  *command->reply ? command->reply : "sent, with no reply");
}

static void record(struct recorder *recorder, const struct invocation *call, GError **error)
{
	const struct recorder_status *status = recorder_status(recorder);
	struct progress progress = progress_begin("recording", status->total_frames);
	size_t printed = 0;

	while (recorder_step(recorder, call->task, error)) {
		if (printed < status->sent) {
			progress_hide(&progress);
			print_reply(command_at(status, printed++));
		}
		if (status->frames == 1 && !progress.done && !status->entities) {
			progress_hide(&progress);
			say_warning("the first frame has no entity%s%s",
				    call->flags.select ? " that matches " : "",
				    call->flags.select ?: "");
		}
		progress_update(&progress, status->frames);
	}
	progress_hide(&progress);
}

static void print_json(const struct recorder_options *options, const struct recorder_status *status,
		       const GError *failure)
{
	g_autoptr(json_object) report = json_object_new_object();
	json_object *commands;

	json_set_string(report, "path", options->out);
	json_set_bool(report, "complete", status->frames == status->total_frames);
	json_set_integer(report, "frames", (int64_t)status->frames);
	json_set_integer(report, "ticks", (int64_t)options->ticks);
	json_set_integer(report, "every", (int64_t)MAX(options->every, 1));
	json_set_integer(report, "lastStep", (int64_t)status->last_step);
	json_set_integer(report, "firstGameTime", status->first_game_time);
	json_set_integer(report, "records", (int64_t)status->entities);
	json_set_integer(report, "bytes", (int64_t)status->bytes);
	json_set_string(report, "selection", options->select);
	commands = json_set_array(report, "commands");
	for (guint i = 0; i < status->commands->len; i++) {
		const struct recorder_command *command = command_at(status, i);
		json_object *item = json_object_new_object();

		json_set_integer(item, "step", (int64_t)command->step);
		json_set_string(item, "command", command->text);
		json_set_string(item, "reply", command->reply);
		json_set_bool(item, "refused", command->refused);
		json_object_array_add(commands, item);
	}
	json_set_string(report, "error", failure ? failure->message : NULL);
	say_json(report);
}

static void print_summary(const char *out, const struct recorder_status *status)
{
	g_autofree char *size = g_format_size(status->bytes);
	size_t refused = 0;

	say("%s: %zu %s, steps 0 to %zu, %zu %s in the last, %s", out, status->frames,
	    text_plural(status->frames, "frame", "frames"), status->last_step, status->entities,
	    text_plural(status->entities, "entity", "entities"), size);
	for (size_t i = 0; i < status->sent; i++)
		refused += command_at(status, i)->refused;
	if (refused)
		say("the game refused %zu of %zu %s", refused, status->sent,
		    text_plural(status->sent, "command", "commands"));
}

static int run_record(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	struct bridge_options where = flags_bridge(flags, NULL);
	struct recorder_options options = {.out = flags->out,
					   .ticks = flags->ticks,
					   .every = flags->every,
					   .at = flags->at,
					   .select = flags->select,
					   .expect_world_dir = flags->expect_world_dir,
					   .stall_seconds = flags->timeout};
	g_autoptr(bridge_t) bridge = check_flags(flags, error) ? bridge_new(&where, error) : NULL;
	g_autoptr(recorder_t) recorder = bridge ? recorder_new(bridge, &options, error) : NULL;
	const struct recorder_status *status;

	if (!recorder)
		return EXIT_COULD_NOT_TELL;
	/* A second interrupt must not leave the game frozen. */
	signals_forbid_quick_exit();
	record(recorder, call, error);
	status = recorder_status(recorder);
	if (flags->json && status->frames)
		print_json(&options, status, *error);
	else if (!*error)
		print_summary(flags->out, status);
	return *error ? EXIT_COULD_NOT_TELL : EXIT_YES;
}

const struct subcommand record_command = {
	.name = "record",
	.operands = "--out RUN --ticks N",
	.summary = "Freeze the game, step it, and keep a fork for each tick, as a run.",
	.flags = FLAG(RUN_OUT) | FLAG(TICKS) | FLAG(EVERY) | FLAG(AT) | FLAG(SELECT) |
		 FLAG(EXPECT_WORLD_DIR) | FLAGS_BRIDGE | FLAG(JSON),
	.run = run_record,
};
