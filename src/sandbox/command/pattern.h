/* The tree that the forms' patterns make. Private to the grammar. */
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
	const struct form *form; /* if a command may end here */
	GPtrArray *children;	 /* the literals first */
	guint literals;		 /* how many of the children, which come first */
	char *literal_keys;	 /* a byte of hash for each of those */
};

/* Its children are the commands' roots. */
struct pattern_node *pattern_tree_new(void);
void pattern_tree_free(struct pattern_node *node);

struct pattern_node *pattern_child(const struct pattern_node *node, const char *token);
/* The literal child for a word, which need not be terminated; or NULL. */
const struct pattern_node *pattern_literal(const struct pattern_node *node, const char *word,
					   size_t length);
