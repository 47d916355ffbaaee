/* Assertions on what happened (outputs, diagnostics and player events), and on the snapshot. */
#include <string.h>

#include "base/text.h"
#include "sandbox/advancement/event_log.h"
#include "sandbox/test/assert/family.h"
#include "sandbox/test/snapshot.h"

static const struct rule text_rules[] = {
	{.key = "text|equals"},
	{.key = "contains", .op = OP_CONTAINS, .field = "text"},
	{.key = "matches", .op = OP_MATCHES, .field = "text"},
	{.key = "normalizedText|normalizedEquals", .field = "text", .collapse = true},
	{.key = "normalizedContains", .op = OP_CONTAINS, .field = "text", .collapse = true},
	{.key = "normalizedMatches", .op = OP_MATCHES, .field = "text", .collapse = true},
	{0},
};

static const struct shape segment_shape = {
	.rules = RULES({.key = "color"}, {.key = "bold", .kind = AS_BOOL},
		       {.key = "italic", .kind = AS_BOOL}, {.key = "underlined", .kind = AS_BOOL},
		       {.key = "strikethrough", .kind = AS_BOOL},
		       {.key = "obfuscated", .kind = AS_BOOL}),
	.more = text_rules,
};

static const struct shape payload_shape = {
	.rules = RULES({.key = "path", .op = OP_PATH},
		       {.key = "equals", .kind = AS_ANY, .field = ITSELF}),
	.implies_exists = true,
};

static const struct shape flat_payload_shape = {
	.rules = RULES({.key = "payloadPath", .op = OP_PATH},
		       {.key = "payloadEquals", .kind = AS_ANY, .field = ITSELF}),
};

static const struct shape output_shape = {
	.rules = RULES(
		{.key = "command"}, {.key = "channel"},
		{.key = "target", .op = OP_HAS, .field = "targets"},
		{.key = "targets", .op = OP_HAS, .several = true},
		{.key = "order", .kind = AS_COUNT},
		{.key = "payload", .op = OP_NESTED, .shape = &payload_shape},
		{.key = "payload", .op = OP_NESTED, .shape = &flat_payload_shape, .flat = true},
		{.key = "segment", .op = OP_SOME, .field = "segments", .shape = &segment_shape},
		RULE_COUNT),
	.more = text_rules,
};

/* The sandbox logs only these, so finding no output of another kind would prove nothing. */
static const char *const logged_channels[] = {"chat", "title", "sound", "visual", "warning", NULL};
static const char *const logged_commands[] = {
	"say",
	"me",
	"msg",
	"tell",
	"w",
	"tellraw",
	"title title",
	"title subtitle",
	"title actionbar",
	"title clear",
	"title reset",
	"title times",
	"playsound",
	"stopsound",
	"particle",
	"random roll",
	"unsupported",
	"datapack",
	"snapshot",
	"trace",
	NULL,
};

static void require_logged(struct lookup *lookup, const char *key, const char *const *logged)
{
	const char *name = fields_string(lookup->fields, key, NULL);
	g_autofree char *all = NULL;
	g_autofree char *what = NULL;

	if (!name || g_strv_contains(logged, name))
		return;
	all = g_strjoinv(", ", (char **)logged);
	what = g_strdup_printf("'%s', only of: %s", name, all);
	lookup_unrecorded(lookup, key, what);
}

static void default_styles(const struct nbt *segments)
{
	for (size_t i = 0; i < segments->count; i++)
		for (const struct rule *style = segment_shape.rules; style->key; style++)
			if (style->kind == AS_BOOL && !nbt_get(segments->items[i], style->key))
				put_flag(segments->items[i], style->key, false);
}

static struct nbt *build_outputs(struct lookup *lookup)
{
	const GPtrArray *outputs = lookup->world->outputs;
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; i < outputs->len; i++) {
		struct nbt *nbt = nbt_of_output(outputs->pdata[i]);

		put_integer(nbt, "order", i + 1);
		default_styles(nbt_get(nbt, "segments"));
		nbt_append(list, nbt);
	}
	return list;
}

static struct nbt *build_data_outputs(struct lookup *lookup)
{
	return lookup_logged(lookup, command_log_data_outputs);
}

