#include "ui/session/block_diff.h"

#include "base/text.h"
#include "ui/app.h"

struct collector {
	struct block_diff *block_diff;
	uint32_t chunk;
};

static void block_diff_clear(void *data)
{
	struct block_diff *block_diff = data;

	block_comparison_unref(block_diff->blocks);
	g_clear_pointer(&block_diff->comparison, comparison_unref);
	g_free(block_diff->problem);
	g_array_unref(block_diff->changes);
	g_string_chunk_free(block_diff->strings);
	g_free(block_diff->paths[A]);
	g_free(block_diff->paths[B]);
}

static void block_diff_unref(void *block_diff)
{
	g_atomic_rc_box_release_full(block_diff, block_diff_clear);
}

static const char *keep_text(struct block_diff *block_diff, const char *text)
{
	return text ? g_string_chunk_insert_const(block_diff->strings, text) : NULL;
}

static void keep_change(const struct block_change *change, void *data)
{
	const struct collector *collector = data;
	struct block_diff *block_diff = collector->block_diff;
	struct listed_change kept = {*change, collector->chunk};

	if (block_diff->changes->len == LISTED_CHANGE_LIMIT)
		return;
	kept.change.block_entity = keep_text(block_diff, change->block_entity);
	kept.change.path = keep_text(block_diff, change->path);
	kept.change.a = keep_text(block_diff, change->a);
	kept.change.b = keep_text(block_diff, change->b);
	g_array_append_val(block_diff->changes, kept);
}

static bool block_diff_work(void *data, struct task *task, GError **error)
{
	struct block_diff *block_diff = data;
	g_autoptr(block_comparison_t) blocks = compare_blocks(
		block_diff->paths[A], block_diff->paths[B], &block_diff->options, task, error);
	g_autoptr(block_reader_t) reader = blocks ? block_reader_new(blocks) : NULL;
	struct collector collector = {block_diff, 0};

	if (!blocks)
		return false;
	for (; collector.chunk < blocks->changed_count &&
	       block_diff->changes->len < LISTED_CHANGE_LIMIT;
	     collector.chunk++)
		if (!task_continues(task, error) ||
		    !block_reader_read(reader, &blocks->changed[collector.chunk], keep_change,
				       &collector, error))
			return false;
	block_diff->blocks = g_steal_pointer(&blocks);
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

void block_diff_judge(struct app *app)
{
	struct diff_scope scope = scope_of(app);

	g_clear_pointer(&app->verdict, diff_verdict_free);
	if (app->comparison)
		app->verdict = diff_verdict_new(&scope, app->comparison, session_blocks(app));
}

static void make_stale(struct view *view)
{
	view->stale |= view->ops->scope == SCOPE_BLOCKS;
}

static void block_diff_done(void *owner, void *data, const GError *error)
{
	struct app *app = owner;

	g_clear_pointer(&app->block_diff, block_diff_unref);
	app->block_diff = g_atomic_rc_box_acquire(data);
	app->block_diff->problem = error ? g_strdup(error->message) : NULL;
	block_diff_judge(app);
	app_each_view(app, make_stale);
}

static const struct job_ops block_diff_job = {.label = "Reading blocks",
					      .work = block_diff_work,
					      .done = block_diff_done,
					      .free = block_diff_unref};

void session_read_blocks(struct app *app, bool count_all)
{
	struct diff_scope scope = scope_of(app);
	struct block_diff block_diff = {
		.changes = g_array_new(FALSE, FALSE, sizeof(struct listed_change)),
		.strings = g_string_chunk_new(4096),
		.paths = {g_strdup(app->forks[A]->dir),
			  app->forks[B] ? g_strdup(app->forks[B]->dir) : NULL},
		.comparison = app->comparison ? comparison_ref(app->comparison) : NULL,
		.options = diff_scope_blocks(&scope),
	};

	block_diff.options.count_all = count_all;
	jobs_start(app->jobs, &block_diff_job, app,
		   g_atomic_rc_box_dup(sizeof(block_diff), &block_diff));
}

struct block_comparison *session_blocks(const struct app *app)
{
	return app->block_diff ? app->block_diff->blocks : NULL;
}

bool session_is_reading_blocks(const struct app *app)
{
	return jobs_running(app->jobs, &block_diff_job);
}

void block_diff_forget(struct app *app)
{
	jobs_cancel(app->jobs, &block_diff_job);
	g_clear_pointer(&app->block_diff, block_diff_unref);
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
