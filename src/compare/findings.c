#include "compare/findings.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "compare/changes.h"
#include "compare/riding.h"
#include "compare/trees.h"
#include "select/traits.h"

/* Up to this many entities of a type that come or go stand above every change. More are a flood. */
#define FEW 10

struct ranking {
	const struct comparison *comparison;
	GArray *findings;
	uint32_t *ranks; /* for each record of A: 0 if it has not changed, or is listed already */
};

/* A change ranks by how many entities share it. */
static uint32_t rank_of_change(size_t shared)
{
	return FEW + shared;
}

static void add_unpaired(struct ranking *ranking, enum finding_kind kind)
{
	const struct comparison *comparison = ranking->comparison;
	const struct fork *fork = kind == FINDING_GONE ? comparison->a : comparison->b;
	const uint32_t *partners = kind == FINDING_GONE ? comparison->in_b : comparison->in_a;
	g_autofree uint32_t *by_type = g_new0(uint32_t, fork->type_count + 1);

	for (uint32_t i = 0; i < fork->count; i++)
		if (partners[i] == NO_INDEX)
			by_type[fork->records[i].type]++;
	for (uint32_t i = 0; i < fork->count; i++) {
		struct finding finding = {NO_INDEX, NO_INDEX, kind, 0};

		if (partners[i] != NO_INDEX)
			continue;
		finding.rank = by_type[fork->records[i].type];
		*(kind == FINDING_GONE ? &finding.a : &finding.b) = i;
		if (finding.rank > FEW)
			finding.rank = rank_of_change(finding.rank);
		g_array_append_val(ranking->findings, finding);
	}
}

/* An entity ranks by the most telling of its changes. */
static void note_change(struct ranking *ranking, uint32_t a, size_t shared)
{
	uint32_t rank = rank_of_change(shared);

	if (!ranking->ranks[a] || rank < ranking->ranks[a])
		ranking->ranks[a] = rank;
}

static bool changed_dimension(const struct comparison *comparison, uint32_t a)
{
	return comparison->a->dimensions && comparison->b->dimensions &&
	       comparison->in_b[a] != NO_INDEX &&
	       strcmp(fork_record_dimension(comparison->a, a),
		      fork_record_dimension(comparison->b, comparison->in_b[a])) != 0;
}

/* The end of the NBT deltas from `first` that have its path, which is then judged only once. */
static size_t same_path_end(const struct comparison *comparison, size_t first)
{
	size_t end = first + 1;

	while (end < comparison->nbt_count &&
	       comparison->nbt[end].path == comparison->nbt[first].path)
		end++;
	return end;
}

static void note_changes(struct ranking *ranking)
{
	const struct comparison *comparison = ranking->comparison;

	for (uint32_t a = 0; a < comparison->a->count; a++) {
		unsigned marks = comparison->marks[a];

		if (marks & MARK_RETYPED)
			note_change(ranking, a, comparison->retyped_count);
		if (marks & MARK_POSITION)
			note_change(ranking, a, comparison->position.count);
		if (marks & MARK_VELOCITY)
			note_change(ranking, a, comparison->velocity.count);
		if (marks & MARK_RIDING)
			note_change(ranking, a, comparison->riding_count);
		if (changed_dimension(comparison, a))
			note_change(ranking, a, 0);
	}
	for (size_t i = 0, end; i < comparison->nbt_count; i = end) {
		const struct path_count *row =
			g_hash_table_lookup(comparison->paths_by_name, comparison->nbt[i].path);
		size_t shared = phrase_commonness(row->path, row->entities);

		for (end = same_path_end(comparison, i); i < end; i++)
			note_change(ranking, comparison->nbt[i].a, shared);
	}
}

static void add_changed(struct ranking *ranking, uint32_t a)
{
	const struct comparison *comparison = ranking->comparison;
	struct finding finding = {a, comparison->in_b[a], FINDING_CHANGED, ranking->ranks[a]};

	if (!finding.rank)
		return;
	if (comparison->marks[a] & MARK_REORDERED)
		finding.rank = MIN(finding.rank, rank_of_change(comparison->reordered_count));
	ranking->ranks[a] = 0;
	g_array_append_val(ranking->findings, finding);
}

