/* The methods that take a fork's folder: order and restore. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/methods.h"
#include "lab/params.h"
#include "lab/verification.h"
#include "restore/restore.h"
#include "sandbox/world/blocks.h"

#define LISTED_LIMIT 1000 /* of the records that failed, and of those that were skipped */
#define COMMAND_SHOWN 1000

struct wishes {
	bool dry_run, unproven, forceload, release, check_existing, replace_existing;
	bool keep_going, verify, strict;
	const char *instance, *world_dir, *level, *dimension;
	double pos_tolerance, vel_tolerance;
	json_object *ignored_keys;
};

/* One run of the restore machine against the lab itself. */
struct session {
	struct lab *lab;
	struct plan *plan;
	const struct wishes *wishes;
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

bool method_order(struct lab *lab, json_object *params, json_object *result, GError **error)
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
	json_set_integer(result, "summonable", (int64_t)plan->summons);
	for (size_t i = 0; i < plan->to && json_object_array_length(skipped) < LISTED_LIMIT; i++)
		if (plan_is_carried(plan, i))
			json_set_string(list_record(skipped, plan->fork, i), "reason",
					"a rider comes back inside its vehicle");
}

static void conclude(json_object *result, const char *verdict, json_object *ok)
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
	conclude(result, "dry-run", NULL);
	return true;
}

/* The daemon's options go by uuid, where the machine's --replace-existing clears whole chunks. */
static bool clear_leftovers(struct session *session, GError **error)
{
	struct world *world = session->lab->sandbox->world;
	const struct fork *fork = session->plan->fork;

	for (size_t i = 0; i < fork->count; i++) {
		struct entity *entity = entity_find(world, fork->records[i].uuid);

		if (!entity || entity->player)
			continue;
		if (session->wishes->replace_existing)
			entity_remove(world, entity);
		else if (session->wishes->check_existing)
			return fail(error, ERROR_REFUSED,
				    "index %zu (%s) is already in the world; replace_existing "
				    "removes it",
				    i, FORK_UUID(fork, i));
		else
			session->hide_leftovers = true;
	}
	entities_sweep(world);
	return true;
}

/* The machine's bridge. The request that it runs in already has the lab's turn. */
static json_object *answer_machine(void *data, const char *method, json_object *params,
				   const struct task *task G_GNUC_UNUSED, GError **error)
{
	const struct session *session = data;

	if (session->hide_leftovers && g_str_equal(method, "snapshot")) {
		fail(error, ERROR_REFUSED, "check_existing is false");
		return NULL;
	}
	return lab_dispatch(session->lab, method, params, error);
}

static void list_failure(struct session *session, size_t index, const char *reply)
{
	json_object *item = list_record(session->failed, session->plan->fork, index);
	g_autoptr(GString) command = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	g_autofree char *shown = NULL;

	plan_summon(session->plan, index, SUMMON_FUNCTION, command, &error);
	shown = g_utf8_make_valid(command->str, MIN(command->len, COMMAND_SHOWN));
	json_set_string(item, "command", shown);
	json_set_string(item, "error", error ? error->message : "the game refused it");
	json_object_array_add(json_set_array(item, "gameOutput"), json_object_new_string(reply));
}

static void observe(const struct restore_event *event, void *data)
{
	struct session *session = data;

	if (event->kind == RESTORE_WARNING)
		lab_warn(event->text, session->lab);
	if (event->kind != RESTORE_RECORD)
		return;
	if (event->state == SUMMON_SENT)
		session->issued++;
	else if (event->state == SUMMON_REFUSED && session->failures++ < LISTED_LIMIT)
		list_failure(session, event->index, event->text ?: "");
}

/* After a failure the rest is skipped, not stopped, so that the result still has a verification. */
static struct restore_outcome *step_to_the_end(struct session *session, struct restore *restore)
{
	const struct restore_progress *progress = restore_progress(restore);
	bool stalled = false;

