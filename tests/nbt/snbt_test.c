#include <math.h>
#include <stdlib.h>

#include "tests/nbt/trees.h"

/* NULL stands for an error. */
static void assert_reads(const char *text, enum snbt_grammar grammar, const char *printed)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(nbt_t) tag = snbt_parse(text, grammar, &error);

	cr_assert(!tag == !printed && !tag != !error, "%s in grammar %d: %s", text, grammar,
		  error ? error->message : "accepted");
	if (tag)
		assert_tree(tag, printed);
}

Test(snbt, what_every_grammar_agrees_on)
{
	static const char *const cases[][2] = {
		{" { b : 1B , a : [ 1 , 2 , ] , } \r\n", "{a:[1,2],b:1b}"},
		{"{a:1,ab:2,a:3,'1':{}}", "{\"1\":{},a:3,ab:2}"},
		{"[TRUE,false,-128b,0b]", "[1b,0b,-128b,0b]"},
		{"[1.,.5,+1.5e3,1d,007.0,-0.0,1.0E7d]",
		 "[1.0d,0.5d,1500.0d,1.0d,7.0d,-0.0d,1.0E7d]"},
		{"[3.4028235E38f,1.4E-45F,1e-99f]", "[3.4028235E38f,1.0E-45f,0.0f]"},
		{"-9223372036854775808l", "-9223372036854775808L"},
		{"[I; -1, 2,]", "[I;-1,2]"},
		{"[B;]", "[B;]"},
		{"[B,I,a.b-c]", "[\"B\",\"I\",\"a.b-c\"]"},
		{"'\"it\\'s\"'", "'\"it\\'s\"'"},
		{"\"\x01\n§\"", "\"\\x01\\n§\""},
		{"", NULL},
		{"{a}", NULL},
		{"{:1}", NULL},
		{"{a:}", NULL},
		{"{a:1,,}", NULL},
		{"[,]", NULL},
		{"{a:{b:[1", NULL},
		{"\"a", NULL},
		{"\"a\\", NULL},
		{"1 2", NULL},
		{"[I;1L]", NULL},
		{"[I;1.0]", NULL},
		{"[X;1]", NULL},
		{"\"\xff\"", NULL},
		{"\"\\q\"", NULL},
		{"\"\\U00110000\"", NULL},
		{"bool(\"a\")", NULL},
		{"uuid(\"1-2\")", NULL},
		{"f(1)", NULL},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		for (int grammar = SNBT_RECORDED; grammar <= SNBT_LEGACY; grammar++)
			assert_reads(cases[i][0], grammar, cases[i][1]);
}

Test(snbt, where_the_grammars_part)
{
	/* The text, then what it is when recorded, modern and legacy. */
	static const char *const cases[][4] = {
		{"300b", "\"300b\"", NULL, "\"300b\""},
		{"007", "\"007\"", NULL, "\"007\""},
		{"3.3s", "\"3.3s\"", NULL, "\"3.3s\""},
		{"2147483648", "\"2147483648\"", NULL, "\"2147483648\""},
		{"18446744073709551617L", "\"18446744073709551617L\"", NULL,
		 "\"18446744073709551617L\""},
		{"1_", "\"1_\"", NULL, "\"1_\""},
		{"-0x1", "\"-0x1\"", NULL, "\"-0x1\""},
		{"1e39f", "\"1e39f\"", NULL, "Infinityf"},
		{"1e5", "100000.0d", "100000.0d", "\"1e5\""},
		{"0x1b", "27", "27", "\"0x1b\""},
		{"0xFFFFFFFF", "-1", "-1", "\"0xFFFFFFFF\""},
		{"-0x10ss", "-16s", "-16s", "\"-0x10ss\""},
		{"0b101b", "5b", "5b", "\"0b101b\""},
		{"240ub", "-16b", "-16b", "\"240ub\""},
		{"1_0i", "10", "10", "\"1_0i\""},
		{"1_0.2_5f", "10.25f", "10.25f", "\"1_0.2_5f\""},
		{"NaNd", "NaNd", "\"NaNd\"", "\"NaNd\""},
		{"-Infinityf", "-Infinityf", NULL, "\"-Infinityf\""},
		{"[1,a]", "[1,\"a\"]", "[1,\"a\"]", NULL},
		{"[L;1b,4294967296]", "[L;1L,4294967296L]", "[L;1L,4294967296L]", NULL},
		{"[B;1,0xFF]", "[B;1B,-1B]", "[B;1B,-1B]", NULL},
		{"{'':1}", "{\"\":1}", NULL, NULL},
		{"'\\N{OX}\\N{greek small letter pi}\\N{HANGUL SYLLABLE GA}'", "\"🐂π가\"",
		 "\"🐂π가\"", NULL},
		{"'\\N{NULL}\\N{CHARACTER TABULATION}'", "\"\\x00\\t\"", "\"\\x00\\t\"", NULL},
		{"bool(0.5)", "1b", "1b", NULL},
		{"uuid('ffffffff-0-2-0-300000004')", "[I;-1,2,3,4]", "[I;-1,2,3,4]", NULL},
		{"'\\s\\x00\\xe9\\ud83d\\ude00'", "\" \\x00é😀\"", "\" \\x00é😀\"", NULL},
		{"'\\N{snowman}\\N{DIGIT TWO}\\N{Latin Small Letter Q}'", "\"☃2q\"", "\"☃2q\"",
		 NULL},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		for (int grammar = SNBT_RECORDED; grammar <= SNBT_LEGACY; grammar++)
			assert_reads(cases[i][0], grammar, cases[i][1 + grammar]);
}

Test(snbt, errors_name_the_column_in_characters)
{
	g_autoptr(GError) error = NULL;

	cr_assert_null(snbt_parse("{a:'é' b:1}", SNBT_MODERN, &error));
	cr_assert_str_eq(error->message, "expected ',' or '}' at column 8");
	g_clear_error(&error);
	cr_assert_null(snbt_parse("'\\N{CREEPER}'", SNBT_MODERN, &error));
	assert_contains(error->message, "no character named \"CREEPER\"");
}

Test(snbt, reading_stops_right_after_the_tag)
{
	const char *cursor = "word next";
	g_autoptr(nbt_t) word = snbt_read(&cursor, SNBT_MODERN, NULL);
	g_autoptr(nbt_t) nul = snbt_parse_sized("'a\0b'", 5, SNBT_RECORDED, NULL);

	assert_tree(word, "\"word\"");
	cr_assert_str_eq(cursor, " next");
	assert_tree(nul, "\"a\\x00b\"");
}

Test(snbt, depth_is_limited)
{
	static const char *const brackets[][2] = {{"[", "]"}, {"{a:", "}"}, {"bool(", ")"}};
	static const size_t depths[] = {NBT_DEPTH_LIMIT, NBT_DEPTH_LIMIT + 1, 200000};

	for (size_t i = 0; i < G_N_ELEMENTS(brackets); i++) {
		for (size_t j = 0; j < G_N_ELEMENTS(depths); j++) {
			g_autofree char *text =
				tree_nested(brackets[i][0], "1", brackets[i][1], depths[j]);
			g_autoptr(GError) error = NULL;
			g_autoptr(nbt_t) tag = snbt_parse(text, SNBT_RECORDED, &error);

			cr_assert(j == 0 ? tag != NULL : error_is(error, ERROR_LIMIT));
		}
	}
}

static void assert_rounds_as_libc(const char *digits)
{
	g_autofree char *suffixed = g_strconcat(digits, "f", NULL);
	g_autoptr(nbt_t) single = tree_from(suffixed);
	g_autoptr(nbt_t) real = tree_from(digits);

	cr_assert(single->real == strtof(digits, NULL) && real->real == strtod(digits, NULL), "%s",
		  digits);
}

Test(snbt, numbers_are_rounded_once)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	assert_rounds_as_libc("1.00000005960464477539062500000000000000000000000000000000000001");
	for (int i = 0; i < 3000; i++) {
		float low = (float)g_rand_double_range(random, 0, 1000);
		double tie = ((double)low + nextafterf(low, INFINITY)) / 2;
		g_autofree char *digits = g_strdup_printf("%.*e", i % 20, tie);

		assert_rounds_as_libc(digits);
	}
}

Test(snbt, random_trees_read_back_in_both_styles)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);

	for (int i = 0; i < 2000; i++) {
		g_autoptr(nbt_t) tag = tree_random_compound(random, 3);
		g_autofree char *unsendable = nbt_find_unsendable(tag);
		g_autoptr(GString) text = g_string_new(NULL);
		g_autoptr(nbt_t) read = NULL, sent = NULL;
		bool plain = true;

		snbt_append(text, tag, i % 2 ? SNBT_AS_GAME : SNBT_AS_MOD);
		for (size_t at = 0; at < text->len; at++)
			plain &= !g_ascii_iscntrl(text->str[at]);
		cr_assert(plain && g_utf8_validate(text->str, -1, NULL));
		read = tree_from(text->str);
		cr_assert(nbt_equal(tag, read), "%s", text->str);
		sent = snbt_parse(text->str, SNBT_MODERN, NULL);
		cr_assert_eq(nbt_equal(tag, sent), !unsendable, "%s", text->str);
	}
}

