#include "sandbox/test/fields.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "nbt/from_json.h"
#include "registry/id.h"

#define EXACT_LIMIT 0x1p53 /* up to here a double holds every whole number */
#define QUOTE_LIMIT 40

static void append_place(GString *out, const struct fields *fields)
{
	if (fields->parent)
		append_place(out, fields->parent);
	if (!fields->name)
		g_string_append_printf(out, "[%zu]", fields->index);
	else if (*fields->name)
		g_string_append_printf(out, "%s%.*s", out->len ? "." : "",
				       (int)strcspn(fields->name, "|*"), fields->name);
}

/* Finds the first alias that is present. *spelled, if asked for, points at it inside `key`. */
static bool look_up(const struct fields *fields, const char *key, json_object **value,
		    const char **spelled)
{
	bool present = false;

	*value = NULL;
	for (const char *alias = key; *alias && *alias != '*' && !*value;) {
		size_t length = strcspn(alias, "|*");
		char name[64];

		g_strlcpy(name, alias, MIN(length + 1, sizeof(name)));
		present |= json_object_object_get_ex(fields->json, name, value);
		if (*value && spelled)
			*spelled = alias;
		alias += length + (alias[length] == '|');
	}
	return present;
}

static struct fields member_of(const struct fields *fields, const char *key)
{
	struct fields member = {.reading = fields->reading, .parent = fields, .name = key ?: ""};

	if (key)
		look_up(fields, key, &member.json, &member.name);
	else
		member.json = fields->json;
	return member;
}

/* Returns a prefix such as "world.blocks[2].pos: ", or "" at a root with no name. */
static char *place_of(const struct fields *fields, const char *key)
{
	struct fields member = member_of(fields, key);
	GString *place = g_string_new(NULL);

	append_place(place, &member);
	if (place->len)
		g_string_append(place, ": ");
	return g_string_free(place, FALSE);
}

bool fields_ok(const struct fields *fields)
{
	return !fields->reading->error;
}

bool fields_adopt(struct fields *fields, const char *key, GError *error)
{
	if (error && fields_ok(fields)) {
		g_autofree char *place = place_of(fields, key);

		g_propagate_prefixed_error(&fields->reading->error, error, "%s", place);
	} else if (error) {
		g_error_free(error);
	}
	return fields_ok(fields);
}

bool fields_fail(struct fields *fields, const char *key, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	fields_adopt(fields, key, g_error_new_valist(MCFORK_ERROR, ERROR_INPUT, format, arguments));
	va_end(arguments);
	return false;
}

static bool refuse(struct fields *fields, const char *key, const char *expected)
{
	const char *found = json_text(member_of(fields, key).json);
	g_autofree char *start = g_utf8_make_valid(found, MIN(strlen(found), QUOTE_LIMIT));

	return fields_fail(fields, key, "expected %s, found %s%s", expected, start,
			   strlen(found) > QUOTE_LIMIT ? "..." : "");
}

static bool is_object(struct fields *fields)
{
	return fields->json && (json_object_is_type(fields->json, json_type_object) ||
				refuse(fields, NULL, "an object"));
}

struct fields fields_open(struct reading *reading, json_object *object, const char *name)
{
	struct fields fields = {.reading = reading, .json = object, .name = name};

	if (!json_object_is_type(object, json_type_object))
		refuse(&fields, NULL, "an object");
	return fields;
}

static void remember(struct fields *fields, const char *key)
{
	for (size_t i = 0; i < fields->asked_count; i++)
		if (strcmp(fields->asked[i], key) == 0)
			return;
	g_assert(fields->asked_count < FIELDS_KEY_LIMIT);
	fields->asked[fields->asked_count++] = key;
}

static bool was_asked(const struct fields *fields, const char *name)
{
	size_t length = strlen(name);

	for (size_t i = 0; i < fields->asked_count; i++)
		for (const char *alias = fields->asked[i]; alias; alias = strchr(alias, '|')) {
			alias += *alias == '|';
			if (strcspn(alias, "|*") == length && memcmp(alias, name, length) == 0)
				return true;
		}
	return false;
}

void fields_remark(struct fields *fields, const char *message)
{
	g_autofree char *place = place_of(fields, NULL);

	if (fields->reading->warnings && fields_ok(fields))
		g_ptr_array_add(fields->reading->warnings, g_strconcat(place, message, NULL));
}

void fields_warn(struct fields *fields, const char *format, ...)
{
	g_autofree char *message = NULL;
	va_list arguments;

	va_start(arguments, format);
	message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	if (fields->reading->strict)
		fields_fail(fields, NULL, "%s", message);
	else
		fields_remark(fields, message);
}