static GArray *list_reordered(const struct ranking *ranking)
{
	const struct comparison *comparison = ranking->comparison;
	GArray *reordered = g_array_new(FALSE, FALSE, sizeof(struct finding));

	for (uint32_t a = 0; a < comparison->a->count; a++) {
		struct finding finding = {a, comparison->in_b[a], FINDING_REORDERED,
					  rank_of_change(comparison->reordered_count)};

		if (comparison->marks[a] & MARK_REORDERED && !ranking->ranks[a])
			g_array_append_val(reordered, finding);
	}
	return reordered;
}

static int by_rank(const void *first, const void *second)
{
	const struct finding *x = first, *y = second;

	return (x->rank > y->rank) - (x->rank < y->rank);
}

static bool is_in_order(const GArray *findings)
{
	const struct finding *all = (void *)findings->data;

	for (guint i = 1; i < findings->len; i++)
		if (by_rank(&all[i - 1], &all[i]) > 0)
			return false;
	return true;
}

/* The sort is stable, so the order in which the findings are added breaks the ties. */
void findings_rank(struct comparison *comparison)
{
	g_autofree uint32_t *ranks = g_new0(uint32_t, comparison->a->count + 1);
	struct ranking ranking = {.comparison = comparison,
				  .findings = g_array_new(FALSE, FALSE, sizeof(struct finding)),
				  .ranks = ranks};
	g_autoptr(GArray) reordered = NULL;

	note_changes(&ranking);
	reordered = list_reordered(&ranking);
	add_unpaired(&ranking, FINDING_GONE);
	add_unpaired(&ranking, FINDING_NEW);
	for (size_t i = 0, end; i < comparison->nbt_count; i = end) {
		const char *path = comparison->nbt[i].path;

		end = same_path_end(comparison, i);
		if (!phrase_path_is_routine(path) && !g_str_has_prefix(path, "Pos["))
			for (; i < end; i++)
				add_changed(&ranking, comparison->nbt[i].a);
	}
	for (size_t i = 0; i < comparison->position.count; i++)
		add_changed(&ranking, comparison->position.items[i].a);
	for (size_t i = 0; i < comparison->velocity.count; i++)
		add_changed(&ranking, comparison->velocity.items[i].a);
	for (uint32_t a = 0; a < comparison->a->count; a++)
		add_changed(&ranking, a);
	g_array_append_vals(ranking.findings, reordered->data, reordered->len);
	if (!is_in_order(ranking.findings))
		g_array_sort(ranking.findings, by_rank);
	comparison->finding_count = ranking.findings->len;
	comparison->findings = (void *)g_array_free(ranking.findings, FALSE);
}

void findings_count(const struct comparison *comparison, size_t counts[FINDING_KIND_COUNT])
{
	memset(counts, 0, FINDING_KIND_COUNT * sizeof(*counts));
	for (size_t i = 0; i < comparison->finding_count; i++)
		counts[comparison->findings[i].kind]++;
}

const char *finding_kind_word(enum finding_kind kind)
{
	static const char *const words[] = {"gone", "new", "changed", "reordered"};

	return words[kind];
}

/* Whether the text may have a member called Item or item, and not only such as HandItems. */
static bool has_item_key(const char *text)
{
	for (const char *at = text; (at = strstr(at, "tem")); at++)
		if (at > text && g_ascii_tolower(at[-1]) == 'i' && !g_ascii_isalnum(at[3]))
			return true;
	return false;
}

/* Returns the name of a record with this NBT text, or NULL. *is_item says that it is an item's. */
static char *name_in(const struct fork *fork, uint32_t index, const GString *text, bool *is_item)
{
	const char *player = fork_player_name(fork, index);
	g_autoptr(nbt_t) entity = NULL;
	g_autofree char *name = NULL;
	const struct nbt *item;

	if (player) {
		*is_item = false;
		return g_strdup(player);
	}
	/* Most entities have neither tag, and searching is far quicker than parsing. */
	if (!strstr(text->str, "CustomName") && !has_item_key(text->str))
		return NULL;
	entity = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, NULL);
	name = traits_name(entity);
	*is_item = !name || !*name;
	if (!*is_item)
		return g_steal_pointer(&name);
	item = nbt_get(entity, "Item");
	return phrase_of_stack(item ? item : nbt_get(entity, "item"));
}

