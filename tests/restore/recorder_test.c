/* A pig moves an eighth of a block each tick, so its place proves the step of each frame. */
#include "restore/recorder.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#include "base/json.h"
#include "base/text.h"
#include "lab/lab.h"
#include "restore/record_folder.h"
#include "tests/support/program.h"

SCRATCH_SUITE(recorder);

#define AT(...) ((char **)(const char *[]){__VA_ARGS__, NULL})

/* A lab behind a daemon with faults. Change them only between requests. */
struct game {
	struct lab *lab;
	struct bridge *bridge;
	_Atomic size_t requests;
	size_t cut;	  /* from 1: the connection closes at this request */
	bool cut_unrun;	  /* before it has run, not after */
	size_t full_from; /* from 1: after this request, no file may grow past `room` bytes */
	rlim_t room;
	bool foreign;	      /* no reply is in English */
	bool paused;	      /* the server's loop stands still */
	bool steps_are_lost;  /* `tick step` is acknowledged, and does nothing */
	const char *deaf_to;  /* the connection closes at every command that has this in it */
	bool tick_in_capture; /* someone steps the game just before each snapshot */
};

static json_object *run_in_lab(struct game *game, const char *command)
{
	g_autoptr(json_object) params = json_object_new_object();

	json_set_string(params, "command", command);
	return lab_call(game->lab, "command", params, NULL);
}

/* Shifting the letters keeps replies apart, and keeps their numbers. */
static void translate(json_object *output)
{
	for (size_t i = 0; output && i < json_object_array_length(output); i++) {
		const char *line = json_object_get_string(json_object_array_get_idx(output, i));
		g_autoptr(GString) foreign = g_string_new(NULL);

		for (; *line; line++)
			g_string_append_unichar(foreign,
						*line + (g_ascii_isalpha(*line) ? 0x4e00 : 0));
		json_object_array_put_idx(output, i, json_object_new_string(foreign->str));
	}
}

/* The limit holds for the whole process, so it is lifted while the lab writes its snapshots. */
static void limit_files(rlim_t bytes)
{
	struct rlimit limit;

	getrlimit(RLIMIT_FSIZE, &limit);
	limit.rlim_cur = MIN(bytes, limit.rlim_max);
	setrlimit(RLIMIT_FSIZE, &limit);
}

static enum server_next answer(const struct wire_request *request, GString *reply, void *data)
{
	struct game *game = data;
	const char *command = json_get_string(request->params, "command") ?: "";
	bool cut = ++game->requests == game->cut;
	g_autoptr(json_object) result = NULL;

	if (game->full_from)
		limit_files(RLIM_INFINITY);
	if ((cut && game->cut_unrun) || (game->deaf_to && strstr(command, game->deaf_to)))
		return SERVER_CLOSE;
	if (game->tick_in_capture && g_str_equal(request->method, "snapshot"))
		json_object_put(run_in_lab(game, "tick step"));
	if (game->steps_are_lost && g_str_has_prefix(command, "tick step"))
		result = json_object_new_object();
	else
		result = lab_call(game->lab, request->method, request->params, NULL);
	if (cut || !result)
		return SERVER_CLOSE;
	if (game->foreign)
		translate(json_get(result, "output", json_type_array));
	if (game->paused && g_str_equal(request->method, "state"))
		json_set_integer(result, "tick", 1200);
	if (game->full_from && game->requests >= game->full_from)
		limit_files(game->room);
	wire_append_result(reply, request->id, result);
	return SERVER_KEEP;
}

static struct game *game_new(void)
{
	struct game *game = g_new0(struct game, 1);

	scratch_write("pack/pack.mcmeta", "{\"pack\":{\"pack_format\":48,\"description\":\"\"}}");
	scratch_write("pack/data/t/function/tick.mcfunction",
		      "execute as @e[type=pig] at @s run tp @s ~0.125 ~ ~\n");
	scratch_write("pack/data/minecraft/tags/function/tick.json", "{\"values\":[\"t:tick\"]}");
	scratch_write("m.dps.json", "{\"packs\":[\"pack\"],\"world\":{\"entities\":["
				    "{\"type\":\"pig\",\"pos\":[0.5,64,0.5]},"
				    "{\"type\":\"cow\",\"pos\":[0.5,64,8.5]}]}}");
	game->lab = lab_new(
		&(struct lab_options){.manifest = "m.dps.json", .intercept = answer, .data = game},
		NULL);
	cr_assert(game->lab);
	lab_start(game->lab);
	game->bridge = bridge_new(&(struct bridge_options){.port = lab_port(game->lab)}, NULL);
	return game;
}

static void game_free(struct game *game)
{
	bridge_free(game->bridge);
	lab_free(game->lab);
	g_free(game);
}
DEFINE_AUTOPTR(game, game_free)

