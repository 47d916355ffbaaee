#include "restore/chosen.h"

#include <string.h>

#include "base/text.h"
#include "fork/subset.h"
#include "select/selector.h"

/* Such a query would pick other entities from the world than it did from the fork. */
static bool counts_records(const struct query *query)
{
	const char *text = query_text(query);
	char first = text[strspn(text, " \t")];
	struct selector *selector = first == '@' ? selector_parse(text, SNBT_RECORDED, NULL) : NULL;
	bool limited = selector && selector->limit != SELECTOR_NO_LIMIT;

	selector_free(selector);
	return limited || first == '#';
}

/* A flag for each record, for g_free: whether it matches every query. */
static bool *match_all(const GPtrArray *queries, const struct fork *fork, struct task *task,
		       GError **error)
{
	g_autofree bool *all = g_new(bool, fork->count + 1);

	memset(all, true, fork->count);
	for (guint n = 0; n < queries->len; n++) {
		g_autofree bool *found = query_run(queries->pdata[n], fork, task, error);

		if (!found)
			return NULL;
		for (size_t i = 0; i < fork->count; i++)
			all[i] &= found[i];
	}
	return g_steal_pointer(&all);
}

static void release_query(void *query)
{
	query_unref(query);
}

static void add_query(struct chosen *chosen, struct query *query)
{
	g_ptr_array_add(chosen->queries, query_ref(query));
	chosen->fork_only |= counts_records(query);
}

/* `allowed` may be NULL. */
static bool choose(struct chosen *chosen, const bool *allowed, struct task *task, GError **error)
{
	const struct fork *fork = chosen->fork;

	chosen->flags = match_all(chosen->queries, fork, task, error);
	if (!chosen->flags)
		return false;
	chosen->fork_only |= allowed != NULL;
	for (size_t i = 0; allowed && i < fork->count; i++)
		chosen->flags[i] &= allowed[i];
	chosen->riding = subset_add_riding(fork, chosen->flags);
	for (size_t i = 0; i < fork->count; i++)
		chosen->count += chosen->flags[i];
	return chosen->count || fail(error, ERROR_INPUT, "the selection %s matches nothing in %s",
				     chosen->text, fork->dir);
}

static bool has_players(const struct fork *fork)
{
	for (size_t i = 0; i < fork->type_count; i++)
		if (g_str_equal(fork->types[i].name, FORK_PLAYER_TYPE))
			return true;
	return false;
}

/* No command summons a player, so the players of a save are never chosen. */
static void leave_out_players(struct chosen *chosen)
{
	g_autoptr(query_t) query = query_new("@e[type=!player]", NULL);
	g_autofree char *before = chosen->text;

	add_query(chosen, query);
	chosen->text = g_strconcat(before, *before ? " and " : "", query_text(query), NULL);
}

bool chosen_find(struct fork *fork, const char *select, const struct chosen_filter *filter,
		 struct chosen **found, struct task *task, GError **error)
{
	g_autoptr(query_t) query = select ? query_new(select, error) : NULL;
	g_autoptr(chosen_t) chosen = NULL;

	*found = NULL;
	if (select && !query)
		return false;
	if (!select && !filter && !has_players(fork))
		return true;
	chosen = g_atomic_rc_box_new0(struct chosen);
	chosen->fork = fork_ref(fork);
	chosen->queries = g_ptr_array_new_with_free_func(release_query);
	chosen->text = g_strconcat(query ? query_text(query) : "", query && filter ? " and " : "",
				   filter ? filter->text : "", NULL);
	if (query)
		add_query(chosen, query);
	if (filter && filter->query)
		add_query(chosen, filter->query);
	if (has_players(fork))
		leave_out_players(chosen);
	if (!choose(chosen, filter ? filter->flags : NULL, task, error))
		return false;
	*found = g_steal_pointer(&chosen);
	return true;
}

struct chosen *chosen_ref(struct chosen *chosen)
{
	return g_atomic_rc_box_acquire(chosen);
}

static void chosen_clear(void *data)
{
	struct chosen *chosen = data;

	fork_unref(chosen->fork);
	g_ptr_array_unref(chosen->queries);
	g_free(chosen->text);
	g_free(chosen->flags);
}

void chosen_unref(struct chosen *chosen)
{
	if (chosen)
		g_atomic_rc_box_release_full(chosen, chosen_clear);
}

bool chosen_has(const struct chosen *chosen, size_t index)
{
	return !chosen || chosen->flags[index];
}

bool *chosen_in_world(const struct chosen *chosen, const struct fork *live, struct task *task,
		      GError **error)
{
	bool *flags = chosen->fork_only ? g_new0(bool, live->count + 1)
					: match_all(chosen->queries, live, task, error);

	for (size_t at = 0; flags && at < live->count; at++) {
		uint32_t index = fork_find(chosen->fork, live->records[at].uuid);

		if (index != NO_INDEX)
			flags[at] = chosen->flags[index];
	}
	return flags;
}

char *chosen_describe(const struct chosen *chosen)
{
	GString *text = g_string_new(NULL);

	g_string_printf(text, "%zu of %zu %s, by %s", chosen->count, chosen->fork->count,
			text_plural(chosen->fork->count, "record", "records"), chosen->text);
	if (chosen->riding)
		g_string_append_printf(
			text, ", counting %zu that %s a match", chosen->riding,
			text_plural(chosen->riding, "rides or carries", "ride or carry"));
	return g_string_free(text, FALSE);
}
