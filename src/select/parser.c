#include "select/parser.h"

#include <string.h>

#include "base/text.h"

#define WORD_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-.+"

void parser_skip_spaces(struct parser *parser)
{
	while (g_ascii_isspace(*parser->at))
		parser->at++;
}

bool parser_accept(struct parser *parser, char symbol)
{
	parser_skip_spaces(parser);
	if (*parser->at != symbol)
		return false;
	parser->at++;
	parser_skip_spaces(parser);
	return true;
}

bool parser_expect(struct parser *parser, char symbol, GError **error)
{
	return parser_accept(parser, symbol) || fail(error, ERROR_INPUT, "expected '%c'", symbol);
}

char *parser_word(struct parser *parser)
{
	const char *start = parser->at;

	parser->at += strspn(start, WORD_LETTERS);
	return g_strndup(start, parser->at - start);
}

char *parser_string(struct parser *parser, GError **error)
{
	char quote = *parser->at;
	g_autoptr(GString) text = NULL;

	if (quote != '"' && quote != '\'')
		return parser_word(parser);
	text = g_string_new(NULL);
	for (parser->at++; *parser->at != quote; parser->at++) {
		if (!*parser->at) {
			fail(error, ERROR_INPUT, "expected a closing %c", quote);
			return NULL;
		}
		if (*parser->at == '\\') {
			if (parser->at[1] != quote && parser->at[1] != '\\') {
				fail(error, ERROR_INPUT, "only %c and \\ can be escaped", quote);
				return NULL;
			}
			parser->at++;
		}
		g_string_append_c(text, *parser->at);
	}
	parser->at++;
	return g_string_free(g_steal_pointer(&text), FALSE);
}

char *parser_id(struct parser *parser, GError **error)
{
	size_t length = strspn(parser->at, WORD_LETTERS ":/");
	g_autofree char *id = g_strndup(parser->at, length);

	if (!text_is_resource_id(id, length)) {
		fail(error, ERROR_INPUT, "expected an id, which is [namespace:]path in lower case");
		return NULL;
	}
	parser->at += length;
	return text_full_id(id);
}

bool parser_list(struct parser *parser, char close, parser_item_fn item, const void *data,
		 GError **error)
{
	parser_skip_spaces(parser);
	while (*parser->at && *parser->at != close) {
		if (!item(parser, data, error))
			return false;
		if (!parser_accept(parser, ','))
			break;
	}
	if (*parser->at != close)
		return fail(error, ERROR_INPUT, "expected ',' or '%c'", close);
	parser->at++;
	return true;
}