static bool is_frozen(struct game *game)
{
	g_autofree char *reply = NULL;

	game->cut = 0;
	game->foreign = false;
	reply = bridge_command(game->bridge, "tick query", NULL, NULL);
	cr_assert(reply);
	return g_str_has_prefix(reply, "The game is frozen");
}

static void send_command(struct game *game, const char *command)
{
	g_free(bridge_command(game->bridge, command, NULL, NULL));
}

/* Returns the error's message, or "" after a whole recording. */
static char *record(struct game *game, struct recorder_options options)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(recorder_t) recorder = NULL;

	options.out = options.out ?: "run";
	recorder = recorder_new(game->bridge, &options, &error);
	while (recorder && recorder_step(recorder, NULL, &error))
		continue;
	return g_strdup(error ? error->message : "");
}

#define assert_records(game, ...) \
	do { \
		g_autofree char *said = record(game, (struct recorder_options){__VA_ARGS__}); \
		cr_assert_str_empty(said, "%s", said); \
	} while (0)

#define assert_fails(game, part, ...) \
	do { \
		g_autofree char *said = record(game, (struct recorder_options){__VA_ARGS__}); \
		assert_contains(said, part); \
	} while (0)

/* Checks every frame, and that the folder holds nothing else. Returns their steps: "0 2 4 ". */
static char *sound_steps(const char *dir)
{
	g_autoptr(GDir) listing = g_dir_open(dir, 0, NULL);
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	GString *steps = g_string_new(NULL);

	for (const char *name; listing && (name = g_dir_read_name(listing));)
		if (!g_str_equal(name, "run.json"))
			g_ptr_array_add(names, g_strdup(name));
	g_ptr_array_sort(names, text_compare);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *path = g_build_filename(dir, names->pdata[i], NULL);
		g_autoptr(fork_t) frame = fork_load(path, NULL, NULL);
		g_autoptr(json_object) meta = NULL;
		int64_t step, time;

		cr_assert(frame && !frame->issue_count, "%s is torn", path);
		meta = json_tokener_parse(frame->meta.json);
		cr_assert(json_get_integer(meta, "step", &step));
		cr_assert(json_get_integer(meta, "gameTime", &time));
		cr_assert_eq(step, g_ascii_strtoll(names->pdata[i], NULL, 10));
		cr_assert_eq(time, step);
		cr_assert_eq(frame->records[0].pos[0], 0.5 + (double)step / 8, "%s", path);
		g_string_append_printf(steps, "%d ", (int)step);
	}
	return g_string_free(steps, FALSE);
}

static void assert_steps(const char *expected)
{
	g_autofree char *steps = sound_steps("run");

	cr_assert_str_eq(steps, expected);
	cr_assert_eq(g_file_test("run", G_FILE_TEST_EXISTS), *expected != '\0');
}

static size_t count_in(const char *path)
{
	g_autoptr(fork_t) frame = fork_load(path, NULL, NULL);

	cr_assert(frame);
	return frame->count;
}

Test(recorder, the_last_tick_always_gets_a_frame)
{
	g_autoptr(game_t) game = game_new();

	assert_records(game, .ticks = 10, .every = 4);
	assert_steps("0 4 8 10 ");
	cr_assert_not(is_frozen(game));
}

Test(recorder, a_frozen_game_in_another_language_stays_frozen)
{
	g_autoptr(game_t) game = game_new();

	send_command(game, "tick freeze");
	game->foreign = true;
	assert_records(game, .ticks = 2);
	assert_steps("0 1 2 ");
	cr_assert(is_frozen(game));
}

Test(recorder, a_command_follows_its_frame_and_may_fall_between_frames)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(fork_t) last = NULL;
	g_autofree char *plan = NULL;

	assert_records(game, .ticks = 4, .every = 2,
		       .at = AT("3:summon pig 0.5 64 4.5", "0: /summon cow 0.5 64 2.5", "3:say b"));
	assert_steps("0 2 4 ");
	cr_assert_eq(count_in("run/000000"), 2);
	cr_assert_eq(count_in("run/000002"), 3);
	last = fork_load("run/000004", NULL, NULL);
	cr_assert_eq(last->records[3].pos[0], 0.625);
	plan = scratch_read("run/run.json");
	cr_assert_str_eq(plan, "{\"protocol\":1,\"ticks\":4,\"every\":2,\"commands\":["
			       "{\"step\":0,\"command\":\"summon cow 0.5 64 2.5\"},"
			       "{\"step\":3,\"command\":\"summon pig 0.5 64 4.5\"},"
			       "{\"step\":3,\"command\":\"say b\"}],\"selection\":null}");
}

Test(recorder, a_selection_keeps_only_its_entities)
{
	g_autoptr(game_t) game = game_new();

	assert_records(game, .ticks = 1, .select = "@e[type=pig]");
	assert_steps("0 1 ");
	cr_assert_eq(count_in("run/000001"), 1);
}

