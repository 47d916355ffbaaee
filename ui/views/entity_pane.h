/* The pane beside a list, which shows the entity under the cursor where the screen is wide. */
#pragma once

#include "compare/findings.h"
#include "ui/view.h"

/* It serves the forks that are open now. Free it before the jobs. */
struct entity_pane *entity_pane_new(struct jobs *jobs, const struct session *session);
void entity_pane_free(struct entity_pane *pane);

/* Takes the pane's area off the right of `body`. Its width is 0 if there is no room to spare. */
struct area entity_pane_take_area(struct area *body);

/* `title` and `phrases` may be NULL. The NBT is read by a job, and shows in a later draw. */
void entity_pane_draw(struct entity_pane *pane, struct row_entity entity, const char *title,
		      const GArray *phrases, struct area area);
