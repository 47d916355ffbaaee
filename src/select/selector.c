#include "select/selector.h"

#include <string.h>

#include "select/arguments.h"

#define PLAYER_NAME_LIMIT 16

static void term_clear(void *data)
{
	struct selector_term *term = data;

	g_free(term->text);
	g_free(term->criterion);
	nbt_free(term->pattern);
}

static int cheapest_first(const void *a, const void *b)
{
	return (int)((const struct selector_term *)a)->key -
	       (int)((const struct selector_term *)b)->key;
}

static bool read_direct(struct parser *parser, GError **error)
{
	struct selector *selector = parser->selector;
	const char *start = parser->at;
	g_autofree char *text = parser_string(parser, error);

	if (!text)
		return false;
	selector->limit = 1;
	selector->has_uuid = uuid_parse_loose(text, &selector->uuid);
	if (selector->has_uuid)
		return true;
	if (!*text || g_utf8_strlen(text, (gssize)strlen(text)) > PLAYER_NAME_LIMIT) {
		parser->at = start;
		return fail(error, ERROR_INPUT, "expected a selector, a uuid or a player's name");
	}
	selector->player = g_steal_pointer(&text);
	selector->players_only = true;
	return true;
}

static bool read_variable(struct parser *parser, GError **error)
{
	struct selector *selector = parser->selector;
	char variable = parser->at[1];

	if (!variable || !strchr("aenprs", variable))
		return fail(error, ERROR_INPUT, "expected @a, @e, @n, @p, @r or @s");
	parser->variable = variable;
	parser->at += 2;
	selector->limit = strchr("ae", variable) ? SELECTOR_NO_LIMIT : 1;
	selector->players_only = strchr("apr", variable) != NULL;
	selector->self_only = variable == 's';
	if (variable == 'r')
		selector->sort = SORT_RANDOM;
	else if (strchr("np", variable))
		selector->sort = SORT_NEAREST;
	if (*parser->at != '[')
		return true;
	parser->at++;
	return arguments_read(parser, error);
}

static bool at_end(struct parser *parser, GError **error)
{
	parser_skip_spaces(parser);
	return !*parser->at || fail(error, ERROR_INPUT, "unexpected text after the selector");
}

static struct selector *read_selector(const char **cursor, enum snbt_grammar grammar, bool whole,
				      GError **error)
{
	g_autoptr(selector_t) selector = g_new0(struct selector, 1);
	struct parser parser = {.at = *cursor, .grammar = grammar, .selector = selector};
	g_autoptr(GError) cause = NULL;

	selector->terms = g_array_new(FALSE, FALSE, sizeof(struct selector_term));
	g_array_set_clear_func(selector->terms, term_clear);
	if (whole)
		parser_skip_spaces(&parser);
	if (!(*parser.at == '@' ? read_variable(&parser, &cause) : read_direct(&parser, &cause)) ||
	    (whole && !at_end(&parser, &cause))) {
		g_autofree char *before = g_utf8_make_valid(*cursor, parser.at - *cursor);

		fail(error, cause->code, "%s" PARSER_PLACE "%ld", cause->message,
		     g_utf8_strlen(before, -1) + 1);
		return NULL;
	}
	g_array_sort(selector->terms, cheapest_first);
	*cursor = parser.at;
	return g_steal_pointer(&selector);
}

struct selector *selector_parse(const char *text, enum snbt_grammar grammar, GError **error)
{
	return read_selector(&text, grammar, true, error);
}

struct selector *selector_read(const char **cursor, enum snbt_grammar grammar, GError **error)
{
	return read_selector(cursor, grammar, false, error);
}

void selector_free(struct selector *selector)
{
	if (!selector)
		return;
	g_array_unref(selector->terms);
	g_free(selector->player);
	g_free(selector);
}

bool selector_uses(const struct selector *selector, enum selector_key key)
{
	return selector->keys >> key & 1;
}

const char *selector_key_name(enum selector_key key)
{
	return arguments_name(key);
}
