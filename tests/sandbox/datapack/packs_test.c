#include "sandbox/datapack/packs.h"

#include <unistd.h>
#include <zip.h>

#include "sandbox/datapack/archive.h"
#include "tests/support/scratch.h"

#define MCMETA "{\"pack\": {\"pack_format\": 107}}"

static struct packs *packs;
static GError *error;

static void leave(void)
{
	g_clear_pointer(&packs, packs_free);
	g_clear_error(&error);
	scratch_leave();
}

TestSuite(packs, .init = scratch_enter, .fini = leave, .timeout = 120);

static void start(const char *version)
{
	g_clear_pointer(&packs, packs_free);
	packs = packs_new(version_find(version, NULL));
}

static void add(const char *folder)
{
	g_autofree char *path = g_build_filename(folder, "pack.mcmeta", NULL);

	if (!packs)
		start(VERSION_DEFAULT);
	if (g_file_test(folder, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_EXISTS))
		scratch_write(path, MCMETA);
	cr_assert(packs_add(packs, folder, NULL, &error), "%s", error->message);
}

static void assert_refused(bool ok, enum error_code code, const char *words)
{
	cr_assert(!ok && error_is(error, code), "%s", error ? error->message : words);
	assert_contains(error->message, words);
	g_clear_error(&error);
}

static void assert_function(const char *id, const char *expected)
{
	const struct function_text *function = packs_function(packs, id, &error);
	g_autoptr(GString) text = g_string_new(NULL);

	cr_assert(function, "%s", error->message);
	for (size_t i = 0; i < function->count; i++)
		g_string_append_printf(text, "%u:%s|", function->lines[i].number,
				       function->lines[i].text);
	cr_assert_str_eq(text->str, expected);
}

static void assert_tag(const char *id, const char *expected)
{
	const GPtrArray *ids = packs_tag(packs, TAGS_FUNCTION, id, &error);
	g_autoptr(GString) text = g_string_new(NULL);

	cr_assert(ids, "%s", error->message);
	for (guint i = 0; i < ids->len; i++)
		g_string_append_printf(text, "%s ", (char *)ids->pdata[i]);
	cr_assert_str_eq(text->str, expected);
}

Test(packs, functions_as_editors_save_them)
{
	scratch_write("a/data/t/function/f.mcfunction",
		      "\xef\xbb\xbf# note\r\n\r\n  say a \\\r\n\t b\\\r\nc \r\n$say $(x)\rsay z");
	scratch_write("a/data/t/function/empty.mcfunction", "");
	scratch_write("a/data/t/function/cut.mcfunction", "say a\nsay \\\n");
	scratch_write("a/data/t/function/latin.mcfunction", "say a\nsay \xe9\n");
	scratch_write("a/data/t/function/huge.mcfunction", "");
	cr_assert_eq(truncate("a/data/t/function/huge.mcfunction", ARCHIVE_FILE_LIMIT + 1), 0);
	add("a");
	assert_function("t:f", "3:say a bc|6:$say $(x)|7:say z|");
	assert_function("t:empty", "");
	assert_refused(packs_function(packs, "t:cut", &error), ERROR_INPUT,
		       "cut.mcfunction: line 2");
	assert_refused(packs_function(packs, "t:latin", &error), ERROR_INPUT, "line 2: not UTF-8");
	assert_refused(packs_function(packs, "t:huge", &error), ERROR_LIMIT, "16 MiB");
}

Test(packs, ids_stay_inside_the_pack)
{
	scratch_write("a/data/t/function/f.mcfunction", "say in");
	scratch_write("a/function/out.mcfunction", "say out");
	add("a");
	assert_refused(packs_function(packs, "t:../../../function/out", &error), ERROR_NOT_FOUND,
		       "unknown");
	assert_refused(packs_function(packs, "..:out", &error), ERROR_NOT_FOUND, "unknown");
}