static struct nbt *get_outputs(struct lookup *lookup)
{
	const char *command = fields_string(lookup->fields, "command", "");

	if (g_strv_contains(command_log_data_commands, command)) {
		lookup->cached = lookup_cached(lookup, "data outputs", build_data_outputs);
		return NULL;
	}
	lookup->cached = lookup_cached(lookup, "outputs", build_outputs);
	/* The outputs of these steps are alone on their channel. */
	if (strcmp(command, "snapshot") != 0 && strcmp(command, "trace") != 0)
		require_logged(lookup, "channel", logged_channels);
	require_logged(lookup, "command", logged_commands);
	return NULL;
}

static const char *const error_codes[] = {
	"INPUT_FORMAT",	    "COMMAND_ERROR",   "RESOURCE_NOT_FOUND",	"UNSUPPORTED_FEATURE",
	"VERSION_MISMATCH", "MISSING_CONTEXT", "EXECUTION_INTERRUPTED", NULL};

static const struct shape diagnostic_shape = {
	.rules = RULES({.key = "step", .kind = AS_COUNT},
		       {.key = "code", .kind = AS_CHOICE, .choices = error_codes},
		       {.key = "version"}, {.key = "command"}, {.key = "root"}, {.key = "message"},
		       {.key = "contains", .op = OP_CONTAINS, .field = "text"}, RULE_COUNT),
};

static struct nbt *nbt_of_diagnostic(const struct world *world, const struct diagnostic *item)
{
	const char *command = item->command ? item->command + (*item->command == '/') : NULL;
	g_autofree char *root = command ? g_strndup(command, strcspn(command, " ")) : NULL;
	g_autofree char *text = g_strjoin("\n", item->message, command, NULL);
	struct nbt *nbt = nbt_new(NBT_COMPOUND);

	put_integer(nbt, "step", (int64_t)item->step);
	nbt_set_text(nbt, "code", item->code);
	nbt_set_text(nbt, "version", world->policy.version->name);
	nbt_set_text(nbt, "command", command);
	nbt_set_text(nbt, "root", root);
	nbt_set_text(nbt, "message", item->message);
	nbt_set_text(nbt, "text", text);
	return nbt;
}

static struct nbt *build_diagnostics(struct lookup *lookup)
{
	const GPtrArray *diagnostics = lookup->scope->diagnostics;
	struct nbt *list = nbt_new(NBT_LIST);

	for (guint i = 0; diagnostics && i < diagnostics->len; i++)
		nbt_append(list, nbt_of_diagnostic(lookup->world, diagnostics->pdata[i]));
	return list;
}

static struct nbt *get_diagnostics(struct lookup *lookup)
{
	lookup->cached = lookup_cached(lookup, "diagnostics", build_diagnostics);
	return NULL;
}

static const struct shape completion_shape = {
	.rules = RULES({.key = "advancement", .kind = AS_ID}, {.key = "criterion"}),
};

static const struct shape event_shape = {
	.rules = RULES(
		{.key = "player"}, {.key = "type"}, {.key = "success", .kind = AS_BOOL},
		{.key = "advancements", .op = OP_SOME, .shape = &completion_shape, .flat = true},
		{.key = "item", .kind = AS_ID}, {.key = "entity", .kind = AS_ID}, {.key = "target"},
		{.key = "block", .kind = AS_ID}, {.key = "blockPos|pos", .kind = AS_VECTOR},
		{.key = "blockX", .kind = AS_INTEGER}, {.key = "blockY", .kind = AS_INTEGER},
		{.key = "blockZ", .kind = AS_INTEGER}, {.key = "recipe", .kind = AS_ID},
		{.key = "from", .kind = AS_ID}, {.key = "to", .kind = AS_ID},
		{.key = "damageSource|damageType", .kind = AS_ID},
		{.key = "damageAmount|amount|damage", .kind = AS_NUMBER},
		{.key = "inputDevice|device"}, {.key = "inputCode|key|mouseButton|button"},
		{.key = "inputAction|action"}, {.key = "response", .kind = AS_BOOL}, RULE_COUNT),
};

