#include "tests/support/forks.h"

SCRATCH_SUITE(validate);

#define ENTITIES "a/entities.jsonl"
#define META "a/meta.json"
#define SECOND_UUID "\"00000002-0000-4000-8000-000000000002\""

/* One change to a herd of three, and its issues as "code:line", with "!" if it stops a restore. */
static const struct {
	const char *file, *old, *replacement, *issues;
} changes[] = {
	{ENTITIES, "\n", "\n{\"order\":\n", "bad_json:2!"},
	{ENTITIES, "\n", "\n{} {}\n", "bad_json:2!"},
	{ENTITIES, "\n", "\n{\"x\":\"\xff\"}\n", "bad_json:2!"},
	{ENTITIES, "\n", "\n\n[]\nnull\n7\n", "bad_record:3! bad_record:4! bad_record:5!"},
	{ENTITIES, "\n", "\r\n \t\r\n\n", ""},
	{ENTITIES, "{", "\xef\xbb\xbf{", ""},
	{ENTITIES, "\"order\":1,", "", "order_missing:0 missing_field:2"},
	{ENTITIES, "\"order\":1", "\"order\":1.0", "order_missing:0 order_type:2"},
	{ENTITIES, "\"order\":1", "\"order\":true", "order_missing:0 order_type:2"},
	{ENTITIES, "\"order\":1", "\"order\":-1", "order_missing:0 order_mismatch:2"},
	{ENTITIES, "\"order\":0", "\"order\":2",
	 "order_missing:0 order_mismatch:1 order_duplicate:3"},
	{ENTITIES, "\"uuid\"", "\"id\"", "order_hash:0 missing_field:1"},
	{ENTITIES, "\"uuid\"", "\"uuid\\u0000x\"", "order_hash:0 missing_field:1"},
	{ENTITIES, "\"uuid\"", "\"\\u0075uid\"", ""},
	{ENTITIES, SECOND_UUID, "\"\"", "order_hash:0 bad_field:2"},
	{ENTITIES, SECOND_UUID, "2", "order_hash:0 bad_field:2"},
	{ENTITIES, "0002\"", "0002\\u0000\"", "order_hash:0"},
	{ENTITIES, SECOND_UUID, "\"00000001-0000-4000-8000-000000000001\"",
	 "order_hash:0 uuid_duplicate:2"},
	{ENTITIES, "\"type\"", "\"kind\"", "missing_field:1!"},
	{ENTITIES, "minecraft:pig", "pig", ""},
	{ENTITIES, "minecraft:pig", "minecraft:pig 0 0 0", "bad_field:1!"},
	{ENTITIES, "minecraft:pig", "minecraft:pig\\u0000", "bad_field:1!"},
	{ENTITIES, "minecraft:pig", "", "bad_field:1!"},
	{ENTITIES, "\"pos\"", "\"at\"", "missing_field:1!"},
	{ENTITIES, "[1.5,", "[", "bad_field:1!"},
	{ENTITIES, "[1.5,", "[NaN,", "bad_field:1!"},
	{ENTITIES, "[1.5,", "[1e999,", "bad_field:1!"},
	{ENTITIES, "[1.5,", "[\"1.5\",", "bad_field:1!"},
	{ENTITIES, "\"vel\"", "\"speed\"", ""},
	{ENTITIES, "\"vel\":[", "\"vel\":[0,", "bad_field:1"},
	{ENTITIES, "\"nbt\"", "\"tags\"", "missing_field:1"},
	{ENTITIES, "\"nbt\"", "\"nbt\":{},\"tags\"", "bad_field:1"},
	{META, "\"protocol\":1,", "", "meta_missing:0"},
	{META, "\"protocol\":1", "\"protocol\":\"1\"", "meta_protocol:0"},
	{META, "\"entities\":3", "\"entities\":\"3\"", "meta_missing:0"},
	{META, "\"entities\":3", "\"entities\":-1", "entity_count:0"},
	{META, "\"orderHash\"", "\"hash\"", "order_hash_format:0"},
	{META, "\"}", "\\u0000\"}", "order_hash_format:0"},
	{META, "\"orderHash\"", "\"orderHash\":\"0123456789abcdef\",\"x\"", "order_hash:0"},
};

static char *summary(const char *dir)
{
	g_autoptr(fork_t) fork = forks_load(dir);
	GString *out = g_string_new(NULL);

	for (size_t i = 0; i < fork->issue_count; i++)
		g_string_append_printf(out, "%s%s:%u%s", i ? " " : "",
				       issue_name(fork->issues[i].code), fork->issues[i].line,
				       fork->issues[i].stops_restore ? "!" : "");
	return g_string_free(out, FALSE);
}

Test(validate, each_change_gives_exactly_its_issues)
{
	for (size_t i = 0; i < G_N_ELEMENTS(changes); i++) {
		g_autofree char *found = NULL;

		forks_write_herd("a", 3);
		forks_edit(changes[i].file, changes[i].old, changes[i].replacement);
		found = summary("a");
		cr_expect_str_eq(found, changes[i].issues, "%s to %s: %s", changes[i].old,
				 changes[i].replacement, found);
	}
}

Test(validate, an_order_out_of_range_can_repeat)
{
	g_autofree char *found = NULL;

	forks_write_herd("a", 2);
	forks_edit(ENTITIES, "\"order\":0", "\"order\":9");
	forks_edit(ENTITIES, "\"order\":1", "\"order\":9");
	found = summary("a");
	cr_assert_str_eq(found,
			 "order_missing:0 order_mismatch:1 order_mismatch:2 order_duplicate:2");
}

static char *summary_with_depth(size_t depth)
{
	g_autofree char *open = g_strnfill(depth - 1, '[');
	g_autofree char *close = g_strnfill(depth - 1, ']');
	g_autofree char *start = g_strconcat("{\"x\":", open, "1", close, ",", NULL);

	forks_write_herd("a", 1);
	forks_edit(ENTITIES, "{", start);
	return summary("a");
}

Test(validate, nesting_ends_at_64)
{
	g_autofree char *within = summary_with_depth(64);
	g_autofree char *past = summary_with_depth(65);

	cr_assert_str_empty(within);
	assert_contains(past, "bad_json:1!");
}

Test(validate, lone_carriage_returns_are_named)
{
	g_autoptr(fork_t) fork = NULL;

	forks_write_herd("a", 2);
	forks_edit(ENTITIES, "\n", "\r");
	fork = forks_load("a");
	assert_contains(fork->issues[fork->issue_count - 1].message, "carriage return");
}
