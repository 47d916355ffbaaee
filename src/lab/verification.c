#include "lab/verification.h"

#include <string.h>

#include "base/text.h"

#define SAMPLE_SIZE 10

/* One kind of difference: how many entities have it, and the first few. */
struct group {
	const char *key;
	enum mark mark; /* 0 for the entities with no partner */
	bool of_live;
};

static const struct group groups[] = {
	{.key = "missing"},
	{.key = "unexpected", .of_live = true},
	{.key = "typeMismatches", .mark = MARK_RETYPED},
	{.key = "positionDeltas", .mark = MARK_POSITION},
	{.key = "velocityDeltas", .mark = MARK_VELOCITY},
	{.key = "nbtMismatches", .mark = MARK_NBT},
	{.key = "ridingMismatches", .mark = MARK_RIDING},
};

static size_t add_group(json_object *report, const struct comparison *comparison,
			const struct group *group)
{
	const struct fork *fork = group->of_live ? comparison->b : comparison->a;
	const uint32_t *partners = group->of_live ? comparison->in_a : comparison->in_b;
	json_object *object = json_set_object(report, group->key);
	json_object *sample = json_set_array(object, "sample");
	size_t count = 0;

	for (size_t i = 0; i < fork->count; i++) {
		bool belongs = group->mark ? (comparison->marks[i] & group->mark) != 0
					   : partners[i] == NO_INDEX;

		if (belongs && count++ < SAMPLE_SIZE)
			json_object_array_add(sample, json_object_new_string(FORK_UUID(fork, i)));
	}
	json_set_integer(object, "count", (int64_t)count);
	return count;
}

static json_object *add_aspect(json_object *report, const char *key, bool match)
{
	json_object *aspect = json_set_object(report, key);

	json_set_bool(aspect, "match", match);
	if (!match)
		json_object_array_add(json_get(report, "failures", json_type_array),
				      json_object_new_string(key));
	return aspect;
}

static void add_texts(json_object *report, const char *key, const char *expected,
		      const char *actual)
{
	json_object *aspect = add_aspect(report, key, strcmp(expected, actual) == 0);

	json_set_string(aspect, "expected", expected);
	json_set_string(aspect, "actual", actual);
}

/* Tells whether a group that has members is a reason for the check's failure. */
static bool counts_against(const struct check *check, const struct group *group)
{
	if (group->mark == MARK_RIDING)
		return !check->match;
	return check->full || !group->mark || group->mark == MARK_RETYPED;
}

json_object *verification_new(const struct check *check)
{
	const struct comparison *comparison = check->comparison;
	const struct fork *fork = comparison->a, *live = comparison->b;
	json_object *report = json_object_new_object();
	json_object *failures = json_set_array(report, "failures");
	g_autofree char *dimension = text_full_id(fork_dimension(fork));

	json_set_bool(report, "ok", check->match);
	json_set_bool(report, "strict", check->full);
	json_set_integer(report, "matched", (int64_t)(fork->count - comparison->only_in_a));
	add_texts(report, "dimension", dimension, fork_dimension(live));
	add_texts(report, "orderHash", fork->order_hash, live->order_hash);
	add_aspect(report, "uuidOrder", comparison->first_divergence == NO_INDEX);
	add_aspect(report, "counts", comparison->same_counts);
	for (const struct group *group = groups; group < groups + G_N_ELEMENTS(groups); group++)
		if (add_group(report, comparison, group) && counts_against(check, group))
			json_object_array_add(failures, json_object_new_string(group->key));
	if (fork->issue_count)
		json_object_array_add(failures, json_object_new_string("issues"));
	return report;
}
