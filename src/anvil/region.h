/* Region files: which there are, which chunks they hold, and those chunks' stored bytes. */
#pragma once

#include "base/file.h"
#include "nbt/binary.h"

#define REGION_SIDE 32
#define REGION_SLOTS 1024

/* The position of a chunk, or of a region. */
struct grid_pos {
	int32_t x, z;
};

/* Orders by z and then x, which within a region is the order of its slots. */
int grid_compare(struct grid_pos a, struct grid_pos b);

/* Some chunks: a rectangle with its edges, or with `listed` only those within it. */
struct chunk_range {
	struct grid_pos least, most;
	GArray *listed; /* of struct grid_pos, in order; may be NULL */
};

#define EVERY_CHUNK ((struct chunk_range){{INT32_MIN, INT32_MIN}, {INT32_MAX, INT32_MAX}, NULL})

/* The whole chunks that hold a box of blocks, given by any two opposite corners. */
struct chunk_range chunk_range_of_blocks(const int32_t from[3], const int32_t to[3]);
/* Sorts `chunks`, which the result borrows. */
struct chunk_range chunk_range_of_list(GArray *chunks);

/* A region file as it was when it was listed. */
struct region_entry {
	char *path;
	struct grid_pos pos;
	struct stat status;
	size_t chunks; /* of those in the range */
};

/*
 * Lists the region files in `dir` that overlap the range, in order, as struct region_entry. The
 * caller unrefs the array. A folder that is not there holds none.
 */
GArray *regions_list(const char *dir, const struct chunk_range *range, GError **error);
size_t regions_count_chunks(const GArray *regions);
/* False if the file is not called r.X.Z.mca. */
bool region_parse_name(const char *name, struct grid_pos *pos);

bool region_overlaps(struct grid_pos region, const struct chunk_range *range);
/* Whether a region file in `dir` says that one of its chunks is in the .mcc file of this name. */
bool region_refers_to(const char *dir, const char *name);

/* Whether a region file has data after its header, though the header lists no chunk. */
bool region_has_lost_header(const char *path);

/* A region never changes once open, so any thread may read it. */
struct region {
	struct file file;
	struct grid_pos pos;
	char *problem;	  /* why the file did not open, which makes every chunk damaged; or NULL */
	bool of_entities; /* it lies in a folder called entities */
	uint32_t locations[REGION_SLOTS]; /* 0 where there is no chunk, or it is out of range */
};

/* Fails with ERROR_CHANGED if the file has been written since it was listed. */
struct region *region_open(const struct region_entry *entry, const struct chunk_range *range,
			   GError **error);
void region_close(struct region *region); /* takes NULL */
DEFINE_AUTOPTR(region, region_close)

/* Call this after reading, since a saving game leaves chunks half written. Both take NULL. */
bool region_unchanged(const struct region *region, GError **error);
bool region_has(const struct region *region, unsigned slot);

struct grid_pos region_chunk_at(struct grid_pos region, unsigned slot);
unsigned region_slot_of(struct grid_pos chunk);

/* A chunk as the file has it. Zero it to start, and free `buffer` at the end. */
struct stored_chunk {
	unsigned compression;
	bool of_entities; /* its region is one of entities, so it must hold no blocks */
	struct bytes bytes;
	uint8_t *buffer;
	size_t capacity;
};

/* Reads a chunk from the region or its .mcc file. A fault of this chunk alone is ERROR_DAMAGED. */
bool region_read(const struct region *region, unsigned slot, struct stored_chunk *chunk,
		 GError **error);

/* Puts "PATH: chunk X,Z: " before an error about that chunk, and returns false. */
bool region_prefix_error(const struct region *region, unsigned slot, GError **error);