Test(packs, folders_and_overlays_follow_the_version)
{
	scratch_write("a/pack.mcmeta",
		      "{\"pack\": {\"pack_format\": 26}, \"overlays\": {\"entries\":"
		      "[{\"directory\": \"new\", \"formats\": [88, 200]}]}}");
	scratch_write("a/data/t/functions/f.mcfunction", "plural");
	scratch_write("a/data/t/function/f.mcfunction", "singular");
	scratch_write("a/new/data/t/functions/f.mcfunction", "overlay");
	start("1.20.4");
	add("a");
	assert_function("t:f", "1:plural|");
	start("1.21");
	add("a");
	assert_function("t:f", "1:singular|");
	start("26.2");
	add("a");
	assert_function("t:f", "1:overlay|");
}

Test(packs, formats)
{
	static const struct {
		const char *fields;
		guint warnings;
	} cases[] = {
		{"\"pack_format\": 107.1", 0},
		{"\"pack_format\": 48", 1},
		{"\"pack_format\": 48, \"supported_formats\": [48, 107]", 0},
		{"\"supported_formats\": {\"min_inclusive\": 48, \"max_inclusive\": 57}", 1},
		{"\"min_format\": 88, \"max_format\": 107", 0},
		{"\"min_format\": 88, \"max_format\": [107, 0]", 1},
		{"\"min_format\": [107, 2]", 1},
		{"\"description\": \"\247aHi\"", 0},
	};

	start("26.2");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autofree char *text = g_strdup_printf("{\"pack\": {%s}}", cases[i].fields);
		g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);

		scratch_write("a/pack.mcmeta", text);
		cr_assert(packs_add(packs, "a", warnings, NULL), "%s", text);
		cr_assert_eq(warnings->len, cases[i].warnings, "%s", text);
	}
	scratch_write("a/pack.mcmeta", "{\"pack\": {\"pack_format\": \"x\"}}");
	assert_refused(packs_add(packs, "a", NULL, &error), ERROR_INPUT, "pack_format");
	assert_refused(packs_add(packs, ".", NULL, &error), ERROR_INPUT, "no pack.mcmeta");
	assert_refused(packs_add(packs, "a/pack.mcmeta", NULL, &error), ERROR_INPUT, "zip");
	assert_refused(packs_add(packs, "absent", NULL, &error), ERROR_INPUT, "absent");
}

Test(packs, tags_append_replace_and_nest)
{
	scratch_write("a/data/t/tags/function/all.json", "{\"values\": [\"t:b\", \"#t:inner\"]}");
	scratch_write("a/data/t/tags/function/inner.json", "{\"values\": [\"t:old\"]}");
	scratch_write("a/data/t/tags/function/loop.json", "{\"values\": [\"#t:loop\"]}");
	scratch_write("b/data/t/tags/function/inner.json",
		      "{\"replace\": true, \"values\": [\"t:a\", \"t:b\"]}");
	scratch_write("b/data/t/tags/function/all.json",
		      "{\"values\": [{\"id\": \"t:no\", \"required\": false},"
		      "{\"id\": \"#t:no\", \"required\": false}, {\"id\": \"t:c\"}]}");
	add("a");
	add("b");
	assert_tag("t:all", "t:b t:a t:c ");
	assert_refused(packs_tag(packs, TAGS_FUNCTION, "t:loop", &error), ERROR_INPUT,
		       "loop.json: tag #t:loop includes itself");
	assert_refused(packs_tag(packs, TAGS_ITEM, "t:all", &error), ERROR_NOT_FOUND, "#t:all");
}

static bool tag_holds(const char *tag, const char *id)
{
	const GPtrArray *ids = packs_tag(packs, TAGS_BLOCK, tag, &error);

	cr_assert(ids, "%s", error->message);
	return g_ptr_array_find((GPtrArray *)ids, g_intern_string(id), NULL);
}

