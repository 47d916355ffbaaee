/* `advancement` grants and revokes advancements and their criteria. */
#include "sandbox/advancement/advancement.h"

#include "sandbox/command/selection.h"
#include "sandbox/world/player.h"

/* These flags say which relatives of the named advancement change with it. */
enum {
	WITH_PARENTS = 1,
	WITH_CHILDREN = 2
};

static bool is_grant(const struct call *call)
{
	return g_str_equal(call_text(call, "action"), "grant");
}

/* Lists the ancestors that the packs define, nearest first. A cycle ends the list. */
static GPtrArray *ancestors(const struct packs *packs, const struct advancement *advancement)
{
	GPtrArray *found = g_ptr_array_new();
	const struct advancement *at = advancement;

	while (at->parent && (at = packs_advancement(packs, at->parent)) && at != advancement &&
	       !g_ptr_array_find(found, at, NULL))
		g_ptr_array_add(found, (void *)at);
	return found;
}

/* Each child is followed by its own descendants, as in the game. */
static void add_children(const GPtrArray *all, const struct advancement *parent, GPtrArray *chosen)
{
	for (guint i = 0; i < all->len; i++) {
		struct advancement *child = all->pdata[i];

		if (child->parent == parent->id && !g_ptr_array_find(chosen, child, NULL)) {
			g_ptr_array_add(chosen, child);
			add_children(all, child, chosen);
		}
	}
}

static GPtrArray *choose(const struct packs *packs, const struct advancement *named, int relatives)
{
	const GPtrArray *all = packs_advancements(packs, NULL);
	GPtrArray *chosen = relatives & WITH_PARENTS ? ancestors(packs, named) : g_ptr_array_new();

	if (named)
		g_ptr_array_add(chosen, (void *)named);
	else if (all)
		g_ptr_array_extend(chosen, (GPtrArray *)all, NULL, NULL);
	if (relatives & WITH_CHILDREN)
		add_children(all, named, chosen);
	return chosen;
}

static bool change(struct call *call, const struct advancement *advancement, struct entity *player,
		   int32_t *count, GError **error)
{
	const char *only = call_text(call, "criterion");
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	bool grant = is_grant(call);

	if (grant && !only && advancement_is_done(advancement, player))
		return true;
	for (guint i = 0; i < advancement->criteria->len; i++) {
		const char *name = g_array_index(advancement->criteria, struct criterion, i).name;

		if ((!only || g_str_equal(only, name)) &&
		    player_has_criterion(player->player, advancement->id, name) != grant)
			g_ptr_array_add(names, (char *)name);
	}
	*count += names->len > 0;
	if (grant)
		return advancement_award(call->sandbox, advancement, player, names, error);
	for (guint i = 0; i < names->len; i++)
		player_set_criterion(player->player, advancement->id, names->pdata[i], false);
	return true;
}

static char *describe(const struct call *call, const GPtrArray *chosen)
{
	const struct advancement *first = chosen->len == 1 ? chosen->pdata[0] : NULL;
	const char *criterion = call_text(call, "criterion");

	if (!first)
		return g_strdup_printf("%u advancements", chosen->len);
	return criterion ? g_strdup_printf("criterion '%s' of advancement %s", criterion, first->id)
			 : g_strdup_printf("advancement %s", first->id);
}

static bool reply(struct call *call, const GPtrArray *chosen, const GPtrArray *players,
		  int32_t count)
{
	g_autofree char *what = describe(call, chosen);
	g_autofree char *whom = players->len == 1 ? entity_name(players->pdata[0])
						  : g_strdup_printf("%u players", players->len);
	const char *article = g_str_has_prefix(what, "advancement") ? "the " : "";
	const char *them = chosen->len == 1 ? "it" : "them";

	if (count == 0 && is_grant(call))
		return call_fail(call, "Couldn't grant %s to %s as they already have %s", what,
				 whom, them);
	if (count == 0)
		return call_fail(call, "Couldn't revoke %s from %s as they don't have %s", what,
				 whom, them);
	if (is_grant(call))
		return call_succeed(call, count, "Granted %s%s to %s", article, what, whom);
	return call_succeed(call, count, "Revoked %s%s from %s", article, what, whom);
}

static bool change_all(struct call *call, const struct advancement *named, GError **error)
{
	g_autoptr(GPtrArray) chosen = choose(call->sandbox->packs, named, call->variant);
	g_autoptr(GPtrArray) players = call_entities(call, "targets", error);
	int32_t count = 0;

	if (!players || players->len == 0)
		return players != NULL;
	for (guint i = 0; i < players->len; i++)
		for (guint n = 0; n < chosen->len; n++)
			if (!change(call, chosen->pdata[n], players->pdata[i], &count, error))
				return false;
	return reply(call, chosen, players, count);
}

static bool advancement_command(struct call *call, GError **error)
{
	const char *id = call_text(call, "advancement"), *criterion = call_text(call, "criterion");
	const struct advancement *named = id ? packs_advancement(call->sandbox->packs, id) : NULL;

	if (!id)
		return change_all(call, NULL, error);
	if (!named && g_str_has_prefix(id, "minecraft:")) {
		g_autofree char *what = g_strconcat("advancement ", id, NULL);

		call_end(call, true, 1);
		return sandbox_unsupported(call->sandbox, what, error);
	}
	if (!named)
		return fail(error, ERROR_NOT_FOUND, "unknown advancement %s", id);
	if (criterion && !definition_has_criterion(named, criterion))
		return fail(error, ERROR_NOT_FOUND, "advancement %s has no criterion '%s'", id,
			    criterion);
	return change_all(call, named, error);
}

#define ADVANCEMENT "advancement <action:grant|revoke> <targets:players> "

const struct form advancement_forms[] = {
	{ADVANCEMENT "everything", advancement_command, 0},
	{ADVANCEMENT "only <advancement:id> [<criterion:rest>]", advancement_command, 0},
	{ADVANCEMENT "from <advancement:id>", advancement_command, WITH_CHILDREN},
	{ADVANCEMENT "until <advancement:id>", advancement_command, WITH_PARENTS},
	{ADVANCEMENT "through <advancement:id>", advancement_command, WITH_PARENTS | WITH_CHILDREN},
	{0},
};
