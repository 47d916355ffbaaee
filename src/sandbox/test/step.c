#include "sandbox/test/step.h"

#include <string.h>

#include "base/text.h"
#include "input/protect.h"
#include "sandbox/advancement/advancement.h"
#include "sandbox/command/run.h"
#include "sandbox/command/tick.h"
#include "sandbox/test/assert/value.h"
#include "sandbox/test/document.h"
#include "sandbox/test/fixture/blocks.h"
#include "sandbox/test/fixture/entities.h"
#include "sandbox/test/loot.h"
#include "sandbox/test/manifest.h"
#include "sandbox/test/snapshot.h"
#include "sandbox/world/output.h"
#include "sandbox/world/spawn.h"

/* A malformed step is reported in the reader. `error` is for a failure of the action itself. */
typedef void action_fn(struct stepper *stepper, struct fields *value, GError **error);

struct world *step_first_world(const struct schema_policy *policy, int64_t seed)
{
	struct world *world = world_new(policy, seed);

	player_join(world, "Steve", NULL);
	return world;
}

static void run_load(struct stepper *stepper, struct fields *value, GError **error)
{
	if (fields_bool(value, NULL, false))
		tick_load(stepper->sandbox, error);
}

static void run_ticks(struct stepper *stepper, struct fields *value, GError **error)
{
	int64_t ticks = fields_integer(value, NULL, 0, INT64_MAX, 0);

	if (fields_ok(value))
		tick_run(stepper->sandbox, ticks, error);
}

static void run_function(struct stepper *stepper, struct fields *value, GError **error)
{
	const char *text = fields_string(value, NULL, "");
	bool is_tag = *text == '#';
	GError *problem = NULL;
	const char *id = id_parse(text + is_tag, "function id", &problem);

	if (fields_adopt(value, NULL, problem))
		sandbox_function(stepper->sandbox, id, is_tag, NULL, error);
}

static bool run_line(struct sandbox *sandbox, const char *text, size_t length, GError **error)
{
	g_autofree char *line = g_strstrip(g_strndup(text, length));

	return !*line || *line == '#' || sandbox_command(sandbox, line, NULL, error);
}

static bool run_lines(struct sandbox *sandbox, const char *text, GError **error)
{
	for (size_t number = 1; *text; number++) {
		size_t length = strcspn(text, "\n");

		if (!run_line(sandbox, text, length, error)) {
			g_prefix_error(error, "line %zu: ", number);
			return false;
		}
		text += length + (text[length] == '\n');
	}
	return true;
}

static void run_command(struct stepper *stepper, struct fields *value, GError **error)
{
	const char *text = fields_string(value, NULL, NULL);

	if (text)
		run_line(stepper->sandbox, text, strlen(text), error);
}

static void run_commands(struct stepper *stepper, struct fields *value, GError **error)
{
	struct fields commands = fields_array(value, NULL);

	for (struct fields item = {0}; !*error && fields_next_item(&commands, &item);) {
		run_command(stepper, &item, error);
		g_prefix_error(error, "command %zu: ", item.index + 1);
	}
}

static void run_text(struct stepper *stepper, struct fields *value, GError **error)
{
	run_lines(stepper->sandbox, fields_string(value, NULL, ""), error);
}

static void run_file(struct stepper *stepper, struct fields *value, GError **error)
{
	g_autofree char *path = document_path(value, NULL, stepper->dir);
	g_autofree char *text = NULL;
	GError *problem = NULL;
	gsize length;

	if (!path)
		return;
	if (!json_file_fits(path, &problem) || !g_file_get_contents(path, &text, &length, &problem))
		fields_adopt(value, NULL, problem);
	else if (!g_utf8_validate_len(text, length, NULL))
		fields_fail(value, NULL, "%s: not UTF-8 text", path);
	else if (!run_lines(stepper->sandbox, text_skip_bom(text, length), error))
		g_prefix_error(error, "%s: ", path);
}

static void run_player(struct stepper *stepper, struct fields *value, GError **error G_GNUC_UNUSED)
{
	fixture_update_player(stepper->sandbox->world, value);
}

static void run_block(struct stepper *stepper, struct fields *value, GError **error)
{
	struct world *world = stepper->sandbox->world;
	struct placement placement = fixture_read_block(world, value, NULL);

	if (fields_ok(value))
		block_set(world, placement.pos, placement.state, placement.data, error);
	nbt_free(placement.data);
}

static struct player_event read_event(struct fields *fields)
{
	struct player_event event = {0};

