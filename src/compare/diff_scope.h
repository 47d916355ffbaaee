/* What a diff compares, given what its sides are and what was asked for. */
#pragma once

#include "compare/blocks.h"

struct diff_options {
	struct compare_options compare;
	const char *dimension;	/* may be NULL */
	bool blocks, no_blocks; /* as the flags of those names */
};

/* Its strings are borrowed from the options. */
struct diff_scope {
	bool two_saves;
	bool entities, blocks; /* whether each is part of the verdict */
	const char *dimension; /* NULL unless one was asked for */
	struct compare_options compare;
};

/*
 * Two saves are compared whole, in no order; with `blocks`, by their blocks alone. Any other pair
 * is compared by its entities, and with `blocks` by its blocks as well; so is any selection.
 */
struct diff_scope diff_scope_of(const struct diff_options *options, bool two_saves);

/* Returns the options to give compare_blocks. */
struct block_options diff_scope_blocks(const struct diff_scope *scope);
