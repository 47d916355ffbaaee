#include "sandbox/command/candidates.h"

#include <math.h>

#include "sandbox/world/entity.h"

/* A group this small is scanned, and a search may always visit this many entities. */
#define FEW_ENTITIES 32
/* A search gives way to a scan once it has visited one in this many of a group's entities. */
#define SEARCH_SHARE 16

/* The state of one spatial search. */
struct gathering {
	const struct candidates *candidates;
	const struct selector *selector;
	const struct selector_scope *scope;
	size_t visits_left;
	GPtrArray *found;
	GArray *nearest; /* the least squared distances of matches so far, in rising order */
};

/* A dead player stays in @a, but leaves @e. */
static bool is_left_out(const struct candidates *candidates, const struct entity *entity)
{
	double health;

	return entity->player && candidates->living_only &&
	       entity_health(candidates->world, entity, &health) && health <= 0;
}

static bool gather_any(struct spatial_search *search, void *entity, G_GNUC_UNUSED double distance)
{
	struct gathering *gathering = search->data;

	g_ptr_array_add(gathering->found, entity);
	return --gathering->visits_left > 0;
}

/* Once there are enough matches, nothing beyond the furthest of them can be selected. */
static bool gather_nearest(struct spatial_search *search, void *entity, double distance)
{
	struct gathering *gathering = search->data;
	GArray *nearest = gathering->nearest;
	size_t limit = gathering->selector->limit;
	enum truth truth = TRUTH_NO;
	guint place = nearest->len;

	if (!is_left_out(gathering->candidates, entity))
		truth = selector_test(gathering->selector, gathering->scope, entity, NULL);
	if (truth != TRUTH_YES)
		return truth == TRUTH_NO && --gathering->visits_left > 0;
	while (place > 0 && g_array_index(nearest, double, place - 1) > distance)
		place--;
	g_array_insert_val(nearest, place, distance);
	if (nearest->len >= limit) {
		g_array_set_size(nearest, (guint)limit);
		search->reach_squared = g_array_index(nearest, double, limit - 1);
	}
	return gather_any(search, entity, distance);
}

static size_t visit_limit(const struct selector *selector, size_t entities)
{
	size_t visits = entities / SEARCH_SHARE;

	/* An unsorted scan stops at its limit, which it soon reaches if many entities match. */
	if (selector->sort == SORT_ARBITRARY && selector->limit < entities)
		visits = MIN(visits, (size_t)sqrt((double)entities * (double)selector->limit));
	return FEW_ENTITIES + visits;
}

static int by_tick_order(const void *first, const void *second)
{
	const struct entity *a = *(void *const *)first, *b = *(void *const *)second;

	return (a->slot > b->slot) - (a->slot < b->slot);
}

/* Returns NULL if the whole group must be scanned. */
static GPtrArray *search_group(struct group *group, struct gathering *gathering)
{
	const struct selector *selector = gathering->selector;
	const struct selector_region region = selector_region(selector, gathering->scope);
	/* A predicate may draw random numbers, so it must see every entity that a scan shows it. */
	bool nearest = selector->sort == SORT_NEAREST && selector->limit < group->members.length &&
		       !selector_uses(selector, SELECTOR_PREDICATE);
	struct spatial_search search = {.reach_squared = region.reach * region.reach,
					.visit = nearest ? gather_nearest : gather_any,
					.data = gathering};
	g_autoptr(GPtrArray) found = NULL;
	g_autoptr(GArray) distances = NULL;

	if (!nearest && !region.has_box && isinf(region.reach))
		return NULL;
	for (int axis = 0; axis < 3; axis++) {
		if (!isfinite(region.origin[axis]))
			return NULL;
		search.origin[axis] = region.origin[axis];
		search.low[axis] = region.has_box ? region.low[axis] : -INFINITY;
		search.high[axis] = region.has_box ? region.high[axis] : INFINITY;
	}
	gathering->found = found = g_ptr_array_new();
	gathering->nearest = distances = g_array_new(FALSE, FALSE, sizeof(double));
	gathering->visits_left = visit_limit(selector, group->members.length);
	if (!group_search(group, &search))
		return NULL;
	g_ptr_array_sort(found, by_tick_order);
	return g_steal_pointer(&found);
}

/* An unknown type tag is an error on the first entity that meets it, so none may be left out. */
static bool has_unknown_type_tag(const struct selector *selector,
				 const struct selector_scope *scope, void *any_entity)
{
	for (guint i = 0; i < selector->terms->len; i++) {
		const struct selector_term *term =
			&g_array_index(selector->terms, struct selector_term, i);

		if (term->type_tag && scope->ops->in_type_tag(any_entity, term->text, scope->data,
							      NULL) == TRUTH_UNKNOWN)
			return true;
	}
	return false;
}

struct candidates candidates_find(struct world *world, const struct selector *selector,
				  const struct selector_scope *scope)
{
	struct group *group = entities_group(world, NULL);
	struct candidates candidates = {
		.world = world,
		.living_only = !selector->players_only || selector_uses(selector, SELECTOR_TYPE),
		.link = group->members.head,
	};
	struct gathering gathering = {
		.candidates = &candidates, .selector = selector, .scope = scope};

	if (selector->players_only) {
		candidates.array = g_ptr_array_ref((GPtrArray *)entities_players(world));
		return candidates;
	}
	if (group->members.length <= FEW_ENTITIES ||
	    has_unknown_type_tag(selector, scope, group->members.head->data))
		return candidates;
	group = entities_group(world, selector_type(selector));
	candidates.link = group ? group->members.head : NULL;
	if (group && group->members.length > FEW_ENTITIES)
		candidates.array = search_group(group, &gathering);
	return candidates;
}

static struct entity *take(struct candidates *candidates)
{
	const GPtrArray *array = candidates->array;
	const GList *link = candidates->link;

	if (array)
		return candidates->taken < array->len ? array->pdata[candidates->taken++] : NULL;
	if (!link)
		return NULL;
	candidates->link = link->next;
	return link->data;
}

void *candidates_next(void *candidates)
{
	struct entity *entity;

	do
		entity = take(candidates);
	while (entity && is_left_out(candidates, entity));
	return entity;
}

void candidates_clear(struct candidates *candidates)
{
	g_clear_pointer(&candidates->array, g_ptr_array_unref);
}
