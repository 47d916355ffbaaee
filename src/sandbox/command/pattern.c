/* Without the hash bytes of literals, 10,000 score commands take 1.24 times the instructions. */
#include "sandbox/command/pattern.h"

#include <string.h>

#include "sandbox/command/args/standard.h"

#define TABLE(name) extern const struct form name##_forms[];
#define ARG_TYPE(name) extern const struct arg_type name##_arg_type;
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)

static const struct form *const command_tables[] = {
#define TABLE(name) name##_forms,
#define ARG_TYPE(name)
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)
	NULL,
};

static const struct arg_type *const argument_types[] = {
#define TABLE(name)
#define ARG_TYPE(name) &name##_arg_type,
#include "sandbox/command/commands.def" // NOLINT(readability-duplicate-include)
	NULL,
};

static struct pattern_node *node_new(const char *token)
{
	struct pattern_node *node = g_new0(struct pattern_node, 1);

	node->token = g_strdup(token);
	node->length = strlen(token);
	node->children = g_ptr_array_new_with_free_func((GDestroyNotify)pattern_tree_free);
	return node;
}

void pattern_tree_free(struct pattern_node *node)
{
	g_ptr_array_unref(node->children);
	g_free(node->literal_keys);
	g_strfreev(node->choices);
	g_free(node->name);
	g_free(node->token);
	g_free(node);
}

static const struct arg_type *find_type(const char *name)
{
	for (const struct arg_type *const *each = argument_types; *each; each++)
		if (g_str_equal((*each)->name, name))
			return *each;
	return standard_arg_type(name);
}

/* Fills in a node from a token such as <count:int(1..64)>. */
static void describe_argument(struct pattern_node *node)
{
	g_autofree char *inside = g_strndup(node->token + 1, node->length - 2);
	char *type = strchr(inside, ':'), *bounds = strchr(inside, '(');

	g_assert(type);
	*type++ = '\0';
	node->name = g_strdup(inside);
	if (bounds) {
		const char *text = bounds + 1;

		*bounds = '\0';
		node->bounded = range_read(&text, RANGE_REAL, &node->bounds, NULL);
		g_assert(node->bounded);
	}
	node->arg_type = find_type(type);
	if (node->arg_type) {
		node->type = NODE_ARGUMENT;
	} else if (g_str_equal(type, "command") || g_str_equal(type, "execute")) {
		node->type = *type == 'c' ? NODE_COMMAND : NODE_EXECUTE;
	} else {
		node->type = NODE_CHOICE;
		node->choices = g_strsplit(type, "|", -1);
	}
}

struct pattern_node *pattern_child(const struct pattern_node *node, const char *token)
{
	for (guint i = 0; i < node->children->len; i++)
		if (g_str_equal(((struct pattern_node *)node->children->pdata[i])->token, token))
			return node->children->pdata[i];
	return NULL;
}

static char literal_key(const char *word, size_t length)
{
	return (char)(word[0] + word[length / 2] * 7 + length * 31);
}

const struct pattern_node *pattern_literal(const struct pattern_node *node, const char *word,
					   size_t length)
{
	const char *keys = node->literal_keys, *at = keys;
	char key = literal_key(word, length);

	for (; keys && (at = memchr(at, key, node->literals - (at - keys))); at++) {
		const struct pattern_node *child = node->children->pdata[at - keys];

		if (child->length == length && memcmp(child->token, word, length) == 0)
			return child;
	}
	return NULL;
}

/* Children are kept in the order in which they are tried: literals, choices, then arguments. */
static struct pattern_node *add_child(struct pattern_node *parent, const char *token)
{
	struct pattern_node *child = pattern_child(parent, token);
	guint at = parent->children->len;

	if (child)
		return child;
	child = node_new(token);
	if (token[0] == '<' && token[child->length - 1] == '>')
		describe_argument(child);
	while (at > 0 &&
	       ((struct pattern_node *)parent->children->pdata[at - 1])->type > child->type)
		at--;
	g_ptr_array_insert(parent->children, (int)at, child);
	if (child->type == NODE_LITERAL) {
		parent->literal_keys = g_realloc(parent->literal_keys, ++parent->literals);
		parent->literal_keys[at] = literal_key(token, child->length);
	}
	return child;
}

static void add_form(struct pattern_node *node, const struct form *form)
{
	g_auto(GStrv) tokens = g_strsplit(form->pattern, " ", -1);

	for (char **each = tokens; *each; each++) {
		char *token = *each;

		if (*token == '[' && !node->form)
			node->form = form;
		token += strspn(token, "[");
		token[strcspn(token, "]")] = '\0';
		node = add_child(node, token);
	}
	if (!node->form)
		node->form = form;
}

void pattern_tree_add(struct pattern_node *root, const struct form *forms)
{
	for (const struct form *form = forms; form->pattern; form++)
		add_form(root, form);
}

struct pattern_node *pattern_tree_new(void)
{
	struct pattern_node *root = node_new("");

	for (const struct form *const *table = command_tables; *table; table++)
		pattern_tree_add(root, *table);
	return root;
}
