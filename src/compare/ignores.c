#include "compare/ignores.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "compare/block_rules.h"
#include "compare/region_pairs.h"
#include "nbt/binary.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

/* Reads a file or a pipe, such as the shell's <(...). */
static char *read_text(const char *file, GError **error)
{
	g_autoptr(FILE) stream = fopen(file, "re");
	g_autofree char *bytes = g_malloc(IGNORE_FILE_LIMIT + 1);
	size_t length = stream ? fread(bytes, 1, IGNORE_FILE_LIMIT + 1, stream) : 0;
	const char *start = text_skip_bom(bytes, length);

	if (!stream || ferror(stream))
		fail_errno(error, file);
	else if (length > IGNORE_FILE_LIMIT)
		fail(error, ERROR_LIMIT, "%s: a list of paths may have at most %d bytes", file,
		     IGNORE_FILE_LIMIT);
	else if (!g_utf8_validate_len(bytes, length, NULL))
		fail(error, ERROR_INPUT, "%s is not UTF-8 text; save it as UTF-8", file);
	else
		return g_strndup(start, length - (start - bytes));
	return NULL;
}

/* Outside quotes, turns tabs and the no-break spaces of pasted text into spaces, in place. */
static char *plain_spaces(char *line)
{
	char *out = line, quote = '\0';

	for (const char *at = line; *at; at++) {
		if (!quote && g_unichar_isspace(g_utf8_get_char_validated(at, -1))) {
			at = g_utf8_next_char(at) - 1;
			*out++ = ' ';
			continue;
		}
		if (quote && *at == '\\' && at[1])
			*out++ = *at++;
		else if (*at == quote)
			quote = '\0';
		else if (!quote && (*at == '"' || *at == '\''))
			quote = *at;
		*out++ = *at;
	}
	*out = '\0';
	return line;
}

static bool add_line(const char *line, GPtrArray *paths, GError **error)
{
	const char *end = line, *rest;
	g_autoptr(nbt_path_t) path = NULL;
	g_autofree char *text = NULL;

	if (!*line || *line == '#')
		return true;
	path = nbt_path_read(&end, SNBT_RECORDED, NULL);
	rest = end + strspn(end, " ");
	text = path && *rest == '#' ? g_strndup(line, end - line) : g_strdup(line);
	g_clear_pointer(&path, nbt_path_free);
	path = nbt_path_parse(text, error);
	if (!path) {
		g_prefix_error(error, "'%s' is not one NBT path: ", text);
		return false;
	}
	if (!g_ptr_array_find_with_equal_func(paths, text, g_str_equal, NULL))
		g_ptr_array_add(paths, g_steal_pointer(&text));
	return true;
}

bool ignores_read_file(const char *file, GPtrArray *paths, GError **error)
{
	g_autofree char *text = read_text(file, error);
	g_auto(GStrv) lines = text ? g_regex_split_simple("\r\n?|\n", text, 0, 0) : NULL;
	size_t most = paths->len + IGNORE_PATH_LIMIT;

	for (size_t i = 0; lines && lines[i]; i++) {
		if (!add_line(g_strstrip(plain_spaces(lines[i])), paths, error)) {
			g_prefix_error(error, "%s:%zu: ", file, i + 1);
			return false;
		}
		if (paths->len > most)
			return fail(error, ERROR_LIMIT, "%s:%zu: a file may list at most %d paths",
				    file, i + 1, IGNORE_PATH_LIMIT);
	}
	return lines;
}

/* A path that has selected nothing so far. */
struct wanted {
	struct nbt_path *path;
	char *word; /* a key that any text with a match must hold; may be empty */
};

static void wanted_clear(void *data)
{
	struct wanted *wanted = data;

	nbt_path_free(wanted->path);
	g_free(wanted->word);
}

/* The last key of a path that has no quotes and no filter. */
static char *last_plain_key(const char *path)
{
	const char *dot = strrchr(path, '.'), *key = dot ? dot + 1 : path;

	return g_strndup(key, strpbrk(path, "\"'{") ? 0 : strcspn(key, "[*"));
}

static void strike_matches(GArray *wanted, const struct nbt *root)
{
	const struct nbt *riders = nbt_get(root, "Passengers");

	for (guint i = wanted->len; root && i-- > 0;) {
		g_autoptr(GPtrArray) tags =
			nbt_path_select(g_array_index(wanted, struct wanted, i).path, root);

		if (tags->len)
			g_array_remove_index(wanted, i);
	}
	for (uint32_t i = 0; nbt_is(riders, NBT_LIST) && i < riders->count; i++)
		strike_matches(wanted, riders->items[i]);
}

