#include "ui/session/filter.h"

#include <string.h>

#include "nbt/path.h"

#define KIND_PREFIX "is:"
#define PATH_PREFIX "path:"

/* These are in the order of the bits of enum change_kind. */
static const char *const kind_names[] = {"gone", "new", "changed", "moved", "reordered", NULL};

static struct filter *filter_new(const char *text)
{
	struct filter *filter = g_atomic_rc_box_new0(struct filter);

	filter->text = g_utf8_make_valid(text, -1);
	filter->paths = g_ptr_array_new_with_free_func(g_free);
	return filter;
}

/* Returns the first of `stops` that is outside quotes and brackets, or else the end of the text. */
static const char *find_outside(const char *text, const char *stops)
{
	unsigned depth = 0;
	char quote = 0;

	for (; *text && (depth || quote || !strchr(stops, *text)); text++)
		if (quote && *text == '\\' && text[1])
			text++;
		else if (quote && *text == quote)
			quote = 0;
		else if (quote)
			continue;
		else if (*text == '"' || (depth && *text == '\''))
			quote = *text;
		else if (strchr("[{", *text))
			depth++;
		else if (depth && strchr("]}", *text))
			depth--;
	return text;
}

static bool add_kind(struct filter *filter, const char *name, GError **error)
{
	g_autofree char *known = NULL;

	for (unsigned i = 0; kind_names[i]; i++)
		if (g_ascii_strcasecmp(name, kind_names[i]) == 0) {
			filter->kinds |= 1U << i;
			return true;
		}
	known = g_strjoinv(", " KIND_PREFIX, (char **)kind_names);
	return fail(error, ERROR_INPUT, KIND_PREFIX "%s is not one of " KIND_PREFIX "%s", name,
		    known);
}

static bool add_path(struct filter *filter, const char *text, GError **error)
{
	g_autoptr(nbt_path_t) path = nbt_path_parse(text, error);

	if (path)
		g_ptr_array_add(filter->paths, g_strdup(text));
	else
		g_prefix_error(error, PATH_PREFIX " needs an NBT path, such as Health: ");
	return path != NULL;
}

/* Takes the words that ask for a change, and appends all else to `rest`. */
static bool take_words(struct filter *filter, GString *rest, GError **error)
{
	for (const char *start = filter->text, *next; *start; start = next) {
		const char *end = find_outside(start, " ");
		g_autofree char *word = g_strndup(start, end - start);
		bool ok = true;

		next = end + strspn(end, " ");
		if (g_str_has_prefix(word, KIND_PREFIX))
			ok = add_kind(filter, word + strlen(KIND_PREFIX), error);
		else if (g_str_has_prefix(word, PATH_PREFIX))
			ok = add_path(filter, word + strlen(PATH_PREFIX), error);
		else
			g_string_append_len(rest, start, next - start);
		if (!ok)
			return false;
	}
	return true;
}

struct filter *filter_parse(const char *text, GError **error)
{
	g_autoptr(filter_t) filter = filter_new(text);
	g_autoptr(GString) rest = g_string_new(NULL);

	if (!take_words(filter, rest, error))
		return NULL;
	if (filter_asks_for_change(filter) && !*g_strstrip(rest->str))
		return g_steal_pointer(&filter);
	filter->query = query_new(rest->str, error);
	return filter->query ? g_steal_pointer(&filter) : NULL;
}

struct filter *filter_of_query(struct query *query)
{
	struct filter *filter = filter_new(query_text(query));

	filter->query = query_ref(query);
	return filter;
}

struct filter *filter_ref(struct filter *filter)
{
	return g_atomic_rc_box_acquire(filter);
}

static void filter_clear(void *data)
{
	struct filter *filter = data;

	g_free(filter->text);
	g_clear_pointer(&filter->query, query_unref);
	g_ptr_array_unref(filter->paths);
}

void filter_unref(struct filter *filter)
{
	g_atomic_rc_box_release_full(filter, filter_clear);
}

bool filter_asks_for_change(const struct filter *filter)
{
	return filter->kinds || filter->paths->len;
}

const char *filter_selector(const struct filter *filter)
{
	const char *text = filter->query ? query_text(filter->query) : "";

	text += strspn(text, " \t");
	return *text == '@' ? text : NULL;
}

/* Case does not count, and [] on either side stands for any item. */
static bool paths_overlap(const char *wanted, const char *changed)
{
	while (*wanted && *changed)
		if (*wanted == '[' && *changed == '[' && (wanted[1] == ']' || changed[1] == ']')) {
			wanted = find_outside(wanted + 1, "]");
			changed = find_outside(changed + 1, "]");
		} else if (g_ascii_tolower(*wanted++) != g_ascii_tolower(*changed++)) {
			return false;
		}
	/* The end of a text counts as one of these too. */
	return strchr(".[", *wanted) && strchr(".[", *changed);
}

bool filter_wants_path(const struct filter *filter, const char *changed)
{
	for (guint i = 0; i < filter->paths->len; i++)
		if (paths_overlap(filter->paths->pdata[i], changed))
			return true;
	return false;
}

bool filter_names_path(const struct filter *filter, const char *path)
{
	for (guint i = 0; i < filter->paths->len; i++)
		if (g_ascii_strcasecmp(filter->paths->pdata[i], path) == 0)
			return true;
	return false;
}