Test(recorder, bad_options_send_nothing)
{
	g_autoptr(game_t) game = game_new();

	scratch_write("taken/notes.txt", "mine");
	scratch_write("fork/meta.json", "{}");
	scratch_write("fork/entities.jsonl", "");
	assert_fails(game, "is not empty", .out = "taken");
	assert_fails(game, "is not a folder", .out = "taken/notes.txt");
	assert_fails(game, "is a fork", .out = "fork/run");
	assert_fails(game, "limit of 999999", .ticks = 1000000);
	assert_fails(game, "expected STEP:COMMAND", .at = AT("say a:b"));
	assert_fails(game, "expected STEP:COMMAND", .at = AT(""));
	assert_fails(game, "ends before that", .ticks = 4, .at = AT("5:say a"));
	assert_fails(game, "is empty", .at = AT("0:/"));
	assert_fails(game, "one line", .at = AT("0:say a\nkill @e"));
	assert_fails(game, "itself freezes", .at = AT("0:tick unfreeze"));
	cr_assert_eq(game->requests, 0);
	assert_fails(game, "--expect-world-dir names", .expect_world_dir = "/other");
	cr_assert_eq(game->requests, 1);
	assert_steps("");
}

Test(recorder, a_pause_is_named)
{
	g_autoptr(game_t) game = game_new();

	game->paused = true;
	assert_fails(game, "the game is paused", .ticks = 2);
	assert_steps("");
}

Test(recorder, a_step_that_does_not_arrive_is_named)
{
	g_autoptr(game_t) game = game_new();

	game->steps_are_lost = true;
	assert_fails(game, "step 1 did not arrive", .ticks = 2, .stall_seconds = 0.05);
	assert_steps("0 ");
	cr_assert_not(is_frozen(game));
}

/* Records steps 0 and 1 of a longer run. */
static struct recorder *begin_run(struct game *game)
{
	struct recorder_options options = {.out = "run", .ticks = 5, .stall_seconds = 0.05};
	struct recorder *recorder = recorder_new(game->bridge, &options, NULL);

	while (recorder_status(recorder)->frames < 2)
		cr_assert(recorder_step(recorder, NULL, NULL));
	return recorder;
}

static void assert_stops(struct game *game, struct recorder *recorder, struct task *task,
			 const char *part)
{
	g_autoptr(GError) error = NULL;

	cr_assert_not(recorder_step(recorder, task, &error));
	assert_contains(error->message, part);
	assert_contains(error->message, "run keeps 2 frames, up to step 1");
	assert_steps("0 1 ");
	cr_assert_eq(is_frozen(game), game->deaf_to != NULL);
}

Test(recorder, a_pause_during_the_run_is_named)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(recorder_t) recorder = begin_run(game);

	game->paused = game->steps_are_lost = true;
	assert_stops(game, recorder, NULL, "the game is paused");
}

Test(recorder, a_step_too_many_is_named)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(recorder_t) recorder = begin_run(game);

	send_command(game, "tick step 3");
	assert_stops(game, recorder, NULL, "3 ticks too many at step 2");
}

Test(recorder, a_tick_during_the_snapshot_discards_the_frame)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(recorder_t) recorder = begin_run(game);

	game->tick_in_capture = true;
	assert_stops(game, recorder, NULL, "1 tick too many at step 2");
}

Test(recorder, a_cancellation_puts_the_ticks_back)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(recorder_t) recorder = begin_run(game);

	assert_stops(game, recorder, &(struct task){.cancelled = true}, "interrupted; run keeps");
}

Test(recorder, ticks_that_cannot_be_put_back_are_said)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(recorder_t) recorder = begin_run(game);

	game->deaf_to = "unfreeze";
	assert_stops(game, recorder, &(struct task){.cancelled = true}, "run `/tick unfreeze`");
}

Test(recorder, a_frame_that_cannot_be_written_leaves_no_part)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(recorder_t) recorder = begin_run(game);
	g_autoptr(GError) error = NULL;

	scratch_write("run/000002/notes.txt", "mine");
	cr_assert_not(recorder_step(recorder, NULL, &error));
	assert_contains(error->message, "run/000002");
	cr_assert_not(g_file_test("run/.frame", G_FILE_TEST_EXISTS));
	cr_assert_not(g_file_test("run/000002/meta.json", G_FILE_TEST_EXISTS));
}

