#include "select/records.h"

#include "select/evaluate.h"
#include "select/traits.h"

#define BATCH 1024

struct candidate {
	const struct fork *fork;
	size_t index;
	GString *text;
	struct nbt *nbt; /* once read */
};

struct scan {
	const struct selector *selector;
	const struct selector_scope *scope;
	const struct fork *fork;
	struct task *task;
	size_t enough;	/* hits after which no later record matters */
	guint8 *truths; /* an enum truth for each record */

	GMutex lock;
	size_t found, last_batch; /* the hits so far, and a batch that none of them is after */
};

static bool blame(const struct candidate *candidate, const char *problem, GError **error)
{
	const struct fork *fork = candidate->fork;

	return fail(error, ERROR_INPUT, "%s/" FORK_ENTITIES_FILE ": line %u: %s", fork->dir,
		    fork->records[candidate->index].line, problem);
}

/* A record with no NBT has no tags. */
static const struct nbt *load_nbt(struct candidate *candidate, GError **error)
{
	g_autoptr(GError) cause = NULL;

	if (candidate->nbt)
		return candidate->nbt;
	if (!fork_read_nbt(candidate->fork, candidate->index, candidate->text, error))
		return NULL;
	candidate->nbt = candidate->text->len
				 ? snbt_parse(candidate->text->str, SNBT_RECORDED, &cause)
				 : nbt_new(NBT_COMPOUND);
	if (cause) {
		g_prefix_error(&cause, "malformed nbt: ");
		blame(candidate, cause->message, error);
	} else if (!nbt_is(candidate->nbt, NBT_COMPOUND)) {
		blame(candidate, "malformed nbt: it is not a compound", error);
		g_clear_pointer(&candidate->nbt, nbt_free);
	}
	return candidate->nbt;
}

static const char *get_type(void *entity)
{
	const struct candidate *candidate = entity;

	return fork_type(candidate->fork, candidate->index);
}

static struct uuid get_uuid(void *entity)
{
	const struct candidate *candidate = entity;

	return candidate->fork->records[candidate->index].uuid;
}

static const char *get_dimension(void *entity)
{
	const struct candidate *candidate = entity;

	return fork_dimension(candidate->fork);
}

static const double *get_position(void *entity, GError **error)
{
	const struct candidate *candidate = entity;
	const struct record *record = &candidate->fork->records[candidate->index];

	if (record->flags & RECORD_HAS_POS)
		return record->pos;
	blame(candidate, "the record has no valid pos to measure", error);
	return NULL;
}

static bool get_rotation(void *entity, double *yaw, double *pitch, GError **error)
{
	const struct nbt *nbt = load_nbt(entity, error);

	return nbt && (traits_rotation(nbt, yaw, pitch) ||
		       blame(entity, "the record's nbt has no Rotation", error));
}

static enum truth has_tag(void *entity, const char *tag, GError **error)
{
	const struct nbt *nbt = load_nbt(entity, error);

	return nbt ? truth_of(traits_has_tag(nbt, tag)) : TRUTH_UNKNOWN;
}

/* It is "" for a player whose name is not known, and for any other entity. */
static const char *get_player_name(void *entity)
{
	const struct candidate *candidate = entity;
	const char *name = fork_player_name(candidate->fork, candidate->index);

	return name ? name : "";
}

static enum truth has_name(void *entity, const char *name, GError **error)
{
	const char *player = get_player_name(entity);
	const struct nbt *nbt;

	if (*player)
		return truth_of(g_str_equal(player, name));
	nbt = load_nbt(entity, error);
	return nbt ? truth_of(traits_has_name(nbt, name)) : TRUTH_UNKNOWN;
}

static const struct nbt *get_nbt(void *entity, struct nbt **made, G_GNUC_UNUSED void *data,
				 GError **error)
{
	(void)made;
	return load_nbt(entity, error);
}

static const struct entity_ops record_ops = {
	.type = get_type,
	.uuid = get_uuid,
	.dimension = get_dimension,
	.position = get_position,
	.rotation = get_rotation,
	.has_tag = has_tag,
	.has_name = has_name,
	.nbt = get_nbt,
	.player_name = get_player_name,
};

