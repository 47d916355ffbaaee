/* From JSON to a test. */
#include <string.h>

#include "sandbox/test/assert/matcher.h"

const struct rule path_rules[] = {
	{.key = "path", .op = OP_PATH},
	{.key = "equals", .kind = AS_ANY, .fact = ITSELF},
	{.key = "contains", .op = OP_CONTAINS, .fact = ITSELF},
	{.key = "matches", .op = OP_MATCHES, .fact = ITSELF},
	{.key = "exists", .op = OP_EXISTS},
	{.key = "missing", .op = OP_MISSING},
	{0},
};

const struct shape path_shape = {.rules = path_rules};

static void check_free(void *data)
{
	struct check *check = data;

	g_free(check->name);
	g_free(check->member);
	json_object_put(check->expected);
	g_clear_pointer(&check->regex, g_regex_unref);
	g_clear_pointer(&check->nested, test_free);
	g_free(check);
}

static struct test *test_new(const struct shape *shape)
{
	struct test *test = g_new0(struct test, 1);

	test->shape = shape;
	test->checks = g_ptr_array_new_with_free_func(check_free);
	test->count = -1;
	return test;
}

void test_free(struct test *test)
{
	g_ptr_array_unref(test->checks);
	g_clear_pointer(&test->path, nbt_path_free);
	g_free(test->key);
	g_free(test);
}

/* Takes over `expected`. */
static struct check *add_check(struct test *test, const struct rule *rule, json_object *expected)
{
	struct check *check = g_new0(struct check, 1);

	check->rule = rule;
	check->name = g_strndup(rule->key, strcspn(rule->key, "|*"));
	check->expected = expected;
	g_ptr_array_add(test->checks, check);
	return check;
}

/* For the caller to put: the value as the facts would spell it. */
static json_object *read_value(struct fields *value, const struct rule *rule)
{
	struct uuid uuid = {0};
	double vector[3];
	int32_t chunk[2];

	switch (rule->kind) {
	case AS_STRING:
		return json_object_new_string(fields_string(value, NULL, ""));
	case AS_TEXT:
		return json_object_new_string(fields_text(value, NULL, ""));
	case AS_ID:
		return json_object_new_string(fields_id(value, NULL, ""));
	case AS_UUID:
		fields_uuid(value, NULL, &uuid);
		return json_object_new_string(uuid_format(uuid).text);
	case AS_CHOICE:
		return json_object_new_string(
			rule->choices[fields_choice(value, NULL, rule->choices, 0)]);
	case AS_BOOL:
		fields_bool(value, NULL, false);
		break;
	case AS_INTEGER:
	case AS_COUNT:
		fields_integer(value, NULL, rule->kind == AS_COUNT ? 0 : INT64_MIN, INT64_MAX, 0);
		break;
	case AS_NUMBER:
		fields_number(value, NULL, 0);
		break;
	case AS_VECTOR:
		fields_vec3(value, NULL, vector);
		break;
	case AS_CHUNK:
		fields_ints(value, NULL, 2, chunk);
		break;
	case AS_ANY:
		break;
	}
	return json_object_get(value->json);
}

static void read_regex(struct check *check, struct fields *value)
{
	g_autoptr(GError) error = NULL;

	check->regex = g_regex_new(json_object_get_string(check->expected), 0, 0, &error);
	check->regex_error = &value->reading->error;
	if (error)
		fields_fail(value, NULL, "bad regular expression: %s", error->message);
}

static void read_path(struct test *test, struct fields *value)
{
	const char *text = fields_string(value, NULL, ""), *dot = strrchr(text, '.');
	GError *error = NULL;

	if (!*text)
		return;
	test->path = nbt_path_parse(text, &error);
	if (test->path)
		nbt_path_filter_by_value(test->path);
	test->key = g_strdup(dot ? dot + 1 : text);
	fields_adopt(value, NULL, error);
}

static void read_presence(struct test *test, struct fields *value, bool negated)
{
	bool absent = fields_bool(value, NULL, true) == negated;

	if (test->says_exists && test->absent != absent)
		fields_fail(value, NULL, "it contradicts 'exists'");
	test->says_exists = true;
	test->absent = absent;
}

static void read_members(struct test *test, struct fields *object, const struct rule *rule)
{
	struct member member = {0};

	while (fields_next(object, &member))
		add_check(test, rule, read_value(&member.value, rule))->member =
			g_strdup(member.key);
}

