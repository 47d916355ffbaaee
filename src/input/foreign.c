#include "input/foreign.h"

#include <string.h>

#include "anvil/level.h"
#include "anvil/region.h"
#include "anvil/unread.h"
#include "base/folder.h"

#define START_LENGTH 512
#define SIGNATURE(offset, bytes) offset, sizeof(bytes) - 1, bytes
#define UNPACK(tool) "; unpack it with " tool " and give the folder, or give a zip"

static const struct {
	size_t offset, length;
	const char *bytes, *description;
} archives[] = {
	{SIGNATURE(257, "ustar"), "a tar archive" UNPACK("tar -xf")},
	{SIGNATURE(0, "7z\xbc\xaf\x27\x1c"), "a 7z archive" UNPACK("7z x")},
	{SIGNATURE(0, "Rar!\x1a\x07"), "a rar archive" UNPACK("unrar x")},
};

/* Only its name tells a compressed tar archive from other compressed files, such as NBT. */
#define COMPRESSED_TAR "\\.(tar(\\.[a-z0-9]+)?|t[gx]z|tbz2?|tzst)$"

static bool has_signature(const char *path, size_t offset, size_t length, const char *bytes)
{
	g_auto(file_t) file = {.fd = -1};
	char found[START_LENGTH];

	return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
	       file_open(&file, g_strdup(path), NULL) &&
	       file_read(&file, offset, length, found, NULL) && memcmp(found, bytes, length) == 0;
}

bool foreign_is_zip(const char *path)
{
	return has_signature(path, SIGNATURE(0, "PK\3\4")) ||
	       has_signature(path, SIGNATURE(0, "PK\5\6"));
}

static bool is_called(const char *path, const char *pattern)
{
	return g_regex_match_simple(pattern, path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static bool is_bedrock(const char *dir)
{
	g_autofree char *database = g_build_filename(dir, "db", NULL);

	return folder_has(dir, LEVEL_FILE) && g_file_test(database, G_FILE_TEST_IS_DIR);
}

static const char *describe_folder(const char *dir)
{
	g_autoptr(GDir) folder = g_dir_open(dir, 0, NULL);
	struct grid_pos pos;

	if (is_bedrock(dir))
		return FOREIGN_BEDROCK;
	for (const char *name; folder && (name = g_dir_read_name(folder));)
		if (region_parse_name(name, &pos))
			return FOREIGN_LOOSE_REGIONS;
	return NULL;
}

const char *foreign_describe(const char *path)
{
	g_autofree char *parent = g_path_get_dirname(path);

	if (g_file_test(path, G_FILE_TEST_IS_DIR))
		return describe_folder(path);
	for (size_t i = 0; i < G_N_ELEMENTS(archives); i++)
		if (has_signature(path, archives[i].offset, archives[i].length, archives[i].bytes))
			return archives[i].description;
	if (is_called(path, COMPRESSED_TAR))
		return "a tar archive" UNPACK("tar -xf");
	if (is_called(path, "\\.(mcworld|mctemplate|ldb)$") ||
	    (is_called(path, "(^|/)level\\.dat$") && is_bedrock(parent)))
		return FOREIGN_BEDROCK;
	return unread_describe_format(path);
}
