#include "compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compare/align.h"
#include "compare/findings.h"
#include "compare/nbt_changes.h"
#include "compare/riding.h"
#include "compare/rules.h"

#define ALL_AXES 7U

static uint32_t *new_indexes(size_t count)
{
	uint32_t *indexes = g_new(uint32_t, count);

	for (size_t i = 0; i < count; i++)
		indexes[i] = NO_INDEX;
	return indexes;
}

static void join(struct comparison *comparison, uint32_t a, uint32_t b)
{
	comparison->in_b[a] = b;
	comparison->in_a[b] = a;
	comparison->only_in_a--;
	comparison->only_in_b--;
}

/* One number for all of B's records with this record's uuid, or with none. NO_INDEX if absent. */
static uint32_t group_in(const struct fork *b, const struct record *record)
{
	return record->flags & RECORD_HAS_UUID ? fork_find(b, record->uuid) : b->count;
}

/* A uuid's n-th occurrence in A pairs with its n-th in B, so each group is a queue. */
static void pair_by_uuid(struct comparison *comparison, size_t from)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	g_autofree uint32_t *head = new_indexes(b->count + 1);
	g_autofree uint32_t *next = g_new(uint32_t, b->count);

	for (size_t i = b->count; i-- > from;) {
		uint32_t group = group_in(b, &b->records[i]);

		next[i] = head[group];
		head[group] = i;
	}
	for (size_t i = from; i < a->count; i++) {
		uint32_t group = group_in(b, &a->records[i]);

		if (group != NO_INDEX && head[group] != NO_INDEX) {
			join(comparison, i, head[group]);
			head[group] = next[head[group]];
		}
	}
}

static bool same_type(const struct comparison *comparison, uint32_t a, uint32_t b)
{
	return strcmp(fork_type(comparison->a, a), fork_type(comparison->b, b)) == 0;
}

static bool orders_agree_at(const struct comparison *comparison, uint32_t index)
{
	if (comparison->options.match_index)
		return same_type(comparison, index, index);
	return uuid_equal(&comparison->a->records[index].uuid, &comparison->b->records[index].uuid);
}

static void compare_order(struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	size_t common = 0, shorter = MIN(a->count, b->count);

	comparison->in_b = new_indexes(a->count);
	comparison->in_a = new_indexes(b->count);
	comparison->only_in_a = a->count;
	comparison->only_in_b = b->count;
	for (; common < shorter && orders_agree_at(comparison, common); common++)
		join(comparison, common, common);
	comparison->first_divergence = common == MAX(a->count, b->count) ? NO_INDEX : common;
	if (comparison->options.match_index)
		for (size_t i = common; i < shorter; i++)
			join(comparison, i, i);
	else if (comparison->first_divergence != NO_INDEX)
		pair_by_uuid(comparison, common);
	if (comparison->options.unordered)
		comparison->first_divergence = NO_INDEX;
}

int count_row_compare(const void *first, const void *second)
{
	const struct count_row *x = first, *y = second;
	size_t x_count = MAX(x->a, x->b), y_count = MAX(y->a, y->b);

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

static void conclude(struct comparison *comparison)
{
	for (size_t i = 0; i < comparison->a->count; i++)
		comparison->changed_count += (comparison->marks[i] & ~MARK_REORDERED) != 0;
	comparison->identical = comparison->first_divergence == NO_INDEX &&
				!comparison->only_in_a && !comparison->only_in_b &&
				comparison->same_counts && !comparison->changed_count &&
				!comparison->a->issue_count && !comparison->b->issue_count;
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
	}
	comparison->marks = g_new0(uint8_t, a->count + 1);
	comparison->strings = g_string_chunk_new(1024);
	comparison->paths_by_name = g_hash_table_new(g_str_hash, g_str_equal);
	return comparison;
}

struct comparison *compare_forks(struct fork *a, struct fork *b,
				 const struct compare_options *options, struct task *task,
				 GError **error)
{
	static void (*const steps[])(struct comparison *) = {
		compare_order,	   align_orders,       compare_counts, compare_types,
		compare_positions, compare_velocities, riding_compare,
	};
	g_autoptr(comparison_t) comparison = comparison_new(a, b, options);

	comparison->rules = rules_for_entities(comparison, error);
	if (!comparison->rules)
		return NULL;
	task_begin(task, a->count);
	for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
		if (!task_continues(task, error))
			return NULL;
		steps[i](comparison);
	}
	if (!comparison->options.no_nbt && !nbt_changes_find(comparison, task, error))
		return NULL;
	if (!fork_unchanged(a, error) || !fork_unchanged(b, error))
		return NULL;
	conclude(comparison);
	findings_rank(comparison);
	return g_steal_pointer(&comparison);
}

struct comparison *comparison_ref(struct comparison *comparison)
{
	return g_atomic_rc_box_acquire(comparison);
}

static void comparison_clear(void *data)
{
	struct comparison *comparison = data;

	fork_unref(comparison->a);
	fork_unref(comparison->b);
	g_strfreev(comparison->options.ignore);
	rules_free(comparison->rules);
	g_string_chunk_free(comparison->strings);
	g_hash_table_unref(comparison->paths_by_name);
	g_free(comparison->aligned);
	g_free(comparison->marks);
	g_free(comparison->findings);
	g_free(comparison->nbt);
	g_free(comparison->paths);
	g_free(comparison->faults);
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
