#include "ui/session/descriptions.h"

#include "base/text.h"

/* Past this many, all are forgotten, and those on the screen are read again. */
#define MOST_KEPT 8192

struct description {
	const struct finding *finding; /* NULL if only the title of a record is wanted */
	const struct fork *fork;
	uint32_t index;
	struct finding_details *details;
	char *title;
};

struct descriptions {
	struct jobs *jobs;
	const struct session *session;
	GHashTable *known; /* from the address of a finding or a record to its description */
	GPtrArray *wanted; /* of struct description, not yet read */
};

/* The references keep alive what `wanted` points into. */
struct reading {
	struct fork *forks[2];
	struct comparison *comparison;
	GPtrArray *wanted;
};

static void description_free(void *data)
{
	struct description *description = data;

	finding_details_free(description->details);
	g_free(description->title);
	g_free(description);
}

static void *key_of(const struct description *description)
{
	if (description->finding)
		return (void *)description->finding;
	return (void *)&description->fork->records[description->index];
}

struct descriptions *descriptions_new(struct jobs *jobs, const struct session *session)
{
	struct descriptions descriptions = {
		.jobs = jobs,
		.session = session,
		.known = g_hash_table_new_full(NULL, NULL, NULL, description_free),
		.wanted = g_ptr_array_new_with_free_func(description_free)};

	return g_memdup2(&descriptions, sizeof(descriptions));
}

void descriptions_free(struct descriptions *descriptions)
{
	jobs_cancel_owned(descriptions->jobs, descriptions);
	g_hash_table_unref(descriptions->known);
	g_ptr_array_unref(descriptions->wanted);
	g_free(descriptions);
}

static const struct description *look_up(struct descriptions *descriptions,
					 struct description wanted)
{
	const struct description *known = g_hash_table_lookup(descriptions->known, key_of(&wanted));

	for (guint i = 0; !known && i < descriptions->wanted->len; i++)
		if (key_of(descriptions->wanted->pdata[i]) == key_of(&wanted))
			return NULL;
	if (!known)
		g_ptr_array_add(descriptions->wanted, g_memdup2(&wanted, sizeof(wanted)));
	return known;
}

const struct finding_details *descriptions_finding(struct descriptions *descriptions,
						   const struct finding *finding)
{
	const struct description *known =
		look_up(descriptions, (struct description){.finding = finding});

	return known ? known->details : NULL;
}

const char *descriptions_title(struct descriptions *descriptions, enum side side, uint32_t index)
{
	const struct fork *fork = session_fork(descriptions->session, side);
	const struct description *known =
		look_up(descriptions, (struct description){.fork = fork, .index = index});

	return known ? known->title : text_short_id(fork_type(fork, index));
}

/* A finding whose file has changed stays without details; the status line tells of the change. */
static bool reading_work(void *data, struct task *task, GError **error)
{
	struct reading *reading = data;

	for (guint i = 0; i < reading->wanted->len; i++) {
		struct description *each = reading->wanted->pdata[i];

		if (!task_continues(task, error))
			return false;
		if (each->finding)
			each->details = finding_read(reading->comparison, each->finding, NULL);
		else
			each->title = record_title(each->fork, each->index);
	}
	return true;
}

static void reading_done(void *owner, void *data, const GError *error)
{
	struct descriptions *descriptions = owner;
	struct reading *reading = data;

	if (g_hash_table_size(descriptions->known) > MOST_KEPT)
		g_hash_table_remove_all(descriptions->known);
	while (!error && reading->wanted->len) {
		struct description *each = g_ptr_array_steal_index_fast(reading->wanted, 0);

		g_hash_table_insert(descriptions->known, key_of(each), each);
	}
}

static void reading_free(void *data)
{
	struct reading *reading = data;

	g_ptr_array_unref(reading->wanted);
	g_clear_pointer(&reading->comparison, comparison_unref);
	for (int side = A; side <= B; side++)
		g_clear_pointer(&reading->forks[side], fork_unref);
	g_free(reading);
}

static const struct job_ops reading_job = {
	.work = reading_work, .done = reading_done, .free = reading_free};

void descriptions_fetch(struct descriptions *descriptions)
{
	const struct session *session = descriptions->session;
	struct reading *reading;

	/* The end of a running job leads to a draw, which asks again for what is in sight then. */
	if (!descriptions->wanted->len || jobs_running(descriptions->jobs, &reading_job)) {
		g_ptr_array_set_size(descriptions->wanted, 0);
		return;
	}
	reading = g_new0(struct reading, 1);
	reading->wanted = descriptions->wanted;
	descriptions->wanted = g_ptr_array_new_with_free_func(description_free);
	if (session_comparison(session))
		reading->comparison = comparison_ref(session_comparison(session));
	for (int side = A; side <= B && session_fork(session, side); side++)
		reading->forks[side] = fork_ref(session_fork(session, side));
	jobs_start(descriptions->jobs, &reading_job, descriptions, reading);
}
