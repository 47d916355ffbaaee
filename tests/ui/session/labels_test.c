/* The header never gives two sides the same label. */
#include "tests/ui/driver.h"

SCRATCH_SUITE(labels);

Test(labels, the_header_tells_the_sides_apart)
{
	static const char *const cases[][4] = {
		{"a/world", "b/world", "A a/world 2", "B b/world 2"},
		{"x/saves/w", "y/saves/w", "A x/saves/w 2", "B y/saves/w 2"},
		{"实验实验实验实验实验实验甲", "实验实验实验实验实验实验乙", "甲", "乙"},
		{"world", "./world", "A world 2", "B world (again) 2"},
		{"a-very-long-name-of-an-experiment-run-1",
		 "a-very-long-name-of-an-experiment-run-2", "run-1 2 B", "run-2 2 IDENTICAL"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(driver_t) ui = NULL;

		forks_write_herd(cases[i][0], 2);
		if (!g_file_test(cases[i][1], G_FILE_TEST_EXISTS))
			forks_write_herd(cases[i][1], 2);
		ui = driver_open(cases[i][0], cases[i][1]);
		assert_shows(ui, cases[i][2]);
		assert_shows(ui, cases[i][3]);
	}
}
