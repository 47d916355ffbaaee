#include "select/arguments.h"

#include <math.h>
#include <string.h>

enum repeats {
	ONCE,
	ANY_NUMBER,
	UNTIL_POSITIVE,	  /* negations, and then at most one plain value */
	ONE_OR_NEGATIONS, /* one plain value, or else any number of negations */
};

struct argument {
	const char *name;
	/* Its reader: one that fills in a new term, or one for any other kind of value. */
	bool (*term)(struct parser *parser, struct selector_term *term, GError **error);
	bool (*other)(struct parser *parser, enum selector_key key, GError **error);
	enum repeats repeats; /* all but ONCE can be negated */
	bool players_only, one_dimension;
	const char *not_for; /* the variables that refuse it */
};

/* The returned term is valid until the next one is added. */
static struct selector_term *add_term(struct parser *parser, enum selector_key key)
{
	GArray *terms = parser->selector->terms;
	struct selector_term term = {.key = key};

	g_array_append_val(terms, term);
	return &g_array_index(terms, struct selector_term, terms->len - 1);
}

/* The index of the word at the cursor among `choices`, or -1. */
static int read_choice(struct parser *parser, const char *const *choices, GError **error)
{
	const char *start = parser->at;
	g_autofree char *word = parser_word(parser);
	g_autofree char *all = NULL;

	for (int i = 0; choices[i]; i++)
		if (g_str_equal(word, choices[i]))
			return i;
	parser->at = start;
	all = g_strjoinv(", ", (char **)choices);
	fail(error, ERROR_INPUT, "expected one of %s", all);
	return -1;
}

static bool read_id(struct parser *parser, struct selector_term *term, GError **error)
{
	term->text = parser_id(parser, error);
	return term->text != NULL;
}

static bool read_type(struct parser *parser, struct selector_term *term, GError **error)
{
	term->type_tag = parser_accept(parser, '#');
	if (!read_id(parser, term, error))
		return false;
	if (!term->negated && !term->type_tag && g_str_equal(term->text, "minecraft:player"))
		parser->selector->players_only = true;
	return true;
}

static bool read_word(struct parser *parser, struct selector_term *term, GError **error)
{
	term->text = parser_word(parser);
	return (*parser->at != '"' && *parser->at != '\'') ||
	       fail(error, ERROR_INPUT, "'%s' takes no quotes", arguments_name(term->key));
}

static bool read_name(struct parser *parser, struct selector_term *term, GError **error)
{
	term->text = parser_string(parser, error);
	return term->text && ((guchar)*parser->at < 0x80 ||
			      fail(error, ERROR_INPUT, "a name with this letter needs quotes"));
}

static bool read_gamemode(struct parser *parser, struct selector_term *term, GError **error)
{
	static const char *const modes[] = {"survival", "creative", "adventure", "spectator", NULL};
	int mode = read_choice(parser, modes, error);

	term->text = mode < 0 ? NULL : g_strdup(modes[mode]);
	return mode >= 0;
}

/* An SNBT error counts columns from the tag's start; the selector's own column replaces that. */
static void adopt_column(struct parser *parser, GError **error)
{
	char *place = error ? g_strrstr((*error)->message, PARSER_PLACE) : NULL;

	if (!place)
		return;
	for (guint64 column = g_ascii_strtoull(place + strlen(PARSER_PLACE), NULL, 10);
	     column > 1 && *parser->at; column--)
		parser->at = g_utf8_find_next_char(parser->at, NULL);
	*place = '\0';
}

static bool read_nbt(struct parser *parser, struct selector_term *term, GError **error)
{
	const char *cursor = parser->at;

	if (*cursor != '{')
		return fail(error, ERROR_INPUT, "expected '{'");
	term->pattern = snbt_read(&cursor, parser->grammar, error);
	if (term->pattern)
		parser->at = cursor;
	else
		adopt_column(parser, error);
	return term->pattern != NULL;
}

static bool read_amount(struct parser *parser, struct selector_term *term, GError **error)
{
	const char *start = parser->at;
	enum range_kind kind = term->key == SELECTOR_LEVEL ? RANGE_INTEGER : RANGE_REAL;

	if (!range_read(&parser->at, kind, &term->range, error))
		return false;
	if (term->range.max >= 0 && (term->range.min >= 0 || isinf(term->range.min)))
		return true;
	parser->at = start;
	return fail(error, ERROR_INPUT, "'%s' cannot be negative", arguments_name(term->key));
}

