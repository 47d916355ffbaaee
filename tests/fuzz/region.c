/* A region file: the input is its first two locations, and then all that follows its header. */
#include <sys/mman.h>
#include <unistd.h>

#include "anvil/entities.h"
#include "anvil/walk.h"
#include "compare/chunks.h"
#include "tests/fuzz/fuzz.h"

#define LOCATIONS 8
#define HEADER_SIZE 8192

static void count_change(const struct block_change *change G_GNUC_UNUSED, void *count)
{
	++*(uint32_t *)count;
}

/* Beside a chunk of air, at least every block that is counted must be a change. */
static bool visit(const struct chunk *chunk, void **result G_GNUC_UNUSED, void *differ,
		  GError **error)
{
	struct chunk pair[2] = {*chunk};
	struct chunk_tally tally;
	uint32_t reported = 0;
	bool ok;

	for (guint i = 0; i < chunk->entities->len; i++)
		nbt_free(chunk_entity(chunk, i, NULL));
	differ_count(differ, chunk, 0);
	chunk_empty(&pair[1], chunk->pos);
	ok = differ_compare(differ, pair, count_change, &reported, &tally, NULL, error);
	chunk_clear(&pair[1]);
	g_assert_cmpuint(reported, ==, tally.changes);
	g_assert_cmpuint(tally.blocks, >=, chunk_count_blocks(chunk));
	return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = memfd_create("region", 0);
	g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
	g_autoptr(GArray) regions = g_array_new(FALSE, FALSE, sizeof(struct region_entry));
	struct region_entry entry = {.path = path, .pos = {-1, 2}};
	struct rules *rules = rules_new(&(struct compare_options){0}, NULL);
	struct damage damage = {0};
	struct walk walk = {.range = EVERY_CHUNK,
			    .visit = visit,
			    .data = differ_new(rules, NULL),
			    .damage = &damage};

	g_assert_true(write(fd, data, MIN(size, LOCATIONS)) >= 0);
	if (size > LOCATIONS)
		g_assert_true(pwrite(fd, data + LOCATIONS, size - LOCATIONS, HEADER_SIZE) > 0);
	fstat(fd, &entry.status);
	walk_regions(&walk, g_array_append_val(regions, entry), NULL);
	damage_clear(&damage);
	differ_free(walk.data);
	rules_free(rules);
	close(fd);
	return 0;
}
