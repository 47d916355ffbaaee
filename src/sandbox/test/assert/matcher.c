#include "sandbox/test/assert/matcher.h"

#include <string.h>

const struct rule path_rules[] = {
	{.key = "path", .op = OP_PATH},
	{.key = "equals", .kind = AS_ANY, .field = ITSELF},
	{.key = "contains", .op = OP_CONTAINS, .field = ITSELF},
	{.key = "matches", .op = OP_MATCHES, .field = ITSELF},
	{.key = "exists", .op = OP_EXISTS},
	{.key = "missing", .op = OP_MISSING},
	{0},
};

const struct shape path_shape = {.rules = path_rules};

static void clause_free(void *data)
{
	struct clause *clause = data;

	g_free(clause->name);
	g_free(clause->member);
	json_object_put(clause->expected);
	g_clear_pointer(&clause->regex, g_regex_unref);
	g_clear_pointer(&clause->nested, matcher_free);
	g_free(clause);
}

const struct nbt *clause_actual(const struct clause *clause, const struct nbt *tag)
{
	const char *name = clause->rule->field ?: clause->name;
	const struct nbt *actual = *name ? nbt_get(tag, name) : tag;

	return clause->member ? nbt_get(actual, clause->member) : actual;
}

static struct matcher *matcher_new(const struct shape *shape)
{
	struct matcher *matcher = g_new0(struct matcher, 1);

	matcher->shape = shape;
	matcher->clauses = g_ptr_array_new_with_free_func(clause_free);
	matcher->count = -1;
	return matcher;
}

void matcher_free(struct matcher *matcher)
{
	g_ptr_array_unref(matcher->clauses);
	g_clear_pointer(&matcher->path, nbt_path_free);
	g_free(matcher->key);
	g_free(matcher);
}

/* Takes over `expected`. */
static struct clause *add_clause(struct matcher *matcher, const struct rule *rule,
				 json_object *expected)
{
	struct clause *clause = g_new0(struct clause, 1);

	clause->rule = rule;
	clause->name = g_strndup(rule->key, strcspn(rule->key, "|*"));
	clause->expected = expected;
	g_ptr_array_add(matcher->clauses, clause);
	return clause;
}

/* Returns the value as the world's NBT would spell it, for the caller to put. */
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

static void read_regex(struct clause *clause, struct fields *value)
{
	g_autoptr(GError) error = NULL;

	clause->regex = g_regex_new(json_object_get_string(clause->expected), 0, 0, &error);
	clause->regex_error = &value->reading->error;
	if (error)
		fields_fail(value, NULL, "bad regular expression: %s", error->message);
}

static void read_path(struct matcher *matcher, struct fields *value)
{
	const char *text = fields_string(value, NULL, ""), *dot = strrchr(text, '.');
	GError *error = NULL;

	if (!*text)
		return;
	matcher->path = nbt_path_parse(text, &error);
	if (matcher->path)
		nbt_path_filter_by_value(matcher->path);
	matcher->key = g_strdup(dot ? dot + 1 : text);
	fields_adopt(value, NULL, error);
}

static void read_presence(struct matcher *matcher, struct fields *value, bool negated)
{
	bool absent = fields_bool(value, NULL, true) == negated;

	if (matcher->says_exists && matcher->absent != absent)
		fields_fail(value, NULL, "it contradicts 'exists'");
	matcher->says_exists = true;
	matcher->absent = absent;
}

static void read_members(struct matcher *matcher, struct fields *object, const struct rule *rule)
{
	struct member member = {0};

	while (fields_next(object, &member))
		add_clause(matcher, rule, read_value(&member.value, rule))->member =
			g_strdup(member.key);
}

static struct matcher *read_nested(struct fields *value, const struct rule *rule)
{
	g_autoptr(json_object) spelled_out = NULL;
	struct fields object = *value;

	if (rule->shape->accepts_id && json_object_is_type(value->json, json_type_string)) {
		object.json = spelled_out = json_object_new_object();
		json_set(spelled_out, "id", json_object_get(value->json));
	}
	return matcher_read(&object, rule->shape, rule->op == OP_SOME);
}

