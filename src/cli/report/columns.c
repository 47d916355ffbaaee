#include "cli/report/columns.h"

#include <string.h>

#include "base/text.h"
#include "cli/report/output.h"

/* A longer cell overflows its column, so that it does not pad every other row. */
#define WIDEST_COLUMN 60

struct columns {
	const char *alignment;
	size_t count;
	size_t *widths;
	GPtrArray *cells;
};

struct columns *columns_new(const char *alignment)
{
	struct columns *columns = g_new0(struct columns, 1);

	columns->alignment = alignment;
	columns->count = strlen(alignment);
	columns->widths = g_new0(size_t, columns->count);
	columns->cells = g_ptr_array_new_with_free_func(g_free);
	return columns;
}

void columns_free(struct columns *columns)
{
	g_ptr_array_unref(columns->cells);
	g_free(columns->widths);
	g_free(columns);
}

static size_t width_of(const char *text)
{
	size_t width = 0;

	for (; *text; text = g_utf8_next_char(text)) {
		gunichar c = g_utf8_get_char(text);

		width += g_unichar_iszerowidth(c) ? 0 : 1 + g_unichar_iswide(c);
	}
	return width;
}

static void add_cell(struct columns *columns, const char *text)
{
	char *cell = text_safe(text);
	size_t *widest = &columns->widths[columns->cells->len % columns->count];
	size_t width = width_of(cell);

	if (width > *widest && width <= WIDEST_COLUMN)
		*widest = width;
	g_ptr_array_add(columns->cells, cell);
}

void columns_add(struct columns *columns, const char *format, ...)
{
	g_autofree char *text = NULL;
	va_list args;

	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	add_cell(columns, text);
}

void columns_add_each(struct columns *columns, const char *first, ...)
{
	va_list args;

	va_start(args, first);
	for (const char *text = first; text; text = va_arg(args, const char *))
		add_cell(columns, text);
	va_end(args);
}

void columns_print(const struct columns *columns)
{
	g_autoptr(GString) row = g_string_new(NULL);

	for (guint i = 0; i < columns->cells->len && !output_failed(); i++) {
		const char *cell = columns->cells->pdata[i];
		size_t column = i % columns->count;
		int padding = (int)columns->widths[column] - (int)width_of(cell);
		int before = columns->alignment[column] == 'r' ? MAX(padding, 0) : 0;

		g_string_append_printf(row, "  %*s%s%*s", before, "", cell,
				       MAX(padding - before, 0), "");
		if (column + 1 == columns->count) {
			say("%s", g_strchomp(row->str));
			g_string_truncate(row, 0);
		}
	}
}
