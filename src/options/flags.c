#include "options/flags.h"

#include <math.h>
#include <string.h>

#include "anvil/region.h"
#include "bridge/paths.h"
#include "compare/ignores.h"
#include "nbt/path.h"
#include "options/flag_table.h"
#include "select/query.h"

static const struct flags defaults = {.top = 5};

const struct flag_help *flag_help(enum flag_id id)
{
	return &flag_table[id].help;
}

static bool store_count(const struct flag *flag, const char *text, size_t *field, GError **error)
{
	unsigned least = flag->kind == PORT;
	guint64 most = flag->kind == COUNT ? G_MAXSSIZE : G_MAXUINT16, number;

	if (g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL)) {
		*field = number;
		return true;
	}
	if (flag->kind == COUNT)
		return fail(error, ERROR_INPUT, "--%s takes a whole number, 0 or more, not '%s'",
			    flag->help.name, text);
	return fail(error, ERROR_INPUT, "--%s takes a port from %u to 65535, not '%s'",
		    flag->help.name, least, text);
}

static bool store_amount(const struct flag *flag, const char *text, double *field, GError **error)
{
	char *end;

	*field = g_ascii_strtod(text, &end);
	return (end != text && !*end && isfinite(*field) && *field >= 0) ||
	       fail(error, ERROR_INPUT, "--%s takes a number, 0 or more, not '%s'", flag->help.name,
		    text);
}

static bool check_nbt_path(const struct flag *flag, const char *text, GError **error)
{
	g_autoptr(nbt_path_t) path = nbt_path_parse(text, error);

	if (!path)
		g_prefix_error(error, "--%s takes an NBT path, not '%s': ", flag->help.name, text);
	return path;
}

static bool check_query(const struct flag *flag, const char *text, GError **error)
{
	g_autoptr(query_t) query = *text ? query_new(text, error) : NULL;

	if (!*text)
		fail(error, ERROR_INPUT, "it is empty");
	if (!query)
		g_prefix_error(error, "--%s: ", flag->help.name);
	return query;
}

static bool store_pairing(const struct flag *flag, const char *text, bool *field, GError **error)
{
	*field = strcmp(text, "index") == 0;
	return *field || strcmp(text, "uuid") == 0 || strcmp(text, "nearest") == 0 ||
	       fail(error, ERROR_INPUT, "--%s takes uuid, nearest or index, not '%s'",
		    flag->help.name, text);
}

static bool store_integers(const struct flag *flag, const char *text, size_t count, int32_t *field,
			   GError **error)
{
	g_auto(GStrv) parts = g_strsplit(text, ",", 0);
	bool ok = g_strv_length(parts) == count;

	for (size_t i = 0; ok && i < count; i++) {
		gint64 value = 0;

		ok = g_ascii_string_to_signed(g_strstrip(parts[i]), 10, INT32_MIN, INT32_MAX,
					      &value, NULL);
		field[i] = (int32_t)value;
	}
	return ok || fail(error, ERROR_INPUT, "--%s takes %s in whole numbers, not '%s'",
			  flag->help.name, flag->help.value, text);
}

static bool store_chunk(const struct flag *flag, const char *text, GArray **field, GError **error)
{
	int32_t at[2];

	if (!store_integers(flag, text, 2, at, error))
		return false;
	if (!*field)
		*field = g_array_new(FALSE, FALSE, sizeof(struct grid_pos));
	g_array_append_vals(*field, &(struct grid_pos){at[0], at[1]}, 1);
	return true;
}

/* Stores `text`, which is one of the flag's `values`. */
static bool store_value(const struct flag *flag, const char *text, char **values, void *field,
			GError **error)
{
	switch (flag->kind) {
	case SWITCH:
		*(bool *)field = true;
		break;
	case COUNT:
	case PORT:
	case ANY_PORT:
		return store_count(flag, text, field, error);
	case AMOUNT:
		return store_amount(flag, text, field, error);
	case PATHS:
		*(char ***)field = values;
		return check_nbt_path(flag, text, error);
	case MAPPINGS:
		*(char ***)field = values;
		return path_map_check(text, error);
	case PAIRING:
		return store_pairing(flag, text, field, error);
	case QUERY:
		*(const char **)field = text;
		return check_query(flag, text, error);
	case TEXTS:
		*(char ***)field = values;
		break;
	case WHEN:
		*(const char **)field = text;
		return g_strv_contains((const char *[]){"auto", "always", "never", NULL}, text) ||
		       fail(error, ERROR_INPUT, "--%s takes auto, always or never, not '%s'",
			    flag->help.name, text);
	case BLOCK:
		return store_integers(flag, text, 3, field, error);
	case CHUNKS:
		return store_chunk(flag, text, field, error);
	case TEXT:
		*(const char **)field = text;
		break;
	}
	return true;
}

