#include "sandbox/test/packtest/hints.h"

#include <string.h>

#include "sandbox/command/observer.h"

#define HINTS_KEPT 3
#define COMMAND_SHOWN 200 /* bytes */

struct hinter {
	struct observer observer;
	const struct sandbox *sandbox;
	GPtrArray *hints;
	bool *lacks_output;
	bool stale; /* the hints belong to an earlier line of the test */
};

static void on_begin(struct observer *observer, const struct running_line *line)
{
	struct hinter *hinter = (struct hinter *)observer;

	if (!line->function) {
		hinter->stale = true;
	} else if (hinter->stale && line->caller && !line->caller->function) {
		g_ptr_array_set_size(hinter->hints, 0);
		*hinter->lacks_output = false;
		hinter->stale = false;
	}
}

/* The other lines come from ticks, whose outermost line is a function's. */
static bool is_from_test(const struct running_line *line)
{
	while (line->caller)
		line = line->caller;
	return !line->function;
}

static void add_hint(struct hinter *hinter, const struct running_line *line, const char *reason)
{
	g_autofree char *hint = NULL, *command = NULL;

	if (line && strstr(reason, "LastOutput") && is_from_test(line))
		*hinter->lacks_output = true;
	if (!line || !line->function)
		return;
	command = g_utf8_make_valid(line->text, (gssize)strnlen(line->text, COMMAND_SHOWN));
	hint = g_strdup_printf("%s line %u: %s, in `%s%s`", line->function->id, line_number(line),
			       reason, command, strlen(line->text) > COMMAND_SHOWN ? "..." : "");
	if (g_ptr_array_find_with_equal_func(hinter->hints, hint, g_str_equal, NULL))
		return;
	if (hinter->hints->len == HINTS_KEPT)
		g_ptr_array_remove_index(hinter->hints, 0);
	g_ptr_array_add(hinter->hints, g_steal_pointer(&hint));
}

/* A false condition, a function's own result and a write that changes nothing are no faults. */
static void on_reply(struct observer *observer, const struct call *call, const char *text)
{
	if (!call->outcome.success && !call->command->is_execute &&
	    !g_str_has_prefix(call->command->form->pattern, "function ") &&
	    !g_str_has_prefix(text, "Nothing changed"))
		add_hint((struct hinter *)observer, call->sandbox->engine->line, text);
}

static void on_end(struct observer *observer, const struct running_line *line,
		   const struct tally *tally G_GNUC_UNUSED, const GError *problem)
{
	struct hinter *hinter = (struct hinter *)observer;

	if (problem && hinter->sandbox->failure)
		add_hint(hinter, line, problem->message);
}

void hints_start(struct sandbox *sandbox, GPtrArray *hints, bool *lacks_output)
{
	struct hinter hinter = {
		.observer = {.begin = on_begin, .reply = on_reply, .end = on_end, .free = g_free},
		.sandbox = sandbox,
		.hints = hints,
		.lacks_output = lacks_output};

	observer_add(sandbox, g_memdup2(&hinter, sizeof(hinter)));
}
