#include "restore/check.h"

#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "base/text.h"
#include "bridge/capture.h"
#include "bridge/paths.h"
#include "bridge/snapshot.h"
#include "fork/subset.h"
#include "restore/record_notes.h"

#define AUTOMATIC_NAME "forkverify-"

/* Whether the file, past any symbolic links, lies in a folder of that name. */
static bool lies_in(const struct fork *fork, const char *file, const char *name)
{
	g_autofree char *path = g_build_filename(fork->dir, file, NULL);
	g_autofree char *real = realpath(path, NULL);
	g_autofree char *folder = g_path_get_dirname(real ? real : path);
	g_autofree char *folder_name = g_path_get_basename(folder);

	return g_ascii_strcasecmp(name, folder_name) == 0;
}

/* Case is ignored, as the game's machine may ignore it. */
static bool is_own_name(const struct fork *fork, const char *name)
{
	return g_ascii_strcasecmp(name, fork->name) == 0 || lies_in(fork, FORK_META_FILE, name) ||
	       lies_in(fork, FORK_ENTITIES_FILE, name);
}

char *live_name(const struct fork *fork, struct bridge *bridge, const char *wanted,
		struct task *task, GError **error)
{
	g_autofree char *taken = NULL;

	if (!wanted) {
		g_autoptr(GDateTime) now = g_date_time_new_now_utc();

		return g_date_time_format(now, AUTOMATIC_NAME "%Y%m%d-%H%M%S-%f");
	}
	if (!bridge_name_is_valid(wanted)) {
		fail(error, ERROR_INPUT,
		     "--name takes a letter and then up to 63 letters, digits, '_' or '-', not "
		     "'%s'",
		     wanted);
		return NULL;
	}
	if (!is_own_name(fork, wanted) ||
	    snapshot_name_is_free(bridge, wanted, &taken, task, error))
		return g_strdup(wanted);
	if (taken)
		fail(error, ERROR_INPUT,
		     "'%s' is the fork's own name among the bridge's snapshots, and a "
		     "new snapshot would overwrite it; choose another --name",
		     wanted);
	return NULL;
}

struct fork *live_snapshot(const struct fork *fork, struct bridge *bridge, const char *name,
			   double radius, bool *radius_dropped, struct task *task, GError **error)
{
	g_autofree char *dimension = text_full_id(fork_dimension(fork));
	struct capture_request request = {
		.snapshot = {.name = name, .dimension = dimension, .radius = radius},
		.on_bridge = !g_str_has_prefix(name, AUTOMATIC_NAME),
		.spare = fork->dir};
	struct snapshot_ack ack = {0};
	g_autoptr(fork_t) live = NULL;

	if (!text_is_resource_id(dimension, strlen(dimension))) {
		fail(error, ERROR_INPUT, "%s: the dimension '%s' is not a resource id", fork->dir,
		     fork_dimension(fork));
		return NULL;
	}
	live = capture_fork(bridge, &request, &ack, task, error);
	if (live && path_same_file(live->dir, fork->dir)) {
		fail(error, ERROR_INPUT,
		     "the snapshot's folder %s is the fork itself, so it proves nothing",
		     live->dir);
		g_clear_pointer(&live, fork_unref);
	}
	if (radius_dropped)
		*radius_dropped = ack.radius_dropped;
	snapshot_ack_clear(&ack);
	return g_steal_pointer(&live);
}

bool check_rides_as_recorded(const struct fork *fork, size_t index, const struct fork *live)
{
	uint32_t found = fork_find(live, fork->records[index].uuid), unused;
	const char *recorded, *now;

	if (found == NO_INDEX)
		return false;
	recorded = fork_vehicle(fork, index, &unused);
	now = fork_vehicle(live, found, &unused);
	if (recorded && now)
		return g_ascii_strcasecmp(recorded, now) == 0;
	/* A record can be marked as a rider and not name its vehicle. */
	return (recorded || fork->records[index].flags & RECORD_RIDER) ==
	       (now || live->records[found].flags & RECORD_RIDER);
}

/* A rider is ticked right after its vehicle, so who rides what is part of the order. */
static bool riders_match(const struct comparison *comparison, GPtrArray *notes)
{
	const struct fork *fork = comparison->a, *live = comparison->b;
	struct record_notes list = {.lines = notes};
	uint32_t unused;

	for (size_t i = 0; i < fork->count; i++)
		if (comparison->in_b[i] != NO_INDEX && !check_rides_as_recorded(fork, i, live))
			record_notes_add(
				&list, fork, i, "it rides %s in the fork, but %s in the world",
				fork_vehicle(fork, i, &unused) ?: "nothing",
				fork_vehicle(live, comparison->in_b[i], &unused) ?: "nothing");
	record_notes_close(&list, "entities that ride something else");
	return !list.count;
}

