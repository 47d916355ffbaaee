#include "sandbox/command/tag_text.h"

#include <string.h>

#define SHOWN_DEPTH 64
#define SHOWN_ITEMS 128
#define FOLDED "<...>"

struct pieces {
	struct nbt *list;
	bool plain;
};

static void add_sized(const struct pieces *pieces, const char *text, size_t length,
		      const char *color)
{
	struct nbt *piece = nbt_new_string_sized(text, length);

	if (color && !pieces->plain) {
		struct nbt *styled = nbt_new(NBT_COMPOUND);

		nbt_set(styled, "text", piece);
		nbt_set_text(styled, "color", color);
		piece = styled;
	}
	nbt_append(pieces->list, piece);
}

static void add(const struct pieces *pieces, const char *text, const char *color)
{
	add_sized(pieces, text, strlen(text), color);
}

static void add_quoted(const struct pieces *pieces, const char *text, const char *color)
{
	g_autoptr(GString) quoted = g_string_new(NULL);

	snbt_append_string(quoted, text, SNBT_AS_GAME);
	add_sized(pieces, quoted->str, 1, NULL);
	add_sized(pieces, quoted->str + 1, quoted->len - 2, color);
	add_sized(pieces, quoted->str, 1, NULL);
}

static void add_key(const struct pieces *pieces, const char *key)
{
	const char *at = key;

	while (g_ascii_isalnum(*at) || (*at && strchr("._+-", *at)))
		at++;
	if (*at || at == key)
		add_quoted(pieces, key, "aqua");
	else
		add(pieces, key, "aqua");
	add(pieces, ": ", NULL);
}

static void add_number(const struct pieces *pieces, const struct nbt *number)
{
	g_autofree char *printed = snbt_print(number);
	size_t digits = strlen(printed) - (number->type != NBT_INT);

	add_sized(pieces, printed, digits, "gold");
	if (printed[digits])
		add(pieces, printed + digits, "red");
}

static void add_tag(const struct pieces *pieces, const struct nbt *tag, int depth);

/* As in the game, what is too deep or too long is folded away. */
static void add_children(const struct pieces *pieces, const struct nbt *tag, int depth)
{
	bool is_array = nbt_item_type(tag->type) != NBT_END;

	if (is_array) {
		char letter = g_ascii_toupper(*nbt_type_name(nbt_item_type(tag->type)));

		add_sized(pieces, &letter, 1, "red");
		add(pieces, tag->count ? "; " : ";", NULL);
	}
	for (uint32_t i = 0; i < tag->count; i++) {
		if (i)
			add(pieces, ", ", NULL);
		if (is_array ? i == SHOWN_ITEMS : depth == SHOWN_DEPTH) {
			add(pieces, FOLDED, "gray");
			return;
		}
		if (tag->type == NBT_COMPOUND)
			add_key(pieces, tag->members[i].key);
		add_tag(pieces, nbt_child(tag, i), depth + 1);
	}
}

static void add_tag(const struct pieces *pieces, const struct nbt *tag, int depth)
{
	if (tag->type == NBT_STRING) {
		add_quoted(pieces, tag->text, "green");
	} else if (nbt_is_number(tag)) {
		add_number(pieces, tag);
	} else {
		add(pieces, tag->type == NBT_COMPOUND ? "{" : "[", NULL);
		add_children(pieces, tag, depth);
		add(pieces, tag->type == NBT_COMPOUND ? "}" : "]", NULL);
	}
}

struct nbt *tag_text(const struct nbt *tag, const struct version *version, bool plain)
{
	struct nbt *component;

	if (!version_at_least(version, "26.1")) {
		g_autofree char *printed = tag->type == NBT_STRING ? NULL : snbt_print(tag);

		return nbt_new_string(printed ? printed : tag->text);
	}
	component = nbt_new(NBT_COMPOUND);
	nbt_set_text(component, "text", "");
	add_tag(&(struct pieces){nbt_set(component, "extra", nbt_new(NBT_LIST)), plain}, tag, 0);
	return component;
}
