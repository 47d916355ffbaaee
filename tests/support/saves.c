#include "tests/support/saves.h"

#include <libdeflate.h>
#include <lz4.h>
#include <xxhash.h>

#include "tests/nbt/trees.h"

#define SECTOR 4096
#define LZ4_BLOCK 1024 /* small, so that a chunk takes several */

static void put_lz4_block(GByteArray *out, const uint8_t *plain, int length)
{
	char packed[LZ4_COMPRESSBOUND(LZ4_BLOCK)];
	int size = LZ4_compress_default((const char *)plain, packed, length, sizeof(packed));
	bool stored = size >= length;
	uint32_t fields[] = {stored ? length : size, length,
			     length ? XXH32(plain, length, 0x9747b28c) & 0x0fffffff : 0};

	g_byte_array_append(out, (const uint8_t *)(stored ? "LZ4Block\x16" : "LZ4Block\x26"), 9);
	for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
		bytes_append_number(out, GUINT32_SWAP_LE_BE(fields[i]), 4);
	g_byte_array_append(out, stored ? plain : (uint8_t *)packed, fields[0]);
}

GByteArray *saves_compress(unsigned compression, const GByteArray *plain)
{
	GByteArray *out = g_byte_array_new();
	g_autofree uint8_t *packed = NULL;
	struct libdeflate_compressor *compressor;
	size_t size;

	if (compression == COMPRESSION_NONE)
		return g_byte_array_append(out, plain->data, plain->len);
	if (compression == COMPRESSION_LZ4) {
		for (size_t at = 0; at < plain->len; at += LZ4_BLOCK)
			put_lz4_block(out, plain->data + at, MIN(plain->len - at, LZ4_BLOCK));
		put_lz4_block(out, plain->data, 0);
		return out;
	}
	compressor = libdeflate_alloc_compressor(1);
	size = libdeflate_gzip_compress_bound(compressor, plain->len);
	packed = g_malloc(size);
	size = (compression == COMPRESSION_GZIP ? libdeflate_gzip_compress
						: libdeflate_zlib_compress)(
		compressor, plain->data, plain->len, packed, size);
	libdeflate_free_compressor(compressor);
	return g_byte_array_append(out, packed, size);
}

void saves_put_stored(const char *dir, int x, int z, unsigned compression, const GByteArray *stored)
{
	g_autofree char *path = g_strdup_printf("%s/r.%d.%d.mca", dir, x >> 5, z >> 5);
	g_autofree char *outside = g_strdup_printf("%s/c.%d.%d.mcc", dir, x, z);
	g_autoptr(GByteArray) file = g_byte_array_new();
	g_autofree char *old = NULL;
	size_t length = 0, inside = compression & EXTERNAL_FILE ? 0 : stored->len;
	uint32_t location;

	g_mkdir_with_parents(dir, 0777);
	if (g_file_get_contents(path, &old, &length, NULL))
		g_byte_array_append(file, (uint8_t *)old, length);
	while (file->len < 2 * SECTOR || file->len % SECTOR)
		bytes_append_number(file, 0, 1);
	location = GUINT32_TO_BE(file->len / SECTOR << 8 | MIN((inside + 5) / SECTOR + 1, 255));
	memcpy(file->data + 4 * ((x & 31) + 32 * (z & 31)), &location, 4);
	bytes_append_number(file, inside + 1, 4);
	bytes_append_number(file, compression, 1);
	g_byte_array_append(file, stored->data, inside);
	cr_assert(g_file_set_contents_full(path, (char *)file->data, file->len, 0, 0666, NULL));
	if (compression & EXTERNAL_FILE)
		cr_assert(g_file_set_contents(outside, (char *)stored->data, stored->len, NULL));
}

void saves_put(const char *dir, int x, int z, unsigned compression, const char *snbt)
{
	g_autoptr(nbt_t) root = tree_from(snbt);
	g_autoptr(GByteArray) plain = nbt_encode(root);
	g_autoptr(GByteArray) stored = saves_compress(compression & ~EXTERNAL_FILE, plain);

	saves_put_stored(dir, x, z, compression, stored);
}

/* Bit by bit, so that it shares no arithmetic with the reader. */
char *saves_pack(const uint16_t indexes[BLOCKS_PER_SECTION], unsigned bits, bool spanning)
{
	GString *text = g_string_new("[L;");
	uint64_t word = 0;
	unsigned filled = 0;

	for (unsigned cell = 0; cell < BLOCKS_PER_SECTION; cell++)
		for (unsigned bit = 0; bit < bits; bit++) {
			bool ends_cell = bit == bits - 1;

			word |= (uint64_t)(indexes[cell] >> bit & 1) << filled++;
			if (filled < 64 && !(ends_cell && cell == BLOCKS_PER_SECTION - 1) &&
			    !(ends_cell && !spanning && filled + bits > 64))
				continue;
			g_string_append_printf(text, "%" G_GINT64_FORMAT "L,", (int64_t)word);
			word = filled = 0;
		}
	return g_string_free(g_string_append_c(text, ']'), FALSE);
}

char *saves_chunk(const char *palette, const char *more)
{
	g_autofree char *data = saves_pack((uint16_t[BLOCKS_PER_SECTION]){[1] = 1}, 4, false);

	return g_strdup_printf("{DataVersion:3953,Status:'minecraft:full',"
			       "sections:[{Y:4b,block_states:{palette:%s,data:%s}}],%s}",
			       palette, data, more);
}

void saves_put_chunk(const char *save, int x, int z, const char *palette, const char *more)
{
	g_autofree char *dir = g_build_filename(save, "region", NULL);
	g_autofree char *chunk = saves_chunk(palette, more);

	saves_put(dir, x, z, COMPRESSION_ZLIB, chunk);
}
