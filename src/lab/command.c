/*
 * The methods that run a game command: command and command_output. There are two fast paths. A
 * strict lab checks only new entities, so 5,000 summons take a fifth of the CPU time. A short
 * command's echo is not measured, which saves about 15% on 10,000 summons.
 */
#include <string.h>

#include "base/number.h"
#include "bridge/game.h"
#include "lab/methods.h"
#include "sandbox/command/run.h"
#include "sandbox/world/output.h"

#define OUTPUTS_KEPT (OUTPUT_LIMIT / 10)
#define FEEDBACK_BYTES (1 << 20)
#define ESCAPED_BYTES 6		  /* the most that one byte takes in JSON */
#define ENVELOPE_BYTES (16 << 10) /* kept for a reply's other members */

/*
 * Entities only join the end of the tick list, so if the old last one has not moved, only those
 * after it are new.
 */
static bool run_strictly(struct lab *lab, const char *command, struct outcome *outcome,
			 GError **error)
{
	struct world *world = lab->sandbox->world;
	const GPtrArray *all = entities_all(world);
	guint known = all->len;
	struct uuid last =
		known ? ((struct entity *)all->pdata[known - 1])->uuid : (struct uuid){0};
	bool ran = sandbox_command(lab->sandbox, command, outcome, error);

	all = entities_all(world);
	if (known && (all->len < known || all->pdata[known - 1] != entity_find(world, last)))
		known = 0;
	return lab_reject_unknown_types(lab, world, known, ran ? error : NULL) && ran;
}

/* Words an error so that it starts as the game's refusals do, and clients recognize it. */
static char *refusal_text(const struct lab *lab, const GError *error)
{
	if (error_is(error, ERROR_CANCELLED))
		return g_strdup_printf(
			"Unable to finish the command within the lab's limit of %s s",
			number_brief(lab->options.seconds).text);
	if (reply_is_refusal(error->message))
		return g_strdup(error->message);
	if (!error_is(error, ERROR_INPUT))
		return g_strconcat("An unexpected error occurred trying to execute that command: ",
				   error->message, NULL);
	return g_strconcat(g_str_has_prefix(error->message, "unknown command")
				   ? "Unknown or incomplete command: "
				   : "Incorrect argument for command: ",
			   error->message, NULL);
}

static json_object *new_text(const char *text, size_t limit)
{
	size_t length = strnlen(text, limit);
	g_autofree char *valid = NULL;

	if (g_utf8_validate_len(text, length, NULL))
		return json_object_new_string_len(text, (int)length);
	valid = g_utf8_make_valid(text, (gssize)length);
	return json_object_new_string(valid);
}

static void add_lines(json_object *output, const GPtrArray *lines, size_t limit)
{
	const char *note = limit == FEEDBACK_BYTES ? "(cut at 1 MiB)" : "(cut)";
	size_t bytes = 0;

	for (guint i = 0; i < lines->len && bytes <= limit; i++) {
		json_object_array_add(output, new_text(lines->pdata[i], limit - bytes));
		bytes += strlen(lines->pdata[i]) + 1;
	}
	if (bytes > limit + 1)
		json_object_array_add(output, json_object_new_string(note));
}

/* Passes on the sandbox's own warnings, and forgets old outputs before they reach their limit. */
static void drain_outputs(struct lab *lab, guint first)
{
	GPtrArray *outputs = lab->sandbox->world->outputs;

	for (guint i = first; i < outputs->len; i++) {
		const struct output *output = outputs->pdata[i];

		if (strcmp(output->channel, "warning") == 0)
			lab_warn(output->text, lab);
	}
	lab_warn_all(lab, lab->sandbox->warnings);
	g_ptr_array_set_size(lab->sandbox->warnings, 0);
	if (outputs->len > 2 * OUTPUTS_KEPT)
		g_ptr_array_remove_range(outputs, 0, outputs->len - OUTPUTS_KEPT);
}

/* Appends at most `limit` bytes of the game's replies to `output`, an array. */
static void execute(struct lab *lab, const char *command, json_object *output, size_t limit)
{
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
	guint first_output = lab->sandbox->world->outputs->len;
	g_autoptr(GError) error = NULL;
	struct outcome outcome = {0};
	bool ran;

	lab->sandbox->feedback = lines;
	ran = lab->options.strict ? run_strictly(lab, command, &outcome, &error)
				  : sandbox_command(lab->sandbox, command, &outcome, &error);
	lab->sandbox->feedback = NULL;
	if (!ran) {
		g_ptr_array_set_size(lines, 0);
		g_ptr_array_add(lines, refusal_text(lab, error));
	}
	add_lines(output, lines, limit);
	drain_outputs(lab, first_output);
}

/* A client checks that the reply repeats the whole command, so only the output may be cut. */
static bool find_output_limit(const char *command, size_t *limit, GError **error)
{
	g_autoptr(json_object) echo = NULL;
	size_t used;

	*limit = FEEDBACK_BYTES;
	if ((strlen(command) + *limit) * ESCAPED_BYTES + ENVELOPE_BYTES <= WIRE_LIMIT)
		return true;
	echo = new_text(command, WIRE_LIMIT);
	used = strlen(json_text(echo)) + ENVELOPE_BYTES;
	if (used > WIRE_LIMIT)
		return fail(
			error, ERROR_LIMIT,
			"the reply, which repeats the command, would be past the limit of 16 MiB");
	*limit = MIN(*limit, (WIRE_LIMIT - used) / ESCAPED_BYTES);
	return true;
}

/* Runs the command on one line and trimmed, as a daemon would, and returns that text to free. */
static char *run_request(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	const char *given = "";
	const struct param table[] = {{"command", PARAM_TEXT, &given, true}};
	g_autofree char *command = NULL;
	size_t limit;

	if (!PARAMS_READ(params, table, error))
		return NULL;
	command = g_strstrip(g_strdup(given));
	if (!*command) {
		fail(error, ERROR_INPUT, "'command' is empty");
		return NULL;
	}
	for (char *at = command; (at = strpbrk(at, "\r\n"));)
		*at = ' ';
	if (!find_output_limit(command, &limit, error))
		return NULL;
	execute(lab, command, json_set_array(result, "output"), limit);
	return g_steal_pointer(&command);
}

static bool method_command(struct lab *lab, json_object *params, json_object *result,
			   GError **error)
{
	g_autofree char *command = run_request(lab, params, result, error);

	if (!command)
		return false;
	lab_begin_result(result, "cmd_ack");
	json_set(result, "detail", new_text(command + (*command == '/'), WIRE_LIMIT));
	return true;
}

static bool method_command_output(struct lab *lab, json_object *params, json_object *result,
				  GError **error)
{
	g_autofree char *command = run_request(lab, params, result, error);

	if (!command)
		return false;
	json_set_string(result, "type", "command_output");
	json_set(result, "command", new_text(command, WIRE_LIMIT));
	json_set_string(result, "source", "ack");
	return true;
}

const struct method command_methods[] = {
	{"command", method_command}, {"command_output", method_command_output}, {0}};
