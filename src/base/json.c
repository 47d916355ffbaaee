#include "base/json.h"

#include <math.h>
#include <sys/stat.h>

#include "base/escape.h"
#include "base/number.h"
#include "base/text.h"

/* Names the common mistake at the place where json-c stopped, or returns NULL. */
static const char *usual_mistake(const char *text, const char *at, const char *end)
{
	const char *before = at;

	while (before > text && g_ascii_isspace(before[-1]))
		before--;
	if (at == end)
		return NULL;
	if (*at == '/' || *at == '#')
		return "a comment, which JSON does not allow";
	if ((*at == '}' || *at == ']') && before > text && before[-1] == ',')
		return "a comma before a closing bracket, which JSON does not allow";
	return NULL;
}

static bool parse_failed(enum json_tokener_error problem, const char *mistake, GError **error)
{
	if (problem == json_tokener_error_depth)
		return fail(error, ERROR_LIMIT, "JSON is nested more than %d deep, the limit",
			    JSON_DEPTH_LIMIT);
	if (!mistake && problem == json_tokener_success)
		return fail(error, ERROR_INPUT, "unexpected character");
	return fail(error, ERROR_INPUT, "%s", mistake ? mistake : json_tokener_error_desc(problem));
}

bool json_parse(const char *text, size_t length, json_object **value, size_t *offset,
		GError **error)
{
	g_autoptr(json_tokener) tokener = json_tokener_new_ex(JSON_DEPTH_LIMIT + 1);
	enum json_tokener_error problem;
	const char *end = text;

	*value = NULL;
	if (offset)
		*offset = 0;
	if (length > JSON_SIZE_LIMIT)
		return fail(error, ERROR_LIMIT, "longer than the limit of 16 MiB");
	if (!g_utf8_validate_len(text, length, &end)) {
		if (offset)
			*offset = end - text;
		return fail(error, ERROR_INPUT, "not UTF-8 text");
	}

	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	*value = json_tokener_parse_ex(tokener, text, (int)length);
	end = text + json_tokener_get_parse_end(tokener);
	/* A number at the very end is complete only once the tokener sees the terminator. */
	if (json_tokener_get_error(tokener) == json_tokener_continue)
		*value = json_tokener_parse_ex(tokener, "", 1);
	problem = json_tokener_get_error(tokener);
	if (problem == json_tokener_success && end == text + length)
		return true;

	g_clear_pointer(value, json_object_put);
	if (offset)
		*offset = end - text;
	return parse_failed(problem, usual_mistake(text, end, text + length), error);
}

json_object *json_parse_with_surrogates(const char *text, size_t length)
{
	g_autoptr(json_tokener) tokener = json_tokener_new_ex(JSON_DEPTH_LIMIT + 1);
	g_autoptr(GString) raw = g_string_sized_new(length);

	for (const char *at = text, *end = text + length; at < end;) {
		gunichar c;
		size_t taken = escape_read_unicode(at, end, &c);

		if (taken && (text_is_surrogate(c) || c > 0xffff)) {
			g_string_append_unichar(raw, c);
		} else {
			taken = *at == '\\' && end - at > 1 ? 2 : 1;
			g_string_append_len(raw, at, taken);
		}
		at += taken;
	}
	json_tokener_set_flags(tokener, JSON_TOKENER_STRICT);
	return json_tokener_parse_ex(tokener, raw->str, (int)raw->len + 1);
}

static json_object *parse_document(const char *text, size_t length, const char *path,
				   json_type type, GError **error)
{
	const char *start = text_skip_bom(text, length);
	g_autoptr(json_object) value = NULL;
	size_t offset, line = 1;

	if (!json_parse(start, length - (start - text), &value, &offset, error)) {
		for (size_t i = 0; i < offset; i++)
			line += start[i] == '\n';
		g_prefix_error(error, "%s: line %zu: ", path, line);
		return NULL;
	}
	if (!json_object_is_type(value, type)) {
		fail(error, ERROR_INPUT, "%s: not a JSON %s", path, json_type_to_name(type));
		return NULL;
	}
	return g_steal_pointer(&value);
}

