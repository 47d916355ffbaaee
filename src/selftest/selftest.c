#include "selftest/selftest.h"

#include <string.h>
#include <sys/wait.h>

#include "base/folder.h"
#include "selftest/cases.h"
#include "selftest/request_log.h"

#define REPLY_SECONDS 20

struct runner {
	const char *program, *dir;
	struct lab *lab;
	struct request_log log;
	struct task *task;
};

static char *squeeze_spaces(char *text)
{
	char *end = text;

	for (const char *at = text; *at; at++)
		if (*at != ' ' || at[1] != ' ')
			*end++ = *at;
	*end = '\0';
	return text;
}

/* The program under test must not find the user's own daemon. */
static char **private_environment(const char *dir)
{
	char **environment = g_environ_unsetenv(g_get_environ(), "MC_AGENT_DAEMON_ADDR");

	return g_environ_setenv(environment, "MC_AGENT_HOME", dir, TRUE);
}

/* Returns the program's stdout and stderr, or NULL if its exit status is not the expected one. */
static char *run_program(const struct runner *runner, const struct selftest_case *test,
			 GError **error)
{
	g_autofree char *program = g_shell_quote(runner->program);
	g_autoptr(GString) line = g_string_new(NULL);
	g_auto(GStrv) environment = private_environment(runner->dir);
	g_auto(GStrv) arguments = NULL;
	g_autofree char *out = NULL, *err = NULL;
	int status;

	g_string_printf(line, "%s %s", program, test->arguments);
	if (test->connects)
		g_string_append_printf(line, " --api-port %u --timeout %d", lab_port(runner->lab),
				       REPLY_SECONDS);
	if (!g_shell_parse_argv(line->str, NULL, &arguments, error) ||
	    !g_spawn_sync(runner->dir, arguments, environment, G_SPAWN_DEFAULT, NULL, NULL, &out,
			  &err, &status, error))
		return NULL;
	if (!WIFEXITED(status))
		fail(error, ERROR_INPUT, "it was killed by signal %d", WTERMSIG(status));
	else if (WEXITSTATUS(status) != test->status)
		fail(error, ERROR_INPUT, "exit status %d, not %d%s%s", WEXITSTATUS(status),
		     test->status, *g_strchomp(err) ? ": " : "", err);
	else
		return squeeze_spaces(g_strconcat(out, err, NULL));
	return NULL;
}

static char *run_call(const struct runner *runner, const struct selftest_case *test, GError **error)
{
	struct bridge_options options = {
		.port = lab_port(runner->lab), .own_lab = true, .timeout = REPLY_SECONDS};
	g_autoptr(bridge_t) bridge = bridge_new(&options, error);

	return bridge ? test->call(bridge, runner->dir, runner->task, error) : NULL;
}

static bool has_in_order(const char *text, const char *const parts[CASE_PARTS], const char *verb,
			 GError **error)
{
	for (size_t i = 0; i < CASE_PARTS && parts[i]; i++) {
		text = strstr(text, parts[i]);
		if (!text)
			return fail(error, ERROR_INPUT, "it did not %s '%s'", verb, parts[i]);
		text += strlen(parts[i]);
	}
	return true;
}

static bool sent_none(const char *log, const char *const parts[CASE_PARTS], GError **error)
{
	for (size_t i = 0; i < CASE_PARTS && parts[i]; i++) {
		const char *found = strstr(log, parts[i]);

		if (found && *found)
			return fail(error, ERROR_INPUT, "it sent '%.*s'", (int)strcspn(found, "\n"),
				    found);
	}
	return true;
}

static bool passes(struct runner *runner, const struct selftest_case *test, GError **problem)
{
	g_autofree char *printed =
		test->call ? run_call(runner, test, problem) : run_program(runner, test, problem);
	g_autofree char *log = request_log_take(&runner->log);

	return printed && has_in_order(printed, test->prints, "print", problem) &&
	       has_in_order(log, test->sends, "send", problem) &&
	       sent_none(log, test->never_sends, problem);
}

static enum server_next log_and_answer(const struct wire_request *request, GString *reply,
				       void *data)
{
	struct runner *runner = data;

	request_log_add(&runner->log, request);
	lab_answer(runner->lab, request, reply);
	return SERVER_KEEP;
}

static bool prepare_game(struct runner *runner, const struct selftest_case *test, GError **error)
{
	if (runner->lab && !test->new_game)
		return true;
	lab_free(runner->lab);
	runner->lab = lab_new(&(struct lab_options){.dir = runner->dir,
						    .intercept = log_and_answer,
						    .data = runner},
			      error);
	if (!runner->lab ||
	    (test->refused_uuid && !selftest_occupy_uuid(runner->lab, test->refused_uuid, error)))
		return false;
	lab_start(runner->lab);
	return true;
}

static bool run_cases(struct runner *runner, selftest_observer observe, void *data, GError **error)
{
	for (size_t i = 0; i < selftest_case_count; i++) {
		g_autoptr(GError) problem = NULL;
		bool passed;

		if (!prepare_game(runner, &selftest_cases[i], error))
			return false;
		passed = passes(runner, &selftest_cases[i], &problem);
		if (!task_continues(runner->task, error))
			return false;
		observe(selftest_cases[i].name, passed ? NULL : problem->message, data);
	}
	return true;
}

bool selftest_run(const char *program, selftest_observer observe, void *data, struct task *task,
		  GError **error)
{
	g_autoptr(temp_folder) dir = temp_folder_new("selftest", error);
	struct runner runner = {.program = program, .dir = dir, .task = task};
	bool ran;

	if (!dir)
		return false;
	ran = samples_write(dir, error) && run_cases(&runner, observe, data, error);
	lab_free(runner.lab);
	g_free(request_log_take(&runner.log));
	return ran;
}
