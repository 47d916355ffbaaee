#include "sandbox/sandbox.h"

#include "base/text.h"
#include "sandbox/world/output.h"
#include "sandbox/world/view.h"

#define NOTE_LIMIT 1000 /* of warnings, and of missing resources */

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

void sandbox_warn(struct sandbox *sandbox, const char *format, ...)
{
	g_autofree char *line = NULL;
	va_list args;

	if (sandbox->warnings->len >= NOTE_LIMIT)
		return;
	va_start(args, format);
	line = g_strdup_vprintf(format, args);
	va_end(args);
	if (!g_ptr_array_find_with_equal_func(sandbox->warnings, line, g_str_equal, NULL))
		g_ptr_array_add(sandbox->warnings, g_steal_pointer(&line));
}

GPtrArray *sandbox_missing_warnings(const struct sandbox *sandbox)
{
	GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
	GHashTableIter iter;
	void *message;

	g_hash_table_iter_init(&iter, sandbox->missing);
	while (g_hash_table_iter_next(&iter, &message, NULL))
		g_ptr_array_add(lines, g_strconcat("a function's command failed: ", message, NULL));
	g_ptr_array_sort(lines, text_compare);
	return lines;
}

bool sandbox_absorb_failure(struct sandbox *sandbox, GError **error)
{
	const GError *problem = error ? *error : NULL;

	if (error_is(problem, ERROR_NOT_FOUND)) {
		if (g_hash_table_size(sandbox->missing) < NOTE_LIMIT)
			g_hash_table_add(sandbox->missing, g_strdup(problem->message));
	} else if (!error_is(problem, ERROR_COMMAND) ||
		   (g_str_has_suffix(problem->message, PLAYER_IS_READ_ONLY) &&
		    !sandbox->world->policy.lenient)) {
		return false;
	}
	g_free(sandbox->failure);
	sandbox->failure = g_strdup(problem->message);
	g_clear_pointer(&sandbox->failed_command, g_free);
	g_clear_error(error);
	return true;
}
