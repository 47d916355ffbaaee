#include "anvil/palette.h"

#include "registry/block_properties.h"
#include "registry/block_state.h"

#define NAMESPACE "minecraft:"

static bool is_air(struct bytes id)
{
	size_t length = strlen(NAMESPACE);

	if (id.length > length && memcmp(id.data, NAMESPACE, length) == 0)
		id = (struct bytes){id.data + length, id.length - length};
	return BYTES_ARE(id, "air") || BYTES_ARE(id, "cave_air") || BYTES_ARE(id, "void_air");
}

static struct bytes read_properties(struct nbt_reader *reader, enum nbt_type type)
{
	const uint8_t *start = reader->at;
	struct bytes key;

	if (type != NBT_COMPOUND)
		nbt_reader_fail(reader, "a block's properties are no compound");
	while ((type = nbt_read_member(reader, &key)))
		nbt_read_string(reader, type);
	return (struct bytes){start, reader->at - start};
}

static void read_members(struct nbt_reader *reader, struct palette_entry *entry)
{
	struct bytes key;

	for (enum nbt_type type; (type = nbt_read_member(reader, &key));) {
		if (BYTES_ARE(key, "Name") || BYTES_ARE(key, "id") || !key.length) {
			entry->id = nbt_read_string(reader, type);
			entry->is_new_form = !BYTES_ARE(key, "Name");
		} else if (BYTES_ARE(key, "Properties") || BYTES_ARE(key, "properties")) {
			entry->properties = read_properties(reader, type);
		} else { /* it may be what tells two states apart */
			nbt_reader_fail(reader, "a palette entry has an unknown key");
		}
	}
}

/* {Name, Properties}; from 26.3 {id, properties}, or a string, which a mixed list wraps. */
struct palette_entry palette_read(struct nbt_reader *reader, enum nbt_type type)
{
	struct palette_entry entry = {.is_new_form = type == NBT_STRING};

	if (type == NBT_STRING)
		entry.id = nbt_read_string(reader, type);
	else if (type == NBT_COMPOUND)
		read_members(reader, &entry);
	if (!entry.id.length)
		nbt_reader_fail(reader, "a palette entry names no block");
	entry.is_air = is_air(entry.id);
	return entry;
}

void palette_id(const struct palette_entry *entry, GString *out)
{
	g_string_assign(out, memchr(entry->id.data, ':', entry->id.length) ? "" : NAMESPACE);
	nbt_append_text(out, entry->id);
}

struct nbt *palette_properties(const struct palette_entry *entry)
{
	g_autoptr(GString) id = NULL;
	g_autoptr(nbt_t) defaults = NULL;

	if (entry->properties.length)
		return nbt_from_bytes(entry->properties, NULL);
	if (!entry->is_new_form)
		return NULL;
	id = g_string_new(NULL);
	defaults = nbt_new(NBT_COMPOUND);
	palette_id(entry, id);
	block_properties_fill(NULL, id->str, defaults);
	return defaults->count ? g_steal_pointer(&defaults) : NULL;
}

void palette_text(const struct palette_entry *entry, GString *out)
{
	g_autoptr(nbt_t) properties = palette_properties(entry);

	palette_id(entry, out);
	block_state_append_properties(out, properties);
}
