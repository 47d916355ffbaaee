/* What the Overview and Deltas share: rows of findings, and the pane beside them. */
#pragma once

#include "ui/app.h"
#include "ui/session/descriptions.h"

/* Zero it to start. */
struct finding_list {
	struct descriptions *descriptions;
	struct entity_pane *pane;
	int title_cells; /* the widest title so far, so that the columns keep still in scrolling */
};

/* Call this whenever the forks have changed. */
void finding_list_reset(struct finding_list *list, const struct view *view);
void finding_list_clear(struct finding_list *list);

struct row_entity finding_entity(const struct finding *finding);

/* Asks for a finding that is in sight or near it, and makes room for its title up to `most`. */
void finding_list_prepare(struct finding_list *list, const struct finding *finding, int most);

/* Each draws one column of a row. */
void finding_draw_mark(const struct finding *finding, struct pen *pen);
void finding_list_draw_title(const struct finding_list *list, const struct finding *finding,
			     const struct session *session, struct pen *pen);
/* What happened fills the rest of the row. A changed entity's place ends it if `with_place`. */
void finding_list_draw_change(const struct finding_list *list, const struct finding *finding,
			      bool with_place, struct pen *pen);

/* With room to spare, this takes the right of `body` and shows the finding's entity there. */
void finding_list_draw_pane(struct finding_list *list, const struct finding *finding,
			    struct area *body);

/* For g_free: the path of a finding's first phrase that has one, or NULL. */
char *finding_list_path(const struct finding_list *list, const struct finding *finding);
