#include "ui/keymap.h"

#include <stdbool.h>
#include <string.h>

#define KEY(in, does, names, short_text, text) \
	{ \
		.scope = SCOPE_##in, .action = ACTION_##does, .keys = (names), \
		.hint = (short_text), .help = (text) \
	}

const struct binding keymap[] = {
	KEY(EVERYWHERE, SHOW_VIEW, "1 2 3 4 7", "view", "Show the view with this number"),
	KEY(EVERYWHERE, NEXT_VIEW, "Tab", "next view", "Show the next view"),
	KEY(EVERYWHERE, PREVIOUS_VIEW, "S-Tab", NULL, "Show the previous view"),
	KEY(EVERYWHERE, DOWN, "j Down", NULL, "Move down"),
	KEY(EVERYWHERE, UP, "k Up", NULL, "Move up"),
	KEY(EVERYWHERE, LEFT, "h Left", NULL, "Move left; in a plain list, the previous view"),
	KEY(EVERYWHERE, RIGHT, "l Right", NULL, "Move right; in a plain list, the next view"),
	KEY(EVERYWHERE, PAGE_DOWN, "PgDn C-f", NULL, "Move down a page"),
	KEY(EVERYWHERE, PAGE_UP, "PgUp C-b", NULL, "Move up a page"),
	KEY(EVERYWHERE, HALF_DOWN, "C-d", NULL, "Move down half a page"),
	KEY(EVERYWHERE, HALF_UP, "C-u", NULL, "Move up half a page"),
	KEY(EVERYWHERE, FIRST, "g Home", NULL, "Go to the first row"),
	KEY(EVERYWHERE, LAST, "G End", NULL, "Go to the last row"),
	KEY(EVERYWHERE, NEXT_DIFFERENCE, "]", "next difference",
	    "Go to the next difference or failure"),
	KEY(EVERYWHERE, PREVIOUS_DIFFERENCE, "[", NULL, "Go to the previous one"),
	KEY(EVERYWHERE, OPEN, "Enter", "open", "Open what is under the cursor"),
	KEY(EVERYWHERE, SEARCH, "/", "search", "Search uuids, types and NBT; #12 is index 12"),
	KEY(EVERYWHERE, NEXT_MATCH, "n", NULL, "Go to the next match"),
	KEY(EVERYWHERE, PREVIOUS_MATCH, "N", NULL, "Go to the previous match"),
	KEY(EVERYWHERE, RELOAD, "R", "reload", "Read the files again"),
	KEY(EVERYWHERE, REDRAW, "C-l", NULL, "Paint the screen again"),
	KEY(EVERYWHERE, CANCEL, "Esc", "back", "Cancel slow work, or go back"),
	KEY(EVERYWHERE, HELP, "? F1", "help", "Show these keys"),
	KEY(EVERYWHERE, QUIT, "q", "quit", "Go back, or quit"),

	KEY(DELTAS, SORT, "s", "sort", "Sort by the next column"),

	KEY(RESTORE, ARM, "a", "arm",
	    "Arm the restore, after a question; until then nothing is sent"),
	KEY(RESTORE, STEP, "Space", "step", "Send one command"),
	KEY(RESTORE, RUN, "r", "run/pause", "Run, or pause"),
	KEY(RESTORE, BREAKPOINT, "b", "break", "Set or clear a breakpoint before this command"),
	KEY(RESTORE, SKIP, "s", "skip", "Skip the next command, or the one that failed"),
	KEY(RESTORE, RETRY, "t", "retry", "Retry the command that failed"),
	KEY(RESTORE, STOP, "x", "stop", "Stop the restore"),
	KEY(RESTORE, SWITCH_SIDE, "S", "other side", "Restore the other side instead"),
	KEY(RESTORE, WINDOW, "w", NULL, "Set the first record and the count (--from, --limit)"),
	KEY(RESTORE, KEEP_GOING, "K", NULL, "Go on after a refusal, or pause (--keep-going)"),
	KEY(RESTORE, LOG, "m", "messages", "Show all of the restore's messages"),
	KEY(RESTORE, OPEN_LIVE, "o", "open live as B", "Open the live snapshot as side B"),
	{0},
};

const char *scope_title(enum scope scope)
{
	static const char *const titles[SCOPE_COUNT] = {
		[SCOPE_EVERYWHERE] = "Everywhere",
		[SCOPE_DELTAS] = "Deltas",
		[SCOPE_RESTORE] = "Restore",
	};

	return titles[scope];
}

static bool has_key(const char *keys, const char *key)
{
	for (size_t length; *keys; keys += length + (keys[length] == ' ')) {
		length = strcspn(keys, " ");
		if (length == strlen(key) && strncmp(keys, key, length) == 0)
			return true;
	}
	return false;
}

enum action keymap_action(enum scope scope, const char *key)
{
	for (const struct binding *each = keymap; each->action; each++)
		if (each->scope == scope && has_key(each->keys, key))
			return each->action;
	return scope == SCOPE_EVERYWHERE ? ACTION_NONE : keymap_action(SCOPE_EVERYWHERE, key);
}

const struct binding *keymap_binding(enum scope scope, enum action action)
{
	for (const struct binding *each = keymap; each->action; each++)
		if (each->scope == scope && each->action == action)
			return each;
	return scope == SCOPE_EVERYWHERE ? NULL : keymap_binding(SCOPE_EVERYWHERE, action);
}
