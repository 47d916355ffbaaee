#include "select/evaluate.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

/* One entity under test. */
struct trial {
	const struct selector *selector;
	const struct selector_scope *scope;
	void *entity;
	const struct nbt *nbt; /* once fetched */
	struct nbt *made;
};

struct ranking {
	double origin[3];
	bool furthest;
};

static bool can_answer(const struct entity_ops *ops, enum selector_key key)
{
	return (key != SELECTOR_TEAM || ops->team) && (key != SELECTOR_SCORES || ops->score) &&
	       (key != SELECTOR_PREDICATE || ops->predicate) &&
	       (key != SELECTOR_GAMEMODE || ops->gamemode) &&
	       (key != SELECTOR_LEVEL || ops->level) &&
	       (key != SELECTOR_ADVANCEMENTS || ops->advancement);
}

bool selector_check(const struct selector *selector, const struct entity_ops *ops,
		    const char *holder, GError **error)
{
	for (enum selector_key key = 0; key < SELECTOR_KEY_COUNT; key++)
		if (selector_uses(selector, key) && !can_answer(ops, key))
			return fail(error, ERROR_INPUT, "%s does not record '%s'", holder,
				    selector_key_name(key));
	for (guint i = 0; i < selector->terms->len && !ops->in_type_tag; i++) {
		const struct selector_term *term =
			&g_array_index(selector->terms, struct selector_term, i);

		if (term->type_tag)
			return fail(error, ERROR_INPUT, "%s does not record type tags such as #%s",
				    holder, term->text);
	}
	return !selector->players_only || ops->player_name ||
	       fail(error, ERROR_INPUT, "%s does not record players; use @e or @n", holder);
}

static void find_origin(const struct selector *selector, const struct selector_scope *scope,
			double origin[3])
{
	for (int axis = 0; axis < 3; axis++)
		origin[axis] = selector_uses(selector, SELECTOR_X + axis) ? selector->origin[axis]
									  : scope->origin[axis];
}

static double distance_squared(const double a[3], const double b[3])
{
	double x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];

	return x * x + y * y + z * z;
}

static bool has_box(const struct selector *selector)
{
	return selector_uses(selector, SELECTOR_DX) || selector_uses(selector, SELECTOR_DY) ||
	       selector_uses(selector, SELECTOR_DZ);
}

/* Returns the first term that asks for one value of a key, or NULL. */
static const struct selector_term *find_plain_term(const struct selector *selector,
						   enum selector_key key)
{
	for (guint i = 0; i < selector->terms->len; i++) {
		const struct selector_term *term =
			&g_array_index(selector->terms, struct selector_term, i);

		if (term->key == key && !term->negated && !term->type_tag)
			return term;
	}
	return NULL;
}

const char *selector_type(const struct selector *selector)
{
	const struct selector_term *term = find_plain_term(selector, SELECTOR_TYPE);

	return term ? term->text : NULL;
}

struct selector_region selector_region(const struct selector *selector,
				       const struct selector_scope *scope)
{
	const struct selector_term *distance = find_plain_term(selector, SELECTOR_DISTANCE);
	struct selector_region region = {.reach = distance ? distance->range.max : INFINITY,
					 .has_box = has_box(selector)};

	find_origin(selector, scope, region.origin);
	for (int axis = 0; axis < 3; axis++) {
		region.low[axis] = region.origin[axis] + MIN(selector->box[axis], 0);
		region.high[axis] = region.origin[axis] + MAX(selector->box[axis], 0) + 1;
	}
	return region;
}

static enum truth test_box(const struct trial *trial, GError **error)
{
	struct selector_region box;
	const double *position;
	double width = 0, height = 0;

	if (!has_box(trial->selector))
		return TRUTH_YES;
	position = trial->scope->ops->position(trial->entity, error);
	if (!position)
		return TRUTH_UNKNOWN;
	box = selector_region(trial->selector, trial->scope);
	if (trial->scope->ops->size)
		trial->scope->ops->size(trial->entity, &width, &height);
	for (int axis = 0; axis < 3; axis++) {
		double low = position[axis] - (axis == 1 ? 0 : width / 2);
		double high = position[axis] + (axis == 1 ? height : width / 2);

		/* A hitbox that only touches the box is out, but a point on its low side is in. */
		if ((high <= box.low[axis] && low < box.low[axis]) || low >= box.high[axis])
			return TRUTH_NO;
	}
	return TRUTH_YES;
}

