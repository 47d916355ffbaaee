#include "base/uuid.h"

#include <string.h>

/* Where each of the 32 digits stands in the text. */
static const uint8_t places[32] = {0,  1,  2,  3,  4,  5,  6,  7,  9,  10, 11, 12, 14, 15, 16, 17,
				   19, 20, 21, 22, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35};

/* A digit's value plus 16, and 0 for anything else. */
static const uint8_t values[256] = {['0'] = 16, 17, 18,		19, 20, 21, 22, 23,
				    24,		25, ['a'] = 26, 27, 28, 29, 30, 31};

bool uuid_parse(const char *text, size_t length, struct uuid *uuid)
{
	uint64_t high = 0, low = 0;
	unsigned valid = 16;

	if (length != UUID_LENGTH || text[8] != '-' || text[13] != '-' || text[18] != '-' ||
	    text[23] != '-')
		return false;
	for (int i = 0; i < 16; i++) {
		unsigned first = values[(uint8_t)text[places[i]]];
		unsigned second = values[(uint8_t)text[places[i + 16]]];

		valid &= first & second;
		high = high << 4 | (first & 15);
		low = low << 4 | (second & 15);
	}
	*uuid = (struct uuid){high, low};
	return valid;
}

struct uuid_text uuid_format(struct uuid uuid)
{
	static const char digits[] = "0123456789abcdef";
	struct uuid_text out = {0};

	memset(out.text, '-', UUID_LENGTH);
	for (int i = 0; i < 16; i++) {
		out.text[places[i]] = digits[uuid.high >> (60 - 4 * i) & 15];
		out.text[places[i + 16]] = digits[uuid.low >> (60 - 4 * i) & 15];
	}
	return out;
}

guint uuid_hash(gconstpointer uuid)
{
	const struct uuid *id = uuid;
	uint64_t mixed = (id->high * 0x9e3779b97f4a7c15U ^ id->low) * 0xd6e8feb86659fd93U;

	return (guint)(mixed >> 32);
}

gboolean uuid_equal(gconstpointer a, gconstpointer b)
{
	return memcmp(a, b, sizeof(struct uuid)) == 0;
}

bool uuid_parse_loose(const char *text, struct uuid *uuid)
{
	static const unsigned bits[] = {32, 16, 16, 16, 48};
	g_auto(GStrv) groups = g_strsplit(text, "-", G_N_ELEMENTS(bits));
	guint64 parts[G_N_ELEMENTS(bits)];

	for (size_t i = 0; i < G_N_ELEMENTS(bits); i++)
		if (!groups[i] ||
		    !g_ascii_string_to_unsigned(groups[i], 16, 0, (UINT64_C(1) << bits[i]) - 1,
						&parts[i], NULL))
			return false;
	*uuid = (struct uuid){.high = parts[0] << 32 | parts[1] << 16 | parts[2],
			      .low = parts[3] << 48 | parts[4]};
	return true;
}
