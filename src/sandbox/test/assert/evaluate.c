#include "sandbox/test/assert/evaluate.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/regex.h"
#include "sandbox/test/assert/value.h"

#define QUOTE_LIMIT 300 /* characters of a value in a message */

static void append_json(GString *why, json_object *value)
{
	const char *text = json_text(value);

	if (g_utf8_strlen(text, -1) <= QUOTE_LIMIT) {
		g_string_append(why, text);
		return;
	}
	g_string_append_len(why, text, g_utf8_offset_to_pointer(text, QUOTE_LIMIT) - text);
	g_string_append(why, "...");
}

static void append_tag(GString *why, const struct nbt *tag, bool flags)
{
	g_autoptr(json_object) json = tag ? value_to_json(tag, flags) : NULL;

	if (json)
		append_json(why, json);
	else
		g_string_append(why, "nothing");
}

static void append_clause(GString *why, const struct clause *clause)
{
	if (clause->member)
		g_string_append_printf(why, "%s.%s ", clause->name, clause->member);
	else if (strcmp(clause->name, "equals") != 0)
		g_string_append_printf(why, "%s ", clause->name);
	append_json(why, clause->expected);
}

static char *collapse(const char *text)
{
	GString *out = g_string_new(NULL);

	for (; *text; text++)
		if (!g_ascii_isspace(*text))
			g_string_append_c(out, *text);
		else if (!g_ascii_isspace(text[1]))
			g_string_append_c(out, ' ');
	return g_strstrip(g_string_free(out, FALSE));
}

static bool text_holds(const struct clause *clause, const struct nbt *actual, const char *key)
{
	char *(*prepare)(const char *) = clause->rule->collapse ? collapse : g_strdup;
	g_autofree char *raw = value_text(actual, key);
	g_autofree char *valid = g_utf8_make_valid(raw, -1);
	g_autofree char *found = prepare(valid);
	g_autofree char *expected = prepare(json_object_get_string(clause->expected));

	if (clause->regex)
		return !*clause->regex_error &&
		       regex_search(clause->regex, found, clause->regex_error);
	return clause->rule->op == OP_CONTAINS ? strstr(found, expected) != NULL
					       : strcmp(found, expected) == 0;
}

static bool list_has(const struct nbt *list, json_object *expected)
{
	for (size_t i = 0; nbt_is_sequence(list) && i < list->count; i++)
		if (value_equals(list->items[i], NULL, expected))
			return true;
	return false;
}

static bool actual_holds(const struct clause *clause, const struct nbt *actual, const char *key)
{
	int order;

	switch (clause->rule->op) {
	case OP_MIN:
		return nbt_compare_json(actual, clause->expected, &order) && order >= 0;
	case OP_MAX:
		return nbt_compare_json(actual, clause->expected, &order) && order <= 0;
	case OP_SIZE:
		return actual->count == json_object_get_int64(clause->expected);
	case OP_HAS:
		return list_has(actual, clause->expected);
	case OP_CONTAINS:
	case OP_MATCHES:
		return text_holds(clause, actual, key);
	default:
		return clause->rule->collapse ? text_holds(clause, actual, key)
					      : value_equals(actual, key, clause->expected);
	}
}

static bool nested_holds(const struct clause *clause, const struct nbt *actual, GString *why)
{
	return clause->rule->op == OP_SOME ? matcher_count_holds(clause->nested, actual, why)
					   : matcher_holds(clause->nested, actual, why);
}

static bool clause_holds(const struct clause *clause, const struct nbt *tag, const char *key)
{
	const struct nbt *actual = clause_actual(clause, tag);

	return clause->nested ? nested_holds(clause, actual, NULL)
			      : actual && actual_holds(clause, actual, key);
}

/* Appends what the tag has in place of what the clause expects. */
static void append_found(GString *why, const struct clause *clause, const struct nbt *tag)
{
	const struct nbt *actual = clause_actual(clause, tag);

	if (clause->nested)
		nested_holds(clause, actual, why);
	else if (actual && clause->rule->op == OP_SIZE)
		g_string_append_printf(why, "%" PRIu32, actual->count);
	else
		append_tag(why, actual, json_object_is_type(clause->expected, json_type_boolean));
}

