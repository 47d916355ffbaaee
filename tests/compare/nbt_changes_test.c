#include "compare/changes.h"
#include "tests/support/forks.h"

SCRATCH_SUITE(nbt_changes);

static struct comparison *compare_with(struct compare_options options)
{
	g_autoptr(fork_t) a = forks_load("a");
	g_autoptr(fork_t) b = forks_load("b");
	struct comparison *comparison = compare_forks(a, b, &options, NULL, NULL);

	cr_assert(comparison);
	return comparison;
}

static bool identical_with(struct compare_options options)
{
	g_autoptr(comparison_t) comparison = compare_with(options);

	return comparison->identical;
}

static bool identical_without(const char *path)
{
	return identical_with((struct compare_options){.ignore = (char *[]){(char *)path, NULL}});
}

static void write_pig(const char *dir, double y, const char *tags)
{
	forks_write(dir, &(struct test_entity){1, "pig", {0, y, 0}, .tags = tags}, 1);
}

Test(nbt_changes, a_rare_change_comes_first)
{
	enum {
		COUNT = 1500
	};
	g_autofree struct test_entity *herd = herd_new(COUNT);
	g_autoptr(comparison_t) comparison = NULL;
	g_autoptr(GArray) changes = NULL;

	for (size_t i = 0; i < COUNT; i++)
		herd[i].tags = "Pos:[0d,0d,0d],\"z[1]\":[{n:1}]";
	forks_write("a", herd, COUNT);
	for (size_t i = 0; i < COUNT; i++)
		herd[i].tags = "Pos:[1d,1d,0d],\"z[1]\":[{n:1}]";
	herd[700].tags = "Pos:[1d,1d,1d],\"z[1]\":[{n:1}]";
	herd[1400].tags = "Pos:[1d,0d,0d],\"z[1]\":[{}]";
	forks_write("b", herd, COUNT);
	comparison = compare_with((struct compare_options){0});
	cr_assert(comparison->nbt_count == COUNT && comparison->changed_count == COUNT);
	cr_assert(comparison->nbt[0].a == 1400 && comparison->nbt[1].a == 700);
	cr_assert_str_eq(comparison->nbt[0].path, "\"z[1]\"[].n");
	cr_assert(comparison->path_count == 2 && comparison->paths[0].entities == COUNT);
	cr_assert_str_eq(comparison->paths[0].path, "Pos[]");
	changes = changes_read(comparison, 1400, NULL);
	cr_assert_eq(changes->len, 2);
	cr_assert_str_eq(g_array_index(changes, struct nbt_change, 0).a, "1");
	cr_assert_null(g_array_index(changes, struct nbt_change, 0).b);
}

Test(nbt_changes, ignoring_pos_covers_the_record_too)
{
	write_pig("a", 1, "Pos:[0d,1d,0d]");
	write_pig("b", 1.5, "Pos:[0d,1.5d,0d]");
	cr_assert(identical_without("Pos") && identical_without("Pos[1]"));
	cr_assert(!identical_without("Pos[0]") && !identical_without("Motion"));
	cr_assert(identical_with((struct compare_options){.tolerance = 0.5}));
	cr_assert_not(identical_with((struct compare_options){.tolerance = 0.4}));
	cr_assert_not(identical_with((struct compare_options){.no_nbt = true}));
}

Test(nbt_changes, an_ignored_path_reaches_passengers)
{
	write_pig("a", 0, "Passengers:[{Passengers:[{id:a,Air:1}]}]");
	write_pig("b", 0, "Passengers:[{Passengers:[{id:a,Air:2}]}]");
	cr_assert(identical_without("Air") && identical_without("{id:a}.Air"));
	cr_assert_not(identical_without("{id:b}.Air"));
}

Test(nbt_changes, malformed_text_cannot_be_ignored)
{
	g_autoptr(comparison_t) comparison = NULL;

	write_pig("a", 0, "Air:1");
	write_pig("b", 0, "Air:1,,");
	comparison =
		compare_with((struct compare_options){.ignore = (char *[]){(char *)"*", NULL}});
	cr_assert(!comparison->identical && comparison->fault_count == 1);
	cr_assert(comparison->faults[0].in_b);
	assert_contains(comparison->faults[0].message, "column");
	write_pig("b", 0, "Air:1");
	forks_edit("b/entities.jsonl", "Air:1}", "Air:1}\\u0000more");
	cr_assert_not(identical_without("*"));
}

Test(nbt_changes, by_index_no_uuid_counts)
{
	struct test_entity herd[] = {
		{1, "boat", .tags = "leash:{UUID:[I;2,16384,-2147483648,2]}"},
		{2, "pig", .vehicle = 1},
		{11, "boat", .tags = "leash:{UUID:[I;12,16384,-2147483648,12]}"},
		{12, "pig", .vehicle = 11},
	};
	struct compare_options by_index = {.match_index = true};

	forks_write("a", herd, 2);
	forks_write("b", herd + 2, 2);
	cr_assert(identical_with(by_index) && !identical_with((struct compare_options){0}));
	herd[2].tags = "leash:{UUID:[I;11,16384,-2147483648,11]}";
	forks_write("b", herd + 2, 2);
	cr_assert_not(identical_with(by_index));
}

Test(nbt_changes, no_verdict_once_cancelled_or_changed)
{
	g_autoptr(fork_t) a = NULL;
	g_autoptr(fork_t) b = NULL;
	g_autoptr(GError) error = NULL;

	write_pig("a", 0, "Air:1");
	write_pig("b", 0, "Air:2");
	a = forks_load("a");
	b = forks_load("b");
	cr_assert_null(compare_forks(a, b, NULL, &(struct task){.cancelled = true}, NULL));
	forks_edit("b/entities.jsonl", "Air:2", "Air:1");
	cr_assert_null(compare_forks(a, b, NULL, NULL, &error));
	cr_assert(error_is(error, ERROR_CHANGED));
}

Test(nbt_changes, a_filter_sees_members_that_did_not_change)
{
	write_pig("a", 0, "Age:1,Air:1");
	write_pig("b", 0, "Air:2,Age:1");
	cr_assert(identical_without("{Age:1}.Air"));
	cr_assert_not(identical_without("{Age:2}.Air"));
}

Test(nbt_changes, keyed_lists_pair_by_key_in_passengers_too)
{
	g_autofree struct test_entity *herd = herd_new(2);
	char *ignore[] = {(char[]){"Items[{Slot:0b}]"}, NULL};
	g_autoptr(fork_t) a = NULL, b = NULL;
	g_autoptr(comparison_t) comparison = NULL;

	herd[1].vehicle = 1;
	herd[1].tags = "Tags:[a,b],Items:[{Slot:0b},{Slot:1b}]";
	forks_write("a", herd, 2);
	herd[1].tags = "Tags:[b,a],Items:[{Slot:5b},{Slot:1b}]";
	forks_write("b", herd, 2);
	a = forks_load("a");
	b = forks_load("b");
	comparison = compare_forks(a, b, &(struct compare_options){.ignore = ignore}, NULL, NULL);
	cr_assert(comparison->nbt_count == 2 && comparison->path_count == 2);
	cr_assert(comparison->nbt[0].changes == 1 && comparison->nbt[1].changes == 1);
	cr_assert_str_eq(comparison->paths[0].path, "Items[]");
	cr_assert_str_eq(comparison->paths[1].path, "Passengers[].Items[]");
}
