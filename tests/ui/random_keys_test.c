/*
 * Seeded random keys, clicks and window sizes, sent to every view while its jobs run. For a longer
 * hunt under a sanitizer, set MCFORK_TEST_SEEDS to the number of seeds.
 *
 * The keys cannot do harm. --lab stays on, and the lab is called directly, with no socket. No
 * prompt gets a slash, so every path that is typed lies in the scratch folder. The driver has no
 * terminal, so what is copied reaches no clipboard.
 */
#include <glib/gstdio.h>
#include <poll.h>

#include "tests/support/saves.h"
#include "tests/ui/driver.h"

#define SEEDS 4
#define EVENTS 150
#define HERD 12
#define FRAMES 5
#define CHEST(items) "block_entities:[{id:'minecraft:chest',x:1,y:64,z:0,Items:[" items "]}]"
#define ELYTRA "{Slot:0b,id:'minecraft:elytra',count:1}"
#define CART(items) \
	"{DataVersion:3953,Entities:[{id:'chest_minecart',UUID:[I;0,0,0,1],Pos:[1.5d,65d,0.5d]," \
	"Items:[" items "]}]}"

/* GLib reads TMPDIR only once, so this must come first to move the lab's folders as well. */
static void enter(void)
{
	g_autofree char *folder =
		g_build_filename(g_getenv("TMPDIR") ?: "/tmp", "mcfork-keys-XXXXXX", NULL);

	cr_assert(g_mkdtemp(folder));
	g_setenv("TMPDIR", folder, TRUE);
	cr_assert_str_eq(g_get_tmp_dir(), folder);
	scratch_enter();
}

static void leave(void)
{
	scratch_leave();
	g_rmdir(g_get_tmp_dir());
}

TestSuite(random_keys, .init = enter, .fini = leave, .timeout = 120);

/* Where the random keys begin: after `keys`, the screen `shows` this. */
struct scene {
	const char *keys, *shows;
};

static void write_forks(const char *a, const char *b, int drift)
{
	g_autofree struct test_entity *herd = herd_new(HERD);

	herd[1].tags = "Health:10.0f,CustomName:'\"猫\"',Tags:['x','y']";
	herd[5].vehicle = 5;
	forks_write(a, herd, HERD);
	if (drift) {
		herd[1].tags = "Health:3.0f,Tags:['x']";
		herd[2].pos[0] += drift;
		herd[3].type = "minecraft:cow";
		herd_swap(herd, 7, 9);
	}
	forks_write(b, herd, drift ? HERD - 1 : HERD);
}

static void write_inputs(void)
{
	write_forks("all/forks/a", "all/forks/b", 1);
	for (int step = 0; step < FRAMES; step++) {
		g_autofree char *a = g_strdup_printf("all/monday/%06d", step);
		g_autofree char *b = g_strdup_printf("all/tuesday/%06d", step);
		g_autofree char *keys =
			g_strdup_printf("{\"step\":%d,\"gameTime\":%d,", step, step);

		write_forks(a, b, MAX(step - 1, 0));
		for (int side = A; side <= B; side++) {
			g_autofree char *meta =
				g_build_filename(side == A ? a : b, "meta.json", NULL);

			forks_edit(meta, "{", keys);
		}
	}
	for (int side = A; side <= B; side++)
		scratch_write(side == A ? "all/monday/run.json" : "all/tuesday/run.json",
			      "{\"protocol\":1,\"ticks\":4,\"every\":1,\"commands\":[],"
			      "\"selection\":null}");
	saves_put_chunk("all/old", 0, 0, AIR_AND("{Name:'minecraft:chest'}"), CHEST(ELYTRA));
	saves_put_chunk("all/new", 0, 0, AIR_AND("{Name:'minecraft:chest'}"), CHEST(""));
	saves_put_chunk("all/old", 9, 0, AIR_AND("{Name:'minecraft:wheat'}"), "");
	saves_put_chunk("all/new", 9, 0, AIR_AND("{Name:'minecraft:tnt'}"), "");
	saves_put_chunk("all/old/DIM-1", 0, 0, AIR_AND("{Name:'minecraft:stone'}"), "");
	saves_put_chunk("all/new/DIM-1", 0, 0, AIR_AND("{Name:'minecraft:dirt'}"), "");
	saves_put("all/old/entities", 0, 0, COMPRESSION_ZLIB, CART(""));
	saves_put("all/new/entities", 0, 0, COMPRESSION_ZLIB, CART(ELYTRA));
}