static bool is_list(const struct flag *flag)
{
	return flag->kind == PATHS || flag->kind == MAPPINGS || flag->kind == CHUNKS;
}

/* Replaces a flag's value with `values`, which it takes over. With none, the flag is unset. */
static bool store(struct flags *flags, enum flag_id id, char **values, GError **error)
{
	const struct flag *flag = &flag_table[id];
	void *field = (char *)flags + flag->offset;

	if (!flags->strings)
		flags->strings = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
	g_ptr_array_add(flags->strings, values);
	if (flag->kind == CHUNKS)
		g_clear_pointer((GArray **)field, g_array_unref);
	memcpy(field, (const char *)&defaults + flag->offset, flag->size);
	flags->typed[id] = *values ? values : NULL;
	flags->given = *values ? flags->given | FLAG_BIT(id) : flags->given & ~FLAG_BIT(id);
	/* Of a repeated flag that holds one value, only the last counts. */
	for (char **text = values; *text; text++)
		if ((is_list(flag) || !text[1]) && !store_value(flag, *text, values, field, error))
			return false;
	return true;
}

/* Adds the files' paths to --ignore, so that nothing later depends on the files. */
static bool read_ignore_files(struct flags *flags, GError **error)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

	if (!flags->ignore_files)
		return true;
	for (char **path = flags->ignore; path && *path; path++)
		g_ptr_array_add(paths, g_strdup(*path));
	for (char **file = flags->ignore_files; *file; file++)
		if (!ignores_read_file(*file, paths, error))
			return false;
	g_ptr_array_add(paths, NULL);
	return store(flags, FLAG_IGNORE, (char **)g_ptr_array_steal(paths, NULL), error) &&
	       store(flags, FLAG_IGNORE_FILE, g_new0(char *, 1), error);
}

static bool check_combination(const struct flags *flags, GError **error)
{
	if (flags->quiet && flags->json && !(flags->given & FLAGS_ALWAYS))
		return fail(error, ERROR_INPUT, "--quiet cannot be combined with --json");
	if (flags->lab && flags->api_port)
		return fail(error, ERROR_INPUT, "--lab cannot be combined with --api-port");
	if (flags->blocks && flags->no_blocks && !(flags->given & FLAGS_ALWAYS))
		return fail(error, ERROR_INPUT, "--blocks cannot be combined with --no-blocks");
	return true;
}

static bool takes_value(const char *argument)
{
	for (int id = 0; id < FLAG_COUNT && g_str_has_prefix(argument, "--"); id++)
		if (g_str_equal(argument + 2, flag_table[id].help.name))
			return flag_table[id].kind != SWITCH;
	return false;
}

/*
 * GLib would read a place such as -4,5,6 as short flags. This copies the arguments with any such
 * operand moved to the end, behind a "--".
 */
static char **protect_negative_places(char **arguments)
{
	g_autoptr(GStrvBuilder) copy = g_strv_builder_new();
	g_autoptr(GPtrArray) places = g_ptr_array_new();
	char **at = arguments;

	for (; *at && !g_str_equal(*at, "--"); at++)
		if (at > arguments && !takes_value(at[-1]) &&
		    g_regex_match_simple("^-[0-9.]+[, ]", *at, G_REGEX_RAW, 0))
			g_ptr_array_add(places, *at);
		else
			g_strv_builder_add(copy, *at);
	if (!*at && places->len)
		g_strv_builder_add(copy, "--");
	g_strv_builder_addv(copy, (const char **)at);
	for (guint i = 0; i < places->len; i++)
		g_strv_builder_add(copy, places->pdata[i]);
	return g_strv_builder_end(copy);
}

