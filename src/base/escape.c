/*
 * Each job has a block loop for what is common (ASCII, \" and \\), which stops at anything else
 * for plain code to deal with. The loops are compiled twice, and differ only in how they classify.
 * Without AVX2, or a byte at a time, `inspect` of 100,000 entities takes 1.25 times the CPU time.
 */
#include "base/escape.h"

#include <stdint.h>
#include <string.h>

#include "base/text.h"

#define BLOCK 64
#define UNIT_LENGTH 6 /* of \uXXXX */
#define INLINE static inline __attribute__((always_inline))

static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
#define LETTERS (sizeof(letters) - 1)

/* A bit for each byte of a block, the first byte's lowest. */
struct classes {
	uint64_t quotes, backslashes, controls;
	uint64_t unusual; /* the controls, and the bytes past ASCII */
};

typedef struct classes (*classify_fn)(const char *block);
/* Copies a block less the bytes whose bits are set, and returns how many those are. */
typedef int (*drop_fn)(char *to, const char *block, uint64_t dropped);

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

/* The top bit of each byte, packed into eight. */
INLINE uint64_t top_bits(uint64_t word)
{
	return (word & EACH_BYTE(0x80)) * UINT64_C(0x0002040810204081) >> 56;
}

INLINE uint64_t bytes_below(uint64_t word, unsigned limit)
{
	return top_bits(~(((word & EACH_BYTE(0x7f)) + EACH_BYTE(0x80 - limit)) | word));
}

INLINE struct classes classify_portable(const char *block)
{
	struct classes classes = {0};

	for (int at = 0; at < BLOCK; at += 8) {
		uint64_t word;

		memcpy(&word, block + at, sizeof(word));
		word = GUINT64_FROM_LE(word);
		classes.quotes |= bytes_below(word ^ EACH_BYTE('"'), 1) << at;
		classes.backslashes |= bytes_below(word ^ EACH_BYTE('\\'), 1) << at;
		classes.controls |= bytes_below(word, ' ') << at;
		classes.unusual |= (top_bits(word) | bytes_below(word, ' ')) << at;
	}
	return classes;
}

/* This reads up to a block past the block, and writes as far. */
INLINE int drop_portable(char *to, const char *block, uint64_t dropped)
{
	int count = 0;

	memcpy(to, block, BLOCK);
	for (; dropped; dropped &= dropped - 1, count++) {
		int at = __builtin_ctzll(dropped);

		memcpy(to + at - count, block + at + 1, BLOCK);
	}
	return count;
}

/* Returns `size` readable bytes: the text itself, or near its end a copy padded with NULs. */
INLINE const char *window(const char *at, const char *end, char *spare, size_t size)
{
	if (G_LIKELY((size_t)(end - at) >= size))
		return at;
	memset(spare, 0, size);
	return memcpy(spare, at, end - at);
}

/*
 * The backslashes that start an escape: the first, third and so on of each run. Adding a run's
 * first bit carries through it, which picks out the runs that start at an even place. `carried` is
 * 1 if the block's first byte ends an escape of the block before.
 */
INLINE uint64_t escape_starts(uint64_t backslashes, uint64_t carried)
{
	const uint64_t even = EACH_BYTE(0x55);
	uint64_t firsts, even_runs;

	/* Runs are rare, and without one a block need not wait for the block before. */
	if (G_LIKELY(!(backslashes & (backslashes << 1 | carried))))
		return backslashes;
	backslashes &= ~carried;
	firsts = backslashes & ~(backslashes << 1);
	even_runs = backslashes & ~(backslashes + (firsts & even));
	return backslashes & ~(even_runs ^ even);
}

/* Skips ASCII text, \" and \\. */
INLINE const char *skip_common(const char *at, const char *end, classify_fn classify)
{
	char spare[BLOCK];

	for (uint64_t carried = 0;; at += BLOCK) {
		struct classes is = classify(window(at, end, spare, BLOCK));
		uint64_t starts = escape_starts(is.backslashes, carried);
		uint64_t escaped = starts << 1 | carried;
		uint64_t stops = (is.quotes & ~escaped) | is.unusual |
				 (escaped & ~(is.quotes | is.backslashes));

		if (stops) {
			int first = __builtin_ctzll(stops);

			return at + first - (escaped >> first & 1);
		}
		carried = starts >> (BLOCK - 1);
	}
}

/* Where copying has got to. There is always room to write a block more than is needed. */
struct copy {
	const char *from, *end;
	char *to;
};

