#include "ui/views/block.h"

#include <math.h>
#include <string.h>

#include "anvil/block_at.h"
#include "anvil/surface.h"
#include "base/text.h"
#include "compare/rules.h"
#include "ui/views/tree_rows.h"
#include "ui/views/views.h"

#define STATE_LINES 3

/* The data of the job that reads a block on each side. */
struct block_reading {
	struct fork *forks[2];
	struct comparison *comparison; /* or NULL */
	const char *dimension;	       /* interned */
	int32_t pos[3];

	struct block_at *blocks[2]; /* NULL for a side that has a problem, or is not open */
	char *problems[2];
	struct tree *tree;
};

struct block_state {
	const char *dimension; /* interned */
	int32_t pos[3];
	struct block_reading *reading; /* NULL until the first is done */
	char *error;
	struct tree_columns columns;
};

static void reading_clear(void *data)
{
	struct block_reading *reading = data;

	for (int side = A; side <= B; side++) {
		g_clear_pointer(&reading->forks[side], fork_unref);
		block_at_free(reading->blocks[side]);
		g_free(reading->problems[side]);
	}
	g_clear_pointer(&reading->comparison, comparison_unref);
	g_clear_pointer(&reading->tree, tree_free);
}

static void reading_unref(void *reading)
{
	g_atomic_rc_box_release_full(reading, reading_clear);
}

/* Returns the block's contents, which are an empty compound if it has none, or NULL if unknown. */
static struct nbt *read_side(struct block_reading *reading, enum side side)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(input_t) input = input_of(reading->forks[side]);
	const struct save *save = input_world(input, &error);
	struct block_at *block =
		save ? block_at_read(save, reading->dimension, reading->pos, &error) : NULL;

	reading->blocks[side] = block;
	if (!block) {
		reading->problems[side] = g_strdup(error->message);
		return NULL;
	}
	return block->nbt ? g_steal_pointer(&block->nbt) : nbt_new(NBT_COMPOUND);
}

/* Sets the y of the reading to that of its column's top block. */
static bool find_top(struct block_reading *reading, struct task *task, GError **error)
{
	int32_t *pos = reading->pos;

	for (int side = A; side <= B && reading->forks[side]; side++) {
		g_autoptr(save_t) save = input_world_of(reading->forks[side]);
		const struct save_dimension *dimension =
			save ? save_dimension(save, reading->dimension) : NULL;
		uint8_t ground = GROUND_NONE;
		int32_t height = BLOCK_ON_TOP;
		const struct surface_grid column = {.xs = &pos[0],
						    .zs = &pos[2],
						    .width = 1,
						    .height = 1,
						    .ground = &ground,
						    .heights = &height};

		if (dimension && !surface_read(dimension, &column, task, error))
			return false;
		pos[1] = MAX(pos[1], height);
	}
	return pos[1] != BLOCK_ON_TOP || fail(error, ERROR_INPUT, "No ground was found there.");
}

static bool reading_work(void *data, struct task *task, GError **error)
{
	struct block_reading *reading = data;
	struct nbt *roots[2] = {NULL, NULL};
	struct rules *rules = NULL;

	if (reading->pos[1] == BLOCK_ON_TOP && !find_top(reading, task, error))
		return false;
	if (reading->comparison) {
		struct compare_options by_place = reading->comparison->options;

		by_place.match_index = false;
		rules = rules_new(&by_place, error);
		if (!rules)
			return false;
	}
	for (int side = A; side <= B && reading->forks[side]; side++)
		roots[side] = read_side(reading, side);
	if (roots[A] || roots[B])
		reading->tree = tree_of_tags(roots, rules ? &rules->nbt : NULL);
	g_clear_pointer(&rules, rules_free);
	return true;
}

/* Returns NULL if there is none. */
static struct tree *tree_of(const struct view *view)
{
	const struct block_state *state = view->state;

	return state->reading ? state->reading->tree : NULL;
}

static void block_clear(struct view *view)
{
	struct block_state *state = view->state;

	g_clear_pointer(&state->reading, reading_unref);
	g_clear_pointer(&state->error, g_free);
}

