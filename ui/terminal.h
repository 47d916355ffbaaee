/* The only file that knows curses: it shows a canvas, reads keys and cleans up after itself. */
#pragma once

#include "base/error.h"
#include "ui/canvas.h"

#define KEY_NAME_SIZE 16

/* NULL, with error set, if the terminal cannot show a full-screen program. */
struct terminal *terminal_open(GError **error);
void terminal_close(struct terminal *terminal);

/* Whether the locale lacks UTF-8. */
bool terminal_is_ascii(void);

/* Blanks the canvas at the terminal's size. */
struct area terminal_begin_frame(struct canvas *canvas);
void terminal_show(const struct terminal *terminal, const struct canvas *canvas);

/* Takes in a new size, and has the next frame paint every cell. */
void terminal_refit(void);

/* Gives the terminal back, stops the process, and returns once it is continued. */
void terminal_suspend(void);

/* The next key that is waiting, by its name in the keymap. False if there is none. */
bool terminal_read_key(char name[KEY_NAME_SIZE]);
