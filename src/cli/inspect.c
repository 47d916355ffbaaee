/* `mcfork inspect` validates one fork, save or run. */
#include <inttypes.h>

#include "anvil/unread.h"
#include "base/number.h"
#include "cli/cli.h"
#include "cli/report/columns.h"
#include "cli/report/crowds.h"
#include "cli/report/json.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "cli/report/runs.h"
#include "cli/report/text.h"
#include "run/validate.h"

static void print_if_known(const char *key, const char *value)
{
	if (value)
		say("  %-10s = %s", key, value);
}

static void print_meta(const struct fork_meta *meta)
{
	g_autofree char *tick = meta->has_tick ? g_strdup_printf("%" PRId64, meta->tick) : NULL;
	g_autoptr(GDateTime) time =
		meta->created_at ? g_date_time_new_from_unix_utc(meta->created_at / 1000) : NULL;
	g_autofree char *created = time ? g_date_time_format(time, "%F %T UTC") : NULL;
	struct number_text radius = number_brief(meta->radius);

	print_if_known("levelName", meta->level_name);
	print_if_known("worldDir", meta->world_dir);
	print_if_known("dimension", meta->dimension);
	print_if_known("tick", tick);
	print_if_known("radius", meta->radius > 0 ? radius.text : NULL);
	print_if_known("createdAt", created);
	print_if_known("minecraft", meta->minecraft);
	print_if_known("modVersion", meta->mod_version);
}

static void print_types(const struct fork *fork)
{
	g_autoptr(columns_t) table = columns_new("lr");

	say("entities: %zu records", fork->count);
	for (size_t i = 0; i < fork->type_count; i++) {
		columns_add(table, "%s", fork->types[i].name);
		columns_add(table, "%zu", fork->types[i].count);
	}
	columns_print(table);
}

static void print_report(const struct fork *fork)
{
	const char *claimed = fork->meta.order_hash;

	say("snapshot: %s", fork->dir);
	print_meta(&fork->meta);
	report_caveat("this fork", fork);
	say_blank();
	print_types(fork);
	report_crowds(fork);
	say_blank();
	say("orderHash: meta %s", claimed ? claimed : "-");
	say("orderHash: file %s (%s)", fork->order_hash,
	    report_match(g_strcmp0(claimed, fork->order_hash) == 0));
	say("validation: %zu error(s)", fork->issue_count);
	report_issues(fork);
	say_blank();
	if (fork->is_save)
		say("never read: %s", SAVE_NEVER_READ);
	say("result: %s", fork_validity(fork, "OK"));
}

static void print_run(const struct run_folder *run, const struct run_validation *validation)
{
	size_t fewest = SIZE_MAX, most = 0;

	report_run_side("run", run, 0);
	for (size_t i = 0; i < run->count; i++)
		if (!validation->problems[i]) {
			fewest = MIN(fewest, validation->entities[i]);
			most = MAX(most, validation->entities[i]);
		}
	if (fewest < most)
		say("entities: %zu to %zu in a frame", fewest, most);
	else if (fewest == most)
		say("entities: %zu in each valid frame", most);
	for (guint i = 0; i < run->skipped->len; i++)
		say("not a fork, so not read: %s", (const char *)run->skipped->pdata[i]);
	say_blank();
	report_run_faults(validation->faults, 0);
	say("result: %s", validation->faults->len ? "INVALID" : "OK");
}

static void print_run_json(const struct run_folder *run, const struct run_validation *validation)
{
	g_autoptr(json_object) report = report_run_json(run);

	json_set_bool(report, "valid", !validation->faults->len);
	json_set(report, "faults", json_new_strings(validation->faults));
	say_json_open(NULL, report);
	say_json_array("frames");
	for (size_t i = 0; i < run->count && !output_failed(); i++) {
		g_autoptr(json_object) frame = json_object_new_object();

		json_set_integer(frame, "step", run->frames[i].step);
		json_set_string(frame, "path", run->frames[i].dir);
		json_set_integer(frame, "records", (int64_t)validation->entities[i]);
		json_set_bool(frame, "valid", !validation->problems[i]);
		say_json_item(frame, !i);
	}
	say_json_close(']');
	say_json_end();
}

static int inspect_run(const struct invocation *call, GError **error)
{
	struct progress_thread *bar = progress_watch("frames", call->task);
	g_autoptr(run_folder_t) run = run_open(call->inputs[0]->path, call->task, error);
	g_autoptr(run_validation_t) validation = run ? run_validate(run, call->task, error) : NULL;

	progress_unwatch(bar);
	if (!validation)
		return EXIT_COULD_NOT_TELL;
	(call->flags.json ? print_run_json : print_run)(run, validation);
	return validation->faults->len ? EXIT_FINDING : EXIT_YES;
}

static int inspect_fork(const struct invocation *call, GError **error)
{
	g_autoptr(fork_t) fork = cli_load_without_players(call, error);

	if (!fork)
		return EXIT_COULD_NOT_TELL;
	if (call->flags.json) {
		g_autoptr(json_object) report = report_fork_json(fork);

		report_crowds_json(fork, report);
		say_json(report);
	} else {
		print_report(fork);
	}
	return fork->issue_count ? EXIT_FINDING : EXIT_YES;
}

static int run_inspect(const struct invocation *call, GError **error)
{
	return input_is_run(call->inputs[0]) ? inspect_run(call, error) : inspect_fork(call, error);
}

const struct subcommand inspect_command = {
	.name = "inspect",
	.operands = "FORK|RUN|SAVE",
	.min_operands = 1,
	.max_operands = 1,
	.max_inputs = 1,
	.summary = "Validate a fork, run or save, recompute order hashes and count entities.",
	.flags = FLAG(DIMENSION) | FLAG(JSON),
	.run = run_inspect,
};
