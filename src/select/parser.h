/* Private to this folder: the state of a selector's parse, and its small pieces of text. */
#pragma once

#include "select/selector.h"

#define PARSER_PLACE " at column "

struct parser {
	const char *at; /* after a failure, where the error is */
	enum snbt_grammar grammar;
	struct selector *selector;
	char variable;		   /* the letter after the @ */
	uint32_t settled, negated; /* the keys that may not come again, and those that had a ! */
};

void parser_skip_spaces(struct parser *parser);
/* Each skips the spaces on both sides of `symbol`. */
bool parser_accept(struct parser *parser, char symbol);
bool parser_expect(struct parser *parser, char symbol, GError **error);

/* These return a copy. A word may be empty, a string is a word or is quoted, and an id is full. */
char *parser_word(struct parser *parser);
char *parser_string(struct parser *parser, GError **error);
char *parser_id(struct parser *parser, GError **error);

/* Reads items up to and including `close`. Commas separate them, and one may follow the last. */
typedef bool (*parser_item_fn)(struct parser *parser, const void *data, GError **error);
bool parser_list(struct parser *parser, char close, parser_item_fn item, const void *data,
		 GError **error);