/* Copies up to an escape other than \" and \\, or to the end. */
INLINE struct copy decode_common(struct copy copy, classify_fn classify, drop_fn drop)
{
	char spare[2 * BLOCK];

	for (uint64_t carried = 0; copy.from < copy.end; copy.from += BLOCK) {
		const char *block = window(copy.from, copy.end, spare, sizeof(spare));
		struct classes is = classify(block);
		uint64_t starts = escape_starts(is.backslashes, carried);
		uint64_t next = (block[BLOCK] == '"') | (block[BLOCK] == '\\');
		uint64_t others =
			starts & ~((is.quotes | is.backslashes) >> 1 | next << (BLOCK - 1));

		if (G_UNLIKELY(others || copy.end - copy.from < BLOCK)) {
			int length = others ? __builtin_ctzll(others) : copy.end - copy.from;

			copy.to += length - drop(copy.to, block, starts & (others - 1) & ~others);
			copy.from += length;
			break;
		}
		copy.to += BLOCK - drop(copy.to, block, starts);
		carried = starts >> (BLOCK - 1);
	}
	return copy;
}

/* Copies up to a control byte, or to the end. */
INLINE struct copy encode_common(struct copy copy, classify_fn classify)
{
	char spare[2 * BLOCK];

	for (int length = BLOCK; length == BLOCK; copy.from += length) {
		const char *block = window(copy.from, copy.end, spare, sizeof(spare));
		struct classes is = classify(block);
		uint64_t marks = (is.quotes | is.backslashes) & (is.controls - 1) & ~is.controls;
		char *to = copy.to;

		length = is.controls ? __builtin_ctzll(is.controls) : BLOCK;
		memcpy(to, block, BLOCK);
		for (; marks; marks &= marks - 1, to++) {
			int at = __builtin_ctzll(marks);

			to[at] = '\\';
			memcpy(to + at + 1, block + at, BLOCK);
		}
		copy.to = to + length;
	}
	return copy;
}

struct loops {
	const char *(*skip)(const char *at, const char *end);
	struct copy (*decode)(struct copy copy);
	struct copy (*encode)(struct copy copy);
};

