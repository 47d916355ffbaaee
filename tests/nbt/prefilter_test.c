#include "nbt/prefilter.h"

#include "tests/nbt/trees.h"

/* What two texts are cut down to, a line each; NULL if they are left to the parser. */
static char *filtered(const char *a, const char *b)
{
	struct prefilter *prefilter = prefilter_new();
	g_autoptr(GString) in_a = g_string_new(a), in_b = g_string_new(b);
	g_autoptr(GString) out_a = g_string_new(NULL), out_b = g_string_new(NULL);
	bool done = prefilter_apply(prefilter, (GString *[]){in_a, in_b}, "kept",
				    (GString *[]){out_a, out_b});

	prefilter_free(prefilter);
	return done ? g_strconcat(out_a->str, "\n", out_b->str, NULL) : NULL;
}

Test(prefilter, equal_members_go_in_any_order)
{
	g_autofree char *text = filtered("{a:1,'b':[{x:1,y:\"é\"}],kept:2,c:[I;1],d:1}",
					 "{e:1,c:[I;2],kept:2,b:[{\"y\":\"é\",x:1}],a:1}");

	cr_assert_str_eq(text, "{kept:2,c:[I;1],d:1}\n{kept:2,c:[I;2],e:1}");
}

Test(prefilter, extremes_are_left_to_the_parser)
{
	char *texts[] = {tree_nested("{a:", "1", "}", NBT_DEPTH_LIMIT + 1),
			 tree_nested("a:1,", "a:1", "", 300), tree_nested("1,", "1", "", 9000)};
	const char *openings[] = {"", "{", "{a:["}, *closings[] = {"", "}", "]}"};

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
		g_autofree char *text = g_strconcat(openings[i], texts[i], closings[i], NULL);

		cr_assert_null(filtered(text, text));
		g_free(texts[i]);
	}
}

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

/* Two texts with one `shape` differ only by what `noise` decides. */
static void write_tag(GString *out, guint32 shape, GRand *noise, int depth)
{
	static const char *const keys[] = {"a", "'a'", "\"b\"", "b",	"ab",
					   "c", "d",   "''",	"UUID", "kept"};
	static const char *const values[] = {
		"1",	   "1b",       "true",	 "0x1", "1.0d",	     "1.00d",	"NaNd",
		"-0.0d",   "0d",       "x",	 "'x'", "\"\\x78\"", "\"é,}\"", "'\\''",
		"[I;1,2]", "[I;1b,2]", "[B;1B]", "[B]", "300b",
	};
	static const char *const odd[] = {
		"[B;300]", "[I;1L]", "[I;1.0]", "[I;x]", "[L;]", "bool(1)",	      "f(1)",
		"'\\q'",   "'\xff'", " 1",	"",	 "[1,]", "{\"\\x61\":1,a:2}",
	};
	guint32 seeds[5], kind = shape % 8;
	int count = (int)(shape / 8 % 5);
	bool list = depth > 0 && kind == 0;

	if (depth > 0 && (kind > 2 || depth > 2)) {
		int roll = g_rand_int_range(noise, 0, 60);

		g_string_append(out, shape / 8 % 97 == 0 ? odd[shape / 1024 % G_N_ELEMENTS(odd)]
				     : roll < 4		 ? PICK(noise, values)
						: values[shape / 64 % G_N_ELEMENTS(values)]);
		return;
	}
	count += g_rand_int_range(noise, 0, 12) == 0;
	for (int i = 0; i < count; i++) {
		int other = g_rand_int_range(noise, 0, list ? 12 * i + 1 : i + 1);

		shape = (shape ^ shape >> 15) * 2654435761U + 1;
		seeds[i] = shape >> 4;
		if (other < i) {
			seeds[i] = seeds[other];
			seeds[other] = shape >> 4;
		}
	}
	g_string_append_c(out, list ? '[' : '{');
	for (int i = 0; i < count; i++) {
		g_string_append(out, i ? "," : "");
		if (!list)
			g_string_append_printf(out,
					       "%s:", keys[(seeds[i] >> 16) % G_N_ELEMENTS(keys)]);
		write_tag(out, seeds[i], noise, depth + 1);
	}
	g_string_append_c(out, list ? ']' : '}');
}

static void damage(GString *text, GRand *random)
{
	static const char bytes[] = "{}[],:;\"'\\( a";
	int at = g_rand_int_range(random, 0, (int)text->len);

	if (g_rand_boolean(random))
		g_string_erase(text, at, g_rand_boolean(random) ? 1 : -1);
	else
		g_string_insert_c(text, at + 1, PICK(random, bytes));
}

static void log_change(const char *path, const struct nbt_pair *pair, void *log)
{
	const struct nbt *a = pair->tags[0], *b = pair->tags[1];
	g_autofree char *left = a ? snbt_print(a) : NULL, *right = b ? snbt_print(b) : NULL;

	g_string_append_printf(log, "%s %s %s\n", path, a ? left : "-", b ? right : "-");
}

/* NULL if either is malformed. */
static char *changes_of(GString *const text[2])
{
	g_autoptr(nbt_t) a = snbt_parse_sized(text[0]->str, text[0]->len, SNBT_RECORDED, NULL);
	g_autoptr(nbt_t) b = snbt_parse_sized(text[1]->str, text[1]->len, SNBT_RECORDED, NULL);
	GString *log = g_string_new(NULL);

	if (a && b)
		nbt_diff(a, b, NULL, log_change, log);
	return g_string_free(log, !a || !b);
}

Test(prefilter, agrees_with_whole_trees)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(11);
	g_autoptr(GString) a = g_string_new(NULL), b = g_string_new(NULL);
	g_autoptr(GString) out_a = g_string_new(NULL), out_b = g_string_new(NULL);
	GString *text[] = {a, b}, *out[] = {out_a, out_b};
	struct prefilter *prefilter = prefilter_new();
	int shortened = 0, malformed = 0;

	for (int round = 0; round < 30000; round++) {
		guint32 shape = g_rand_int(random);
		g_autofree char *whole = NULL, *filtered = NULL;

		write_tag(g_string_truncate(a, 0), shape, random, 0);
		write_tag(g_string_truncate(b, 0), shape, random, 0);
		if (round % 4 == 0)
			damage(text[g_rand_boolean(random)], random);
		if (round % 16 == 0)
			g_string_append_len(g_string_truncate(b, 0), a->str, (gssize)a->len);
		whole = changes_of(text);
		malformed += !whole;
		if (!prefilter_apply(prefilter, text, "kept", out))
			continue;
		filtered = changes_of(out);
		if (!whole || g_strcmp0(whole, filtered) != 0)
			cr_assert_fail("%s against %s", a->str, b->str);
		shortened += out_a->len < a->len;
	}
	prefilter_free(prefilter);
	cr_assert(shortened > 5000 && malformed > 3000, "%d, %d", shortened, malformed);
}
