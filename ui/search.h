/* Moving the cursor to the next row that matches a search, or that differs. */
#pragma once

#include "ui/app.h"

struct search *search_new(void);
void search_free(struct search *search);

/* Asks what to look for. */
void search_ask(struct app *app);
/* `direction` is 1 or -1. A search wraps around; differences do not. */
void search_next_match(struct app *app, int direction);
void search_next_difference(struct app *app, int direction);

/* Looks through some more rows. True while there are more to look through. */
bool search_continue(struct app *app);
/* Stops the search. Returns false if none was under way. */
bool search_cancel(struct app *app);
/* The forks have changed, so what matched must be worked out again. */
void search_forget(struct app *app);
