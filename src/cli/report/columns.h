/* A table for a report: cells are gathered, and then printed with their columns aligned. */
#pragma once

#include "base/cleanup.h"

/* `alignment` is borrowed, and has a letter for each column: 'l' for left, or 'r' for right. */
struct columns *columns_new(const char *alignment);
void columns_free(struct columns *columns);
DEFINE_AUTOPTR(columns, columns_free)

/* Adds the next cell, row after row. */
void columns_add(struct columns *columns, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Adds a cell for each string, up to NULL. */
void columns_add_each(struct columns *columns, const char *first, ...) G_GNUC_NULL_TERMINATED;

void columns_print(const struct columns *columns);
