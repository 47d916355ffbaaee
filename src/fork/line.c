#include "fork/line.h"

#include <config.h>
#include <string.h>
#include <xxhash.h>
#ifdef HAVE_XXH3_DISPATCH
#include <xxh_x86dispatch.h> /* the same hashes, with the widest vectors that the processor has */
#endif

#include "base/json.h"

#define ESCAPED_NUL "\\u0000"
#define ESCAPED_NUL_LENGTH (sizeof(ESCAPED_NUL) - 1)

/*
 * json-c ends a key at an escaped NUL, and would take "uuid\u0000x" for "uuid". This is a copy of
 * the line in which each key has \u0001 for its first such escape.
 */
static char *without_nul_keys(struct span line)
{
	char *copy = g_memdup2(line.text, line.length);
	char *end = copy + line.length, *escape = NULL;
	bool in_string = false;

	for (char *at = copy; at < end; at++) {
		if (*at == '"') {
			in_string = !in_string;
			escape = in_string ? NULL : escape;
		} else if (*at == ':' && !in_string && escape) {
			escape[ESCAPED_NUL_LENGTH - 1] = '1';
		} else if (*at == '\\' && at + 1 < end) {
			if (!escape && (size_t)(end - at) >= ESCAPED_NUL_LENGTH &&
			    memcmp(at, ESCAPED_NUL, ESCAPED_NUL_LENGTH) == 0)
				escape = at;
			at++;
		}
	}
	return copy;
}

static enum field_state state_of(json_object *record, const char *key, bool well_formed)
{
	if (well_formed)
		return FIELD_PRESENT;
	return json_object_object_get_ex(record, key, NULL) ? FIELD_MALFORMED : FIELD_ABSENT;
}

static struct text_field get_text(json_object *record, const char *key)
{
	json_object *string = json_get(record, key, json_type_string);

	return (struct text_field){
		.state = state_of(record, key, string != NULL),
		.value = {string ? json_object_get_string(string) : "",
			  json_object_get_string_len(string)},
	};
}

static struct vector_field get_vector(json_object *record, const char *key)
{
	json_object *array = json_get(record, key, json_type_array);
	bool well_formed = array && json_object_array_length(array) == 3;
	struct vector_field field = {0};

	for (int axis = 0; well_formed && axis < 3; axis++)
		well_formed =
			json_to_number(json_object_array_get_idx(array, axis), &field.value[axis]);
	field.state = state_of(record, key, well_formed);
	return field;
}

static void get_fields(json_object *record, struct line_fields *fields)
{
	json_object *restorable = json_get(record, "restorable", json_type_boolean);
	json_object *passengers;

	fields->order_state =
		state_of(record, "order", json_get_integer(record, "order", &fields->order));
	fields->uuid = get_text(record, "uuid");
	fields->type = get_text(record, "type");
	fields->nbt = get_text(record, "nbt");
	fields->vehicle = get_text(record, "vehicle");
	if (json_object_object_get_ex(record, "passengers", &passengers)) {
		fields->passengers.text = json_text(passengers);
		fields->passengers.length = strlen(fields->passengers.text);
	}
	fields->pos = get_vector(record, "pos");
	fields->vel = get_vector(record, "vel");
	fields->rider = restorable && !json_object_get_boolean(restorable);
}

static char *describe_bad_json(struct span line, size_t offset, const GError *error)
{
	return g_strdup_printf("%s, at byte %zu%s", error->message, MIN(offset + 1, line.length),
			       memchr(line.text, '\r', line.length)
				       ? " (a carriage return alone does not end a line)"
				       : "");
}

static bool may_hold_surrogates(struct span line)
{
	return memmem(line.text, line.length, "\\ud", 3) ||
	       memmem(line.text, line.length, "\\uD", 3);
}

bool line_parse(struct span line, struct line_fields *fields)
{
	g_autofree char *copy = memmem(line.text, line.length, ESCAPED_NUL, ESCAPED_NUL_LENGTH)
					? without_nul_keys(line)
					: NULL;
	g_autoptr(GError) error = NULL;
	const char *text = copy ? copy : line.text;
	size_t offset;

	*fields = (struct line_fields){0};
	if (!json_parse(text, line.length, &fields->tree, &offset, &error)) {
		fields->problem_code = ISSUE_BAD_JSON;
		fields->problem = describe_bad_json(line, offset, error);
	} else if (!json_object_is_type(fields->tree, json_type_object)) {
		fields->problem_code = ISSUE_BAD_RECORD;
		fields->problem =
			g_strdup_printf("a JSON %s, where an object belongs",
					json_type_to_name(json_object_get_type(fields->tree)));
	} else {
		if (may_hold_surrogates(line)) {
			json_object_put(fields->tree);
			fields->tree = json_parse_with_surrogates(text, line.length);
		}
		get_fields(fields->tree, fields);
	}
	return !fields->problem;
}

void line_fields_clear(struct line_fields *fields)
{
	g_clear_pointer(&fields->tree, json_object_put);
	g_clear_pointer(&fields->problem, g_free);
}

void span_hash(struct span text, uint64_t hash[2])
{
	XXH128_hash_t value = XXH3_128bits(text.text, text.length);

	hash[0] = value.high64;
	hash[1] = value.low64;
}

bool span_to_uuid(struct span text, struct uuid *uuid)
{
	uint64_t hash[2];

	if (uuid_parse(text.text, text.length, uuid))
		return true;
	span_hash(text, hash);
	*uuid = (struct uuid){hash[0], hash[1]};
	return false;
}

char *span_to_string(struct span text)
{
	GString *out = g_string_sized_new(text.length);

	for (size_t i = 0; i < text.length; i++)
		if (text.text[i])
			g_string_append_c(out, text.text[i]);
		else
			g_string_append(out, "\xc0\x80");
	return g_string_free(out, FALSE);
}