/* After a reload, the folds and the cursor stay as they were. */
static void reading_done(void *owner, void *data, const GError *error)
{
	struct view *view = owner;
	struct block_state *state = view->state;
	struct tree *tree = ((struct block_reading *)data)->tree, *earlier = tree_of(view);
	size_t row = tree ? tree_first_difference(tree) : 0;

	if (tree && view_row(view) != NO_ROW) {
		tree_copy_folds(tree, earlier);
		row = tree_find(tree, tree_row(earlier, view_row(view))->keyed_path);
	}
	block_clear(view);
	if (error)
		state->error = g_strdup(error->message);
	else
		state->reading = g_atomic_rc_box_acquire(data);
	view_go_to(view, row);
}

static const struct job_ops reading_job = {
	.work = reading_work, .done = reading_done, .free = reading_unref};

static void block_reset(struct view *view)
{
	const struct block_state *state = view->state;
	struct block_reading *reading = g_atomic_rc_box_new0(struct block_reading);

	reading->dimension = state->dimension;
	memcpy(reading->pos, state->pos, sizeof(reading->pos));
	if (session_comparison(view->session))
		reading->comparison = comparison_ref(session_comparison(view->session));
	for (int side = A; side <= B && session_fork(view->session, side); side++)
		reading->forks[side] = fork_ref(session_fork(view->session, side));
	jobs_start(view->app->jobs, &reading_job, view, reading);
}

static size_t block_row_count(const struct view *view)
{
	return tree_of(view) ? tree_of(view)->rows->len : 0;
}

static bool block_differs(const struct view *view, size_t row)
{
	return tree_row_differs(tree_of(view), row);
}

static void block_row_text(const struct view *view, size_t row, GString *out)
{
	tree_row_text(tree_of(view), row, out);
}

static void block_draw_row(const struct view *view, size_t row, struct pen *pen)
{
	tree_row_draw(tree_of(view), row, ((struct block_state *)view->state)->columns, pen);
}

static char *describe_side(const struct block_reading *reading, enum side side)
{
	const struct block_at *block = reading->blocks[side];

	if (!block)
		return g_strdup(reading->problems[side]);
	if (!block->generated)
		return g_strdup("The game has not generated this chunk.");
	return g_strconcat(block->state, block->unfinished ? ", in an unfinished chunk" : "", NULL);
}

static void draw_side(const struct block_reading *reading, enum side side, struct area *body)
{
	struct block_at *const *blocks = reading->blocks;
	g_autofree char *text = describe_side(reading, side);
	g_autoptr(GPtrArray) lines = text_wrap(text, body->width - 4, STATE_LINES);
	unsigned style = blocks[side] ? BOLD : BAD;

	if (blocks[A] && blocks[B] && !g_str_equal(blocks[A]->state, blocks[B]->state))
		style = CHANGED | BOLD;
	for (guint i = 0; i < lines->len; i++) {
		struct pen pen = area_line(body);

		pen_printf(&pen, side_style(side) | BOLD, " %s ", i ? " " : side_letter(side));
		pen_text(&pen, style, lines->pdata[i]);
	}
}

static char *title_of(const struct block_state *state)
{
	const int32_t *pos = state->reading ? state->reading->pos : state->pos;
	const char *dimension = text_short_id(state->dimension);

	if (pos[1] == BLOCK_ON_TOP)
		return g_strdup_printf("The top block at x %d, z %d in %s", pos[0], pos[2],
				       dimension);
	return g_strdup_printf("Block %d %d %d in %s", pos[0], pos[1], pos[2], dimension);
}

static void block_draw(struct view *view, struct area body, struct pen *status)
{
	struct block_state *state = view->state;
	const struct block_reading *reading = state->reading;
	const struct tree *tree = tree_of(view);
	g_autofree char *title = title_of(state);
	bool both = tree && tree->roots[A] && tree->roots[B];

	area_rule(&body, title);
	for (int side = A; reading && side <= B && reading->forks[side]; side++)
		draw_side(reading, side, &body);
	if (!tree) {
		view_draw_rows(view, body, state->error ? state->error : "");
		return;
	}
	state->columns = tree_columns_for(body.width, tree->roots[A], tree->roots[B]);
	area_rule(&body, both ? "Contents, A beside B" : "Contents");
	view_draw_rows(view, body, "No block entity.");
	if (view_row(view) == NO_ROW)
		return;
	if (both)
		pen_end(status, tree->differences ? CHANGED : QUIET, " %zu %s in the contents ",
			tree->differences,
			text_plural(tree->differences, "difference", "differences"));
	tree_row_draw_path(tree, view_row(view), status);
}

