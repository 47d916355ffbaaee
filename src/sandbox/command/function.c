/*
 * Keeping parsed lines is a fast path. Without it, a function of 20 score commands that is called
 * 500 times takes 1.85 times the instructions, or 1.38 times if its lines are macros.
 */
#include "sandbox/command/function.h"

#include <string.h>

#include "base/number.h"

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define MOST_DECIMALS 15
#define LINE_LIMIT 2000000    /* the game's */
#define MACRO_CACHE_SIZE 4096 /* expanded macro lines that are kept parsed */
#define MACRO_CACHE_LINE 1024 /* bytes in the longest of them */
/* Calls nest on the C stack, so after this many the next goes on with a new thread's stack. */
#define CALLS_PER_STACK 256

struct function {
	const struct function_text *text;
	bool has_run;
	struct command *commands[];
};

struct frame {
	struct sandbox *sandbox;
	struct function *function;
	struct source source;
	const struct nbt *arguments;
	GError **error;
};

void function_free(void *data)
{
	struct function *function = data;

	for (size_t i = 0; i < function->text->count; i++)
		command_free(function->commands[i]);
	g_free(function);
}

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

/*
 * Replaces `out` with the line's command. `arguments` may be NULL. A missing one is ERROR_COMMAND,
 * and a malformed line ERROR_INPUT.
 */
static bool macro_expand(const char *line, const struct nbt *arguments, GString *out,
			 GError **error)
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

static struct function *find(struct sandbox *sandbox, const char *id, GError **error)
{
	struct function *function = g_hash_table_lookup(sandbox->engine->functions, id);
	const struct function_text *text =
		function ? NULL : packs_function(sandbox->packs, id, error);

	if (text) {
		function = g_malloc0(sizeof(*function) + text->count * sizeof(struct command *));
		function->text = text;
		g_hash_table_insert(sandbox->engine->functions, (char *)id, function);
	}
	return function;
}

GPtrArray *function_resolve(struct sandbox *sandbox, const char *id, bool is_tag, GError **error)
{
	const GPtrArray *tagged =
		is_tag ? packs_tag(sandbox->packs, TAGS_FUNCTION, id, error) : NULL;
	GPtrArray *ids;

	if (is_tag)
		return tagged ? g_ptr_array_ref((GPtrArray *)tagged) : NULL;
	ids = g_ptr_array_sized_new(1);
	g_ptr_array_add(ids, (char *)id);
	return ids;
}

/* Only the innermost function is named, or deep recursion would bury the message. */
static bool locate_error(const struct frame *frame, size_t index, const char *command)
{
	const struct function_text *text = frame->function->text;

	if (!frame->sandbox->failed_command) {
		frame->sandbox->failed_command = g_strdup(command);
		g_prefix_error(frame->error, "%s: line %u: ", text->path,
			       text->lines[index].number);
	}
	return false;
}

static bool run_macro(const struct frame *frame, const char *text)
{
	struct engine *engine = frame->sandbox->engine;
	const struct command *command = g_hash_table_lookup(engine->expansions, text);
	g_autoptr(command_t) parsed = NULL;

	if (!command)
		command = parsed =
			command_parse(engine->grammar, text + strspn(text, " "), frame->error);
	if (parsed && g_hash_table_size(engine->expansions) < MACRO_CACHE_SIZE &&
	    strlen(text) <= MACRO_CACHE_LINE)
		g_hash_table_insert(engine->expansions, g_strdup(text), g_steal_pointer(&parsed));
	return command && engine_run(frame->sandbox, command, &frame->source, &(struct tally){0},
				     frame->error);
}

/* As in the game, every macro line is filled in before the first line runs. */
static bool expand_macros(const struct frame *frame, GPtrArray *expanded)
{
	const struct function_text *text = frame->function->text;
	g_autoptr(GString) line = g_string_new(NULL);

	for (size_t i = 0; i < text->count; i++) {
		if (text->lines[i].text[0] != '$')
			continue;
		if (!macro_expand(text->lines[i].text, frame->arguments, line, frame->error))
			return locate_error(frame, i, text->lines[i].text);
		g_ptr_array_add(expanded, g_strdup(line->str));
	}
	return true;
}

/* Long functions mostly run once, to set a world up, so a line is kept from the second run on. */
static bool run_plain(const struct frame *frame, size_t index, bool keep)
{
	struct command **kept = &frame->function->commands[index];
	const struct command *command = *kept;
	g_autoptr(command_t) parsed = NULL;

	if (!command)
		command = parsed =
			command_parse(frame->sandbox->engine->grammar,
				      frame->function->text->lines[index].text, frame->error);
	if (parsed && keep)
		*kept = g_steal_pointer(&parsed);
	return command && engine_run(frame->sandbox, command, &frame->source, &(struct tally){0},
				     frame->error);
}

static bool run_lines(const struct frame *frame)
{
	struct function *function = frame->function;
	struct engine *engine = frame->sandbox->engine;
	g_autoptr(GPtrArray) expanded =
		function->text->is_macro ? g_ptr_array_new_with_free_func(g_free) : NULL;
	bool keep = function->has_run;
	guint macros = 0;

	function->has_run = true;
	if (expanded && !expand_macros(frame, expanded))
		return false;
	for (size_t i = 0; i < function->text->count && !engine->returning; i++) {
		const char *text = function->text->lines[i].text;

		if (text[0] == '$') {
			text = expanded->pdata[macros++];
			if (!run_macro(frame, text))
				return locate_error(frame, i, text);
		} else if (!run_plain(frame, i, keep)) {
			return locate_error(frame, i, text);
		}
	}
	return true;
}

static void *run_lines_on_thread(void *frame)
{
	return run_lines(frame) ? frame : NULL;
}

static bool run_on_new_stack(struct frame *frame)
{
	GThread *thread = g_thread_try_new("function", run_lines_on_thread, frame, NULL);

	if (!thread)
		return fail(frame->error, ERROR_LIMIT, "no memory for functions nested %u deep",
			    frame->sandbox->engine->depth);
	return g_thread_join(thread) != NULL;
}

bool function_run(struct sandbox *sandbox, const char *id, const struct source *source,
		  const struct nbt *arguments, struct tally *tally, GError **error)
{
	struct engine *engine = sandbox->engine;
	struct frame frame = {.sandbox = sandbox,
			      .function = find(sandbox, id, error),
			      .source = *source,
			      .arguments = arguments,
			      .error = error};
	bool ok;

	if (!frame.function)
		return false;
	if (engine->depth >= SANDBOX_DEPTH_LIMIT)
		return fail(error, ERROR_LIMIT,
			    "functions are nested to a depth of more than %d, the limit",
			    SANDBOX_DEPTH_LIMIT);
	frame.source.store = NULL;
	ok = ++engine->depth % CALLS_PER_STACK ? run_lines(&frame) : run_on_new_stack(&frame);
	engine->depth--;
	if (engine->returning)
		tally_add(tally, engine->returned);
	engine->returning = false;
	return ok;
}