#define DEFINE_LOOPS(name, attributes) \
	attributes static const char *skip_##name(const char *at, const char *end) \
	{ \
		return skip_common(at, end, classify_##name); \
	} \
	attributes static struct copy decode_##name(struct copy copy) \
	{ \
		return decode_common(copy, classify_##name, drop_##name); \
	} \
	attributes static struct copy encode_##name(struct copy copy) \
	{ \
		return encode_common(copy, classify_##name); \
	} \
	static const struct loops name##_loops = { \
		.skip = skip_##name, .decode = decode_##name, .encode = encode_##name}

DEFINE_LOOPS(portable, );

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2,bmi,popcnt")))

AVX2 INLINE uint64_t mask_of(__m256i low, __m256i high)
{
	return (uint32_t)_mm256_movemask_epi8(low) | (uint64_t)_mm256_movemask_epi8(high) << 32;
}

AVX2 INLINE struct classes classify_avx2(const char *block)
{
	__m256i low = _mm256_loadu_si256((const void *)block);
	__m256i high = _mm256_loadu_si256((const void *)(block + BLOCK / 2));
	__m256i quote = _mm256_set1_epi8('"'), backslash = _mm256_set1_epi8('\\');
	__m256i space = _mm256_set1_epi8(' ');
	/* The comparison is signed. */
	uint64_t unusual = mask_of(_mm256_cmpgt_epi8(space, low), _mm256_cmpgt_epi8(space, high));

	return (struct classes){
		.quotes = mask_of(_mm256_cmpeq_epi8(low, quote), _mm256_cmpeq_epi8(high, quote)),
		.backslashes = mask_of(_mm256_cmpeq_epi8(low, backslash),
				       _mm256_cmpeq_epi8(high, backslash)),
		.controls = unusual & ~mask_of(low, high),
		.unusual = unusual,
	};
}

/* For each set of bytes to drop from eight, the places of those that stay, a byte each. */
#define KEPT(set, at) \
	((set) >> (at)&1 ? 0 : (uint64_t)(at) << 8 * __builtin_popcount(~(set) & ((1 << (at)) - 1)))
#define KEPT_1(set) \
	(KEPT(set, 1) | KEPT(set, 2) | KEPT(set, 3) | KEPT(set, 4) | KEPT(set, 5) | KEPT(set, 6) | \
	 KEPT(set, 7))
#define KEPT_4(set) KEPT_1(set), KEPT_1((set) + 1), KEPT_1((set) + 2), KEPT_1((set) + 3)
#define KEPT_16(set) KEPT_4(set), KEPT_4((set) + 4), KEPT_4((set) + 8), KEPT_4((set) + 12)
#define KEPT_64(set) KEPT_16(set), KEPT_16((set) + 16), KEPT_16((set) + 32), KEPT_16((set) + 48)
static const uint64_t kept_places[256] = {KEPT_64(0), KEPT_64(64), KEPT_64(128), KEPT_64(192)};

/* No branch here depends on the text. With drop_portable, decoding NBT takes 1.3 times as long. */
AVX2 INLINE int drop_avx2(char *to, const char *block, uint64_t dropped)
{
	int count = 0;

#pragma GCC unroll 8
	for (int at = 0; at < BLOCK; at += 8) {
		uint8_t set = dropped >> at;
		__m128i bytes = _mm_loadl_epi64((const void *)(block + at));
		__m128i places = _mm_loadl_epi64((const void *)&kept_places[set]);

		_mm_storel_epi64((void *)(to + at - count), _mm_shuffle_epi8(bytes, places));
		count += __builtin_popcount(set);
	}
	return count;
}

DEFINE_LOOPS(avx2, AVX2);
#endif

static const struct loops *loops_for(G_GNUC_UNUSED enum simd simd)
{
#ifdef __x86_64__
	if (simd == SIMD_FASTEST && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
		return &avx2_loops;
#endif
	return &portable_loops;
}

static bool read_unit(const char *text, const char *end, gunichar *unit)
{
	if (end - text < UNIT_LENGTH || text[0] != '\\' || text[1] != 'u')
		return false;
	*unit = 0;
	for (int i = 2; i < UNIT_LENGTH; i++) {
		if (!g_ascii_isxdigit(text[i]))
			return false;
		*unit = *unit << 4 | g_ascii_xdigit_value(text[i]);
	}
	return true;
}

size_t escape_read_unicode(const char *text, const char *end, gunichar *c)
{
	gunichar low;

	if (!read_unit(text, end, c))
		return 0;
	if (*c >> 10 != 0xd800 >> 10 || !read_unit(text + UNIT_LENGTH, end, &low) ||
	    low >> 10 != 0xdc00 >> 10)
		return UNIT_LENGTH;
	*c = 0x10000 + ((*c & 0x3ff) << 10 | (low & 0x3ff));
	return 2 * UNIT_LENGTH;
}

/* The length of the escape at `at`, or 0 if it is bad. */
static size_t read_escape(const char *at, const char *end, gunichar *c)
{
	const char *letter = end - at > 1 ? memchr(letters, at[1], LETTERS) : NULL;
	size_t length;

	if (letter) {
		*c = (guchar)meanings[letter - letters];
		return 2;
	}
	length = escape_read_unicode(at, end, c);
	return length && !text_is_surrogate(*c) ? length : 0;
}

/* The length of the run of bytes past ASCII at `at`, or 0 if it is not UTF-8. */
static size_t non_ascii_length(const char *at, const char *end)
{
	size_t length = 0;

	while (at + length < end && at[length] & 0x80)
		length++;
	return g_utf8_validate_len(at, length, NULL) ? length : 0;
}

const char *escape_find_end(const char *text, const char *end, enum simd simd)
{
	const struct loops *loops = loops_for(simd);

	while ((text = loops->skip(text, end)) < end) {
		gunichar c;
		size_t length;

		if (*text == '"')
			return text;
		length = *text == '\\' ? read_escape(text, end, &c) : non_ascii_length(text, end);
		if (!length)
			break;
		text += length;
	}
	return NULL;
}

/* Makes room for `size` more bytes and a block loop's overrun. Truncate `out` afterwards. */
static char *make_room(GString *out, size_t size)
{
	size_t used = out->len;

	return g_string_set_size(out, used + size + 2 * BLOCK)->str + used;
}

void escape_decode(GString *out, const char *text, size_t length, enum simd simd)
{
	const struct loops *loops = loops_for(simd);
	struct copy copy = {.from = text, .end = text + length, .to = make_room(out, length)};

	for (copy = loops->decode(copy); copy.from < copy.end; copy = loops->decode(copy)) {
		gunichar c;
		size_t taken = read_escape(copy.from, copy.end, &c);

		g_assert(taken);
		copy.from += taken;
		copy.to += g_unichar_to_utf8(c, copy.to);
	}
	g_string_truncate(out, copy.to - out->str);
}

static char *encode_control(char *to, char control)
{
	const char *meaning = memchr(meanings, control, LETTERS);

	if (!meaning)
		return to + g_snprintf(to, UNIT_LENGTH + 1, "\\u%04x", (unsigned)control);
	*to++ = '\\';
	*to++ = letters[meaning - meanings];
	return to;
}

void escape_append_quoted(GString *out, const char *text, size_t length, enum simd simd)
{
	const struct loops *loops = loops_for(simd);
	struct copy copy = {.from = text, .end = text + length};

	g_string_append_c(out, '"');
	for (;;) {
		copy.to = make_room(out, 2 * (copy.end - copy.from));
		copy = loops->encode(copy);
		if (copy.from == copy.end)
			break;
		g_string_truncate(out, encode_control(copy.to, *copy.from++) - out->str);
	}
	*copy.to++ = '"';
	g_string_truncate(out, copy.to - out->str);
}
