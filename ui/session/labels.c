#include "ui/session/labels.h"

#include <string.h>

#include "ui/session/side.h"
#include "ui/term/canvas.h"

struct named_folder {
	const char *dir, *name;
};

/* Returns the last `count` names of a path. */
static const char *last_names(const char *path, unsigned count)
{
	for (const char *start = path + strlen(path); start > path; start--)
		if (start[-1] == '/' && --count == 0)
			return start;
	return path;
}

static void label_folders(const struct named_folder *a, const struct named_folder *b,
			  char *labels[2])
{
	g_autofree char *in_a = g_canonicalize_filename(a->dir, NULL);
	g_autofree char *in_b = b ? g_canonicalize_filename(b->dir, NULL) : NULL;
	unsigned count = 1;

	if (!b || !g_str_equal(a->name, b->name)) {
		labels[A] = g_strdup(a->name);
		labels[B] = b ? g_strdup(b->name) : NULL;
	} else if (g_str_equal(in_a, in_b)) {
		labels[A] = g_strdup(a->name);
		labels[B] = g_strconcat(b->name, " (again)", NULL);
	} else {
		while (g_str_equal(last_names(in_a, count), last_names(in_b, count)))
			count++;
		labels[A] = g_strdup(last_names(in_a, count));
		labels[B] = g_strdup(last_names(in_b, count));
	}
}

void labels_make(const struct fork *a, const struct fork *b, char *labels[2])
{
	label_folders(&(struct named_folder){a->dir, a->name},
		      b ? &(struct named_folder){b->dir, b->name} : NULL, labels);
}

void labels_of_runs(const struct run_folder *a, const struct run_folder *b, char *labels[2])
{
	label_folders(&(struct named_folder){a->dir, a->name},
		      b ? &(struct named_folder){b->dir, b->name} : NULL, labels);
}

static int cells_between(const char *start, const char *end)
{
	g_autofree char *text = g_strndup(start, end - start);

	return text_cells(text);
}

char *label_shorten(const char *label, const char *other, int cells)
{
	g_autofree char *valid = g_utf8_make_valid(label, -1);
	g_autofree char *valid_other = g_utf8_make_valid(other ? other : "", -1);
	const char *start = valid, *differs = valid;

	while (*differs &&
	       g_utf8_get_char(differs) == g_utf8_get_char(valid_other + (differs - valid)))
		differs = g_utf8_next_char(differs);
	if (text_cells(valid) <= cells || cells_between(valid, differs) < cells / 2)
		return g_strdup(label);
	while (start < differs && text_cells(start) >= cells)
		start = g_utf8_next_char(start);
	return g_strconcat("…", start, NULL);
}
