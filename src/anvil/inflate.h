/* The ways in which a chunk is compressed. */
#pragma once

#include "nbt/binary.h"

#define CHUNK_SIZE_LIMIT (256 << 20)

/* Numbered as in a region file. */
enum compression {
	COMPRESSION_GZIP = 1,
	COMPRESSION_ZLIB,
	COMPRESSION_NONE,
	COMPRESSION_LZ4,
};

/* Working space, for one thread. Zero it to start. */
struct inflater {
	struct libdeflate_decompressor *deflate;
	uint8_t *buffer;
	size_t capacity;
};

void inflater_clear(struct inflater *inflater);
DEFINE_AUTO(inflater, inflater_clear)

/*
 * *plain is borrowed from `stored`, or from the inflater until its next use. It fails with
 * ERROR_DAMAGED or ERROR_LIMIT.
 */
bool inflate_bytes(struct inflater *inflater, unsigned compression, struct bytes stored,
		   struct bytes *plain, GError **error);
bool fail_chunk_size(GError **error);
