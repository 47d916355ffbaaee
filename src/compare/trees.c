#include "compare/trees.h"

#include <string.h>

#include "nbt/prefilter.h"
#include "registry/stacks.h"

static bool read_side(struct trees *trees, int side, const struct fork *fork, uint32_t index,
		      GError **error)
{
	if (!trees->text[side]) {
		trees->text[side] = g_string_new(NULL);
		trees->filtered[side] = g_string_new(NULL);
	}
	g_clear_pointer(&trees->root[side], nbt_free);
	g_clear_error(&trees->fault[side]);
	return fork_read_nbt_ahead(fork, index, &trees->ahead[side], trees->text[side], error);
}

/* Passengers stay even where they are equal, for trees_passenger_levels. */
static void parse_sides(struct trees *trees, const struct rules *rules)
{
	GString *const *text = trees->text;

	if (!trees->prefilter)
		trees->prefilter = prefilter_new();
	trees->is_filtered = !rules->filter_root &&
			     prefilter_apply(trees->prefilter, text, "Passengers", trees->filtered);
	if (trees->is_filtered)
		text = trees->filtered;
	for (int side = 0; side < 2; side++)
		if (text[side]->len)
			trees->root[side] = snbt_parse_sized(text[side]->str, text[side]->len,
							     SNBT_RECORDED, &trees->fault[side]);
}

bool trees_read(struct trees *trees, const struct comparison *comparison, uint32_t a,
		GError **error)
{
	if (!read_side(trees, 0, comparison->a, a, error) ||
	    !read_side(trees, 1, comparison->b, comparison->in_b[a], error))
		return false;
	parse_sides(trees, comparison->rules);
	return true;
}

void trees_clear(struct trees *trees)
{
	prefilter_free(trees->prefilter);
	for (int side = 0; side < 2; side++) {
		if (trees->text[side]) {
			g_string_free(trees->text[side], TRUE);
			g_string_free(trees->filtered[side], TRUE);
		}
		read_ahead_clear(&trees->ahead[side]);
		nbt_free(trees->root[side]);
		g_clear_error(&trees->fault[side]);
	}
}

static unsigned passenger_levels(const struct nbt *entity)
{
	const struct nbt *riders = nbt_get(entity, "Passengers");
	unsigned most = 0;

	for (uint32_t i = 0; nbt_is(riders, NBT_LIST) && i < riders->count; i++) {
		unsigned levels = 1 + passenger_levels(riders->items[i]);

		most = MAX(most, levels);
	}
	return most;
}

unsigned trees_passenger_levels(const struct trees *trees)
{
	unsigned a = passenger_levels(trees->root[0]), b = passenger_levels(trees->root[1]);

	return MAX(a, b);
}

bool trees_items_may_differ(const struct trees *trees)
{
	if (trees->is_filtered && !stacks_may_depend_on(trees->filtered[0]->str) &&
	    !stacks_may_depend_on(trees->filtered[1]->str))
		return false;
	return stacks_may_be_in(trees->text[0]->str, trees->text[0]->len) ||
	       stacks_may_be_in(trees->text[1]->str, trees->text[1]->len);
}

size_t trees_diff(const struct trees *trees, const struct rules *rules, nbt_change_fn changed,
		  void *data)
{
	if (trees->root[0] && trees->root[1])
		return nbt_diff(trees->root[0], trees->root[1], &rules->nbt, changed, data);
	if (g_string_equal(trees->text[0], trees->text[1]))
		return 0;
	changed(WHOLE_NBT, &(struct nbt_pair){.differs = true}, data);
	return 1;
}

void trees_fold_path(GString *out, const char *path)
{
	char quote = 0;

	g_string_truncate(out, 0);
	for (const char *at = path; *at; at++) {
		g_string_append_c(out, *at);
		if (quote && *at == '\\' && at[1])
			g_string_append_c(out, *++at);
		else if (quote && *at == quote)
			quote = 0;
		else if (!quote && (*at == '"' || *at == '\''))
			quote = *at;
		else if (!quote && *at == '[')
			at += strspn(at + 1, "0123456789");
	}
}
