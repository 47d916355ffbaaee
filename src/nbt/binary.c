#include "nbt/binary.h"

#include "nbt/pool.h"
#include "nbt/unicode.h"

/* The size in bytes of a number, or of an array's item. */
static const uint8_t widths[NBT_LONG_ARRAY + 1] = {
	[NBT_BYTE] = 1,	      [NBT_SHORT] = 2,	   [NBT_INT] = 4,
	[NBT_LONG] = 8,	      [NBT_FLOAT] = 4,	   [NBT_DOUBLE] = 8,
	[NBT_BYTE_ARRAY] = 1, [NBT_INT_ARRAY] = 4, [NBT_LONG_ARRAY] = 8,
};

struct nbt_reader nbt_reader_new(struct bytes bytes)
{
	return (struct nbt_reader){
		.start = bytes.data, .at = bytes.data, .end = bytes.data + bytes.length};
}

void nbt_reader_fail(struct nbt_reader *reader, const char *fault)
{
	if (reader->fault)
		return;
	reader->fault = fault;
	reader->fault_offset = reader->at - reader->start;
	reader->at = reader->end;
}

static void refuse(struct nbt_reader *reader, const char *fault)
{
	reader->past_limit |= !reader->fault;
	nbt_reader_fail(reader, fault);
}

bool nbt_reader_ok(const struct nbt_reader *reader, GError **error)
{
	return !reader->fault || fail(error, reader->past_limit ? ERROR_LIMIT : ERROR_DAMAGED,
				      "%s, at byte %zu", reader->fault, reader->fault_offset);
}

static inline bool has(struct nbt_reader *reader, uint64_t length)
{
	if (G_LIKELY(length <= (size_t)(reader->end - reader->at)))
		return true;
	nbt_reader_fail(reader, "the NBT is cut short");
	return false;
}

static inline struct bytes take(struct nbt_reader *reader, uint64_t length)
{
	struct bytes taken = {reader->at, has(reader, length) ? length : 0};

	reader->at += taken.length;
	return taken;
}

static inline uint64_t take_unsigned(struct nbt_reader *reader, size_t width)
{
	uint64_t value = 0;

	if (!has(reader, width))
		return 0;
	for (size_t i = 0; i < width; i++)
		value = value << 8 | reader->at[i];
	reader->at += width;
	return value;
}

static inline enum nbt_type take_type(struct nbt_reader *reader)
{
	uint64_t type = take_unsigned(reader, 1);

	if (G_LIKELY(type <= NBT_LONG_ARRAY))
		return type;
	nbt_reader_fail(reader, "an unknown tag type");
	return NBT_END;
}

static inline struct bytes take_string(struct nbt_reader *reader)
{
	return take(reader, take_unsigned(reader, 2));
}

/* A negative count is read as a huge one, which no input can hold. */
static struct bytes take_array(struct nbt_reader *reader, enum nbt_type type)
{
	return take(reader, take_unsigned(reader, 4) * widths[type]);
}

enum nbt_type nbt_read_member(struct nbt_reader *reader, struct bytes *key)
{
	enum nbt_type type = take_type(reader);

	if (type != NBT_END)
		*key = take_string(reader);
	return reader->fault ? NBT_END : type;
}

void nbt_read_root(struct nbt_reader *reader)
{
	if (take_type(reader) != NBT_COMPOUND)
		nbt_reader_fail(reader, "the NBT's root is no compound");
	take_string(reader);
}

size_t nbt_read_list(struct nbt_reader *reader, enum nbt_type *item_type)
{
	size_t count;

	*item_type = take_type(reader);
	count = take_unsigned(reader, 4);
	if (count && *item_type == NBT_END)
		nbt_reader_fail(reader, "a list has items of no type");
	return has(reader, count) ? count : 0;
}

static bool expect(struct nbt_reader *reader, bool fits)
{
	if (!fits)
		nbt_reader_fail(reader, "a tag has the wrong type");
	return fits;
}

int64_t nbt_read_integer(struct nbt_reader *reader, enum nbt_type type)
{
	unsigned spare = 64 - 8 * widths[type];

	if (!expect(reader, type >= NBT_BYTE && type <= NBT_LONG))
		return 0;
	return (int64_t)(take_unsigned(reader, widths[type]) << spare) >> spare;
}

struct bytes nbt_read_string(struct nbt_reader *reader, enum nbt_type type)
{
	expect(reader, type == NBT_STRING);
	return take_string(reader);
}

struct bytes nbt_read_longs(struct nbt_reader *reader, enum nbt_type type)
{
	expect(reader, type == NBT_LONG_ARRAY);
	return take_array(reader, NBT_LONG_ARRAY);
}

static bool may_nest(struct nbt_reader *reader, unsigned depth)
{
	if (depth >= NBT_DEPTH_LIMIT)
		refuse(reader, "NBT is nested past the limit of 512");
	return !reader->fault;
}

static void skip_children(struct nbt_reader *reader, enum nbt_type type, unsigned depth);

static inline void skip(struct nbt_reader *reader, enum nbt_type type, unsigned depth)
{
	if (type == NBT_STRING)
		take_string(reader);
	else if (type <= NBT_DOUBLE)
		take(reader, widths[type]);
	else if (widths[type])
		take_array(reader, type);
	else if (may_nest(reader, depth))
		skip_children(reader, type, depth + 1);
}

static void skip_children(struct nbt_reader *reader, enum nbt_type type, unsigned depth)
{
	size_t count;

	if (type == NBT_COMPOUND) {
		while ((type = take_type(reader))) {
			take_string(reader);
			skip(reader, type, depth);
		}
		return;
	}
	count = nbt_read_list(reader, &type);
	if (type <= NBT_DOUBLE)
		take(reader, (uint64_t)count * widths[type]);
	else
		while (count-- > 0 && !reader->fault)
			skip(reader, type, depth);
}

