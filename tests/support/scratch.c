#include "tests/support/scratch.h"

#include <dlfcn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/folder.h"

#define CAP_SECONDS 60

static char *folder;

void scratch_enter(void)
{
	folder = temp_folder_new("test", NULL);
	cr_assert(folder && chdir(folder) == 0);
	/* No test may discover the user's own daemon. */
	g_setenv("MC_AGENT_HOME", folder, TRUE);
	g_setenv("XDG_STATE_HOME", folder, TRUE);
	g_unsetenv("WSL_DISTRO_NAME");
	g_unsetenv("WSL_INTEROP");
	g_unsetenv("MC_AGENT_DAEMON_ADDR");
	g_unsetenv("MC_AGENT_IPC_TOKEN");
}

void scratch_leave(void)
{
	g_clear_pointer(&folder, temp_folder_free);
}

void scratch_cap(size_t megabytes)
{
	struct rlimit memory = {megabytes << 20, megabytes << 20};
	bool sanitized =
		dlsym(RTLD_DEFAULT, "__sanitizer_print_stack_trace") || g_getenv("TSAN_OPTIONS");

	cr_assert(sanitized || setrlimit(RLIMIT_DATA, &memory) == 0);
	cr_assert_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){CAP_SECONDS, CAP_SECONDS}), 0);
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
