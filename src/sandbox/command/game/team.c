/* `team` manages teams, their members and their options. */
#include "sandbox/command/render_text.h"
#include "sandbox/command/reply.h"
#include "sandbox/command/selection.h"

/* Returns the team that the command names, or NULL after a soft failure. */
static struct team *find(struct call *call)
{
	const char *name = call_text(call, "team");
	struct team *team = team_find(call->world, name);

	if (!team)
		(void)call_fail(call, "Unknown team '%s'", name);
	return team;
}

static bool add(struct call *call, GError **error)
{
	const char *name = call_text(call, "team");
	char *shown;

	if (team_find(call->world, name))
		return call_fail(call, "A team already exists by that name");
	if (!render_plain(call, "name", name, &shown, error))
		return false;
	if (!shown)
		return true;

	struct team *team = team_add(call->world, name);

	g_free(team->display_name);
	team->display_name = shown;
	return call_succeed(call, scoreboard_team_count(call->world), "Created team [%s]", shown);
}

static bool remove_one(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct team *team = find(call);

	if (!team)
		return true;

	g_autofree char *shown = g_strdup(team->display_name);

	team_remove(call->world, team);
	return call_succeed(call, scoreboard_team_count(call->world), "Removed team [%s]", shown);
}

static bool empty(struct call *call, G_GNUC_UNUSED GError **error)
{
	struct team *team = find(call);

	if (!team)
		return true;

	int32_t count = (int32_t)team->member_count;

	if (!count)
		return call_fail(call, "Nothing changed. That team is already empty");
	team_empty(call->world, team);
	return call_succeed(call, count, "Removed %d member(s) from team [%s]", count,
			    team->display_name);
}

/* This also runs `team leave`, which names no team. */
static bool join(struct call *call, GError **error)
{
	struct team *team = NULL;

	if (call_arg(call, "team") && !(team = find(call)))
		return true;

	g_autoptr(GPtrArray) members = call_holders(call, "members", error);

	if (!members || !members->len)
		return members;
	for (guint i = 0; i < members->len; i++)
		team_join(call->world, members->pdata[i], team);

	g_autofree char *who = members->len == 1 ? g_strdup(members->pdata[0])
						 : g_strdup_printf("%u members", members->len);

	if (!team)
		return call_succeed(call, members->len, "Removed %s from any team", who);
	return call_succeed(call, members->len, "Added %s to team [%s]", who, team->display_name);
}

static bool list_teams(struct call *call, G_GNUC_UNUSED GError **error)
{
	g_autoptr(GPtrArray) all = scoreboard_teams(call->world);
	g_autoptr(GString) names = g_string_new(NULL);

	if (!all->len)
		return call_succeed(call, 0, "There are no teams");
	for (guint i = 0; i < all->len; i++)
		reply_list_add(names, ((const struct team *)all->pdata[i])->display_name);
	return call_succeed(call, all->len, "There are %u team(s): %s", all->len, names->str);
}

static bool list_members(struct call *call, G_GNUC_UNUSED GError **error)
{
	const struct team *team = find(call);

	if (!team)
		return true;
	if (!team->member_count)
		return call_succeed(call, 0, "There are no members on team [%s]",
				    team->display_name);

	g_autoptr(GPtrArray) members = team_members(call->world, team);
	g_autofree char *names = reply_list_join(members);

	return call_succeed(call, members->len, "Team [%s] has %u member(s): %s",
			    team->display_name, members->len, names);
}

static bool set_name(struct call *call, GError **error)
{
	struct team *team = find(call);
	g_autofree char *shown = NULL;

	if (team && !render_plain(call, "name", NULL, &shown, error))
		return false;
	if (!team || !shown)
		return true;
	if (g_str_equal(shown, team->display_name))
		return call_fail(call, "Nothing changed. That team already has that name");
	g_free(team->display_name);
	team->display_name = g_steal_pointer(&shown);
	return call_succeed(call, 0, "Updated the name of team [%s]", team->display_name);
}

static bool set_affix(struct call *call, GError **error)
{
	struct team *team = find(call);
	const char *option = call_text(call, "option");
	char *text = NULL;

	if (team && !render_plain(call, "value", NULL, &text, error))
		return false;
	if (!team || !text)
		return true;
	g_hash_table_insert(team->options, g_strdup(option), text);
	return call_succeed(call, 1, "Team %s set to %s", option, text);
}

enum option {
	COLOR,
	FRIENDLY_FIRE,
	SEE_INVISIBLES,
	NAMETAGS,
	DEATH_MESSAGES,
	COLLISIONS,
};

static const struct {
	const char *name, *initial, *label;
} options[] = {
	[COLOR] = {"color", "reset", "Color"},
	[FRIENDLY_FIRE] = {"friendlyFire", "true", "Friendly fire"},
	[SEE_INVISIBLES] = {"seeFriendlyInvisibles", "true", "Seeing invisible teammates"},
	[NAMETAGS] = {"nametagVisibility", "always", "Nametag visibility"},
	[DEATH_MESSAGES] = {"deathMessageVisibility", "always", "Death message visibility"},
	[COLLISIONS] = {"collisionRule", "always", "Collision rule"},
};

static bool set_option(struct call *call, GError **error)
{
	const char *name = options[call->variant].name, *label = options[call->variant].label;
	const char *value = call_text(call, "value");

	if (call->variant == COLOR && !g_strv_contains(color_names, value) &&
	    !g_str_equal(value, "reset"))
		return fail(error, ERROR_INPUT, "unknown color '%s'", value);

	struct team *team = find(call);

	if (!team)
		return true;

	const char *former = g_hash_table_lookup(team->options, name);
	bool unchanged = g_str_equal(value, former ? former : options[call->variant].initial);

	/* An unchanged value is stored too, since assertions see only options that were set. */
	g_hash_table_insert(team->options, g_strdup(name), g_strdup(value));
	if (unchanged)
		return call_fail(call, "Nothing changed. %s is already that value", label);
	return call_succeed(call, 0, "%s for team [%s] is now \"%s\"", label, team->display_name,
			    value);
}

#define MODIFY "team modify <team:word> "
#define VISIBILITY " <value:never|hideForOtherTeams|hideForOwnTeam|always>"

const struct form team_forms[] = {
	{"team add <team:word> [<name:text>]", add, 0},
	{"team remove <team:word>", remove_one, 0},
	{"team empty <team:word>", empty, 0},
	{"team join <team:word> [<members:holders>]", join, 0},
	{"team leave <members:holders>", join, 0},
	{"team list", list_teams, 0},
	{"team list <team:word>", list_members, 0},
	{MODIFY "displayName <name:text>", set_name, 0},
	{MODIFY "<option:prefix|suffix> <value:text>", set_affix, 0},
	{MODIFY "color <value:word>", set_option, COLOR},
	{MODIFY "friendlyFire <value:true|false>", set_option, FRIENDLY_FIRE},
	{MODIFY "seeFriendlyInvisibles <value:true|false>", set_option, SEE_INVISIBLES},
	{MODIFY "nametagVisibility" VISIBILITY, set_option, NAMETAGS},
	{MODIFY "deathMessageVisibility" VISIBILITY, set_option, DEATH_MESSAGES},
	{MODIFY "collisionRule <value:always|never|pushOtherTeams|pushOwnTeam>", set_option,
	 COLLISIONS},
	{0},
};
