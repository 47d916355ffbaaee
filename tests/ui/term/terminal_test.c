/* The built program in a real terminal, which tmux provides. */
#include <signal.h>

#include "tests/support/forks.h"
#include "tests/support/program.h"
#include "tests/support/saves.h"

#define POLL_MICROSECONDS 20000
#define POLLS 1500

G_GNUC_PRINTF(1, 2) static char *tmux(const char *format, ...)
{
	g_autoptr(GString) line = g_string_new("tmux -u -f /dev/null -S socket ");
	g_autofree char *ignored = NULL;
	char *out = NULL;
	va_list args;

	va_start(args, format);
	g_string_append_vprintf(line, format, args);
	va_end(args);
	cr_assert(g_spawn_command_line_sync(line->str, &out, &ignored, NULL, NULL), "no tmux");
	return out;
}

static void close_terminal(void)
{
	g_free(tmux("kill-server"));
	scratch_leave();
}

TestSuite(terminal, .init = scratch_enter, .fini = close_terminal, .timeout = 120);

static char *await(const char *text)
{
	for (int i = 0;; i++) {
		g_autofree char *shown = tmux("capture-pane -p -e");

		if (strstr(shown, text))
			return g_steal_pointer(&shown);
		cr_assert_lt(i, POLLS, "no \"%s\" in:\n%s", text, shown);
		g_usleep(POLL_MICROSECONDS);
	}
}

/* A shell runs the explorer, and afterwards says whether the terminal's modes are as before. */
static int start(const char *environment)
{
	g_autofree char *pid = NULL;

	forks_write_herd("a", 5);
	scratch_write("run", "echo $$ >pid; ulimit -c 0; exec \"$MCFORK\" a");
	scratch_write("after", "status=$?; stty -a | grep -q ' echo ' && echo \"clean $status\"");
	g_free(tmux(
		"new-session -d -x 80 -y 24 'env -u NO_COLOR LC_ALL=C.UTF-8 PS1=ready: dash -i'"));
	g_free(await("ready:"));
	g_free(tmux("send-keys '%s sh run' Enter", environment));
	g_free(await("Overview"));
	pid = scratch_read("pid");
	return (int)g_ascii_strtoll(pid, NULL, 10);
}

static void assert_left_clean(const char *report)
{
	g_autofree char *modes = NULL;

	g_free(await("sh run"));
	g_free(tmux("send-keys '. ./after' Enter"));
	g_free(await(report));
	modes = tmux("display -p '#{alternate_on} #{cursor_flag}'");
	cr_assert_str_eq(modes, "0 1\n");
}

Test(terminal, quitting_leaves_it_clean)
{
	start("");
	g_free(tmux("send-keys q"));
	assert_left_clean("clean 0");
}

Test(terminal, a_signal_leaves_it_clean)
{
	kill(start(""), SIGTERM);
	assert_left_clean("clean 130");
}

Test(terminal, a_crash_leaves_it_clean)
{
	kill(start(""), SIGABRT);
	assert_left_clean("clean 134");
}

Test(terminal, ctrl_z_suspends_and_fg_repaints)
{
	start("");
	g_free(tmux("send-keys C-z"));
	assert_left_clean("clean 148");
	g_free(tmux("send-keys fg Enter"));
	g_free(await("Overview"));
}

Test(terminal, no_color_and_an_ascii_locale)
{
	g_autofree char *shown = NULL;

	start("NO_COLOR=1 LC_ALL=C");
	shown = await("####");
	cr_assert(g_str_is_ascii(shown), "%s", shown);
	assert_lacks(shown, "[38;5");
	assert_lacks(shown, "[36m");
}

Test(terminal, an_unknown_key_does_nothing)
{
	start("TERM=screen");
	g_free(tmux("send-keys 2 Escape j"));
	g_free(await("row 2 of 5"));
	g_free(tmux("send-keys -l '\033[1;5Aj'"));
	g_free(await("row 3 of 5"));
}

/* Between them these keys start every kind of thread that the explorer has. */
Test(terminal, a_tour_through_saves_filters_and_a_rehearsal)
{
	static const char *const tour[][2] = {
		{"", "DIFFERENT"},
		{"6", "dirt"},
		{"Enter", "minecraft:stone"},
		{"2 f 0000012c Enter", "row 1 of 1"},
		{"F / 00000007- Enter", "row 7 of 3000"},
		{"Enter", "UUID"},
		{"q 4", "/summon"},
		{"a", "Summon 3000"},
		{"y r", "MATCH"},
		{"o", "forkverify"},
		{": 'time query gametime' Enter", "time is"},
	};

	forks_write_herd("a", 3000);
	forks_write_herd("b", 3000);
	saves_put_chunk("a/world", 0, 0, AIR_AND("'stone'"), "");
	saves_put_chunk("b/world", 0, 0, AIR_AND("'dirt'"), "");
	g_free(tmux("new-session -d -x 80 -y 24 'NO_COLOR=1 \"$MCFORK\" --lab a b; echo ended $?; "
		    "sleep 100'"));
	for (size_t i = 0; i < G_N_ELEMENTS(tour); i++) {
		g_free(tmux("send-keys %s", tour[i][0]));
		g_free(await(tour[i][1]));
	}
	g_free(tmux("send-keys C-c"));
	g_free(await("ended 130"));
}

static bool is_running(int pid)
{
	g_autofree char *path = g_strdup_printf("/proc/%d/stat", pid);
	g_autofree char *status = NULL;

	return g_file_get_contents(path, &status, NULL, NULL) && !strstr(status, ") Z ");
}

Test(terminal, it_ends_when_the_terminal_goes_away)
{
	int pid = start("");

	g_free(tmux("kill-server"));
	for (int i = 0; is_running(pid); i++) {
		cr_assert_lt(i, POLLS);
		g_usleep(POLL_MICROSECONDS);
	}
}
