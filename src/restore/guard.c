#include "restore/guard.h"

#include <string.h>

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

static bool is_windows_path(const char *path)
{
	return (g_ascii_isalpha(path[0]) && path[1] == ':') || g_str_has_prefix(path, "\\\\");
}

static bool is_absolute(const char *path)
{
	return *path == '/' || is_windows_path(path);
}

/* By its text alone, since the path may be another machine's. */
static char *normal_path(const char *path, bool windows)
{
	g_autofree char *valid = NULL, *folded = NULL;
	const char *start;

	if (!windows)
		return g_canonicalize_filename(path, NULL);
	valid = g_utf8_make_valid(path, -1);
	folded = g_strdelimit(g_utf8_strdown(valid, -1), "\\", '/');
	start = g_str_has_prefix(folded, "//?/") ? folded + strlen("//?/") : folded;
	return g_canonicalize_filename(start, "/windows");
}

static bool same_path(const char *named, const char *world)
{
	bool windows = is_windows_path(world) || (!is_absolute(world) && strchr(world, '\\'));
	g_autofree char *first = normal_path(named, windows), *second = normal_path(world, windows);

	return *named && strcmp(first, second) == 0;
}

static enum guard_state judge_named(const char *named, const char *world, char **why)
{
	if (!world) {
		*why = g_strdup_printf("the bridge does not say which world it serves, so it may "
				       "not be %s",
				       named);
		return GUARD_FAILED;
	}
	if (!same_path(named, world)) {
		*why = g_strdup_printf("the world is %s, but --expect-world-dir names '%s'", world,
				       named);
		return GUARD_FAILED;
	}
	if (!is_absolute(world)) {
		*why = g_strdup_printf("the bridge names its world only as %s, as another server "
				       "could too",
				       world);
		return GUARD_WARNED;
	}
	*why = g_strdup_printf("%s, as expected", world);
	return GUARD_PASSED;
}

static const char *world_of(const struct bridge_state *state)
{
	return state->world_dir && *state->world_dir ? state->world_dir : NULL;
}

bool guard_named_world(const char *named, const struct bridge_state *state, GError **error)
{
	g_autofree char *why = NULL;

	return !named || judge_named(named, world_of(state), &why) != GUARD_FAILED ||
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
		return judge_named(options->expect_world_dir, world, why);
	if (!world) {
		*why = g_strdup("the bridge does not say which world it serves");
		return GUARD_WARNED;
	}
	if (source && same_path(source, world)) {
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
