#include "select/query.h"

#include <string.h>

#include "base/regex.h"
#include "fork/subset.h"
#include "select/records.h"

#define BATCH 1024

struct query {
	char *text;
	/* One of these says what it finds. */
	GRegex *pattern;
	struct selector *selector;
	char *type;
	size_t index; /* of #INDEX, or NO_INDEX */
};

struct search {
	const struct query *query;
	const struct fork *fork;
	struct task *task;
	bool *found;
};

static struct query *query_alloc(const char *text)
{
	struct query *query = g_atomic_rc_box_new0(struct query);

	query->text = g_utf8_make_valid(text, -1);
	query->index = NO_INDEX;
	return query;
}

static bool compile_text(struct query *query, GError **error)
{
	g_autofree char *lower = g_utf8_strdown(query->text, -1);
	g_autoptr(GString) escaped = g_string_new(NULL);
	g_autofree char *plain = g_regex_escape_string(query->text, -1);
	GRegexCompileFlags flags = strcmp(lower, query->text) == 0 ? G_REGEX_CASELESS : 0;

	/* People type "shulker box" for shulker_box. */
	g_string_replace(g_string_assign(escaped, plain), " ", "[ _]", 0);
	query->pattern = g_regex_new(escaped->str, flags | G_REGEX_OPTIMIZE, 0, error);
	return query->pattern != NULL;
}

static bool compile(struct query *query, GError **error)
{
	const char *start = query->text + strspn(query->text, " \t");
	guint64 index;

	if (*start == '@') {
		query->selector = selector_parse(query->text, SNBT_RECORDED, error);
		return query->selector && records_can_answer(query->selector, error);
	}
	if (*start != '#' ||
	    !g_ascii_string_to_unsigned(start + 1, 10, 0, NO_INDEX - 1, &index, NULL))
		return compile_text(query, error);
	query->index = index;
	return true;
}

struct query *query_new(const char *text, GError **error)
{
	g_autoptr(query_t) query = query_alloc(text);

	return compile(query, error) ? g_steal_pointer(&query) : NULL;
}

struct query *query_for_type(const char *type)
{
	g_autofree char *text = g_strdup_printf("@e[type=%s]", type);
	struct query *query = query_alloc(text);

	query->type = g_strdup(type);
	return query;
}

struct query *query_ref(struct query *query)
{
	return g_atomic_rc_box_acquire(query);
}

static void query_clear(void *data)
{
	struct query *query = data;

	g_free(query->text);
	g_free(query->type);
	selector_free(query->selector);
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

bool query_is_text(const struct query *query)
{
	return query->pattern != NULL;
}

const struct selector *query_selector(const struct query *query)
{
	return query->selector;
}

bool query_matches_text(const struct query *query, const char *text, GError **error)
{
	return query->pattern && regex_search(query->pattern, text, error);
}

static bool search_batch(size_t batch, unsigned worker, void *data, GError **error)
{
	const struct search *search = data;
	const struct fork *fork = search->fork;
	size_t first = batch * BATCH, end = MIN(first + BATCH, fork->count);
	g_autoptr(GString) text = g_string_new(NULL);
	g_auto(read_ahead_t) ahead = {0};
	GError *problem = NULL;

	(void)worker;
	for (size_t i = first; i < end; i++) {
		if (!fork_read_nbt_ahead(fork, i, &ahead, text, error))
			return false;
		g_string_append(g_string_append_c(text, '\n'), FORK_UUID(fork, i));
		g_string_append(g_string_append_c(text, '\n'), fork_type(fork, i));
		if (fork_player_name(fork, i))
			g_string_append(g_string_append_c(text, '\n'), fork_player_name(fork, i));
		search->found[i] = query_matches_text(search->query, text->str, &problem);
		if (problem) {
			g_propagate_error(error, problem);
			return false;
		}
	}
	task_advance(search->task, end - first);
	return true;
}

static void flag_type(const char *type, const struct fork *fork, bool *found)
{
	for (size_t i = 0; i < fork->count; i++)
		found[i] = g_str_equal(fork_type(fork, i), type);
}

static bool flag_selected(const struct search *search, GError **error)
{
	g_autoptr(GArray) indexes =
		records_select(search->query->selector, search->fork, search->task, error);

	for (guint i = 0; indexes && i < indexes->len; i++)
		search->found[g_array_index(indexes, uint32_t, i)] = true;
	return indexes != NULL;
}

bool *query_run(const struct query *query, const struct fork *fork, struct task *task,
		GError **error)
{
	g_autofree bool *found = g_new0(bool, fork->count + 1);
	struct search search = {.query = query, .fork = fork, .task = task, .found = found};
	bool ok = true;

	task_begin(task, fork->count);
	if (query->selector)
		ok = flag_selected(&search, error);
	else if (query->pattern)
		ok = task_parallel(task, (fork->count + BATCH - 1) / BATCH, search_batch, &search,
				   error);
	else if (query->type)
		flag_type(query->type, fork, found);
	else if (query->index < fork->count)
		found[query->index] = true;
	return ok ? g_steal_pointer(&found) : NULL;
}

GArray *query_list(const struct query *query, const struct fork *fork, struct task *task,
		   GError **error)
{
	g_autofree bool *found = NULL;
	GArray *indexes;

	if (query->selector)
		return records_select(query->selector, fork, task, error);
	found = query_run(query, fork, task, error);
	if (!found)
		return NULL;
	indexes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	for (uint32_t i = 0; i < fork->count; i++)
		if (found[i])
			g_array_append_val(indexes, i);
	return indexes;
}

struct fork *query_select(const struct query *query, struct fork *fork, struct task *task,
			  GError **error)
{
	g_autofree bool *picked = query_run(query, fork, task, error);

	if (!picked)
		return NULL;
	subset_add_riding(fork, picked);
	return subset_new(fork, picked, query->text);
}

GArray *query_list_uuid_start(const char *start, const struct fork *fork)
{
	GArray *indexes = g_array_new(FALSE, FALSE, sizeof(uint32_t));

	for (uint32_t i = 0; i < fork->count; i++)
		if (g_ascii_strncasecmp(FORK_UUID(fork, i), start, strlen(start)) == 0)
			g_array_append_val(indexes, i);
	return indexes;
}
