#include "restore/plan.h"

#include <string.h>

#include "base/text.h"
#include "nbt/path.h"
#include "restore/command.h"
#include "restore/remarks.h"

#define VET_BATCH 4096

enum finding {
	FINDING_BARE = 1 << 0, /* it has no nbt */
	FINDING_BULKY = 1 << 1,
	FINDING_NO_COMMAND = 1 << 2,
	FINDING_FLAWED = 1 << 3,
};

struct vetting {
	const struct plan *plan;
	uint8_t *findings; /* a set of enum finding for each record of the window */
};

static bool is_rider(const struct fork *fork, size_t index)
{
	return fork->records[index].flags & RECORD_RIDER;
}

static void review_issues(struct plan *plan)
{
	const struct fork *fork = plan->fork;
	const char *dimension = fork_dimension(fork);
	struct remarks refusals = {.lines = plan->refusals}, warnings = {.lines = plan->warnings};

	for (size_t i = 0; i < fork->issue_count; i++) {
		struct remarks *remarks = fork->issues[i].stops_restore ? &refusals : &warnings;

		if (remarks_admit(remarks))
			g_ptr_array_add(remarks->lines, issue_describe(&fork->issues[i]));
	}
	remarks_close(&refusals, "issues that stop a restore; `mcfork inspect` lists them");
	remarks_close(&warnings, "issues; `mcfork inspect` lists them");
	if (!text_is_resource_id(dimension, strlen(dimension)))
		g_ptr_array_add(
			plan->refusals,
			g_strdup_printf("meta.json: the dimension '%s' is not a resource id",
					dimension));
}

/*
 * The game adds a vehicle, then each passenger followed by its own riders. So a rider is in its
 * place only if its vehicle is in `stack`: the record before it, and all that carries that one.
 */
static bool follows_vehicle(GArray *stack, uint32_t index, uint32_t vehicle)
{
	guint depth = stack->len;

	while (depth && g_array_index(stack, uint32_t, depth - 1) != vehicle)
		depth--;
	g_array_set_size(stack, depth);
	g_array_append_val(stack, index);
	return depth > 0;
}

/* What keeps a rider from coming back as it was recorded, or NULL. */
static const char *rider_trouble(const struct plan *plan, uint32_t vehicle, bool in_place)
{
	if (vehicle == NO_INDEX)
		return "its vehicle is not in the fork (it may have been a player), so this rider "
		       "cannot come back, nor can the order";
	if (!in_place)
		return "this rider does not directly follow its vehicle, so the order cannot come "
		       "back";
	if (vehicle < plan->from)
		return "this rider's vehicle is before the window, and must be there already";
	return NULL;
}

static void review_riders(struct plan *plan)
{
	const struct fork *fork = plan->fork;
	g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	struct remarks remarks = {.lines = plan->warnings};
	size_t start = plan->from;

	while (start > 0 && start < plan->to && is_rider(fork, start))
		start--;
	for (size_t i = start; i < plan->to; i++) {
		uint32_t vehicle = NO_INDEX;
		bool rider = is_rider(fork, i), in_place;
		const char *trouble = NULL;

		fork_vehicle(fork, i, &vehicle);
		in_place = follows_vehicle(stack, i, rider ? vehicle : NO_INDEX);
		if (i < plan->from)
			continue;
		plan->commands += !rider;
		if (rider)
			trouble = rider_trouble(plan, vehicle, in_place);
		else if (vehicle != NO_INDEX)
			trouble =
				"it has a vehicle but is not marked \"restorable\": false, so the "
				"game may refuse it as a duplicate";
		if (trouble)
			remarks_add(&remarks, fork, i, "%s", trouble);
	}
	remarks_close(&remarks, "riders like these");
}

/* Parsing is slow, and only text with one of these can hold what no command can carry. */
static bool is_suspect(const char *text)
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
	g_autoptr(nbt_ptr) tag = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, &problem);
	g_autofree char *path = tag ? nbt_find_unsendable(tag) : NULL;

	if (!tag)
		return g_strdup_printf("its nbt is malformed, so the game may refuse it: %s",
				       problem->message);
	return path ? g_strdup_printf("no command can carry %s, which is NaN or infinite, or has "
				      "an empty key",
				      path)
		    : NULL;
}

static uint8_t vet_tail(const struct fork *fork, size_t index, const GString *tail)
{
	size_t length = strlen(fork_dimension(fork)) + strlen(fork_type(fork, index)) + tail->len;
	g_autofree char *flaw = is_suspect(tail->str) ? nbt_flaw(tail) : NULL;

	return (tail->len ? 0 : FINDING_BARE) | (length > PLAN_BULKY_LENGTH ? FINDING_BULKY : 0) |
	       (flaw ? FINDING_FLAWED : 0);
}

