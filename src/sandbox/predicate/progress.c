#include "sandbox/predicate/progress.h"

#include "sandbox/world/player.h"

static bool has_any(const struct advancement *advancement, const struct entity *player,
		    const GPtrArray *names)
{
	for (guint i = 0; i < names->len; i++)
		if (player_has_criterion(player->player, advancement->id, names->pdata[i]))
			return true;
	return false;
}

bool advancement_is_done(const struct advancement *advancement, const struct entity *player)
{
	for (guint i = 0; i < advancement->requirements->len; i++)
		if (!has_any(advancement, player, advancement->requirements->pdata[i]))
			return false;
	return advancement->requirements->len > 0;
}

bool advancement_progress(struct sandbox *sandbox, const struct entity *player, const char *id,
			  const char *criterion, bool *done)
{
	const struct advancement *advancement = packs_advancement(sandbox->packs, id);

	*done = false;
	if (!advancement || (criterion && !definition_has_criterion(advancement, criterion)))
		return false;
	*done = criterion ? player_has_criterion(player->player, advancement->id, criterion)
			  : advancement_is_done(advancement, player);
	return true;
}
