/* With json-c alone, `inspect` of 100,000 entities takes 11 times the CPU time. */
#include "fork/scan.h"

#include <math.h>
#include <string.h>

#include "base/decimal.h"

#define DEPTH_LIMIT 16

/* Each function here takes one thing and the space after it, or returns false to give up. */
struct scanner {
	const char *at, *end;
	enum simd simd;
};

static inline char peek(const struct scanner *scanner)
{
	return scanner->at < scanner->end ? *scanner->at : '\0';
}

static inline void move_to(struct scanner *scanner, const char *at)
{
	while (at < scanner->end && G_UNLIKELY(*at == ' ' || *at == '\t' || *at == '\r'))
		at++;
	scanner->at = at;
}

static inline bool take(struct scanner *scanner, char c)
{
	if (peek(scanner) != c)
		return false;
	move_to(scanner, scanner->at + 1);
	return true;
}

static inline bool take_word(struct scanner *scanner, const char *word)
{
	size_t length = strlen(word);

	if ((size_t)(scanner->end - scanner->at) < length || memcmp(scanner->at, word, length) != 0)
		return false;
	move_to(scanner, scanner->at + length);
	return true;
}

static bool take_string(struct scanner *scanner, struct span *inside)
{
	const char *quote = peek(scanner) == '"'
				    ? escape_find_end(scanner->at + 1, scanner->end, scanner->simd)
				    : NULL;

	if (!quote)
		return false;
	*inside = (struct span){scanner->at + 1, quote - scanner->at - 1};
	move_to(scanner, quote + 1);
	return true;
}

static bool is_literal(struct span inside)
{
	return !memchr(inside.text, '\\', inside.length);
}

static bool take_number(struct scanner *scanner, struct decimal *decimal)
{
	if (!decimal_scan(scanner->at, scanner->end, decimal))
		return false;
	move_to(scanner, decimal->end);
	return true;
}

static bool skip_value(struct scanner *scanner, int depth);

/* The scanner is just past the opening bracket or brace. */
static bool skip_items(struct scanner *scanner, char closer, int depth)
{
	struct span key;

	if (take(scanner, closer))
		return true;
	do {
		if (closer == '}' && !(take_string(scanner, &key) && take(scanner, ':')))
			return false;
		if (depth == DEPTH_LIMIT || !skip_value(scanner, depth + 1))
			return false;
	} while (take(scanner, ','));
	return take(scanner, closer);
}

static bool skip_value(struct scanner *scanner, int depth)
{
	struct decimal decimal;
	struct span inside;

	switch (peek(scanner)) {
	case '"':
		return take_string(scanner, &inside);
	case '[':
		return take(scanner, '[') && skip_items(scanner, ']', depth);
	case '{':
		return take(scanner, '{') && skip_items(scanner, '}', depth);
	case 't':
		return take_word(scanner, "true");
	case 'f':
		return take_word(scanner, "false");
	case 'n':
		return take_word(scanner, "null");
	default:
		return take_number(scanner, &decimal);
	}
}

static bool take_order(struct scanner *scanner, struct line_fields *fields)
{
	struct decimal decimal;
	bool number = take_number(scanner, &decimal);

	fields->order_state = number && decimal.integer ? FIELD_PRESENT : FIELD_MALFORMED;
	fields->order = fields->order_state == FIELD_PRESENT ? decimal_to_integer(&decimal) : 0;
	return number || skip_value(scanner, 0);
}

static bool take_text(struct scanner *scanner, struct text_field *field)
{
	if (peek(scanner) == '"') {
		field->state = FIELD_PRESENT;
		return take_string(scanner, &field->value);
	}
	*field = (struct text_field){.state = FIELD_MALFORMED, .value.text = ""};
	return skip_value(scanner, 0);
}

static bool take_name(struct scanner *scanner, struct text_field *field)
{
	return take_text(scanner, field) && is_literal(field->value);
}

static bool take_triple(struct scanner *scanner, double value[3])
{
	for (int axis = 0; axis < 3; axis++) {
		struct decimal decimal;

		if (!take(scanner, axis ? ',' : '[') || !take_number(scanner, &decimal))
			return false;
		/* To json-c, -0 is an integer, and so has no sign. */
		value[axis] = decimal.integer ? (double)decimal_to_integer(&decimal)
					      : decimal_to_real(&decimal, false);
		if (!isfinite(value[axis]))
			return false;
	}
	return take(scanner, ']');
}

static bool take_vector(struct scanner *scanner, struct vector_field *field)
{
	const char *start = scanner->at;

	field->state = take_triple(scanner, field->value) ? FIELD_PRESENT : FIELD_MALFORMED;
	if (field->state == FIELD_PRESENT)
		return true;
	scanner->at = start;
	return skip_value(scanner, 0);
}

static bool take_json(struct scanner *scanner, struct span *json)
{
	json->text = scanner->at;
	if (!skip_value(scanner, 0))
		return false;
	json->length = scanner->at - json->text;
	return true;
}

#define TAKE_KEY(scanner, name) take_word(scanner, "\"" name "\"")

/* As in json-c, the last of a repeated key wins. */
static bool take_member(struct scanner *scanner, struct line_fields *fields)
{
	struct span key;

	if (TAKE_KEY(scanner, "order"))
		return take(scanner, ':') && take_order(scanner, fields);
	if (TAKE_KEY(scanner, "uuid"))
		return take(scanner, ':') && take_name(scanner, &fields->uuid);
	if (TAKE_KEY(scanner, "type"))
		return take(scanner, ':') && take_name(scanner, &fields->type);
	if (TAKE_KEY(scanner, "pos"))
		return take(scanner, ':') && take_vector(scanner, &fields->pos);
	if (TAKE_KEY(scanner, "vel"))
		return take(scanner, ':') && take_vector(scanner, &fields->vel);
	if (TAKE_KEY(scanner, "nbt"))
		return take(scanner, ':') && take_text(scanner, &fields->nbt);
	if (TAKE_KEY(scanner, "passengers"))
		return take(scanner, ':') && take_json(scanner, &fields->passengers);
	if (TAKE_KEY(scanner, "vehicle"))
		return take(scanner, ':') && take_name(scanner, &fields->vehicle);
	if (TAKE_KEY(scanner, "restorable")) {
		if (!take(scanner, ':'))
			return false;
		fields->rider = take_word(scanner, "false");
		return fields->rider || skip_value(scanner, 0);
	}
	/* The mod's other keys are named only because that is quicker. */
	return (TAKE_KEY(scanner, "entityId") || TAKE_KEY(scanner, "yaw") ||
		TAKE_KEY(scanner, "pitch") || (take_string(scanner, &key) && is_literal(key))) &&
	       take(scanner, ':') && skip_value(scanner, 0);
}

bool scan_line(struct span line, struct line_fields *fields, enum simd simd)
{
	static const struct line_fields absent = {.uuid.value.text = "",
						  .type.value.text = "",
						  .nbt.value.text = "",
						  .vehicle.value.text = ""};
	struct scanner scanner = {.end = line.text + line.length, .simd = simd};

	*fields = absent;
	move_to(&scanner, line.text);
	if (!take(&scanner, '{'))
		return false;
	do {
		if (!take_member(&scanner, fields))
			return false;
	} while (take(&scanner, ','));
	return take(&scanner, '}') && scanner.at == scanner.end;
}
