/* The only file that knows curses: it shows a canvas, reads keys and cleans up after itself. */
#pragma once

#include "base/error.h"
#include "ui/term/canvas.h"

/* NULL, with error set, if the terminal cannot show a full-screen program. */
struct terminal *terminal_open(bool mouse, GError **error);
void terminal_close(struct terminal *terminal);

/* Tells whether the locale lacks UTF-8. */
bool terminal_is_ascii(void);

/* Blanks the canvas at the terminal's size. */
struct area terminal_blank_canvas(struct canvas *canvas);
void terminal_show(const struct terminal *terminal, const struct canvas *canvas);

/* Takes in a new size, and has the next draw paint every cell. */
void terminal_refit(void);

/* Gives the terminal back, stops the process, and returns once it is continued. */
void terminal_suspend(void);

/* An event is a key by its name in the keymap, or with the name "Click" a mouse press. */
struct key_event {
	char name[16];
	int x, y;
};

/* Returns false if no key is waiting. */
bool terminal_read(struct key_event *input);

/* Asks the terminal to put text on its clipboard. It does not say whether it did. */
void terminal_copy(const char *text);
