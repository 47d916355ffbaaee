#include "anvil/inflate.h"

#include <libdeflate.h>
#include <lz4.h>
#include <xxhash.h>

#define FIRST_CAPACITY (1 << 20)

/* lz4-java's block stream, which is not the LZ4 frame format. */
#define LZ4_MAGIC "LZ4Block"
#define LZ4_HEADER_SIZE 21
#define LZ4_STORED 0x10
#define LZ4_COMPRESSED 0x20
#define LZ4_SEED 0x9747b28c
#define LZ4_CHECKSUM_MASK 0x0fffffff

struct lz4_block {
	unsigned method;
	uint32_t plain_length, checksum;
	struct bytes body;
};

void inflater_clear(struct inflater *inflater)
{
	libdeflate_free_decompressor(inflater->deflate);
	g_free(inflater->buffer);
}

bool fail_chunk_size(GError **error)
{
	return fail(error, ERROR_LIMIT, "it is larger than the limit of 256 MiB");
}

/* Growing the buffer discards its contents. */
static void reserve(struct inflater *inflater, size_t capacity)
{
	if (capacity <= inflater->capacity)
		return;
	g_free(inflater->buffer);
	inflater->buffer = g_malloc(capacity);
	inflater->capacity = capacity;
}

/* A stream does not say how large it will be, so too small a buffer means starting again. */
static bool inflate_deflate(struct inflater *inflater, bool gzip, struct bytes stored,
			    size_t *length, GError **error)
{
	if (!inflater->deflate)
		inflater->deflate = libdeflate_alloc_decompressor();
	for (;;) {
		enum libdeflate_result result =
			(gzip ? libdeflate_gzip_decompress : libdeflate_zlib_decompress)(
				inflater->deflate, stored.data, stored.length, inflater->buffer,
				inflater->capacity, length);

		if (result != LIBDEFLATE_INSUFFICIENT_SPACE)
			return result == LIBDEFLATE_SUCCESS ||
			       fail(error, ERROR_DAMAGED, "its %s data is corrupt",
				    gzip ? "gzip" : "zlib");
		if (inflater->capacity == CHUNK_SIZE_LIMIT)
			return fail_chunk_size(error);
		/* Pages that are never written cost nothing. */
		reserve(inflater, MIN(16 * inflater->capacity, CHUNK_SIZE_LIMIT));
	}
}

static uint32_t little_endian(const uint8_t *bytes)
{
	uint32_t value;

	memcpy(&value, bytes, sizeof(value));
	return GUINT32_FROM_LE(value);
}

/* Takes one block off the front of `rest`. The one that ends the stream holds nothing. */
static bool next_block(struct bytes *rest, struct lz4_block *block)
{
	const uint8_t *header = rest->data;

	if (rest->length < LZ4_HEADER_SIZE || memcmp(header, LZ4_MAGIC, strlen(LZ4_MAGIC)) != 0)
		return false;
	*block = (struct lz4_block){.method = header[8] & 0xf0,
				    .body = {header + LZ4_HEADER_SIZE, little_endian(header + 9)},
				    .plain_length = little_endian(header + 13),
				    .checksum = little_endian(header + 17)};
	if (block->body.length > rest->length - LZ4_HEADER_SIZE ||
	    block->plain_length > 1U << (10 + (header[8] & 0x0f)))
		return false;
	rest->data += LZ4_HEADER_SIZE + block->body.length;
	rest->length -= LZ4_HEADER_SIZE + block->body.length;
	return block->plain_length || (!block->body.length && !block->checksum);
}

static bool inflate_block(const struct lz4_block *block, uint8_t *out)
{
	if (block->method == LZ4_STORED && block->body.length == block->plain_length)
		memcpy(out, block->body.data, block->body.length);
	else if (block->method != LZ4_COMPRESSED ||
		 LZ4_decompress_safe((const char *)block->body.data, (char *)out,
				     (int)block->body.length,
				     (int)block->plain_length) != (int)block->plain_length)
		return false;
	return (XXH32(out, block->plain_length, LZ4_SEED) & LZ4_CHECKSUM_MASK) == block->checksum;
}

static bool inflate_lz4(struct inflater *inflater, struct bytes stored, size_t *length,
			GError **error)
{
	struct bytes rest = stored;
	struct lz4_block block;

	*length = 0;
	do {
		if (!next_block(&rest, &block))
			return fail(error, ERROR_DAMAGED, "its LZ4 data is corrupt");
		*length += block.plain_length;
		if (*length > CHUNK_SIZE_LIMIT)
			return fail_chunk_size(error);
	} while (block.plain_length);
	reserve(inflater, *length);
	for (size_t done = 0; done < *length; done += block.plain_length)
		if (!next_block(&stored, &block) || !inflate_block(&block, inflater->buffer + done))
			return fail(error, ERROR_DAMAGED, "its LZ4 data is corrupt");
	return true;
}

bool inflate_bytes(struct inflater *inflater, unsigned compression, struct bytes stored,
		   struct bytes *plain, GError **error)
{
	bool ok;

	if (compression == COMPRESSION_NONE) {
		*plain = stored;
		return true;
	}
	if (compression < COMPRESSION_GZIP || compression > COMPRESSION_LZ4)
		return fail(error, ERROR_DAMAGED, "its compression, number %u, is not known",
			    compression);
	reserve(inflater, FIRST_CAPACITY);
	ok = compression == COMPRESSION_LZ4
		     ? inflate_lz4(inflater, stored, &plain->length, error)
		     : inflate_deflate(inflater, compression == COMPRESSION_GZIP, stored,
				       &plain->length, error);
	plain->data = inflater->buffer;
	return ok;
}
