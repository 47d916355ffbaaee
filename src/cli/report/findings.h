/* A comparison's findings, as text and as JSON. Both fail if cancelled, or if a file has changed.
 */
#pragma once

#include "compare/blocks.h"

/* A count of each kind, the `top` most telling, and a blank line. Nothing if there are none. */
bool report_findings(const struct comparison *comparison, size_t top, struct task *task,
		     GError **error);
/* The same, with the entities that came with the generated chunks of `blocks` (or NULL) last. */
bool report_findings_beside(const struct comparison *comparison,
			    const struct block_comparison *blocks, size_t top, struct task *task,
			    GError **error);

/* Prints the member `findings` of the report that is open. */
bool report_findings_json(const struct comparison *comparison, struct task *task, GError **error);
/* The same under another name. */
bool report_findings_json_as(const char *key, const struct comparison *comparison,
			     struct task *task, GError **error);

/* Warns that each of `paths`, which may be NULL, matches nothing. */
void report_warn_unmatched(char *const *paths);

/* Warns of each of `paths` that matches nothing. The arguments are those of ignores_unmatched. */
bool report_unmatched_ignores(char *const *paths, const struct comparison *entities,
			      const struct block_comparison *blocks, struct task *task,
			      GError **error);
