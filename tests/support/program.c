#include "tests/support/program.h"

#include <sys/wait.h>

const char *program_path(void)
{
	const char *path = g_getenv("MCFORK");

	cr_assert(path, "MCFORK must name the built program; `make check` sets it");
	return path;
}

static struct run *run_line(int status, const char *line)
{
	struct run *run = g_new0(struct run, 1);
	int raw;

	cr_assert(g_spawn_command_line_sync(line, &run->out, &run->err, &raw, NULL));
	run->status = WIFEXITED(raw) ? WEXITSTATUS(raw) : -1;
	cr_assert_eq(run->status, status, "%s: exit %d, not %d:\n%s%s", line, run->status, status,
		     run->out, run->err);
	assert_lacks(run->err, "Sanitizer");
	assert_lacks(run->err, "runtime error");
	return run;
}

struct run *program_run(int status, const char *format, ...)
{
	g_autofree char *program = g_shell_quote(program_path());
	g_autoptr(GString) line = g_string_new(program);
	va_list args;

	g_string_append_c(line, ' ');
	va_start(args, format);
	g_string_append_vprintf(line, format, args);
	va_end(args);
	return run_line(status, line->str);
}

struct run *script_run(int status, const char *script)
{
	g_autofree char *quoted = g_shell_quote(script);
	g_autofree char *line = g_strconcat("bash -o pipefail -c ", quoted, NULL);

	return run_line(status, line);
}

void run_free(struct run *run)
{
	g_free(run->out);
	g_free(run->err);
	g_free(run);
}
