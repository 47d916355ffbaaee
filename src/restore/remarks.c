#include "restore/remarks.h"

bool remarks_admit(struct remarks *remarks)
{
	return remarks->count++ < REMARKS_SHOWN;
}

void remarks_add(struct remarks *remarks, const struct fork *fork, size_t index, const char *format,
		 ...)
{
	g_autofree char *text = NULL;
	va_list args;

	if (!remarks_admit(remarks))
		return;
	va_start(args, format);
	text = g_strdup_vprintf(format, args);
	va_end(args);
	g_ptr_array_add(remarks->lines,
			g_strdup_printf("index %zu (line %u, %s): %s", index,
					fork->records[index].line, fork_type(fork, index), text));
}

void remarks_close(struct remarks *remarks, const char *what)
{
	if (remarks->count > REMARKS_SHOWN)
		g_ptr_array_add(
			remarks->lines,
			g_strdup_printf("and %zu more %s", remarks->count - REMARKS_SHOWN, what));
}
