/* Assertions on scores, objectives, teams and boss bars. */
#include "sandbox/test/assert/family.h"

static struct nbt *look_score(struct inquiry *inquiry)
{
	const char *target = fields_string(inquiry->fields, "target*", NULL);
	const char *name = fields_string(inquiry->fields, "objective*", NULL);
	const struct objective *objective;
	const struct score *score;

	if (target && *target == '@')
		fields_fail(inquiry->fields, "target",
			    "expected a name or a UUID, found a selector");
	if (!target || !name)
		return NULL;
	objective = objective_find(inquiry->world, name);
	score = objective ? score_find(objective, target) : NULL;
	inquiry->subject = g_strdup_printf("%s in %s%s", target, name,
					   score       ? ""
					   : objective ? " (unset)"
						       : " (no such objective)");
	return score ? nbt_new_integer(NBT_INT, score->value) : NULL;
}

static const char *const render_types[] = {"integer", "hearts", NULL};

static const struct shape objective_shape = {
	.rules = RULES({.key = "criteria"}, {.key = "displayName"},
		       {.key = "renderType", .kind = AS_CHOICE, .choices = render_types},
		       {.key = "displayAutoUpdate", .kind = AS_BOOL}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *look_objective(struct inquiry *inquiry)
{
	const char *name = inquiry_name(inquiry, "name*");
	const struct objective *objective = name ? objective_find(inquiry->world, name) : NULL;

	return objective ? facts_of_objective(objective) : NULL;
}

static const struct shape display_shape = {
	.rules = RULES({.key = "objective", .fact = ITSELF}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *look_display(struct inquiry *inquiry)
{
	const char *slot = display_slots[fields_choice(inquiry->fields, "slot*", display_slots, 0)];
	const struct objective *objective = display_get(inquiry->world, slot);

	inquiry->subject = g_strdup(slot);
	return objective ? nbt_new_string(objective->name) : NULL;
}

static const struct shape option_shape = {
	.rules = RULES({.key = "name*", .op = OP_KEY},
		       {.key = "equals*", .kind = AS_TEXT, .fact = ITSELF}),
};

static const struct shape team_shape = {
	.rules =
		RULES({.key = "displayName"}, {.key = "member", .op = OP_HAS, .fact = "members"},
		      {.key = "memberCount", .kind = AS_COUNT, .op = OP_SIZE, .fact = "members"},
		      {.key = "option", .op = OP_NESTED, .fact = "options", .shape = &option_shape},
		      RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *look_team(struct inquiry *inquiry)
{
	const char *name = inquiry_name(inquiry, "name*");
	const struct team *team = name ? team_find(inquiry->world, name) : NULL;

	return team ? facts_of_team(inquiry->world, team) : NULL;
}

static const struct shape bossbar_shape = {
	.rules = RULES({.key = "name"}, {.key = "value", .kind = AS_INTEGER},
		       {.key = "max", .kind = AS_INTEGER}, {.key = "color"}, {.key = "style"},
		       {.key = "visible", .kind = AS_BOOL},
		       {.key = "player", .op = OP_HAS, .fact = "players"}, RULE_EXISTS),
	.implies_exists = true,
};

static struct nbt *look_bossbar(struct inquiry *inquiry)
{
	const char *id = inquiry_id(inquiry, "id*");
	const struct bossbar *bossbar = id ? bossbar_find(inquiry->world, id) : NULL;

	return bossbar ? facts_of_bossbar(bossbar) : NULL;
}

const struct family board_families[] = {
	{.name = "score", .look = look_score, .shape = &range_shape},
	{.name = "scoreboardObjective", .look = look_objective, .shape = &objective_shape},
	{.name = "scoreboardDisplay", .look = look_display, .shape = &display_shape},
	{.name = "team", .look = look_team, .shape = &team_shape},
	{.name = "bossbar", .look = look_bossbar, .shape = &bossbar_shape},
	{0},
};
