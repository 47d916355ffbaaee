#include "input/unzip.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <zip.h>

#include "anvil/unread.h"
#include "fork/fork.h"
#include "input/foreign.h"

#define COPY_SIZE (256 << 10)
#define SIZE_LIMIT ((uint64_t)UNZIP_GIB_LIMIT << 30)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(zip_file_t, zip_fclose)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

struct entry {
	char *name; /* relative, with no "." or ".." in it */
	zip_uint64_t index, size;
};

/* An open zip, and what is to be taken out of it. */
struct plan {
	const char *path;
	zip_t *zip;
	GArray *entries; /* of struct entry */
	uint64_t size;
	bool has_regions, has_bedrock, has_fork;
	GRegex *hidden, *world_data, *world_folder, *other_data;
};

static void entry_clear(void *entry)
{
	g_free(((struct entry *)entry)->name);
}

static void plan_clear(struct plan *plan)
{
	if (!plan->zip)
		return;
	zip_discard(plan->zip);
	g_array_unref(plan->entries);
	g_regex_unref(plan->hidden);
	g_regex_unref(plan->world_data);
	g_regex_unref(plan->world_folder);
	g_regex_unref(plan->other_data);
}
DEFINE_AUTO(plan, plan_clear)

static GRegex *pattern(const char *text)
{
	return g_regex_new(text, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

static bool matches(const GRegex *regex, const char *text)
{
	return g_regex_match(regex, text, 0, NULL);
}

/* Some Windows tools write backslashes. Returns NULL for a name that leads out of the folder. */
static char *plain_name(const char *name)
{
	g_auto(GStrv) parts = g_strsplit_set(name, "/\\", -1);
	g_autoptr(GString) plain = g_string_new(NULL);

	for (char **part = parts; *part; part++) {
		if (g_str_equal(*part, ".."))
			return NULL;
		if (**part && !g_str_equal(*part, "."))
			g_string_append_printf(plain, "%s%s", plain->len ? "/" : "", *part);
	}
	return g_strdup(plain->str);
}

static bool is_link(zip_t *zip, zip_uint64_t index)
{
	zip_uint8_t system;
	zip_uint32_t attributes;

	return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 &&
	       system == ZIP_OPSYS_UNIX && S_ISLNK(attributes >> 16);
}

static bool plan_entry(struct plan *plan, zip_uint64_t index, GError **error)
{
	g_autofree char *name = NULL, *base = NULL;
	zip_stat_t status;
	bool is_world_data;

	if (zip_stat_index(plan->zip, index, 0, &status) != 0)
		return fail(error, ERROR_INPUT, "%s: %s", plan->path, zip_strerror(plan->zip));
	name = plain_name(status.name);
	if (!name)
		return fail(error, ERROR_INPUT, "%s: the entry %s leads out of the zip", plan->path,
			    status.name);
	if (g_str_has_suffix(status.name, "/") || g_str_has_suffix(status.name, "\\") ||
	    matches(plan->hidden, name))
		return true;
	base = g_path_get_basename(name);
	is_world_data = matches(plan->world_data, base);
	if (is_link(plan->zip, index) && (is_world_data || matches(plan->world_folder, base)))
		return fail(error, ERROR_INPUT,
			    "%s: %s is only a link, so the zip lacks that part of the save",
			    plan->path, name);
	plan->has_fork |= g_str_equal(base, FORK_ENTITIES_FILE);
	plan->has_bedrock |=
		g_str_equal(name, "db/CURRENT") || g_str_has_suffix(name, "/db/CURRENT");
	plan->has_regions |= is_world_data && !g_str_has_suffix(base, ".ldb");
	if (!is_world_data && !matches(plan->other_data, name))
		return true;
	if (status.size > SIZE_LIMIT - plan->size)
		return fail(error, ERROR_LIMIT,
			    "%s: its save is larger than the limit of %d GiB for a zip; "
			    "unpack it and give the folder",
			    plan->path, UNZIP_GIB_LIMIT);
	plan->size += status.size;
	g_array_append_val(plan->entries,
			   ((struct entry){g_steal_pointer(&name), index, status.size}));
	return true;
}

static bool plan_open(struct plan *plan, const char *path, GError **error)
{
	zip_error_t problem;
	int code;

	plan->path = path;
	plan->zip = zip_open(path, ZIP_RDONLY, &code);
	if (!plan->zip) {
		zip_error_init_with_code(&problem, code);
		fail(error, ERROR_INPUT, "%s: a zip that is damaged or cut short (%s)", path,
		     zip_error_strerror(&problem));
		zip_error_fini(&problem);
		return false;
	}
	plan->entries = g_array_new(FALSE, FALSE, sizeof(struct entry));
	g_array_set_clear_func(plan->entries, entry_clear);
	plan->hidden = pattern("(^|/)(__MACOSX/|\\.[^/]*$|poi/[^/]*$)");
	plan->world_data = pattern(UNREAD_WORLD_FILE "|" UNREAD_REGION_LIKE);
	plan->world_folder = pattern(UNREAD_WORLD_FOLDER);
	plan->other_data = pattern("(^|/)(level\\.dat|usercache\\.json|server\\.properties|"
				   "(playerdata|players)/.*\\.dat)$");
	return true;
}

static bool plan_make(struct plan *plan, const char *path, GError **error)
{
	zip_int64_t count;

	if (!plan_open(plan, path, error))
		return false;
	count = zip_get_num_entries(plan->zip, 0);
	if (count > UNZIP_ENTRY_LIMIT)
		return fail(error, ERROR_LIMIT,
			    "%s: more entries than the limit of %d; unpack it and give the folder",
			    path, UNZIP_ENTRY_LIMIT);
	for (zip_int64_t i = 0; i < count; i++)
		if (!plan_entry(plan, i, error))
			return false;
	/* Reading only a fork's world/ would leave out its tick order. */
	if (plan->has_fork)
		return fail(error, ERROR_INPUT,
			    "%s: a zip with a fork in it; unpack it and give the folder", path);
	if (plan->has_regions)
		return true;
	return fail(error, ERROR_INPUT, "%s: %s", path,
		    plan->has_bedrock ? FOREIGN_BEDROCK
				      : "a zip with no save in it: it holds no region file");
}

bool unzip_check(const char *path, GError **error)
{
	g_auto(plan_t) plan = {0};

	return plan_make(&plan, path, error);
}

static bool fail_entry(const struct plan *plan, const struct entry *entry, const char *why,
		       GError **error)
{
	return fail(error, ERROR_INPUT, "%s: cannot unpack %s: %s", plan->path, entry->name, why);
}

/* libzip checks the checksum on reading past the end. The size in the index is not trusted. */
static bool copy_entry(const struct plan *plan, const struct entry *entry, FILE *out,
		       struct task *task, GError **error)
{
	g_autoptr(zip_file_t) in = zip_fopen_index(plan->zip, entry->index, 0);
	g_autofree char *buffer = g_malloc(COPY_SIZE);
	uint64_t copied = 0;
	zip_int64_t length;

	if (!in)
		return fail_entry(plan, entry, zip_strerror(plan->zip), error);
	while ((length = zip_fread(in, buffer, COPY_SIZE)) > 0) {
		copied += length;
		if (copied > entry->size)
			break;
		if (fwrite(buffer, length, 1, out) != 1)
			return fail_entry(plan, entry, g_strerror(errno), error);
		task_advance(task, length);
		if (!task_continues(task, error))
			return false;
	}
	if (length < 0)
		return fail_entry(plan, entry, zip_file_strerror(in), error);
	if (copied != entry->size)
		return fail_entry(plan, entry, "its size is not what the zip's index says", error);
	return fflush(out) == 0 || fail_entry(plan, entry, g_strerror(errno), error);
}

static bool unpack_entry(const struct plan *plan, const struct entry *entry, const char *dir,
			 struct task *task, GError **error)
{
	g_autofree char *path = g_build_filename(dir, entry->name, NULL);
	g_autofree char *parent = g_path_get_dirname(path);
	g_autoptr(FILE) out = g_mkdir_with_parents(parent, 0700) == 0 ? fopen(path, "wbxe") : NULL;

	if (!out)
		return fail_entry(plan, entry,
				  errno == EEXIST ? "the zip holds it twice" : g_strerror(errno),
				  error);
	return copy_entry(plan, entry, out, task, error);
}

static bool check_room(const struct plan *plan, GError **error)
{
	g_autofree char *size = g_format_size(plan->size);
	struct statvfs disk;

	if (statvfs(g_get_tmp_dir(), &disk) != 0 ||
	    (uint64_t)disk.f_bavail * disk.f_frsize >= plan->size)
		return true;
	return fail(error, ERROR_LIMIT,
		    "%s: its save takes %s, and %s has less room; set TMPDIR to another folder",
		    plan->path, size, g_get_tmp_dir());
}

temp_folder *unzip_saves(const char *path, struct task *task, GError **error)
{
	g_auto(plan_t) plan = {0};
	g_autoptr(temp_folder) dir = NULL;

	if (!plan_make(&plan, path, error) || !check_room(&plan, error) ||
	    !(dir = temp_folder_new("zip", error)))
		return NULL;
	task_begin(task, plan.size);
	for (guint i = 0; i < plan.entries->len; i++)
		if (!unpack_entry(&plan, &g_array_index(plan.entries, struct entry, i), dir, task,
				  error))
			return NULL;
	return g_steal_pointer(&dir);
}
