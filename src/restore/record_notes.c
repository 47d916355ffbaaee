#include "restore/record_notes.h"

bool record_notes_reserve(struct record_notes *list)
{
	return list->count++ < RECORD_NOTES_SHOWN;
}

void record_notes_add(struct record_notes *list, const struct fork *fork, size_t index,
		      const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list args;

	if (!record_notes_reserve(list))
		return;
	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	g_ptr_array_add(list->lines,
			g_strdup_printf("index %u (line %u, %s): %s", fork_whole_index(fork, index),
					fork->records[index].line, fork_type(fork, index), text));
}

void record_notes_close(struct record_notes *list, const char *what)
{
	if (list->count > RECORD_NOTES_SHOWN)
		g_ptr_array_add(
			list->lines,
			g_strdup_printf("and %zu more %s", list->count - RECORD_NOTES_SHOWN, what));
}
