/* The input is read as each of the small files. A file that is refused is named in the error. */
#include "anvil/nbt_file.h"
#include "anvil/players.h"
#include "compare/block_rules.h"
#include "compare/ignores.h"
#include "input/server.h"
#include "run/run.h"
#include "tests/fuzz/write.h"

static void read_ignores(const uint8_t *data, size_t size)
{
	const struct palette_entry wheat = {.id = BYTES("minecraft:wheat"),
					    .properties = BYTES("\10\0\3age\0\0017\0")};
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GString) state = g_string_new(NULL);
	g_autoptr(GError) error = NULL;

	fuzz_write("ignores.txt", data, size);
	if (!ignores_read_file("ignores.txt", paths, &error)) {
		g_assert_true(g_str_has_prefix(error->message, "ignores.txt"));
		return;
	}
	for (guint i = 0; i < paths->len; i++)
		if (block_rule_is(paths->pdata[i]))
			block_rule_matches(paths->pdata[i], &wheat);
	g_ptr_array_add(paths, NULL);
	block_rules_apply((char **)paths->pdata, &wheat, state);
	g_assert_true(state->len > 0);
}

static void read_run(const uint8_t *data, size_t size)
{
	g_autoptr(run_folder_t) run = NULL;
	g_autoptr(GError) error = NULL;

	fuzz_write("run/run.json", data, size);
	run = run_open("run", NULL, &error);
	g_assert_true(!run != !error);
	for (size_t i = 1; run && i < run->command_count; i++)
		g_assert_cmpint(run->commands[i - 1].step, <=, run->commands[i].step);
	if (run)
		run_is_unfinished(run);
}

static void read_server(const uint8_t *data, size_t size)
{
	const struct save save = {.dir = (char *)"server"};
	g_autofree char *level = NULL;
	g_autoptr(GHashTable) names = NULL;
	g_autoptr(GError) error = NULL;

	fuzz_write("server/server.properties", data, size);
	level = server_level_name("server");
	g_assert_nonnull(level);
	fuzz_write("server/usercache.json", data, size);
	names = players_read_names(&save, &error);
	g_assert_true(!error || strstr(error->message, "usercache.json"));
}

static void read_nbt(const uint8_t *data, size_t size)
{
	g_autoptr(nbt_t) root = NULL;
	g_autoptr(GError) error = NULL;

	g_assert_true(nbt_file_decode((struct bytes){data, size}, &root, &error) == !error);
}

/* Every run has these frames, so that run.json has steps to be held against. */
static void write_frames(void)
{
	fuzz_write_text("run/000000/meta.json", "{\"step\":0}");
	fuzz_write_text("run/000000/entities.jsonl", "");
	fuzz_write_text("run/000002/meta.json", "{\"step\":2}");
	fuzz_write_text("run/000002/entities.jsonl", "");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (!g_file_test("run", G_FILE_TEST_EXISTS))
		write_frames();
	read_ignores(data, size);
	read_run(data, size);
	read_server(data, size);
	read_nbt(data, size);
	return 0;
}
