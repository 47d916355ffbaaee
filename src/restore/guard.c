#include "restore/guard.h"

#include "bridge/paths.h"
#include "restore/restore.h"

const char *guard_title(enum guard guard)
{
	static const char *const titles[GUARD_COUNT] = {
		[GUARD_WORLD] = "world",   [GUARD_LENGTHS] = "lengths",
		[GUARD_CHUNKS] = "chunks", [GUARD_LEFTOVERS] = "leftovers",
		[GUARD_TICKS] = "ticks",
	};

	return titles[guard];
}

static const char *world_of(const struct bridge_state *state)
{
	return state->world_dir && *state->world_dir ? state->world_dir : NULL;
}

/* By the game's own path, or by the one that it is mapped to on this machine. */
static bool names_world(const char *named, const struct bridge_state *state)
{
	const char *local = state->local_world_dir;

	return path_spells(named, state->world_dir) ||
	       (local && (path_spells(named, local) || path_same_file(named, local)));
}

static char *describe_other_world(const char *named, const struct bridge_state *state)
{
	const char *world = state->world_dir;
	bool unmapped = path_is_windows(world) && *named == '/';

	if (state->local_world_dir)
		return g_strdup_printf(
			"the world is %s, here %s, but --expect-world-dir names '%s'", world,
			state->local_world_dir, named);
	return g_strdup_printf("the world is %s, but --expect-world-dir names '%s'%s", world, named,
			       unmapped ? "; if they are one folder, say so with --map-path" : "");
}

static enum guard_state judge_named(const char *named, const struct bridge_state *state, char **why)
{
	const char *world = world_of(state);

	if (!world) {
		*why = g_strdup_printf("the bridge does not say which world it serves, so it may "
				       "not be %s",
				       named);
		return GUARD_FAILED;
	}
	if (!names_world(named, state)) {
		*why = describe_other_world(named, state);
		return GUARD_FAILED;
	}
	if (!path_is_absolute(world)) {
		*why = g_strdup_printf("the bridge names its world only as %s, as another server "
				       "could too",
				       world);
		return GUARD_WARNED;
	}
	*why = g_strdup_printf("%s, as expected", world);
	return GUARD_PASSED;
}

bool guard_named_world(const char *named, const struct bridge_state *state, GError **error)
{
	g_autofree char *why = NULL;

	return !named || judge_named(named, state, &why) != GUARD_FAILED ||
	       fail(error, ERROR_INPUT, "%s", why);
}

char *guard_world_identity(const struct bridge_state *state)
{
	return g_strdup_printf("%s '%s' in %s", state->sandbox ? "the sandbox" : "the world",
			       state->level_name ?: "", world_of(state) ?: "an unnamed folder");
}

enum guard_state guard_world(const struct fork *fork, const struct restore_options *options,
			     const struct bridge_state *state, char **why)
{
	const char *world = world_of(state);
	const char *source = fork->meta.world_dir;
	g_autoptr(GError) error = NULL;

	if (!guard_options(options, &error)) {
		*why = g_strdup(error->message);
		return GUARD_FAILED;
	}
	if (options->expect_world_dir)
		return judge_named(options->expect_world_dir, state, why);
	if (!world) {
		*why = g_strdup("the bridge does not say which world it serves");
		return GUARD_WARNED;
	}
	if (source && names_world(source, state)) {
		*why = g_strdup_printf("%s is the same world that the fork was taken from; if that "
				       "is meant, name it with --expect-world-dir",
				       world);
		return GUARD_WARNED;
	}
	/* Paths that differ can still be one folder, so this claims no more than it knows. */
	*why = source ? g_strdup_printf("%s; the fork was taken from %s", world, source)
		      : g_strdup(world);
	return GUARD_PASSED;
}

bool guard_options(const struct restore_options *options, GError **error)
{
	if (options->replace_existing && options->resume)
		return fail(error, ERROR_INPUT,
			    "--resume cannot be combined with --replace-existing, which would kill "
			    "what it goes on from");
	if (options->replace_existing && !options->expect_world_dir)
		return fail(error, ERROR_INPUT,
			    "--replace-existing kills entities, so it needs --expect-world-dir to "
			    "name the world");
	return true;
}