static enum truth test_distance(const struct trial *trial, struct range range, GError **error)
{
	const double *position = trial->scope->ops->position(trial->entity, error);
	struct range squared = {.min = range.min > 0 ? range.min * range.min : 0,
				.max = range.max * range.max};
	double origin[3];

	if (!position)
		return TRUTH_UNKNOWN;
	find_origin(trial->selector, trial->scope, origin);
	return truth_of(range_contains(squared, distance_squared(position, origin)));
}

static enum truth test_rotation(const struct trial *trial, const struct selector_term *term,
				GError **error)
{
	double yaw, pitch;

	if (!trial->scope->ops->rotation(trial->entity, &yaw, &pitch, error))
		return TRUTH_UNKNOWN;
	return truth_of(
		range_contains_angle(term->range, term->key == SELECTOR_X_ROTATION ? pitch : yaw));
}

static enum truth test_nbt(struct trial *trial, const struct nbt *pattern, GError **error)
{
	if (!trial->nbt)
		trial->nbt = trial->scope->ops->nbt(trial->entity, &trial->made, trial->scope->data,
						    error);
	return trial->nbt ? truth_of(nbt_matches(pattern, trial->nbt)) : TRUTH_UNKNOWN;
}

/* Before any negation. */
static enum truth test_term(struct trial *trial, const struct selector_term *term, GError **error)
{
	const struct entity_ops *ops = trial->scope->ops;
	void *entity = trial->entity, *data = trial->scope->data;
	enum truth result;
	int32_t score;
	bool done;

	switch (term->key) {
	case SELECTOR_TYPE:
		return term->type_tag ? ops->in_type_tag(entity, term->text, data, error)
				      : truth_of(text_same_id(ops->type(entity), term->text));
	case SELECTOR_DISTANCE:
		return test_distance(trial, term->range, error);
	case SELECTOR_GAMEMODE:
		return truth_of(g_str_equal(ops->gamemode(entity), term->text));
	case SELECTOR_LEVEL:
		return truth_of(range_contains(term->range, ops->level(entity)));
	case SELECTOR_TEAM:
		return truth_of(g_str_equal(ops->team(entity, data) ?: "", term->text));
	case SELECTOR_SCORES:
		return truth_of(ops->score(entity, term->text, &score, data) &&
				range_contains(term->range, score));
	case SELECTOR_ADVANCEMENTS:
		/* One that does not exist is neither true nor false. */
		return truth_of(ops->advancement(entity, term->text, term->criterion, &done, data)
					? done
					: term->negated);
	case SELECTOR_X_ROTATION:
	case SELECTOR_Y_ROTATION:
		return test_rotation(trial, term, error);
	case SELECTOR_TAG:
		return *term->text ? ops->has_tag(entity, term->text, error)
				   : truth_not(ops->has_tag(entity, NULL, error));
	case SELECTOR_NAME:
		return ops->has_name(entity, term->text, error);
	case SELECTOR_PREDICATE:
		if (!ops->predicate(entity, term->text, &result, data, error))
			return TRUTH_UNKNOWN;
		return result == TRUTH_UNKNOWN ? truth_of(term->negated) : result;
	case SELECTOR_NBT:
		return test_nbt(trial, term->pattern, error);
	default:
		g_assert_not_reached();
	}
}

static bool is_eligible(const struct selector *selector, const struct selector_scope *scope,
			void *entity)
{
	const struct entity_ops *ops = scope->ops;

	if (selector->has_uuid) {
		struct uuid uuid = ops->uuid(entity);

		return uuid_equal(&uuid, &selector->uuid);
	}
	if (selector->players_only && !text_same_id(ops->type(entity), "player"))
		return false;
	if (selector->player)
		return g_ascii_strcasecmp(ops->player_name(entity), selector->player) == 0;
	/* As in the game, @s is found in whatever dimension it is. */
	if (selector->self_only)
		return entity == scope->self;
	return !selector->one_dimension || text_same_id(ops->dimension(entity), scope->dimension);
}

enum truth selector_test(const struct selector *selector, const struct selector_scope *scope,
			 void *entity, GError **error)
{
	struct trial trial = {.selector = selector, .scope = scope, .entity = entity};
	enum truth truth =
		is_eligible(selector, scope, entity) ? test_box(&trial, error) : TRUTH_NO;

	for (guint i = 0; truth == TRUTH_YES && i < selector->terms->len; i++) {
		const struct selector_term *term =
			&g_array_index(selector->terms, struct selector_term, i);

		truth = test_term(&trial, term, error);
		if (term->negated)
			truth = truth_not(truth);
	}
	nbt_free(trial.made);
	return truth;
}

