#include "tests/support/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

static char *folder;

void scratch_enter(void)
{
	folder = g_dir_make_tmp("mcfork-test-XXXXXX", NULL);
	cr_assert(folder && chdir(folder) == 0);
	/* No test may discover the user's own daemon. */
	g_setenv("MC_AGENT_HOME", folder, TRUE);
	g_unsetenv("MC_AGENT_DAEMON_ADDR");
	g_unsetenv("MC_AGENT_IPC_TOKEN");
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
	(void)status, (void)kind, (void)walk;
	return remove(path);
}

void scratch_leave(void)
{
	nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
	g_clear_pointer(&folder, g_free);
}

void scratch_write(const char *path, const char *text)
{
	g_autofree char *parent = g_path_get_dirname(path);
	FILE *file;

	cr_assert_eq(g_mkdir_with_parents(parent, 0777), 0);
	file = fopen(path, "w");
	cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

char *scratch_read(const char *path)
{
	char *text = NULL;

	cr_assert(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
	return text;
}