	event.type = text_short_id(fields_string(fields, "type*", ""));
	event.entity = fields_id(fields, "entity", NULL);
	event.target = fields_string(fields, "target", NULL);
	event.block = fields_id(fields, "block", NULL);
	event.recipe = fields_id(fields, "recipe", NULL);
	event.from = fields_id(fields, "from", NULL);
	event.to = fields_id(fields, "to", NULL);
	event.damage_type = fields_id(fields, "damageSource|damageType", NULL);
	event.has_pos = fields_ints(fields, "blockPos|pos", 3, event.pos);
	event.dimension = fields_id(fields, "dimension", NULL);
	event.has_amount = fields_has(fields, "amount|damage");
	event.amount = fields_number(fields, "amount|damage", 0);
	event.key = fields_string(fields, "key", NULL);
	event.button = fields_text(fields, "mouseButton|button", NULL);
	event.action = fields_string(fields, "action", NULL);
	return event;
}

static void run_event(struct stepper *stepper, struct fields *value, GError **error)
{
	struct world *world = stepper->sandbox->world;
	const char *name = fields_string(value, "player*", NULL);
	struct player_event event = read_event(value);
	g_autoptr(nbt_t) stack = fixture_read_stack(world, value, "item");
	struct entity *player;

	if (!fields_close(value))
		return;
	event.stack = stack;
	player = entity_find_player(world, name);
	if (player)
		event_raise(stepper->sandbox, player, &event, error);
	else
		fail(error, ERROR_COMMAND, "there is no player named '%s'", name);
}

static const char *indented(json_object *json)
{
	return json_object_to_json_string_ext(json, JSON_C_TO_STRING_PRETTY |
							    JSON_C_TO_STRING_SPACED |
							    JSON_C_TO_STRING_NOSLASHESCAPE);
}

/* A manifest must never destroy a user's file, so only an earlier snapshot is replaced. */
static bool write_snapshot(json_object *snapshot, const char *path, GError **error)
{
	g_autofree char *dir = g_path_get_dirname(path);
	g_autofree char *text = g_strconcat(indented(snapshot), "\n", NULL);
	g_autoptr(json_object) old = json_file_read(path, NULL);
	bool is_snapshot = json_get(old, "gameTime", json_type_int) &&
			   json_get_string(old, "version") &&
			   !json_get(old, "steps", json_type_array);

	if (!protect_check_path(path, error))
		return false;
	if (g_file_test(path, G_FILE_TEST_EXISTS) && !is_snapshot)
		return fail(error, ERROR_INPUT, "%s is there already, and is no snapshot", path);
	if (g_mkdir_with_parents(dir, 0777) != 0)
		return fail_errno(error, dir);
	return g_file_set_contents(path, text, -1, error);
}

/* Reads a path, `true` or {file, output}. It returns any file to write, for the caller to free. */
static char *read_destination(const struct stepper *stepper, struct fields *value, bool *as_output)
{
	g_autofree char *path = NULL;

	if (json_object_is_type(value->json, json_type_string)) {
		path = document_path(value, NULL, stepper->dir);
	} else if (json_object_is_type(value->json, json_type_object)) {
		path = document_path(value, "file", stepper->dir);
		*as_output = fields_bool(value, "output", !path);
		fields_close(value);
	} else {
		*as_output = fields_bool(value, NULL, false);
	}
	return stepper->replaying ? NULL : g_steal_pointer(&path);
}

static void run_snapshot(struct stepper *stepper, struct fields *value, GError **error)
{
	bool as_output = false;
	g_autofree char *path = read_destination(stepper, value, &as_output);
	g_autoptr(json_object) snapshot = NULL;
	GError *problem = NULL;

	if (!fields_ok(value))
		return;
	snapshot = snapshot_of(stepper->sandbox);
	if (path && !write_snapshot(snapshot, path, &problem)) {
		fields_adopt(value, NULL, problem);
	} else if (as_output) {
		/* The outputs are left out, or each snapshot would hold all the ones before it. */
		json_object_object_del(snapshot, "outputs");
		output_add(stepper->sandbox->world, "snapshot", "data", indented(snapshot), error);
	}
}

/* As with a snapshot, only an earlier trace is replaced. */
static bool write_trace(const char *text, const char *path, GError **error)
{
	g_autofree char *dir = g_path_get_dirname(path);
	g_autofree char *old = NULL;

	if (!protect_check_path(path, error))
		return false;
	if (g_file_test(path, G_FILE_TEST_EXISTS) &&
	    !(g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
	      g_file_get_contents(path, &old, NULL, NULL) &&
	      (!*old || g_str_has_prefix(old, "{\"command\":"))))
		return fail(error, ERROR_INPUT, "%s is there already, and is no trace", path);
	if (g_mkdir_with_parents(dir, 0777) != 0)
		return fail_errno(error, dir);
	return g_file_set_contents(path, text, -1, error);
}

