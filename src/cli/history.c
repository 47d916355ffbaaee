/* `mcfork history` follows one entity through one run or two. */
#include <inttypes.h>
#include <string.h>

#include "cli/cli.h"
#include "cli/report/history.h"
#include "cli/report/output.h"
#include "cli/report/progress.h"
#include "compare/findings.h"
#include "run/history_search.h"

#define FAULTS_SHOWN 5

static void warn_of_fault(const char *fault, size_t *count)
{
	if (fault && ++*count <= FAULTS_SHOWN)
		say_warning("%s", fault);
}

/* Returns how many faults the runs and their frames have. */
static size_t warn_of_faults(struct run_folder *const runs[2], const struct history *history)
{
	size_t count = 0;

	for (int side = 0; side < 2 && runs[side]; side++) {
		for (guint i = 0; i < runs[side]->faults->len; i++)
			warn_of_fault(runs[side]->faults->pdata[i], &count);
		for (guint i = 0; i < history->rows->len; i++)
			warn_of_fault(history_row_at(history, i)->sides[side].fault, &count);
	}
	if (count > FAULTS_SHOWN)
		say_warning("and %zu more such faults", count - FAULTS_SHOWN);
	return count;
}

/* The uuid that one side has for the entity, or NULL if it is never there. */
static const char *uuid_on(const struct history *history, int side)
{
	for (guint i = 0; i < history->rows->len; i++)
		if (history_row_at(history, i)->sides[side].uuid)
			return history_row_at(history, i)->sides[side].uuid;
	return NULL;
}

static bool path_is_found(const struct history *history, size_t path)
{
	for (guint i = 0; i < history->rows->len; i++)
		for (int side = 0; side < 2; side++) {
			const GPtrArray *values = history_row_at(history, i)->sides[side].values;

			if (values && values->pdata[path])
				return true;
		}
	return false;
}

static void print_table(struct run_folder *const runs[2], const char *title,
			const struct history_report *report)
{
	say("%s", title);
	for (int side = 0; side < report->sides; side++)
		say("%c: %s, %s", 'A' + side, runs[side]->dir,
		    uuid_on(report->history, side) ?: "where it never appears");
	say_blank();
	report_history(report);
}

static int print_history(const struct invocation *call, struct run_folder *const runs[2],
			 const struct history_match *match, GError **error)
{
	const struct flags *flags = &call->flags;
	const struct compare_options pairing = flags_compare(flags);
	const char *const *paths = (const char *const *)flags->paths ?: (const char *[]){NULL};
	const struct history_request request = {match->uuid, match->in_b, paths, &pairing};
	struct progress_thread *bar = progress_watch("frames", call->task);
	g_autoptr(history_t) history = history_read(runs[0], runs[1], &request, call->task, error);
	const struct history_report report = {history, runs[1] ? 2 : 1, paths};

	progress_unwatch(bar);
	if (!history)
		return EXIT_COULD_NOT_TELL;
	if (flags->json)
		report_history_json(&report);
	else if (flags->csv)
		report_history_csv(&report);
	else
		print_table(runs, match->title, &report);
	for (size_t i = 0; paths[i]; i++)
		if (!path_is_found(history, i))
			say_warning("--path %s matches nothing at any step", paths[i]);
	if (runs[1] && !uuid_on(history, !match->in_b) && !(flags->given & FLAG(MATCH)))
		say_warning("%s never has this uuid; --match nearest pairs by type and place",
			    runs[!match->in_b]->dir);
	return warn_of_faults(runs, history) ? EXIT_FINDING : EXIT_YES;
}

static struct run_folder *open_run(const struct invocation *call, size_t index, GError **error)
{
	const struct input *input = call->inputs[index];

	if (input->kind != INPUT_FORK && input->kind != INPUT_SAVE)
		return run_open(input->path, call->task, error);
	fail(error, ERROR_INPUT, "%s is not a run, which is a folder of forks", input->path);
	return NULL;
}

static int run_history(const struct invocation *call, GError **error)
{
	const char *what = call->operands[call->operand_count - 1];
	g_autoptr(run_folder_t) a = NULL, b = NULL;
	g_auto(history_match_t) match = {0};

	if (call->flags.csv && call->flags.json) {
		fail(error, ERROR_INPUT, "--csv cannot be combined with --json");
		return EXIT_COULD_NOT_TELL;
	}
	if (!(a = open_run(call, 0, error)) ||
	    (call->operand_count == 3 && !(b = open_run(call, 1, error))) ||
	    !history_search(a, b, what, &match, call->task, error))
		return EXIT_COULD_NOT_TELL;
	if (match.title)
		return print_history(call, (struct run_folder *[]){a, b}, &match, error);
	if (call->flags.json)
		say("[]");
	say_aside("no entity matches '%s' in any frame that can be read", what);
	return EXIT_FINDING;
}

const struct subcommand history_command = {
	.name = "history",
	.operands = "RUN [RUN] ENTITY",
	.min_operands = 2,
	.max_operands = 3,
	.max_inputs = 2,
	.summary = "Follow one entity through one run or two: position, velocity and NBT paths.",
	.flags = FLAG(PATH) | FLAG(MATCH) | FLAG(CSV) | FLAG(JSON),
	.run = run_history,
};
