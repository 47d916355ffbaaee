/*
 * may_be_unsendable is a fast path. Without it, a dry run of 20,000 entities of 1.3 KB takes 0.51 s
 * of user CPU, against 0.43 s with it.
 */
#include "restore/plan.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "nbt/path.h"
#include "restore/command.h"
#include "restore/raw_nbt.h"
#include "restore/record_notes.h"

#define BATCH_SIZE 4096
#define MOTION_LIMIT 10 /* in blocks a tick; the game loads a larger component as 0 */

enum finding {
	FINDING_BARE = 1 << 0, /* it has no nbt */
	FINDING_BULKY = 1 << 1,
	FINDING_NO_COMMAND = 1 << 2,
	FINDING_FLAWED = 1 << 3,
	FINDING_NO_UUID_TAG = 1 << 4,
	FINDING_TOO_FAST = 1 << 5,
};

struct validation {
	const struct plan *plan;
	uint8_t *findings; /* a set of enum finding for each record of the window */
};

static bool repeats_a_uuid(const struct fork *fork)
{
	for (size_t i = 0; i < fork->issue_count; i++)
		if (fork->issues[i].code == ISSUE_UUID_DUPLICATE)
			return true;
	return false;
}

static void review_issues(struct plan *plan)
{
	const struct fork *fork = plan->fork;
	const char *dimension = fork_dimension(fork);
	struct record_notes refusals = {.lines = plan->refusals},
			    warnings = {.lines = plan->warnings};

	for (size_t i = 0; i < fork->issue_count; i++) {
		struct record_notes *list = fork->issues[i].stops_restore ? &refusals : &warnings;

		if (record_notes_reserve(list))
			g_ptr_array_add(list->lines, issue_describe(&fork->issues[i]));
	}
	record_notes_close(&refusals, "issues that stop a restore; `mcfork inspect` lists them");
	record_notes_close(&warnings, "issues; `mcfork inspect` lists them");
	if (fork->meta.storage_order && repeats_a_uuid(fork))
		g_ptr_array_add(plan->warnings,
				g_strdup("the game refuses a repeated uuid; `mcfork import "
					 "--skip-repeats` makes a fork without any"));
	if (fork->dimensions && !text_is_resource_id(dimension, strlen(dimension)))
		g_ptr_array_add(plan->refusals, g_strdup("the save's entities are of several "
							 "dimensions; --dimension picks one"));
	else if (!text_is_resource_id(dimension, strlen(dimension)))
		g_ptr_array_add(
			plan->refusals,
			g_strdup_printf("meta.json: the dimension '%s' is not a resource id",
					dimension));
}

/* Parsing is slow, and only text with one of these can hold what no command can carry. */
static bool may_be_unsendable(const char *text)
{
	static const char *const signs[] = {"NaN", "Infinity", "\"\":", "\"\" ", "'':", "'' "};

	for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
		if (strstr(text, signs[i]))
			return true;
	return false;
}

/* Why the game may not read this NBT as it was recorded, for g_free; or NULL. */
static char *nbt_flaw(const GString *text)
{
	g_autoptr(GError) problem = NULL;
	g_autoptr(nbt_t) tag = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, &problem);
	g_autofree char *path = tag ? nbt_find_unsendable(tag) : NULL;

	if (!tag)
		return g_strdup_printf("its nbt is malformed, so the game may refuse it: %s",
				       problem->message);
	return path ? g_strdup_printf("no command can carry %s, which is NaN or infinite, or has "
				      "an empty key",
				      path)
		    : NULL;
}

static bool is_too_fast(double component)
{
	return isfinite(component) && fabs(component) > MOTION_LIMIT;
}

static bool has_fast_motion(const char *nbt)
{
	g_autoptr(nbt_t) motion = raw_nbt_get(nbt, "Motion");

	for (size_t i = 0; nbt_is(motion, NBT_LIST) && i < motion->count; i++)
		if (nbt_is_number(motion->items[i]) && is_too_fast(nbt_number(motion->items[i])))
			return true;
	return false;
}

