/* One changed block as a row of a site, and as the two full states under the list. */
#pragma once

#include "ui/session/site_changes.h"
#include "ui/view.h"

/* The place takes as much room as any in `box` may need, so that rows line up. */
void changed_block_draw(const struct changed_block *block, const struct site_box *box,
			struct pen *pen);
/* Draws a line for each side. */
void changed_block_draw_states(const struct changed_block *block, struct area area);
/* Appends what a search sees. */
void changed_block_text(const struct changed_block *block, GString *out);
/* For g_free: the --ignore rule for what was placed, or else for what was removed. */
char *changed_block_rule(const struct changed_block *block);