static char *title_of(const struct fork *fork, uint32_t index, const char *name, bool is_item)
{
	const char *type = text_short_id(fork_type(fork, index));

	if (!name)
		return g_strdup(type);
	return g_strdup_printf(is_item ? "%s %s" : "%s \"%s\"", type, name);
}

static char *read_name(const struct fork *fork, uint32_t index, bool *is_item)
{
	g_autoptr(GString) text = g_string_new(NULL);

	return fork_read_nbt(fork, index, text, NULL) ? name_in(fork, index, text, is_item) : NULL;
}

char *record_name(const struct fork *fork, uint32_t index)
{
	bool is_item;

	return read_name(fork, index, &is_item);
}

char *record_title(const struct fork *fork, uint32_t index)
{
	bool is_item = false;
	g_autofree char *name = read_name(fork, index, &is_item);

	return title_of(fork, index, name, is_item);
}

static char *place_of(const struct fork *fork, uint32_t index)
{
	const char *dimension = text_short_id(fork_record_dimension(fork, index));
	g_autofree char *place = NULL;

	if (!(fork->records[index].flags & RECORD_HAS_POS))
		return g_strdup("");
	place = coordinate_place(fork->records[index].pos, 1);
	if (fork->dimensions && strcmp(dimension, "overworld") != 0)
		return g_strconcat(place, " in ", dimension, NULL);
	return g_steal_pointer(&place);
}

static char *riding_text(const struct fork *fork, uint32_t index, enum riding_role role)
{
	GString *text = g_string_new(NULL);
	const char *uuid;
	uint32_t record;

	for (size_t nth = 0; (uuid = riding_get(fork, index, role, nth, &record)); nth++)
		g_string_append_printf(text, "%s%s %.8s", nth ? " and " : "",
				       record == NO_INDEX ? "unrecorded"
							  : text_short_id(fork_type(fork, record)),
				       uuid);
	if (!text->len)
		g_string_append(text, "none");
	return g_string_free(text, FALSE);
}

static void add_riding(GArray *phrases, const struct comparison *comparison, uint32_t a)
{
	for (enum riding_role role = 0; role < RIDING_ROLE_COUNT; role++)
		if (riding_differs(comparison, a, role)) {
			g_autofree char *before = riding_text(comparison->a, a, role);
			g_autofree char *after =
				riding_text(comparison->b, comparison->in_b[a], role);

			phrases_add(phrases, NULL, comparison->riding_count, "%s %s → %s",
				    riding_role_name(role), before, after);
		}
}

/* Types compare as spelled, so the namespace stays where nothing else differs. */
static void add_retyped(GArray *phrases, const char *a, const char *b)
{
	if (!text_same_id(a, b)) {
		a = text_short_id(a);
		b = text_short_id(b);
	}
	phrases_add(phrases, NULL, 0, "type %s → %s", a, b);
}

/* Adds what the two records themselves say, with no NBT. */
static void add_record_phrases(GArray *phrases, const struct comparison *comparison, uint32_t a)
{
	uint32_t b = comparison->in_b[a];
	const struct record *before = &comparison->a->records[a],
			    *after = &comparison->b->records[b];
	unsigned marks = comparison->marks[a];

	if (changed_dimension(comparison, a))
		phrases_add(phrases, NULL, 0, "dimension %s → %s",
			    text_short_id(fork_record_dimension(comparison->a, a)),
			    text_short_id(fork_record_dimension(comparison->b, b)));
	if (marks & MARK_RETYPED)
		add_retyped(phrases, fork_type(comparison->a, a), fork_type(comparison->b, b));
	if (marks & MARK_RIDING)
		add_riding(phrases, comparison, a);
	if (marks & MARK_POSITION) {
		unsigned ignored = rules_ignored_axes(comparison->rules, "Pos");
		g_autofree char *move = NULL;
		double distance = 0;

		for (unsigned axis = 0; axis < 3; axis++)
			if (!(ignored >> axis & 1))
				distance = hypot(distance, after->pos[axis] - before->pos[axis]);
		move = phrase_of_move(distance);
		phrases_add(phrases, "Pos", comparison->position.count, "%s", move);
	}
	if (marks & MARK_VELOCITY) {
		g_autofree char *change = phrase_of_vectors(before->vel, after->vel, 3);

		phrases_add(phrases, "Motion", comparison->velocity.count, "Motion %s", change);
	}
	if (marks & MARK_REORDERED)
		phrases_add(phrases, NULL, comparison->reordered_count, "tick order %u → %u",
			    fork_whole_index(comparison->a, a), fork_whole_index(comparison->b, b));
}

