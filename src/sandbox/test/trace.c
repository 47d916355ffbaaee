#include "sandbox/test/trace.h"

#include <string.h>

#include "sandbox/command/observer.h"
#include "sandbox/test/coverage.h"

#define DEEPEST_INDENT 24
#define REPLY_SHOWN 300 /* characters */

/* A line is printed when it ends, with its result, unless it has called a function before that. */
struct open_line {
	bool printed;
	size_t replies;
	char *reply; /* the last one */
};

struct printer {
	struct observer observer;
	struct tracing tracing;
	GArray *open; /* of struct open_line, the outermost first */
};

static struct open_line *innermost(const struct printer *printer)
{
	return &g_array_index(printer->open, struct open_line, printer->open->len - 1);
}

/* Starts the text of the innermost open line with its indent and its place. */
static GString *start_text(const struct printer *printer, const struct running_line *line)
{
	guint depth = printer->open->len - 1;
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%*s", 2 * (int)MIN(depth, DEEPEST_INDENT), "");
	if (depth > DEEPEST_INDENT)
		g_string_append_printf(text, "(depth %u) ", depth);
	if (line->function)
		g_string_append_printf(text, "%s:%u ", line->function->id, line_number(line));
	else if (line->test_line)
		g_string_append_printf(text, "test:%u ", line->test_line);
	g_string_append_c(text, '[');
	if (line->source->self)
		line_append_executor(text, line);
	else
		g_string_append(text, "server");
	return g_string_append(text, "] ");
}

static void on_begin(struct observer *observer, const struct running_line *line)
{
	struct printer *printer = (struct printer *)observer;

	if (line->caller && !innermost(printer)->printed) {
		g_autoptr(GString) text = start_text(printer, line->caller);

		g_string_append(text, line->caller->text);
		printer->tracing.print(text->str, printer->tracing.data);
		innermost(printer)->printed = true;
	}
	g_array_set_size(printer->open, printer->open->len + 1);
}

static void on_reply(struct observer *observer, const struct call *call G_GNUC_UNUSED,
		     const char *text)
{
	struct open_line *open = innermost((struct printer *)observer);

	open->replies++;
	g_free(open->reply);
	open->reply = g_strdup(text);
}

static void append_reply(GString *text, const struct open_line *open)
{
	g_autofree char *reply = g_utf8_make_valid(open->reply, -1);

	if (g_utf8_strlen(reply, -1) > REPLY_SHOWN + 3)
		memcpy(g_utf8_offset_to_pointer(reply, REPLY_SHOWN), "...", sizeof("..."));
	g_string_append_printf(text, ": %s", reply);
	if (open->replies > 1)
		g_string_append_printf(text, " (the last of %zu replies)", open->replies);
}

static void append_result(GString *text, const struct open_line *open, const struct tally *tally)
{
	if (tally->ended && tally->outcome.success)
		g_string_append_printf(text, "%d", tally->outcome.result);
	else if (tally->ended)
		g_string_append(text, "failed");
	else if (open->reply || open->printed)
		g_string_append(text, "no result");
	else
		g_string_append(text, "not run: a condition was false, or no entity matched");
	if (open->reply)
		append_reply(text, open);
}

static void on_end(struct observer *observer, const struct running_line *line,
		   const struct tally *tally, const GError *problem)
{
	struct printer *printer = (struct printer *)observer;
	struct open_line *open = innermost(printer);
	g_autoptr(GString) text = start_text(printer, line);

	if (!open->printed)
		g_string_append_printf(text, "%s ", line->text);
	g_string_append(text, "=> ");
	if (problem)
		g_string_append_printf(text, "%s: %s",
				       error_is(problem, ERROR_CANCELLED) ? "stopped" : "failed",
				       problem->message);
	else
		append_result(text, open, tally);
	/* A line that is printed already is repeated only for a result of its own. */
	if (!open->printed || (tally->ended && !problem))
		printer->tracing.print(text->str, printer->tracing.data);
	g_free(open->reply);
	g_array_set_size(printer->open, printer->open->len - 1);
}

static void printer_free(void *data)
{
	struct printer *printer = data;

	g_array_unref(printer->open);
	g_free(printer);
}

static void start_printing(const struct tracing *tracing, struct sandbox *sandbox)
{
	struct printer printer = {
		.observer = {.begin = on_begin,
			     .reply = on_reply,
			     .end = on_end,
			     .free = printer_free},
		.tracing = *tracing,
		.open = g_array_new(FALSE, TRUE, sizeof(struct open_line)),
	};

	observer_add(sandbox, g_memdup2(&printer, sizeof(printer)));
}

void tracing_start(const struct tracing *tracing, struct sandbox *sandbox)
{
	if (tracing->print)
		start_printing(tracing, sandbox);
	if (tracing->coverage)
		coverage_start(tracing->coverage, sandbox);
}
