/* Objectives and their scores, teams and boss bars. */
#pragma once

#include "sandbox/world/world.h"

struct objective {
	char *name, *criteria, *display_name; /* the last as plain text */
	bool hearts, display_auto_update;
	bool read_only;	    /* to commands, since its criterion mirrors a player's state */
	GHashTable *scores; /* holder -> struct score */
	struct scoreboard *scoreboard; /* private */
};

struct score {
	int32_t value;
	bool enabled; /* for `trigger` */
	/* Private: whose score it is, and its link among that holder's, with its objective as data.
	 */
	struct holder *holder;
	GList link;
};

struct team {
	char *name, *display_name;
	GHashTable *options; /* name -> value, both text that it owns; only those that were set */
	size_t member_count;
};

struct bossbar {
	const char *id;
	char *name, *color, *style;
	int32_t value, max;
	bool visible;
	GPtrArray *players; /* of names, which it owns */
};

struct scoreboard *scoreboard_new(void);
void scoreboard_free(struct scoreboard *scoreboard);

/* Each `find` gives NULL if there is none. Each `add` gives the one that is there, or a new one. */
struct objective *objective_find(const struct world *world, const char *name);
struct objective *objective_add(struct world *world, const char *name, const char *criteria);
struct score *score_find(const struct objective *objective, const char *holder);
struct score *score_add(struct objective *objective, const char *holder);
struct team *team_find(const struct world *world, const char *name);
struct team *team_add(struct world *world, const char *name);
struct bossbar *bossbar_find(const struct world *world, const char *id);
struct bossbar *bossbar_add(struct world *world, const char *id);

/* Each frees what it removes. An objective leaves its display slots; a team loses its members. */
void objective_remove(struct world *world, struct objective *objective);
void team_remove(struct world *world, struct team *team);
void bossbar_remove(struct world *world, struct bossbar *bossbar);
void score_remove(struct objective *objective, const char *holder);

/* Each is sorted by name: borrowed structs, in an array for the caller to unref. */
GPtrArray *scoreboard_objectives(const struct world *world);
GPtrArray *scoreboard_teams(const struct world *world);
GPtrArray *scoreboard_bossbars(const struct world *world);
size_t scoreboard_objective_count(const struct world *world);
size_t scoreboard_team_count(const struct world *world);
size_t scoreboard_bossbar_count(const struct world *world);

/* Returns the objectives that are neither dummy nor trigger, in a borrowed array. */
const GPtrArray *scoreboard_automatic(const struct world *world);

/* Drops a holder's scores. */
void scoreboard_reset(struct world *world, const char *holder);
/* Drops a holder's scores, and takes it off its team. */
void scoreboard_forget(struct world *world, const char *holder);
/* Returns sorted copies of the names that have a score, in an array for the caller to unref. */
GPtrArray *scoreboard_holders(const struct world *world);

/* The sixteen colours of teams and text, and every display slot. Each ends with NULL. */
extern const char *const color_names[], *const display_slots[];

/* A NULL objective empties a slot such as "sidebar". Returns false if there is no such slot. */
bool display_set(struct world *world, const char *slot, struct objective *objective);
struct objective *display_get(const struct world *world, const char *slot);

/* With a NULL team, the holder leaves its own. Returns false if that changes nothing. */
bool team_join(struct world *world, const char *holder, struct team *team);
void team_empty(struct world *world, struct team *team);
struct team *team_of(const struct world *world, const char *holder);
/* Returns sorted copies of the members' names, in an array for the caller to unref. */
GPtrArray *team_members(const struct world *world, const struct team *team);
