#include "nbt/diff.h"

#include <math.h>
#include <string.h>

struct walk {
	double tolerance;
	GHashTable *ignored; /* a set of tags, or NULL */
	nbt_change_fn changed;
	void *data;
	GString *path; /* NULL until the first difference */
	size_t count;
};

/* The way back to the root, which is NULL. It becomes text only where there is a difference. */
struct place {
	const struct place *parent;
	const char *key; /* NULL for an item */
	size_t index;
};

static void compare(struct walk *walk, const struct place *place, const struct nbt *a,
		    const struct nbt *b);

static void append_place(GString *path, const struct place *place)
{
	if (place->parent)
		append_place(path, place->parent);
	if (place->key)
		nbt_path_append_key(path, place->key);
	else
		nbt_path_append_index(path, place->index);
}

static void report(struct walk *walk, const struct place *place, const struct nbt *a,
		   const struct nbt *b)
{
	walk->count++;
	if (!walk->changed)
		return;
	walk->path = walk->path ? g_string_truncate(walk->path, 0) : g_string_new(NULL);
	if (place)
		append_place(walk->path, place);
	walk->changed(place ? walk->path->str : "{}", a, b, walk->data);
}

static void compare_members(struct walk *walk, const struct place *parent, const struct nbt *a,
			    const struct nbt *b)
{
	for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
		int order = i == a->count   ? 1
			    : j == b->count ? -1
					    : strcmp(a->members[i].key, b->members[j].key);
		struct place place = {.parent = parent,
				      .key = order <= 0 ? a->members[i].key : b->members[j].key};
		const struct nbt *left = order <= 0 ? a->members[i++].value : NULL;
		const struct nbt *right = order >= 0 ? b->members[j++].value : NULL;

		compare(walk, &place, left, right);
	}
}

static void compare_items(struct walk *walk, const struct place *parent, const struct nbt *a,
			  const struct nbt *b)
{
	for (size_t i = 0; i < MAX(a->count, b->count); i++) {
		struct place place = {.parent = parent, .index = i};

		compare(walk, &place, i < a->count ? a->items[i] : NULL,
			i < b->count ? b->items[i] : NULL);
	}
}

/* For two tags of one type that are reported whole. */
static bool differ(const struct walk *walk, const struct nbt *a, const struct nbt *b)
{
	if (a->type == NBT_INT_ARRAY) {
		struct walk quiet = {.ignored = walk->ignored};

		compare_items(&quiet, NULL, a, b);
		return quiet.count > 0;
	}
	if ((a->type == NBT_FLOAT || a->type == NBT_DOUBLE) &&
	    fabs(a->real - b->real) <= walk->tolerance)
		return false;
	return !nbt_equal(a, b);
}

static bool is_uuid(const struct place *place, const struct nbt *tag)
{
	return tag->type == NBT_INT_ARRAY && place && g_strcmp0(place->key, "UUID") == 0;
}

static void compare(struct walk *walk, const struct place *place, const struct nbt *a,
		    const struct nbt *b)
{
	bool alike = a && b && a->type == b->type;

	if (walk->ignored &&
	    (g_hash_table_contains(walk->ignored, a) || g_hash_table_contains(walk->ignored, b)))
		return;
	if (alike && a->type == NBT_COMPOUND)
		compare_members(walk, place, a, b);
	else if (alike && nbt_is_sequence(a) && !is_uuid(place, a))
		compare_items(walk, place, a, b);
	else if (!alike || differ(walk, a, b))
		report(walk, place, a, b);
}

static void ignore(struct walk *walk, const struct nbt_path *path, const struct nbt *root)
{
	g_autoptr(GPtrArray) tags = nbt_path_require(path, root, NULL);

	if (tags && !walk->ignored)
		walk->ignored = g_hash_table_new(NULL, NULL);
	for (size_t i = 0; tags && i < tags->len; i++)
		g_hash_table_add(walk->ignored, tags->pdata[i]);
}

size_t nbt_diff(const struct nbt *a, const struct nbt *b, const struct nbt_diff_options *options,
		nbt_change_fn changed, void *data)
{
	const GPtrArray *ignored = options ? options->ignored : NULL;
	struct walk walk = {
		.tolerance = options ? options->tolerance : 0,
		.changed = changed,
		.data = data,
	};

	if (a == b)
		return 0;
	for (size_t i = 0; ignored && i < ignored->len; i++) {
		ignore(&walk, ignored->pdata[i], a);
		ignore(&walk, ignored->pdata[i], b);
	}
	compare(&walk, NULL, a, b);
	g_clear_pointer(&walk.ignored, g_hash_table_unref);
	if (walk.path)
		g_string_free(walk.path, TRUE);
	return walk.count;
}
