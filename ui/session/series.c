#include "ui/session/series.h"

#include <math.h>

#include "run/history.h"

#define AXES 3
#define FRAMES_IN_A_JOB 64

struct series {
	struct jobs *jobs;
	struct uuid uuid;
	bool is_new;
	int64_t step;	  /* of the entry */
	char *path;	  /* the entry's, unless that is Pos or Motion; or NULL */
	int first_choice; /* where the values of the entry's path begin */
	bool path_is_list;
	GArray *samples;
	size_t unread;
	char *problem;
};

/* The data of a job. */
struct series_reading {
	struct run_folder *runs[2];
	struct history *history;
	struct compare_options pairing;
	GArray *places; /* of guint, in `samples` */
	GArray *steps;	/* of int64_t, one for each place */
};

struct series *series_new(struct jobs *jobs, const struct spread_entry *entry)
{
	const char *path = entry->path ? entry->path : "Pos";
	struct series series = {
		.jobs = jobs,
		.uuid = entry->id,
		.is_new = entry->kind == FINDING_NEW,
		.step = entry->step,
		.samples = g_array_new(FALSE, TRUE, sizeof(struct series_sample)),
	};

	if (g_str_equal(path, "Motion") || g_str_has_prefix(path, "Motion[")) {
		series.first_choice = SERIES_MOTION;
	} else if (!g_str_equal(path, "Pos") && !g_str_has_prefix(path, "Pos[")) {
		series.first_choice = SERIES_PATH;
		series.path = g_strdup(path);
	}
	return g_memdup2(&series, sizeof(series));
}

void series_free(struct series *series)
{
	jobs_cancel_owned(series->jobs, series);
	g_array_unref(series->samples);
	g_free(series->path);
	g_free(series->problem);
	g_free(series);
}

static struct series_sample *sample_at(const struct series *series, size_t place)
{
	return &g_array_index(series->samples, struct series_sample, place);
}

/* A frame that cannot be read is a gap in the plot; the verdict tells of it. */
static bool reading_work(void *data, struct task *task, GError **error)
{
	struct series_reading *reading = data;

	for (guint i = 0; i < reading->steps->len; i++) {
		int64_t step = g_array_index(reading->steps, int64_t, i);
		g_autoptr(fork_t) a = fork_load(run_find(reading->runs[A], step)->dir, task, NULL);
		g_autoptr(fork_t) b = NULL;

		if (reading->runs[B])
			b = fork_load(run_find(reading->runs[B], step)->dir, task, NULL);
		if (!task_continues(task, error) ||
		    !history_add(reading->history, step, a, b, task, error))
			return false;
	}
	return true;
}

static void take_values(struct series *series, const struct history_sample *from, double *values)
{
	const struct nbt *tag = series->path && from->values ? from->values->pdata[0] : NULL;

	for (int i = 0; i < AXES; i++) {
		const struct record *record = &from->record;

		values[SERIES_POS + i] = record->flags & RECORD_HAS_POS ? record->pos[i] : NAN;
		values[SERIES_MOTION + i] = record->flags & RECORD_HAS_VEL ? record->vel[i] : NAN;
		values[SERIES_PATH + i] = NAN;
		if (nbt_is_sequence(tag) && i < (int)tag->count && nbt_is_number(tag->items[i]))
			values[SERIES_PATH + i] = nbt_number(tag->items[i]);
	}
	if (nbt_is_number(tag))
		values[SERIES_PATH] = nbt_number(tag);
	series->path_is_list |= nbt_is_sequence(tag);
}

static void reading_done(void *owner, void *data, const GError *error)
{
	struct series *series = owner;
	const struct series_reading *reading = data;

	if (error) {
		series->problem = g_strdup(error->message);
		return;
	}
	for (guint i = 0; i < reading->places->len; i++) {
		const struct history_row *row =
			&g_array_index(reading->history->rows, struct history_row, i);
		struct series_sample *sample =
			sample_at(series, g_array_index(reading->places, guint, i));

		sample->step = row->step;
		sample->read = true;
		for (int side = A; side <= B; side++)
			take_values(series, &row->sides[side], sample->values[side]);
	}
	series->unread -= reading->places->len;
}

static void reading_free(void *data)
{
	struct series_reading *reading = data;

	run_unref(reading->runs[A]);
	run_unref(reading->runs[B]);
	history_free(reading->history);
	g_clear_pointer(&reading->pairing.earlier, g_hash_table_unref);
	g_array_unref(reading->places);
	g_array_unref(reading->steps);
	g_free(reading);
}

static const struct job_ops reading_job = {
	.work = reading_work, .done = reading_done, .free = reading_free};

/* The first job takes evenly spaced frames, the last one, and those where the entry begins. */
static void choose_frames(const struct series *series, const struct timeline *timeline,
			  struct series_reading *reading)
{
	guint count = series->samples->len, stride = count / FRAMES_IN_A_JOB + 1;
	size_t own = timeline_place(timeline, series->step);
	bool first = series->unread == count;

