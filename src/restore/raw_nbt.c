/*
 * raw_nbt_get is a fast path. With a full parse in its place, a dry run of 20,000 entities of 1.3
 * KB takes 0.58 s of user CPU, against 0.43 s. raw_nbt_remove is not there for speed: it keeps the
 * rest of the text as it was recorded.
 */
#include "restore/raw_nbt.h"

#include <string.h>

#include "nbt/snbt.h"

struct member {
	const char *start; /* just after the brace or comma that comes before it */
	const char *value;
	const char *end; /* the comma or brace that follows it */
};

static const char *skip_space(const char *at)
{
	while (g_ascii_isspace(*at))
		at++;
	return at;
}

/* From an opening quote to the closing one, or to the end of the text. */
static const char *closing_quote(const char *at)
{
	char quote = *at++;

	while (*at && *at != quote)
		at += at[0] == '\\' && at[1] ? 2 : 1;
	return at;
}

static const char *member_end(const char *at)
{
	for (size_t depth = 0; *at; at++) {
		if (*at == '"' || *at == '\'') {
			at = closing_quote(at);
			if (!*at)
				break;
		} else if (*at == '{' || *at == '[') {
			depth++;
		} else if (*at == '}' || *at == ']') {
			if (!depth--)
				break;
		} else if (*at == ',' && !depth) {
			break;
		}
	}
	return at;
}

/* Where the value begins if the member at `at` has this key, quoted or bare; otherwise NULL. */
static const char *value_of(const char *at, const char *key)
{
	size_t length = strlen(key);
	bool quoted = *at == '"' || *at == '\'';

	if (strncmp(at + quoted, key, length) != 0 || (quoted && at[length + 1] != *at))
		return NULL;
	at = skip_space(at + length + (quoted ? 2 : 0));
	return *at == ':' ? skip_space(at + 1) : NULL;
}

static bool find_member(const char *compound, const char *key, struct member *member)
{
	const char *at = skip_space(compound);

	if (*at != '{')
		return false;
	do {
		member->start = at + 1;
		member->value = value_of(skip_space(member->start), key);
		member->end = at = member_end(member->start);
	} while (!member->value && *at == ',');
	return member->value != NULL;
}

struct nbt *raw_nbt_get(const char *compound, const char *key)
{
	struct member member;

	return find_member(compound, key, &member) ? snbt_read(&member.value, SNBT_RECORDED, NULL)
						   : NULL;
}

void raw_nbt_remove(GString *text, size_t start, const char *key)
{
	struct member member;

	while (find_member(text->str + start, key, &member)) {
		if (*member.end == ',')
			member.end++;
		else if (member.start[-1] == ',')
			member.start--;
		g_string_erase(text, member.start - text->str, member.end - member.start);
	}
}

bool raw_nbt_has_uuid(const char *compound)
{
	g_autoptr(nbt_t) tag = raw_nbt_get(compound, "UUID");
	struct uuid uuid;

	return tag && nbt_to_uuid(tag, &uuid);
}
