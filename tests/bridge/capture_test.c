#include "bridge/capture.h"

#include "bridge/paths.h"
#include "tests/bridge/daemon.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(capture);

#define MAP "--map-path 'f:/lab/=lab'"

static void assert_run(int status, const struct daemon *daemon, const char *arguments,
		       const char *part)
{
	g_autoptr(run_t) run = program_run(status, "%s --api-port %u", arguments, daemon->port);
	g_autofree char *all = g_strconcat(run->out, run->err, NULL);

	assert_contains(all, part);
}

static void assert_maps(char *const *map, const char *path, const char *expected)
{
	g_autofree char *local = path_map_apply(map, path);

	cr_assert_str_eq(local ?: "none", expected);
}

Test(capture, maps_by_the_longest_whole_folder)
{
	g_auto(GStrv) map = g_strsplit(
		"F:\\Lab\\deep=/deep f:/lab/=/here /srv/mc=/box \\\\nas\\mc=/nas", " ", 0);

	assert_maps(map, "F:\\LAB\\.\\World\\.", "/here/World");
	assert_maps(map, "\\\\?\\F:\\lab\\deep\\a", "/deep/a");
	assert_maps(map, "\\\\NAS\\mc\\a", "/nas/a");
	assert_maps(map, "/srv/mc", "/box");
	assert_maps(map, "/srv/MC/a", "none");
	assert_maps(map, "F:\\lab\\..\\other", "none");
	assert_maps(map, "F:\\lab2\\a", "none");
	g_setenv("WSL_DISTRO_NAME", "Debian", TRUE);
	assert_maps(map, "F:\\lab2\\A", "/mnt/f/lab2/A");
	assert_maps(map, "F:\\lab\\a", "/here/a");
	cr_assert_not(path_map_check("F:lab=/here", NULL) || path_map_check("F:\\lab", NULL));
}

Test(capture, a_mapped_folder_serves_every_subcommand)
{
	g_autoptr(daemon_t) daemon = daemon_new(false);

	daemon->windows = true;
	forks_write_herd("a", 2);
	assert_run(2, daemon, "check a", "--map-path");
	assert_run(2, daemon, "check a --map-path 'F:\\Lab=wrong'", "maps to");
	assert_run(0, daemon, "snapshot", "--map-path");
	assert_run(1, daemon, "restore a --apply --expect-world-dir other " MAP, "'other'");
	assert_run(0, daemon, "restore a --apply --expect-world-dir lab/world " MAP, "as expected");
	assert_run(0, daemon, "check a " MAP, "result: MATCH");
	assert_run(0, daemon, "snapshot --name one " MAP, "/lab/snapshots/one\n");
	assert_run(0, daemon, "list --json " MAP, "/lab/snapshots/one\"");
}

Test(capture, inline_entities_need_no_folder_of_the_games)
{
	g_autoptr(daemon_t) daemon = daemon_new(true);

	daemon->windows = true;
	forks_write_herd("a", 2);
	assert_run(0, daemon, "restore a --apply", "2/2");
	assert_run(0, daemon, "check a", "/mcfork/recent/forkverify-");
	assert_run(0, daemon, "snapshot --name one", "/mcfork/snapshots/one\n");
	assert_run(0, daemon, "check mcfork/snapshots/one --full", "result: MATCH");
	daemon->too_large = true;
	assert_run(2, daemon, "check a", "more than 8 MiB");
	assert_run(0, daemon, "check a " MAP, "/lab/snapshots/forkverify-");
}

Test(capture, only_the_latest_inline_forks_and_the_one_in_use_are_kept)
{
	g_autoptr(daemon_t) daemon = daemon_new(true);
	g_autoptr(bridge_t) bridge = script_connect(daemon->port);
	g_autofree char *first = NULL, *home = NULL;
	g_autoptr(GDir) folder = NULL;
	int count = 0;

	for (int turn = 0; turn < STORE_RECENT_LIMIT + 3; turn++) {
		struct capture_request request = {.snapshot.name = "again", .spare = first};
		struct snapshot_ack ack;
		g_autoptr(fork_t) fork = capture_fork(bridge, &request, &ack, NULL, NULL);

		cr_assert(fork && ack.came_inline);
		if (!first)
			first = g_strdup(fork->dir);
		snapshot_ack_clear(&ack);
	}
	fork_unref(forks_load(first));
	home = g_path_get_dirname(first);
	cr_assert(g_file_test("mcfork/recent", G_FILE_TEST_IS_DIR));
	for (folder = g_dir_open(home, 0, NULL); g_dir_read_name(folder);)
		count++;
	cr_assert_eq(count, STORE_RECENT_LIMIT);
}

Test(capture, the_frames_of_a_run_stay_out_of_the_state_folder)
{
	g_autoptr(daemon_t) daemon = daemon_new(true);

	daemon->windows = true;
	assert_run(0, daemon, "record --out run --ticks 2", "run: 3 frames");
	cr_assert_not(g_file_test("mcfork/recent", G_FILE_TEST_EXISTS));
	daemon->too_large = true;
	assert_run(2, daemon, "record --out large --ticks 2", "--map-path");
	assert_run(0, daemon, "record --out large --ticks 2 " MAP, "large: 3 frames");
}
