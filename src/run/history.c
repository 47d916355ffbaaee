#include "run/history.h"

#include "compare/partners.h"
#include "nbt/path.h"

static void row_clear(void *data)
{
	struct history_row *row = data;

	for (int side = 0; side < 2; side++) {
		g_clear_pointer(&row->sides[side].values, g_ptr_array_unref);
		g_free(row->sides[side].uuid);
		g_free(row->sides[side].fault);
	}
}

struct history *history_new(const struct history_request *request, GError **error)
{
	g_autoptr(history_t) history = g_new0(struct history, 1);

	history->rows = g_array_new(FALSE, TRUE, sizeof(struct history_row));
	g_array_set_clear_func(history->rows, row_clear);
	history->paths = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_path_free);
	history->uuids[0] = history->uuids[1] = request->uuid;
	history->in_b = request->in_b;
	if (request->pairing)
		history->pairing = *request->pairing;
	history->pairing.select = NULL;
	history->pairing.earlier = NULL;
	history->paired = !history->pairing.match_nearest && !history->pairing.match_index;
	for (const char *const *text = request->paths; text && *text; text++) {
		struct nbt_path *path = nbt_path_parse(*text, error);

		if (!path)
			return NULL;
		nbt_path_filter_by_value(path);
		g_ptr_array_add(history->paths, path);
	}
	return g_steal_pointer(&history);
}

void history_free(struct history *history)
{
	if (!history)
		return;
	g_array_unref(history->rows);
	g_ptr_array_unref(history->paths);
	g_clear_pointer(&history->pairing.earlier, g_hash_table_unref);
	g_free(history);
}

/* Pairs the frames as a diff does, until the entity has a partner. That one it then keeps. */
static bool look_for_partner(struct history *history, struct fork *const frames[2],
			     struct task *task, GError **error)
{
	int own = history->in_b;
	uint32_t index = fork_find(frames[own], history->uuids[own]), partner = NO_INDEX;
	g_autoptr(comparison_t) comparison =
		compare_forks(frames[0], frames[1], &history->pairing, task, error);

	if (!comparison)
		return false;
	g_clear_pointer(&history->pairing.earlier, g_hash_table_unref);
	history->pairing.earlier = partners_to_table(comparison);
	if (index != NO_INDEX)
		partner = own ? comparison->in_a[index] : comparison->in_b[index];
	if (partner != NO_INDEX) {
		history->uuids[!own] = frames[!own]->records[partner].uuid;
		history->paired = true;
	}
	return true;
}

static struct nbt *select_value(const struct nbt_path *path, const struct nbt *root)
{
	g_autoptr(GPtrArray) tags = nbt_path_select(path, root);
	struct nbt *list;

	if (tags->len < 2)
		return tags->len ? nbt_copy(tags->pdata[0]) : NULL;
	list = nbt_new(NBT_LIST);
	for (guint i = 0; i < tags->len; i++)
		nbt_append(list, nbt_copy(tags->pdata[i]));
	return list;
}

static bool read_values(const GPtrArray *paths, const struct fork *frame, uint32_t index,
			struct history_sample *sample, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GError) fault = NULL;
	g_autoptr(nbt_t) root = NULL;

	if (paths->len && !fork_read_nbt(frame, index, text, error))
		return false;
	if (text->len)
		root = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, &fault);
	if (fault && !sample->fault)
		sample->fault =
			g_strdup_printf("%s/" FORK_ENTITIES_FILE ": line %u: malformed nbt: %s",
					frame->dir, frame->records[index].line, fault->message);
	sample->values = g_ptr_array_new_with_free_func((GDestroyNotify)nbt_free);
	for (guint i = 0; i < paths->len; i++)
		g_ptr_array_add(sample->values, root ? select_value(paths->pdata[i], root) : NULL);
	return true;
}

static bool read_sample(const GPtrArray *paths, const struct fork *frame, struct uuid uuid,
			struct history_sample *sample, GError **error)
{
	uint32_t index = fork_find(frame, uuid);

	if (frame->issue_count) {
		g_autofree char *issue = issue_describe(&frame->issues[0]);

		sample->fault = g_strdup_printf("%s: %s", frame->dir, issue);
	}
	if (index == NO_INDEX) {
		sample->state = frame->issue_count ? HISTORY_UNKNOWN : HISTORY_ABSENT;
		return true;
	}
	sample->state = HISTORY_PRESENT;
	sample->uuid = g_strdup(FORK_UUID(frame, index));
	sample->record = frame->records[index];
	return read_values(paths, frame, index, sample, error);
}

bool history_add(struct history *history, int64_t step, struct fork *a, struct fork *b,
		 struct task *task, GError **error)
{
	struct fork *const frames[2] = {a, b};
	struct history_row row = {.step = step};

	if (!history->paired && a && b && !look_for_partner(history, frames, task, error))
		return false;
	for (int side = 0; side < 2; side++)
		if (frames[side] && !read_sample(history->paths, frames[side], history->uuids[side],
						 &row.sides[side], error)) {
			row_clear(&row);
			return false;
		}
	g_array_append_val(history->rows, row);
	return true;
}

static int64_t step_at(const struct run_folder *run, size_t index)
{
	return run && index < run->count ? run->frames[index].step : INT64_MAX;
}

/* Adds the row of the next step that either run has, and moves `next` past its frames. */
static bool add_next(struct history *history, const struct run_folder *const runs[2],
		     size_t next[2], struct task *task, GError **error)
{
	int64_t step = MIN(step_at(runs[0], next[0]), step_at(runs[1], next[1]));
	struct fork *frames[2] = {0};
	char *faults[2] = {0};
	bool added;

	for (int side = 0; side < 2; side++)
		if (runs[side] && next[side] < runs[side]->count &&
		    step_at(runs[side], next[side]) == step)
			frames[side] =
				run_load_frame(runs[side]->frames[next[side]++].dir, &faults[side]);
	added = history_add(history, step, frames[0], frames[1], task, error);
	for (int side = 0; side < 2; side++) {
		if (added && !frames[side])
			history_row_at(history, history->rows->len - 1)->sides[side].fault =
				g_steal_pointer(&faults[side]);
		g_clear_pointer(&frames[side], fork_unref);
		g_free(faults[side]);
	}
	return added;
}

struct history *history_read(const struct run_folder *a, const struct run_folder *b,
			     const struct history_request *request, struct task *task,
			     GError **error)
{
	g_autoptr(history_t) history = history_new(request, error);
	size_t next[2] = {0}, total = a->count + (b ? b->count : 0);

	while (history && next[0] + next[1] < total) {
		task_begin(task, total);
		task_advance(task, next[0] + next[1]);
		if (!task_continues(task, error) ||
		    !add_next(history, (const struct run_folder *[]){a, b}, next, task, error))
			return NULL;
	}
	return g_steal_pointer(&history);
}
