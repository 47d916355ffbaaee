/*
 * Keeping parsed lines is a fast path. Without it, a function of 20 score commands that is called
 * 500 times takes 1.85 times the instructions, or 1.38 times if its lines are macros.
 */
#include "sandbox/command/function.h"

#include <string.h>

#include "base/number.h"
#include "sandbox/command/observer.h"
#include "sandbox/datapack/resources.h"
#include "sandbox/world/memory.h"

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"
#define MOST_DECIMALS 15
#define LINE_LIMIT 2000000    /* the game's */
#define MACRO_CACHE_SIZE 4096 /* expanded macro lines that are kept parsed */
#define MACRO_CACHE_LINE 1024 /* bytes in the longest of them */
/* Calls nest on the C stack, so after this many the next goes on with a new thread's stack. */
#define CALLS_PER_STACK 256

struct function {
	const struct function_text *text;
	GPtrArray *problems;	    /* a message for each bad line, or NULL if there is none */
	struct command *commands[]; /* NULL for a macro line */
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
	g_clear_pointer(&function->problems, g_ptr_array_unref);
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

static bool macro_check(const char *line, GError **error)
{
	const char *open = strstr(line + 1, "$(");

	if (!open)
		return fail(error, ERROR_INPUT, "a macro line needs a $(variable)");
	for (; open; open = strstr(open + 2, "$(")) {
		int length = (int)strspn(open + 2, NAME_LETTERS);

		if (open[2 + length] != ')')
			return fail(error, ERROR_INPUT, "at column %ld: expected ) after $(%.*s",
				    g_utf8_pointer_to_offset(line, open) + 1, length, open + 2);
	}
	return true;
}

/*
 * Replaces `out` with the command of a line that passed macro_check. `arguments` may be NULL. A
 * missing one is ERROR_COMMAND.
 */
static bool macro_expand(const char *line, const struct nbt *arguments, GString *out,
			 GError **error)
{
	const char *at = line + 1, *open;

	g_string_truncate(out, 0);
	while ((open = strstr(at, "$("))) {
		size_t length = strspn(open + 2, NAME_LETTERS);
		g_autofree char *name = g_strndup(open + 2, length);
		const struct nbt *value = nbt_get(arguments, name);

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

static struct function *parse_function(const struct grammar *grammar,
				       const struct function_text *text)
{
	struct function *function =
		g_malloc0(sizeof(*function) + text->count * sizeof(struct command *));

	function->text = text;
	for (size_t i = 0; i < text->count; i++) {
		const struct function_line *line = &text->lines[i];
		g_autoptr(GError) problem = NULL;

		if (line->text[0] == '$')
			macro_check(line->text, &problem);
		else
			function->commands[i] = command_parse(grammar, line->text, &problem);
		if (!problem)
			continue;
		if (!function->problems)
			function->problems = g_ptr_array_new_with_free_func(g_free);
		g_ptr_array_add(function->problems,
				g_strdup_printf("%s: line %u: %s", text->path, line->number,
						problem->message));
	}
	return function;
}

/* The function may have problems. */
static struct function *load(struct sandbox *sandbox, const char *id, GError **error)
{
	struct function *function = g_hash_table_lookup(sandbox->engine->functions, id);
	const struct function_text *text =
		function ? NULL : packs_function(sandbox->packs, id, error);

	if (text) {
		function = parse_function(sandbox->engine->grammar, text);
		g_hash_table_insert(sandbox->engine->functions, (char *)id, function);
	}
	return function;
}

static struct function *find(struct sandbox *sandbox, const char *id, GError **error)
{
	struct function *function = load(sandbox, id, error);

	if (!function || !function->problems)
		return function;
	fail(error, ERROR_NOT_FOUND, "function %s did not load: %s", id,
	     (const char *)function->problems->pdata[0]);
	return NULL;
}

bool function_parse_all(struct sandbox *sandbox, GPtrArray *problems, GError **error)
{
	g_autoptr(GPtrArray) ids =
		resources_list(packs_resources(sandbox->packs), RESOURCE_FUNCTION);

	for (guint i = 0; i < ids->len && !task_cancelled(sandbox->task); i++) {
		g_autoptr(GError) unreadable = NULL;
		const struct function *function = load(sandbox, ids->pdata[i], &unreadable);

		if (!function)
			g_ptr_array_add(problems, g_strdup(unreadable->message));
		for (guint j = 0; function && function->problems && j < function->problems->len;
		     j++)
			g_ptr_array_add(problems, g_strdup(function->problems->pdata[j]));
	}
	return task_continues(sandbox->task, error);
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

/* The innermost line adds its place and its call stack to the error, and its callers add nothing.
 */
static bool locate_error(const struct frame *frame, size_t index, const char *command)
{
	const struct function_text *text = frame->function->text;

	if (frame->sandbox->failed_command)
		return false;
	frame->sandbox->failed_command = g_strdup(command);
	if (frame->error && *frame->error) {
		struct running_line line = {.function = text,
					    .index = index,
					    .text = command,
					    .source = &frame->source,
					    .caller = frame->sandbox->engine->line};
		GString *message = g_string_new(NULL);

		g_string_printf(message, "%s: line %u: %s; ", text->path, line_number(&line),
				(*frame->error)->message);
		line_append_context(message, &line);
		g_free((*frame->error)->message);
		(*frame->error)->message = g_string_free(message, FALSE);
	}
	return false;
}

/* A macro line, filled in and parsed. */
struct expansion {
	char *text;
	const struct command *command;
	struct command *owned; /* the command, unless the engine's table has it */
};

static void expansion_clear(void *data)
{
	struct expansion *expansion = data;

	g_free(expansion->text);
	command_free(expansion->owned);
}

static bool parse_expansion(const struct frame *frame, struct expansion *expansion)
{
	struct engine *engine = frame->sandbox->engine;
	const char *text = expansion->text;

	expansion->command = g_hash_table_lookup(engine->expansions, text);
	if (expansion->command)
		return true;
	expansion->command = expansion->owned =
		command_parse(engine->grammar, text + strspn(text, " "), frame->error);
	if (!expansion->command) {
		/* To a calling function, this is only a command that failed. */
		if (engine->depth > 1 && frame->error && error_is(*frame->error, ERROR_INPUT))
			(*frame->error)->code = ERROR_COMMAND;
		return false;
	}
	if (g_hash_table_size(engine->expansions) < MACRO_CACHE_SIZE &&
	    strlen(text) <= MACRO_CACHE_LINE)
		g_hash_table_insert(engine->expansions, g_strdup(text),
				    g_steal_pointer(&expansion->owned));
	return true;
}

/* As in the game, every macro line is filled in and parsed before the first line runs. */
static bool expand_macros(const struct frame *frame, GArray *expanded)
{
	const struct function_text *text = frame->function->text;
	g_autoptr(GString) line = g_string_new(NULL);

	g_array_set_clear_func(expanded, expansion_clear);
	for (size_t i = 0; i < text->count; i++) {
		struct expansion expansion = {0};
		bool parsed;

		if (text->lines[i].text[0] != '$')
			continue;
		if (!macro_expand(text->lines[i].text, frame->arguments, line, frame->error))
			return locate_error(frame, i, text->lines[i].text);
		memory_note(frame->sandbox->world, line->len); /* it may become a name */
		expansion.text = g_strdup(line->str);
		parsed = parse_expansion(frame, &expansion);
		g_array_append_val(expanded, expansion);
		if (!parsed)
			return locate_error(frame, i, line->str);
	}
	return true;
}

static bool run_line(const struct frame *frame, size_t index, const char *text,
		     const struct command *command)
{
	struct sandbox *sandbox = frame->sandbox;
	struct running_line line = {.function = frame->function->text,
				    .index = index,
				    .text = text,
				    .source = &frame->source};
	struct tally tally = {0};
	bool ok;

	line_begin(sandbox, &line);
	ok = engine_run(sandbox, command, &frame->source, &tally, frame->error);
	line_end(sandbox, &line, &tally, ok || !frame->error ? NULL : *frame->error);
	g_clear_pointer(&sandbox->failure, g_free);
	return ok || locate_error(frame, index, text);
}

static bool run_lines(const struct frame *frame)
{
	const struct function *function = frame->function;
	g_autoptr(GArray) expanded = NULL;
	guint macros = 0;

	if (function->text->is_macro) {
		expanded = g_array_new(FALSE, FALSE, sizeof(struct expansion));
		if (!expand_macros(frame, expanded))
			return false;
	}
	for (size_t i = 0; i < function->text->count && !frame->sandbox->engine->returning; i++) {
		struct expansion line = {.text = (char *)function->text->lines[i].text,
					 .command = function->commands[i]};

		if (expanded && !line.command)
			line = g_array_index(expanded, struct expansion, macros++);
		if (!run_line(frame, i, line.text, line.command))
			return false;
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
	if (sandbox->observers)
		observers_enter(sandbox, frame.function->text);
	if (engine->called)
		g_hash_table_add(engine->called, (char *)id);
	ok = ++engine->depth % CALLS_PER_STACK ? run_lines(&frame) : run_on_new_stack(&frame);
	engine->depth--;
	if (engine->returning)
		tally_add(tally, engine->returned);
	engine->returning = false;
	return ok;
}
