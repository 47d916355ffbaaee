#include "select/explain.h"

#include "nbt/path.h"
#include "select/selector.h"

#define MOST_TAGS 3
#define MOST_CHARACTERS 60 /* of a value */

struct explanation {
	const struct query *query;
	GString *text, *path;
	size_t tags;
};

static void add_tag(struct explanation *found, const char *path, const struct nbt *tag)
{
	g_autofree char *printed = tag && found->tags++ < MOST_TAGS ? snbt_print(tag) : NULL;
	g_autofree char *value = printed ? g_utf8_make_valid(printed, -1) : NULL;
	bool is_long = value && g_utf8_strlen(value, -1) > MOST_CHARACTERS;

	if (is_long)
		*g_utf8_offset_to_pointer(value, MOST_CHARACTERS) = '\0';
	if (value)
		g_string_append_printf(found->text, "%s%s: %s%s", found->text->len ? ", " : "",
				       path, value, is_long ? "..." : "");
}

/* A file may spell a member as the game does or as the mod does, so both are tried. */
static bool holds_text(const struct query *query, const char *key, const struct nbt *tag)
{
	g_autoptr(GString) text = g_string_new(NULL);

	if (key)
		g_string_append_printf(text, "%s:", key);
	snbt_append(text, tag, SNBT_AS_GAME);
	if (key)
		g_string_append_printf(text, "\n\"%s\":", key);
	snbt_append(text, tag, SNBT_AS_MOD);
	return query_matches_text(query, text->str, NULL);
}

/* Adds the deepest tags below `parent` that hold the text. */
static void add_holders(struct explanation *found, const struct nbt *parent)
{
	size_t length = found->path->len;

	if (parent->type != NBT_COMPOUND && parent->type != NBT_LIST)
		return;
	for (size_t i = 0; i < parent->count; i++) {
		const char *key = parent->type == NBT_COMPOUND ? parent->members[i].key : NULL;
		const struct nbt *child = nbt_child(parent, i);
		size_t before = found->tags;

		if (!holds_text(found->query, key, child))
			continue;
		if (key)
			nbt_path_append_key(found->path, key);
		else
			nbt_path_append_index(found->path, i);
		add_holders(found, child);
		if (found->tags == before)
			add_tag(found, found->path->str, child);
		g_string_truncate(found->path, length);
	}
}

static void add_asked(struct explanation *found, const struct selector *selector,
		      const struct nbt *root)
{
	if (selector_uses(selector, SELECTOR_TAG))
		add_tag(found, "Tags", nbt_get(root, "Tags"));
	if (selector_uses(selector, SELECTOR_X_ROTATION) ||
	    selector_uses(selector, SELECTOR_Y_ROTATION))
		add_tag(found, "Rotation", nbt_get(root, "Rotation"));
	for (guint i = 0; i < selector->terms->len; i++) {
		const struct nbt *pattern =
			g_array_index(selector->terms, struct selector_term, i).pattern;

		for (size_t at = 0; nbt_is(pattern, NBT_COMPOUND) && at < pattern->count; at++)
			add_tag(found, pattern->members[at].key,
				nbt_get(root, pattern->members[at].key));
	}
}

static char *finish(const struct explanation *found)
{
	if (found->tags > MOST_TAGS)
		g_string_append_printf(found->text, ", and %zu more", found->tags - MOST_TAGS);
	return g_strdup(found->text->str);
}

char *explain_match(const struct query *query, const struct fork *fork, uint32_t index,
		    GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GString) path = g_string_new(NULL);
	g_autoptr(nbt_t) root = NULL;
	const char *player = fork_player_name(fork, index);
	struct explanation found = {.query = query, .text = text, .path = path};

	if (player && query_matches_text(query, player, NULL))
		return g_strdup("name");
	if (query_matches_text(query, fork_type(fork, index), NULL))
		return g_strdup("type");
	if (query_matches_text(query, FORK_UUID(fork, index), NULL))
		return g_strdup("uuid");
	if (!fork_read_nbt(fork, index, text, error))
		return NULL;
	root = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, NULL);
	g_string_truncate(text, 0);
	if (root && query_selector(query))
		add_asked(&found, query_selector(query), root);
	else if (root)
		add_holders(&found, root);
	return finish(&found);
}

char *explain_text(const struct query *query, const struct nbt *root)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GString) path = g_string_new(NULL);
	struct explanation found = {.query = query, .text = text, .path = path};

	add_holders(&found, root);
	return finish(&found);
}
