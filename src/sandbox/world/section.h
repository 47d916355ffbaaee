/* A cube of 16x16x16 cells that hold interned values, such as block states, through a palette. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SECTION_SIDE 16
#define SECTION_CELLS 4096

/* Every cell starts as NULL. */
struct section *section_new(void);
void section_free(struct section *section);

/* The cell that world coordinates fall in: by y, then z, then x, as in a save. */
unsigned section_cell(int32_t x, int32_t y, int32_t z);

const void *section_get(const struct section *section, unsigned cell);
void section_set(struct section *section, unsigned cell, const void *value);

/* Whether every cell is NULL. */
bool section_is_empty(const struct section *section);

/* Roughly the bytes that it takes. */
size_t section_memory(const struct section *section);
