#include "compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compare/align.h"
#include "compare/findings.h"
#include "compare/nbt_changes.h"
#include "compare/partners.h"
#include "compare/riding.h"
#include "compare/rules.h"

#define ALL_AXES 7U

static bool same_type(const struct comparison *comparison, uint32_t a, uint32_t b)
{
	return strcmp(fork_type(comparison->a, a), fork_type(comparison->b, b)) == 0;
}

static size_t change_of(const struct count_row *row)
{
	return row->a > row->b ? row->a - row->b : row->b - row->a;
}

int count_row_compare(const void *first, const void *second)
{
	const struct count_row *x = first, *y = second;
	size_t x_count = MAX(x->a, x->b), y_count = MAX(y->a, y->b);

	if (change_of(x) != change_of(y))
		return change_of(x) > change_of(y) ? -1 : 1;
	if (x_count != y_count)
		return x_count > y_count ? -1 : 1;
	return strcmp(x->type, y->type);
}

static void compare_counts(struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	struct count_row *rows = g_new0(struct count_row, a->type_count + b->type_count + 1);
	size_t count = 0;

	for (; count < a->type_count; count++) {
		rows[count] = (struct count_row){a->types[count].name, a->types[count].count, 0};
		g_hash_table_insert(by_name, (char *)rows[count].type, &rows[count]);
	}
	for (size_t i = 0; i < b->type_count; i++) {
		struct count_row *row = g_hash_table_lookup(by_name, b->types[i].name);

		if (!row)
			row = &rows[count++];
		row->type = b->types[i].name;
		row->b = b->types[i].count;
	}
	qsort(rows, count, sizeof(*rows), count_row_compare);
	comparison->counts = rows;
	comparison->count_rows = count;
	comparison->same_counts = true;
	for (size_t i = 0; i < count; i++)
		comparison->same_counts &= rows[i].a == rows[i].b;
}

static void compare_types(struct comparison *comparison)
{
	GArray *retyped = g_array_new(FALSE, FALSE, sizeof(uint32_t));

	for (uint32_t i = 0; i < comparison->a->count; i++) {
		uint32_t partner = comparison->in_b[i];

		if (partner != NO_INDEX && !same_type(comparison, i, partner)) {
			g_array_append_val(retyped, i);
			comparison->marks[i] |= MARK_RETYPED;
		}
	}
	comparison->retyped_count = retyped->len;
	comparison->retyped = (void *)g_array_free(retyped, FALSE);
}

static int compare_uuids(const struct fork *fork, uint32_t first, uint32_t second)
{
	const struct record *x = &fork->records[first], *y = &fork->records[second];

	if ((x->flags | y->flags) & RECORD_ODD_UUID)
		return strcmp(FORK_UUID(fork, first), FORK_UUID(fork, second));
	if (x->uuid.high != y->uuid.high)
		return x->uuid.high < y->uuid.high ? -1 : 1;
	return (x->uuid.low > y->uuid.low) - (x->uuid.low < y->uuid.low);
}

static int by_size_then_uuid(const void *first, const void *second, void *fork)
{
	const struct delta *x = first, *y = second;

	if (x->size != y->size)
		return x->size > y->size ? -1 : 1;
	return compare_uuids(fork, x->a, y->a);
}

const double *record_vector(const struct record *record, enum record_flag which)
{
	return which == RECORD_HAS_POS ? record->pos : record->vel;
}

/* This uses hypot, since squaring would round the smallest differences to nothing. */
static double distance(const double from[3], const double to[3], unsigned ignored_axes)
{
	double length = 0;

	for (unsigned axis = 0; axis < 3; axis++)
		if (from[axis] != to[axis] && !(ignored_axes >> axis & 1))
			length = hypot(length, to[axis] - from[axis]);
	return length;
}

static struct deltas compare_vectors(struct comparison *comparison, enum record_flag which,
				     const char *tag, enum mark mark)
{
	const struct record *a = comparison->a->records, *b = comparison->b->records;
	GArray *items = g_array_new(FALSE, FALSE, sizeof(struct delta));
	unsigned ignored_axes = rules_ignored_axes(comparison->rules, tag);
	struct deltas deltas = {.ignored = ignored_axes == ALL_AXES};

	for (uint32_t i = 0; !deltas.ignored && i < comparison->a->count; i++) {
		struct delta delta = {.a = i, .b = comparison->in_b[i]};

		if (delta.b == NO_INDEX || !(a[i].flags & b[delta.b].flags & which))
			continue;
		deltas.compared++;
		delta.size = distance(record_vector(&a[i], which),
				      record_vector(&b[delta.b], which), ignored_axes);
		if (delta.size > comparison->options.tolerance) {
			g_array_append_val(items, delta);
			comparison->marks[i] |= mark;
		}
	}
	g_array_sort_with_data(items, by_size_then_uuid, comparison->a);
	deltas.count = items->len;
	deltas.items = (void *)g_array_free(items, FALSE);
	return deltas;
}

static void compare_positions(struct comparison *comparison)
{
	comparison->position = compare_vectors(comparison, RECORD_HAS_POS, "Pos", MARK_POSITION);
}

static void compare_velocities(struct comparison *comparison)
{
	comparison->velocity = compare_vectors(comparison, RECORD_HAS_VEL, "Motion", MARK_VELOCITY);
}

