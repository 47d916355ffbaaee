#include "run/history_search.h"

#include <inttypes.h>
#include <string.h>

#include "compare/findings.h"
#include "select/query.h"

#define CANDIDATES_NAMED 4

static bool fail_ambiguous(const struct fork *frame, const GArray *indexes, const char *what,
			   GError **error)
{
	g_autoptr(GString) names = g_string_new(NULL);

	for (guint i = 0; i < MIN(indexes->len, CANDIDATES_NAMED); i++) {
		uint32_t index = g_array_index(indexes, uint32_t, i);
		g_autofree char *title = record_title(frame, index);

		g_string_append_printf(names, "%s%s %s", i ? ", " : "", FORK_UUID(frame, index),
				       title);
	}
	return fail(error, ERROR_INPUT, "'%s' matches %u entities in %s, not one: %s%s", what,
		    indexes->len, frame->dir, names->str,
		    indexes->len > CANDIDATES_NAMED ? ", ..." : "");
}

/* With no query, `what` is the start of a uuid. */
static bool search_run(const struct run_folder *run, const char *what, const struct query *query,
		       struct history_match *match, struct task *task, GError **error)
{
	for (size_t i = 0; run && !match->title && i < run->count; i++) {
		g_autoptr(fork_t) frame = fork_load(run->frames[i].dir, task, NULL);
		g_autoptr(GArray) indexes = NULL;
		uint32_t index;

		if (!task_continues(task, error))
			return false;
		if (!frame)
			continue;
		indexes = query ? query_list(query, frame, task, error)
				: query_list_uuid_start(what, frame);
		if (!indexes)
			return false;
		if (indexes->len > 1)
			return fail_ambiguous(frame, indexes, what, error);
		if (!indexes->len)
			continue;
		index = g_array_index(indexes, uint32_t, 0);
		match->uuid = frame->records[index].uuid;
		match->title = record_title(frame, index);
	}
	return true;
}

bool history_search(const struct run_folder *a, const struct run_folder *b, const char *what,
		    struct history_match *match, struct task *task, GError **error)
{
	/* As plain text, the start of a uuid would also be found inside other entities. */
	bool is_uuid = !what[strspn(what, "0123456789abcdefABCDEF-")];
	g_autoptr(query_t) query = is_uuid ? NULL : query_new(what, error);

	if (!is_uuid && !query) {
		g_prefix_error(error, "the selector: ");
		return false;
	}
	if (!search_run(a, what, query, match, task, error))
		return false;
	match->in_b = !match->title;
	return search_run(b, what, query, match, task, error);
}

void history_match_clear(struct history_match *match)
{
	g_free(match->title);
}