Test(snbt, damaged_text_gives_a_tag_or_an_error)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(3);

	for (int i = 0; i < 3000; i++) {
		g_autoptr(nbt_t) tag = tree_random_compound(random, 3), read = NULL;
		g_autofree char *text = snbt_print(tag);
		g_autoptr(GError) error = NULL;

		text[g_rand_int(random) % strlen(text)] = (char)g_rand_int_range(random, 0, 140);
		read = snbt_parse(text, i % 3, &error);
		cr_assert(read ? !error : strstr(error->message, " at column ") != NULL);
	}
}

Test(snbt, long_decimals_round_as_the_c_library_does)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(7);
	g_autoptr(GString) text = g_string_new(NULL);

	for (int round = 0; round < 50000; round++) {
		uint64_t bits = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
		bool single = round % 3 == 0;
		g_autoptr(nbt_t) tag = NULL;

		g_string_printf(text, "%" G_GUINT64_FORMAT,
				bits >> g_rand_int_range(random, 0, 16));
		if (round % 2) /* many of these lie just between two doubles */
			g_string_append(text, round % 4 == 1 ? ".0" : ".5");
		else
			g_string_insert_c(text, g_rand_int_range(random, 1, (int)text->len), '.');
		tag = tree_from(g_string_append_c(text, single ? 'f' : 'd')->str);
		if (tag->real != (single ? strtof(text->str, NULL) : strtod(text->str, NULL)))
			cr_assert_fail("%s", text->str);
	}
}