json_object *json_document_parse(const char *text, size_t length, const char *path, GError **error)
{
	return parse_document(text, length, path, json_type_object, error);
}

bool json_file_fits(const char *path, GError **error)
{
	struct stat status;

	if (stat(path, &status) != 0)
		return fail_errno(error, path);
	if (!S_ISREG(status.st_mode))
		return fail(error, ERROR_INPUT, "%s: not a regular file", path);
	return status.st_size <= JSON_SIZE_LIMIT ||
	       fail(error, ERROR_LIMIT, "%s: larger than the limit of 16 MiB", path);
}

static json_object *read_document(const char *path, json_type type, GError **error)
{
	g_autofree char *text = NULL;
	gsize length;

	if (!json_file_fits(path, error) || !g_file_get_contents(path, &text, &length, error))
		return NULL;
	return parse_document(text, length, path, type, error);
}

json_object *json_file_read(const char *path, GError **error)
{
	return read_document(path, json_type_object, error);
}

json_object *json_file_read_array(const char *path, GError **error)
{
	return read_document(path, json_type_array, error);
}

json_object *json_get(json_object *object, const char *key, json_type type)
{
	json_object *member = json_object_object_get(object, key);

	return json_object_is_type(member, type) ? member : NULL;
}

const char *json_get_string(json_object *object, const char *key)
{
	return json_object_get_string(json_get(object, key, json_type_string));
}

bool json_get_integer(json_object *object, const char *key, int64_t *value)
{
	json_object *member = json_get(object, key, json_type_int);

	if (member)
		*value = json_object_get_int64(member);
	return member != NULL;
}

bool json_to_number(json_object *number, double *value)
{
	if (!json_object_is_type(number, json_type_int) &&
	    !json_object_is_type(number, json_type_double))
		return false;
	if (!isfinite(json_object_get_double(number)))
		return false;
	*value = json_object_get_double(number);
	return true;
}

bool json_get_number(json_object *object, const char *key, double *value)
{
	return json_to_number(json_object_object_get(object, key), value);
}

void json_set(json_object *object, const char *key, json_object *value)
{
	json_object_object_add(object, key, value);
}

void json_set_string(json_object *object, const char *key, const char *value)
{
	json_set(object, key, value ? json_object_new_string(value) : NULL);
}

void json_set_integer(json_object *object, const char *key, int64_t value)
{
	json_set(object, key, json_object_new_int64(value));
}

void json_set_bool(json_object *object, const char *key, bool value)
{
	json_set(object, key, json_object_new_boolean(value));
}

json_object *json_set_array(json_object *object, const char *key)
{
	json_object *member = json_object_new_array();

	json_set(object, key, member);
	return member;
}

json_object *json_set_object(json_object *object, const char *key)
{
	json_object *member = json_object_new_object();

	json_set(object, key, member);
	return member;
}

json_object *json_new_number(double value)
{
	g_autoptr(GString) text = g_string_new(NULL);

	if (!isfinite(value))
		return NULL;
	number_append_java(text, value, false);
	return json_object_new_double_s(value, text->str);
}

json_object *json_new_vector(const double vector[3])
{
	json_object *array = json_object_new_array_ext(3);

	for (int axis = 0; axis < 3; axis++)
		json_object_array_add(array, json_new_number(vector[axis]));
	return array;
}

json_object *json_new_strings(const GPtrArray *strings)
{
	json_object *array = json_object_new_array();

	for (guint i = 0; i < strings->len; i++)
		json_object_array_add(array, json_object_new_string(strings->pdata[i]));
	return array;
}

const char *json_text(json_object *value)
{
	return json_object_to_json_string_ext(value, JSON_C_TO_STRING_PLAIN |
							     JSON_C_TO_STRING_NOSLASHESCAPE);
}
