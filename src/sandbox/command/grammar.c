/* The first-letter check in command_arg saves 3% of the instructions of a loop of scores. */
#include "sandbox/command/grammar.h"

#include <string.h>

#include "sandbox/command/args/id_check.h"
#include "sandbox/command/pattern.h"

#define MAX_ARGUMENTS 16
#define QUOTED_BYTES 40
#define RETURN_RUN_WEIGHT 32 /* unlike a part of `execute`, it takes stack while it runs */

struct grammar {
	const struct version *version;
	const struct packs *packs;
	struct pattern_node *root;
	const struct pattern_node *execute;
};

/* Of several ways that failed, the one that got furthest is the one to report. */
struct parse {
	const struct grammar *grammar;
	struct id_check ids;
	int nesting;
	const char *furthest;
	const struct pattern_node *failed_at; /* the node none of whose children matched there */
	GError *reason;			      /* the error of an argument there, or NULL */
	bool nested_failed; /* a nested command failed, so no other way is tried */
};

struct arguments {
	struct arg all[MAX_ARGUMENTS];
	unsigned count;
};

struct grammar *grammar_new(const struct version *version, const struct packs *packs)
{
	struct grammar *grammar = g_new(struct grammar, 1);

	grammar->version = version;
	grammar->packs = packs;
	grammar->root = pattern_tree_new();
	grammar->execute = pattern_child(grammar->root, "execute");
	return grammar;
}

void grammar_add(struct grammar *grammar, const struct form *forms)
{
	pattern_tree_add(grammar->root, forms);
}

void grammar_free(struct grammar *grammar)
{
	pattern_tree_free(grammar->root);
	g_free(grammar);
}

static void clear_nested(struct arg *arg)
{
	command_free(arg->custom);
}

static const struct arg_type nested_arg_type = {.name = "command", .clear = clear_nested};

static void arg_clear(struct arg *arg)
{
	if (arg->arg_type && arg->arg_type->clear)
		arg->arg_type->clear(arg);
}

void command_free(struct command *command)
{
	for (unsigned i = 0; command && i < command->count; i++)
		arg_clear(&command->args[i]);
	g_free(command);
}

const struct arg *command_arg(const struct command *command, const char *name)
{
	for (unsigned i = 0; i < command->count; i++)
		if (command->args[i].name[0] == name[0] && strcmp(command->args[i].name, name) == 0)
			return &command->args[i];
	return NULL;
}

/* Takes over `reason`, which may be NULL. */
static void note_failure(struct parse *parse, const char *at, const struct pattern_node *node,
			 GError *reason)
{
	bool better = at > parse->furthest || (at == parse->furthest && !parse->reason);

	if (!parse->failed_at || (better && (reason || !parse->nested_failed))) {
		g_clear_error(&parse->reason);
		parse->furthest = at;
		parse->failed_at = node;
		parse->reason = g_steal_pointer(&reason);
	}
	g_clear_error(&reason);
}

static bool is_word_at(const char *at, const char *word, size_t length)
{
	return *at == *word && strncmp(at, word, length) == 0 && (at[length] == ' ' || !at[length]);
}

static bool read_choice(const struct pattern_node *node, const char **at, struct arg *arg)
{
	for (char **each = node->choices; *each; each++)
		if (is_word_at(*at, *each, strlen(*each))) {
			arg->text = *each;
			arg->integer = each - node->choices;
			*at += strlen(*each);
			return true;
		}
	return false;
}

static bool read_argument(const struct parse *parse, const struct pattern_node *node,
			  const char **at, struct arg *arg, GError **error)
{
	double value;

	arg->arg_type = node->arg_type;
	if (!node->arg_type->read(at, parse->grammar->version, arg, error))
		return false;
	if (**at && **at != ' ')
		return fail(error, ERROR_INPUT, "expected a space after <%s>", node->name);
	if (node->arg_type->check && !node->arg_type->check(arg, &parse->ids, error))
		return false;
	if (!node->bounded)
		return true;
	value = g_str_equal(node->arg_type->name, "real") ? arg->real : (double)arg->integer;
	if (value < node->bounds.min)
		return fail(error, ERROR_INPUT, "<%s> must be at least %.10g", node->name,
			    node->bounds.min);
	return value <= node->bounds.max ||
	       fail(error, ERROR_INPUT, "<%s> must be at most %.10g", node->name, node->bounds.max);
}

static struct command *parse_from(struct parse *parse, const struct pattern_node *node,
				  const char *at);

static bool read_nested(struct parse *parse, const struct pattern_node *node, const char **at,
			struct arg *arg, GError **error)
{
	const struct grammar *grammar = parse->grammar;

	parse->nesting += g_str_equal(node->name, "next") ? 1 : RETURN_RUN_WEIGHT;
	if (parse->nesting > GRAMMAR_NESTING_LIMIT)
		fail(error, ERROR_LIMIT, "a command has more than %d parts, the limit",
		     GRAMMAR_NESTING_LIMIT);
	else
		arg->custom = parse_from(
			parse, node->type == NODE_EXECUTE ? grammar->execute : grammar->root, *at);
	arg->arg_type = &nested_arg_type;
	parse->nested_failed = !arg->custom;
	*at += strlen(*at);
	return arg->custom != NULL;
}

