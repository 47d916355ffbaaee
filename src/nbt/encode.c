#include "nbt/encode.h"

#include <string.h>

void bytes_append_number(GByteArray *out, uint64_t value, size_t width)
{
	while (width--)
		g_byte_array_append(out, &(uint8_t){value >> 8 * width}, 1);
}

/* A character past U+FFFF becomes two surrogates of three bytes each. */
static void put_text(GByteArray *out, const char *text)
{
	g_autoptr(GString) modified = g_string_new(NULL);

	for (; *text; text++)
		if ((guchar)*text < 0xf0) {
			g_string_append_c(modified, *text);
		} else {
			gunichar c = g_utf8_get_char(text) - 0x10000;

			g_string_append_unichar(modified, 0xd800 + (c >> 10));
			g_string_append_unichar(modified, 0xdc00 + (c & 0x3ff));
			text += 3;
		}
	bytes_append_number(out, modified->len, 2);
	g_byte_array_append(out, (uint8_t *)modified->str, modified->len);
}

static void put_payload(GByteArray *out, const struct nbt *tag);

static void put_member(GByteArray *out, const char *key, const struct nbt *value)
{
	bytes_append_number(out, value->type, 1);
	put_text(out, key);
	put_payload(out, value);
}

static void put_list(GByteArray *out, const struct nbt *list)
{
	enum nbt_type type = list->count ? list->items[0]->type : NBT_END;

	for (size_t i = 0; i < list->count; i++)
		type = list->items[i]->type == type ? type : NBT_COMPOUND;
	bytes_append_number(out, type, 1);
	bytes_append_number(out, list->count, 4);
	for (size_t i = 0; i < list->count; i++) {
		const struct nbt *item = list->items[i];

		if (item->type == type && !(item->count == 1 && nbt_get(item, ""))) {
			put_payload(out, item);
			continue;
		}
		put_member(out, "", item);
		bytes_append_number(out, NBT_END, 1);
	}
}

static void put_payload(GByteArray *out, const struct nbt *tag)
{
	union {
		float value;
		uint32_t bits;
	} single;

	if (tag->type == NBT_FLOAT) {
		single.value = (float)tag->real;
		bytes_append_number(out, single.bits, 4);
	} else if (tag->type <= NBT_DOUBLE) {
		bytes_append_number(out, tag->integer, 1 << (MIN(tag->type, NBT_LONG) - 1));
	} else if (tag->type == NBT_STRING) {
		put_text(out, tag->text);
	} else if (tag->type == NBT_LIST) {
		put_list(out, tag);
	} else if (tag->type == NBT_COMPOUND) {
		for (size_t i = 0; i < tag->count; i++)
			put_member(out, tag->members[i].key, tag->members[i].value);
		bytes_append_number(out, NBT_END, 1);
	} else {
		bytes_append_number(out, tag->count, 4);
		for (size_t i = 0; i < tag->count; i++)
			put_payload(out, tag->items[i]);
	}
}

GByteArray *nbt_encode(const struct nbt *root)
{
	GByteArray *out = g_byte_array_new();

	put_member(out, "", root);
	return out;
}
