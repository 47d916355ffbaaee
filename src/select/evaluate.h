/* Applies a selector to entities of any kind. */
#pragma once

#include "base/truth.h"
#include "select/selector.h"

/*
 * What a selector may ask about an entity. `data` is the scope's, results are borrowed, and ids
 * have their namespace unless noted. The first group is required. Leave any other NULL where the
 * entities cannot answer it, and selector_check refuses the selectors that would ask. Here and
 * below, TRUTH_UNKNOWN means that the test failed and set the error.
 */
struct entity_ops {
	const char *(*type)(void *entity); /* with or without its "minecraft:" */
	struct uuid (*uuid)(void *entity);
	const char *(*dimension)(void *entity);
	const double *(*position)(void *entity, GError **error);
	/* Of its hitbox. If this is NULL, every entity is a point. */
	void (*size)(void *entity, double *width, double *height);
	bool (*rotation)(void *entity, double *yaw, double *pitch, GError **error);
	enum truth (*has_tag)(void *entity, const char *tag, GError **error); /* NULL: any tag */
	enum truth (*has_name)(void *entity, const char *name, GError **error);
	/* Asked last. The caller takes over *made, which is for a tree built just for this call. */
	const struct nbt *(*nbt)(void *entity, struct nbt **made, void *data, GError **error);

	const char *(*team)(void *entity, void *data); /* NULL if it has none */
	bool (*score)(void *entity, const char *objective, int32_t *value, void *data);
	enum truth (*in_type_tag)(void *entity, const char *tag, void *data, GError **error);
	/* False if it fails. An unknown result selects nothing, negated or not. */
	bool (*predicate)(void *entity, const char *id, enum truth *result, void *data,
			  GError **error);

	/* Asked of players only. */
	const char *(*player_name)(void *entity);
	const char *(*gamemode)(void *entity);
	int32_t (*level)(void *entity);
	/* False if there is no such advancement or criterion. A NULL criterion means all of it. */
	bool (*advancement)(void *entity, const char *id, const char *criterion, bool *done,
			    void *data);
};

/* Where a selector is applied, and by whom. */
struct selector_scope {
	const struct entity_ops *ops;
	void *data;
	double origin[3];
	const char *dimension;
	void *self; /* may be NULL */
	/* From 0 to bound - 1. Only @r and sort=random call it. */
	uint32_t (*random)(uint32_t bound, void *data);
};

/* False if it asks what `ops` cannot answer: "`holder` does not record 'scores'". */
bool selector_check(const struct selector *selector, const struct entity_ops *ops,
		    const char *holder, GError **error);

/*
 * The selected entities in the selector's order, in an array for the caller to unref. Ties, and
 * an unsorted selection, keep the order of `entities`; the latter stops at its limit. @s ignores
 * `entities`. A caller that can look up a bare uuid or name may pass just that one.
 */
GPtrArray *selector_select(const struct selector *selector, const struct selector_scope *scope,
			   void *const *entities, size_t count, GError **error);

/* Works like selector_select, and takes entities from `next` until it gives NULL. Not for @s. */
GPtrArray *selector_select_from(const struct selector *selector, const struct selector_scope *scope,
				void *(*next)(void *source), void *source, GError **error);

/* What an index needs to know: where the selected entities must be, and of what type. */

struct selector_region {
	double origin[3];
	double reach; /* the greatest distance from the origin; it may be infinite */
	bool has_box;
	double low[3], high[3]; /* the box, which a hitbox must overlap */
};

struct selector_region selector_region(const struct selector *selector,
				       const struct selector_scope *scope);
/* Returns the one type that it selects, with its namespace, or NULL. */
const char *selector_type(const struct selector *selector);

/* The two halves of selector_select, for a caller that has done selector_check and has its own
 * loop. */

enum truth selector_test(const struct selector *selector, const struct selector_scope *scope,
			 void *entity, GError **error);

struct selector_hit {
	size_t index;		/* the caller's */
	const double *position; /* needed only if selector_sorts_by_distance */
};

bool selector_sorts_by_distance(const struct selector *selector);
/* Sorts an array of struct selector_hit, and cuts it to the limit. */
void selector_arrange(const struct selector *selector, const struct selector_scope *scope,
		      GArray *hits);
