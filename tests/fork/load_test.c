#include <unistd.h>

#include "base/json.h"
#include "fork/source.h"
#include "tests/support/forks.h"

SCRATCH_SUITE(load);

#define ENTITIES "a/entities.jsonl"

static void assert_refused(const char *path, enum error_code code, const char *words)
{
	g_autoptr(GError) error = NULL;

	cr_assert_null(fork_load(path, NULL, &error));
	cr_assert(error_is(error, code), "%s", error->message);
	assert_contains(error->message, words);
}

static char *hash_of_herd(size_t count)
{
	g_autoptr(GString) joined = g_string_new(NULL);
	char *hash;

	for (size_t number = 1; number <= count; number++)
		g_string_append_printf(joined, "%s%s", number > 1 ? ":" : "", TEST_UUID(number));
	hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, joined->str, -1);
	hash[FORK_HASH_LENGTH] = '\0';
	return hash;
}

Test(load, an_empty_fork_is_valid)
{
	g_autoptr(fork_t) fork = NULL;

	forks_write_herd("a", 0);
	fork = forks_load("a");
	cr_assert_str_eq(fork->order_hash, "e3b0c44298fc1c14");
	cr_assert_eq(fork->issue_count, 0);
	cr_assert_eq(fork_find(fork, test_uuid(1)), NO_INDEX);
}

Test(load, many_ranges_merge_in_order)
{
	const size_t count = 9000;
	g_autofree struct test_entity *herd = herd_new(count);
	g_autofree char *hash = hash_of_herd(count);
	g_autoptr(fork_t) fork = NULL;
	struct task task = {0};
	uint32_t vehicle;

	for (size_t i = 3000; i < count; i++)
		herd[i].type = "minecraft:cow";
	herd[8000].vehicle = 5;
	forks_write("a", herd, count);
	forks_edit(ENTITIES, "{\"order\":8500,", "\n{\"order\":8500,");
	forks_edit(ENTITIES, "[8501.5,", "[");
	fork = fork_load("a", &task, NULL);

	cr_assert(task.total > 3 * SOURCE_RANGE_SIZE && task.done == task.total);
	cr_assert_str_eq(fork->order_hash, hash);
	cr_assert_eq(fork->issue_count, 1);
	cr_assert(fork->issues[0].index == 8500 && fork->issues[0].line == 8502);
	cr_assert_str_eq(fork->types[0].name, "minecraft:cow");
	cr_assert_eq(fork->types[0].count, 6000);
	cr_assert_str_eq(fork_vehicle(fork, 8000, &vehicle), TEST_UUID(5));
	cr_assert(vehicle == 4 && fork->records[8000].flags & RECORD_RIDER);
	cr_assert_null(fork_vehicle(fork, 7999, &vehicle));
	for (size_t i = 0; i < count; i++)
		if (fork_find(fork, test_uuid(i + 1)) != i ||
		    !g_str_equal(fork_type(fork, i), herd[i].type))
			cr_assert_fail("record %zu", i);
}

/* Pads the first of three lines to this length, and ends it in CRLF. */
static void write_with_first_line(size_t length)
{
	g_autofree char *text = NULL, *padding = NULL, *end = NULL;

	forks_write_herd("a", 3);
	text = scratch_read(ENTITIES);
	padding = g_strnfill(length - strcspn(text, "\n"), ' ');
	end = g_strconcat(padding, "\r\n", NULL);
	forks_edit(ENTITIES, "\n", end);
}

Test(load, a_line_may_end_anywhere_near_a_range_boundary)
{
	for (size_t ranges = 1; ranges <= 2; ranges++)
		for (int shift = -4; shift <= 1; shift++) {
			g_autoptr(GString) nbt = g_string_new(NULL);
			g_autoptr(fork_t) fork = NULL;

			write_with_first_line(ranges * SOURCE_RANGE_SIZE + shift);
			fork = forks_load("a");
			cr_assert(fork->count == 3 && fork->issue_count == 0);
			cr_assert_eq(fork->records[2].line, 3);
			cr_assert(fork_read_nbt(fork, 1, nbt, NULL));
			cr_assert_str_eq(nbt->str, "{UUID:[I;2,16384,-2147483648,2]}");
		}
}

Test(load, a_line_ends_at_16_mib)
{
	g_autoptr(fork_t) fork = NULL;

	write_with_first_line(JSON_SIZE_LIMIT);
	fork = forks_load("a");
	cr_assert_eq(fork->issue_count, 0);
	write_with_first_line(JSON_SIZE_LIMIT + 1);
	assert_refused("a", ERROR_LIMIT, "line 1: longer than the limit of 16 MiB");
}

Test(load, any_path_into_the_fork_will_do)
{
	static const char *const paths[] = {"a/",	 "a/.",		"a/world/",
					    "a/world/.", "a/meta.json", ENTITIES};

	forks_write_herd("a", 1);
	scratch_write("a/world/level.dat", "");
	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_autoptr(fork_t) fork = forks_load(paths[i]);

		cr_assert_str_eq(fork->name, "a");
	}
}

