/* Paths from text, and to text. */
#include <math.h>
#include <string.h>

#include "nbt/scan.h"
#include "nbt/step.h"

static void step_clear(void *data)
{
	struct step *step = data;

	g_free(step->key);
	nbt_free(step->filter);
}

void nbt_path_free(struct nbt_path *path)
{
	if (!path)
		return;
	g_array_unref(path->steps);
	g_free(path->text);
	g_free(path);
}

const char *nbt_path_text(const struct nbt_path *path)
{
	return path->text;
}

static bool read_filter(struct scan *scan, struct step *step, unsigned depth)
{
	if (*scan->at != '{')
		return true;
	step->filter = scan_tag(scan, depth);
	return step->filter != NULL;
}

static bool read_index(struct scan *scan, struct step *step)
{
	size_t length = strspn(scan->at, "-0123456789");
	g_autofree char *digits = g_strndup(scan->at, length);
	gint64 index;

	if (!g_ascii_string_to_signed(digits, 10, G_MININT32, G_MAXINT32, &index, NULL))
		return scan_fail(scan, "expected an index, a filter or ']'");
	step->kind = STEP_INDEX;
	step->index = (int)index;
	scan->at += length;
	return true;
}

static bool read_brackets(struct scan *scan, struct step *step, unsigned depth)
{
	step->kind = STEP_ITEMS;
	if (!(*scan->at == '{' || *scan->at == ']' ? read_filter(scan, step, depth)
						   : read_index(scan, step)))
		return false;
	return scan_take(scan, ']') || scan_fail(scan, "expected ']'");
}

/* In a command a path's key has only the old escapes, whatever the version. */
static bool read_quoted_key(struct scan *scan, struct span *key)
{
	enum snbt_grammar grammar = scan->grammar;
	bool read;

	if (grammar == SNBT_MODERN)
		scan->grammar = SNBT_LEGACY;
	read = scan_quoted(scan, key);
	scan->grammar = grammar;
	return read;
}

static bool read_key(struct scan *scan, struct step *step)
{
	struct span key = {.text = scan->at, .length = strcspn(scan->at, " \"'[].{}")};
	bool quoted = scan_is_quote(*scan->at), extended = scan->grammar == SNBT_RECORDED;

	if (!quoted && !g_utf8_validate_len(key.text, key.length, NULL))
		return scan_fail(scan, "invalid UTF-8");
	if (!quoted)
		scan->at += key.length;
	else if (!read_quoted_key(scan, &key))
		return false;
	if (key.length == 0 && !(quoted && extended))
		return scan_fail(scan, "expected a key");
	step->key = g_strndup(key.text, key.length);
	step->kind = extended && !quoted && strcmp(step->key, "*") == 0 ? STEP_MEMBERS : STEP_KEY;
	return true;
}

static bool read_step(struct scan *scan, GArray *steps)
{
	bool first = steps->len == 0, read;
	unsigned depth =
		steps->len + (first || g_array_index(steps, struct step, 0).kind != STEP_ROOT);
	struct step *step;

	/* The items of an array can lie one step below the deepest compound. */
	if (depth > NBT_DEPTH_LIMIT + 1)
		return scan_fail_deep(scan);
	g_array_set_size(steps, steps->len + 1);
	step = &g_array_index(steps, struct step, steps->len - 1);
	if (first && *scan->at == '{') {
		step->kind = STEP_ROOT;
		read = read_filter(scan, step, 0);
	} else if (scan_take(scan, '[')) {
		read = read_brackets(scan, step, depth);
	} else {
		read = read_key(scan, step) && read_filter(scan, step, depth);
	}
	step->end = (int)(scan->at - scan->start);
	return read;
}

static bool at_end(const struct scan *scan)
{
	return !*scan->at || *scan->at == ' ';
}

static struct nbt_path *read_path(struct scan *scan)
{
	g_autoptr(nbt_path_t) path = g_new0(struct nbt_path, 1);

	path->steps = g_array_new(FALSE, TRUE, sizeof(struct step));
	g_array_set_clear_func(path->steps, step_clear);
	do {
		if (!read_step(scan, path->steps))
			return NULL;
		if (!at_end(scan) && *scan->at != '[' && !scan_take(scan, '.')) {
			scan_fail(scan, "expected '.' or '['");
			return NULL;
		}
	} while (!at_end(scan));
	path->text = g_strndup(scan->start, scan->at - scan->start);
	return g_steal_pointer(&path);
}

struct nbt_path *nbt_path_read(const char **cursor, enum snbt_grammar grammar, GError **error)
{
	g_auto(scan_state) scan = {
		.start = *cursor, .at = *cursor, .grammar = grammar, .error = error};
	struct nbt_path *path = read_path(&scan);

	if (path)
		*cursor = scan.at;
	return path;
}

struct nbt_path *nbt_path_parse(const char *text, GError **error)
{
	g_auto(scan_state) scan = {
		.start = text, .at = text, .grammar = SNBT_RECORDED, .error = error};
	g_autoptr(nbt_path_t) path = read_path(&scan);

	if (path && *scan.at) {
		scan_fail(&scan, "a key with a space needs quotes");
		return NULL;
	}
	return g_steal_pointer(&path);
}

void nbt_path_append_key(GString *text, const char *key)
{
	const char *at = key;

	while (g_ascii_isalnum(*at) || (*at && strchr("_-+:/", *at)))
		at++;
	if (text->len > 0)
		g_string_append_c(text, '.');
	if (*at || at == key)
		snbt_append_string(text, key, SNBT_AS_MOD);
	else
		g_string_append(text, key);
}

void nbt_path_append_index(GString *text, size_t index)
{
	char digits[sizeof("18446744073709551615")];
	size_t count = 0;

	do {
		digits[count++] = '0' + index % 10;
		index /= 10;
	} while (index > 0);
	g_string_append_c(text, '[');
	while (count > 0)
		g_string_append_c(text, digits[--count]);
	g_string_append_c(text, ']');
}

/* On finding one, leaves its path in `path`. */
static bool find_unsendable(const struct nbt *tag, GString *path)
{
	size_t length = path->len;

	if (tag->type == NBT_FLOAT || tag->type == NBT_DOUBLE)
		return !isfinite(tag->real);
	for (size_t i = 0; i < tag->count; i++) {
		const char *key = tag->type == NBT_COMPOUND ? tag->members[i].key : NULL;

		if (key)
			nbt_path_append_key(path, key);
		else
			nbt_path_append_index(path, i);
		if ((key && !*key) || find_unsendable(nbt_child(tag, i), path))
			return true;
		g_string_truncate(path, length);
	}
	return false;
}

char *nbt_find_unsendable(const struct nbt *tag)
{
	GString *path = g_string_new(NULL);

	return g_string_free(path, !find_unsendable(tag, path));
}
