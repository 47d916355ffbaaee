/* The tokens that SNBT and paths share. Private to this folder. */
#pragma once

#include "base/text.h"
#include "nbt/snbt.h"

struct scan {
	const char *start, *at;
	enum snbt_grammar grammar;
	GError **error;
	GPtrArray *decoded; /* the strings that had escapes; NULL until there is one */
};

void scan_clear(struct scan *scan);

typedef struct scan scan_state;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(scan_state, scan_clear)

/* Each sets the error, with the column of scan->at, and returns false. */
bool scan_fail(struct scan *scan, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool scan_fail_deep(struct scan *scan);

/* The string whose opening quote is at scan->at. It lasts as long as the scan and its input. */
bool scan_quoted(struct scan *scan, struct span *string);

static inline bool scan_is_quote(char c)
{
	return c == '"' || c == '\'';
}

/* Whether it may be part of a bare word. */
static inline bool scan_is_bare(char c)
{
	static const bool bare[UCHAR_MAX + 1] = {
		['0' ... '9'] = true, ['A' ... 'Z'] = true, ['a' ... 'z'] = true, ['.'] = true,
		['_'] = true,	      ['-'] = true,	    ['+'] = true,
	};

	return bare[(guchar)c];
}

/* Skips the printable ASCII in a string, up to a backslash or either kind of quote. */
static inline const char *scan_skip_plain(const char *at)
{
	static const bool plain[UCHAR_MAX + 1] = {
		[' ' ... '!'] = true,
		['#' ... '&'] = true,
		['(' ... '['] = true,
		[']' ... '~'] = true,
	};

	while (plain[(guchar)*at])
		at++;
	return at;
}

static inline bool scan_take(struct scan *scan, char c)
{
	if (*scan->at != c)
		return false;
	scan->at++;
	return true;
}

static inline void scan_skip_space(struct scan *scan)
{
	while (*scan->at <= ' ' && g_ascii_isspace(*scan->at))
		scan->at++;
}
