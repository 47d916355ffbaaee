#include "ui/export.h"

#include <string.h>

#include "input/protect.h"

#define FLAGS_OF_DIFF (FLAGS_COMPARE | FLAG(TOP) | FLAG(DIMENSION) | FLAG(NO_BLOCKS))
#define SAFE_IN_SHELL G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:,@%"
#define REPORT_SIGNATURE "A: "

/* Says why, and returns false, unless the screen shows a comparison by today's flags. */
static bool can_export(struct app *app)
{
	if (app->browsing || !session_comparison(app->session))
		app_say(app, PLAIN, "That needs a comparison of two sides.");
	else if (app->options_unapplied)
		app_say(app, BAD, "The flags are newer than the comparison: %s applies them.",
			KEY_FOR(EVERYWHERE, RELOAD));
	else
		return true;
	return false;
}

static void append_quoted(GString *command, const char *text)
{
	g_autofree char *quoted = g_shell_quote(text);

	g_string_append(command, *text && !text[strspn(text, SAFE_IN_SHELL)] ? text : quoted);
}

/* Of --name=value, only the value is quoted. */
static void append_flag(GString *command, const char *argument)
{
	const char *equals = strchr(argument, '=');

	g_string_append_c(command, ' ');
	g_string_append_len(command, argument, equals ? equals + 1 - argument : -1);
	if (equals)
		append_quoted(command, equals + 1);
}

void export_command(struct app *app)
{
	const struct filter *filter = session_filter(app->session);
	const char *selector =
		filter && !app->options.flags.select ? filter_selector(filter) : NULL;
	g_auto(GStrv) arguments = flags_to_arguments(&app->options.flags, FLAGS_OF_DIFF);
	g_autoptr(GString) command = g_string_new("mcfork diff");
	bool of_runs = session_shows_frames(app->session);
	struct diff_scope scope;

	if (!can_export(app))
		return;
	for (int side = A; side <= B; side++) {
		const char *dir = of_runs ? session_run(app->session, side)->dir
					  : session_fork(app->session, side)->dir;

		g_string_append(command, *dir == '-' ? " ./" : " ");
		append_quoted(command, dir);
	}
	for (char **each = arguments; *each; each++)
		append_flag(command, *each);
	/* The explorer compares the blocks of two forks unasked, but diff does not. */
	scope = session_scope(app->session);
	if (of_runs)
		scope.blocks = app->options.flags.blocks;
	if (scope.two_saves ? !scope.entities : scope.blocks)
		append_flag(command, "--blocks");
	if (selector) {
		g_string_append(command, " --select=");
		append_quoted(command, selector);
	}
	app_copy(app, command->str);
	if (filter && (!selector || filter_asks_for_change(filter)))
		app_say(app, CHANGED, "Copied, without %s filter: %s",
			selector ? "part of the" : "the", command->str);
}

/* The data of the job. It holds references, so the session may move on meanwhile. */
struct report_job {
	char *path;
	bool may_replace;
	bool exists; /* the job found a file that it may not replace, and wrote nothing */
	report_writer write;
	struct flags flags;
	struct diff_scope scope;
	struct comparison *comparison;
	struct block_diff *block_diff; /* or NULL */
	struct run_folder *runs[2];    /* NULL unless the report is of two runs */
	struct diff_options run_options;
};

static void report_job_free(void *data)
{
	struct report_job *job = data;

	g_free(job->path);
	flags_clear(&job->flags);
	run_unref(job->runs[A]);
	run_unref(job->runs[B]);
	comparison_unref(job->comparison);
	g_clear_pointer(&job->block_diff, block_diff_unref);
	g_free(job);
}

/* The runs are compared anew, since the Timeline's comparison may be under way or left open. */
static bool write_runs(const struct report_job *job, struct task *task, GError **error)
{
	g_autoptr(divergence_t) divergence = divergence_new(&job->run_options);
	const struct explorer_report report = {.flags = &job->flags,
					       .runs = {job->runs[A], job->runs[B]},
					       .divergence = divergence};

	return divergence_add_runs(divergence, job->runs[A], job->runs[B], false, NULL, NULL, task,
				   error) &&
	       job->write(job->path, &report, task, error);
}

