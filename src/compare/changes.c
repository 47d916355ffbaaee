#include "compare/changes.h"

#include "compare/trees.h"
#include "fork/line.h"

struct collector {
	const struct comparison *comparison;
	const struct trees *trees;
	GArray *changes;
};

static void change_clear(void *data)
{
	struct nbt_change *change = data;

	g_free(change->path);
	g_free(change->a);
	g_free(change->b);
}

static char *value_text(const struct trees *trees, int side, const struct nbt *tag)
{
	const GString *text = trees->text[side];

	if (trees->root[0] && trees->root[1])
		return tag ? snbt_print(tag) : NULL;
	return text->len ? span_to_string((struct span){text->str, text->len}) : NULL;
}

size_t changes_shared(const struct comparison *comparison, const char *path)
{
	g_autoptr(GString) folded = g_string_new(NULL);
	const struct path_count *row;

	trees_fold_path(folded, path);
	row = g_hash_table_lookup(comparison->paths_by_name, folded->str);
	return row ? row->entities : 0;
}

static void collect(const char *path, const struct nbt_pair *pair, void *data)
{
	struct collector *collector = data;
	struct nbt_change change = {.path = g_strdup(path),
				    .a = value_text(collector->trees, 0, pair->tags[0]),
				    .b = value_text(collector->trees, 1, pair->tags[1])};

	change.entities = changes_shared(collector->comparison, path);
	g_array_append_val(collector->changes, change);
}

static int rarest_first(const void *first, const void *second)
{
	const struct nbt_change *x = first, *y = second;

	return (x->entities > y->entities) - (x->entities < y->entities);
}

GArray *changes_read(const struct comparison *comparison, uint32_t a, GError **error)
{
	g_auto(trees_t) trees = {0};
	struct collector collector = {.comparison = comparison, .trees = &trees};

	if (!trees_read(&trees, comparison, a, error))
		return NULL;
	collector.changes = g_array_new(FALSE, FALSE, sizeof(struct nbt_change));
	g_array_set_clear_func(collector.changes, change_clear);
	trees_diff(&trees, comparison->rules, collect, &collector);
	g_array_sort(collector.changes, rarest_first);
	return collector.changes;
}

const struct nbt_diff_options *changes_options(const struct comparison *comparison)
{
	return &comparison->rules->nbt;
}