Test(load, what_is_no_fork_is_named)
{
	forks_write_herd("a", 1);
	scratch_write("notes.txt", "");
	assert_refused("nowhere", ERROR_INPUT, "nowhere");
	assert_refused("notes.txt", ERROR_INPUT, "notes.txt: not a fork");
	cr_assert_eq(unlink(ENTITIES), 0);
	assert_refused("a", ERROR_INPUT, ENTITIES);
	cr_assert_eq(mkfifo(ENTITIES, 0600), 0);
	assert_refused("a", ERROR_INPUT, "entities.jsonl: not a regular file");
	cr_assert(unlink(ENTITIES) == 0 && mkdir(ENTITIES, 0700) == 0);
	assert_refused("a", ERROR_INPUT, "entities.jsonl: not a regular file");
	cr_assert(unlink("a/meta.json") == 0 && mkfifo("a/meta.json", 0600) == 0);
	assert_refused("a", ERROR_INPUT, "meta.json: not a regular file");
}

Test(load, it_can_be_cancelled)
{
	struct task task = {.cancelled = true};
	g_autoptr(GError) error = NULL;

	forks_write_herd("a", 1);
	cr_assert_null(fork_load("a", &task, &error));
	cr_assert(error_is(error, ERROR_CANCELLED));
}

Test(load, rewritten_nbt_is_never_returned)
{
	g_autoptr(GString) nbt = g_string_new(NULL);
	g_autoptr(GError) edited = NULL, shrunk = NULL;
	g_autoptr(fork_t) fork = NULL;

	forks_write_herd("a", 2);
	fork = forks_load("a");
	cr_assert(fork_unchanged(fork, NULL));
	forks_edit(ENTITIES, "[I;1,", "[I;7,");
	cr_assert_not(fork_read_nbt(fork, 0, nbt, &edited));
	cr_assert(fork_read_nbt(fork, 1, nbt, NULL));
	scratch_write(ENTITIES, "");
	cr_assert_not(fork_read_nbt(fork, 1, nbt, &shrunk));
	cr_assert(error_is(edited, ERROR_CHANGED) && error_is(shrunk, ERROR_CHANGED));
	cr_assert_not(fork_unchanged(fork, NULL));
}

Test(load, a_nul_does_not_end_the_nbt)
{
	g_autoptr(GString) nbt = g_string_new(NULL);
	g_autoptr(fork_t) fork = NULL;

	forks_write_herd("a", 1);
	forks_edit(ENTITIES, "\"nbt\":", "\"nbt\":\"a\\u0000:b\",\"x\":");
	fork = forks_load("a");
	cr_assert(fork_read_nbt(fork, 0, nbt, NULL));
	cr_assert(nbt->len == 4 && memcmp(nbt->str, "a\0:b", 4) == 0);
}

Test(load, surrogate_escapes_stay_distinct)
{
	static const struct {
		const char *written, *read;
	} cases[] = {
		{"\\ud800", "\xed\xa0\x80"},
		{"\\uD801", "\xed\xa0\x81"},
		{"\\udc00\\ud800\\n", "\xed\xb0\x80\xed\xa0\x80\n"},
		{"\\\\ud800\\\\\\ud800", "\\ud800\\\xed\xa0\x80"},
		{"\\ud836\\udc00", "\U0001d800"},
		{"\\ud800\\ud836\\udc00", "\xed\xa0\x80\U0001d800"},
		{"\\ufffd", "\ufffd"},
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *line = g_strdup_printf("{\"uuid\":\"%s\",\"nbt\":\"%s\"}",
							cases[i].written, cases[i].written);
		g_autoptr(GString) nbt = g_string_new(NULL);
		g_autoptr(fork_t) fork = NULL;

		forks_write_herd("a", 1);
		scratch_write(ENTITIES, line);
		fork = forks_load("a");
		cr_assert(fork_read_nbt(fork, 0, nbt, NULL));
		cr_assert_str_eq(nbt->str, cases[i].read);
		cr_assert_str_eq(FORK_UUID(fork, 0), cases[i].read);
	}
}

Test(load, a_line_that_needs_json_c_is_read_again_and_checked)
{
	g_autoptr(GString) nbt = g_string_new(NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(fork_t) fork = NULL;

	forks_write_herd("a", 1);
	forks_edit(ENTITIES, "\"nbt\":", "\"\\u006ebt\":");
	fork = forks_load("a");
	cr_assert(fork->records[0].flags & RECORD_ODD_LINE);
	cr_assert(fork_read_nbt(fork, 0, nbt, NULL));
	cr_assert_str_eq(nbt->str, "{UUID:[I;1,16384,-2147483648,1]}");
	forks_edit(ENTITIES, "[I;1,", "[I;7,");
	cr_assert_not(fork_read_nbt(fork, 0, nbt, &error));
	cr_assert(error_is(error, ERROR_CHANGED));
}

Test(load, types_that_look_alike_are_counted_apart)
{
	static const char *const types[] = {"pig", "pig", "hog", "Pig", "Pig", "hog", "pig"};
	const size_t count = G_N_ELEMENTS(types);
	g_autofree struct test_entity *herd = herd_new(count);
	g_autoptr(fork_t) fork = NULL;

	for (size_t i = 0; i < count; i++)
		herd[i].type = types[i];
	forks_write("a", herd, count);
	fork = forks_load("a");
	for (size_t i = 0; i < count; i++)
		cr_assert_str_eq(fork_type(fork, i), types[i]);
	cr_assert(fork->type_count == 3 && fork->types[0].count == 3);
	cr_assert_eq(fork->issue_count, 2);
}
