#include "options/flags.h"

#include <math.h>
#include <string.h>

#include "anvil/region.h"
#include "bridge/paths.h"
#include "cli/report/output.h"
#include "nbt/path.h"

#define DEFAULT_TOP 5

enum flag_kind {
	SWITCH,	  /* bool */
	COUNT,	  /* size_t */
	PORT,	  /* size_t */
	ANY_PORT, /* size_t; it may be 0 */
	AMOUNT,	  /* double, 0 or more */
	TEXT,	  /* char * */
	PATHS,	  /* char **, of NBT paths; every repeat counts */
	MAPPINGS, /* char **, of GAME_DIR=LOCAL_DIR; every repeat counts */
	PAIRING,  /* bool: by index */
	BLOCK,	  /* int32_t[3] */
	CHUNKS,	  /* GArray *; every repeat counts */
};

struct flag {
	const char *name, *value;
	enum flag_kind kind;
	size_t offset;
	const char *help;
};

#define AT(field) offsetof(struct flags, field)

static const struct flag table[FLAG_COUNT] = {
	[FLAG_TOP] = {"top", "N", COUNT, AT(top), "rows in each table (default 5; 0 for all)"},
	[FLAG_NO_NBT] = {"no-nbt", NULL, SWITCH, AT(no_nbt), "do not compare NBT"},
	[FLAG_IGNORE] = {"ignore", "PATH", PATHS, AT(ignore),
			 "leave out this NBT path; may be repeated"},
	[FLAG_TOLERANCE] = {"tolerance", "X", AMOUNT, AT(tolerance),
			    "let positions, velocities and floats differ by X"},
	[FLAG_MATCH] = {"match", "uuid|index", PAIRING, AT(match_index),
			"how to pair entities (default: uuid)"},
	[FLAG_BLOCKS] = {"blocks", NULL, SWITCH, AT(blocks), "compare blocks and block entities"},
	[FLAG_NO_BLOCKS] = {"no-blocks", NULL, SWITCH, AT(no_blocks),
			    "compare only the entities of two saves"},
	[FLAG_DIMENSION] = {"dimension", "ID", TEXT, AT(dimension),
			    "which dimension of a save to read"},
	[FLAG_CHUNK] = {"chunk", "X,Z", CHUNKS, AT(chunks),
			"read only this chunk; may be repeated"},
	[FLAG_FROM_BLOCK] = {"from", "X,Y,Z", BLOCK, AT(from_block),
			     "read only the chunks from this block..."},
	[FLAG_TO_BLOCK] = {"to", "X,Y,Z", BLOCK, AT(to_block), "...to this one"},
	[FLAG_DRY_RUN] = {"dry-run", NULL, SWITCH, AT(dry_run),
			  "print the commands and send nothing (the default)"},
	[FLAG_APPLY] = {"apply", NULL, SWITCH, AT(apply),
			"send the commands, and prove the result by snapshot"},
	[FLAG_FUNCTION] = {"function", NULL, SWITCH, AT(function),
			   "print the commands as a .mcfunction file"},
	[FLAG_FROM] = {"from", "I", COUNT, AT(from), "restore from this record, counting from 0"},
	[FLAG_LIMIT] = {"limit", "K", COUNT, AT(limit),
			"restore at most K records (0 for the rest)"},
	[FLAG_KEEP_GOING] = {"keep-going", NULL, SWITCH, AT(keep_going),
			     "go on after the game refuses a summon"},
	[FLAG_EXPECT_WORLD_DIR] = {"expect-world-dir", "DIR", TEXT, AT(expect_world_dir),
				   "refuse to restore into any other world"},
	[FLAG_FREEZE] = {"freeze", NULL, SWITCH, AT(freeze),
			 "freeze ticks for the restore, then put them back"},
	[FLAG_REPLACE_EXISTING] = {"replace-existing", NULL, SWITCH, AT(replace_existing),
				   "first kill all but players in the recorded chunks"},
	[FLAG_RESUME] = {"resume", NULL, SWITCH, AT(resume),
			 "go on after the records that are there already"},
	[FLAG_NAME] = {"name", "NAME", TEXT, AT(name), "what to call the new snapshot"},
	[FLAG_RADIUS] = {"radius", "R", AMOUNT, AT(radius),
			 "snapshot radius (default: a fork's, if any; 0 for all)"},
	[FLAG_WORLD] = {"world", NULL, SWITCH, AT(world),
			"copy the world too, with ticks frozen meanwhile"},
	[FLAG_FULL] = {"full", NULL, SWITCH, AT(full),
		       "positions, velocities and NBT must match too"},
	[FLAG_STRICT] = {"strict", NULL, SWITCH, AT(strict),
			 "refuse unknown keys, and what is missing or not modelled"},
	[FLAG_JUNIT] = {"junit", "FILE", TEXT, AT(junit), "also write the report as JUnit XML"},
	[FLAG_OUT] = {"out", "DIR", TEXT, AT(out), "write the entities there, as a new fork"},
	[FLAG_DIR] = {"dir", "DIR", TEXT, AT(dir),
		      "keep snapshots there (default: a temporary folder)"},
	[FLAG_LAB] = {"lab", NULL, SWITCH, AT(lab), "rehearse in the built-in lab, with no bridge"},
	[FLAG_LISTEN_PORT] = {"api-port", "N", ANY_PORT, AT(api_port),
			      "the port to listen on (default 8765; 0 picks one)"},
	[FLAG_API_PORT] = {"api-port", "N", PORT, AT(api_port),
			   "the bridge's port (default: a Go daemon's, or 8765)"},
	[FLAG_TARGET] = {"target", "NAME", TEXT, AT(target), "which of the bridge's games to use"},
	[FLAG_TIMEOUT] = {"timeout", "SECONDS", AMOUNT, AT(timeout),
			  "how long to wait for each reply"},
	[FLAG_MAP_PATH] = {"map-path", "GAME=LOCAL", MAPPINGS, AT(path_map),
			   "where a folder of the game's is here; may be repeated"},
	[FLAG_MOUSE] = {"mouse", NULL, SWITCH, AT(mouse),
			"use the wheel and clicks in the explorer"},
	[FLAG_JSON] = {"json", NULL, SWITCH, AT(json), "print the report as JSON"},
	[FLAG_HELP] = {"help", NULL, SWITCH, AT(help), "print this help"},
	[FLAG_VERSION] = {"version", NULL, SWITCH, AT(version), "print the version"},
};

