#include "nbt/unicode.h"

#include <string.h>

static const struct {
	gunichar c;
	const char *name;
} symbols[] = {
	{0x0000, "NULL"},
	{0x0009, "CHARACTER TABULATION"},
	{0x0020, "SPACE"},
	{0x0021, "EXCLAMATION MARK"},
	{0x0022, "QUOTATION MARK"},
	{0x0023, "NUMBER SIGN"},
	{0x0024, "DOLLAR SIGN"},
	{0x0025, "PERCENT SIGN"},
	{0x0026, "AMPERSAND"},
	{0x0027, "APOSTROPHE"},
	{0x0028, "LEFT PARENTHESIS"},
	{0x0029, "RIGHT PARENTHESIS"},
	{0x002a, "ASTERISK"},
	{0x002b, "PLUS SIGN"},
	{0x002c, "COMMA"},
	{0x002d, "HYPHEN-MINUS"},
	{0x002e, "FULL STOP"},
	{0x002f, "SOLIDUS"},
	{0x003a, "COLON"},
	{0x003b, "SEMICOLON"},
	{0x003c, "LESS-THAN SIGN"},
	{0x003d, "EQUALS SIGN"},
	{0x003e, "GREATER-THAN SIGN"},
	{0x003f, "QUESTION MARK"},
	{0x0040, "COMMERCIAL AT"},
	{0x005b, "LEFT SQUARE BRACKET"},
	{0x005c, "REVERSE SOLIDUS"},
	{0x005d, "RIGHT SQUARE BRACKET"},
	{0x005e, "CIRCUMFLEX ACCENT"},
	{0x005f, "LOW LINE"},
	{0x0060, "GRAVE ACCENT"},
	{0x007b, "LEFT CURLY BRACKET"},
	{0x007c, "VERTICAL LINE"},
	{0x007d, "RIGHT CURLY BRACKET"},
	{0x007e, "TILDE"},
	{0x00a0, "NO-BREAK SPACE"},
	{0x00a3, "POUND SIGN"},
	{0x00a7, "SECTION SIGN"},
	{0x00a9, "COPYRIGHT SIGN"},
	{0x00ab, "LEFT-POINTING DOUBLE ANGLE QUOTATION MARK"},
	{0x00ae, "REGISTERED SIGN"},
	{0x00b0, "DEGREE SIGN"},
	{0x00b1, "PLUS-MINUS SIGN"},
	{0x00b7, "MIDDLE DOT"},
	{0x00bb, "RIGHT-POINTING DOUBLE ANGLE QUOTATION MARK"},
	{0x00d7, "MULTIPLICATION SIGN"},
	{0x00f7, "DIVISION SIGN"},
	{0x2013, "EN DASH"},
	{0x2014, "EM DASH"},
	{0x2018, "LEFT SINGLE QUOTATION MARK"},
	{0x2019, "RIGHT SINGLE QUOTATION MARK"},
	{0x201c, "LEFT DOUBLE QUOTATION MARK"},
	{0x201d, "RIGHT DOUBLE QUOTATION MARK"},
	{0x2022, "BULLET"},
	{0x2026, "HORIZONTAL ELLIPSIS"},
	{0x20ac, "EURO SIGN"},
	{0x2122, "TRADE MARK SIGN"},
	{0x2190, "LEFTWARDS ARROW"},
	{0x2191, "UPWARDS ARROW"},
	{0x2192, "RIGHTWARDS ARROW"},
	{0x2193, "DOWNWARDS ARROW"},
	{0x221e, "INFINITY"},
	{0x2600, "BLACK SUN WITH RAYS"},
	{0x2603, "SNOWMAN"},
	{0x2605, "BLACK STAR"},
	{0x2606, "WHITE STAR"},
	{0x2620, "SKULL AND CROSSBONES"},
	{0x263a, "WHITE SMILING FACE"},
	{0x2660, "BLACK SPADE SUIT"},
	{0x2663, "BLACK CLUB SUIT"},
	{0x2665, "BLACK HEART SUIT"},
	{0x2666, "BLACK DIAMOND SUIT"},
	{0x2694, "CROSSED SWORDS"},
	{0x26a0, "WARNING SIGN"},
	{0x26a1, "HIGH VOLTAGE SIGN"},
	{0x26cf, "PICK"},
	{0x2713, "CHECK MARK"},
	{0x2714, "HEAVY CHECK MARK"},
	{0x2718, "HEAVY BALLOT X"},
	{0x2744, "SNOWFLAKE"},
	{0x2764, "HEAVY BLACK HEART"},
};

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

static bool is_letter(const char *name, const char *prefix, gunichar a, gunichar *c)
{
	size_t length = strlen(prefix);

	if (g_ascii_strncasecmp(name, prefix, length) != 0 || !g_ascii_isalpha(name[length]) ||
	    name[length + 1])
		return false;
	*c = a + g_ascii_tolower(name[length]) - 'a';
	return true;
}

bool unicode_from_name(const char *name, gunichar *c)
{
	static const char *const digits[] = {
		"DIGIT ZERO", "DIGIT ONE", "DIGIT TWO",	  "DIGIT THREE", "DIGIT FOUR",
		"DIGIT FIVE", "DIGIT SIX", "DIGIT SEVEN", "DIGIT EIGHT", "DIGIT NINE",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(digits); i++) {
		*c = '0' + i;
		if (g_ascii_strcasecmp(name, digits[i]) == 0)
			return true;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++) {
		*c = symbols[i].c;
		if (g_ascii_strcasecmp(name, symbols[i].name) == 0)
			return true;
	}
	return is_letter(name, "LATIN CAPITAL LETTER ", 'A', c) ||
	       is_letter(name, "LATIN SMALL LETTER ", 'a', c);
}
