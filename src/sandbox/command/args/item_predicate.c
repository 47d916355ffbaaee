#include "sandbox/command/args/item_predicate.h"

#include "sandbox/command/args/item.h"

bool call_item_matches(const struct call *call, const struct nbt *stack, bool *passes,
		       GError **error)
{
	const struct arg *arg = call_arg(call, "test");
	const struct item_predicate *test = arg ? arg->custom : NULL;

	*passes = stack != NULL;
	if (!stack || !test)
		return true;
	if (!test->is_tag)
		*passes = !test->id || test->id == stack_id(stack);
	else if (!call_in_tag(call, TAGS_ITEM, test->id, stack_id(stack), passes, error))
		return false;
	for (size_t i = 0; i < test->terms->len; i++) {
		const struct item_term *term = &g_array_index(test->terms, struct item_term, i);

		if (term->starts_group && !*passes)
			break;
		if (!term->starts_group && *passes)
			continue;

		enum truth truth = component_test(stack, term);

		*passes = (truth == TRUTH_YES) != term->negated;
		if (truth == TRUTH_UNKNOWN) {
			g_autofree char *what = g_strdup_printf("item test %s", term->id);

			if (!sandbox_unsupported(call->sandbox, what, error))
				return false;
		}
	}
	return true;
}
