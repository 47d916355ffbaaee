#include "ui/tree.h"

#include <string.h>

#include "compare/changes.h"
#include "ui/cells.h"

#define TEXT_PIECE 28 /* characters a row, of NBT that does not parse */

struct builder {
	struct tree *tree;
	GHashTable *changed; /* of paths */
	GString *path;
};

static struct node *node_at(const struct tree *tree, guint index)
{
	return &g_array_index(tree->nodes, struct node, index);
}

static void node_clear(void *data)
{
	struct node *node = data;

	g_free(node->label);
	g_free(node->path);
}

static bool add_children(struct builder *builder, const struct nbt *const tags[2], int depth,
			 bool differs);

/* The builder's path is that of the node. True if there is a difference at it or below. */
static bool add_node(struct builder *builder, char *label, const struct nbt *const tags[2],
		     int depth, bool within)
{
	struct tree *tree = builder->tree;
	struct node node = {.label = label,
			    .path = g_strdup(builder->path->str),
			    .tags = {tags[A], tags[B]},
			    .depth = depth};
	guint index = tree->nodes->len;
	bool own = g_hash_table_contains(builder->changed, node.path), below;

	node.differs = own || within;
	g_array_append_val(tree->nodes, node);
	below = add_children(builder, tags, depth + 1, node.differs);
	node_at(tree, index)->end = tree->nodes->len;
	node_at(tree, index)->holds_difference = below;
	return own || below;
}

static const char *key_at(const struct nbt *tag, size_t index)
{
	return nbt_is(tag, NBT_COMPOUND) && index < tag->count ? tag->members[index].key : NULL;
}

static const struct nbt *item_at(const struct nbt *tag, size_t index)
{
	return nbt_is_sequence(tag) && index < tag->count ? tag->items[index] : NULL;
}

static bool add_children(struct builder *builder, const struct nbt *const tags[2], int depth,
			 bool differs)
{
	size_t length = builder->path->len, next[2] = {0};
	bool any = false;

	/* Members are sorted, so the two sides merge. */
	while (key_at(tags[A], next[A]) || key_at(tags[B], next[B])) {
		const char *a = key_at(tags[A], next[A]), *b = key_at(tags[B], next[B]);
		int order = !a ? 1 : !b ? -1 : strcmp(a, b);
		const char *key = order <= 0 ? a : b;
		const struct nbt *pair[2] = {order <= 0 ? tags[A]->members[next[A]++].value : NULL,
					     order >= 0 ? tags[B]->members[next[B]++].value : NULL};

		nbt_path_append_key(builder->path, key);
		any |= add_node(builder, g_strdup(*key ? key : "\"\""), pair, depth, differs);
		g_string_truncate(builder->path, length);
	}
	for (size_t i = 0; item_at(tags[A], i) || item_at(tags[B], i); i++) {
		const struct nbt *pair[2] = {item_at(tags[A], i), item_at(tags[B], i)};

		nbt_path_append_index(builder->path, i);
		any |= add_node(builder, g_strdup_printf("[%zu]", i), pair, depth, differs);
		g_string_truncate(builder->path, length);
	}
	return any;
}

static void note_change(const char *path, const struct nbt *a, const struct nbt *b, void *changed)
{
	(void)a, (void)b;
	g_hash_table_add(changed, g_strdup(path));
}

static struct nbt *in_pieces(const char *text)
{
	struct nbt *pieces = nbt_new(NBT_LIST);

	while (*text) {
		const char *end = text;
		g_autofree char *piece = NULL;

		for (int i = 0; i < TEXT_PIECE && *end; i++)
			end = g_utf8_next_char(end);
		piece = g_strndup(text, end - text);
		nbt_append(pieces, nbt_new_string(piece));
		text = end;
	}
	return pieces;
}

