#include "nbt/diff.h"

#include <math.h>
#include <string.h>

#include "nbt/ignore.h"
#include "nbt/pairing.h"

struct walk {
	const struct nbt_diff_options *options;
	nbt_change_fn report;
	void *data;
	bool all;      /* it reports the pairs that do not differ too */
	GString *path; /* NULL until the first report */
	size_t count;
};

/* A pair, with what its descendants need to know. */
struct node {
	struct nbt_pair pair;
	struct ignore_state ignore;
	bool settled; /* nothing within it is a difference of its own */
};

static void compare(struct walk *walk, struct node *node);

struct nbt *nbt_pair_key(const struct nbt_pair *pair)
{
	const struct nbt *item = pair->tags[pair->tags[0] ? 0 : 1];
	struct nbt *key;

	if (!pair->key || !pair->key->fields[0] || !list_key_fits(pair->key, item))
		return NULL;
	key = nbt_new(NBT_COMPOUND);
	for (const char *const *field = pair->key->fields; *field; field++)
		nbt_set(key, *field, nbt_copy(nbt_get(item, *field)));
	return key;
}

static void append_steps(GString *path, const struct nbt_pair *pair, bool keyed)
{
	g_autoptr(nbt_t) key = keyed ? nbt_pair_key(pair) : NULL;

	if (!pair->parent)
		return;
	append_steps(path, pair->parent, keyed);
	if (pair->name) {
		nbt_path_append_key(path, pair->name);
	} else if (key) {
		snbt_append(g_string_append_c(path, '['), key, SNBT_AS_GAME);
		g_string_append_c(path, ']');
	} else {
		nbt_path_append_index(path, nbt_pair_index(pair));
	}
}

static GString *format_path(GString *path, const struct nbt_pair *pair, bool keyed)
{
	append_steps(g_string_truncate(path, 0), pair, keyed);
	return pair->parent ? path : g_string_append(path, "{}");
}

char *nbt_pair_keyed_path(const struct nbt_pair *pair)
{
	return g_string_free(format_path(g_string_new(NULL), pair, true), FALSE);
}

static void compare_child(struct walk *walk, const struct node *parent, struct nbt_pair pair)
{
	struct node node = {.pair = pair, .settled = parent->settled};

	node.pair.parent = &parent->pair;
	node.ignore = ignore_enter(&parent->ignore, &node.pair);
	compare(walk, &node);
}

static void compare_members(struct walk *walk, const struct node *parent)
{
	const struct nbt *a = parent->pair.tags[0], *b = parent->pair.tags[1];
	size_t in_a = nbt_is(a, NBT_COMPOUND) ? a->count : 0;
	size_t in_b = nbt_is(b, NBT_COMPOUND) ? b->count : 0;

	for (size_t i = 0, j = 0; i < in_a || j < in_b;) {
		struct nbt_pair pair = {0};
		int order = i == in_a ? 1 : -1;

		if (i < in_a && j < in_b)
			order = strcmp(a->members[i].key, b->members[j].key);
		pair.name = order <= 0 ? a->members[i].key : b->members[j].key;
		pair.tags[0] = order <= 0 ? a->members[i++].value : NULL;
		pair.tags[1] = order >= 0 ? b->members[j++].value : NULL;
		compare_child(walk, parent, pair);
	}
}

static void choose_key(struct pairing *pairing, const struct nbt_pair *list)
{
	const char *within = NULL;

	for (const struct nbt_pair *outer = list->parent; outer; outer = outer->parent) {
		if (outer->name && list_key_is_custom_data(outer->name))
			return;
		if (!within)
			within = outer->name;
	}
	pairing_choose_key(pairing, list->name, within);
}

static void compare_item(struct walk *walk, const struct node *parent,
			 const struct pairing *pairing, struct item_pair item)
{
	struct nbt_pair pair = {.key = item.repeated ? NULL : pairing->key};

	for (int side = 0; side < 2; side++) {
		bool present = item.index[side] < pairing->count[side];

		pair.index[side] = present ? item.index[side] : NBT_NO_ITEM;
		pair.tags[side] = present ? pairing->items[side][item.index[side]] : NULL;
	}
	compare_child(walk, parent, pair);
}

