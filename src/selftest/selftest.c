#include "selftest/selftest.h"

#include <string.h>
#include <sys/wait.h>

#include "base/folder.h"
#include "selftest/cases.h"
#include "selftest/request_log.h"
#include "selftest/samples.h"

#define REPLY_SECONDS 20

struct rig {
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

/* The user's own daemon must stay undiscovered. */
static char **private_environment(const char *dir)
{
	char **environment = g_environ_unsetenv(g_get_environ(), "MC_AGENT_DAEMON_ADDR");

	return g_environ_setenv(environment, "MC_AGENT_HOME", dir, TRUE);
}

/* Both of its streams, or NULL if it did not end as the trial expects. */
static char *run_program(const struct rig *rig, const struct trial *trial, GError **error)
{
	g_autofree char *program = g_shell_quote(rig->program);
	g_autoptr(GString) line = g_string_new(NULL);
	g_auto(GStrv) environment = private_environment(rig->dir);
	g_auto(GStrv) arguments = NULL;
	g_autofree char *out = NULL, *err = NULL;
	int status;

	g_string_printf(line, "%s %s", program, trial->arguments);
	if (trial->connects)
		g_string_append_printf(line, " --api-port %u --timeout %d", lab_port(rig->lab),
				       REPLY_SECONDS);
	if (!g_shell_parse_argv(line->str, NULL, &arguments, error) ||
	    !g_spawn_sync(rig->dir, arguments, environment, G_SPAWN_DEFAULT, NULL, NULL, &out, &err,
			  &status, error))
		return NULL;
	if (!WIFEXITED(status))
		fail(error, ERROR_INPUT, "it was killed by signal %d", WTERMSIG(status));
	else if (WEXITSTATUS(status) != trial->status)
		fail(error, ERROR_INPUT, "exit status %d, not %d%s%s", WEXITSTATUS(status),
		     trial->status, *g_strchomp(err) ? ": " : "", err);
	else
		return squeeze_spaces(g_strconcat(out, err, NULL));
	return NULL;
}

static char *run_call(const struct rig *rig, const struct trial *trial, GError **error)
{
	struct bridge_options options = {
		.port = lab_port(rig->lab), .own_lab = true, .timeout = REPLY_SECONDS};
	g_autoptr(bridge_t) bridge = bridge_new(&options, error);

	return bridge ? trial->call(bridge, rig->dir, rig->task, error) : NULL;
}

static bool has_in_order(const char *text, const char *const parts[TRIAL_PARTS], const char *verb,
			 GError **error)
{
	for (size_t i = 0; i < TRIAL_PARTS && parts[i]; i++) {
		text = strstr(text, parts[i]);
		if (!text)
			return fail(error, ERROR_INPUT, "it did not %s '%s'", verb, parts[i]);
		text += strlen(parts[i]);
	}
	return true;
}

static bool sent_none(const char *log, const char *const parts[TRIAL_PARTS], GError **error)
{
	for (size_t i = 0; i < TRIAL_PARTS && parts[i]; i++) {
		const char *found = strstr(log, parts[i]);

		if (found && *found)
			return fail(error, ERROR_INPUT, "it sent '%.*s'", (int)strcspn(found, "\n"),
				    found);
	}
	return true;
}

static bool passes(struct rig *rig, const struct trial *trial, GError **problem)
{
	g_autofree char *printed =
		trial->call ? run_call(rig, trial, problem) : run_program(rig, trial, problem);
	g_autofree char *log = request_log_take(&rig->log);

	return printed && has_in_order(printed, trial->prints, "print", problem) &&
	       has_in_order(log, trial->sends, "send", problem) &&
	       sent_none(log, trial->never_sends, problem);
}

static enum server_next overhear(const struct wire_request *request, GString *reply, void *data)
{
	struct rig *rig = data;

	request_log_add(&rig->log, request);
	lab_answer(rig->lab, request, reply);
	return SERVER_KEEP;
}

static bool prepare_game(struct rig *rig, const struct trial *trial, GError **error)
{
	if (rig->lab && !trial->new_game)
		return true;
	lab_free(rig->lab);
	rig->lab = lab_new(
		&(struct lab_options){.dir = rig->dir, .intercept = overhear, .data = rig}, error);
	if (!rig->lab ||
	    (trial->refused_uuid && !tap_occupy_uuid(rig->lab, trial->refused_uuid, error)))
		return false;
	lab_start(rig->lab);
	return true;
}

static bool run_trials(struct rig *rig, selftest_observer observe, void *data, GError **error)
{
	for (size_t i = 0; i < trial_count; i++) {
		g_autoptr(GError) problem = NULL;
		bool passed;

		if (!prepare_game(rig, &trials[i], error))
			return false;
		passed = passes(rig, &trials[i], &problem);
		if (!task_continues(rig->task, error))
			return false;
		observe(trials[i].name, passed ? NULL : problem->message, data);
	}
	return true;
}

bool selftest_run(const char *program, selftest_observer observe, void *data, struct task *task,
		  GError **error)
{
	g_autoptr(temp_folder) dir = temp_folder_new("selftest", error);
	struct rig rig = {.program = program, .dir = dir, .task = task};
	bool ran;

	if (!dir)
		return false;
	ran = samples_write(dir, error) && run_trials(&rig, observe, data, error);
	lab_free(rig.lab);
	request_log_clear(&rig.log);
	return ran;
}