static void parse_sides(struct tree *tree, GString *const texts[2], struct subject subject)
{
	for (int side = A; side <= B && !tree->problem; side++) {
		g_autoptr(GError) error = NULL;

		if (subject.index[side] != NO_INDEX)
			tree->roots[side] = snbt_parse_sized(
				texts[side]->len ? texts[side]->str : "{}",
				texts[side]->len ? texts[side]->len : 2, SNBT_RECORDED, &error);
		if (error || (tree->roots[side] && !nbt_is(tree->roots[side], NBT_COMPOUND)))
			tree->problem =
				g_strdup_printf("%s's NBT is shown as text: %s", side_letter(side),
						error ? error->message : "it is not a compound");
	}
	for (int side = A; side <= B && tree->problem; side++) {
		nbt_free(tree->roots[side]);
		tree->roots[side] =
			subject.index[side] != NO_INDEX ? in_pieces(texts[side]->str) : NULL;
	}
}

struct tree *tree_new(struct fork *const forks[2], struct subject subject,
		      const struct comparison *comparison, GError **error)
{
	g_autoptr(GString) a = g_string_new(NULL);
	g_autoptr(GString) b = g_string_new(NULL);
	g_autoptr(GString) path = g_string_new(NULL);
	g_autoptr(GHashTable) changed =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GString *const texts[2] = {a, b};
	struct tree *tree;

	for (int side = A; side <= B; side++)
		if (subject.index[side] != NO_INDEX &&
		    !fork_read_nbt(forks[side], subject.index[side], texts[side], error))
			return NULL;
	tree = g_new0(struct tree, 1);
	tree->nodes = g_array_new(FALSE, FALSE, sizeof(struct node));
	tree->rows = g_array_new(FALSE, FALSE, sizeof(guint));
	g_array_set_clear_func(tree->nodes, node_clear);
	parse_sides(tree, texts, subject);
	if (tree->roots[A] && tree->roots[B])
		tree->differences = comparison && !tree->problem
					    ? changes_between(comparison, tree->roots[A],
							      tree->roots[B], note_change, changed)
					    : nbt_diff(tree->roots[A], tree->roots[B], NULL,
						       note_change, changed);
	add_children(&(struct builder){.tree = tree, .changed = changed, .path = path},
		     (const struct nbt *const *)tree->roots, 0, false);
	tree_fold_all(tree, false);
	return tree;
}

void tree_free(struct tree *tree)
{
	g_array_unref(tree->nodes);
	g_array_unref(tree->rows);
	nbt_free(tree->roots[A]);
	nbt_free(tree->roots[B]);
	g_free(tree->problem);
	g_free(tree);
}

static void list_rows(struct tree *tree)
{
	g_array_set_size(tree->rows, 0);
	for (guint i = 0; i < tree->nodes->len;
	     i = node_at(tree, i)->open ? i + 1 : node_at(tree, i)->end)
		g_array_append_val(tree->rows, i);
}

struct node *tree_row(const struct tree *tree, size_t row)
{
	return node_at(tree, g_array_index(tree->rows, guint, row));
}

bool tree_can_fold(const struct tree *tree, size_t row)
{
	return tree_row(tree, row)->end > g_array_index(tree->rows, guint, row) + 1;
}

void tree_fold(struct tree *tree, size_t row, bool open)
{
	tree_row(tree, row)->open = open && tree_can_fold(tree, row);
	list_rows(tree);
}

void tree_fold_all(struct tree *tree, bool open)
{
	for (guint i = 0; i < tree->nodes->len; i++) {
		struct node *node = node_at(tree, i);

		node->open = node->end > i + 1 && (open || node->holds_difference);
	}
	list_rows(tree);
}

size_t tree_find(const struct tree *tree, const char *path)
{
	size_t found = 0;

	for (size_t row = 0; row < tree->rows->len; row++) {
		const char *own = tree_row(tree, row)->path;

		if (g_str_has_prefix(path, own) && strchr(".[", path[strlen(own)]))
			found = row;
	}
	return found;
}
