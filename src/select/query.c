#include "select/query.h"

#include <string.h>

#define BATCH 1024

struct query {
	char *text;
	GRegex *pattern;
	size_t index; /* of #INDEX, or NO_INDEX */
};

struct search {
	const struct query *query;
	const struct fork *fork;
	struct task *task;
	bool *found;
};

struct query *query_new(const char *text, GError **error)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	g_autofree char *lower = g_utf8_strdown(valid, -1);
	g_autofree char *escaped = g_regex_escape_string(valid, -1);
	GRegexCompileFlags flags = strcmp(lower, valid) == 0 ? G_REGEX_CASELESS : 0;
	g_autoptr(query_ptr) query = g_atomic_rc_box_new0(struct query);
	guint64 index = NO_INDEX;

	if (text[0] == '#')
		g_ascii_string_to_unsigned(text + 1, 10, 0, NO_INDEX, &index, NULL);
	query->index = index;
	query->text = g_strdup(valid);
	query->pattern = g_regex_new(escaped, flags | G_REGEX_OPTIMIZE, 0, error);
	return query->pattern ? g_steal_pointer(&query) : NULL;
}

struct query *query_ref(struct query *query)
{
	return g_atomic_rc_box_acquire(query);
}

static void query_clear(void *data)
{
	struct query *query = data;

	g_free(query->text);
	g_clear_pointer(&query->pattern, g_regex_unref);
}

void query_unref(struct query *query)
{
	g_atomic_rc_box_release_full(query, query_clear);
}

const char *query_text(const struct query *query)
{
	return query->text;
}

bool query_matches_text(const struct query *query, const char *text)
{
	return g_utf8_validate(text, -1, NULL) && g_regex_match(query->pattern, text, 0, NULL);
}

static bool search_batch(size_t batch, unsigned worker, void *data, GError **error)
{
	const struct search *search = data;
	const struct fork *fork = search->fork;
	size_t first = batch * BATCH, end = MIN(first + BATCH, fork->count);
	g_autoptr(GString) text = g_string_new(NULL);

	(void)worker;
	for (size_t i = first; i < end; i++) {
		if (!fork_read_nbt(fork, i, text, error))
			return false;
		g_string_append_printf(text, "\n%s\n%s", FORK_UUID(fork, i), fork_type(fork, i));
		search->found[i] = query_matches_text(search->query, text->str);
	}
	task_advance(search->task, end - first);
	return true;
}

bool *query_run(const struct query *query, const struct fork *fork, struct task *task,
		GError **error)
{
	g_autofree bool *found = g_new0(bool, fork->count + 1);
	struct search search = {.query = query, .fork = fork, .task = task, .found = found};

	task_begin(task, fork->count);
	if (query->index != NO_INDEX)
		found[MIN(query->index, fork->count)] = true;
	else if (!task_parallel(task, (fork->count + BATCH - 1) / BATCH, search_batch, &search,
				error))
		return NULL;
	return g_steal_pointer(&found);
}
