/* A file of binary NBT, such as level.dat, a player's file or a structure. */
#pragma once

#include "nbt/binary.h"

/*
 * Its root compound, for the caller to free. The file may be gzip, zlib or not compressed, and is
 * held to the limits of a chunk. An error names the file.
 */
struct nbt *nbt_file_read(const char *path, GError **error);

/* The same from a file's bytes as they are stored. An error does not name the file. */
bool nbt_file_decode(struct bytes stored, struct nbt **root, GError **error);

/* The same for a file that the game reads only as gzip, such as level.dat. */
struct nbt *nbt_file_decode_gzip(struct bytes stored, GError **error);
