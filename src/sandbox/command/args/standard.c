#include "sandbox/command/args/standard.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "sandbox/command/args/coordinates.h"
#include "sandbox/command/args/id_check.h"

#define READER(name) \
	static bool name(const char **cursor, G_GNUC_UNUSED const struct version *version, \
			 struct arg *arg, G_GNUC_UNUSED GError **error)

static size_t word_length(const char *text)
{
	const char *end = text;

	while (g_ascii_isalnum(*end) || *end == '_' || *end == '-' || *end == '.' || *end == '+')
		end++;
	return end - text;
}

static bool read_text(const char **cursor, size_t length, struct arg *arg, GError **error)
{
	arg->text = g_strndup(*cursor, length);
	*cursor += length;
	return length || fail(error, ERROR_INPUT, "expected <%s>", arg->name);
}

READER(read_word)
{
	return read_text(cursor, word_length(*cursor), arg, error);
}

READER(read_token)
{
	return read_text(cursor, strcspn(*cursor, " "), arg, error);
}

READER(read_rest)
{
	return read_text(cursor, strlen(*cursor), arg, error);
}

READER(read_string)
{
	g_autoptr(nbt_t) quoted = NULL;

	if (**cursor != '"' && **cursor != '\'')
		return read_word(cursor, version, arg, error);
	quoted = snbt_read(cursor, SNBT_LEGACY, error);
	arg->text = quoted ? g_strdup(quoted->text) : NULL;
	return quoted != NULL;
}

READER(read_bool)
{
	size_t length = word_length(*cursor);

	arg->integer = length == 4 && strncmp(*cursor, "true", length) == 0;
	if (!arg->integer && (length != 5 || strncmp(*cursor, "false", length) != 0))
		return fail(error, ERROR_INPUT, "expected true or false");
	*cursor += length;
	return true;
}

READER(read_long)
{
	char *end;

	if (!g_ascii_isdigit((*cursor)[**cursor == '-']))
		return fail(error, ERROR_INPUT, "expected a whole number for <%s>", arg->name);
	errno = 0;
	arg->integer = g_ascii_strtoll(*cursor, &end, 10);
	*cursor = end;
	return (errno == 0 && *end != '.') ||
	       fail(error, ERROR_INPUT, "expected a whole number for <%s>", arg->name);
}

READER(read_int)
{
	return read_long(cursor, version, arg, error) &&
	       (arg->integer == (int32_t)arg->integer ||
		fail(error, ERROR_INPUT, "<%s> does not fit in 32 bits", arg->name));
}

READER(read_real)
{
	return range_read_number(cursor, RANGE_REAL, &arg->real, error);
}

READER(read_time)
{
	double amount;

	if (!range_read_number(cursor, RANGE_REAL, &amount, error))
		return false;
	if (**cursor == 'd')
		amount *= 24000;
	else if (**cursor == 's')
		amount *= 20;
	*cursor += **cursor && strchr("dst", **cursor);
	amount = floor(amount + 0.5);
	if (amount < 0)
		return fail(error, ERROR_INPUT, "a time cannot be negative");
	arg->integer = (int64_t)MIN(amount, INT32_MAX);
	return true;
}

READER(read_range)
{
	return range_read(cursor, RANGE_INTEGER, &arg->range, error);
}

READER(read_id)
{
	g_autofree char *text = g_strndup(*cursor, strcspn(*cursor, " "));

	*cursor += strlen(text);
	arg->text = id_parse(text, "id", error);
	return arg->text != NULL;
}

READER(read_id_or_tag)
{
	arg->is_tag = **cursor == '#';
	*cursor += arg->is_tag;
	return read_id(cursor, version, arg, error);
}

READER(read_entities)
{
	arg->selector = selector_read(cursor, version->grammar, error);
	return arg->selector != NULL;
}

static bool is_single(const struct arg *arg, GError **error)
{
	return !arg->selector || arg->selector->limit == 1 ||
	       fail(error, ERROR_INPUT,
		    "only one entity is allowed, but this selector allows more; add limit=1");
}

READER(read_entity)
{
	return read_entities(cursor, version, arg, error) && is_single(arg, error);
}

READER(read_players)
{
	return read_entities(cursor, version, arg, error) &&
	       (arg->selector->players_only || arg->selector->self_only ||
		fail(error, ERROR_INPUT,
		     "only players are allowed, but this selector includes entities"));
}

READER(read_player)
{
	return read_players(cursor, version, arg, error) && is_single(arg, error);
}

READER(read_holders)
{
	return **cursor == '@' ? read_entities(cursor, version, arg, error)
			       : read_token(cursor, version, arg, error);
}

