#include "cli/report/output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/json.h"
#include "base/text.h"

/* Where results go. Each thread has its own, so that a job can write a report to a file. */
static _Thread_local struct {
	GString *captured; /* NULL for standard output */
	bool colored;
} results;

void output_choose_color(const char *when)
{
	const char *no_color = g_getenv("NO_COLOR");

	if (when && strcmp(when, "auto") != 0)
		results.colored = strcmp(when, "always") == 0;
	else
		results.colored = output_is_terminal() && !(no_color && *no_color) &&
				  g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

void output_capture(GString *text)
{
	results.captured = text;
}

bool output_is_terminal(void)
{
	return !results.captured && isatty(STDOUT_FILENO);
}

G_GNUC_PRINTF(3, 0)
static void print_line(FILE *stream, const char *prefix, const char *format, va_list args)
{
	g_autofree char *text = g_strdup_vprintf(format, args);
	g_autofree char *safe = text_safe(text);

	if (stream == stdout && results.captured) {
		g_string_append_printf(results.captured, "%s%s\n", prefix, safe);
		return;
	}
	/* Keep the two streams in order where they share a terminal or a log. */
	if (stream == stderr)
		fflush(stdout);
	fprintf(stream, "%s%s\n", prefix, safe);
}

#define DEFINE_PRINTER(name, stream, prefix) \
	void name(const char *format, ...) \
	{ \
		va_list args; \
		va_start(args, format); \
		print_line(stream, prefix, format, args); \
		va_end(args); \
	}

DEFINE_PRINTER(say, stdout, "")
DEFINE_PRINTER(say_aside, stderr, "")
DEFINE_PRINTER(say_warning, stderr, "warning: ")
DEFINE_PRINTER(complain, stderr, "mcfork: ")

void say_colored(enum color color, const char *start, const char *format, ...)
{
	static const char *const codes[] = {[COLOR_HEADING] = "1",
					    [COLOR_GOOD] = "32",
					    [COLOR_BAD] = "31",
					    [COLOR_CAUTION] = "33",
					    [COLOR_NOTE] = "36"};
	g_autofree char *safe = text_safe(start);
	g_autofree char *colored = g_strdup_printf("\033[%sm%s\033[m", codes[color], safe);
	va_list args;

	va_start(args, format);
	print_line(stdout, results.colored && !results.captured ? colored : safe, format, args);
	va_end(args);
}

void say_blank(void)
{
	say("%s", "");
}

/* Prints all but the last `held_back` bytes. */
static void print_json(struct json_object *value, size_t held_back)
{
	/* A path need not be UTF-8, and json-c escapes only the controls below a space. */
	g_autofree char *text = g_utf8_make_valid(json_text(value), -1);
	const char *plain = text;

	for (const char *at = text; *at; at = g_utf8_next_char(at)) {
		if ((guchar)*at < 0x7f || !text_is_control(g_utf8_get_char(at)))
			continue;
		fwrite(plain, 1, at - plain, stdout);
		printf("\\u%04x", g_utf8_get_char(at));
		plain = g_utf8_next_char(at);
	}
	fwrite(plain, 1, strlen(plain) - held_back, stdout);
}

void say_json(struct json_object *report)
{
	print_json(report, 0);
	putchar('\n');
}

void say_json_open(const char *key, struct json_object *object)
{
	if (key)
		printf(",\"%s\":", key);
	print_json(object, strlen("}"));
}

void say_json_array(const char *key)
{
	if (key)
		printf(",\"%s\":", key);
	putchar('[');
}

void say_json_item(struct json_object *item, bool first)
{
	if (!first)
		putchar(',');
	print_json(item, 0);
}

void say_json_close(char bracket)
{
	putchar(bracket);
}

void say_json_end(void)
{
	puts("}");
}

bool output_failed(void)
{
	return !results.captured && ferror(stdout);
}

bool output_finish(void)
{
	/* An earlier failure's errno is long gone, so provoke it again. */
	if (output_failed())
		putchar('\n');
	if (fflush(stdout) == 0 && !output_failed())
		return true;
	if (errno != EPIPE)
		complain("cannot write to standard output: %s", g_strerror(errno));
	return false;
}
