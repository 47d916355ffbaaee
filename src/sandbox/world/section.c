#include "sandbox/world/section.h"

#include <glib.h>

#define WORD_BITS 64

struct entry {
	const void *value;
	unsigned uses; /* at 0 the entry is free for another value, unless it is the first */
};

struct section {
	GArray *palette; /* of struct entry; the first is always NULL's */
	unsigned bits;	 /* of an index: a power of two, so that none crosses a word */
	uint64_t *words;
};

static struct entry *entry_at(const struct section *section, unsigned index)
{
	return &g_array_index(section->palette, struct entry, index);
}

static uint64_t *words_new(unsigned bits)
{
	return g_new0(uint64_t, SECTION_CELLS / WORD_BITS * bits);
}

static unsigned index_get(const struct section *section, unsigned cell)
{
	unsigned bit = cell * section->bits;

	return (section->words[bit / WORD_BITS] >> bit % WORD_BITS) & ((1U << section->bits) - 1);
}

static void index_set(struct section *section, unsigned cell, unsigned index)
{
	unsigned bit = cell * section->bits;

	section->words[bit / WORD_BITS] ^= (uint64_t)(index_get(section, cell) ^ index)
					   << bit % WORD_BITS;
}

static void widen(struct section *section)
{
	struct section narrow = *section;

	section->bits *= 2;
	section->words = words_new(section->bits);
	for (unsigned cell = 0; cell < SECTION_CELLS; cell++)
		index_set(section, cell, index_get(&narrow, cell));
	g_free(narrow.words);
}

static unsigned palette_index(struct section *section, const void *value)
{
	unsigned spare = section->palette->len;

	for (unsigned i = 0; i < section->palette->len; i++) {
		if (entry_at(section, i)->value == value)
			return i;
		if (i > 0 && entry_at(section, i)->uses == 0)
			spare = i;
	}
	if (spare == section->palette->len)
		g_array_set_size(section->palette, spare + 1);
	if (spare >> section->bits)
		widen(section);
	*entry_at(section, spare) = (struct entry){.value = value};
	return spare;
}

struct section *section_new(void)
{
	struct section *section = g_new(struct section, 1);
	struct entry nothing = {.uses = SECTION_CELLS};

	section->palette = g_array_new(FALSE, FALSE, sizeof(struct entry));
	g_array_append_val(section->palette, nothing);
	section->bits = 1;
	section->words = words_new(section->bits);
	return section;
}

void section_free(struct section *section)
{
	g_array_unref(section->palette);
	g_free(section->words);
	g_free(section);
}

unsigned section_cell(int32_t x, int32_t y, int32_t z)
{
	return (y & 15) << 8 | (z & 15) << 4 | (x & 15);
}

const void *section_get(const struct section *section, unsigned cell)
{
	return entry_at(section, index_get(section, cell))->value;
}

void section_set(struct section *section, unsigned cell, const void *value)
{
	unsigned index;

	entry_at(section, index_get(section, cell))->uses--;
	index = palette_index(section, value);
	entry_at(section, index)->uses++;
	index_set(section, cell, index);
}

bool section_is_empty(const struct section *section)
{
	return entry_at(section, 0)->uses == SECTION_CELLS;
}

size_t section_memory(const struct section *section)
{
	return SECTION_CELLS / 8 * section->bits + section->palette->len * sizeof(struct entry);
}
