/* Every flag of every subcommand. One table in flags.c drives both parsing and --help. */
#pragma once

#include "bridge/bridge.h"
#include "restore/restore.h"

enum flag_id {
	FLAG_TOP,
	FLAG_NO_NBT,
	FLAG_IGNORE,
	FLAG_TOLERANCE,
	FLAG_MATCH,
	FLAG_BLOCKS,
	FLAG_NO_BLOCKS,
	FLAG_DIMENSION,
	FLAG_CHUNK,
	FLAG_FROM_BLOCK,
	FLAG_TO_BLOCK,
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
	FLAG_STRICT,
	FLAG_JUNIT,
	FLAG_OUT,
	FLAG_DIR,
	FLAG_LAB,
	FLAG_LISTEN_PORT,
	FLAG_API_PORT,
	FLAG_TARGET,
	FLAG_TIMEOUT,
	FLAG_MAP_PATH,
	FLAG_MOUSE,
	FLAG_JSON,
	FLAG_HELP,
	FLAG_VERSION,
	FLAG_COUNT,
};

typedef uint64_t flag_set;

#define FLAG(name) ((flag_set)1 << FLAG_##name)
#define FLAGS_BRIDGE (FLAG(API_PORT) | FLAG(TARGET) | FLAG(TIMEOUT) | FLAG(MAP_PATH))
#define FLAGS_COMPARE (FLAG(NO_NBT) | FLAG(IGNORE) | FLAG(TOLERANCE) | FLAG(MATCH))
#define FLAGS_CHECK (FLAG(NAME) | FLAG(RADIUS) | FLAG(FULL))
#define FLAGS_RESTORE \
	(FLAG(FROM) | FLAG(LIMIT) | FLAG(KEEP_GOING) | FLAG(EXPECT_WORLD_DIR) | FLAG(FREEZE) | \
	 FLAG(REPLACE_EXISTING) | FLAG(RESUME))

struct flags {
	flag_set given;
	size_t top, from, limit, api_port;
	bool dry_run, apply, function, keep_going, mouse, json, help, version;
	bool world, strict;
	char *junit, *out;
	bool lab;
	char *dir;
	char *name, *target;
	char **path_map;
	double radius, timeout, tolerance;
	bool no_nbt, match_index, full;
	char **ignore;
	bool freeze, replace_existing, resume;
	char *expect_world_dir;
	bool blocks, no_blocks;
	char *dimension;
	GArray *chunks; /* of struct grid_pos, or NULL */
	int32_t from_block[3], to_block[3];
};

/* Takes the flags in `allowed`, and --help and --version. Returns the operands. */
char **flags_parse(struct flags *flags, flag_set allowed, char **arguments, GError **error);
void flags_clear(struct flags *flags);
void flags_print_help(flag_set allowed);

/* What the flags mean to the engine. Their strings are borrowed from `flags`. */
struct bridge_options flags_bridge(const struct flags *flags);
struct compare_options flags_compare(const struct flags *flags);
struct check_options flags_check(const struct flags *flags);
struct restore_options flags_restore(const struct flags *flags);
