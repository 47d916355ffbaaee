/* One table of keys drives dispatch, the footer and the help screen. */
#pragma once

#include <stddef.h>

enum action {
	ACTION_NONE,
	ACTION_UP,
	ACTION_DOWN,
	ACTION_PAGE_UP,
	ACTION_PAGE_DOWN,
	ACTION_HALF_UP,
	ACTION_HALF_DOWN,
	ACTION_SCROLL_UP,
	ACTION_SCROLL_DOWN,
	ACTION_FIRST,
	ACTION_LAST,
	ACTION_LEFT,
	ACTION_RIGHT,
	ACTION_NEXT_VIEW,
	ACTION_PREVIOUS_VIEW,
	ACTION_SHOW_VIEW,
	ACTION_OPEN,
	ACTION_NEXT_DIFFERENCE,
	ACTION_PREVIOUS_DIFFERENCE,
	ACTION_PREVIOUS_FRAME,
	ACTION_NEXT_FRAME,
	ACTION_JUMP_BACK,
	ACTION_JUMP_ON,
	ACTION_GO_TO_STEP,
	ACTION_PLAY,
	ACTION_SEARCH,
	ACTION_NEXT_MATCH,
	ACTION_PREVIOUS_MATCH,
	ACTION_FILTER,
	ACTION_UNFILTER,
	ACTION_COPY,
	ACTION_IGNORE,
	ACTION_UNIGNORE,
	ACTION_COPY_COMMAND,
	ACTION_WRITE_REPORT,
	ACTION_BROWSE,
	ACTION_DIMENSION,
	ACTION_OPTIONS,
	ACTION_CONSOLE,
	ACTION_RELOAD,
	ACTION_REDRAW,
	ACTION_HELP,
	ACTION_CANCEL,
	ACTION_QUIT,
	ACTION_SORT,
	ACTION_ARM,
	ACTION_ARM_REPLAY,
	ACTION_STEP,
	ACTION_RUN,
	ACTION_BREAKPOINT,
	ACTION_SKIP,
	ACTION_RETRY,
	ACTION_STOP,
	ACTION_SWITCH_SIDE,
	ACTION_LOG,
	ACTION_OPEN_LIVE,
	ACTION_UNFOLD_ALL,
	ACTION_FOLD_ALL,
	ACTION_COPY_VALUE,
	ACTION_VEHICLE,
	ACTION_ZOOM_IN,
	ACTION_ZOOM_OUT,
	ACTION_FIT,
	ACTION_PAN_LEFT,
	ACTION_PAN_DOWN,
	ACTION_PAN_UP,
	ACTION_PAN_RIGHT,
	ACTION_CYCLE,
	ACTION_NEXT_SITE,
	ACTION_PREVIOUS_SITE,
	ACTION_NEXT_LIST,
	ACTION_COUNT_ALL,
	ACTION_SHOW_ON_MAP,
	ACTION_OPEN_BLOCK,
	ACTION_SHOW_STEP,
	ACTION_NEXT_VALUE,
	ACTION_MARK,
	ACTION_SOURCE,
	ACTION_AS_RUNS,
	ACTION_SNAPSHOT,
};

/* Where a key applies. A view's own keys come before those for everywhere. */
enum scope {
	SCOPE_EVERYWHERE,
	SCOPE_OVERVIEW,
	SCOPE_DELTAS,
	SCOPE_RESTORE,
	SCOPE_MAP,
	SCOPE_BLOCKS,
	SCOPE_SITE,
	SCOPE_TIMELINE,
	SCOPE_ENTITY,
	SCOPE_BROWSER,
	SCOPE_COUNT,
};

/* These keys show the tabs. */
enum tab_key {
	TAB_OVERVIEW = '1',
	TAB_ORDER,
	TAB_DELTAS,
	TAB_RESTORE,
	TAB_MAP,
	TAB_BLOCKS,
	TAB_ISSUES,
	TAB_TIMELINE,
};

struct key_name {
	char text[16];
};

struct binding {
	enum scope scope;
	enum action action;
	const char *keys; /* names with spaces between; the footer shows the first */
	const char *hint; /* for the footer */
	const char *help;
};

/* The table ends with a row whose action is ACTION_NONE. */
extern const struct binding keymap[];

const char *scope_title(enum scope scope);
enum action keymap_action(enum scope scope, const char *key);
const struct binding *keymap_binding(enum scope scope, enum action action);

/* Names the first key of an action. The macro's text lasts until the end of its statement. */
struct key_name keymap_key(enum scope scope, enum action action);
#define KEY_FOR(scope, action) (keymap_key(SCOPE_##scope, ACTION_##action).text)