struct collector {
	const struct comparison *comparison;
	struct finding_details *details;
	GArray *paths; /* of struct path_count; the text belongs to `details` */
};

static void collect(const char *path, const struct nbt_pair *pair, void *data)
{
	struct collector *collector = data;
	unsigned marks = collector->comparison->marks[collector->details->index];
	struct path_count row = {g_strdup(path), changes_shared(collector->comparison, path)};

	g_array_append_val(collector->paths, row);
	/* The record's own fields have told of these already. */
	if ((marks & MARK_POSITION && g_str_has_prefix(path, "Pos[")) ||
	    (marks & MARK_VELOCITY && g_str_has_prefix(path, "Motion[")) ||
	    (marks & MARK_RETYPED && strcmp(path, "id") == 0) ||
	    (strcmp(path, "Dimension") == 0 &&
	     changed_dimension(collector->comparison, collector->details->index)))
		return;
	phrases_add_change(collector->details->phrases, pair, row.entities);
}

static int rarest_first(const void *first, const void *second)
{
	const struct path_count *x = first, *y = second;

	return (x->entities > y->entities) - (x->entities < y->entities);
}

static void add_nbt_phrases(struct finding_details *details, const struct comparison *comparison,
			    const struct trees *trees)
{
	g_autoptr(GArray) paths = g_array_new(FALSE, FALSE, sizeof(struct path_count));

	trees_diff(trees, comparison->rules, collect,
		   &(struct collector){comparison, details, paths});
	g_array_sort(paths, rarest_first);
	for (guint i = 0; i < paths->len; i++)
		g_ptr_array_add(details->paths,
				(char *)g_array_index(paths, struct path_count, i).path);
}

struct finding_details *finding_read(const struct comparison *comparison,
				     const struct finding *finding, GError **error)
{
	g_autoptr(finding_details_t) details = g_new0(struct finding_details, 1);
	g_auto(trees_t) trees = {0};
	bool is_new = finding->kind == FINDING_NEW, is_item = false;

	details->fork = is_new ? comparison->b : comparison->a;
	details->index = is_new ? finding->b : finding->a;
	details->phrases = phrases_new();
	details->paths = g_ptr_array_new_with_free_func(g_free);
	if (!is_new && comparison->marks[finding->a] & MARK_NBT) {
		if (!trees_read(&trees, comparison, finding->a, error))
			return NULL;
		add_nbt_phrases(details, comparison, &trees);
		details->name = name_in(comparison->a, finding->a, trees.text[0], &is_item);
		if (!details->name)
			details->name = name_in(comparison->b, finding->b, trees.text[1], &is_item);
	} else {
		g_autoptr(GString) text = g_string_new(NULL);

		if (!fork_read_nbt(details->fork, details->index, text, error))
			return NULL;
		details->name = name_in(details->fork, details->index, text, &is_item);
	}
	if (finding->a != NO_INDEX && finding->b != NO_INDEX)
		add_record_phrases(details->phrases, comparison, finding->a);
	phrases_sort(details->phrases);
	details->title = title_of(details->fork, details->index, details->name, is_item);
	details->place = place_of(details->fork, details->index);
	return g_steal_pointer(&details);
}

void finding_details_free(struct finding_details *details)
{
	if (!details)
		return;
	g_free(details->name);
	g_free(details->title);
	g_free(details->place);
	g_array_unref(details->phrases);
	g_ptr_array_unref(details->paths);
	g_free(details);
}