Test(recorder, a_disk_that_is_too_small_is_refused_at_the_first_frame)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(fork_t) frame = NULL;
	g_autoptr(record_folder_t) folder = NULL;
	g_autoptr(GArray) commands = g_array_new(FALSE, FALSE, sizeof(struct recorder_command));
	g_autoptr(GError) error = NULL;

	assert_records(game, .out = "first");
	frame = fork_load("first/000000", NULL, NULL);
	folder = record_folder_new(&(struct recorder_options){.out = "run"}, commands, NULL);
	cr_assert_not(record_folder_add(folder, frame,
					&(struct frame_place){.frames_after = (size_t)1 << 44},
					NULL, &error));
	assert_contains(error->message, "the disk of run has");
	g_clear_pointer(&folder, record_folder_free);
	assert_steps("");
}

/* Returns whether the recording got as far as the cut. */
static bool record_with_cut(size_t cut, bool unrun, bool frozen, bool foreign)
{
	g_autoptr(game_t) game = game_new();
	g_autofree char *out = g_strdup_printf("run-%zu-%d%d%d", cut, unrun, frozen, foreign);
	g_autofree char *said = NULL, *steps = NULL;
	bool reached;

	if (frozen)
		send_command(game, "tick freeze");
	game->requests = 0;
	game->cut = cut;
	game->cut_unrun = unrun;
	game->foreign = foreign;
	said = record(game, (struct recorder_options){.out = out, .ticks = 2, .at = AT("1:say a")});
	reached = game->requests >= cut;
	steps = sound_steps(out);
	cr_assert(g_str_has_prefix("0 1 2 ", steps), "%s has %s", out, steps);
	cr_assert(*said || g_str_equal(steps, "0 1 2 "), "%s is short, with no error", out);
	cr_assert_eq(is_frozen(game), frozen, "%s: %s", out, said);
	return reached;
}

Test(recorder, a_connection_cut_at_any_request_tears_no_frame)
{
	for (unsigned kind = 0; kind < 8; kind++) {
		size_t cut = 1;

		while (record_with_cut(cut, kind & 1, kind & 2, kind & 4))
			cut++;
		cr_assert_gt(cut, 20);
	}
}

/* Returns how many of its three frames the recording kept. */
static size_t record_until_full(size_t full_from, rlim_t room, bool frozen, const char *select)
{
	g_autoptr(game_t) game = game_new();
	g_autofree char *out =
		g_strdup_printf("run-%zu-%d-%d%d", full_from, (int)room, frozen, select != NULL);
	g_autofree char *said = NULL, *steps = NULL;

	if (frozen)
		send_command(game, "tick freeze");
	game->requests = 0;
	game->full_from = full_from;
	game->room = room;
	said = record(game, (struct recorder_options){.out = out, .ticks = 2, .select = select});
	game->full_from = 0;
	limit_files(RLIM_INFINITY);
	steps = sound_steps(out);
	cr_assert(g_str_has_prefix("0 1 2 ", steps), "%s has %s", out, steps);
	cr_assert_eq(g_file_test(out, G_FILE_TEST_EXISTS), *steps != '\0', "%s", out);
	if (g_str_equal(steps, "0 1 2 "))
		cr_assert_str_empty(said, "%s: %s", out, said);
	else
		assert_contains(said, g_strerror(EFBIG));
	cr_assert_eq(is_frozen(game), frozen, "%s: %s", out, said);
	return strlen(steps) / strlen("0 ");
}

Test(recorder, a_disk_that_fills_at_any_request_tears_no_frame)
{
	/* With no room run.json fails too. With a little, the records are cut in mid-line. */
	static const rlim_t rooms[] = {0, 150};

	signal(SIGXFSZ, SIG_IGN);
	for (unsigned kind = 0; kind < 8; kind++) {
		const char *select = kind & 4 ? "@e[type=pig]" : NULL;
		unsigned counts_seen = 0;

		for (size_t from = 1, kept = 0; kept < 3; from++) {
			kept = record_until_full(from, rooms[kind & 1], kind & 2, select);
			counts_seen |= 1U << kept;
		}
		cr_assert_eq(counts_seen, 0xf, "each frame must have been the one to fail");
	}
}

Test(recorder, the_command_line_says_what_the_game_refused)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(run_t) run = program_run(
		0,
		"record --out run --ticks 2 --at '1:sumon pig' --at '1:say a' --json --api-port %u",
		lab_port(game->lab));

	assert_contains(run->err, "warning: the game refused `sumon pig` at step 1: Unknown");
	assert_contains(run->err, "step 1: `say a`");
	assert_contains(run->out, "\"refused\"");
	assert_steps("0 1 2 ");
}

Test(recorder, the_game_is_left_with_one_snapshot)
{
	g_autoptr(game_t) game = game_new();
	g_autoptr(GPtrArray) snapshots = NULL;

	assert_records(game, .ticks = 3);
	assert_records(game, .out = "again", .ticks = 3);
	snapshots = bridge_snapshots(game->bridge, NULL, NULL);
	cr_assert_eq(snapshots->len, 1);
}
