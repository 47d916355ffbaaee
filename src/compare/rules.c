#include "compare/rules.h"

#include "compare/partners.h"

static void free_path(void *path)
{
	nbt_path_free(path);
}

static bool add_path(struct rules *rules, const char *text, GError **error)
{
	struct nbt_path *path = nbt_path_parse(text, error);

	rules->filter_root |= *text == '{';
	if (path)
		g_ptr_array_add(rules->paths, path);
	return path;
}

struct rules *rules_new(const struct compare_options *options, GError **error)
{
	struct rules *rules = g_new0(struct rules, 1);

	rules->paths = g_ptr_array_new_with_free_func(free_path);
	for (char **text = options->ignore; text && *text; text++)
		if (!add_path(rules, *text, error)) {
			rules_free(rules);
			return NULL;
		}
	if (options->match_index || options->match_nearest)
		add_path(rules, "UUID", NULL);
	rules->own = rules->paths->len;
	rules->nbt = (struct nbt_diff_options){.tolerance = options->tolerance,
					       .ignored = rules->own ? rules->paths : NULL};
	return rules;
}

static struct uuid uuid_of_partner(struct uuid in_b, const void *comparison)
{
	return partners_uuid_in_a(comparison, in_b);
}

struct rules *rules_for_entities(const struct comparison *comparison, GError **error)
{
	struct rules *rules = rules_new(&comparison->options, error);

	if (rules && (comparison->options.match_index || comparison->options.match_nearest)) {
		rules->nbt.uuid_in_a = uuid_of_partner;
		rules->nbt.uuid_data = comparison;
	}
	return rules;
}

void rules_free(struct rules *rules)
{
	if (!rules)
		return;
	g_ptr_array_unref(rules->paths);
	g_free(rules);
}

/* At level 1, Pos becomes Passengers[].Pos, and {a:1}.Pos becomes Passengers[{a:1}].Pos. */
static void add_for_passengers(struct rules *rules, const char *own, unsigned level)
{
	g_autoptr(GString) text = g_string_new(NULL);
	const char *rest = own;

	if (*own == '{')
		nbt_free(snbt_read(&rest, SNBT_RECORDED, NULL));
	while (--level)
		g_string_append(text, "Passengers[].");
	g_string_append_printf(text, "Passengers[%.*s]%s%s", (int)(rest - own), own,
			       *own == '{' || *own == '[' ? "" : ".", rest);
	add_path(rules, text->str, NULL);
}

void rules_cover_passengers(struct rules *rules, unsigned levels)
{
	while (rules->levels < levels) {
		rules->levels++;
		for (size_t i = 0; i < rules->own; i++)
			add_for_passengers(rules, nbt_path_text(rules->paths->pdata[i]),
					   rules->levels);
	}
}

unsigned rules_ignored_axes(const struct rules *rules, const char *key)
{
	g_autoptr(nbt_t) entity = nbt_new(NBT_COMPOUND);
	const struct nbt *vector = nbt_set(entity, key, nbt_new_vector((double[3]){0}));
	unsigned axes = 0;

	for (size_t i = 0; i < rules->own; i++) {
		g_autoptr(GPtrArray) tags = nbt_path_select(rules->paths->pdata[i], entity);
		bool all = g_ptr_array_find(tags, entity, NULL) ||
			   g_ptr_array_find(tags, vector, NULL);

		for (unsigned axis = 0; axis < 3; axis++)
			if (all || g_ptr_array_find(tags, vector->items[axis], NULL))
				axes |= 1U << axis;
	}
	return axes;
}
