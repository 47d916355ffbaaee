#include "compare/diff_scope.h"

struct diff_scope diff_scope_of(const struct diff_options *options, bool two_saves)
{
	bool selects = options->compare.select;
	struct diff_scope scope = {
		.two_saves = two_saves,
		.entities = selects || !(two_saves && options->blocks),
		.blocks = !options->no_blocks && ((two_saves && !selects) || options->blocks),
		.dimension = options->dimension,
		.compare = options->compare,
	};

	/* To pair by index is to ask for the order in which they are stored. */
	scope.compare.unordered = two_saves && !scope.compare.match_index;
	return scope;
}

struct block_options diff_scope_blocks(const struct diff_scope *scope)
{
	return (struct block_options){.compare = scope->compare,
				      .dimension = scope->dimension,
				      .may_be_empty = scope->two_saves && scope->entities};
}
