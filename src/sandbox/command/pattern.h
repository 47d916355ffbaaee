/* Builds the tree of the forms' patterns. Only the grammar uses it. */
#pragma once

#include "sandbox/command/call.h"

enum pattern_node_type {
	NODE_LITERAL,
	NODE_CHOICE,
	NODE_ARGUMENT,
	NODE_COMMAND,
	NODE_EXECUTE
};

struct pattern_node {
	enum pattern_node_type type;
	char *token; /* as the pattern has it; for a literal, the word */
	size_t length;
	char *name;
	char **choices;
	const struct arg_type *arg_type;
	bool bounded;
	struct range bounds;
	const struct form *form; /* set if a command may end here */
	GPtrArray *children;	 /* the literals first */
	guint literals;		 /* how many of the children are literals */
	char *literal_keys;	 /* a byte of hash for each of those */
};

/* Returns the root, whose children are the first words of the commands. */
struct pattern_node *pattern_tree_new(void);
void pattern_tree_add(struct pattern_node *root, const struct form *forms);
void pattern_tree_free(struct pattern_node *node);

struct pattern_node *pattern_child(const struct pattern_node *node, const char *token);
/* Returns the literal child for a word, which need not be terminated, or NULL. */
const struct pattern_node *pattern_literal(const struct pattern_node *node, const char *word,
					   size_t length);
