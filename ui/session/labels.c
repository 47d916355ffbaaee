#include "ui/session/labels.h"

#include <string.h>

#include "ui/session/side.h"

/* Returns the last `count` names of a path. */
static const char *last_names(const char *path, unsigned count)
{
	for (const char *start = path + strlen(path); start > path; start--)
		if (start[-1] == '/' && --count == 0)
			return start;
	return path;
}

void labels_make(const struct fork *a, const struct fork *b, char *labels[2])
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

char *label_shorten(const char *label, const char *other, int cells)
{
	g_autofree char *valid = g_utf8_make_valid(label, -1);
	size_t same = 0;
	glong length = g_utf8_strlen(valid, -1), shared;

	while (other && valid[same] && valid[same] == other[same])
		same++;
	shared = g_utf8_strlen(valid, (gssize)same);
	if (length <= cells || shared < cells / 2)
		return g_strdup(label);
	return g_strconcat("…", g_utf8_offset_to_pointer(valid, MIN(shared, length - cells + 1)),
			   NULL);
}
