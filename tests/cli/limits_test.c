/* Each stated limit, under a cap on memory and time, and output that has nowhere to go. */
#include <unistd.h>

#include "tests/nbt/trees.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define ENTITIES "a/entities.jsonl"

static void enter_capped(void)
{
	scratch_enter();
	scratch_cap(768);
	forks_write_herd("a", 3);
}

TestSuite(limits, .init = enter_capped, .fini = scratch_leave, .timeout = 120);

static void assert_says(int status, const char *arguments, const char *words)
{
	g_autoptr(run_t) run = program_run(status, "%s", arguments);
	g_autofree char *both = g_strconcat(run->out, run->err, NULL);

	assert_contains(both, words);
}

/* The file is sparse. */
Test(limits, a_line_of_64_gib)
{
	cr_assert_eq(truncate(ENTITIES, (off_t)64 << 30), 0);
	assert_says(2, "inspect a", "entities.jsonl: line 4: longer than the limit of 16 MiB");
	cr_assert_eq(truncate("a/meta.json", (off_t)64 << 30), 0);
	assert_says(2, "inspect a", "16 MiB");
}

Test(limits, json_nested_a_million_deep)
{
	g_autofree char *deep = tree_nested("[", "", "]", 1000000);
	g_autofree char *member = g_strconcat("\"deep\":", deep, ",\"radius\":", NULL);

	scratch_write("m.dps.json", deep);
	assert_says(2, "test m.dps.json", "64");
	forks_edit("a/meta.json", "\"radius\":", member);
	assert_says(2, "inspect a", "64");
}

Test(limits, nbt_nested_a_million_deep)
{
	g_autofree char *deep = tree_nested("{a:", "1", "}", 1000000);
	g_autofree char *member = g_strconcat("{deep:", deep, ",", NULL);
	g_autofree char *line = g_strconcat("\"nbt\":\"", member, NULL);
	g_autoptr(GByteArray) chunk = g_byte_array_new();

	forks_write_herd("b", 3);
	forks_edit(ENTITIES, "\"nbt\":\"{", line);
	assert_says(1, "diff a b", "A line 1: NBT is nested more than 512 deep");
	for (int depth = 0; depth < 1000000; depth++)
		g_byte_array_append(chunk, (const uint8_t *)"\x0a\0\0", 3);
	saves_put_stored("s/region", 0, 0, COMPRESSION_NONE | EXTERNAL_FILE, chunk);
	assert_says(2, "import s --out out", "chunk 0,0: NBT is nested past the limit of 512");
}

Test(limits, more_than_20_million_records)
{
	g_autofree char *text = g_strnfill(2 * ((size_t)FORK_RECORD_LIMIT + 1), '\n');

	for (size_t i = 0; i <= FORK_RECORD_LIMIT; i++)
		text[2 * i] = '0';
	scratch_write(ENTITIES, text);
	assert_says(2, "inspect a", "20 million records");
}

Test(limits, a_chunk_that_inflates_beyond_256_mib)
{
	GByteArray zeros = {g_malloc0(CHUNK_SIZE_LIMIT + 1), CHUNK_SIZE_LIMIT + 1};
	g_autoptr(GByteArray) claims = g_byte_array_new();
	g_autoptr(GByteArray) bomb = saves_compress(COMPRESSION_ZLIB, &zeros);

	g_free(zeros.data);
	saves_put_stored("s/region", 3, 4, COMPRESSION_ZLIB | EXTERNAL_FILE, bomb);
	assert_says(2, "import s --out out", "chunk 3,4: it is larger than the limit of 256 MiB");
	for (int block = 0; block < 9; block++)
		g_byte_array_append(claims, (const uint8_t *)"LZ4Block\x2f\0\0\0\0\0\0\0\2\0\0\0\0",
				    21);
	saves_put_stored("s/region", 3, 4, COMPRESSION_LZ4 | EXTERNAL_FILE, claims);
	assert_says(2, "import s --out out", "limit of 256 MiB");
	cr_assert_eq(truncate("s/region/c.3.4.mcc", (off_t)64 << 30), 0);
	assert_says(2, "diff s s --blocks", "limit of 256 MiB");
	cr_assert(!g_file_test("out", G_FILE_TEST_EXISTS));
}

Test(limits, a_full_disk_under_standard_output)
{
	g_autoptr(run_t) run = script_run(2, "\"$MCFORK\" diff a a >/dev/full");

	assert_contains(run->err, "cannot write to standard output: No space left on device");
}

/* A cap on the size of files stands in for the full disk. */
Test(limits, a_full_disk_leaves_no_part_of_a_fork)
{
	g_autofree char *name = g_strnfill(5000, 'x');
	g_autofree char *chunk = g_strdup_printf(
		"{DataVersion:3953,Entities:[{id:'pig',Pos:[0d,0d,0d],CustomName:'%s'}]}", name);
	g_autoptr(run_t) run = NULL;

	saves_put("s/entities", 0, 0, COMPRESSION_ZLIB, chunk);
	run = script_run(2, "ulimit -f 2; \"$MCFORK\" import s --out new/out");
	assert_contains(run->err, "new/out/entities.jsonl: File too large");
	cr_assert(!g_file_test("new", G_FILE_TEST_EXISTS));
}

Test(limits, a_closed_pipe_is_quiet_but_no_success)
{
	g_autoptr(run_t) run = NULL;

	forks_write_herd("b", 5000);
	run = script_run(2, "\"$MCFORK\" restore b | head -n 1");
	assert_contains(run->out, "/summon");
	assert_lacks(run->err, "mcfork:");
}
