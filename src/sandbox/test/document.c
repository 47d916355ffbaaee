#include "sandbox/test/document.h"

#include <stdlib.h>
#include <string.h>

/* Returns the length of the comment that starts here, or 0. */
static size_t comment_length(const char *at)
{
	const char *end = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;

	if (end)
		return end + 2 - at;
	return *at == '#' || strncmp(at, "//", 2) == 0 ? strcspn(at, "\n") : 0;
}

/* Turns comments into spaces. Line ends stay, so that errors name the right line. */
static void blank_comments(char *at)
{
	for (bool quoted = false; *at; at++) {
		size_t length = quoted || !strchr("/#", *at) ? 0 : comment_length(at);

		for (size_t i = 0; i < length; i++)
			at[i] = at[i] == '\n' ? '\n' : ' ';
		if (*at == '"')
			quoted = !quoted;
		else if (*at == '\\' && at[1])
			at++;
	}
}

static json_object *read_commented(const char *path, GError **error)
{
	g_autofree char *text = NULL;
	gsize length;

	if (!json_file_fits(path, error) || !g_file_get_contents(path, &text, &length, error))
		return NULL;
	blank_comments(text);
	return json_document_parse(text, length, path, error);
}

json_object *nesting_enter(struct nesting *nesting, const char *path, GError **error)
{
	g_autofree char *real = realpath(path, NULL);
	g_autoptr(GError) problem = NULL;
	json_object *json = NULL;

	if (!real)
		fail_errno(&problem, path);
	else if (g_slist_find_custom(nesting->open, real, (GCompareFunc)strcmp))
		fail(&problem, ERROR_INPUT, "%s: a cycle: the file leads back to itself", path);
	else if (++nesting->total > DOCUMENT_FILE_LIMIT)
		fail(&problem, ERROR_INPUT, "%s: more than %d files, the limit", path,
		     DOCUMENT_FILE_LIMIT);
	else
		json = read_commented(path, &problem);
	/* ERROR_LIMIT would be reported as a command's error, but a file too large is bad input. */
	if (problem)
		fail(error, ERROR_INPUT, "%s", problem->message);
	else
		nesting->open = g_slist_prepend(nesting->open, g_steal_pointer(&real));
	return json;
}

void nesting_leave(struct nesting *nesting)
{
	g_free(nesting->open->data);
	nesting->open = g_slist_delete_link(nesting->open, nesting->open);
}

char *document_path(struct fields *fields, const char *key, const char *dir)
{
	const char *path = fields_string(fields, key, NULL);

	if (path && !dir)
		fields_fail(fields, key, "files cannot be named here");
	else if (path && !*path)
		fields_fail(fields, key, "the path is empty");
	else if (path && (g_path_is_absolute(path) || strcmp(dir, ".") == 0))
		return g_strdup(path);
	else if (path)
		return g_build_filename(dir, path, NULL);
	return NULL;
}

struct reading reading_start(bool strict)
{
	return (struct reading){.warnings = g_ptr_array_new_with_free_func(g_free),
				.strict = strict};
}

bool reading_finish(struct reading *reading, const char *path, GPtrArray *warnings, GError **error)
{
	g_autofree char *prefix = path ? g_strconcat(path, ": ", NULL) : g_strdup("");

	for (guint i = 0; warnings && i < reading->warnings->len; i++)
		g_ptr_array_add(warnings, g_strconcat(prefix, reading->warnings->pdata[i], NULL));
	g_clear_pointer(&reading->warnings, g_ptr_array_unref);
	if (!reading->error)
		return true;
	g_propagate_prefixed_error(error, g_steal_pointer(&reading->error), "%s", prefix);
	return false;
}

struct loader {
	struct document *document;
	struct nesting nesting;
	GPtrArray *warnings;
	bool has_unsupported, has_seed, has_fail_on_missing;
};

static void read_versions(struct fields *top, GPtrArray *versions)
{
	bool many = fields_has(top, "versions"), inherited = versions->len > 0;
	bool one = fields_has(top, "version");
	struct fields names = fields_any(top, "version|versions");

	if (one && many)
		fields_fail(top, NULL, "give either 'version' or 'versions', not both");
	if (names.json && !fields_count(&names))
		fields_fail(&names, NULL, "expected at least one version");
	for (struct fields item = {0}; fields_next_item(&names, &item);) {
		const char *name = fields_string(&item, NULL, NULL);
		GError *error = NULL;
		const struct version *version =
			name && !inherited ? version_find(name, &error) : NULL;

		if (fields_adopt(&item, NULL, error) && version &&
		    !g_ptr_array_find(versions, version, NULL))
			g_ptr_array_add(versions, (void *)version);
	}
}

/* Only the first file that has a key sets it, and a file is read before those that it includes. */
static bool is_first_with(struct fields *top, const char *key, bool *seen)
{
	if (!fields_has(top, key) || *seen)
		return false;
	*seen = true;
	return true;
}

