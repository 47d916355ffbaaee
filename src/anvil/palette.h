/* The block states that a section's indexes choose from, in each form that the game has written. */
#pragma once

#include "nbt/binary.h"

/* Its fields are borrowed from the chunk's bytes. */
struct palette_entry {
	struct bytes id;
	struct bytes properties; /* the payload of a compound of strings; may be empty */
	bool is_air;		 /* cave air and void air too */
	bool is_new_form;	 /* as from 26.3, where having no properties means the defaults */
};

/* Reads one item of a palette's list. An item of unknown form fails the reader. */
struct palette_entry palette_read(struct nbt_reader *reader, enum nbt_type type);

/* Each replaces `out`: with "minecraft:chest", and with "minecraft:chest[facing=east]". */
void palette_id(const struct palette_entry *entry, GString *out);
void palette_text(const struct palette_entry *entry, GString *out);

/* A compound of strings, for the caller to free, or NULL. It has the defaults that 26.3 omits. */
struct nbt *palette_properties(const struct palette_entry *entry);
