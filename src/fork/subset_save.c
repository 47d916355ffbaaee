#include "fork/subset_save.h"

#include "base/json.h"
#include "fork/store.h"
#include "fork/write.h"

static bool copy_line(struct fork_writer *writer, const struct fork *subset, size_t index,
		      struct span line, GError **error)
{
	g_autoptr(json_object) record = NULL;

	if (!json_parse(line.text, line.length, &record, NULL, NULL) ||
	    !json_object_is_type(record, json_type_object))
		return fail_changed(error, store_file(subset)->path);
	json_set_integer(record, "order", (int64_t)index);
	return fork_writer_add_line(writer, FORK_UUID(subset, index), json_text(record), error);
}

static bool copy_lines(struct fork_writer *writer, const struct fork *subset,
		       struct range_reader *reader, struct task *task, GError **error)
{
	const struct file *source = store_file(subset);
	size_t next = 0, lines_before = 0;
	struct span line;

	for (size_t range = 0; range < source_range_count(source) && next < subset->count;
	     range++) {
		if (!task_continues(task, error) ||
		    !source_read_range(source, range, reader, error))
			return false;
		while (next < subset->count && range_next_line(reader, &line))
			if (lines_before + reader->lines == subset->records[next].line &&
			    !copy_line(writer, subset, next++, line, error))
				return false;
		lines_before += reader->lines;
	}
	return next == subset->count || fail_changed(error, source->path);
}

bool subset_save(const struct fork *subset, const char *dir, struct task *task, GError **error)
{
	g_autoptr(fork_writer_t) writer = NULL;
	g_autoptr(GPtrArray) unread = g_ptr_array_new();
	struct fork_meta meta = subset->meta;
	struct range_reader reader = {0};
	bool copied;

	if (fork_is_invalid(subset))
		return fail(error, ERROR_INPUT,
			    "%s has issues, which a selection of it would hide; see mcfork inspect",
			    subset->dir);
	for (size_t i = 0; i < subset->issue_count; i++)
		g_ptr_array_add(unread, (char *)subset->issues[i].message);
	meta.unread = unread;
	meta.selection = subset->selection;
	writer = fork_writer_new(dir, error);
	copied = writer && copy_lines(writer, subset, &reader, task, error);
	g_free(reader.buffer);
	return copied && fork_unchanged(subset, error) && fork_writer_finish(writer, &meta, error);
}
