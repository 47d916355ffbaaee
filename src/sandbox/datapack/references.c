/* Finds references to what no pack has. For this, commands are only split into words. */
#include <string.h>

#include "registry/id.h"
#include "registry/id_families.h"
#include "sandbox/datapack/advancement_file.h"
#include "sandbox/datapack/packs.h"

struct reference_check {
	struct packs *packs;
	GPtrArray *findings;
	const char *place;
	unsigned line; /* 0 outside a function */
};

static void report(const struct reference_check *check, const char *what, const char *id)
{
	g_autofree char *line = check->line ? g_strdup_printf(": line %u", check->line) : NULL;

	g_ptr_array_add(check->findings, g_strdup_printf("%s%s: unknown %s%s", check->place,
							 line ? line : "", what, id));
}

/* Returns NULL for a word that is no id, such as one that a macro completes. */
static const char *id_in(const char *word)
{
	return word ? id_parse(word, "id", NULL) : NULL;
}

static void check_function(const struct reference_check *check, const char *word)
{
	bool is_tag = word && *word == '#';
	const char *id = id_in(is_tag ? word + 1 : word);

	if (id && is_tag && !packs_has_tag(check->packs, TAGS_FUNCTION, id))
		report(check, "function tag #", id);
	if (id && !is_tag && !packs_has_function(check->packs, id))
		report(check, "function ", id);
}

static void check_advancement(const struct reference_check *check, const char *word)
{
	const char *id = id_in(word);

	if (id && !g_str_has_prefix(id, "minecraft:") && !packs_advancement(check->packs, id))
		report(check, "advancement ", id);
}

static void check_file(const struct reference_check *check, enum json_kind kind, const char *word)
{
	static const char *const names[] = {"predicate ", "loot table ", "item modifier "};
	const char *id = id_in(word);
	g_autoptr(GError) problem = NULL;

	if (id && !g_str_has_prefix(id, "minecraft:") &&
	    !packs_json(check->packs, kind, id, &problem) && error_is(problem, ERROR_NOT_FOUND))
		report(check, names[kind], id);
}

/* A server or a mod may add dimensions of other namespaces. */
static void check_dimension(const struct reference_check *check, const char *word)
{
	const char *id = id_in(word);
	g_autoptr(GPtrArray) files = NULL;

	if (!id || !g_str_has_prefix(id, "minecraft:") ||
	    names_include("overworld the_nether the_end", id))
		return;
	files = resources_find(packs_resources(check->packs), RESOURCE_DIMENSION, id);
	if (files->len == 0)
		report(check, "dimension ", id);
}

/* Cuts off the next word, which is empty at the end. Brackets and quotes may hold spaces. */
static const char *next_word(char **cursor)
{
	char *start = *cursor, *at = start, quote = 0;
	int depth = 0;

	for (; *at && (*at != ' ' || quote || depth > 0); at++) {
		if (quote && *at == '\\' && at[1])
			at++;
		else if (*at == '"' || *at == '\'')
			quote = !quote ? *at : quote == *at ? 0 : quote;
		else if (!quote)
			depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
	}
	*cursor = at + strspn(at, " ");
	*at = '\0';
	return start;
}

/* Moves past `run`, or to the end. */
static void check_prefix(const struct reference_check *check, char **cursor)
{
	const char *word, *previous = "";

	for (; *(word = next_word(cursor)) && !g_str_equal(word, "run"); previous = word) {
		/* Further on, "in" could also be the name of a score or a path. */
		if (g_str_equal(word, "in") && !*previous)
			check_dimension(check, next_word(cursor));
		if (!g_str_equal(previous, "if") && !g_str_equal(previous, "unless"))
			continue;
		if (g_str_equal(word, "function"))
			check_function(check, next_word(cursor));
		if (g_str_equal(word, "dimension"))
			check_dimension(check, next_word(cursor));
		if (g_str_equal(word, "predicate"))
			check_file(check, JSON_PREDICATE, next_word(cursor));
	}
}

