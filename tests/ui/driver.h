/* Drives the explorer with no terminal: scripted keys in, the screen out as text. */
#pragma once

#include "tests/support/forks.h"
#include "ui/explorer.h"

struct driver {
	struct app *app;
	struct canvas canvas;
	int width, height;
	GString *screen;
};

/* At 80x24, once the forks are loaded. */
struct driver *driver_new(const struct explorer_options *options);
struct driver *driver_open(const char *a, const char *b);
/* The same, with the first load still under way. */
struct driver *driver_start(const struct explorer_options *options);
void driver_free(struct driver *driver);
DEFINE_AUTOPTR(driver, driver_free)

/* Key names with spaces between. After each, it waits until the explorer is idle. */
void press(struct driver *driver, const char *keys);
/*
 * The same with no wait. No job is collected meanwhile, so to the explorer each job that was
 * running, or that these keys start, is still running afterwards, however fast the machine is.
 */
void press_at_once(struct driver *driver, const char *keys);
/* Runs the event loop until the explorer is idle. */
void settle(struct driver *driver);
/* Each character, and then Enter. */
void type_line(struct driver *driver, const char *text);

/* Borrowed until the next call. Runs of spaces count as one, and lines are trimmed. */
const char *screen(struct driver *driver);
/* The line of the screen that holds the cursor. */
const char *cursor_line(struct driver *driver);

#define assert_shows(driver, text) assert_contains(screen(driver), text)
#define assert_hides(driver, text) assert_lacks(screen(driver), text)
#define assert_cursor(driver, text) assert_contains(cursor_line(driver), text)
