#include "anvil/nbt_file.h"

#include "anvil/inflate.h"
#include "base/file.h"

#define BEDROCK_HEADER_SIZE 8

/* Bedrock's level.dat begins with a version and the length of the rest, both little-endian. */
static bool has_bedrock_header(struct bytes stored)
{
	uint32_t length;

	if (stored.length <= BEDROCK_HEADER_SIZE)
		return false;
	memcpy(&length, stored.data + sizeof(uint32_t), sizeof(length));
	return GUINT32_FROM_LE(length) == stored.length - BEDROCK_HEADER_SIZE &&
	       stored.data[BEDROCK_HEADER_SIZE] == NBT_COMPOUND;
}

static enum compression compression_of(struct bytes stored)
{
	unsigned start = stored.length < 2 ? 0 : stored.data[0] << 8 | stored.data[1];

	if (start == 0x1f8b)
		return COMPRESSION_GZIP;
	/* A zlib header names the method 8, and is a multiple of 31. */
	if ((start & 0x8f00) == 0x0800 && start % 31 == 0)
		return COMPRESSION_ZLIB;
	return COMPRESSION_NONE;
}

static struct nbt *parse(struct bytes plain, GError **error)
{
	struct nbt_reader reader = nbt_reader_new(plain);
	struct bytes payload;

	nbt_read_root(&reader);
	payload = nbt_skip(&reader, NBT_COMPOUND);
	return nbt_reader_ok(&reader, error) ? nbt_from_bytes(payload, error) : NULL;
}

bool nbt_file_decode(struct bytes stored, struct nbt **root, GError **error)
{
	g_auto(inflater_t) inflater = {0};
	struct bytes plain;

	if (has_bedrock_header(stored))
		return fail(error, ERROR_DAMAGED,
			    "it is Bedrock Edition's NBT; only Java Edition's is read");
	if (!inflate_bytes(&inflater, compression_of(stored), stored, &plain, error))
		return false;
	if (!plain.length)
		return fail(error, ERROR_DAMAGED, "it is empty");
	if (plain.data[0] != NBT_COMPOUND)
		return fail(error, ERROR_DAMAGED,
			    "not an NBT file, which is a compound in gzip, in zlib or by itself");
	*root = parse(plain, error);
	return *root != NULL;
}

struct nbt *nbt_file_decode_gzip(struct bytes stored, GError **error)
{
	g_auto(inflater_t) inflater = {0};
	struct bytes plain;

	if (!inflate_bytes(&inflater, COMPRESSION_GZIP, stored, &plain, error))
		return NULL;
	return parse(plain, error);
}

struct nbt *nbt_file_read(const char *path, GError **error)
{
	g_auto(file_t) file = {.fd = -1};
	g_autofree uint8_t *stored = NULL;
	struct nbt *root = NULL;
	size_t size;

	if (!file_open(&file, g_strdup(path), error))
		return NULL;
	size = file.status.st_size;
	if (size > CHUNK_SIZE_LIMIT) {
		fail_chunk_size(error);
		g_prefix_error(error, "%s: ", path);
		return NULL;
	}
	stored = g_malloc(size);
	if (!file_read(&file, 0, size, stored, error))
		return NULL;
	if (!nbt_file_decode((struct bytes){stored, size}, &root, error))
		g_prefix_error(error, "%s: ", path);
	return root;
}
