/* The methods that take a fork's folder: order and restore. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/methods.h"
#include "lab/params.h"
#include "lab/verification.h"
#include "lab/watchdog.h"
#include "restore/plan.h"
#include "world/blocks.h"

#define LISTED_LIMIT 1000 /* of the records that failed, and of those that were skipped */
#define COMMAND_SHOWN 1000

struct wishes {
	bool dry_run, unproven, forceload, release, check_existing, replace_existing;
	bool keep_going, verify, strict;
	const char *instance, *world_dir, *level, *dimension;
	double pos_tolerance, vel_tolerance;
	json_object *ignored_keys;
};

static struct fork *load_directory(json_object *params, json_object *result, GError **error)
{
	const char *dir = NULL, *target = NULL;
	const struct param table[] = {
		{"dir", PARAM_TEXT, &dir, false},
		{"directory", PARAM_TEXT, &dir, !json_object_object_get(params, "dir")},
		{"target", PARAM_TEXT, &target, false},
	};

	if (!PARAMS_READ(params, table, error))
		return NULL;
	json_set_string(result, "directory", dir);
	json_set_string(result, "target", target);
	return fork_load(dir, NULL, error);
}

bool method_order(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	g_autoptr(fork_ptr) fork = load_directory(params, result, error);
	g_autoptr(fork_ptr) live = fork ? lab_live_fork(lab, fork, "order-check", error) : NULL;

	if (!live)
		return false;
	if (fork->issue_count)
		lab_warn("the fork has issues, so it cannot match; `mcfork inspect` lists them",
			 lab);
	json_set_bool(result, "match",
		      !fork->issue_count && strcmp(fork->order_hash, live->order_hash) == 0);
	json_set_string(result, "expected", fork->order_hash);
	json_set_string(result, "actual", live->order_hash);
	json_set_integer(result, "entities", (int64_t)live->count);
	json_set_string(result, "snapshotDir", live->dir);
	return true;
}

static bool read_wishes(json_object *params, struct wishes *wishes, GError **error)
{
	const struct param table[] = {
		{"dry_run", PARAM_SWITCH, &wishes->dry_run, false},
		{"allow_unproven_destination", PARAM_SWITCH, &wishes->unproven, false},
		{"forceload", PARAM_SWITCH, &wishes->forceload, false},
		{"release_forceload", PARAM_SWITCH, &wishes->release, false},
		{"check_existing", PARAM_SWITCH, &wishes->check_existing, false},
		{"replace_existing", PARAM_SWITCH, &wishes->replace_existing, false},
		{"keep_going", PARAM_SWITCH, &wishes->keep_going, false},
		{"verify", PARAM_SWITCH, &wishes->verify, false},
		{"strict", PARAM_SWITCH, &wishes->strict, false},
		{"expect_instance", PARAM_TEXT, &wishes->instance, false},
		{"expect_world_dir", PARAM_TEXT, &wishes->world_dir, false},
		{"expect_level", PARAM_TEXT, &wishes->level, false},
		{"expect_dimension", PARAM_TEXT, &wishes->dimension, false},
		{"pos_tolerance", PARAM_AMOUNT, &wishes->pos_tolerance, false},
		{"vel_tolerance", PARAM_AMOUNT, &wishes->vel_tolerance, false},
		{"ignore_nbt_keys", PARAM_LIST, &wishes->ignored_keys, false},
	};

	*wishes = (struct wishes){.dry_run = true,
				  .forceload = true,
				  .check_existing = true,
				  .verify = true,
				  .strict = true,
				  .pos_tolerance = 0.01,
				  .vel_tolerance = 0.01};
	return PARAMS_READ(params, table, error);
}

static bool is_as_expected(json_object *checks, const char *key, const char *expected,
			   const char *actual, GError **error)
{
	if (!expected)
		return true;
	json_set_string(checks, key, actual);
	return strcmp(expected, actual) == 0 ||
	       fail(error, ERROR_REFUSED, "%s is %s, not the expected %s", key, actual, expected);
}

