#include "nbt/match.h"
#include "nbt/snbt.h"
#include "tests/nbt/trees.h"

Test(nbt_match, json_matches_by_value)
{
	static const struct {
		const char *snbt, *json;
		bool subset, whole;
	} cases[] = {
		{"{a:1b,b:0.1f}", "{\"b\":0.1,\"a\":true}", true, true},
		{"{a:1b,b:2}", "{\"a\":1.0}", true, false},
		{"{a:[I;1,2]}", "{\"a\":[2,1]}", true, false},
		{"{a:[1]}", "{\"a\":[]}", false, false},
		{"{a:0}", "{\"a\":null}", false, false},
		{"{a:9007199254740993L}", "{\"a\":9007199254740992}", false, false},
		{"{a:x}", "{\"a\":\"x\\u0000y\"}", false, false},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(nbt_t) tag = snbt_parse(cases[i].snbt, SNBT_MODERN, NULL);
		g_autoptr(json_object) json = json_tokener_parse(cases[i].json);
		struct json_match subset = {.whole = false}, whole = {.whole = true};

		cr_assert(tag && json);
		cr_expect_eq(nbt_matches_json(tag, NULL, json, subset), cases[i].subset, "%zu", i);
		cr_expect_eq(nbt_matches_json(tag, NULL, json, whole), cases[i].whole, "%zu", i);
	}
}
