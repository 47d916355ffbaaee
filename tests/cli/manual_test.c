/* The help, the completions and the manual must list the same subcommands, flags and keys. */
#include "tests/support/program.h"
#include "ui/keymap.h"

TestSuite(manual, .timeout = 120);

static char *source_file(const char *name)
{
	g_autofree char *path = g_build_filename(g_getenv("MCFORK_SOURCE"), name, NULL);

	return scratch_read(path);
}

static int by_text(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Each match's first group, sorted, once, and between spaces: " a b ". */
static char *words_in(const char *text, const char *pattern)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GMatchInfo) match = NULL;
	GString *joined = g_string_new(" ");

	for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL))
		g_ptr_array_add(words, g_match_info_fetch(match, 1));
	g_ptr_array_sort(words, by_text);
	for (guint i = 0; i < words->len; i++)
		if (!i || !g_str_equal(words->pdata[i], words->pdata[i - 1]))
			g_string_append_printf(joined, "%s ", (char *)words->pdata[i]);
	return g_string_free(joined, FALSE);
}

/* From the end of `start` up to the next `stop`. */
static char *between(const char *text, const char *start, const char *stop)
{
	const char *from = strstr(text, start);

	cr_assert(from, "no \"%s\"", start);
	from += strlen(start);
	cr_assert(strstr(from, stop));
	return g_strndup(from, strstr(from, stop) - from);
}

static char *in_help(const char *subcommand, const char *pattern)
{
	g_autoptr(run_t) run = program_run(0, "%s --help", subcommand);

	return words_in(run->out, pattern);
}

#define HELP_SUBCOMMAND "^  ([a-z]+) "
#define HELP_FLAG "^  --([a-z-]+)"

/* The first is "", for the explorer. */
static char **subcommands(void)
{
	g_autofree char *names = in_help("", HELP_SUBCOMMAND);

	cr_assert_gt(strlen(names), 50);
	return g_strsplit(g_strchomp(names), " ", 0);
}

static char *bash_offers(const char *subcommand, const char *word)
{
	g_autofree char *script = g_strdup_printf(
		". \"$MCFORK_SOURCE/data/completions/mcfork\"; COMP_WORDS=(mcfork %s '%s'); "
		"COMP_CWORD=%d; _mcfork; echo \"${COMPREPLY[@]#--}\"",
		subcommand, word, *subcommand ? 2 : 1);
	g_autoptr(run_t) run = script_run(0, script);

	return words_in(run->out, "(\\S+)");
}

static void assert_same(char *found, const char *expected, const char *where)
{
	cr_assert_str_eq(found, expected, "%s has%sand not%s", where, found, expected);
	g_free(found);
}

Test(manual, the_completions_offer_what_the_help_lists)
{
	g_autofree char *zsh = source_file("data/completions/_mcfork");
	g_autofree char *names = in_help("", HELP_SUBCOMMAND);
	g_auto(GStrv) all = subcommands();

	assert_same(bash_offers("", ""), names, "bash");
	assert_same(words_in(zsh, "^\t'([a-z]+):"), names, "zsh");
	for (char **name = all; *name; name++) {
		g_autofree char *flags = in_help(*name, HELP_FLAG);
		g_autofree char *own = g_strdup_printf("\n%s) flags=(", *name);
		g_autofree char *arm = between(zsh, strstr(zsh, own) ? own : "\n*) flags=(", ";;");
		g_autofree char *specs = g_strconcat(arm, strstr(zsh, "\n_arguments"), NULL);

		assert_same(bash_offers(*name, "--"), flags, *name);
		assert_same(words_in(specs, "'\\*?--([a-z-]+)=?\\["), flags, *name);
	}
}

static void assert_among(const char *words, const char *others, const char *where)
{
	g_auto(GStrv) each = g_strsplit(words, " ", 0);

	for (char **word = each; *word; word++) {
		g_autofree char *spaced = g_strdup_printf(" %s ", *word);

		cr_assert(!**word || strstr(others, spaced), "%s: --%s is on one side only", where,
			  *word);
	}
}

#define MANUAL_FLAG "(?:Fl|,) -([a-z-]+)"
#define MANUAL_ITEM "(?:^\\.It|\\G(?!\\A)).*?" MANUAL_FLAG

Test(manual, each_flag_is_described_with_its_subcommand)
{
	g_autofree char *page = source_file("man/mcfork.1");
	g_autofree char *commands = between(page, ".Sh COMMANDS\n", ".Sh EXPLORER");
	g_autofree char *common = between(page, ".Sh COMMANDS\n", ".Ss ");
	g_autofree char *bridge = between(page, ".Sh THE BRIDGE\n", ".Sh ");
	g_autofree char *names = in_help("", HELP_SUBCOMMAND);
	g_auto(GStrv) all = subcommands();

	assert_same(words_in(commands, "^\\.Ss (\\S+)"), names, "the manual");
	for (char **name = all; *name; name++) {
		bool explores = !**name || g_str_equal(*name, "demo");
		g_autofree char *heading = g_strdup_printf(".Ss %s\n", *name);
		g_autofree char *own = between(page, explores ? ".Sh EXPLORER\n" : heading, "\n.S");
		g_autofree char *text =
			g_strjoin("\n", own, common, bridge, explores ? commands : "", NULL);
		g_autofree char *flags = in_help(*name, HELP_FLAG);
		g_autofree char *mentioned = words_in(text, MANUAL_FLAG);
		g_autofree char *listed = words_in(own, MANUAL_ITEM);

		assert_among(flags, mentioned, *name);
		assert_among(listed, flags, *name);
	}
}

Test(manual, the_keys_are_those_of_the_keymap)
{
	g_autofree char *page = source_file("man/mcfork-explorer.7");
	g_autoptr(GString) plain = g_string_new(page);

	g_string_replace(plain, "\\&", "", 0);
	for (enum scope scope = 0; scope < SCOPE_COUNT; scope++) {
		g_autofree char *heading = g_strdup_printf(".Ss %s\n", scope_title(scope));
		g_autofree char *list = between(plain->str, heading, ".El\n");
		g_autoptr(GString) expected = g_string_new(NULL);

		for (const struct binding *each = keymap; each->action; each++)
			if (each->scope == scope)
				g_string_append_printf(expected, ".It Ic %s\n%s.\n", each->keys,
						       each->help);
		cr_assert_str_eq(strstr(list, ".It"), expected->str);
	}
}
