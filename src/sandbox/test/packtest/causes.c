#include "sandbox/test/packtest/causes.h"

#include <string.h>

#include "base/text.h"
#include "sandbox/command/run.h"
#include "sandbox/command/tick.h"

void causes_add(struct test_session *session, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_ptr_array_add(session->result->causes, g_strdup_vprintf(format, args));
	va_end(args);
}

void causes_reset(struct sandbox *sandbox)
{
	g_hash_table_remove_all(sandbox->unmodelled);
	g_hash_table_remove_all(sandbox->missing);
	g_hash_table_remove_all(sandbox->engine->called);
	g_ptr_array_set_size(sandbox->warnings, 0);
}

static void add_all(GHashTable *set, const char *label, GPtrArray *causes)
{
	GHashTableIter each;
	void *what;

	g_hash_table_iter_init(&each, set);
	while (g_hash_table_iter_next(&each, &what, NULL))
		g_ptr_array_add(causes, g_strconcat(label, what, NULL));
}

static void add_met(const struct sandbox *sandbox, GPtrArray *causes)
{
	add_all(sandbox->unmodelled, "not modelled: ", causes);
	add_all(sandbox->missing, "missing: ", causes);
}

/* Returns the namespace with its colon, for the caller to free. */
static char *namespace_of(const char *id)
{
	return g_strndup(id, strcspn(id, ":") + 1);
}

/* Returns the set of the namespaces of `id` and of the functions that were called. */
static GHashTable *namespaces_used(const struct sandbox *sandbox, const char *id)
{
	GHashTable *namespaces = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GHashTableIter each;
	void *called;

	g_hash_table_add(namespaces, namespace_of(id));
	g_hash_table_iter_init(&each, sandbox->engine->called);
	while (g_hash_table_iter_next(&each, &called, NULL))
		g_hash_table_add(namespaces, namespace_of(called));
	return namespaces;
}

static void load_cause_free(void *data)
{
	struct load_cause *load = data;

	g_hash_table_unref(load->namespaces);
	g_free(load->cause);
	g_free(load);
}

GPtrArray *causes_new_loads(void)
{
	return g_ptr_array_new_with_free_func(load_cause_free);
}

/* Files what was met under `id`, a load function or the tag of the first tick. */
static bool end_load_step(struct sandbox *sandbox, const char *id, const GError *problem,
			  GPtrArray *loads, GError **error)
{
	g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);

	add_met(sandbox, causes);
	if (problem)
		g_ptr_array_add(causes, g_strdup(problem->message));
	g_ptr_array_sort(causes, text_compare);
	for (guint i = 0; i < causes->len; i++) {
		struct load_cause load = {.cause = g_strdup_printf("%s (at load, in %s)",
								   (char *)causes->pdata[i], id),
					  .namespaces = namespaces_used(sandbox, id)};

		g_ptr_array_add(loads, g_memdup2(&load, sizeof(load)));
	}
	causes_reset(sandbox);
	return task_continues(sandbox->task, error);
}

bool causes_load(struct sandbox *sandbox, GPtrArray *loads, GError **error)
{
	const GPtrArray *ids = NULL;
	g_autoptr(GError) problem = NULL;

	if (packs_has_tag(sandbox->packs, TAGS_FUNCTION, id_of("load"))) {
		ids = packs_tag(sandbox->packs, TAGS_FUNCTION, id_of("load"), error);
		if (!ids)
			return false;
	}
	for (guint i = 0; ids && i < ids->len; i++) {
		sandbox_function(sandbox, ids->pdata[i], false, NULL, &problem);
		if (!end_load_step(sandbox, ids->pdata[i], problem, loads, error))
			return false;
		g_clear_error(&problem);
	}
	tick_run(sandbox, 1, &problem);
	return end_load_step(sandbox, "the first tick", problem, loads, error);
}

static bool mentions(const struct function_text *test, const char *namespace)
{
	for (size_t i = 0; i < test->count; i++)
		if (strstr(test->lines[i].text, namespace))
			return true;
	return false;
}

/* A test that calls no function can only be testing what the load left behind. */
static bool rests_on(const struct test_session *session, GHashTable *used,
		     const struct load_cause *load)
{
	GHashTableIter each;
	void *namespace;

	g_hash_table_iter_init(&each, load->namespaces);
	while (g_hash_table_iter_next(&each, &namespace, NULL))
		if (g_hash_table_contains(used, namespace) || mentions(session->text, namespace))
			return true;
	return !g_hash_table_size(session->sandbox->engine->called) &&
	       !mentions(session->text, "function ");
}

void causes_finish(struct test_session *session)
{
	g_autoptr(GHashTable) used = namespaces_used(session->sandbox, session->result->id);
	GPtrArray *causes = session->result->causes;

	add_met(session->sandbox, causes);
	for (guint i = 0; i < session->load_causes->len; i++) {
		const struct load_cause *load = session->load_causes->pdata[i];

		if (rests_on(session, used, load))
			causes_add(session, "%s", load->cause);
	}
	g_ptr_array_sort(causes, text_compare);
	for (guint i = causes->len; i-- > 1;)
		if (g_str_equal(causes->pdata[i], causes->pdata[i - 1]))
			g_ptr_array_remove_index(causes, i);
}
