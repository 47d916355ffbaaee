#include "sandbox/command/observer.h"

#include <string.h>

#include "base/text.h"

#define CALLERS_SHOWN 8	  /* the innermost ones; the outermost is shown as well */
#define COMMAND_SHOWN 400 /* bytes of a command in a message */

static void observer_free(void *data)
{
	struct observer *observer = data;

	observer->free(observer);
}

void observer_add(struct sandbox *sandbox, struct observer *observer)
{
	if (!sandbox->observers)
		sandbox->observers = g_ptr_array_new_with_free_func(observer_free);
	g_ptr_array_add(sandbox->observers, observer);
}

void observers_drop(struct sandbox *sandbox)
{
	g_clear_pointer(&sandbox->observers, g_ptr_array_unref);
}

#define NOTIFY(sandbox, hook, ...) \
	for (guint i = 0; i < (sandbox)->observers->len; i++) { \
		struct observer *observer = (sandbox)->observers->pdata[i]; \
		if (observer->hook) \
			observer->hook(observer, __VA_ARGS__); \
	}

void observers_enter(const struct sandbox *sandbox, const struct function_text *function)
{
	NOTIFY(sandbox, enter, function)
}

void observers_begin(const struct sandbox *sandbox, const struct running_line *line)
{
	NOTIFY(sandbox, begin, line)
}

void observers_reply(const struct call *call, const char *text)
{
	NOTIFY(call->sandbox, reply, call, text)
}

void observers_end(const struct sandbox *sandbox, const struct running_line *line,
		   const struct tally *tally, const GError *error)
{
	GError failure = {
		.domain = MCFORK_ERROR, .code = ERROR_COMMAND, .message = sandbox->failure};
	const GError *problem = error;

	if (!error && !tally->outcome.success && sandbox->failure)
		problem = &failure;
	NOTIFY(sandbox, end, line, tally, problem)
}

bool observers_want_replies(const struct sandbox *sandbox)
{
	if (!sandbox->observers || !sandbox->engine->line)
		return false;
	for (guint i = 0; i < sandbox->observers->len; i++)
		if (((const struct observer *)sandbox->observers->pdata[i])->reply)
			return true;
	return false;
}

void line_append_executor(GString *out, const struct running_line *line)
{
	const struct entity *self = line->source->self;

	if (!self)
		g_string_append(out, "the server");
	else if (self->player)
		g_string_append(out, self->holder);
	else
		g_string_append_printf(out, "%s %.8s", text_short_id(self->type), self->holder);
}

static void append_command(GString *out, const char *text)
{
	size_t length = strnlen(text, COMMAND_SHOWN);

	while (length && (text[length] & 0xc0) == 0x80)
		length--;
	g_string_append_printf(out, "`%.*s%s`", (int)length, text, text[length] ? "..." : "");
}

static void append_caller(GString *out, const struct running_line *line)
{
	g_string_append(out, ", from ");
	if (line->function)
		g_string_append_printf(out, "%s line %u", line->function->id, line_number(line));
	else if (line->test_line)
		g_string_append_printf(out, "line %u of the test", line->test_line);
	else
		append_command(out, line->text);
}

static bool is_same_line(const struct running_line *a, const struct running_line *b)
{
	return b && a->function && a->function == b->function && a->index == b->index;
}

void line_append_context(GString *out, const struct running_line *line)
{
	size_t skipped = 0;

	g_string_append(out, "in ");
	append_command(out, line->text);
	g_string_append(out, " as ");
	line_append_executor(out, line);
	line = line->caller;
	for (int shown = 0; line && shown < CALLERS_SHOWN; shown++, line = line->caller) {
		size_t repeats = 1;

		for (; is_same_line(line, line->caller); line = line->caller)
			repeats++;
		append_caller(out, line);
		if (repeats > 1)
			g_string_append_printf(out, " (%zu times)", repeats);
	}
	for (; line && line->caller; line = line->caller)
		skipped++;
	if (skipped)
		g_string_append_printf(out, ", from %zu more", skipped);
	if (line)
		append_caller(out, line);
}
