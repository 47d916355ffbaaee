#include "sandbox/world/statistics.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "registry/id_families.h"
#include "sandbox/world/player.h"
#include "sandbox/world/scoreboard.h"

#define COUNTED_KINDS "used mined crafted picked_up dropped killed killed_by"
#define COUNTED_CUSTOM \
	"jump drop leave_game deaths mob_kills player_kills damage_dealt damage_taken"
#define TIMED_CUSTOM "play_time total_world_time time_since_death time_since_rest sneak_time"
#define PLAIN_CRITERIA \
	"dummy trigger deathCount playerKillCount totalKillCount health food xp level air"

/* Splits a criterion such as minecraft.used:minecraft.stick into a kind and an id. */
static bool split_criterion(const char *criterion, char **kind, char **id)
{
	const char *colon = strchr(criterion, ':');

	if (!colon)
		return false;
	*kind = g_strdelimit(g_strndup(criterion, colon - criterion), ".", ':');
	*id = g_strdelimit(g_strdup(colon + 1), ".", ':');
	return true;
}

/* With a NULL kind, `name` is a plain criterion such as deathCount. */
static bool follows(const struct objective *objective, const char *kind, const char *name)
{
	g_autofree char *own_kind = NULL, *own_id = NULL;

	if (!kind)
		return g_str_equal(objective->criteria, name);
	return split_criterion(objective->criteria, &own_kind, &own_id) &&
	       text_same_id(own_kind, kind) && text_same_id(own_id, name);
}

static void move_scores(struct world *world, const struct entity *player, const char *kind,
			const char *name, int32_t amount, bool add)
{
	const GPtrArray *objectives = scoreboard_automatic(world);

	for (guint i = 0; i < objectives->len; i++) {
		struct score *score;

		if (!follows(objectives->pdata[i], kind, name))
			continue;
		score = score_add(objectives->pdata[i], player->holder);
		score->value = add ? (int32_t)((uint32_t)score->value + (uint32_t)amount) : amount;
	}
}

/* A custom statistic is kept under its id, as in a fixture, and any other under "kind/id". */
static char *key_of(const char *kind, const char *id)
{
	g_autofree char *full = text_full_id(id);

	if (text_same_id(kind, "custom"))
		return g_steal_pointer(&full);
	return g_strconcat(text_short_id(kind), "/", full, NULL);
}

void statistic_add(struct world *world, struct entity *player, const char *kind, const char *id,
		   int32_t amount)
{
	char *key = key_of(kind, id);
	int64_t total = GPOINTER_TO_INT(g_hash_table_lookup(player->player->stats, key));

	total = MIN(total + amount, INT32_MAX);
	g_hash_table_replace(player->player->stats, key, GINT_TO_POINTER(total));
	move_scores(world, player, kind, id, amount, true);
}

static bool is_counted(const char *kind, const char *id)
{
	return names_include(COUNTED_KINDS, kind) ||
	       (text_same_id(kind, "custom") && names_include(COUNTED_CUSTOM, id));
}

bool statistic_get(const struct entity *player, const char *kind, const char *id, int32_t *value)
{
	g_autofree char *key = key_of(kind, id);

	*value = GPOINTER_TO_INT(g_hash_table_lookup(player->player->stats, key));
	return is_counted(kind, id) || g_hash_table_contains(player->player->stats, key);
}

void statistics_count_death(struct world *world, struct entity *player)
{
	statistic_add(world, player, "custom", "deaths", 1);
	move_scores(world, player, NULL, "deathCount", 1, true);
	move_scores(world, player, "custom", "time_since_death", 0, false);
	move_scores(world, player, "custom", "time_since_rest", 0, false);
}

void statistics_count_kill(struct world *world, struct entity *player, const char *type)
{
	bool of_player = type == id_player();

	if (type)
		statistic_add(world, player, "killed", type, 1);
	statistic_add(world, player, "custom", of_player ? "player_kills" : "mob_kills", 1);
	move_scores(world, player, NULL, "totalKillCount", 1, true);
	if (of_player)
		move_scores(world, player, NULL, "playerKillCount", 1, true);
}

int32_t damage_tenths(double amount)
{
	return (int32_t)fmin(fmax(round(amount * 10), 0), INT32_MAX);
}

static void mirror(struct world *world, const struct entity *player, const char *name, double value)
{
	move_scores(world, player, NULL, name, (int32_t)fmax(fmin(value, INT32_MAX), INT32_MIN),
		    false);
}

void statistics_tick(struct world *world, const struct entity *player)
{
	double health = 0;

	if (scoreboard_automatic(world)->len == 0)
		return;
	entity_health(world, player, &health);
	move_scores(world, player, "custom", "play_time", 1, true);
	move_scores(world, player, "custom", "total_world_time", 1, true);
	move_scores(world, player, "custom", "time_since_rest", 1, true);
	if (health > 0)
		move_scores(world, player, "custom", "time_since_death", 1, true);
	if (player->player->sneaking)
		move_scores(world, player, "custom", "sneak_time", 1, true);
	mirror(world, player, "health",
	       ceil(health + entity_number(player, "AbsorptionAmount", 0)));
	mirror(world, player, "food", player->player->food);
	mirror(world, player, "xp", player->player->xp);
	mirror(world, player, "level", player->player->xp_levels);
	mirror(world, player, "air", entity_number(player, "Air", 300));
}

bool criterion_is_modelled(const char *criterion)
{
	g_autofree char *kind = NULL, *id = NULL;

	if (!split_criterion(criterion, &kind, &id))
		return names_include(PLAIN_CRITERIA, criterion);
	return is_counted(kind, id) ||
	       (text_same_id(kind, "custom") && names_include(TIMED_CUSTOM, id));
}
