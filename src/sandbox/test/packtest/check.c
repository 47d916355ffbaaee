#include "sandbox/test/packtest/check.h"

#include <string.h>

#include "base/regex.h"
#include "sandbox/command/render_text.h"
#include "sandbox/command/run.h"
#include "sandbox/command/selection.h"
#include "sandbox/test/packtest/area.h"
#include "sandbox/test/packtest/found.h"
#include "sandbox/test/packtest/movement.h"

/* The conditions that `execute` lacks are forms of a command of their own. */
#define OWN_COMMAND "packtest:execute"
#define OWN(condition) OWN_COMMAND " <sense:if|unless> " condition
#define NOT "not "

static struct test_session *session_of(const struct call *call)
{
	return call->sandbox->engine->packtest;
}

/* The error unwinds the functions that are running. The session knows that it is none. */
static bool stop(struct test_session *session, GError **error)
{
	session->ended = true;
	return fail(error, ERROR_CANCELLED, "the test has ended");
}

static struct command *parse_condition(const struct sandbox *sandbox, const char *condition,
				       GError **error)
{
	bool negated = g_str_has_prefix(condition, NOT);
	const char *rest = condition + (negated ? strlen(NOT) : 0);
	const char *sense = negated ? "unless" : "if";
	bool is_own = g_str_has_prefix(rest, "chat ") ||
		      (g_str_has_prefix(rest, "entity ") && g_str_has_suffix(rest, " inside"));
	g_autofree char *text = g_strjoin(" ", is_own ? OWN_COMMAND : "execute", sense, rest, NULL);
	g_autoptr(command_t) command = NULL;

	if (g_str_has_prefix(rest, "run ") || g_str_has_prefix(rest, "slots ")) {
		fail(error, ERROR_UNSUPPORTED, "not modelled: the condition '%.*s'",
		     (int)strcspn(rest, " "), rest);
		return NULL;
	}
	command = command_parse(sandbox->engine->grammar, text, error);
	if (!command) {
		g_prefix_error(error, "read as '%s': ", text);
		return NULL;
	}
	if (command_arg(command, "next")) {
		fail(error, ERROR_INPUT, "nothing may follow the condition in '%s'", condition);
		return NULL;
	}
	return g_steal_pointer(&command);
}

/* A condition that cannot be tested does not hold, negated or not; *problem then says why. */
static bool holds(struct test_session *session, const struct wait *check, struct source source,
		  GError **problem)
{
	struct outcome outcome;

	source.store = NULL;
	return sandbox_run_line(session->sandbox, check->command, check->condition, 0, &source,
				&outcome, problem) &&
	       outcome.success;
}

/* Hands on a problem that is more than a condition which does not hold. */
static bool is_harmless(GError **problem, GError **error)
{
	if (!*problem || error_is(*problem, ERROR_COMMAND))
		return true;
	g_propagate_error(error, g_steal_pointer(problem));
	return false;
}

static void report(struct test_session *session, const char *prefix, const struct wait *check,
		   const struct source *source, const GError *problem)
{
	g_autofree char *found = problem ? NULL : found_describe(session, check->command, source);

	if (!session->watch)
		session->watch = found_watch(session, check->command, source);
	if (found)
		session_fail(session, "%sexpected %s, found %s", prefix, check->condition, found);
	else
		session_fail(session, "%sexpected %s, but %s", prefix, check->condition,
			     problem ? problem->message : "that is not so");
}

void wait_free(void *data)
{
	struct wait *wait = data;

	command_free(wait->command);
	g_free(wait->condition);
	g_free(wait);
}

DEFINE_AUTOPTR(wait, wait_free)

enum check_kind {
	ASSERT,
	AWAIT
};

static bool check(struct call *call, GError **error)
{
	struct test_session *session = session_of(call);
	g_autoptr(wait_t) wait = g_new0(struct wait, 1);
	g_autoptr(GError) problem = NULL;
	bool held;

	if (!session)
		return call_fail(call, "No test is running");
	wait->condition = g_strdup(call_text(call, "condition"));
	wait->command = parse_condition(call->sandbox, wait->condition, error);
	if (!wait->command)
		return false;
	held = holds(session, wait, *call->source, &problem);
	if (!is_harmless(&problem, error))
		return false;
	if (!held && call->variant == AWAIT) {
		wait->source = source_keep(call->source);
		g_queue_push_tail(&session->waits, g_steal_pointer(&wait));
		return call_succeed(call, 1, "Waiting");
	}
	movement_check(session, wait->condition, held);
	if (held)
		return call_succeed(call, 1, "Test passed");
	report(session, "", wait, call->source, problem);
	return stop(session, error);
}

