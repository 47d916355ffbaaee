/*
 * Every flag of every subcommand. One table in flag_table.c serves the command line, its help and
 * the explorer's Options view. To add a flag, give it an id, a field and a row in that table.
 */
#pragma once

#include <assert.h>

#include "lab/lab.h"
#include "restore/restore.h"

enum flag_id {
	FLAG_RUN_OUT,
	FLAG_TICKS,
	FLAG_EVERY,
	FLAG_AT,
	FLAG_PATH,
	FLAG_CSV,
	FLAG_TOP,
	FLAG_NO_NBT,
	FLAG_IGNORE,
	FLAG_IGNORE_FILE,
	FLAG_TOLERANCE,
	FLAG_MATCH,
	FLAG_SELECT,
	FLAG_BLOCKS,
	FLAG_NO_BLOCKS,
	FLAG_DIMENSION,
	FLAG_CHUNK,
	FLAG_FROM_BLOCK,
	FLAG_TO_BLOCK,
	FLAG_SKIP_REPEATS,
	FLAG_DRY_RUN,
	FLAG_APPLY,
	FLAG_FUNCTION,
	FLAG_FROM,
	FLAG_LIMIT,
	FLAG_KEEP_GOING,
	FLAG_EXPECT_WORLD_DIR,
	FLAG_FREEZE,
	FLAG_REPLACE_EXISTING,
	FLAG_RESUME,
	FLAG_NAME,
	FLAG_RADIUS,
	FLAG_WORLD,
	FLAG_FULL,
	FLAG_COMMAND,
	FLAG_GAME_VERSION,
	FLAG_STRICT,
	FLAG_LENIENT,
	FLAG_TRACE,
	FLAG_COVERAGE,
	FLAG_FILTER,
	FLAG_JUNIT,
	FLAG_OUT,
	FLAG_DIR,
	FLAG_LAB,
	FLAG_MANIFEST,
	FLAG_LISTEN_PORT,
	FLAG_API_PORT,
	FLAG_TARGET,
	FLAG_TIMEOUT,
	FLAG_MAP_PATH,
	FLAG_MOUSE,
	FLAG_COLOR,
	FLAG_QUIET,
	FLAG_JSON,
	FLAG_HELP,
	FLAG_VERSION,
	FLAG_COUNT,
};

typedef uint64_t flag_set;
static_assert(FLAG_COUNT <= sizeof(flag_set) * CHAR_BIT, "flag_set needs a bit for each flag");

#define FLAG_BIT(id) ((flag_set)1 << (id))
#define FLAG(name) FLAG_BIT(FLAG_##name)
#define FLAGS_ALWAYS (FLAG(HELP) | FLAG(VERSION))
#define FLAGS_BRIDGE (FLAG(API_PORT) | FLAG(TARGET) | FLAG(TIMEOUT) | FLAG(MAP_PATH))
#define FLAGS_COMPARE \
	(FLAG(NO_NBT) | FLAG(IGNORE) | FLAG(IGNORE_FILE) | FLAG(TOLERANCE) | FLAG(MATCH) | \
	 FLAG(SELECT))
#define FLAGS_CHECK (FLAG(NAME) | FLAG(RADIUS) | FLAG(FULL))
#define FLAGS_RESTORE \
	(FLAG(FROM) | FLAG(LIMIT) | FLAG(KEEP_GOING) | FLAG(EXPECT_WORLD_DIR) | FLAG(FREEZE) | \
	 FLAG(REPLACE_EXISTING) | FLAG(RESUME) | FLAG(SELECT))

/*
 * The values of the flags. Zero it to start. Every string stays valid until flags_clear, even once
 * its flag has changed, since work that is under way may still point at it.
 */
struct flags {
	flag_set given;
	bool dry_run, apply, function, keep_going, freeze, replace_existing, resume, lab;
	bool no_nbt, match_index, full, blocks, no_blocks, world, strict, mouse, quiet, json, help,
		version, csv, skip_repeats, lenient, trace;
	size_t top, from, limit, ticks, every, api_port;
	double radius, timeout, tolerance;
	const char *junit, *out, *dir, *name, *target, *expect_world_dir, *dimension, *select;
	const char *color, *coverage, *game_version, *filter;
	const char *manifest; /* what the built-in lab starts from; NULL for an empty world */
	char **path_map, **at, **ignore, **paths, **commands;
	char **ignore_files; /* NULL once parsed, since their paths are then in `ignore` */
	GArray *chunks;	     /* of struct grid_pos, or NULL */
	int32_t from_block[3], to_block[3];

	char **typed[FLAG_COUNT]; /* each flag's values as they were given, or NULL */
	GPtrArray *strings;	  /* owns all that was ever in `typed` */
};

/* Takes the flags in `allowed`, and --help and --version. Returns the operands, to be freed. */
char **flags_parse(struct flags *flags, flag_set allowed, char **arguments, GError **error);
/* The reverse: the arguments that would set the flags in `wanted` as they are, to be freed. */
char **flags_to_arguments(const struct flags *flags, flag_set wanted);
/* The copy can be changed and cleared on its own, but must not outlive the original. */
struct flags flags_copy(const struct flags *flags);
void flags_clear(struct flags *flags);

/* A flag's value as one line, to be freed: "on" for a switch, and "" for a flag that is not set. */
char *flags_get(const struct flags *flags, enum flag_id id);
/* Sets a flag from such a line, by the rules of the command line. A failure changes nothing. */
bool flags_set(struct flags *flags, enum flag_id id, const char *line, GError **error);

/* A flag's name has no dashes. `value` is what the help calls its value, or NULL for a switch. */
struct flag_help {
	const char *name, *value, *text;
};

const struct flag_help *flag_help(enum flag_id id);

/*
 * These say what the flags mean to the engine, and borrow their strings. With --lab, `lab` stands
 * in for both the bridge and the expected world. It may be NULL where no lab has been started.
 */
struct bridge_options flags_bridge(const struct flags *flags, struct lab *lab);
struct restore_options flags_restore(const struct flags *flags, struct lab *lab);
struct compare_options flags_compare(const struct flags *flags);
struct check_options flags_check(const struct flags *flags);
