#include "selftest/samples.h"

#include <glib/gstdio.h>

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
