/*
 * A fork: one recording's meta.json and entities.jsonl, validated and hashed. Once loaded it never
 * changes, so any thread may read it. The NBT text stays in the file until it is asked for.
 */
#pragma once

#include "base/folder.h"
#include "base/task.h"
#include "base/uuid.h"
#include "fork/issue.h"

#define FORK_RECORD_LIMIT 20000000
#define FORK_HASH_LENGTH 16
#define FORK_META_FILE "meta.json"
#define FORK_ENTITIES_FILE "entities.jsonl"
#define FORK_WORLD_FOLDER "world"
#define FORK_PLAYER_TYPE "minecraft:player"
#define NO_INDEX UINT32_MAX

enum record_flag {
	RECORD_HAS_UUID = 1 << 0,
	RECORD_HAS_TYPE = 1 << 1, /* it is a resource id, so it is safe in a command */
	RECORD_HAS_POS = 1 << 2,
	RECORD_HAS_VEL = 1 << 3,
	RECORD_HAS_NBT = 1 << 4,
	RECORD_RIDER = 1 << 5,	  /* "restorable": false; it comes back inside its vehicle */
	RECORD_ODD_UUID = 1 << 6, /* not in the game's form: use fork_uuid, not `uuid` */
	RECORD_ODD_LINE = 1 << 7, /* it took json-c to read it */
};

struct record {
	double pos[3], vel[3];
	struct uuid uuid;     /* for an odd one, a 128-bit hash of its text */
	uint64_t nbt_hash[2]; /* equal hashes mean equal NBT text; unequal ones prove nothing */
	uint64_t offset; /* with `length`, the bytes hashed: the escaped NBT, or all an odd line */
	uint32_t length;
	uint32_t line; /* from 1 */
	uint32_t type; /* an index into fork->types */
	uint32_t flags;
};

struct type_count {
	const char *name; /* as spelled; "?" for records that have no type */
	size_t count;
};

struct fork_meta {
	char *json;	  /* all of meta.json, compact */
	char *order_hash; /* as claimed; NULL if absent, like the other strings */
	char *dimension, *world_dir, *level_name, *minecraft, *mod_version;
	bool has_tick;
	int64_t tick;
	int64_t entities;      /* as claimed; -1 if absent */
	int64_t created_at;    /* milliseconds since 1970; 0 if absent */
	double radius;	       /* 0 means every entity */
	bool storage_order;    /* it was imported from a save, which keeps no tick order */
	int64_t unread_chunks; /* the damaged ones that the import left out */
	/* For the writer alone: the world data that the import left out, as text; may be NULL. */
	const GPtrArray *unread;
	const char *selection; /* for the writer alone too: what picked the records, or NULL */
};

/* Where the records of one dimension begin. */
struct dimension_start {
	const char *id; /* interned */
	size_t first;
};

struct fork {
	char *dir;	/* the snapshot folder, spelled as the user reached it */
	char *name;	/* that folder's own name */
	bool has_world; /* a world/ folder, or it stands in for a save */
	bool is_save;	/* it was made from a save, for this run only */
	/* Of struct dimension_start, in order; NULL unless it is one of two saves. */
	GArray *dimensions;
	/* The names of players, keyed by struct uuid; NULL unless a save's players were read. */
	GHashTable *player_names;
	GError *names_problem; /* why the names could not be read, or NULL */
	struct fork_meta meta;
	struct record *records; /* in tick order */
	size_t count;
	struct type_count *types; /* by count, then name */
	size_t type_count;
	struct issue *issues; /* those of the whole fork first, then by line */
	size_t issue_count;
	char order_hash[FORK_HASH_LENGTH + 1]; /* recomputed from the records */
	/* These are NULL unless it is a selection of another fork's records; see fork/subset.h. */
	struct fork *whole;
	uint32_t *whole_index; /* each record's index in `whole` */
	char *selection;       /* what picked them, such as @e[type=cow] */
	/* The save that it was made from, if any, which it owns. Read it with input_world_of. */
	void *source;
	GDestroyNotify free_source;

	struct fork_store *store; /* private to this folder */
};