bool selector_sorts_by_distance(const struct selector *selector)
{
	return selector->sort == SORT_NEAREST || selector->sort == SORT_FURTHEST;
}

static int by_distance(const void *first, const void *second, void *data)
{
	const struct ranking *ranking = data;
	const struct selector_hit *a = first, *b = second;
	double from_a = distance_squared(a->position, ranking->origin);
	double from_b = distance_squared(b->position, ranking->origin);
	int order = (from_a > from_b) - (from_a < from_b);

	return ranking->furthest ? -order : order;
}

static void keep_best_in_front(GArray *hits, struct ranking *ranking)
{
	struct selector_hit *all = (void *)hits->data;

	for (guint i = 1; i < hits->len; i++)
		if (by_distance(&all[i], &all[0], ranking) < 0)
			all[0] = all[i];
}

static void shuffle_front(GArray *hits, size_t count, const struct selector_scope *scope)
{
	struct selector_hit *all = (void *)hits->data;

	for (guint i = 0; i < count && i + 1 < hits->len; i++) {
		guint other = i + scope->random(hits->len - i, scope->data);
		struct selector_hit drawn = all[other];

		all[other] = all[i];
		all[i] = drawn;
	}
}

void selector_arrange(const struct selector *selector, const struct selector_scope *scope,
		      GArray *hits)
{
	struct ranking ranking = {.furthest = selector->sort == SORT_FURTHEST};

	find_origin(selector, scope, ranking.origin);
	if (selector->sort == SORT_RANDOM)
		shuffle_front(hits, selector->limit, scope);
	else if (selector_sorts_by_distance(selector) && selector->limit == 1)
		keep_best_in_front(hits, &ranking);
	else if (selector_sorts_by_distance(selector))
		g_array_sort_with_data(hits, by_distance, &ranking);
	g_array_set_size(hits, MIN(hits->len, selector->limit));
}

GPtrArray *selector_select_from(const struct selector *selector, const struct selector_scope *scope,
				void *(*next)(void *source), void *source, GError **error)
{
	g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(struct selector_hit));
	g_autoptr(GPtrArray) matches = g_ptr_array_new();
	size_t enough = selector->sort == SORT_ARBITRARY ? selector->limit : SELECTOR_NO_LIMIT;
	GPtrArray *selected;
	void *entity;

	if (!selector_check(selector, scope->ops, "this world", error))
		return NULL;
	while (matches->len < enough && (entity = next(source))) {
		struct selector_hit hit = {.index = matches->len};
		enum truth truth = selector_test(selector, scope, entity, error);

		if (truth == TRUTH_YES && selector_sorts_by_distance(selector)) {
			hit.position = scope->ops->position(entity, error);
			truth = hit.position ? TRUTH_YES : TRUTH_UNKNOWN;
		}
		if (truth == TRUTH_UNKNOWN)
			return NULL;
		if (truth == TRUTH_NO)
			continue;
		g_ptr_array_add(matches, entity);
		if (selector->sort != SORT_ARBITRARY)
			g_array_append_val(hits, hit);
	}
	if (selector->sort == SORT_ARBITRARY)
		return g_steal_pointer(&matches);
	selector_arrange(selector, scope, hits);
	selected = g_ptr_array_sized_new(hits->len);
	for (guint i = 0; i < hits->len; i++)
		g_ptr_array_add(selected,
				matches->pdata[g_array_index(hits, struct selector_hit, i).index]);
	return selected;
}

struct array_cursor {
	void *const *next;
	size_t left;
};

static void *next_in_array(void *source)
{
	struct array_cursor *cursor = source;

	if (!cursor->left)
		return NULL;
	cursor->left--;
	return *cursor->next++;
}

GPtrArray *selector_select(const struct selector *selector, const struct selector_scope *scope,
			   void *const *entities, size_t count, GError **error)
{
	struct array_cursor cursor = {.next = entities, .left = count};

	if (selector->self_only)
		cursor = (struct array_cursor){.next = &scope->self, .left = scope->self != NULL};
	return selector_select_from(selector, scope, next_in_array, &cursor, error);
}
