/* How the blocks of two saves differ, or what one holds. Once made, it never changes. */
#pragma once

#include "anvil/walk.h"
#include "compare/chunks.h"
#include "input/input.h"

struct block_options {
	struct compare_options compare; /* `no_nbt`, `ignore` and `tolerance`, for block entities */
	const char *dimension;		/* NULL for every one */
	bool count_all;			/* decode equal chunks too, for `counts` */
	bool may_be_empty;		/* it is no error if neither side has a chunk */
};

/* A chunk whose content differs, or that only one side has. */
struct changed_chunk {
	const char *dimension; /* interned */
	struct grid_pos pos;
	bool in[2];
	bool generated; /* it is unfinished on some side, so its blocks are not counted */
	bool has_block_entities;
	struct chunk_tally tally; /* zeros unless both sides have it finished */
	uint32_t region;	  /* private to this folder */
};

struct block_comparison {
	struct save *saves[2];	       /* B is NULL for a count of A alone */
	size_t chunks[2];	       /* how many each side stores */
	size_t same_bytes;	       /* pairs that were equal with no decoding */
	struct changed_chunk *changed; /* by dimension, and then in storage order */
	size_t changed_count;
	size_t only_in[2], generated;
	GArray *sites;	 /* of struct site, the largest first */
	int versions[2]; /* the newest DataVersion of a decoded chunk, or 0 */
	uint64_t blocks, block_entities, changes; /* the sums of the tallies */
	/* Blocks but air, the largest change first. Unless `counted_all`, of changed chunks only.
	 */
	struct count_row *counts;
	size_t count_rows;
	bool counted_all;
	struct damage damage;
	GPtrArray *unread; /* of text, from unread_find */
	bool identical;	   /* no difference, no damage, and nothing unread */

	/* Private to this folder. */
	struct region_pairs *regions;
	struct rules *rules;
	char **ignore;
};

/* Each input is a save or a fork; `b` may be NULL. NULL if it cannot read them. */
struct block_comparison *compare_blocks(const struct input *a, const struct input *b,
					const struct block_options *options, struct task *task,
					GError **error);
struct block_comparison *block_comparison_ref(struct block_comparison *comparison);
void block_comparison_unref(struct block_comparison *comparison);
DEFINE_AUTOPTR(block_comparison, block_comparison_unref)

/* For g_free: a sentence if the two sides were saved by different versions of the game, or NULL. */
char *blocks_version_note(const struct block_comparison *comparison);

/* Working space for reading the changes again, since there can be too many to keep. */
struct block_reader *block_reader_new(const struct block_comparison *comparison);
void block_reader_free(struct block_reader *reader);
DEFINE_AUTOPTR(block_reader, block_reader_free)

/* Reports each change of one of the `changed` chunks. False if a file has been written since. */
bool block_reader_read(struct block_reader *reader, const struct changed_chunk *chunk,
		       block_change_fn changed, void *data, GError **error);

/* Decodes a changed chunk on both sides, which stay borrowed. A side that lacks it has only air. */
const struct chunk *block_reader_decode(struct block_reader *reader,
					const struct changed_chunk *chunk, GError **error);
