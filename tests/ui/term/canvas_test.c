#include "tests/support/scratch.h"
#include "ui/term/canvas.h"

static void assert_drawn(const char *text, int width, bool ascii, const char *expected)
{
	struct canvas canvas = {.ascii = ascii};
	struct area area = canvas_reset(&canvas, width, 1);
	struct pen pen = area_line(&area);
	g_autoptr(GString) drawn = g_string_new(NULL);

	pen_text(&pen, PLAIN, text);
	for (int i = 0; i < width; i++)
		if (canvas.cells[i].c)
			g_string_append_unichar(drawn, canvas.cells[i].c);
	cr_assert_str_eq(drawn->str, expected);
	canvas_clear(&canvas);
}

Test(canvas, clips_by_cells)
{
	assert_drawn("猫猫猫", 6, false, "猫猫猫");
	assert_drawn("猫猫猫", 5, false, "猫猫…");
	assert_drawn("猫猫猫", 4, false, "猫 …");
}

Test(canvas, escapes_controls)
{
	assert_drawn("\x1b[2J", 7, false, "\\x1b[2J");
}

Test(canvas, falls_back_to_ascii)
{
	assert_drawn("▶█│✓猫", 6, true, ">#|+??");
}

Test(canvas, wraps_with_no_room)
{
	for (int width = -6; width <= 1; width++) {
		g_autoptr(GPtrArray) lines = text_wrap("猫bcde", width, 2);

		cr_assert_eq(lines->len, 2);
		cr_assert_str_eq(lines->pdata[0], "猫");
	}
}

Test(canvas, wraps_at_spaces)
{
	g_autoptr(GPtrArray) lines = text_wrap("one two three fourfivesixseven", 9, 9);

	cr_assert_eq(lines->len, 4);
	cr_assert_str_eq(lines->pdata[0], "one two");
	cr_assert_str_eq(lines->pdata[2], "fourfives");
}