static uint32_t draw(uint32_t bound, void *random)
{
	return g_rand_int_range(random, 0, (gint32)bound);
}

bool records_can_answer(const struct selector *selector, GError **error)
{
	if (selector->self_only)
		return fail(error, ERROR_INPUT, "in a fork no entity is @s; use @e or @n");
	return selector_check(selector, &record_ops, "a fork", error);
}

static bool check_players(const struct selector *selector, const struct fork *fork, GError **error)
{
	return !selector->players_only || fork_whole(fork)->player_names ||
	       fail(error, ERROR_INPUT, "a fork does not record players; use @e or @n");
}

static enum truth test_record(const struct scan *scan, size_t index, GString *text, GError **error)
{
	struct candidate candidate = {.fork = scan->fork, .index = index, .text = text};
	enum truth truth = selector_test(scan->selector, scan->scope, &candidate, error);

	nbt_free(candidate.nbt);
	if (truth == TRUTH_YES && selector_sorts_by_distance(scan->selector) &&
	    !get_position(&candidate, error))
		return TRUTH_UNKNOWN;
	return truth;
}

static bool is_needless(struct scan *scan, size_t batch)
{
	g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&scan->lock);

	return scan->found >= scan->enough && batch > scan->last_batch;
}

static bool scan_batch(size_t batch, unsigned worker, void *data, GError **error)
{
	struct scan *scan = data;
	size_t first = batch * BATCH, end = MIN(first + BATCH, scan->fork->count), found = 0;
	g_autoptr(GString) text = g_string_new(NULL);

	(void)worker;
	if (is_needless(scan, batch))
		return true;
	for (size_t i = first; i < end && found < scan->enough; i++) {
		scan->truths[i] = test_record(scan, i, text, error);
		if (scan->truths[i] == TRUTH_UNKNOWN)
			return false;
		found += scan->truths[i] == TRUTH_YES;
	}
	g_mutex_lock(&scan->lock);
	scan->found += found;
	scan->last_batch = MAX(scan->last_batch, batch);
	g_mutex_unlock(&scan->lock);
	task_advance(scan->task, end - first);
	return true;
}

/* A worker may run on past the limit. What it meets there is dropped, so cores do not matter. */
static bool find_hits(struct scan *scan, GArray *hits, GError **error)
{
	const struct fork *fork = scan->fork;
	g_autoptr(GError) cause = NULL;

	task_begin(scan->task, fork->count);
	g_mutex_init(&scan->lock);
	task_parallel(scan->task, (fork->count + BATCH - 1) / BATCH, scan_batch, scan, &cause);
	g_mutex_clear(&scan->lock);
	if (!task_continues(scan->task, error))
		return false;
	for (size_t i = 0; i < fork->count && hits->len < scan->enough; i++) {
		struct selector_hit hit = {.index = i, .position = fork->records[i].pos};

		if (scan->truths[i] == TRUTH_UNKNOWN) {
			g_propagate_error(error, g_steal_pointer(&cause));
			return false;
		}
		if (scan->truths[i] == TRUTH_YES)
			g_array_append_val(hits, hit);
	}
	return true;
}

GArray *records_select(const struct selector *selector, const struct fork *fork, struct task *task,
		       GError **error)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(struct selector_hit));
	g_autofree guint8 *truths = g_new0(guint8, fork->count);
	struct selector_scope scope = {.ops = &record_ops,
				       .data = random,
				       .dimension = fork_dimension(fork),
				       .random = draw};
	struct scan scan = {
		.selector = selector,
		.scope = &scope,
		.fork = fork,
		.task = task,
		.enough = selector->sort == SORT_ARBITRARY ? selector->limit : SELECTOR_NO_LIMIT,
		.truths = truths,
	};
	GArray *indexes;

	if (!records_can_answer(selector, error) || !check_players(selector, fork, error) ||
	    !find_hits(&scan, hits, error))
		return NULL;
	selector_arrange(selector, &scope, hits);
	indexes = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), hits->len);
	for (guint i = 0; i < hits->len; i++) {
		uint32_t index = g_array_index(hits, struct selector_hit, i).index;

		g_array_append_val(indexes, index);
	}
	return indexes;
}
