#include "sandbox/world/scoreboard.h"

#include "base/text.h"

#include <string.h>

const char *const color_names[] = {
	"black", "dark_blue",	 "dark_green", "dark_aqua", "dark_red", "dark_purple",
	"gold",	 "gray",	 "dark_gray",  "blue",	    "green",	"aqua",
	"red",	 "light_purple", "yellow",     "white",	    NULL};

const char *const display_slots[] = {"list",
				     "sidebar",
				     "below_name",
				     "sidebar.team.black",
				     "sidebar.team.dark_blue",
				     "sidebar.team.dark_green",
				     "sidebar.team.dark_aqua",
				     "sidebar.team.dark_red",
				     "sidebar.team.dark_purple",
				     "sidebar.team.gold",
				     "sidebar.team.gray",
				     "sidebar.team.dark_gray",
				     "sidebar.team.blue",
				     "sidebar.team.green",
				     "sidebar.team.aqua",
				     "sidebar.team.red",
				     "sidebar.team.light_purple",
				     "sidebar.team.yellow",
				     "sidebar.team.white",
				     NULL};

/* A name that has at least one score. */
struct holder {
	GQueue objectives; /* in which it has one */
	char name[];
};

struct scoreboard {
	GHashTable *holders;			   /* name -> struct holder */
	GHashTable *objectives, *teams, *bossbars; /* each by the name that it holds */
	GHashTable *memberships;		   /* holder -> struct team */
	GPtrArray *automatic;			   /* some of the objectives, borrowed */
	struct objective *displayed[G_N_ELEMENTS(display_slots) - 1];
};

/* A holder goes with its last score. */
static void score_free(void *data)
{
	struct score *score = data;
	const struct objective *objective = score->link.data;

	g_queue_unlink(&score->holder->objectives, &score->link);
	if (g_queue_is_empty(&score->holder->objectives))
		g_hash_table_remove(objective->scoreboard->holders, score->holder->name);
	g_free(score);
}

static void objective_free(void *data)
{
	struct objective *objective = data;

	g_free(objective->name);
	g_free(objective->criteria);
	g_free(objective->display_name);
	g_hash_table_unref(objective->scores);
	g_free(objective);
}

static void team_free(void *data)
{
	struct team *team = data;

	g_free(team->name);
	g_free(team->display_name);
	g_hash_table_unref(team->options);
	g_free(team);
}

static void bossbar_free(void *data)
{
	struct bossbar *bossbar = data;

	g_free(bossbar->name);
	g_free(bossbar->color);
	g_free(bossbar->style);
	g_ptr_array_unref(bossbar->players);
	g_free(bossbar);
}

struct scoreboard *scoreboard_new(void)
{
	struct scoreboard *scoreboard = g_new0(struct scoreboard, 1);

	scoreboard->holders = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	scoreboard->automatic = g_ptr_array_new();
	scoreboard->objectives =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, objective_free);
	scoreboard->teams = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, team_free);
	scoreboard->bossbars = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, bossbar_free);
	scoreboard->memberships = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	return scoreboard;
}

void scoreboard_free(struct scoreboard *scoreboard)
{
	g_ptr_array_unref(scoreboard->automatic);
	g_hash_table_unref(scoreboard->objectives);
	g_hash_table_unref(scoreboard->holders);
	g_hash_table_unref(scoreboard->teams);
	g_hash_table_unref(scoreboard->bossbars);
	g_hash_table_unref(scoreboard->memberships);
	g_free(scoreboard);
}

static GPtrArray *values_by_name(GHashTable *table)
{
	GPtrArray *sorted = g_ptr_array_new();
	GHashTableIter entries;
	void *name;

	g_hash_table_iter_init(&entries, table);
	while (g_hash_table_iter_next(&entries, &name, NULL))
		g_ptr_array_add(sorted, name);
	g_ptr_array_sort(sorted, text_compare);
	for (guint i = 0; i < sorted->len; i++)
		sorted->pdata[i] = g_hash_table_lookup(table, sorted->pdata[i]);
	return sorted;
}

