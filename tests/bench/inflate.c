/* The baseline for reading saves: inflates every chunk in a folder, on every core, and no more. */
#include "anvil/inflate.h"

#include <stdio.h>

#include "anvil/chunk.h"
#include "base/task.h"

struct work {
	const struct region *region;
	struct chunk *chunks;
};

static bool inflate_slot(size_t slot, unsigned worker, void *data, GError **error)
{
	const struct work *work = data;
	struct chunk *chunk = &work->chunks[worker];
	struct bytes plain;

	return !region_has(work->region, slot) ||
	       (region_read(work->region, slot, &chunk->stored, error) &&
		inflate_bytes(&chunk->inflater, chunk->stored.compression, chunk->stored.bytes,
			      &plain, error));
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GArray) regions = argc == 2 ? regions_list(argv[1], &EVERY_CHUNK, &error) : NULL;
	struct work work = {.chunks = g_new0(struct chunk, task_workers())};

	for (guint i = 0; regions && !error && i < regions->len; i++) {
		g_autoptr(region_t) region = region_open(
			&g_array_index(regions, struct region_entry, i), &EVERY_CHUNK, &error);

		work.region = region;
		if (region)
			task_parallel(NULL, REGION_SLOTS, inflate_slot, &work, &error);
	}
	if (regions && regions->len && !error)
		return 0;
	fprintf(stderr, "%s\n", error ? error->message : "usage: inflate REGION_FOLDER");
	return 2;
}