	for (guint i = 0; i < count && (first || reading->places->len < FRAMES_IN_A_JOB); i++) {
		bool early = i % stride == 0 || i == own || i + 1 == own || i + 1 == count;
		int64_t step = timeline_step_at(timeline, i);

		if (first ? early : !sample_at(series, i)->read) {
			g_array_append_val(reading->places, i);
			g_array_append_val(reading->steps, step);
		}
	}
}

void series_fetch(struct series *series, const struct timeline *timeline,
		  const struct compare_options *pairing)
{
	struct history_request request = {.uuid = series->uuid,
					  .in_b = series->is_new && timeline->runs[B],
					  .paths = (const char *[]){series->path, NULL}};
	g_autoptr(GError) error = NULL;
	struct series_reading *reading;

	if (series->problem || jobs_running(series->jobs, &reading_job))
		return;
	if (timeline->steps->len < series->samples->len) {
		g_array_set_size(series->samples, 0);
		series->unread = 0;
	}
	series->unread += timeline->steps->len - series->samples->len;
	g_array_set_size(series->samples, timeline->steps->len);
	/* The plot's details wait until the runs have been compared. */
	if (!series->unread || (timeline->reading && series->unread < series->samples->len))
		return;
	reading = g_new0(struct series_reading, 1);
	reading->places = g_array_new(FALSE, FALSE, sizeof(guint));
	reading->steps = g_array_new(FALSE, FALSE, sizeof(int64_t));
	reading->pairing.match_index = pairing->match_index;
	reading->pairing.match_nearest = pairing->match_nearest;
	if (timeline->pairing)
		reading->pairing.earlier = g_hash_table_ref(timeline->pairing);
	request.pairing = &reading->pairing;
	reading->history = history_new(&request, &error);
	if (!reading->history) {
		series->problem = g_strdup(error->message);
		reading_free(reading);
		return;
	}
	for (int side = A; side <= B && timeline->runs[side]; side++)
		reading->runs[side] = run_ref(timeline->runs[side]);
	choose_frames(series, timeline, reading);
	jobs_start(series->jobs, &reading_job, series, reading);
}

const GArray *series_samples(const struct series *series)
{
	return series->samples;
}

bool series_is_complete(const struct series *series)
{
	return series->samples->len && !series->unread;
}

const char *series_problem(const struct series *series)
{
	return series->problem;
}

char *series_value_name(const struct series *series, int value)
{
	const char *const paths[] = {"Pos", "Motion", series->path};

	if (value >= SERIES_PATH && !series->path_is_list)
		return g_strdup(series->path);
	return g_strdup_printf("%s[%d]", paths[value / AXES], value % AXES);
}

/* The ways in which a value can be telling, the best first. */
enum telling {
	DIFFERS_AT_ENTRY,
	DIFFERS_ANYWHERE,
	CHANGES,
	EXISTS,
	TELLING_COUNT
};

/* Returns 0 if a value is not telling in this way. fmin and fmax pass over a NaN. */
static double measure(const struct series *series, int value, enum telling way)
{
	double gap = 0, low = NAN, high = NAN;

	for (guint i = 0; i < series->samples->len; i++) {
		const struct series_sample *sample = sample_at(series, i);
		double a = sample->values[A][value], b = sample->values[B][value];

		if (!sample->read || (way == DIFFERS_AT_ENTRY && sample->step != series->step))
			continue;
		gap = fmax(gap, fabs(a - b));
		low = fmin(low, fmin(a, b));
		high = fmax(high, fmax(a, b));
	}
	if (way == EXISTS)
		return !isnan(low);
	return way == CHANGES ? fmax(high - low, 0) : gap;
}

/* Returns the most telling of `count` values, or -1 if none is telling in this way. */
static int best_of(const struct series *series, int first, int count, enum telling way)
{
	double most = 0;
	int best = -1;

	for (int value = first; value < first + count; value++) {
		double size = measure(series, value, way);

		if (size > most) {
			most = size;
			best = value;
		}
	}
	return best;
}

int series_telling_value(const struct series *series)
{
	int best = best_of(series, series->first_choice, AXES, DIFFERS_AT_ENTRY);

	/* A number that only one side has is still what the entry is about. */
	if (best < 0 && series->path)
		best = best_of(series, SERIES_PATH, AXES, EXISTS);
	for (enum telling way = 0; best < 0 && way < TELLING_COUNT; way++)
		best = best_of(series, 0, SERIES_VALUES, way);
	return best < 0 ? SERIES_POS : best;
}

int series_next_value(const struct series *series, int value)
{
	for (int i = 1; i < SERIES_VALUES; i++)
		if (measure(series, (value + i) % SERIES_VALUES, EXISTS) > 0)
			return (value + i) % SERIES_VALUES;
	return value;
}