/* A record's own vectors count as Pos and Motion, even if it has no NBT. */
static void search_vectors(GArray *wanted, const struct fork *fork)
{
	g_autoptr(nbt_t) entity = nbt_new(NBT_COMPOUND);

	if (!fork->count)
		return;
	nbt_set(entity, "Pos", nbt_new_vector(fork->records[0].pos));
	nbt_set(entity, "Motion", nbt_new_vector(fork->records[0].vel));
	strike_matches(wanted, entity);
}

/* A misspelled path is sought in every record, and searching is far quicker than parsing. */
static bool may_match(const GArray *wanted, const char *text)
{
	for (guint i = 0; i < wanted->len; i++)
		if (strstr(text, g_array_index(wanted, struct wanted, i).word))
			return true;
	return false;
}

static bool search_fork(GArray *wanted, const struct fork *fork, struct task *task, GError **error)
{
	g_auto(read_ahead_t) ahead = {0};
	g_autoptr(GString) text = g_string_new(NULL);

	search_vectors(wanted, fork);
	for (size_t i = 0; wanted->len && i < fork->count; i++) {
		g_autoptr(nbt_t) entity = NULL;

		if (!task_continues(task, error) ||
		    !fork_read_nbt_ahead(fork, i, &ahead, text, error))
			return false;
		if (may_match(wanted, text->str))
			entity = snbt_parse_sized(text->str, text->len, SNBT_RECORDED, NULL);
		strike_matches(wanted, entity);
	}
	return true;
}

static void strike_blocks(GArray *wanted, const struct chunk *chunk)
{
	for (guint i = wanted->len; i-- > 0;) {
		const char *text = nbt_path_text(g_array_index(wanted, struct wanted, i).path);
		bool found = false;

		for (guint k = 0; block_rule_is(text) && !found && k < chunk->palettes->len; k++)
			found = block_rule_matches(
				text, &g_array_index(chunk->palettes, struct palette_entry, k));
		if (found)
			g_array_remove_index(wanted, i);
	}
}

/* A chunk that cannot be read is passed over, since the comparison has reported it. */
static void search_region(GArray *wanted, const struct region *region, struct chunk *chunk)
{
	for (unsigned slot = 0; wanted->len && slot < REGION_SLOTS; slot++) {
		if (!region_has(region, slot) || !region_read(region, slot, &chunk->stored, NULL) ||
		    !chunk_decode(chunk, region_chunk_at(region->pos, slot), NULL))
			continue;
		strike_blocks(wanted, chunk);
		for (guint i = 0; i < chunk->block_entities->len; i++) {
			g_autoptr(nbt_t) root = nbt_from_bytes(
				g_array_index(chunk->block_entities, struct block_entity, i).nbt,
				NULL);

			strike_matches(wanted, root);
		}
	}
}

static bool search_blocks(GArray *wanted, const struct region_pairs *pairs, struct task *task,
			  GError **error)
{
	g_auto(chunk_t) chunk = {0};
	struct region *regions[2] = {0};
	bool ok = true;

	for (guint i = 0; ok && wanted->len && i < pairs->pairs->len; i++) {
		ok = task_continues(task, error) &&
		     region_pairs_open(region_pairs_at(pairs, i), regions, error);
		for (int side = 0; ok && side < 2; side++)
			search_region(wanted, regions[side], &chunk);
	}
	region_pairs_close(regions);
	return ok;
}

char **ignores_unmatched(char *const *paths, const struct comparison *entities,
			 const struct block_comparison *blocks, struct task *task, GError **error)
{
	g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(struct wanted));
	char **unmatched;

	g_array_set_clear_func(wanted, wanted_clear);
	for (; paths && *paths; paths++) {
		struct wanted one = {.path = nbt_path_parse(*paths, error)};

		if (!one.path)
			return NULL;
		one.word = last_plain_key(*paths);
		g_array_append_val(wanted, one);
	}
	if (entities && (!search_fork(wanted, fork_whole(entities->a), task, error) ||
			 !search_fork(wanted, fork_whole(entities->b), task, error)))
		return NULL;
	if (blocks && !search_blocks(wanted, blocks->regions, task, error))
		return NULL;
	unmatched = g_new0(char *, wanted->len + 1);
	for (guint i = 0; i < wanted->len; i++)
		unmatched[i] =
			g_strdup(nbt_path_text(g_array_index(wanted, struct wanted, i).path));
	return unmatched;
}
