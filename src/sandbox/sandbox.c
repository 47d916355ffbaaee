#include "sandbox/sandbox.h"

#include "sandbox/world/output.h"

bool sandbox_unsupported(struct sandbox *sandbox, const char *what, GError **error)
{
	bool first = g_hash_table_add(sandbox->unmodelled, g_strdup(what));
	g_autofree char *message = g_strdup_printf("the sandbox does not model %s", what);

	if (sandbox->unsupported == UNSUPPORTED_ERROR)
		return fail(error, ERROR_UNSUPPORTED, "%s", message);
	/* A repeated warning is dropped before it can use up the limit on outputs. */
	if (sandbox->unsupported == UNSUPPORTED_IGNORE ||
	    (!first && sandbox->world->outputs->len >= OUTPUT_LIMIT / 2))
		return true;
	return output_add(sandbox->world, "unsupported", "warning", message, error) != NULL;
}
