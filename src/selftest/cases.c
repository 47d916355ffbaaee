#include "selftest/cases.h"

#include <glib/gstdio.h>

#define SAMPLE_UUID(digit) "00000000-0000-0000-0000-00000000000" #digit

/* These are what sha256sum gives for the uuids 1:2:3:4, and for 1:3:2:4. */
#define SAMPLE_HASH "e4234a463ac84cbe"
#define SAMPLE_SWAPPED_HASH "12da64f22e44fc57"

/* The forks are spelled out, so that they owe nothing to the code under test. */
#define TAGGED(order, digit, type, x, tags) \
	"{\"order\":" #order ",\"uuid\":\"" SAMPLE_UUID( \
		digit) "\",\"type\":\"minecraft:" type "\",\"pos\":[" #x \
		       ",64.0,-2.5],\"vel\":[0.0,0.0,0.0],\"nbt\":\"{UUID:[I;0,0,0," #digit \
		       "]" tags "}\"}\n"
#define RECORD(order, digit, type, x) TAGGED(order, digit, type, x, "")

#define PIG(order) RECORD(order, 1, "pig", 0.5)
#define OTHER_PIG(order) RECORD(order, 2, "pig", 1.5)
#define COW(order) RECORD(order, 3, "cow", 2.5)
#define SHEEP(order) RECORD(order, 4, "sheep", 40.0)
#define HERD PIG(0) OTHER_PIG(1) COW(2) SHEEP(3)

static const struct sample {
	const char *name, *hash, *entities;
} samples[] = {
	{"base", SAMPLE_HASH, HERD},
	{"twin", SAMPLE_HASH, HERD},
	{"swapped", SAMPLE_SWAPPED_HASH, PIG(0) COW(1) OTHER_PIG(2) SHEEP(3)},
	{"moved", SAMPLE_HASH, PIG(0) OTHER_PIG(1) RECORD(2, 3, "cow", 3.0) SHEEP(3)},
	{"retyped", SAMPLE_HASH, PIG(0) OTHER_PIG(1) RECORD(2, 3, "mooshroom", 2.5) SHEEP(3)},
	{"shorn", SAMPLE_HASH,
	 PIG(0) OTHER_PIG(1) COW(2) TAGGED(3, 4, "sheep", 40.0, ",Sheared:1b")},
	{"lying", SAMPLE_HASH, PIG(0) COW(1) OTHER_PIG(2) SHEEP(3)},
	{"broken", SAMPLE_HASH, PIG(0) OTHER_PIG(1) COW(2) "{\"order\":3,\"uu"},
};

static bool write_sample(const char *parent, const struct sample *sample, GError **error)
{
	g_autofree char *dir = g_build_filename(parent, sample->name, NULL);
	g_autofree char *entities_path = g_build_filename(dir, "entities.jsonl", NULL);
	g_autofree char *meta_path = g_build_filename(dir, "meta.json", NULL);
	g_autofree char *meta =
		g_strdup_printf("{\"protocol\":1,\"tick\":7,\"dimension\":\"minecraft:overworld\","
				"\"radius\":0.0,\"entities\":4,\"orderHash\":\"%s\"}",
				sample->hash);

	if (g_mkdir(dir, 0777) != 0)
		return fail_errno(error, dir);
	return g_file_set_contents(entities_path, sample->entities, -1, error) &&
	       g_file_set_contents(meta_path, meta, -1, error);
}

bool samples_write(const char *dir, GError **error)
{
	for (size_t i = 0; i < G_N_ELEMENTS(samples); i++)
		if (!write_sample(dir, &samples[i], error))
			return false;
	return true;
}

#define SUMMON(type, x, digit) \
	"summon minecraft:" type " " #x " 64.0 -2.5 {UUID:[I;0,0,0," #digit "]}"
#define SENT(summon) summon "\"}\n"

static char *call_command(struct bridge *bridge, const char *dir, struct task *task, GError **error)
{
	(void)dir;
	return bridge_command(bridge, "tick query", task, error);
}

