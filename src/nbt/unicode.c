#include "nbt/unicode.h"

size_t unicode_read(const char *text, gunichar *c)
{
	const guchar *bytes = (const guchar *)text;

	if (bytes[0] == 0xc0 && bytes[1] == 0x80) {
		*c = 0;
		return 2;
	}
	if (bytes[0] == 0xed && (bytes[1] & 0xe0) == 0xa0 && (bytes[2] & 0xc0) == 0x80) {
		*c = 0xd000 | (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f);
		return 3;
	}
	*c = bytes[0] < 0x80 ? bytes[0] : g_utf8_get_char_validated(text, -1);
	return g_unichar_validate(*c) ? g_utf8_next_char(text) - text : 0;
}

void unicode_append(GString *out, gunichar c)
{
	gunichar high;

	if (c >= 0xdc00 && c <= 0xdfff && out->len >= 3 &&
	    unicode_read(out->str + out->len - 3, &high) == 3 && high >= 0xd800 && high < 0xdc00) {
		g_string_truncate(out, out->len - 3);
		c = 0x10000 + ((high - 0xd800) << 10) + (c - 0xdc00);
	}
	if (c == 0)
		g_string_append(out, "\xc0\x80");
	else
		g_string_append_unichar(out, c);
}
