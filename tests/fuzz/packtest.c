/* A PackTest test with its directives, or a macro function. A test that does not pass says why. */
#include "sandbox/command/run.h"
#include "sandbox/test/packtest/check.h"
#include "sandbox/test/packtest/dummy.h"
#include "sandbox/test/packtest/session.h"
#include "tests/fuzz/write.h"

#define MOST_TICKS 1000 /* a test may rightly wait for longer than the fuzzer does */

/* The test is read anew for each run, so one sandbox serves them all. */
static struct sandbox *open_sandbox(void)
{
	const struct version *version = version_find(VERSION_DEFAULT, NULL);
	struct sandbox *sandbox = sandbox_new(session_world(version), packs_new(version));

	fuzz_write_text("pack/pack.mcmeta", "{\"pack\":{\"min_format\":1,\"max_format\":999}}");
	fuzz_write_text("pack/data/minecraft/tags/function/load.json", "{\"values\":[\"t:load\"]}");
	fuzz_write_text("pack/data/t/function/load.mcfunction",
			"scoreboard objectives add n dummy");
	fuzz_write_text("pack/data/t/function/bump.mcfunction", "scoreboard players add x n 1");
	fuzz_write_text("pack/data/t/test/call.mcfunction", "function t:macro {a:1,x:'y',id:pig}");
	sandbox->unsupported = UNSUPPORTED_IGNORE;
	sandbox->engine->called = g_hash_table_new(NULL, NULL);
	grammar_add(sandbox->engine->grammar, packtest_check_forms);
	grammar_add(sandbox->engine->grammar, packtest_dummy_forms);
	g_assert_true(packs_add(sandbox->packs, "pack", NULL, NULL));
	return sandbox;
}

static void run_as_test(struct sandbox *sandbox)
{
	g_autoptr(GPtrArray) causes = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) hints = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct packtest_result result = {.id = g_intern_string("t:input"),
					 .path = (char *)"input.mcfunction",
					 .causes = causes,
					 .hints = hints,
					 .warnings = warnings};
	g_autofree char *reason = NULL;

	g_assert_true(session_run_test(sandbox, &(struct tracing){0}, &result, NULL));
	reason = packtest_explain(&result);
	g_assert_true((result.status == PACKTEST_PASSED) == !reason);
	g_free(result.message);
}

/* A sandbox keeps the functions that it has read, so this takes a new one, which is slow. */
static void run_as_macro(const uint8_t *data, size_t size)
{
	const struct packtest_options options = {.packs = (const char *[]){"pack", "macro", NULL},
						 .filter = "t:call"};
	g_autoptr(packtest_report_t) report = NULL;
	g_autoptr(GError) error = NULL;

	fuzz_write_text("macro/pack.mcmeta", "{\"pack\":{\"min_format\":1,\"max_format\":999}}");
	fuzz_write("macro/data/t/function/macro.mcfunction", data, size);
	report = packtest_run(&options, &error);
	g_assert_true(!report != !error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct sandbox *sandbox; /* its grammar is slow to make */
	g_autofree char *text = fuzz_text(data, size);
	struct directives directives = {0};
	unsigned line;

	if (directives_read(text, &directives, &line, NULL) && directives.timeout > MOST_TICKS)
		return -1;
	fuzz_write("pack/data/t/test/input.mcfunction", data, size);
	if (!sandbox)
		sandbox = open_sandbox();
	if (*text == '$')
		run_as_macro(data, size);
	else
		run_as_test(sandbox);
	return 0;
}