static bool read_node(struct parse *parse, const struct pattern_node *node, const char **at,
		      struct arg *arg, GError **error)
{
	*arg = (struct arg){.name = node->name};
	if (node->type == NODE_CHOICE)
		return read_choice(node, at, arg);
	if (node->type == NODE_ARGUMENT)
		return read_argument(parse, node, at, arg, error);
	return read_nested(parse, node, at, arg, error);
}

static const struct form *match_children(struct parse *parse, const struct pattern_node *node,
					 const char *at, struct arguments *arguments);

/* `at` is just past the node's own text. */
static const struct form *match_rest(struct parse *parse, const struct pattern_node *node,
				     const char *at, struct arguments *arguments)
{
	at += strspn(at, " ");
	if (*at)
		return match_children(parse, node, at, arguments);
	if (!node->form)
		note_failure(parse, at, node, NULL);
	return node->form;
}

static const struct form *match_children(struct parse *parse, const struct pattern_node *node,
					 const char *at, struct arguments *arguments)
{
	size_t length = strchrnul(at, ' ') - at;
	const struct pattern_node *literal = pattern_literal(node, at, length);
	const struct form *form =
		literal ? match_rest(parse, literal, at + length, arguments) : NULL;

	if (form)
		return form;
	for (guint i = node->literals; i < node->children->len && !parse->nested_failed; i++) {
		const struct pattern_node *child = node->children->pdata[i];
		const char *cursor = at;
		GError *reason = NULL;
		struct arg *arg;

		g_assert(arguments->count < MAX_ARGUMENTS);
		arg = &arguments->all[arguments->count++];
		if (read_node(parse, child, &cursor, arg, &reason))
			form = match_rest(parse, child, cursor, arguments);
		if (form)
			return form;
		note_failure(parse, at, node, reason);
		arg_clear(arg);
		arguments->count--;
	}
	note_failure(parse, at, node, NULL);
	return NULL;
}

static struct command *parse_from(struct parse *parse, const struct pattern_node *node,
				  const char *at)
{
	struct arguments arguments;
	const struct form *form;
	struct command *command;

	arguments.count = 0;
	form = match_children(parse, node, at, &arguments);
	if (!form)
		return NULL;
	command = g_malloc(sizeof(*command) + arguments.count * sizeof(struct arg));
	command->form = form;
	command->is_execute = is_word_at(form->pattern, "execute", strlen("execute"));
	command->count = arguments.count;
	memcpy(command->args, arguments.all, arguments.count * sizeof(struct arg));
	return command;
}

static char *expectation(const struct pattern_node *node)
{
	GString *text =
		g_string_new(node->children->len ? "expected " : "expected the end of the command");

	for (guint i = 0; i < node->children->len; i++) {
		const struct pattern_node *child = node->children->pdata[i];
		g_autofree char *choices = child->choices ? g_strjoinv(", ", child->choices) : NULL;

		g_string_append(text, i ? ", " : "");
		if (child->name && !choices)
			g_string_append_printf(text, "<%s>", child->name);
		else
			g_string_append(text, choices ? choices : child->token);
	}
	return g_string_free(text, FALSE);
}

static void report(const struct parse *parse, const char *text, GError **error)
{
	g_autofree char *cut = g_strndup(parse->furthest, QUOTED_BYTES);
	g_autofree char *near = g_utf8_make_valid(cut, -1);
	g_autofree char *expected = parse->reason ? NULL : expectation(parse->failed_at);
	const char *hint = strstr(near, "\u00a0") ? "; there is a no-break space in it" : "";
	size_t column = 1;

	for (const char *at = text; at < parse->furthest; at++)
		column += (*at & 0xc0) != 0x80;
	if (parse->failed_at == parse->grammar->root)
		fail(error, ERROR_INPUT, "unknown command '%.*s' at column %zu%s%s",
		     (int)strcspn(near, " "), near, column,
		     *near == '/' ? "; a slash has no place here" : "", hint);
	else if (!*near)
		fail(error, ERROR_INPUT, "incomplete command: %s, at column %zu",
		     expected ? expected : parse->reason->message, column);
	else
		fail(error, error_is(parse->reason, ERROR_LIMIT) ? ERROR_LIMIT : ERROR_INPUT,
		     "at column %zu, '%s': %s%s", column, near,
		     expected ? expected : parse->reason->message, hint);
}

struct command *command_parse(const struct grammar *grammar, const char *text, GError **error)
{
	return command_parse_own(grammar, NULL, text, error);
}

struct command *command_parse_own(const struct grammar *grammar, struct sandbox *sandbox,
				  const char *text, GError **error)
{
	struct parse parse = {
		.grammar = grammar,
		.ids = {.version = grammar->version, .packs = grammar->packs, .own = sandbox},
		.furthest = text};
	struct command *command = parse_from(&parse, grammar->root, text);

	if (!command)
		report(&parse, text, error);
	g_clear_error(&parse.reason);
	return command;
}