static void read_one(struct matcher *matcher, struct fields *value, const struct rule *rule)
{
	switch (rule->op) {
	case OP_PATH:
		read_path(matcher, value);
		break;
	case OP_KEY:
		matcher->key = g_strdup(rule->kind == AS_ID ? fields_id(value, NULL, "")
							    : fields_string(value, NULL, ""));
		break;
	case OP_EXISTS:
	case OP_MISSING:
		read_presence(matcher, value, rule->op == OP_MISSING);
		break;
	case OP_COUNT:
		matcher->count = fields_integer(value, NULL, 0, INT64_MAX, 0);
		break;
	case OP_MEMBERS:
		read_members(matcher, value, rule);
		break;
	case OP_NESTED:
	case OP_SOME:
		add_clause(matcher, rule, json_object_get(value->json))->nested =
			read_nested(value, rule);
		break;
	case OP_MATCHES:
		read_regex(add_clause(matcher, rule, read_value(value, rule)), value);
		break;
	default:
		add_clause(matcher, rule, read_value(value, rule));
	}
}

static void read_rules(struct matcher *matcher, struct fields *fields, const struct rule *rules);

static void read_flat(struct matcher *matcher, struct fields *fields, const struct rule *rule)
{
	g_autoptr(matcher_t) nested = matcher_new(rule->shape);
	json_object *written;

	read_rules(nested, fields, rule->shape->rules);
	if (nested->clauses->len == 0 && !nested->path)
		return;
	written = json_object_new_object();
	for (const struct rule *own = rule->shape->rules; own->key; own++)
		if (fields_has(fields, own->key))
			json_set(written, own->key, json_object_get(fields_json(fields, own->key)));
	add_clause(matcher, rule, written)->nested = g_steal_pointer(&nested);
}

static void read_rule(struct matcher *matcher, struct fields *fields, const struct rule *rule)
{
	struct fields value =
		rule->several ? fields_array(fields, rule->key) : fields_any(fields, rule->key);

	if (fields_has_null(fields, rule->key))
		fields_fail(fields, rule->key, "expected a value, found null");
	if (value.json && !rule->several)
		read_one(matcher, &value, rule);
	for (struct fields item = {0}; rule->several && fields_next_item(&value, &item);)
		read_one(matcher, &item, rule);
}

static void read_rules(struct matcher *matcher, struct fields *fields, const struct rule *rules)
{
	for (const struct rule *rule = rules; rule && rule->key; rule++)
		if (rule->flat)
			read_flat(matcher, fields, rule);
		else
			read_rule(matcher, fields, rule);
}

/* Returns the first clause that does more than say which thing is meant, or NULL. */
static const struct clause *first_real_clause(const struct matcher *matcher)
{
	for (guint i = 0; i < matcher->clauses->len; i++) {
		const struct clause *clause = matcher->clauses->pdata[i];

		if (!clause->rule->identifies)
			return clause;
	}
	return NULL;
}

struct matcher *matcher_read(struct fields *fields, const struct shape *shape, bool of_list)
{
	struct matcher *matcher = matcher_new(shape);
	const struct clause *real;
	bool mistyped, named;
	guint warnings;

	read_rules(matcher, fields, shape->rules);
	read_rules(matcher, fields, shape->more);
	warnings = fields->reading->warnings->len;
	if (!fields_close(fields))
		return matcher;
	mistyped = fields->reading->warnings->len > warnings;
	named = shape->implies_exists && json_object_object_length(fields->json) > 0;
	real = first_real_clause(matcher);

	if (!real && !matcher->says_exists && matcher->count < 0 && (mistyped || !named))
		fields_fail(fields, NULL, "it checks nothing%s",
			    mistyped ? ", since a key is unknown" : "");
	else if (real && matcher->absent && !of_list)
		fields_fail(fields, NULL, "'%s' cannot be checked on what must not exist",
			    real->name);
	else if (matcher->says_exists && matcher->count >= 0 &&
		 matcher->absent != (matcher->count == 0))
		fields_fail(fields, NULL, "'count' contradicts 'exists'");
	return matcher;
}
