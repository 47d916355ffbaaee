#include <criterion/criterion.h>
#include <math.h>

#include "base/json.h"
#include "base/number.h"
#include "tests/fork/agreement.h"

TestSuite(scan, .timeout = 120);

#define BELOW(limit) g_rand_int_range(chance, 0, (gint32)(limit))
#define PICK(choices) choices[BELOW(G_N_ELEMENTS(choices))]

/* Whether the scanner takes the line. It gets an exact copy, so that ASan sees an overrun. */
static bool agrees_and_takes(const char *text, size_t length)
{
	g_autofree char *copy = g_memdup2(text, MAX(length, 1));
	struct span line = {copy, length};
	const char *disagreement = scan_disagreement(line);
	struct line_fields fields;

	if (disagreement)
		cr_assert_fail("%s: %s", disagreement, text);
	return scan_line(line, &fields, SIMD_FASTEST);
}

static void add_number(GString *out, GRand *chance)
{
	static const char *const edges[] = {"0",
					    "-0",
					    "-0.0",
					    "0e0",
					    "1e-05",
					    "1E+2",
					    "1.0E-4",
					    "5e-324",
					    "1e999",
					    "1e23",
					    "9007199254740993",
					    "9007199254740993.0",
					    "-9223372036854775807",
					    "18446744073709551616.0",
					    "0.000000000000000000000",
					    "0.00012345678901234567891"};
	double value = ldexp(g_rand_double_range(chance, -1, 1), BELOW(120) - 60);

	switch (BELOW(5)) {
	case 0:
		g_string_append(out, PICK(edges));
		break;
	case 1:
		g_string_append_printf(out, "%d", (gint32)g_rand_int(chance));
		break;
	case 2: /* as near to halfway between two doubles as 19 digits come */
		g_string_append_printf(out, "%.18Le",
				       ((long double)value + nextafter(value, 0)) / 2);
		break;
	case 3:
		g_string_append_printf(out, "%.*f", 1 + BELOW(24), value);
		break;
	default:
		number_append_java(out, value, false);
	}
}

static void add_string(GString *out, GRand *chance)
{
	static const char *const common[] = {"\\\"", "\\\\", "a", "u0041", "{Air:300s,", " "};
	static const char *const rare[] = {"\\n",
					   "\\/",
					   "\\b\\f\\r\\t",
					   "\\u003d",
					   "\\u0000",
					   "\\u732B",
					   "\\uffff",
					   "\\ud83d\\ude00",
					   "ë",
					   "猫",
					   "😀",
					   "\x7f",
					   "\\uD836\\uDC00",
					   "\\ud837\\udfff"};

	g_string_append_c(out, '"');
	for (int count = BELOW(BELOW(4) ? 8 : 150); count > 0; count--)
		g_string_append(out, BELOW(20) ? PICK(common) : PICK(rare));
	g_string_append_c(out, '"');
}

static void add_mark(GString *out, GRand *chance, char mark)
{
	static const char *const spaces[] = {"", "", "", "", "", " ", " ", "\t \r"};

	g_string_append_printf(out, "%s%c%s", PICK(spaces), mark, PICK(spaces));
}

static void add_vector(GString *out, GRand *chance)
{
	for (int axis = 0, count = BELOW(10) ? 3 : 1 + BELOW(4); axis < count; axis++) {
		add_mark(out, chance, axis ? ',' : '[');
		add_number(out, chance);
	}
	add_mark(out, chance, ']');
}

static void add_other(GString *out, GRand *chance)
{
	static const char *const values[] = {"true",
					     "false",
					     "null",
					     "[]",
					     "{}",
					     "\"\"",
					     "7",
					     "\"minecraft:pig\"",
					     "\"Zoë\"",
					     "[1,\"2\",3]",
					     "{\"nbt\": [{\"\\n\":null}], \"pos\":1}"};

	g_string_append(out, PICK(values));
}

