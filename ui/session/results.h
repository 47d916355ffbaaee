/* What a session works out once its forks are open: the filter, NBT, blocks, items and verdict. */
#pragma once

#include "compare/diff_verdict.h"
#include "ui/session/block_diff.h"
#include "ui/session/item_diff.h"
#include "ui/session/matches.h"

struct session;

/* Says what the verdict covers. A fork must be open. */
struct diff_scope session_scope(const struct session *session);

/* Starts to compare the blocks. With one fork, or with `count_all`, every block is counted. */
void session_read_blocks(struct session *session, bool count_all);
bool session_is_reading_blocks(const struct session *session);

/* Takes a reference to the query, which hides rows in every view. NULL clears the filter. */
void session_set_filter(struct session *session, struct query *query);
/* The same for a filter that may also ask for a change. */
void session_use_filter(struct session *session, struct filter *filter);

/* These are borrowed until the listener hears of a change. Each is NULL while unknown. */
const struct diff_verdict *session_verdict(const struct session *session);
const struct block_diff *session_block_diff(const struct session *session);
struct block_comparison *session_blocks(const struct session *session);
const struct item_diff *session_item_diff(const struct session *session);
struct filter *session_filter(const struct session *session);
struct matches *session_matches(const struct session *session);

/* The rest is for the files that include state.h. */

void session_update_verdict(struct session *session);
/* Starts the jobs for all that new forks still lack: the filter, blocks, NBT and items. */
void session_start_results(struct session *session);