static bool block_act(struct view *view, enum action action)
{
	return tree_act(tree_of(view), view, action);
}

static char *block_path(const struct view *view, size_t row)
{
	return g_strdup(tree_row(tree_of(view), row)->path);
}

static const enum action *block_hints(const struct view *view)
{
	static const enum action with_contents[] = {ACTION_OPEN,       ACTION_NEXT_DIFFERENCE,
						    ACTION_UNFOLD_ALL, ACTION_COPY,
						    ACTION_SEARCH,     ACTION_NONE};
	static const enum action without[] = {ACTION_OPEN_BLOCK, ACTION_NONE};

	return block_row_count(view) ? with_contents : without;
}

static const struct view_ops block_view = {
	.title = "Block",
	.scope = SCOPE_ENTITY,
	.state_size = sizeof(struct block_state),
	.reset = block_reset,
	.clear = block_clear,
	.row_count = block_row_count,
	.row_text = block_row_text,
	.differs = block_differs,
	.draw = block_draw,
	.draw_row = block_draw_row,
	.hints = block_hints,
	.act = block_act,
	.copy = block_path,
	.path = block_path,
};

void block_open(struct app *app, const char *dimension, const int32_t pos[3])
{
	g_autofree char *id = text_full_id(dimension);
	struct block_state *state;
	struct view *view;

	/* One job serves every such overlay, so the new block takes the place of an open one. */
	if (app_view(app)->ops == &block_view)
		app_pop(app);
	view = app_push(app, &block_view);
	state = view->state;
	state->dimension = g_intern_string(id);
	memcpy(state->pos, pos, sizeof(state->pos));
	block_reset(view);
}

/* Reads "X,Z" as the top block there. */
static bool parse_column(const char *text, int32_t pos[3])
{
	g_autofree char *padded = g_strconcat(text, ",0", NULL);

	if (!block_at_parse_pos(padded, pos))
		return false;
	pos[2] = pos[1];
	pos[1] = BLOCK_ON_TOP;
	return true;
}

/* The answer is two or three numbers, and then a dimension if the Map's is not meant. */
static void open_answer(void *owner, const char *answer)
{
	struct app *app = owner;
	g_autofree char *text = g_strstrip(g_strdup(answer));
	char *last_word = strrchr(text, ' ');
	const char *dimension = session_dimension(app->session);
	int32_t pos[3];

	if (last_word && g_ascii_isalpha(last_word[1])) {
		dimension = last_word + 1;
		*last_word = '\0';
	}
	if (block_at_parse_pos(g_strchomp(text), pos) || parse_column(text, pos))
		block_open(app, dimension, pos);
	else if (*text)
		app_say(app, BAD,
			"Give numbers: X,Y,Z, or X,Z for the top block. A dimension may "
			"follow.");
}

static char *block_of_entity(const struct view *view)
{
	struct row_entity entity = view_entity(view, view_row(view));
	enum side side = row_entity_side(entity);
	const struct record *record = session_record(view->session, entity, side);
	const struct fork *fork = session_fork(view->session, side);

	if (!record || !(record->flags & RECORD_HAS_POS))
		return g_strdup("");
	return g_strdup_printf("%.0f,%.0f,%.0f %s", floor(record->pos[0]), floor(record->pos[1]),
			       floor(record->pos[2]),
			       text_short_id(fork_record_dimension(fork, entity.index[side])));
}

static void ask(struct app *app, const char *offered)
{
	prompt_line(app->prompt, "block at X,Y,Z: ", offered, open_answer, app);
}

void block_ask_in(struct app *app, const char *dimension, const int32_t pos[3])
{
	g_autofree char *offered =
		g_strdup_printf("%d,%d,%d %s", pos[0], pos[1], pos[2], text_short_id(dimension));

	ask(app, offered);
}

void block_ask_at(struct app *app, double x, double z)
{
	g_autofree char *offered = g_strdup_printf("%.0f,%.0f", floor(x), floor(z));

	ask(app, offered);
}

void block_ask(struct view *view)
{
	struct app *app = view->app;
	g_autofree char *offered = NULL;

	if (app->browsing || !session_fork(app->session, A)) {
		app_say(app, PLAIN, "Open a save first.");
		return;
	}
	offered = block_of_entity(view);
	ask(app, offered);
}
