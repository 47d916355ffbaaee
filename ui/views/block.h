/* The Block overlay shows one block's state and what it holds, with A beside B. */
#pragma once

#include "ui/app.h"

/* As a y, this means the top block of the column, on whichever side that is higher. */
#define BLOCK_ON_TOP INT32_MIN

/* `dimension` is copied. */
void block_open(struct app *app, const char *dimension, const int32_t pos[3]);
/* Asks for the coordinates of a block, and opens it. It offers those of the cursor's entity. */
void block_ask(struct view *view);
/* The same, but it offers this block. */
void block_ask_in(struct app *app, const char *dimension, const int32_t pos[3]);
/* The same, but it offers the top block at a place. */
void block_ask_at(struct app *app, double x, double z);
