/*
 * The methods `order` and `restore`. The restoring is done by the machine in restore/restore.h;
 * this file maps the daemon's parameters to it, and its outcome to the daemon's reply.
 */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/snapshots.h"
#include "lab/verification.h"
#include "restore/restore.h"
#include "sandbox/world/blocks.h"

#define LISTED_LIMIT 1000 /* of the records that failed, and of those that were skipped */
#define COMMAND_SHOWN 1000

struct restore_params {
	bool dry_run, unproven, forceload, release, check_existing, replace_existing;
	bool keep_going, verify, strict;
	const char *instance, *world_dir, *level, *dimension;
	double pos_tolerance, vel_tolerance;
	json_object *ignored_keys;
};

/* One run of the restore machine against the lab itself. */
struct restore_job {
	struct lab *lab;
	struct plan *plan;
	const struct restore_params *request;
	bool hide_leftovers; /* the machine would refuse them, and the caller asked for no check */
	size_t issued, failures;
	json_object *failed; /* the result's list */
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

static bool method_order(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	g_autoptr(fork_t) fork = load_directory(params, result, error);
	g_autoptr(fork_t) live = fork ? lab_live_fork(lab, fork, "order-check", error) : NULL;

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

static bool read_request(json_object *params, struct restore_params *request, GError **error)
{
	const struct param table[] = {
		{"dry_run", PARAM_SWITCH, &request->dry_run, false},
		{"allow_unproven_destination", PARAM_SWITCH, &request->unproven, false},
		{"forceload", PARAM_SWITCH, &request->forceload, false},
		{"release_forceload", PARAM_SWITCH, &request->release, false},
		{"check_existing", PARAM_SWITCH, &request->check_existing, false},
		{"replace_existing", PARAM_SWITCH, &request->replace_existing, false},
		{"keep_going", PARAM_SWITCH, &request->keep_going, false},
		{"verify", PARAM_SWITCH, &request->verify, false},
		{"strict", PARAM_SWITCH, &request->strict, false},
		{"expect_instance", PARAM_TEXT, &request->instance, false},
		{"expect_world_dir", PARAM_TEXT, &request->world_dir, false},
		{"expect_level", PARAM_TEXT, &request->level, false},
		{"expect_dimension", PARAM_TEXT, &request->dimension, false},
		{"pos_tolerance", PARAM_AMOUNT, &request->pos_tolerance, false},
		{"vel_tolerance", PARAM_AMOUNT, &request->vel_tolerance, false},
		{"ignore_nbt_keys", PARAM_LIST, &request->ignored_keys, false},
	};

	*request = (struct restore_params){.dry_run = true,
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
			      const struct restore_params *request, json_object *checks,
			      GError **error)
{
	g_autofree char *world_dir =
		request->world_dir ? g_canonicalize_filename(request->world_dir, NULL) : NULL;

	if (!request->dry_run && !request->unproven && !request->instance && !world_dir &&
	    !request->level)
		return fail(error, ERROR_REFUSED,
			    "to apply, give expect_instance, expect_world_dir or expect_level, or "
			    "else allow_unproven_destination");
	return is_as_expected(checks, "instance", request->instance, LAB_INSTANCE, error) &&
	       is_as_expected(checks, "worldDir", world_dir, lab->world_dir, error) &&
	       is_as_expected(checks, "levelName", request->level, LAB_LEVEL_NAME, error) &&
	       is_as_expected(checks, "dimension",
			      request->dimension ? text_short_id(request->dimension) : NULL,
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
	json_set_integer(result, "summonable", (int64_t)plan->summons);
	for (size_t i = 0; i < plan->to && json_object_array_length(skipped) < LISTED_LIMIT; i++)
		if (plan_is_carried(plan, i))
			json_set_string(list_record(skipped, plan->fork, i), "reason",
					"a rider comes back inside its vehicle");
}

static void set_verdict(json_object *result, const char *verdict, json_object *ok)
{
	json_set_string(result, "verdict", verdict);
	json_set(result, "ok", ok);
}

static bool list_commands(const struct plan *plan, json_object *result, GError **error)
{
	g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);
	size_t bytes = 0;

	for (size_t i = 0; i < plan->to; i++) {
		guint listed = commands->len;

		if (!plan_list_commands(plan, i, SUMMON_DRY_RUN, commands, error))
			return false;
		for (; listed < commands->len; listed++)
			bytes += strlen(commands->pdata[listed]);
		if (bytes > WIRE_LIMIT)
			return fail(error, ERROR_LIMIT,
				    "the commands are past a reply's limit of 16 MiB; `mcfork "
				    "restore` prints them");
	}
	json_set(result, "commands", json_new_strings(commands));
	set_verdict(result, "dry-run", NULL);
	return true;
}

/* The daemon's options remove entities by uuid, whereas --replace-existing clears whole chunks. */
static bool clear_leftovers(struct restore_job *job, GError **error)
{
	struct world *world = job->lab->sandbox->world;
	const struct fork *fork = job->plan->fork;

	for (size_t i = 0; i < fork->count; i++) {
		struct entity *entity = entity_find(world, fork->records[i].uuid);

		if (!entity || entity->player)
			continue;
		if (job->request->replace_existing)
			entity_remove(world, entity);
		else if (job->request->check_existing)
			return fail(error, ERROR_REFUSED,
				    "index %zu (%s) is already in the world; replace_existing "
				    "removes it",
				    i, FORK_UUID(fork, i));
		else
			job->hide_leftovers = true;
	}
	entities_sweep(world);
	return true;
}

/* Answers the restore machine's requests. The request that runs it already holds the lock. */
static json_object *answer_machine(void *data, const char *method, json_object *params,
				   const struct task *task G_GNUC_UNUSED, GError **error)
{
	const struct restore_job *job = data;

	if (job->hide_leftovers && g_str_equal(method, "snapshot")) {
		fail(error, ERROR_REFUSED, "check_existing is false");
		return NULL;
	}
	return lab_dispatch(job->lab, method, params, error);
}

static void list_failure(struct restore_job *job, size_t index, const char *reply)
{
	json_object *item = list_record(job->failed, job->plan->fork, index);
	g_autoptr(GString) command = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	g_autofree char *shown = NULL;

	plan_summon(job->plan, index, SUMMON_FUNCTION, command, &error);
	shown = g_utf8_make_valid(command->str, MIN(command->len, COMMAND_SHOWN));
	json_set_string(item, "command", shown);
	json_set_string(item, "error", error ? error->message : "the game refused it");
	json_object_array_add(json_set_array(item, "gameOutput"), json_object_new_string(reply));
}

static void observe(const struct restore_event *event, void *data)
{
	struct restore_job *job = data;

	if (event->kind == RESTORE_WARNING)
		lab_warn(event->text, job->lab);
	if (event->kind != RESTORE_RECORD)
		return;
	if (event->state == SUMMON_SENT)
		job->issued++;
	else if (event->state == SUMMON_REFUSED && job->failures++ < LISTED_LIMIT)
		list_failure(job, event->index, event->text ?: "");
}

/* After a failure the rest is skipped, not stopped, so that the result still has a verification. */
static struct restore_outcome *step_to_the_end(struct restore_job *job, struct restore *restore)
{
	const struct restore_progress *progress = restore_progress(restore);
	bool stalled = false;

	while (progress->phase != RESTORE_FINISHED) {
		if (progress->phase != RESTORE_PREPARING)
			job->hide_leftovers = false;
		if (progress->phase == RESTORE_VERIFYING && !job->request->verify)
			restore_stop(restore);
		stalled |= progress->phase == RESTORE_STALLED;
		if (stalled && progress->phase != RESTORE_VERIFYING)
			restore_skip(restore);
		else
			restore_step(restore, NULL);
	}
	return restore_take_outcome(restore);
}

static char **list_ignored_keys(json_object *keys)
{
	size_t count = keys ? json_object_array_length(keys) : 0;
	char **list = g_new0(char *, count + 1);

	for (size_t i = 0; i < count; i++)
		list[i] =
			g_strdup(json_object_get_string(json_object_array_get_idx(keys, i)) ?: "");
	return list;
}

static struct restore_outcome *run_machine(struct restore_job *job, GError **error)
{
	const struct restore_params *request = job->request;
	struct bridge_options where = {.port = lab_port(job->lab),
				       .own_lab = true,
				       .direct_call = answer_machine,
				       .lab = job};
	g_autofree char *name = lab_safe_name(job->lab, job->plan->fork, "restore-check");
	g_auto(GStrv) ignore = list_ignored_keys(request->ignored_keys);
	struct restore_options options = {
		.keep_going = request->keep_going,
		.expect_world_dir = job->lab->world_dir,
		.check = {.name = name,
			  .full = request->strict,
			  .has_radius = true,
			  .compare = {.tolerance =
					      MIN(request->pos_tolerance, request->vel_tolerance),
				      .ignore = ignore}}};
	g_autoptr(bridge_t) bridge = bridge_new(&where, error);
	g_autoptr(restore_t) restore = NULL;

	if (!bridge || !clear_leftovers(job, error))
		return NULL;
	restore = restore_new(job->plan, bridge, &options, observe, job);
	return step_to_the_end(job, restore);
}

static void mark_chunks(struct world *world, const char *dimension, const GArray *chunks,
			bool forced)
{
	for (guint i = 0; i < chunks->len; i++) {
		struct cell_pos chunk = g_array_index(chunks, struct cell_pos, i);

		chunk_force(world, dimension, chunk.x, chunk.z, forced);
	}
}

/* The machine always force-loads its chunks, so this undoes what the caller did not ask for. */
static void undo_forceload(const struct restore_job *job, const char *dimension,
			   const GArray *before)
{
	struct world *world = job->lab->sandbox->world;
	const struct fork *fork = job->plan->fork;
	g_autoptr(GArray) now = chunks_forced(world, dimension);

	if (job->request->forceload && !job->request->release)
		return;
	mark_chunks(world, dimension, now, false);
	mark_chunks(world, dimension, before, true);
	for (size_t i = 0; job->request->forceload && i < fork->count; i++)
		if (plan_in_range(&fork->records[i]))
			chunk_force(world, dimension, (int32_t)floor(fork->records[i].pos[0]) >> 4,
				    (int32_t)floor(fork->records[i].pos[2]) >> 4, false);
}

/* As in the daemon, `ok` also needs the world as a whole to match the fork. */
static void report(const struct restore_job *job, const struct restore_outcome *outcome,
		   json_object *result)
{
	size_t unsent = job->plan->summons - job->issued - job->failures;
	const struct check *check = outcome->check;
	bool may_hold = !job->failures && !unsent && outcome->verdict != RESTORE_FAILED &&
			(!check || check->match);

	json_set_integer(result, "issued", (int64_t)job->issued);
	json_set_integer(result, "notAttempted", (int64_t)unsent);
	json_set_bool(result, "partial", job->issued && job->failures);
	json_set(result, "verification", check ? verification_new(check) : NULL);
	json_set_integer(result, "tick", job->lab->sandbox->world->game_time);
	if (job->request->verify)
		json_set_string(result, "summary", outcome->summary);
	if (!may_hold)
		set_verdict(result, "failed", json_object_new_boolean(false));
	else if (check && outcome->verdict == RESTORE_PROVED)
		set_verdict(result, "ok", json_object_new_boolean(true));
	else
		set_verdict(result, "unverified", NULL);
}

static bool apply(struct lab *lab, struct plan *plan, const struct restore_params *request,
		  json_object *result, GError **error)
{
	struct restore_job job = {.lab = lab,
				  .plan = plan,
				  .request = request,
				  .failed = json_set_array(result, "failed")};
	const char *dimension = id_of(fork_dimension(plan->fork));
	g_autoptr(GArray) forced = chunks_forced(lab->sandbox->world, dimension);
	struct restore_outcome *outcome = run_machine(&job, error);

	if (!outcome)
		return false;
	undo_forceload(&job, dimension, forced);
	report(&job, outcome, result);
	restore_outcome_free(outcome);
	return true;
}

static bool method_restore(struct lab *lab, json_object *params, json_object *result,
			   GError **error)
{
	g_autoptr(fork_t) fork = load_directory(params, result, error);
	g_autoptr(plan_t) plan = fork ? plan_new(fork, 0, 0, NULL, error) : NULL;
	struct restore_params request;

	if (!plan || !read_request(params, &request, error) ||
	    !check_destination(lab, fork, &request, json_set_object(result, "checks"), error))
		return false;
	if (plan->refusals->len)
		return fail(error, ERROR_REFUSED, "%s cannot be restored: %s", fork->dir,
			    (char *)plan->refusals->pdata[0]);
	lab_warn_all(lab, plan->warnings);
	describe_plan(plan, result);
	json_set_bool(result, "dryRun", request.dry_run);
	if (request.dry_run)
		return list_commands(plan, result, error);
	return apply(lab, plan, &request, result, error);
}

const struct method restore_methods[] = {{"order", method_order}, {"restore", method_restore}, {0}};
