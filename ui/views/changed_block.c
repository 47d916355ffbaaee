#include "ui/views/changed_block.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "registry/block_state.h"
#include "ui/columns.h"

/* Describes a state. If `other` is of the same block, equal properties are left out. */
static char *brief_state(const char *state, const char *other)
{
	size_t id = strcspn(state, "[");
	g_auto(GStrv) own = g_strsplit_set(state + id, "[,]", 0);
	g_auto(GStrv) others = NULL;
	GString *text = g_string_new_len(state, (gssize)id);

	g_string_erase(text, 0, text_short_id(state) - state);
	if (id != strcspn(other, "[") || strncmp(state, other, id) != 0)
		return g_string_free(text, FALSE);
	others = g_strsplit_set(other + id, "[,]", 0);
	for (char **property = own; *property; property++)
		if (**property && !g_strv_contains((const char *const *)others, *property))
			g_string_append_printf(text, " %s", *property);
	return g_string_free(text, FALSE);
}

static int digits(int32_t coordinate)
{
	return snprintf(NULL, 0, "%d", coordinate);
}

void changed_block_draw(const struct changed_block *block, const struct site_box *box,
			struct pen *pen)
{
	g_autofree char *a = brief_state(block->states[A], block->states[B]);
	g_autofree char *b = brief_state(block->states[B], block->states[A]);

	for (int axis = 0; axis < 3; axis++)
		pen_column(pen, PLAIN, MAX(digits(box->from[axis]), digits(box->to[axis])), "%d",
			   block->pos[axis]);
	pen_take(pen, 1);
	pen_column(pen, SIDE_A, -MIN(text_cells(a), pen_room(pen) / 2 - 2), "%s", a);
	pen_text(pen, QUIET, "→ ");
	pen_text(pen, SIDE_B, b);
}

void changed_block_draw_states(const struct changed_block *block, struct area area)
{
	for (int side = A; side <= B; side++) {
		struct pen pen = area_line(&area);

		pen_printf(&pen, side_style(side) | BOLD, " %s ", side_letter(side));
		pen_text(&pen, PLAIN, block->states[side]);
	}
}

void changed_block_text(const struct changed_block *block, GString *out)
{
	g_string_append_printf(out, "%d %d %d %s %s", block->pos[0], block->pos[1], block->pos[2],
			       block->states[A], block->states[B]);
}

char *changed_block_rule(const struct changed_block *block)
{
	g_autofree char *before = g_strndup(block->states[A], strcspn(block->states[A], "["));
	g_autofree char *after = g_strndup(block->states[B], strcspn(block->states[B], "["));
	bool removed = block_state_is_air(block_state_of(after, NULL));

	return g_strconcat("block:", text_short_id(removed ? before : after), NULL);
}