bool comparison_selects_nothing(const struct comparison *comparison)
{
	return comparison->options.select && !comparison->a->count && !comparison->b->count;
}

static void conclude(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->a->count; i++)
		comparison->changed_count += (comparison->marks[i] & ~MARK_REORDERED) != 0;
	comparison->identical =
		!comparison->awaits_nbt && comparison->first_divergence == NO_INDEX &&
		!comparison->only_in_a && !comparison->only_in_b && comparison->same_counts &&
		!comparison->changed_count && !comparison->a->issue_count &&
		!comparison->b->issue_count && !comparison_selects_nothing(comparison);
}

static void make_path_tables(struct comparison *comparison)
{
	comparison->strings = g_string_chunk_new(1024);
	comparison->paths_by_name = g_hash_table_new(g_str_hash, g_str_equal);
}

static struct comparison *comparison_new(struct fork *a, struct fork *b,
					 const struct compare_options *options)
{
	struct comparison *comparison = g_atomic_rc_box_new0(struct comparison);

	comparison->a = fork_ref(a);
	comparison->b = fork_ref(b);
	if (options) {
		comparison->options = *options;
		comparison->options.ignore = g_strdupv(options->ignore);
		comparison->options.select = g_strdup(options->select);
		if (options->earlier)
			g_hash_table_ref(options->earlier);
	}
	make_path_tables(comparison);
	return comparison;
}

static struct comparison *compare_records(struct fork *a, struct fork *b,
					  const struct compare_options *options, struct task *task,
					  GError **error)
{
	static void (*const steps[])(struct comparison *) = {
		align_orders,	   compare_counts,     compare_types,
		compare_positions, compare_velocities, riding_compare,
	};
	g_autoptr(comparison_t) comparison = comparison_new(a, b, options);

	comparison->rules = rules_for_entities(comparison, error);
	if (!comparison->rules || !partners_find(comparison, task, error))
		return NULL;
	comparison->marks = g_new0(uint8_t, comparison->a->count + 1);
	task_begin(task, comparison->a->count);
	for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
		if (!task_continues(task, error))
			return NULL;
		steps[i](comparison);
	}
	return g_steal_pointer(&comparison);
}

/* Returns a new reference to the finished comparison, or NULL. */
static struct comparison *finish(struct comparison *comparison, struct task *task, GError **error)
{
	bool reads_nbt = !comparison->options.no_nbt && !comparison->awaits_nbt;

	if (reads_nbt && !nbt_changes_find(comparison, task, error))
		return NULL;
	if (!fork_unchanged(comparison->all.a, error) || !fork_unchanged(comparison->all.b, error))
		return NULL;
	conclude(comparison);
	findings_rank(comparison);
	return comparison_ref(comparison);
}

struct comparison *compare_forks(struct fork *a, struct fork *b,
				 const struct compare_options *options, struct task *task,
				 GError **error)
{
	g_autoptr(comparison_t) comparison = compare_records(a, b, options, task, error);

	return comparison ? finish(comparison, task, error) : NULL;
}

struct comparison *compare_before_nbt(struct fork *a, struct fork *b,
				      const struct compare_options *options, struct task *task,
				      GError **error)
{
	g_autoptr(comparison_t) comparison = compare_records(a, b, options, task, error);

	if (!comparison)
		return NULL;
	comparison->awaits_nbt = !comparison->options.no_nbt;
	return finish(comparison, task, error);
}

struct comparison *compare_nbt(struct comparison *before, struct task *task, GError **error)
{
	g_autoptr(comparison_t) comparison = g_atomic_rc_box_dup(sizeof(*before), before);

	comparison->before_nbt = comparison_ref(before);
	comparison->awaits_nbt = false;
	comparison->marks = g_memdup2(before->marks, before->a->count + 1);
	comparison->changed_count = 0;
	comparison->findings = NULL;
	comparison->finding_count = 0;
	make_path_tables(comparison);
	task_begin(task, comparison->a->count);
	return finish(comparison, task, error);
}

struct comparison *comparison_ref(struct comparison *comparison)
{
	return g_atomic_rc_box_acquire(comparison);
}

static void comparison_clear(void *data)
{
	struct comparison *comparison = data;

	g_string_chunk_free(comparison->strings);
	g_hash_table_unref(comparison->paths_by_name);
	g_free(comparison->marks);
	g_free(comparison->findings);
	g_free(comparison->nbt);
	g_free(comparison->paths);
	g_free(comparison->faults);
	if (comparison->before_nbt) {
		comparison_unref(comparison->before_nbt);
		return;
	}
	fork_unref(comparison->a);
	fork_unref(comparison->b);
	g_strfreev(comparison->options.ignore);
	g_free((char *)comparison->options.select);
	g_clear_pointer(&comparison->options.earlier, g_hash_table_unref);
	g_free(comparison->all.index_of_a);
	g_free(comparison->all.in_a);
	g_free(comparison->all.in_b);
	fork_unref(comparison->all.a);
	fork_unref(comparison->all.b);
	rules_free(comparison->rules);
	g_free(comparison->aligned);
	g_free(comparison->in_a);
	g_free(comparison->in_b);
	g_free(comparison->counts);
	g_free(comparison->retyped);
	g_free(comparison->position.items);
	g_free(comparison->velocity.items);
}

void comparison_unref(struct comparison *comparison)
{
	if (comparison)
		g_atomic_rc_box_release_full(comparison, comparison_clear);
}