/* Goes down to the first difference, as far as both sides have the same layout. */
static bool descend(const struct nbt **tag, json_object **expected, GString *path)
{
	bool compound =
		nbt_is(*tag, NBT_COMPOUND) && json_object_is_type(*expected, json_type_object);
	bool list = nbt_is_sequence(*tag) && json_object_is_type(*expected, json_type_array) &&
		    json_object_array_length(*expected) == (*tag)->count;

	for (size_t i = 0; (compound || list) && i < (*tag)->count; i++) {
		const char *key = compound ? (*tag)->members[i].key : NULL;
		json_object *wanted = compound ? json_object_object_get(*expected, key)
					       : json_object_array_get_idx(*expected, i);

		if (value_equals(nbt_child(*tag, i), key, wanted))
			continue;
		g_string_append_printf(path, "%s%s", compound && path->len ? "." : "", key ?: "");
		if (list)
			g_string_append_printf(path, "[%zu]", i);
		*tag = nbt_child(*tag, i);
		*expected = wanted;
		return true;
	}
	return false;
}

/* Shows where a value too long to quote differs. It is false if that is at the top level. */
static bool append_difference(GString *why, const struct clause *clause, const struct nbt *actual)
{
	g_autoptr(GString) path = g_string_new(NULL);
	json_object *expected = clause->expected;
	bool descended = false;

	while (descend(&actual, &expected, path))
		descended = true;
	if (!descended)
		return false;
	g_string_append_printf(why, "expected %s%s ", path->str,
			       expected ? "" : " to be absent, not");
	if (expected) {
		append_json(why, expected);
		g_string_append(why, ", found ");
	}
	append_tag(why, actual, json_object_is_type(expected, json_type_boolean));
	return true;
}

static void append_mismatch(GString *why, const struct clause *clause, const struct nbt *tag)
{
	if (clause->rule->kind == AS_ANY && strlen(json_text(clause->expected)) > QUOTE_LIMIT &&
	    append_difference(why, clause, clause_actual(clause, tag)))
		return;
	if (clause->nested) {
		g_string_append_printf(why, "%s: ", clause->name);
	} else {
		g_string_append(why, "expected ");
		append_clause(why, clause);
		g_string_append(why, ", found ");
	}
	append_found(why, clause, tag);
}

static const struct nbt *follow(const struct matcher *matcher, const struct nbt *tag)
{
	static const struct nbt zero = {.type = NBT_INT};
	g_autoptr(GPtrArray) found = NULL;

	if (matcher->path && tag) {
		found = nbt_path_select(matcher->path, tag);
		tag = found->len ? found->pdata[0] : NULL;
	} else if (matcher->key) {
		tag = nbt_get(tag, matcher->key);
	}
	return !tag && matcher->shape->absent_is_zero ? &zero : tag;
}

static void explain_one(const struct matcher *matcher, const struct nbt *tag, GString *why)
{
	const char *separator = "";

	if (matcher->key)
		g_string_append_printf(
			why, "%s: ", matcher->path ? nbt_path_text(matcher->path) : matcher->key);
	if (matcher->absent || matcher->clauses->len == 0) {
		g_string_append_printf(why, "expected it %sto exist, found ",
				       matcher->absent ? "not " : "");
		append_tag(why, tag, false);
		return;
	}
	for (guint i = 0; i < matcher->clauses->len; i++) {
		const struct clause *clause = matcher->clauses->pdata[i];

		if (clause_holds(clause, tag, matcher->key))
			continue;
		g_string_append(why, separator);
		append_mismatch(why, clause, tag);
		separator = "; ";
	}
	if (!*separator)
		g_string_append(why, "expected it to exist, found nothing");
}

bool matcher_holds(const struct matcher *matcher, const struct nbt *tag, GString *why)
{
	bool holds;

	tag = follow(matcher, tag);
	holds = matcher->absent == !tag;
	for (guint i = 0; holds && tag && i < matcher->clauses->len; i++)
		holds = clause_holds(matcher->clauses->pdata[i], tag, matcher->key);
	if (!holds && why)
		explain_one(matcher, tag, why);
	return holds;
}

static GPtrArray *keep_those_with(const GPtrArray *candidates, const struct clause *clause)
{
	GPtrArray *kept = g_ptr_array_new();

	for (guint i = 0; i < candidates->len; i++)
		if (clause_holds(clause, candidates->pdata[i], NULL))
			g_ptr_array_add(kept, candidates->pdata[i]);
	return kept;
}

