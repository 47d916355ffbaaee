/*
 * skip_plain is a fast path. Without it, a dry run of 20,000 entities of 1.3 KB takes 0.52 s of
 * user CPU, against 0.43 s with it.
 */
#include "restore/command.h"

#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "registry/bounds.h"
#include "restore/raw_nbt.h"

/* Where a walk over SNBT text has got to. */
struct scan {
	size_t depth;
	char quote; /* that opened the string it is in, or 0 */
	bool escaped;
};

bool plan_in_range(const struct record *record)
{
	for (int axis = 0; axis < 3; axis++) {
		double limit = axis == 1 ? WORLD_VERTICAL_LIMIT : WORLD_HORIZONTAL_LIMIT;

		if (record->pos[axis] < -limit || record->pos[axis] >= limit)
			return false;
	}
	return record->flags & RECORD_HAS_POS;
}

static void scan_character(struct scan *scan, gunichar c)
{
	if (scan->escaped)
		scan->escaped = false;
	else if (scan->quote && c == '\\')
		scan->escaped = true;
	else if (scan->quote && c == (gunichar)scan->quote)
		scan->quote = 0;
	else if (scan->quote)
		return;
	else if (c == '"' || c == '\'')
		scan->quote = (char)c;
	else if (c == '{' || c == '[')
		scan->depth++;
	else if (c == '}' || c == ']')
		scan->depth--;
}

static void append_control(GString *out, const struct scan *scan, gunichar c)
{
	if (!scan->quote)
		g_string_append_c(out, ' ');
	else if (c == '\n')
		g_string_append(out, "\\n");
	else if (c == '\r')
		g_string_append(out, "\\r");
	else if (c == '\t')
		g_string_append(out, "\\t");
	else
		g_string_append_printf(out, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
}

/* Past printable ASCII and whole strings of it, which change nothing. The text ends in a brace. */
static const char *skip_plain(const struct scan *scan, const char *at)
{
	static const bool matters[UCHAR_MAX + 1] = {
		[0 ... ' ' - 1] = true, ['"'] = true, ['\''] = true,
		['\\'] = true,		['{'] = true, ['}'] = true,
		['['] = true,		[']'] = true, ['~' + 1 ... UCHAR_MAX] = true,
	};

	while (!scan->escaped) {
		const char *inside;

		while (!matters[(guchar)*at])
			at++;
		if (*at != '"' || scan->quote)
			break;
		for (inside = at + 1; !matters[(guchar)*inside];)
			inside++;
		if (*inside != '"')
			break;
		at = inside + 1;
	}
	return at;
}

/* The text must be one compound and no more, so the command ends in the brace that closes it. */
static bool append_compound(GString *out, const char *at, const char *end, GError **error)
{
	struct scan scan = {0};
	const char *plain = at;

	if (*at != '{' || end[-1] != '}')
		return fail(error, ERROR_INPUT, "its nbt is not a compound");
	do {
		gunichar c = (guchar) * (at = skip_plain(&scan, at));
		const char *next = c < 0x80 ? at + 1 : g_utf8_next_char(at);

		if (c >= 0x80 && !g_unichar_validate(c = g_utf8_get_char_validated(at, end - at)))
			return fail(error, ERROR_INPUT, "its nbt is not valid UTF-8");
		if ((c < ' ' || c > '~') && text_is_control(c)) {
			if (scan.escaped)
				return fail(error, ERROR_INPUT,
					    "its nbt has a backslash before a control character");
			g_string_append_len(out, plain, at - plain);
			append_control(out, &scan, c);
			plain = next;
		}
		scan_character(&scan, c);
		at = next;
	} while (at < end && scan.depth);
	if (at < end || scan.depth)
		return fail(error, ERROR_INPUT,
			    "its nbt is not one compound: its brackets or quotes do not pair up");
	g_string_append_len(out, plain, end - plain);
	return true;
}

static bool append_nbt(GString *out, const struct fork *fork, size_t index, GError **error)
{
	g_autoptr(GString) nbt = g_string_sized_new(fork->records[index].length + 256);
	const char *start, *end;

	if (!fork_read_nbt(fork, index, nbt, error))
		return false;
	start = nbt->str;
	end = start + nbt->len;
	while (start < end && g_ascii_isspace(*start))
		start++;
	while (start < end && g_ascii_isspace(end[-1]))
		end--;
	if (start == end)
		return true;
	g_string_append_c(out, ' ');
	return append_compound(out, start, end, error);
}

bool command_append_tail(GString *out, const struct fork *fork, size_t index, GError **error)
{
	const struct record *record = &fork->records[index];

	if (!(record->flags & RECORD_HAS_TYPE) || !(record->flags & RECORD_HAS_POS))
		return fail(error, ERROR_INPUT, "it has no usable type or position");
	if (!plan_in_range(record))
		return fail(error, ERROR_INPUT,
			    "its position is outside the game's range (30,000,000 either way for x "
			    "and z, 20,000,000 for y)");
	return append_nbt(out, fork, index, error);
}

static bool begin_command(const struct fork *fork, enum summon_style style, GString *out,
			  GError **error)
{
	const char *dimension = fork_dimension(fork);

	if (style == SUMMON_DRY_RUN) {
		g_string_assign(out, "/");
		return true;
	}
	if (!text_is_resource_id(dimension, strlen(dimension)))
		return fail(error, ERROR_INPUT, "the fork's dimension is not a resource id");
	g_string_assign(out, "execute in ");
	g_string_append(out, dimension);
	g_string_append(out, " run ");
	return true;
}

bool plan_command(const struct fork *fork, size_t index, enum summon_style style, GString *out,
		  GError **error)
{
	const struct record *record = &fork->records[index];

	if (!begin_command(fork, style, out, error))
		return false;
	g_string_append(out, "summon ");
	g_string_append(out, fork_type(fork, index));
	for (int axis = 0; axis < 3; axis++) {
		g_string_append_c(out, ' ');
		number_append_fixed(out, record->pos[axis]);
	}
	return command_append_tail(out, fork, index, error);
}

bool plan_summon(const struct plan *plan, size_t index, enum summon_style style, GString *out,
		 GError **error)
{
	if (!plan_command(plan->fork, index, style, out, error))
		return false;
	if (plan->traits[index] & TRAIT_ALONE)
		raw_nbt_remove(out, strcspn(out->str, "{"), "Passengers");
	return true;
}

bool plan_ride(const struct plan *plan, const struct mount *mount, enum summon_style style,
	       GString *out, GError **error)
{
	const struct record *records = plan->fork->records;

	if (!begin_command(plan->fork, style, out, error))
		return false;
	g_string_append_printf(out, "ride %s mount %s",
			       uuid_format(records[mount->rider].uuid).text,
			       uuid_format(records[mount->vehicle].uuid).text);
	return true;
}

bool plan_list_commands(const struct plan *plan, size_t index, enum summon_style style,
			GPtrArray *commands, GError **error)
{
	g_autoptr(GString) command = g_string_new(NULL);
	size_t count;
	const struct mount *mounts = plan_mounts_after(plan, index, &count);

	if (plan_is_carried(plan, index))
		return true;
	if (!plan_summon(plan, index, style, command, error))
		return false;
	g_ptr_array_add(commands, g_strdup(command->str));
	for (size_t i = 0; i < count; i++) {
		if (!plan_ride(plan, &mounts[i], style, command, error))
			return false;
		g_ptr_array_add(commands, g_strdup(command->str));
	}
	return true;
}