GPtrArray *scoreboard_objectives(const struct world *world)
{
	return values_by_name(world->scoreboard->objectives);
}

GPtrArray *scoreboard_teams(const struct world *world)
{
	return values_by_name(world->scoreboard->teams);
}

GPtrArray *scoreboard_bossbars(const struct world *world)
{
	return values_by_name(world->scoreboard->bossbars);
}

size_t scoreboard_objective_count(const struct world *world)
{
	return g_hash_table_size(world->scoreboard->objectives);
}

size_t scoreboard_team_count(const struct world *world)
{
	return g_hash_table_size(world->scoreboard->teams);
}

size_t scoreboard_bossbar_count(const struct world *world)
{
	return g_hash_table_size(world->scoreboard->bossbars);
}

struct objective *objective_find(const struct world *world, const char *name)
{
	return g_hash_table_lookup(world->scoreboard->objectives, name);
}

struct objective *objective_add(struct world *world, const char *name, const char *criteria)
{
	static const char *const mirrors[] = {"health", "food",	 "air", "armor",
					      "xp",	"level", NULL};
	struct objective *objective = objective_find(world, name);

	if (objective)
		return objective;
	objective = g_new(struct objective, 1);
	*objective = (struct objective){
		.name = g_strdup(name),
		.criteria = g_strdup(criteria),
		.display_name = g_strdup(name),
		.hearts = g_str_equal(criteria, "health"),
		.display_auto_update = true,
		.read_only = g_strv_contains(mirrors, criteria),
		.scores = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, score_free),
		.scoreboard = world->scoreboard,
	};
	g_hash_table_insert(world->scoreboard->objectives, objective->name, objective);
	if (!g_str_equal(criteria, "dummy") && !g_str_equal(criteria, "trigger"))
		g_ptr_array_add(world->scoreboard->automatic, objective);
	return objective;
}

void objective_remove(struct world *world, struct objective *objective)
{
	struct scoreboard *scoreboard = world->scoreboard;

	for (size_t i = 0; display_slots[i]; i++) {
		if (scoreboard->displayed[i] == objective)
			scoreboard->displayed[i] = NULL;
	}
	g_ptr_array_remove(scoreboard->automatic, objective);
	g_hash_table_remove(scoreboard->objectives, objective->name);
}

const GPtrArray *scoreboard_automatic(const struct world *world)
{
	return world->scoreboard->automatic;
}

struct score *score_find(const struct objective *objective, const char *holder)
{
	return g_hash_table_lookup(objective->scores, holder);
}

static struct holder *holder_add(struct scoreboard *scoreboard, const char *name)
{
	struct holder *holder = g_hash_table_lookup(scoreboard->holders, name);
	size_t size = strlen(name) + 1;

	if (holder)
		return holder;
	holder = g_malloc0(sizeof(*holder) + size);
	memcpy(holder->name, name, size);
	g_hash_table_insert(scoreboard->holders, holder->name, holder);
	return holder;
}

struct score *score_add(struct objective *objective, const char *holder)
{
	struct score *score = score_find(objective, holder);

	if (score)
		return score;
	score = g_new(struct score, 1);
	*score = (struct score){.holder = holder_add(objective->scoreboard, holder),
				.link = {.data = objective}};
	g_queue_push_tail_link(&score->holder->objectives, &score->link);
	g_hash_table_insert(objective->scores, score->holder->name, score);
	return score;
}

void score_remove(struct objective *objective, const char *holder)
{
	g_hash_table_remove(objective->scores, holder);
}

void scoreboard_reset(struct world *world, const char *holder)
{
	struct holder *found = g_hash_table_lookup(world->scoreboard->holders, holder);

	for (guint left = found ? found->objectives.length : 0; left > 0; left--)
		score_remove(g_queue_peek_head(&found->objectives), holder);
}

void scoreboard_forget(struct world *world, const char *holder)
{
	scoreboard_reset(world, holder);
	team_join(world, holder, NULL);
}