static bool read_rotation(struct parser *parser, struct selector_term *term, GError **error)
{
	return range_read(&parser->at, RANGE_ANGLE, &term->range, error);
}

static bool read_coordinate(struct parser *parser, enum selector_key key, GError **error)
{
	struct selector *selector = parser->selector;
	double *field = key >= SELECTOR_DX ? &selector->box[key - SELECTOR_DX]
					   : &selector->origin[key - SELECTOR_X];

	return range_read_number(&parser->at, RANGE_REAL, field, error);
}

static bool read_sort(struct parser *parser, enum selector_key key, GError **error)
{
	static const char *const sorts[] = {[SORT_ARBITRARY] = "arbitrary",
					    [SORT_NEAREST] = "nearest",
					    [SORT_FURTHEST] = "furthest",
					    [SORT_RANDOM] = "random",
					    NULL};
	int sort = read_choice(parser, sorts, error);

	(void)key;
	if (sort >= 0)
		parser->selector->sort = sort;
	return sort >= 0;
}

static bool read_limit(struct parser *parser, enum selector_key key, GError **error)
{
	const char *cursor = parser->at;
	double limit;

	if (!range_read_number(&cursor, RANGE_INTEGER, &limit, error))
		return false;
	if (limit < 1)
		return fail(error, ERROR_INPUT, "'%s' must be at least 1", arguments_name(key));
	parser->selector->limit = (size_t)limit;
	parser->at = cursor;
	return true;
}

/* These are maps in the game, so a repeated entry replaces the earlier one. */
static void forget_entry(struct parser *parser, enum selector_key key, const char *text,
			 const char *criterion)
{
	GArray *terms = parser->selector->terms;

	for (guint i = terms->len; i-- > 0;) {
		const struct selector_term *term = &g_array_index(terms, struct selector_term, i);

		if (term->key == key && g_str_equal(term->text, text) &&
		    (!criterion || g_strcmp0(term->criterion, criterion) == 0))
			g_array_remove_index(terms, i);
	}
}

static struct selector_term *add_entry(struct parser *parser, enum selector_key key,
				       const char *text, const char *criterion)
{
	struct selector_term *term;

	forget_entry(parser, key, text, criterion);
	term = add_term(parser, key);
	term->text = g_strdup(text);
	term->criterion = g_strdup(criterion);
	return term;
}

static bool read_score(struct parser *parser, const void *data, GError **error)
{
	g_autofree char *objective = parser_word(parser);

	(void)data;
	if (!*objective)
		return fail(error, ERROR_INPUT, "expected an objective");
	return parser_expect(parser, '=', error) &&
	       range_read(&parser->at, RANGE_INTEGER,
			  &add_entry(parser, SELECTOR_SCORES, objective, NULL)->range, error);
}

static bool read_progress(struct parser *parser, const char *advancement, const char *criterion,
			  GError **error)
{
	static const char *const truths[] = {"false", "true", NULL};
	int done = read_choice(parser, truths, error);

	add_entry(parser, SELECTOR_ADVANCEMENTS, advancement, criterion)->negated = !done;
	return done >= 0;
}

static bool read_criterion(struct parser *parser, const void *advancement, GError **error)
{
	g_autofree char *criterion = parser_word(parser);

	return parser_expect(parser, '=', error) &&
	       read_progress(parser, advancement, criterion, error);
}

static bool read_advancement(struct parser *parser, const void *data, GError **error)
{
	g_autofree char *id = parser_id(parser, error);

	(void)data;
	if (!id || !parser_expect(parser, '=', error))
		return false;
	if (!parser_accept(parser, '{'))
		return read_progress(parser, id, NULL, error);
	forget_entry(parser, SELECTOR_ADVANCEMENTS, id, NULL);
	return parser_list(parser, '}', read_criterion, id, error);
}

static bool read_map(struct parser *parser, enum selector_key key, GError **error)
{
	return parser_expect(parser, '{', error) &&
	       parser_list(parser, '}', key == SELECTOR_SCORES ? read_score : read_advancement,
			   NULL, error);
}

