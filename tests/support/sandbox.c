#include "tests/support/sandbox.h"

#include "sandbox/command/run.h"
#include "sandbox/world/player.h"
#include "sandbox/world/spawn.h"

struct sandbox *test_sandbox(void)
{
	const struct schema_policy policy = {.version = version_find(VERSION_DEFAULT, NULL)};
	struct sandbox *sandbox = sandbox_new(world_new(&policy, 0), packs_new(policy.version));
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GError) error = NULL;

	cr_assert(player_join(sandbox->world, "Steve", NULL));
	if (g_file_test("pack", G_FILE_TEST_IS_DIR))
		cr_assert(packs_add(sandbox->packs, "pack", warnings, &error), "%s",
			  error->message);
	return sandbox;
}

static int32_t run_to(struct sandbox *sandbox, const char *command, bool success)
{
	g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func(g_free);
	GPtrArray *own = sandbox->feedback;
	g_autoptr(GError) error = NULL;
	struct outcome outcome;
	bool ran;

	sandbox->feedback = own ? own : replies;
	ran = sandbox_command(sandbox, command, &outcome, &error);
	sandbox->feedback = own;
	cr_assert(ran, "%s: %s", command, error->message);
	cr_assert_eq(outcome.success, success, "%s %s: %s", command,
		     success ? "failed" : "succeeded",
		     replies->len ? (const char *)replies->pdata[0] : "");
	return outcome.result;
}

int32_t succeeds(struct sandbox *sandbox, const char *command)
{
	return run_to(sandbox, command, true);
}

void fails(struct sandbox *sandbox, const char *command)
{
	run_to(sandbox, command, false);
}

void refuses(struct sandbox *sandbox, const char *command, enum error_code code, const char *words)
{
	g_autoptr(GError) error = NULL;

	cr_assert_not(sandbox_command(sandbox, command, NULL, &error), "%s was accepted", command);
	cr_assert(error_is(error, code), "%s: error %d, not %d: %s", command, error->code, code,
		  error->message);
	assert_contains(error->message, words);
}

void assert_data(struct sandbox *sandbox, const char *where, const char *snbt)
{
	g_autofree char *command =
		g_strconcat("data modify storage test:probe found set from ", where, NULL);
	g_autoptr(nbt_t) expected = snbt_parse(snbt, SNBT_MODERN, NULL);
	g_autofree char *text = NULL;
	const struct nbt *found;

	cr_assert(expected, "not SNBT: %s", snbt);
	succeeds(sandbox, command);
	found = nbt_get(g_hash_table_lookup(sandbox->world->storage, id_of("test:probe")), "found");
	text = snbt_print(found);
	cr_assert(nbt_equal(found, expected), "%s is %s, not %s", where, text, snbt);
	g_hash_table_remove(sandbox->world->storage, id_of("test:probe"));
}
