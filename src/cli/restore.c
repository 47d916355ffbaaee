/* `mcfork restore` prints or sends the commands that bring a fork back. */
#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/apply.h"
#include "cli/report/output.h"

#define FUNCTION_LINE_LIMIT 2000000

static size_t rider_count(const struct plan *plan)
{
	return plan->to - plan->from - plan->summons;
}

static json_object *describe_plan(const struct plan *plan, const struct flags *flags)
{
	json_object *report = json_object_new_object(), *riders;

	json_set_bool(report, "dryRun", !flags->apply);
	json_set_integer(report, "records", (int64_t)plan->fork->count);
	json_set_integer(report, "from", (int64_t)plan->from);
	json_set_integer(report, "count", (int64_t)(plan->to - plan->from));
	json_set_string(report, "dimension", fork_dimension(plan->fork));
	riders = json_set_array(report, "riders");
	for (size_t i = plan->from; i < plan->to; i++)
		if (plan->fork->records[i].flags & RECORD_RIDER)
			json_object_array_add(riders, json_object_new_int64((int64_t)i));
	json_set(report, "warnings", json_new_strings(plan->warnings));
	json_set_array(report, "refusals");
	return report;
}

static bool find_long_lines(const struct plan *plan, GPtrArray *refusals, GError **error)
{
	g_autoptr(GString) command = g_string_new(NULL);

	for (guint i = 0; i < plan->bulky->len; i++) {
		uint32_t index = g_array_index(plan->bulky, uint32_t, i);

		if (!plan_summon(plan, index, SUMMON_FUNCTION, command, error))
			return false;
		if (g_utf8_strlen(command->str, -1) > FUNCTION_LINE_LIMIT)
			g_ptr_array_add(
				refusals,
				g_strdup_printf("index %u: its command is longer than the %d "
						"characters that a function's line may have",
						index, FUNCTION_LINE_LIMIT));
	}
	return true;
}

static int refuse(const struct plan *plan, const GPtrArray *refusals, json_object *report)
{
	for (guint i = 0; i < refusals->len; i++)
		complain("%s", (char *)refusals->pdata[i]);
	complain("%s cannot be restored", plan->fork->dir);
	if (report) {
		json_set(report, "refusals", json_new_strings(refusals));
		json_set_string(report, "verdict", "refused");
	}
	return EXIT_FINDING;
}

static void summarise(const struct plan *plan, enum summon_style style)
{
	g_autoptr(GString) line = g_string_new(NULL);
	const char *dimension = fork_dimension(plan->fork);
	size_t riders = rider_count(plan), mounts = plan->mounts->len;
	size_t commands = plan->summons + mounts;

	if (style == SUMMON_DRY_RUN && strcmp(text_short_id(dimension), "overworld") != 0)
		say_warning("these commands do not name the fork's dimension, %s; --function and "
			    "--apply do",
			    dimension);
	g_string_printf(line, "dry run: %zu %s for %zu of %zu records", commands,
			text_plural(commands, "command", "commands"), plan->to - plan->from,
			plan->fork->count);
	if (mounts)
		g_string_append_printf(line, "; %zu %s mounted afterwards, to keep the order",
				       mounts, text_plural(mounts, "rider is", "riders are"));
	if (riders)
		g_string_append_printf(
			line, "; %zu %s", riders,
			text_plural(riders, "rider skipped (it is inside its vehicle)",
				    "riders skipped (they are inside their vehicles)"));
	say_aside("%s; nothing was sent", line->str);
}

static int dry_run(const struct plan *plan, const struct invocation *call, json_object *report,
		   GError **error)
{
	enum summon_style style = call->flags.function ? SUMMON_FUNCTION : SUMMON_DRY_RUN;
	json_object *commands = report ? json_set_array(report, "commands") : NULL;

	for (size_t i = plan->from; i < plan->to; i++) {
		g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

		if (output_failed() || !task_continues(call->task, error) ||
		    !plan_list_commands(plan, i, style, lines, error))
			return EXIT_COULD_NOT_TELL;
		for (guint line = 0; line < lines->len; line++) {
			if (commands)
				json_object_array_add(commands,
						      json_object_new_string(lines->pdata[line]));
			else
				say("%s", (char *)lines->pdata[line]);
		}
	}
	if (report)
		json_set_string(report, "verdict", "dry-run");
	summarise(plan, style);
	return EXIT_YES;
}

static int run_plan(struct plan *plan, const struct invocation *call, json_object *report,
		    GError **error)
{
	g_autoptr(GPtrArray) long_lines = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; i < plan->warnings->len; i++)
		say_warning("%s", (char *)plan->warnings->pdata[i]);
	if (plan->refusals->len)
		return refuse(plan, plan->refusals, report);
	if (call->flags.apply)
		return apply_plan(plan, call, report, error);
	if (call->flags.expect_world_dir || call->flags.freeze || call->flags.resume)
		say_warning("a dry run asks no bridge, so --expect-world-dir, --freeze, "
			    "--replace-existing and --resume do nothing without --apply");
	if (call->flags.function && !find_long_lines(plan, long_lines, error))
		return EXIT_COULD_NOT_TELL;
	if (long_lines->len)
		return refuse(plan, long_lines, report);
	return dry_run(plan, call, report, error);
}

static int run_restore(const struct invocation *call, GError **error)
{
	const struct flags *flags = &call->flags;
	struct restore_options options = flags_restore(flags, NULL);
	g_autoptr(fork_t) fork = NULL;
	g_autoptr(plan_t) plan = NULL;
	g_autoptr(json_object) report = NULL;
	int status;

	if (flags->apply && (flags->dry_run || flags->function)) {
		fail(error, ERROR_INPUT, "--apply cannot be combined with %s",
		     flags->dry_run ? "--dry-run" : "--function");
		return EXIT_COULD_NOT_TELL;
	}
	if (!guard_options(&options, error))
		return EXIT_COULD_NOT_TELL;
	fork = cli_load_fork(call, error);
	plan = fork ? plan_new(fork, flags->from, flags->limit, call->task, error) : NULL;
	if (!plan)
		return EXIT_COULD_NOT_TELL;
	if (flags->json)
		report = describe_plan(plan, flags);
	status = run_plan(plan, call, report, error);
	if (report && !*error)
		say_json(report);
	return status;
}

const struct subcommand restore_command = {
	.name = "restore",
	.operands = "FORK",
	.min_operands = 1,
	.max_operands = 1,
	.max_inputs = 1,
	.summary = "Print the commands that bring a fork back, or with --apply send them.",
	.flags = FLAG(DRY_RUN) | FLAG(APPLY) | FLAG(FUNCTION) | FLAGS_RESTORE | FLAG(NAME) |
		 FLAGS_BRIDGE | FLAG(LAB) | FLAG(JSON),
	.run = run_restore,
};
