#include "ui/session/block_diff.h"

#include "base/text.h"
#include "ui/app.h"

struct keeper {
	struct terrain *terrain;
	uint32_t chunk;
};

static void terrain_clear(void *data)
{
	struct terrain *terrain = data;

	block_comparison_unref(terrain->blocks);
	g_clear_pointer(&terrain->comparison, comparison_unref);
	g_free(terrain->problem);
	g_array_unref(terrain->changes);
	g_string_chunk_free(terrain->strings);
	g_free(terrain->paths[A]);
	g_free(terrain->paths[B]);
}

static void terrain_unref(void *terrain)
{
	g_atomic_rc_box_release_full(terrain, terrain_clear);
}

static const char *keep_text(struct terrain *terrain, const char *text)
{
	return text ? g_string_chunk_insert_const(terrain->strings, text) : NULL;
}

static void keep_change(const struct block_change *change, void *data)
{
	const struct keeper *keeper = data;
	struct terrain *terrain = keeper->terrain;
	struct terrain_change kept = {*change, keeper->chunk};

	if (terrain->changes->len == TERRAIN_CHANGE_LIMIT)
		return;
	kept.change.block_entity = keep_text(terrain, change->block_entity);
	kept.change.path = keep_text(terrain, change->path);
	kept.change.a = keep_text(terrain, change->a);
	kept.change.b = keep_text(terrain, change->b);
	g_array_append_val(terrain->changes, kept);
}

static bool terrain_work(void *data, struct task *task, GError **error)
{
	struct terrain *terrain = data;
	g_autoptr(block_comparison_t) blocks = compare_blocks(terrain->paths[A], terrain->paths[B],
							      &terrain->options, task, error);
	g_autoptr(block_reader_t) reader = blocks ? block_reader_new(blocks) : NULL;
	struct keeper keeper = {terrain, 0};

	if (!blocks)
		return false;
	for (; keeper.chunk < blocks->changed_count && terrain->changes->len < TERRAIN_CHANGE_LIMIT;
	     keeper.chunk++)
		if (!task_continues(task, error) ||
		    !block_reader_read(reader, &blocks->changed[keeper.chunk], keep_change, &keeper,
				       error))
			return false;
	terrain->blocks = g_steal_pointer(&blocks);
	return true;
}

/*
 * The scope of the command line, except that the blocks of two forks are compared unasked, since
 * that holds nothing up here.
 */
static struct diff_scope scope_of(const struct app *app)
{
	const struct fork *a = app->forks[A], *b = app->forks[B];
	bool two_saves = b && a->is_save && b->is_save;
	const struct diff_options options = {
		.compare = b ? app->comparison->options : app->options.restore.check.compare,
		.dimension = app->options.dimension,
		.blocks = two_saves ? app->options.blocks : b && a->has_world && b->has_world,
		.no_blocks = app->options.no_blocks,
	};

	return diff_scope_of(&options, two_saves);
}

void terrain_judge(struct app *app)
{
	struct diff_scope scope = scope_of(app);

	g_clear_pointer(&app->verdict, diff_verdict_free);
	if (app->comparison)
		app->verdict = diff_verdict_new(&scope, app->comparison, terrain_blocks(app));
}

static void make_stale(struct view *view)
{
	view->stale |= view->ops->scope == SCOPE_BLOCKS;
}

static void terrain_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;

	g_clear_pointer(&app->terrain, terrain_unref);
	app->terrain = g_atomic_rc_box_acquire(data);
	app->terrain->problem = error ? g_strdup(error->message) : NULL;
	terrain_judge(app);
	app_each_view(app, make_stale);
}

static const struct job_ops terrain_job = {.label = "Reading blocks",
					   .work = terrain_work,
					   .done = terrain_done,
					   .free = terrain_unref};

void terrain_start(struct app *app, bool count_all)
{
	struct diff_scope scope = scope_of(app);
	struct terrain terrain = {
		.changes = g_array_new(FALSE, FALSE, sizeof(struct terrain_change)),
		.strings = g_string_chunk_new(4096),
		.paths = {g_strdup(app->forks[A]->dir),
			  app->forks[B] ? g_strdup(app->forks[B]->dir) : NULL},
		.comparison = app->comparison ? comparison_ref(app->comparison) : NULL,
		.options = diff_scope_blocks(&scope),
	};

	terrain.options.count_all = count_all;
	jobs_start(app->jobs, &terrain_job, app, g_atomic_rc_box_dup(sizeof(terrain), &terrain));
}

struct block_comparison *terrain_blocks(const struct app *app)
{
	return app->terrain ? app->terrain->blocks : NULL;
}

bool terrain_running(const struct app *app)
{
	return jobs_running(app->jobs, &terrain_job);
}

void terrain_forget(struct app *app)
{
	jobs_cancel(app->jobs, &terrain_job);
	g_clear_pointer(&app->terrain, terrain_unref);
}

unsigned result_style(enum diff_result result)
{
	static const unsigned styles[] = {[DIFF_IDENTICAL] = GOOD,
					  [DIFF_UNDECIDED] = PLAIN,
					  [DIFF_INCOMPLETE] = BAD,
					  [DIFF_DIFFERENT] = CHANGED,
					  [DIFF_INVALID] = BAD};

	return styles[result];
}

char *chunk_describe(const struct changed_chunk *chunk)
{
	const struct chunk_tally *tally = &chunk->tally;

	if (!chunk->in[A] || !chunk->in[B])
		return g_strdup(chunk->in[A] ? "only in A" : "only in B");
	return g_strdup_printf("%u %s, %u block %s", tally->blocks,
			       text_plural(tally->blocks, "block", "blocks"), tally->block_entities,
			       text_plural(tally->block_entities, "entity", "entities"));
}
