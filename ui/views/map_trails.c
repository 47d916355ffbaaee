#include "ui/views/map_trails.h"

struct trails *trails_new(struct run_folder *a, struct run_folder *b, int64_t step,
			  const char *dimension)
{
	struct trails trails = {.runs = {run_ref(a), b ? run_ref(b) : NULL},
				.step = step,
				.dimension = g_intern_string(dimension)};

	for (enum side side = A; side <= B; side++)
		trails.moves[side] = g_array_new(FALSE, FALSE, sizeof(struct trail_move));
	return g_atomic_rc_box_dup(sizeof(trails), &trails);
}

struct trails *trails_ref(struct trails *trails)
{
	return g_atomic_rc_box_acquire(trails);
}

static void trails_clear(void *data)
{
	struct trails *trails = data;

	for (enum side side = A; side <= B; side++) {
		run_unref(trails->runs[side]);
		g_array_unref(trails->moves[side]);
	}
}

void trails_unref(void *trails)
{
	g_atomic_rc_box_release_full(trails, trails_clear);
}

/* Returns NULL if there is no such record, or it has no place in this dimension. */
static const double *place_of(const struct fork *frame, uint32_t index, const char *dimension)
{
	if (index == NO_INDEX || !(frame->records[index].flags & RECORD_HAS_POS) ||
	    !g_str_equal(fork_record_dimension(frame, index), dimension))
		return NULL;
	return frame->records[index].pos;
}

static void add_moves(GArray *moves, const struct fork *earlier, const struct fork *later,
		      const char *dimension)
{
	for (uint32_t i = 0; i < later->count; i++) {
		struct uuid uuid = later->records[i].uuid;
		const double *from = place_of(earlier, fork_find(earlier, uuid), dimension);
		const double *to = place_of(later, i, dimension);

		if (from && to && (from[0] != to[0] || from[2] != to[2])) {
			struct trail_move move = {uuid, {from[0], from[2]}, {to[0], to[2]}};

			g_array_append_val(moves, move);
		}
	}
}

static void follow_back(struct trails *trails, enum side side, struct task *task)
{
	const struct run_folder *run = trails->runs[side];
	const struct run_frame *last = run ? run_find(run, trails->step) : NULL;
	g_autoptr(fork_t) later = last ? fork_load(last->dir, task, NULL) : NULL;
	size_t records = 0;

	for (ptrdiff_t back = 1; later && back <= MIN(TRAIL_FRAMES, last - run->frames); back++) {
		struct fork *earlier;

		if (records >= TRAIL_RECORD_LIMIT || task_cancelled(task))
			return;
		records += later->count;
		earlier = fork_load(last[-back].dir, task, NULL);
		if (earlier)
			add_moves(trails->moves[side], earlier, later, trails->dimension);
		fork_unref(later);
		later = earlier;
	}
}

bool trails_work(void *trails, struct task *task, GError **error)
{
	follow_back(trails, A, task);
	follow_back(trails, B, task);
	return task_continues(task, error);
}