	while (progress->phase != RESTORE_FINISHED) {
		if (progress->phase != RESTORE_PREPARING)
			session->hide_leftovers = false;
		if (progress->phase == RESTORE_VERIFYING && !session->wishes->verify)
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

static struct restore_outcome *run_machine(struct session *session, GError **error)
{
	const struct wishes *wishes = session->wishes;
	struct bridge_options where = {.port = lab_port(session->lab),
				       .own_lab = true,
				       .shortcut = answer_machine,
				       .lab = session};
	g_autofree char *name = lab_spare_name(session->lab, session->plan->fork, "restore-check");
	g_auto(GStrv) ignore = list_ignored_keys(wishes->ignored_keys);
	struct restore_options options = {
		.keep_going = wishes->keep_going,
		.expect_world_dir = session->lab->world_dir,
		.check = {
			.name = name,
			.full = wishes->strict,
			.has_radius = true,
			.compare = {.tolerance = MIN(wishes->pos_tolerance, wishes->vel_tolerance),
				    .ignore = ignore}}};
	g_autoptr(bridge_t) bridge = bridge_new(&where, error);
	g_autoptr(restore_t) restore = NULL;

	if (!bridge || !clear_leftovers(session, error))
		return NULL;
	restore = restore_new(session->plan, bridge, &options, observe, session);
	return step_to_the_end(session, restore);
}

static void mark_chunks(struct world *world, const char *dimension, const GArray *chunks,
			bool forced)
{
	for (guint i = 0; i < chunks->len; i++) {
		struct cell_pos chunk = g_array_index(chunks, struct cell_pos, i);

		chunk_force(world, dimension, chunk.x, chunk.z, forced);
	}
}

/* The machine always forces its chunks, so the marks that were not wished for are taken back. */
static void settle_chunks(const struct session *session, const char *dimension,
			  const GArray *before)
{
	struct world *world = session->lab->sandbox->world;
	const struct fork *fork = session->plan->fork;
	g_autoptr(GArray) now = chunks_forced(world, dimension);

	if (session->wishes->forceload && !session->wishes->release)
		return;
	mark_chunks(world, dimension, now, false);
	mark_chunks(world, dimension, before, true);
	for (size_t i = 0; session->wishes->forceload && i < fork->count; i++)
		if (plan_in_range(&fork->records[i]))
			chunk_force(world, dimension, (int32_t)floor(fork->records[i].pos[0]) >> 4,
				    (int32_t)floor(fork->records[i].pos[2]) >> 4, false);
}

/* As in the daemon, `ok` also needs the world as a whole to match the fork. */
static void report(const struct session *session, const struct restore_outcome *outcome,
		   json_object *result)
{
	size_t unsent = session->plan->summons - session->issued - session->failures;
	const struct check *check = outcome->check;
	bool may_hold = !session->failures && !unsent && outcome->verdict != RESTORE_FAILED &&
			(!check || check->match);

	json_set_integer(result, "issued", (int64_t)session->issued);
	json_set_integer(result, "notAttempted", (int64_t)unsent);
	json_set_bool(result, "partial", session->issued && session->failures);
	json_set(result, "verification", check ? verification_new(check) : NULL);
	json_set_integer(result, "tick", session->lab->sandbox->world->game_time);
	if (session->wishes->verify)
		json_set_string(result, "summary", outcome->summary);
	if (!may_hold)
		conclude(result, "failed", json_object_new_boolean(false));
	else if (check && outcome->verdict == RESTORE_PROVED)
		conclude(result, "ok", json_object_new_boolean(true));
	else
		conclude(result, "unverified", NULL);
}

static bool apply(struct lab *lab, struct plan *plan, const struct wishes *wishes,
		  json_object *result, GError **error)
{
	struct session session = {.lab = lab,
				  .plan = plan,
				  .wishes = wishes,
				  .failed = json_set_array(result, "failed")};
	const char *dimension = id_of(fork_dimension(plan->fork));
	g_autoptr(GArray) forced = chunks_forced(lab->sandbox->world, dimension);
	struct restore_outcome *outcome = run_machine(&session, error);

	if (!outcome)
		return false;
	settle_chunks(&session, dimension, forced);
	report(&session, outcome, result);
	restore_outcome_free(outcome);
	return true;
}

bool method_restore(struct lab *lab, json_object *params, json_object *result, GError **error)
{
	g_autoptr(fork_t) fork = load_directory(params, result, error);
	g_autoptr(plan_t) plan = fork ? plan_new(fork, 0, 0, NULL, error) : NULL;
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
		return list_commands(plan, result, error);
	return apply(lab, plan, &wishes, result, error);
}
