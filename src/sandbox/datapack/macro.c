#include "sandbox/datapack/macro.h"

#include <string.h>

#include "base/number.h"
#include "nbt/snbt.h"

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define MOST_DECIMALS 15
#define LINE_LIMIT 2000000 /* the game's */

/* A macro gets a number with no suffix and no exponent, rounded as the game rounds it. */
static void append_real(GString *out, double value)
{
	size_t start = out->len;
	const char *point;

	number_append_fixed(out, value);
	point = strchr(out->str + start, '.');
	if (point && strlen(point + 1) > MOST_DECIMALS)
		g_string_append_printf(g_string_truncate(out, start), "%.*f", MOST_DECIMALS, value);
	if (!point)
		return;
	while (out->str[out->len - 1] == '0')
		g_string_truncate(out, out->len - 1);
	g_string_truncate(out, out->len - (out->str[out->len - 1] == '.'));
}

static void append_value(GString *out, const struct nbt *value)
{
	if (value->type == NBT_STRING)
		g_string_append(out, value->text);
	else if (value->type == NBT_FLOAT || value->type == NBT_DOUBLE)
		append_real(out, value->real);
	else if (nbt_is_number(value))
		g_string_append_printf(out, "%" G_GINT64_FORMAT, value->integer);
	else
		snbt_append(out, value, SNBT_AS_GAME);
}

bool macro_expand(const char *line, const struct nbt *arguments, GString *out, GError **error)
{
	const char *at = line + 1, *open;

	g_string_truncate(out, 0);
	if (!strstr(at, "$("))
		return fail(error, ERROR_INPUT, "a macro line needs a $(variable)");
	while ((open = strstr(at, "$("))) {
		size_t length = strspn(open + 2, NAME_LETTERS);
		g_autofree char *name = g_strndup(open + 2, length);
		const struct nbt *value = nbt_get(arguments, name);

		if (open[2 + length] != ')')
			return fail(error, ERROR_INPUT, "expected ) after $(%s", name);
		if (!value)
			return fail(error, ERROR_COMMAND, "the macro argument '%s' is missing",
				    name);
		append_value(g_string_append_len(out, at, open - at), value);
		if (out->len > LINE_LIMIT)
			return fail(error, ERROR_LIMIT,
				    "a macro line is longer than %d bytes, the limit", LINE_LIMIT);
		at = open + length + 3;
	}
	g_string_append(out, at);
	return true;
}
