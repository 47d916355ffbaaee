/*
 * What happened, to whom and where. A comparison's `findings` has one entry for each entity that
 * differs, the most telling first. Names and values are read from the files on demand.
 */
#pragma once

#include "base/coordinate.h"
#include "compare/compare.h"
#include "compare/phrases.h"

enum finding_kind {
	FINDING_GONE,	 /* only in A */
	FINDING_NEW,	 /* only in B */
	FINDING_CHANGED, /* it may be reordered as well */
	FINDING_REORDERED,
	FINDING_KIND_COUNT
};

struct finding {
	uint32_t a, b; /* its index on each side, or NO_INDEX */
	enum finding_kind kind;
	uint32_t rank; /* lower is more telling */
};

/* Sets `findings`, once all else is compared. */
void findings_rank(struct comparison *comparison);

/* Counts the findings of each kind. */
void findings_count(const struct comparison *comparison, size_t counts[FINDING_KIND_COUNT]);

/* "gone", "new", "changed" or "reordered". */
const char *finding_kind_word(enum finding_kind kind);

/* A finding in words. The text is UTF-8, and may hold controls from a file. */
struct finding_details {
	const struct fork *fork; /* A, or B for a new entity; borrowed */
	uint32_t index;		 /* its record there */
	char *name;		 /* as from record_name; B's if only B has one; may be NULL */
	char *title;		 /* the short type and the name: cat "Whiskers", item elytra ×1 */
	char *place;		 /* "-41.5 70 88.5", with a save's other dimension; "" if unknown */
	GArray *phrases;	 /* of struct phrase, most telling first; none if gone or new */
	GPtrArray *paths;	 /* of text: the NBT paths that changed, rarest first */
};

/* NULL if a file has changed. */
struct finding_details *finding_read(const struct comparison *comparison,
				     const struct finding *finding, GError **error);
void finding_details_free(struct finding_details *details);

typedef struct finding_details finding_details_t;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(finding_details_t, finding_details_free)

/*
 * For g_free: a record's custom name as plain text, or an item's id and count. NULL if it has
 * neither, or if its file has changed.
 */
char *record_name(const struct fork *fork, uint32_t index);

/* For g_free: the short type, with the name if there is one. */
char *record_title(const struct fork *fork, uint32_t index);