const char *check_result(const struct check *check)
{
	if (check->selection)
		return check->match ? "MATCH" CHOSEN_SUFFIX : "MISMATCH" CHOSEN_SUFFIX;
	return check->match ? "MATCH" : "MISMATCH";
}

static struct check *judge(struct fork *fork, struct fork *live,
			   const struct check_options *options, struct task *task, GError **error)
{
	struct compare_options by_uuid = options->compare;
	g_autofree char *caveat = fork_caveat(fork);
	struct comparison *comparison;
	struct check *check;

	by_uuid.match_index = by_uuid.match_nearest = false;
	by_uuid.select = NULL;
	comparison = compare_forks(fork, live, &by_uuid, task, error);
	if (!comparison)
		return NULL;
	check = g_new0(struct check, 1);
	check->comparison = comparison;
	check->notes = g_ptr_array_new_with_free_func(g_free);
	check->full = options->full;
	check->selection = options->chosen ? chosen_describe(options->chosen) : NULL;
	check->same_vehicles = riders_match(comparison, check->notes);
	check->match = check->same_vehicles && !fork->issue_count && !live->issue_count &&
		       strcmp(fork->order_hash, live->order_hash) == 0 &&
		       comparison->first_divergence == NO_INDEX && comparison->same_counts &&
		       !comparison->retyped_count && !(options->full && comparison->changed_count);
	if (fork->whole && comparison->first_divergence < fork->count)
		g_ptr_array_add(
			check->notes,
			g_strdup_printf("the order first differs at place %u of the selection, "
					"which is index %u of the fork",
					comparison->first_divergence,
					fork_whole_index(fork, comparison->first_divergence)));
	if (caveat)
		g_ptr_array_add(check->notes, g_strdup_printf("the fork was imported: %s", caveat));
	if (fork->issue_count)
		g_ptr_array_add(check->notes,
				g_strdup_printf("the fork has %zu %s, so it cannot match",
						fork->issue_count,
						text_plural(fork->issue_count, "issue", "issues")));
	return check;
}

struct check *check_against(struct fork *fork, struct fork *live,
			    const struct check_options *options, struct task *task, GError **error)
{
	const struct chosen *chosen = options->chosen;
	g_autofree bool *in_world = NULL;
	g_autoptr(fork_t) fork_part = NULL, live_part = NULL;

	if (!chosen)
		return judge(fork, live, options, task, error);
	in_world = chosen_in_world(chosen, live, task, error);
	if (!in_world)
		return NULL;
	fork_part = subset_new(fork, chosen->flags, chosen->text);
	live_part = subset_new(live, in_world, chosen->text);
	return judge(fork_part, live_part, options, task, error);
}

/* A daemon that refuses this call is not the sandbox, which always answers it. */
static bool ask_if_sandbox(struct bridge *bridge, bool *sandbox, struct task *task, GError **error)
{
	struct bridge_state state = {0};
	g_autoptr(GError) problem = NULL;

	*sandbox = bridge_state(bridge, &state, task, &problem) && state.sandbox;
	bridge_state_clear(&state);
	if (!problem || error_is(problem, ERROR_REFUSED))
		return true;
	g_propagate_error(error, g_steal_pointer(&problem));
	return false;
}

struct check *check_run(struct fork *fork, struct bridge *bridge,
			const struct check_options *options, struct task *task, GError **error)
{
	double radius = MAX(options->has_radius ? options->radius : fork->meta.radius, 0);
	g_autofree char *name = live_name(fork, bridge, options->name, task, error);
	g_autoptr(fork_t) live = NULL;
	struct check *check;
	bool dropped = false, sandbox;

	if (!name || !ask_if_sandbox(bridge, &sandbox, task, error))
		return NULL;
	live = live_snapshot(fork, bridge, name, radius, &dropped, task, error);
	if (!live)
		return NULL;
	check = check_against(fork, live, options, task, error);
	if (check)
		check->rehearsal = sandbox;
	if (check && dropped)
		g_ptr_array_add(
			check->notes,
			g_strdup_printf("the lab cannot measure a radius of %s (it has no "
					"player, or the daemon takes none), so every entity "
					"was compared",
					number_brief(radius).text));
	return check;
}

void check_free(struct check *check)
{
	if (!check)
		return;
	comparison_unref(check->comparison);
	g_ptr_array_unref(check->notes);
	g_free(check->selection);
	g_free(check);
}