static bool report_work(void *data, struct task *task, GError **error)
{
	struct report_job *job = data;
	const struct block_comparison *blocks = job->block_diff ? job->block_diff->blocks : NULL;
	g_autoptr(diff_verdict_t) verdict = diff_verdict_new(&job->scope, job->comparison, blocks);
	const struct explorer_report report = {
		.flags = &job->flags,
		.entities = job->scope.entities ? job->comparison : NULL,
		.blocks = job->scope.blocks ? blocks : NULL,
		.verdict = verdict,
	};

	if (!protect_check_report(job->path, NULL, REPORT_SIGNATURE, error))
		return false;
	job->exists = !job->may_replace && g_file_test(job->path, G_FILE_TEST_EXISTS);
	if (job->exists)
		return true;
	return job->runs[A] ? write_runs(job, task, error)
			    : job->write(job->path, &report, task, error);
}

static void start_report(struct app *app, bool may_replace);

static void replace_report(void *app, const char *answer)
{
	(void)answer;
	start_report(app, true);
}

static void report_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;
	const struct report_job *job = data;
	g_autofree char *question = g_strdup_printf("%s already exists.", job->path);

	if (error)
		app_say(app, BAD, "No report was written: %s", error->message);
	else if (job->exists && prompt_is_open(app->prompt))
		app_say(app, BAD, "No report was written: %s", question);
	else if (job->exists)
		prompt_question(app->prompt, "Replace it with the report?", question,
				replace_report, app);
	else if (session_filter(app->session))
		app_say(app, GOOD, "Wrote the whole report, without the filter, to %s", job->path);
	else
		app_say(app, GOOD, "Wrote the report to %s", job->path);
}

static const struct job_ops report_job_ops = {.label = "Writing the report",
					      .work = report_work,
					      .done = report_done,
					      .free = report_job_free};

/* A report made before the NBT and the blocks are in would lack a part of its verdict. */
static bool can_report(struct app *app)
{
	const struct block_diff *block_diff = session_block_diff(app->session);

	if (!can_export(app))
		return false;
	if (jobs_running(app->jobs, &report_job_ops))
		app_say(app, BAD, "A report is still being written.");
	else if (session_comparison(app->session)->awaits_nbt)
		app_say(app, BAD, "The report needs the NBT, which has not been compared yet.");
	else if (session_shows_frames(app->session) || !session_scope(app->session).blocks ||
		 session_blocks(app->session))
		return true;
	else if (block_diff)
		app_say(app, BAD, "The report needs the blocks: %s", block_diff->problem);
	else
		app_say(app, BAD, "The report needs the blocks, which have not been compared yet.");
	return false;
}

static void start_report(struct app *app, bool may_replace)
{
	struct report_job job;

	if (!can_report(app))
		return;
	job = (struct report_job){
		.path = g_strdup(app->report_path),
		.may_replace = may_replace,
		.write = app->options.write_report,
		.flags = flags_copy(&app->options.flags),
		.scope = session_scope(app->session),
		.comparison = comparison_ref(session_comparison(app->session)),
		.block_diff = block_diff_ref(session_block_diff(app->session)),
	};
	if (session_shows_frames(app->session)) {
		job.runs[A] = run_ref(session_run(app->session, A));
		job.runs[B] = run_ref(session_run(app->session, B));
		job.run_options = session_run_options(app->session);
	}
	jobs_start(app->jobs, &report_job_ops, app, g_memdup2(&job, sizeof(job)));
}

static void report_to(void *owner, const char *path)
{
	struct app *app = owner;

	if (!*path)
		return;
	g_free(app->report_path);
	if (g_str_has_prefix(path, "~/"))
		app->report_path = g_build_filename(g_get_home_dir(), path + 1, NULL);
	else
		app->report_path = g_strdup(path);
	start_report(app, false);
}

void export_report(struct app *app)
{
	if (can_report(app))
		prompt_line(app->prompt, "Write the report to: ", "", report_to, app);
}