char **flags_parse(struct flags *flags, flag_set allowed, char **arguments, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_auto(GStrv) rest = protect_negative_places(arguments);
	g_auto(GStrv) operands = NULL;
	/* Values are taken as file names, so that they arrive byte for byte in any locale. */
	GOptionEntry entries[FLAG_COUNT + 2] = {{.long_name = G_OPTION_REMAINING,
						 .arg = G_OPTION_ARG_FILENAME_ARRAY,
						 .arg_data = &operands}};
	gboolean switches[FLAG_COUNT] = {0};
	char **values[FLAG_COUNT] = {0};
	size_t count = 1;
	bool ok = true;

	for (int id = 0; id < FLAG_COUNT; id++) {
		bool is_switch = flag_table[id].kind == SWITCH;

		if ((allowed | FLAGS_ALWAYS) & FLAG_BIT(id))
			entries[count++] = (GOptionEntry){
				.long_name = flag_table[id].help.name,
				.short_name = id == FLAG_HELP ? 'h' : 0,
				.arg = is_switch ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
				.arg_data = is_switch ? (void *)&switches[id] : &values[id],
			};
	}
	g_option_context_set_help_enabled(context, FALSE);
	g_option_context_add_main_entries(context, entries, NULL);
	*flags = defaults;
	if (!g_option_context_parse_strv(context, &rest, error))
		return NULL;
	for (int id = 0; id < FLAG_COUNT; id++) {
		if (switches[id])
			values[id] = g_strsplit("on", " ", 1);
		if (values[id] && !store(flags, id, values[id], ok ? error : NULL))
			ok = false;
	}
	if (!ok || !check_combination(flags, error) || !read_ignore_files(flags, error))
		return NULL;
	return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

static bool is_on(const struct flags *flags, const struct flag *flag)
{
	return flag->kind == SWITCH && *((const bool *)flags + flag->offset);
}

char **flags_to_arguments(const struct flags *flags, flag_set wanted)
{
	GPtrArray *arguments = g_ptr_array_new();

	for (int id = 0; id < FLAG_COUNT; id++) {
		const struct flag *flag = &flag_table[id];

		if (!(wanted & FLAG_BIT(id)))
			continue;
		if (is_on(flags, flag))
			g_ptr_array_add(arguments, g_strconcat("--", flag->help.name, NULL));
		for (char **text = flags->typed[id]; flag->kind != SWITCH && text && *text; text++)
			g_ptr_array_add(arguments,
					g_strdup_printf("--%s=%s", flag->help.name, *text));
	}
	g_ptr_array_add(arguments, NULL);
	return (char **)g_ptr_array_free(arguments, FALSE);
}

char *flags_get(const struct flags *flags, enum flag_id id)
{
	char **values = flags->typed[id];

	if (flag_table[id].kind == SWITCH || !values)
		return g_strdup(is_on(flags, &flag_table[id]) ? "on" : "");
	if (is_list(&flag_table[id]))
		return g_strjoinv(" ", values);
	return g_strdup(values[g_strv_length(values) - 1]);
}

/* Spaces part the values of a list, but an NBT path may hold some of its own. */
static char **split_line(const struct flag *flag, const char *line)
{
	GPtrArray *values = g_ptr_array_new();

	for (const char *end; *line; line = end) {
		end = line += is_list(flag) ? strspn(line, " ") : 0;
		if (flag->kind == PATHS) {
			g_autoptr(nbt_path_t) path = nbt_path_read(&end, SNBT_RECORDED, NULL);

			end = path ? end : line + strlen(line);
		}
		end += strcspn(end, is_list(flag) ? " " : "");
		if (end > line)
			g_ptr_array_add(values, g_strndup(line, end - line));
	}
	g_ptr_array_add(values, NULL);
	return (char **)g_ptr_array_free(values, FALSE);
}

bool flags_set(struct flags *flags, enum flag_id id, const char *line, GError **error)
{
	struct flags copy = flags_copy(flags);
	bool ok = store(&copy, id, split_line(&flag_table[id], line), error) &&
		  check_combination(&copy, error) && read_ignore_files(&copy, error);

	flags_clear(&copy);
	return ok && store(flags, id, split_line(&flag_table[id], line), error) &&
	       read_ignore_files(flags, error);
}

struct flags flags_copy(const struct flags *flags)
{
	struct flags copy = *flags;

	copy.strings = NULL;
	if (copy.chunks)
		g_array_ref(copy.chunks);
	return copy;
}

void flags_clear(struct flags *flags)
{
	g_clear_pointer(&flags->strings, g_ptr_array_unref);
	g_clear_pointer(&flags->chunks, g_array_unref);
}

struct bridge_options flags_bridge(const struct flags *flags, struct lab *lab)
{
	if (flags->lab && lab)
		return lab_bridge_options(lab);
	return (struct bridge_options){.port = flags->api_port,
				       .target = flags->target,
				       .timeout = flags->timeout,
				       .path_map = flags->path_map};
}

struct compare_options flags_compare(const struct flags *flags)
{
	g_autofree char *match = flags_get(flags, FLAG_MATCH);

	return (struct compare_options){.no_nbt = flags->no_nbt,
					.match_index = flags->match_index,
					.match_nearest = g_str_equal(match, "nearest"),
					.select = flags->select,
					.tolerance = flags->tolerance,
					.ignore = flags->ignore};
}

struct check_options flags_check(const struct flags *flags)
{
	return (struct check_options){.name = flags->name,
				      .has_radius = flags->given & FLAG(RADIUS),
				      .radius = flags->radius,
				      .full = flags->full,
				      .compare = flags_compare(flags)};
}

struct restore_options flags_restore(const struct flags *flags, struct lab *lab)
{
	const char *world = flags->lab && lab ? lab_world_dir(lab) : flags->expect_world_dir;

	return (struct restore_options){.keep_going = flags->keep_going,
					.expect_world_dir = world,
					.freeze = flags->freeze,
					.replace_existing = flags->replace_existing,
					.resume = flags->resume,
					.check = flags_check(flags)};
}