/* Any keys in any order, some repeated, and some with the wrong kind of value. */
static GString *ordinary_line(GRand *chance)
{
	static const struct member {
		const char *key;
		void (*add)(GString *out, GRand *chance);
	} members[] = {
		{"order", add_number}, {"uuid", add_other},	  {"type", add_other},
		{"pos", add_vector},   {"vel", add_vector},	  {"nbt", add_string},
		{"nbt", add_string},   {"vehicle", add_other},	  {"restorable", add_other},
		{"yaw", add_number},   {"passengers", add_other}, {"nbt2", add_string},
		{"", add_vector},      {"猫", add_other},
	};
	GString *out = g_string_new(NULL);

	for (int i = 0, count = 1 + BELOW(10); i < count; i++) {
		struct member member = PICK(members);

		add_mark(out, chance, i ? ',' : '{');
		g_string_append_printf(out, "\"%s\"", member.key);
		add_mark(out, chance, ':');
		(BELOW(10) ? member.add : add_other)(out, chance);
	}
	add_mark(out, chance, '}');
	return out;
}

static void mutate(GString *line, GRand *chance)
{
	static const char *const pieces[] = {
		"\"",	    "\\",      ",",	  ":",
		"[",	    "]",       "{",	  "}",
		"0",	    "-",       ".",	  "e",
		"+",	    " ",       "'",	  "\\u",
		"\\ud800",  "\\udc00", "\\u0000", "\xed\xa0\x80",
		"\xc0\x80", "NaN",     "/**/",	  "99999999999999999999"};
	size_t at = BELOW(line->len + 1);

	if (at < line->len && BELOW(2))
		g_string_erase(line, at, BELOW(8) ? 1 : -1);
	if (BELOW(2))
		g_string_insert(line, at, PICK(pieces));
	else if (BELOW(2))
		g_string_insert_c(line, at, (char)BELOW(256));
}

Test(scan, it_takes_ordinary_lines_and_agrees_with_json_c)
{
	g_autoptr(GRand) chance = g_rand_new_with_seed(1);

	for (int round = 0; round < 20000; round++) {
		g_autoptr(GString) line = ordinary_line(chance);

		if (!agrees_and_takes(line->str, line->len))
			cr_assert_fail("not taken: %s", line->str);
	}
}

Test(scan, it_agrees_with_json_c_on_damaged_lines)
{
	g_autoptr(GRand) chance = g_rand_new_with_seed(2);
	const int rounds = 20000, mutations = 3;
	int taken = 0;

	for (int round = 0; round < rounds; round++) {
		g_autoptr(GString) line = ordinary_line(chance);

		for (int i = 0; i < mutations; i++) {
			mutate(line, chance);
			taken += agrees_and_takes(line->str, line->len);
		}
	}
	cr_assert(taken > rounds * mutations / 10 && taken < rounds * mutations / 2, "%d", taken);
}

Test(scan, a_nul_in_a_value_survives_an_escaped_quote_at_the_end)
{
	const char *line = "{\"nbt\":\"a\\u0000b\\\":\"}";

	cr_assert_null(scan_disagreement((struct span){line, strlen(line)}));
}

Test(scan, it_leaves_the_doubtful_to_json_c)
{
	static const char *const lines[] = {"",
					    "[]",
					    "{\"a\":1,}",
					    "{\"a\":1}x",
					    "{\"a\":01}",
					    "{\"a\":1.}",
					    "{\"a\":NaN}",
					    "{\"\\u006ebt\":\"\"}",
					    "{\"uuid\":\"\\u0061\"}",
					    "{\"nbt\":\"\\ud800\"}",
					    "{\"nbt\":\"\t\"}",
					    "{\"nbt\":\"\\",
					    "{\"order\":9223372036854775808}",
					    "{\"a\":[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]}"};

	for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
		cr_assert_not(agrees_and_takes(lines[i], strlen(lines[i])), "%s", lines[i]);
}

Test(scan, text_is_escaped_as_json_c_does_it)
{
	g_autoptr(GRand) chance = g_rand_new_with_seed(3);

	for (int round = 0; round < 4000; round++) {
		g_autoptr(GString) text = g_string_new(NULL), ours = g_string_new("x");
		g_autoptr(json_object) theirs = NULL;

		for (int count = BELOW(300); count > 0; count--)
			g_string_append_c(text, BELOW(10) ? "\"\\ab"[BELOW(4)] : (char)BELOW(256));
		escape_append_quoted(ours, text->str, text->len,
				     round % 2 ? SIMD_FASTEST : SIMD_PORTABLE);
		theirs = json_object_new_string_len(text->str, (int)text->len);
		if (!g_str_equal(ours->str + 1, json_text(theirs)))
			cr_assert_fail("%s", ours->str);
	}
}
