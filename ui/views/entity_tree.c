#include "ui/views/entity_tree.h"

#include <string.h>

#include "base/text.h"
#include "compare/changes.h"
#include "compare/findings.h"
#include "ui/columns.h"

#define PREVIEW_TAGS 200 /* a folded tag that holds more than this is only counted */
#define TEXT_PIECE 28	 /* characters a row, of NBT that does not parse */

struct builder {
	struct tree *tree;
	GArray *ancestors; /* of guint: the newest node at each depth */
};

static struct tree_node *node_at(const struct tree *tree, guint index)
{
	return &g_array_index(tree->nodes, struct tree_node, index);
}

static void node_clear(void *data)
{
	struct tree_node *node = data;

	g_free(node->label);
	g_free(node->path);
	g_free(node->keyed_path);
}

/* An item's label is its index, and then as much of its key as is short enough to read. */
static char *label_of(const struct nbt_pair *pair)
{
	g_autoptr(nbt_t) key = nbt_pair_key(pair);
	GString *label;

	if (pair->name)
		return g_strdup(*pair->name ? pair->name : "\"\"");
	label = g_string_new(NULL);
	nbt_path_append_index(label, nbt_pair_index(pair));
	for (size_t i = 0; key && i < key->count; i++) {
		const struct nbt_member *field = &key->members[i];

		if (field->value->type == NBT_STRING)
			g_string_append_printf(label, " %s", text_short_id(field->value->text));
		else if (field->value->type <= NBT_INT)
			g_string_append_printf(label, " %s %d", field->key,
					       (int)field->value->integer);
	}
	return g_string_free(label, FALSE);
}

static void add_node(const char *path, const struct nbt_pair *pair, void *data)
{
	struct builder *builder = data;
	struct tree *tree = builder->tree;
	guint index = tree->nodes->len;
	struct tree_node node = {
		.tags = {pair->tags[A], pair->tags[B]}, .end = index + 1, .differs = pair->differs};

	if (!pair->parent)
		return;
	for (const struct nbt_pair *outer = pair->parent; outer->parent; outer = outer->parent) {
		node.differs |= outer->differs;
		node.depth++;
	}
	g_array_set_size(builder->ancestors, node.depth);
	for (int depth = 0; depth < node.depth; depth++) {
		struct tree_node *ancestor =
			node_at(tree, g_array_index(builder->ancestors, guint, depth));

		ancestor->end = node.end;
		ancestor->holds_difference |= pair->differs;
	}
	node.label = label_of(pair);
	node.path = g_strdup(path);
	node.keyed_path = nbt_pair_keyed_path(pair);
	g_array_append_val(builder->ancestors, index);
	g_array_append_val(tree->nodes, node);
}

static void add_nodes(struct tree *tree, const struct nbt_diff_options *options)
{
	g_autoptr(GArray) ancestors = g_array_new(FALSE, FALSE, sizeof(guint));
	size_t differences;

	tree->nodes = g_array_new(FALSE, FALSE, sizeof(struct tree_node));
	tree->rows = g_array_new(FALSE, FALSE, sizeof(guint));
	g_array_set_clear_func(tree->nodes, node_clear);
	differences = nbt_diff_all(tree->roots[A], tree->roots[B], options, add_node,
				   &(struct builder){.tree = tree, .ancestors = ancestors});
	tree->differences = tree->roots[A] && tree->roots[B] ? differences : 0;
	tree_fold_all(tree, false);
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

static void parse_sides(struct tree *tree, GString *const texts[2], struct row_entity entity)
{
	for (int side = A; side <= B && !tree->problem; side++) {
		g_autoptr(GError) error = NULL;

		if (entity.index[side] != NO_INDEX)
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
			entity.index[side] != NO_INDEX ? in_pieces(texts[side]->str) : NULL;
	}
}

struct tree *tree_new(struct fork *const forks[2], struct row_entity entity,
		      const struct comparison *comparison, GError **error)
{
	g_autoptr(GString) a = g_string_new(NULL);
	g_autoptr(GString) b = g_string_new(NULL);
	GString *const texts[2] = {a, b};
	struct tree *tree;

	for (int side = A; side <= B; side++)
		if (entity.index[side] != NO_INDEX &&
		    !fork_read_nbt(forks[side], entity.index[side], texts[side], error))
			return NULL;
	tree = g_new0(struct tree, 1);
	for (int side = A; side <= B; side++)
		if (entity.index[side] != NO_INDEX)
			tree->titles[side] = record_title(forks[side], entity.index[side]);
	parse_sides(tree, texts, entity);
	add_nodes(tree, comparison && !tree->problem ? changes_options(comparison) : NULL);
	return tree;
}

struct tree *tree_of_tags(struct nbt *const roots[2], const struct nbt_diff_options *options)
{
	struct tree *tree = g_new(struct tree, 1);

	*tree = (struct tree){.roots = {roots[A], roots[B]}};
	add_nodes(tree, options);
	return tree;
}

void tree_free(struct tree *tree)
{
	g_array_unref(tree->nodes);
	g_array_unref(tree->rows);
	nbt_free(tree->roots[A]);
	nbt_free(tree->roots[B]);
	g_free(tree->titles[A]);
	g_free(tree->titles[B]);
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

struct tree_node *tree_row(const struct tree *tree, size_t row)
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
		struct tree_node *node = node_at(tree, i);

		node->open = node->end > i + 1 && (open || node->holds_difference);
	}
	list_rows(tree);
}

