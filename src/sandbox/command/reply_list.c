#include "sandbox/command/reply_list.h"

void reply_list_add(GString *out, const char *name)
{
	g_string_append_printf(out, "%s[%s]", out->len ? ", " : "", name);
}

char *reply_list_join(const GPtrArray *names)
{
	GString *out = g_string_new(NULL);

	for (guint i = 0; i < names->len; i++)
		g_string_append_printf(out, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
	return g_string_free(out, FALSE);
}