static bool is_allowed(flag_set allowed, int id)
{
	return (allowed | FLAG(HELP) | FLAG(VERSION)) >> id & 1;
}

static bool store_count(const struct flag *flag, const char *text, size_t *field, GError **error)
{
	bool port = flag->kind != COUNT;
	unsigned least = flag->kind == PORT;
	guint64 number;

	if (!g_ascii_string_to_unsigned(text, 10, least, port ? G_MAXUINT16 : G_MAXSSIZE, &number,
					NULL))
		return fail(error, ERROR_INPUT, "--%s takes %s, not '%s'", flag->name,
			    least  ? "a port from 1 to 65535"
			    : port ? "a port from 0 to 65535"
				   : "a whole number, 0 or more",
			    text);
	*field = number;
	return true;
}

static bool store_amount(const struct flag *flag, const char *text, double *field, GError **error)
{
	char *end;

	*field = g_ascii_strtod(text, &end);
	return (end != text && !*end && isfinite(*field) && *field >= 0) ||
	       fail(error, ERROR_INPUT, "--%s takes a number, 0 or more, not '%s'", flag->name,
		    text);
}

static bool store_paths(const struct flag *flag, char **values, char ***field, GError **error)
{
	for (char **text = values; text && *text; text++) {
		g_autoptr(nbt_path_t) path = nbt_path_parse(*text, error);

		if (!path) {
			g_prefix_error(error, "--%s takes an NBT path, not '%s': ", flag->name,
				       *text);
			return false;
		}
	}
	*field = g_strdupv(values);
	return true;
}

static bool store_mappings(char **values, char ***field, GError **error)
{
	for (char **text = values; text && *text; text++)
		if (!path_map_check(*text, error))
			return false;
	*field = g_strdupv(values);
	return true;
}

static bool store_pairing(const struct flag *flag, const char *text, bool *field, GError **error)
{
	*field = strcmp(text, "index") == 0;
	return *field || strcmp(text, "uuid") == 0 ||
	       fail(error, ERROR_INPUT, "--%s takes uuid or index, not '%s'", flag->name, text);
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
			  flag->name, flag->value, text);
}

static bool store_chunks(const struct flag *flag, char **values, GArray **field, GError **error)
{
	*field = g_array_new(FALSE, FALSE, sizeof(struct grid_pos));
	for (char **text = values; text && *text; text++) {
		int32_t at[2];

		if (!store_integers(flag, *text, 2, at, error))
			return false;
		g_array_append_vals(*field, &(struct grid_pos){at[0], at[1]}, 1);
	}
	return true;
}