/* The table follows the word `loot` or `fish`, and the modifier ends an `item modify`. */
static void check_items(const struct reference_check *check, const char *root, char **cursor)
{
	bool modifies = g_str_equal(root, "item") && g_str_has_prefix(*cursor, "modify ");
	const char *word, *previous = "";

	for (; *(word = next_word(cursor)); previous = word)
		if (g_str_equal(root, "loot") && strchr(word, ':') &&
		    (g_str_equal(previous, "loot") || g_str_equal(previous, "fish")))
			check_file(check, JSON_LOOT_TABLE, word);
	if (modifies)
		check_file(check, JSON_ITEM_MODIFIER, previous);
}

static void check_command(const struct reference_check *check, const char *text)
{
	g_autofree char *copy = g_strdup(text + (*text == '$'));
	char *cursor = copy;
	const char *root;

	while (g_str_equal(root = next_word(&cursor), "execute") || g_str_equal(root, "return"))
		check_prefix(check, &cursor);
	if (g_str_equal(root, "schedule"))
		root = next_word(&cursor);
	if (g_str_equal(root, "function"))
		check_function(check, next_word(&cursor));
	if (g_str_equal(root, "loot") || g_str_equal(root, "item"))
		check_items(check, root, &cursor);
	if (g_str_equal(root, "advancement")) {
		for (int skipped = 0; skipped < 3; skipped++)
			next_word(&cursor);
		check_advancement(check, next_word(&cursor));
	}
}

static void check_functions(struct reference_check check)
{
	g_autoptr(GPtrArray) ids = resources_list(packs_resources(check.packs), RESOURCE_FUNCTION);

	for (guint i = 0; i < ids->len; i++) {
		g_autoptr(GError) problem = NULL;
		const struct function_text *function =
			packs_function(check.packs, ids->pdata[i], &problem);

		if (!function)
			g_ptr_array_add(check.findings, g_strdup(problem->message));
		for (size_t n = 0; function && n < function->count; n++) {
			check.place = function->path;
			check.line = function->lines[n].number;
			check_command(&check, function->lines[n].text);
		}
	}
}

static void check_tags(struct reference_check check, enum tag_registry registry)
{
	g_autoptr(GPtrArray) ids =
		resources_list(packs_resources(check.packs), (enum resource_kind)registry);

	for (guint i = 0; i < ids->len; i++) {
		g_autoptr(GError) problem = NULL;
		g_autofree char *place = g_strconcat("function tag #", ids->pdata[i], NULL);
		const GPtrArray *members =
			packs_tag(check.packs, registry, ids->pdata[i], &problem);

		check.place = place;
		if (!members)
			g_ptr_array_add(check.findings, g_strdup(problem->message));
		for (guint n = 0; members && registry == TAGS_FUNCTION && n < members->len; n++)
			check_function(&check, members->pdata[n]);
	}
}

static void check_advancements(struct reference_check check)
{
	const GPtrArray *all = packs_advancements(check.packs, NULL);

	for (guint i = 0; all && i < all->len; i++) {
		const struct advancement *advancement = all->pdata[i];

		check.place = advancement->path;
		check_advancement(&check, advancement->parent);
		check_function(&check, advancement->rewards.function);
		for (guint n = 0; n < advancement->rewards.loot->len; n++)
			check_file(&check, JSON_LOOT_TABLE, advancement->rewards.loot->pdata[n]);
	}
}

GPtrArray *packs_missing_references(struct packs *packs)
{
	struct reference_check check = {.packs = packs,
					.findings = g_ptr_array_new_with_free_func(g_free)};

	check_functions(check);
	for (enum tag_registry registry = TAGS_FUNCTION; registry <= TAGS_ENTITY_TYPE; registry++)
		check_tags(check, registry);
	check_advancements(check);
	return check.findings;
}