bool check_retry(struct test_session *session, GError **error)
{
	const struct wait *wait = g_queue_peek_head(&session->waits);
	struct source source = source_restore(session->sandbox->world, &wait->source);
	g_autoptr(GError) problem = NULL;
	g_autofree char *prefix = NULL;
	bool over = wait->command ? holds(session, wait, source, &problem)
				  : session->tick >= wait->until;

	if (!is_harmless(&problem, error))
		return false;
	if (!over && session->tick < session->directives.timeout)
		return true;
	if (wait->command)
		movement_check(session, wait->condition, over);
	prefix = g_strdup_printf("timed out after %" G_GINT64_FORMAT " ticks: ", session->tick);
	if (over)
		wait_free(g_queue_pop_head(&session->waits));
	else if (wait->command)
		report(session, prefix, wait, &source, problem);
	else
		session_fail(session, "%sthe delay lasts until tick %" G_GINT64_FORMAT, prefix,
			     wait->until);
	return true;
}

bool check_syntax(const struct sandbox *sandbox, const struct command *command, GError **error)
{
	g_autoptr(command_t) condition = NULL;

	while (command->is_execute && command_arg(command, "next"))
		command = command_arg(command, "next")->custom;
	if (command->form->run != check)
		return true;
	condition = parse_condition(sandbox, command_arg(command, "condition")->text, error);
	return condition != NULL;
}

static bool await_delay(struct call *call, GError **error G_GNUC_UNUSED)
{
	struct test_session *session = session_of(call);
	struct wait wait = {0};

	if (!session)
		return call_fail(call, "No test is running");
	wait.until = session->tick + call_integer(call, "time", 0);
	g_queue_push_tail(&session->waits, g_memdup2(&wait, sizeof(wait)));
	return call_succeed(call, 1, "Waiting");
}

static bool end_test(struct call *call, GError **error)
{
	struct test_session *session = session_of(call);
	g_autofree char *message = NULL;

	if (!session)
		return call_fail(call, "No test is running");
	if (call_arg(call, "message")) {
		render_plain(call, "message", NULL, &message, NULL);
		session_fail(session, "%s", message ? message : "fail");
		movement_check(session, "fail", false);
	}
	return stop(session, error);
}

/* A pattern that is no regular expression is looked for as it is. */
static bool if_chat(struct call *call, GError **error)
{
	const char *pattern = call_text(call, "pattern");
	const struct arg *selector = call_arg(call, "receivers");
	g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
	g_autoptr(GPtrArray) receivers =
		selector ? call_select(call, selector->selector, error) : NULL;
	g_autoptr(GPtrArray) lines = NULL;
	GError *problem = NULL;
	int32_t count = 0;

	if (selector && !receivers)
		return false;
	if (!session_of(call))
		return call_fail(call, "No test is running");
	lines = found_chat(session_of(call), receivers);
	for (guint i = 0; i < lines->len && !problem; i++)
		count += regex ? regex_search(regex, lines->pdata[i], &problem)
			       : strstr(lines->pdata[i], pattern) != NULL;
	return is_harmless(&problem, error) && call_condition(call, count);
}

static bool if_inside(struct call *call, GError **error)
{
	g_autoptr(GPtrArray) found = call_select(call, call_arg(call, "targets")->selector, error);
	int32_t count = 0;

	if (!found)
		return false;
	if (!session_of(call))
		return call_fail(call, "No test is running");
	for (guint i = 0; i < found->len; i++)
		count += area_contains(session_of(call), found->pdata[i]);
	return call_condition(call, count);
}

const struct form packtest_check_forms[] = {
	{"assert <condition:rest>", check, ASSERT},
	{"await delay <time:time>", await_delay, 0},
	{"await <condition:rest>", check, AWAIT},
	{"fail <message:text>", end_test, 0},
	{"succeed", end_test, 0},
	{OWN("chat <pattern:string> [<receivers:players>]"), if_chat, 0},
	{OWN("entity <targets:entities> inside"), if_inside, 0},
	{0},
};
