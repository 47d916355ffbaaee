#include "anvil/level.h"

#include "anvil/nbt_file.h"
#include "base/json.h"

struct nbt *level_parse(struct bytes stored)
{
	g_autoptr(nbt_t) root = nbt_file_decode_gzip(stored, NULL);

	return nbt_take(root, "Data");
}

struct nbt *level_read(const char *save_dir)
{
	g_autofree char *path = g_build_filename(save_dir, LEVEL_FILE, NULL);
	g_autofree char *contents = NULL;
	size_t length;

	if (!json_file_fits(path, NULL) || !g_file_get_contents(path, &contents, &length, NULL))
		return NULL;
	return level_parse((struct bytes){(uint8_t *)contents, length});
}