Test(packs, tags_merge_with_the_games)
{
	scratch_write("a/data/t/tags/block/wood.json", "{\"values\": [\"#logs\"]}");
	scratch_write("a/data/t/tags/block/typo.json", "{\"values\": [\"stoen\"]}");
	scratch_write("a/data/minecraft/tags/block/oak_logs.json", "{\"values\": [\"stone\"]}");
	scratch_write("a/data/minecraft/tags/block/birch_logs.json",
		      "{\"replace\": true, \"values\": []}");
	add("a");
	cr_assert(tag_holds("t:wood", "minecraft:oak_log"));
	cr_assert(tag_holds("t:wood", "minecraft:stone"));
	cr_assert_not(tag_holds("t:wood", "minecraft:birch_log"));
	assert_refused(packs_tag(packs, TAGS_BLOCK, "t:typo", &error), ERROR_INPUT,
		       "typo.json: unknown block 'stoen'; did you mean 'stone'?");
}

static void zip_text(zip_t *zip, const char *name, const char *text)
{
	cr_assert_geq(zip_file_add(zip, name, zip_source_buffer(zip, text, strlen(text), 0), 0), 0);
}

Test(packs, a_zip_overrides_a_folder)
{
	zip_t *zip = zip_open("b.zip", ZIP_CREATE, NULL);

	zip_text(zip, "pack.mcmeta", MCMETA);
	zip_text(zip, "data/t/function/f.mcfunction", "say zip");
	zip_text(zip, "data/t/advancement/deep/one.json", "{}");
	cr_assert_eq(zip_close(zip), 0);
	scratch_write("a/data/t/function/f.mcfunction", "say folder");
	add("a");
	add("b.zip");
	assert_function("t:f", "1:say zip|");
	cr_assert_str_eq(packs_function(packs, "t:f", NULL)->path,
			 "b.zip/data/t/function/f.mcfunction");
	cr_assert(packs_advancement(packs, "t:deep/one"));
}

Test(packs, a_bad_advancement_is_named)
{
	scratch_write("a/pack.mcmeta", MCMETA);
	scratch_write("a/data/t/advancement/x.json", "{\"requirements\": [[\"no\"]]}");
	start("26.2");
	assert_refused(packs_add(packs, "a", NULL, &error), ERROR_INPUT,
		       "x.json: requirement 'no'");
}

Test(packs, dangling_references)
{
	static const char *const expected[] = {
		"line 2: unknown function t:a",	   "line 2: unknown function tag #t:b",
		"line 5: unknown advancement t:c", "#minecraft:tick: unknown function t:d",
		"x.json: unknown function t:e",
	};
	g_autoptr(GPtrArray) found = NULL;

	scratch_write(
		"a/data/t/function/f.mcfunction",
		"say run function t:no\n"
		"execute as @e[name=\"a run b\"] if function t:a run schedule function #t:b 1\n"
		"$function t:$(name)\nreturn run function t:f\nadvancement grant @s only t:c");
	scratch_write("a/data/minecraft/tags/function/tick.json", "{\"values\": [\"t:d\"]}");
	scratch_write("a/data/t/advancement/x.json",
		      "{\"parent\": \"story/root\", \"rewards\": {\"function\": \"t:e\"}}");
	cr_assert_eq(symlink(".", "a/data/t/function/again"), 0);
	add("a");
	found = packs_missing_references(packs);
	cr_assert_eq(unlink("a/data/t/function/again"), 0);
	cr_assert_eq(found->len, G_N_ELEMENTS(expected));
	for (guint i = 0; i < found->len; i++)
		assert_contains((char *)found->pdata[i], expected[i]);
}

Test(packs, an_unknown_function_suggests_a_close_name_of_its_folder)
{
	static const char *const cases[][2] = {
		{"t:doors/opne", "unknown function t:doors/opne; did you mean 't:doors/open'?"},
		{"t:doors/shut", "unknown function t:doors/shut"},
		{"u:doors/opne", "unknown function u:doors/opne"},
	};

	scratch_write("p/data/t/function/doors/open.mcfunction", "say hi");
	add("p");
	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		cr_assert_null(packs_function(packs, cases[i][0], &error));
		cr_assert_str_eq(error->message, cases[i][1]);
		g_clear_error(&error);
	}
}