static struct test *read_nested(struct fields *value, const struct rule *rule)
{
	g_autoptr(json_object) spelled_out = NULL;
	struct fields object = *value;

	if (rule->shape->id_will_do && json_object_is_type(value->json, json_type_string)) {
		object.json = spelled_out = json_object_new_object();
		json_set(spelled_out, "id", json_object_get(value->json));
	}
	return test_read(&object, rule->shape, rule->op == OP_SOME);
}

static void read_one(struct test *test, struct fields *value, const struct rule *rule)
{
	switch (rule->op) {
	case OP_PATH:
		read_path(test, value);
		break;
	case OP_KEY:
		test->key = g_strdup(rule->kind == AS_ID ? fields_id(value, NULL, "")
							 : fields_string(value, NULL, ""));
		break;
	case OP_EXISTS:
	case OP_MISSING:
		read_presence(test, value, rule->op == OP_MISSING);
		break;
	case OP_COUNT:
		test->count = fields_integer(value, NULL, 0, INT64_MAX, 0);
		break;
	case OP_MEMBERS:
		read_members(test, value, rule);
		break;
	case OP_NESTED:
	case OP_SOME:
		add_check(test, rule, json_object_get(value->json))->nested =
			read_nested(value, rule);
		break;
	case OP_MATCHES:
		read_regex(add_check(test, rule, read_value(value, rule)), value);
		break;
	default:
		add_check(test, rule, read_value(value, rule));
	}
}

static void read_rules(struct test *test, struct fields *fields, const struct rule *rules);

static void read_flat(struct test *test, struct fields *fields, const struct rule *rule)
{
	g_autoptr(test_t) nested = test_new(rule->shape);
	json_object *written;

	read_rules(nested, fields, rule->shape->rules);
	if (nested->checks->len == 0 && !nested->path)
		return;
	written = json_object_new_object();
	for (const struct rule *own = rule->shape->rules; own->key; own++)
		if (fields_has(fields, own->key))
			json_set(written, own->key, json_object_get(fields_json(fields, own->key)));
	add_check(test, rule, written)->nested = g_steal_pointer(&nested);
}

static void read_rule(struct test *test, struct fields *fields, const struct rule *rule)
{
	struct fields value =
		rule->several ? fields_array(fields, rule->key) : fields_any(fields, rule->key);

	if (fields_has_null(fields, rule->key))
		fields_fail(fields, rule->key, "expected a value, found null");
	if (value.json && !rule->several)
		read_one(test, &value, rule);
	for (size_t i = 0; rule->several && i < fields_count(&value); i++) {
		struct fields item = fields_item(&value, i);

		read_one(test, &item, rule);
	}
}

static void read_rules(struct test *test, struct fields *fields, const struct rule *rules)
{
	for (const struct rule *rule = rules; rule && rule->key; rule++)
		if (rule->flat)
			read_flat(test, fields, rule);
		else
			read_rule(test, fields, rule);
}

/* The first check that does more than name a subject, or NULL. */
static const struct check *first_real_check(const struct test *test)
{
	for (guint i = 0; i < test->checks->len; i++) {
		const struct check *check = test->checks->pdata[i];

		if (!check->rule->names)
			return check;
	}
	return NULL;
}

struct test *test_read(struct fields *fields, const struct shape *shape, bool picks)
{
	struct test *test = test_new(shape);
	const struct check *real;
	bool mistyped, named;
	guint warnings;

	read_rules(test, fields, shape->rules);
	read_rules(test, fields, shape->more);
	warnings = fields->reading->warnings->len;
	if (!fields_close(fields))
		return test;
	mistyped = fields->reading->warnings->len > warnings;
	named = shape->implies_exists && json_object_object_length(fields->json) > 0;
	real = first_real_check(test);

	if (!real && !test->says_exists && test->count < 0 && (mistyped || !named))
		fields_fail(fields, NULL, "it checks nothing%s",
			    mistyped ? ", since a key is unknown" : "");
	else if (real && test->absent && !picks)
		fields_fail(fields, NULL, "'%s' cannot be checked on what must not exist",
			    real->name);
	else if (test->says_exists && test->count >= 0 && test->absent != (test->count == 0))
		fields_fail(fields, NULL, "'count' contradicts 'exists'");
	return test;
}
