/*
 * A row is ROW(registry, name, since, until, text, numbers...), and the rows are sorted by the
 * first three. A row holds from the release `since` to the one before `until`, where 12104 is
 * 1.21.4 and 0 is no end.
 *
 *   block        text: "axis=y,x,z" for each property, the default first; "?" if they are not known
 *   item         numbers: stack size, durability, food points
 *   entity type  numbers: width, height, height of the eyes
 *   attribute    numbers: least and greatest value, if they are known
 *   enchantment  text: the tag of its items, then those that it excludes; numbers: greatest level
 *   #tag         text: some of its members; each row of a version adds to the others
 */
#include "registry/table.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

#define TEXT_OF_LINE G_PASTE(line_, __LINE__)

static const struct texts {
#define ROW(registry, name, since, until, text, ...) char TEXT_OF_LINE[sizeof(name "\0" text)];
#include "data/registry/table.def"
#undef ROW
} texts = {
#define ROW(registry, name, since, until, text, ...) name "\0" text,
#include "data/registry/table.def"
#undef ROW
};

static const struct registry_row rows[] = {
#define ROW(registry, name, since, until, text, ...) \
	{offsetof(struct texts, TEXT_OF_LINE), since, until, REGISTRY_##registry, {__VA_ARGS__}},
#include "data/registry/table.def"
#undef ROW
};

const char *table_name(const struct registry_row *row)
{
	return (const char *)&texts + row->name;
}

const char *table_text(const struct registry_row *row)
{
	return strchr(table_name(row), '\0') + 1;
}

static bool holds_in(const struct registry_row *row, const struct version *version)
{
	uint32_t number = 0;
	char *part = (char *)version->name;

	for (int i = 0; i < 3; i++)
		number = number * 100 + (uint32_t)strtoul(part + (*part == '.'), &part, 10);
	return number >= row->since && (!row->until || number < row->until);
}

/* Returns the first row that is not before the name, which bsearch cannot find. */
static const struct registry_row *lower_bound(enum registry registry, const char *name)
{
	size_t low = 0, high = G_N_ELEMENTS(rows);

	while (low < high) {
		size_t middle = (low + high) / 2;
		int order = (int)rows[middle].registry - (int)registry;

		if ((order ?: strcmp(table_name(&rows[middle]), name)) < 0)
			low = middle + 1;
		else
			high = middle;
	}
	return rows + low;
}

static bool is_in(enum registry registry, const struct registry_row *row)
{
	return row < rows + G_N_ELEMENTS(rows) && row->registry == registry;
}

const struct registry_row *table_find(enum registry registry, const struct version *version,
				      const char *id)
{
	const char *name = text_short_id(id);
	const struct registry_row *newest = NULL;

	for (const struct registry_row *row = lower_bound(registry, name);
	     is_in(registry, row) && strcmp(table_name(row), name) == 0; row++) {
		if (!version)
			newest = row;
		else if (holds_in(row, version))
			return row;
	}
	return newest;
}

const struct registry_row *table_next(enum registry registry, const struct version *version,
				      const struct registry_row *row)
{
	for (row = row ? row + 1 : lower_bound(registry, ""); is_in(registry, row); row++)
		if (!version || holds_in(row, version))
			return row;
	return NULL;
}
