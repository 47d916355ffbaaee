#include "compare/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

static void compare_order(struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	size_t common = 0;

	comparison->in_b = new_indexes(a->count);
	comparison->in_a = new_indexes(b->count);
	comparison->only_in_a = a->count;
	comparison->only_in_b = b->count;
	for (; common < MIN(a->count, b->count) &&
	       uuid_equal(&a->records[common].uuid, &b->records[common].uuid);
	     common++)
		join(comparison, common, common);
	comparison->first_divergence = common == MAX(a->count, b->count) ? NO_INDEX : common;
	if (comparison->first_divergence != NO_INDEX)
		pair_by_uuid(comparison, common);
}

static int by_larger_count(const void *first, const void *second)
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
	qsort(rows, count, sizeof(*rows), by_larger_count);
	comparison->counts = rows;
	comparison->count_rows = count;
	comparison->same_counts = true;
	for (size_t i = 0; i < count; i++)
		comparison->same_counts &= rows[i].a == rows[i].b;
}

static void compare_pairs(struct comparison *comparison)
{
	const struct fork *a = comparison->a, *b = comparison->b;
	GArray *retyped = g_array_new(FALSE, FALSE, sizeof(uint32_t));

	for (uint32_t i = 0; i < a->count; i++) {
		uint32_t partner = comparison->in_b[i];

		if (partner == NO_INDEX)
			continue;
		if (strcmp(fork_type(a, i), fork_type(b, partner)) != 0)
			g_array_append_val(retyped, i);
		if (memcmp(a->records[i].nbt_hash, b->records[partner].nbt_hash,
			   sizeof(a->records[i].nbt_hash)) != 0)
			comparison->other_nbt_text++;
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

/* With hypot, since squaring would round the smallest differences to nothing. */
static double distance(const double from[3], const double to[3])
{
	if (from[0] == to[0] && from[1] == to[1] && from[2] == to[2])
		return 0;
	return hypot(hypot(to[0] - from[0], to[1] - from[1]), to[2] - from[2]);
}

static struct deltas compare_vectors(const struct comparison *comparison, enum record_flag which)
{
	const struct record *a = comparison->a->records, *b = comparison->b->records;
	GArray *items = g_array_new(FALSE, FALSE, sizeof(struct delta));
	struct deltas deltas = {0};

	for (uint32_t i = 0; i < comparison->a->count; i++) {
		struct delta delta = {.a = i, .b = comparison->in_b[i]};

		if (delta.b == NO_INDEX || !(a[i].flags & b[delta.b].flags & which))
			continue;
		deltas.compared++;
		delta.size =
			distance(record_vector(&a[i], which), record_vector(&b[delta.b], which));
		if (delta.size > 0)
			g_array_append_val(items, delta);
	}
	g_array_sort_with_data(items, by_size_then_uuid, comparison->a);
	deltas.count = items->len;
	deltas.items = (void *)g_array_free(items, FALSE);
	return deltas;
}

static void compare_positions(struct comparison *comparison)
{
	comparison->position = compare_vectors(comparison, RECORD_HAS_POS);
}

static void compare_velocities(struct comparison *comparison)
{
	comparison->velocity = compare_vectors(comparison, RECORD_HAS_VEL);
}

static bool is_identical(const struct comparison *comparison)
{
	return comparison->first_divergence == NO_INDEX && comparison->same_counts &&
	       !comparison->retyped_count && !comparison->position.count &&
	       !comparison->velocity.count && !comparison->a->issue_count &&
	       !comparison->b->issue_count;
}

struct comparison *compare_forks(struct fork *a, struct fork *b, struct task *task, GError **error)
{
	static void (*const steps[])(struct comparison *) = {
		compare_order, compare_counts, compare_pairs, compare_positions, compare_velocities,
	};
	g_autoptr(comparison_ptr) comparison = g_atomic_rc_box_new0(struct comparison);

	comparison->a = fork_ref(a);
	comparison->b = fork_ref(b);
	task_begin(task, G_N_ELEMENTS(steps));
	for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
		if (!task_continues(task, error))
			return NULL;
		steps[i](comparison);
		task_advance(task, 1);
	}
	comparison->identical = is_identical(comparison);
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
