#include <glib/gstdio.h>
#include <unistd.h>

#include "compare/blocks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

SCRATCH_SUITE(region);

static void put_stone(const char *dir, int x, unsigned compression)
{
	g_autofree char *chunk = saves_chunk(AIR_AND("{Name:'minecraft:stone'}"), "");

	saves_put(dir, x, -1, compression, chunk);
}

static void overwrite(const char *path, long offset, const char *bytes, size_t length)
{
	FILE *file = fopen(path, "r+");

	cr_assert(file && fseek(file, offset, offset < 0 ? SEEK_END : SEEK_SET) == 0);
	cr_assert(fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static struct run *import(int status)
{
	g_unlink("out/meta.json");
	g_unlink("out/entities.jsonl");
	return program_run(status, "import s --out out --json");
}

Test(region, every_compression_inside_and_outside_the_file)
{
	g_autoptr(run_t) run = NULL;

	for (unsigned method = COMPRESSION_GZIP; method <= COMPRESSION_LZ4; method++) {
		put_stone("s/region", (int)method, method);
		put_stone("s/region", -(int)method, method | EXTERNAL_FILE);
	}
	scratch_write("s/region/r.5.5.mca", "");
	run = import(0);
	assert_contains(run->out, "\"chunks\":8,\"entityChunks\":0,\"blocks\":8,");
}

static void assert_one_damaged(const char *why)
{
	g_autoptr(run_t) run = import(1);

	assert_contains(run->err, "s/region/r.0.-1.mca: chunk 1,-1: ");
	assert_contains(run->err, why);
	assert_contains(run->out, "\"blocks\":1,");
}

Test(region, a_damaged_chunk_is_named_and_the_rest_is_read)
{
	const char *path = "s/region/r.0.-1.mca";
	const long location = 4 * (1 + 31 * 32);
	g_autoptr(GByteArray) nothing = g_byte_array_new();
	GStatBuf status;

	put_stone("s/region", 0, COMPRESSION_ZLIB);
	put_stone("s/region", 1, COMPRESSION_ZLIB);
	overwrite(path, -3, "xyz", 3);
	assert_one_damaged("zlib data is corrupt");
	put_stone("s/region", 1, COMPRESSION_LZ4);
	overwrite(path, -23, "x", 1);
	assert_one_damaged("LZ4 data is corrupt");
	cr_assert(g_stat(path, &status) == 0 && truncate(path, status.st_size - 1) == 0);
	assert_one_damaged("the file ends inside it");
	overwrite(path, location, "\0\1\0\1", 4);
	assert_one_damaged("the file ends before it");
	overwrite(path, location, "\0\0\1\1", 4);
	assert_one_damaged("gives it no place");
	saves_put_stored("s/region", 1, -1, 127, nothing);
	assert_one_damaged("number 127");
	put_stone("s/region", 1, COMPRESSION_ZLIB | EXTERNAL_FILE);
	g_unlink("s/region/c.1.-1.mcc");
	assert_one_damaged("c.1.-1.mcc: No such file");
}

Test(region, a_header_that_is_cut_short_hides_no_chunk)
{
	g_autoptr(run_t) run = NULL;

	put_stone("s/region", 1, COMPRESSION_ZLIB);
	cr_assert_eq(truncate("s/region/r.0.-1.mca", 100), 0);
	run = import(1);
	assert_contains(run->err,
			"r.0.-1.mca: 999 chunks cannot be read, starting with chunk 25,-32: "
			"the file is too short");
}

static size_t count_mentions(const char *text, const char *part)
{
	size_t count = 0;

	for (; (text = strstr(text, part)); text++)
		count++;
	return count;
}

Test(region, a_bad_file_is_one_message_and_the_rest_is_read)
{
	g_autoptr(run_t) run = NULL;
	g_autoptr(run_t) diff = NULL;

	put_stone("s/region", 0, COMPRESSION_ZLIB);
	put_stone("t/region", 0, COMPRESSION_ZLIB);
	scratch_write("s/region/r.1.0.mca", "not a region\n");
	scratch_write("t/region/r.1.0.mca", "nor is this\n");
	scratch_write("s/region/r.2.0.mca/a folder", "");
	run = import(1);
	cr_assert_eq(count_mentions(run->err, "\n"), 2, "%s", run->err);
	assert_contains(run->err,
			"r.2.0.mca: 1024 chunks cannot be read, starting with chunk 64,0: "
			"the file cannot be opened: not a regular file");
	assert_contains(run->out, "\"blocks\":1,");
	assert_contains(run->out, "\"damagedChunks\":2048,");
	diff = program_run(1, "diff s t --blocks");
	cr_assert_eq(count_mentions(diff->out, "damaged: "), 3, "%s", diff->out);
}

Test(region, a_few_damaged_chunks_are_each_named)
{
	g_autoptr(GByteArray) nothing = g_byte_array_new();

	for (int x = 0; x <= DAMAGE_NAMED_IN_A_FILE; x++) {
		g_autoptr(run_t) run = NULL;

		saves_put_stored("s/region", x, 0, 127, nothing);
		run = import(1);
		cr_assert_eq(count_mentions(run->err, "r.0.0.mca"),
			     x < DAMAGE_NAMED_IN_A_FILE ? x + 1 : 1);
	}
}

static void ignore_change(const struct block_change *change, void *data)
{
	(void)change, (void)data;
}

static struct block_comparison *compare_paths(const char *path_a, const char *path_b,
					      struct task *task, GError **error)
{
	g_autoptr(input_t) a = input_new(path_a), b = input_new(path_b);

	return compare_blocks(a, b, &(struct block_options){0}, task, error);
}

Test(region, a_file_written_meanwhile_is_an_error_and_not_other_data)
{
	g_autoptr(block_comparison_t) blocks = NULL;
	g_autoptr(block_reader_t) reader = NULL;
	g_autoptr(GError) error = NULL;

	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 0, 0, AIR_AND("'dirt'"), "");
	blocks = compare_paths("a", "b", NULL, NULL);
	reader = block_reader_new(blocks);
	cr_assert(block_reader_read(reader, blocks->changed, ignore_change, NULL, NULL));
	saves_put_chunk("b", 0, 0, AIR_AND("'sand'"), "");
	cr_assert(!block_reader_read(reader, blocks->changed, ignore_change, NULL, &error));
	cr_assert(error_is(error, ERROR_CHANGED));
}

Test(region, a_file_of_garbage_is_damage_and_holds_no_chunks_of_its_own)
{
	g_autoptr(block_comparison_t) blocks = NULL;
	g_autofree char *garbage = g_strnfill(8192, 'x');

	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b", 1, 0, AIR_AND("'stone'"), "");
	scratch_write("b/region/r.1.0.mca", garbage);
	blocks = compare_paths("a", "b", NULL, NULL);
	cr_assert_eq(blocks->damage.count, REGION_SLOTS);
	cr_assert_eq(blocks->only_in[1], 1);
	cr_assert_eq(blocks->changed_count, 1);
	cr_assert(!blocks->identical);
}

Test(region, cancelled_work_gives_no_result)
{
	struct task task = {.cancelled = true};
	g_autoptr(GError) error = NULL;

	saves_put_chunk("a", 0, 0, AIR_AND("'stone'"), "");
	cr_assert_null(compare_paths("a", "a", &task, &error));
	cr_assert(error_is(error, ERROR_CANCELLED));
}