static void require_whole_log(struct lookup *lookup)
{
	if (!lookup->world->events)
		lookup_unrecorded(lookup, NULL,
				  "more than " G_STRINGIFY(EVENT_LOG_LIMIT) " player events");
}

static struct nbt *build_events(struct lookup *lookup)
{
	return lookup->world->events ? nbt_copy(lookup->world->events) : NULL;
}

static struct nbt *get_events(struct lookup *lookup)
{
	static const char *const unrecorded[] = {"failedAdvancement",
						 "failedCriterion",
						 "failureContains",
						 "failureReasonContains",
						 "targetUuid",
						 "components",
						 "nbt"};
	const char *written = fields_string(lookup->fields, "type", NULL);
	g_autofree char *type =
		written ? g_strdelimit(g_strdup(text_short_id(written)), "-", '_') : NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(unrecorded); i++)
		if (fields_has(lookup->fields, unrecorded[i]))
			lookup_unrecorded(lookup, unrecorded[i], "this");
	if (type)
		json_set_string(lookup->fields->json, "type", type);
	/* While the game time is 0 no tick has run, so every tick event came from a step. */
	if (g_strcmp0(type, "tick") == 0 && lookup->world->game_time &&
	    !fields_has(lookup->fields, "advancement|criterion"))
		lookup_unrecorded(lookup, "type", "ticks that complete no criterion");
	require_whole_log(lookup);
	lookup->cached = lookup_cached(lookup, "events", build_events);
	return NULL;
}

static const struct shape snapshot_shape = {
	.rules = RULES({.key = "equalsFile", .kind = AS_ANY, .field = ITSELF}),
	.more = path_rules,
};

static bool read_json(const char *path, json_object **value, GError **error)
{
	g_autofree char *text = NULL;
	const char *start;
	gsize length;

	if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) ||
	    !g_file_get_contents(path, &text, &length, NULL))
		return fail(error, ERROR_INPUT, "not a readable file");
	start = text_skip_bom(text, length);
	return json_parse(start, length - (start - text), value, NULL, error);
}

/* Puts the file's value, which need not be an object, in place of its name. */
static void load_expected(struct lookup *lookup, const char *name)
{
	g_autofree char *file = NULL;
	json_object *value;
	GError *error = NULL;

	if (!lookup->scope->dir) {
		fields_fail(lookup->fields, "equalsFile", "no file may be read here");
		return;
	}
	file = g_path_is_absolute(name) ? g_strdup(name)
					: g_build_filename(lookup->scope->dir, name, NULL);
	if (read_json(file, &value, &error))
		json_set(lookup->fields->json, "equalsFile", value);
	g_prefix_error(&error, "%s: ", file);
	fields_adopt(lookup->fields, "equalsFile", error);
}

static struct nbt *build_snapshot(struct lookup *lookup)
{
	return snapshot_nbt(lookup->scope->sandbox);
}

static struct nbt *get_snapshot(struct lookup *lookup)
{
	const char *path = fields_string(lookup->fields, "path", "");
	const char *file = fields_string(lookup->fields, "equalsFile", NULL);
	g_autofree char *top = g_strndup(path, strcspn(path, ".[{"));

	if (strcmp(top, "traces") == 0)
		lookup_unrecorded(lookup, "path", "the commands that ran");
	if (strcmp(top, "playerEventTraces") == 0)
		require_whole_log(lookup);
	if (file)
		load_expected(lookup, file);
	lookup->cached = lookup_cached(lookup, "snapshot", build_snapshot);
	/* A mistyped key would always be missing. */
	if (g_ascii_isalpha(*top) && !nbt_get(lookup->cached->nbt, top))
		fields_fail(lookup->fields, "path", "a snapshot has no key '%s'", top);
	return NULL;
}

const struct family history_families[] = {
	{.name = "output", .get = get_outputs, .shape = &output_shape, .of_list = true},
	{.name = "diagnostic", .get = get_diagnostics, .shape = &diagnostic_shape, .of_list = true},
	{.name = "eventTrace", .get = get_events, .shape = &event_shape, .of_list = true},
	{.name = "snapshot", .get = get_snapshot, .shape = &snapshot_shape},
	{0},
};