static int below(GRand *random, size_t end)
{
	return g_rand_int_range(random, 0, (int)end);
}

static void keep_the_lab(struct driver *ui)
{
	if (!ui->app->options.flags.lab)
		cr_assert(flags_set(&ui->app->options.flags, FLAG_LAB, "on", NULL));
}

static void send_key(struct driver *ui, const char *key)
{
	if (ui->app->quit || (prompt_is_open(ui->app->prompt) && strpbrk(key, "/~")))
		return;
	explorer_key(ui->app, key);
	keep_the_lab(ui);
}

/* Half of the keys are of the view's own scope, since it has far fewer than the shared ones. */
static void send_bound_key(struct driver *ui, GRand *random)
{
	const struct view *view = app_view(ui->app);
	enum scope scope = view && g_rand_boolean(random) ? view->ops->scope : SCOPE_EVERYWHERE;
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_auto(GStrv) keys = NULL;

	for (const struct binding *each = keymap; each->action; each++) {
		g_auto(GStrv) names = g_strsplit(each->keys, " ", -1);

		if (each->scope == scope)
			g_strv_builder_addv(builder, (const char **)names);
	}
	g_strv_builder_add_many(builder, "Enter", "Esc", NULL);
	keys = g_strv_builder_end(builder);
	send_key(ui, keys[below(random, g_strv_length(keys))]);
}

/* Single keys seldom spell anything that a prompt accepts. */
static void answer_prompt(struct driver *ui, GRand *random)
{
	static const char *const answers[] = {
		"y",	    "y",      "y",	  "pig",    "@e[type=pig]", "@e[type=bat]",
		"is:gone",  "is:new", "path:Pos", "Health", "#3",	    "1,64,0",
		"0",	    "3",      "1e300",	  "猫",	    "diff",	    "kill @e",
		"snapshot", "",
	};
	const char *text = answers[below(random, G_N_ELEMENTS(answers))];

	send_key(ui, *text == 'y' ? "y" : "C-u");
	for (; *text && prompt_is_open(ui->app->prompt); text = g_utf8_next_char(text)) {
		g_autofree char *key = g_utf8_substring(text, 0, 1);

		send_key(ui, *text == ' ' ? "Space" : key);
	}
	if (prompt_is_open(ui->app->prompt))
		send_key(ui, "Enter");
}

static void resize(struct driver *ui, GRand *random)
{
	static const int widths[] = {1, 8, 40, 100, 200}, heights[] = {1, 8, 16, 30, 60};

	ui->width = 1 + below(random, widths[below(random, G_N_ELEMENTS(widths))]);
	ui->height = 1 + below(random, heights[below(random, G_N_ELEMENTS(heights))]);
}

/* Unlike settle, this does not wait for a run that plays to reach its end. */
static void finish_jobs(struct driver *ui)
{
	struct pollfd wake = {.fd = jobs_fd(ui->app->jobs), .events = POLLIN};

	explorer_update(ui->app);
	while (!jobs_idle(ui->app->jobs) && !ui->app->quit) {
		poll(&wake, 1, -1);
		explorer_update(ui->app);
	}
}