static const struct argument arguments[SELECTOR_KEY_COUNT] = {
	[SELECTOR_TYPE] = {.name = "type",
			   .term = read_type,
			   .repeats = ONE_OR_NEGATIONS,
			   .not_for = "apr"},
	[SELECTOR_X] = {.name = "x", .other = read_coordinate, .one_dimension = true},
	[SELECTOR_Y] = {.name = "y", .other = read_coordinate, .one_dimension = true},
	[SELECTOR_Z] = {.name = "z", .other = read_coordinate, .one_dimension = true},
	[SELECTOR_DX] = {.name = "dx", .other = read_coordinate, .one_dimension = true},
	[SELECTOR_DY] = {.name = "dy", .other = read_coordinate, .one_dimension = true},
	[SELECTOR_DZ] = {.name = "dz", .other = read_coordinate, .one_dimension = true},
	[SELECTOR_DISTANCE] = {.name = "distance", .term = read_amount, .one_dimension = true},
	[SELECTOR_SORT] = {.name = "sort", .other = read_sort, .not_for = "s"},
	[SELECTOR_LIMIT] = {.name = "limit", .other = read_limit, .not_for = "s"},
	[SELECTOR_GAMEMODE] = {.name = "gamemode",
			       .term = read_gamemode,
			       .repeats = ONE_OR_NEGATIONS,
			       .players_only = true},
	[SELECTOR_LEVEL] = {.name = "level", .term = read_amount, .players_only = true},
	[SELECTOR_TEAM] = {.name = "team", .term = read_word, .repeats = UNTIL_POSITIVE},
	[SELECTOR_SCORES] = {.name = "scores", .other = read_map},
	[SELECTOR_ADVANCEMENTS] = {.name = "advancements", .other = read_map, .players_only = true},
	[SELECTOR_X_ROTATION] = {.name = "x_rotation", .term = read_rotation},
	[SELECTOR_Y_ROTATION] = {.name = "y_rotation", .term = read_rotation},
	[SELECTOR_TAG] = {.name = "tag", .term = read_word, .repeats = ANY_NUMBER},
	[SELECTOR_NAME] = {.name = "name", .term = read_name, .repeats = ONE_OR_NEGATIONS},
	[SELECTOR_PREDICATE] = {.name = "predicate", .term = read_id, .repeats = ANY_NUMBER},
	[SELECTOR_NBT] = {.name = "nbt", .term = read_nbt, .repeats = ANY_NUMBER},
};

const char *arguments_name(enum selector_key key)
{
	return arguments[key].name;
}

static bool is_allowed(const struct parser *parser, enum selector_key key, bool negated,
		       GError **error)
{
	const struct argument *argument = &arguments[key];

	if (argument->not_for && strchr(argument->not_for, parser->variable))
		return fail(error, ERROR_INPUT, "@%c takes no '%s'", parser->variable,
			    argument->name);
	if (parser->settled >> key & 1)
		return fail(error, ERROR_INPUT, "'%s' cannot be given again", argument->name);
	if (argument->repeats == ONE_OR_NEGATIONS && !negated && parser->negated >> key & 1)
		return fail(error, ERROR_INPUT,
			    "after a negated '%s', the others must be negated too", argument->name);
	return true;
}

static bool read_value(struct parser *parser, enum selector_key key, bool negated, GError **error)
{
	const struct argument *argument = &arguments[key];
	struct selector *selector = parser->selector;
	struct selector_term *term;

	selector->keys |= 1U << key;
	selector->players_only |= argument->players_only;
	selector->one_dimension |= argument->one_dimension;
	if (negated)
		parser->negated |= 1U << key;
	else if (argument->repeats != ANY_NUMBER && !(key == SELECTOR_TYPE && *parser->at == '#'))
		parser->settled |= 1U << key;
	if (argument->other)
		return argument->other(parser, key, error);
	term = add_term(parser, key);
	term->negated = negated;
	return argument->term(parser, term, error);
}

static bool read_argument(struct parser *parser, const void *data, GError **error)
{
	const char *start = parser->at;
	g_autofree char *name = parser_string(parser, error);
	enum selector_key key = 0;
	bool negated;

	(void)data;
	if (!name)
		return false;
	while (key < SELECTOR_KEY_COUNT && !g_str_equal(arguments[key].name, name))
		key++;
	if (key == SELECTOR_KEY_COUNT) {
		parser->at = start;
		return *name ? fail(error, ERROR_INPUT, "unknown argument '%s'", name)
			     : fail(error, ERROR_INPUT, "expected an argument's name");
	}
	if (!parser_expect(parser, '=', error))
		return false;
	negated = arguments[key].repeats != ONCE && parser_accept(parser, '!');
	if (is_allowed(parser, key, negated, error))
		return read_value(parser, key, negated, error);
	parser->at = start;
	return false;
}

bool arguments_read(struct parser *parser, GError **error)
{
	return parser_list(parser, ']', read_argument, NULL, error);
}