static char *call_snapshots(struct bridge *bridge, const char *dir, struct task *task,
			    GError **error)
{
	g_autoptr(GPtrArray) entries = bridge_snapshots(bridge, task, error);
	GString *text;

	(void)dir;
	if (!entries)
		return NULL;
	text = g_string_new(NULL);
	for (guint i = 0; i < entries->len; i++) {
		const struct snapshot_entry *entry = entries->pdata[i];

		g_string_append_printf(text, "%s %s\n", entry->name, entry->order_hash ?: "-");
	}
	return g_string_free(text, FALSE);
}

/* The lab has no save to copy, so this tests the request, and that a refusal is passed on. */
static char *call_fork(struct bridge *bridge, const char *dir, struct task *task, GError **error)
{
	g_autoptr(GError) refusal = NULL;
	struct fork_ack ack;

	(void)dir, (void)error;
	bridge_fork(bridge, &(struct snapshot_request){.name = "copy"}, &ack, task, &refusal);
	fork_ack_clear(&ack);
	return g_strdup(refusal ? refusal->message : "it was carried out");
}

static char *call_restore(struct bridge *bridge, const char *dir, struct task *task, GError **error)
{
	g_autofree char *fork = g_build_filename(dir, "base", NULL);
	struct restore_ack ack;
	char *text = NULL;

	if (bridge_restore(bridge, &(struct restore_request){.dir = fork}, &ack, task, error))
		text = g_strdup_printf("%s of %" G_GINT64_FORMAT, ack.verdict, ack.records);
	restore_ack_clear(&ack);
	return text;
}

static char *call_order(struct bridge *bridge, const char *dir, struct task *task, GError **error)
{
	g_autofree char *fork = g_build_filename(dir, "swapped", NULL);
	struct order_ack ack;
	char *text = NULL;

	if (bridge_order(bridge, fork, &ack, task, error))
		text = g_strdup_printf("%s %s %s", ack.expected ?: "-", ack.match ? "is" : "is not",
				       ack.actual ?: "-");
	order_ack_clear(&ack);
	return text;
}