static bool check_destination(const struct lab *lab, const struct fork *fork,
			      const struct wishes *wishes, json_object *checks, GError **error)
{
	g_autofree char *world_dir =
		wishes->world_dir ? g_canonicalize_filename(wishes->world_dir, NULL) : NULL;

	if (!wishes->dry_run && !wishes->unproven && !wishes->instance && !world_dir &&
	    !wishes->level)
		return fail(error, ERROR_REFUSED,
			    "to apply, give expect_instance, expect_world_dir or expect_level, or "
			    "else allow_unproven_destination");
	return is_as_expected(checks, "instance", wishes->instance, LAB_INSTANCE, error) &&
	       is_as_expected(checks, "worldDir", world_dir, lab->world_dir, error) &&
	       is_as_expected(checks, "levelName", wishes->level, LAB_LEVEL_NAME, error) &&
	       is_as_expected(checks, "dimension",
			      wishes->dimension ? text_short_id(wishes->dimension) : NULL,
			      text_short_id(fork_dimension(fork)), error);
}

static json_object *list_record(json_object *list, const struct fork *fork, size_t index)
{
	json_object *item = json_object_new_object();

	json_set_integer(item, "index", (int64_t)index);
	json_set_string(item, "uuid", FORK_UUID(fork, index));
	json_object_array_add(list, item);
	return item;
}

static void describe_plan(const struct plan *plan, json_object *result)
{
	json_object *skipped = json_set_array(result, "skipped");

	json_set_integer(result, "count", (int64_t)plan->fork->count);
	json_set_integer(result, "summonable", (int64_t)plan->commands);
	for (size_t i = 0; i < plan->to && json_object_array_length(skipped) < LISTED_LIMIT; i++)
		if (plan->fork->records[i].flags & RECORD_RIDER)
			json_set_string(list_record(skipped, plan->fork, i), "reason",
					"a rider comes back inside its vehicle");
}

static void conclude(json_object *result, const char *verdict, json_object *ok)
{
	json_set_string(result, "verdict", verdict);
	json_set(result, "ok", ok);
}

static bool list_commands(const struct fork *fork, json_object *result, GError **error)
{
	json_object *commands = json_set_array(result, "commands");
	g_autoptr(GString) command = g_string_new(NULL);
	size_t bytes = 0;

	for (size_t i = 0; i < fork->count; i++) {
		if (fork->records[i].flags & RECORD_RIDER)
			continue;
		if (!plan_command(fork, i, SUMMON_DRY_RUN, command, error))
			return false;
		bytes += command->len;
		if (bytes > WIRE_LIMIT)
			return fail(error, ERROR_LIMIT,
				    "the commands are past a reply's limit of 16 MiB; `mcfork "
				    "restore` prints them");
		json_object_array_add(commands, json_object_new_string(command->str));
	}
	conclude(result, "dry-run", NULL);
	return true;
}

static bool clear_leftovers(struct world *world, const struct fork *fork,
			    const struct wishes *wishes, GError **error)
{
	for (size_t i = 0; i < fork->count; i++) {
		struct entity *entity = entity_find(world, fork->records[i].uuid);

		if (!entity || entity->player)
			continue;
		if (wishes->replace_existing)
			entity_remove(world, entity);
		else if (wishes->check_existing)
			return fail(error, ERROR_REFUSED,
				    "index %zu (%s) is already in the world; replace_existing "
				    "removes it",
				    i, FORK_UUID(fork, i));
	}
	entities_sweep(world);
	return true;
}

static void mark_chunks(struct world *world, const struct fork *fork, bool forced)
{
	const char *dimension = id_of(fork_dimension(fork));

	for (const struct record *each = fork->records; each < fork->records + fork->count; each++)
		if (plan_in_range(each))
			chunk_force(world, dimension, (int32_t)floor(each->pos[0]) >> 4,
				    (int32_t)floor(each->pos[2]) >> 4, forced);
}

