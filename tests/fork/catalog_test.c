#include "fork/catalog.h"

#include <unistd.h>

#include "tests/support/forks.h"

SCRATCH_SUITE(catalog);

static void write_run(const char *dir, size_t count, int created_at)
{
	g_autofree char *path = g_build_filename(dir, FORK_META_FILE, NULL);
	g_autofree char *meta = NULL;
	g_autoptr(fork_t) fork = NULL;

	forks_write_herd(dir, count);
	fork = forks_load(dir);
	meta = g_strdup_printf(
		"{\"protocol\":1,\"entities\":%zu,\"orderHash\":\"%s\",\"createdAt\":%d}", count,
		fork->order_hash, created_at);
	scratch_write(path, meta);
}

static void assert_catalog(const char *folder, const char *expected)
{
	g_autoptr(GPtrArray) entries = catalog_scan(folder, NULL, NULL);
	g_autoptr(GString) got = g_string_new(NULL);

	for (guint i = 0; i < entries->len; i++) {
		const struct catalog_entry *entry = entries->pdata[i];

		g_string_append_printf(got, "%s:%u%s ", entry->name, entry->group,
				       entry->problem ? "!" : "");
	}
	cr_assert_str_eq(got->str, expected, "got %s", got->str);
}

Test(catalog, valid_runs_of_one_order_are_grouped)
{
	write_run("old", 2, 1);
	write_run("alone", 3, 2);
	write_run("sub/new", 2, 3);
	write_run("flawed", 2, 4);
	forks_edit("flawed/meta.json", "\"protocol\":1", "\"protocol\":2");
	scratch_write("broken/entities.jsonl", "");
	assert_catalog(".", "broken:0! flawed:0 sub/new:1 old:1 alone:0 ");
	assert_catalog("old", "old:0 ");
}

Test(catalog, what_the_walk_leaves_out)
{
	write_run("a", 1, 2);
	write_run("a/world", 1, 1);
	write_run(".hidden/b", 1, 1);
	write_run("1/2/3/4/5/6/7/8", 2, 1);
	write_run("1/2/3/4/5/6/7/8/9", 2, 1);
	scratch_write("other/meta.json", "{}");
	cr_assert_eq(symlink("..", "a/loop"), 0);
	cr_assert_eq(symlink("a", "0-latest"), 0);
	assert_catalog(".", "a:0 1/2/3/4/5/6/7/8:0 ");
	cr_assert_eq(unlink("a/loop"), 0);
}

Test(catalog, a_fork_is_told_from_a_folder)
{
	forks_write_herd("runs/a", 1);
	scratch_write("runs/a/world/level.dat", "");
	cr_assert(fork_is_fork("runs/a/") && fork_is_fork("runs/a/world"));
	cr_assert(fork_is_fork("runs/a/meta.json"));
	cr_assert(!fork_is_fork("runs") && !fork_is_fork("absent"));
}

Test(catalog, it_can_be_cancelled)
{
	struct task task = {.cancelled = true};
	g_autoptr(GError) error = NULL;

	cr_assert_null(catalog_scan(".", &task, &error));
	cr_assert(error_is(error, ERROR_CANCELLED));
}