/* Of a repeated flag that holds one value, the last counts. */
static bool store(struct flags *flags, const struct flag *flag, char **values, GError **error)
{
	void *field = (char *)flags + flag->offset;
	const char *last = values ? values[g_strv_length(values) - 1] : "";

	switch (flag->kind) {
	case SWITCH:
		*(bool *)field = true;
		break;
	case COUNT:
	case PORT:
	case ANY_PORT:
		return store_count(flag, last, field, error);
	case AMOUNT:
		return store_amount(flag, last, field, error);
	case PATHS:
		return store_paths(flag, values, field, error);
	case MAPPINGS:
		return store_mappings(values, field, error);
	case PAIRING:
		return store_pairing(flag, last, field, error);
	case BLOCK:
		return store_integers(flag, last, 3, field, error);
	case CHUNKS:
		return store_chunks(flag, values, field, error);
	case TEXT:
		*(char **)field = g_strdup(last);
		break;
	}
	return true;
}

char **flags_parse(struct flags *flags, flag_set allowed, char **arguments, GError **error)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_auto(GStrv) rest = g_strdupv(arguments);
	g_auto(GStrv) operands = NULL;
	/* As file names, values arrive byte for byte whatever the locale. */
	GOptionEntry entries[FLAG_COUNT + 2] = {{.long_name = G_OPTION_REMAINING,
						 .arg = G_OPTION_ARG_FILENAME_ARRAY,
						 .arg_data = &operands}};
	gboolean switches[FLAG_COUNT] = {0};
	char **values[FLAG_COUNT] = {0};
	size_t count = 1;
	bool ok;

	for (int id = 0; id < FLAG_COUNT; id++)
		if (is_allowed(allowed, id))
			entries[count++] = (GOptionEntry){
				.long_name = table[id].name,
				.short_name = id == FLAG_HELP ? 'h' : 0,
				.arg = table[id].value ? G_OPTION_ARG_FILENAME_ARRAY
						       : G_OPTION_ARG_NONE,
				.arg_data = table[id].value ? (void *)&values[id] : &switches[id],
			};
	g_option_context_set_help_enabled(context, FALSE);
	g_option_context_add_main_entries(context, entries, NULL);
	*flags = (struct flags){.top = DEFAULT_TOP};
	if (!g_option_context_parse_strv(context, &rest, error))
		return NULL;

	ok = true;
	for (int id = 0; id < FLAG_COUNT; id++) {
		if (switches[id] || values[id]) {
			flags->given |= (flag_set)1 << id;
			ok = ok && store(flags, &table[id], values[id], error);
		}
		g_strfreev(values[id]);
	}
	if (ok && flags->lab && flags->api_port)
		ok = fail(error, ERROR_INPUT, "--lab cannot be combined with --api-port");
	if (!ok)
		return NULL;
	return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

void flags_clear(struct flags *flags)
{
	for (int id = 0; id < FLAG_COUNT; id++)
		if (table[id].kind == TEXT)
			g_clear_pointer((char **)((char *)flags + table[id].offset), g_free);
	g_clear_pointer(&flags->ignore, g_strfreev);
	g_clear_pointer(&flags->path_map, g_strfreev);
	g_clear_pointer(&flags->chunks, g_array_unref);
}

void flags_print_help(flag_set allowed)
{
	for (int id = 0; id < FLAG_COUNT; id++) {
		g_autofree char *usage = g_strjoin(" ", table[id].name, table[id].value, NULL);

		if (is_allowed(allowed, id))
			say("  --%-21s %s", usage, table[id].help);
	}
}

struct bridge_options flags_bridge(const struct flags *flags)
{
	return (struct bridge_options){.port = flags->api_port,
				       .target = flags->target,
				       .timeout = flags->timeout,
				       .path_map = flags->path_map};
}

struct compare_options flags_compare(const struct flags *flags)
{
	return (struct compare_options){.no_nbt = flags->no_nbt,
					.match_index = flags->match_index,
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

struct restore_options flags_restore(const struct flags *flags)
{
	return (struct restore_options){.keep_going = flags->keep_going,
					.expect_world_dir = flags->expect_world_dir,
					.freeze = flags->freeze,
					.replace_existing = flags->replace_existing,
					.resume = flags->resume,
					.check = flags_check(flags)};
}
