/* A line of input in the footer, or a question in a box. While one is open it takes every key. */
#pragma once

#include "ui/term/canvas.h"

/* For a question it is called only on a yes, with "y". */
typedef void (*prompt_fn)(void *owner, const char *answer);

struct prompt *prompt_new(void);
void prompt_free(struct prompt *prompt);

/* Up and Down recall earlier answers to the same label. */
void prompt_line(struct prompt *prompt, const char *label, const char *initial, prompt_fn answered,
		 void *owner);
/* The text's paragraphs are separated by "\n". Only `y` agrees. */
void prompt_question(struct prompt *prompt, const char *title, const char *text, prompt_fn agreed,
		     void *owner);

/* Closes it unanswered if it is open for this owner. False if it was not. */
bool prompt_withdraw(struct prompt *prompt, const void *owner);

bool prompt_is_open(const struct prompt *prompt);
void prompt_key(struct prompt *prompt, const char *key);
void prompt_draw(const struct prompt *prompt, struct area body, struct pen *footer);