static void compare_items(struct walk *walk, const struct node *parent)
{
	const struct nbt *const *tags = parent->pair.tags;
	g_autofree bool *ignored_a = ignore_filter_items(&parent->ignore, tags[0], 0);
	g_autofree bool *ignored_b = ignore_filter_items(&parent->ignore, tags[1], 1);
	struct pairing pairing = {.ignored = {ignored_a, ignored_b}, .options = walk->options};
	g_autoptr(GArray) pairs = NULL;

	for (int side = 0; side < 2; side++)
		if (nbt_is_sequence(tags[side])) {
			pairing.items[side] = tags[side]->items;
			pairing.count[side] = tags[side]->count;
		}
	if (parent->pair.name && nbt_is(tags[tags[0] ? 0 : 1], NBT_LIST))
		choose_key(&pairing, &parent->pair);
	pairs = pairing_pair(&pairing);
	for (uint32_t i = 0; pairs && i < pairs->len; i++)
		compare_item(walk, parent, &pairing, g_array_index(pairs, struct item_pair, i));
	for (uint32_t i = 0; !pairs && i < MAX(pairing.count[0], pairing.count[1]); i++)
		compare_item(walk, parent, &pairing, (struct item_pair){.index = {i, i}});
}

static void compare_children(struct walk *walk, const struct node *node)
{
	const struct nbt *a = node->pair.tags[0], *b = node->pair.tags[1];

	compare_members(walk, node);
	if (nbt_is_sequence(a) || nbt_is_sequence(b))
		compare_items(walk, node);
}

static bool children_differ(const struct walk *walk, const struct node *node)
{
	struct walk quiet = {.options = walk->options};

	compare_children(&quiet, node);
	return quiet.count > 0;
}

/* Decides whether a pair that is reported as a whole differs. */
static bool differs(const struct walk *walk, const struct node *node)
{
	const struct nbt *a = node->pair.tags[0], *b = node->pair.tags[1];

	/* The game omits many empty tags, so a tag that holds only ignored ones is ignored. */
	if (!a || !b)
		return !node->pair.parent || node->ignore.from == node->ignore.to ||
		       !(a ? a : b)->count || children_differ(walk, node);
	if (a->type != b->type)
		return true;
	if (a->type == NBT_INT_ARRAY)
		return children_differ(walk, node);
	if ((a->type == NBT_FLOAT || a->type == NBT_DOUBLE) &&
	    fabs(a->real - b->real) <= walk->options->tolerance)
		return false;
	return !nbt_equal(a, b);
}

static bool is_reported_whole(const struct nbt_pair *pair)
{
	const struct nbt *a = pair->tags[0];

	if (!a || !nbt_is(pair->tags[1], a->type))
		return true;
	if (a->type == NBT_INT_ARRAY)
		return g_strcmp0(pair->name, "UUID") == 0;
	return a->type != NBT_COMPOUND && !nbt_is_sequence(a);
}

static bool are_paired_uuids(const struct nbt_diff_options *options, const struct nbt_pair *pair)
{
	struct uuid a, b;

	if (!options->uuid_in_a || !nbt_to_uuid(pair->tags[0], &a) ||
	    !nbt_to_uuid(pair->tags[1], &b))
		return false;
	b = options->uuid_in_a(b, options->uuid_data);
	return uuid_equal(&a, &b);
}

static void compare(struct walk *walk, struct node *node)
{
	struct nbt_pair *pair = &node->pair;

	if (ignore_covers(&node->ignore, pair) || are_paired_uuids(walk->options, pair))
		node->settled = true;
	if (!node->settled && is_reported_whole(pair)) {
		pair->differs = differs(walk, node);
		node->settled = true;
		walk->count += pair->differs;
	}
	if (walk->report && (pair->differs || walk->all)) {
		if (!walk->path)
			walk->path = g_string_new(NULL);
		walk->report(format_path(walk->path, pair, false)->str, pair, walk->data);
	}
	if (!node->settled || walk->all)
		compare_children(walk, node);
}

static size_t walk_trees(struct walk walk, const struct nbt *a, const struct nbt *b)
{
	static const struct nbt_diff_options defaults;
	struct node root = {.pair.tags = {a, b}};

	if (!walk.options)
		walk.options = &defaults;
	root.ignore = ignore_start(walk.options->ignored, &root.pair);
	compare(&walk, &root);
	g_clear_pointer(&root.ignore.cursors, g_array_unref);
	if (walk.path)
		g_string_free(walk.path, TRUE);
	return walk.count;
}

size_t nbt_diff(const struct nbt *a, const struct nbt *b, const struct nbt_diff_options *options,
		nbt_change_fn changed, void *data)
{
	return walk_trees((struct walk){.options = options, .report = changed, .data = data}, a, b);
}

size_t nbt_diff_all(const struct nbt *a, const struct nbt *b,
		    const struct nbt_diff_options *options, nbt_change_fn visit, void *data)
{
	return walk_trees(
		(struct walk){.options = options, .report = visit, .data = data, .all = true}, a,
		b);
}