static void report_unknown(struct fields *fields, const char *name)
{
	g_autoptr(GString) all = g_string_new(NULL);
	g_auto(GStrv) known = NULL;
	const char *nearest;

	for (size_t i = 0; i < fields->asked_count; i++)
		g_string_append_printf(all, "%s%.*s", i ? "|" : "",
				       (int)strcspn(fields->asked[i], "*"), fields->asked[i]);
	known = g_strsplit(all->str, "|", -1);
	nearest = text_nearest(name, (const char *const *)known);
	if (nearest)
		fields_warn(fields, "unknown key '%s'; did you mean '%s'?", name, nearest);
	else
		fields_warn(fields, "unknown key '%s'", name);
}

bool fields_close(struct fields *fields)
{
	if (!fields_ok(fields) || !is_object(fields))
		return fields_ok(fields);
	for (struct lh_entry *entry = lh_table_head(json_object_get_object(fields->json)); entry;
	     entry = lh_entry_next(entry))
		if (!was_asked(fields, lh_entry_k(entry)))
			report_unknown(fields, lh_entry_k(entry));
	return fields_ok(fields);
}

json_object *fields_json(struct fields *fields, const char *key)
{
	json_object *value;

	if (!fields_ok(fields))
		return NULL;
	if (!key)
		return fields->json;
	if (!is_object(fields))
		return NULL;
	remember(fields, key);
	look_up(fields, key, &value, NULL);
	if (!value && strchr(key, '*'))
		fields_fail(fields, NULL, "the key '%.*s' is missing", (int)strcspn(key, "|*"),
			    key);
	return value;
}

bool fields_has(struct fields *fields, const char *key)
{
	return fields_json(fields, key) != NULL;
}

bool fields_has_null(struct fields *fields, const char *key)
{
	json_object *value;

	remember(fields, key);
	return look_up(fields, key, &value, NULL) && !value;
}

static json_object *typed(struct fields *fields, const char *key, json_type type, const char *what)
{
	json_object *value = fields_json(fields, key);

	return value && (json_object_is_type(value, type) || refuse(fields, key, what)) ? value
											: NULL;
}

const char *fields_string(struct fields *fields, const char *key, const char *fallback)
{
	json_object *value = typed(fields, key, json_type_string, "a string");
	const char *text = json_object_get_string(value);

	if (value && (strlen(text) == (size_t)json_object_get_string_len(value) ||
		      refuse(fields, key, "a string with no NUL")))
		return text;
	return fallback;
}

const char *fields_text(struct fields *fields, const char *key, const char *fallback)
{
	json_object *value = fields_json(fields, key);

	if (json_object_is_type(value, json_type_array) ||
	    json_object_is_type(value, json_type_object)) {
		refuse(fields, key, "a string, a number or a boolean");
		return fallback;
	}
	if (json_object_is_type(value, json_type_string))
		return fields_string(fields, key, fallback);
	return value ? json_object_get_string(value) : fallback;
}

static const char *parse_id(struct fields *fields, const char *key, const char *text)
{
	GError *error = NULL;
	const char *id = id_parse(text, "id", &error);

	fields_adopt(fields, key, error);
	return id;
}

const char *fields_id(struct fields *fields, const char *key, const char *fallback)
{
	const char *text = fields_string(fields, key, NULL);
	const char *id = text ? parse_id(fields, key, text) : NULL;

	return id ?: fallback;
}

int fields_choice(struct fields *fields, const char *key, const char *const *names, int fallback)
{
	const char *text = fields_string(fields, key, NULL);
	g_autofree char *all = NULL;
	g_autofree char *expected = NULL;

	if (!text)
		return fallback;
	for (int i = 0; names[i]; i++)
		if (g_ascii_strcasecmp(text, names[i]) == 0)
			return i;
	all = g_strjoinv(", ", (char **)names);
	expected = g_strconcat("one of ", all, NULL);
	refuse(fields, key, expected);
	return fallback;
}

bool fields_bool(struct fields *fields, const char *key, bool fallback)
{
	json_object *value = typed(fields, key, json_type_boolean, "true or false");

	return value ? json_object_get_boolean(value) : fallback;
}

/* 8.0 counts as whole. json-c would clamp a number above INT64_MAX, so that is refused. */
static bool to_integer(json_object *value, int64_t *integer)
{
	double real;

	*integer = json_object_get_int64(value);
	if (json_object_is_type(value, json_type_int))
		return json_object_get_uint64(value) <= INT64_MAX;
	return json_to_number(value, &real) && real == floor(real) && fabs(real) <= EXACT_LIMIT;
}

int64_t fields_integer(struct fields *fields, const char *key, int64_t min, int64_t max,
		       int64_t fallback)
{
	json_object *value = fields_json(fields, key);
	g_autofree char *expected = NULL;
	int64_t integer;

	if (!value)
		return fallback;
	if (!to_integer(value, &integer))
		expected = g_strdup("a whole number");
	else if (integer < min || integer > max)
		expected = g_strdup_printf("a number from %" PRId64 " to %" PRId64, min, max);
	else
		return integer;
	refuse(fields, key, expected);
	return fallback;
}