/* Measures how near a tag is to a match. Texts are nearer the longer their common start is. */
static double distance_of(const struct clause *clause, const struct nbt *tag)
{
	const struct nbt *actual = clause_actual(clause, tag);
	const char *expected = json_object_get_string(clause->expected);
	size_t common = 0;

	if (clause->nested && clause->rule->op == OP_NESTED && clause->nested->clauses->len)
		return distance_of(clause->nested->clauses->pdata[0],
				   follow(clause->nested, actual));
	if (!nbt_is(actual, NBT_STRING))
		return value_distance(actual, clause->expected);
	while (expected[common] && expected[common] == actual->text[common])
		common++;
	return 1 / ((double)common + 1);
}

static void append_nearest(GString *why, const struct clause *clause, const GPtrArray *candidates)
{
	const struct nbt *nearest = candidates->pdata[0];
	double least = INFINITY;

	for (guint i = 0; i < candidates->len; i++) {
		double distance = distance_of(clause, candidates->pdata[i]);

		if (distance < least) {
			least = distance;
			nearest = candidates->pdata[i];
		}
	}
	append_clause(why, clause);
	g_string_append_printf(why, " ruled out the last %u (nearest: ", candidates->len);
	append_found(why, clause, nearest);
	g_string_append_c(why, ')');
}

static void append_count_mismatch(GString *why, const struct matcher *matcher, guint found)
{
	const char *separator = " with ";

	if (matcher->count >= 0)
		g_string_append_printf(why, "expected %" PRId64, matcher->count);
	else
		g_string_append(why, matcher->absent ? "expected none" : "expected at least one");
	for (guint i = 0; i < matcher->clauses->len; i++) {
		const struct clause *clause = matcher->clauses->pdata[i];

		if (clause->rule->after_filter)
			continue;
		g_string_append(why, separator);
		append_clause(why, clause);
		separator = " and ";
	}
	g_string_append_printf(why, ", found %u", found);
}

/*
 * Applies the clauses to *matches in turn, until none is left. For the failure message,
 * *last_clause is the last clause that was applied, and *last is the list before that.
 */
static void filter(const struct matcher *matcher, GPtrArray **matches, GPtrArray **last,
		   const struct clause **last_clause)
{
	for (guint i = 0; i < matcher->clauses->len && (*matches)->len; i++) {
		const struct clause *clause = matcher->clauses->pdata[i];

		if (clause->rule->after_filter)
			continue;
		g_clear_pointer(last, g_ptr_array_unref);
		*last = *matches;
		*last_clause = clause;
		*matches = keep_those_with(*last, clause);
	}
}

static bool after_filter_holds(const struct matcher *matcher, const GPtrArray *matches,
			       GString *why)
{
	for (guint i = 0; i < matcher->clauses->len; i++) {
		const struct clause *clause = matcher->clauses->pdata[i];
		g_autoptr(GPtrArray) kept =
			clause->rule->after_filter ? keep_those_with(matches, clause) : NULL;

		if (!kept || kept->len)
			continue;
		if (why && matches->len) {
			append_mismatch(why, clause, matches->pdata[0]);
		} else if (why) {
			g_string_append(why, "expected a match with ");
			append_clause(why, clause);
			g_string_append(why, ", found no match");
		}
		return false;
	}
	return true;
}

/* Takes over `items`. */
static bool count_holds(const struct matcher *matcher, GPtrArray *items, GString *why)
{
	g_autoptr(GPtrArray) matches = items;
	g_autoptr(GPtrArray) last = NULL;
	const struct clause *last_clause = NULL;

	filter(matcher, &matches, &last, &last_clause);
	if (matcher->count >= 0 ? matches->len == matcher->count
				: matcher->absent == (matches->len == 0))
		return after_filter_holds(matcher, matches, why);
	if (why)
		append_count_mismatch(why, matcher, matches->len);
	if (why && matches->len == 0 && last) {
		g_string_append(why, ": ");
		append_nearest(why, last_clause, last);
	}
	return false;
}

bool matcher_count_holds(const struct matcher *matcher, const struct nbt *list, GString *why)
{
	GPtrArray *items = g_ptr_array_new();

	for (size_t i = 0; list && i < list->count; i++)
		g_ptr_array_add(items, nbt_child(list, i));
	return count_holds(matcher, items, why);
}

bool matcher_holds_by_index(const struct matcher *matcher, struct item_index *index)
{
	GPtrArray *items = item_index_narrow(index, (struct clause **)matcher->clauses->pdata,
					     matcher->clauses->len);

	return items && count_holds(matcher, items, NULL);
}
