#include "nbt/path.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "nbt/parse.h"
#include "nbt/step.h"

static void step_clear(void *data)
{
	struct path_step *step = data;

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

static bool read_filter(struct scan *scan, struct path_step *step, unsigned depth)
{
	if (*scan->at != '{')
		return true;
	step->filter = parse_tag(scan, depth);
	return step->filter != NULL;
}

static bool read_index(struct scan *scan, struct path_step *step)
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

static bool read_brackets(struct scan *scan, struct path_step *step, unsigned depth)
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

static bool read_key(struct scan *scan, struct path_step *step)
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
		steps->len + (first || g_array_index(steps, struct path_step, 0).kind != STEP_ROOT);
	struct path_step *step;

	/* The items of an array can lie one step below the deepest compound. */
	if (depth > NBT_DEPTH_LIMIT + 1)
		return scan_fail_deep(scan);
	g_array_set_size(steps, steps->len + 1);
	step = &g_array_index(steps, struct path_step, steps->len - 1);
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

	path->steps = g_array_new(FALSE, TRUE, sizeof(struct path_step));
	path->one_type = scan->grammar == SNBT_LEGACY;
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

/* If it finds a tag that no command can carry, it leaves that tag's path in `path`. */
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

void nbt_path_filter_by_value(struct nbt_path *path)
{
	for (guint i = 0; i < path->steps->len; i++)
		g_array_index(path->steps, struct path_step, i).by_value = true;
}

GPtrArray *nbt_path_require(const struct nbt_path *path, const struct nbt *root, GError **error)
{
	return step_walk(path, path->steps->len, (struct nbt *)root, NBT_END, error);
}

GPtrArray *nbt_path_select(const struct nbt_path *path, const struct nbt *root)
{
	GPtrArray *found = nbt_path_require(path, root, NULL);

	return found ? found : g_ptr_array_new();
}

size_t nbt_path_reach(const struct nbt_path *path, const struct nbt *root)
{
	size_t reach = 1;

	/* Only these steps fan out. */
	for (size_t i = 0; i < path->steps->len; i++) {
		enum path_step_kind kind = step_at(path, i)->kind;
		g_autoptr(GPtrArray) found = NULL;

		if (kind == STEP_ITEMS || kind == STEP_MEMBERS)
			found = step_walk(path, i + 1, (struct nbt *)root, NBT_END, NULL);
		reach += found ? found->len - 1 : 0;
	}
	return reach;
}

static size_t remove_from(const struct path_step *step, struct nbt *parent)
{
	g_autoptr(nbt_t) removed = NULL;
	size_t index;

	if (step->kind == STEP_MEMBERS || step->kind == STEP_ITEMS)
		return nbt_remove_matching(parent, step->filter);
	if (step->kind == STEP_KEY && nbt_matches(step->filter, nbt_get(parent, step->key)))
		removed = nbt_take(parent, step->key);
	else if (step->kind == STEP_INDEX && step_range(step, parent, &index) > 0)
		removed = nbt_take_item(parent, index);
	return removed != NULL;
}

size_t nbt_path_remove(const struct nbt_path *path, struct nbt *root)
{
	g_autoptr(GPtrArray) parents = step_walk(path, path->steps->len - 1, root, NBT_END, NULL);
	size_t count = 0;

	for (size_t i = 0; parents && i < parents->len; i++)
		if (step_enters(step_last(path), parents->pdata[i]))
			count += remove_from(step_last(path), parents->pdata[i]);
	return count;
}

static bool check_depth(const struct nbt_path *path, const struct nbt *value, GError **error)
{
	return !nbt_is_too_deep(value, path->steps->len) ||
	       fail(error, ERROR_LIMIT, "the result would be nested more than %d deep",
		    NBT_DEPTH_LIMIT);
}

static bool set_member(const struct path_step *step, struct nbt *parent, const char *key,
		       const struct nbt *value)
{
	const struct nbt *old = nbt_get(parent, key);

	if (!nbt_matches(step->filter, old) || nbt_equal(old, value))
		return false;
	nbt_set(parent, key, nbt_copy(value));
	return true;
}

static bool accepts_item(const struct nbt_path *path, const struct nbt *sequence,
			 const struct nbt *item)
{
	return !path->one_type || sequence->type != NBT_LIST || sequence->count == 0 ||
	       sequence->items[0]->type == item->type;
}

static size_t set_in(const struct nbt_path *path, struct nbt *parent, const struct nbt *value)
{
	const struct path_step *step = step_last(path);
	bool replaces_all = step->kind == STEP_ITEMS && !step->filter;
	size_t at, changed = 0;

	if (step->kind == STEP_ROOT)
		return 0;
	if (step->kind == STEP_KEY)
		return set_member(step, parent, step->key, value);
	if (step->kind == STEP_ITEMS && parent->count == 0)
		return nbt_append(parent, nbt_copy(value));
	if (!replaces_all && !accepts_item(path, parent, value))
		return 0;
	for (size_t end = step_range(step, parent, &at); at < end; at++) {
		const struct nbt *old = nbt_child(parent, at);

		if (step->kind == STEP_MEMBERS)
			changed += set_member(step, parent, parent->members[at].key, value);
		else if (nbt_matches(step->filter, old) && !nbt_equal(old, value))
			changed += nbt_set_item(parent, at, nbt_copy(value));
	}
	return changed;
}

bool nbt_path_set(const struct nbt_path *path, struct nbt *root, const struct nbt *value,
		  size_t *changed, GError **error)
{
	const struct path_step *last = step_last(path);
	g_autoptr(nbt_t) copy = nbt_copy(value);
	g_autoptr(GPtrArray) parents = NULL;

	*changed = 0;
	if (!check_depth(path, copy, error))
		return false;
	parents = step_walk(path, path->steps->len - 1, root, step_parent_type(last), error);
	for (size_t i = 0; parents && i < parents->len; i++)
		if (step_enters(last, parents->pdata[i]))
			*changed += set_in(path, parents->pdata[i], copy);
	return parents != NULL;
}

static bool fail_type(GError **error, enum nbt_type wanted, const struct nbt *found)
{
	return fail(error, ERROR_INPUT, "expected a %s, got a tag of type %s",
		    nbt_type_name(wanted), nbt_type_name(found->type));
}

/* Moves the items from number `tail` on so that they start at `to`, which is no later. */
static void move_tail(struct nbt *sequence, size_t tail, size_t to)
{
	struct nbt **items = sequence->items;
	size_t count = sequence->count - tail;
	g_autofree struct nbt **moved = NULL;

	if (to == tail || count == 0)
		return;
	moved = g_memdup2(items + tail, count * sizeof(*items));
	memmove(items + to + count, items + to, (tail - to) * sizeof(*items));
	memcpy(items + to, moved, count * sizeof(*items));
}

static bool insert_into(const struct nbt_path *path, struct nbt *target, int index,
			const struct nbt *values, size_t *changed, GError **error)
{
	size_t count = target->count;
	int64_t at = index < 0 ? (int64_t)count + index + 1 : index;

	if (!nbt_is_sequence(target))
		return fail_type(error, NBT_LIST, target);
	if (at < 0 || at > (int64_t)count)
		return fail(error, ERROR_INPUT, "invalid list index: %" PRId64, at);
	/* Inserting many items one at a time would be quadratic. */
	for (size_t i = 0; i < values->count; i++)
		if (accepts_item(path, target, values->items[i]))
			nbt_append(target, nbt_copy(values->items[i]));
	move_tail(target, count, at);
	*changed += target->count > count;
	return true;
}

bool nbt_path_insert(const struct nbt_path *path, struct nbt *root, int index,
		     const GPtrArray *values, size_t *changed, GError **error)
{
	g_autoptr(nbt_t) copies = nbt_new(NBT_LIST);
	g_autoptr(GPtrArray) targets = NULL;

	*changed = 0;
	for (size_t i = 0; i < values->len; i++) {
		if (!check_depth(path, values->pdata[i], error))
			return false;
		nbt_append(copies, nbt_copy(values->pdata[i]));
	}
	targets = step_walk(path, path->steps->len, root, NBT_LIST, error);
	for (size_t i = 0; targets && i < targets->len; i++)
		if (!insert_into(path, targets->pdata[i], index, copies, changed, error))
			return false;
	return targets != NULL;
}

bool nbt_path_merge(const struct nbt_path *path, struct nbt *root, const GPtrArray *values,
		    size_t *changed, GError **error)
{
	g_autoptr(nbt_t) combined = nbt_new(NBT_COMPOUND);
	g_autoptr(GPtrArray) targets = NULL;

	*changed = 0;
	for (size_t i = 0; i < values->len; i++) {
		if (!nbt_is(values->pdata[i], NBT_COMPOUND))
			return fail_type(error, NBT_COMPOUND, values->pdata[i]);
		nbt_merge(combined, values->pdata[i]);
	}
	if (!check_depth(path, combined, error))
		return false;
	targets = step_walk(path, path->steps->len, root, NBT_COMPOUND, error);
	for (size_t i = 0; targets && i < targets->len; i++) {
		if (!nbt_is(targets->pdata[i], NBT_COMPOUND))
			return fail_type(error, NBT_COMPOUND, targets->pdata[i]);
		*changed += nbt_merge(targets->pdata[i], combined);
	}
	return targets != NULL;
}
