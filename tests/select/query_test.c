#include "select/query.h"

#include "tests/support/forks.h"

SCRATCH_SUITE(query);

static const struct test_entity farm[] = {
	{1,
	 "minecraft:cow",
	 {0.5, 64, 0.5},
	 .tags = "CustomName:\"Bess\",Tags:[\"a\",\"b\"],Rotation:[179f,0f]"},
	{2,
	 "cow",
	 {2, 64, 0},
	 .tags = "CustomName:'{\"text\":\"Be\",\"extra\":[\"ss\"]}',Tags:[\"a\"],Rotation:[0f,"
		 "45f]"},
	{3,
	 "minecraft:pig",
	 {-3, 0, 4},
	 .tags = "CustomName:{text:\"Bess\",bold:1b},Rotation:[-535f,0f]"},
	{4,
	 "mod:cow",
	 {1.99, 65, 0},
	 .tags = "CustomName:'\"Sir Loin\"',Items:[{id:\"x\",count:2}],Rotation:[90f,0f]"},
};

/* The indexes, or else the error. */
static void assert_finds(const struct fork *fork, const char *text, const char *expected)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(query_t) query = query_new(text, &error);
	g_autoptr(GArray) indexes = query ? query_list(query, fork, NULL, &error) : NULL;
	g_autoptr(GString) got = g_string_new(NULL);

	if (!indexes) {
		cr_assert(g_ascii_isalpha(*expected), "%s: %s", text, error->message);
		assert_contains(error->message, expected);
		return;
	}
	for (guint i = 0; i < indexes->len; i++)
		g_string_append_printf(got, i ? " %u" : "%u", g_array_index(indexes, uint32_t, i));
	cr_assert_str_eq(got->str, expected, "%s gave %s", text, got->str);
}

static struct fork *load_farm(void)
{
	forks_write("a", farm, G_N_ELEMENTS(farm));
	return forks_load("a");
}

Test(query, over_a_fork)
{
	static const char *const cases[][2] = {
		{"@e[type=cow]", "0 1"},
		{"@e[type=!minecraft:cow,type=!pig]", "3"},
		{"@e[name=Bess]", "0 1 2"},
		{"@e[name=\"Sir Loin\"]", "3"},
		{"@e[name=!Bess]", "3"},
		{"@e[tag=a,tag=!b]", "1"},
		{"@e[tag=]", "2 3"},
		{"@e[tag=!]", "0 1"},
		{"@e[nbt={Items:[{count:2}]}]", "3"},
		{"@e[nbt={Items:[{count:2b}]}]", ""},
		{"@e[distance=5]", "2"},
		{"@e[y=64,dx=1,dy=1]", "0 3"},
		{"@e[y_rotation=170..-170]", "0 2"},
		{"@e[x_rotation=10..90]", "1"},
		{"@e[x=2,y=64,sort=nearest,limit=3]", "1 3 0"},
		{"@n", "2"},
		{"sir loin", "3"},
		{"#2", "2"},
		{"#4", ""},
		{"@e[scores={}]", "a fork does not record 'scores'"},
		{"@e[team=a]", "record 'team'"},
		{"@e[level=1]", "record 'level'"},
		{"@e[predicate=a]", "record 'predicate'"},
		{"@e[type=!#raiders]", "type tags such as #minecraft:raiders"},
		{"@s", "no entity is @s"},
	};
	g_autoptr(fork_t) fork = load_farm();

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_finds(fork, cases[i][0], cases[i][1]);
}

Test(query, a_type_is_taken_as_spelled)
{
	g_autoptr(fork_t) fork = load_farm();
	g_autoptr(query_t) query = query_for_type("cow");
	g_autofree bool *found = query_run(query, fork, NULL, NULL);

	cr_assert(!found[0] && found[1] && !found[2] && !found[3]);
	cr_assert_str_eq(query_text(query), "@e[type=cow]");
	cr_assert_not(query_matches_text(query, "@e[type=cow]", NULL));
}

Test(query, malformed_nbt_is_reported_only_where_it_matters)
{
	g_autofree struct test_entity *herd = herd_new(5000);
	g_autoptr(fork_t) fork = NULL;

	herd[1000].tags = herd[2040].tags = "Tags:[\"t\"]";
	herd[2050].tags = "Tags:[";
	forks_write("a", herd, 5000);
	fork = forks_load("a");
	assert_finds(fork, "@e[tag=t]", "entities.jsonl: line 2051: malformed nbt");
	assert_finds(fork, "@e[tag=t,limit=2]", "1000 2040");
	assert_finds(fork, "@e[tag=t,distance=..1500]", "1000");
	assert_finds(fork, "@e[sort=furthest,limit=2]", "4999 4998");
}