/* A carried rider's Motion is sent inside its vehicle's NBT, and its record repeats it. */
static uint8_t validate_carried(const struct record *record)
{
	for (int axis = 0; axis < 3; axis++)
		if (record->flags & RECORD_HAS_VEL && is_too_fast(record->vel[axis]))
			return FINDING_TOO_FAST;
	return 0;
}

static uint8_t validate_tail(const struct fork *fork, size_t index, const GString *tail)
{
	size_t length = strlen(fork_dimension(fork)) + strlen(fork_type(fork, index)) + tail->len;
	g_autofree char *flaw = may_be_unsendable(tail->str) ? nbt_flaw(tail) : NULL;
	uint8_t findings = flaw ? FINDING_FLAWED : 0;

	if (length > PLAN_BULKY_LENGTH)
		findings |= FINDING_BULKY;
	if (!tail->len)
		findings |= FINDING_BARE;
	else if (!raw_nbt_has_uuid(tail->str))
		findings |= FINDING_NO_UUID_TAG;
	if (has_fast_motion(tail->str))
		findings |= FINDING_TOO_FAST;
	return findings;
}

static bool validate_batch(size_t batch, unsigned worker, void *data, GError **error)
{
	const struct validation *validation = data;
	const struct plan *plan = validation->plan;
	g_autoptr(GString) tail = g_string_new(NULL);
	size_t start = plan->from + batch * BATCH_SIZE;

	(void)worker;
	for (size_t i = start; i < MIN(start + BATCH_SIZE, plan->to); i++) {
		uint8_t *finding = &validation->findings[i - plan->from];
		g_autoptr(GError) problem = NULL;

		if (!chosen_has(plan->chosen, i))
			continue;
		if (plan_is_carried(plan, i)) {
			*finding = validate_carried(&plan->fork->records[i]);
		} else if (command_append_tail(g_string_truncate(tail, 0), plan->fork, i,
					       &problem)) {
			*finding = validate_tail(plan->fork, i, tail);
		} else if (error_is(problem, ERROR_INPUT)) {
			*finding = FINDING_NO_COMMAND;
		} else {
			g_propagate_error(error, g_steal_pointer(&problem));
			return false;
		}
	}
	return true;
}

static void refuse_record(struct record_notes *refusals, const struct fork *fork, size_t index)
{
	g_autoptr(GString) command = g_string_new(NULL);
	g_autoptr(GError) problem = NULL;

	/* Only the few that are shown are read again for their reason. */
	if (refusals->count < RECORD_NOTES_SHOWN)
		plan_command(fork, index, SUMMON_FUNCTION, command, &problem);
	record_notes_add(refusals, fork, index, "%s",
			 problem ? problem->message : "it cannot be read");
}

static void warn_of_flaw(struct record_notes *warnings, const struct fork *fork, size_t index)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *flaw = NULL;

	if (warnings->count < RECORD_NOTES_SHOWN && fork_read_nbt(fork, index, text, NULL))
		flaw = nbt_flaw(text);
	record_notes_add(warnings, fork, index, "%s", flaw ? flaw : "the game may refuse its nbt");
}

