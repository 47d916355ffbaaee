/* Trying a test on facts, and saying why it does not hold. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/regex.h"
#include "sandbox/test/assert/matcher.h"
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

static void append_check(GString *why, const struct check *check)
{
	if (check->member)
		g_string_append_printf(why, "%s.%s ", check->name, check->member);
	else if (strcmp(check->name, "equals") != 0)
		g_string_append_printf(why, "%s ", check->name);
	append_json(why, check->expected);
}

static const struct nbt *fact_of(const struct check *check, const struct nbt *subject)
{
	const char *name = check->rule->fact ?: check->name;
	const struct nbt *fact = *name ? nbt_get(subject, name) : subject;

	return check->member ? nbt_get(fact, check->member) : fact;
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

static bool text_holds(const struct check *check, const struct nbt *fact, const char *key)
{
	char *(*prepare)(const char *) = check->rule->collapse ? collapse : g_strdup;
	g_autofree char *raw = value_text(fact, key);
	g_autofree char *valid = g_utf8_make_valid(raw, -1);
	g_autofree char *found = prepare(valid);
	g_autofree char *expected = prepare(json_object_get_string(check->expected));

	if (check->regex)
		return !*check->regex_error &&
		       regex_search(check->regex, found, check->regex_error);
	return check->rule->op == OP_CONTAINS ? strstr(found, expected) != NULL
					      : strcmp(found, expected) == 0;
}

static bool list_has(const struct nbt *list, json_object *expected)
{
	for (size_t i = 0; nbt_is_sequence(list) && i < list->count; i++)
		if (value_equals(list->items[i], NULL, expected))
			return true;
	return false;
}

static bool fact_holds(const struct check *check, const struct nbt *fact, const char *key)
{
	int order;

	switch (check->rule->op) {
	case OP_MIN:
		return value_compare(fact, check->expected, &order) && order >= 0;
	case OP_MAX:
		return value_compare(fact, check->expected, &order) && order <= 0;
	case OP_SIZE:
		return fact->count == json_object_get_int64(check->expected);
	case OP_HAS:
		return list_has(fact, check->expected);
	case OP_CONTAINS:
	case OP_MATCHES:
		return text_holds(check, fact, key);
	default:
		return check->rule->collapse ? text_holds(check, fact, key)
					     : value_equals(fact, key, check->expected);
	}
}

static bool nested_holds(const struct check *check, const struct nbt *fact, GString *why)
{
	return check->rule->op == OP_SOME ? test_pick(check->nested, fact, why)
					  : test_holds(check->nested, fact, why);
}

static bool check_holds(const struct check *check, const struct nbt *subject, const char *key)
{
	const struct nbt *fact = fact_of(check, subject);

	return check->nested ? nested_holds(check, fact, NULL)
			     : fact && fact_holds(check, fact, key);
}

/* What a subject has in place of what a check wants. */
static void append_found(GString *why, const struct check *check, const struct nbt *subject)
{
	const struct nbt *fact = fact_of(check, subject);

	if (check->nested)
		nested_holds(check, fact, why);
	else if (fact && check->rule->op == OP_SIZE)
		g_string_append_printf(why, "%" PRIu32, fact->count);
	else
		append_tag(why, fact, json_object_is_type(check->expected, json_type_boolean));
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

/* For a value too long to quote. False if the difference is at its top. */
static bool append_difference(GString *why, const struct check *check, const struct nbt *fact)
{
	g_autoptr(GString) path = g_string_new(NULL);
	json_object *expected = check->expected;
	bool descended = false;

	while (descend(&fact, &expected, path))
		descended = true;
	if (!descended)
		return false;
	g_string_append_printf(why, "expected %s%s ", path->str,
			       expected ? "" : " to be absent, not");
	if (expected) {
		append_json(why, expected);
		g_string_append(why, ", found ");
	}
	append_tag(why, fact, json_object_is_type(expected, json_type_boolean));
	return true;
}

static void append_miss(GString *why, const struct check *check, const struct nbt *subject)
{
	if (check->rule->kind == AS_ANY && strlen(json_text(check->expected)) > QUOTE_LIMIT &&
	    append_difference(why, check, fact_of(check, subject)))
		return;
	if (check->nested) {
		g_string_append_printf(why, "%s: ", check->name);
	} else {
		g_string_append(why, "expected ");
		append_check(why, check);
		g_string_append(why, ", found ");
	}
	append_found(why, check, subject);
}

static const struct nbt *follow(const struct test *test, const struct nbt *subject)
{
	static const struct nbt zero = {.type = NBT_INT};
	g_autoptr(GPtrArray) found = NULL;

	if (test->path && subject) {
		found = nbt_path_select(test->path, subject);
		subject = found->len ? found->pdata[0] : NULL;
	} else if (test->key) {
		subject = nbt_get(subject, test->key);
	}
	return !subject && test->shape->absent_is_zero ? &zero : subject;
}

static void explain_one(const struct test *test, const struct nbt *subject, GString *why)
{
	const char *separator = "";

	if (test->key)
		g_string_append_printf(why,
				       "%s: ", test->path ? nbt_path_text(test->path) : test->key);
	if (test->absent || test->checks->len == 0) {
		g_string_append_printf(why, "expected it %sto exist, found ",
				       test->absent ? "not " : "");
		append_tag(why, subject, false);
		return;
	}
	for (guint i = 0; i < test->checks->len; i++) {
		const struct check *check = test->checks->pdata[i];

		if (check_holds(check, subject, test->key))
			continue;
		g_string_append(why, separator);
		append_miss(why, check, subject);
		separator = "; ";
	}
	if (!*separator)
		g_string_append(why, "expected it to exist, found nothing");
}

bool test_holds(const struct test *test, const struct nbt *subject, GString *why)
{
	bool holds;

	subject = follow(test, subject);
	holds = test->absent == !subject;
	for (guint i = 0; holds && subject && i < test->checks->len; i++)
		holds = check_holds(test->checks->pdata[i], subject, test->key);
	if (!holds && why)
		explain_one(test, subject, why);
	return holds;
}

static GPtrArray *keep_those_with(const GPtrArray *candidates, const struct check *check)
{
	GPtrArray *kept = g_ptr_array_new();

	for (guint i = 0; i < candidates->len; i++)
		if (check_holds(check, candidates->pdata[i], NULL))
			g_ptr_array_add(kept, candidates->pdata[i]);
	return kept;
}

/* For text, the longer the common start, the nearer. */
static double distance_of(const struct check *check, const struct nbt *subject)
{
	const struct nbt *fact = fact_of(check, subject);
	const char *expected = json_object_get_string(check->expected);
	size_t common = 0;

	if (check->nested && check->rule->op == OP_NESTED && check->nested->checks->len)
		return distance_of(check->nested->checks->pdata[0], follow(check->nested, fact));
	if (!nbt_is(fact, NBT_STRING))
		return value_distance(fact, check->expected);
	while (expected[common] && expected[common] == fact->text[common])
		common++;
	return 1 / ((double)common + 1);
}

static void append_elimination(GString *why, const struct check *check, const GPtrArray *candidates)
{
	const struct nbt *nearest = candidates->pdata[0];
	double least = INFINITY;

	for (guint i = 0; i < candidates->len; i++) {
		double distance = distance_of(check, candidates->pdata[i]);

		if (distance < least) {
			least = distance;
			nearest = candidates->pdata[i];
		}
	}
	append_check(why, check);
	g_string_append_printf(why, " ruled out the last %u (nearest: ", candidates->len);
	append_found(why, check, nearest);
	g_string_append_c(why, ')');
}

static void append_count_miss(GString *why, const struct test *test, guint found)
{
	const char *separator = " with ";

	if (test->count >= 0)
		g_string_append_printf(why, "expected %" PRId64, test->count);
	else
		g_string_append(why, test->absent ? "expected none" : "expected at least one");
	for (guint i = 0; i < test->checks->len; i++) {
		const struct check *check = test->checks->pdata[i];

		if (check->rule->afterward)
			continue;
		g_string_append(why, separator);
		append_check(why, check);
		separator = " and ";
	}
	g_string_append_printf(why, ", found %u", found);
}

/* Narrows *matches. If that leaves none, *last_check is the filter that rid it of *last. */
static void filter(const struct test *test, GPtrArray **matches, GPtrArray **last,
		   const struct check **last_check)
{
	for (guint i = 0; i < test->checks->len && (*matches)->len; i++) {
		const struct check *check = test->checks->pdata[i];

		if (check->rule->afterward)
			continue;
		g_clear_pointer(last, g_ptr_array_unref);
		*last = *matches;
		*last_check = check;
		*matches = keep_those_with(*last, check);
	}
}

static bool afterward_holds(const struct test *test, const GPtrArray *matches, GString *why)
{
	for (guint i = 0; i < test->checks->len; i++) {
		const struct check *check = test->checks->pdata[i];
		g_autoptr(GPtrArray) kept =
			check->rule->afterward ? keep_those_with(matches, check) : NULL;

		if (!kept || kept->len)
			continue;
		if (why && matches->len) {
			append_miss(why, check, matches->pdata[0]);
		} else if (why) {
			g_string_append(why, "expected a match with ");
			append_check(why, check);
			g_string_append(why, ", found no match");
		}
		return false;
	}
	return true;
}

bool test_pick(const struct test *test, const struct nbt *list, GString *why)
{
	g_autoptr(GPtrArray) matches = g_ptr_array_new();
	g_autoptr(GPtrArray) last = NULL;
	const struct check *last_check = NULL;

	for (size_t i = 0; list && i < list->count; i++)
		g_ptr_array_add(matches, nbt_child(list, i));
	filter(test, &matches, &last, &last_check);
	if (test->count >= 0 ? matches->len == test->count : test->absent == (matches->len == 0))
		return afterward_holds(test, matches, why);
	if (why)
		append_count_miss(why, test, matches->len);
	if (why && matches->len == 0 && last) {
		g_string_append(why, ": ");
		append_elimination(why, last_check, last);
	}
	return false;
}