static bool vet_batch(size_t batch, unsigned worker, void *data, GError **error)
{
	const struct vetting *vetting = data;
	const struct plan *plan = vetting->plan;
	g_autoptr(GString) tail = g_string_new(NULL);
	size_t start = plan->from + batch * VET_BATCH;

	(void)worker;
	for (size_t i = start; i < MIN(start + VET_BATCH, plan->to); i++) {
		uint8_t *finding = &vetting->findings[i - plan->from];
		g_autoptr(GError) problem = NULL;

		if (is_rider(plan->fork, i))
			continue;
		if (command_append_tail(g_string_truncate(tail, 0), plan->fork, i, &problem)) {
			*finding = vet_tail(plan->fork, i, tail);
		} else if (error_is(problem, ERROR_INPUT)) {
			*finding = FINDING_NO_COMMAND;
		} else {
			g_propagate_error(error, g_steal_pointer(&problem));
			return false;
		}
	}
	return true;
}

static void refuse_record(struct remarks *refusals, const struct fork *fork, size_t index)
{
	g_autoptr(GString) command = g_string_new(NULL);
	g_autoptr(GError) problem = NULL;

	/* Only the few that are shown are read again for their reason. */
	if (refusals->count < REMARKS_SHOWN)
		plan_command(fork, index, SUMMON_FUNCTION, command, &problem);
	remarks_add(refusals, fork, index, "%s", problem ? problem->message : "it cannot be read");
}

static void warn_of_flaw(struct remarks *warnings, const struct fork *fork, size_t index)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *flaw = NULL;

	if (warnings->count < REMARKS_SHOWN && fork_read_nbt(fork, index, text, NULL))
		flaw = nbt_flaw(text);
	remarks_add(warnings, fork, index, "%s", flaw ? flaw : "the game may refuse its nbt");
}

/* Vets every command, so that none turns out to be impossible half way. */
static bool review_commands(struct plan *plan, struct task *task, GError **error)
{
	size_t count = plan->to - plan->from;
	g_autofree uint8_t *findings = g_new0(uint8_t, count);
	struct vetting vetting = {.plan = plan, .findings = findings};
	struct remarks refusals = {.lines = plan->refusals}, bare = {.lines = plan->warnings};
	struct remarks flawed = {.lines = plan->warnings};

	if (!task_parallel(task, (count + VET_BATCH - 1) / VET_BATCH, vet_batch, &vetting, error))
		return false;
	for (uint32_t i = plan->from; i < plan->to; i++) {
		uint8_t finding = findings[i - plan->from];

		if (finding & FINDING_BULKY)
			g_array_append_val(plan->bulky, i);
		if (finding & FINDING_FLAWED)
			warn_of_flaw(&flawed, plan->fork, i);
		if (finding & FINDING_NO_COMMAND)
			refuse_record(&refusals, plan->fork, i);
		if (finding & FINDING_BARE)
			remarks_add(&bare, plan->fork, i,
				    "it is summoned without nbt, so it gets a new uuid and state");
	}
	remarks_close(&refusals, "records that cannot be summoned");
	remarks_close(&flawed, "records whose nbt the game may not take as recorded");
	remarks_close(&bare, "records without nbt");
	return true;
}

struct plan *plan_new(struct fork *fork, size_t from, size_t limit, struct task *task,
		      GError **error)
{
	g_autoptr(plan_ptr) plan = g_atomic_rc_box_new0(struct plan);

	plan->fork = fork_ref(fork);
	plan->from = MIN(from, fork->count);
	plan->to = limit && limit < fork->count - plan->from ? plan->from + limit : fork->count;
	plan->refusals = g_ptr_array_new_with_free_func(g_free);
	plan->warnings = g_ptr_array_new_with_free_func(g_free);
	plan->bulky = g_array_new(FALSE, FALSE, sizeof(uint32_t));
	if (!task_continues(task, error) || !fork_unchanged(fork, error))
		return NULL;
	review_issues(plan);
	review_riders(plan);
	if (!plan->refusals->len && !review_commands(plan, task, error))
		return NULL;
	return g_steal_pointer(&plan);
}

struct plan *plan_ref(struct plan *plan)
{
	return g_atomic_rc_box_acquire(plan);
}

static void plan_clear(void *data)
{
	struct plan *plan = data;

	fork_unref(plan->fork);
	g_ptr_array_unref(plan->refusals);
	g_ptr_array_unref(plan->warnings);
	g_array_unref(plan->bulky);
}

void plan_unref(struct plan *plan)
{
	if (plan)
		g_atomic_rc_box_release_full(plan, plan_clear);
}
