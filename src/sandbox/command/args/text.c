#include "sandbox/command/args/text.h"

#include <string.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/standard.h"

enum content component_content(const struct nbt *compound, const struct nbt **value)
{
	static const struct {
		const char *key, *type;
		enum content content;
	} contents[] = {
		{"text", "text", CONTENT_TEXT},
		{"translate", "translatable", CONTENT_TRANSLATE},
		{"keybind", "keybind", CONTENT_KEYBIND},
		{"score", "score", CONTENT_SCORE},
		{"selector", "selector", CONTENT_SELECTOR},
		{"nbt", "nbt", CONTENT_NBT},
		{"sprite", "object", CONTENT_OBJECT},
		{"player", "object", CONTENT_OBJECT},
		/* A stored list that mixes types has its strings under the empty key. */
		{"", "text", CONTENT_TEXT},
	};
	const char *type = nbt_get_string(compound, "type");

	for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
		*value = nbt_get(compound, contents[i].key);
		if (*value && (!type || g_str_equal(type, contents[i].type)))
			return contents[i].content;
	}
	return CONTENT_NONE;
}

static bool check_selector(const char *text, const struct version *version, GError **error)
{
	g_autoptr(selector_t) selector = selector_parse(text, version->grammar, error);

	return selector;
}

static bool check_score(const struct nbt *score, const struct version *version, GError **error)
{
	const char *name = nbt_get_string(score, "name");

	if (!name || !nbt_get_string(score, "objective"))
		return fail(error, ERROR_INPUT, "a score component needs a name and an objective");
	return name[0] != '@' || check_selector(name, version, error);
}

static bool check_nbt(const struct nbt *component, const struct version *version, GError **error)
{
	g_autoptr(nbt_path_t) path = nbt_path_parse(nbt_get_string(component, "nbt"), error);
	const char *entity = nbt_get_string(component, "entity");
	const char *block = nbt_get_string(component, "block");
	const char *storage = nbt_get_string(component, "storage");

	if (!path)
		return false;
	if (entity)
		return check_selector(entity, version, error);
	if (block)
		return coordinates_read(&block, SHAPE_BLOCK, &(struct coordinates){0}, error);
	if (storage)
		return id_parse(storage, "storage id", error);
	return fail(error, ERROR_INPUT, "an nbt component needs an entity, a block or a storage");
}

static bool check_content(const struct nbt *component, const struct version *version,
			  GError **error)
{
	const struct nbt *value;
	enum content content = component_content(component, &value);

	if (content == CONTENT_NONE)
		return fail(
			error, ERROR_INPUT,
			"a text component needs text, translate, keybind, score, selector or nbt");
	if (content == CONTENT_SCORE)
		return check_score(value, version, error);
	if (content == CONTENT_OBJECT || (content == CONTENT_TEXT && nbt_is_number(value)))
		return true;
	if (value->type != NBT_STRING)
		return fail(error, ERROR_INPUT, "expected a string in a text component, found %s",
			    nbt_type_name(value->type));
	if (content == CONTENT_SELECTOR)
		return check_selector(value->text, version, error);
	return content != CONTENT_NBT || check_nbt(component, version, error);
}

static bool is_color(const char *text)
{
	if (text[0] == '#')
		return g_ascii_string_to_unsigned(text + 1, 16, 0, 0xffffff, NULL, NULL);
	return g_strv_contains(color_names, text) || g_str_equal(text, "reset");
}

/* An absent list, which is NULL, is valid. */
static bool check_list(const struct nbt *list, const struct version *version, GError **error)
{
	if (list && !nbt_is_sequence(list))
		return fail(error, ERROR_INPUT, "expected a list of text components, found %s",
			    nbt_type_name(list->type));
	for (uint32_t i = 0; list && i < list->count; i++) {
		if (!component_check(list->items[i], version, error))
			return false;
	}
	return true;
}

bool component_check(const struct nbt *component, const struct version *version, GError **error)
{
	if (nbt_is_sequence(component) && !component->count)
		return fail(error, ERROR_INPUT, "an empty list is no text component");
	if (nbt_is_sequence(component))
		return check_list(component, version, error);
	if (component->type != NBT_COMPOUND)
		return true;

	const char *color = nbt_get_string(component, "color");
	const struct nbt *separator = nbt_get(component, "separator");

	if (color && !is_color(color))
		return fail(error, ERROR_INPUT, "unknown color '%s'", color);
	return check_content(component, version, error) &&
	       check_list(nbt_get(component, "with"), version, error) &&
	       check_list(nbt_get(component, "extra"), version, error) &&
	       (!separator || component_check(separator, version, error));
}

/* The later SNBT grammar reads JSON too, but for an escaped slash. */
struct nbt *component_parse(const char *text, GError **error)
{
	g_autoptr(GString) snbt = g_string_new(NULL);

	for (; *text; text++) {
		if (text[0] == '\\' && text[1] && *++text != '/')
			g_string_append_c(snbt, '\\');
		g_string_append_c(snbt, *text);
	}
	return snbt_parse(snbt->str, SNBT_MODERN, error);
}

static bool text_read(const char **cursor, const struct version *version, struct arg *arg,
		      GError **error)
{
	/* A component is always a command's last argument. */
	arg->nbt = component_parse(*cursor, error);
	*cursor += strlen(*cursor);
	return arg->nbt && component_check(arg->nbt, version, error);
}

static bool starts_selector(const char *text, const struct version *version)
{
	const char *letters = version_at_least(version, "1.21") ? "aenprs" : "aeprs";

	return text[0] == '@' && text[1] && strchr(letters, text[1]);
}

/* In a message nothing need follow a selector: "@pyes" is the nearest player, and "yes". */
static bool skip_selector(const char **cursor, const struct version *version, GError **error)
{
	if ((*cursor)[2] != '[') {
		*cursor += 2;
		return true;
	}

	g_autoptr(selector_t) selector = selector_read(cursor, version->grammar, error);

	return selector;
}

static bool message_read(const char **cursor, const struct version *version, struct arg *arg,
			 GError **error)
{
	if (!**cursor)
		return fail(error, ERROR_INPUT, "expected a message");
	arg->nbt = nbt_new(NBT_LIST);
	while (**cursor) {
		const char *start = *cursor;
		bool is_selector = starts_selector(start, version);
		struct nbt *part = nbt_new(NBT_COMPOUND);

		nbt_append(arg->nbt, part);
		if (!is_selector)
			*cursor = strchrnul(start + 1, '@');
		else if (!skip_selector(cursor, version, error))
			return false;
		nbt_set(part, is_selector ? "selector" : "text",
			nbt_new_string_sized(start, *cursor - start));
	}
	return true;
}

const struct arg_type text_arg_type = {.name = "text", .read = text_read, .clear = arg_clear_nbt};
const struct arg_type message_arg_type = {
	.name = "message", .read = message_read, .clear = arg_clear_nbt};
