#include "tests/support/sandbox.h"

SCRATCH_SUITE(predicate_selector);

Test(predicate_selector, agrees_with_execute_when_the_predicate_is_not_modelled)
{
	g_autoptr(sandbox_t) box = test_sandbox();

	succeeds(box, "execute as Steve if predicate t:x run tag @s add if");
	succeeds(box, "execute as Steve unless predicate t:x run tag @s add unless");
	succeeds(box, "execute if entity @a[tag=if,predicate=t:x]");
	succeeds(box, "execute if entity @a[tag=unless,predicate=!t:x]");
	fails(box, "execute if entity @a[predicate=!t:x,tag=other]");
	cr_assert(g_hash_table_contains(box->unmodelled, "predicate= in a selector"));

	box->unsupported = UNSUPPORTED_ERROR;
	refuses(box, "execute unless predicate t:x run say a", ERROR_UNSUPPORTED, "predicate");
	refuses(box, "execute if entity @a[predicate=!t:x]", ERROR_UNSUPPORTED, "predicate");
}