/* The snapshot folder that `path` means: itself, or the one that holds this world/ or file. */
char *fork_locate(const char *path);

/* Fails if `dir` already holds a fork. Only a snapshot of the same name may replace one. */
bool fork_check_vacant(const char *dir, GError **error);

/* Bad records become issues. NULL, with error set, if it is unreadable or changes meanwhile. */
struct fork *fork_load(const char *path, struct task *task, GError **error);
/*
 * The same for a temporary fork, which it takes over, that stands in for the folder `origin`. Each
 * of `damage`, which may be NULL, is an issue. It keeps a reference to `dimensions`, if any.
 */
struct fork *fork_load_copy(temp_folder *copy, const char *origin, const GPtrArray *damage,
			    GArray *dimensions, struct task *task, GError **error);
struct fork *fork_ref(struct fork *fork);
void fork_unref(struct fork *fork);
DEFINE_AUTOPTR(fork, fork_unref)

/* The fork that a selection was taken from, and a record's index there. Any other is its own. */
const struct fork *fork_whole(const struct fork *fork);
uint32_t fork_whole_index(const struct fork *fork, size_t index);

/*
 * Returns the meta's dimension, or the overworld. If the records are of several dimensions, the
 * result is not a valid id, so that nothing is restored into the wrong one.
 */
const char *fork_dimension(const struct fork *fork);
const char *fork_record_dimension(const struct fork *fork, size_t index);
/* The dimension to draw on a map: the fork's own, or the first of several. */
const char *fork_first_dimension(const struct fork *fork);

/* Whether it has an issue other than world data that was not read. */
bool fork_is_invalid(const struct fork *fork);
/* "INVALID" if so, "INCOMPLETE" if it has only those issues, and otherwise `sound`. */
const char *fork_validity(const struct fork *fork, const char *sound);

/* Whether it stands in for a save of which some chunk or file could not be read. */
bool fork_lacks_world_data(const struct fork *fork);

/* For the caller to free: what an imported fork lacks, or NULL for a recorded one. */
char *fork_caveat(const struct fork *fork);

/* A record's uuid as spelled, "" if it has none. Borrowed from the fork or from `buffer`. */
const char *fork_uuid(const struct fork *fork, size_t index, struct uuid_text *buffer);
#define FORK_UUID(fork, index) fork_uuid(fork, index, &(struct uuid_text){0})

const char *fork_type(const struct fork *fork, size_t index);

/* Only a save has players. The name is borrowed, and NULL for a record that has none. */
bool fork_is_player(const struct fork *fork, size_t index);
const char *fork_player_name(const struct fork *fork, size_t index);

/* The first record with this uuid (a record's `uuid` field), or NO_INDEX. Does not scan. */
uint32_t fork_find(const struct fork *fork, struct uuid uuid);

/* The uuid in a record's `vehicle`, or NULL. *vehicle is its record, or NO_INDEX (a player). */
const char *fork_vehicle(const struct fork *fork, size_t index, uint32_t *vehicle);
/* The same for the n-th of its `passengers`, from 0. */
const char *fork_passenger(const struct fork *fork, size_t index, size_t nth, uint32_t *passenger);

/*
 * Replaces `out` with a record's NBT text (empty if it has none), read from the file. If the file
 * no longer holds the text that was loaded, that is ERROR_CHANGED.
 */
bool fork_read_nbt(const struct fork *fork, size_t index, GString *out, GError **error);

/* Lets records that are read one after another share a system call. Zero it to start. */
struct read_ahead {
	char *bytes;
	uint64_t start, end;
};

void read_ahead_clear(struct read_ahead *ahead);
DEFINE_AUTO(read_ahead, read_ahead_clear)

/* As fork_read_nbt, for one fork and one thread. A change to the file may be noticed later. */
bool fork_read_nbt_ahead(const struct fork *fork, size_t index, struct read_ahead *ahead,
			 GString *out, GError **error);

/* False, with ERROR_CHANGED, if either file has been written or replaced since the load. */
bool fork_unchanged(const struct fork *fork, GError **error);