/* Validates every command first, so that none turns out to be impossible half way. */
static bool review_commands(struct plan *plan, struct task *task, GError **error)
{
	size_t count = plan->to - plan->from;
	g_autofree uint8_t *findings = g_new0(uint8_t, count);
	struct validation validation = {.plan = plan, .findings = findings};
	struct record_notes refusals = {.lines = plan->refusals}, bare = {.lines = plan->warnings};
	struct record_notes flawed = {.lines = plan->warnings}, fast = {.lines = plan->warnings};

	if (!task_parallel(task, (count + BATCH_SIZE - 1) / BATCH_SIZE, validate_batch, &validation,
			   error))
		return false;
	for (uint32_t i = plan->from; i < plan->to; i = plan_next(plan, i)) {
		uint8_t finding = findings[i - plan->from];

		if (finding & FINDING_BULKY)
			g_array_append_val(plan->bulky, i);
		if (finding & FINDING_FLAWED)
			warn_of_flaw(&flawed, plan->fork, i);
		if (finding & FINDING_NO_COMMAND)
			refuse_record(&refusals, plan->fork, i);
		if (finding & FINDING_BARE)
			record_notes_add(
				&bare, plan->fork, i,
				"it is summoned without nbt, so it gets a new uuid and state");
		if (finding & FINDING_NO_UUID_TAG) {
			plan->traits[i] |= TRAIT_NO_UUID_TAG;
			record_notes_add(&bare, plan->fork, i,
					 "its nbt has no UUID tag, so it gets a new uuid");
		}
		if (finding & FINDING_TOO_FAST)
			record_notes_add(
				&fast, plan->fork, i,
				"its Motion has a component above %d in size, which the game "
				"sets to 0",
				MOTION_LIMIT);
	}
	record_notes_close(&refusals, "records that cannot be summoned");
	record_notes_close(&flawed, "records whose nbt the game may not take as recorded");
	record_notes_close(&bare, "records that get a new uuid");
	record_notes_close(&fast, "records whose Motion the game will not keep");
	return true;
}

size_t plan_next(const struct plan *plan, size_t index)
{
	do
		index++;
	while (index < plan->fork->count && !chosen_has(plan->chosen, index));
	return index;
}

size_t plan_index_at(const struct plan *plan, size_t nth)
{
	return plan->indexes ? g_array_index(plan->indexes, uint32_t, nth) : plan->from + nth;
}

size_t plan_count_before(const struct plan *plan, size_t index)
{
	size_t low = 0, high = plan->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (plan_index_at(plan, middle) < index)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Both ends of the window are chosen records, or the end of the fork. */
static void set_window(struct plan *plan, size_t from, size_t limit)
{
	uint32_t at = MIN(from, plan->fork->count);

	if (at < plan->fork->count && !chosen_has(plan->chosen, at))
		at = plan_next(plan, at);
	plan->from = at;
	if (plan->chosen)
		plan->indexes = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	for (; at < plan->fork->count && (!limit || plan->count < limit);
	     at = plan_next(plan, at)) {
		plan->count++;
		if (plan->indexes)
			g_array_append_val(plan->indexes, at);
	}
	plan->to = at;
}

struct plan *plan_new_chosen(struct fork *fork, struct chosen *chosen, size_t from, size_t limit,
			     struct task *task, GError **error)
{
	g_autoptr(plan_t) plan = g_atomic_rc_box_new0(struct plan);

	plan->fork = fork_ref(fork);
	plan->chosen = chosen ? chosen_ref(chosen) : NULL;
	set_window(plan, from, limit);
	plan->refusals = g_ptr_array_new_with_free_func(g_free);
	plan->warnings = g_ptr_array_new_with_free_func(g_free);
	plan->bulky = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	plan->mounts = g_array_new(FALSE, FALSE, sizeof(struct mount));
	plan->traits = g_new0(uint8_t, fork->count);
	if (!task_continues(task, error) || !fork_unchanged(fork, error))
		return NULL;
	review_issues(plan);
	if (!riders_plan(plan, task, error))
		return NULL;
	if (!plan->refusals->len && !review_commands(plan, task, error))
		return NULL;
	return g_steal_pointer(&plan);
}

struct plan *plan_new(struct fork *fork, size_t from, size_t limit, struct task *task,
		      GError **error)
{
	return plan_new_chosen(fork, NULL, from, limit, task, error);
}

struct plan *plan_ref(struct plan *plan)
{
	return g_atomic_rc_box_acquire(plan);
}

static void plan_clear(void *data)
{
	struct plan *plan = data;

	fork_unref(plan->fork);
	chosen_unref(plan->chosen);
	g_clear_pointer(&plan->indexes, g_array_unref);
	g_ptr_array_unref(plan->refusals);
	g_ptr_array_unref(plan->warnings);
	g_array_unref(plan->bulky);
	g_array_unref(plan->mounts);
	g_free(plan->traits);
}

void plan_unref(struct plan *plan)
{
	if (plan)
		g_atomic_rc_box_release_full(plan, plan_clear);
}