void tree_copy_folds(struct tree *tree, const struct tree *earlier)
{
	g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < earlier->nodes->len; i++)
		g_hash_table_insert(by_path, node_at(earlier, i)->keyed_path, node_at(earlier, i));
	for (guint i = 0; i < tree->nodes->len; i++) {
		struct tree_node *node = node_at(tree, i);
		const struct tree_node *old = g_hash_table_lookup(by_path, node->keyed_path);

		if (old && node->end > i + 1)
			node->open =
				old->open || (node->holds_difference && !old->holds_difference);
	}
	list_rows(tree);
}

size_t tree_find(const struct tree *tree, const char *path)
{
	size_t found = 0;

	for (size_t row = 0; row < tree->rows->len; row++) {
		const char *own = tree_row(tree, row)->keyed_path;

		if (g_str_has_prefix(path, own) && strchr(".[", path[strlen(own)]))
			found = row;
	}
	return found;
}

struct tree_request *tree_request_new(const struct session *session, struct row_entity entity)
{
	struct tree_request *request = g_new0(struct tree_request, 1);

	request->entity = entity;
	if (session_comparison(session))
		request->comparison = comparison_ref(session_comparison(session));
	for (int side = A; side <= B && session_fork(session, side); side++)
		request->forks[side] = fork_ref(session_fork(session, side));
	return request;
}

bool tree_request_work(void *data, struct task *task, GError **error)
{
	struct tree_request *request = data;

	(void)task;
	request->tree = tree_new(request->forks, request->entity, request->comparison, error);
	return request->tree != NULL;
}

void tree_request_free(void *data)
{
	struct tree_request *request = data;

	for (int side = A; side <= B; side++)
		g_clear_pointer(&request->forks[side], fork_unref);
	g_clear_pointer(&request->comparison, comparison_unref);
	g_clear_pointer(&request->tree, tree_free);
	g_free(request);
}

static bool is_branch(const struct nbt *tag)
{
	return nbt_is(tag, NBT_COMPOUND) || nbt_is_sequence(tag);
}

/* Returns what is left of `budget` after counting the tags within. */
static int count_down_tags(const struct nbt *tag, int budget)
{
	for (size_t i = 0; is_branch(tag) && i < tag->count && budget > 0; i++)
		budget = count_down_tags(
			nbt_is_sequence(tag) ? tag->items[i] : tag->members[i].value, budget - 1);
	return budget;
}

/* Tells whether the path ends in the key Pos, and then `rest` more characters. */
static bool is_in_pos(const char *path, size_t rest)
{
	g_autofree char *start = g_strndup(path, strlen(path) - MIN(rest, strlen(path)));

	return g_str_equal(start, "Pos") || g_str_has_suffix(start, ".Pos");
}

void tree_draw_value(const struct tree_node *node, enum side side, struct pen pen, unsigned style)
{
	const struct nbt *tag = node->tags[side];
	g_autofree char *text = NULL;
	double pos[3];

	if (!tag) {
		pen_text(&pen, QUIET, "(absent)");
		return;
	}
	if (is_branch(tag) && (node->open || count_down_tags(tag, PREVIEW_TAGS) <= 0)) {
		pen_printf(&pen, QUIET, "%s of %u", nbt_type_name(tag->type), tag->count);
		return;
	}
	text = snbt_print(tag);
	/* SNBT gives a large or tiny coordinate an exponent, and clipping it would lose an axis. */
	if (is_in_pos(node->path, 0) && nbt_to_vector(tag, pos) &&
	    (strchr(text, 'E') || text_cells(text) > pen_room(&pen)))
		draw_place(&pen, style, pos);
	else if (is_in_pos(node->path, strlen("[0]")) && nbt_is(tag, NBT_DOUBLE) &&
		 strchr(text, 'E'))
		pen_printf(&pen, style, "%sd", coordinate_text(tag->real, COORDINATE_EXACT).text);
	else
		pen_text(&pen, style, text);
}