const struct selftest_case selftest_cases[] = {
	{
		.name = "inspect accepts a valid fork",
		.arguments = "inspect base",
		.prints = {"entities: 4 records", "orderHash: file " SAMPLE_HASH " (MATCH)",
			   "result: OK"},
	},
	{
		.name = "inspect catches a lying hash",
		.arguments = "inspect lying",
		.status = 1,
		.prints = {"[order_hash]", "result: INVALID"},
	},
	{
		.name = "inspect catches a broken file",
		.arguments = "inspect broken",
		.status = 1,
		.prints = {"[bad_json] line 4", "result: INVALID"},
	},
	{
		.name = "inspect cannot tell without a fork",
		.arguments = "inspect absent",
		.status = 2,
		.prints = {"absent"},
	},
	{
		.name = "diff finds an identical pair identical",
		.arguments = "diff base twin",
		.prints = {"order: identical, 4 vs 4 entities", "orderHash: MATCH"},
	},
	{
		.name = "diff finds two entities swapped",
		.arguments = "diff base swapped",
		.status = 1,
		.prints = {"first divergent index 1 (A=" SAMPLE_UUID(2) ", B=" SAMPLE_UUID(3) ")",
			   "orderHash: MISMATCH"},
	},
	{
		.name = "diff finds an entity moved by 0.5 blocks",
		.arguments = "diff base moved",
		.status = 1,
		.prints = {SAMPLE_UUID(3) " minecraft:cow 0.5 0.5 0 0"},
	},
	{
		.name = "diff finds an entity retyped",
		.arguments = "diff base retyped",
		.status = 1,
		.prints = {"minecraft:mooshroom 0 1 1"},
	},
	{
		.name = "diff finds a changed tag that the hash cannot see",
		.arguments = "diff base shorn",
		.status = 1,
		.prints = {"orderHash: MATCH", "Sheared: (absent) -> 1b"},
	},
	{
		.name = "diff does not believe a lying hash",
		.arguments = "diff base lying",
		.status = 1,
		.prints = {"orderHash: MISMATCH"},
	},
	{
		.name = "a dry run prints the commands in order, and sends nothing",
		.arguments = "restore base",
		.connects = true,
		.prints = {"/" SUMMON("pig", 0.5, 1) "\n/" SUMMON("pig", 1.5, 2) "\n",
			   "/" SUMMON("cow", 2.5, 3) "\n/" SUMMON("sheep", 40.0, 4) "\n"},
		.never_sends = {""},
	},
	{
		.name = "restore refuses a broken file",
		.arguments = "restore broken --apply",
		.connects = true,
		.status = 1,
		.prints = {"line 4"},
		.never_sends = {"summon"},
	},
	{
		.name = "check finds nothing in an empty world",
		.arguments = "check base --name empty",
		.connects = true,
		.status = 1,
		.prints = {"counts: MISMATCH", "result: MISMATCH"},
		.sends = {"snapshot {\"name\":\"empty\""},
		.never_sends = {"command", "radius"},
	},
	{
		.name = "restore loads chunks, summons in order and takes a snapshot",
		.arguments = "restore base --apply",
		.connects = true,
		.sends = {"command {\"command\":\"", "forceload add", SENT(SUMMON("pig", 0.5, 1)),
			  SENT(SUMMON("pig", 1.5, 2)), SENT(SUMMON("cow", 2.5, 3)),
			  SENT(SUMMON("sheep", 40.0, 4)), "snapshot {\"name\":\""},
		.never_sends = {"freeze", "kill"},
	},
	{
		.name = "check matches the restored world",
		.arguments = "check base --name after",
		.connects = true,
		.prints = {"orderHash: MATCH", "counts: MATCH", "result: MATCH"},
		.sends = {"snapshot {\"name\":\"after\",\"dimension\":\"minecraft:overworld\"}"},
	},
	{
		.name = "check does without a radius that the lab cannot measure",
		.arguments = "check base --name near --radius 32",
		.connects = true,
		.prints = {"result: MATCH"},
		.sends = {"snapshot {\"name\":\"near\"", "\"radius\":32.0}",
			  "snapshot {\"name\":\"near\""},
	},
	{
		.name = "check catches another order",
		.arguments = "check swapped",
		.connects = true,
		.status = 1,
		.prints = {"orderHash: MISMATCH", "counts: MATCH", "result: MISMATCH"},
		.sends = {"snapshot {\"name\":\"forkverify-"},
	},
	{
		.name = "check catches another type",
		.arguments = "check retyped",
		.connects = true,
		.status = 1,
		.prints = {"orderHash: MATCH", "counts: MISMATCH", "result: MISMATCH"},
	},
	{
		.name = "check does not believe a lying hash",
		.arguments = "check lying",
		.connects = true,
		.status = 1,
		.prints = {"result: MISMATCH"},
	},
	{
		.name = "a rehearsal needs no bridge",
		.arguments = "restore base --apply --lab",
		.prints = {"result: RESTORED"},
		.never_sends = {""},
	},
	{
		.name = "the command method",
		.call = call_command,
		.prints = {"The game is running normally"},
		.sends = {"command {\"command\":\"tick query\"}"},
	},
	{
		.name = "the snapshots method",
		.call = call_snapshots,
		.prints = {"after " SAMPLE_HASH},
		.sends = {"snapshots {}"},
	},
	{
		.name = "the fork method",
		.call = call_fork,
		.prints = {"unknown bridge method: fork"},
		.sends = {"fork {\"name\":\"copy\"}"},
	},
	{
		.name = "the restore method",
		.call = call_restore,
		.prints = {"dry-run of 4"},
		.sends = {"restore {\"directory\":\"", "/base\",\"dry_run\":true}"},
	},
	{
		.name = "the order method",
		.call = call_order,
		.prints = {SAMPLE_SWAPPED_HASH " is not " SAMPLE_HASH},
		.sends = {"order {\"directory\":\"", "/swapped\"}"},
	},
	{
		.name = "restore stops at a summon that the game refuses",
		.arguments = "restore base --apply",
		.connects = true,
		.new_game = true,
		.refused_uuid = SAMPLE_UUID(3),
		.status = 1,
		.prints = {"index 2"},
		.sends = {SENT(SUMMON("cow", 2.5, 3))},
		.never_sends = {"minecraft:sheep"},
	},
};

const size_t selftest_case_count = G_N_ELEMENTS(selftest_cases);