static bool summon(struct lab *lab, const struct fork *fork, size_t index, json_object *failed)
{
	g_autoptr(json_object) output = json_object_new_array();
	g_autoptr(GString) command = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	g_autofree char *shown = NULL;
	json_object *item;

	watchdog_watch(lab->watchdog);
	if (task_continues(lab->sandbox->task, &error) &&
	    plan_command(fork, index, SUMMON_FUNCTION, command, &error) &&
	    lab_execute(lab, command->str, output))
		return true;
	if (json_object_array_length(failed) == LISTED_LIMIT)
		return false;
	item = list_record(failed, fork, index);
	shown = g_utf8_make_valid(command->str, MIN(command->len, COMMAND_SHOWN));
	json_set_string(item, "command", shown);
	json_set_string(item, "error", error ? error->message : "the game refused it");
	json_set(item, "gameOutput", g_steal_pointer(&output));
	return false;
}

/* False if any summon failed. */
static bool summon_all(struct lab *lab, const struct plan *plan, bool keep_going,
		       json_object *result)
{
	json_object *failed = json_set_array(result, "failed");
	size_t issued = 0, failures = 0;

	for (size_t i = 0; i < plan->to && (keep_going || !failures); i++) {
		if (plan->fork->records[i].flags & RECORD_RIDER)
			continue;
		if (summon(lab, plan->fork, i, failed))
			issued++;
		else
			failures++;
	}
	json_set_integer(result, "issued", (int64_t)issued);
	json_set_integer(result, "notAttempted", (int64_t)(plan->commands - issued - failures));
	json_set_bool(result, "partial", issued && failures);
	return !failures;
}

static struct check *verify(struct lab *lab, struct fork *fork, const struct wishes *wishes,
			    GError **error)
{
	g_autoptr(fork_ptr) live = lab_live_fork(lab, fork, "restore-check", error);
	json_object *keys = wishes->ignored_keys;
	size_t count = keys ? json_object_array_length(keys) : 0;
	g_auto(GStrv) ignore = g_new0(char *, count + 1);
	struct check_options options = {
		.full = wishes->strict,
		.compare = {.tolerance = MIN(wishes->pos_tolerance, wishes->vel_tolerance),
			    .ignore = ignore}};

	for (size_t i = 0; i < count; i++)
		ignore[i] =
			g_strdup(json_object_get_string(json_object_array_get_idx(keys, i)) ?: "");
	return live ? check_against(fork, live, &options, NULL, error) : NULL;
}

static void apply(struct lab *lab, const struct plan *plan, const struct wishes *wishes,
		  json_object *result)
{
	struct world *world = lab->sandbox->world;
	g_autoptr(GError) error = NULL;
	g_autoptr(check_ptr) check = NULL;
	bool ok;

	if (wishes->forceload)
		mark_chunks(world, plan->fork, true);
	ok = summon_all(lab, plan, wishes->keep_going, result);
	if (wishes->verify)
		check = verify(lab, plan->fork, wishes, &error);
	if (error)
		lab_warn(error->message, lab);
	if (wishes->forceload && wishes->release)
		mark_chunks(world, plan->fork, false);
	json_set(result, "verification", check ? verification_new(check) : NULL);
	json_set_integer(result, "tick", world->game_time);
	if (ok && !check) {
		conclude(result, "unverified", NULL);
	} else {
		ok = ok && check->match;
		conclude(result, ok ? "ok" : "failed", json_object_new_boolean(ok));
	}
}

bool method_restore(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	g_autoptr(fork_ptr) fork = load_directory(params, result, error);
	g_autoptr(plan_ptr) plan = fork ? plan_new(fork, 0, 0, NULL, error) : NULL;
	struct wishes wishes;

	if (!plan || !read_wishes(params, &wishes, error) ||
	    !check_destination(lab, fork, &wishes, json_set_object(result, "checks"), error))
		return false;
	if (plan->refusals->len)
		return fail(error, ERROR_REFUSED, "%s cannot be restored: %s", fork->dir,
			    (char *)plan->refusals->pdata[0]);
	lab_warn_all(lab, plan->warnings);
	describe_plan(plan, result);
	json_set_bool(result, "dryRun", wishes.dry_run);
	if (wishes.dry_run)
		return list_commands(fork, result, error);
	if (!clear_leftovers(lab->sandbox->world, fork, &wishes, error))
		return false;
	apply(lab, plan, &wishes, result);
	return true;
}
