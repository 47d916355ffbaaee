#include "ui/keymap.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define KEY(in, does, names, short_text, text) \
	{ \
		.scope = SCOPE_##in, .action = ACTION_##does, .keys = (names), \
		.hint = (short_text), .help = (text) \
	}

const struct binding keymap[] = {
	KEY(EVERYWHERE, SHOW_VIEW, "1 2 3 4 5 6 7 8", "view", "Show the view with this number"),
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
	KEY(EVERYWHERE, SCROLL_DOWN, "C-e WheelDown", NULL, "Scroll down"),
	KEY(EVERYWHERE, SCROLL_UP, "C-y WheelUp", NULL, "Scroll up"),
	KEY(EVERYWHERE, FIRST, "g Home", NULL, "Go to the first row"),
	KEY(EVERYWHERE, LAST, "G End", NULL, "Go to the last row"),
	KEY(EVERYWHERE, NEXT_DIFFERENCE, "]", "next difference",
	    "Go to the next difference or failure"),
	KEY(EVERYWHERE, PREVIOUS_DIFFERENCE, "[", NULL, "Go to the previous one"),
	KEY(EVERYWHERE, PREVIOUS_FRAME, "<", "", "Show the previous frame of a run"),
	KEY(EVERYWHERE, NEXT_FRAME, ">", "step", "Show the next frame"),
	KEY(EVERYWHERE, JUMP_BACK, "{", NULL, "Go back by a tenth of the run"),
	KEY(EVERYWHERE, JUMP_ON, "}", NULL, "Go on by a tenth of the run"),
	KEY(EVERYWHERE, GO_TO_STEP, "@", NULL, "Go to a step by its number"),
	KEY(EVERYWHERE, PLAY, "p", "play", "Play the run, or pause"),
	KEY(EVERYWHERE, OPEN, "Enter", "open", "Open the entity under the cursor"),
	KEY(EVERYWHERE, OPEN_BLOCK, "b", "open a block",
	    "Open the block at X,Y,Z, with what it holds"),
	KEY(EVERYWHERE, SEARCH, "/", "search",
	    "Search for text, a selector such as @e[type=cow], or #INDEX"),
	KEY(EVERYWHERE, NEXT_MATCH, "n", NULL, "Go to the next match"),
	KEY(EVERYWHERE, PREVIOUS_MATCH, "N", NULL, "Go to the previous match"),
	KEY(EVERYWHERE, FILTER, "f", "filter",
	    "Filter by text, a selector, is:gone, is:new or path:PATH"),
	KEY(EVERYWHERE, UNFILTER, "F", "unfilter", "Clear the filter"),
	KEY(EVERYWHERE, COPY, "y", "copy", "Copy the uuid, path or command (OSC 52)"),
	KEY(EVERYWHERE, IGNORE, "i", "ignore",
	    "Ignore this NBT path or kind of block, and compare again"),
	KEY(EVERYWHERE, UNIGNORE, "I", NULL, "Stop ignoring the path that was ignored last"),
	KEY(EVERYWHERE, COPY_COMMAND, "C", NULL,
	    "Copy the mcfork diff command for this comparison"),
	KEY(EVERYWHERE, WRITE_REPORT, "w", NULL, "Write the report to a file"),
	KEY(EVERYWHERE, OPTIONS, "O", "options", "Switch the flags of diff, restore and check"),
	KEY(EVERYWHERE, DIMENSION, "d", "dimension", "Show the next dimension of one save or two"),
	KEY(EVERYWHERE, BROWSE, "B", "browse", "Show the snapshot browser"),
	KEY(EVERYWHERE, CONSOLE, ":", "console",
	    "Send game commands, take snapshots and compare them"),
	KEY(EVERYWHERE, RELOAD, "R", "reload", "Read the files again"),
	KEY(EVERYWHERE, REDRAW, "C-l", NULL, "Paint the screen again"),
	KEY(EVERYWHERE, CANCEL, "Esc", "back", "Cancel slow work, or go back"),
	KEY(EVERYWHERE, HELP, "? F1", "help", "Show these keys"),
	KEY(EVERYWHERE, QUIT, "q", "quit", "Go back, or quit"),

	KEY(OVERVIEW, OPEN, "Enter", "open", "Open this site, finding or crowd, or list this type"),
	KEY(OVERVIEW, NEXT_LIST, "s", "next list",
	    "Go to the next list: sites, findings, crowds or types"),

	KEY(DELTAS, SORT, "s", "sort", "Sort by the next column"),

	KEY(RESTORE, ARM, "a", "arm",
	    "Arm the restore, after a question; until then nothing is sent"),
	KEY(RESTORE, ARM_REPLAY, "A", "replay", "Arm a replay of the open run, after a question"),
	KEY(RESTORE, STEP, "Space", "step", "Send one command, or replay one frame"),
	KEY(RESTORE, RUN, "r", "run/pause", "Run, or pause"),
	KEY(RESTORE, BREAKPOINT, "b", "break", "Set or clear a breakpoint before this command"),
	KEY(RESTORE, SKIP, "s", "skip", "Skip the next command, or the one that failed"),
	KEY(RESTORE, RETRY, "t", "retry", "Retry the command that failed"),
	KEY(RESTORE, STOP, "x", "stop", "Stop the restore"),
	KEY(RESTORE, SWITCH_SIDE, "S", "other side", "Restore the other side instead"),
	KEY(RESTORE, LOG, "m", "messages", "Show all of the restore's messages"),
	KEY(RESTORE, OPEN_LIVE, "o", "open live as B", "Open the live snapshot as side B"),

	KEY(MAP, ZOOM_IN, "+ = WheelUp", "zoom in", "Zoom in on the cursor"),
	KEY(MAP, ZOOM_OUT, "- WheelDown", "out", "Zoom out"),
	KEY(MAP, FIT, "0", "fit", "Fit every entity on the screen"),
	KEY(MAP, PAN_LEFT, "H", NULL, "Pan west"),
	KEY(MAP, PAN_DOWN, "J PgDn", NULL, "Pan south"),
	KEY(MAP, PAN_UP, "K PgUp", NULL, "Pan north"),
	KEY(MAP, PAN_RIGHT, "L", NULL, "Pan east"),
	KEY(MAP, CYCLE, "Space", NULL, "Pick the next entity under the cursor"),
	KEY(MAP, NEXT_SITE, "s", "next site", "Go to the next site, from the largest down"),
	KEY(MAP, PREVIOUS_SITE, "S", NULL, "Go to the previous site"),

	KEY(BLOCKS, NEXT_LIST, "s", "next list",
	    "Show the sites, the chunks, the counts or the damage"),
	KEY(BLOCKS, OPEN, "Enter", "open",
	    "Open this site, map this chunk, or list this block's sites"),
	KEY(BLOCKS, COUNT_ALL, "c", "count all", "Count the blocks of every chunk, changed or not"),
	KEY(BLOCKS, SHOW_ON_MAP, "m", "map", "Show this site or chunk on the Map"),

	KEY(SITE, OPEN, "Enter", "open", "Open this block or entity"),
	KEY(SITE, NEXT_LIST, "s", "next list",
	    "Go from the containers and entities to the blocks, or back"),
	KEY(SITE, SHOW_ON_MAP, "m", "map", "Show this place on the Map"),

	KEY(TIMELINE, OPEN, "Enter", "open", "Open this entity at this row's step"),
	KEY(TIMELINE, SHOW_STEP, "Space", "go there", "Go to this row's step"),
	KEY(TIMELINE, NEXT_VALUE, "v", "value", "Plot the entity's next value"),

	KEY(ENTITY, OPEN, "Enter Space", "fold", "Fold or unfold; h and l do so too"),
	KEY(ENTITY, UNFOLD_ALL, "+ = *", "unfold all", "Unfold everything"),
	KEY(ENTITY, FOLD_ALL, "-", NULL, "Fold all but the differences"),
	KEY(ENTITY, COPY_VALUE, "Y", NULL, "Copy the value as SNBT"),
	KEY(ENTITY, VEHICLE, "v", "vehicle", "Open what this entity rides"),

	KEY(BROWSER, OPEN, "Enter", "open",
	    "Open this fork or save, beside the marked one if there is one"),
	KEY(BROWSER, MARK, "Space", "mark", "Mark this one as A, and a second one as B"),
	KEY(BROWSER, AS_RUNS, "r", "runs", "List each folder of forks as one run, or not"),
	KEY(BROWSER, SOURCE, "b", "bridge/folder", "List the bridge's snapshots, or the folder's"),
	KEY(BROWSER, SNAPSHOT, "s", "new snapshot", "Have the bridge take a snapshot"),
	{0},
};

const char *scope_title(enum scope scope)
{
	static const char *const titles[SCOPE_COUNT] = {
		[SCOPE_EVERYWHERE] = "Everywhere",
		[SCOPE_DELTAS] = "Deltas",
		[SCOPE_RESTORE] = "Restore",
		[SCOPE_OVERVIEW] = "Overview",
		[SCOPE_MAP] = "Map",
		[SCOPE_BLOCKS] = "Blocks",
		[SCOPE_SITE] = "Site",
		[SCOPE_TIMELINE] = "Timeline",
		[SCOPE_ENTITY] = "Entity or block",
		[SCOPE_BROWSER] = "Browser",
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

struct key_name keymap_key(enum scope scope, enum action action)
{
	const char *keys = keymap_binding(scope, action)->keys;
	struct key_name name;

	snprintf(name.text, sizeof(name.text), "%.*s", (int)strcspn(keys, " "), keys);
	return name;
}
