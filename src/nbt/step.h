/* A parsed path, and the walk along it. Private to this folder. */
#pragma once

#include "nbt/path.h"

enum path_step_kind {
	STEP_ROOT,    /* {filter} */
	STEP_KEY,     /* key or key{filter} */
	STEP_MEMBERS, /* * or *{filter} */
	STEP_INDEX,   /* [3] */
	STEP_ITEMS,   /* [] or [{filter}] */
};

struct path_step {
	enum path_step_kind kind;
	char *key;
	int index;
	struct nbt *filter; /* or NULL */
	bool by_value;	    /* the filter ignores the types of numbers */
	int end;	    /* where it ends in the path's text */
};

struct nbt_path {
	char *text;
	GArray *steps; /* at least one */
	bool one_type; /* it was read for a version whose lists cannot mix types */
};

static inline const struct path_step *step_at(const struct nbt_path *path, size_t index)
{
	return &g_array_index(path->steps, struct path_step, index);
}

static inline const struct path_step *step_last(const struct nbt_path *path)
{
	return step_at(path, path->steps->len - 1);
}

/* Sets *first to the first child that the step may select, and returns the index past the last. */
size_t step_range(const struct path_step *step, const struct nbt *parent, size_t *first);

/* Whether `parent` is of a type that the step leads into. */
bool step_enters(const struct path_step *step, const struct nbt *parent);

/* Whether `tag` passes the step's filter, if it has one. */
bool step_accepts(const struct path_step *step, const struct nbt *tag);

/*
 * What the first `count` steps select; NULL, with error set, if that is nothing. Unless `create`
 * is NBT_END, missing tags are made on the way, the last of them of that type.
 */
GPtrArray *step_walk(const struct nbt_path *path, size_t count, struct nbt *root,
		     enum nbt_type create, GError **error);

/* The type of tag to create for a step to lead into. */
enum nbt_type step_parent_type(const struct path_step *step);
