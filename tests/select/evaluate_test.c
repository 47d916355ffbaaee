#include "select/evaluate.h"

#include "tests/support/scratch.h"

struct being {
	const char *name, *type, *dimension, *team;
	double pos[3];
	int32_t kills; /* 0 if it has no score */
	unsigned nbt_reads;
};

static struct being *being(void *entity)
{
	return entity;
}

static const char *get_type(void *entity)
{
	return being(entity)->type;
}

static struct uuid get_uuid(void *entity)
{
	return (struct uuid){.low = (uint64_t)being(entity)->pos[0]};
}

static const char *get_dimension(void *entity)
{
	return being(entity)->dimension ?: "minecraft:overworld";
}

static const double *get_position(void *entity, GError **error)
{
	(void)error;
	return being(entity)->pos;
}

static const struct nbt *get_nbt(void *entity, struct nbt **made, G_GNUC_UNUSED void *data,
				 GError **error)
{
	being(entity)->nbt_reads++;
	*made = snbt_parse("{a:1}", SNBT_MODERN, error);
	return *made;
}

static const char *get_team(void *entity, void *data)
{
	(void)data;
	return being(entity)->team;
}

static bool get_score(void *entity, const char *objective, int32_t *value, void *data)
{
	(void)data;
	*value = being(entity)->kills;
	return *value && g_str_equal(objective, "kills");
}

static const char *get_name(void *entity)
{
	return being(entity)->name;
}

static const char *get_gamemode(void *entity)
{
	return being(entity)->team ? "survival" : "creative";
}

static bool get_advancement(void *entity, const char *id, const char *criterion, bool *done,
			    void *data)
{
	(void)data;
	*done = criterion || being(entity)->kills;
	return g_str_equal(id, "minecraft:hunt");
}

static uint32_t draw_last(uint32_t bound, void *data)
{
	(void)data;
	return bound - 1;
}

static const struct entity_ops ops = {
	.type = get_type,
	.uuid = get_uuid,
	.dimension = get_dimension,
	.position = get_position,
	.nbt = get_nbt,
	.team = get_team,
	.score = get_score,
	.player_name = get_name,
	.gamemode = get_gamemode,
	.advancement = get_advancement,
};

/* `expected` has the first letters of the names. The source is Bess, at 10 0 0. */
static void assert_selects(const char *text, const char *expected, unsigned nbt_reads)
{
	struct being all[] = {
		{.name = "Alex", .type = "player", .pos = {1}, .team = "red", .kills = 3},
		{.name = "Bess", .type = "cow", .pos = {10}, .team = "blue", .kills = 7},
		{.name = "Cleo", .type = "minecraft:player", .pos = {8}},
		{.name = "Dora", .type = "cow", .pos = {11}, .dimension = "minecraft:the_end"},
	};
	void *entities[] = {&all[0], &all[1], &all[2], &all[3]};
	struct selector_scope scope = {.ops = &ops,
				       .origin = {10},
				       .dimension = "minecraft:overworld",
				       .self = &all[1],
				       .random = draw_last};
	g_autoptr(selector_t) selector = selector_parse(text, SNBT_MODERN, NULL);
	g_autoptr(GPtrArray) found = selector_select(selector, &scope, entities, 4, NULL);
	char letters[5] = "";

	for (guint i = 0; i < found->len; i++)
		letters[i] = being(found->pdata[i])->name[0];
	cr_assert_str_eq(letters, expected, "%s gave %s", text, letters);
	cr_assert_eq(all[0].nbt_reads + all[1].nbt_reads + all[2].nbt_reads + all[3].nbt_reads,
		     nbt_reads, "%s", text);
}

Test(evaluate, a_world_answers_every_kind_of_selector)
{
	static const char *const cases[][2] = {
		{"@e", "ABCD"},
		{"@a", "AC"},
		{"@p", "C"},
		{"@p[x=0]", "A"},
		{"@r", "C"},
		{"@n", "B"},
		{"@s", "B"},
		{"@s[type=!cow]", ""},
		{"alex", "A"},
		{"Bess", ""},
		{"0-0-0-0-b", "D"},
		{"@e[sort=furthest]", "ACDB"},
		{"@e[sort=random,limit=2]", "DA"},
		{"@e[distance=..2]", "BC"},
		{"@e[dx=-2]", "BC"},
		{"@e[team=]", "CD"},
		{"@e[team=!,team=!red]", "B"},
		{"@e[scores={kills=..5}]", "A"},
		{"@e[scores={kills=3,kills=7}]", "B"},
		{"@e[gamemode=!creative]", "A"},
		{"@e[advancements={hunt=false}]", "C"},
		{"@e[advancements={hunt={cow=true}}]", "AC"},
		{"@e[advancements={other=false}]", ""},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
		assert_selects(cases[i][0], cases[i][1], 0);
}

Test(evaluate, nbt_is_fetched_last_and_once)
{
	assert_selects("@e[nbt={a:1},nbt=!{a:2},type=cow]", "BD", 2);
	assert_selects("@e[nbt={a:1},limit=1]", "A", 1);
}
