/* Cuts two SNBT compounds down to the members that may differ, without building a tree. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Working space, for one thread. */
struct prefilter *prefilter_new(void);
void prefilter_free(struct prefilter *prefilter); /* takes NULL */

/*
 * Copies each text to `out` without the members that are equal on both sides, except `keep`. It
 * returns false if a text is malformed or unusual; the caller must then parse both texts whole.
 */
bool prefilter_apply(struct prefilter *prefilter, GString *const text[2], const char *keep,
		     GString *const out[2]);
