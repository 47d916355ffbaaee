#include "lab/lab.h"

#include <unistd.h>

#include "base/json.h"
#include "restore/reply.h"
#include "tests/support/forks.h"
#include "tests/support/program.h"

SCRATCH_SUITE(lab);

static struct lab *open_lab(struct lab_options options)
{
	options.dir = ".";
	return lab_new(&options, NULL);
}

/* Both texts have ' for ". An error's text begins with "error: ". */
static void expect(struct lab *lab, const char *method, const char *params, const char *part)
{
	g_autofree char *text = g_strdelimit(g_strdup(params), "'", '"'), *answer = NULL;
	g_autoptr(json_object) parsed = json_tokener_parse(text);
	g_autoptr(GError) error = NULL;
	g_autoptr(json_object) result = lab_call(lab, method, parsed, &error);

	answer =
		result ? g_strdup(json_text(result)) : g_strconcat("error: ", error->message, NULL);
	assert_contains(g_strdelimit(answer, "\"", '\''), part);
}

static void count_warning(const char *line G_GNUC_UNUSED, void *count)
{
	++*(int *)count;
}

Test(lab, keeps_what_the_schemas_lack_and_warns_once)
{
	int count = 0;
	g_autoptr(lab_ptr) lab =
		open_lab((struct lab_options){.warn = count_warning, .data = &count});

	for (int i = 0; i < 2; i++)
		expect(lab, "command", "{'command':'summon pig 0 0 0 {Zz:1}'}", "'warnings':['unk");
	cr_assert_eq(count, 1);
	expect(lab, "snapshot", "{}", "'entities':2");
}

Test(lab, refuses_it_when_strict)
{
	g_autoptr(lab_ptr) lab = open_lab((struct lab_options){.strict = true});

	expect(lab, "command", "{'command':'summon pig 0 0 0 {Zz:1}'}", "unknown field");
	expect(lab, "command", "{'command':'summon pig 0 0 0 {Passengers:[{id:gnu}]}'}",
	       "unknown entity type");
	expect(lab, "snapshot", "{}", "'entities':0");
}

Test(lab, words_hard_errors_as_refusals)
{
	static const char *const commands[] = {"nonsense", "summon", "summon player",
					       "function a:b", "tick sprint 2000000000"};
	g_autoptr(lab_ptr) lab = open_lab((struct lab_options){.seconds = 0.05});
	struct bridge_options where = lab_bridge_options(lab);
	g_autoptr(bridge_ptr) bridge = bridge_new(&where, NULL);

	lab_start(lab);
	for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
		g_autofree char *reply = bridge_command(bridge, commands[i], NULL, NULL);

		cr_assert(reply && reply_is_refusal(reply), "%s: %s", commands[i], reply);
	}
}

Test(lab, is_one_world_by_shortcut_and_by_socket)
{
	g_autoptr(lab_ptr) lab = open_lab((struct lab_options){0});
	struct bridge_options where = lab_bridge_options(lab);
	g_autoptr(bridge_ptr) direct = bridge_new(&where, NULL);
	g_autoptr(bridge_ptr) remote =
		bridge_new(&(struct bridge_options){.port = where.port, .own_lab = true}, NULL);
	g_autofree char *summoned = NULL, *killed = NULL;

	lab_start(lab);
	summoned = bridge_command(direct, "summon pig", NULL, NULL);
	killed = bridge_command(remote, "kill @e[type=pig]", NULL, NULL);
	cr_assert_str_eq(summoned, "Summoned new Pig");
	cr_assert_str_eq(killed, "Killed Pig");
	for (int i = 0; i < 2; i++) {
		g_autoptr(GError) error = NULL;

		cr_assert_null(bridge_command(i ? remote : direct, " ", NULL, &error));
		cr_assert(error_is(error, ERROR_REFUSED));
		cr_assert(g_str_has_suffix(error->message, ": command: 'command' is empty"));
	}
}

Test(lab, keeps_snapshots_in_its_folder)
{
	g_autoptr(lab_ptr) lab = open_lab((struct lab_options){0});

	cr_assert_eq(symlink("../world", "snapshots/link"), 0);
	expect(lab, "snapshot", "{'name':'link'}", "is a link");
	expect(lab, "snapshot", "{'name':'..'}", "error: ");
	expect(lab, "snapshot", "{'name':'a/b'}", "error: ");
	expect(lab, "snapshot", "{'radius':4}", "error: a radius");
	expect(lab, "snapshots", "{}", "'snapshots':[]");
}

Test(lab, resets_and_asserts)
{
	static const char *const stored =
		"{'assertions':[{'storage':{'id':'a:b','path':'n','equals':1}}]}";
	g_autoptr(lab_ptr) lab = open_lab((struct lab_options){0});

	scratch_write("w.json", "{}");
	expect(lab, "reset", "{'world':{'storage':{'a:b':{'n':1}}}}", "'type':'reset'");
	expect(lab, "reset", "{'world':{'extends':'w.json'}}", "error: ");
	expect(lab, "assert", stored, "'passed':true");
	expect(lab, "reset", "{}", "'entities':0");
	expect(lab, "assert", stored, "'passed':false");
}

Test(lab, restores_a_fork_once)
{
	static const char *const apply =
		"{'directory':'a','dry_run':false,'expect_level':'lab','strict':false}";
	g_autoptr(lab_ptr) lab = open_lab((struct lab_options){0});

	forks_write_herd("a", 3);
	expect(lab, "restore", "{'dir':'a'}", "'commands':['/summon");
	expect(lab, "restore", "{'dir':'a','dry_run':false}", "error: to apply");
	expect(lab, "order", "{'dir':'a'}", "'match':false");
	expect(lab, "restore", apply, "'verdict':'ok'");
	expect(lab, "restore", apply, "already in the world");
	expect(lab, "order", "{'dir':'a'}", "'match':true");
	expect(lab, "order", "{'dir':'snapshots/order-check'}", "order-check-2");
}

Test(lab, rehearses_a_fork_of_the_nether)
{
	forks_write_herd("a", 3);
	forks_edit("a/meta.json", "overworld", "the_nether");
	run_free(program_run(0, "restore a --apply --lab"));
}
