#include "sandbox/datapack/mcfunction.h"

#include <string.h>

#include "base/text.h"

/* The lines are cut out of the file's bytes in place. */
struct mcfunction {
	struct function_text text;
	char *bytes;
};

struct reader {
	char *next;	 /* NULL after the last line */
	unsigned number; /* of the line that was read last */
};

static bool is_blank(char c)
{
	return (unsigned char)c <= ' ';
}

/* Reads the next line, trimmed and with no NUL after it. A line ends with LF, CRLF or CR. */
static char *read_line(struct reader *reader, size_t *length)
{
	char *start = reader->next, *end = start + strcspn(start, "\r\n");

	reader->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
	if (!*reader->next)
		reader->next = NULL;
	reader->number++;
	while (start < end && is_blank(*start))
		start++;
	while (start < end && is_blank(end[-1]))
		end--;
	*length = end - start;
	return start;
}

/* As in the game, even a comment is continued. NULL if the file ends with a backslash. */
static char *read_joined(struct reader *reader)
{
	size_t length, more;
	char *line = read_line(reader, &length);

	while (length > 0 && line[length - 1] == '\\') {
		const char *rest;

		if (!reader->next)
			return NULL;
		rest = read_line(reader, &more);
		memmove(line + length - 1, rest, more);
		length += more - 1;
	}
	while (length > 0 && is_blank(line[length - 1]))
		length--;
	line[length] = '\0';
	return line;
}

static bool check_text(const char *bytes, size_t length, const char *path, GError **error)
{
	const char *end;
	unsigned number = 1;

	if (g_utf8_validate_len(bytes, length, &end))
		return true;
	for (; bytes < end; bytes++)
		number += *bytes == '\n';
	return fail(error, ERROR_INPUT, "%s: line %u: not UTF-8 text", path, number);
}

static bool split(char *bytes, size_t length, const char *path, GArray *lines, GError **error)
{
	struct reader reader = {.next = (char *)text_skip_bom(bytes, length)};

	while (reader.next) {
		struct function_line line = {.number = reader.number + 1};

		line.text = read_joined(&reader);
		if (!line.text)
			return fail(error, ERROR_INPUT,
				    "%s: line %u: the last line is continued with a backslash",
				    path, reader.number);
		if (*line.text && *line.text != '#')
			g_array_append_val(lines, line);
	}
	return true;
}

struct function_text *mcfunction_read(const struct resource *file, const char *id, GError **error)
{
	size_t length;
	g_autofree char *bytes = archive_read(file->archive, file->name, &length, error);
	g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(struct function_line));
	struct mcfunction *function;

	if (!bytes || !check_text(bytes, length, file->path, error) ||
	    !split(bytes, length, file->path, lines, error))
		return NULL;
	function = g_new0(struct mcfunction, 1);
	function->bytes = g_steal_pointer(&bytes);
	function->text.id = id;
	function->text.path = g_strdup(file->path);
	function->text.lines = g_array_steal(lines, &function->text.count);
	for (size_t i = 0; i < function->text.count; i++)
		function->text.is_macro |= *function->text.lines[i].text == '$';
	return &function->text;
}

void mcfunction_free(struct function_text *function)
{
	g_free(((struct mcfunction *)function)->bytes);
	g_free(function->path);
	g_free(function->lines);
	g_free(function);
}
