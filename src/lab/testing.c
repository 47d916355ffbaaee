/* The methods that let a test use the sandbox directly: reset and assert. Neither reads a file. */
#include "lab/methods.h"
#include "sandbox/command/run.h"
#include "sandbox/test/assertion.h"
#include "sandbox/test/manifest.h"
#include "sandbox/world/player.h"
#include "sandbox/world/spawn.h"

/* As in a manifest, the player Steve joins before the fixture is applied. */
static bool apply_fixture(struct lab *lab, struct world *world, json_object *fixture,
			  GError **error)
{
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	bool ok = player_join(world, "Steve", error) &&
		  manifest_apply_world(world, fixture, NULL, NULL, warnings, error) &&
		  lab_reject_unknown_types(lab, world, 0, error);

	lab_warn_all(lab, warnings);
	return ok;
}

static bool method_reset(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	json_object *fixture = NULL;
	const struct param table[] = {{"world", PARAM_OBJECT, &fixture, false}};
	g_autoptr(world_t) world = world_new(&lab->sandbox->world->policy, lab->seed);

	if (!PARAMS_READ(params, table, error) ||
	    (fixture && !apply_fixture(lab, world, fixture, error)))
		return false;
	json_set_string(result, "type", "reset");
	json_set_integer(result, "entities",
			 entities_all(world)->len - entities_players(world)->len);
	sandbox_set_world(lab->sandbox, g_steal_pointer(&world));
	g_hash_table_remove_all(lab->sandbox->unmodelled);
	return true;
}

static bool evaluate(struct lab *lab, struct assertion_cache *cache, json_object *assertion,
		     char **failure, GError **error)
{
	g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
	struct assertion_scope scope = {
		.sandbox = lab->sandbox, .warnings = warnings, .cache = cache};

	if (task_cancelled(lab->sandbox->task))
		return fail(error, ERROR_LIMIT, "past the lab's time limit for one request");
	if (!assertion_check(&scope, assertion, failure, error))
		return false;
	lab_warn_all(lab, warnings);
	return true;
}

static bool method_assert(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	json_object *assertions = NULL, *failures = json_set_array(result, "failures");
	const struct param table[] = {{"assertions", PARAM_LIST, &assertions, true}};
	g_autoptr(assertion_cache_t) cache = assertion_cache_new();
	size_t count;

	if (!PARAMS_READ(params, table, error))
		return false;
	count = json_object_array_length(assertions);
	for (size_t i = 0; i < count; i++) {
		g_autofree char *failure = NULL;

		if (!evaluate(lab, cache, json_object_array_get_idx(assertions, i), &failure,
			      error)) {
			g_prefix_error(error, "assertions[%zu]: ", i);
			return false;
		}
		if (failure) {
			json_object *item = json_object_new_object();

			json_set_integer(item, "index", (int64_t)i);
			json_set_string(item, "message", failure);
			json_object_array_add(failures, item);
		}
	}
	json_set_string(result, "type", "assert");
	json_set_bool(result, "passed", json_object_array_length(failures) == 0);
	json_set_integer(result, "count", (int64_t)count);
	return true;
}

const struct method testing_methods[] = {{"reset", method_reset}, {"assert", method_assert}, {0}};
