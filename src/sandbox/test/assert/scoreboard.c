/* Assertions on scores, objectives, teams and boss bars. */
#include "sandbox/test/assert/family.h"

static struct nbt *get_score(struct lookup *lookup)
{
	const char *target = fields_string(lookup->fields, "target*", NULL);
	const char *name = fields_string(lookup->fields, "objective*", NULL);
	const struct objective *objective;
	const struct score *score;
	const char *note = "";

	if (target && *target == '@')
		fields_fail(lookup->fields, "target",
			    "expected a name or a UUID, found a selector");
	if (!target || !name)
		return NULL;
	if (lookup->scope->watch)
		*lookup->scope->watch = watch_score(target, name);
	objective = objective_find(lookup->world, name);
	score = objective ? score_find(objective, target) : NULL;
	if (!score) {
		g_autofree char *warning = g_strdup_printf(
			"the score of %s in %s was never set, and counts as 0", target, name);

		note = objective ? " (unset)" : " (no such objective)";
		fields_remark(lookup->fields, warning);
	}
	lookup->label = g_strdup_printf("%s in %s%s", target, name, note);
	return score ? nbt_new_integer(NBT_INT, score->value) : NULL;
}

static const char *const render_types[] = {"integer", "hearts", NULL};

static const struct shape objective_shape = {
	.rules = RULES({.key = "criteria"}, {.key = "displayName"},
		       {.key = "renderType", .kind = AS_CHOICE, .choices = render_types},
		       {.key = "displayAutoUpdate", .kind = AS_BOOL}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *get_objective(struct lookup *lookup)
{
	const char *name = lookup_name(lookup, "name*");
	const struct objective *objective = name ? objective_find(lookup->world, name) : NULL;

	return objective ? nbt_of_objective(objective) : NULL;
}

static const struct shape display_shape = {
	.rules = RULES({.key = "objective", .field = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *get_display(struct lookup *lookup)
{
	const char *slot = display_slots[fields_choice(lookup->fields, "slot*", display_slots, 0)];
	const struct objective *objective = display_get(lookup->world, slot);

	lookup->label = g_strdup(slot);
	return objective ? nbt_new_string(objective->name) : NULL;
}

static const struct shape option_shape = {
	.rules = RULES({.key = "name*", .op = OP_KEY},
		       {.key = "equals*", .kind = AS_TEXT, .field = ITSELF}),
};

static const struct shape team_shape = {
	.rules = RULES(
		{.key = "displayName"}, {.key = "member", .op = OP_HAS, .field = "members"},
		{.key = "memberCount", .kind = AS_COUNT, .op = OP_SIZE, .field = "members"},
		{.key = "option", .op = OP_NESTED, .field = "options", .shape = &option_shape},
		RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *get_team(struct lookup *lookup)
{
	const char *name = lookup_name(lookup, "name*");
	const struct team *team = name ? team_find(lookup->world, name) : NULL;

	return team ? nbt_of_team(lookup->world, team) : NULL;
}

static const struct shape bossbar_shape = {
	.rules = RULES({.key = "name"}, {.key = "value", .kind = AS_INTEGER},
		       {.key = "max", .kind = AS_INTEGER}, {.key = "color"}, {.key = "style"},
		       {.key = "visible", .kind = AS_BOOL},
		       {.key = "player", .op = OP_HAS, .field = "players"}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *get_bossbar(struct lookup *lookup)
{
	const char *id = lookup_id(lookup, "id*");
	const struct bossbar *bossbar = id ? bossbar_find(lookup->world, id) : NULL;

	return bossbar ? nbt_of_bossbar(bossbar) : NULL;
}

const struct family scoreboard_families[] = {
	{.name = "score", .get = get_score, .shape = &range_shape},
	{.name = "scoreboardObjective", .get = get_objective, .shape = &objective_shape},
	{.name = "scoreboardDisplay", .get = get_display, .shape = &display_shape},
	{.name = "team", .get = get_team, .shape = &team_shape},
	{.name = "bossbar", .get = get_bossbar, .shape = &bossbar_shape},
	{0},
};
