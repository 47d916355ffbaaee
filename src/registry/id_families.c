#include "registry/id_families.h"

#include <string.h>

#include "base/text.h"

bool names_include(const char *names, const char *id)
{
	const char *name = text_short_id(id);
	size_t length = strlen(name);

	if (strchr(name, ':'))
		return false;
	while (*names) {
		bool is_suffix = *names == '*';
		const char *word = names + is_suffix;
		size_t size = strcspn(word, " ");

		if ((is_suffix ? size <= length : size == length) &&
		    memcmp(name + length - size, word, size) == 0)
			return true;
		names = word + size + (word[size] == ' ');
	}
	return false;
}