int32_t fields_int(struct fields *fields, const char *key, int32_t fallback)
{
	return (int32_t)fields_integer(fields, key, INT32_MIN, INT32_MAX, fallback);
}

int64_t fields_long(struct fields *fields, const char *key, int64_t fallback)
{
	return fields_integer(fields, key, INT64_MIN, INT64_MAX, fallback);
}

double fields_number(struct fields *fields, const char *key, double fallback)
{
	json_object *value = fields_json(fields, key);

	if (value && !json_to_number(value, &fallback))
		refuse(fields, key, "a number");
	return fallback;
}

static bool is_array_of(json_object *value, size_t count)
{
	return json_object_is_type(value, json_type_array) &&
	       json_object_array_length(value) == count;
}

bool fields_vec3(struct fields *fields, const char *key, double vector[3])
{
	json_object *value = fields_json(fields, key);
	bool ok = is_array_of(value, 3);
	double read[3];

	for (size_t i = 0; ok && i < 3; i++)
		ok = json_to_number(json_object_array_get_idx(value, i), &read[i]);
	if (!ok)
		return value && refuse(fields, key, "3 numbers");
	memcpy(vector, read, sizeof(read));
	return true;
}

bool fields_ints(struct fields *fields, const char *key, size_t count, int32_t *values)
{
	json_object *value = fields_json(fields, key);
	bool ok = is_array_of(value, count);
	int64_t integer;

	for (size_t i = 0; ok && i < count; i++)
		ok = to_integer(json_object_array_get_idx(value, i), &integer) &&
		     integer >= INT32_MIN && integer <= INT32_MAX;
	if (!ok) {
		g_autofree char *expected = g_strdup_printf("%zu whole numbers", count);

		return value && refuse(fields, key, expected);
	}
	for (size_t i = 0; i < count; i++)
		values[i] = json_object_get_int(json_object_array_get_idx(value, i));
	return true;
}

bool fields_uuid(struct fields *fields, const char *key, struct uuid *uuid)
{
	const char *text = fields_string(fields, key, NULL);
	g_autofree char *lower = text ? g_ascii_strdown(text, -1) : NULL;

	return text && (uuid_parse(lower, strlen(lower), uuid) ||
			refuse(fields, key, "a UUID of 8-4-4-4-12 hex digits"));
}

struct nbt *fields_compound(struct fields *fields, const char *key, enum snbt_grammar grammar)
{
	json_object *value = fields_json(fields, key);
	g_autoptr(nbt_t) tag = NULL;
	GError *error = NULL;

	if (!value)
		return NULL;
	if (json_object_is_type(value, json_type_string))
		tag = snbt_parse_sized(json_object_get_string(value),
				       json_object_get_string_len(value), grammar, &error);
	else
		tag = nbt_from_json(value, &error);
	if (fields_adopt(fields, key, error) &&
	    (nbt_is(tag, NBT_COMPOUND) || refuse(fields, key, "an object, or a compound in SNBT")))
		return g_steal_pointer(&tag);
	return NULL;
}

static struct fields wrap(struct fields *fields, const char *key, json_object *value)
{
	struct fields member = member_of(fields, key);

	member.json = value;
	return member;
}

struct fields fields_object(struct fields *fields, const char *key)
{
	return wrap(fields, key, typed(fields, key, json_type_object, "an object"));
}

struct fields fields_array(struct fields *fields, const char *key)
{
	return wrap(fields, key, typed(fields, key, json_type_array, "an array"));
}

struct fields fields_any(struct fields *fields, const char *key)
{
	return wrap(fields, key, fields_json(fields, key));
}

size_t fields_count(const struct fields *array)
{
	if (!array->json || !fields_ok(array))
		return 0;
	return json_object_is_type(array->json, json_type_array)
		       ? json_object_array_length(array->json)
		       : 1;
}

bool fields_next_item(struct fields *array, struct fields *item)
{
	size_t index = item->reading ? item->index + 1 : 0;

	if (index >= fields_count(array))
		return false;
	if (!json_object_is_type(array->json, json_type_array)) {
		*item = member_of(array, NULL);
		return true;
	}
	*item = (struct fields){.reading = array->reading, .parent = array, .index = index};
	item->json = json_object_array_get_idx(array->json, index);
	return item->json || refuse(item, NULL, "a value");
}

bool fields_next(struct fields *object, struct member *cursor)
{
	if (!fields_ok(object) || !is_object(object))
		return false;
	cursor->entry = cursor->entry ? lh_entry_next(cursor->entry)
				      : lh_table_head(json_object_get_object(object->json));
	if (!cursor->entry)
		return false;
	cursor->key = lh_entry_k(cursor->entry);
	cursor->value = (struct fields){.reading = object->reading,
					.json = lh_entry_v(cursor->entry),
					.parent = object,
					.name = cursor->key};
	return cursor->value.json || refuse(&cursor->value, NULL, "a value");
}

const char *member_id(struct member *member)
{
	return parse_id(&member->value, NULL, member->key);
}
