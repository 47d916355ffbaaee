/* Two compounds as text, cut down to the members that may differ, with no tree built. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Working space, for one thread. */
struct prefilter *prefilter_new(void);
void prefilter_free(struct prefilter *prefilter); /* takes NULL */

/*
 * Replaces each of `out` with its text, less members that parse as equal on both sides. The member
 * `keep` always stays. False unless both are well-formed SNBT_RECORDED of the everyday kind; what
 * they mean is then for the parser to say.
 */
bool prefilter_apply(struct prefilter *prefilter, GString *const text[2], const char *keep,
		     GString *const out[2]);
