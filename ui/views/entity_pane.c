#include "ui/views/entity_pane.h"

#include <string.h>

#include "base/text.h"
#include "ui/columns.h"
#include "ui/views/entity_tree.h"

#define PANE_FROM_WIDTH 128
#define LIST_CELLS 80 /* the least that the list keeps */

struct entity_pane {
	struct jobs *jobs;
	const struct session *session;
	struct row_entity entity; /* the last one that was read */
	struct tree *tree;	  /* NULL if that failed */
};

struct entity_pane *entity_pane_new(struct jobs *jobs, const struct session *session)
{
	struct entity_pane pane = {.jobs = jobs, .session = session, .entity = NO_ENTITY};

	return g_memdup2(&pane, sizeof(pane));
}

void entity_pane_free(struct entity_pane *pane)
{
	jobs_cancel_owned(pane->jobs, pane);
	g_clear_pointer(&pane->tree, tree_free);
	g_free(pane);
}

static void tree_read(void *owner, void *data, const GError *error)
{
	struct entity_pane *pane = owner;
	struct tree_request *request = data;

	g_clear_pointer(&pane->tree, tree_free);
	pane->entity = request->entity;
	pane->tree = error ? NULL : g_steal_pointer(&request->tree);
}

static const struct job_ops tree_job = {
	.work = tree_request_work, .done = tree_read, .free = tree_request_free};

struct area entity_pane_take_area(struct area *body)
{
	struct area pane = *body, border;

	if (body->width < PANE_FROM_WIDTH)
		return (struct area){.canvas = body->canvas};
	*body = area_left(&pane, MAX(LIST_CELLS, pane.width * 3 / 5));
	border = area_left(&pane, 1);
	for (const char *glyph = "┬"; border.height > 0; glyph = "│") {
		struct pen pen = area_line(&border);

		pen_text(&pen, QUIET, glyph);
	}
	return pane;
}

static void draw_sides(const struct session *session, struct row_entity entity, struct area *area)
{
	for (int side = A; side <= B && session_fork(session, side); side++) {
		const struct record *record = session_record(session, entity, side);
		struct pen pen = area_line(area);

		pen_printf(&pen, side_style(side) | BOLD, " %s ", side_letter(side));
		if (!record) {
			pen_text(&pen, BAD, "(absent)");
			continue;
		}
		pen_printf(&pen, QUIET, "#%u ", entity.index[side]);
		if (record->flags & RECORD_HAS_POS)
			draw_place(&pen, PLAIN, record->pos);
	}
}

/* The phrases take up to half of what is left. */
static void draw_phrases(const GArray *phrases, struct area *area)
{
	guint lines = MIN(phrases->len, (guint)area->height / 2);

	for (guint i = 0; i < lines; i++) {
		struct pen pen = area_line(area);

		if (i + 1 == lines && lines < phrases->len)
			pen_printf(&pen, QUIET, " +%u more", phrases->len - i);
		else
			pen_printf(&pen, CHANGED, " %s",
				   g_array_index(phrases, struct phrase, i).text);
	}
}

/* The values are B's, unless only A has the entity. */
static void draw_tree(const struct tree *tree, struct area area)
{
	area_rule(&area, tree->roots[A] && tree->roots[B] ? "NBT in B" : "NBT");
	for (size_t row = 0; row < tree->rows->len && area.height > 0; row++) {
		const struct tree_node *node = tree_row(tree, row);
		struct pen pen = area_line(&area), label = pen_take(&pen, area.width * 2 / 5);

		pen_take(&label, 1 + MIN(2 * node->depth, area.width / 5));
		pen_text(&label, node->differs || node->holds_difference ? CHANGED : ACCENT,
			 node->label);
		pen_text(&pen, CHANGED | BOLD, node->differs ? "≠ " : "  ");
		tree_draw_value(node, tree->roots[B] ? B : A, pen, node->differs ? CHANGED : PLAIN);
	}
}

void entity_pane_draw(struct entity_pane *pane, struct row_entity entity, const char *title,
		      const GArray *phrases, struct area area)
{
	enum side side = row_entity_side(entity);
	const struct fork *fork = session_fork(pane->session, side);
	bool is_read = memcmp(&pane->entity, &entity, sizeof(entity)) == 0;
	struct pen pen;

	area_rule(&area, title ? title : text_short_id(fork_type(fork, entity.index[side])));
	pen = area_line(&area);
	pen_printf(&pen, QUIET, " %s", FORK_UUID(fork, entity.index[side]));
	draw_sides(pane->session, entity, &area);
	if (phrases)
		draw_phrases(phrases, &area);
	if (is_read && pane->tree)
		draw_tree(pane->tree, area);
	else if (!is_read && !jobs_running(pane->jobs, &tree_job))
		jobs_start(pane->jobs, &tree_job, pane, tree_request_new(pane->session, entity));
}
