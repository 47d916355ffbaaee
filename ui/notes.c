#include "ui/notes.h"

#include <string.h>

GPtrArray *notes_new(void)
{
	return g_ptr_array_new_with_free_func(g_free);
}

void notes_add(GPtrArray *notes, unsigned style, const char *format, ...)
{
	g_autofree char *text = NULL;
	struct note *note;
	size_t size;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	size = strlen(text) + 1;
	note = g_malloc(sizeof(*note) + size);
	note->style = style;
	memcpy(note->text, text, size);
	g_ptr_array_add(notes, note);
}