static void run_trace(struct stepper *stepper, struct fields *value, GError **error)
{
	bool as_output = false;
	g_autofree char *path = read_destination(stepper, value, &as_output);
	const struct nbt *entries = command_log_entries(stepper->log);
	g_autoptr(GString) text = g_string_new(NULL);
	GError *problem = NULL;

	if (!fields_ok(value))
		return;
	for (size_t i = 0; entries && i < entries->count; i++) {
		g_autoptr(json_object) entry = value_to_json(entries->items[i], true);

		g_string_append_printf(text, "%s\n", json_text(entry));
	}
	if (!entries)
		fail(error, ERROR_LIMIT, "a trace cannot hold " COMMAND_LOG_EXCESS);
	else if (path && !write_trace(text->str, path, &problem))
		fields_adopt(value, NULL, problem);
	else if (as_output)
		output_add(stepper->sandbox->world, "trace", "data", text->str, error);
}

static void run_reset(struct stepper *stepper, struct fields *value, GError **error G_GNUC_UNUSED)
{
	struct sandbox *sandbox = stepper->sandbox;

	if (!fields_bool(value, NULL, false))
		return;
	sandbox_set_world(sandbox, step_first_world(&sandbox->world->policy, stepper->seed));
	if (stepper->log)
		command_log_clear(stepper->log);
}

static void run_loot(struct stepper *stepper, struct fields *value, GError **error)
{
	nbt_free(manifest_roll_loot(stepper->sandbox, value, error));
	fields_close(value);
}

static const struct action {
	const char *key;
	action_fn *run;
} actions[] = {
	{"load", run_load},	  {"ticks", run_ticks},	      {"function", run_function},
	{"command", run_command}, {"commands", run_commands}, {"functionText", run_text},
	{"mcfunction", run_file}, {"player", run_player},     {"block", run_block},
	{"event", run_event},	  {"snapshot", run_snapshot}, {"trace", run_trace},
	{"reset", run_reset},	  {"loot", run_loot},
};

/* Returns NULL if the step does nothing. In this format, a step's extra key is never an error. */
static const struct action *choose_action(struct fields *step)
{
	const struct action *chosen = NULL;
	bool strict = step->reading->strict, any = false;

	step->reading->strict = false;
	for (const struct action *each = actions; each < actions + G_N_ELEMENTS(actions); each++) {
		json_object *value = fields_json(step, each->key);
		bool is_off = json_object_is_type(value, json_type_boolean) &&
			      !json_object_get_boolean(value);

		any |= value != NULL;
		if (value && !is_off && chosen)
			fields_warn(step, "'%s' is ignored, since the step already has '%s'",
				    each->key, chosen->key);
		else if (value && !is_off)
			chosen = each;
	}
	fields_close(step);
	step->reading->strict = strict;
	if (!any)
		fields_fail(step, NULL, "expected an action, such as 'command' or 'ticks'");
	return fields_ok(step) ? chosen : NULL;
}

void step_run(struct stepper *stepper, struct fields *step)
{
	bool allow_failure = fields_bool(step, "allowFailure", false);
	const struct action *action;
	struct fields value;
	GError *error = NULL;

	stepper->count++;
	fields_string(step, "source", NULL);
	action = choose_action(step);
	if (!action)
		return;
	value = fields_any(step, action->key);
	g_clear_pointer(&stepper->sandbox->failed_command, g_free);
	if (task_continues(stepper->sandbox->task, &error))
		action->run(stepper, &value, &error);
	if (error && allow_failure && !error_is(error, ERROR_CANCELLED)) {
		struct diagnostic diagnostic = {
			.step = stepper->count,
			.code = manifest_error_code(error),
			.command = g_strdup(stepper->sandbox->failed_command),
			.message = g_strdup(error->message),
		};

		g_ptr_array_add(stepper->diagnostics, g_memdup2(&diagnostic, sizeof(diagnostic)));
		g_clear_error(&error);
	}
	fields_adopt(&value, NULL, error);
}

void diagnostic_free(void *diagnostic)
{
	struct diagnostic *self = diagnostic;

	g_free(self->command);
	g_free(self->message);
	g_free(self);
}