GPtrArray *scoreboard_holders(const struct world *world)
{
	GPtrArray *holders = g_ptr_array_new_with_free_func(g_free);
	GHashTableIter entries;
	void *name;

	g_hash_table_iter_init(&entries, world->scoreboard->holders);
	while (g_hash_table_iter_next(&entries, &name, NULL))
		g_ptr_array_add(holders, g_strdup(name));
	g_ptr_array_sort(holders, text_compare);
	return holders;
}

static struct objective **find_slot(const struct world *world, const char *slot)
{
	for (size_t i = 0; display_slots[i]; i++) {
		if (g_str_equal(display_slots[i], slot))
			return &world->scoreboard->displayed[i];
	}
	return NULL;
}

bool display_set(struct world *world, const char *slot, struct objective *objective)
{
	struct objective **shown = find_slot(world, slot);

	if (shown)
		*shown = objective;
	return shown;
}

struct objective *display_get(const struct world *world, const char *slot)
{
	struct objective **shown = find_slot(world, slot);

	return shown ? *shown : NULL;
}

struct team *team_find(const struct world *world, const char *name)
{
	return g_hash_table_lookup(world->scoreboard->teams, name);
}

struct team *team_add(struct world *world, const char *name)
{
	struct team *team = team_find(world, name);

	if (team)
		return team;
	team = g_new(struct team, 1);
	*team = (struct team){
		.name = g_strdup(name),
		.display_name = g_strdup(name),
		.options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
	};
	g_hash_table_insert(world->scoreboard->teams, team->name, team);
	return team;
}

void team_empty(struct world *world, struct team *team)
{
	g_autoptr(GPtrArray) members = team_members(world, team);

	for (guint i = 0; i < members->len; i++)
		team_join(world, members->pdata[i], NULL);
}

void team_remove(struct world *world, struct team *team)
{
	team_empty(world, team);
	g_hash_table_remove(world->scoreboard->teams, team->name);
}

struct team *team_of(const struct world *world, const char *holder)
{
	return g_hash_table_lookup(world->scoreboard->memberships, holder);
}

bool team_join(struct world *world, const char *holder, struct team *team)
{
	struct team *former = team_of(world, holder);

	if (former == team)
		return false;
	if (former)
		former->member_count--;
	if (!team)
		return g_hash_table_remove(world->scoreboard->memberships, holder);
	team->member_count++;
	g_hash_table_insert(world->scoreboard->memberships, g_strdup(holder), team);
	return true;
}

GPtrArray *team_members(const struct world *world, const struct team *team)
{
	GPtrArray *members = g_ptr_array_new_with_free_func(g_free);
	GHashTableIter memberships;
	void *holder, *joined;

	g_hash_table_iter_init(&memberships, world->scoreboard->memberships);
	while (g_hash_table_iter_next(&memberships, &holder, &joined)) {
		if (joined == team)
			g_ptr_array_add(members, g_strdup(holder));
	}
	g_ptr_array_sort(members, text_compare);
	return members;
}

struct bossbar *bossbar_find(const struct world *world, const char *id)
{
	return g_hash_table_lookup(world->scoreboard->bossbars, id);
}

struct bossbar *bossbar_add(struct world *world, const char *id)
{
	struct bossbar *bossbar = bossbar_find(world, id);

	if (bossbar)
		return bossbar;
	bossbar = g_new(struct bossbar, 1);
	*bossbar = (struct bossbar){
		.id = id,
		.name = g_strdup(id),
		.color = g_strdup("white"),
		.style = g_strdup("progress"),
		.max = 100,
		.visible = true,
		.players = g_ptr_array_new_with_free_func(g_free),
	};
	g_hash_table_insert(world->scoreboard->bossbars, (void *)id, bossbar);
	return bossbar;
}

void bossbar_remove(struct world *world, struct bossbar *bossbar)
{
	g_hash_table_remove(world->scoreboard->bossbars, bossbar->id);
}