struct bytes nbt_skip(struct nbt_reader *reader, enum nbt_type type)
{
	const uint8_t *start = reader->at;

	skip(reader, type, 0);
	return (struct bytes){start, reader->at - start};
}

static bool is_ascii(struct bytes text)
{
	for (size_t i = 0; i < text.length; i++)
		if ((uint8_t)(text.data[i] - 1) >= 0x7f)
			return false;
	return true;
}

void nbt_append_text(GString *out, struct bytes text)
{
	if (is_ascii(text)) {
		g_string_append_len(out, (const char *)text.data, (gssize)text.length);
		return;
	}
	for (size_t at = 0, length; at < text.length; at += MAX(length, 1)) {
		char next[8] = {0};
		gunichar c;

		memcpy(next, text.data + at, MIN(text.length - at, 4));
		length = unicode_read(next, &c);
		unicode_append(out, length ? c : 0xfffd);
	}
}

struct builder {
	struct nbt_reader reader;
	struct pool pool;
	GArray *entries;     /* of struct nbt_entry: those of every compound that is open */
	GStringChunk *texts; /* those that had to be converted; NULL until there is one */
	size_t tags;
};

static struct nbt *build(struct builder *builder, enum nbt_type type, unsigned depth);

static bool may_add(struct builder *builder, size_t tags)
{
	builder->tags += tags;
	if (builder->tags > NBT_TREE_TAG_LIMIT)
		refuse(&builder->reader, "NBT holds more than the limit of 4 million tags");
	return !builder->reader.fault;
}

static struct nbt *build_number(struct builder *builder, enum nbt_type type)
{
	struct nbt number = {.type = type};
	union {
		uint32_t bits;
		float value;
	} single;

	if (type == NBT_FLOAT) {
		single.bits = take_unsigned(&builder->reader, widths[type]);
		number.real = single.value;
	} else { /* a double's bits are read as a long's */
		number.integer = nbt_read_integer(&builder->reader, MIN(type, NBT_LONG));
	}
	return pool_number(&builder->pool, &number);
}

static struct bytes read_text(struct builder *builder)
{
	struct bytes text = take_string(&builder->reader);
	g_autoptr(GString) converted = NULL;

	if (is_ascii(text))
		return text;
	converted = g_string_new(NULL);
	nbt_append_text(converted, text);
	if (!builder->texts)
		builder->texts = g_string_chunk_new(256);
	return (struct bytes){(uint8_t *)g_string_chunk_insert(builder->texts, converted->str),
			      converted->len};
}

static struct nbt *build_compound(struct builder *builder, unsigned depth)
{
	GArray *entries = builder->entries;
	guint first = entries->len;
	struct nbt *compound;

	for (enum nbt_type type; (type = take_type(&builder->reader));) {
		struct bytes key = read_text(builder);
		struct nbt_entry entry = {(const char *)key.data, key.length,
					  build(builder, type, depth)};

		g_array_append_val(entries, entry);
		may_add(builder, 1);
	}
	compound = pool_compound(&builder->pool, &g_array_index(entries, struct nbt_entry, first),
				 entries->len - first);
	g_array_set_size(entries, first);
	return compound;
}

/* A mixed list is stored as compounds, with each other item inside one as {"":item}. */
static struct nbt *unwrap(struct nbt *item)
{
	struct nbt *inner = item->count == 1 ? nbt_take(item, "") : NULL;

	if (!inner)
		return item;
	nbt_free(item);
	return inner;
}

static struct nbt *build_sequence(struct builder *builder, enum nbt_type type, unsigned depth)
{
	struct nbt_reader *reader = &builder->reader;
	enum nbt_type item_type = nbt_item_type(type);
	size_t count =
		type == NBT_LIST ? nbt_read_list(reader, &item_type) : take_unsigned(reader, 4);
	struct nbt *sequence;

	if (!has(reader, count) || !may_add(builder, count))
		count = 0;
	sequence = pool_sequence(&builder->pool, type, count);
	for (sequence->count = 0; sequence->count < count && !reader->fault; sequence->count++)
		sequence->items[sequence->count] = unwrap(build(builder, item_type, depth));
	return sequence;
}

/* After a fault this still returns a tag, which is freed with the whole tree. */
static struct nbt *build(struct builder *builder, enum nbt_type type, unsigned depth)
{
	struct bytes text;

	if (type <= NBT_DOUBLE)
		return build_number(builder, type);
	if (type == NBT_STRING) {
		text = read_text(builder);
		return pool_string(&builder->pool, (const char *)text.data, text.length);
	}
	if (!widths[type])
		may_nest(&builder->reader, depth);
	return type == NBT_COMPOUND ? build_compound(builder, depth + 1)
				    : build_sequence(builder, type, depth + 1);
}

struct nbt *nbt_from_bytes(struct bytes payload, GError **error)
{
	g_autoptr(GArray) entries = g_array_sized_new(FALSE, FALSE, sizeof(struct nbt_entry), 64);
	struct builder builder = {.reader = nbt_reader_new(payload),
				  .pool = {.expected = 4 * payload.length},
				  .entries = entries};
	g_autoptr(nbt_t) tree = build(&builder, NBT_COMPOUND, 0);

	pool_clear(&builder.pool);
	g_clear_pointer(&builder.texts, g_string_chunk_free);
	return nbt_reader_ok(&builder.reader, error) ? g_steal_pointer(&tree) : NULL;
}