static void send_event(struct driver *ui, GRand *random)
{
	int roll = below(random, 20);

	if (roll < 2) {
		resize(ui, random);
	} else if (roll < 6) {
		finish_jobs(ui);
	} else if (roll < 8) {
		explorer_update(ui->app);
	} else if (roll < 9) {
		int x = below(random, ui->width), y = below(random, ui->height);

		explorer_click(ui->app, x, y);
		keep_the_lab(ui);
	} else if (roll < 16 && prompt_is_open(ui->app->prompt)) {
		answer_prompt(ui, random);
	} else {
		send_bound_key(ui, random);
	}
	/* Keys that arrive together are all handled before the next drawing. */
	if (below(random, 4))
		screen(ui);
}

/* Whatever happened, the help must still open, unless the keys have quit. */
static void send_events(struct driver *ui, GRand *random)
{
	for (int i = 0; i < EVENTS && !ui->app->quit; i++)
		send_event(ui, random);
	finish_jobs(ui);
	if (ui->app->quit)
		return;
	ui->width = 80;
	ui->height = 24;
	press_at_once(ui, "C-g 1 ?");
	assert_shows(ui, "[Help]");
}

/* Each seed starts from each scene, and once while the first load is still under way. */
static void try_seeds(const char *a, const char *b, const struct scene *scenes)
{
	const struct explorer_options options = {
		.paths = {a, b}, .folder = "all", .flags.lab = true};
	const char *wanted = g_getenv("MCFORK_TEST_SEEDS");
	guint32 seeds = wanted ? g_ascii_strtoull(wanted, NULL, 10) : SEEDS;

	write_inputs();
	for (guint32 seed = 0; seed < seeds; seed++) {
		g_autoptr(GRand) random = g_rand_new_with_seed(seed);
		g_autoptr(driver_t) loading = driver_start(&options);

		send_events(loading, random);
		for (const struct scene *scene = scenes; scene->keys; scene++) {
			g_autoptr(driver_t) ui = driver_new(&options);

			g_rand_set_seed(random, seed << 8 | (scene - scenes + 1));
			press(ui, scene->keys);
			assert_shows(ui, scene->shows);
			send_events(ui, random);
		}
	}
}

Test(random_keys, two_forks)
{
	static const struct scene scenes[] = {{"1", "[1 Overview]"}, {"2", "[2 Order]"},
					      {"3", "[3 Deltas]"},   {"3 Enter", "[Entity]"},
					      {"5", "[5 Map]"},	     {"7", "[7 Issues]"},
					      {"O", "[Options]"},    {0}};

	try_seeds("all/forks/a", "all/forks/b", scenes);
}

Test(random_keys, two_saves)
{
	static const struct scene scenes[] = {
		{"1", "elytra"},  {"Enter", "[Site]"}, {"Enter Enter", "[Block]"},
		{"5", "[5 Map]"}, {"6", "[6 Blocks]"}, {0}};

	try_seeds("all/old", "all/new", scenes);
}

Test(random_keys, one_save)
{
	static const struct scene scenes[] = {{"5", "[5 Map]"}, {"6", "[6 Blocks]"}, {0}};

	try_seeds("all/old", NULL, scenes);
}

Test(random_keys, two_runs)
{
	static const struct scene scenes[] = {
		{"8", "PARTS AT 2"}, {"Enter", "[Entity]"}, {"5", "[5 Map]"}, {0}};

	try_seeds("all/monday", "all/tuesday", scenes);
}

Test(random_keys, the_browser)
{
	static const struct scene scenes[] = {{"j", "monday"}, {"r Space j", "monday"}, {0}};

	try_seeds(NULL, NULL, scenes);
}

Test(random_keys, a_rehearsed_restore)
{
	static const struct scene scenes[] = {
		{"4 a", "rehearsal"}, {"4 a y Space", "1/12"}, {"4 a y r", "result:"}, {0}};

	try_seeds("all/forks/a", "all/forks/b", scenes);
}

Test(random_keys, a_rehearsed_replay)
{
	static const struct scene scenes[] = {{"4 A y r", "next step 0"}, {0}};

	try_seeds("all/monday", NULL, scenes);
}
