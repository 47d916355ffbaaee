#include "fork/source.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"

/* How far past a range's end to look first for the end of its last line. */
#define FIRST_OVERRUN 4096

size_t source_range_count(const struct file *source)
{
	return (source->status.st_size + SOURCE_RANGE_SIZE - 1) / SOURCE_RANGE_SIZE;
}

static bool read_more(const struct file *source, struct range_reader *reader, size_t held,
		      size_t amount, GError **error)
{
	if (held + amount > reader->capacity) {
		reader->capacity = held + amount;
		reader->buffer = g_realloc(reader->buffer, reader->capacity);
	}
	return file_read(source, reader->offset + held, amount, reader->buffer + held, error);
}

/* Extends the `*held` bytes in the buffer to the end of the line that they stop in. */
static bool finish_line(const struct file *source, struct range_reader *reader, size_t *held,
			GError **error)
{
	size_t most = MIN(source->status.st_size - reader->offset,
			  *held + JSON_SIZE_LIMIT + FIRST_OVERRUN);

	for (size_t step = FIRST_OVERRUN; *held < most && reader->buffer[*held - 1] != '\n';
	     step *= 2) {
		size_t amount = MIN(step, most - *held);
		const char *feed;

		if (!read_more(source, reader, *held, amount, error))
			return false;
		feed = memchr(reader->buffer + *held, '\n', amount);
		*held = feed ? (size_t)(feed + 1 - reader->buffer) : *held + amount;
	}
	return true;
}

bool source_read_range(const struct file *source, size_t range, struct range_reader *reader,
		       GError **error)
{
	uint64_t start = (uint64_t)range * SOURCE_RANGE_SIZE;
	size_t held, first;

	/* The byte before the range tells whether a line starts with it. */
	reader->offset = range ? start - 1 : 0;
	held = MIN(start + SOURCE_RANGE_SIZE, (uint64_t)source->status.st_size) - reader->offset;
	if (!read_more(source, reader, 0, held, error))
		return false;
	if (range == 0) {
		first = text_skip_bom(reader->buffer, held) - reader->buffer;
	} else {
		const char *feed = memchr(reader->buffer, '\n', held);

		first = feed ? (size_t)(feed + 1 - reader->buffer) : held;
	}
	if (first < held && !finish_line(source, reader, &held, error))
		return false;
	reader->next = reader->buffer + first;
	reader->end = reader->buffer + held;
	reader->lines = 0;
	return true;
}

static bool is_blank(struct span line)
{
	for (size_t i = 0; i < line.length; i++)
		if (!g_ascii_isspace(line.text[i]))
			return false;
	/* A line past the limit was cut short, so its rest may not be blank. */
	return line.length <= JSON_SIZE_LIMIT;
}

bool range_next_line(struct range_reader *reader, struct span *line)
{
	while (reader->next < reader->end) {
		const char *feed = memchr(reader->next, '\n', reader->end - reader->next);

		*line = (struct span){reader->next, (feed ? feed : reader->end) - reader->next};
		reader->next = feed ? feed + 1 : reader->end;
		reader->lines++;
		if (line->length && line->text[line->length - 1] == '\r')
			line->length--;
		if (!is_blank(*line))
			return true;
	}
	return false;
}