static void read_settings(struct loader *loader, struct fields *top)
{
	static const char *const policies[] = {[UNSUPPORTED_WARN] = "warn",
					       [UNSUPPORTED_IGNORE] = "ignore",
					       [UNSUPPORTED_ERROR] = "error",
					       NULL};
	struct document *document = loader->document;

	read_versions(top, document->versions);
	if (is_first_with(top, "unsupported", &loader->has_unsupported))
		document->unsupported = fields_choice(top, "unsupported", policies, 0);
	if (is_first_with(top, "seed", &loader->has_seed))
		document->seed = fields_long(top, "seed", 0);
	if (is_first_with(top, "failOnMissingResources", &loader->has_fail_on_missing))
		document->fail_on_missing |= fields_bool(top, "failOnMissingResources", false);
	if (fields_has(top, "coverage") && !document->coverage)
		document->coverage = fields_object(top, "coverage").json;
	fields_has(top, "$schema");
	fields_has(top, "packs");
	fields_object(top, "world");
	fields_array(top, "steps");
	fields_array(top, "assertions");
}

static bool load_part(struct loader *loader, const char *path, GError **error)
{
	struct part part = {.json = nesting_enter(&loader->nesting, path, error)};
	struct reading reading;
	struct fields top, includes;

	if (!part.json)
		return false;
	part.path = g_strdup(path);
	part.dir = g_path_get_dirname(path);
	reading = reading_start(loader->document->strict);
	top = fields_open(&reading, part.json, "");
	read_settings(loader, &top);
	includes = fields_any(&top, "include");
	fields_close(&top);
	for (struct fields item = {0}; fields_next_item(&includes, &item);) {
		g_autofree char *included = document_path(&item, NULL, part.dir);
		GError *problem = NULL;

		if (included && !load_part(loader, included, &problem))
			fields_adopt(&item, NULL, problem);
	}
	nesting_leave(&loader->nesting);
	g_ptr_array_add(loader->document->parts, g_memdup2(&part, sizeof(part)));
	return reading_finish(&reading, path, loader->warnings, error);
}

static void part_free(void *data)
{
	struct part *part = data;

	json_object_put(part->json);
	g_free(part->path);
	g_free(part->dir);
	g_free(part);
}

struct document *document_load(const char *path, bool strict, GPtrArray *warnings, GError **error)
{
	g_autoptr(document_t) document = g_new0(struct document, 1);
	struct loader loader = {.document = document, .warnings = warnings};

	document->parts = g_ptr_array_new_with_free_func(part_free);
	document->versions = g_ptr_array_new();
	document->unsupported = strict ? UNSUPPORTED_ERROR : UNSUPPORTED_WARN;
	document->strict = document->fail_on_missing = strict;
	if (!load_part(&loader, path, error))
		return NULL;
	if (!document->versions->len)
		g_ptr_array_add(document->versions, (void *)version_find(VERSION_DEFAULT, NULL));
	return g_steal_pointer(&document);
}

void document_free(struct document *document)
{
	g_ptr_array_unref(document->parts);
	g_ptr_array_unref(document->versions);
	g_free(document);
}

static size_t add_packs(struct packs *packs, struct fields *paths, const char *dir)
{
	for (struct fields item = {0}; fields_next_item(paths, &item);) {
		g_autofree char *path = document_path(&item, NULL, dir);
		GError *error = NULL;

		if (path && !packs_add(packs, path, paths->reading->warnings, &error))
			fields_adopt(&item, NULL, error);
	}
	return fields_count(paths);
}

static size_t add_packs_by_version(struct packs *packs, struct fields *table,
				   const struct version *version, const char *dir)
{
	struct fields common = fields_array(table, "default");
	struct fields own = fields_array(table, version->name);
	size_t count = add_packs(packs, &common, dir);

	for (struct member each = {0}; fields_next(table, &each);)
		if (strcmp(each.key, "default") != 0 && !version_find(each.key, NULL))
			fields_warn(table, "'%s' is neither 'default' nor a known version",
				    each.key);
	return count + add_packs(packs, &own, dir);
}

struct packs *document_packs(const struct document *document, const struct version *version,
			     GPtrArray *warnings, GError **error)
{
	struct packs *packs = packs_new(version);
	size_t count = 0;

	for (guint i = 0; i < document->parts->len; i++) {
		const struct part *part = document->parts->pdata[i];
		struct reading reading = reading_start(document->strict);
		struct fields top = fields_open(&reading, part->json, "");
		struct fields given = fields_any(&top, "packs");

		count += json_object_is_type(given.json, json_type_object)
				 ? add_packs_by_version(packs, &given, version, part->dir)
				 : add_packs(packs, &given, part->dir);
		if (!count && i + 1 == document->parts->len)
			fields_fail(&top, "packs", "expected at least one pack for version %s",
				    version->name);
		if (!reading_finish(&reading, part->path, warnings, error)) {
			packs_free(packs);
			return NULL;
		}
	}
	return packs;
}
