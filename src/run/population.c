#include "run/population.h"

#include "select/query.h"

#define STRINGS_BLOCK 4096

struct population *population_new(const char *select)
{
	struct population population = {
		.steps = g_array_new(FALSE, FALSE, sizeof(struct step_result)),
		.events = g_array_new(FALSE, FALSE, sizeof(struct spread_entry)),
		.faults = g_ptr_array_new_with_free_func(g_free),
		.select = g_strdup(select),
		.strings = g_string_chunk_new(STRINGS_BLOCK),
	};

	return g_memdup2(&population, sizeof(population));
}

void population_free(struct population *population)
{
	if (!population)
		return;
	g_array_unref(population->steps);
	g_array_unref(population->events);
	g_ptr_array_unref(population->faults);
	g_clear_pointer(&population->last, fork_unref);
	g_free(population->select);
	g_string_chunk_free(population->strings);
	g_free(population);
}

static void add_event(struct population *population, const struct fork *fork, uint32_t index,
		      enum finding_kind kind, int64_t step)
{
	const struct record *record = &fork->records[index];
	g_autofree char *title = record_title(fork, index);
	g_autofree char *place = coordinate_place(record->pos, 1);
	g_autofree char *change =
		g_strconcat(kind == FINDING_NEW ? "born" : "died or left",
			    record->flags & RECORD_HAS_POS ? " at " : NULL, place, NULL);
	const char *uuid = FORK_UUID(fork, index);
	const struct spread_entry event = {
		.id = record->uuid,
		.uuid = g_string_chunk_insert(population->strings, uuid),
		.type = g_string_chunk_insert_const(population->strings, fork_type(fork, index)),
		.title = g_string_chunk_insert_const(population->strings, title),
		.change = g_string_chunk_insert(population->strings, change),
		.kind = kind,
		.step = step,
		.near = NO_INDEX,
	};

	g_array_append_val(population->events, event);
}

/* An entity that has only left the selection, or only entered it, is still in the whole fork. */
static void add_missing(struct population *population, const struct fork *fork,
			const struct fork *other, enum finding_kind kind, int64_t step)
{
	for (uint32_t i = 0; i < fork->count; i++)
		if (fork_find(fork_whole(other), fork->records[i].uuid) == NO_INDEX)
			add_event(population, fork, i, kind, step);
}

static struct fork *select_from(const char *select, struct fork *whole, struct task *task,
				GError **error)
{
	g_autoptr(query_t) query = NULL;

	if (!select)
		return fork_ref(whole);
	query = query_new(select, error);
	return query ? query_select(query, whole, task, error) : NULL;
}

bool population_add(struct population *population, const struct run_frame *frame, struct task *task,
		    GError **error)
{
	g_autofree char *fault = NULL;
	g_autoptr(fork_t) whole = run_load_frame(frame->dir, &fault);
	struct step_result result = {.step = frame->step, .state = STEP_INVALID};
	guint known = population->events->len;
	struct fork *fork;

	if (fault) {
		g_ptr_array_add(population->faults, g_strdup_printf("step %" G_GINT64_FORMAT ": %s",
								    frame->step, fault));
		g_array_append_val(population->steps, result);
		return task_continues(task, error);
	}
	fork = select_from(population->select, whole, task, error);
	if (!fork)
		return false;
	if (population->last) {
		add_missing(population, population->last, fork, FINDING_GONE, frame->step);
		add_missing(population, fork, population->last, FINDING_NEW, frame->step);
		fork_unref(population->last);
	}
	population->last = fork;
	result.entities[0] = fork->count;
	result.differing = population->events->len - known;
	result.state = result.differing ? STEP_DIFFERENT : STEP_SAME;
	g_array_append_val(population->steps, result);
	return task_continues(task, error);
}
