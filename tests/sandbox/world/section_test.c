#include "sandbox/world/section.h"

#include <criterion/criterion.h>
#include <glib.h>

Test(section, agrees_with_a_plain_array_at_every_width)
{
	static const char values[2 * SECTION_CELLS];
	const void *plain[SECTION_CELLS] = {0};
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	struct section *section = section_new();

	for (int kinds = 1; kinds <= 2 * SECTION_CELLS; kinds *= 2) {
		for (int i = 0; i < 1000; i++) {
			unsigned cell = g_rand_int_range(random, 0, SECTION_CELLS);

			plain[cell] = i % 7 ? &values[g_rand_int_range(random, 0, kinds)] : NULL;
			section_set(section, cell, plain[cell]);
		}
		for (unsigned cell = 0; cell < SECTION_CELLS; cell++)
			if (section_get(section, cell) != plain[cell])
				cr_assert_fail("cell %u, with %d kinds", cell, kinds);
	}
	cr_assert_not(section_is_empty(section));
	for (unsigned cell = 0; cell < SECTION_CELLS; cell++)
		section_set(section, cell, NULL);
	cr_assert(section_is_empty(section));
	section_free(section);
}
