/* Game commands, one a line, run in a small world. A failure always has its reason. */
#include "sandbox/command/run.h"
#include "sandbox/sandbox.h"
#include "sandbox/world/player.h"
#include "sandbox/world/spawn.h"
#include "tests/fuzz/fuzz.h"

static const char *const scene[] = {
	"summon pig 1 2 3 {Tags:[a],Passengers:[{id:zombie}]}",
	"setblock 0 0 0 chest{Items:[{Slot:0b,id:stone,count:2}]}",
	"scoreboard objectives add n dummy",
	"data merge storage t:s {a:[1,2],b:{c:x}}",
};

static void run(struct sandbox *sandbox, const char *line)
{
	g_autoptr(GError) error = NULL;

	g_assert_true(sandbox_command(sandbox, line, NULL, &error) == !error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const struct schema_policy policy = {.version = version_find(VERSION_DEFAULT, NULL)};
	static struct sandbox *sandbox; /* its grammar is slow to make */
	g_autofree char *text = fuzz_text(data, size);
	g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
	g_autoptr(GPtrArray) replies = g_ptr_array_new_with_free_func(g_free);

	if (!sandbox)
		sandbox = sandbox_new(world_new(&policy, 0), packs_new(policy.version));
	sandbox_set_world(sandbox, world_new(&policy, 0));
	g_hash_table_remove_all(sandbox->unmodelled);
	sandbox->feedback = replies;
	player_join(sandbox->world, "Steve", NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(scene); i++)
		g_assert_true(sandbox_command(sandbox, scene[i], NULL, NULL));
	for (char **line = lines; *line; line++)
		run(sandbox, *line);
	return 0;
}
