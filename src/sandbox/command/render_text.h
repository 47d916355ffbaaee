/* Renders a text component for one viewer, with its scores, selectors and NBT filled in. */
#pragma once

#include "sandbox/command/call.h"

/* These limits apply to one component, which can refer to itself through NBT. */
#define RENDER_PART_LIMIT 100000
#define RENDER_SIZE_LIMIT (1 << 20) /* bytes */

typedef struct rendering {
	char *text;	      /* NULL after a soft failure, which has ended the call */
	struct nbt *segments; /* as in sandbox/world/output.h; neighbours differ in style */
} rendering_t;

void rendering_clear(struct rendering *rendering);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(rendering_t, rendering_clear)

/*
 * Renders an argument of the type `text` or `message`. `viewer`, who may be NULL, is the score
 * holder "*". False on a hard error.
 */
bool render_arg(struct call *call, const char *name, const struct entity *viewer,
		struct rendering *rendering, GError **error);

/* Returns an entity's name between its team's prefix and suffix. The caller frees it. */
char *render_name(const struct world *world, const struct entity *entity);

/*
 * Renders a name for the executor, or copies `fallback` if there is no such argument. *text is for
 * the caller to free, and NULL after a soft failure. False on a hard error.
 */
bool render_plain(struct call *call, const char *name, const char *fallback, char **text,
		  GError **error);