READER(read_holder)
{
	return read_holders(cursor, version, arg, error) && is_single(arg, error);
}

#define SHAPE_READER(name, shape) \
	READER(name) \
	{ \
		arg->where = g_new(struct coordinates, 1); \
		return coordinates_read(cursor, shape, arg->where, error); \
	}

SHAPE_READER(read_vec3, SHAPE_VEC3)
SHAPE_READER(read_vec2, SHAPE_VEC2)
SHAPE_READER(read_block_pos, SHAPE_BLOCK)
SHAPE_READER(read_column_pos, SHAPE_COLUMN)
SHAPE_READER(read_rotation, SHAPE_ROTATION)

READER(read_nbt)
{
	arg->nbt = snbt_read(cursor, version->grammar, error);
	return arg->nbt != NULL;
}

READER(read_compound)
{
	return (**cursor == '{' || fail(error, ERROR_INPUT, "expected a compound, in { }")) &&
	       read_nbt(cursor, version, arg, error);
}

READER(read_path)
{
	arg->path = nbt_path_read(cursor, version->grammar, error);
	return arg->path != NULL;
}

static void clear_text(struct arg *arg)
{
	g_free((char *)arg->text);
}

static void clear_selector(struct arg *arg)
{
	clear_text(arg);
	selector_free(arg->selector);
}

static void clear_where(struct arg *arg)
{
	g_free(arg->where);
}

void arg_clear_nbt(struct arg *arg)
{
	nbt_free(arg->nbt);
}

static void clear_path(struct arg *arg)
{
	g_clear_pointer(&arg->path, nbt_path_free);
}

static bool check_selector(const struct arg *arg, const struct id_check *check, GError **error)
{
	return id_check_selector(check, arg->selector, error);
}

#define ID_CHECK(name, registry) \
	static bool name(const struct arg *arg, const struct id_check *check, GError **error) \
	{ \
		return id_check(check, registry, arg->text, error); \
	}

ID_CHECK(check_attribute, REGISTRY_ATTRIBUTE)
ID_CHECK(check_biome, REGISTRY_BIOME)
ID_CHECK(check_damage_type, REGISTRY_DAMAGE_TYPE)
ID_CHECK(check_effect, REGISTRY_EFFECT)
ID_CHECK(check_enchantment, REGISTRY_ENCHANTMENT)
ID_CHECK(check_entity_type, REGISTRY_ENTITY_TYPE)

static bool check_biome_or_tag(const struct arg *arg, const struct id_check *check, GError **error)
{
	return (arg->is_tag ? id_check_tag : id_check)(check, REGISTRY_BIOME, arg->text, error);
}

static const struct arg_type types[] = {
	{"bool", read_bool, NULL, NULL},
	{"int", read_int, NULL, NULL},
	{"long", read_long, NULL, NULL},
	{"real", read_real, NULL, NULL},
	{"time", read_time, NULL, NULL},
	{"range", read_range, NULL, NULL},
	{"id", read_id, NULL, NULL},
	{"id_or_tag", read_id_or_tag, NULL, NULL},
	{"attribute", read_id, NULL, check_attribute},
	{"biome", read_id, NULL, check_biome},
	{"damage_type", read_id, NULL, check_damage_type},
	{"effect", read_id, NULL, check_effect},
	{"enchantment", read_id, NULL, check_enchantment},
	{"entity_type", read_id, NULL, check_entity_type},
	{"biome_or_tag", read_id_or_tag, NULL, check_biome_or_tag},
	{"word", read_word, clear_text, NULL},
	{"string", read_string, clear_text, NULL},
	{"token", read_token, clear_text, NULL},
	{"rest", read_rest, clear_text, NULL},
	{"entity", read_entity, clear_selector, check_selector},
	{"entities", read_entities, clear_selector, check_selector},
	{"player", read_player, clear_selector, check_selector},
	{"players", read_players, clear_selector, check_selector},
	{"holder", read_holder, clear_selector, check_selector},
	{"holders", read_holders, clear_selector, check_selector},
	{"vec3", read_vec3, clear_where, NULL},
	{"vec2", read_vec2, clear_where, NULL},
	{"block_pos", read_block_pos, clear_where, NULL},
	{"column_pos", read_column_pos, clear_where, NULL},
	{"rotation", read_rotation, clear_where, NULL},
	{"compound", read_compound, arg_clear_nbt, NULL},
	{"nbt", read_nbt, arg_clear_nbt, NULL},
	{"path", read_path, clear_path, NULL},
};

const struct arg_type *standard_arg_type(const char *name)
{
	for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
		if (g_str_equal(types[i].name, name))
			return &types[i];
	return NULL;
}
